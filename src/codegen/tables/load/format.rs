//! Files of formats.

use std::collections::BTreeMap;
use std::prelude::v1::*;

use serde::Deserialize;

use super::Loader;
use super::condition::{ConditionKeys, MatchKeys, globs, read_condition, read_match};
use super::file::File;
use super::shape::{Entries, Entry, Named, Strings, Text};
use super::types::is_extension;
use crate::codegen::tables::model::{Format, Formats, Settings};
use crate::codegen::tables::problem::Located;
use crate::codegen::tables::source::Source;
use crate::codegen::tables::tree::BINARY;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FormatsFile {
    conditions: Named<Entry<ConditionKeys>>,
    formats: Entries<FormatKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct FormatKeys {
    name: Text,
    #[serde(default)]
    synonyms: Strings,
    #[serde(default)]
    extensions: Strings,
    description: String,
    parent: Option<Text>,
    #[serde(default)]
    runs_code: bool,
    #[serde(default)]
    unprovable: bool,
    rows: Option<bool>,
    #[serde(default)]
    refined_by: Strings,
    #[serde(rename = "spec")]
    _spec: Option<String>,
    #[serde(default)]
    under: Strings,
    #[serde(default, rename = "match")]
    matches: Entries<MatchKeys>,
}

impl Loader {
    /// Reads the files that the profile's `formats` lists.
    pub(super) fn read_formats(
        &mut self,
        folder: &Source,
        names: Vec<Located<String>>,
        settings: &mut Settings,
        layer: usize,
    ) {
        let read = |name: Located<String>| self.read::<FormatsFile>(&folder.join(name.value.trim()), Some(&name.place));
        let files: Vec<_> = names.into_iter().map(read).collect();
        let mut owners = BTreeMap::new();
        // The files behind one that could not be read may name its conditions.
        for (file, keys) in files.into_iter().map_while(|file| file) {
            let formats = settings.formats.get_or_insert_default();
            for (name, entry) in keys.conditions.0 {
                let tests = read_condition(&file, entry, formats, &mut self.problems);
                formats.conditions.insert(file.name(name).value, tests);
            }
            for entry in keys.formats.0 {
                let Some(format) = self.read_format(&file, entry, formats, layer) else { continue };
                for name in format.synonyms.iter().chain([&format.name]) {
                    if let Some(first) = owners.insert(name.clone(), format.place.clone()) {
                        self.problems.add(&format.place, format!("`{name}` already names the format at {first}"));
                    }
                }
                formats.records.push(format);
            }
        }
    }

    fn read_format(
        &mut self,
        file: &File,
        entry: Entry<FormatKeys>,
        formats: &Formats,
        layer: usize,
    ) -> Option<Format> {
        let (place, keys) = file.entry(entry);
        let name = self.essence(file.name(keys.name));
        let synonyms = self.essences(file.names(keys.synonyms));
        let problems = &mut self.problems;
        let extensions = file.names(keys.extensions);
        for extension in &extensions {
            problems.note(&extension.place, is_extension(&extension.value));
        }
        let parent = keys.parent.map(|name| file.name(name));
        let mut under = file.names(keys.under);
        if under.is_empty() {
            under.push(parent.clone().unwrap_or(Located { value: BINARY.into(), place: place.clone() }));
        }
        let read = |entry| read_match(file, entry, &under, layer, formats, problems);
        Some(Format {
            matches: keys.matches.0.into_iter().map(read).collect(),
            refined_by: globs(file.strings(keys.refined_by), problems),
            // Only now, so that the rest of a record with a bad name is checked too.
            name: name?,
            synonyms,
            extensions: extensions.into_iter().map(|extension| extension.value).collect(),
            description: keys.description.trim().into(),
            parent,
            runs_code: keys.runs_code,
            is_unprovable: keys.unprovable,
            rows_from_layer: if keys.rows == Some(false) { layer } else { 0 },
            place,
            layer,
        })
    }
}
