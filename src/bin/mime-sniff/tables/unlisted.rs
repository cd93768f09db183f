//! Files of rows or records that no profile or catalogue lists, and that so count for nothing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use mime_sniff::codegen::tables::load::{CATALOGUE_FILE, Loader, PROFILE_FILE};
use mime_sniff::codegen::tables::problem::Place;
use mime_sniff::codegen::tables::source::Source;
use toml_edit::DocumentMut;
use walkdir::{DirEntry, WalkDir};

/// The search goes only as deep as `formats/more/own.toml`, since the folder may be a whole project's.
const DEEPEST: usize = 3;

/// Looks in these folders, but not into other profiles below them. `loader` has read all that they list.
pub fn warn<'a>(folders: impl Iterator<Item = &'a Source>, loader: &mut Loader) {
    let read: BTreeSet<PathBuf> = loader.files.iter().filter_map(|file| on_disk(file)?.canonicalize().ok()).collect();
    let is_own = |entry: &DirEntry| entry.depth() == 0 || !entry.path().join(PROFILE_FILE).is_file();
    for folder in folders.filter_map(on_disk) {
        for entry in WalkDir::new(folder).max_depth(DEEPEST).into_iter().filter_entry(is_own).flatten() {
            let path = entry.path();
            let is_toml = path.is_file() && path.extension().is_some_and(|extension| extension == "toml");
            if is_toml && path.canonicalize().is_ok_and(|path| !read.contains(&path)) {
                let file = Source::Disk(path.into());
                if let Some(list) = missing_from(&file, folder) {
                    loader
                        .problems
                        .warn(&Place::file(file.label()), format!("this file is never read: add it to {list}"));
                }
            }
        }
    }
}

fn on_disk(source: &Source) -> Option<&Path> {
    if let Source::Disk(path) = source { Some(path) } else { None }
}

/// Where the file would have to be listed. `None` if it has neither records nor rows.
fn missing_from(file: &Source, folder: &Path) -> Option<String> {
    let keys: DocumentMut = file.read().ok()?.parse().ok()?;
    let has = |key| keys.contains_key(key);
    match (has("formats") || has("conditions"), has("row")) {
        (true, _) if folder.join(CATALOGUE_FILE).is_file() => Some(format!("`files` in {CATALOGUE_FILE}")),
        (true, _) => Some(format!("`formats` in {PROFILE_FILE}")),
        (false, true) => Some(format!("`[tables]` in {PROFILE_FILE}")),
        (false, false) => None,
    }
}
