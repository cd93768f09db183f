//! Types, groups and byte classes.

use std::collections::{BTreeMap, BTreeSet};
use std::prelude::v1::*;

use super::{Algorithm, SCRIPTABLE};
use crate::catalogue::fact::NameList;
use crate::codegen::tables::byte_set::ByteSet;
use crate::codegen::tables::problem::Place;

/// The groups that `MimeType` has a method for, in the standard's order. There may be others.
pub const GROUPS: [&str; 10] =
    ["image", "audio-video", "font", "zip-based", "archive", "xml", "html", "scriptable", "javascript", "json"];

/// The keys of `names.toml`.
pub const NAME_LISTS: [&str; NameList::ALL.len()] = NameList::KEYS;

/// What all profiles share, and the types that one adds.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub types: BTreeMap<String, Type>,
    /// The entries of `types.toml` files in or beside a profile, which add to the shared one.
    pub added_types: BTreeMap<String, Type>,
    pub groups: BTreeMap<String, Group>,
    pub http_classes: BTreeMap<String, Class>,
    pub algorithms: BTreeMap<String, Algorithm>,
    /// Each of the [`NAME_LISTS`].
    pub names: BTreeMap<String, BTreeSet<String>>,
    /// Where each of those names stands, by its list and itself.
    pub name_places: BTreeMap<(String, String), Place>,
}

impl Vocabulary {
    pub fn is_scriptable(&self, essence: &str) -> bool {
        self.members(SCRIPTABLE).contains(essence)
    }

    pub fn group_names(&self) -> impl Iterator<Item = &str> {
        GROUPS.into_iter().chain(self.groups.keys().map(String::as_str).filter(|name| !GROUPS.contains(name)))
    }

    /// A group with the members of the groups that it includes.
    pub fn members(&self, name: &str) -> Group {
        let mut all = self.groups.get(name).cloned().unwrap_or_default();
        for included in std::mem::take(&mut all.groups).iter().filter_map(|name| self.groups.get(name)) {
            all.types.extend_from_slice(&included.types);
            all.suffixes.extend_from_slice(&included.suffixes);
            all.essences.extend_from_slice(&included.essences);
        }
        all
    }

    /// The type that has this name or alias, in lower case. A user's entry comes before ours.
    pub fn lookup(&self, name: &str) -> Option<(&String, &Type)> {
        let mut all = self.added_types.iter().chain(&self.types);
        all.find(|(essence, entry)| *essence == name || entry.aliases.iter().any(|alias| alias == name))
    }

    /// The entry of a type that has an extension or aliases, and that the library does not know.
    pub fn own_names(&self, essence: &str) -> Option<&Type> {
        let own = self.added_types.get(essence).filter(|_| !self.types[essence].is_shared)?;
        (own.extension.is_some() || !own.aliases.is_empty()).then_some(own)
    }

    pub fn is_token(&self, text: &str) -> bool {
        let token = self.http_classes.get("token").map_or(ByteSet::ALL, |class| class.bytes);
        !text.is_empty() && text.bytes().all(|byte| token.contains(byte))
    }

    pub fn is_essence(&self, text: &str) -> bool {
        text.split_once('/').is_some_and(|(type_, subtype)| self.is_token(type_) && self.is_token(subtype))
    }
}

#[derive(Clone, Debug)]
pub struct Type {
    pub constant: String,
    pub extension: Option<String>,
    pub aliases: Vec<String>,
    /// The type is in the `types.toml` that all profiles share, and so known to the library.
    pub is_shared: bool,
    pub place: Place,
}

impl Type {
    /// The constant of a type that names none.
    pub fn constant_of(essence: &str) -> String {
        essence.to_ascii_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Group {
    pub types: Vec<String>,
    pub suffixes: Vec<String>,
    pub essences: Vec<String>,
    pub groups: Vec<String>,
}

impl Group {
    /// The members as people write them: `image/*`, `*/*+xml`, `text/html`.
    pub fn spelled(&self) -> Vec<String> {
        let types = self.types.iter().map(|type_| format!("{type_}/*"));
        let suffixes = self.suffixes.iter().map(|suffix| format!("*/*{suffix}"));
        let groups = self.groups.iter().map(|name| format!("the group {name}"));
        types.chain(suffixes).chain(self.essences.iter().cloned()).chain(groups).collect()
    }

    pub fn contains(&self, essence: &str) -> bool {
        let type_ = essence.split('/').next().unwrap_or_default();
        self.types.iter().any(|member| member == type_)
            || self.suffixes.iter().any(|suffix| essence.ends_with(suffix))
            || self.essences.iter().any(|member| member == essence)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    pub name: String,
    pub bytes: ByteSet,
    pub abbreviation: Option<String>,
}

impl Class {
    /// The class that an item of a pattern stands for.
    pub fn abbreviated<'a>(classes: &'a BTreeMap<String, Self>, item: &str) -> Option<&'a Self> {
        classes.values().find(|class| class.abbreviation.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(item)))
    }
}

/// What comes before a header value's parameters, in lower case.
pub fn essence_of(value: &str) -> String {
    value.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
}
