//! The [variable-size integers](https://www.rfc-editor.org/rfc/rfc8794#section-4) of EBML.
//!
//! The first one bit marks the length, and the bits behind it are the value. So `82` and `40 02` are both 2.

/// One more than the zero bits before the first one bit, and at most 8.
#[inline(always)]
pub fn size(first: u8) -> usize {
    (first | 1).leading_zeros() as usize + 1
}

/// The value at the start of the bytes, and its size. A first byte of zero is read as the standard for sniffing does.
#[inline(always)]
pub fn read(bytes: &[u8]) -> Option<(u64, usize)> {
    let (&first, rest) = bytes.split_first()?;
    let size = size(first);
    let high_bits = u64::from(first) & (0xFF >> size);
    Some((rest.get(..size - 1)?.iter().fold(high_bits, |value, &byte| value << 8 | u64::from(byte)), size))
}

/// As EBML has it, where the first byte must hold the marker.
#[cfg(feature = "identify")]
#[inline(always)]
pub fn read_valid(bytes: &[u8]) -> Option<(u64, usize)> {
    read(bytes).filter(|_| bytes.first() != Some(&0))
}
