//! The formats that lose files. One loose match can take the files of every format behind it, at any depth.
//!
//! Files are built where a change could bite, and both sides identify each. So every loss that is named is real.

use std::collections::{BTreeMap, BTreeSet};

use mime_sniff::codegen::MatchId;
use mime_sniff::codegen::tables::model::{Match, Row};
use mime_sniff::codegen::tables::tree::Tree;

use super::inputs::{Side, Sides};

/// How many files are tried for one match and one format. The first are the likeliest.
const MOST_FILES: usize = 8;

/// For each format, the other formats that some of its files now get.
pub type Losses = BTreeMap<String, BTreeSet<String>>;

/// The matches that have changed in any way, and so may take files from a format.
#[derive(Default)]
pub struct Suspects {
    pub old_matches: Vec<MatchId>,
    pub new_matches: Vec<MatchId>,
}

pub fn find(sides: &Sides<'_>, suspects: &Suspects) -> Option<Losses> {
    let (old, new, examples) = (sides.old.tree?, sides.new.tree?, sides.old.matches.as_ref()?);
    let mut losses = Losses::new();
    let mut try_file = |file: Vec<u8>| {
        if let Some([was, is]) = sides.formats_of(&file).filter(|[was, is]| was != is) {
            losses.entry(was.into()).or_default().insert(is.into());
        }
    };
    [&sides.old, &sides.new].into_iter().flat_map(Side::examples).for_each(&mut try_file);
    joint_starts(old, new).for_each(&mut try_file);
    // A match that is gone or narrower loses its own files, and one that is new or wider takes those of others.
    let gone = suspects.old_matches.iter().map(|id| id.get(old)).map(|it| (it, tried_on(it, old)));
    let come = suspects.new_matches.iter().map(|id| id.get(new)).map(|it| (it, with_all_below(tried_on(it, old), old)));
    for (written, formats) in gone.chain(come) {
        for format in formats {
            examples.candidates(format, written.conditions.iter().collect()).take(MOST_FILES).for_each(&mut try_file);
        }
    }
    Some(losses)
}

/// For each row that is new, changed or behind another one, its inputs that an old row matches too.
fn joint_starts<'a>(old: &'a Tree<'_>, new: &'a Tree<'_>) -> impl Iterator<Item = Vec<u8>> {
    let is_same = |a: &Row, b: &Row| a.id == b.id && a.matches_as(b);
    let is_kept = move |pair: &&[(&Row, usize)]| {
        old.rows.windows(2).any(|was| is_same(was[0].0, pair[0].0) && is_same(was[1].0, pair[1].0))
    };
    let changed = new.rows.windows(2).filter(move |pair| !is_kept(pair)).flatten().map(|(row, _)| row.anchored());
    changed.flat_map(move |pattern| {
        let rivals = old.rows.iter().map(|(row, _)| row.anchored());
        rivals.filter_map(move |rival| rival.meets(&pattern).then(|| rival.and(&pattern).example(0)))
    })
}

fn tried_on(written: &Match, tree: &Tree<'_>) -> BTreeSet<usize> {
    written.under.iter().filter_map(|name| tree.names.get(&name.value).copied()).collect()
}

/// Adds every format that the matches lead to from the given ones.
fn with_all_below(mut formats: BTreeSet<usize>, tree: &Tree<'_>) -> BTreeSet<usize> {
    let mut waiting = Vec::from_iter(formats.iter().copied());
    while let Some(format) = waiting.pop() {
        waiting.extend(tree.nodes[format].refinements.iter().map(|&(next, _)| next).filter(|&it| formats.insert(it)));
    }
    formats
}
