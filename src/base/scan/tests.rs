//! Each scan against the naive one.

use std::prelude::v1::*;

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
    assert_eq!(cpuid::has(cpuid::AVX2), has!("avx2"));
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
        let found = [for_text::find_ends(&in_any_case, &needle), super::find_ends(&in_any_case, &needle)];
        assert_eq!(found, [bytes.windows(needle.len()).position(has_ends); 2]);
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
        let until = |is_end: fn(&u8) -> bool| bytes.iter().position(is_end).unwrap_or(bytes.len());
        let commas = |len| bytes[..len].iter().filter(|&&byte| byte == b',').count();
        let line = until(|byte| b"\r\n".contains(byte));
        assert_eq!(
            [super::count_until(&bytes, b',', *b"\r\n"), for_text::count_until(&bytes, b',', *b"\r\n")],
            [(line, commas(line)); 2]
        );
        assert_eq!([super::line_len(&bytes), for_text::line_len(&bytes)], [line; 2]);
        assert_eq!(
            (super::count(&bytes, b','), super::has_byte(&bytes, b',')),
            (commas(bytes.len()), bytes.contains(&b','))
        );
        assert_eq!(super::leading(&bytes, b' '), until(|&byte| byte != b' '));
        assert_eq!(super::leading_digits(&bytes), until(|byte| !byte.is_ascii_digit()));
        assert_eq!(
            super::find_byte_or_control(&bytes, [b'"']),
            bytes.iter().position(|&byte| byte == b'"' || byte < b' ')
        );
    }
}

#[test]
fn each_member_is_visited() {
    let mut random = fastrand::Rng::with_seed(3);
    for len in 0..200 {
        let (bytes, mut visited) = (Vec::from_iter((0..len).map(|_| random.u8(..) & 0xAF)), Vec::new());
        super::for_each_member(&bytes, &Class::new(WHITESPACE), |at| visited.push(at));
        assert_eq!(visited, Vec::from_iter((0..len).filter(|&at| naive(&WHITESPACE, bytes[at]))));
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
