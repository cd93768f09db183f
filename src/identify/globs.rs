//! Holding one text against many globs.
//!
//! Take the entry `word/document.xml`. Of all the globs for entries, it meets only those that are filed under its first
//! letter, those under its last, and the few that fix neither. Each of those is ruled out at once unless it also has the
//! four bytes `word` or `.xml`. Only what is left is matched.

#![allow(missing_docs, reason = "what is public here is so for generated code alone")]

use core::ops::Range;

use super::glob;
use crate::matcher::strategy::{SLOTS, Strategy, slots_for};

/// The globs of all the tests that one kind of text is held against.
pub struct Globs {
    /// In the order of their slots.
    pub all: &'static [Glob],
    /// Where each slot starts among them, and where the last ends.
    pub slots: [u32; SLOTS + 1],
    /// No text that is shorter matches any.
    pub shortest: u8,
}

pub struct Glob {
    text: &'static str,
    strategy: Strategy,
    test: u16,
    /// Of the four bytes at that end of a text which the strategy fixes, the bits in `mask` must be these.
    bits: u32,
    mask: u32,
}

/// Both cases of a letter agree in these bits.
const CASELESS: u32 = u32::from_ne_bytes([!(b'a' ^ b'A'); 4]);

impl Glob {
    /// `test` is the index of the test that it passes.
    pub const fn new(text: &'static str, strategy: Strategy, test: u16) -> Self {
        let (bits, fixed) = match strategy {
            Strategy::Whole => (first_four(text.as_bytes()), text.len()),
            Strategy::Start(len) => (first_four(text.as_bytes()), len as usize),
            Strategy::End(len) => (last_four(text.as_bytes()), len as usize),
            _ => (0, 0),
        };
        let mask = if fixed < 4 { CASELESS & ((1 << (8 * fixed)) - 1) } else { CASELESS };
        Self { text, strategy, test, bits: bits & mask, mask }
    }
}

/// The first is lowest, and zeros stand for those that are missing.
#[inline(always)]
const fn first_four(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(match *bytes {
        [a, b, c, d, ..] => [a, b, c, d],
        [a, b, c] => [a, b, c, 0],
        [a, b] => [a, b, 0, 0],
        [a] => [a, 0, 0, 0],
        [] => [0; 4],
    })
}

/// The last is lowest.
#[inline(always)]
const fn last_four(bytes: &[u8]) -> u32 {
    match bytes.last_chunk() {
        Some(&last) => u32::from_be_bytes(last),
        None => first_four(bytes).swap_bytes().unbounded_shr(8 * (4 - bytes.len() as u32)),
    }
}

impl Globs {
    pub const NONE: &Self = &Self { all: &[], slots: [0; SLOTS + 1], shortest: u8::MAX };

    /// Gives `visit` the test of each glob that matches.
    #[inline(always)]
    pub(super) fn matching(&self, text: &[u8], mut visit: impl FnMut(usize)) {
        if text.len() < self.shortest.into() {
            return;
        }
        for (slot, bytes) in slots_for(text).into_iter().zip([first_four(text), last_four(text), 0]) {
            for it in self.in_slots(slot..slot + 1).iter().filter(|it| bytes & it.mask == it.bits) {
                let has_room = it.strategy != Strategy::Whole || it.text.len() == text.len();
                if has_room && glob::matches_by(it.strategy, it.text.as_bytes(), text) {
                    visit(it.test.into());
                }
            }
        }
    }

    /// False only if none matches a text that starts so.
    #[inline(always)]
    pub(super) fn may_start_with(&self, start: &[u8]) -> bool {
        let [slot, ..] = slots_for(start);
        let may = |it: &Glob| glob::may_start_with(it.strategy, it.text.as_bytes(), start);
        start.is_empty() || !self.in_slots(SLOTS / 2..SLOTS).is_empty() || self.in_slots(slot..slot + 1).iter().any(may)
    }

    #[inline(always)]
    fn in_slots(&self, slots: Range<usize>) -> &'static [Glob] {
        let [start, end] = [slots.start, slots.end].map(|slot| self.slots.get(slot).map_or(0, |&at| at as usize));
        self.all.get(start..end).unwrap_or_default()
    }
}
