//! The content of one entry.

use super::end::record;
use super::entry::{ENCRYPTED, IN_ZIP64, LOCAL_HEADER, LOCAL_METHOD, Label, StoredEntry, local};
use super::words::Words;
use super::{Archive, Read};
use crate::base::slice::clip;
use crate::identify::cause::Cause::{Ambiguous, Broken, Unsupported};
use crate::identify::cause::{Ending, require};
use crate::identify::file::File;
use crate::identify::readers::Found;
use crate::identify::readers::content::FileRange;
use crate::identify::readers::inflate::Inflater;
use crate::identify::tree::{Fact, PartId, Tree};
use crate::identify::word::Word;

const START_LEN: usize = 64;
/// How much is read of a part if no test asks what it lacks.
const TELLING_LEN: u64 = 32 << 10;
const STORED: u16 = 0;
const DEFLATED: u16 = 8;

/// Reports the part's start and its words.
pub fn read(file: &mut File<'_>, archive: &Archive, tree: &'static Tree, id: PartId, found: Found<'_>) -> Ending {
    let (part, place) = tree.tables.parts.get(id.index()).zip(archive.places.get(id.index())).ok_or(Unsupported)?;
    let limit = if part.is_read_whole { u64::MAX } else { TELLING_LEN };
    place.read(file, &mut |file, content| {
        let found_word = &mut |word: &[u8]| found(Fact::ZipWord, word);
        let (mut start, mut words) = (Word::new(), Words::new(tree.globs(part.words).shortest(), found_word));
        let ending = content.for_each(file, limit, &mut |bytes| {
            start.push_all(clip(bytes, START_LEN.saturating_sub(start.len())));
            words.push(bytes);
        });
        let ending = ending.and_then(|()| words.finish());
        found(Fact::ZipStart, &start);
        ending
    })
}

/// Gives `read` the entry's content.
pub(super) fn open(file: &mut File<'_>, inflater: &mut Inflater<'_>, entry: StoredEntry, read: Read<'_>) -> Ending {
    let header = record::<{ local::LEN }>(file, entry.header, LOCAL_HEADER).ok_or(Broken)?;
    require(local::FLAGS.le(&header) & ENCRYPTED == 0, Unsupported)?;
    // If the two headers gave different methods or lengths, programs would see different content.
    require(LOCAL_METHOD.le(&header) == u64::from(entry.method), Ambiguous)?;
    let (data, local_len) = (Label::of_local(entry.header, &header).end(), local::COMPRESSED_SIZE.le(&header));
    match entry.method {
        // Some programs write a folder so.
        _ if entry.stored_len == 0 && local_len == 0 => read(file, &mut FileRange::new(data, 0)),
        DEFLATED => read(file, &mut inflater.open(&mut FileRange::to_the_end(data))),
        STORED if [entry.stored_len, 0, IN_ZIP64].contains(&local_len) => {
            read(file, &mut FileRange::new(data, entry.stored_len))
        }
        STORED => Err(Ambiguous),
        _ => Err(Unsupported),
    }
}
