//! Whether every input that one row matches is also matched by one of some others.
//!
//! A cover is claimed only when it is proven. So a row is never called unreachable wrongly, and an
//! extension is never called safe wrongly.

use std::collections::{BTreeMap, BTreeSet};
use std::prelude::v1::*;

use super::byte_set::ByteSet;
use super::model::{Call, Row};
use super::pattern::Pattern;

// Contrived tables can make a search exponential, so one is cut short after so many splits, and all
// of a profile's after so many comparisons.
const MOST_SPLITS: usize = 4096;
const MOST_WORK: usize = 200_000_000;
/// How many ignored bytes another row is followed past.
const MOST_SKIPPED: usize = 64;
/// A larger cover is reported as it was found, and not reduced.
const MOST_REDUCED: usize = 32;

pub enum Cover<'a> {
    /// The given rows, in order, match all that the row does.
    By(Vec<&'a Row>),
    None,
    CutShort,
}

/// Why some patterns were not found to cover another.
pub enum Gap {
    /// None of them matches the shortest inputs of this pattern.
    Found(Pattern),
    CutShort,
}

pub struct Search {
    work_left: usize,
}

impl Default for Search {
    fn default() -> Self {
        Self { work_left: MOST_WORK }
    }
}

impl Search {
    pub fn cover<'a>(&mut self, row: &Row, others: &[&'a Row]) -> Cover<'a> {
        if has_obvious_gap(row, others) {
            return Cover::None;
        }
        let mut rows: Vec<_> = match self.needed(row, others) {
            Ok(indices) => indices.into_iter().map(|index| others[index]).collect(),
            Err(Gap::Found(_)) => return Cover::None,
            Err(Gap::CutShort) => return Cover::CutShort,
        };
        // A row that merely overlaps is innocent if the rest do without it.
        for index in (0..rows.len()).rev().take(MOST_REDUCED) {
            let without = [&rows[..index], &rows[index + 1..]].concat();
            if self.needed(row, &without).is_ok() {
                rows = without;
            }
        }
        Cover::By(rows)
    }

    /// The indices of some of `others` that cover the row.
    fn needed(&mut self, row: &Row, others: &[&Row]) -> Result<BTreeSet<usize>, Gap> {
        let (pattern, mut needed) = (row.anchored(), BTreeSet::new());

        // Inputs that start with the pattern itself.
        let calls = match &row.algorithm {
            Some(call) => call.alternatives().into_iter().map(Some).collect(),
            None => vec![None],
        };
        for call in calls {
            let follows = |theirs: &Call| call.as_ref().is_some_and(|ours| ours.implies(theirs));
            let holds = |other: &Row| {
                other.algorithm.as_ref().is_none_or(|theirs| follows(theirs) && other.window >= row.window)
            };
            needed.extend(self.within(&pattern, others, holds)?);
        }
        if row.ignored().is_empty() || row.window == row.pattern.len {
            return Ok(needed);
        }

        // Inputs that start with ignored bytes. Another row must skip them too, or match them as they are.
        let skips_too = |other: &Row| row.ignored().is_subset(other.ignored()) && other.window >= row.window;
        let unskipped = Pattern { len: row.pattern.len, sets: Vec::new() }.behind(1, row.ignored());
        needed.extend(match self.within(&pattern, others, skips_too) {
            Ok(indices) => indices,
            Err(gap) => self.within(&unskipped, others, |other| other.algorithm.is_none()).map_err(|_| gap)?,
        });
        Ok(needed)
    }

    /// The indices of rows that match all the inputs of `pattern`, among those that count. Only
    /// their patterns are looked at.
    pub fn within(
        &mut self,
        pattern: &Pattern,
        rows: &[&Row],
        counts: impl Fn(&Row) -> bool,
    ) -> Result<BTreeSet<usize>, Gap> {
        self.spend(rows.len())?;
        let counted = rows.iter().enumerate().filter(|(_, row)| counts(row) && row.pattern.len <= pattern.len);
        let mut others: Vec<_> =
            counted.flat_map(|(index, row)| forms(row, pattern).map(move |form| (index, form))).collect();
        self.spend(others.iter().map(|(_, other)| other.sets.len()).sum())?;
        let contains = |other: &Pattern| other.sets.iter().all(|&(offset, set)| pattern.at(offset).is_subset(set));
        if let Some((index, _)) = others.iter().find(|(_, other)| contains(other)) {
            return Ok([*index].into());
        }
        let mut pattern = pattern.clone();
        self.take_contradicting_bytes(&mut pattern, &mut others)?;
        self.split(pattern, &others)
    }

    /// Where a byte contradicts every pattern that looks at its offset, takes that byte and drops
    /// those patterns. If the rest leave no gap there, they leave none for any other byte.
    fn take_contradicting_bytes(
        &mut self,
        pattern: &mut Pattern,
        others: &mut Vec<(usize, Pattern)>,
    ) -> Result<(), Gap> {
        loop {
            let mut accepted: BTreeMap<usize, ByteSet> = BTreeMap::new();
            for (_, other) in others.iter() {
                self.spend(other.sets.len() * 4)?;
                for &(offset, set) in &other.sets {
                    accepted.entry(offset).and_modify(|all| *all = *all | set).or_insert(set);
                }
            }
            accepted.retain(|&offset, set| !pattern.at(offset).is_subset(*set));
            if accepted.is_empty() {
                return Ok(());
            }
            accepted.into_iter().for_each(|(offset, set)| pattern.narrow(offset, ByteSet::ALL - set));
            others.retain(|(_, other)| other.meets(pattern));
        }
    }

    /// Takes each of `others` away from the pattern in turn, which splits what is left into parts.
    fn split(&mut self, pattern: Pattern, others: &[(usize, Pattern)]) -> Result<BTreeSet<usize>, Gap> {
        let (mut uncovered, mut needed) = (vec![(pattern, others)], BTreeSet::new());
        for _ in 0..MOST_SPLITS {
            let Some((mut part, others)) = uncovered.pop() else { return Ok(needed) };
            let Some(first) = others.iter().position(|(_, other)| other.meets(&part)) else {
                return Err(Gap::Found(part));
            };
            let (index, other) = &others[first];
            self.spend(4 * first + part.sets.len() * other.sets.len())?;
            needed.insert(*index);
            for &(offset, set) in &other.sets {
                if !part.at(offset).is_subset(set) {
                    if uncovered.len() > MOST_SPLITS {
                        return Err(Gap::CutShort);
                    }
                    let mut missed = part.clone();
                    missed.narrow(offset, ByteSet::ALL - set);
                    uncovered.push((missed, &others[first + 1..]));
                    part.narrow(offset, set);
                }
            }
        }
        Err(Gap::CutShort)
    }

    fn spend(&mut self, work: usize) -> Result<(), Gap> {
        self.work_left = self.work_left.saturating_sub(work);
        if self.work_left == 0 { Err(Gap::CutShort) } else { Ok(()) }
    }
}

