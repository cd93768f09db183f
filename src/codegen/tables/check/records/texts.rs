//! Sets of texts, so that a glob can be held against a type or against another glob.
//!
//! `{0-9}a` and `1?` meet, since both have `1a`. The search for such a text walks both sets a byte at a time, and tries
//! only one of the bytes that the two treat alike. As in a glob, ASCII case never counts.

use std::collections::BTreeSet;
use std::prelude::v1::*;

use crate::catalogue::strategy::{Set, is_in_set};
use crate::codegen::tables::byte_set::ByteSet;

/// A search that gets this far is given up, and then proves nothing.
const MOST_STATES: usize = 4096;

#[derive(Clone, Copy)]
enum Item {
    One(ByteSet),
    /// Any number of these bytes.
    Many(ByteSet),
    /// All of these bytes that stand here, so that the next item cannot start with one.
    Run(ByteSet),
}

/// A text is in the set if one of these lists of items spells it.
#[derive(Clone, Default)]
pub struct Texts(Vec<Vec<Item>>);

/// A list of items, and how many of them are behind.
type Position = (usize, usize);

impl Texts {
    pub fn glob(glob: &str) -> Self {
        let (mut items, mut rest) = (Vec::new(), glob.as_bytes());
        while let [first, after @ ..] = rest {
            let set = Set::at_start(rest);
            rest = set.as_ref().map_or(after, |set| set.rest);
            match (first, set) {
                (_, Some(set)) => {
                    let bytes = members(set.members);
                    items.extend((!set.is_optional).then_some(Item::One(bytes)).into_iter().chain([Item::Run(bytes)]));
                }
                (b'*', _) => items.push(Item::Many(ByteSet::ALL)),
                (b'?', _) => items.push(Item::One(ByteSet::ALL)),
                (b' ', _) => items.extend([Item::One, Item::Run].map(|item| item(ByteSet::from_iter(*b" \t")))),
                (&byte, _) => items.push(letter(byte)),
            }
        }
        Self(vec![items])
    }

    pub fn globs(globs: &[impl AsRef<str>]) -> Self {
        globs.iter().map(|glob| Self::glob(glob.as_ref())).collect()
    }

    pub fn exactly(text: &str) -> Self {
        Self(vec![text.bytes().map(letter).collect()])
    }

    /// Exactly `count` bytes of a set, which is written as between a glob's braces.
    pub fn bytes(count: usize, set: &[u8]) -> Self {
        Self(vec![vec![Item::One(members(set)); count]])
    }

    /// Any number of bytes of such a set, or none.
    pub fn many(set: &[u8]) -> Self {
        Self(vec![vec![Item::Many(members(set))]])
    }

    /// The numbers from 0 to `most`, as they are printed.
    pub fn numbers(most: u32) -> Self {
        let top = most.to_string();
        let rest = |count| Self::bytes(count, b"0-9");
        let shorter = (1..top.len()).map(|len| Self::bytes(1, b"1-9").then(rest(len - 1)));
        // A smaller number of the same length has a lower digit at the first place where it differs.
        let lower = top.bytes().enumerate().map(|(at, digit)| {
            let digits = Vec::from_iter(if at == 0 { b'1' } else { b'0' }..digit);
            Self::exactly(&top[..at]).then(Self::bytes(1, &digits)).then(rest(top.len() - at - 1))
        });
        shorter.chain(lower).chain(["0", &top].map(Self::exactly)).collect()
    }

    pub fn then(self, next: Self) -> Self {
        Self(self.0.iter().flat_map(|start| next.0.iter().map(move |end| [&start[..], end].concat())).collect())
    }

    pub fn or(self, other: Self) -> Self {
        Self::from_iter([self, other])
    }

    /// No text of the set is shorter.
    pub fn least_len(&self) -> usize {
        self.0.iter().map(|items| items.iter().filter(|it| matches!(it, Item::One(_))).count()).min().unwrap_or(0)
    }

    /// False only if no text is in both.
    pub fn meets(&self, other: &Self) -> bool {
        self.may_have_text(other, true)
    }

    /// True only if `other` has all of these texts.
    pub fn is_within(&self, other: &Self) -> bool {
        !self.may_have_text(other, false)
    }

