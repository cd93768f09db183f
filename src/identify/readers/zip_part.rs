//! The start and the words of one entry of a ZIP archive.

use super::Reach;
use super::inflate::{self, Extent};
use super::zip::{LOCAL_HEADER, LOCAL_HEADER_LEN, Place};
use crate::base::scan::{self, Class};
use crate::base::slice::{clip, from};
use crate::identify::file::{File, little};
use crate::identify::tree::{Fact, Part};
use crate::identify::word::{LONGEST, Word};

const BUDGET: u32 = 1024;
const START_LEN: usize = 64;
const STORED: u64 = 0;
const DEFLATED: u64 = 8;
const ENCRYPTED: u64 = 1;

pub fn read(file: &mut File<'_>, part: &Part, place: Place, found: impl FnMut(Fact, &[u8])) -> Reach {
    let (at, stored_len, method) = match place {
        Place::Absent => return Reach::Whole,
        Place::Unknown => return Reach::Part,
        Place::At { header, stored_len, method } => (header, stored_len, method),
    };
    let extent = if part.is_read_whole { Extent::Whole } else { Extent::Start };
    let are_wanted = !part.words.tests.is_empty();
    let mut words =
        Words { found, are_wanted, start: Word::new(), cut: Word::new(), has_ampersand: false, has_escapes: false };
    file.within(BUDGET, |file| {
        let header = file.array::<LOCAL_HEADER_LEN>(at).filter(|header| header.starts_with(LOCAL_HEADER))?;
        (little(&header, 6, 2) & ENCRYPTED == 0 && little(&header, 8, 2) == method).then_some(())?;
        let data = at + header.len() as u64 + little(&header, 26, 2) + little(&header, 28, 2);
        let has_ended = match method {
            STORED => copy(file, data, stored_len, extent, &mut |bytes| words.push(bytes)),
            DEFLATED => inflate::raw(file, data, extent, &mut |bytes| words.push(bytes)),
            _ => return None,
        };
        (words.found)(Fact::ZipStart, &words.start);
        has_ended.then(|| words.end_word(&[]))?;
        (!words.has_escapes).then_some(())
    })
}

/// Whether it came to the end.
fn copy(file: &mut File<'_>, at: u64, len: u64, extent: Extent, take: &mut dyn FnMut(&[u8])) -> bool {
    let mut done = 0;
    while done < len.min(extent.most_bytes() as u64) {
        let piece = clip(file.piece(at + done), usize::try_from(len - done).unwrap_or(usize::MAX));
        if piece.is_empty() {
            break;
        }
        take(piece);
        done += piece.len() as u64;
    }
    done == len
}

/// What ends a word, and zero, which is the other half of an ASCII character in UTF-16.
const STOPS: &Class<5> = &Class::new([(0, b' '), (b'"', b'"'), (b'\'', b'\''), (b'<', b'<'), (b'>', b'>')]);

/// Splits text and XML alike, so that each attribute's value is a word.
struct Words<F> {
    found: F,
    are_wanted: bool,
    start: Word,
    /// The start of a word that a zero or the end of a piece has cut. Others are not copied.
    cut: Word,
    /// Until there is one, no word is searched for a character reference.
    has_ampersand: bool,
    /// A word could be spelled through a character reference or an entity, which are not expanded.
    has_escapes: bool,
}

impl<F: FnMut(Fact, &[u8])> Words<F> {
    fn push(&mut self, bytes: &[u8]) {
        self.start.push_all(clip(bytes, START_LEN.saturating_sub(self.start.len())));
        if !self.are_wanted {
            return;
        }
        self.has_ampersand |= scan::find(bytes, b"&").is_some();
        let mut start = 0;
        scan::for_each_member(bytes, STOPS, |stop| {
            let piece = from(clip(bytes, stop), start);
            if bytes.get(stop) == Some(&0) {
                self.cut.push_all(piece)
            } else {
                self.end_word(piece)
            }
            start = stop + 1;
        });
        self.cut.push_all(from(bytes, start));
    }

    #[inline(always)]
    fn end_word(&mut self, end: &[u8]) {
        let word = if self.cut.is_empty() {
            clip(end, LONGEST)
        } else {
            self.cut.push_all(end);
            &self.cut
        };
        if !word.is_empty() {
            self.has_escapes |= self.has_ampersand && scan::find(word, b"&#").is_some() || word.starts_with(b"!ENTITY");
            (self.found)(Fact::ZipWord, word);
        }
        self.cut.truncate(0);
    }
}
