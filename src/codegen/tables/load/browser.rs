//! A browser's folder: its profile, and the `browser.toml` beside it.

use std::prelude::v1::*;

use serde::Deserialize;

use super::file::File;
use super::shape::{Named, PlacedTable, Strings, Text};
use super::{BROWSER_FILE, Loader};
use crate::codegen::tables::model::{Browser, Group, LOADS_AS, Start};
use crate::codegen::tables::pattern::{Spelling, parse_mask};
use crate::codegen::tables::source::Source;

/// The class whose bytes end a supplied type.
const TYPE_END: &str = "type-end";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct BrowserFile {
    version: String,
    #[serde(default)]
    renames: Named<Strings>,
    #[serde(default)]
    loads_as: Named<Strings>,
    #[serde(default)]
    start: Named<PlacedTable<StartKeys>>,
    #[serde(default)]
    group: Named<PlacedTable<GroupKeys>>,
    #[serde(default)]
    brands: Named<Strings>,
    #[serde(default)]
    doc_types: Named<Strings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StartKeys {
    pattern: Text,
    mask: Option<Text>,
    window: Option<u32>,
    #[serde(rename = "type")]
    essence: Option<Text>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GroupKeys {
    types: Strings,
    suffixes: Strings,
    /// Any strings, since browsers keep supplied types that are not valid.
    essences: Strings,
}

impl Loader {
    /// As [`profile`](Self::profile), for a browser.
    pub fn browser(&mut self, folder: &Source) -> Option<Browser> {
        let profile = self.profile(folder)?;
        if !profile.settings.classes.contains_key(TYPE_END) {
            self.problems.add(&profile.place, format!("a browser needs a byte class `{TYPE_END}` under [classes]"));
        }
        let (file, keys) = self.read::<BrowserFile>(&folder.join(BROWSER_FILE), None)?;
        let mut renames = self.typed_strings(&file, keys.renames);
        renames.iter_mut().for_each(|(from, _)| from.make_ascii_lowercase());
        let lists = [("brands", keys.brands), ("doc-types", keys.doc_types)];
        Some(Browser {
            version: keys.version,
            renames,
            loads_as: self.loads_as(&file, keys.loads_as),
            starts: keys.start.0.into_iter().map(|(name, entry)| self.start(&file, name, entry)).collect(),
            groups: keys.group.0.into_iter().map(|(name, entry)| self.group(&file, name, entry)).collect(),
            lists: lists.map(|(key, list)| (key, self.typed_strings(&file, list))).into(),
            profile,
        })
    }

    fn loads_as(&mut self, file: &File, written: Named<Strings>) -> Vec<(String, &'static str)> {
        let mut all: Vec<(String, _)> = Vec::new();
        for (key, members) in written.0 {
            let key = file.locate(key);
            let Some(way) = LOADS_AS.into_iter().find(|way| *way == key.value) else {
                let known = LOADS_AS.join(", ");
                self.problems.add(&key.place, format!("unknown key `{}`; the keys here are {known}", key.value));
                continue;
            };
            for member in file.names(members) {
                let place = member.place.clone();
                let Some(essence) = self.essence(member) else { continue };
                if all.iter().any(|(listed, _)| *listed == essence) {
                    self.problems.add(&place, format!("`{essence}` is listed twice"));
                }
                all.push((essence, way));
            }
        }
        all
    }

    fn start(&mut self, file: &File, name: Text, entry: PlacedTable<StartKeys>) -> Start {
        let ((_, keys), problems) = (file.entry(entry), &mut self.problems);
        let (text, mask) = (file.locate(keys.pattern), keys.mask.map(|text| file.locate(text)));
        let mask = mask.and_then(|text| problems.note(&text.place, parse_mask(&text.value)));
        let pattern = Spelling::parse(&text.value, |_| None).and_then(|spelling| spelling.masked(mask.as_deref()));
        Start {
            pattern: problems.note(&text.place, pattern).unwrap_or_default(),
            name: self.rust_name(file, name),
            window: keys.window.map(|window| window as usize),
            essence: keys.essence.and_then(|name| self.essence(file.name(name))),
        }
    }

    fn group(&mut self, file: &File, name: Text, entry: PlacedTable<GroupKeys>) -> (String, Group) {
        let (_, keys) = file.entry(entry);
        let group = Group {
            types: self.tokens(file.names(keys.types)),
            suffixes: self.tokens(file.names(keys.suffixes)),
            essences: file.names(keys.essences).into_iter().map(|name| name.value).collect(),
            groups: Vec::new(),
        };
        (self.rust_name(file, name), group)
    }

    /// The name of a start or a group, which becomes one in Rust.
    fn rust_name(&mut self, file: &File, name: Text) -> String {
        let (place, name) = (file.place(name.span()), name.into_inner());
        let is_word = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-');
        if !is_word || !name.starts_with(|c: char| c.is_ascii_lowercase()) {
            self.problems.add(&place, format!("`{name}` cannot be a name: use a letter, then letters, digits and `-`"));
        }
        name
    }

    /// Each entry must name one type.
    fn typed_strings(&mut self, file: &File, written: Named<Strings>) -> Vec<(String, String)> {
        let mut pairs = Vec::new();
        for (name, types) in written.0 {
            let name = file.locate(name);
            match <[_; 1]>::try_from(file.names(types)) {
                Ok([type_]) => pairs.extend(self.essence(type_).map(|essence| (name.value, essence))),
                Err(_) => self.problems.add(&name.place, format!("`{}` must give one type", name.value)),
            }
        }
        pairs
    }
}
