//! Table files and their rows.

use std::prelude::v1::*;

use serde::Deserialize;
use toml::Spanned;

use super::Loader;
use super::file::File;
use super::shape::{PlacedTable, PlacedTables, Strings, Text};
use crate::codegen::tables::model::{Call, Class, Rates, Row, Settings, Takes};
use crate::codegen::tables::pattern::{Pattern, Spelling, parse_mask};
use crate::codegen::tables::problem::{Located, Place, Problems, did_you_mean};
use crate::codegen::tables::source::Source;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TableFile {
    spec: String,
    window: Option<Spanned<u32>>,
    row: PlacedTables<RowKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RowKeys {
    id: Text,
    #[serde(rename = "type")]
    essence: Option<Text>,
    pattern: Option<Text>,
    mask: Option<Text>,
    ignore: Option<Text>,
    algorithm: Option<Text>,
    values: Option<Strings>,
    before: Option<Text>,
    spec: Option<String>,
    note: Option<String>,
    sample: Option<String>,
    identify: Option<bool>,
    table: Option<Text>,
}

/// What the file or the record around a row says of it.
#[derive(Clone, Copy)]
pub(super) struct RowDefaults<'a> {
    pub table: &'a str,
    pub spec: &'a str,
    /// Only a record gives the type.
    pub essence: Option<&'a str>,
}

/// A row as written. An extension may redefine the classes that it names, so each profile
/// resolves it anew.
#[derive(Clone)]
pub struct Draft {
    pub id: Located<String>,
    pub table: String,
    pub before: Option<Located<String>>,
    essence: Option<Located<String>>,
    pattern: Option<Located<String>>,
    mask: Option<Located<String>>,
    ignore: Option<Located<String>>,
    algorithm: Option<Located<String>>,
    values: Vec<String>,
    pub window: usize,
    pub layer: usize,
    spec: String,
    note: String,
    pub sample: Option<String>,
    is_for_identify: bool,
}

impl Loader {
    pub(super) fn read_table(&mut self, source: &Source, wanted_by: &Place, table: &str, window: usize) -> Vec<Draft> {
        let Some((file, keys)) = self.read::<TableFile>(source, Some(wanted_by)) else { return Vec::new() };
        let (own, problems) = (keys.window.map(|own| file.locate(own)), &mut self.problems);
        if let Some(own) = own.as_ref().filter(|own| own.value as usize > window) {
            problems.add(&own.place, format!("a table's window cannot exceed its profile's, which is {window}"));
        }
        let window = own.map_or(window, |own| own.value as usize);
        let defaults = RowDefaults { table, spec: &keys.spec, essence: None };
        keys.row.0.into_iter().map(|entry| Draft { window, ..read_row(&file, entry, defaults, problems) }).collect()
    }

    pub(super) fn resolve(&mut self, draft: &Draft, settings: &Settings) -> Option<Row> {
        // Resolve every part before giving up, so that each one's problem is reported.
        let essence = draft.essence.clone().and_then(|name| self.registered(name));
        let pattern = resolve_pattern(draft, settings, &mut self.problems);
        let ignore = draft.ignore.as_ref().map(|name| self.problems.note(&name.place, class(settings, &name.value)));
        let call = draft.algorithm.as_ref().map(|name| self.resolve_call(name, draft, settings));
        let (mut pattern, ignore, call) = (pattern?, transpose(ignore)?, transpose(call)?);
        if let Some(call) = &call {
            pattern = pattern.and(&self.vocabulary.algorithms[&call.name].pattern);
        }
        let ignored = ignore.as_ref().map(|class| class.bytes).unwrap_or_default();
        let place = &draft.pattern.as_ref().unwrap_or(&draft.id).place;
        let id = &draft.id.value;
        let cause = if pattern.len > draft.window {
            format!("row `{id}` is {} bytes long, longer than the window of {}", pattern.len, draft.window)
        } else if pattern.is_impossible() {
            format!("row `{id}` never matches: its algorithm starts from other bytes than its pattern")
        } else if pattern.at(0).is_subset(ignored) {
            format!("row `{id}` never matches: its first byte is among those that it ignores")
        } else {
            return Some(Row {
                id: id.clone(),
                table: draft.table.clone(),
                essence: essence?,
                pattern,
                pattern_text: draft.pattern.clone().map(|text| text.value),
                mask_text: draft.mask.as_ref().map(|mask| tidy(&mask.value)),
                ignore,
                algorithm: call,
                window: draft.window,
                spec: draft.spec.clone(),
                note: draft.note.clone(),
                sample: draft.sample.clone(),
                is_for_identify: draft.is_for_identify,
                place: draft.id.place.clone(),
                layer: draft.layer,
            });
        };
        self.problems.add(place, cause);
        None
    }

    fn registered(&mut self, name: Located<String>) -> Option<String> {
        let place = name.place.clone();
        let essence = self.essence(name)?;
        if self.vocabulary.types.contains_key(&essence) {
            return Some(essence);
        }
        let owner = self.vocabulary.lookup(&essence);
        let hint = owner.map_or("add it to types.toml".into(), |(owner, _)| format!("it is an alias of `{owner}`"));
        self.problems.add(&place, format!("unregistered type `{essence}`: {hint}"));
        None
    }

