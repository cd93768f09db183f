//! `profile.toml`, and how a profile extends another.

use std::collections::BTreeMap;
use std::mem::take;
use std::prelude::v1::*;

use serde::Deserialize;
use toml::Spanned;

use super::catalogue::View;
use super::file::File;
use super::format::Records;
use super::row::Draft;
use super::shape::{Named, PlacedTable, Strings, Text};
use super::vocabulary::{ClassKeys, checked_rates, read_classes};
use super::{Loader, PROFILE_FILE};
use crate::codegen::tables::model::{
    BINARY_DATA, IDENTIFY, INHERITED, PROFILES, Profile, Rates, Row, SCRIPTABLE, Settings, essence_of,
};
use crate::codegen::tables::pattern::WINDOW_LIMIT;
use crate::codegen::tables::problem::{Located, Place, Problems};
use crate::codegen::tables::source::Source;
use crate::codegen::tables::{check, order};
use crate::matcher::list::Edition;

/// Inherited rows do not count, or a base that grows could push an extension over it.
const ROW_LIMIT: usize = 4096;
const CHAIN_LIMIT: usize = 16;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct ProfileFile {
    extends: Option<Text>,
    edition: Option<Text>,
    window: Option<Spanned<u32>>,
    keep_scriptable: bool,
    unknown_essences: Option<Spanned<Strings>>,
    apache_bug: Option<Spanned<Vec<String>>>,
    mpeg_rates: Option<Text>,
    classes: Named<PlacedTable<ClassKeys>>,
    remove: Strings,
    tables: Named<Strings>,
    steps: Named<Strings>,
    catalogue: Option<Spanned<View>>,
    formats: Strings,
    browsers: Strings,
    only: Option<Spanned<Strings>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct RatesFile {
    #[serde(rename = "spec")]
    _spec: Option<String>,
    mp3_rates: Spanned<Vec<u32>>,
    #[serde(rename = "mp2.5-rates")]
    mp2_5_rates: Spanned<Vec<u32>>,
    sample_rate: Spanned<Vec<u32>>,
}

impl Loader {
    pub(super) fn read_profile(
        &mut self,
        folder: &Source,
        wanted_by: Option<&Place>,
        depth: usize,
    ) -> Option<(Profile, Vec<Draft>)> {
        for types in [folder.parent().join("types.toml"), folder.join("types.toml")] {
            if self.has_file(&types) {
                self.read_types(&types);
            }
        }
        self.add_names(folder);
        if self.lacks_file {
            return None;
        }
        let (file, mut keys) = self.read::<ProfileFile>(&folder.join(PROFILE_FILE), wanted_by)?;
        let (base, mut drafts) = match keys.extends.take() {
            None => (None, Vec::new()),
            Some(name) => {
                // Without its base, all else in the file would be misjudged.
                let (base, drafts) = self.read_base(folder, &file.locate(name), depth)?;
                (Some(Box::new(base)), drafts)
            }
        };
        let mut settings = self.read_settings(folder, &file, &mut keys, base.as_ref().map(|base| &base.settings));

        for id in file.names(keys.remove) {
            match drafts.iter().position(|draft| draft.id.value == id.value) {
                Some(index) => drop(drafts.remove(index)),
                None => self.problems.add(&id.place, format!("there is no inherited row `{}` to remove", id.value)),
            }
        }
        let layer = base.as_ref().map_or(0, |base| base.layer() + 1);
        let mut own = Vec::new();
        for (table, names) in keys.tables.0 {
            let table = file.name(table);
            for name in file.strings(names) {
                own.extend(self.read_table(
                    &folder.join(name.value.trim()),
                    &name.place,
                    &table.value,
                    settings.window,
                ));
            }
            settings.tables.insert(table.value, table.place);
        }
        if let Some(Located { value: view, place }) = keys.catalogue.map(|view| file.locate(view)) {
            let records = self.read_catalogue(&folder.parent(), Some(&place))?;
            match view {
                View::Rows => own.extend(take_rows(&records, &mut settings)),
                View::Formats => settings.formats.get_or_insert_default().add(&records.formats, layer),
            }
        }
        if !keys.formats.0.is_empty() {
            let formats = settings.formats.get_or_insert_default();
            let records = self.read_records(folder, file.strings(keys.formats), formats);
            formats.add(&records.formats, layer);
            own.extend(take_rows(&records, &mut settings));
            self.add_types(records.types);
        }
        for name in file.strings(keys.browsers) {
            let rows = self.scriptable_rows(&folder.join(name.value.trim()), &name.place, depth)?;
            settings.formats.get_or_insert_default().pages.extend(rows);
        }
        if let Some(Located { value, place }) = keys.only.map(|list| file.locate(list)) {
            if settings.formats.is_none() {
                self.problems
                    .add(&place, format!("`only` picks among formats, so it needs `extends = \"{IDENTIFY}\"`"));
            }
            settings.only = Some(Located { value: file.names(value), place });
        }

        if own.len() > ROW_LIMIT {
            self.problems
                .add(&own[ROW_LIMIT].id.place, format!("the profile has more than the limit of {ROW_LIMIT} rows"));
            return None;
        }
        let mut ids = BTreeMap::new();
        for mut draft in own {
            if let Some(first) = ids.get(&draft.id.value) {
                self.problems.add(&draft.id.place, format!("duplicate id `{}`, first used at {first}", draft.id.value));
                self.resolve(&draft, &settings);
                continue;
            }
            ids.insert(draft.id.value.clone(), draft.id.place.clone());
            draft.layer = layer;
            place_row(&mut drafts, draft, &mut self.problems);
        }
        for (step, tables) in keys.steps.0 {
            let Located { value: step, place } = file.name(step);
            let listed = file.names(tables).into_iter().map(|table| table.value).collect();
            let value = with_inherited(listed, &step, base.as_deref(), &settings);
            settings.steps.insert(step, Located { value, place });
        }

        let rows = drafts.iter().filter_map(|draft| self.resolve(draft, &settings)).collect();
        if self.lacks_file {
            return None;
        }
        let mut profile = Profile {
            name: folder.file_name(),
            folder: folder.clone(),
            place: file.start(),
            settings,
            vocabulary: self.vocabulary.clone(),
            rows,
            moves: Vec::new(),
            idle: Default::default(),
            base,
        };
        profile.moves = order::moves(&profile);
        profile.idle = check::profile(&profile, &mut self.problems);
        #[cfg(any(feature = "load", feature = "identify"))]
        if profile.settings.formats.is_some() {
            crate::codegen::tables::tree::Tree::new(&profile, None).report(&mut self.problems);
        }
        Some((profile, drafts))
    }

    /// The scriptable rows of another profile, whose types stay its own.
    fn scriptable_rows(&mut self, folder: &Source, wanted_by: &Place, depth: usize) -> Option<Vec<Row>> {
        if depth + 1 >= CHAIN_LIMIT {
            return self.problems.note(wanted_by, Err("`browsers` leads in a circle".into()));
        }
        let own = (self.vocabulary.clone(), self.types_files.clone());
        let other = self.read_profile(folder, Some(wanted_by), depth + 1);
        (self.vocabulary, self.types_files) = own;
        Some(other?.0.table(SCRIPTABLE).into_iter().cloned().collect())
    }

    fn read_base(&mut self, folder: &Source, name: &Located<String>, depth: usize) -> Option<(Profile, Vec<Draft>)> {
        let (place, name) = (&name.place, name.value.trim());
        let built_in =
            PROFILES.iter().map(|(known, _)| *known).chain([IDENTIFY]).find(|it| it.eq_ignore_ascii_case(name));
        let candidates = [Some(folder.parent().join(name)), built_in.map(|name| self.built_in.join(name))];
        let cause = match candidates.iter().flatten().find(|base| base.join(PROFILE_FILE).is_file()) {
            None => format!("there is no profile `{name}` beside this one or built in"),
            Some(base) if base == folder => format!("the profile `{name}` extends itself"),
            Some(_) if depth + 1 >= CHAIN_LIMIT => {
                format!("`{name}` extends itself through other profiles, or the chain is longer than {CHAIN_LIMIT}")
            }
            Some(base) => return self.read_profile(base, Some(place), depth + 1),
        };
        self.problems.add(place, cause);
        None
    }

    /// Takes from `keys` those that are not about rows or formats.
    fn read_settings(
        &mut self,
        folder: &Source,
        file: &File,
        keys: &mut ProfileFile,
        base: Option<&Settings>,
    ) -> Settings {
        let mut settings = base.cloned().unwrap_or_default();
        if let Some(Located { value, place }) = keys.unknown_essences.take().map(|list| file.locate(list)) {
            settings.unknown_essences = Located { value: self.essences(file.names(value)), place };
        }
        if let Some(name) = keys.mpeg_rates.take().map(|name| file.locate(name)) {
            settings.rates = Some(self.read_rates(&folder.join(name.value.trim()), &name.place).unwrap_or_default());
        }
        let problems = &mut self.problems;
        if let Some(values) = keys.apache_bug.take().map(|list| file.locate(list)) {
            for value in &values.value {
                let essence = essence_of(value);
                if !self.vocabulary.is_essence(&essence) || self.vocabulary.is_scriptable(&essence) {
                    problems.add(&values.place, format!("`{value}` must be a MIME type that is not scriptable"));
                }
            }
            settings.apache_bug = values;
        }
        if let Some(edition) = keys.edition.take().map(|name| file.name(name)) {
            settings.edition =
                problems.note(&edition.place, parse_edition(&edition.value, base)).unwrap_or(settings.edition);
        }
        if base.is_none() && keys.window.is_none() {
            problems.add(&file.start(), "the key `window` is missing");
        }
        settings.window = match keys.window.take().map(|window| file.locate(window)) {
            Some(window) if (1..=WINDOW_LIMIT).contains(&(window.value as usize)) => window.value as usize,
            Some(window) => {
                problems.add(&window.place, format!("the window must be 1 to {WINDOW_LIMIT} bytes"));
                WINDOW_LIMIT
            }
            None => base.map_or(WINDOW_LIMIT, |base| base.window),
        };
        settings.text_window = base.map_or(settings.window, |base| base.text_window);
        settings.keep_scriptable = keys.keep_scriptable;
        read_classes(file, take(&mut keys.classes), &mut settings.classes, problems);
        if !settings.classes.contains_key(BINARY_DATA) {
            problems.add(&file.start(), format!("the text scan needs a byte class `{BINARY_DATA}` under [classes]"));
        }
        settings
    }

    fn read_rates(&mut self, source: &Source, wanted_by: &Place) -> Option<Rates> {
        let (file, keys) = self.read::<RatesFile>(source, Some(wanted_by))?;
        let mut checked = |rates, key, len| checked_rates(file.locate(rates), key, len, &mut self.problems);
        Some(Rates {
            mp3: checked(keys.mp3_rates, "mp3-rates", 15),
            mp2_5: checked(keys.mp2_5_rates, "mp2.5-rates", 15),
            sample: checked(keys.sample_rate, "sample-rate", 3),
        })
    }
}

/// Spells out [`INHERITED`] in a step's list, unless a table has that very name.
fn with_inherited(mut listed: Vec<String>, step: &str, base: Option<&Profile>, settings: &Settings) -> Vec<String> {
    let is_table = |name: &str| settings.tables.contains_key(name);
    if let (Some(base), Some(at)) = (base, listed.iter().position(|name| name == INHERITED && !is_table(name))) {
        let mut inherited = base.step_tables(step);
        inherited.retain(|name| is_table(name) && !listed.iter().any(|other| other == name));
        listed.splice(at..=at, inherited.into_iter().map(String::from));
    }
    listed
}

/// A record's row makes the table that it names.
fn take_rows(records: &Records, settings: &mut Settings) -> Vec<Draft> {
    let mut rows = records.rows.clone();
    for row in &mut rows {
        row.window = settings.window;
        settings.tables.entry(row.table.clone()).or_insert_with(|| row.id.place.clone());
    }
    rows
}

fn parse_edition(name: &str, base: Option<&Settings>) -> Result<Edition, String> {
    let edition = match name {
        "whatwg" => Edition::Whatwg,
        "html5-2007" => Edition::Html5_2007,
        _ => return Err(format!("unknown edition `{name}`; expected whatwg or html5-2007")),
    };
    match base {
        Some(base) if base.edition != edition => Err("an extension cannot change the edition".into()),
        _ => Ok(edition),
    }
}

/// Puts a row in front of its `before`, in the place of the row that it replaces, or last.
fn place_row(drafts: &mut Vec<Draft>, draft: Draft, problems: &mut Problems) {
    let mut index = None;
    if let Some(old) = drafts.iter().position(|old| old.id.value == draft.id.value) {
        let replaced = drafts.remove(old);
        index = (replaced.table == draft.table).then_some(old);
    }
    if let Some(before) = &draft.before {
        index = drafts.iter().position(|next| next.id.value == before.value && next.table == draft.table);
        if index.is_none() {
            let cause =
                format!("no earlier or inherited row of the table `{}` has the id `{}`", draft.table, before.value);
            problems.add(&before.place, cause);
        }
    }
    drafts.insert(index.unwrap_or(drafts.len()), draft);
}
