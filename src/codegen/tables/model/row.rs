//! Rows, and the algorithms that they can name.

use std::prelude::v1::*;

use super::Class;
use crate::codegen::tables::byte_set::ByteSet;
use crate::codegen::tables::pattern::Pattern;
use crate::codegen::tables::problem::Place;

/// What an algorithm's Rust function takes besides the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    Rates,
    /// Strings whose number, and each one's length, are within these inclusive bounds.
    Values {
        most: usize,
        len: (usize, usize),
    },
}

const ANY_VALUES: Takes = Takes::Values { most: 64, len: (1, 255) };
const FEED_VALUES: Takes = Takes::Values { most: 3, len: (1, 255) };

pub const ZIP_ENTRY: &str = "zip-entry";

/// The whole name that a `zip-entry` value stands for, if a zero byte marks its end.
pub fn whole_zip_name(value: &[u8]) -> Option<&[u8]> {
    value.strip_suffix(&[0]).filter(|name| !name.is_empty())
}

/// The closed set of algorithms. Each is the function of that name in `matcher::signature`.
pub const ALGORITHMS: [(&str, Takes); 13] = [
    ("mp4", Takes::Values { most: 64, len: (1, 4) }),
    ("webm", Takes::Values { most: 64, len: (4, 255) }),
    ("mp3", Takes::Rates),
    ("mp2", Takes::Rates),
    ("mp1", Takes::Rates),
    ("adts", Takes::Nothing),
    ("pe", ANY_VALUES),
    ("ftyp-brand", Takes::Values { most: 64, len: (4, 4) }),
    ("ebml-doctype", ANY_VALUES),
    (ZIP_ENTRY, ANY_VALUES),
    ("xml-root", ANY_VALUES),
    ("feed", FEED_VALUES),
    ("feed-2007", FEED_VALUES),
];

/// An entry of `algorithms.toml`.
#[derive(Clone, Debug)]
pub struct Algorithm {
    pub takes: Takes,
    pub pattern: Pattern,
    pub values: Vec<String>,
    pub class: Option<String>,
    pub bit_rates: Option<Vec<u32>>,
}

/// An algorithm with the arguments that one row gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub name: String,
    pub values: Vec<String>,
    pub class: Option<ByteSet>,
    pub rates: Option<Rates>,
}

impl Call {
    /// Calls of which one matches exactly when this one does: one for each value, unless the values
    /// belong together.
    pub fn alternatives(&self) -> Vec<Self> {
        if self.values.is_empty() || self.is_feed() {
            return vec![self.clone()];
        }
        let with = |value: &String| Self {
            name: self.name.clone(),
            values: vec![value.clone()],
            class: self.class,
            rates: None,
        };
        self.values.iter().map(with).collect()
    }

    /// Whether `other` matches whatever this call does.
    pub fn implies(&self, other: &Self) -> bool {
        if (&self.name, self.class, &self.rates) != (&other.name, other.class, &other.rates) {
            return false;
        }
        if let (true, [name, urls @ ..], [other_name, other_urls @ ..]) =
            (self.is_feed(), &self.values[..], &other.values[..])
        {
            return name.starts_with(other_name) && other_urls.iter().all(|url| urls.contains(url));
        }
        let takes_prefixes = ["mp4", "webm", "pe", ZIP_ENTRY].contains(&self.name.as_str());
        let accepts =
            |value: &String, wanted: &String| if takes_prefixes { value.starts_with(wanted) } else { value == wanted };
        self.values.iter().all(|value| other.values.iter().any(|wanted| accepts(value, wanted)))
    }

    fn is_feed(&self) -> bool {
        self.name.starts_with("feed")
    }

    /// Whether it follows a structure item by item, on a way that its values do not change.
    pub fn is_walk(&self) -> bool {
        self.is_feed() || [ZIP_ENTRY, "ebml-doctype", "xml-root"].contains(&self.name.as_str())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rates {
    pub mp3: Vec<u32>,
    pub mp2_5: Vec<u32>,
    pub sample: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub id: String,
    pub table: String,
    pub essence: String,
    /// The row's pattern under its mask, together with its algorithm's.
    pub pattern: Pattern,
    pub pattern_text: Option<String>,
    pub mask_text: Option<String>,
    pub ignore: Option<Class>,
    pub algorithm: Option<Call>,
    pub window: usize,
    pub spec: String,
    pub note: String,
    /// A file from a real encoder that it decides.
    pub sample: Option<String>,
    /// False if the format's matches know better.
    pub is_for_identify: bool,
    pub place: Place,
    /// How many profiles the one that wrote it extends. Rows of a lower layer are inherited.
    pub layer: usize,
}

impl Row {
    pub fn ignored(&self) -> ByteSet {
        self.ignore.as_ref().map_or(ByteSet::EMPTY, |class| class.bytes)
    }

    /// What the row's pattern matches when it has nothing to skip.
    pub fn anchored(&self) -> Pattern {
        let mut pattern = self.pattern.clone();
        if self.ignore.is_some() {
            pattern.narrow(0, ByteSet::ALL - self.ignored());
        }
        pattern
    }

    /// How many bytes at the start of `input` it ignores.
    pub fn skipped(&self, input: &[u8]) -> usize {
        self.ignore.as_ref().map_or(0, |class| input.iter().take_while(|&&byte| class.bytes.contains(byte)).count())
    }

    /// Whether the two rows are the same test.
    pub fn matches_as(&self, other: &Row) -> bool {
        self.pattern == other.pattern
            && self.ignored() == other.ignored()
            && self.algorithm == other.algorithm
            && self.window == other.window
    }
}
