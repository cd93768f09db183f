//! Compound files, by \[MS-CFB\]: a small file system, whose directory is a tree of storages and streams.

mod directory;
pub mod excel;
pub mod powerpoint;
mod sectors;
mod stream;
pub mod word;

use directory::{DirectoryEntry, Tree};
use sectors::Chain;
use stream::Stream;

use super::content::Content;
use super::{Found, embedded};
use crate::base::compare;
use crate::identify::cause::Cause::{self, Ambiguous};
use crate::identify::cause::{Ending, require};
use crate::identify::file::File;
use crate::identify::tree::{self, Fact};
use crate::identify::word::Word;

const REPORTED_START: usize = 8;

/// Reports the class of the root storage and the names in it. What is embedded further down does not count.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Ending {
    Tree::lend(file, &mut |file, tree| {
        let root = tree.entry(file, 0)?;
        found(Fact::CompoundClass, &root.class());
        tree.children(file, &root, &mut |name, _| found(Fact::CompoundEntry, name))
    })
}

/// Reports the name and the class of every entry, at any depth, and also of those that the tree does not lead to.
pub fn names(file: &mut File<'_>, found: Found<'_>) -> Ending {
    directory::for_each(file, &mut |file, entry| {
        entry.names(file, &mut |name| found(Fact::CompoundName, name));
        if !entry.is_stream() {
            found(Fact::CompoundObject, &entry.class());
        }
        Ok(())
    })
}

/// Reports how every stream starts, as `name=hex`, and the code of each document that a stream holds.
pub fn embedded(file: &mut File<'_>, tree: &'static tree::Tree, found: Found<'_>) -> Ending {
    let of_streams = for_each_stream(file, &mut |file, entry, stream| {
        let mut start = [0; REPORTED_START];
        let len = stream.copy(file, 0, &mut start)?;
        entry.names(file, &mut |name| {
            let mut fact = Word::of_pieces(&[name, b"="]);
            start.iter().take(len).for_each(|&byte| fact.push_hex(byte));
            found(Fact::CompoundStart, &fact);
        });
        let found = &mut |detail: &[u8]| found(Fact::CompoundEmbedded, detail);
        if entry.is_named(file, powerpoint::STREAM) {
            powerpoint::stored_objects(file, tree, stream, found)?;
        }
        embedded::read(file, tree, stream, found)
    });
    of_streams.and(powerpoint::listed_objects(file, tree, &mut |detail| found(Fact::CompoundEmbedded, detail)))
}

/// Reports `source` if a stream holds the text of a VBA module, whatever it is called and wherever it is.
pub fn find_module(file: &mut File<'_>, found: Found<'_>) -> Ending {
    /// `Attribute VB_Name`, which starts every module, as \[MS-OVBA\] compresses it: a zero before each eight literals.
    const START: &[u8; 15] = b"\0Attribut\0e VB_";
    let mut at = 0;
    while let Some(module) = file.find(START, at, u64::MAX) {
        // A sector that is no longer used may still have a module that was deleted.
        if is_in_stream(file, module)? {
            found(Fact::VbaModule, b"source");
            break;
        }
        at = module + 1;
    }
    Ok(())
}

/// Whether the byte at this offset lies in a sector that a stream uses.
pub fn is_in_stream(file: &mut File<'_>, at: u64) -> Result<bool, Cause> {
    let mut is_used = false;
    let ending = directory::for_each(file, &mut |file, entry| {
        // The root's stream holds all the small ones.
        if !is_used && (entry.is_root() || entry.is_stream() && !entry.is_small()) {
            is_used = Chain::new(file, entry.first_sector(), entry.len())?.covers(file, entry.len(), at)?;
        }
        Ok(())
    });
    if is_used { Ok(true) } else { ending.map(|()| false) }
}

/// Visits the streams at any depth.
fn for_each_stream(
    file: &mut File<'_>,
    visit: &mut dyn FnMut(&mut File<'_>, &DirectoryEntry, &mut Stream) -> Ending,
) -> Ending {
    // Small streams share two chains, so one stream is turned to each in turn, and keeps its places in those.
    let mut stream = Stream::of_root(file)?;
    directory::for_each(file, &mut |file, entry| {
        if entry.is_stream() {
            stream.turn_to(file, entry).and_then(|()| visit(file, entry, &mut stream))
        } else {
            Ok(())
        }
    })
}

/// The stream of the root storage that has this name.
#[inline(never)]
fn open(file: &mut File<'_>, wanted: &[u8]) -> Result<Option<Stream>, Cause> {
    let (mut named, mut has_twin) = (None, false);
    Tree::lend(file, &mut |file, tree| {
        let root = tree.entry(file, 0)?;
        tree.children(file, &root, &mut |name, entry| {
            if compare::is_name(name, wanted) {
                has_twin |= named.replace(*entry).is_some_and(|other| other != *entry);
            }
        })
    })?;
    require(!has_twin, Ambiguous)?;
    let Some(entry) = named else { return Ok(None) };
    let mut stream = Stream::of_root(file)?;
    stream.turn_to(file, &entry).map(|()| Some(stream))
}
