//! Keeping the profiles that extend the edited one whole.

use std::collections::BTreeSet;

use mime_sniff::codegen::tables::model::{INHERITED, Profile, Row};
use toml_edit::{Array, Item};

use super::Editor;
use super::rows::strings;
use crate::tables::diff::rows::Comparison;
use crate::tables::edit::{child, get, is_named, put, put_members, set};
use crate::tables::spec::snapshot::SnapshotRow;

pub(super) fn own_rows(profile: &Profile) -> impl Iterator<Item = &Row> {
    let layer = profile.layer();
    profile.rows.iter().filter(move |row| row.layer == layer)
}

/// What a `profile.toml` lists under `remove`.
pub(super) fn removed_ids(file: &Item) -> Vec<String> {
    file.get("remove").into_iter().flat_map(strings).map(|id| id.trim().to_ascii_lowercase()).collect()
}

/// Calls `edit` on each table that has an `id`, however deep in the file it stands.
fn for_each_row(item: &mut Item, edit: &mut impl FnMut(&str, &mut Item)) {
    if let Some(id) = item.get("id").and_then(Item::as_str).map(String::from) {
        return edit(&id, item);
    }
    if let Some(table) = item.as_table_like_mut() {
        return table.iter_mut().for_each(|(_, inner)| for_each_row(inner, edit));
    }
    let mut index = 0;
    while let Some(inner) = item.get_mut(index) {
        for_each_row(inner, edit);
        index += 1;
    }
}

impl Editor<'_> {
    pub(super) fn note_replacements(&mut self, changed: &SnapshotRow) {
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
            let mut removed = removed_ids(file);
            // A base's own row of that id outlives the standard's.
            let is_replaced =
                |id: &str| profile.chain().skip(1).flat_map(own_rows).any(|row| row.layer > 0 && row.id == id);
            removed.retain(|id| !gone.contains(id.as_str()) || is_replaced(id));
            put_members(file, "remove", &removed, is_named);

            let stays = |id: &&str| !gone.contains(id) && profile.rows.iter().any(|row| row.id == *id);
            for label in own_rows(profile).map(|row| &row.place.file).collect::<BTreeSet<_>>() {
                let is_here = |id: &str| own_rows(profile).any(|row| row.place.file == *label && is_named(id, &row.id));
                for_each_row(self.edits.open(&self.file(label))?, &mut |id, row| {
                    let before = row.get("before").and_then(Item::as_str).unwrap_or_default();
                    let at = ids.iter().position(|id| is_named(before, id) && gone.contains(id));
                    if let Some(at) = at.filter(|_| is_here(id)) {
                        put(row, "before", ids[at..].iter().copied().find(stays).map(Into::into), |_| false);
                    }
                });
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
                let stays = new.tables.contains_key(name) || new.in_prose.contains(&name);
                old.tables.contains_key(name) && !stays && profile.rows.iter().all(is_ours)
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
