//! A row that the standard gains, where an extension already has one for that format.

use std::collections::BTreeSet;

use mime_sniff::codegen::tables::cover::{Cover, Search};
use mime_sniff::codegen::tables::model::{Profile, Row, SCRIPTABLE};

use super::Editor;
use super::extensions::{own_rows, removed_ids};
use crate::tables::diff::rows::fresh_id;
use crate::tables::edit::{is_named, put_members};
use crate::tables::spec::snapshot::SnapshotRow;

/// An extension's row that stays in force, in place of the standard's new one.
struct Rival<'a> {
    profile: &'a Profile,
    row: &'a Row,
    /// The extension's row is the very same row, and not a stricter one.
    is_copy: bool,
}

impl<'a> Editor<'a> {
    /// The id for a new row. If that can be a rival's id, the rival replaces the row by it. Where
    /// that will not do, the extension removes the row.
    pub(super) fn make_room(
        &mut self,
        table: &str,
        entry: &SnapshotRow,
        ids: &mut BTreeSet<String>,
    ) -> Result<String, String> {
        let rivals = self.rivals(table, entry);
        let adopted = rivals.iter().map(|rival| rival.row).find(|row| self.can_adopt(row));
        let id = adopted.map_or_else(|| fresh_id(&entry.essence, ids), |row| row.id.clone());
        self.new_ids.insert(id.clone());

        for Rival { profile, row, is_copy } in rivals {
            let is_replacement = row.id == id && !would_overtake(profile, row, table);
            if !is_replacement {
                let file = self.profile_file(profile)?;
                let removed = [removed_ids(file), vec![id.clone()]].concat();
                put_members(file, "remove", &removed, is_named);
            }
            let (own, kind) = (&row.id, if is_copy { "own" } else { "stricter" });
            let what = match (is_replacement, is_copy) {
                (true, true) => format!("now inherits the row `{own}`, so this copy can go"),
                (true, false) => format!("keeps its stricter row `{own}` in force, in place of the standard's new one"),
                (false, _) => format!("keeps its {kind} row `{own}` in force, and removes the standard's new `{id}`"),
            };
            self.notes.push(format!("{}: `{}` {what}", row.place, profile.name));
        }
        Ok(id)
    }

    /// The rival in each extension that has one and does not inherit it.
    fn rivals(&self, table: &str, entry: &SnapshotRow) -> Vec<Rival<'a>> {
        let rival = |profile: &'a Profile| {
            let is_copy = |row: &&Row| row.table == table && SnapshotRow::of(row, &profile.vocabulary).is_same(entry);
            let copy = own_rows(profile).find(is_copy);
            // An extension's scriptable rows refine the base's, and never stand in for them.
            let row = copy.or_else(|| self.stricter_row(profile, entry).filter(|_| table != SCRIPTABLE))?;
            Some(Rival { profile, row, is_copy: copy.is_some() })
        };
        let inherits_one = |profile: &Profile| {
            let is_base = |other: &&&'a Profile| profile.chain().skip(1).any(|base| base.folder == other.folder);
            self.extensions.iter().filter(is_base).any(|base| rival(base).is_some())
        };
        self.extensions.iter().filter(|profile| !inherits_one(profile)).filter_map(|profile| rival(profile)).collect()
    }

    /// The extension's first row for the same type and the same bytes, if all its rows for that type
    /// refuse some input that the new row takes.
    fn stricter_row(&self, profile: &'a Profile, entry: &SnapshotRow) -> Option<&'a Row> {
        let pattern = entry.test.pattern.clone()?.ok()?;
        let essence = profile.vocabulary.lookup(&entry.essence).map_or(&entry.essence, |(essence, _)| essence);
        let shares_a_byte = |row: &Row| {
            row.pattern.sets.iter().any(|(offset, _)| pattern.sets.iter().any(|(other, _)| other == offset))
        };
        let row = own_rows(profile)
            .find(|row| row.essence == *essence && row.pattern.meets(&pattern) && shares_a_byte(row))?;

        let ignore = entry.test.ignore.as_ref().and_then(|class| self.new.classes.get(class)).cloned();
        let new = Row { pattern, ignore, algorithm: None, window: self.new.window, ..row.clone() };
        let of_the_type: Vec<_> = profile.rows.iter().filter(|row| row.essence == *essence).collect();
        (!matches!(Search::default().cover(&new, &of_the_type), Cover::By(_))).then_some(row)
    }

    /// Whether the standard can take the row's id, so that no row of another type replaces it by chance.
    fn can_adopt(&self, row: &Row) -> bool {
        let mut others = self.extensions.iter().flat_map(|profile| own_rows(profile));
        !self.new_ids.contains(&row.id)
            && self.profile.rows.iter().all(|ours| ours.id != row.id)
            && others.all(|other| other.id != row.id || other.essence == row.essence)
    }
}

/// A replacement takes the inherited row's place in the table. That could put it ahead of the
/// extension's rows that refine it, as those for camera raw files refine the one for TIFF.
fn would_overtake(profile: &Profile, row: &Row, table: &str) -> bool {
    let mut earlier = profile.table(table).into_iter().take_while(|other| other.id != row.id);
    row.table == table
        && earlier.any(|other| other.layer > 0 && other.essence != row.essence && other.pattern.meets(&row.pattern))
}
