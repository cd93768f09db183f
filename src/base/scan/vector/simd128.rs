//! WebAssembly with simd128, which `build.rs` finds in the target.

use core::arch::wasm32::*;

use super::Cpu;

#[derive(Clone, Copy)]
pub struct Simd128;

impl Cpu<16> for Simd128 {
    type Vector = v128;

    #[inline(always)]
    fn known() -> Option<Self> {
        Some(Self)
    }

    #[inline(never)]
    fn run<A, T>(self, bytes: &[u8], more: A, scan: impl FnOnce(Self, &[u8], A) -> T) -> T {
        scan(self, bytes, more)
    }

    #[inline(always)]
    fn load(self, block: &[u8; 16]) -> v128 {
        // SAFETY: the reference covers the bytes, and the load takes any alignment.
        unsafe { v128_load(block.as_ptr().cast()) }
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> v128 {
        u8x16_splat(byte)
    }

    #[inline(always)]
    fn and(self, a: v128, b: v128) -> v128 {
        v128_and(a, b)
    }

    #[inline(always)]
    fn or(self, a: v128, b: v128) -> v128 {
        v128_or(a, b)
    }

    #[inline(always)]
    fn xor(self, a: v128, b: v128) -> v128 {
        v128_xor(a, b)
    }

    #[inline(always)]
    fn min(self, a: v128, b: v128) -> v128 {
        u8x16_min(a, b)
    }

    #[inline(always)]
    fn high_nibbles(self, bytes: v128) -> v128 {
        u8x16_shr(bytes, 4)
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16], bytes: v128) -> v128 {
        // An index above 15 gives zero.
        u8x16_swizzle(self.load(table), self.and(bytes, self.splat(0x8F)))
    }

    #[inline(always)]
    fn equal(self, a: v128, b: v128) -> u64 {
        u8x16_bitmask(u8x16_eq(a, b)).into()
    }
}
