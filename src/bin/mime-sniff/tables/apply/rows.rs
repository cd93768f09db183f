//! The rows of each table, and the steps that try the tables.

use std::collections::{BTreeMap, BTreeSet};

use mime_sniff::codegen::tables::source::Source;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table};

use super::Editor;
use crate::tables::diff::rows::{self, Comparison, as_toml, changed_keys};
use crate::tables::edit::{child, is_named, put, raw, set};
use crate::tables::show::toml_string;
use crate::tables::spec::snapshot::SnapshotRow;

/// The keys of a row, in the order in which they are written.
const KEYS: [&str; 8] = ["pattern", "mask", "ignore", "algorithm", "values", "spec", "type", "note"];

impl Editor<'_> {
    pub(super) fn tables(&mut self) -> Result<(), String> {
        let mut ids = rows::ids(self.old);
        ids.extend(self.extensions.iter().flat_map(|profile| &profile.rows).map(|row| row.id.clone()));
        let mut tables = rows::compare(self.old, self.new);
        tables.retain(|table| !table.needs_a_step && !table.changes(&mut BTreeSet::new()).is_empty());
        let written = tables.iter().flat_map(|table| &table.new).filter(|entry| entry.test.signature.is_none());
        self.register(written.map(|entry| &entry.essence).collect())?;
        for table in &tables {
            match table.new.is_empty() {
                true => self.remove_table(&table.name)?,
                false => self.edit_table(table, &mut ids)?,
            }
            self.release_rows(table)?;
        }
        for (step, tables) in self.new.steps.iter().filter(|(step, tables)| self.old.steps.get(*step) != Some(tables)) {
            set(child(self.profile_file(self.profile)?, "steps"), step, Array::from_iter(tables));
            self.inherit_step(step, tables)?;
        }
        Ok(())
    }

    fn table_files(&mut self, name: &str) -> Result<Vec<Source>, String> {
        let folder = &self.profile.folder;
        let tables = self.profile_file(self.profile)?.get("tables").and_then(Item::as_table_like);
        let listed = tables.into_iter().flat_map(|tables| tables.iter()).filter(|(key, _)| is_named(key, name));
        Ok(listed.flat_map(|(_, files)| strings(files)).map(|file| folder.join(file.trim())).collect())
    }

    fn remove_table(&mut self, name: &str) -> Result<(), String> {
        self.table_files(name)?.iter().try_for_each(|file| self.edits.remove(file))?;
        put(child(self.profile_file(self.profile)?, "tables"), name, None, |_| false);
        Ok(())
    }

    fn edit_table(&mut self, table: &Comparison, ids: &mut BTreeSet<String>) -> Result<(), String> {
        let mut files = self.table_files(&table.name)?;
        if let (true, Some(first)) = (files.is_empty(), table.new.first()) {
            let name = format!("{}.toml", table.name);
            files.push(self.profile.folder.join(&name));
            self.edits.create(&files[0], &format!("format = 1\nspec = {}\n", toml_string(&first.spec)))?;
            set(child(self.profile_file(self.profile)?, "tables"), &table.name, name);
        }
        let (mut written, mut homes) = (Vec::new(), BTreeMap::new());
        for (index, file) in files.iter().enumerate() {
            let rows = std::mem::take(rows_of(self.edits.open(file)?));
            homes.extend(rows.iter().map(|row| (id_of(row), index)));
            written.extend(rows);
        }
        let order: Vec<_> = written.iter().map(id_of).collect();
        let last_heading = hand_on_headings(&mut written, &table.removed().filter_map(|it| it.id.clone()).collect());
        let mut written: BTreeMap<_, _> = written.into_iter().map(|row| (id_of(&row), row)).collect();

        let mut rows = Vec::new();
        for (entry, partner) in table.new.iter().zip(&table.partners) {
            // A signature that is given as steps is for a person to write.
            let is_writable = entry.test.signature.is_none();
            match partner.map(|index| &table.old[index]) {
                Some(old) => {
                    let Some(mut row) = old.id.as_ref().and_then(|id| written.remove(id)) else { continue };
                    if is_writable && !old.is_same(entry) {
                        row = edit_row(row, old, entry)?;
                        self.note_replacements(old);
                    }
                    rows.push(row);
                }
                None if is_writable => {
                    let id = self.make_room(&table.name, entry, ids)?;
                    rows.push(new_row(&id, entry)?);
                }
                None => {}
            }
        }

        let is_rearranged = !rows.iter().map(id_of).eq(order);
        let mut home = 0;
        for mut row in rows {
            if is_rearranged {
                // The order in the files is now the whole order.
                row.remove("before");
                row.set_position(None);
            }
            home = home.max(homes.get(&id_of(&row)).copied().unwrap_or_default());
            rows_of(self.edits.open(&files[home])?).push(row);
        }
        self.edits.end_with(&files[home], &last_heading)
    }
}

/// A file's `[[row]]`s, which may have been written as a list of inline tables.
fn rows_of(file: &mut Item) -> &mut ArrayOfTables {
    let rows = std::mem::take(&mut file["row"]).into_array_of_tables().unwrap_or_default();
    file["row"] = rows.into();
    file["row"].as_array_of_tables_mut().expect("it was just made one")
}

/// A string, or those of a list.
pub(super) fn strings(item: &Item) -> impl Iterator<Item = &str> {
    item.as_array().into_iter().flatten().filter_map(|value| value.as_str()).chain(item.as_str())
}

fn id_of(row: &Table) -> String {
    row.get("id").and_then(Item::as_str).unwrap_or_default().trim().to_ascii_lowercase()
}

/// A comment right above a row goes with it. One that an empty line sets apart is about more, and
/// passes to the next row. Gives what passes beyond the last.
fn hand_on_headings(rows: &mut [Table], removed: &BTreeSet<String>) -> String {
    let mut heading = String::new();
    for row in rows {
        let prefix = std::mem::take(&mut heading) + &raw(row.decor().prefix()).replace('\r', "");
        if removed.contains(&id_of(row)) {
            heading =
                prefix.rfind("\n\n").map(|end| &prefix[..=end]).filter(|it| it.contains('#')).unwrap_or("").into();
        } else if !prefix.is_empty() {
            row.decor_mut().set_prefix(prefix);
        }
    }
    heading
}

fn edit_row(row: Table, old: &SnapshotRow, new: &SnapshotRow) -> Result<Table, String> {
    let mut row = Item::Table(row);
    let mut changed = changed_keys(old, new);
    // A mask of all `FF` may be written out, and would not fit a pattern of another length.
    if old.test.pattern != new.test.pattern && new.mask_text.is_none() {
        changed.push(("mask", None, None));
    }
    for (key, _, value) in changed {
        let value = value.map(|text| text.parse()).transpose().map_err(|_| format!("cannot write the key `{key}`"))?;
        let later: Vec<_> = KEYS.into_iter().skip_while(|other| *other != key).collect();
        put(&mut row, key, value, |other| later.contains(&other));
    }
    Ok(row.into_table().unwrap_or_default())
}

fn new_row(id: &str, entry: &SnapshotRow) -> Result<Table, String> {
    let text = format!("\n{}\n", as_toml(id, entry).join("\n"));
    let mut document = text.parse::<DocumentMut>().map_err(|error| error.message().to_owned())?;
    Ok(rows_of(document.as_item_mut()).remove(0))
}
