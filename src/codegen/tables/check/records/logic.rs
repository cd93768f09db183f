//! What follows from passing a test. Each answer is true only if that is proved.

use std::collections::BTreeMap;
use std::prelude::v1::*;

use super::texts::Texts;
use crate::catalogue::fact::Fact;
use crate::catalogue::strategy::is_plain;
use crate::codegen::tables::model::{Condition, Match, Test};
use crate::codegen::tables::pattern::Pattern;

/// The facts of which a file has at most one text.
const SINGLE: [Fact; 12] = [
    Fact::FirstLine,
    Fact::SecondLine,
    Fact::Root,
    Fact::ClosedRoot,
    Fact::Json,
    Fact::Settings,
    Fact::ZipFirstEntry,
    Fact::CompoundClass,
    Fact::MobiVersion,
    Fact::GzipStart,
    Fact::BehindId3,
    Fact::Frames,
];

/// Each text of the first fact is also one of the second.
const NARROWER: [(Fact, Fact); 7] = [
    (Fact::FirstLine, Fact::Line),
    (Fact::SecondLine, Fact::Line),
    (Fact::ClosedRoot, Fact::Root),
    (Fact::ZipFirstEntry, Fact::ZipEntry),
    (Fact::ZipEncrypted, Fact::ZipEntry),
    (Fact::OfficePartType, Fact::OfficeType),
    (Fact::CompoundEntry, Fact::CompoundName),
];

/// The parsed globs are kept, since each match is held against all the earlier ones.
#[derive(Default)]
pub struct Logic<'a>(BTreeMap<&'a [String], Texts>);

impl<'a> Logic<'a> {
    /// Whether each file that passes `later` passes `earlier`.
    pub fn covers(&mut self, earlier: &'a Match, later: &'a Match) -> bool {
        earlier.conditions.iter().all(|wanted| {
            later.conditions.iter().any(|known| match (known.is_negated, wanted.is_negated) {
                (false, false) => self.any_implies_any(known, wanted),
                (true, true) => self.any_implies_any(wanted, known),
                _ => false,
            })
        })
    }

    /// Whether no file that meets `a` meets `b`.
    pub fn excludes(&mut self, a: &'a Condition, b: &'a Condition) -> bool {
        match (a.is_negated, b.is_negated) {
            (false, false) => a.tests.iter().all(|a| b.tests.iter().all(|b| self.are_disjoint(a, b))),
            (false, true) => self.any_implies_any(a, b),
            (true, _) => false,
        }
    }

    fn any_implies_any(&mut self, known: &'a Condition, wanted: &'a Condition) -> bool {
        known.tests.iter().all(|known| wanted.tests.iter().any(|wanted| self.implies(known, wanted)))
    }

    fn implies(&mut self, known: &'a Test, wanted: &'a Test) -> bool {
        let reads_the_same = (known.fact == wanted.fact || NARROWER.contains(&(known.fact, wanted.fact)))
            && (&known.part, &known.comments) == (&wanted.part, &wanted.comments);
        match (&known.pattern, &wanted.pattern, known.fact) {
            _ if !reads_the_same || !wanted.except.iter().all(|glob| known.except.contains(glob)) => false,
            // A trailer's offsets count back from the end.
            (Some(a), Some(b), fact) => (fact == Fact::Pattern || a.len == b.len) && is_within(a, b),
            (.., Fact::Delimiter) => known.globs.iter().all(|delimiter| wanted.globs.contains(delimiter)),
            _ if known.globs.iter().any(|a| wanted.globs.iter().all(|b| ends_differ(a, b))) => false,
            _ => self.compare(known, wanted, Texts::is_within),
        }
    }

    fn are_disjoint(&mut self, a: &'a Test, b: &'a Test) -> bool {
        match a.pattern.as_ref().zip(b.pattern.as_ref()) {
            _ if (a.fact, &a.comments) != (b.fact, &b.comments) => false,
            Some((ours, theirs)) => (a.fact == Fact::Pattern || ours.len == theirs.len) && !ours.meets(theirs),
            None => SINGLE.contains(&a.fact) && !self.compare(a, b, Texts::meets),
        }
    }

    fn compare(&mut self, a: &'a Test, b: &'a Test, relation: fn(&Texts, &Texts) -> bool) -> bool {
        for test in [a, b] {
            self.0.entry(&test.globs).or_insert_with(|| Texts::globs(&test.globs));
        }
        relation(&self.0[&a.globs[..]], &self.0[&b.globs[..]])
    }
}

/// Fast path: most globs differ in the plain characters at one of their ends, and so share no text.
fn ends_differ(a: &str, b: &str) -> bool {
    fn differ(pairs: impl Iterator<Item = (u8, u8)>) -> bool {
        pairs.take_while(|(a, b)| is_plain(a) && is_plain(b)).any(|(a, b)| !a.eq_ignore_ascii_case(&b))
    }
    differ(a.bytes().zip(b.bytes())) || differ(a.bytes().rev().zip(b.bytes().rev()))
}

/// Whether each input that matches `a` matches `b`.
pub fn is_within(a: &Pattern, b: &Pattern) -> bool {
    a.len >= b.len && b.sets.iter().all(|&(offset, set)| a.at(offset).is_subset(set))
}
