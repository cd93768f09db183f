//! Holding one text against many globs.
//!
//! Take the entry `word/document.xml`. A [`Sieve`] leaves only those of the globs for entries that allow its length, `wor`
//! at the start and `xml` at the end. Only they are matched.

use super::glob;
use crate::base::scan::blocks::{self, Places};
use crate::catalogue::index::{Span, TestId};
use crate::catalogue::sieve::{Sieve, WIDTH};
use crate::catalogue::tables::{Glob, Tables};

/// The globs of one test, or of all the tests that one kind of text is held against.
#[derive(Clone, Copy)]
pub struct Globs {
    tables: &'static Tables,
    span: Span<Glob>,
}

impl Globs {
    pub fn new(tables: &'static Tables, span: Span<Glob>) -> Self {
        Self { tables, span }
    }

    /// As they are written.
    pub fn texts(self) -> impl Iterator<Item = &'static str> {
        self.each().map(|glob| glob.text.in_pool(self.tables.pool))
    }

    /// Gives `is_done` the test of each glob that matches, until it says so.
    pub fn any_match(self, text: &[u8], mut is_done: impl FnMut(TestId) -> bool) -> bool {
        self.any_left(
            |sieve| sieve.candidates(text),
            |it| glob::matches_by(it.strategy, self.bytes(it), text) && is_done(it.test),
        )
    }

    /// False only if none matches a text that starts so.
    pub fn may_start_with(self, start: &[u8]) -> bool {
        self.any_left(|sieve| sieve.starting_with(start), |it| glob::may_start_with(it.strategy, self.bytes(it), start))
    }

    /// False only if none matches any part of the text.
    pub fn may_match_a_part(self, text: &[u8]) -> bool {
        self.each().any(|it| glob::may_hold_a_match(it.strategy, self.bytes(it), text))
    }

    /// No text that is shorter matches any.
    pub fn shortest(self) -> usize {
        self.each().map(|it| it.strategy.run(self.bytes(it)).len()).min().unwrap_or(usize::MAX)
    }

    fn each(self) -> impl Iterator<Item = &'static Glob> {
        self.span.of(self.tables.globs).iter()
    }

    fn bytes(self, glob: &Glob) -> &'static [u8] {
        glob.text.of(self.tables.pool.as_bytes())
    }

    fn any_left(self, sift: impl Fn(&Sieve) -> u64, mut is_wanted: impl FnMut(&Glob) -> bool) -> bool {
        let (mut first, end) = (self.span.start(), self.span.end());
        while first < end
            && let Some(sieve) = self.tables.sieves.get(first / WIDTH)
        {
            for place in Places(sift(sieve) >> (first % WIDTH) & blocks::first(end - first)) {
                if self.tables.globs.get(first + place).is_some_and(&mut is_wanted) {
                    return true;
                }
            }
            first += WIDTH - first % WIDTH;
        }
        false
    }
}
