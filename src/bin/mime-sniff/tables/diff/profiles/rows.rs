//! Differences in rows: in their keys, in which lists try them, and in their order.

use std::collections::BTreeMap;

use mime_sniff::__private::List;
use mime_sniff::codegen::tables::model::{IDENTIFY, Profile, Row, sequence_names};
use mime_sniff::codegen::tables::problem::some_of;

use super::Report;
use super::inputs::{Side, Sides};
use crate::tables::describe;
use crate::tables::diff::order::{Move, moves, rows_may_meet};
use crate::tables::diff::rows::as_toml;
use crate::tables::spec::snapshot::SnapshotRow;

/// The keys of a row that follow from its others and from the profile. So a changed class is reported once, and not
/// for each row that uses it.
const DERIVED: [&str; 5] = ["scriptable", "text", "length", "bytes", "ignored_ranges"];
const OVER_SCRIPTABLE: [(&str, List); 3] = [
    ("image over a scriptable type", List::ImageOverScriptable),
    ("audio-video over a scriptable type", List::AudioVideoOverScriptable),
    ("font over a scriptable type", List::FontOverScriptable),
];

impl Report {
    pub(super) fn rows(&mut self, sides: &Sides<'_>) {
        let [old, new] = [&sides.old, &sides.new].map(Rows::of);
        let headline = |verb, name, row: &Row| format!("table {}: {verb} row `{name}` ({})", row.table, row.essence);
        for (name, row) in old.all.iter().filter(|(name, _)| !new.by_name.contains_key(name)) {
            self.add(headline("removed", name, row), Vec::new(), sides.for_row(Some(row), None));
        }
        let mut last_of_table = BTreeMap::new();
        for (name, row) in &new.all {
            let toml = || as_toml(&row.id, &SnapshotRow::of(row, &sides.new.profile.vocabulary));
            let previous = last_of_table.insert(&row.table, name);
            let Some(before) = old.by_name.get(name) else {
                let place = previous.map_or("at the start".into(), |previous| format!("after `{previous}`"));
                self.add(format!("{} {place}", headline("added", name, row)), toml(), sides.for_row(None, Some(row)));
                continue;
            };
            let lines = self.row_keys(name, before, row, sides);
            if !lines.is_empty() {
                let detail = [lines, vec![String::new()], toml()].concat();
                self.add(headline("changed", name, row), detail, sides.for_row(Some(before), Some(row)));
            }
        }
        for list in new.lists.keys().filter(|list| old.lists.contains_key(*list)) {
            self.list(list, &old, &new, sides);
        }
    }

    fn row_keys(&mut self, name: &str, old: &Row, new: &Row, sides: &Sides<'_>) -> Vec<String> {
        let profiles = [sides.old.profile, sides.new.profile];
        let mut left_out = DERIVED.to_vec();
        // Another spelling of one pattern is no change.
        if old.pattern == new.pattern {
            left_out.extend(["pattern", "mask"]);
        }
        // A window that changed with the profile's is reported there.
        let windows = [profiles.map(Profile::window), profiles.map(|profile| profile.settings.text_window)];
        if windows.contains(&[old.window, new.window]) {
            left_out.push("window");
        }
        let [old, new] = [describe::row(old, &profiles[0].vocabulary), describe::row(new, &profiles[1].vocabulary)];
        self.keys(name, &old, &new, &left_out)
    }

    /// Compares which of the shared rows a list tries on each side, and in what order.
    fn list(&mut self, list: &str, old: &Rows<'_>, new: &Rows<'_>, sides: &Sides<'_>) {
        let [before, after] = [old, new].map(|side| {
            let shared =
                side.lists[list].iter().filter(|&it| old.by_name.contains_key(it) && new.by_name.contains_key(it));
            shared.zip(0..).collect::<BTreeMap<_, usize>>()
        });
        for (verb, these, others) in [("no longer", &before, &after), ("now also", &after, &before)] {
            let names: Vec<_> = these.keys().filter(|name| !others.contains_key(*name)).collect();
            let input = names.iter().find_map(|&&name| match list {
                IDENTIFY => sides.for_row_of_tree(new.by_name[name]),
                _ => sides.for_row(Some(old.by_name[name]), Some(new.by_name[name])),
            });
            if !names.is_empty() {
                let names: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
                self.add(format!("{list}: {verb} tries {}", names.join(", ")), Vec::new(), input);
            }
        }
        let kept: Vec<_> = new.lists[list].iter().filter_map(|name| Some((*before.get(name)?, name))).collect();
        for Move { item, direction, mut passed } in moves(&kept) {
            let row = new.by_name[item];
            passed.retain(|&other| rows_may_meet(row, new.by_name[other]));
            if passed.is_empty() {
                self.harmless.insert(("place", item.clone()));
                continue;
            }
            let input = passed.iter().find_map(|&other| sides.for_rows(row, new.by_name[other]));
            self.add(format!("reordered row `{item}`, now {direction} {}", some_of(passed)), Vec::new(), input);
        }
    }
}

/// Every row that can decide an answer of one side.
#[derive(Default)]
struct Rows<'a> {
    /// Each row, with the name that pairs it with a row of the other side.
    all: Vec<(String, &'a Row)>,
    by_name: BTreeMap<String, &'a Row>,
    /// The names in each list of rows that is tried in order.
    lists: BTreeMap<&'static str, Vec<String>>,
}

impl<'a> Rows<'a> {
    fn of(side: &Side<'a>) -> Self {
        let profile = side.profile;
        let mut lists: Vec<_> = sequence_names().map(|name| (name, profile.sequence(name))).collect();
        lists.extend(OVER_SCRIPTABLE.map(|(name, list)| (name, profile.list(list))));
        lists.extend(side.tree.map(|tree| (IDENTIFY, tree.rows.iter().map(|&(row, _)| row).collect())));

        let (mut rows, mut names) = (Self::default(), BTreeMap::new());
        for row in &profile.rows {
            names.insert(std::ptr::from_ref(row), rows.add(row.id.clone(), row));
        }
        for (list, tried) in lists {
            let name = |row: &'a Row| names.entry(row).or_insert_with(|| rows.borrowed(row, list)).clone();
            let tried = tried.into_iter().map(name).collect();
            rows.lists.insert(list, tried);
        }
        rows
    }

    /// Names a row that is not the profile's: `identify` also tries a browser's, and a context also tries the base's.
    fn borrowed(&mut self, row: &'a Row, list: &str) -> String {
        let is_same = |own: &&Row| own.matches_as(row) && own.essence == row.essence;
        match list {
            IDENTIFY => self.add(format!("{} of a browser", row.id), row),
            _ if self.by_name.get(&row.id).is_some_and(is_same) => row.id.clone(),
            _ => self.add(format!("{} of the base", row.id), row),
        }
    }

    fn add(&mut self, mut name: String, row: &'a Row) -> String {
        while self.by_name.contains_key(&name) {
            name += " again";
        }
        self.by_name.insert(name.clone(), row);
        self.all.push((name.clone(), row));
        name
    }
}
