//! A [`ReadAt`] as a source of blocks.

use super::file::{BLOCK, BlockSource, Buffers};
use super::kept::{KEPT_LEN, KeptBlocks};
use super::{Identifier, Inspection, Job, descent};
use crate::base::slice::clip;
use crate::read_at::{ReadAt, fill};

/// The most that the tables allow.
const LARGEST_WINDOW: usize = 1 << 16;
const USUAL_WINDOW: usize = 1 << 13;

pub fn examine<F: ReadAt>(identifier: Identifier, file: F, job: &mut dyn Job) -> Result<Inspection, F::Error> {
    match (identifier.buffers, identifier.tree.window()) {
        #[cfg(feature = "alloc")]
        (Buffers::OnHeap, window) => with_buffer(identifier, file, job, &mut alloc::vec![0; KEPT_LEN + window]),
        (Buffers::OnStack, ..=USUAL_WINDOW) => on_stack::<F, { KEPT_LEN + USUAL_WINDOW }>(identifier, file, job),
        (Buffers::OnStack, _) => on_stack::<F, { KEPT_LEN + LARGEST_WINDOW }>(identifier, file, job),
    }
}

/// Not inlined, so that only a tree with a large window needs the stack for it.
#[inline(never)]
fn on_stack<F: ReadAt, const N: usize>(
    identifier: Identifier,
    file: F,
    job: &mut dyn Job,
) -> Result<Inspection, F::Error> {
    with_buffer(identifier, file, job, &mut [0; N][..N.min(KEPT_LEN + identifier.tree.window())])
}

/// `buffer` has room for the kept blocks, and then for the tree's window.
fn with_buffer<F: ReadAt>(
    identifier: Identifier,
    mut file: F,
    job: &mut dyn Job,
    buffer: &mut [u8],
) -> Result<Inspection, F::Error> {
    let (kept, window) = buffer.split_at_mut(KEPT_LEN);
    let head_len = fill(&mut file, 0, window)?;
    let head = clip(window, head_len);
    let whole = (head_len < window.len()).then_some(head);
    let mut blocks = Blocks { file: UntilError { file, error: None }, whole, kept: KeptBlocks::new(kept) };
    let inspection = descent::examine(identifier, head, &mut blocks, job);
    blocks.file.error.map_or(Ok(inspection), Err)
}

struct Blocks<'a, F: ReadAt> {
    file: UntilError<F>,
    /// The file, if it ended within the window.
    whole: Option<&'a [u8]>,
    kept: KeptBlocks<'a>,
}

impl<F: ReadAt> BlockSource for Blocks<'_, F> {
    fn block(&mut self, index: u64) -> &[u8] {
        let offset = index.saturating_mul(BLOCK as u64);
        // Systems and other languages take offsets as signed numbers.
        if self.file.error.is_some() || i64::try_from(offset.saturating_add(BLOCK as u64)).is_err() {
            return &[];
        }
        if let Some(whole) = &mut self.whole {
            return whole.block(index);
        }
        self.kept.get(index, |buffer| self.file.attempt(|file| fill(file, offset, buffer)))
    }

    fn len(&mut self) -> u64 {
        self.whole.map_or_else(|| self.file.attempt(F::size), |whole| whole.len() as u64)
    }

    fn charge(&mut self, work: u64) -> bool {
        self.file.attempt(|file| file.charge(work));
        self.file.error.is_none()
    }
}

/// After its first failure a file seems to end, and the answer is dropped.
struct UntilError<F: ReadAt> {
    file: F,
    error: Option<F::Error>,
}

impl<F: ReadAt> UntilError<F> {
    fn attempt<T: Default>(&mut self, action: impl FnOnce(&mut F) -> Result<T, F::Error>) -> T {
        if self.error.is_some() {
            return T::default();
        }
        action(&mut self.file).map_err(|error| self.error = Some(error)).unwrap_or_default()
    }
}
