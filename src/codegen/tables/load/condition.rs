//! A format's matches, and the conditions that they are made of.

use std::fmt;
use std::prelude::v1::*;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use toml::Spanned;

use super::file::File;
use super::shape::{Named, PlacedTable, PlacedTables, Strings, Text};
use crate::catalogue::fact::{Check, Detail, Fact, Holder};
use crate::codegen::tables::model::{Condition, Formats, Match, Test};
use crate::codegen::tables::pattern::Spelling;
use crate::codegen::tables::problem::{Located, Place, Problems, did_you_mean};

pub type MatchKeys = Keys<true>;
pub type ConditionKeys = Keys<false>;

/// A key for each of [`Fact::ALL`], and these. No derive can take its keys from a list.
#[derive(Default)]
pub struct Keys<const IS_MATCH: bool> {
    /// In the order of [`Fact::ALL`].
    tests: Vec<(Fact, Spanned<Value>)>,
    comments: Strings,
    except: Strings,
    is: Strings,
    // Only a match has the rest.
    under: Strings,
    and: PlacedTables<ConditionKeys>,
    not: PlacedTables<ConditionKeys>,
    sample: Option<String>,
    detail: Option<Text>,
}

enum Value {
    Globs(Strings),
    /// For each part of an archive.
    ByPart(Named<Strings>),
}

fn is_by_part(fact: Fact) -> bool {
    matches!(fact, Fact::ZipStart | Fact::ZipWord)
}

/// A key is refused while it is read, since the error then has its line and not its table's.
enum Key<const IS_MATCH: bool> {
    Test(Fact),
    Comments,
    Except,
    Is,
    Under,
    And,
    Not,
    Sample,
    Detail,
}

impl<const IS_MATCH: bool> Key<IS_MATCH> {
    fn all() -> impl Iterator<Item = (Self, &'static str)> {
        let of_a_match = [
            (Self::Under, "under"),
            (Self::And, "and"),
            (Self::Not, "not"),
            (Self::Sample, "sample"),
            (Self::Detail, "detail"),
        ];
        let tests = Fact::ALL.into_iter().map(|(fact, name)| (Self::Test(fact), name));
        tests
            .chain([(Self::Comments, "comments"), (Self::Except, "except"), (Self::Is, "is")])
            .chain(of_a_match.into_iter().filter(|_| IS_MATCH))
    }
}

impl<'de, const IS_MATCH: bool> Deserialize<'de> for Key<IS_MATCH> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = String::deserialize(deserializer)?;
        Self::all().find_map(|(key, name)| (name == written).then_some(key)).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(|(_, name)| format!("`{name}`")).collect();
            D::Error::custom(format!("unknown field `{written}`, expected one of {}", names.join(", ")))
        })
    }
}

impl<'de, const IS_MATCH: bool> Deserialize<'de> for Keys<IS_MATCH> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

/// Empty keys are the visitor that fills them in.
impl<'de, const IS_MATCH: bool> Visitor<'de> for Keys<IS_MATCH> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of tests")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Self, A::Error> {
        fn spanned<T>(value: Spanned<T>, wrap: fn(T) -> Value) -> Spanned<Value> {
            Spanned::new(value.span(), wrap(value.into_inner()))
        }
        while let Some(key) = table.next_key::<Key<IS_MATCH>>()? {
            match key {
                Key::Test(fact) if is_by_part(fact) => {
                    self.tests.push((fact, spanned(table.next_value()?, Value::ByPart)))
                }
                Key::Test(fact) => self.tests.push((fact, spanned(table.next_value()?, Value::Globs))),
                Key::Comments => self.comments = table.next_value()?,
                Key::Except => self.except = table.next_value()?,
                Key::Is => self.is = table.next_value()?,
                Key::Under => self.under = table.next_value()?,
                Key::And => self.and = table.next_value()?,
                Key::Sample => self.sample = table.next_value()?,
                Key::Detail => self.detail = table.next_value()?,
                Key::Not => self.not = table.next_value()?,
            }
        }
        self.tests.sort_by_key(|(fact, _)| *fact);
        Ok(self)
    }
}

/// Each key is a condition, and so is each table under `and` and `not`. `usually` is what the match
/// is tried under if it does not say.
pub fn read_match(
    file: &File,
    entry: PlacedTable<MatchKeys>,
    usually: &[Located<String>],
    formats: &Formats,
    problems: &mut Problems,
) -> Match {
    let (place, Keys { tests, comments, except, is, under, and, not, sample, detail }) = file.entry(entry);
    let keys = read_keys(file, tests, comments, except, is, formats, problems);
    let mut conditions: Vec<_> = keys.into_iter().map(|tests| Condition { tests, is_negated: false }).collect();
    for (entries, is_negated) in [(and, false), (not, true)] {
        let read = |entry| Condition { tests: read_condition(file, entry, formats, problems), is_negated };
        conditions.extend(entries.0.into_iter().map(read));
    }
    if conditions.is_empty() {
        problems.add(&place, "a match needs a test");
    }
    let detail = detail.map(|text| file.name(text)).and_then(|Located { value, place }| {
        problems.note(&place, Detail::named(&value).ok_or_else(|| takes("detail", &Detail::ALL.map(|it| it.1), &value)))
    });
    Match {
        under: if under.0.is_empty() { usually.to_vec() } else { file.names(under) },
        conditions,
        sample,
        detail,
        place,
        layer: 0,
    }
}

