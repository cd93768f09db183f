//! A record's own keys should do what their writer expects.

use std::prelude::v1::*;

use super::texts::Texts;
use crate::catalogue::fact::Finding;
use crate::codegen::tables::model::{BINARY, EMPTY, Format, Profile, TEXT};
use crate::codegen::tables::problem::Problems;
use crate::codegen::tables::tree::Tree;

pub fn check(profile: &Profile, tree: &Tree<'_>, problems: &mut Problems) {
    let records = profile.settings.formats.as_ref().map_or(&[][..], |formats| &formats.records);
    for record in records.iter().filter(|record| !record.place.is_built_in()) {
        let Some(&index) = tree.names.get(&record.name) else { continue };
        let inherited = Vec::from_iter(records.iter().filter(|other| other.layer < record.layer));
        let faults = idle_keys(profile, tree, index).chain(odd_names(record)).chain(taken_names(record, &inherited));
        faults.for_each(|cause| problems.warn(&record.place, cause));
        for (finding, _) in record.findings.iter().filter(|(_, signs)| signs.is_empty() && !inherited.is_empty()) {
            let cause =
                format!("an empty `findings.{}` does nothing: yours add to the inherited ones", finding.as_str());
            problems.warn(&record.place, cause);
        }
    }
    // Every format falls back on the findings of unknown data.
    if tree.names.get(BINARY).is_some_and(|&it| !tree.nodes[it].format.findings.contains_key(&Finding::SecondFormat)) {
        let cause = format!(
            "these formats lose the finding `second-format`, so a policy takes an image that is also a ZIP archive: \
             extend `identify`, or give `{BINARY}` a record with `findings.second-format`"
        );
        problems.warn(&profile.place, cause);
    }
    let formats = || tree.nodes.iter().map(|node| &node.format);
    if formats().any(|it| it.name.starts_with("image/")) && formats().all(|it| it.structure.is_none()) {
        let cause = "no format has a `structure`, so a policy takes cut files and images of any size: extend `identify`, \
                     or give the records that key";
        problems.warn(&profile.place, cause);
    }
}

fn idle_keys(profile: &Profile, tree: &Tree<'_>, index: usize) -> impl Iterator<Item = String> {
    let format = &tree.nodes[index].format;
    // A record with rows has an essence, as has one that is only there for its constant.
    let has_essence = names(format).any(|name| profile.vocabulary.types.contains_key(name));
    let is_shown = has_essence || !format.matches.is_empty() || [EMPTY, TEXT, BINARY].contains(&&*format.name);
    let is_claimed = format.is_unprovable || !format.looks_like.is_empty();
    let is_a_parent = || tree.nodes.iter().any(|node| node.parent == Some(index));
    let mut ancestors = tree.lineage(Some(index)).chain(tree.names.get(BINARY).copied());
    let has_signs = ancestors.any(|it| tree.nodes[it].format.findings.contains_key(&Finding::Code));
    let faults = [
        (
            !is_shown && !is_claimed && !is_a_parent(),
            "no file gets this format: give it a `row` or a `match`, or a `parent` and `unprovable = true`",
        ),
        (format.is_proved && !format.is_unprovable, "`proved` does nothing without `unprovable`"),
        (format.is_proved && !is_shown, "`proved` does nothing without a row or a match"),
        (format.is_unprovable && format.parent.is_none(), "`unprovable` needs a `parent` that its files look like"),
        (
            format.is_searched_for_code && !has_signs,
            "`searched-for-code` is set, but there is no `findings.code` here or in an ancestor to search with",
        ),
    ];
    faults.into_iter().filter(|(is_there, _)| *is_there).map(|(_, cause)| cause.into())
}

fn odd_names(record: &Format) -> impl Iterator<Item = String> {
    let wild = names(record).chain(&record.sent_as).filter(|name| name.contains('*'));
    let shapeless = record.refined_by.iter().filter(|glob| !Texts::glob(glob).meets(&Texts::glob("{^/}/{^/}")));
    let dotted = record.extensions.first().filter(|_| record.extensions.iter().all(|it| it.contains('.')));
    wild.map(|name| format!("the `*` in `{name}` stands for itself: only `refined-by` takes globs"))
        .chain(shapeless.map(|glob| format!("`refined-by` never matches `{glob}`: it is held against a whole type")))
        .chain(dotted.map(|it| format!("only a name's last extension counts, so no file is claimed by `{it}`")))
}

/// A later record wins a name and an extension. Its own `name` is how it replaces a record on purpose.
fn taken_names(record: &Format, inherited: &[&Format]) -> Vec<String> {
    let mut faults = Vec::new();
    for other in inherited.iter().filter(|other| !names(other).any(|name| *name == record.name)) {
        let owner = &other.name;
        for synonym in record.synonyms.iter().filter(|synonym| names(other).any(|name| name == *synonym)) {
            faults.push(format!("the synonym `{synonym}` takes that name from `{owner}`: move it to `sent-as`"));
        }
        let first = record.extensions.first().filter(|first| !record.usual_for.contains(first));
        let is_taken = |first: &&String| {
            other.extensions.first() == Some(first) && !inherited.iter().any(|it| it.usual_for.contains(first))
        };
        faults.extend(first.filter(is_taken).map(|extension| {
            format!(
                "the extension `{extension}` now usually means this format, and not `{owner}`: list another first, \
                 move it to `saved-as`, or confirm it with `usual-for`"
            )
        }));
    }
    faults
}

fn names(format: &Format) -> impl Iterator<Item = &String> {
    [&format.name].into_iter().chain(&format.synonyms)
}
