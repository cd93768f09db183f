//! Reads TOML into the [model](super::model), and has it checked.
//!
//! Each module derives the types of its files, so serde refuses a key that is unknown or of the
//! wrong type. The module then checks what the values mean, and reports every problem that it finds.

mod browser;
mod catalogue;
mod condition;
mod file;
mod format;
mod names;
mod profile;
mod row;
pub mod shape;
mod structure;
mod types;
mod vocabulary;

use std::collections::BTreeMap;
use std::prelude::v1::*;
use std::rc::Rc;

use serde::de::DeserializeOwned;

use self::file::File;
use self::format::Records;
use super::model::{Profile, Vocabulary};
use super::problem::{Place, Problems};
use super::source::Source;

pub const PROFILE_FILE: &str = "profile.toml";
pub const CATALOGUE_FILE: &str = "catalogue.toml";
pub const BROWSER_FILE: &str = "browser.toml";

/// Files as they are about to be, by their labels. `None` is one that is to go.
pub type Unsaved = BTreeMap<String, Option<String>>;

/// A full signatures folder, or the built-in one, from which profiles are loaded.
pub struct Loader {
    /// What all profiles share.
    pub shared: Vocabulary,
    /// The shared vocabulary, and the types of the profile being loaded.
    vocabulary: Vocabulary,
    /// The `types.toml` files that are in `vocabulary`. The first is the shared one.
    types_files: Vec<Source>,
    /// Whether a shared file could not be read.
    lacks_shared_file: bool,
    /// Whether that, or a file of the profile being loaded, could not be. Whatever names something
    /// in such a file would be misjudged, so loading stops early.
    lacks_file: bool,
    /// Each is read once, though the vocabulary and two profiles need it.
    catalogues: Vec<(Source, Rc<Records>)>,
    pub problems: Problems,
    /// Whether each match is held against the earlier ones, which is too slow for every build.
    pub checks_order: bool,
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
            lacks_shared_file: false,
            lacks_file: false,
            catalogues: Vec::new(),
            problems: Problems::default(),
            checks_order: false,
            files: Vec::new(),
            built_in,
            unsaved,
        };
        loader.read_vocabulary(root);
        loader.shared = loader.vocabulary.clone();
        loader.lacks_shared_file = loader.lacks_file;
        loader
    }

    /// Loads and checks the profile in `folder`. What it returns is whole only if there are no
    /// [`problems`](Self::problems).
    pub fn profile(&mut self, folder: &Source) -> Option<Profile> {
        self.vocabulary = self.shared.clone();
        self.types_files.truncate(1);
        self.lacks_file = self.lacks_shared_file;
        let (profile, _) = self.read_profile(folder, None, 0)?;
        #[cfg(feature = "codegen")]
        if self.is_a_users(folder) && self.problems.is_empty() {
            super::check::records::check(&profile, self.checks_order, &mut self.problems);
        }
        Some(profile)
    }

    /// The crate's own tables are built in, except for its build script, which has them on disk.
    fn is_a_users(&self, source: &Source) -> bool {
        matches!((source, &self.built_in), (Source::Disk(_), Source::BuiltIn(..)))
    }

    fn has_file(&self, source: &Source) -> bool {
        self.unsaved.get(&source.label()).map_or_else(|| source.is_file(), Option::is_some)
    }

    /// The file and its keys. `wanted_by` is the line to blame if it cannot be opened.
    pub fn read<T: DeserializeOwned>(&mut self, source: &Source, wanted_by: Option<&Place>) -> Option<(File, T)> {
        let file = self.open(source, wanted_by);
        let keys = file.as_ref().and_then(|file| file.keys(&mut self.problems));
        self.lacks_file |= keys.is_none();
        file.zip(keys)
    }

    fn open(&mut self, source: &Source, wanted_by: Option<&Place>) -> Option<File> {
        self.files.push(source.clone());
        let label = source.label();
        let text = match self.unsaved.get(&label) {
            Some(text) => text.clone().ok_or("the file is to be removed".into()),
            None => source.read(),
        };
        let text = match wanted_by {
            Some(place) => self.problems.note(place, text.map_err(|cause| format!("{label}: {cause}"))),
            None => self.problems.note(&Place::file(&label), text),
        };
        Some(File::new(label, text?, self.is_a_users(source)))
    }
}
