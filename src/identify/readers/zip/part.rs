//! The start and the words of one entry.

use super::Place;
use super::entry::{ENCRYPTED, Entry, IN_ZIP64, LOCAL_HEADER, LOCAL_METHOD, Label, local};
use crate::base::scan::{self, Class};
use crate::base::slice::{clip, rest_from};
use crate::identify::file::{File, cost};
use crate::identify::readers::inflate::{self, Extent};
use crate::identify::tree::{Fact, Part};
use crate::identify::word::{LONGEST, Word};

const START_LEN: usize = 64;
/// Undoing character references costs more than the budget counts for a byte.
const MOST_ESCAPED: usize = 1000;
const STORED: u16 = 0;
const DEFLATED: u16 = 8;

pub fn read(file: &mut File<'_>, part: &Part, place: Place, mut found: impl FnMut(Fact, &[u8])) -> Option<()> {
    let entry = match place {
        Place::Absent => return Some(()),
        Place::Unknown => return None,
        Place::At(entry) => entry,
    };
    let extent = if part.is_read_whole { Extent::Whole } else { Extent::LONGEST_START };
    let (mut start, mut words) = (Word::new(), Words::new(|word| found(Fact::ZipWord, word)));
    let end = content(file, entry, extent, &mut |bytes| {
        start.push_all(clip(bytes, START_LEN.saturating_sub(start.len())));
        words.push(bytes);
    });
    let end = end.and_then(|()| words.finish());
    found(Fact::ZipStart, &start);
    end
}

/// Reports each word of the whole entry.
pub(super) fn words(file: &mut File<'_>, entry: Entry, found: &mut dyn FnMut(&[u8])) -> Option<()> {
    let mut words = Words::new(found);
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

/// What ends a word, and zero, which is the other half of an ASCII character in UTF-16.
const STOPS: &Class<5> = &Class::new([(0, b' '), (b'"', b'"'), (b'\'', b'\''), (b'<', b'<'), (b'>', b'>')]);

/// Splits text and XML alike, so that each attribute's value is a word.
struct Words<F> {
    found: F,
    /// The start of a word that a zero or the end of a piece has cut. Others are not copied.
    cut: Word,
    /// Until there is one, no word is searched for a character reference.
    has_ampersand: bool,
    /// How many words had one.
    escaped: usize,
    /// A word could be spelled in a way that is not undone here, such as through an entity.
    may_miss_a_word: bool,
}

impl<F: FnMut(&[u8])> Words<F> {
    fn new(found: F) -> Self {
        Self { found, cut: Word::new(), has_ampersand: false, escaped: 0, may_miss_a_word: false }
    }

    fn push(&mut self, bytes: &[u8]) {
        self.has_ampersand |= scan::find(bytes, b"&").is_some();
        let mut start = 0;
        scan::for_each_member(bytes, STOPS, |stop| {
            let piece = rest_from(clip(bytes, stop), start);
            if bytes.get(stop) == Some(&0) {
                self.cut.push_all(piece)
            } else {
                self.end_word(piece)
            }
            start = stop + 1;
        });
        self.cut.push_all(rest_from(bytes, start));
    }

    fn finish(mut self) -> Option<()> {
        self.end_word(&[]);
        (!self.may_miss_a_word).then_some(())
    }

    #[inline(always)]
    fn end_word(&mut self, end: &[u8]) {
        let word = if self.cut.is_empty() {
            clip(end, LONGEST)
        } else {
            self.cut.push_all(end);
            &self.cut
        };
        if self.has_ampersand && scan::find(word, b"&#").is_some() {
            // Enough zeros in front of a number push the rest of the word past what is kept of it.
            self.escaped += 1;
            self.may_miss_a_word |= word.len() == LONGEST || self.escaped > MOST_ESCAPED;
            if !self.may_miss_a_word {
                (self.found)(&unescaped(word));
            }
        } else if !word.is_empty() {
            self.may_miss_a_word |= word.starts_with(b"!ENTITY");
            (self.found)(word);
        }
        self.cut.truncate(0);
    }
}

/// Undoes XML's references to ASCII characters, such as `&#118;` and `&#x76;` for `v`.
fn unescaped(word: &[u8]) -> Word {
    let reference = |text: &[u8]| {
        let (radix, rest) =
            text.strip_prefix(b"#x").map(|it| (16, it)).or(text.strip_prefix(b"#").map(|it| (10, it)))?;
        let digits = rest.split(|&byte| byte == b';').next()?;
        let byte = u8::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()?;
        Some((byte, text.len() - rest.len() + digits.len() + 1))
    };
    let (mut plain, mut pieces) = (Word::new(), word.split(|&byte| byte == b'&'));
    plain.push_all(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (byte, len) = reference(piece).unwrap_or((b'&', 0));
        plain.push(byte);
        plain.push_all(rest_from(piece, len));
    }
    plain
}
