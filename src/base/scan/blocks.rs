//! Text in blocks of 64 bytes, of which a test gives a number with a bit for each byte, the first byte lowest.
//!
//! In `a,b,c` the commas are `0b01010`. A reader then counts, finds and combines such bits, and not bytes. It is written
//! once as a [`Scan`], and compiled for each kind of CPU, so all that it calls in its loop must be `#[inline(always)]`.

use super::words::{self, for_text::CASE};

pub const LEN: usize = u64::BITS as usize;

pub trait Scan {
    type Output;

    fn run(self, lanes: impl Lanes, bytes: &[u8]) -> Self::Output;
}

/// A CPU's way to test a block.
pub trait Lanes: Copy {
    /// The bytes for which `(byte | set) ^ flipped` is at most `limit`.
    fn test(self, block: &[u8; LEN], set: u8, flipped: u8, limit: u8) -> u64;

    #[inline(always)]
    fn block(self, bytes: &[u8; LEN]) -> Block<'_, Self> {
        Block { lanes: self, bytes }
    }

    /// The block of the first bytes. If there are too few, they are copied to `spare`, and spaces stand for the rest.
    #[inline(always)]
    fn padded<'a>(self, bytes: &'a [u8], spare: &'a mut [u8; LEN]) -> Block<'a, Self> {
        self.block(bytes.first_chunk().unwrap_or_else(|| pad(bytes, spare)))
    }

    /// Visits the offset of each byte that `test` picks.
    #[inline(always)]
    fn for_each(self, bytes: &[u8], test: impl Fn(Block<'_, Self>) -> u64, mut visit: impl FnMut(usize)) {
        let mut spare = [0; LEN];
        for (index, chunk) in bytes.chunks(LEN).enumerate() {
            for place in Places(test(self.padded(chunk, &mut spare)) & first(chunk.len())) {
                visit(index * LEN + place);
            }
        }
    }
}

#[inline(never)]
fn pad<'a>(bytes: &[u8], spare: &'a mut [u8; LEN]) -> &'a [u8; LEN] {
    *spare = [b' '; LEN];
    spare.iter_mut().zip(bytes).for_each(|(place, &byte)| *place = byte);
    spare
}

pub struct Block<'a, L> {
    lanes: L,
    bytes: &'a [u8; LEN],
}

impl<L: Lanes> Block<'_, L> {
    #[inline(always)]
    pub fn any_of<const N: usize>(&self, bytes: [u8; N]) -> u64 {
        let mut found = 0;
        for byte in bytes {
            found |= self.lanes.test(self.bytes, 0, byte, 0);
        }
        found
    }

    /// This byte, and that which differs from it in the bit of case: `[` for `{`, as `A` for `a`.
    #[inline(always)]
    pub fn caseless(&self, byte: u8) -> u64 {
        self.lanes.test(self.bytes, CASE, byte | CASE, 0)
    }

    #[inline(always)]
    pub fn up_to(&self, highest: u8) -> u64 {
        self.lanes.test(self.bytes, 0, 0, highest)
    }

    #[inline(always)]
    pub fn digits(&self) -> u64 {
        self.lanes.test(self.bytes, 0, b'0', 9)
    }
}

/// The bits of the first `len` bytes.
#[inline(always)]
pub fn first(len: usize) -> u64 {
    if len < LEN { (1 << len) - 1 } else { u64::MAX }
}

/// The place of each bit, from the lowest.
pub struct Places(pub u64);

impl Iterator for Places {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = core::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(place as usize)
    }
}

/// For a CPU without vectors.
#[derive(Clone, Copy)]
pub struct Words;

impl Lanes for Words {
    // This test is long, so it is not inlined into a program that has it only in case the CPU is old.
    #[cfg_attr(scan = "portable", inline(always))]
    #[cfg_attr(not(scan = "portable"), inline(never))]
    fn test(self, block: &[u8; LEN], set: u8, flipped: u8, limit: u8) -> u64 {
        // The compiler can vectorize this much.
        let mut found = [0; LEN];
        found.iter_mut().zip(block).for_each(|(found, byte)| *found = u8::from((byte | set) ^ flipped <= limit));
        let words = || found.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        if words().fold(0, |any, word| any | word) == 0 {
            return 0;
        }
        // The product has a word's eight bits side by side in its top byte.
        words().rfold(0, |bits, word| bits << 8 | word.wrapping_mul(0x0102_0408_1020_4080) >> 56)
    }
}

/// Where the first of these bytes is.
pub struct AnyOf<const N: usize>(pub [u8; N]);

impl<const N: usize> Scan for AnyOf<N> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run(self, lanes: impl Lanes, bytes: &[u8]) -> Option<usize> {
        let (blocks, rest) = bytes.as_chunks::<LEN>();
        for (index, block) in blocks.iter().enumerate() {
            if let Some(place) = Places(lanes.block(block).any_of(self.0)).next() {
                return Some(index * LEN + place);
            }
        }
        Some(blocks.len() * LEN + words::find_byte(rest, self.0)?)
    }
}

/// The first place that has room for this needle, and its first and last byte but for the bit of case.
pub struct Ends<'a>(pub &'a [u8]);

impl Scan for Ends<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run(self, lanes: impl Lanes, bytes: &[u8]) -> Option<usize> {
        let (first, last, mut start) = (*self.0.first()?, *self.0.last()?, 0);
        let (firsts, lasts) = (bytes.as_chunks::<LEN>().0, bytes.get(self.0.len() - 1..)?.as_chunks::<LEN>().0);
        for (a, b) in firsts.iter().zip(lasts) {
            match Places(lanes.block(a).caseless(first) & lanes.block(b).caseless(last)).next() {
                Some(place) => return Some(start + place),
                None => start += LEN,
            }
        }
        Some(start + words::for_text::find_ends(bytes.get(start..)?, self.0)?)
    }
}
