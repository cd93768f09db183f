//! Each scan, once for every CPU. `Class` describes the tables.
//!
//! The scan for binary data is `bytes.any(is_member)`, done a block at a time:
//!
//! ```text
//! key = byte XOR table[low nibble of byte]      below CONTROL_LIMIT only for a member
//! least = the minimum of all the keys           so only the last step compares and branches
//! ```
//!
//! The first block is tested alone, since most binary files show it there. The middle blocks are aligned. The first
//! and the last block overlap them, so that no loop over single bytes is needed.
//!
//! Without AVX-512 this takes a fifth longer than `memchr`, whose vectors take a compare and an OR where these take a
//! shuffle, an XOR and a minimum.
//!
//! There are no closures over vectors here: one that is not inlined makes a call of each instruction.

use super::Cpu;
use crate::base::scan::class::CONTROL_LIMIT;
use crate::base::scan::portable;

const WORD: usize = size_of::<u64>();
/// How many bytes [`members`] tells of.
const MOST: usize = u32::BITS as usize;

/// A table of `controls`, and the answers for no member and for one.
type Choice<'t, 'a, T> = (&'t [u8; 16], &'a [T; 2]);

#[inline(always)]
pub fn choose<'a, T, const LANES: usize>(cpu: impl Cpu<LANES>, bytes: &[u8], choice: Choice<'_, 'a, T>) -> &'a T {
    match if bytes.len() < LANES { words(bytes) } else { None } {
        Some(block) => &choice.1[usize::from(is_below_limit(cpu, keys(cpu, choice.0, &block)))],
        None => choose_in_blocks(cpu, bytes, choice),
    }
}

/// Quick only if there is a whole block.
#[inline(always)]
pub fn choose_in_blocks<'a, T, const LANES: usize>(
    cpu: impl Cpu<LANES>,
    bytes: &[u8],
    (controls, answers): Choice<'_, 'a, T>,
) -> &'a T {
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(first), Some(last)) => &answers[usize::from(has_control(cpu, bytes, [first, last], controls))],
        _ => choose_one_by_one(bytes, (controls, answers)),
    }
}

#[inline(never)]
fn choose_one_by_one<'a, T>(bytes: &[u8], (controls, answers): Choice<'_, 'a, T>) -> &'a T {
    &answers[usize::from(bytes.iter().any(|&byte| key(controls, byte) < CONTROL_LIMIT))]
}

#[inline(always)]
fn has_control<const LANES: usize>(
    cpu: impl Cpu<LANES>,
    bytes: &[u8],
    [first, last]: [&[u8; LANES]; 2],
    controls: &[u8; 16],
) -> bool {
    // Most binary files show it at once.
    if is_below_limit(cpu, keys(cpu, controls, first)) {
        return true;
    }
    // From here on, no load straddles a cache line.
    let aligned = bytes.get(LANES - bytes.as_ptr().addr() % LANES..).unwrap_or_default();
    let (quads, rest) = aligned.as_chunks().0.as_chunks::<4>();
    let mut least = keys(cpu, controls, last);
    for quad in quads {
        least = cpu.min(least, least_keys(cpu, controls, quad.each_ref()));
    }
    if let (Some(a), Some(b), Some(c)) = (rest.first(), rest.get(rest.len() / 2), rest.last()) {
        least = cpu.min(least, least_keys(cpu, controls, [a, b, c, c]));
    }
    is_below_limit(cpu, least)
}

#[inline(always)]
fn is_below_limit<C: Cpu<LANES>, const LANES: usize>(cpu: C, keys: C::Vector) -> bool {
    cpu.equal(cpu.min(keys, cpu.splat(CONTROL_LIMIT - 1)), keys) != 0
}

#[inline(always)]
pub fn span<C: Cpu<LANES>, const LANES: usize>(cpu: C, bytes: &[u8], singles: &[u8; 16]) -> usize {
    let blocks = bytes.as_chunks().0;
    let (Some(first), Some(last)) = (blocks.first(), bytes.last_chunk()) else {
        return bytes.iter().take_while(|&&byte| key(singles, byte) == 0).count();
    };
    // Most runs end in the first block.
    let mut len = leading_zeros(cpu, keys(cpu, singles, first));
    if len < LANES {
        return len;
    }
    let mut whole = 0;
    for [a, b, c, d] in blocks.as_chunks().0 {
        let (a, b, c, d) = (keys(cpu, singles, a), keys(cpu, singles, b), keys(cpu, singles, c), keys(cpu, singles, d));
        if leading_zeros(cpu, cpu.or(cpu.or(a, b), cpu.or(c, d))) < LANES {
            break;
        }
        whole += 4;
    }
    for (index, block) in blocks.iter().enumerate().skip(whole) {
        len = leading_zeros(cpu, keys(cpu, singles, block));
        if len < LANES {
            return index * LANES + len;
        }
    }
    bytes.len() - LANES + leading_zeros(cpu, keys(cpu, singles, last))
}

