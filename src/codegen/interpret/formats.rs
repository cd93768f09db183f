//! Makes an `Identifier` of a loaded tree, with no build.

use std::prelude::v1::*;

use super::{Sets, loaded_row};
use crate::codegen::active_types;
use crate::codegen::tables::flat::{Flat, Needs};
use crate::codegen::tables::tree::Tree;
use crate::identify::tree::{self as rt, Readers, Sieve, Strategy};
use crate::identify::{Identifier, identifier};
use crate::matcher::interpreter::{leak, matcher};
use crate::mime_type::Essence;

/// As for a profile: it must have loaded with no error, and what this takes is never freed.
pub fn interpret_formats(tree: &Tree<'_>) -> Identifier {
    keep(Flat::new(tree, &active_types()))
}

/// The plain twin that the compiled tree is tested against. It ignores `only`, and tries every match, and every glob item by item.
pub fn interpret_plainly(tree: &Tree<'_>) -> Identifier {
    let mut flat = Flat::whole(tree, &active_types());
    flat.tables.sieves.items.fill(Sieve::OPEN);
    flat.tables.globs.items.iter_mut().for_each(|glob| glob.strategy = Strategy::Steps);
    flat.tables.refinements.items.iter_mut().for_each(|refinement| refinement.needs = None);
    keep(flat)
}

fn keep(flat: Flat<'_>) -> Identifier {
    let mut sets = Sets::default();
    // Only a row's number is used.
    let rows =
        flat.rows.iter().map(|(row, id)| loaded_row(row, Essence::APPLICATION_OCTET_STREAM, id.index(), &mut sets));
    let rows = matcher(rows.collect(), None, &[]);

    let Needs { facts, checks, holders, structures } = flat.needs();
    let readers = facts.into_iter().fold(Readers::NONE, Readers::with_fact);
    let readers = holders.into_iter().fold(checks.into_iter().fold(readers, Readers::with_check), Readers::with_holder);
    let readers = structures.into_iter().fold(readers, Readers::with_structure);
    let tables = flat.tables.leak();
    identifier(leak(rt::Tree {
        own_extensions: Vec::from_iter(tables.own_extensions.iter().map(|text| text.in_pool(tables.pool))).leak(),
        tables,
        rows,
        readers,
        may_not_be_text: |_| true,
        types_hash: None,
        extensions_hash: None,
        special_names_hash: None,
    }))
}
