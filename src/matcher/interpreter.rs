//! Runs rows that were loaded at run time, one after the other, on the same scans and algorithms as
//! compiled ones.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::cursor::{Cursor, MatchSoFar};
use super::rows::{Find, Matcher, Probe, Row, Test, text_scan};
use super::rule::Rule;
use super::signature::{self, Rates};
use crate::base::scan::Class;
use crate::base::slice::clip;

/// Any class fits, since 256 bytes make at most 128 ranges. One with fewer repeats them.
pub type AnyClass = Class<128>;
pub type Values = Vec<&'static [u8]>;

pub struct LoadedRow {
    pub row: Row,
    pub window: usize,
    pub ignored: Option<&'static AnyClass>,
    /// The pattern's length, and for each offset that it looks at, which bytes it accepts.
    pub len: usize,
    pub sets: Vec<(usize, &'static [bool; 256])>,
    pub algorithm: Option<Algorithm>,
}

/// An algorithm with its arguments.
pub enum Algorithm {
    Plain(fn(&[u8], &mut Cursor) -> MatchSoFar),
    Rates(fn(&[u8], &Rates, &mut Cursor) -> MatchSoFar, Box<Rates>),
    Values(OfValues, Values),
    ValuesAndClass(OfValuesAndClass, Values, &'static AnyClass),
}

type OfValues = fn(&[u8], &[&[u8]], &mut Cursor) -> MatchSoFar;
type OfValuesAndClass = fn(&[u8], &[&[u8]], &AnyClass, &mut Cursor) -> MatchSoFar;

impl Algorithm {
    /// `None` if no algorithm has this name and takes these arguments.
    pub fn new(name: &str, values: Values, class: Option<&'static AnyClass>, rates: Option<Rates>) -> Option<Self> {
        Some(match name {
            "adts" => Self::Plain(signature::adts),
            "mp3" => Self::Rates(signature::mp3, rates?.into()),
            "mp2" => Self::Rates(signature::mp2, rates?.into()),
            "mp1" => Self::Rates(signature::mp1, rates?.into()),
            "mp4" => Self::Values(signature::mp4, values),
            "ftyp-brand" => Self::Values(signature::ftyp_brand, values),
            "webm" => Self::Values(signature::webm, values),
            "ebml-doctype" => Self::Values(signature::ebml_doctype, values),
            "pe" => Self::Values(signature::pe, values),
            "zip-entry" => Self::Values(signature::zip_entry, values),
            "xml-root" => Self::ValuesAndClass(signature::xml_root, values, class?),
            "feed" => Self::ValuesAndClass(signature::feed, values, class?),
            "feed-2007" => Self::ValuesAndClass(signature::feed_2007, values, class?),
            _ => return None,
        })
    }
}

impl LoadedRow {
    /// The [pattern matching algorithm](https://mimesniff.spec.whatwg.org/#pattern-matching-algorithm),
    /// and then the row's own.
    fn test(&self, input: &[u8], cursor: &mut Cursor) -> MatchSoFar {
        let input = self.ignored.map_or(input, |ignored| cursor.skip(input, ignored));
        let differs = |&(offset, accepts): &(usize, &[bool; 256])| {
            input.get(offset).is_some_and(|&byte| !accepts[usize::from(byte)])
        };
        if self.sets.iter().any(differs) {
            return Some(false);
        }
        if input.len() < self.len {
            return None;
        }
        match &self.algorithm {
            None => Some(true),
            Some(Algorithm::Plain(test)) => test(input, cursor),
            Some(Algorithm::Rates(test, rates)) => test(input, rates, cursor),
            Some(Algorithm::Values(test, values)) => test(input, values, cursor),
            Some(Algorithm::ValuesAndClass(test, values, class)) => test(input, values, class, cursor),
        }
    }

    fn matches(&self, bytes: &[u8]) -> bool {
        self.test(clip(bytes, self.window), &mut Cursor::new(self.window)) == Some(true)
    }
}

/// The text scan's window, and the bytes that it looks for.
pub type TextScan = (usize, &'static AnyClass);

/// Tries `rows` in order, and then the text scan if there is one.
pub fn matcher(rows: Vec<&'static LoadedRow>, scan: Option<TextScan>, rules: &'static [Rule]) -> Matcher {
    let row_probe = |&row: &&'static LoadedRow| Probe {
        window: row.window,
        test: Test::Loaded(leak(move |bytes: &[u8], cursor: &mut Cursor| row.test(bytes, cursor))),
    };
    let scan_probe = |(window, binary): TextScan| Probe {
        window,
        test: Test::Loaded(leak(move |bytes: &[u8], cursor: &mut Cursor| cursor.find(bytes, binary))),
    };
    let probes = rows.iter().map(row_probe).chain(scan.map(scan_probe)).collect::<Vec<_>>().leak();
    let find = move |bytes: &[u8]| match rows.iter().copied().find(|row| row.matches(bytes)) {
        Some(loaded) => Some(&loaded.row),
        None => scan.and_then(|(window, binary)| text_scan(clip(bytes, window), binary)),
    };
    Matcher { find: Find::Loaded(leak(find)), probes, rules }
}

/// Answers borrow their names and rules for as long as the program runs, as compiled ones do.
pub fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
