//! Keeping the profiles that extend the edited one whole.

use std::collections::BTreeSet;

use mime_sniff::codegen::spec::snapshot::Entry;
use mime_sniff::codegen::tables::model::{INHERITED, Profile, Row};
use toml_edit::{Array, Item};

use super::Editor;
use super::rows::strings;
use crate::tables::diff::rows::Comparison;
use crate::tables::edit::{child, get, is_named, put, put_members, set};

fn own_rows(profile: &Profile) -> impl Iterator<Item = &Row> {
    let layer = profile.layer();
    profile.rows.iter().filter(move |row| row.layer == layer)
}

impl Editor<'_> {
    /// The id under which an extension has this very row. Its copy then replaces the new row, and
    /// is not left with nothing to match.
    pub(super) fn adopt(&mut self, table: &str, entry: &Entry) -> Option<String> {
        let is_free = |row: &Row| row.table == table && self.profile.rows.iter().all(|ours| ours.id != row.id);
        let mut rows = self.extensions.iter().flat_map(|profile| own_rows(profile).map(move |row| (profile, row)));
        let (profile, row) = rows.find(|(it, row)| is_free(row) && Entry::of(row, &it.vocabulary).is_same(entry))?;
        self.notes
            .push(format!("{}: `{}` now inherits the row `{}`, so this copy can go", row.place, profile.name, row.id));
        Some(row.id.clone())
    }

    pub(super) fn note_replacements(&mut self, changed: &Entry) {
        for profile in &self.extensions {
            let copies = own_rows(profile).filter(|row| changed.id.as_ref() == Some(&row.id));
            let note = |row: &Row| format!("{}: `{}` keeps its own row `{}`", row.place, profile.name, row.id);
            self.notes.extend(copies.map(note));
        }
    }

    /// Takes the rows that are gone out of each `remove`, and points each `before` at the next that stays.
    pub(super) fn release_rows(&mut self, table: &Comparison) -> Result<(), String> {
        let gone: BTreeSet<_> = table.removed().filter_map(|entry| entry.id.as_deref()).collect();
        let ids: Vec<_> = table.old.iter().filter_map(|entry| entry.id.as_deref()).collect();
        for profile in self.extensions.clone().into_iter().filter(|_| !gone.is_empty()) {
            let file = self.profile_file(profile)?;
            let removed = file.get("remove").into_iter().flat_map(strings).map(|id| id.trim().to_ascii_lowercase());
            let removed: Vec<_> = removed.filter(|id| !gone.contains(id.as_str())).collect();
            put_members(file, "remove", &removed, is_named);

            let stays = |id: &&str| !gone.contains(id) && profile.rows.iter().any(|row| row.id == *id);
            for label in own_rows(profile).map(|row| &row.place.file).collect::<BTreeSet<_>>() {
                let file = self.edits.open(&self.file(label))?;
                let place = |row: &Item| {
                    let before = row.get("before")?.as_str()?;
                    ids.iter().position(|id| is_named(before, id) && gone.contains(id))
                };
                for index in (0..).take_while(|&index| file["row"].get(index).is_some()).collect::<Vec<usize>>() {
                    let row = &mut file["row"][index];
                    if let Some(at) = place(row) {
                        put(row, "before", ids[at..].iter().copied().find(stays).map(Into::into), |_| false);
                    }
                }
            }
        }
        Ok(())
    }

    /// An extension that lists a step's tables itself would miss one that the standard adds to it.
    pub(super) fn inherit_step(&mut self, step: &str, tables: &[String]) -> Result<(), String> {
        let Self { old, new, .. } = *self;
        for profile in self.extensions.clone() {
            let file = self.profile_file(profile)?;
            let Some(list) = get(file, "steps").and_then(|steps| get(steps, step)) else { continue };
            let written: Vec<_> = strings(list).map(|name| name.trim().to_ascii_lowercase()).collect();
            let mut listed: Vec<_> = written.iter().map(String::as_str).collect();
            let is_gone = |name: &str| {
                let is_ours = |row: &Row| row.layer == 0 || row.table != name;
                old.tables.contains_key(name) && !new.tables.contains_key(name) && profile.rows.iter().all(is_ours)
            };
            listed.retain(|name| !is_gone(name));
            let mut next = 0;
            for name in tables {
                match listed.iter().position(|other| other == name) {
                    Some(at) => next = at + 1,
                    None if old.steps[step].contains(name) || listed.contains(&INHERITED) => {}
                    None => {
                        listed.insert(next, name);
                        next += 1;
                    }
                }
            }
            if listed != written {
                set(child(file, "steps"), step, Array::from_iter(listed));
            }
        }
        Ok(())
    }
}
