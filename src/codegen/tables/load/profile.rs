//! `profile.toml`, and how a profile extends another.

use std::collections::BTreeMap;
use std::prelude::v1::*;

use super::document::Fields;
use super::row::Draft;
use super::vocabulary::{read_classes, read_rates};
use super::{Loader, PROFILE_FILE};
use crate::codegen::tables::model::{BINARY_DATA, IDENTIFY, INHERITED, PROFILES, Profile, Rates, Settings, essence_of};
use crate::codegen::tables::pattern::WINDOW_LIMIT;
use crate::codegen::tables::problem::{Located, Place, Problems};
use crate::codegen::tables::source::Source;
use crate::codegen::tables::{check, order};
use crate::matcher::list::Edition;

/// Inherited rows do not count, or a base that grows could push an extension over it.
const ROW_LIMIT: usize = 4096;
const CHAIN_LIMIT: usize = 16;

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
        let read = |loader: &mut Self, file: &mut Fields<'_>| loader.read_profile_keys(folder, file, depth);
        self.with_file(&folder.join(PROFILE_FILE), wanted_by, read)?
    }

    fn read_profile_keys(
        &mut self,
        folder: &Source,
        file: &mut Fields<'_>,
        depth: usize,
    ) -> Option<(Profile, Vec<Draft>)> {
        let (base, mut drafts) = match file.get("extends", &mut self.problems) {
            None => (None, Vec::new()),
            Some(name) => {
                // Without its base, all else in the file would be misjudged.
                let Some((base, drafts)) = self.read_base(folder, &name, depth) else {
                    file.skip_rest();
                    return None;
                };
                (Some(Box::new(base)), drafts)
            }
        };
        let mut settings = self.read_settings(folder, file, base.as_ref().map(|base| &base.settings));

        for id in file.strings("remove", &mut self.problems).into_iter().map(Located::name) {
            match drafts.iter().position(|draft| draft.id.value == id.value) {
                Some(index) => drop(drafts.remove(index)),
                None => self.problems.add(&id.place, format!("there is no inherited row `{}` to remove", id.value)),
            }
        }
        let layer = base.as_ref().map_or(0, |base| base.layer() + 1);
        let mut ids = BTreeMap::new();
        for (table, names) in file.string_lists("tables", &mut self.problems) {
            let table = table.name();
            for name in names {
                for mut draft in
                    self.read_table(&folder.join(name.value.trim()), &name.place, &table.value, settings.window)
                {
                    if let Some(first) = ids.get(&draft.id.value) {
                        self.problems
                            .add(&draft.id.place, format!("duplicate id `{}`, first used at {first}", draft.id.value));
                        self.resolve(&draft, &settings);
                        continue;
                    }
                    ids.insert(draft.id.value.clone(), draft.id.place.clone());
                    draft.layer = layer;
                    place_row(&mut drafts, draft, &mut self.problems);
                    if ids.len() > ROW_LIMIT {
                        self.problems
                            .add(&name.place, format!("the profile has more than the limit of {ROW_LIMIT} rows"));
                        return None;
                    }
                }
            }
            settings.tables.insert(table.value, table.place);
        }
        for (step, tables) in file.string_lists("steps", &mut self.problems) {
            let Located { value: step, place } = step.name();
            let listed = tables.into_iter().map(|table| table.name().value).collect();
            let value = with_inherited(listed, &step, base.as_deref(), &settings);
            settings.steps.insert(step, Located { value, place });
        }

        #[cfg(any(feature = "codegen", feature = "identify"))]
        self.read_formats(folder, file, &mut settings, layer);

        let rows = drafts.iter().filter_map(|draft| self.resolve(draft, &settings)).collect();
        let mut profile = Profile {
            name: folder.file_name(),
            folder: folder.clone(),
            place: file.place.clone(),
            settings,
            vocabulary: self.vocabulary.clone(),
            rows,
            moves: Vec::new(),
            idle: Default::default(),
            base,
        };
        profile.moves = order::moves(&profile);
        profile.idle = check::profile(&profile, &mut self.problems);
        #[cfg(any(feature = "codegen", feature = "identify"))]
        if profile.settings.formats.is_some() {
            crate::codegen::tables::tree::Tree::new(&profile, None).report(&mut self.problems);
        }
        Some((profile, drafts))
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

    fn read_settings(&mut self, folder: &Source, file: &mut Fields<'_>, base: Option<&Settings>) -> Settings {
        let mut settings = base.cloned().unwrap_or_default();
        if let Some(keys) = file.place_of("unknown-essences") {
            settings.unknown_essences = Located { value: self.essences(file, "unknown-essences"), place: keys };
        }
        if let Some(name) = file.get::<String>("mpeg-rates", &mut self.problems) {
            let read = |loader: &mut Self, file: &mut Fields<'_>| read_mpeg_rates(file, &mut loader.problems);
            settings.rates =
                Some(self.with_file(&folder.join(name.value.trim()), Some(&name.place), read).unwrap_or_default());
        }
        let problems = &mut self.problems;
        if let Some(values) = file.get::<Vec<String>>("apache-bug", problems) {
            for value in &values.value {
                let essence = essence_of(value);
                if !self.vocabulary.is_essence(&essence) || self.vocabulary.is_scriptable(&essence) {
                    problems.add(&values.place, format!("`{value}` must be a MIME type that is not scriptable"));
                }
            }
            settings.apache_bug = values;
        }
        if let Some(edition) = file.get("edition", problems).map(Located::name) {
            settings.edition =
                problems.note(&edition.place, parse_edition(&edition.value, base)).unwrap_or(settings.edition);
        }
        let window =
            if base.is_some() { file.get("window", problems) } else { file.require::<usize>("window", problems) };
        settings.window = match window {
            Some(window) if (1..=WINDOW_LIMIT).contains(&window.value) => window.value,
            Some(window) => {
                problems.add(&window.place, format!("the window must be 1 to {WINDOW_LIMIT} bytes"));
                WINDOW_LIMIT
            }
            None => base.map_or(WINDOW_LIMIT, |base| base.window),
        };
        settings.text_window = base.map_or(settings.window, |base| base.text_window);
        settings.keep_scriptable = file.get("keep-scriptable", problems).is_some_and(|keep| keep.value);
        read_classes(file, &mut settings.classes, problems);
        if !settings.classes.contains_key(BINARY_DATA) {
            problems.add(&file.place, format!("the text scan needs a byte class `{BINARY_DATA}` under [classes]"));
        }
        settings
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

fn read_mpeg_rates(file: &mut Fields<'_>, problems: &mut Problems) -> Rates {
    file.get::<String>("spec", problems);
    Rates {
        mp3: read_rates(file, "mp3-rates", 15, problems),
        mp2_5: read_rates(file, "mp2.5-rates", 15, problems),
        sample: read_rates(file, "sample-rate", 3, problems),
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
