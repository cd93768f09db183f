//! ZIP archives, by PKWARE's [APPNOTE](https://pkware.cachefly.net/webdocs/casestudies/APPNOTE.TXT).
//!
//! They are read as unzip, Python and Java read them: by the directory that the last end record leads to.

mod directory;
mod end;
mod entry;
pub mod epub;
pub mod office;
pub mod package;
pub mod part;
mod targets;
mod without_directory;
mod words;

pub use directory::Directory;
use entry::StoredEntry;

use super::Found;
use super::content::Content;
use super::inflate::Inflater;
use crate::base::compare;
use crate::catalogue::fact::MOST_PARTS;
use crate::identify::cause::Cause::{self, Ambiguous, Broken, Unsupported};
use crate::identify::cause::Ending;
use crate::identify::file::File;
use crate::identify::tree::{Fact, Tree};

/// Where a part that some test reads is stored.
#[derive(Clone, Copy, Default)]
enum Place {
    #[default]
    Absent,
    Unknown(Cause),
    At(StoredEntry),
}

impl Place {
    /// Notes an entry, if it has the part's name.
    fn note(&mut self, part: &[u8], name: &[u8], entry: StoredEntry) {
        match name.split_at_checked(part.len()) {
            Some((start, [])) if compare::is_name(start, part) => self.add(entry),
            // Office may store a part in pieces, such as `NAME/[0].piece`, which are not joined here.
            Some((start, [b'/', b'[', ..])) if compare::is_name(start, part) => *self = Self::Unknown(Unsupported),
            _ => {}
        }
    }

    /// Programs differ in which they take of two entries with one name.
    fn add(&mut self, entry: StoredEntry) {
        *self = if matches!(self, Self::Absent) { Self::At(entry) } else { Self::Unknown(Ambiguous) };
    }

    /// Gives `read` the part's content, if the part is there.
    fn read(self, file: &mut File<'_>, read: Read<'_>) -> Ending {
        match self {
            Self::Absent => Ok(()),
            Self::Unknown(cause) => Err(cause),
            Self::At(entry) => Inflater::lend(file, |file, inflater| part::open(file, inflater, entry, read)),
        }
    }
}

/// Is given each entry with its name. The walk goes on behind an error, and ends with the first.
type Visit<'a> = &'a mut dyn FnMut(&mut File<'_>, &[u8], StoredEntry) -> Ending;
/// Is given an entry's content.
type Read<'a> = &'a mut dyn FnMut(&mut File<'_>, &mut dyn Content) -> Ending;

/// What one walk over the entries has noted, for the readers of their content.
pub struct Archive {
    directory: Option<Directory>,
    /// In the order of the tree's parts.
    places: [Place; MOST_PARTS],
    office: office::Parts,
}

impl Archive {
    pub fn new(file: &mut File<'_>) -> Self {
        Self { directory: Directory::find(file), places: [Place::Absent; MOST_PARTS], office: Default::default() }
    }

    /// Reports each name, and notes where the wanted parts are.
    pub fn read(&mut self, file: &mut File<'_>, tree: &Tree, found: Found<'_>) -> Ending {
        let mut is_first = true;
        let ending = entries(file, self.directory, &mut |_, name, entry| {
            if core::mem::take(&mut is_first) {
                found(Fact::ZipFirstEntry, name);
            }
            found(Fact::ZipEntry, name);
            if entry.is_encrypted {
                found(Fact::ZipEncrypted, name);
            }
            self.office.note(name, entry);
            for (part, place) in tree.tables.parts.iter().zip(&mut self.places) {
                match tree.bytes(part.name) {
                    [b'*', end @ ..] if compare::ends(name, end) => place.add(entry),
                    wanted => place.note(wanted, name, entry),
                }
            }
            Ok(())
        });
        // A part may be in what was cut off.
        if self.directory.is_none() {
            let absent =
                self.places.iter_mut().chain([&mut self.office.types]).filter(|it| matches!(it, Place::Absent));
            absent.for_each(|place| *place = Place::Unknown(Broken));
        }
        ending
    }

    /// Gives `read` the content of each entry whose name is wanted.
    fn read_each(&self, file: &mut File<'_>, is_wanted: &dyn Fn(&[u8]) -> bool, read: Read<'_>) -> Ending {
        Inflater::lend(file, |file, inflater| {
            entries(file, self.directory, &mut |file, name, entry| {
                if is_wanted(name) { part::open(file, inflater, entry, read) } else { Ok(()) }
            })
        })
    }
}

/// For a file of any format, in which programs would find an archive: reports `inner` if the file may merely hold that
/// archive, and otherwise `outer`.
pub fn read_end(file: &mut File<'_>, found: Found<'_>) -> Ending {
    if let Some(directory) = Directory::find(file) {
        found(Fact::ZipEnd, if directory.is_inner(file) { b"inner" } else { b"outer" });
    }
    Ok(())
}

fn entries(file: &mut File<'_>, directory: Option<Directory>, visit: Visit<'_>) -> Ending {
    match directory {
        Some(directory) => directory.entries(file, visit),
        None => without_directory::entries(file, visit),
    }
}
