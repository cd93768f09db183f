//! Each scan against the naive one.

use std::prelude::v1::*;

use super::blocks::{self, AnyOf, Ends, Lanes, Scan};
use super::words::for_text;
use super::{Class, portable};

/// The full sweeps take minutes unless optimized, so they wait for `.ci/optimized.toml`.
const FULL: bool = !cfg!(debug_assertions);
/// Lengths up to 320 reach every loop and every remainder of each scan of 32 lanes. The sweep of the
/// window goes further.
const LONGEST: usize = if FULL { 320 } else { 40 };
/// The standard's resource header.
const WINDOW: usize = 1445;

fn naive(ranges: &[(u8, u8)], byte: u8) -> bool {
    ranges.iter().any(|&(low, high)| (low..=high).contains(&byte))
}

fn check_any<const N: usize>(bytes: &[u8], class: &Class<N>, expected: bool) {
    assert_eq!(portable::any(bytes, class), expected, "portable: {bytes:02X?}");
    assert_eq!(super::any(bytes, class), expected, "dispatched: {bytes:02X?}");
    #[cfg(scan = "avx2")]
    if let Some(table) = &class.controls {
        use super::vector::{self, Cpu, scans};
        // The dispatch takes only one of the two.
        let more = (table, &[false, true]);
        let narrow = vector::Native::detect().map(|cpu| *cpu.run(bytes, more, scans::choose));
        assert_ne!(narrow, Some(!expected), "AVX2: {bytes:02X?}");
        #[cfg(avx512)]
        {
            let wide = vector::Avx512::for_tests().map(|cpu| *cpu.run(bytes, more, scans::choose_in_blocks));
            assert_ne!(wide, Some(!expected), "AVX-512: {bytes:02X?}");
        }
    }
}

fn check_span<const N: usize>(bytes: &[u8], class: &Class<N>, expected: usize) {
    if let Some(bits) = super::members(bytes, class) {
        let naive = bytes.iter().take(32).rfold(0, |bits, &byte| bits << 1 | u32::from(naive(&class.ranges, byte)));
        assert_eq!(bits, naive, "members: {bytes:02X?}");
    }
    assert_eq!(portable::span(bytes, class), expected, "portable: {bytes:02X?}");
    assert_eq!(super::span(bytes, class), expected, "dispatched: {bytes:02X?}");
}

/// Puts each of `values` at every position of every length.
fn sweep<const N: usize>(ranges: [(u8, u8); N], lengths: impl Iterator<Item = usize>, values: &[u8]) {
    let class = Class::new(ranges);
    let outsider = (0..=255).find(|&byte| !naive(&ranges, byte)).unwrap();
    for len in lengths {
        // The offset varies the alignment.
        let offset = len * 7 % 64;
        let (mut outside, mut inside) = (vec![outsider; offset + len], vec![ranges[0].0; offset + len]);
        let (outside, inside) = (&mut outside[offset..], &mut inside[offset..]);
        check_any(outside, &class, false);
        check_span(inside, &class, len);
        for position in 0..len {
            for &byte in values {
                (outside[position], inside[position]) = (byte, byte);
                check_any(outside, &class, naive(&ranges, byte));
                check_span(inside, &class, if naive(&ranges, byte) { len } else { position });
            }
            (outside[position], inside[position]) = (outsider, ranges[0].0);
        }
    }
}

const BINARY: [(u8, u8); 4] = [(0x00, 0x08), (0x0B, 0x0B), (0x0E, 0x1A), (0x1C, 0x1F)];
const WHITESPACE: [(u8, u8); 3] = [(0x09, 0x0A), (0x0C, 0x0D), (0x20, 0x20)];

#[test]
fn every_value_position_and_length() {
    let values: Vec<u8> = (0..=255).collect();
    sweep(BINARY, 0..=LONGEST, &values);
    sweep(WHITESPACE, 0..=LONGEST, &values);
}

#[test]
fn every_position_and_length_of_the_window() {
    let lengths = (0..=WINDOW).step_by(if FULL { 1 } else { 85 });
    sweep(BINARY, lengths.clone(), &[0x1F]);
    sweep(WHITESPACE, lengths, b"<");
}

#[test]
fn edited_classes() {
    let mut random = fastrand::Rng::with_seed(1);
    let values: Vec<u8> = (0..=255).collect();
    for round in 0..if FULL { 1500 } else { 45 } {
        let (top, widest) = [(0x1F, 24), (0x7F, 2), (0xFE, 40)][round % 3];
        let ranges: [_; 3] = core::array::from_fn(|_| {
            let low = random.u8(..=top);
            (low, low.saturating_add(random.u8(..widest)).min(top))
        });
        sweep(ranges, [33].into_iter(), &values);
    }
}

