//! The start and the words of one entry.

use super::Place;
use super::entry::{ENCRYPTED, Entry, IN_ZIP64, LOCAL_HEADER, LOCAL_METHOD, Label, local};
use super::words::Words;
use crate::base::slice::clip;
use crate::identify::file::{File, cost};
use crate::identify::readers::inflate::{self, Extent};
use crate::identify::tree::{Fact, Part};
use crate::identify::word::Word;

const START_LEN: usize = 64;
const STORED: u16 = 0;
const DEFLATED: u16 = 8;

pub fn read(file: &mut File<'_>, part: &Part, place: Place, mut found: impl FnMut(Fact, &[u8])) -> Option<()> {
    let entry = match place {
        Place::Absent => return Some(()),
        Place::Unknown => return None,
        Place::At(entry) => entry,
    };
    let extent = if part.is_read_whole { Extent::Whole } else { Extent::LONGEST_START };
    let found_word = &mut |word: &[u8]| found(Fact::ZipWord, word);
    let (mut start, mut words) = (Word::new(), Words::new(part.words.shortest(), found_word));
    let end = content(file, entry, extent, &mut |bytes| {
        start.push_all(clip(bytes, START_LEN.saturating_sub(start.len())));
        words.push(bytes);
    });
    let end = end.and_then(|()| words.finish());
    found(Fact::ZipStart, &start);
    end
}

/// Gives `words` the whole entry.
pub(super) fn words(file: &mut File<'_>, entry: Entry, mut words: Words<'_>) -> Option<()> {
    content(file, entry, Extent::Whole, &mut |bytes| words.push(bytes))?;
    words.finish()
}

/// Gives `take` the entry's content in pieces. `None` unless that was all of it.
fn content(file: &mut File<'_>, entry: Entry, extent: Extent, take: &mut dyn FnMut(&[u8])) -> Option<()> {
    let header = file.array::<{ local::LEN }>(entry.header).filter(|header| header.starts_with(LOCAL_HEADER))?;
    (local::FLAGS.le(&header) & ENCRYPTED == 0 && LOCAL_METHOD.le(&header) == entry.method.into()).then_some(())?;
    let data = Label::of_local(entry.header, &header).end();
    match entry.method {
        DEFLATED => inflate::raw(file, data, extent, take),
        // If the two headers gave different lengths, programs would see different content.
        STORED if [entry.stored_len, 0, IN_ZIP64].contains(&local::COMPRESSED_SIZE.le(&header)) => {
            copy(file, data, entry.stored_len, extent, take)
        }
        _ => None,
    }
}

fn copy(file: &mut File<'_>, at: u64, len: u64, extent: Extent, take: &mut dyn FnMut(&[u8])) -> Option<()> {
    let mut done = 0;
    while done < len.min(extent.most_bytes() as u64) {
        let piece = clip(file.piece(at + done), usize::try_from(len - done).unwrap_or(usize::MAX));
        let piece_len = Some(piece.len()).filter(|&len| len > 0)?;
        take(piece);
        file.spend(cost::BYTE * piece_len);
        done += piece_len as u64;
    }
    (done == len).then_some(())
}
