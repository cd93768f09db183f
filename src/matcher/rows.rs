//! Rows, and the ordered lists of them that the steps try.

#[cfg(feature = "load")]
use core::panic::RefUnwindSafe;

use super::cursor::{Cursor, MatchSoFar};
use super::rule::Rule;
use crate::base::scan::{self, Class};
use crate::base::slice::clip;
use crate::mime_type::Essence;

/// A row names its rule by number, so that a program that only sniffs links no ids or URLs.
pub struct Row {
    pub(crate) essence: Essence,
    rule: usize,
}

impl Row {
    pub const fn new(essence: Essence, rule: usize) -> Self {
        Self { essence, rule }
    }
}

/// For a row of which only the number is used.
pub const NO_ESSENCE: Essence = Essence::APPLICATION_OCTET_STREAM;

pub type Found = Option<&'static Row>;

#[inline(always)]
pub fn found(row: &'static Row) -> Found {
    Some(row)
}

/// `row`, unless `find` gives an earlier one of the list whose rules are numbered from `first`.
#[cold]
#[inline(never)]
pub fn earlier(row: &'static Row, first: usize, bytes: &[u8], find: fn(&[u8]) -> Found) -> Found {
    find(bytes).filter(|other| (first..row.rule).contains(&other.rule)).or(Some(row))
}

/// The rows of one step, in two forms.
pub struct Matcher {
    pub(super) find: Find,
    /// Each row in order, for a header that is still arriving.
    pub(crate) probes: &'static [Probe],
    /// The rules of the whole profile.
    pub(super) rules: &'static [Rule],
}

/// Without the `codegen` feature, this and the like have one variant, and cost nothing.
pub(super) enum Find {
    Compiled(fn(&[u8]) -> Found),
    #[cfg(feature = "load")]
    Loaded(&'static (dyn Fn(&[u8]) -> Found + Sync + RefUnwindSafe)),
}

impl Matcher {
    pub const fn new(find: fn(&[u8]) -> Found, probes: &'static [Probe], rules: &'static [Rule]) -> Self {
        Self { find: Find::Compiled(find), probes, rules }
    }

    /// The first row that matches a whole resource header.
    #[inline(always)]
    pub(crate) fn find(&self, bytes: &[u8]) -> Found {
        match self.find {
            Find::Compiled(find) => find(bytes),
            #[cfg(feature = "load")]
            Find::Loaded(find) => find(bytes),
        }
    }

    /// The type and the rule of that row.
    #[inline(always)]
    pub(crate) fn decide(&self, bytes: &[u8]) -> Option<(Essence, &'static Rule)> {
        let row = self.find(bytes)?;
        Some((row.essence, self.rules.get(row.rule)?))
    }

    /// The number of that row's rule.
    #[cfg(feature = "identify")]
    pub(crate) fn number(&self, bytes: &[u8]) -> Option<usize> {
        Some(self.find(bytes)?.rule)
    }

    /// The index of that row. The text scan's is the number of rows, if the bytes are binary.
    #[cfg(feature = "codegen")]
    pub(crate) fn position(&self, bytes: &[u8]) -> Option<usize> {
        self.probes.iter().position(|probe| probe.test(bytes, &mut Cursor::new(0)) == Some(true))
    }
}

/// One row, for a header that is still arriving.
pub struct Probe {
    pub(super) window: usize,
    pub(super) test: Test,
}

pub(super) enum Test {
    Compiled(fn(&[u8], &mut Cursor) -> MatchSoFar),
    #[cfg(feature = "load")]
    Loaded(&'static (dyn Fn(&[u8], &mut Cursor) -> MatchSoFar + Sync + RefUnwindSafe)),
}

impl Probe {
    pub const fn new(window: usize, test: fn(&[u8], &mut Cursor) -> MatchSoFar) -> Self {
        Self { window, test: Test::Compiled(test) }
    }

    pub(crate) fn test(&self, bytes: &[u8], cursor: &mut Cursor) -> MatchSoFar {
        (cursor.window, cursor.is_streaming) = (self.window, true);
        let bytes = clip(bytes, self.window);
        let so_far = match self.test {
            Test::Compiled(test) => test(bytes, cursor),
            #[cfg(feature = "load")]
            Test::Loaded(test) => test(bytes, cursor),
        };
        so_far.or((bytes.len() == self.window).then_some(false))
    }
}

const BINARY_DATA_URL: &str = "https://mimesniff.spec.whatwg.org/#binary-data-byte";
/// The first rule of every profile.
pub const TEXT: Rule = Rule::new("text", BINARY_DATA_URL);
/// The second rule of every profile.
pub const BINARY: Rule = Rule::new("binary", BINARY_DATA_URL);

/// The last steps of the unknown-type rules and of the text-or-binary rules.
#[inline(always)]
pub fn text_scan<const N: usize>(bytes: &[u8], binary_data: &Class<N>) -> Found {
    static ROWS: [Row; 2] = [Row::new(Essence::TEXT_PLAIN, 0), Row::new(Essence::APPLICATION_OCTET_STREAM, 1)];
    Some(scan::choose(bytes, binary_data, &ROWS))
}
