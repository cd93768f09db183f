//! ZIP archives, by PKWARE's [APPNOTE](https://pkware.cachefly.net/webdocs/casestudies/APPNOTE.TXT).
//!
//! They are read as unzip, Python and Java read them: by the directory that the last end record leads to.

mod directory;
mod entry;
pub mod part;
pub mod relationships;
mod without_directory;
mod words;

pub use directory::Directory;
use entry::Entry;

use super::Found;
use crate::base::compare;
use crate::identify::file::File;
use crate::identify::tree::{Fact, Part};
use crate::matcher::fact::MOST_PARTS;

/// Where a part that some test reads is stored.
#[derive(Clone, Copy, Default)]
pub enum Place {
    #[default]
    Absent,
    /// It may be in what was cut off, or there are two, of which programs take different ones.
    Unknown,
    At(Entry),
}

impl Place {
    /// Notes an entry that has the part's name.
    fn add(&mut self, entry: Entry) {
        *self = if matches!(self, Self::Absent) { Self::At(entry) } else { Self::Unknown };
    }
}

/// Is given each entry with its name.
type Visit<'a> = &'a mut dyn FnMut(&[u8], Entry);

/// What one walk over the entries has noted, for the readers of their content.
pub struct Archive {
    directory: Option<Directory>,
    /// In the order of the tree's parts.
    pub places: [Place; MOST_PARTS],
    relationships: relationships::Parts,
}

impl Archive {
    pub fn new(file: &mut File<'_>) -> Self {
        Self {
            directory: Directory::find(file),
            places: [Place::Absent; MOST_PARTS],
            relationships: Default::default(),
        }
    }

    /// Reports each name, and notes where the wanted parts are.
    pub fn read(&mut self, file: &mut File<'_>, wanted: &[Part], found: Found<'_>) -> Option<()> {
        let mut is_first = true;
        let end = entries(file, self.directory, &mut |name, entry| {
            if core::mem::take(&mut is_first) {
                found(Fact::ZipFirstEntry, name);
            }
            found(Fact::ZipEntry, name);
            if entry.is_encrypted {
                found(Fact::ZipEncrypted, name);
            }
            self.relationships.add(name, entry, |_| true);
            for (part, place) in wanted.iter().zip(&mut self.places) {
                if part.name.strip_prefix('*').is_some_and(|end| compare::ends(name, end.as_bytes())) {
                    place.add(entry);
                }
                match name.split_at_checked(part.name.len()) {
                    Some((start, [])) if compare::is_name(start, part.name.as_bytes()) => place.add(entry),
                    // Office may store a part in pieces, such as `NAME/[0].piece`, which are not joined here.
                    Some((start, [b'/', b'[', ..])) if compare::is_name(start, part.name.as_bytes()) => {
                        *place = Place::Unknown
                    }
                    _ => {}
                }
            }
        });
        if self.directory.is_none() {
            self.places
                .iter_mut()
                .filter(|place| matches!(place, Place::Absent))
                .for_each(|place| *place = Place::Unknown);
        }
        end
    }
}

/// For a file of any format, in which programs would find an archive: reports `inner` if the file may merely hold that
/// archive, and otherwise `outer`.
pub fn read_end(file: &mut File<'_>, found: Found<'_>) -> Option<()> {
    if let Some(directory) = Directory::find(file) {
        found(Fact::ZipEnd, if directory.is_inner(file) { b"inner" } else { b"outer" });
    }
    Some(())
}

fn entries(file: &mut File<'_>, directory: Option<Directory>, visit: Visit<'_>) -> Option<()> {
    match directory {
        Some(directory) => directory.entries(file, visit),
        None => without_directory::entries(file, visit),
    }
}
