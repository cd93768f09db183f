//! From the rows down the tree.

use super::Format;
use super::evidence::Evidence;
use super::file::{File, Source};
use super::text::Text;
use super::tree::{Reason, Tree};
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
    let (mut format, reason) = first_format(tree, head, &text);
    visit(format, reason);
    if format.entry.refinements.is_empty() {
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
    format
}

fn first_format(tree: &'static Tree, head: &[u8], text: &Text<'_>) -> (Format, Reason) {
    let format = |entry| Format { tree, entry };
    if head.is_empty() {
        return (format(tree.empty), Reason::Empty);
    }
    if let Some((found, rule)) = tree.match_rows(head) {
        return (found, Reason::Row(rule));
    }
    if !text.is_text(tree) {
        return (format(tree.binary), Reason::Binary);
    }
    // A row for a kind of text also holds behind a byte order mark, in UTF-16, and behind empty lines.
    let plain = Some(text.bytes.trim_ascii_start()).filter(|plain| plain.len() != head.len());
    match plain.and_then(|plain| tree.match_rows(plain)) {
        Some((found, rule)) if found.descends_from(format(tree.text)) => (found, Reason::Row(rule)),
        _ => (format(tree.text), Reason::Text),
    }
}
