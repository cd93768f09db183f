//! Which kind of test reaches a row or a match.

use std::collections::BTreeSet;

use mime_sniff::codegen::tables::model::{Profile, Row};
use mime_sniff::codegen::tables::tree::Tree;
use mime_sniff::codegen::{MatchExamples, MatchId, RowExamples, examples};
use serde_json::Value;

pub enum Reached<'a> {
    /// The tables name this file. Only a test that has the file can confirm it.
    Sample(&'a str),
    Example,
    Not,
}

impl<'a> Reached<'a> {
    fn new(sample: Option<&'a str>, has_example: impl FnOnce() -> bool) -> Self {
        sample.map_or_else(|| if has_example() { Self::Example } else { Self::Not }, Self::Sample)
    }

    pub fn as_text(&self) -> String {
        match self {
            Self::Sample(name) => name,
            Self::Example => "built example",
            Self::Not => "nothing",
        }
        .into()
    }

    pub fn added_to(&self, mut described: Value) -> Value {
        described["reached_by"] = match self {
            Self::Sample(_) => "sample".into(),
            Self::Example => "example".into(),
            Self::Not => Value::Null,
        };
        described
    }
}

pub struct Reach<'a> {
    rows: RowExamples<'a>,
    matches: Option<MatchExamples<'a>>,
    /// The browsers' rows in the tree that have an example.
    pages: BTreeSet<*const Row>,
}

impl<'a> Reach<'a> {
    pub fn new(profile: &'a Profile, tree: Option<&'a Tree<'a>>) -> Self {
        let rows = RowExamples::new(profile);
        Self { matches: tree.map(|tree| MatchExamples::new(tree, &rows)), rows, pages: reached_pages(profile) }
    }

    pub fn of_row<'r>(&self, row: &'r Row) -> Reached<'r> {
        let has_example = || self.pages.contains(&std::ptr::from_ref(row)) || self.rows.of(row).is_some();
        Reached::new(row.sample.as_deref(), has_example)
    }

    pub fn of_match<'t>(&self, id: MatchId, tree: &'t Tree<'_>) -> Reached<'t> {
        Reached::new(id.get(tree).sample.as_deref(), || self.matches.as_ref().is_some_and(|all| all.of(id).is_some()))
    }
}

/// A browser's rows repeat many of the standard's, so they are tried by themselves, as in that browser's profile.
fn reached_pages(profile: &Profile) -> BTreeSet<*const Row> {
    let Some(pages) = profile.settings.formats.as_ref().map(|formats| &formats.pages) else { return BTreeSet::new() };
    let alone = Profile { rows: pages.clone(), moves: Vec::new(), base: None, ..profile.clone() };
    let reached = pages.iter().zip(examples(&alone)).filter(|(_, (_, example))| example.is_some());
    reached.map(|(row, _)| std::ptr::from_ref(row)).collect()
}
