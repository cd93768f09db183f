//! Which dialect a file of `key = value` lines is in: TOML, INI or Java's properties. A file that fits two is in none.

use super::Text;
use crate::base::scan::{self, find_byte};
use crate::base::slice::{clip, rest_from};
use crate::identify::cause::Ending;
use crate::identify::readers::Found;
use crate::identify::tree::Fact;

/// Chance does not make so many lines fit, so no more are read.
const TELLING_LINES: usize = 48;

/// Reports `toml`, `ini` or `properties`.
pub fn read(text: &Text<'_>, found: Found<'_>) -> Ending {
    let mut shape = Shape::default();
    if text
        .raw_lines()
        .try_for_each(|line| (shape.entries < TELLING_LINES).then(|| shape.add(line)).flatten())
        .is_some()
        || shape.entries >= TELLING_LINES
    {
        shape.dialect().inspect(|dialect| found(Fact::Settings, dialect.as_bytes()));
    }
    Ok(())
}

/// How the last value goes on in the next line.
#[derive(Clone, Copy, Default, PartialEq)]
enum Open {
    #[default]
    Nothing,
    Backslash,
    /// TOML's string in three quotes.
    Text,
    /// This many brackets of TOML's arrays.
    Brackets(usize),
}

#[derive(Default)]
struct Shape {
    open: Open,
    entries: usize,
    sections: usize,
    entries_before_a_section: usize,
    /// Keys with a dot, and keys in lower case that touch their `=`.
    java_keys: usize,
    /// Strings in quotes, and arrays.
    toml_values: usize,
    /// Lines that TOML does not allow, such as a value without quotes or a comment behind a semicolon.
    loose_lines: usize,
    /// Values that compare, as in `a==1.0`, or that call a function or end a statement.
    code_values: usize,
}

impl Shape {
    /// `None` if no dialect has such a line.
    fn add(&mut self, raw: &[u8]) -> Option<()> {
        let line = raw.trim_ascii();
        match (self.open, line) {
            (Open::Backslash, _) => self.open = after_plain(line),
            (Open::Text, _) if triple_quotes(line) == 1 => self.open = Open::Nothing,
            (Open::Text, _) | (_, [] | [b'#', ..]) => {}
            (Open::Brackets(depth), _) => self.open = after_brackets(depth, line),
            (_, [b';' | b'!', ..]) => self.loose_lines += 1,
            (_, [b'[', ..]) if is_section(line) => self.sections += 1,
            _ => match split_entry(line, self.sections > 0) {
                Some((key, value)) => self.add_entry(key, value),
                // INI goes on with a value in an indented line.
                None if self.sections > 0 && self.entries > 0 && raw.first()?.is_ascii_whitespace() => {
                    self.loose_lines += 1
                }
                None => return None,
            },
        }
        Some(())
    }

    fn add_entry(&mut self, key: &[u8], value: &[u8]) {
        self.entries += 1;
        self.entries_before_a_section += usize::from(self.sections == 0);
        self.java_keys += usize::from(
            key.contains(&b'.') || !key.ends_with(b" ") && !key.first().is_some_and(u8::is_ascii_uppercase),
        );
        self.code_values += usize::from(
            value.starts_with(b"=")
                || matches!(value.last(), Some(b';' | b'(' | b'{'))
                || value.ends_with(b")") && !value.contains(&b' '),
        );
        self.open = match value {
            [b'"' | b'\'', ..] if triple_quotes(value) == 1 => Open::Text,
            [b'[' | b'{', ..] => after_brackets(0, value),
            _ => after_plain(value),
        };
        let word = value.split(|&byte| byte == b'#').next().unwrap_or(value).trim_ascii_end();
        let is_number = word.first().is_some_and(|first| matches!(first, b'0'..=b'9' | b'+' | b'-'))
            && word.iter().all(|byte| byte.is_ascii_hexdigit() || b"+-_.:xoTZ".contains(byte))
            && word.iter().filter(|&&byte| byte == b'.').count() <= 1;
        match value {
            [b'"' | b'\'' | b'[' | b'{', ..] => self.toml_values += 1,
            _ if is_number || matches!(word, b"true" | b"false" | b"inf" | b"nan") => {}
            _ => self.loose_lines += 1,
        }
    }

    fn dialect(&self) -> Option<&'static str> {
        match (self.sections, self.loose_lines) {
            _ if self.entries == 0 => None,
            (1.., 0) => (self.toml_values > 0).then_some("toml"),
            (1.., _) => (self.entries_before_a_section == 0).then_some("ini"),
            (0, _) => {
                let is_code = self.code_values > 0 || 2 * self.toml_values >= self.entries;
                (self.entries >= 2
                    && 2 * self.java_keys >= self.entries
                    && 2 * self.loose_lines >= self.entries
                    && !is_code)
                    .then_some("properties")
            }
        }
    }
}

fn is_section(line: &[u8]) -> bool {
    let name = line.split(|&byte| matches!(byte, b'#' | b';')).next().unwrap_or(line).trim_ascii_end();
    name.len() > 2 && name.ends_with(b"]") && !name.contains(&b',')
}

/// Only INI has keys with spaces, and values behind a colon.
fn split_entry(line: &[u8], is_in_section: bool) -> Option<(&[u8], &[u8])> {
    let at = find_byte(line, [b'=']).or_else(|| find_byte(line, [b':']).filter(|_| is_in_section))?;
    let key = clip(line, at);
    let is_in_key = |byte: &u8| {
        byte.is_ascii_alphanumeric() || b"_-.".contains(byte) || is_in_section && !b"(){};,<>".contains(byte)
    };
    (!key.is_empty() && key.trim_ascii_end().iter().all(is_in_key))
        .then(|| (key, rest_from(line, at + 1).trim_ascii_start()))
}

fn after_plain(value: &[u8]) -> Open {
    if value.ends_with(b"\\") { Open::Backslash } else { Open::Nothing }
}

fn after_brackets(depth: usize, line: &[u8]) -> Open {
    let count = |wanted: [u8; 2]| line.iter().filter(|byte| wanted.contains(byte)).count();
    match (depth + count(*b"[{")).saturating_sub(count(*b"]}")) {
        0 => Open::Nothing,
        depth => Open::Brackets(depth),
    }
}

/// How many times three quotes stand in the line, up to two.
fn triple_quotes(line: &[u8]) -> usize {
    let first = scan::find(line, b"\"\"\"").or_else(|| scan::find(line, b"'''"));
    first.map_or(0, |at| 1 + usize::from(scan::find(rest_from(line, at + 3), clip(rest_from(line, at), 3)).is_some()))
}
