//! From the rows down the tree.

use super::Format;
use super::evidence::Evidence;
use super::file::{File, Source};
use super::text::Text;
use super::tree::{MatchedRow, Reason, Tree};
use crate::base::slice::clip;
use crate::matcher::fact::MOST_TESTS;

/// Users' tables could lead in a circle.
const MOST_REFINEMENTS: usize = 16;
const USUAL_TESTS: usize = 1024;

/// `at_hand` is the file's start, at least up to the tree's window. `visit` is told of each format on the way.
pub fn descend(
    tree: &'static Tree,
    at_hand: &[u8],
    source: &mut dyn Source,
    visit: &mut dyn FnMut(Format, Reason),
) -> Format {
    let (head, mut decoded) = (clip(at_hand, tree.window), None);
    let text = Text::new(head, head.len() < tree.window, &mut decoded);
    let (mut format, reason, page) = first_format(tree, head, &text);
    visit(format, reason);
    if format.entry.refinements.is_empty() && page.is_none() {
        return format;
    }

    // Only a large tree pays for clearing a bit for the most tests.
    let passed: &mut [u64] =
        if tree.tests.len() <= USUAL_TESTS { &mut [0; USUAL_TESTS / 64] } else { &mut [0; MOST_TESTS / 64] };
    let mut evidence = Evidence::new(tree, File::new(source, head, at_hand), text, passed);
    for _ in 0..MOST_REFINEMENTS {
        let Some(refinement) = format.entry.refinements.iter().find(|it| evidence.proves(it)) else { break };
        format = tree.format(refinement.format).unwrap_or(format);
        visit(format, Reason::Match(tree, refinement));
    }
    match page {
        Some(page) if !format.can_run_code() => {
            visit(page.format, Reason::Row(page.rule));
            page.format
        }
        _ => format,
    }
}

/// Also gives the row by which a browser would take the file for a page, if there is one. Such a row sees only
/// how the markup starts, so the matches get the first say: `<!-- -->` may be followed by SVG.
fn first_format(tree: &'static Tree, head: &[u8], text: &Text<'_>) -> (Format, Reason, Option<MatchedRow>) {
    let format = |entry| Format { tree, entry };
    if head.is_empty() {
        return (format(tree.empty), Reason::Empty, None);
    }
    let is_text_kind = |row: &MatchedRow| row.format.descends_from(format(tree.text));
    let is_page = |row: &MatchedRow| row.is_scriptable && is_text_kind(row);
    let mut row = tree.match_rows(head);
    if let Some(row) = row.filter(|row| !is_page(row)) {
        return (row.format, Reason::Row(row.rule), None);
    }
    if !text.is_text(tree) {
        return (format(tree.binary), Reason::Binary, row);
    }
    // A row for a kind of text also holds behind a byte order mark, in UTF-16, and behind empty lines.
    let plain = text.bytes.trim_ascii_start();
    if row.is_none() && plain.len() != head.len() {
        row = tree.match_rows(plain).filter(is_text_kind);
    }
    match row {
        Some(row) if !is_page(&row) => (row.format, Reason::Row(row.rule), None),
        page => (format(tree.text), Reason::Text, page),
    }
}
