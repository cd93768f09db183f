//! The public entry points, for other crates' build scripts and for loading at run time.

use std::fmt;
use std::path::Path;
use std::prelude::v1::*;

use super::built_in;
use super::tables::load::Loader;
use super::tables::model::Profile;
use super::tables::source::Source;
#[cfg(feature = "codegen")]
use super::{active_types, cargo, emit};

/// Compiles the profile in `folder` to the file `name` in `OUT_DIR`.
///
/// Cargo is told to run the build script again when a table changes. If the tables have problems,
/// each is reported to Cargo with its file and line, and the build fails. Warnings are reported
/// likewise, and do not fail it.
#[cfg(feature = "codegen")]
pub fn build(folder: impl AsRef<Path>, name: &str) {
    let (code, mut loader) = compile(folder.as_ref());
    cargo::watch(folder.as_ref());
    for file in &loader.files {
        if let Source::Disk(path) = file {
            cargo::watch(path);
        }
    }
    if let Some(code) = code {
        cargo::write(name, &code, &mut loader.problems);
    }
    cargo::report(&loader.problems);
}

/// Returns the Rust that [`build`] would write, and tells Cargo nothing, not even the warnings.
///
/// # Errors
///
/// If a table cannot be read or breaks a rule. The error lists every problem.
#[cfg(feature = "codegen")]
pub fn generate(folder: impl AsRef<Path>) -> Result<String, Error> {
    let (code, loader) = compile(folder.as_ref());
    code.ok_or_else(|| Error(loader.problems.to_string()))
}

#[cfg(feature = "codegen")]
fn compile(folder: &Path) -> (Option<String>, Loader) {
    let (profile, loader) = load(folder);
    (profile.map(|profile| emit::downstream(&profile, &active_types()).to_string()), loader)
}

#[cfg(feature = "identify")]
impl crate::identify::Identifier {
    /// The formats of the profile in `folder`, which extends `identify`, with no build. It needs the feature `load`.
    ///
    /// The answers are those of the `IDENTIFIER` that `codegen` compiles from the same folder. Formats borrow their
    /// names for as long as the program runs, so the tables are never freed: load a folder once.
    ///
    /// # Errors
    ///
    /// If a table cannot be read or breaks a rule, or if the profile has no formats. The error lists every problem.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let (profile, mut loader) = load(folder.as_ref());
        let Some(profile) = profile else { return Err(Error(loader.problems.to_string())) };
        if profile.settings.formats.is_none() {
            loader.problems.add(&profile.place, "the profile has no formats: give it `extends = \"identify\"`");
            return Err(Error(loader.problems.to_string()));
        }
        Ok(super::interpret_formats(&super::tables::tree::Tree::new(&profile, None)))
    }
}

/// The profile, if it is sound.
#[cfg_attr(not(any(feature = "codegen", feature = "identify")), expect(dead_code, reason = "nothing takes a profile"))]
fn load(folder: &Path) -> (Option<Profile>, Loader) {
    let mut loader = Loader::new(&built_in(), built_in());
    let profile = loader.profile(&Source::Disk(folder.into())).filter(|_| loader.problems.is_empty());
    (profile, loader)
}

/// The problems in a folder of tables. It prints as one `file:line: cause` a line.
#[derive(Debug)]
pub struct Error(pub(super) String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
