//! For each match, a small file that the match decides.
//!
//! A match is tried only on files of some format. So its example starts as a [`Draft`] that leads to that format: by a
//! row, by another match, or as plain text or binary data. The draft gains a text for each of the match's conditions,
//! and [`writers`] makes a file of them all. Nothing is written for `not`. The first file that works is kept.

mod containers;
mod draft;
mod text;
mod writers;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::prelude::v1::*;

use self::draft::{Draft, Starts};
use self::writers::write;
use super::RowExamples;
use crate::codegen::interpret::interpret_plainly;
use crate::codegen::tables::model::{Condition, Match};
use crate::codegen::tables::tree::Tree;

use crate::identify::tree::Reason;
use crate::identify::{Format, Identifier, Trace, Wanted};

/// A match. Its place would not do, since one line may hold several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MatchId {
    /// The index of its format in the tree.
    pub format: usize,
    /// The match's index among the matches of that format.
    pub index: usize,
}

impl MatchId {
    /// Each match of the tree.
    pub fn all(tree: &Tree<'_>) -> impl Iterator<Item = Self> {
        (0..tree.nodes.len()).flat_map(|format| Self::of(format, tree))
    }

    /// Each match that gives a format.
    pub fn of(format: usize, tree: &Tree<'_>) -> impl Iterator<Item = Self> {
        (0..tree.nodes[format].format.matches.len()).map(move |index| Self { format, index })
    }

    /// The match itself.
    pub fn get<'a>(self, tree: &'a Tree<'_>) -> &'a Match {
        &tree.nodes[self.format].format.matches[self.index]
    }

    /// The matches that are tried on the files of a format, in order.
    pub fn under(format: usize, tree: &Tree<'_>) -> Vec<Self> {
        // The tree has a copy of a match for each time that its `under` names the format, in the order of the matches.
        let mut left = BTreeMap::new();
        let naming = |owner: usize| {
            Self::of(owner, tree).flat_map(move |id| {
                id.get(tree).under.iter().filter(move |name| tree.names[&name.value] == format).map(move |_| id)
            })
        };
        let owners = tree.nodes[format].refinements.iter().map(|&(owner, _)| owner);
        owners.filter_map(|owner| left.entry(owner).or_insert_with(|| naming(owner)).next()).collect()
    }
}

/// The examples for the matches of one tree.
pub struct MatchExamples<'a> {
    tree: &'a Tree<'a>,
    /// The tree, interpreted.
    pub identifier: Identifier,
    /// For each format, the matches that are tried on its files.
    tried: Vec<Vec<MatchId>>,
    starts: Starts<'a>,
    /// For each format, the drafts that lead to it.
    drafts: Vec<Vec<Draft<'a>>>,
    found: BTreeMap<MatchId, Vec<u8>>,
}

impl<'a> MatchExamples<'a> {
    /// `rows` must be of the profile that the tree was made of.
    pub fn new(tree: &'a Tree<'a>, rows: &RowExamples<'_>) -> Self {
        let formats = 0..tree.nodes.len();
        let mut examples = Self {
            tree,
            identifier: interpret_plainly(tree),
            tried: formats.clone().map(|format| MatchId::under(format, tree)).collect(),
            starts: Starts::new(),
            drafts: vec![Vec::new(); formats.len()],
            found: BTreeMap::new(),
        };
        let mut waiting = VecDeque::from(Draft::roots().map(|(name, draft)| (tree.names[name], draft)));
        for &(row, format) in &tree.rows {
            let Some(example) = rows.of(row) else { continue };
            waiting.push_back((format, Draft::of_row(row, example.bytes.clone())));
            examples.starts.entry(&tree.nodes[format].format.name).or_default().push(example.bytes);
        }
        // A match that is always refined further has no example, but still leads to its format.
        let mut passed = BTreeSet::new();
        while let Some((format, draft)) = waiting.pop_front() {
            let open: Vec<_> = examples.tried[format].iter().filter(|id| !examples.found.contains_key(id)).collect();
            for &id in open {
                for longer in draft.meeting(&Vec::from_iter(&id.get(tree).conditions), &examples.starts) {
                    let Some(file) = write(&longer) else { continue };
                    let steps = examples.steps(&file);
                    if steps.last() == Some(&Some(id)) {
                        examples.found.insert(id, file);
                        waiting.push_back((id.format, longer));
                        break;
                    }
                    if steps.contains(&Some(id)) && passed.insert(id) {
                        waiting.push_back((id.format, longer));
                    }
                }
            }
            examples.drafts[format].push(draft);
        }
        examples
    }

    /// A file that the match decides.
    pub fn of(&self, id: MatchId) -> Option<&[u8]> {
        self.found.get(&id).map(Vec::as_slice)
    }

    /// Files of a format that may meet the conditions. None of them is confirmed.
    pub fn candidates(&self, format: usize, conditions: Vec<&'a Condition>) -> impl Iterator<Item = Vec<u8>> {
        let drafts = self.drafts[format].iter().flat_map(move |draft| draft.meeting(&conditions, &self.starts));
        drafts.filter_map(|draft| write(&draft))
    }

    /// The match that gives a file its format. `None` if a row does, or nothing.
    pub fn decider(&self, file: &[u8]) -> Option<MatchId> {
        self.steps(file).pop()?
    }

    /// For each format on a file's way down the tree, the match that gives it.
    fn steps(&self, file: &[u8]) -> Vec<Option<MatchId>> {
        let (mut before, mut trace) = (0, Trace { wanted: Wanted::Format, steps: Vec::new() });
        self.identifier.examine(file, &mut trace);
        let step = |(format, reason): (Format, Reason)| {
            let before = std::mem::replace(&mut before, self.tree.names[format.as_str()]);
            let Reason::Match(passed) = reason else { return None };
            Some(self.tried[before][passed.index() - format.tree.tables.formats[before].refinements.start()])
        };
        trace.steps.into_iter().map(step).collect()
    }
}
