//! `catalogue.toml`, which lists the files of records that all profiles share.

use std::prelude::v1::*;
use std::rc::Rc;

use serde::Deserialize;

use super::format::Records;
use super::shape::Strings;
use super::{CATALOGUE_FILE, Loader};
use crate::codegen::tables::model::Formats;
use crate::codegen::tables::problem::Place;
use crate::codegen::tables::source::Source;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CatalogueFile {
    files: Strings,
}

/// What a profile takes from the catalogue beside it.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(super) enum View {
    Rows,
    Formats,
}

impl Loader {
    /// Reads the catalogue in `root`, and registers its types.
    pub(super) fn read_catalogue(&mut self, root: &Source, wanted_by: Option<&Place>) -> Option<Rc<Records>> {
        let source = root.join(CATALOGUE_FILE);
        if let Some((_, records)) = self.catalogues.iter().find(|(known, _)| *known == source) {
            return Some(records.clone());
        }
        let (file, keys) = self.read::<CatalogueFile>(&source, wanted_by)?;
        let records = Rc::new(self.read_records(root, file.strings(keys.files), &Formats::default()));
        self.add_types(records.types.clone());
        self.catalogues.push((source, records.clone()));
        Some(records)
    }
}
