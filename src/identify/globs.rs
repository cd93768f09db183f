//! Holding one text against many globs.
//!
//! Take the entry `word/document.xml`. A [`Sieve`] leaves only those of the globs for entries that allow its length, `wor`
//! at the start and `xml` at the end. Only they are matched.

#![allow(missing_docs, reason = "what is public here is so for generated code alone")]

use super::glob;
use crate::base::scan::blocks::{self, Places};
use crate::matcher::sieve::{Sieve, WIDTH};
use crate::matcher::strategy::Strategy;

/// Those of all the tests of a tree, in their order.
pub struct AllGlobs {
    pub globs: &'static [Glob],
    pub sieves: &'static [Sieve],
}

/// With the index of the test that it passes.
pub struct Glob(pub &'static str, pub Strategy, pub u16);

/// Those of one test, or of all the tests that one kind of text is held against: from the first index up to the second.
#[derive(Clone, Copy)]
pub struct Globs(pub &'static AllGlobs, pub u32, pub u32);

impl Globs {
    /// As they are written.
    pub fn texts(self) -> impl Iterator<Item = &'static str> {
        self.each().iter().map(|glob| glob.0)
    }

    /// Gives `is_done` the test of each glob that matches, until it says so.
    #[inline(always)]
    pub(super) fn any_match(self, text: &[u8], mut is_done: impl FnMut(usize) -> bool) -> bool {
        self.any_left(
            |sieve| sieve.candidates(text),
            |&Glob(glob, strategy, test)| glob::matches_by(strategy, glob.as_bytes(), text) && is_done(test.into()),
        )
    }

    /// False only if none matches a text that starts so.
    #[inline(always)]
    pub(super) fn may_start_with(self, start: &[u8]) -> bool {
        self.any_left(|sieve| sieve.starting_with(start), |it| glob::may_start_with(it.1, it.0.as_bytes(), start))
    }

    /// False only if none matches any part of the text.
    pub(super) fn may_match_a_part(self, text: &[u8]) -> bool {
        self.each().iter().any(|it| glob::may_hold_a_match(it.1, it.0.as_bytes(), text))
    }

    /// No text that is shorter matches any.
    pub(super) fn shortest(self) -> usize {
        self.each().iter().map(|it| it.1.run(it.0.as_bytes()).len()).min().unwrap_or(usize::MAX)
    }

    fn each(self) -> &'static [Glob] {
        self.0.globs.get(self.1 as usize..self.2 as usize).unwrap_or_default()
    }

    #[inline(always)]
    fn any_left(self, sift: impl Fn(&Sieve) -> u64, mut is_wanted: impl FnMut(&Glob) -> bool) -> bool {
        let (Self(all, ..), mut first, end) = (self, self.1 as usize, self.2 as usize);
        while first < end
            && let Some(sieve) = all.sieves.get(first / WIDTH)
        {
            for place in Places(sift(sieve) >> (first % WIDTH) & blocks::first(end - first)) {
                if all.globs.get(first + place).is_some_and(&mut is_wanted) {
                    return true;
                }
            }
            first += WIDTH - first % WIDTH;
        }
        false
    }
}
