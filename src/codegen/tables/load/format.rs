//! Files of records. A record has all that is known of a format: its names, its rows and its matches.

use std::collections::BTreeMap;
use std::prelude::v1::*;

use serde::Deserialize;

use super::Loader;
use super::condition::{ConditionKeys, MatchKeys, globs, read_condition, read_match};
use super::file::File;
use super::row::{Draft, RowDefaults, RowKeys, read_row};
use super::shape::{Named, PlacedTable, PlacedTables, Strings, Table, Text};
use super::structure::{SizeKeys, read_size, read_structure};
use super::types::is_extension;
use crate::catalogue::fact::{Fact, Finding};
use crate::codegen::tables::model::{BINARY, Format, Formats, Type};
use crate::codegen::tables::problem::{Located, did_you_mean};
use crate::codegen::tables::source::Source;

/// Where a record's rows go if neither they nor their file say.
const USUAL_TABLE: &str = "unknown";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FormatsFile {
    table: Option<Text>,
    conditions: Named<PlacedTable<ConditionKeys>>,
    groups: Named<Strings>,
    homes: Named<Strings>,
    formats: PlacedTables<FormatKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct FormatKeys {
    name: Text,
    #[serde(default)]
    synonyms: Strings,
    #[serde(default)]
    extensions: Strings,
    #[serde(default)]
    sent_as: Strings,
    #[serde(default)]
    saved_as: Strings,
    #[serde(default)]
    usual_for: Strings,
    description: String,
    parent: Option<Text>,
    #[serde(default)]
    runs_code: bool,
    #[serde(default)]
    unprovable: bool,
    #[serde(default)]
    proved: bool,
    #[serde(default)]
    looks_like: Strings,
    rows: Option<bool>,
    #[serde(default)]
    refined_by: Strings,
    #[serde(default)]
    spec: String,
    sample: Option<String>,
    essence: Option<Table<EssenceKeys>>,
    #[serde(default)]
    under: Strings,
    #[serde(default, rename = "match")]
    matches: PlacedTables<MatchKeys>,
    #[serde(default)]
    findings: Named<PlacedTables<MatchKeys>>,
    #[serde(default)]
    macro_enabled: bool,
    searched_for_code: Option<bool>,
    #[serde(default)]
    encrypts: Strings,
    structure: Option<Text>,
    size: Option<Table<SizeKeys>>,
    #[serde(default)]
    row: PlacedTables<RowKeys>,
}

/// Where the format's `Essence` differs from the record.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct EssenceKeys {
    name: Option<Text>,
    constant: Option<String>,
    extension: Option<String>,
    aliases: Strings,
}

/// The three views of some records.
#[derive(Clone, Default)]
pub(super) struct Records {
    pub formats: Formats,
    pub rows: Vec<Draft>,
    pub types: Vec<(String, Type)>,
}

impl Loader {
    /// The records' matches may use the conditions of `inherited`.
    pub(super) fn read_records(
        &mut self,
        folder: &Source,
        names: Vec<Located<String>>,
        inherited: &Formats,
    ) -> Records {
        let read = |name: Located<String>| self.read::<FormatsFile>(&folder.join(name.value.trim()), Some(&name.place));
        let files: Vec<_> = names.into_iter().map(read).collect();
        let mut records = Records::default();
        records.formats.conditions = inherited.conditions.clone();
        // The files behind one that could not be read may name its conditions.
        for (file, keys) in files.into_iter().map_while(|file| file) {
            for (name, entry) in keys.conditions.0 {
                let tests = read_condition(&file, entry, &records.formats, &mut self.problems);
                records.formats.conditions.insert(file.name(name).value, tests);
            }
            self.read_policy_groups(&file, keys.groups, &mut records.formats);
            self.read_homes(&file, keys.homes, &mut records.formats);
            let table = keys.table.map_or(USUAL_TABLE.into(), |table| file.name(table).value);
            keys.formats.0.into_iter().for_each(|entry| self.read_record(&file, entry, &table, &mut records));
        }
        let mut owners = BTreeMap::new();
        for format in &records.formats.records {
            for name in format.synonyms.iter().chain([&format.name]) {
                if let Some(first) = owners.insert(name, &format.place) {
                    self.problems.add(&format.place, format!("`{name}` already names the format at {first}"));
                }
            }
        }
        records
    }

    fn read_policy_groups(&mut self, file: &File, groups: Named<Strings>, formats: &mut Formats) {
        for (name, members) in groups.0 {
            let Located { value, place } = file.name(name);
            if value.is_empty() || value.contains(['/', '.', ',']) {
                self.problems.add(&place, format!("the group `{value}` must be a word with no `/`, `.` or `,`"));
            }
            formats.groups.entry(value).or_default().extend(file.names(members));
        }
    }

    fn read_homes(&mut self, file: &File, homes: Named<Strings>, formats: &mut Formats) {
        for (home, keys) in homes.0 {
            let home = file.name(home);
            for Located { value, place } in file.names(keys) {
                let cause = || format!("there is no test `{value}`{}", did_you_mean(&value, Fact::KEYS));
                let fact = self.problems.note(&place, Fact::named(&value).ok_or_else(cause));
                formats.homes.extend(fact.map(|fact| (fact, home.clone())));
            }
        }
    }

