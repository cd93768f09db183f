//! Scans that take eight bytes at a time as one number. They start at once, so they suit inputs as short as a header or
//! a line.
//!
//! Each makes a word that has the top bit set in every byte of interest. To find the `,` in `ab,cdefg`, it takes XOR with
//! `,,,,,,,,`, which makes that byte zero. Subtracting 1 from every byte then sets its top bit.

/// The first of any of the `needles`.
#[inline(always)]
pub(crate) fn find_byte<const N: usize>(bytes: &[u8], needles: [u8; N]) -> Option<usize> {
    let in_word = |at: usize, word: &[u8; 8]| {
        let found = needles.iter().fold(0, |found, &needle| found | zeros(u64::from_le_bytes(*word) ^ each(needle)));
        (found != 0).then(|| at + found.trailing_zeros() as usize / 8)
    };
    let (words, rest) = bytes.as_chunks();
    for (index, word) in words.iter().enumerate() {
        if let found @ Some(_) = in_word(8 * index, word) {
            return found;
        }
    }
    match bytes.last_chunk() {
        // Fast path: it overlaps the word before. That is more code, which only the many names in a container repay.
        Some(last) if cfg!(feature = "identify") => in_word(bytes.len() - 8, last),
        _ => rest.iter().position(|byte| needles.contains(byte)).map(|index| words.len() * 8 + index),
    }
}

#[inline(always)]
fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// The top bit of each byte that is zero. Borrows can set more, but only above the first.
#[inline(always)]
fn zeros(word: u64) -> u64 {
    word.wrapping_sub(each(1)) & !word & each(0x80)
}

#[cfg(any(feature = "identify", test))]
pub(crate) mod for_text {
    use super::{each, zeros};

    /// The bit in which the two cases of a letter differ.
    pub const CASE: u8 = b'a' ^ b'A';

    /// The first place that has room for `needle`, and its first and last byte but for the bit of case.
    #[inline]
    pub fn find_ends(bytes: &[u8], needle: &[u8]) -> Option<usize> {
        let (first, last) = (needle.first()? | CASE, needle.last()? | CASE);
        let lasts = bytes.get(needle.len() - 1..)?;
        let firsts = bytes.get(..lasts.len())?;
        let difference = |word: &[u8; 8], byte| (u64::from_le_bytes(*word) | each(CASE)) ^ each(byte);
        let in_words = |at: usize, (a, b)| {
            let found = zeros(difference(a, first) | difference(b, last));
            (found != 0).then(|| at + found.trailing_zeros() as usize / 8)
        };
        let Some(last_words) = firsts.last_chunk().zip(lasts.last_chunk()) else {
            return firsts.iter().zip(lasts).position(|(a, b)| (a | CASE, b | CASE) == (first, last));
        };
        let mut words = firsts.as_chunks().0.iter().zip(lasts.as_chunks().0).enumerate();
        words.find_map(|(index, both)| in_words(8 * index, both)).or_else(|| in_words(firsts.len() - 8, last_words))
    }
}
