//! The files that all profiles share: types, groups, HTTP classes and algorithms.

use std::collections::{BTreeMap, BTreeSet};
use std::prelude::v1::*;

use serde::Deserialize;
use toml::Spanned;

use super::file::File;
use super::shape::{Named, PlacedTable, Strings, Text};
use super::{CATALOGUE_FILE, Loader};
use crate::codegen::tables::byte_set::{ByteSet, hex_byte};
use crate::codegen::tables::model::{ALGORITHMS, Algorithm, Class, GROUPS, Group};
use crate::codegen::tables::pattern::Spelling;
use crate::codegen::tables::problem::{Located, Place, Problems};
use crate::codegen::tables::source::Source;

const HTTP_CLASSES: [&str; 4] = ["token", "quoted-string-token", "whitespace", "tab-or-space"];
/// The algorithms whose Rust takes a byte class.
const SKIPS_A_CLASS: [&str; 3] = ["xml-root", "feed", "feed-2007"];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct HttpFile {
    #[serde(rename = "spec")]
    _spec: String,
    classes: Named<PlacedTable<ClassKeys>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClassKeys {
    bytes: Text,
    abbreviation: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct JavascriptFile {
    #[serde(rename = "spec")]
    _spec: String,
    essences: Strings,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GroupsFile {
    #[serde(rename = "spec")]
    _spec: String,
    group: Named<PlacedTable<GroupKeys>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GroupKeys {
    types: Strings,
    suffixes: Strings,
    essences: Strings,
    groups: Strings,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct AlgorithmsFile {
    algorithm: Named<PlacedTable<AlgorithmKeys>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct AlgorithmKeys {
    pattern: Option<Text>,
    values: Strings,
    class: Option<Text>,
    bit_rates: Option<Spanned<Vec<u32>>>,
}

impl Loader {
    pub(super) fn read_vocabulary(&mut self, root: &Source) {
        if let Some((file, keys)) = self.read(&root.join("http.toml"), None) {
            self.read_http(&file, keys);
        }
        let javascript = self.read::<JavascriptFile>(&root.join("javascript.toml"), None);
        let essences = javascript.map(|(file, keys)| self.essences(file.names(keys.essences))).unwrap_or_default();
        self.vocabulary.groups.insert("javascript".into(), Group { essences, ..Group::default() });
        if let Some((file, keys)) = self.read(&root.join("groups.toml"), None) {
            self.read_groups(&file, keys);
        }
        if let Some((file, keys)) = self.read(&root.join("algorithms.toml"), None) {
            self.read_algorithms(&file, keys);
        }
        if self.has_file(&root.join("names.toml")) {
            self.read_names(&root.join("names.toml"));
        }
        if self.has_file(&root.join(CATALOGUE_FILE)) {
            self.read_catalogue(root, None);
        }
        self.read_types(&root.join("types.toml"));
        // If the standard takes up a record's synonym, that becomes a type of its own.
        let names: BTreeSet<_> = self.vocabulary.types.keys().cloned().collect();
        self.vocabulary.types.values_mut().for_each(|entry| entry.aliases.retain(|alias| !names.contains(alias)));
        self.vocabulary.added_types.clear();
        self.vocabulary.types.values_mut().for_each(|entry| entry.is_shared = true);
    }

    /// The valid essences among these names.
    pub(super) fn essences(&mut self, names: Vec<Located<String>>) -> Vec<String> {
        let (mut essences, mut seen) = (Vec::new(), BTreeSet::new());
        for name in names {
            let place = name.place.clone();
            match self.essence(name) {
                Some(essence) if seen.insert(essence.clone()) => essences.push(essence),
                Some(essence) => self.problems.add(&place, format!("`{essence}` is listed twice")),
                None => {}
            }
        }
        essences
    }

    pub(super) fn essence(&mut self, Located { value, place }: Located<String>) -> Option<String> {
        if !self.vocabulary.is_essence(&value) {
            self.problems.add(&place, format!("invalid type `{value}`: write type/subtype, with no parameters"));
            return None;
        }
        Some(value)
    }

    pub(super) fn tokens(&mut self, names: Vec<Located<String>>) -> Vec<String> {
        for name in names.iter().filter(|name| !self.vocabulary.is_token(&name.value)) {
            self.problems.add(&name.place, format!("`{}` is not an HTTP token", name.value));
        }
        names.into_iter().map(|name| name.value).collect()
    }

    fn read_http(&mut self, file: &File, keys: HttpFile) {
        let (classes, problems) = (&mut self.vocabulary.http_classes, &mut self.problems);
        read_classes(file, keys.classes, classes, problems);
        expect_names("class", classes, &HTTP_CLASSES, &file.start(), problems);
        for name in classes.keys().filter(|name| !HTTP_CLASSES.contains(&name.as_str())) {
            problems.add(&file.start(), format!("unknown class `{name}`; expected {}", HTTP_CLASSES.join(", ")));
        }
    }

    fn read_groups(&mut self, file: &File, keys: GroupsFile) {
        let mut includes = Vec::new();
        for (name, entry) in keys.group.0 {
            let (name, (place, keys)) = (file.name(name).value, file.entry(entry));
            let group = Group {
                types: self.tokens(file.names(keys.types)),
                suffixes: self.tokens(file.names(keys.suffixes)),
                essences: self.essences(file.names(keys.essences)),
                groups: self.tokens(file.names(keys.groups)),
            };
            includes.extend(group.groups.iter().map(|included| (included.clone(), place.clone())));
            if self.vocabulary.groups.insert(name.clone(), group).is_some() {
                self.problems.add(&place, format!("the group `{name}` is already defined"));
            }
        }
        for (name, place) in includes {
            if !self.vocabulary.groups.get(&name).is_some_and(|group| group.groups.is_empty()) {
                self.problems.add(&place, format!("`{name}` must be a group that includes no other"));
            }
        }
        expect_names("group", &self.vocabulary.groups, &GROUPS, &file.start(), &mut self.problems);
    }

    fn read_algorithms(&mut self, file: &File, keys: AlgorithmsFile) {
        let problems = &mut self.problems;
        for (name, entry) in keys.algorithm.0 {
            let (name, (place, keys)) = (name.into_inner(), file.entry(entry));
            let Some(&(_, takes)) = ALGORITHMS.iter().find(|(known, _)| *known == name) else {
                problems.add(&place, format!("no Rust is written for an algorithm `{name}`"));
                continue;
            };
            let pattern = keys.pattern.map(|text| file.locate(text)).and_then(|text| {
                problems.note(&text.place, Spelling::parse(&text.value, |_| None).and_then(|bytes| bytes.masked(None)))
            });
            if keys.class.is_some() != SKIPS_A_CLASS.contains(&name.as_str()) {
                problems.add(&place, format!("only {} have a `class`, and each must", SKIPS_A_CLASS.join(", ")));
            }
            let algorithm = Algorithm {
                takes,
                pattern: pattern.unwrap_or_default(),
                values: keys.values.values(),
                class: keys.class.map(|class| file.name(class).value),
                bit_rates: keys.bit_rates.map(|rates| checked_rates(file.locate(rates), "bit-rates", 15, problems)),
            };
            self.vocabulary.algorithms.insert(name, algorithm);
        }
    }
}

pub(super) fn read_classes(
    file: &File,
    written: Named<PlacedTable<ClassKeys>>,
    classes: &mut BTreeMap<String, Class>,
    problems: &mut Problems,
) {
    for (name, entry) in written.0 {
        let (name, (place, keys)) = (name.get_ref().to_ascii_lowercase(), file.entry(entry));
        let text = file.locate(keys.bytes);
        // A placeholder keeps the rows that use a faulty class from being reported as well.
        let bytes = problems.note(&text.place, ByteSet::parse(&text.value)).unwrap_or(ByteSet::of(0));
        let mut abbreviation = keys.abbreviation.map(|text| text.trim().to_ascii_uppercase());
        if let Some(text) = &abbreviation {
            if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_uppercase()) || hex_byte(text).is_ok() {
                problems.add(&place, format!("the abbreviation `{text}` must be letters, and not a hex byte"));
            } else if classes.values().any(|class| class.name != name && class.abbreviation == abbreviation) {
                problems.add(&place, format!("another class has the abbreviation `{text}`"));
                abbreviation = None;
            }
        }
        let abbreviation = abbreviation.or_else(|| classes.get(&name)?.abbreviation.clone());
        classes.insert(name.clone(), Class { name, bytes, abbreviation });
    }
}

/// The bound keeps a frame's size within 32 bits.
pub(super) fn checked_rates(rates: Located<Vec<u32>>, key: &str, len: usize, problems: &mut Problems) -> Vec<u32> {
    if rates.value.len() != len || rates.value.iter().any(|&rate| rate > 10_000_000) {
        problems.add(&rates.place, format!("`{key}` must list {len} rates, each at most 10,000,000"));
    }
    rates.value
}

fn expect_names<T>(kind: &str, found: &BTreeMap<String, T>, expected: &[&str], place: &Place, problems: &mut Problems) {
    for name in expected.iter().filter(|name| !found.contains_key(**name)) {
        problems.add(place, format!("the {kind} `{name}` is missing"));
    }
}
