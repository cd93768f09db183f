//! What `identify` and `accept` share: which formats they know, and how they examine a file.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use mime_sniff::__private::tree::Reason;
use mime_sniff::__private::{Claimed, Trace, Wanted};
use mime_sniff::codegen::interpret_formats;
use mime_sniff::codegen::tables::tree::Tree;
use mime_sniff::{Cause, Claim, Finding, Format, Identifier, Inspection, MimeType, ReadAt};
use serde_json::{Map, Value};

use crate::folder::Folder;
use crate::output::Output;
use crate::pasted;
use crate::reader::Input;
use crate::rules::Rules;
use crate::spool::Spool;

#[derive(clap::Args)]
pub struct Formats {
    /// Add the rows and formats in this folder, with no build
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// The profile in that folder, if it has several
    #[arg(long, value_name = "NAME", requires = "dir")]
    profile: Option<String>,
}

impl Formats {
    pub fn identifier(&self, out: &mut Output) -> Option<Identifier> {
        match self.dir {
            None => Some(Identifier::BUILT_IN),
            Some(_) => self.with_tree(out, interpret_formats),
        }
    }

    /// The identifier, and its rules if they are to be explained.
    pub fn with_rules(&self, explains: bool, out: &mut Output) -> Option<(Identifier, Option<Rules>)> {
        match explains {
            true => self.with_tree(out, |tree| (interpret_formats(tree), Some(Rules::of(tree)))),
            false => self.identifier(out).map(|identifier| (identifier, None)),
        }
    }

    pub fn with_tree<T>(&self, out: &mut Output, job: impl FnOnce(&Tree<'_>) -> T) -> Option<T> {
        Folder::new(self.dir.as_deref(), out)?.with_tree(self.profile.as_deref(), out, job)
    }
}

/// A file or a pipe, which can be read at any offset.
pub type WholeFile = dyn ReadAt<Error = io::Error>;

pub fn whole_file(input: Input) -> Box<WholeFile> {
    match input {
        Input::File(file) => Box::new(file),
        Input::Slow(pipe) => Box::new(Spool::new(pipe)),
    }
}

/// What was found in a file.
pub struct Examined {
    pub inspection: Inspection,
    /// Each format on the way to the file's own, and the rule that led to it.
    pub steps: Vec<(Format, Reason)>,
}

/// The claim counts only for the charset.
pub fn examine(identifier: Identifier, file: &mut WholeFile, claim: Claim<'_>, wanted: Wanted) -> io::Result<Examined> {
    let mut trace = Trace { wanted, steps: Vec::new() };
    let inspection = identifier.examine_at(file, &mut Claimed { claim, job: &mut trace })?;
    Ok(Examined { inspection, steps: trace.steps })
}

/// The keys that tell what a file holds. They are null or empty if it was not inspected.
pub fn inspection_json(inspection: Option<Inspection>) -> Map<String, Value> {
    let findings = Value::from_iter(inspection.into_iter().flat_map(Inspection::findings).map(Finding::as_str));
    let (width, height) = inspection.and_then(Inspection::dimensions).unzip();
    Map::from_iter([
        ("findings".into(), findings),
        ("cause".into(), inspection.and_then(Inspection::cause).map(Cause::as_str).into()),
        ("charset".into(), inspection.and_then(Inspection::charset).into()),
        ("width".into(), width.into()),
        ("height".into(), height.into()),
    ])
}

/// A claim that is no type claims nothing, which a user who mistyped one would not notice.
pub fn check_claimed(claimed: Option<&str>, out: &mut Output) {
    let Some(claimed) = claimed.filter(|claimed| !claimed.trim().is_empty()) else { return };
    if let Some(mistake) = pasted::header(b"Content-Type", claimed.as_bytes()) {
        out.warn(format_args!("--claimed: {}; give the type alone", mistake.cause));
    } else if let Err(error) = MimeType::parse(claimed) {
        out.warn(format_args!("--claimed `{claimed}`: {error}"));
    }
}

/// The entries of `--allow`. A comma also parts them.
pub fn entries<'a>(allow: &'a [String], out: &mut Output) -> Vec<&'a str> {
    for value in allow.iter().filter(|value| value.contains(',')) {
        out.warn(format_args!("--allow `{value}`: this is read as several entries; give --allow once for each"));
    }
    allow.iter().flat_map(|value| value.split(',')).collect()
}

/// The name that a path claims for its file. Standard input claims none.
pub fn file_name(path: &Path) -> Option<Cow<'_, str>> {
    path.file_name().filter(|_| path != Path::new("-")).map(|name| name.to_string_lossy())
}
