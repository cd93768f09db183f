//! Comparing bytes without regard to ASCII case, a word at a time.

/// Whether `bytes` is `name` in any case. Quickest when `name` is a literal.
#[inline(always)]
pub fn is_name(bytes: &[u8], name: &[u8]) -> bool {
    bytes.len() == name.len()
        && match name.len() {
            0..4 => bytes.eq_ignore_ascii_case(name),
            4..8 => words::<4>(bytes, name),
            _ => words::<8>(bytes, name),
        }
}

/// Whether `bytes` starts with `name` in any case.
#[inline(always)]
pub fn starts(bytes: &[u8], name: &[u8]) -> bool {
    bytes.get(..name.len()).is_some_and(|start| is_name(start, name))
}

/// Whether `bytes` ends with `name` in any case.
#[inline(always)]
pub fn ends(bytes: &[u8], name: &[u8]) -> bool {
    bytes.get(bytes.len().wrapping_sub(name.len())..).is_some_and(|end| is_name(end, name))
}

/// The bytes and the name have the same length, of at least `N`.
#[inline(always)]
fn words<const N: usize>(bytes: &[u8], name: &[u8]) -> bool {
    let difference = |bytes: &[u8; N], name: &[u8; N]| {
        let name = word(name);
        (word(bytes) ^ name) & !case_bits(name)
    };
    let (Some(last), Some(last_name)) = (bytes.last_chunk(), name.last_chunk()) else { return false };
    let pairs = bytes.as_chunks().0.iter().zip(name.as_chunks().0);
    pairs.fold(difference(last, last_name), |all, (bytes, name)| all | difference(bytes, name)) == 0
}

/// Up to eight bytes as a number, the first byte lowest.
#[inline(always)]
pub(crate) fn word<const N: usize>(bytes: &[u8; N]) -> u64 {
    let mut padded = [0; 8];
    padded[..N].copy_from_slice(bytes);
    u64::from_le_bytes(padded)
}

/// 0x20 in each byte that is an ASCII letter.
#[inline(always)]
fn case_bits(word: u64) -> u64 {
    let each = |byte| u64::from_le_bytes([byte; 8]);
    let lower = word & each(0x7F) | each(0x20);
    let at_least = |byte: u8| lower + each(0x80 - byte);
    (at_least(b'a') & !at_least(b'z' + 1) & !word & each(0x80)) >> 2
}
