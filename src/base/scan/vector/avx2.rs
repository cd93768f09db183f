//! x86-64 with AVX2.

use core::arch::x86_64::*;

use super::{Cpu, cpuid};

#[derive(Clone, Copy)]
pub struct Avx2(());

impl Cpu<32> for Avx2 {
    type Vector = __m256i;

    #[inline(always)]
    fn known() -> Option<Self> {
        (cfg!(target_feature = "avx2") && cpuid::COUNTS_BITS || cpuid::has(cpuid::AVX2)).then_some(Self(()))
    }

    #[inline(always)]
    fn detect() -> Option<Self> {
        Self::known().or_else(|| {
            cpuid::ask();
            Self::known()
        })
    }

    #[inline(always)]
    fn run<A, T>(self, bytes: &[u8], more: A, scan: impl FnOnce(Self, &[u8], A) -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<C, A, T>(cpu: C, bytes: &[u8], more: A, scan: impl FnOnce(C, &[u8], A) -> T) -> T {
            scan(cpu, bytes, more)
        }
        // SAFETY: `self` proves that the CPU has it.
        unsafe { enabled(self, bytes, more, scan) }
    }

    #[inline(always)]
    fn load(self, block: &[u8; 32]) -> __m256i {
        // SAFETY: `self` proves that the CPU has it, and the reference covers the bytes, at any alignment.
        unsafe { _mm256_loadu_si256(block.as_ptr().cast()) }
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m256i {
        // SAFETY: `self` proves that the CPU has it.
        unsafe { _mm256_set1_epi8(byte.cast_signed()) }
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has it.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has it.
        unsafe { _mm256_or_si256(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has it.
        unsafe { _mm256_xor_si256(a, b) }
    }

    #[inline(always)]
    fn min(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has it.
        unsafe { _mm256_min_epu8(a, b) }
    }

    #[inline(always)]
    fn high_nibbles(self, bytes: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has it.
        self.and(unsafe { _mm256_srli_epi16::<4>(bytes) }, self.splat(0x0F))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16], bytes: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has it, and the reference covers the bytes, at any alignment.
        unsafe { _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast())), bytes) }
    }

    #[inline(always)]
    fn equal(self, a: __m256i, b: __m256i) -> u64 {
        // SAFETY: `self` proves that the CPU has it.
        unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b)).cast_unsigned().into() }
    }
}