/// Fast path: nearly every row has a plain example that no other matches, and trying one costs a
/// byte or two for each other row.
fn has_obvious_gap(row: &Row, others: &[&Row]) -> bool {
    const UNUSUAL_BYTE: u8 = 0xA7;
    let input = row.anchored().example(UNUSUAL_BYTE);
    let may_hold = |theirs: &Call| row.algorithm.as_ref().is_some_and(|ours| ours.name == theirs.name);
    !others.iter().any(|other| {
        other.pattern.matches(&input[other.skipped(&input)..]) && other.algorithm.as_ref().is_none_or(may_hold)
    })
}

/// The row's pattern behind each number of ignored bytes that `inputs` spells out, where the two
/// meet. The shortest inputs are the hardest to cover, so a form that is longer does not count.
fn forms(row: &Row, inputs: &Pattern) -> impl Iterator<Item = Pattern> {
    let may_be_skipped = |&offset: &usize| inputs.at(offset) != ByteSet::ALL && inputs.at(offset).meets(row.ignored());
    let room = inputs.len.min(row.window) - row.pattern.len;
    let skipped = if row.ignore.is_some() { (0..room.min(MOST_SKIPPED)).take_while(may_be_skipped).count() } else { 0 };
    let is_possible = move |&count: &usize| count > 0 || row.pattern.meets(inputs);
    (0..=skipped)
        .filter(is_possible)
        .map(|count| row.anchored().behind(count, row.ignored()))
        .filter(|form| form.meets(inputs))
}
