//! `sections.toml`: the standard's prose as it was last reviewed, and what implements it.
//!
//! No build reads it, so a profile needs none.

use mime_sniff::codegen::tables::load::Loader;
use mime_sniff::codegen::tables::load::shape::{Named, PlacedTable, PlacedTables, Strings, Table};
use mime_sniff::codegen::tables::source::Source;
use serde::Deserialize;

pub const SECTIONS_FILE: &str = "sections.toml";

#[derive(Default)]
pub struct Record {
    /// The revision of the standard that the profile follows, in words.
    pub revision: String,
    pub sections: Vec<Reviewed>,
}

pub struct Reviewed {
    pub anchor: String,
    pub fingerprint: String,
    /// Each is a path in the repository, and for Rust `::` and a function.
    pub code: Vec<String>,
    pub tests: Vec<String>,
    pub readings: Vec<Reading>,
}

/// How we read a step that cannot be run as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reading {
    pub problem: String,
    pub reading: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SectionsFile {
    revision: String,
    #[serde(default)]
    sections: Named<Table<SectionKeys>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SectionKeys {
    fingerprint: String,
    #[serde(default)]
    code: Strings,
    #[serde(default)]
    tests: Strings,
    #[serde(default)]
    readings: PlacedTables<Reading>,
}

impl Record {
    pub fn read(loader: &mut Loader, source: &Source) -> Option<Self> {
        let (_, keys) = loader.read::<SectionsFile>(source, None)?;
        let sections = keys.sections.0.into_iter().map(|(anchor, Table(keys))| reviewed(anchor.into_inner(), keys));
        Some(Self { revision: keys.revision.trim().into(), sections: sections.collect() })
    }

    pub fn section(&self, anchor: &str) -> Option<&Reviewed> {
        self.sections.iter().find(|section| section.anchor == anchor)
    }
}

fn reviewed(anchor: String, keys: SectionKeys) -> Reviewed {
    let [code, tests] = [keys.code, keys.tests].map(|list| list.values().iter().map(|it| it.trim().into()).collect());
    let trimmed = |entry: PlacedTable<Reading>| {
        let Table(Reading { problem, reading }) = entry.get_ref();
        Reading { problem: problem.trim().into(), reading: reading.trim().into() }
    };
    let readings = keys.readings.0.into_iter().map(trimmed).collect();
    Reviewed { anchor, fingerprint: keys.fingerprint.trim().to_ascii_lowercase(), code, tests, readings }
}
