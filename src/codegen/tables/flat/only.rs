//! What `only` keeps of a tree: all that can decide whether a policy with that list accepts a file.
//!
//! Take `only = ["image/png"]`. An animated PNG may be taken as a PNG, so both must be told *exactly*, with their
//! findings. Any earlier row or match that could take such a file away from them is a *rival*. Its tests are kept, but
//! its format is only a stand-in, since the file is refused whatever else it is.

use std::collections::BTreeSet;
use std::prelude::v1::*;

use crate::catalogue::fact::{Fact, Finding};
use crate::catalogue::index::FormatId;
use crate::catalogue::tables::{Kept, Scriptable};
use crate::codegen::tables::model::{BINARY, EMPTY, Match, Row, TEXT};
use crate::codegen::tables::tree::Tree;

type Nodes = BTreeSet<usize>;

/// Whether it is text, and whether it can run code. The way down the tree asks no more of a format.
const STAND_INS: [(bool, bool); 4] = [(false, false), (false, true), (true, false), (true, true)];

pub struct Selection<'t> {
    tree: &'t Tree<'t>,
    /// The formats that the list names.
    listed: Nodes,
    /// The formats whose files may be accepted.
    exact: Nodes,
    /// The exact formats, and those from which the tree may lead to one.
    on_the_way: Nodes,
    /// The formats whose findings are looked for.
    inspected: Nodes,
    /// The formats that have a record, in order.
    records: Vec<usize>,
    needs_every_row: bool,
}

impl<'t> Selection<'t> {
    pub fn of(tree: &'t Tree<'_>, listed: Option<Nodes>) -> Self {
        let all = || 0..tree.nodes.len();
        let listed = listed.unwrap_or_else(|| all().collect());
        let exact =
            Nodes::from_iter(all().filter(|found| listed.contains(found) || may_be_taken(tree, *found, &listed)));
        let (on_the_way, inspected) = (ways_to(tree, &exact), exact.clone());
        let roots = [TEXT, BINARY].map(|name| tree.names[name]);
        let needs_every_row = roots.iter().any(|root| on_the_way.contains(root));
        let mut selection = Self { tree, listed, exact, on_the_way, inspected, records: Vec::new(), needs_every_row };

        let mut records = Nodes::from_iter([EMPTY, TEXT, BINARY].map(|name| tree.names[name]));
        // Two kinds of readers ask the rows about something inside the file.
        let of_rows = || tree.rows.iter().map(|&(_, node)| node);
        if selection.asks(&[Fact::ZipEmbedded, Fact::CompoundStart, Fact::CompoundEmbedded]) {
            selection.inspected.extend(of_rows().filter(|&node| !tree.signs_of(node, Finding::Code).is_empty()));
            selection.needs_every_row = true;
        }
        if selection.asks(&[Fact::BehindId3, Fact::Frames]) {
            records.extend(of_rows());
            selection.needs_every_row = true;
        }
        // Whether an empty file is taken depends on whichever format it claims.
        if selection.exact.contains(&tree.names[EMPTY]) {
            records.extend(all());
        }
        // A claim may refine a file to another format, which then has a say in the decision.
        let claimable = all().filter(|other| {
            selection.exact.contains(other) || selection.exact.iter().any(|&found| may_be(tree, found, *other))
        });
        records.extend(claimable.flat_map(|node| tree.nodes[node].looks_like.iter().copied().chain([node])));
        records.extend(selection.on_the_way.iter().chain(&selection.inspected));
        let with_ancestors = Nodes::from_iter(records.into_iter().flat_map(|node| tree.lineage(Some(node))));
        Self { records: with_ancestors.into_iter().collect(), ..selection }
    }

