//! x86-64 with AVX-512.

#![allow(clippy::incompatible_msrv, reason = "`build.rs` leaves this out before Rust 1.89")]

use core::arch::x86_64::*;

use super::{Cpu, cpuid};

#[derive(Clone, Copy)]
pub struct Avx512(());

#[cfg(test)]
impl Avx512 {
    /// Also where it would be slow.
    pub fn for_tests() -> Option<Self> {
        super::Native::detect().filter(|_| std::is_x86_feature_detected!("avx512bw")).map(|_| Self(()))
    }
}

impl Cpu<64> for Avx512 {
    type Vector = __m512i;

    #[inline(always)]
    fn known() -> Option<Self> {
        (cfg!(target_feature = "avx512bw") && cpuid::COUNTS_BITS || cpuid::has(cpuid::QUICK_AVX512)).then_some(Self(()))
    }

    #[inline(always)]
    fn run<A, T>(self, bytes: &[u8], more: A, scan: impl FnOnce(Self, &[u8], A) -> T) -> T {
        #[target_feature(enable = "avx512bw,bmi1,bmi2,popcnt")]
        fn enabled<C, A, T>(cpu: C, bytes: &[u8], more: A, scan: impl FnOnce(C, &[u8], A) -> T) -> T {
            scan(cpu, bytes, more)
        }
        // SAFETY: `self` proves that the CPU has it.
        unsafe { enabled(self, bytes, more, scan) }
    }

    #[inline(always)]
    fn load(self, block: &[u8; 64]) -> __m512i {
        // SAFETY: `self` proves that the CPU has it, and the reference covers the bytes, at any alignment.
        unsafe { _mm512_loadu_si512(block.as_ptr().cast()) }
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m512i {
        // SAFETY: `self` proves that the CPU has it.
        unsafe { _mm512_set1_epi8(byte.cast_signed()) }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has it.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has it.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has it.
        unsafe { _mm512_xor_si512(a, b) }
    }

    #[inline(always)]
    fn min(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has it.
        unsafe { _mm512_min_epu8(a, b) }
    }

    #[inline(always)]
    fn high_nibbles(self, bytes: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has it.
        self.and(unsafe { _mm512_srli_epi16::<4>(bytes) }, self.splat(0x0F))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16], bytes: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has it, and the reference covers the bytes, at any alignment.
        unsafe { _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast())), bytes) }
    }

    #[inline(always)]
    fn equal(self, a: __m512i, b: __m512i) -> u64 {
        // SAFETY: `self` proves that the CPU has it.
        unsafe { _mm512_cmpeq_epi8_mask(a, b) }
    }
}