    fn read_record(&mut self, file: &File, entry: PlacedTable<FormatKeys>, table: &str, records: &mut Records) {
        let (place, keys) = file.entry(entry);
        let name = self.essence(file.name(keys.name));
        let synonyms = self.essences(file.names(keys.synonyms));
        let sent_as = self.essences(file.names(keys.sent_as));
        let problems = &mut self.problems;
        let (extensions, saved_as) = (file.names(keys.extensions), file.names(keys.saved_as));
        for extension in extensions.iter().chain(&saved_as) {
            problems.note(&extension.place, is_extension(&extension.value));
        }
        let usual_for = file.names(keys.usual_for);
        for Located { value, place } in usual_for.iter().filter(|it| extensions.iter().all(|own| own.value != it.value))
        {
            problems.add(place, format!("`{value}` is not among the format's `extensions`"));
        }
        let parent = keys.parent.map(|name| file.name(name));
        let mut under = file.names(keys.under);
        if let Some(idle) = under.first().filter(|_| keys.matches.0.is_empty()) {
            problems.warn(&idle.place, "`under` does nothing without a `match`: rows are tried on every file");
        }
        if under.is_empty() {
            under.push(parent.clone().unwrap_or(Located { value: BINARY.into(), place: place.clone() }));
        }
        let read = |entry| read_match(file, entry, &under, &records.formats, problems);
        let matches: Vec<_> = keys.matches.0.into_iter().map(read).collect();
        for odd in matches.iter().filter(|written| written.detail.is_some()) {
            problems.add(&odd.place, "only a finding's match has a `detail`");
        }
        let mut findings = BTreeMap::new();
        for (name, entries) in keys.findings.0 {
            let Located { value, place } = file.name(name);
            let finding = Finding::ALL.into_iter().find(|finding| finding.as_str() == value);
            let known = Finding::ALL.map(Finding::as_str);
            let cause =
                || format!("unknown finding `{value}`; expected {}{}", known.join(", "), did_you_mean(&value, known));
            let matches: Vec<_> =
                entries.0.into_iter().map(|entry| read_match(file, entry, &[], &records.formats, problems)).collect();
            for odd in matches.iter().filter(|written| !written.under.is_empty() || written.sample.is_some()) {
                problems.add(&odd.place, "a finding's match has no `under` and no `sample`");
            }
            findings.extend(problems.note(&place, finding.ok_or_else(cause)).map(|finding| (finding, matches)));
        }
        let refined_by = globs(file.strings(keys.refined_by), problems);
        let structure = keys.structure.and_then(|name| read_structure(file.name(name), problems));
        let size = keys.size.and_then(|size| read_size(file, size.0, problems));
        // Only now, so that the rest of a record with a bad name is checked too.
        let Some(name) = name else { return };
        let mut format = Format {
            name,
            synonyms,
            extensions: extensions.into_iter().map(|extension| extension.value).collect(),
            sent_as,
            saved_as: saved_as.into_iter().map(|extension| extension.value).collect(),
            usual_for: usual_for.into_iter().map(|extension| extension.value).collect(),
            description: keys.description.trim().into(),
            parent,
            spec: keys.spec,
            sample: keys.sample,
            runs_code: keys.runs_code || keys.macro_enabled,
            is_macro_enabled: keys.macro_enabled,
            is_searched_for_code: keys.searched_for_code.unwrap_or(findings.contains_key(&Finding::Code)),
            encrypts: file.names(keys.encrypts),
            structure,
            size,
            findings,
            is_unprovable: keys.unprovable,
            is_proved: keys.proved,
            looks_like: file.names(keys.looks_like),
            refined_by,
            distrusts_rows: keys.rows == Some(false),
            matches,
            place,
            layer: 0,
        };

        let first_row = records.rows.len();
        if (keys.essence.is_some() || !keys.row.0.is_empty())
            && let Some((essence, entry)) =
                self.essence_of(file, &mut format, keys.essence.map(|it| it.0).unwrap_or_default())
        {
            let defaults = RowDefaults { table, spec: &format.spec, essence: Some(&essence) };
            records.rows.extend(keys.row.0.into_iter().map(|row| read_row(file, row, defaults, &mut self.problems)));
            records.types.push((essence, entry));
        }
        // The record's own sample is that of its first row, or else of its first match.
        let first_match = format.matches.first_mut().map(|written| &mut written.sample);
        if let Some(sample @ None) = records.rows.get_mut(first_row).map(|row| &mut row.sample).or(first_match) {
            sample.clone_from(&format.sample);
        }
        records.formats.records.push(format);
    }

    /// The type that the format's rows give. If its name is another, that becomes a synonym.
    fn essence_of(&mut self, file: &File, format: &mut Format, keys: EssenceKeys) -> Option<(String, Type)> {
        let name = keys.name.map_or(Some(format.name.clone()), |name| self.essence(file.name(name)))?;
        if name != format.name && !format.synonyms.contains(&name) {
            format.synonyms.push(name.clone());
        }
        // A list that allows a harmless alias must not let a scriptable type in, nor the other way round.
        let is_alike = |alias: &&String| self.vocabulary.is_scriptable(alias) == self.vocabulary.is_scriptable(&name);
        let others = [&format.name].into_iter().chain(&format.synonyms).filter(|other| **other != name);
        let mut aliases: Vec<_> = others.filter(is_alike).cloned().collect();
        aliases.extend(self.essences(file.names(keys.aliases)));
        let extension = keys.extension.or(format.extensions.first().cloned()).filter(|it| !it.is_empty());
        let entry = self.checked_type(&name, keys.constant, extension, aliases, format.place.clone());
        Some((name, entry))
    }
}
