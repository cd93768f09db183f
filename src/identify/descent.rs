//! From the rows down the tree.

use super::evidence::Evidence;
use super::file::{BlockSource, File};
use super::readers::checks::has_tar_checksum;
use super::text::{self, Opening, Text};
use super::tree::{MatchedRow, Reason, Scriptable, Tree};
use super::{Claim, Format, Identifier, Inspection};
use crate::base::slice::clip;
use crate::catalogue::fact::MOST_TESTS;

/// Users' tables could lead in a circle.
const MOST_REFINEMENTS: usize = 16;
/// The built-in tree has fewer.
const USUAL_TESTS: usize = 1024;

/// How much the caller wants to know of a file. Each takes more of the file than the one before, and includes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// As `identify` gives it.
    Format,
    /// For text, this may take up to 16 MiB.
    Charset,
    /// Findings may take the file's end.
    Findings,
}

/// A caller that follows the way down the tree, or that decides by the format how much it wants.
pub trait Job {
    /// Is told of each format on the way.
    fn visit(&mut self, _: Format, _: Reason) {}

    /// Is asked once the format is known, perhaps twice.
    fn wanted(&mut self, format: Format) -> Wanted;

    /// Whether it matters little which kind of this first format the file is.
    fn is_indifferent_to(&self, _: Format) -> bool {
        false
    }

    /// What the sender claims. Only its `charset` counts.
    fn claim(&self) -> Claim<'_> {
        Claim::new()
    }
}

/// A job on a file that came with a claim.
#[allow(missing_docs, reason = "it is not part of the API")]
pub struct Claimed<'a, J> {
    pub claim: Claim<'a>,
    pub job: &'a mut J,
}

impl<J: Job> Job for Claimed<'_, J> {
    fn visit(&mut self, format: Format, reason: Reason) {
        self.job.visit(format, reason);
    }

    fn wanted(&mut self, format: Format) -> Wanted {
        self.job.wanted(format)
    }

    fn claim(&self) -> Claim<'_> {
        self.claim
    }
}

impl Job for Wanted {
    fn wanted(&mut self, _: Format) -> Wanted {
        *self
    }
}

/// `at_hand` is the file's start, at least up to the tree's window.
#[inline]
pub fn examine(
    identifier: Identifier,
    at_hand: &[u8],
    source: &mut dyn BlockSource,
    job: &mut (impl Job + ?Sized),
) -> Inspection {
    let row = identifier.tree.match_rows(clip(at_hand, identifier.tree.window()));
    // A tar archive starts with a member's name, which may look like a signature. A page stays a page, as in a browser.
    let row = row.filter(|row| row.is_scriptable() || !has_tar_checksum(at_hand));
    // Fast path: most binary formats are settled by their row.
    if let Some(MatchedRow { format, id, scriptable: Scriptable::Nowhere }) = row
        && format.record.refinements.is_empty()
        && job.wanted(format) == Wanted::Format
    {
        job.visit(format, Reason::Row(id));
        return Inspection::of(format);
    }
    descend(identifier, row, at_hand, source, job)
}

#[inline(never)]
fn descend(
    Identifier { tree, buffers }: Identifier,
    row: Option<MatchedRow>,
    at_hand: &[u8],
    source: &mut dyn BlockSource,
    job: &mut (impl Job + ?Sized),
) -> Inspection {
    let (head, mut decoded) = (clip(at_hand, tree.window()), None);
    let (is_whole, is_binary) = (head.len() < tree.window(), row.is_some_and(|row| !row.format.is_text()));
    let mut text = if is_binary { Text::of_binary(head, is_whole) } else { Text::new(head, is_whole, &mut decoded) };
    let (mut format, reason, page) = first_format(tree, row, head, &mut text);
    job.visit(format, reason);

    // There is a bit for each test. Clearing as many as a tree may have would slow every file down.
    let passed: &mut [u64] =
        if tree.tables.tests.len() <= USUAL_TESTS { &mut [0; USUAL_TESTS / 64] } else { &mut [0; MOST_TESTS / 64] };
    let mut file = File::new(source, head, at_hand, buffers);
    if job.is_indifferent_to(format) {
        file.hurry();
    }
    let mut evidence = Evidence::new(tree, file, text, passed);
    for _ in 0..MOST_REFINEMENTS {
        let Some((refinement, refined)) = evidence.first_proved(format.record.refinements) else { break };
        format = tree.format(refined);
        job.visit(format, Reason::Match(refinement));
    }
    if let Some(page) = page.filter(|&page| !format.can_run_code() && is_real_page(page, &text)) {
        format = page.format;
        job.visit(format, Reason::Row(page.id));
    }
    let wanted = job.wanted(format);
    let mut inspection = Inspection::from_evidence(format, wanted, job.claim(), &mut evidence);
    if wanted == Wanted::Findings {
        inspection.opening = opening(format, page, &text);
    }
    inspection
}

#[inline(never)]
fn opening(format: Format, page: Option<MatchedRow>, text: &Text<'_>) -> Opening {
    // A format that is proved leaves a claim nothing to add.
    let is_open = format.is_text() && (format.parent().is_none() || format.guessed_from().is_some());
    match page {
        Some(_) => Opening::Page,
        None if is_open => text::as_json(text),
        None => Opening::Other,
    }
}

/// Also gives the row by which a browser would take the file for a page, if there is one. Such a row sees only
/// how the markup starts, so the matches get the first say: `<!-- -->` may be followed by SVG.
fn first_format(
    tree: &'static Tree,
    mut row: Option<MatchedRow>,
    head: &[u8],
    text: &mut Text<'_>,
) -> (Format, Reason, Option<MatchedRow>) {
    if head.is_empty() {
        return (tree.format(tree.tables.header.empty), Reason::Empty, None);
    }
    let is_page = |row: &MatchedRow| row.is_scriptable() && row.format.is_text();
    if let Some(row) = row.filter(|row| !is_page(row)) {
        return (row.format, Reason::Row(row.id), None);
    }
    if !text.is_text(tree) {
        text.count_strays(tree);
        return (tree.format(tree.tables.header.binary), Reason::Binary, row);
    }
    // A row for a kind of text also holds behind a byte order mark, in UTF-16, and behind empty lines.
    let plain = text.bytes.trim_ascii_start();
    if row.is_none() && plain.len() != head.len() {
        row = tree.match_rows(plain).filter(|row| row.format.is_text());
    }
    match row {
        Some(row) if !is_page(&row) => (row.format, Reason::Row(row.id), None),
        page => (tree.format(tree.tables.header.text), Reason::Text, page),
    }
}

/// Chromium takes `<alice> hi` for a page because it starts with `<a`. Beyond the standard's rows, it takes an element.
#[inline(never)]
fn is_real_page(page: MatchedRow, text: &Text<'_>) -> bool {
    let is_standard = |row: MatchedRow| row.scriptable == Scriptable::InTheStandard;
    is_standard(page)
        || page.format.tree.match_rows(text.bytes.trim_ascii_start()).is_some_and(is_standard)
        || text::has_element(text)
}

/// Keeps each format on the way, and what showed it.
#[cfg(feature = "load")]
pub struct Trace {
    /// Whatever the format.
    pub wanted: Wanted,
    /// In order.
    pub steps: alloc::vec::Vec<(Format, Reason)>,
}

#[cfg(feature = "load")]
impl Job for Trace {
    fn visit(&mut self, format: Format, reason: Reason) {
        self.steps.push((format, reason));
    }

    fn wanted(&mut self, _: Format) -> Wanted {
        self.wanted
    }
}
