//! Splits text and XML alike, so that each attribute's value is a word.

use crate::base::scan;
use crate::base::scan::blocks::{AnyOf, Lanes, Scan};
use crate::base::slice::{clip, rest_from};
use crate::identify::cause::{Cause, Ending, require};
use crate::identify::word::{LONGEST, Word};

/// Undoing character references costs more than the budget counts for a byte.
const MOST_ESCAPED: usize = 1000;

pub struct Words<'f> {
    found: &'f mut dyn FnMut(&[u8]),
    /// Shorter words need not be reported.
    shortest: usize,
    /// The start of a word that a zero or the end of a piece has cut. Others are not copied.
    cut: Word,
    /// There was no character reference, declaration or zero so far, so each word is just as it stands.
    is_plain: bool,
    /// How many words had a character reference.
    escaped: usize,
    /// A word could be spelled in a way that is not undone here, such as through an entity.
    may_miss_a_word: bool,
}

/// Takes the next piece of the text.
impl Scan for &mut Words<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, lanes: impl Lanes, bytes: &[u8]) {
        self.is_plain &= AnyOf(*b"&!\0").run(lanes, bytes).is_none();
        // Fast path: most words are too short to match, and are passed over.
        let (shortest, mut start) = (if self.is_plain && self.cut.is_empty() { self.shortest } else { 0 }, 0);
        lanes.for_each(
            bytes,
            #[inline(always)]
            |block| block.up_to(b' ') | block.any_of(*b"\"'<>"),
            #[inline(always)]
            |stop| {
                if stop - start >= shortest {
                    self.add(rest_from(clip(bytes, stop), start), bytes.get(stop) == Some(&0));
                }
                start = stop + 1;
            },
        );
        self.cut.push_all(rest_from(bytes, start));
    }
}

impl<'f> Words<'f> {
    pub fn new(shortest: usize, found: &'f mut dyn FnMut(&[u8])) -> Self {
        Self { found, shortest, cut: Word::new(), is_plain: true, escaped: 0, may_miss_a_word: false }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        scan::in_blocks(bytes, self);
    }

    /// Gives an error if a word may have been missed.
    pub fn finish(&mut self) -> Ending {
        self.add(&[], false);
        require(!self.may_miss_a_word, Cause::Unsupported)
    }

    /// A word goes on behind a zero, which is the other half of an ASCII character in UTF-16.
    #[inline(never)]
    fn add(&mut self, end: &[u8], goes_on: bool) {
        if goes_on {
            return self.cut.push_all(end);
        }
        let word = if self.cut.is_empty() {
            clip(end, LONGEST)
        } else {
            self.cut.push_all(end);
            &self.cut
        };
        if !self.is_plain && scan::find(word, b"&#").is_some() {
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

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::Words;

    #[test]
    fn each_word_that_is_long_enough_is_found_however_the_text_is_cut() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let (shortest, kinds, len) = (rng.usize(1..12), rng.usize(7..10), rng.usize(..250));
            let byte = |_| if rng.u8(..6) == 0 { b" \n\"'<>=\0!"[rng.usize(..kinds)] } else { rng.alphabetic() as u8 };
            let (text, mut found) = (Vec::from_iter((0..len).map(byte)), Vec::new());
            let keep = &mut |word: &[u8]| found.extend((word.len() >= shortest).then(|| word.to_vec()));
            let mut words = Words::new(shortest, keep);
            text.chunks(rng.usize(1..300)).for_each(|piece| words.push(piece));
            assert_eq!(words.finish(), Ok(()));

            let narrow = Vec::from_iter(text.iter().copied().filter(|&byte| byte != 0));
            let all = narrow.split(|byte| b" \n\"'<>".contains(byte));
            assert_eq!(found, Vec::from_iter(all.filter(|word| word.len() >= shortest)));
        }
    }
}
