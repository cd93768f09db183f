//! Little-endian AArch64 with NEON, which `build.rs` finds in the target.

use core::arch::aarch64::*;

use super::Cpu;

#[derive(Clone, Copy)]
pub struct Neon;

impl Cpu<16> for Neon {
    type Vector = uint8x16_t;

    #[inline(always)]
    fn known() -> Option<Self> {
        Some(Self)
    }

    #[inline(never)]
    fn run<A, T>(self, bytes: &[u8], more: A, scan: impl FnOnce(Self, &[u8], A) -> T) -> T {
        scan(self, bytes, more)
    }

    #[inline(always)]
    fn load(self, block: &[u8; 16]) -> uint8x16_t {
        // SAFETY: the target has NEON, and the reference covers the bytes, at any alignment.
        unsafe { vld1q_u8(block.as_ptr()) }
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> uint8x16_t {
        // SAFETY: the target has NEON.
        unsafe { vdupq_n_u8(byte) }
    }

    #[inline(always)]
    fn and(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: the target has NEON.
        unsafe { vandq_u8(a, b) }
    }

    #[inline(always)]
    fn or(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: the target has NEON.
        unsafe { vorrq_u8(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: the target has NEON.
        unsafe { veorq_u8(a, b) }
    }

    #[inline(always)]
    fn min(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: the target has NEON.
        unsafe { vminq_u8(a, b) }
    }

    #[inline(always)]
    fn high_nibbles(self, bytes: uint8x16_t) -> uint8x16_t {
        // SAFETY: the target has NEON.
        unsafe { vshrq_n_u8::<4>(bytes) }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16], bytes: uint8x16_t) -> uint8x16_t {
        // An index above 15 gives zero.
        // SAFETY: the target has NEON.
        unsafe { vqtbl1q_u8(self.load(table), self.and(bytes, self.splat(0x8F))) }
    }

    #[inline(always)]
    fn equal(self, a: uint8x16_t, b: uint8x16_t) -> u64 {
        /// NEON cannot collect a bit from each lane, so the lanes are given their bits and added up.
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
        // SAFETY: the target has NEON.
        unsafe {
            let bits = self.and(vceqq_u8(a, b), self.load(&BITS));
            vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8::<8>(bits, bits)))).into()
        }
    }
}
