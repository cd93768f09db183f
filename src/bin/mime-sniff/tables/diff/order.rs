//! Changes of order. The first row or match that passes decides, so order counts only where an input could pass two.

use std::collections::BTreeSet;

use mime_sniff::__private::tree::{Fact, Strategy};
use mime_sniff::codegen::tables::model::{Condition, Match, Row, Test};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// The facts of which a file has at most one text. Leaving one out only makes more orders count.
const SINGLE: [Fact; 9] = [
    Fact::FirstLine,
    Fact::SecondLine,
    Fact::Root,
    Fact::ClosedRoot,
    Fact::Json,
    Fact::ZipFirstEntry,
    Fact::CompoundClass,
    Fact::BehindId3,
    Fact::Frames,
];

/// The fewest of these old positions, which are given in their new order, that must have moved.
pub fn moved(positions: &[usize]) -> BTreeSet<usize> {
    let sorted = Vec::from_iter(BTreeSet::from_iter(positions.iter().copied()));
    let ops = capture_diff_slices(Algorithm::Myers, &sorted, positions);
    ops.iter().filter(|op| op.tag() != DiffTag::Equal).flat_map(|op| &positions[op.new_range()]).copied().collect()
}

/// An item that has moved, and those that it has passed in one direction.
pub struct Move<T> {
    pub item: T,
    pub direction: &'static str,
    pub passed: Vec<T>,
}

/// `items` are in their new order, each with its old position. Each pair that has changed places is in one move.
pub fn moves<T: Copy>(items: &[(usize, T)]) -> Vec<Move<T>> {
    let moved = moved(&Vec::from_iter(items.iter().map(|&(position, _)| position)));
    let mut moves = Vec::new();
    for (index, &(position, item)) in items.iter().enumerate().filter(|(_, (position, _))| moved.contains(position)) {
        let ahead_of = items[index..].iter().filter(|(other, _)| *other < position).map(|it| it.1).collect();
        let behind = items[..index].iter().filter(|(other, _)| *other > position && !moved.contains(other));
        let both = [("ahead of", ahead_of), ("behind", behind.map(|it| it.1).collect())];
        moves.extend(both.map(|(direction, passed)| Move { item, direction, passed }));
    }
    moves.retain(|it| !it.passed.is_empty());
    moves
}

/// False only if no input matches both.
pub fn rows_may_meet(a: &Row, b: &Row) -> bool {
    let skips_start = |a: &Row, b: &Row| b.pattern.at(0).meets(a.ignored());
    a.anchored().meets(&b.anchored()) || skips_start(a, b) || skips_start(b, a)
}

/// False only if no file passes both.
pub fn matches_may_meet(a: &Match, b: &Match) -> bool {
    let excludes = |a: &Condition, b: &Condition| match (a.is_negated, b.is_negated) {
        (false, false) => a.tests.iter().all(|a| b.tests.iter().all(|b| tests_exclude(a, b))),
        (false, true) => a.tests.iter().all(|test| b.tests.contains(test)),
        (true, _) => false,
    };
    !a.conditions.iter().any(|a| b.conditions.iter().any(|b| excludes(a, b) || excludes(b, a)))
}

fn tests_exclude(a: &Test, b: &Test) -> bool {
    if (a.fact, &a.comments) != (b.fact, &b.comments) {
        return false;
    }
    match a.pattern.as_ref().zip(b.pattern.as_ref()) {
        Some((ours, theirs)) => a.fact == Fact::Pattern && !ours.meets(theirs),
        None => SINGLE.contains(&a.fact) && a.globs.iter().all(|a| b.globs.iter().all(|b| globs_exclude(a, b))),
    }
}

/// Whether they differ in the plain characters that they start with, or one is plain and shorter than the other's start.
fn globs_exclude(a: &str, b: &str) -> bool {
    let [(a, is_a_whole), (b, is_b_whole)] = [a, b].map(str::as_bytes).map(|glob| match Strategy::of(glob) {
        Strategy::Whole => (glob, true),
        Strategy::Start(len) => (&glob[..len.into()], false),
        _ => (&[][..], false),
    });
    let shared = a.len().min(b.len());
    !a[..shared].eq_ignore_ascii_case(&b[..shared])
        || is_a_whole && a.len() < b.len()
        || is_b_whole && b.len() < a.len()
}
