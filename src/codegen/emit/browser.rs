//! A browser's tables, as the items of a module.

use std::prelude::v1::*;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::literal::{alternatives, bytes, class, essence, number};
use super::profile::profile;
use super::vocabulary::compared_group;
use crate::codegen::tables::model::{Browser, Rates, Start, Vocabulary};

pub fn browser(browser: &Browser) -> TokenStream {
    let vocabulary = &browser.profile.vocabulary;
    let (name, version, window) = (&browser.profile.name, &browser.version, number(browser.window()));
    let compiled = profile(&browser.profile);
    let classes = browser.profile.settings.classes.values().map(|entry| {
        let name = identifier(&entry.name.to_ascii_uppercase());
        let (ranges, class) = (number(entry.bytes.ranges().len()), class(entry.bytes));
        quote!(pub const #name: &rt::Class<#ranges> = #class;)
    });
    let rates = browser.profile.settings.rates.as_ref().map(|Rates { mp3, mp2_5, sample }| {
        quote! {
            pub const MPEG_1_BIT_RATES: &[u32] = &[#(#mp3),*];
            pub const MPEG_2_BIT_RATES: &[u32] = &[#(#mp2_5),*];
            pub const MPEG_SAMPLE_RATES: &[u32] = &[#(#sample),*];
        }
    });
    let renames = browser.renames.iter().map(|(from, to)| {
        let (from, to) = (bytes(from), essence(to, vocabulary));
        quote!(if rt::is_name(essence, #from) { return Some(#to); })
    });
    let loads_as = browser.loads_as.iter().map(|(essence, way)| {
        let (essence, variant) = (bytes(essence), format_ident!("{}{}", way[..1].to_ascii_uppercase(), &way[1..]));
        quote!(if rt::is_name(essence, #essence) { return LoadsAs::#variant; })
    });
    let starts = browser.starts.iter().map(|item| start(item, vocabulary));
    let groups = browser.groups.iter().map(|(name, group)| compared_group(name, group));
    let lists = browser.lists.iter().map(|(key, entries)| {
        let (values, types): (Vec<_>, Vec<_>) =
            entries.iter().map(|(value, type_)| (bytes(value), essence(type_, vocabulary))).unzip();
        let constant = identifier(&key.to_ascii_uppercase());
        quote!(pub const #constant: &[(&[u8], Essence)] = &[#((#values, #types)),*];)
    });
    quote! {
        pub const PROFILE: &rt::Profile = #compiled;
        pub const FACTS: Facts = Facts { name: #name, version: #version, window: #window };
        #(#classes)*
        #rates
        pub fn rename(essence: &[u8]) -> Option<Essence> { #(#renames)* None }
        pub fn loads_as(essence: &[u8]) -> LoadsAs { #(#loads_as)* LoadsAs::Inactive }
        #(#starts)* #(#groups)* #(#lists)*
    }
}

fn start(start: &Start, vocabulary: &Vocabulary) -> TokenStream {
    let tests = start.pattern.sets.iter().map(|&(offset, set)| {
        let (offset, set) = (number(offset), alternatives(set));
        quote!(matches!(bytes.get(#offset), Some(#set)))
    });
    let window = start.window.map(number).into_iter();
    let type_ = start.essence.iter().map(|name| essence(name, vocabulary));
    let (module, len) = (identifier(&start.name), number(start.pattern.len));
    quote! {
        pub mod #module {
            use super::*;
            pub const LEN: usize = #len;
            pub fn starts(bytes: &[u8]) -> bool { bytes.len() >= LEN #(&& #tests)* }
            #(pub const WINDOW: usize = #window;)*
            #(pub const TYPE: Essence = #type_;)*
        }
    }
}

fn identifier(name: &str) -> Ident {
    format_ident!("{}", name.replace('-', "_"))
}
