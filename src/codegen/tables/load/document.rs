//! Reads a TOML file key by key, so that one run reports every problem and its line.

use std::ops::Range;
use std::prelude::v1::*;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::value::FromToml;
use crate::codegen::tables::problem::{Located, Place, Problems};

const FORMAT: u32 = 1;

pub struct Document {
    label: String,
    text: String,
    line_starts: Vec<usize>,
}

impl Document {
    /// `wanted_by` is the line to blame if the file cannot be read.
    pub fn new(
        label: String,
        text: Result<String, String>,
        wanted_by: Option<&Place>,
        problems: &mut Problems,
    ) -> Option<Self> {
        let text = match wanted_by {
            Some(place) => problems.note(place, text.map_err(|cause| format!("{label}: {cause}"))),
            None => problems.note(&Place::file(&label), text),
        }?;
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Some(Self { label, text, line_starts })
    }

    /// The top-level keys, if the file is TOML in a format that this version reads.
    pub fn fields(&self, problems: &mut Problems) -> Option<Fields<'_>> {
        let (table, errors) = DeTable::parse_recoverable(&self.text);
        let mut last_line = None;
        for error in &errors {
            let place = self.place(error.span().unwrap_or_default());
            // Further errors on a line only echo the first.
            if last_line.replace(place.line) != Some(place.line) {
                problems.add(&place, error.message());
            }
        }
        if !errors.is_empty() {
            return None;
        }
        let mut fields =
            Fields { document: self, place: self.place(0..0), table: table.into_inner(), known: Vec::new() };
        match fields.require::<u32>("format", problems) {
            Some(Located { value, place }) if value != FORMAT => {
                let hint = if value > FORMAT {
                    "is newer than this version of mime-sniff, which reads"
                } else {
                    "does not exist; use"
                };
                problems.add(&place, format!("format {value} {hint} format {FORMAT}"));
                None
            }
            _ => Some(fields),
        }
    }

    fn place(&self, span: Range<usize>) -> Place {
        let line = self.line_starts.partition_point(|&start| start <= span.start);
        let rest = self.text[self.line_starts[line - 1]..].trim_start_matches('\u{FEFF}');
        let text = rest.chars().take_while(|c| !matches!(c, '\r' | '\n')).take(160).collect();
        Place { file: self.label.clone(), line, text }
    }
}

/// A TOML table whose keys are taken one at a time. [`Fields::finish`] reports the rest.
pub struct Fields<'a> {
    document: &'a Document,
    table: DeTable<'a>,
    known: Vec<&'static str>,
    pub place: Place,
}

impl<'a> Fields<'a> {
    pub fn get<T: FromToml>(&mut self, key: &'static str, problems: &mut Problems) -> Option<Located<T>> {
        let value = self.take(key)?;
        self.decode(key, value, problems)
    }

    pub fn require<T: FromToml>(&mut self, key: &'static str, problems: &mut Problems) -> Option<Located<T>> {
        if !self.has(key) {
            problems.add(&self.place, format!("the key `{key}` is missing"));
        }
        self.get(key, problems)
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    pub fn place_of(&mut self, key: &'static str) -> Option<Place> {
        let place = self.table.get(key).map(|value| self.document.place(value.span()));
        if place.is_none() {
            self.known.push(key);
        }
        place
    }

    /// Leaves the remaining keys unread and unreported.
    pub fn skip_rest(&mut self) {
        self.table.clear();
    }

    /// A string, or each string of a list with its own line.
    pub fn strings(&mut self, key: &'static str, problems: &mut Problems) -> Vec<Located<String>> {
        self.take(key).map(|value| self.decode_strings(key, value, problems)).unwrap_or_default()
    }

    /// The entries of `[key]`, each a string or a list of strings.
    pub fn string_lists(
        &mut self,
        key: &'static str,
        problems: &mut Problems,
    ) -> Vec<(Located<String>, Vec<Located<String>>)> {
        let entries = self.entries(key, problems).into_iter();
        entries.map(|(name, value)| (name, self.decode_strings(key, value, problems))).collect()
    }

    /// The entries of `[key]`, each a table.
    pub fn named_tables(&mut self, key: &'static str, problems: &mut Problems) -> Vec<(String, Fields<'a>)> {
        let entries = self.entries(key, problems).into_iter();
        entries
            .filter_map(|(name, value)| Some((name.value.clone(), self.nested(&name.value, value, problems)?)))
            .collect()
    }

    /// Each `[[key]]`.
    pub fn tables(&mut self, key: &'static str, problems: &mut Problems) -> Vec<Fields<'a>> {
        let Some(value) = self.take(key) else { return Vec::new() };
        let place = self.document.place(value.span());
        let DeValue::Array(items) = value.into_inner() else {
            problems.add(&place, format!("write each `{key}` under `[[{key}]]`"));
            return Vec::new();
        };
        items.into_iter().filter_map(|item| self.nested(key, item, problems)).collect()
    }

    pub fn finish(self, problems: &mut Problems) {
        for key in self.table.keys() {
            let cause = format!("unknown key `{}`; the keys here are {}", key.get_ref(), self.known.join(", "));
            problems.add(&self.document.place(key.span()), cause);
        }
    }

    fn take(&mut self, key: &'static str) -> Option<Spanned<DeValue<'a>>> {
        self.known.push(key);
        self.table.remove(key)
    }

    /// In file order, whichever order `toml` keeps.
    fn entries(&mut self, key: &'static str, problems: &mut Problems) -> Vec<(Located<String>, Spanned<DeValue<'a>>)> {
        let nested = self.take(key).and_then(|value| self.nested(key, value, problems));
        let mut entries: Vec<_> = nested.into_iter().flat_map(|fields| fields.table).collect();
        entries.sort_by_key(|(name, _)| name.span().start);
        let locate = |name: Spanned<std::borrow::Cow<'_, str>>| Located {
            place: self.document.place(name.span()),
            value: name.into_inner().into_owned(),
        };
        entries.into_iter().map(|(name, value)| (locate(name), value)).collect()
    }

    fn nested(&self, key: &str, value: Spanned<DeValue<'a>>, problems: &mut Problems) -> Option<Fields<'a>> {
        let place = self.document.place(value.span());
        let DeValue::Table(table) = value.into_inner() else {
            problems.add(&place, format!("`{key}` must be a table"));
            return None;
        };
        Some(Fields { document: self.document, table, known: Vec::new(), place })
    }

    fn decode<T: FromToml>(
        &self,
        key: &str,
        value: Spanned<DeValue<'a>>,
        problems: &mut Problems,
    ) -> Option<Located<T>> {
        let place = self.document.place(value.span());
        let result = T::from_toml(value.get_ref()).map_err(|cause| format!("`{key}`: {cause}"));
        let value = problems.note(&place, result)?;
        Some(Located { value, place })
    }

    fn decode_strings(&self, key: &str, value: Spanned<DeValue<'a>>, problems: &mut Problems) -> Vec<Located<String>> {
        let items = match value.get_ref() {
            DeValue::Array(items) => items.to_vec(),
            _ => vec![value],
        };
        items.into_iter().filter_map(|item| self.decode(key, item, problems)).collect()
    }
}

impl Located<String> {
    /// Ids, types and the names of tables and classes ignore case and the spaces around them.
    pub fn name(self) -> Self {
        Self { value: self.value.trim().to_ascii_lowercase(), place: self.place }
    }
}