    fn resolve_call(&mut self, name: &Located<String>, draft: &Draft, settings: &Settings) -> Option<Call> {
        let call = || {
            let name = name.value.clone();
            let algorithms = &self.vocabulary.algorithms;
            let Some(algorithm) = algorithms.get(&name) else {
                let known: Vec<_> = algorithms.keys().map(String::as_str).collect();
                return Err(format!(
                    "unknown algorithm `{name}`; expected {}{}",
                    known.join(", "),
                    did_you_mean(&name, &known)
                ));
            };
            let values = if draft.values.is_empty() { &algorithm.values } else { &draft.values }.clone();
            let mut rates = None;
            match algorithm.takes {
                Takes::Values { most, len: (low, high) } => {
                    if !(1..=most).contains(&values.len())
                        || values.iter().any(|value| !(low..=high).contains(&value.len()))
                    {
                        return Err(format!("`{name}` needs 1 to {most} `values`, each of {low} to {high} bytes"));
                    }
                }
                _ if !values.is_empty() => return Err(format!("`{name}` takes no `values`")),
                Takes::Rates => {
                    let all = settings.rates.clone().ok_or(format!("`{name}` needs `mpeg-rates` in profile.toml"))?;
                    rates = Some(Rates { mp3: algorithm.bit_rates.clone().unwrap_or(all.mp3), ..all });
                }
                Takes::Nothing => {}
            }
            let class = algorithm.class.as_ref().map(|name| class(settings, name)).transpose()?;
            Ok(Call { name, values, class: class.map(|class| class.bytes), rates })
        };
        let call = call();
        self.problems.note(&name.place, call)
    }
}

/// A row's window and layer are those of the profile that takes it.
pub(super) fn read_row(
    file: &File,
    entry: PlacedTable<RowKeys>,
    defaults: RowDefaults<'_>,
    problems: &mut Problems,
) -> Draft {
    let (place, row) = file.entry(entry);
    let faults = [
        (row.essence.is_none() && defaults.essence.is_none(), "a row needs a `type`"),
        (row.essence.is_some() && defaults.essence.is_some(), "a record's row takes its `type` from the record"),
        (row.table.is_some() && defaults.essence.is_none(), "only a record's row can name its `table`"),
        (row.pattern.is_none() && row.algorithm.is_none(), "a row needs a `pattern` or an `algorithm`"),
        (row.mask.is_some() && row.pattern.is_none(), "`mask` needs `pattern`"),
        (row.values.is_some() && row.algorithm.is_none(), "`values` needs `algorithm`"),
        (row.ignore.is_some() && row.algorithm.is_some(), "a row cannot have both `ignore` and `algorithm`"),
    ];
    faults.into_iter().filter(|(is_there, _)| *is_there).for_each(|(_, cause)| problems.add(&place, cause));
    let id = file.name(row.id);
    if id.value.is_empty() || !id.value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte)) {
        problems.add(&id.place, format!("the id `{}` must be letters, digits, `-`, `_` and `.`", id.value));
    }
    Draft {
        id,
        table: row.table.map_or(defaults.table.into(), |table| file.name(table).value),
        before: row.before.map(|id| file.name(id)),
        essence: defaults
            .essence
            .map(|name| Located { value: name.into(), place })
            .or(row.essence.map(|name| file.name(name))),
        pattern: row.pattern.map(|text| file.locate(text)),
        mask: row.mask.map(|text| file.locate(text)),
        ignore: row.ignore.map(|name| file.name(name)),
        algorithm: row.algorithm.map(|name| file.name(name)),
        values: row.values.unwrap_or_default().values(),
        window: 0,
        layer: 0,
        spec: row.spec.unwrap_or(defaults.spec.into()),
        sample: row.sample,
        is_for_identify: row.identify.unwrap_or(true),
        note: row.note.unwrap_or_default(),
    }
}

fn resolve_pattern(draft: &Draft, settings: &Settings, problems: &mut Problems) -> Option<Pattern> {
    let Some(text) = &draft.pattern else { return draft.algorithm.as_ref().map(|_| Pattern::default()) };
    let abbreviated = |item: &str| Class::abbreviated(&settings.classes, item).map(|class| class.bytes);
    let spelling = problems.note(&text.place, Spelling::parse(&text.value, abbreviated));
    let mask = draft.mask.as_ref().map(|mask| problems.note(&mask.place, parse_mask(&mask.value)));
    let place = &draft.mask.as_ref().unwrap_or(text).place;
    problems.note(place, spelling?.masked(transpose(mask)?.as_deref()))
}

fn class(settings: &Settings, name: &str) -> Result<Class, String> {
    settings.classes.get(name).cloned().ok_or_else(|| format!("the profile has no byte class `{name}`"))
}

/// An optional key that may have failed: `None` if it did.
fn transpose<T>(optional: Option<Option<T>>) -> Option<Option<T>> {
    optional.map_or(Some(None), |value| value.map(Some))
}

/// Hex in upper case, with single spaces.
fn tidy(hex: &str) -> String {
    hex.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_uppercase()
}
