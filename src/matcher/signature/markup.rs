//! The first element of a document, past comments, declarations and processing instructions.

use super::{MOST_ITEMS, Values, ruled_out, starts_with};
use crate::base::scan::{self, Class};
use crate::base::slice::{clip, rest_from, skip};
use crate::matcher::cursor::{Cursor, Inside, MatchSoFar};

/// The 2018 [rules for distinguishing if a resource is a feed or HTML](https://github.com/whatwg/mimesniff/blob/dc35803/mimesniff.bs#L2482).
#[inline]
pub fn feed<const N: usize>(bytes: &[u8], values: Values<'_>, space: &Class<N>, cursor: &mut Cursor) -> MatchSoFar {
    let bom = "\u{FEFF}".as_bytes();
    let bytes = if starts_with(bytes, bom)? { rest_from(bytes, bom.len()) } else { bytes };
    is_feed(bytes, values, space, Urls::Anywhere, cursor)
}

/// The 2007 draft's rules, which skip no BOM and want the URLs inside the element's tag.
#[inline]
pub fn feed_2007<const N: usize>(
    bytes: &[u8],
    values: Values<'_>,
    space: &Class<N>,
    cursor: &mut Cursor,
) -> MatchSoFar {
    is_feed(bytes, values, space, Urls::InsideTag, cursor)
}

/// Whether the first element has one of these whole names.
#[inline]
pub fn xml_root<const N: usize>(bytes: &[u8], names: Values<'_>, space: &Class<N>, cursor: &mut Cursor) -> MatchSoFar {
    if !find_element(bytes, space, Prolog::Xml, cursor)? {
        return Some(false);
    }
    let element = rest_from(bytes, cursor.mark);
    let ends_name = |byte: u8| space.contains(byte) || matches!(byte, b'/' | b'>');
    for name in names {
        if starts_with(element, name)? && ends_name(*element.get(name.len())?) {
            return Some(true);
        }
    }
    Some(false)
}

/// Where a feed's namespace URLs must be.
#[derive(Clone, Copy, PartialEq)]
enum Urls {
    Anywhere,
    InsideTag,
}

/// Whose rules say what may come before the first element.
#[derive(Clone, Copy, PartialEq)]
enum Prolog {
    Feed,
    /// A doctype may have an internal subset, and the walk ends after [`MOST_ITEMS`].
    Xml,
}

/// Whether the first element starts with the first value, and the other values follow in any order.
#[inline]
fn is_feed<const N: usize>(
    bytes: &[u8],
    values: Values<'_>,
    space: &Class<N>,
    place: Urls,
    cursor: &mut Cursor,
) -> MatchSoFar {
    let [name, urls @ ..] = values else { return Some(false) };
    if !find_element(bytes, space, Prolog::Feed, cursor)? || !starts_with(rest_from(bytes, cursor.mark), name)? {
        return Some(false);
    }
    let after_name = rest_from(bytes, cursor.mark + name.len());
    while let Some(url) = urls.get(cursor.urls.seen) {
        let rest = rest_from(after_name, cursor.urls.searched);
        let tag_end = if place == Urls::InsideTag { scan::find(rest, b">") } else { None };
        if scan::find(clip(rest, tag_end.unwrap_or(rest.len())), *url).is_none() {
            cursor.urls.searched += ruled_out(rest, url.len());
            return tag_end.is_some().then_some(false);
        }
        cursor.urls.seen += 1;
        cursor.urls.searched = 0;
    }
    Some(true)
}

/// On a match, the cursor's mark is where the element's name starts.
#[inline(always)]
fn find_element<const N: usize>(bytes: &[u8], space: &Class<N>, prolog: Prolog, cursor: &mut Cursor) -> MatchSoFar {
    let mut rest = rest_from(bytes, cursor.at);
    rest = match cursor.inside {
        Inside::Element => return Some(true),
        Inside::Nothing => rest,
        unfinished => skip_item(bytes, rest, unfinished, cursor)?,
    };
    while prolog == Prolog::Feed || cursor.items < MOST_ITEMS {
        rest = skip(rest, space);
        rest = match rest {
            [b'<', b'!', b'-', b'-', content @ ..] => skip_item(bytes, content, Inside::Comment, cursor)?,
            [] | b"<" | b"<!" | b"<!-" => return stop(bytes, rest, Inside::Nothing, cursor),
            [b'<', b'!', content @ ..] => skip_item(bytes, content, Inside::Declaration, cursor)?,
            [b'<', b'?', content @ ..] => skip_item(bytes, content, Inside::Instruction, cursor)?,
            [b'<', name @ ..] => {
                (cursor.inside, cursor.mark) = (Inside::Element, bytes.len() - name.len());
                return Some(true);
            }
            // An internal subset reads as more declarations, and then leaves these two.
            [b']' | b'>', after @ ..] if prolog == Prolog::Xml => {
                cursor.items += 1;
                after
            }
            _ => break,
        };
    }
    (cursor.inside, cursor.at) = (Inside::Nothing, bytes.len() - rest.len());
    Some(false)
}

/// What follows the comment, declaration or instruction that `content` is in.
#[inline(always)]
fn skip_item<'a>(bytes: &[u8], content: &'a [u8], item: Inside, cursor: &mut Cursor) -> Option<&'a [u8]> {
    let (distance, end_len) = match item {
        Inside::Comment => locate(content, b"-->"),
        Inside::Instruction => locate(content, b"?>"),
        _ => locate(content, b">"),
    };
    let Some(distance) = distance else {
        return stop(bytes, rest_from(content, ruled_out(content, end_len)), item, cursor);
    };
    cursor.items += 1;
    Some(rest_from(content, distance + end_len))
}

#[inline(always)]
fn locate<const N: usize>(content: &[u8], end: &[u8; N]) -> (Option<usize>, usize) {
    (scan::find(content, end), N)
}

/// The bytes have run out: the walk will go on at `rest`, which is an end of `bytes`.
#[inline(always)]
fn stop<T>(bytes: &[u8], rest: &[u8], inside: Inside, cursor: &mut Cursor) -> Option<T> {
    (cursor.inside, cursor.at) = (inside, bytes.len() - rest.len());
    None
}