/// How many lanes at the start are zero.
#[inline(always)]
fn leading_zeros<C: Cpu<LANES>, const LANES: usize>(cpu: C, keys: C::Vector) -> usize {
    cpu.equal(keys, cpu.splat(0)).trailing_ones() as usize
}

/// Compares every byte of the needle at a block of offsets at once, so near misses cost nothing extra.
#[inline(always)]
pub fn find<const LANES: usize>(
    cpu: impl Cpu<LANES>,
    bytes: &[u8],
    needle: &(impl AsRef<[u8]> + ?Sized),
) -> Option<usize> {
    let reach = LANES + needle.as_ref().len() - 1;
    let Some(last) = bytes.len().checked_sub(reach) else { return portable::find_one_by_one(bytes, needle, 0) };
    let mut start = 0;
    loop {
        let blocks = bytes.get(start..start + reach)?.windows(LANES).filter_map(<[u8]>::first_chunk);
        let mut differences = cpu.splat(0);
        for (block, &byte) in blocks.zip(needle.as_ref()) {
            differences = cpu.or(differences, cpu.xor(cpu.load(block), cpu.splat(byte)));
        }
        match cpu.equal(differences, cpu.splat(0)) {
            0 if start == last => return None,
            0 => start = last.min(start + LANES),
            matches => return Some(start + matches.trailing_zeros() as usize),
        }
    }
}

/// A bit for each of the first [`MOST`] bytes that is in the class. `None` if there are fewer than eight.
///
/// To load nothing past the end, it tests the two ends of the input. Of 12 bytes, bytes 0 to 7 go to the lowest lanes,
/// and bytes 4 to 11 to the highest. The bits of the second end then move to the places 4 to 11.
#[inline(always)]
pub fn members<const LANES: usize>(cpu: impl Cpu<LANES>, bytes: &[u8], ascii: &[u8; 16]) -> Option<u32> {
    /// By high nibble. A byte above ASCII has a row of zero, which lacks any bit.
    const BITS: &[u8; 16] = &[1, 2, 4, 8, 16, 32, 64, 128, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF];
    const HALF: usize = MOST / 2;
    // Quicker than `words` on mixed headers: the branch that must miss then misses early.
    let (both, end_len) = match bytes.len() {
        MOST.. => (*bytes.first_chunk()?, HALF),
        HALF.. => (ends::<HALF>(bytes)?, HALF),
        _ => (ends::<WORD>(bytes)?, WORD),
    };
    let mut found = 0;
    for (index, block) in both.as_chunks().0.iter().enumerate() {
        let block = cpu.load(block);
        let bits = cpu.look_up(BITS, cpu.high_nibbles(block));
        found |= (cpu.equal(cpu.and(cpu.look_up(ascii, block), bits), bits) as u32) << (index * LANES);
    }
    let of_first_end = found & ((1 << end_len) - 1);
    let of_last_end = found >> (MOST - end_len);
    let last_end_at = bytes.len().min(MOST) - end_len;
    Some(of_first_end | of_last_end << last_end_at)
}

/// The first `N` bytes lowest, and the last `N` highest.
#[inline(always)]
fn ends<const N: usize>(bytes: &[u8]) -> Option<[u8; MOST]> {
    let mut both = [0; MOST];
    *both.first_chunk_mut::<N>()? = *bytes.first_chunk()?;
    *both.last_chunk_mut::<N>()? = *bytes.last_chunk()?;
    Some(both)
}

/// A short input as a block, a word at a time and with no branch on the length: a word that would pass
/// the end is the last word instead. `None` if there is not even one.
#[inline(always)]
fn words<const LANES: usize>(bytes: &[u8]) -> Option<[u8; LANES]> {
    let (mut block, last) = ([0; LANES], bytes.len().checked_sub(WORD)?);
    for (index, word) in block.as_chunks_mut::<WORD>().0.iter_mut().enumerate() {
        *word = *bytes.get(last.min(index * WORD)..)?.first_chunk()?;
    }
    Some(block)
}

/// Each byte, XOR its entry.
#[inline(always)]
fn keys<C: Cpu<LANES>, const LANES: usize>(cpu: C, table: &[u8; 16], block: &[u8; LANES]) -> C::Vector {
    let bytes = cpu.load(block);
    cpu.xor(bytes, cpu.look_up(table, bytes))
}

#[inline(always)]
fn least_keys<C: Cpu<LANES>, const LANES: usize>(cpu: C, table: &[u8; 16], blocks: [&[u8; LANES]; 4]) -> C::Vector {
    let [a, b, c, d] = blocks;
    cpu.min(cpu.min(keys(cpu, table, a), keys(cpu, table, b)), cpu.min(keys(cpu, table, c), keys(cpu, table, d)))
}

/// One lane of [`keys`].
#[inline(always)]
fn key(table: &[u8; 16], byte: u8) -> u8 {
    if byte.is_ascii() { byte ^ table[usize::from(byte % 16)] } else { byte }
}
