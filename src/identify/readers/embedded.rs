//! The documents that a document embeds. Each is checked as a file of its own, with the same tables.

use super::content::Content;
use crate::base::slice::clip;
use crate::catalogue::fact::MOST_TESTS;
use crate::identify::Format;
use crate::identify::cause::Cause::{self, TooComplex, Unsupported};
use crate::identify::cause::{Ending, require};
use crate::identify::evidence::{Evidence, Outcome};
use crate::identify::file::{BLOCK, BlockSource, Buffers, File};
use crate::identify::kept::{KEPT_LEN, KeptBlocks};
use crate::identify::text::Text;
use crate::identify::tree::{Detail, Finding, Tree};

/// A slide's object holds a document, whose chart has a workbook, which has an equation. Each level takes stack.
const MOST_DEPTH: u8 = 3;
/// Enough for the signature of a container.
const START_LEN: usize = 16;
/// Enough for the header of a compound file.
const HEAD_LEN: usize = 512;
/// An embedded file draws on the budget of the file that holds it, so much at a time.
const INSTALMENT: usize = 10_000;

type Report<'a> = &'a mut dyn FnMut(&[u8]);

/// If `content` is a document that can hold code, this reports the detail of the code that it has.
pub fn read(file: &mut File<'_>, tree: &'static Tree, content: &mut dyn Content, found: Report<'_>) -> Ending {
    let mut start = [0; START_LEN];
    let len = content.copy(file, 0, &mut start)?;
    // Every other part is XML. A program imports an embedded one's text, and leaves its macros.
    let row = tree.match_rows(clip(&start, len)).filter(|row| !row.is_scriptable());
    let Some(format) = row.map(|row| row.format).filter(|format| !format.signs_of(Finding::Code).is_empty()) else {
        return Ok(());
    };
    require(file.depth < MOST_DEPTH, TooComplex)?;
    match file.buffers {
        Buffers::OnStack => search_on_stack(file, format, content, found),
        #[cfg(feature = "alloc")]
        Buffers::OnHeap => search(file, format, content, found, &mut alloc::vec![0; KEPT_LEN]),
    }
}

/// Neither is inlined, so that only a file that embeds a document needs the stack for it.
#[inline(never)]
fn search_on_stack(outer: &mut File<'_>, format: Format, content: &mut dyn Content, found: Report<'_>) -> Ending {
    search(outer, format, content, found, &mut [0; KEPT_LEN])
}

#[inline(never)]
fn search(
    outer: &mut File<'_>,
    format: Format,
    content: &mut dyn Content,
    found: Report<'_>,
    room: &mut [u8],
) -> Ending {
    let mut head = [0; HEAD_LEN];
    let len = content.copy(outer, 0, &mut head)?;
    let (head, buffers, depth) = (clip(&head, len), outer.buffers, outer.depth + 1);
    let mut blocks = Blocks { outer, content, kept: KeptBlocks::new(room), failure: None };

    let (file, passed) = (File::embedded(&mut blocks, head, buffers, depth), &mut [0; MOST_TESTS / 64]);
    let ending = report(&mut Evidence::new(format.tree, file, Text::of_binary(head, false), passed), format, found);
    blocks.failure.map_or(ending, Err)
}

fn report(evidence: &mut Evidence<'_>, format: Format, found: Report<'_>) -> Ending {
    let (code, sign) = evidence.any_of(format.signs_of(Finding::Code));
    if code == Outcome::Passed {
        found(format.tree.detail(sign).map_or(Finding::Code.as_str(), Detail::key).as_bytes());
        return Ok(());
    }
    // A password could hide code.
    require(evidence.any_of(format.signs_of(Finding::Encrypted)).0 != Outcome::Passed, Unsupported)?;
    code.into_result()?;
    let (unread, sign) = evidence.any_of(format.signs_of(Finding::Unread));
    require(!unread.into_result()?, Cause::shown_by(format.tree.detail(sign)))?;
    evidence.doubt().map_or(Ok(()), Err)
}

/// Content as a file.
struct Blocks<'a, 'f> {
    outer: &'a mut File<'f>,
    content: &'a mut dyn Content,
    kept: KeptBlocks<'a>,
    /// After a failure, the file seems to end.
    failure: Option<Cause>,
}

impl BlockSource for Blocks<'_, '_> {
    fn block(&mut self, index: u64) -> &[u8] {
        self.kept.get(index, |buffer| {
            let at = index.saturating_mul(BLOCK as u64);
            let len = self.failure.map_or_else(|| self.content.copy(self.outer, at, buffer), Err);
            len.inspect_err(|&cause| self.failure = Some(cause)).unwrap_or(0)
        })
    }

    fn len(&mut self) -> u64 {
        let len = self.failure.map_or_else(|| self.content.len(self.outer), Err);
        len.inspect_err(|&cause| self.failure = Some(cause)).unwrap_or(0)
    }

    fn more_budget(&mut self) -> (u64, bool) {
        self.outer.spend(INSTALMENT);
        if self.outer.is_over_budget() { (0, false) } else { (INSTALMENT as u64, true) }
    }
}
