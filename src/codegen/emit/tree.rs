//! Arranges an ordered list of rows as a decision tree that gives the same first match.

use std::collections::{BTreeSet, VecDeque};
use std::prelude::v1::*;

use super::case::{Case, partition};
use super::pick::{self, Pick};
use crate::codegen::tables::byte_set::ByteSet;
use crate::codegen::tables::model::Row;
use crate::codegen::tables::pattern::Pattern;

/// Fewer rows than this are quicker to try in turn than to dispatch on.
const SWITCH_FROM: usize = 3;
const DEEPEST: usize = 6;
/// How far past a row the search for others to group it with goes. It keeps the time linear.
const LOOK_AHEAD: usize = 1024;
/// A pick that failed this often among the same rows is not tried again, for the same reason.
const MOST_FAILED_PICKS: usize = 8;

/// A row that accepts several bytes at an offset is copied into each arm that has one of them. The
/// tree holds at most this many copies for each row, so the code grows in step with the table.
const MOST_COPIES: f32 = 4.0;
/// Rows that accept more bytes than this stay out of a switch. Where one would still make too many
/// copies, the bound is halved. At one byte nothing is copied.
const WIDEST_SET: u32 = 64;

/// Nodes are tried in order. One that finds no match falls through to the next.
pub enum Node<'a> {
    Test(Case<'a>),
    Pick(Pick<'a>),
    /// Rows whose algorithm walks the same structure, which is walked once for them all.
    Walk(Vec<Case<'a>>),
    Switch {
        offset: usize,
        arms: Vec<(ByteSet, Vec<Node<'a>>)>,
    },
    /// Skips `class` once for all the rows inside.
    Skip {
        class: ByteSet,
        window: usize,
        nodes: Vec<Node<'a>>,
    },
}

/// A row that does not look at the first byte divides the rows that do, since they cannot pass it. Each
/// part then needs a dispatch of its own, and each dispatch mispredicts. This gives those dividers, and
/// the other rows, if that leaves fewer dispatches.
pub fn without_dividers<'a>(rows: &[&'a Row]) -> Option<(Vec<&'a Row>, Vec<&'a Row>)> {
    let is_wide = |row: &&Row| row.anchored().at(0).len() > WIDEST_SET;
    let (divided, trailing) = rows.split_at(rows.iter().rposition(|row| !is_wide(row))?);
    let (dividers, mut others): (Vec<_>, Vec<_>) = divided.iter().copied().partition(is_wide);
    others.extend(trailing);
    let dispatches = |rows| build(rows).iter().filter(|node| matches!(node, Node::Switch { offset: 0, .. })).count();
    (!dividers.is_empty() && dispatches(&others) < dispatches(rows)).then_some((dividers, others))
}

pub fn build<'a>(rows: &[&'a Row]) -> Vec<Node<'a>> {
    let mut cases = Vec::new();
    for &row in rows {
        cases.push(Case::new(row, row.anchored(), false));
        if row.ignore.is_some() {
            let mut first = Pattern::default();
            first.narrow(0, row.ignored());
            cases.push(Case::new(row, first, true));
        }
    }
    nodes(cases, 0, MOST_COPIES)
}

