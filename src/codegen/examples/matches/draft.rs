//! What a file is to hold, gathered on the way down the tree.

use std::collections::BTreeMap;
use std::prelude::v1::*;

use crate::catalogue::fact::Fact;
use crate::catalogue::strategy::Set;
use crate::codegen::tables::model::{BINARY, Condition, Row, TEXT, Test};

/// How many ways of choosing one glob from each condition are tried.
const MOST_CHOICES: usize = 256;

/// What a text has where its glob or pattern leaves a choice.
#[derive(Clone, Copy)]
struct Filler {
    /// For `*`.
    run: &'static str,
    /// For `?`.
    one: u8,
    /// For a pattern.
    byte: u8,
}

/// The shortest comes first. The others suit names and hex digits, and numbers.
const FILLERS: [Filler; 4] = [
    Filler { run: "", one: b'?', byte: 0 },
    Filler { run: "", one: b'e', byte: b' ' },
    Filler { run: "a", one: b'a', byte: b'a' },
    Filler { run: "1", one: b'1', byte: 1 },
];

/// By a format's name, the examples of its rows.
pub type Starts<'a> = BTreeMap<&'a str, Vec<Vec<u8>>>;

#[derive(Clone, Default)]
pub struct Draft<'a> {
    /// The row that gives the first format, if one does.
    pub row: Option<&'a Row>,
    /// What the writers start from, such as that row's example.
    pub start: Vec<u8>,
    /// Each test that is to pass, with a text that passes it.
    pub wanted: Vec<(&'a Test, Vec<u8>)>,
    /// What follows the texts.
    pub end: &'static [u8],
}

impl<'a> Draft<'a> {
    pub fn of_row(row: &'a Row, start: Vec<u8>) -> Self {
        Self { row: Some(row), start, ..Self::default() }
    }

    /// The drafts that need no row, each with its format. A NUL makes any file binary, and a start of no meaning gets
    /// past the matches that look at the start.
    pub fn roots() -> [(&'static str, Self); 5] {
        let around = |start: &[u8], end| Self { start: start.into(), end, ..Self::default() };
        [
            (TEXT, around(b"", b"")),
            (TEXT, around(b"a", b"")),
            (BINARY, around(b"", b"")),
            (BINARY, around(b"", b"\0")),
            (BINARY, around(b"\0", b"")),
        ]
    }

    /// This draft with a text for each condition, in each of several ways.
    pub fn meeting(&self, conditions: &[&'a Condition], starts: &Starts<'_>) -> Vec<Self> {
        let mut all = Vec::new();
        for filler in FILLERS {
            let mut drafts = vec![self.clone()];
            for condition in conditions.iter().filter(|condition| !condition.is_negated) {
                let with_texts = |test: &'a Test| texts(test, filler, starts).into_iter().map(move |text| (test, text));
                let options: Vec<_> = condition.tests.iter().flat_map(with_texts).collect();
                let longer = options.iter().flat_map(|option| drafts.iter().map(move |draft| draft.with(option)));
                drafts = longer.take(MOST_CHOICES).collect();
            }
            all.append(&mut drafts);
        }
        all
    }

    fn with(&self, wanted: &(&'a Test, Vec<u8>)) -> Self {
        let mut longer = self.clone();
        longer.wanted.push(wanted.clone());
        longer
    }

    /// The tests of a fact, with their texts.
    pub fn tests(&self, fact: Fact) -> impl Iterator<Item = (&'a Test, &[u8])> {
        self.wanted.iter().filter(move |(test, _)| test.fact == fact).map(|(test, text)| (*test, &text[..]))
    }

    pub fn all(&self, fact: Fact) -> impl Iterator<Item = &[u8]> {
        self.tests(fact).map(|(_, text)| text)
    }

    /// For a fact that a file has once. A later match asks for more than an earlier one, so its text counts.
    pub fn one(&self, fact: Fact) -> Option<&[u8]> {
        self.all(fact).last()
    }

    /// For a fact whose texts must be parsed.
    pub fn strings(&self, fact: Fact) -> impl Iterator<Item = &str> {
        self.all(fact).filter_map(|text| str::from_utf8(text).ok())
    }
}

/// What is likely to pass a test. If that names a format, these are the examples of the format's rows.
fn texts(test: &Test, filler: Filler, starts: &Starts<'_>) -> Vec<Vec<u8>> {
    let texts = test.globs.iter().map(|glob| text_of(glob, filler));
    match (&test.pattern, test.fact) {
        (Some(pattern), _) => vec![pattern.example(filler.byte)],
        (_, Fact::BehindId3 | Fact::Frames) => {
            let named = texts.filter_map(|name| starts.get(str::from_utf8(&name.to_ascii_lowercase()).ok()?));
            named.flatten().cloned().collect()
        }
        _ => texts.collect(),
    }
}

/// A text that the glob is likely to match.
fn text_of(glob: &str, filler: Filler) -> Vec<u8> {
    let (mut text, mut rest) = (Vec::new(), glob.as_bytes());
    while let [first, after @ ..] = rest {
        let set = Set::at_start(rest);
        rest = set.as_ref().map_or(after, |set| set.rest);
        match (first, set) {
            (_, Some(set)) => text.extend(member(set.members).filter(|_| !set.is_optional)),
            (b'*', _) => text.extend(filler.run.bytes()),
            (b'?', _) => text.push(filler.one),
            _ => text.push(*first),
        }
    }
    text
}

/// A byte of the set that stands between a glob's braces.
fn member(set: &[u8]) -> Option<u8> {
    match set {
        // Listing a range's ends is enough to rule it out, since these are the first letter and digit.
        [b'^', outside @ ..] => b"a0_~".iter().copied().find(|byte| !outside.to_ascii_lowercase().contains(byte)),
        _ => set.first().copied(),
    }
}
