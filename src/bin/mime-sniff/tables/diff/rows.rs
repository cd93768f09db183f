//! Differences from the standard's source in the tables of rows.

use std::collections::BTreeSet;

use mime_sniff::codegen::tables::model::{ALGORITHMS, sequence_names};

use super::{Change, order};
use crate::tables::show::{pattern_as_text, toml_string};
use crate::tables::spec::prose::slug;
use crate::tables::spec::snapshot::{Snapshot, SnapshotRow};

/// One table on both sides.
pub struct Comparison {
    pub name: String,
    pub old: Vec<SnapshotRow>,
    pub new: Vec<SnapshotRow>,
    /// For each new row, the old one that it stands for.
    pub partners: Vec<Option<usize>>,
    /// The table is new, and none of the steps that a profile has would try it.
    pub needs_a_step: bool,
}

pub fn compare(old: &Snapshot, new: &Snapshot) -> Vec<Comparison> {
    // Rows are read under the new classes, or one changed class would change each row that names it.
    let mut classes = old.classes.clone();
    classes.extend(new.classes.clone().into_iter().filter(|(_, class)| class.abbreviation.is_some()));
    let names: BTreeSet<_> = old.tables.keys().chain(new.tables.keys()).collect();
    let is_in_prose = |name: &str| old.in_prose.contains(&name) || new.in_prose.contains(&name);
    let table = |name: &String| {
        let [before, after] = [old, new].map(|side| {
            let rows = side.tables.get(name).into_iter().flatten();
            rows.map(|row| row.under(&classes).unwrap_or_else(|_| row.clone())).collect::<Vec<_>>()
        });
        let is_tried = sequence_names().any(|it| it == name) || new.steps.values().flatten().any(|it| it == name);
        let needs_a_step = before.is_empty() && !is_tried;
        let (old, new) = (with_signatures_filled(&before, &after), with_signatures_filled(&after, &before));
        Comparison { name: name.clone(), partners: pair_up(&old, &new), old, new, needs_a_step }
    };
    names.into_iter().filter(|name| !is_in_prose(name)).map(table).collect()
}

/// Puts the rows that a profile has written for a signature of the standard in that signature's
/// place. Whether they do what its steps say is for the review of its section.
fn with_signatures_filled(rows: &[SnapshotRow], others: &[SnapshotRow]) -> Vec<SnapshotRow> {
    let is_spare = |other: &&SnapshotRow| other.id.is_some() && !rows.iter().any(|row| row.is_same(other));
    let links = |other: &SnapshotRow, row: &SnapshotRow| {
        row.test.signature.as_ref().is_some_and(|name| other.spec.ends_with(&signature_anchor(name)))
    };
    let owner = |other: &SnapshotRow| {
        let is_open = |row: &SnapshotRow| row.test.signature.is_some() && row.essence == other.essence;
        let linked = rows.iter().position(|row| is_open(row) && links(other, row));
        linked.or_else(|| rows.iter().position(is_open).filter(|_| other.test.algorithm.is_some()))
    };
    let spare: Vec<_> = others.iter().filter(is_spare).filter_map(|other| Some((owner(other)?, other))).collect();
    let fill = |(index, row): (usize, &SnapshotRow)| {
        let own: Vec<_> = spare.iter().filter(|(owner, _)| *owner == index).map(|&(_, other)| other.clone()).collect();
        if own.is_empty() { vec![row.clone()] } else { own }
    };
    rows.iter().enumerate().flat_map(fill).collect()
}

fn signature_anchor(name: &str) -> String {
    format!("#signature-for-{}", slug(name))
}

/// Rows of the standard have no id, so pairs are made by ever weaker likeness.
fn pair_up(old: &[SnapshotRow], new: &[SnapshotRow]) -> Vec<Option<usize>> {
    partners(old, new, &[SnapshotRow::is_same, |a, b| a.test == b.test, |a, b| a.essence == b.essence])
}

/// For each new item, the index of an old one that is like it. Each likeness pairs what the earlier ones left.
pub fn partners<T>(old: &[T], new: &[T], likenesses: &[fn(&T, &T) -> bool]) -> Vec<Option<usize>> {
    let (mut partners, mut taken) = (vec![None; new.len()], vec![false; old.len()]);
    for alike in likenesses {
        for (entry, partner) in new.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
            *partner = (0..old.len()).find(|&index| !taken[index] && alike(&old[index], entry));
            partner.inspect(|&index| taken[index] = true);
        }
    }
    partners
}

impl Comparison {
    pub fn removed(&self) -> impl Iterator<Item = &SnapshotRow> {
        let kept: BTreeSet<_> = self.partners.iter().flatten().collect();
        self.old.iter().enumerate().filter(move |(index, _)| !kept.contains(index)).map(|(_, entry)| entry)
    }

