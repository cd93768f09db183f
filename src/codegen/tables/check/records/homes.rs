//! Each reader is for one kind of file, so a test makes no sense under a format of another kind.

use std::collections::BTreeSet;
use std::prelude::v1::*;

use crate::catalogue::fact::{Fact, Finding};
use crate::codegen::tables::model::{BINARY, Condition, Format};
use crate::codegen::tables::tree::Tree;

/// The homes that one tree has. Nothing is known of a home that it lacks.
pub struct Homes<'a> {
    tree: &'a Tree<'a>,
    all: BTreeSet<usize>,
}

impl<'a> Homes<'a> {
    pub fn new(tree: &'a Tree<'a>) -> Self {
        Self { tree, all: tree.homes.values().copied().collect() }
    }

    /// The home that all the tests of a condition share, with the first test's fact.
    pub fn of(&self, condition: &Condition) -> Option<(Fact, usize)> {
        let fact = condition.tests.first()?.fact;
        let home = *self.tree.homes.get(&fact)?;
        condition.tests.iter().all(|test| self.tree.homes.get(&test.fact) == Some(&home)).then_some((fact, home))
    }

    /// Whether a file of `format` is surely of another kind than `home`. Text may be XML, but JSON is not.
    pub fn is_foreign(&self, format: usize, home: usize) -> bool {
        let descends = |from, ancestor| self.tree.lineage(Some(from)).any(|it| it == ancestor);
        let nearest = self.tree.lineage(Some(format)).find(|it| self.all.contains(it));
        match nearest {
            Some(own) => !descends(own, home) && !descends(home, own),
            None => self.is_ancestor_of_all(home) && !self.may_hold_anything(format),
        }
    }

    /// Whether every format that its reader serves descends from it. HEIF has boxes, and yet is no kind of MP4.
    fn is_ancestor_of_all(&self, format: usize) -> bool {
        let facts = [Fact::Root, Fact::Json, Fact::ZipEntry, Fact::CompoundEntry];
        facts.iter().any(|fact| self.tree.homes.get(fact) == Some(&format))
    }

    /// Unknown data may. So may a format with an archive behind its header: a built-in one waives `second-format`, and
    /// of a user's own root nothing is known.
    fn may_hold_anything(&self, format: usize) -> bool {
        let records = || self.tree.lineage(Some(format)).map(|it| &self.tree.nodes[it].format);
        let signs = records().find_map(|record| record.findings.get(&Finding::SecondFormat));
        let first_layer = self.tree.nodes[0].format.layer;
        let is_open = |root: &Format| root.name == BINARY || root.layer > first_layer;
        signs.is_some_and(Vec::is_empty) || records().last().is_some_and(is_open)
    }
}
