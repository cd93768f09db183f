//! A row should be reachable: some input gets past all the earlier rows of some sequence to it.
//!
//! One that is not changes no answer, and the standard itself may have one. So it is a warning.

use std::collections::{BTreeMap, BTreeSet};
use std::prelude::v1::*;

use crate::codegen::tables::cover::{Cover, Search};
use crate::codegen::tables::model::{Profile, Row, sequence_names};
use crate::codegen::tables::problem::{Problems, some_of};

/// Gives the ids of the unreachable rows.
pub fn check(profile: &Profile, problems: &mut Problems) -> BTreeSet<String> {
    let moved: BTreeSet<_> = profile.moves.iter().map(|moved| &moved.id).collect();
    let mut idle = BTreeSet::new();
    for (row, cover) in covers(profile).into_values() {
        let id = &row.id;
        let covering = match cover {
            Cover::None => continue,
            Cover::By(rows) => rows,
            Cover::CutShort => {
                problems.warn(
                    &row.place,
                    format!("row `{id}` may be unreachable: the search for an input that reaches it was cut short"),
                );
                continue;
            }
        };
        idle.insert(id.clone());
        let earlier = some_of(covering.iter().map(|other| &other.id));
        let cause = format!("row `{id}` is unreachable: earlier rows ({earlier}) match all that it does");

        if row.layer < profile.layer() {
            // When a base learns what its extension had already, the extension is not at fault.
            let is_known = profile.base.as_ref().is_some_and(|base| base.idle.contains(id));
            let is_harmless = covering.iter().all(|other| other.essence == row.essence || moved.contains(&other.id));
            let culprit = covering.iter().find(|other| other.layer == profile.layer());
            if !is_known && !is_harmless {
                problems
                    .warn(culprit.map_or(&profile.place, |culprit| &culprit.place), format!("the inherited {cause}"));
            }
        } else {
            problems.warn(&row.place, cause);
        }
    }
    idle
}

/// Each row that a sequence tries, by id, with what comes of its best sequence.
fn covers(profile: &Profile) -> BTreeMap<&String, (&Row, Cover<'_>)> {
    let (mut covers, mut search) = (BTreeMap::new(), Search::default());
    // Later sequences are shorter, so most rows are settled cheaply.
    for rows in sequence_names().rev().map(|name| profile.sequence(name)) {
        for (index, &row) in rows.iter().enumerate() {
            let known = covers.get(&row.id).map(|(_, cover)| cover);
            if matches!(known, Some(Cover::None)) {
                continue;
            }
            let cover = search.cover(row, &rows[..index]);
            if known.is_none() || !matches!(cover, Cover::By(_)) {
                covers.insert(&row.id, (row, cover));
            }
        }
    }
    covers
}
