//! The scans with vectors. Each falls back on its namesake in `portable` if the CPU or the class does
//! not suit.

#[cfg(scan = "avx2")]
mod avx2;
#[cfg(avx512)]
mod avx512;
#[cfg(any(feature = "identify", test))]
pub(super) mod blocks;
#[cfg(scan = "avx2")]
pub(super) mod cpuid;
mod interface;
#[cfg(scan = "neon")]
mod neon;
pub(super) mod scans;
#[cfg(scan = "simd128")]
mod simd128;

#[cfg(scan = "avx2")]
pub(super) use avx2::Avx2 as Native;
#[cfg(avx512)]
pub(super) use avx512::Avx512;
pub(super) use interface::Cpu;
#[cfg(scan = "neon")]
pub(super) use neon::Neon as Native;
#[cfg(scan = "simd128")]
pub(super) use simd128::Simd128 as Native;

use super::{Class, portable};

#[inline(always)]
pub(crate) fn choose<'a, T, const N: usize>(bytes: &[u8], class: &Class<N>, answers: &'a [T; 2]) -> &'a T {
    // Only this scan is long enough to gain from it.
    #[cfg(avx512)]
    if let (Some(table), Some(cpu), 64..) = (&class.controls, Avx512::known(), bytes.len()) {
        return cpu.run(bytes, (table, answers), scans::choose_in_blocks);
    }
    match (&class.controls, Native::known()) {
        (Some(table), Some(cpu)) => cpu.run(bytes, (table, answers), scans::choose),
        _ => detect_and_choose(bytes, class, answers),
    }
}

/// The first scan on a CPU that must be asked. Asking only here keeps [`choose`] free of calls that return.
#[inline(never)]
fn detect_and_choose<'a, T, const N: usize>(bytes: &[u8], class: &Class<N>, answers: &'a [T; 2]) -> &'a T {
    Native::detect();
    portable::choose(bytes, class, answers)
}

#[inline(always)]
pub(super) fn span<const N: usize>(bytes: &[u8], class: &Class<N>) -> usize {
    match (&class.singles, Native::detect()) {
        (Some(table), Some(cpu)) => cpu.run(bytes, table, scans::span),
        _ => portable::span(bytes, class),
    }
}

#[inline(always)]
pub(crate) fn members<const N: usize>(bytes: &[u8], class: &Class<N>) -> Option<u32> {
    match (&class.ascii, Native::detect()) {
        (Some(table), Some(cpu)) => cpu.run(bytes, table, scans::members),
        _ => portable::members(bytes, class),
    }
}

#[inline(always)]
pub(super) fn find(bytes: &[u8], needle: &(impl AsRef<[u8]> + ?Sized)) -> Option<usize> {
    Native::detect().map_or_else(|| portable::find(bytes, needle), |cpu| cpu.run(bytes, needle, scans::find))
}

/// The portable loop, which the compiler can vectorize as wide as the CPU allows.
#[inline(always)]
pub(crate) fn has_word(words: &[[u8; 4]], word: [u8; 4]) -> bool {
    match Native::detect() {
        Some(cpu) => {
            cpu.run(words.as_flattened(), word, |_, bytes, word| portable::has_word(bytes.as_chunks().0, word))
        }
        None => portable::has_word(words, word),
    }
}

/// Runs a scan with the widest vectors that the CPU has.
#[cfg(any(feature = "identify", test))]
#[inline(always)]
pub(crate) fn in_blocks<S: super::blocks::Scan>(bytes: &[u8], scan: S) -> S::Output {
    #[cfg(avx512)]
    if let Some(cpu) = Avx512::known() {
        return blocks::run(cpu, bytes, scan);
    }
    match Native::detect() {
        Some(cpu) => blocks::run(cpu, bytes, scan),
        None => portable::in_blocks(bytes, scan),
    }
}
