//! The keys that lead to a place in JSON.

use crate::base::slice::clip;
use crate::identify::readers::Found;
use crate::identify::tree::{Fact, Globs};
use crate::identify::word::{LONGEST, Word};

const REPORTED_DEPTH: usize = 3;

/// The keys are held only as far as some glob may want them.
pub struct Path<'r> {
    text: Word,
    /// The length of the text with no key, with one, and so on.
    ends: [usize; REPORTED_DEPTH + 1],
    keys: usize,
    /// How many objects are open.
    depth: usize,
    wanted: Option<Globs>,
    found: Found<'r>,
}

impl<'r> Path<'r> {
    #[inline(always)]
    pub fn new(wanted: Option<Globs>, found: Found<'r>) -> Self {
        Self { text: Word::new(), ends: [0; REPORTED_DEPTH + 1], keys: 0, depth: 0, wanted, found }
    }

    #[inline(always)]
    pub fn open(&mut self, is_object: bool) {
        self.depth += usize::from(is_object);
    }

    #[inline(always)]
    pub fn close(&mut self, is_object: bool) {
        self.depth -= usize::from(is_object);
        self.keys = self.keys.min(self.depth);
    }

    /// Whether it would take a key here, or else a string that is a value.
    #[inline(always)]
    pub fn wants(&self, is_key: bool) -> bool {
        self.keys + usize::from(is_key) >= self.depth
            && (1..=REPORTED_DEPTH).contains(&self.depth)
            && self.wanted.is_some()
    }

    /// For one that it wants.
    #[inline(always)]
    pub fn add(&mut self, is_key: bool, string: &[u8]) {
        self.keys = self.depth - usize::from(is_key);
        // Fast path: most keys are ruled out before they are copied.
        if self.keys > 0 || self.may_be_wanted(string) {
            self.report(is_key, string);
        }
    }

    #[inline(always)]
    fn may_be_wanted(&self, start: &[u8]) -> bool {
        self.wanted.is_some_and(|globs| globs.may_start_with(start))
    }

    #[inline(never)]
    fn report(&mut self, is_key: bool, string: &[u8]) {
        self.text.truncate(self.ends.get(self.keys).copied().unwrap_or(0));
        self.text.extend((self.keys > 0).then_some(if is_key { b'.' } else { b'=' }));
        clip(string, LONGEST).split(|&byte| byte == b'\\').for_each(|piece| self.text.push_all(piece));
        if self.may_be_wanted(&self.text) {
            (self.found)(Fact::JsonKey, &self.text);
            if let Some(end) = self.ends.get_mut(self.keys + 1).filter(|_| is_key) {
                (*end, self.keys) = (self.text.len(), self.keys + 1);
            }
        }
    }
}