#[test]
#[cfg(scan = "avx2")]
fn the_cpu_has_what_the_standard_library_finds() {
    use std::is_x86_feature_detected as has;

    use super::vector::cpuid;
    cpuid::ask();
    assert_eq!(cpuid::has(cpuid::AVX2), has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt"));
    assert_eq!(cpuid::has(cpuid::QUICK_AVX512), has!("avx512bw") && has!("avx512vbmi2"));
}

#[test]
#[cfg(any(scan = "avx2", all(target_arch = "aarch64", target_endian = "little"), target_feature = "simd128"))]
fn the_standards_classes_take_the_vector_path() {
    use super::vector::{Cpu, Native};
    assert!(Class::new(BINARY).controls.is_some() && Class::new(WHITESPACE).singles.is_some());
    assert_eq!(super::members(b"  a\tbcde", &Class::new(WHITESPACE)), Native::detect().map(|_| 0b1011));
}

#[test]
fn needles_among_near_misses() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..if FULL { 400_000 } else { 20_000 } {
        let needle: Vec<u8> = (0..random.usize(1..12)).map(|_| random.u8(..2)).collect();
        let rarity = 1 << random.u8(1..8);
        let bytes: Vec<u8> = (0..random.usize(..=LONGEST + 100)).map(|_| u8::from(random.u8(..rarity) == 0)).collect();
        let naive = bytes.windows(needle.len()).position(|window| window == needle);
        assert_eq!(
            [portable::find(&bytes, &needle), super::find(&bytes, &needle)],
            [naive; 2],
            "{needle:?} in {bytes:?}"
        );
        let has_ends = |window: &[u8]| (window.first(), window.last()) == (needle.first(), needle.last());
        let in_any_case: Vec<_> = bytes.iter().map(|byte| byte | random.u8(..2) << 5).collect();
        let naive = bytes.windows(needle.len()).position(has_ends);
        assert_eq!([for_text::find_ends(&in_any_case, &needle), super::find_ends(&in_any_case, &needle)], [naive; 2]);
        check_blocks(&in_any_case, || Ends(&needle), naive);
    }
}

/// With each kind of vector that the CPU has, and with none.
fn check_blocks<S: Scan<Output: PartialEq + core::fmt::Debug>>(
    bytes: &[u8],
    scan: impl Fn() -> S,
    expected: S::Output,
) {
    assert_eq!(portable::in_blocks(bytes, scan()), expected, "portable: {bytes:02X?}");
    assert_eq!(super::in_blocks(bytes, scan()), expected, "dispatched: {bytes:02X?}");
    #[cfg(scan = "avx2")]
    if let Some(cpu) = <super::vector::Native as super::vector::Cpu<32>>::detect() {
        assert_eq!(super::vector::blocks::run(cpu, bytes, scan()), expected, "AVX2: {bytes:02X?}");
    }
}

#[test]
fn each_test_of_a_block() {
    struct Tests(u8);
    impl Scan for Tests {
        type Output = [u64; 4];

        fn run(self, lanes: impl Lanes, bytes: &[u8]) -> [u64; 4] {
            let mut spare = [0; blocks::LEN];
            let block = lanes.padded(bytes, &mut spare);
            [block.any_of([self.0]), block.caseless(self.0), block.up_to(self.0 / 2), block.digits()]
        }
    }
    let mut random = fastrand::Rng::with_seed(5);
    for wanted in (0..=255).cycle().take(if FULL { 100_000 } else { 3000 }) {
        let bytes = Vec::from_iter((0..random.usize(..100)).map(|_| wanted ^ random.u8(..) >> random.u8(..8)));
        let padded = || bytes.iter().copied().chain([b' '; blocks::LEN]).take(blocks::LEN).enumerate();
        let bits = |test: &dyn Fn(u8) -> bool| padded().map(|(at, byte)| u64::from(test(byte)) << at).sum();
        let equal = [bits(&|byte| byte == wanted), bits(&|byte| byte | 0x20 == wanted | 0x20)];
        let ranges = [bits(&|byte| byte <= wanted / 2), bits(&|byte| byte.is_ascii_digit())];
        check_blocks(&bytes, || Tests(wanted), [equal[0], equal[1], ranges[0], ranges[1]]);
    }
}

#[test]
fn scans_of_text() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..if FULL { 400_000 } else { 20_000 } {
        let (usual, rarity) = (b"a 7"[random.usize(..3)], 1 << random.u8(..8));
        let rare =
            |random: &mut fastrand::Rng| [b',', b'\n', b'\r', b'"', b'/', b':', random.u8(..)][random.usize(..7)];
        let bytes = Vec::from_iter(
            (0..random.usize(..200)).map(|_| if random.u8(..rarity) == 0 { rare(&mut random) } else { usual }),
        );
        check_blocks(&bytes, || AnyOf(*b"\r\n"), bytes.iter().position(|byte| b"\r\n".contains(byte)));
    }
}

#[test]
fn each_place_is_visited() {
    struct Visit;
    impl Scan for Visit {
        type Output = Vec<usize>;

        fn run(self, lanes: impl Lanes, bytes: &[u8]) -> Vec<usize> {
            let mut visited = Vec::new();
            lanes.for_each(bytes, |block| block.up_to(b' '), |at| visited.push(at));
            visited
        }
    }
    let mut random = fastrand::Rng::with_seed(3);
    for len in 0..200 {
        let bytes = Vec::from_iter((0..len).map(|_| random.u8(..) & 0xAF));
        check_blocks(&bytes, || Visit, Vec::from_iter((0..len).filter(|&at| bytes[at] <= b' ')));
    }
}

#[test]
fn a_word_in_every_place() {
    for len in 0..100 {
        // The wanted bytes stand across each pair of words, where they must not count.
        let mut words = vec![*b"cdab"; len];
        assert!(!portable::has_word(&words, *b"abcd") && !super::has_word(&words, *b"abcd"));
        for place in 0..len {
            words[place] = *b"abcd";
            assert!(portable::has_word(&words, *b"abcd") && super::has_word(&words, *b"abcd"));
            words[place] = *b"abcx";
        }
    }
}

/// Each input ends its allocation, so `scripts/portability` runs this under valgrind.
#[test]
fn reads_stay_inside_the_input() {
    let (binary, whitespace) = (Class::new(BINARY), Class::new(WHITESPACE));
    for len in (0..=WINDOW).step_by(if FULL { 1 } else { 17 }) {
        let spaces = vec![b' '; len];
        for start in 0..len.min(33) {
            check_any(&spaces[start..], &binary, false);
            check_span(&spaces[start..], &whitespace, len - start);
            assert_eq!(super::find(&spaces[start..], b"  >"), None);
        }
    }
}
