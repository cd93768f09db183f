//! Loading a folder of tables at run time, as `mime-sniff --dir` does.

use std::path::Path;
use std::prelude::v1::*;

use super::Error;
use super::folder::{Folder, Report};
use super::tables::problem::{Problems, printable};
#[cfg(feature = "identify")]
use crate::identify::Identifier;
use crate::sniff::Sniffer;

/// The rows of a profile in `folder`, with no build.
///
/// `profile` picks one, if the folder has several. `warn` is given each fault with which the tables still load. Answers borrow
/// their names for as long as the program runs, so the tables are never freed: load a folder once.
///
/// # Errors
///
/// If there is no such profile, or if a table cannot be read or breaks a rule. The error lists every problem.
pub fn load_sniffer(folder: impl AsRef<Path>, profile: Option<&str>, warn: impl FnMut(&str)) -> Result<Sniffer, Error> {
    load(folder.as_ref(), warn, |folder, faults| Some(super::interpret(&folder.load_for_sniffing(profile, faults)?)))
}

/// As [`load_sniffer`], for the profile's formats. One that has no formats adds its rows to the built-in ones.
///
/// # Errors
///
/// The same.
#[cfg(feature = "identify")]
pub fn load_identifier(
    folder: impl AsRef<Path>,
    profile: Option<&str>,
    warn: impl FnMut(&str),
) -> Result<Identifier, Error> {
    load(folder.as_ref(), warn, |folder, faults| folder.with_tree(profile, faults, super::interpret_formats))
}

fn load<T, W: FnMut(&str)>(
    path: &Path,
    warn: W,
    job: impl FnOnce(&Folder, &mut Faults<W>) -> Option<T>,
) -> Result<T, Error> {
    let mut faults = Faults { errors: Vec::new(), warn };
    let loaded = Folder::new(Some(path), &mut faults).and_then(|folder| job(&folder, &mut faults));
    loaded.ok_or_else(|| Error(faults.errors.join("\n")))
}

struct Faults<W> {
    errors: Vec<String>,
    warn: W,
}

impl<W: FnMut(&str)> Report for Faults<W> {
    fn error(&mut self, cause: &str) {
        self.errors.push(printable(cause));
    }

    fn warning(&mut self, cause: &str) {
        (self.warn)(&printable(cause));
    }

    fn problems(&mut self, problems: &Problems) {
        self.errors.extend(problems.iter().map(ToString::to_string));
        problems.warnings().for_each(|problem| (self.warn)(&problem.to_string()));
    }
}
