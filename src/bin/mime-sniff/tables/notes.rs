//! What is legal in a table but worth knowing: rows that were moved, rows that text can match, and
//! rows that overlap.

use std::collections::BTreeSet;

use mime_sniff::codegen::built_in;
use mime_sniff::codegen::tables::byte_set::ByteSet;
use mime_sniff::codegen::tables::model::{BINARY_DATA, FEED, Profile, Row, SCRIPTABLE, sequence_names};
use mime_sniff::codegen::tables::pattern::Pattern;
use mime_sniff::codegen::tables::problem::{Problem, some_of};

use super::show::input_text;

/// Text is unlikely to match more fixed characters than this by chance.
const WEAK_UP_TO: usize = 6;
/// A note lists no more rows than this, so that the notes grow in step with the table.
const MOST_LISTED: usize = 32;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Note {
    pub kind: Kind,
    pub problem: Problem,
    pub row: String,
    /// The first few other rows that the note is about.
    pub others: Vec<String>,
}

/// The kinds of note, with the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Weak,
    OverlapsScriptable,
    Moved,
    Overlaps,
    NoFixedStart,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Weak => "weak",
            Self::OverlapsScriptable => "overlaps-scriptable",
            Self::Moved => "moved",
            Self::Overlaps => "overlaps",
            Self::NoFixedStart => "no-fixed-start",
        }
    }
}

fn note<'a>(kind: Kind, row: &Row, others: impl IntoIterator<Item = &'a String>, what: String) -> Note {
    let problem = Problem { place: row.place.clone(), cause: format!("row `{}` {what}", row.id) };
    Note { kind, problem, row: row.id.clone(), others: others.into_iter().take(MOST_LISTED).cloned().collect() }
}

pub fn notes(profile: &Profile) -> Vec<Note> {
    // Users cannot act on notes about the rows that they inherit from us.
    let is_ours = |file: &str| file.starts_with(&built_in().label());
    let is_noted = |row: &Row| is_ours(&profile.place.file) || !is_ours(&row.place.file);

    let binary = profile.settings.classes[BINARY_DATA].bytes;
    let text: ByteSet = (0..0x7F).filter(|&byte| !binary.contains(byte)).collect();
    let noted = || profile.rows.iter().filter(|row| is_noted(row));
    let mut notes: Vec<_> = noted().filter_map(|row| weak(row, text)).collect();
    notes.extend(noted().filter_map(|row| moved(row, profile)));
    let scriptable = patterns(profile.sequence(SCRIPTABLE), |_| true);
    notes.extend(
        patterns(profile.sequence("unknown"), is_noted).iter().filter_map(|row| over_scriptable(row, &scriptable)),
    );

    // Most steps try a part of what an earlier one does, and would only repeat its notes.
    let mut seen: Vec<Vec<&str>> = Vec::new();
    for name in sequence_names() {
        let tables = profile.step_tables(name);
        if !seen.iter().any(|earlier| tables.iter().all(|table| earlier.contains(table))) {
            let rows = patterns(profile.sequence(name), |_| true);
            notes.extend(overlaps(&rows, is_noted));
        }
        seen.push(tables);
    }
    notes
}

/// Rows for markup and for text types are meant to match text.
fn weak(row: &Row, text: ByteSet) -> Option<Note> {
    let meant = [SCRIPTABLE, FEED].contains(&row.table.as_str()) || row.essence.starts_with("text/");
    let mut pattern = row.pattern.clone();
    pattern.sets.iter_mut().for_each(|(_, set)| *set = *set & text);
    if meant || row.algorithm.is_some() || pattern.sets.len() > WEAK_UP_TO || pattern.is_impossible() {
        return None;
    }
    Some(note(
        Kind::Weak,
        row,
        [],
        format!("is weak: plain text such as {} is taken for {}", example(&pattern), row.essence),
    ))
}

