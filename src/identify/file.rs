//! Reading a file anywhere, within one budget of work for all its readers.

use super::budget;
pub use super::budget::cost;
use super::cause::{Cause, Ending, require};
use crate::base::scan;
use crate::base::slice::{clip, rest_from};

pub const BLOCK: usize = 4096;
/// What [`File::find`] can look for.
const LONGEST_NEEDLE: usize = 16;
/// The source is told of work once there is this much.
const MOST_UNCHARGED: u64 = 1 << 16;

/// A slice or a reader. Budgets are counted above it, so both give the same answers.
pub trait BlockSource {
    /// Shorter than [`BLOCK`] only at the end of the file.
    fn block(&mut self, index: u64) -> &[u8];
    fn len(&mut self) -> u64;
    /// Is told now and then of the work since the last call, and tells whether the work may go on.
    fn charge(&mut self, _work: u64) -> bool {
        true
    }

    /// Is asked when the budget runs out, and tells whether it may be asked again. The size counts only now, since a
    /// pipe must be read to its end for it, and most files never need it.
    fn more_budget(&mut self) -> (u64, bool) {
        (budget::for_size(self.len()), false)
    }
}

impl BlockSource for &[u8] {
    fn block(&mut self, index: u64) -> &[u8] {
        let start = usize::try_from(index).map_or(usize::MAX, |index| index.saturating_mul(BLOCK));
        clip(rest_from(self, start), BLOCK)
    }

    fn len(&mut self) -> u64 {
        <[u8]>::len(self) as u64
    }
}

/// Where the largest buffers are kept, which are those for inflating.
#[derive(Clone, Copy)]
pub enum Buffers {
    OnStack,
    #[cfg(feature = "alloc")]
    OnHeap,
}

pub struct File<'a> {
    pub buffers: Buffers,
    source: &'a mut dyn BlockSource,
    /// The start, up to the tree's window.
    pub head: &'a [u8],
    /// The start, as far as it is in memory.
    at_hand: &'a [u8],
    last_block: Option<u64>,
    /// What is left of the budget, as far as it is counted. See [`BlockSource::more_budget`].
    budget: u64,
    has_more_budget: bool,
    /// How many documents it is embedded in.
    pub depth: u8,
    /// Work of which the source has not been told yet.
    uncharged: u64,
}

impl Drop for File<'_> {
    fn drop(&mut self) {
        self.charge_source();
    }
}

impl<'a> File<'a> {
    pub fn new(source: &'a mut dyn BlockSource, head: &'a [u8], at_hand: &'a [u8], buffers: Buffers) -> Self {
        let budget = budget::BASE;
        Self { buffers, source, head, at_hand, last_block: None, budget, has_more_budget: true, depth: 0, uncharged: 0 }
    }

    /// A file inside another. It has no budget but what its source gives it.
    pub fn embedded(source: &'a mut dyn BlockSource, head: &'a [u8], buffers: Buffers, depth: u8) -> Self {
        let mut file = Self::new(source, head, head, buffers);
        (file.budget, file.depth) = (0, depth);
        file.spend(cost::OPENING);
        file
    }

    /// Leaves only enough to name a usual file.
    pub fn hurry(&mut self) {
        (self.budget, self.has_more_budget) = (budget::NAMING, false);
    }

    /// Once the budget is spent, the file seems to have ended.
    #[inline]
    pub fn spend(&mut self, cost: usize) {
        if self.budget <= cost as u64 {
            self.extend_budget(cost as u64);
        }
        self.budget = self.budget.saturating_sub(cost as u64);
        self.uncharged += cost as u64;
        if self.uncharged > MOST_UNCHARGED {
            self.charge_source();
        }
    }

    #[cold]
    fn extend_budget(&mut self, needed: u64) {
        while self.has_more_budget && self.budget <= needed {
            let (more, has_more) = self.source.more_budget();
            (self.budget, self.has_more_budget) = (self.budget + more, has_more);
        }
    }

    #[cold]
    fn charge_source(&mut self) {
        if !self.source.charge(core::mem::take(&mut self.uncharged)) {
            (self.budget, self.has_more_budget) = (0, false);
        }
    }

    pub fn is_over_budget(&self) -> bool {
        self.budget == 0
    }

    pub fn check_budget(&self) -> Ending {
        require(!self.is_over_budget(), Cause::TooComplex)
    }

    /// A pipe must be read to its end for this, so ask only when nothing else will do.
    pub fn len(&mut self) -> u64 {
        self.source.len()
    }

    /// The bytes from `at` to the end of their block. None at the end of the file or of the budget.
    pub fn piece(&mut self, at: u64) -> &[u8] {
        let (index, offset) = (at / BLOCK as u64, (at % BLOCK as u64) as usize);
        let has_moved = self.last_block.replace(index) != Some(index);
        self.spend(if has_moved { cost::BLOCK } else { cost::READ });
        if self.is_over_budget() {
            return &[];
        }
        self.in_memory(at, BLOCK - offset).unwrap_or_else(|| rest_from(self.source.block(index), offset))
    }

    fn in_memory(&self, at: u64, len: usize) -> Option<&'a [u8]> {
        rest_from(self.at_hand, usize::try_from(at).ok()?).get(..len)
    }

    /// As many bytes as `buffer` holds, or as there are. Only those that lie across two blocks are copied.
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

    pub fn array<const N: usize>(&mut self, at: u64) -> Option<[u8; N]> {
        self.read(at, &mut [0; N]).first_chunk().copied()
    }

    /// The same, for bytes that a sound file has.
    pub fn need<const N: usize>(&mut self, at: u64) -> Result<[u8; N], Cause> {
        self.array(at).ok_or(Cause::Broken)
    }

    pub fn behind_zeros(&mut self, mut at: u64) -> u64 {
        while let zeros @ 1.. = self.piece(at).iter().take_while(|&&byte| byte == 0).count() {
            at += zeros as u64;
            self.spend(zeros);
        }
        at
    }

    pub fn ends_with<const N: usize>(&mut self, end: &[u8; N]) -> bool {
        self.len().checked_sub(N as u64).and_then(|at| self.array(at)) == Some(*end)
    }

    /// Where `needle` first stands between the two offsets.
    pub fn find<const N: usize>(&mut self, needle: &[u8; N], at: u64, end: u64) -> Option<u64> {
        const { assert!(0 < N && N <= LONGEST_NEEDLE) };
        self.find_slice(needle, at, end)
    }

    fn find_slice(&mut self, needle: &[u8], mut at: u64, end: u64) -> Option<u64> {
        let mut buffer = [0; LONGEST_NEEDLE];
        let buffer = buffer.get_mut(..needle.len())?;
        while at < end {
            let piece = self.piece(at);
            // The needle may also start in the last bytes of the block, and end in the next.
            let seam = piece.len().saturating_sub(needle.len() - 1);
            let in_seam = || Some(seam + rest_from(piece, seam).iter().position(|it| Some(it) == needle.first())?);
            let Some(candidate) = scan::find_ends(piece, needle).or_else(in_seam) else {
                at += u64::try_from(piece.len()).ok().filter(|&len| len > 0)?;
                continue;
            };
            at += candidate as u64;
            if at < end && self.read(at, buffer) == needle {
                return Some(at);
            }
            at += 1;
        }
        None
    }
}
