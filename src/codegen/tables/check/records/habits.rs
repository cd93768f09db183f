//! Globs that are legal, but were surely written in another notation.

use std::prelude::v1::*;

use crate::catalogue::fact::Fact;
use crate::catalogue::strategy::Set;

/// What the writer probably meant, and how to say it.
pub fn mistake(fact: Fact, glob: &str) -> Option<String> {
    let (outside, sets) = split(glob);
    if let Some(mark) = regex_mark(fact, glob, &outside) {
        return Some(format!(
            "`{mark}` looks like a regular expression, but this is a glob for the whole text, with only `*`, `?` and \
             sets such as `{{0-9}}`. If the characters themselves are meant, write `?` for one of them"
        ));
    }
    sets.into_iter().find_map(odd_set).or_else(|| odd_for(fact, glob).map(String::from))
}

/// The glob with each set emptied, and what stood in those.
fn split(glob: &str) -> (String, Vec<&str>) {
    let (mut outside, mut sets, mut rest) = (String::new(), Vec::new(), glob);
    while let Some(open) = rest.find('{')
        && let Some(set) = Set::at_start(&rest.as_bytes()[open..])
    {
        let close = open + 1 + set.members.len();
        outside.extend([&rest[..open], "{}"]);
        sets.push(&rest[open + 1..close]);
        rest = &rest[close + 1..];
    }
    (outside + rest, sets)
}

fn regex_mark(fact: Fact, glob: &str, outside: &str) -> Option<String> {
    let behind = |mark: &'static str| outside.split(mark).skip(1);
    let inside = |open, close| behind(open).filter_map(move |rest| Some(rest.split_once::<char>(close)?.0));
    // `\documentclass` is no class of digits.
    let has_class = |mark| behind(mark).any(|rest| !rest.starts_with(char::is_alphabetic));
    let is_range = |set: &str| ["0-9", "a-z", "A-Z", "a-f", "A-F"].iter().any(|range| set.contains(range));
    let is_count = |rest: &str| {
        let count = rest.split('}').next().unwrap_or_default();
        count.starts_with(|c: char| c.is_ascii_digit()) && count.chars().all(|c| c.is_ascii_digit() || c == ',')
    };
    // In a name, a type or a version, a dot before a star is usual.
    let is_line = matches!(fact, Fact::FirstLine | Fact::SecondLine | Fact::Line | Fact::EveryLine | Fact::Header);
    let is_dot_star = |(at, _)| {
        outside[..at].chars().next_back().is_none_or(|c| c == ' ' || c == '/' || is_line && c.is_alphabetic())
    };
    let marks = [
        ("^", outside.starts_with('^')),
        ("$", outside.len() > 1 && outside.find('$') == Some(outside.len() - 1)),
        (r"\d", has_class(r"\d")),
        (r"\s", has_class(r"\s")),
        (r"\w", has_class(r"\w")),
        (r"\.", outside.contains(r"\.") && !outside.contains(r"\..")),
        (".*", outside.match_indices(".*").any(is_dot_star)),
        (".+", outside.contains(".+")),
        ("}+", outside.contains("{}+")),
        ("[…]", inside("[", ']').any(is_range)),
        ("(…|…)", inside("(", ')').any(|group| group.contains('|'))),
        ("}{N}", glob.split("}{").skip(1).any(is_count)),
    ];
    marks.into_iter().find_map(|(mark, is_there)| is_there.then(|| mark.into()))
}

/// Whether it has what other languages take for an escape, such as `\n` or `\x89`. `\rtf` is none.
pub fn has_escape(text: &str) -> bool {
    text.split('\\').skip(1).any(|rest| match rest.as_bytes() {
        [b'x', high, low, ..] => high.is_ascii_hexdigit() && low.is_ascii_hexdigit(),
        [b'n' | b'r' | b't' | b'0', after @ ..] => !after.first().is_some_and(u8::is_ascii_lowercase),
        _ => false,
    })
}

fn odd_set(set: &str) -> Option<String> {
    let is_list = set.contains([',', '|']) && set.split([',', '|']).all(|part| part.contains(char::is_alphanumeric));
    let is_repeated = |c: char| (c.is_alphanumeric() || c == '"') && set.matches(c).count() > 1;
    let advice = match () {
        () if is_list => "For a choice, write a list of globs",
        () if set.contains(is_repeated) => "For a brace itself, write `{{}`",
        () => return None,
    };
    Some(format!("`{{{set}}}` is a set of characters, and matches any run of them. {advice}"))
}

fn odd_for(fact: Fact, glob: &str) -> Option<&'static str> {
    let is_of_entries = matches!(fact, Fact::ZipEntry | Fact::ZipFirstEntry | Fact::ZipEncrypted);
    match fact {
        _ if glob.starts_with('\u{FEFF}') => Some("the byte order mark is too much: text is read without it"),
        _ if !is_of_entries && has_escape(glob) => {
            Some("a backslash stands for itself: only TOML's double quotes have escapes")
        }
        _ if glob.len() > 2 && glob.starts_with('\'') && glob.ends_with('\'') => {
            Some("the quotes stand for themselves: only a pattern needs them")
        }
        _ if is_of_entries && glob.contains(", ") => Some("the comma stands for itself: for a choice, write a list"),
        Fact::NearStart | Fact::GzipStart if !glob.ends_with('*') => {
            Some("a glob must match all of the start, so end it with `*`")
        }
        _ if is_of_entries && glob.contains("**") => Some("`**` is no more than `*`, which also matches slashes"),
        Fact::Tag | Fact::ZipTag if glob.split_once('@').is_some_and(|(name, _)| name.contains(['*', '?', '{'])) => {
            Some("attributes are read only for an element whose name is spelled out before the `@`")
        }
        _ => None,
    }
}