/// `copies` is how many the nodes may hold of each case, on average.
fn nodes(cases: Vec<Case<'_>>, depth: usize, copies: f32) -> Vec<Node<'_>> {
    let (mut cases, mut nodes) = (VecDeque::from(cases), Vec::new());
    let (mut widest, mut failed_picks) = (WIDEST_SET, 0);
    while let Some(first) = cases.front().cloned() {
        let len = cases.len().min(LOOK_AHEAD);
        let near = &cases.make_contiguous()[..len];

        if depth > 0 && failed_picks < MOST_FAILED_PICKS && pick::suits(&first) {
            let taken = may_join(near, pick::suits);
            if let Some(pick) = Pick::new(group(near, &taken)) {
                remove(&mut cases, &taken);
                nodes.push(Node::Pick(pick));
                continue;
            }
            failed_picks += 1;
        }
        if let Some((offset, taken)) = best_switch(near, widest).filter(|_| depth < DEEPEST) {
            match switch(offset, &group(near, &taken), depth, copies) {
                Some(node) => {
                    remove(&mut cases, &taken);
                    nodes.push(node);
                }
                None => widest /= 2,
            }
        } else if let count @ 2.. = shared_walk(near) {
            nodes.push(Node::Walk(cases.drain(..count).collect()));
        } else if first.skips {
            let (class, window) = (first.row.ignored(), first.row.window);
            let alike = |case: &&Case<'_>| case.skips && case.row.ignored() == class && case.row.window == window;
            let count = cases.iter().take_while(alike).count();
            let inner = cases.drain(..count).map(|case| Case::new(case.row, case.row.anchored(), false)).collect();
            nodes.push(Node::Skip { class, window, nodes: self::nodes(inner, depth + 1, copies) });
        } else {
            nodes.extend(cases.pop_front().map(Node::Test));
        }
    }
    nodes
}

fn group<'a>(cases: &[Case<'a>], taken: &[usize]) -> Vec<Case<'a>> {
    taken.iter().map(|&index| cases[index].clone()).collect()
}

fn remove(cases: &mut VecDeque<Case<'_>>, taken: &[usize]) {
    taken.iter().rev().for_each(|&index| drop(cases.remove(index)));
}

/// How many of the first cases differ only in what they look for on one walk.
fn shared_walk(cases: &[Case<'_>]) -> usize {
    let Some(first) = cases.first() else { return 0 };
    let Some(call) = first.row.algorithm.as_ref().filter(|call| call.is_walk()) else { return 0 };
    let shares = |case: &&Case<'_>| {
        case.row.algorithm.as_ref().is_some_and(|other| other.name == call.name && other.class == call.class)
            && case.row.window == first.row.window
            && case.pattern == first.pattern
    };
    cases.iter().take_while(shares).count()
}

/// The offset that best tells the first case from the others, and the cases that may join it.
fn best_switch(cases: &[Case<'_>], widest: u32) -> Option<(usize, Vec<usize>)> {
    let first = cases.first()?;
    let (mut best, mut best_spread) = (None, 1);
    for &(offset, _) in first.pattern.sets.iter().filter(|(offset, _)| first.splits_at(*offset, widest)).take(64) {
        let taken = may_join(cases, |case| case.splits_at(offset, widest));
        let spread = taken.iter().map(|&index| cases[index].pattern.at(offset)).collect::<BTreeSet<_>>().len();
        if taken.len() >= SWITCH_FROM && spread > best_spread {
            (best, best_spread) = (Some((offset, taken)), spread);
            if offset == 0 {
                break;
            }
        }
    }
    best
}

/// The indices of the wanted cases that may move to the front. One may pass those left behind only
/// if no input matches both it and one of them.
fn may_join(cases: &[Case<'_>], wanted: impl Fn(&Case<'_>) -> bool) -> Vec<usize> {
    let (mut taken, mut behind) = (Vec::new(), Vec::<&Case<'_>>::new());
    for (index, case) in cases.iter().enumerate() {
        if wanted(case) && !behind.iter().any(|other| other.pattern.meets(&case.pattern)) {
            taken.push(index);
        } else {
            behind.push(case);
        }
    }
    taken
}

/// `None` if its arms would hold more than `copies` of each case.
fn switch<'a>(offset: usize, cases: &[Case<'a>], depth: usize, copies: f32) -> Option<Node<'a>> {
    let arms = partition(cases, offset);
    let made = arms.iter().map(|(_, members)| members.len()).sum::<usize>() as f32 / cases.len() as f32;
    let arm = |(bytes, members): (ByteSet, Vec<usize>)| {
        let mut cases = group(cases, &members);
        cases.iter_mut().for_each(|case| _ = case.checked.insert(offset));
        (bytes, nodes(cases, depth + 1, copies / made))
    };
    (made <= copies).then(|| Node::Switch { offset, arms: arms.into_iter().map(arm).collect() })
}
