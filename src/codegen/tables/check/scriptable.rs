//! Only the scriptable table gives scriptable types, and an extension gives no more than its base.

use std::prelude::v1::*;

use super::is_for_scriptable;
use crate::codegen::tables::cover::{Cover, Search};
use crate::codegen::tables::model::{Profile, Row, SCRIPTABLE, essence_of};
use crate::codegen::tables::problem::Problems;
use crate::matcher::list::Edition;

pub fn check(profile: &Profile, problems: &mut Problems) {
    types(profile, problems);
    if let Some(base) = &profile.base {
        escalation(profile, base, problems);
        if profile.settings.keep_scriptable {
            loss(profile, base, problems);
        }
    }
}

fn types(profile: &Profile, problems: &mut Problems) {
    let scriptable = profile.vocabulary.members(SCRIPTABLE);
    for Row { id, essence, table, place, .. } in &profile.rows {
        match (scriptable.contains(essence), is_for_scriptable(table)) {
            (true, false) => problems
                .add(place, format!("row `{id}` gives the scriptable type `{essence}` outside the scriptable table")),
            (false, true) => problems.add(
                place,
                format!("row `{id}` gives `{essence}`, but the table `{table}` is for scriptable types only"),
            ),
            _ => {}
        }
    }
    let unknown = &profile.settings.unknown_essences;
    for essence in unknown.value.iter().filter(|essence| scriptable.contains(essence)) {
        problems.add(&unknown.place, format!("`{essence}` is scriptable, so it cannot count as unknown"));
    }
}

/// Only the scriptable table turns bytes into a scriptable type, it runs first, and only for an
/// unknown type. So comparing those tables, and what counts as unknown, compares the profiles.
fn escalation(profile: &Profile, base: &Profile, problems: &mut Problems) {
    let (settings, name) = (&profile.settings, &base.name);
    let escalates = |what: String| format!("{what} could make scriptable what the base profile `{name}` does not");
    for row in rows_beyond(profile, base) {
        problems.add(&row.place, escalates(format!("row `{}`", row.id)));
    }
    for essence in unknown_beyond(profile, base) {
        problems.add(&settings.unknown_essences.place, escalates(format!("treating `{essence}` as unknown")));
    }
    for value in diverted_only_by(base, profile) {
        problems.add(&settings.apache_bug.place, escalates(format!("leaving `{value}` out of `apache-bug`")));
    }
}

fn loss(profile: &Profile, base: &Profile, problems: &mut Problems) {
    let is_lost =
        |cause| format!("`keep-scriptable` is set, but what `{cause}` makes scriptable in `{}` is lost", base.name);
    for cause in rows_beyond(base, profile).into_iter().map(|row| &row.id).chain(unknown_beyond(base, profile)) {
        problems.add(&profile.place, is_lost(cause));
    }
    // This makes less scriptable and not more, so it does not keep a table from loading.
    for value in diverted_only_by(profile, base) {
        let cause = format!("{}: in the 2007 edition, `apache-bug` is tested first", is_lost(value));
        problems.warn(&profile.settings.apache_bug.place, cause);
    }
}

/// The scriptable rows of `a` that may match an input that none of `b` does.
fn rows_beyond<'a>(a: &'a Profile, b: &Profile) -> Vec<&'a Row> {
    let (mut rows, others, mut search) = (a.table(SCRIPTABLE), b.table(SCRIPTABLE), Search::default());
    rows.retain(|row| !matches!(search.cover(row, &others), Cover::By(_)));
    rows
}

fn unknown_beyond<'a>(a: &'a Profile, b: &Profile) -> impl Iterator<Item = &'a String> {
    a.settings.unknown_essences.value.iter().filter(|essence| !b.settings.unknown_essences.value.contains(essence))
}

/// The values that `b` sniffs as an unknown type, but that `a` sends to the text-or-binary rules.
/// That can happen only in the 2007 edition, which tests for the Apache bug first.
fn diverted_only_by<'a>(a: &'a Profile, b: &Profile) -> impl Iterator<Item = &'a String> {
    let b = &b.settings;
    a.settings.apache_bug.value.iter().filter(move |value| {
        b.edition == Edition::Html5_2007
            && b.unknown_essences.value.contains(&essence_of(value))
            && !b.apache_bug.value.contains(value)
    })
}
