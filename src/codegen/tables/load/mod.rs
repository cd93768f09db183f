//! Reads TOML into the [model](super::model), and has it checked.

mod browser;
pub(crate) mod document;
#[cfg(any(feature = "codegen", feature = "identify"))]
mod format;
mod profile;
mod row;
mod types;
mod value;
mod vocabulary;

use std::collections::{BTreeMap, BTreeSet};
use std::prelude::v1::*;

use super::model::{Profile, Vocabulary};
use super::problem::Problems;
use super::source::Source;

pub const PROFILE_FILE: &str = "profile.toml";
pub const BROWSER_FILE: &str = "browser.toml";

/// Files as they are about to be, by their labels. `None` is one that is to go.
pub type Unsaved = BTreeMap<String, Option<String>>;

/// A full signatures folder, or the built-in one, from which profiles are loaded.
pub struct Loader {
    /// What all profiles share.
    pub shared: Vocabulary,
    /// That, and the types of the profile being loaded.
    vocabulary: Vocabulary,
    /// The `types.toml` files that are in `vocabulary`. The first is the shared one.
    types_files: Vec<Source>,
    /// The types that the profiles loaded so far have added.
    siblings_types: BTreeSet<String>,
    pub problems: Problems,
    /// Every file that was read.
    pub files: Vec<Source>,
    /// Where a base profile is looked for if it is not beside its extension.
    built_in: Source,
    unsaved: Unsaved,
}

impl Loader {
    /// Reads the types, groups and other shared files in `root`.
    pub fn new(root: &Source, built_in: Source) -> Self {
        Self::with_unsaved(root, built_in, Unsaved::new())
    }

    pub fn with_unsaved(root: &Source, built_in: Source, unsaved: Unsaved) -> Self {
        let mut loader = Self {
            shared: Vocabulary::default(),
            vocabulary: Vocabulary::default(),
            types_files: Vec::new(),
            siblings_types: BTreeSet::new(),
            problems: Problems::default(),
            files: Vec::new(),
            built_in,
            unsaved,
        };
        loader.read_vocabulary(root);
        loader.shared = loader.vocabulary.clone();
        loader
    }

    /// Loads and checks the profile in `folder`. What it returns is whole only if there are no
    /// [`problems`](Self::problems).
    pub fn profile(&mut self, folder: &Source) -> Option<Profile> {
        let last = std::mem::replace(&mut self.vocabulary, self.shared.clone());
        self.siblings_types.extend(last.added_types.into_keys());
        self.types_files.truncate(1);
        self.read_profile(folder, None, 0).map(|(profile, _)| profile)
    }

    fn has_file(&self, source: &Source) -> bool {
        self.unsaved.get(&source.label()).map_or_else(|| source.is_file(), Option::is_some)
    }

    /// Reads `source`, and gives its top-level keys to `read`, which takes those that it knows.
    pub(crate) fn with_file<T>(
        &mut self,
        source: &Source,
        wanted_by: Option<&super::problem::Place>,
        read: impl FnOnce(&mut Self, &mut document::Fields<'_>) -> T,
    ) -> Option<T> {
        self.files.push(source.clone());
        let text = match self.unsaved.get(&source.label()) {
            Some(text) => text.clone().ok_or("the file is to be removed".into()),
            None => source.read(),
        };
        let document = document::Document::new(source.label(), text, wanted_by, &mut self.problems)?;
        let mut fields = document.fields(&mut self.problems)?;
        let value = read(self, &mut fields);
        fields.finish(&mut self.problems);
        Some(value)
    }
}