    /// `ids` are those in use, which new rows avoid.
    pub fn changes(&self, ids: &mut BTreeSet<String>) -> Vec<Change> {
        let Self { name, old, new, partners, .. } = self;
        let change = |what: String, detail| Change { headline: format!("table {name}: {what}"), detail };
        let kept: Vec<_> = partners.iter().flatten().copied().collect();
        let moved = order::moved(&kept);

        let mut changes = Vec::new();
        if self.needs_a_step {
            changes.push(change("no step of ours tries this new table, so it needs Rust".into(), Vec::new()));
        }
        changes.extend(self.removed().map(|entry| change(format!("removed row {}", label(entry)), Vec::new())));
        for (index, entry) in new.iter().enumerate() {
            let next = partners[index + 1..].iter().flatten().next();
            let place = next.map_or("at the end".into(), |&next| format!("before {}", label(&old[next])));
            let Some(partner) = partners[index] else {
                let id = entry.id.clone().unwrap_or_else(|| fresh_id(&entry.essence, ids));
                changes.push(change(format!("added row {} {place}", label(entry)), proposal(&id, entry)));
                continue;
            };
            let before = &old[partner];
            if moved.contains(&partner) {
                changes.push(change(format!("reordered row {}, now {place}", label(before)), Vec::new()));
            }
            if !before.is_same(entry) {
                let id = before.id.clone().or(entry.id.clone()).unwrap_or_else(|| fresh_id(&entry.essence, ids));
                let what = format!("changed row {}, which had {}", label(before), differences(before, entry));
                changes.push(change(what, proposal(&id, entry)));
            }
        }
        changes
    }
}

fn label(entry: &SnapshotRow) -> String {
    let text = match (&entry.id, &entry.test.signature, &entry.test.pattern) {
        (Some(id), ..) => format!("`{id}`"),
        (_, Some(name), _) => format!("for the signature for {name}"),
        (.., Some(Ok(pattern))) => format!("\"{}\"", pattern_as_text(pattern)),
        _ => format!("\"{}\"", entry.test.algorithm.as_deref().or(entry.pattern_text.as_deref()).unwrap_or_default()),
    };
    format!("{text} ({})", entry.essence)
}

pub fn ids(snapshot: &Snapshot) -> BTreeSet<String> {
    snapshot.tables.values().flatten().filter_map(|entry| entry.id.clone()).collect()
}

pub fn fresh_id(essence: &str, ids: &mut BTreeSet<String>) -> String {
    fresh_name(slug(essence.rsplit('/').next().unwrap_or_default()), '-', ids)
}

/// Takes `stem`, or else the first free name that adds a number to it.
pub fn fresh_name(stem: String, separator: char, taken: &mut BTreeSet<String>) -> String {
    let numbered = (2..).map(|number| format!("{stem}{separator}{number}"));
    [stem.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.clone())).unwrap_or(stem)
}

/// The keys of a row that decide what it matches and gives, as TOML values.
fn keys(entry: &SnapshotRow) -> [(&'static str, Option<String>); 6] {
    let string = |text: &Option<String>| text.as_deref().map(toml_string);
    let values: Vec<_> = entry.test.values.iter().map(|value| toml_string(value)).collect();
    [
        ("pattern", string(&entry.pattern_text)),
        ("mask", string(&entry.mask_text)),
        ("ignore", string(&entry.test.ignore)),
        ("algorithm", string(&entry.test.algorithm)),
        ("values", (!values.is_empty()).then(|| format!("[{}]", values.join(", ")))),
        ("type", Some(toml_string(&entry.essence))),
    ]
}

/// The keys that differ, with the old value and the new. Another spelling of one pattern is no change.
pub fn changed_keys(old: &SnapshotRow, new: &SnapshotRow) -> Vec<(&'static str, Option<String>, Option<String>)> {
    let spelling = if old.test.pattern == new.test.pattern { 2 } else { 0 };
    let pairs = keys(old).into_iter().zip(keys(new)).skip(spelling);
    pairs.filter(|(old, new)| old != new).map(|((key, old), (_, new))| (key, old, new)).collect()
}

fn differences(old: &SnapshotRow, new: &SnapshotRow) -> String {
    let had =
        |(key, value, _): (&str, Option<String>, _)| value.map_or(format!("no {key}"), |it| format!("{key} = {it}"));
    let changed: Vec<_> = changed_keys(old, new).into_iter().map(had).collect();
    if changed.is_empty() { "another signature".into() } else { changed.join(" and ") }
}

fn proposal(id: &str, entry: &SnapshotRow) -> Vec<String> {
    let Some(name) = &entry.test.signature else { return as_toml(id, entry) };
    vec![
        format!(
            "The standard gives it as steps. Write one or more rows with type = {} that do",
            toml_string(&entry.essence)
        ),
        format!(
            "what they say. Each needs a `spec` that ends in {}, or one of these algorithms:",
            signature_anchor(name)
        ),
        ALGORITHMS.map(|(name, _)| name).join(", "),
        "If no pattern and none of those will do, it needs Rust.".into(),
    ]
}

pub fn as_toml(id: &str, entry: &SnapshotRow) -> Vec<String> {
    let note = (!entry.note.is_empty()).then(|| toml_string(&entry.note));
    let all = [("id", Some(toml_string(id)))].into_iter().chain(keys(entry)).chain([("note", note)]);
    let all: Vec<_> = all.filter_map(|(key, value)| Some((key, value?))).collect();
    let width = all.iter().map(|(key, _)| key.len()).max().unwrap_or_default();
    let mut lines = vec!["[[row]]".into()];
    lines.extend(all.iter().map(|(key, value)| format!("{key:width$} = {value}")));
    if let Some(Err(cause)) = &entry.test.pattern {
        lines.push(format!("# As it stands, the build will refuse this row: {cause}"));
    }
    lines
}
