//! What a text's start suggests, where that is too little to name a format.

use super::Text;
use crate::base::scan;
use crate::base::slice::rest_from;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// Some browser sniffs it as a page, if it has no type.
    Page,
    /// The text may be JSON, with the comments and other liberties that lenient parsers allow.
    Json,
    /// The same, but it ends before its brackets close.
    UnclosedJson,
    Other,
}

/// JSON is one scalar, or has only comments outside its brackets. What stands inside them is not checked.
pub fn as_json(text: &Text<'_>) -> Opening {
    let (mut rest, mut depth) = (text.bytes.trim_ascii(), 0_usize);
    if is_scalar(rest) {
        return Opening::Json;
    }
    while let [first, after @ ..] = rest {
        let behind = |end: &[u8]| rest_from(after, scan::find(after, end).map_or(after.len(), |at| at + end.len()));
        rest = after;
        match (first, after.first(), depth) {
            (b'/', Some(b'/'), _) => rest = behind(b"\n"),
            (b'/', Some(b'*'), _) => rest = behind(b"*/"),
            (b'"' | b'\'', _, 1..) => rest = behind_string(after, *first),
            (b'{' | b'[', ..) => depth += 1,
            (b'}' | b']', _, 1..) => depth -= 1,
            (_, _, 0) if !first.is_ascii_whitespace() => return Opening::Other,
            _ => {}
        }
    }
    if depth > 0 && text.is_whole { Opening::UnclosedJson } else { Opening::Json }
}

fn is_scalar(text: &[u8]) -> bool {
    match text {
        b"true" | b"false" | b"null" => true,
        [b'"', rest @ ..] => !rest.contains(&b'\n') && behind_string(rest, b'"').is_empty(),
        _ => text.iter().all(|byte| b"0123456789+-.eE".contains(byte)),
    }
}

/// From just after the quote that opens it. It ends with its line at the latest.
fn behind_string(mut rest: &[u8], quote: u8) -> &[u8] {
    loop {
        rest = match rest {
            [] => return rest,
            [b'\\', _, after @ ..] => after,
            [first, after @ ..] if [quote, b'\n'].contains(first) => return after,
            [_, after @ ..] => after,
        };
    }
}
