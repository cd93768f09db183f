//! The values in one table of tests. They are checked as they are read, while each still has its line.

use std::prelude::v1::*;

use super::habits;
use super::texts::Texts;
use super::types::Type;
use crate::catalogue::fact::Fact;
use crate::codegen::tables::problem::{Located, Problems};

type Strings = [Located<String>];

/// `tests` has the values of each key, and the other two are the keys beside them.
pub fn check(tests: &[(Fact, Vec<Located<String>>)], except: &Strings, comments: &Strings, problems: &mut Problems) {
    let excepted = Texts::from_iter(except.iter().map(|glob| Texts::glob(&glob.value)));
    let openers = comments.iter().filter_map(|comment| comment.value.split_whitespace().next());
    let skipped = Texts::from_iter(openers.map(Texts::exactly)).then(Texts::glob("*"));
    let mut types = Vec::new();
    for (fact, values) in tests {
        if let Some(odd) = values.iter().find(|it| *fact == Fact::Delimiter && ["\n", "\r", "\""].contains(&&*it.value))
        {
            problems
                .warn(&odd.place, "a delimiter stands between the values of a row, so it is no line's end or quote");
        }
        let Some(type_) = Type::of(*fact) else { continue };
        for Located { value, place } in values {
            let is_within = |others| Texts::glob(value).is_within(others);
            if let Some(cause) = fault(*fact, &type_, value) {
                problems.warn(place, cause);
            } else if is_within(&excepted) {
                problems.warn(place, format!("`except` takes back all that `{value}` matches"));
            } else if reads_lines(*fact) && is_within(&skipped) {
                problems.warn(place, format!("`comments` skips every line that `{value}` matches"));
            }
        }
        types.push((*fact, type_));
    }
    for Located { value, place } in except {
        // An exception applies to each test beside it, and need fit only one.
        let faults: Option<Vec<_>> = types.iter().map(|(fact, type_)| fault(*fact, type_, value)).collect();
        if let Some(faults) = faults {
            let idle = || "`except` does nothing here: it applies only to the globs in its own table".into();
            problems.warn(place, faults.into_iter().next().unwrap_or_else(idle));
        }
    }
    if let Some(comment) = comments.first().filter(|_| !tests.iter().any(|(fact, _)| reads_lines(*fact))) {
        problems
            .warn(&comment.place, "`comments` does nothing here: it applies only to tests of lines in its own table");
    }
}

/// The entry that `zip-word` or `zip-start` reads.
pub fn check_entry(Located { value, place }: &Located<String>, problems: &mut Problems) {
    if value.is_empty() || value.starts_with('/') || value.trim_start_matches('*').contains(['*', '?', '{', '\\']) {
        let cause = format!("no entry is called `{value}`: write a name such as `a/b.xml`, or `*` and the end of one");
        problems.warn(place, cause);
    }
}

fn fault(fact: Fact, type_: &Type, glob: &str) -> Option<String> {
    let key = fact.key();
    if let Some(mistake) = habits::mistake(fact, glob) {
        return Some(format!("in `{glob}`, {mistake}"));
    }
    if !Texts::glob(glob).meets(&Texts::glob("*")) {
        return Some(format!("`{glob}` matches nothing: a set or a space takes its whole run, and a range must rise"));
    }
    type_.refusal(glob).map(|cause| format!("`{key}` never matches `{glob}`: {cause}"))
}

fn reads_lines(fact: Fact) -> bool {
    matches!(fact, Fact::FirstLine | Fact::SecondLine | Fact::Line | Fact::EveryLine)
}
