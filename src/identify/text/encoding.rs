//! How wide the characters are, and reading them one by one.

use crate::base::slice::clip;
use crate::identify::Charset;
use crate::identify::file::{File, cost};
use crate::identify::word::Word;

/// Stands for any character of UTF-16 or UTF-32 that is not ASCII.
const NOT_ASCII: u8 = 0x80;
/// Without a byte order mark, wide text shows by so many characters at its start: none is a control, and at least half
/// are ASCII.
const TELLING_UNITS: usize = 8;

#[derive(Clone, Copy)]
pub struct Encoding {
    mark_len: usize,
    unit_len: usize,
    is_big_endian: bool,
}

impl Encoding {
    pub const BYTES: Self = Self { mark_len: 0, unit_len: 1, is_big_endian: false };

    pub fn of(head: &[u8]) -> Self {
        if head.starts_with("\u{FEFF}".as_bytes()) {
            return Self { mark_len: 3, ..Self::BYTES };
        }
        if !may_be_wide(head) {
            return Self::BYTES;
        }
        let wide = [(4, false), (4, true), (2, false), (2, true)];
        let mut readings = wide.into_iter().filter_map(|(unit_len, is_big_endian)| {
            let unmarked = Self { mark_len: 0, unit_len, is_big_endian };
            let start = || unmarked.units(head).take(TELLING_UNITS);
            let is_ascii = |unit: &u32| matches!(unit, 0x20..0x7F | 0x09 | 0x0A | 0x0D);
            let starts_as_text = || {
                start().filter(|unit| is_ascii(unit) || *unit >= 0xA0).count() == TELLING_UNITS
                    && 2 * start().filter(is_ascii).count() >= TELLING_UNITS
            };
            match unmarked.units(head).next()? {
                0xFEFF => Some(Self { mark_len: unit_len, ..unmarked }),
                _ => starts_as_text().then_some(unmarked),
            }
        });
        readings.find(|encoding| encoding.is_well_formed(head)).unwrap_or(Self::BYTES)
    }

    /// `None` unless the text is wide, or has a byte order mark.
    pub fn charset(self) -> Option<Charset> {
        match (self.unit_len, self.is_big_endian) {
            (1, _) if self.mark_len > 0 => Some(Charset::UTF_8),
            (2, false) => Some(Charset::UTF_16LE),
            (2, true) => Some(Charset::UTF_16BE),
            (4, false) => Some(Charset::UTF_32LE),
            (4, true) => Some(Charset::UTF_32BE),
            _ => None,
        }
    }

    /// Binary data soon has half of a surrogate pair, or a number that is no character.
    fn is_well_formed(self, head: &[u8]) -> bool {
        let units = || self.units(head);
        match self.unit_len {
            2 => {
                // The start may end inside a pair.
                let mut characters = char::decode_utf16(units().map(|unit| unit as u16));
                characters.find(Result::is_err).is_none() || characters.next().is_none()
            }
            _ => units().all(|unit| char::from_u32(unit).is_some()),
        }
    }

    fn units(self, bytes: &[u8]) -> impl Iterator<Item = u32> {
        bytes.chunks_exact(self.unit_len.max(1)).map(move |unit| match (unit, self.is_big_endian) {
            (&[low, high], false) | (&[high, low], true) => u16::from_be_bytes([high, low]).into(),
            (&[d, c, b, a], false) | (&[a, b, c, d], true) => u32::from_be_bytes([a, b, c, d]),
            (byte, _) => byte.first().copied().unwrap_or_default().into(),
        })
    }

