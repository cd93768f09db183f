//! A profile as an expression of type `&'static rt::Profile`.

use std::collections::BTreeMap;
use std::prelude::v1::*;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::literal::{self, any, bytes, class, number};
use super::matcher::{Constants, matcher};
use super::probe::probe;
use crate::codegen::tables::model::{BINARY_DATA, Profile, Row};
use crate::matcher::list::List;

pub fn profile(profile: &Profile) -> TokenStream {
    let Profile { settings, vocabulary, .. } = profile;
    let lists = List::ALL.map(|list| (list, profile.list(list)));

    let mut items = TokenStream::new();
    let mut rules = vec![quote!(rt::TEXT), quote!(rt::BINARY)];
    let mut constants = Constants::default();
    for &row in lists.iter().flat_map(|(_, rows)| rows) {
        let Row { id, spec, essence, .. } = row;
        if let Some(declaration) = constants.declare(row, &literal::essence(essence, vocabulary), rules.len()) {
            rules.push(quote!(rt::rule(#id, #spec)));
            items.extend([declaration, probe(&probe_name(&constants, row), row)]);
        }
    }

    let (text_window, binary) = (number(settings.text_window), class(settings.classes[BINARY_DATA].bytes));
    let mut matchers = Vec::new();
    let mut functions: BTreeMap<(Vec<Ident>, bool), Ident> = BTreeMap::new();
    for (list, rows) in &lists {
        let (function, scans) = (function_name(*list), list.ends_with_text_scan());
        let mut probes: Vec<_> = rows.iter().map(|row| probe_name(&constants, row)).collect();
        let find = functions.entry((probes.clone(), scans)).or_insert_with(|| {
            let otherwise = if scans { quote!(text_scan(bytes)) } else { quote!(None) };
            items.extend(matcher(&function, rows, &otherwise, &constants));
            function
        });
        probes.extend(scans.then(|| format_ident!("PROBE_TEXT_SCAN")));
        matchers.push(quote!(rt::Matcher::new(#find, &[#(#probes),*], RULES)));
    }

    let (name, window) = (&profile.name, number(profile.window()));
    let edition = format_ident!("{}", format!("{:?}", profile.edition()));
    let unknown =
        any(settings.unknown_essences.value.iter().map(bytes).map(|name| quote!(rt::is_name(essence, #name))));
    let apache = any(settings.apache_bug.value.iter().map(bytes).map(|value| quote!(value == #value)));
    quote! {{
        use rt::{None, Some};
        #items
        const RULES: &[rt::Rule] = &[#(#rules),*];

        #[inline(never)]
        fn text_scan(bytes: &[u8]) -> rt::Found {
            rt::text_scan(rt::clip(bytes, #text_window), #binary)
        }
        const PROBE_TEXT_SCAN: rt::Probe = rt::Probe::new(#text_window, |bytes, cursor| cursor.find(bytes, #binary));

        #[inline]
        fn is_unknown(essence: &[u8]) -> bool { #unknown }
        #[inline]
        fn is_apache_bug(value: &[u8]) -> bool { #apache }

        &const { rt::Profile {
            name: #name,
            window: #window,
            edition: rt::Edition::#edition,
            unknown_essences: rt::Strings::Compiled(is_unknown),
            apache_bug: rt::Strings::Compiled(is_apache_bug),
            matchers: [#(#matchers),*],
        }}
    }}
}

fn probe_name(constants: &Constants, row: &Row) -> Ident {
    format_ident!("PROBE_{}", constants.name(row))
}

/// The list's name in snake case.
fn function_name(list: List) -> Ident {
    let snake = |c: char| if c.is_ascii_uppercase() { format!("_{}", c.to_ascii_lowercase()) } else { c.into() };
    format_ident!("{}", format!("{list:?}").chars().map(snake).collect::<String>().trim_start_matches('_'))
}
