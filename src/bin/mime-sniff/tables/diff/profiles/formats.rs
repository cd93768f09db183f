//! Differences in formats, in their matches, and in the order of those.

use std::collections::{BTreeMap, BTreeSet};

use mime_sniff::codegen::MatchId;
use mime_sniff::codegen::tables::problem::some_of;
use mime_sniff::codegen::tables::tree::Tree;
use serde_json::Value;

use super::Report;
use super::inputs::Sides;
use super::values::{REMARKS, differences, lines_of, without};
use crate::tables::describe;
use crate::tables::diff::order::{Move, matches_may_meet, moves};
use crate::tables::diff::rows::partners;
use crate::tables::show::{match_name, match_text};

impl Report {
    pub(super) fn formats(&mut self, sides: &Sides<'_>) {
        let [old, new] = [&sides.old, &sides.new].map(|side| {
            let formats = side.tree.into_iter().flat_map(|tree| (0..tree.nodes.len()).map(move |index| (index, tree)));
            formats.map(|(index, tree)| (&tree.nodes[index].format.name, (index, tree))).collect::<BTreeMap<_, _>>()
        });
        // For each match of the new side, the old one that it stands for.
        let mut origins = BTreeMap::new();
        for name in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            let both = [old.get(name).copied(), new.get(name).copied()];
            let (verb, lines) = match both.map(|side| side.map(|(index, tree)| described(index, tree))) {
                [Some(old), Some(new)] => ("changed", self.keys(name, &old, &new, &[])),
                [None, Some(new)] => ("added", lines_of(&new)),
                [old, None] => ("removed", lines_of(&old.unwrap_or_default())),
            };
            if !lines.is_empty() {
                self.add(format!("{verb} format `{name}`"), lines, None);
            }
            self.findings(name, both.map(|side| side.map(|(index, tree)| &tree.nodes[index].format)));
            let [before, after] = both.map(|side| side.map_or(Vec::new(), |(index, tree)| Listed::all(index, tree)));
            origins.extend(self.matches(&before, &after, sides));
        }
        for (name, &(format, tree)) in &new {
            let Some(&(old_format, old_tree)) = old.get(name) else { continue };
            let positions: BTreeMap<_, _> = tried(old_format, old_tree).into_iter().zip(0..).collect();
            let position = |id| Some((*positions.get(origins.get(&id)?)?, id));
            let kept: Vec<_> = tried(format, tree).into_iter().filter_map(position).collect();
            moves(&kept).into_iter().for_each(|moved| self.moved_match(moved, format, tree, sides));
        }
    }

    /// Compares the matches of one format. Gives each new match with the old one that it stands for.
    fn matches(&mut self, old: &[Listed], new: &[Listed], sides: &Sides<'_>) -> Vec<(MatchId, MatchId)> {
        // Matches have no ids, so pairs are made by ever weaker likeness.
        let likenesses: [fn(&Listed, &Listed) -> bool; 3] = [
            |a, b| differences(&without(&a.described, &REMARKS), &without(&b.described, &REMARKS)).is_empty(),
            |a, b| a.described["conditions"] == b.described["conditions"],
            |_, _| true,
        ];
        let partners = partners(old, new, &likenesses);
        for (_, gone) in old.iter().enumerate().filter(|(index, _)| !partners.contains(&Some(*index))) {
            self.suspects.old_matches.push(gone.id);
            self.add(format!("removed {}", gone.name), gone.lines(), sides.for_match(Some(gone.id), None));
        }
        for (after, partner) in new.iter().zip(&partners) {
            let Some(before) = partner.map(|index| &old[index]) else {
                self.suspects.new_matches.push(after.id);
                self.add(format!("added {}", after.name), after.lines(), sides.for_match(None, Some(after.id)));
                continue;
            };
            // The one line is easier to read than the data.
            let mut lines = self.keys(&after.name, &before.described, &after.described, &["conditions"]);
            if before.spelled != after.spelled {
                lines.extend([format!("was: {}", before.spelled), format!("now: {}", after.spelled)]);
            }
            if !lines.is_empty() {
                self.suspects.old_matches.push(before.id);
                self.suspects.new_matches.push(after.id);
                self.add(format!("changed {}", after.name), lines, sides.for_match(Some(before.id), Some(after.id)));
            }
        }
        new.iter().zip(partners).filter_map(|(after, partner)| Some((after.id, old[partner?].id))).collect()
    }

    fn moved_match(&mut self, moved: Move<MatchId>, under: usize, tree: &Tree<'_>, sides: &Sides<'_>) {
        let (Move { item, direction, mut passed }, format) = (moved, |index: usize| &tree.nodes[index].format.name);
        let name = match_name(item, tree);
        passed.retain(|other| matches_may_meet(item.get(tree), other.get(tree)));
        if passed.is_empty() {
            self.harmless.insert(("place", name));
            return;
        }
        self.suspects.new_matches.extend(passed.iter().chain([&item]));
        let input = passed.iter().find_map(|&other| sides.for_matches(under, [item, other]));
        let others = some_of(passed.iter().map(|other| format(other.format)).collect::<BTreeSet<_>>());
        let headline = format!("reordered {name} under `{}`, now {direction} matches of {others}", format(under));
        self.add(headline, Vec::new(), input);
    }
}

/// A format with only the names of its findings, since their matches are compared one by one.
fn described(index: usize, tree: &Tree<'_>) -> Value {
    let mut format = without(&describe::format(index, tree), &["details"]);
    format["findings"] = tree.nodes[index].format.findings.keys().map(|finding| finding.as_str()).collect();
    format
}

/// The matches that are tried on the files of a format, each once.
fn tried(format: usize, tree: &Tree<'_>) -> Vec<MatchId> {
    let mut ids = MatchId::under(format, tree);
    ids.dedup();
    ids
}

/// A match, in the forms that are compared and shown.
struct Listed {
    id: MatchId,
    name: String,
    described: Value,
    spelled: String,
}

impl Listed {
    fn all(format: usize, tree: &Tree<'_>) -> Vec<Self> {
        let list = |id: MatchId| {
            let written = id.get(tree);
            Self {
                id,
                name: match_name(id, tree),
                described: describe::a_match(written, tree),
                spelled: match_text(written),
            }
        };
        MatchId::of(format, tree).map(list).collect()
    }

    fn lines(&self) -> Vec<String> {
        [lines_of(&without(&self.described, &["conditions"])), vec![self.spelled.clone()]].concat()
    }
}