    /// Gives the text, and whether that is all of `bytes`.
    fn decode<'a>(self, bytes: &'a [u8], buffer: &'a mut [u8]) -> (&'a [u8], bool) {
        if self.unit_len <= 1 {
            return (bytes, true);
        }
        let (len, room) = (bytes.len() / self.unit_len, buffer.len());
        buffer.iter_mut().zip(self.units(bytes)).for_each(|(byte, unit)| *byte = unit.min(NOT_ASCII.into()) as u8);
        (clip(buffer, len), len <= room)
    }

    /// As [`decode`](Self::decode). Only wide text pays for clearing the buffer.
    pub fn narrowed<'a, const N: usize>(self, bytes: &'a [u8], buffer: &'a mut Option<[u8; N]>) -> (&'a [u8], bool) {
        self.decode(bytes, if self.unit_len > 1 { buffer.insert([0; N]) } else { &mut [] })
    }

    pub fn mark_len(self) -> u64 {
        self.mark_len as u64
    }

    /// How long so many characters are in the file.
    pub fn bytes_of(self, characters: usize) -> u64 {
        (characters * self.unit_len) as u64
    }
}

/// Saves most files four trial readings. Wide text starts with its mark, or soon has a zero.
fn may_be_wide(head: &[u8]) -> bool {
    let has_zero = |start: &[u8; 2 * TELLING_UNITS]| start.iter().fold(false, |has, &byte| has | (byte == 0));
    matches!(head, [0xFE, 0xFF, ..] | [0xFF, 0xFE, ..] | [0, 0, 0xFE, 0xFF, ..])
        || head.first_chunk().is_some_and(has_zero)
}

const CHUNK: usize = 512;

/// The text of a whole file, up to a limit.
pub struct Characters<'f, 'a> {
    pub file: &'f mut File<'a>,
    encoding: Encoding,
    at: u64,
    /// How many of the file's bytes may be read.
    limit: u64,
    chunk: [u8; CHUNK],
    unread: core::ops::Range<usize>,
}

impl<'f, 'a> Characters<'f, 'a> {
    #[inline]
    pub fn new(file: &'f mut File<'a>, encoding: Encoding, limit: u64) -> Self {
        Self { file, encoding, limit, at: encoding.mark_len as u64, chunk: [0; CHUNK], unread: 0..0 }
    }

    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        if self.unread.is_empty() {
            self.refill();
        }
        self.chunk.get(self.unread.clone().next()?).copied()
    }

    #[inline]
    pub fn next_if(&mut self, is_wanted: impl FnOnce(u8) -> bool) -> Option<u8> {
        self.peek().filter(|&byte| is_wanted(byte)).inspect(|_| self.unread.start += 1)
    }

    /// Gives `take` the characters up to the first one that is not wanted, in pieces.
    #[inline]
    pub fn run(&mut self, is_wanted: impl Fn(u8) -> bool, mut take: impl FnMut(&[u8])) {
        while self.peek().is_some_and(&is_wanted) {
            let unread = self.chunk.get(self.unread.clone()).unwrap_or_default();
            let len = unread.iter().position(|&byte| !is_wanted(byte)).unwrap_or(unread.len());
            take(clip(unread, len));
            self.unread.start += len;
        }
    }

    /// Adds those characters to a word.
    #[inline]
    pub fn run_into(&mut self, word: &mut Word, is_wanted: impl Fn(u8) -> bool) {
        self.run(is_wanted, |piece| word.push_all(piece));
    }

    /// Gives the next character that is not whitespace, and leaves it unread.
    #[inline]
    pub fn skip_whitespace(&mut self) -> Option<u8> {
        self.run(|byte| byte.is_ascii_whitespace(), |_| {});
        self.peek()
    }

    /// Whether the text may go on where the characters have ended.
    pub fn has_stopped_early(&mut self) -> bool {
        self.peek().is_none() && (self.at >= self.limit || self.file.is_over_budget())
    }

    #[inline(never)]
    fn refill(&mut self) {
        let mut len = if self.at < self.limit { self.file.copy(self.at, &mut self.chunk).len() } else { 0 };
        self.file.spend(cost::BYTE * len);
        self.at += len as u64;
        if self.encoding.unit_len > 1 {
            let wide = self.chunk;
            len = self.encoding.decode(clip(&wide, len), &mut self.chunk).0.len();
        }
        self.unread = 0..len;
    }
}

impl Iterator for Characters<'_, '_> {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        self.next_if(|_| true)
    }
}
