//! Scans that take eight bytes at a time as one number. They start at once, so they suit inputs as short as a header or
//! a line.
//!
//! Each makes a word that has the top bit set in every byte of interest. To find the `,` in `ab,cdefg`, it takes XOR with
//! `,,,,,,,,`, which makes that byte zero. Subtracting 1 from every byte then sets its top bit.

/// The first of any of the `needles`.
#[inline(always)]
pub(crate) fn find_byte<const N: usize>(bytes: &[u8], needles: [u8; N]) -> Option<usize> {
    first(bytes, |word| equal_to_any(word, needles), |byte| needles.contains(&byte))
}

#[inline(always)]
fn first(bytes: &[u8], in_word: impl Fn(u64) -> u64, is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
    let (words, rest) = bytes.as_chunks();
    for (index, word) in words.iter().enumerate() {
        let found = in_word(u64::from_le_bytes(*word));
        if found != 0 {
            return Some(index * 8 + found.trailing_zeros() as usize / 8);
        }
    }
    rest.iter().position(|&byte| is_wanted(byte)).map(|index| words.len() * 8 + index)
}

#[inline(always)]
fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// The top bit of each byte that is less than `limit`, which is at most 128. Borrows can set more, but only above the
/// first.
#[inline(always)]
fn below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(each(limit)) & !word & each(0x80)
}

#[inline(always)]
fn equal_to_any<const N: usize>(word: u64, needles: [u8; N]) -> u64 {
    needles.iter().fold(0, |found, &needle| found | below(word ^ each(needle), 1))
}

#[cfg(any(feature = "identify", test))]
pub(crate) mod for_text {
    use super::{below, each, equal_to_any, first};

    /// The bit in which the two cases of a letter differ.
    pub const CASE: u8 = b'a' ^ b'A';

    /// The first of the `needles` or of the C0 controls.
    #[inline(always)]
    pub fn find_byte_or_control<const N: usize>(bytes: &[u8], needles: [u8; N]) -> Option<usize> {
        first(
            bytes,
            |word| equal_to_any(word, needles) | below(word, b' '),
            |byte| byte < b' ' || needles.contains(&byte),
        )
    }

    /// How often the bytes start with this one.
    #[inline(always)]
    pub fn leading(bytes: &[u8], wanted: u8) -> usize {
        first(bytes, |word| word ^ each(wanted), |byte| byte != wanted).unwrap_or(bytes.len())
    }

    #[inline(always)]
    pub fn leading_digits(bytes: &[u8]) -> usize {
        let others = |word: u64| {
            let values = word ^ each(b'0');
            (values.wrapping_add(each(0x80 - 10)) | values) & each(0x80)
        };
        first(bytes, others, |byte| !byte.is_ascii_digit()).unwrap_or(bytes.len())
    }

    /// How often the byte stands in them.
    #[inline(always)]
    pub fn count(bytes: &[u8], wanted: u8) -> usize {
        let (words, rest) = bytes.as_chunks();
        let in_word = |word: &[u8; 8]| {
            let differences = u64::from_le_bytes(*word) ^ each(wanted);
            let equal = !(((differences & each(0x7F)) + each(0x7F)) | differences) & each(0x80);
            // The product's top byte is the sum of all the bytes.
            ((equal >> 7).wrapping_mul(each(1)) >> 56) as usize
        };
        words.iter().map(in_word).sum::<usize>() + rest.iter().filter(|&&byte| byte == wanted).count()
    }

    /// It never stops early, which would keep the compiler from vectorizing it.
    #[inline(always)]
    pub fn has_byte(bytes: &[u8], wanted: u8) -> bool {
        bytes.iter().fold(u8::MAX, |least, &byte| least.min(byte ^ wanted)) == 0
    }

    /// Up to the first CR or LF.
    #[inline(always)]
    pub fn line_len(bytes: &[u8]) -> usize {
        count_until(bytes, 0, *b"\r\n").0
    }

    /// Where the first of the `stops` is, or else the length, and how often `counted` stands before that.
    #[inline(always)]
    pub fn count_until<const N: usize>(bytes: &[u8], counted: u8, stops: [u8; N]) -> (usize, usize) {
        let end = super::find_byte(bytes, stops).unwrap_or(bytes.len());
        (end, count(bytes.get(..end).unwrap_or(bytes), counted))
    }

    /// The first place that has room for `needle`, and its first and last byte but for the bit of case.
    #[inline]
    pub fn find_ends(bytes: &[u8], needle: &[u8]) -> Option<usize> {
        let (first, last) = (needle.first()? | CASE, needle.last()? | CASE);
        let lasts = bytes.get(needle.len() - 1..)?;
        let firsts = bytes.get(..lasts.len())?;
        let difference = |word: &[u8; 8], byte| (u64::from_le_bytes(*word) | each(CASE)) ^ each(byte);
        let in_words = |at: usize, (a, b)| {
            let found = below(difference(a, first) | difference(b, last), 1);
            (found != 0).then(|| at + found.trailing_zeros() as usize / 8)
        };
        let Some(last_words) = firsts.last_chunk().zip(lasts.last_chunk()) else {
            return firsts.iter().zip(lasts).position(|(a, b)| (a | CASE, b | CASE) == (first, last));
        };
        let mut words = firsts.as_chunks().0.iter().zip(lasts.as_chunks().0).enumerate();
        words.find_map(|(index, both)| in_words(8 * index, both)).or_else(|| in_words(firsts.len() - 8, last_words))
    }
}