    /// Whether some test that is kept looks at one of these facts.
    fn asks(&self, facts: &[Fact]) -> bool {
        let matches = self.on_the_way.iter().flat_map(|&node| {
            let signs = self.signs(node).into_iter().flat_map(|list| &self.tree.signs[list]);
            self.refinements(node).iter().map(|(_, written)| written).chain(signs)
        });
        matches.flat_map(|it| &it.conditions).flat_map(|it| &it.tests).any(|test| facts.contains(&test.fact))
    }

    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        self.records.iter().copied()
    }

    pub fn has(&self, node: usize) -> bool {
        self.records.binary_search(&node).is_ok()
    }

    pub fn kept(&self, node: usize) -> Kept {
        let is_lost_if_encrypted = || {
            let mut nodes = self.tree.nodes.iter().enumerate();
            nodes.any(|(form, own)| own.encrypts.contains(&node) && !self.listed.contains(&form))
        };
        if self.listed.contains(&node) {
            Kept::Whole
        } else if has_listed_ancestor(self.tree, node, &self.listed) && !is_lost_if_encrypted() {
            Kept::Kind
        } else {
            Kept::Part
        }
    }

    /// The ID of the format's record, or else of its stand-in.
    pub fn id(&self, node: usize) -> FormatId {
        let own = &self.tree.nodes[node];
        let record = self.records.binary_search(&node).ok().map(FormatId::new);
        record.or(self.stand_in(own.is_text, own.format.runs_code)).expect("what is left out has a stand-in")
    }

    /// The stand-ins follow the records.
    pub fn stand_ins(&self) -> impl Iterator<Item = (bool, bool)> {
        STAND_INS.into_iter().filter(|_| self.records.len() < self.tree.nodes.len())
    }

    pub fn stand_in(&self, is_text: bool, runs_code: bool) -> Option<FormatId> {
        self.stand_ins()
            .position(|it| it == (is_text, runs_code))
            .map(|place| FormatId::new(self.records.len() + place))
    }

    /// Behind the last one that is on the way, a match can only turn one refusal into another.
    pub fn refinements(&self, node: usize) -> &'t [(usize, Match)] {
        let all = &self.tree.nodes[node].refinements[..];
        let last = all.iter().rposition(|(format, _)| self.on_the_way.contains(format));
        if self.exact.contains(&node) { all } else { &all[..last.map_or(0, |last| last + 1)] }
    }

    pub fn is_inspected(&self, node: usize) -> bool {
        self.inspected.contains(&node)
    }

    /// For each finding, an index into the tree's lists of signs.
    pub fn signs(&self, node: usize) -> [usize; Finding::ALL.len()] {
        if self.is_inspected(node) { self.tree.nodes[node].signs } else { [0; Finding::ALL.len()] }
    }

    /// Unless a file that no row matches may be accepted, a row matters only if it is on the way or is a rival of one.
    pub fn rows(&self) -> Vec<(&'t Row, usize, Scriptable)> {
        let rows = &self.tree.rows;
        let matters = |index: usize, row: &Row| {
            let mut later = rows[index..].iter().filter(|(_, node)| self.on_the_way.contains(node));
            let may_share_a_file =
                |other: &Row| row.ignore.is_some() || other.ignore.is_some() || row.anchored().meets(&other.anchored());
            self.needs_every_row || later.any(|&(other, _)| may_share_a_file(other))
        };
        let kept = rows.iter().enumerate().filter(|&(index, (row, _))| matters(index, row));
        kept.map(|(index, &(row, node))| (row, node, self.tree.scriptable(index))).collect()
    }
}

/// Whether a policy may take a file of this format as one on its list: as an ancestor, or as what a claim makes of it.
fn may_be_taken(tree: &Tree<'_>, found: usize, listed: &Nodes) -> bool {
    let is_listed = |node| has_listed_ancestor(tree, node, listed);
    is_listed(found) || (0..tree.nodes.len()).any(|other| may_be(tree, found, other) && is_listed(other))
}

/// One that cannot run code does not count for a format that can.
fn has_listed_ancestor(tree: &Tree<'_>, node: usize, listed: &Nodes) -> bool {
    let runs_code = |node: usize| tree.nodes[node].format.runs_code;
    tree.lineage(Some(node)).any(|ancestor| listed.contains(&ancestor) && (runs_code(ancestor) || !runs_code(node)))
}

/// Whether a claim may refine `found` to `other`. It errs on the side of yes, so the library's rule may be stricter.
fn may_be(tree: &Tree<'_>, found: usize, other: usize) -> bool {
    let is_kind_of = |ancestor: usize| tree.lineage(Some(other)).any(|node| node == ancestor);
    let guessed_from = tree.nodes[found].parent.filter(|_| tree.nodes[found].format.is_guessed());
    tree.nodes[other].format.is_unprovable && (is_kind_of(found) || guessed_from.is_some_and(is_kind_of))
        || tree.nodes[other].looks_like.contains(&found)
        || tree.nodes[other].is_text && tree.nodes[found].format.name == EMPTY
}

/// The formats from which a file may come to one of `goals`.
fn ways_to(tree: &Tree<'_>, goals: &Nodes) -> Nodes {
    let [text, binary] = [TEXT, BINARY].map(|name| tree.names[name]);
    let mut ways = goals.clone();
    loop {
        let count = ways.len();
        for (node, own) in tree.nodes.iter().enumerate() {
            if own.refinements.iter().any(|(format, _)| ways.contains(format)) {
                ways.insert(node);
            }
        }
        for (index, &(_, format)) in tree.rows.iter().enumerate() {
            // A row for text is tried again on what the root has made of the start.
            if tree.nodes[format].is_text && ways.contains(&format) {
                ways.insert(text);
            }
            // The row of a page has the last word on any file that the matches find harmless.
            if tree.nodes[format].is_text && goals.contains(&format) && tree.scriptable(index) != Scriptable::Nowhere {
                ways.extend(reachable(tree, [text, binary]));
            }
        }
        if ways.len() == count {
            return ways;
        }
    }
}

fn reachable(tree: &Tree<'_>, roots: [usize; 2]) -> Nodes {
    let (mut reached, mut waiting) = (Nodes::new(), roots.to_vec());
    while let Some(node) = waiting.pop() {
        if reached.insert(node) {
            waiting.extend(tree.nodes[node].refinements.iter().map(|&(format, _)| format));
        }
    }
    reached
}
