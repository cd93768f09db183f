//! Reading a file anywhere, within a budget.

use super::readers::Reach;
use crate::base::scan;
use crate::base::slice::{clip, from};

pub const BLOCK: usize = 4096;
/// A cycle can stay inside one block, so reads are counted too.
const READS_PER_BLOCK: u32 = 256;

/// A slice or a reader. Budgets are counted above it, so both give the same answers.
pub trait Source {
    /// Shorter than [`BLOCK`] only at the end of the file.
    fn block(&mut self, index: u64) -> &[u8];
    fn len(&mut self) -> u64;
}

impl Source for &[u8] {
    fn block(&mut self, index: u64) -> &[u8] {
        let start = usize::try_from(index).map_or(usize::MAX, |index| index.saturating_mul(BLOCK));
        clip(from(self, start), BLOCK)
    }

    fn len(&mut self) -> u64 {
        <[u8]>::len(self) as u64
    }
}

pub struct File<'a> {
    source: &'a mut dyn Source,
    /// The start, up to the tree's window.
    pub head: &'a [u8],
    /// The start, as far as it is in memory.
    at_hand: &'a [u8],
    last_block: Option<u64>,
    blocks_left: u32,
    reads_left: u32,
    is_over_budget: bool,
}

impl<'a> File<'a> {
    pub fn new(source: &'a mut dyn Source, head: &'a [u8], at_hand: &'a [u8]) -> Self {
        Self { source, head, at_hand, last_block: None, blocks_left: 0, reads_left: 0, is_over_budget: false }
    }

    /// Lets the next reader move to another block so many times. Each move is at most one seek.
    pub fn allow(&mut self, blocks: u32) {
        (self.blocks_left, self.reads_left) = (blocks, blocks * READS_PER_BLOCK);
        (self.last_block, self.is_over_budget) = (None, false);
    }

    /// Runs a reader that gives `None` if it could not come to its end.
    pub fn within(&mut self, blocks: u32, read: impl FnOnce(&mut Self) -> Option<()>) -> Reach {
        self.allow(blocks);
        match read(self) {
            _ if self.is_over_budget => Reach::OverBudget,
            None => Reach::Part,
            Some(()) => Reach::Whole,
        }
    }

    /// For a reader that has reached a limit of its own.
    pub fn give_up<T>(&mut self) -> Option<T> {
        self.is_over_budget = true;
        None
    }

    pub fn is_over_budget(&self) -> bool {
        self.is_over_budget
    }

    /// A pipe must be read to its end for this, so ask only when nothing else will do.
    pub fn len(&mut self) -> u64 {
        self.source.len()
    }

    /// The bytes from `at` to the end of their block. None at the end of the file or of the budget.
    #[inline(always)]
    pub fn piece(&mut self, at: u64) -> &[u8] {
        let (index, offset) = (at / BLOCK as u64, (at % BLOCK as u64) as usize);
        let moves = u32::from(self.last_block.replace(index) != Some(index));
        self.is_over_budget |= self.blocks_left < moves || self.reads_left == 0;
        if self.is_over_budget {
            return &[];
        }
        (self.blocks_left, self.reads_left) = (self.blocks_left - moves, self.reads_left - 1);
        self.in_memory(at, BLOCK - offset).unwrap_or_else(|| from(self.source.block(index), offset))
    }

    #[inline(always)]
    fn in_memory(&self, at: u64, len: usize) -> Option<&'a [u8]> {
        from(self.at_hand, usize::try_from(at).ok()?).get(..len)
    }

    /// As many bytes as `buffer` holds, or as there are. Only those that lie across two blocks are copied.
    #[inline(always)]
    pub fn read<'b>(&'b mut self, at: u64, buffer: &'b mut [u8]) -> &'b [u8] {
        let is_in_one_block = (at % BLOCK as u64) as usize + buffer.len() <= BLOCK;
        if is_in_one_block { clip(self.piece(at), buffer.len()) } else { self.copy(at, buffer) }
    }

    /// As [`read`](Self::read), for several blocks. A file in memory spends the same budget, but does not
    /// pay for clearing and filling the buffer.
    pub fn read_long<'b, const N: usize>(&mut self, at: u64, buffer: &'b mut Option<[u8; N]>) -> &'b [u8]
    where
        'a: 'b,
    {
        let Some(bytes) = self.in_memory(at, N) else { return self.copy(at, buffer.insert([0; N])) };
        let mut len = 0;
        while len < N
            && let more @ 1.. = self.piece(at + len as u64).len()
        {
            len += more;
        }
        clip(bytes, len)
    }

    /// Fills as much of `buffer` as there is, and gives that part.
    #[inline(never)]
    pub fn copy<'b>(&mut self, at: u64, buffer: &'b mut [u8]) -> &'b [u8] {
        let mut len = 0;
        while let Some(rest @ [_, ..]) = buffer.get_mut(len..) {
            let piece = clip(self.piece(at.saturating_add(len as u64)), rest.len());
            if piece.is_empty() {
                break;
            }
            rest[..piece.len()].copy_from_slice(piece);
            len += piece.len();
        }
        clip(buffer, len)
    }

    #[inline(always)]
    pub fn array<const N: usize>(&mut self, at: u64) -> Option<[u8; N]> {
        self.read(at, &mut [0; N]).first_chunk().copied()
    }

    /// Where `needle` first stands between the two offsets.
    pub fn find<const N: usize>(&mut self, needle: &[u8; N], mut at: u64, end: u64) -> Option<u64> {
        while at < end {
            let piece = self.piece(at);
            let (inside, len) = (scan::find(piece, needle), piece.len());
            if let Some(offset) = inside {
                return Some(at + offset as u64).filter(|&found| found < end);
            }
            // It may also lie across the end of the block.
            let seam = at + len.saturating_sub(N - 1) as u64;
            if let Some(offset) = scan::find(clip(self.read(seam, [[0; N]; 2].as_flattened_mut()), 2 * N - 2), needle) {
                return Some(seam + offset as u64).filter(|&found| found < end);
            }
            at += u64::try_from(len).ok().filter(|&len| len > 0)?;
        }
        None
    }
}

/// The little-endian number in `len` bytes from `at`. Bytes that are not there count as zero.
#[inline]
pub fn little(bytes: &[u8], at: usize, len: usize) -> u64 {
    clip(from(bytes, at), len).iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// The big-endian number in `len` bytes from `at`.
#[inline]
pub fn big(bytes: &[u8], at: usize, len: usize) -> u64 {
    clip(from(bytes, at), len).iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