    /// Searches for a text of this set that `other` has too, or that it lacks.
    fn may_have_text(&self, other: &Self, is_shared: bool) -> bool {
        let mut waiting = Vec::from_iter(self.starts().into_iter().map(|ours| (ours, other.starts())));
        let mut seen = BTreeSet::new();
        while let Some((ours, theirs)) = waiting.pop() {
            let is_found = self.may_end(ours) && theirs.iter().any(|&at| other.may_end(at)) == is_shared;
            if is_found || seen.len() > MOST_STATES {
                return true;
            }
            let their_sets = theirs.iter().flat_map(|&at| other.next_sets(at));
            for byte in unlike_bytes(self.next_sets(ours).collect(), their_sets) {
                let theirs = BTreeSet::from_iter(theirs.iter().flat_map(|&at| other.step(at, byte)));
                match (theirs.is_empty(), is_shared) {
                    (true, true) => continue,
                    (true, false) => return true,
                    (false, _) => {}
                }
                let states = self.step(ours, byte).into_iter().map(|ours| (ours, theirs.clone()));
                waiting.extend(states.filter(|state| seen.insert(state.clone())));
            }
        }
        false
    }

    fn starts(&self) -> BTreeSet<Position> {
        (0..self.0.len()).map(|list| (list, 0)).collect()
    }

    fn may_end(&self, (list, at): Position) -> bool {
        !self.0[list][at..].iter().any(|item| matches!(item, Item::One(_)))
    }

    /// The sets of the items that could take the next byte.
    fn next_sets(&self, (list, at): Position) -> impl Iterator<Item = ByteSet> {
        let rest = &self.0[list][at..];
        let count = rest.iter().position(|item| matches!(item, Item::One(_))).map_or(rest.len(), |first| first + 1);
        rest[..count].iter().map(|&(Item::One(set) | Item::Many(set) | Item::Run(set))| set)
    }

    /// Where this byte may lead.
    fn step(&self, (list, from): Position, byte: u8) -> Vec<Position> {
        let mut next = Vec::new();
        for (at, item) in self.0[list].iter().enumerate().skip(from) {
            match item {
                Item::Many(set) => next.extend(set.contains(byte).then_some((list, at))),
                Item::Run(set) if !set.contains(byte) => {}
                Item::Run(_) => {
                    next.push((list, at));
                    break;
                }
                Item::One(set) => {
                    next.extend(set.contains(byte).then_some((list, at + 1)));
                    break;
                }
            }
        }
        next
    }
}

/// The union.
impl FromIterator<Self> for Texts {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        Self(all.into_iter().flat_map(|texts| texts.0).collect())
    }
}

fn letter(byte: u8) -> Item {
    Item::One(ByteSet::of(byte.to_ascii_lowercase()) | ByteSet::of(byte.to_ascii_uppercase()))
}

fn members(set: &[u8]) -> ByteSet {
    (0..=u8::MAX).filter(|&byte| is_in_set(set, byte)).collect()
}

/// One byte from each group that no set tells apart, among the bytes in some set of `ours`.
fn unlike_bytes(ours: Vec<ByteSet>, theirs: impl Iterator<Item = ByteSet>) -> Vec<u8> {
    let mut groups = vec![ours.iter().fold(ByteSet::EMPTY, |all, &set| all | set)];
    for set in theirs.chain(ours) {
        groups = groups.iter().flat_map(|&it| [it & set, it - set]).filter(|group| !group.is_empty()).collect();
    }
    groups.into_iter().filter_map(|group| group.iter().next()).collect()
}

#[cfg(test)]
mod tests {
    use std::prelude::v1::*;

    use super::Texts;

    #[test]
    fn a_range_has_just_its_numbers() {
        for most in [0, 9, 15, 63, 100, 255] {
            let numbers = Texts::numbers(most);
            for number in 0..1100 {
                assert_eq!(Texts::exactly(&number.to_string()).meets(&numbers), number <= most, "{number} of {most}");
            }
            assert!(!Texts::glob("0?*").meets(&numbers));
        }
    }

    #[test]
    fn globs_compare_by_the_texts_that_they_match() {
        // Whether the two meet, and whether the first is within the second.
        for (a, b, expected) in [
            ("{0-9}a", "1?", (true, false)),
            ("a/b.XML", "*.xml", (true, true)),
            ("*.xml", "*.json", (false, false)),
            ("a*b*c", "a*c", (true, true)),
            ("a*c", "a*b*c", (true, false)),
            ("a b", "a{ }?b", (true, true)),
            ("ab", "a{ }?b", (true, true)),
            ("{a-c}", "{a-z}", (true, true)),
            ("{^/}", "*/*", (false, false)),
            ("01", "{0-9}1", (false, false)),
        ] {
            let (ours, theirs) = (Texts::glob(a), Texts::glob(b));
            assert_eq!((ours.meets(&theirs), ours.is_within(&theirs)), expected, "{a} and {b}");
        }
    }
}
