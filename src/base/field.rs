//! Numbers at fixed places in a header.

use super::slice::rest_from;

/// A number of `LEN` bytes, at most eight, at an offset. It reads as zero if the bytes end before it does.
#[derive(Clone, Copy)]
pub struct Field<const LEN: usize> {
    pub offset: usize,
}

impl<const LEN: usize> Field<LEN> {
    pub const fn at(offset: usize) -> Self {
        Self { offset }
    }

    /// With the least significant byte first.
    #[inline]
    pub fn le(self, header: &[u8]) -> u64 {
        rest_from(header, self.offset).first_chunk::<LEN>().map_or(0, super::compare::word)
    }

    /// With the most significant byte first.
    #[cfg(feature = "identify")]
    #[inline]
    pub fn be(self, header: &[u8]) -> u64 {
        self.le(header).swap_bytes() >> (64 - 8 * LEN)
    }
}

/// All of `bytes` as one number, with the most significant first.
#[cfg(feature = "identify")]
#[inline]
pub fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
