//! Formats and their matches, as they are written.

use std::collections::BTreeMap;
use std::prelude::v1::*;

use super::Row;
use crate::catalogue::fact::{Detail, Fact, Finding, Structure};
use crate::catalogue::tables::Number;
use crate::codegen::tables::pattern::Pattern;
use crate::codegen::tables::problem::{Located, Place};

/// The built-in profile that has the formats.
pub const IDENTIFY: &str = "identify";
/// The class of the bytes that make a file binary.
pub const NOT_TEXT: &str = "not-text";

// The formats that a file starts from if no row matches it.
pub const EMPTY: &str = "inode/x-empty";
pub const TEXT: &str = "text/plain";
pub const BINARY: &str = "application/octet-stream";

/// All that a profile and its bases say of formats.
#[derive(Clone, Debug, Default)]
pub struct Formats {
    pub records: Vec<Format>,
    pub conditions: BTreeMap<String, Vec<Test>>,
    /// For each name that a policy's list may use, the formats and the other groups that it stands for.
    pub groups: BTreeMap<String, Vec<Located<String>>>,
    /// The format that each fact's reader is for, unless it reads any file.
    pub homes: BTreeMap<Fact, Located<String>>,
    /// The rows by which browsers take a file for a page, beyond the profile's own scriptable ones.
    pub pages: Vec<Row>,
}

impl Formats {
    pub fn add(&mut self, more: &Self, layer: usize) {
        self.conditions.extend(more.conditions.clone());
        self.homes.extend(more.homes.clone());
        for (name, members) in &more.groups {
            self.groups.entry(name.clone()).or_default().extend(members.iter().cloned());
        }
        for mut format in more.records.iter().cloned() {
            format.layer = layer;
            format.matches.iter_mut().for_each(|written| written.layer = layer);
            self.records.push(format);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Format {
    pub name: String,
    pub synonyms: Vec<String>,
    pub extensions: Vec<String>,
    /// Types that systems send for it, and extensions that people save it under, though they are not its own.
    pub sent_as: Vec<String>,
    pub saved_as: Vec<String>,
    /// The extensions that usually mean this format, though others have them too.
    pub usual_for: Vec<String>,
    pub description: String,
    pub parent: Option<Located<String>>,
    pub spec: String,
    pub sample: Option<String>,
    pub runs_code: bool,
    pub is_unprovable: bool,
    /// Where a match passes, the file surely has this format.
    pub is_proved: bool,
    pub looks_like: Vec<Located<String>>,
    pub refined_by: Vec<String>,
    /// Inherited rows do not give it, since its matches know better.
    pub distrusts_rows: bool,
    /// The formats that it is the encrypted form of.
    pub encrypts: Vec<Located<String>>,
    pub is_macro_enabled: bool,
    /// The signs of code, its own or inherited ones, find all the code that its files can have.
    pub is_searched_for_code: bool,
    /// Where it lacks one of these two, it has its parent's.
    pub structure: Option<Structure>,
    pub size: Option<[Number; 2]>,
    pub matches: Vec<Match>,
    /// The matches that show each finding. Where it has no list, it has its parent's, or else that of unknown data.
    pub findings: BTreeMap<Finding, Vec<Match>>,
    pub place: Place,
    /// As for a row.
    pub layer: usize,
}

#[derive(Clone, Debug)]
pub struct Match {
    /// The formats whose files it is tried on.
    pub under: Vec<Located<String>>,
    pub conditions: Vec<Condition>,
    /// A file from a real encoder that passes it.
    pub sample: Option<String>,
    /// What it shows, if it is the match of a finding.
    pub detail: Option<Detail>,
    pub place: Place,
    pub layer: usize,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub tests: Vec<Test>,
    pub is_negated: bool,
}

/// Sorts so that the tests which one kind of text is held against stand together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Test {
    pub fact: Fact,
    /// In lower case.
    pub part: Option<String>,
    pub comments: Vec<(String, String)>,
    pub globs: Vec<String>,
    /// What matches one of these does not pass.
    pub except: Vec<String>,
    pub pattern: Option<Pattern>,
}

impl Format {
    pub fn is_guessed(&self) -> bool {
        self.is_unprovable && !self.is_proved
    }
}
