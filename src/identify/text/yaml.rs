//! Whether text has the shape of YAML in block style. Notes and mail headers have `key: value` lines too, so this asks
//! for nesting, or for keys as programs spell them.

use super::Text;
use crate::base::scan::find_byte;
use crate::base::slice::{clip, rest_from};

/// Chance does not make so many lines fit, so no more are read.
const TELLING_LINES: usize = 48;
const LONGEST_KEY: usize = 80;

pub fn is_yaml(text: &Text<'_>) -> bool {
    let mut shape = Shape::default();
    text.raw_lines().take(TELLING_LINES * 4).all(|line| shape.lines >= TELLING_LINES || shape.add(line).is_some())
        && shape.is_telling()
}

/// What the last line leaves open.
#[derive(Clone, Copy, Default)]
enum Open {
    #[default]
    Nothing,
    /// A key at this indentation has no value yet.
    Key(usize),
    /// Lines that are indented further go on with a value.
    Value(usize),
}

#[derive(Default)]
struct Shape {
    open: Open,
    /// The document so far is a mapping.
    is_in_key: bool,
    /// Plain items of a list that no key holds, as Markdown has them.
    loose_items: usize,
    lines: usize,
    keys: usize,
    /// Keys in lower case or camel case, with no space.
    program_keys: usize,
    /// Keys whose value is a mapping, and those whose value is a list.
    mappings: usize,
    lists: usize,
    /// Values that go on in the next line without quotes or a mark.
    folded: usize,
}

impl Shape {
    /// `None` if YAML cannot have the line here.
    fn add(&mut self, line: &[u8]) -> Option<()> {
        let indent = line.iter().take_while(|&&byte| byte == b' ').count();
        let mut rest = rest_from(line, indent).trim_ascii_end();
        match (self.open, rest) {
            (_, [] | [b'#', ..]) => return Some(()),
            (Open::Value(outer), _) if indent > outer => {
                self.folded += 1;
                return Some(());
            }
            (_, [b'-', b'-', b'-'] | [b'-', b'-', b'-', b' ', ..] | b"...") if indent == 0 => {
                (self.open, self.is_in_key) = (Open::Nothing, false);
                return Some(());
            }
            (_, [b'\t', ..]) => return None,
            _ => self.lines += 1,
        }
        let mut column = indent;
        while let [b'-', b' ', item @ ..] | [b'-', item @ ..] = rest
            && (item.is_empty() || rest.starts_with(b"- "))
        {
            (column, rest) = (column + rest.len() - item.trim_ascii_start().len(), item.trim_ascii_start());
        }
        let is_item = column > indent;
        self.is_in_key |= indent == 0 && !is_item;
        let is_value_of_key = matches!(self.open, Open::Key(outer) if indent > outer || is_item && indent == outer);
        self.open = match split_key(rest) {
            // A style sheet's declaration.
            Some((_, [.., b';'])) if self.keys == 0 => return None,
            Some((key, value)) => {
                self.keys += 1;
                self.program_keys += usize::from(key.first()?.is_ascii_lowercase() && !key.contains(&b' '));
                // The second key of an item in a list shows a mapping too.
                self.mappings += usize::from(is_value_of_key || indent > 0 && !is_item);
                match value {
                    [] | [b'#', ..] => Open::Key(column),
                    [b'&' | b'!', ..] if !value.contains(&b' ') => Open::Key(column),
                    _ => Open::Value(column),
                }
            }
            None if is_item => {
                self.lists += usize::from(is_value_of_key);
                self.loose_items += usize::from(!self.is_in_key);
                if rest.is_empty() { Open::Key(indent) } else { Open::Value(indent) }
            }
            None => match self.open {
                Open::Key(outer) if is_value_of_key => Open::Value(outer),
                // The end of a list or a mapping in flow style.
                _ if matches!(rest, b"]" | b"}") => Open::Nothing,
                _ => return None,
            },
        };
        Some(())
    }

    fn is_telling(&self) -> bool {
        let is_for_a_program = 2 * self.program_keys > self.keys;
        match self.mappings + self.lists {
            _ if self.loose_items > self.mappings => false,
            0 => self.is_in_key && self.keys >= 2 && self.program_keys == self.keys && self.folded < self.keys,
            _ => self.keys >= 2 && is_for_a_program || self.mappings >= 3,
        }
    }
}

/// A key and the start of its value.
fn split_key(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let len = match line {
        [quote @ (b'"' | b'\''), inside @ ..] => find_byte(inside, [*quote])? + 2,
        _ => {
            let is_in_key = |byte: &u8| {
                byte.is_ascii_alphanumeric()
                    || matches!(byte, 0x80..|b'_'| b'-' | b'.' | b'/' | b'$' | b'@' | b'<' | b'+' | b' ' | b':')
            };
            let (start, mut end) = (clip(line, LONGEST_KEY), 0);
            while end == 0 || !matches!(rest_from(line, end), [b':'] | [b':', b' ' | b'\t', ..]) {
                end += 1 + find_byte(rest_from(start, end + 1), [b':'])?;
            }
            clip(line, end).iter().all(is_in_key).then_some(end)?
        }
    };
    let (key, rest) = line.split_at_checked(len)?;
    Some((key, rest.strip_prefix(b":")?.trim_ascii_start()))
}
