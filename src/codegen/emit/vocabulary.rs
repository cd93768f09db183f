//! Constants, groups, aliases and the parser's byte classes.

use std::prelude::v1::*;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::literal::{self, any, bytes, class, number, option};
use crate::base::key;
use crate::codegen::tables::model::{GROUPS, Group, NAME_LISTS, Vocabulary};

/// The groups that the sniffing algorithm asks about on every call. They have so few members that
/// comparing is quicker than hashing.
const COMPARED: [&str; 4] = ["image", "audio-video", "xml", "html"];

/// The constants of `Essence`, and the lookup of their names.
pub fn types(vocabulary: &Vocabulary) -> TokenStream {
    let constants = vocabulary.types.iter().map(|(essence, entry)| {
        let (name, doc) = (format_ident!("{}", entry.constant), format!("`{essence}`"));
        let value = literal::essence(essence, vocabulary);
        quote!(#[doc = #doc] pub const #name: Self = #value;)
    });
    let names = perfect_hash(vocabulary.types.iter().flat_map(|(essence, entry)| {
        let constant = format_ident!("{}", entry.constant);
        let extension = option(entry.extension.as_ref());
        entry.aliases.iter().chain([essence]).map(move |name| (name, quote!((Essence::#constant, #extension))))
    }));
    quote! {
        /// Every type that a built-in row gives, whichever profiles are compiled.
        impl Essence { #(#constants)* }
        pub(super) static NAMES: Lookup<(Essence, Option<&str>)> = #names;
    }
}

/// A set for each list of `names.toml`.
pub fn names(vocabulary: &Vocabulary) -> TokenStream {
    let list = |key: &str| {
        let name = format_ident!("{}", key.to_ascii_uppercase().replace('-', "_"));
        let members = perfect_hash(vocabulary.names.get(key).into_iter().flatten().map(|member| (member, quote!(()))));
        quote!(static #name: Lookup<()> = #members;)
    };
    NAME_LISTS.into_iter().map(list).collect()
}

/// A test for each group, and a constant for each of HTTP's byte classes.
pub fn groups_and_classes(vocabulary: &Vocabulary) -> TokenStream {
    let groups = GROUPS.map(|name| {
        let emit = if COMPARED.contains(&name) { compared_group } else { hashed_group };
        emit(name, &vocabulary.members(name))
    });
    let classes = vocabulary.http_classes.values().map(|entry| {
        let name = format_ident!("HTTP_{}", entry.name.to_ascii_uppercase().replace('-', "_"));
        let (count, class) = (number(entry.bytes.ranges().len()), class(entry.bytes));
        quote!(pub(crate) const #name: &rt::Class<#count> = #class;)
    });
    quote!(#(#groups)* #(#classes)*)
}

/// `fn is_NAME(essence)`, which compares with each member in turn.
pub fn compared_group(name: &str, group: &Group) -> TokenStream {
    group_test(name, group, group.essences.iter().map(bytes).map(|member| quote!(rt::is_name(essence, #member))))
}

fn hashed_group(name: &str, group: &Group) -> TokenStream {
    let members: std::collections::BTreeSet<_> = group.essences.iter().collect();
    let members = perfect_hash(members.into_iter().map(|member| (member, quote!(()))));
    group_test(name, group, [quote!({ const MEMBERS: &Lookup<()> = &#members; MEMBERS.get(essence).is_some() })])
}

fn group_test(name: &str, group: &Group, essences: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    let function = format_ident!("is_{}", name.replace('-', "_"));
    let types =
        group.types.iter().map(|type_| bytes(format!("{type_}/"))).map(|start| quote!(rt::starts(essence, #start)));
    let suffixes = group.suffixes.iter().map(bytes).map(|end| quote!(rt::ends(essence, #end)));
    let test = any(types.chain(suffixes).chain(essences).map(|test| quote!((#test))));
    quote! {
        #[inline]
        #[allow(unused_parens, unused_variables)]
        pub(crate) fn #function(essence: &[u8]) -> bool { #test }
    }
}

/// An expression of type `Lookup`, for distinct lower-case names.
pub fn perfect_hash<'a>(entries: impl Iterator<Item = (&'a String, TokenStream)>) -> TokenStream {
    let entries: Vec<_> = entries.collect();
    let distinct = |seed| {
        let keys: std::collections::BTreeSet<_> =
            entries.iter().map(|(name, _)| key::key(name.as_bytes(), seed)).collect();
        keys.len() == entries.len()
    };
    let seed = (0..).find(|&seed| distinct(seed)).unwrap_or_default();
    let mut map = phf_codegen::Map::new();
    map.phf_path("rt::phf");
    let mut lengths = 0u64;
    for (name, value) in &entries {
        map.entry(key::key(name.as_bytes(), seed), quote!((#name, #value)).to_string());
        lengths |= key::length_bit(name.len());
    }
    let map: TokenStream = map.build().to_string().parse().expect("phf_codegen writes Rust");
    quote!(Lookup { lengths: #lengths, seed: #seed, map: #map })
}
