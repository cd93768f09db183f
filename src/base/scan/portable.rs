//! Safe scans for any target, shaped so that the compiler can vectorize them.

use super::Class;

const LANES: usize = 16;

/// The second answer if any byte is in the class, and otherwise the first.
///
/// Choosing here lets a matcher end by jumping to the scan, with no stack frame.
#[inline(always)]
pub(crate) fn choose<'a, T, const N: usize>(bytes: &[u8], class: &Class<N>, answers: &'a [T; 2]) -> &'a T {
    &answers[usize::from(any(bytes, class))]
}

/// A bit for each of the first 32 bytes that is in the class, if vectors make that cheap.
#[inline(always)]
pub(crate) fn members<const N: usize>(_bytes: &[u8], _class: &Class<N>) -> Option<u32> {
    None
}

/// Whether any byte is in the class.
#[inline(always)]
pub(super) fn any<const N: usize>(bytes: &[u8], class: &Class<N>) -> bool {
    let has = |block: &[u8; LANES]| block.iter().fold(false, |found, &byte| found | class.contains(byte));
    // Most binary files show it at once.
    if bytes.first_chunk().is_some_and(has) {
        return true;
    }
    // For each range, the least distance of any byte above its start.
    let mut least = [u8::MAX; N];
    for byte in bytes {
        for (least, (low, _)) in least.iter_mut().zip(class.ranges) {
            *least = byte.wrapping_sub(low).min(*least);
        }
    }
    !bytes.is_empty() && least.iter().zip(class.ranges).any(|(&least, (low, high))| least <= high - low)
}

/// How many bytes at the start are in the class.
#[inline(always)]
pub(super) fn span<const N: usize>(bytes: &[u8], class: &Class<N>) -> usize {
    let is_inside = |block: &&[u8; LANES]| block.iter().fold(true, |all, &byte| all & class.contains(byte));
    let whole = LANES * bytes.as_chunks().0.iter().take_while(is_inside).count();
    whole + bytes.iter().skip(whole).take_while(|&&byte| class.contains(byte)).count()
}

/// Where `needle` first stands whole.
#[inline]
pub(super) fn find(bytes: &[u8], needle: &(impl AsRef<[u8]> + ?Sized)) -> Option<usize> {
    let needle = needle.as_ref();
    // Whether it starts at any of a block of offsets. Near the end, those are tried one by one.
    let starts_in_block = |start: usize| {
        let mut differences = [0; LANES];
        for (offset, &expected) in needle.iter().enumerate() {
            let block: &[u8; LANES] = bytes.get(start + offset..)?.first_chunk()?;
            differences.iter_mut().zip(block).for_each(|(difference, byte)| *difference |= byte ^ expected);
        }
        Some(differences.iter().fold(false, |found, &difference| found | (difference == 0)))
    };
    let mut start = 0;
    while starts_in_block(start) == Some(false) {
        start += LANES;
    }
    find_one_by_one(bytes, needle, start)
}

#[inline(always)]
pub(super) fn find_one_by_one(bytes: &[u8], needle: &(impl AsRef<[u8]> + ?Sized), start: usize) -> Option<usize> {
    (start..=bytes.len()).find(|&at| bytes.get(at..).is_some_and(|rest| rest.starts_with(needle.as_ref())))
}

/// Whether `word` is one of `words`. It never stops early, which would keep it from vectorizing.
#[inline(always)]
pub(crate) fn has_word(words: &[[u8; 4]], word: [u8; 4]) -> bool {
    let mask_if_equal =
        |other: &[u8; 4]| u32::from(u32::from_ne_bytes(*other) == u32::from_ne_bytes(word)).wrapping_neg();
    words.iter().fold(0, |found, other| found | mask_if_equal(other)) != 0
}

#[cfg(any(feature = "identify", test))]
#[inline(never)]
pub(crate) fn in_blocks<S: super::blocks::Scan>(bytes: &[u8], scan: S) -> S::Output {
    scan.run(super::blocks::Words, bytes)
}