fn moved(row: &Row, profile: &Profile) -> Option<Note> {
    let moves = profile.moves.iter().filter(|moved| moved.id == row.id);
    let passed: BTreeSet<_> = moves.flat_map(|moved| &moved.ahead_of).collect();
    let what = format!("goes ahead of the inherited {}, which would leave it nothing to match", some_of(&passed));
    (!passed.is_empty()).then(|| note(Kind::Moved, row, passed, what))
}

/// A row, and what it matches when it has nothing to skip.
type Anchored<'a> = (&'a Row, Pattern);

/// What an algorithm matches is not known here, so only rows without one are compared.
fn patterns(rows: Vec<&Row>, is_wanted: impl Fn(&Row) -> bool) -> Vec<Anchored<'_>> {
    rows.into_iter().filter(|row| row.algorithm.is_none() && is_wanted(row)).map(|row| (row, row.anchored())).collect()
}

fn over_scriptable((row, pattern): &Anchored<'_>, scriptable: &[Anchored<'_>]) -> Option<Note> {
    let others: Vec<_> = scriptable.iter().filter(|(_, other)| other.meets(pattern)).collect();
    let ((first, first_pattern), ids) = (others.first()?, || others.iter().map(|(other, _)| &other.id));
    let both = example(&pattern.and(first_pattern));
    let what = format!(
        "overlaps the scriptable {}: {both} is {}, and {} with nosniff",
        some_of(ids()),
        first.essence,
        row.essence
    );
    Some(note(Kind::OverlapsScriptable, row, ids(), what))
}

/// Each overlap is told once, of the row that has more of them. A loose row then gets one note, and
/// not a mention in the notes of hundreds.
fn overlaps(rows: &[Anchored<'_>], is_noted: impl Fn(&Row) -> bool) -> Vec<Note> {
    let partners = |index: usize| {
        let (row, pattern) = &rows[index];
        (0..rows.len()).filter(move |&other| rows[other].1.meets(pattern) && rows[other].0.essence != row.essence)
    };
    let counts: Vec<_> = (0..rows.len()).map(|index| partners(index).count()).collect();
    let tells = |index: usize, other: usize| match is_noted(rows[other].0) {
        true => (counts[index], other) > (counts[other], index),
        // Our loose rows overlap all of a user's, which is no news.
        false => !floats(&rows[other].1),
    };
    let noted = (0..rows.len()).filter(|&index| counts[index] > 0 && is_noted(rows[index].0));
    let note_on = |index: usize| {
        let (earlier, later) = partners(index).filter(|&other| tells(index, other)).partition(|&other| other < index);
        overlap(&rows[index], [("wins over", later), ("loses to", earlier)], rows)
    };
    noted.filter_map(note_on).collect()
}

fn overlap((row, pattern): &Anchored<'_>, outcomes: [(&str, Vec<usize>); 2], rows: &[Anchored<'_>]) -> Option<Note> {
    let id = |&index: &usize| &rows[index].0.id;
    let all = || outcomes.iter().flat_map(|(_, others)| others);
    let first = &rows[*all().next()?].1;
    let told = outcomes.iter().filter(|(_, others)| !others.is_empty());
    let told: Vec<_> = told.map(|(outcome, others)| format!("{outcome} {}", some_of(others.iter().map(id)))).collect();
    let told = told.join(", and ");
    let (kind, what) = match floats(pattern) {
        true => (Kind::NoFixedStart, format!("has no fixed start, and so overlaps others: it {told}")),
        false => (
            Kind::Overlaps,
            format!("overlaps others: it {told}. The first overlap is {}", example(&pattern.and(first))),
        ),
    };
    Some(note(kind, row, all().map(id), what))
}

fn floats(pattern: &Pattern) -> bool {
    pattern.sets.first().is_none_or(|&(offset, _)| offset > 0)
}

fn example(pattern: &Pattern) -> String {
    input_text(&pattern.example(b'x'))
}
