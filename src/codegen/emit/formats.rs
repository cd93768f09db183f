//! A tree of formats as an expression of type `&'static rt::tree::Tree`.

use std::fmt::Debug;
use std::prelude::v1::*;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::literal::class;
use super::matcher::{Constants, matcher};
use super::vocabulary::keyed_map;
use crate::catalogue::tables::Named;
use crate::codegen::tables::flat::{Flat, Needs};
use crate::codegen::tables::model::Group;
use crate::codegen::tables::tree::Tree;

/// `active` is as for [`Flat::new`].
pub fn formats(tree: &Tree<'_>, active: &Group) -> TokenStream {
    let flat = Flat::new(tree, active);
    let (tables, pool) = (&flat.tables, &flat.tables.pool.all);

    let (mut constants, mut declarations) = (Constants::default(), TokenStream::new());
    for (row, id) in &flat.rows {
        declarations.extend(constants.declare_numbered(row, id.index()));
    }
    let rows = Vec::from_iter(flat.rows.iter().map(|&(row, _)| row));
    let find = matcher(&format_ident!("first_row"), &rows, &quote!(None), &constants);

    let header = rust(&tables.header);
    let printed = tables.printed().into_iter().map(|(name, items)| {
        // A compiled tree has the extensions as strings.
        let (items, variants) = (tokens(if name == "own_extensions" { "[]" } else { &items }), variants_in(name));
        let name = format_ident!("{name}");
        quote!(#name: { #variants &#items })
    });
    let Needs { facts, checks, holders, structures } = flat.needs();
    let (facts, checks, holders) = (facts.iter().map(rust), checks.iter().map(rust), holders.iter().map(rust));
    let structures = structures.iter().map(rust);
    let own_extensions = tables.own_extensions.items.iter().map(|text| text.in_pool(pool));
    let not_text = class(tree.not_text);
    let [types_hash, extensions_hash] = [&tables.types, &tables.extensions].map(|table| hash(&table.items, &flat));
    let special_names_hash = hash(&tables.special_names.items, &flat);
    quote! {{
        use rt::tree::*;
        use rt::{None, Some};
        #declarations
        #find
        static TREE: Tree = Tree {
            tables: Tables { header: #header, pool: #pool, #(#printed),* },
            rows: rt::Matcher::new(first_row, &[], &[]),
            readers: Readers::NONE
                #(.with_fact(Fact::#facts))* #(.with_check(Check::#checks))* #(.with_holder(Holder::#holders))*
                #(.with_structure(Structure::#structures))*,
            may_not_be_text: |bytes| has_any(bytes, #not_text),
            own_extensions: &[#(#own_extensions),*],
            types_hash: #types_hash,
            extensions_hash: #extensions_hash,
            special_names_hash: #special_names_hash,
        };
        &TREE
    }}
}

/// A variant prints without the name of its enum.
fn variants_in(table: &str) -> TokenStream {
    match table {
        "formats" => quote!(
            use {Inline::*, Kept::*, Structure::*};
        ),
        "rows" => quote!(
            use Scriptable::*;
        ),
        "signs" => quote!(
            use Detail::*;
        ),
        "tests" => quote!(
            use Fact::*;
        ),
        "globs" => quote!(
            use Strategy::*;
        ),
        _ => quote!(),
    }
}

/// What `only` leaves is so short that searching it by halves is as quick, and takes no room.
fn hash<T>(table: &[Named<T>], flat: &Flat<'_>) -> TokenStream {
    if flat.is_partial() {
        return quote!(None);
    }
    let names = table.iter().map(|named| named.name.in_pool(&flat.tables.pool.all));
    let (seed, map) = keyed_map(&Vec::from_iter(names.zip((0_u32..).map(|index| quote!(#index)))));
    quote!(Some(Hash { seed: #seed, map: #map }))
}

/// The tables hold only numbers and variants, and no text of a user's.
fn rust(value: &impl Debug) -> TokenStream {
    tokens(&format!("{value:?}"))
}

fn tokens(printed: &str) -> TokenStream {
    printed.parse().expect("the tables print as Rust")
}