/// Any of its keys may pass.
pub fn read_condition(
    file: &File,
    entry: PlacedTable<ConditionKeys>,
    formats: &Formats,
    problems: &mut Problems,
) -> Vec<Test> {
    let (place, Keys { tests, comments, except, is, .. }) = file.entry(entry);
    let tests = read_keys(file, tests, comments, except, is, formats, problems).concat();
    if tests.is_empty() {
        problems.add(&place, "a condition needs a test");
    }
    tests
}

/// The tests of each key that is there, and of each condition that `is` names.
fn read_keys(
    file: &File,
    written: Vec<(Fact, Spanned<Value>)>,
    comments: Strings,
    except: Strings,
    is: Strings,
    formats: &Formats,
    problems: &mut Problems,
) -> Vec<Vec<Test>> {
    let (comments, except) = (file.strings(comments), file.strings(except));
    #[cfg(feature = "codegen")]
    if file.is_a_users {
        check_values(file, &written, &except, &comments, problems);
    }
    let (comments, except) = (read_comments(comments, problems), globs(except, problems));
    let mut keys = Vec::new();
    for (fact, value) in written {
        let Located { value, place } = file.locate(value);
        let mut tests = read_tests(file, fact, value, &comments, problems);
        tests.iter_mut().for_each(|test| test.except.clone_from(&except));
        if tests.is_empty() || tests.iter().any(|test| test.globs.is_empty()) {
            problems.add(&place, format!("`{}` needs a value", fact.key()));
        }
        keys.push(tests);
    }
    for Located { value, place } in file.names(is) {
        let named = formats.conditions.get(&value).ok_or_else(|| {
            format!("no earlier `[conditions.{value}]` is there{}", did_you_mean(&value, formats.conditions.keys()))
        });
        keys.extend(problems.note(&place, named).cloned());
    }
    keys
}

#[cfg(feature = "codegen")]
fn check_values(
    file: &File,
    written: &[(Fact, Spanned<Value>)],
    except: &[Located<String>],
    comments: &[Located<String>],
    problems: &mut Problems,
) {
    use crate::codegen::tables::check::records::values;
    let mut tests = Vec::new();
    for (fact, value) in written {
        match value.get_ref() {
            Value::Globs(globs) => tests.push((*fact, file.strings(globs.clone()))),
            Value::ByPart(parts) => {
                for (part, globs) in &parts.0 {
                    values::check_entry(&file.name(part.clone()), problems);
                    tests.push((*fact, file.strings(globs.clone())));
                }
            }
        }
    }
    values::check(&tests, except, comments, problems);
}

fn read_comments(comments: Vec<Located<String>>, problems: &mut Problems) -> Vec<(String, String)> {
    let split = |Located { value, place }: Located<String>| match value.split_whitespace().collect::<Vec<_>>()[..] {
        [open] => Some((open.into(), String::new())),
        [open, close] => Some((open.into(), close.into())),
        _ => problems
            .note(&place, Err("write a comment as what opens it, and perhaps a space and what closes it".into())),
    };
    comments.into_iter().filter_map(split).collect()
}

fn read_tests(
    file: &File,
    fact: Fact,
    value: Value,
    comments: &[(String, String)],
    problems: &mut Problems,
) -> Vec<Test> {
    let reads_lines = matches!(fact, Fact::FirstLine | Fact::SecondLine | Fact::Line | Fact::EveryLine);
    let comments = if reads_lines { comments.to_vec() } else { Vec::new() };
    let test = |globs| Test { fact, part: None, globs, except: Vec::new(), comments: comments.clone(), pattern: None };
    let values = match value {
        Value::Globs(values) => file.strings(values),
        Value::ByPart(parts) => {
            let read = |(part, values)| Test {
                part: Some(file.name(part).value),
                ..test(globs(file.strings(values), problems))
            };
            return parts.0.into_iter().map(read).collect();
        }
    };
    let mut require_one_of = |choices: &[&str]| {
        for Located { value, place } in values.iter().filter(|it| !choices.contains(&&*it.value)) {
            problems.add(place, takes(fact.key(), choices, value));
        }
    };
    match fact {
        Fact::Holds => require_one_of(&Check::ALL.map(|it| it.1)),
        Fact::ZipInside => require_one_of(&Holder::ALL.map(|it| it.1)),
        Fact::Delimiter => {
            let wrong = values.iter().filter(|it| it.value.len() != 1);
            wrong.for_each(|it| problems.add(&it.place, "a delimiter is one ASCII character"));
        }
        Fact::Pattern | Fact::Trailer => {
            let read = |Located { value, place }: Located<String>| {
                let pattern = Spelling::parse(&value, |_| None).and_then(|spelling| spelling.masked(None));
                Test { pattern: problems.note(&place, pattern), ..test(vec![value]) }
            };
            return values.into_iter().map(read).collect();
        }
        _ => {}
    }
    vec![test(globs(values, problems))]
}

fn takes(key: &str, choices: &[&str], written: &str) -> String {
    format!("`{key}` takes {}{}", choices.join(", "), did_you_mean(written, choices))
}

pub fn globs(values: Vec<Located<String>>, problems: &mut Problems) -> Vec<String> {
    values.into_iter().map(|Located { value, place }| checked_glob(value, &place, problems)).collect()
}

fn checked_glob(glob: String, place: &Place, problems: &mut Problems) -> String {
    if glob.rsplit('}').next().is_some_and(|end| end.contains('{')) {
        problems.add(place, format!("a `{{` in `{glob}` is not closed; write `{{{{}}` for the brace itself"));
    }
    glob
}
