//! Reads a TOML file into the type of its keys, and turns spans into lines.

use std::ops::Range;
use std::prelude::v1::*;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::shape::{PlacedTable, Strings, Table, Text};
use crate::codegen::tables::problem::{Located, Place, Problems, did_you_mean};

const FORMAT: u32 = 1;

pub struct File {
    label: String,
    text: String,
    line_starts: Vec<usize>,
    /// The file is not one of the crate's own, so its records get the closer checks.
    #[cfg_attr(
        not(feature = "codegen"),
        allow(dead_code, reason = "those checks only warn, and loading shows no warning")
    )]
    pub is_a_users: bool,
}

impl File {
    pub fn new(label: String, text: String, is_a_users: bool) -> Self {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { label, text, line_starts, is_a_users }
    }

    /// Every key but `format`. Only the first that is unknown, missing or of the wrong type is reported.
    pub fn keys<T: DeserializeOwned>(&self, problems: &mut Problems) -> Option<T> {
        let mut root = self.parse(problems)?;
        // A newer format may have any keys, so its number is looked at first.
        self.check_format(root.remove("format"), problems)?;
        let Table(keys) = self.deserialize(Spanned::new(0..0, DeValue::Table(root)), problems)?;
        Some(keys)
    }

    fn parse(&self, problems: &mut Problems) -> Option<DeTable<'_>> {
        let (root, errors) = DeTable::parse_recoverable(&self.text);
        let mut last_line = None;
        for error in &errors {
            let place = self.place(error.span().unwrap_or_default());
            // Further errors on a line only echo the first.
            if last_line.replace(place.line) != Some(place.line) {
                problems.add(&place, error.message());
            }
        }
        errors.is_empty().then(|| root.into_inner())
    }

    fn check_format(&self, value: Option<Spanned<DeValue<'_>>>, problems: &mut Problems) -> Option<()> {
        let value = problems.note(&self.start(), value.ok_or("the key `format` is missing".into()))?;
        let place = self.place(value.span());
        let cause = match self.deserialize(value, problems)? {
            FORMAT => return Some(()),
            0 => format!("format 0 does not exist; use format {FORMAT}"),
            newer => format!("format {newer} is newer than this version of mime-sniff, which reads format {FORMAT}"),
        };
        problems.add(&place, cause);
        None
    }

    fn deserialize<T: DeserializeOwned>(&self, value: Spanned<DeValue<'_>>, problems: &mut Problems) -> Option<T> {
        T::deserialize(value.into_deserializer()).map_err(|error| self.report(&error, problems)).ok()
    }

    fn report(&self, error: &toml::de::Error, problems: &mut Problems) {
        // The error prints as its message, and on a second line the keys that lead to it.
        let (message, printed) = (error.message(), error.to_string());
        let keys = printed.strip_prefix(message).unwrap_or_default().trim();
        let message = with_nearest_key(message).unwrap_or_else(|| message.into());
        let cause = if keys.is_empty() { message } else { format!("{keys}: {message}") };
        problems.add(&self.place(error.span().unwrap_or_default()), cause);
    }

    /// The first line, which stands for the top-level table.
    pub fn start(&self) -> Place {
        self.place(0..0)
    }

    pub fn place(&self, span: Range<usize>) -> Place {
        let line = self.line_starts.partition_point(|&start| start <= span.start);
        let rest = self.text[self.line_starts[line - 1]..].trim_start_matches('\u{FEFF}');
        let text = rest.chars().take_while(|c| !matches!(c, '\r' | '\n')).take(160).collect();
        Place { file: self.label.clone(), line, text }
    }

    pub fn locate<T>(&self, value: Spanned<T>) -> Located<T> {
        Located { place: self.place(value.span()), value: value.into_inner() }
    }

    pub fn entry<T>(&self, entry: PlacedTable<T>) -> (Place, T) {
        (self.place(entry.span()), entry.into_inner().0)
    }

    pub fn strings(&self, list: Strings) -> Vec<Located<String>> {
        list.0.into_iter().map(|text| self.locate(text)).collect()
    }

    /// Ids, types and the names of tables and classes ignore case and the spaces around them.
    pub fn name(&self, text: Text) -> Located<String> {
        Located { value: text.get_ref().trim().to_ascii_lowercase(), place: self.place(text.span()) }
    }

    pub fn names(&self, list: Strings) -> Vec<Located<String>> {
        list.0.into_iter().map(|text| self.name(text)).collect()
    }
}

/// serde lists every key that it knows. If one is near to the unknown key, that one says more.
fn with_nearest_key(message: &str) -> Option<String> {
    let (unknown, known) = message.split_once(", expected ").filter(|_| message.starts_with("unknown "))?;
    let hint = did_you_mean(unknown.split('`').nth(1)?, known.split('`').skip(1).step_by(2));
    (!hint.is_empty()).then(|| format!("{unknown}{hint}"))
}
