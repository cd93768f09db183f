//! TOML files that are edited in memory, and saved together or not at all.

mod layout;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mime_sniff::codegen::tables::load::Unsaved;
use mime_sniff::codegen::tables::source::Source;
use tempfile::NamedTempFile;
use toml_edit::{DocumentMut, Item};

pub use layout::{child, get, is_named, put, put_members, raw, set};

const BOM: char = '\u{FEFF}';

/// The files that are being edited, by their labels.
#[derive(Default)]
pub struct Edits(BTreeMap<String, File>);

struct File {
    path: PathBuf,
    /// `None` for a file that is to go.
    document: Option<DocumentMut>,
    /// The file as toml_edit would write it unedited. `None` for a new file.
    unedited: Option<String>,
    /// toml_edit keeps neither a byte order mark nor CRLF line ends.
    has_bom: bool,
    has_crlf: bool,
}

impl Edits {
    /// The file's top-level table.
    pub fn open(&mut self, source: &Source) -> Result<&mut Item, String> {
        let file = self.file(source)?;
        file.document.as_mut().map(DocumentMut::as_item_mut).ok_or(format!("{} is to be removed", source.label()))
    }

    pub fn is_open(&self, source: &Source) -> bool {
        self.0.contains_key(&source.label())
    }

    pub fn create(&mut self, source: &Source, text: &str) -> Result<(), String> {
        if self.is_open(source) || source.is_file() {
            return Err(format!("{}: a file of this name is in the way", source.label()));
        }
        self.0.insert(source.label(), File { unedited: None, ..File::parse(source, text)? });
        Ok(())
    }

    pub fn remove(&mut self, source: &Source) -> Result<(), String> {
        self.file(source).map(|file| file.document = None)
    }

    /// Adds to the comments at the end of a file.
    pub fn end_with(&mut self, source: &Source, text: &str) -> Result<(), String> {
        if let Some(document) = &mut self.file(source)?.document {
            document.set_trailing(format!("{text}{}", document.trailing().as_str().unwrap_or_default()));
        }
        Ok(())
    }

    fn file(&mut self, source: &Source) -> Result<&mut File, String> {
        use std::collections::btree_map::Entry;
        Ok(match self.0.entry(source.label()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let text = source.read().map_err(|cause| format!("{}: {cause}", entry.key()))?;
                entry.insert(File::parse(source, &text)?)
            }
        })
    }

    fn changed(&self) -> impl Iterator<Item = (&String, &File)> {
        self.0.iter().filter(|(_, file)| file.document.as_ref().map(DocumentMut::to_string) != file.unedited)
    }

    pub fn unsaved(&self) -> Unsaved {
        self.changed().map(|(label, file)| (label.clone(), file.text())).collect()
    }

    /// Saves the files, and gives a line about each. All are written beside their places before any takes its place.
    pub fn save(&self) -> Result<Vec<String>, String> {
        let stage = |(label, file): (&String, &File)| file.stage().map_err(|error| format!("{label}: {error}"));
        let staged: Vec<_> = self.changed().map(stage).collect::<Result<_, _>>()?;
        let mut done = Vec::new();
        for ((label, file), staged) in self.changed().zip(staged) {
            let result = match staged {
                Some((temporary, path)) => temporary.persist(path).map(|_| "Wrote").map_err(|error| error.error),
                None => fs::remove_file(&file.path).map(|()| "Removed"),
            };
            let verb = result.map_err(|error| format!("{label}: {error}. {}", done.join(" ")))?;
            done.push(format!("{verb} {label}."));
        }
        Ok(done)
    }
}

impl File {
    fn parse(source: &Source, text: &str) -> Result<Self, String> {
        let Source::Disk(path) = source else {
            return Err(format!(
                "{} must change too, but is built in: work on a whole signatures folder",
                source.label()
            ));
        };
        let document = text.trim_start_matches(BOM).parse::<DocumentMut>();
        let document = document.map_err(|error| format!("{}: {}", source.label(), error.message()))?;
        Ok(Self {
            path: path.clone(),
            unedited: Some(document.to_string()),
            document: Some(document),
            has_bom: text.starts_with(BOM),
            has_crlf: text.contains("\r\n"),
        })
    }

    fn text(&self) -> Option<String> {
        let text = self.document.as_ref()?.to_string();
        let text = if self.has_crlf { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text };
        Some(if self.has_bom { format!("{BOM}{text}") } else { text })
    }

    /// The new text in a temporary file, and the place that it is for. A link stays a link.
    fn stage(&self) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
        let Some(text) = self.text() else { return Ok(None) };
        let path = if self.unedited.is_some() { self.path.canonicalize()? } else { std::path::absolute(&self.path)? };
        let folder = path.parent().unwrap_or(Path::new("."));
        // Unlike tempfile's own files, these get the permissions of any new file.
        let mut temporary = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        temporary.write_all(text.as_bytes())?;
        if let Ok(old) = fs::metadata(&path) {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        Ok(Some((temporary, path)))
    }
}
