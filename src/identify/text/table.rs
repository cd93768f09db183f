//! Whether text is a table of separated values. Prose and code have commas too, so this asks for
//! more than RFC 4180 does.

use super::Text;
use crate::base::slice::{clip, from};

/// The fewer the columns, the more rows it takes to rule out chance.
fn is_enough(rows: usize, columns: usize) -> bool {
    matches!((rows, columns), (3.., 2..) | (2.., 3..) | (1.., 8..))
}

pub fn is_table(text: &Text<'_>, delimiter: &str) -> bool {
    let &[delimiter] = delimiter.as_bytes() else { return false };
    let mut rest = text.bytes.trim_ascii_end();
    let (mut rows, mut columns, mut spaced, mut fields) = (0, 0, 0, 0);
    while !rest.is_empty() {
        rest = from(rest, rest.iter().take_while(|byte| matches!(byte, b'\r' | b'\n' | b' ')).count());
        let mut count = 0;
        let is_sound = loop {
            let Some((field, after)) = field(rest, delimiter) else { break false };
            // Only the corner of a table has no heading.
            if rows == 0 && (is_code(field) || field.is_empty() && count > 0) {
                return false;
            }
            (count, spaced) = (count + 1, spaced + usize::from(count > 0 && is_prose(field)));
            rest = from(after, 1);
            if after.first() != Some(&delimiter) {
                break true;
            }
        };
        let is_last = rest.is_empty();
        match is_sound && (rows == 0 || count == columns) {
            // The start of a longer file ends inside a row.
            _ if !text.is_whole && (is_last || !is_sound && after_quoted(rest).is_none()) => break,
            // Trimming took the tabs before the empty fields that end the last row.
            false if is_sound && is_last && delimiter == b'\t' && (2..columns).contains(&count) => break,
            false => return false,
            true if count == 1 => return false,
            true => (rows, columns, fields) = (rows + 1, count, fields + count - 1),
        }
    }
    is_enough(rows, columns) && 2 * spaced < fields
}

/// A field and what follows it. A quoted one is given as its quote alone.
fn field(bytes: &[u8], delimiter: u8) -> Option<(&[u8], &[u8])> {
    let ends_field = |byte: &u8| [delimiter, b'\r', b'\n'].contains(byte);
    if bytes.first() != Some(&b'"') {
        return Some(bytes.split_at(bytes.iter().position(ends_field).unwrap_or(bytes.len())));
    }
    let after = after_quoted(bytes)?;
    after.first().is_none_or(ends_field).then_some((clip(bytes, 1), after))
}

/// A doubled quote stands for one.
fn after_quoted(mut bytes: &[u8]) -> Option<&[u8]> {
    while let [b'"', inside @ ..] = bytes {
        bytes = from(inside, inside.iter().position(|&byte| byte == b'"')? + 1);
    }
    Some(bytes)
}

/// Prose has a space after each comma.
fn is_prose(field: &[u8]) -> bool {
    field.starts_with(b" ")
}

fn is_code(heading: &[u8]) -> bool {
    let count = |wanted: u8| heading.iter().filter(|&&byte| byte == wanted).count();
    heading.iter().any(|byte| b"{};=\"".contains(byte)) && heading != b"\""
        || count(b'(') != count(b')')
        || count(b'[') != count(b']')
        || matches!(heading, [b'/', b'/' | b'*', ..] | [b'#', b' ', ..])
}
