//! Tables once they are loaded: inheritance applied, notation resolved.

mod browser;
mod format;
mod row;
mod vocabulary;

use std::collections::{BTreeMap, BTreeSet};
use std::prelude::v1::*;

pub use browser::{Browser, LOADS_AS, Start};
pub use format::{BINARY, Condition, EMPTY, Format, Formats, IDENTIFY, Match, NOT_TEXT, TEXT, Test};
pub use row::{ALGORITHMS, Algorithm, Call, Rates, Row, Takes, ZIP_ENTRY, whole_zip_name};
pub use vocabulary::{Class, GROUPS, Group, NAME_LISTS, Type, Vocabulary, essence_of};

use super::problem::{Located, Place};
use super::source::Source;
use crate::matcher::list::{Edition, List};

/// The table that runs when the sniff-scriptable flag is set.
pub const SCRIPTABLE: &str = "scriptable";
/// The table that runs when the supplied type is HTML.
pub const FEED: &str = "feed";
/// The class that the text scan looks for.
pub const BINARY_DATA: &str = "binary-data";

/// Each built-in profile, and the feature that compiles it.
pub const PROFILES: [(&str, Option<&str>); 4] = [
    ("standard", None),
    ("extended", Some("extended")),
    ("whatwg-2018", Some("legacy")),
    ("html5-2007", Some("legacy")),
];

/// The steps that `[steps]` may list.
pub const STEPS: [&str; 6] = ["unknown", "text-or-binary", "image", "audio-video", "font", "archive"];
/// In a step's list, this stands for the tables that the base tries there and the list does not name.
pub const INHERITED: &str = "...";

/// The keys of `profile.toml` that are not rows.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub edition: Edition,
    pub window: usize,
    /// What the text scan sees: the window of the profile at the root of `extends`.
    pub text_window: usize,
    pub keep_scriptable: bool,
    pub unknown_essences: Located<Vec<String>>,
    pub apache_bug: Located<Vec<String>>,
    pub rates: Option<Rates>,
    pub classes: BTreeMap<String, Class>,
    pub tables: BTreeMap<String, Place>,
    pub steps: BTreeMap<String, Located<Vec<String>>>,
    /// `None` unless the profile or a base of it lists files of formats.
    pub formats: Option<Formats>,
    /// The entries of a policy's list, for which alone the formats are compiled.
    pub only: Option<Located<Vec<Located<String>>>>,
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub name: String,
    pub folder: Source,
    pub place: Place,
    pub settings: Settings,
    pub vocabulary: Vocabulary,
    /// As written: in order within each table.
    pub rows: Vec<Row>,
    /// The rows that go ahead of their written place, in the order in which they were moved.
    pub moves: Vec<Move>,
    /// The ids of the rows that the checks found unreachable.
    pub idle: BTreeSet<String>,
    pub base: Option<Box<Profile>>,
}

/// A row that goes ahead of the inherited rows that would leave it nothing to match.
#[derive(Clone, Debug)]
pub struct Move {
    pub sequence: &'static str,
    pub id: String,
    /// The ids of those rows.
    pub ahead_of: Vec<String>,
    /// The row's index in the sequence before the move, and after it.
    pub from: usize,
    pub to: usize,
}

/// The name of each list of rows that is tried in order. The two that are no steps are tables.
pub fn sequence_names() -> impl DoubleEndedIterator<Item = &'static str> {
    [SCRIPTABLE].into_iter().chain(STEPS).chain([FEED])
}

impl Profile {
    /// How many profiles it extends.
    pub fn layer(&self) -> usize {
        self.chain().count() - 1
    }

    /// Itself, and then each profile that it extends.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |profile| profile.base.as_deref())
    }

    pub fn table(&self, name: &str) -> Vec<&Row> {
        self.rows.iter().filter(|row| row.table == name).collect()
    }

    pub fn step_tables<'a>(&'a self, step: &'a str) -> Vec<&'a str> {
        match self.settings.steps.get(step) {
            Some(tables) => tables.value.iter().map(String::as_str).collect(),
            None => vec![step],
        }
    }

    /// The rows of one of the [`sequence_names`], before any is moved.
    pub fn written(&self, sequence: &str) -> Vec<&Row> {
        self.step_tables(sequence).into_iter().flat_map(|table| self.table(table)).collect()
    }

    /// The same rows in match order.
    pub fn sequence(&self, name: &str) -> Vec<&Row> {
        let mut rows = self.written(name);
        for Move { from, to, .. } in self.moves.iter().filter(|moved| moved.sequence == name) {
            rows[*to..=*from].rotate_right(1);
        }
        rows
    }

    /// The rows that the library tries under this name, in order.
    pub fn list(&self, list: List) -> Vec<&Row> {
        match list {
            List::UnknownScriptable => [self.sequence(SCRIPTABLE), self.sequence("unknown")].concat(),
            List::Unknown => self.sequence("unknown"),
            List::TextOrBinary => self.sequence("text-or-binary"),
            List::Image => self.sequence("image"),
            List::AudioVideo => self.sequence("audio-video"),
            List::Font => self.sequence("font"),
            List::Archive => self.sequence("archive"),
            List::Feed => self.sequence(FEED),
            List::ImageOverScriptable => self.step_over_scriptable("image"),
            List::AudioVideoOverScriptable => self.step_over_scriptable("audio-video"),
            List::FontOverScriptable => self.step_over_scriptable("font"),
        }
    }

    /// Feed rows bring back the step that tries them.
    pub fn edition(&self) -> Edition {
        match self.settings.edition {
            Edition::Whatwg if !self.table(FEED).is_empty() => Edition::WhatwgWithFeeds,
            edition => edition,
        }
    }

    /// The rows of a context's step when the supplied type is scriptable. A match there takes that
    /// type away, so an extension must match all that its base does, and with `keep-scriptable`
    /// no more.
    fn step_over_scriptable(&self, step: &str) -> Vec<&Row> {
        let Some(base) = &self.base else { return self.sequence(step) };
        let mut rows = if self.settings.keep_scriptable { Vec::new() } else { self.sequence(step) };
        let mut inherited = base.step_over_scriptable(step);
        inherited.retain(|old| !rows.iter().any(|row| row.matches_as(old)));
        rows.append(&mut inherited);
        rows
    }

    /// The most bytes that any row or the text scan looks at.
    pub fn window(&self) -> usize {
        self.base.as_ref().map_or(0, |base| base.window()).max(self.settings.window)
    }
}
