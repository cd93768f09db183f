//! Whether text is JSON, and which keys it has.
//!
//! The text comes in windows, so the reader keeps what it expects next, and does not call itself for what is nested.

use super::Text;
use crate::base::scan;
use crate::base::slice::{clip, rest_from};
use crate::identify::file::{BLOCK, File, cost};
use crate::identify::readers::Found;
use crate::identify::tree::{Fact, Globs};
use crate::identify::word::{LONGEST, Word};

/// A longer file is judged by this much.
const LIMIT: u64 = 256 << 10;
/// What is nested deeper stays text.
const MOST_DEPTH: u32 = u128::BITS;
const REPORTED_DEPTH: usize = 3;
/// So much sound JSON proves a file that was cut short.
const TELLING_LEN: u64 = 1024;

/// Reports `value` for one object or array, and `lines` for one on each line. Keys are reported as `outer.inner`, and
/// with a string as `outer.inner=text`, unless none of the `wanted` globs starts so.
pub fn read(file: &mut File<'_>, text: &Text<'_>, wanted: &'static Globs, found: Found<'_>) -> Option<()> {
    if !text.may_start_with(b"{[") {
        return Some(());
    }
    let path = Path { text: Word::new(), ends: [0; REPORTED_DEPTH + 1], keys: 0, wanted, found };
    let mut reader = Reader { expected: Expected::Root, depth: 0, objects: 0, object_depth: 0, roots: 0, path };
    let (mut raw, mut decoded) = (None, None);
    let (mut window, mut is_last, mut at) = (text.bytes, text.is_whole, text.encoding.mark_len());
    let is_sound = loop {
        file.spend(cost::BYTE * window.len());
        let Some(left) = reader.take(window) else { return Some(()) };
        at += text.encoding.bytes_of(window.len() - left);
        if is_last || at >= LIMIT || left == window.len() {
            at += text.encoding.bytes_of(left);
            break reader.depth == 0 && left == 0;
        }
        let bytes = file.read_long::<BLOCK>(at, &mut raw);
        (window, is_last) = (text.encoding.narrowed::<BLOCK>(bytes, &mut decoded).0, bytes.len() < BLOCK);
    };
    let is_cut = !is_sound && at >= TELLING_LEN;
    if reader.roots > 0 && (is_sound || is_cut) {
        (reader.path.found)(Fact::Json, if reader.roots == 1 { b"value" } else { b"lines" });
    }
    (!is_cut).then_some(())
}

#[derive(Clone, Copy, PartialEq)]
enum Expected {
    Root,
    /// The next root must stand on another line.
    LineEnd,
    ValueOrEnd,
    Value,
    KeyOrEnd,
    Key,
    Colon,
    CommaOrEnd,
    /// Of one that is too long for a window.
    RestOfKey,
    RestOfString,
}

struct Reader<'r> {
    expected: Expected,
    depth: u32,
    /// A bit for each open object or array, the innermost lowest. It is set for an object.
    objects: u128,
    object_depth: usize,
    roots: usize,
    path: Path<'r>,
}

impl Reader<'_> {
    /// Gives how many bytes are left, which start a token that the window cuts off. `None` if they are not JSON.
    fn take(&mut self, mut rest: &[u8]) -> Option<usize> {
        use Expected::*;
        let mut expected = self.expected;
        while let [first, after @ ..] = rest {
            (expected, rest) = match (expected, first) {
                (RestOfKey | RestOfString, _) => match string(rest)? {
                    Token::Whole(_, after) => (if expected == RestOfKey { Colon } else { CommaOrEnd }, after),
                    Token::Cut(unread) => {
                        rest = unread;
                        break;
                    }
                },
                (LineEnd, b'\n' | b'\r') => (Root, after),
                (_, b' ' | b'\t' | b'\n' | b'\r' | b'\x0C') => (expected, rest_from(after, scan::leading(after, b' '))),
                (Key | KeyOrEnd | Value | ValueOrEnd, b'"') => {
                    let is_key = matches!(expected, Key | KeyOrEnd);
                    match string(after)? {
                        Token::Whole(text, after) => {
                            self.path.add(is_key, self.object_depth, text);
                            // Fast path: a colon or a comma usually follows at once.
                            match (is_key, after) {
                                (true, [b':', b' ', after @ ..] | [b':', after @ ..]) => (Value, after),
                                (true, _) => (Colon, after),
                                (false, [b',', after @ ..]) => (self.behind_comma(), after),
                                (false, _) => (CommaOrEnd, after),
                            }
                        }
                        Token::Cut(_) if after.len() <= LONGEST => break,
                        Token::Cut(unread) => {
                            self.path.add(is_key, self.object_depth, after);
                            (if is_key { RestOfKey } else { RestOfString }, unread)
                        }
                    }
                }
                (Colon, b':') => (Value, after),
                (CommaOrEnd, b',') => (self.behind_comma(), after),
                (Root | Value | ValueOrEnd, b'{' | b'[') => (self.open(*first == b'{')?, after),
                (KeyOrEnd | ValueOrEnd | CommaOrEnd, b'}' | b']') => (self.close(*first == b'}')?, after),
                (Value | ValueOrEnd, _) => match scalar(rest)? {
                    Token::Whole(_, [b',', after @ ..]) => (self.behind_comma(), after),
                    Token::Whole(_, after) => (CommaOrEnd, after),
                    Token::Cut(_) => break,
                },
                _ => return None,
            };
        }
        self.expected = expected;
        Some(rest.len())
    }

    fn behind_comma(&self) -> Expected {
        if self.objects & 1 == 1 { Expected::Key } else { Expected::Value }
    }

    fn open(&mut self, is_object: bool) -> Option<Expected> {
        self.roots += usize::from(self.depth == 0);
        (self.depth, self.objects) = (self.depth + 1, self.objects << 1 | u128::from(is_object));
        self.object_depth += usize::from(is_object);
        (self.depth <= MOST_DEPTH).then_some(if is_object { Expected::KeyOrEnd } else { Expected::ValueOrEnd })
    }

    fn close(&mut self, is_object: bool) -> Option<Expected> {
        (self.objects & 1 == u128::from(is_object)).then_some(())?;
        (self.depth, self.objects) = (self.depth - 1, self.objects >> 1);
        self.object_depth -= usize::from(is_object);
        self.path.keys = self.path.keys.min(self.object_depth);
        Some(if self.depth == 0 { Expected::LineEnd } else { Expected::CommaOrEnd })
    }
}

/// The keys that lead to where the reader is, as far as some glob may want them.
struct Path<'r> {
    text: Word,
    /// The length of the text with no key, with one, and so on.
    ends: [usize; REPORTED_DEPTH + 1],
    keys: usize,
    wanted: &'static Globs,
    found: Found<'r>,
}

impl Path<'_> {
    /// For a key or a string that stands in so many objects.
    #[inline(always)]
    fn add(&mut self, is_key: bool, depth: usize, string: &[u8]) {
        let outer = depth - usize::from(is_key);
        if self.keys >= outer && (1..=REPORTED_DEPTH).contains(&depth) {
            self.keys = outer;
            // Fast path: most keys are ruled out before they are copied.
            if outer > 0 || self.wanted.may_start_with(string) {
                self.report(is_key, string);
            }
        }
    }

    fn report(&mut self, is_key: bool, string: &[u8]) {
        self.text.truncate(self.ends.get(self.keys).copied().unwrap_or(0));
        self.text.extend((self.keys > 0).then_some(if is_key { b'.' } else { b'=' }));
        clip(string, LONGEST).split(|&byte| byte == b'\\').for_each(|piece| self.text.push_all(piece));
        if self.wanted.may_start_with(&self.text) {
            (self.found)(Fact::JsonKey, &self.text);
            if let Some(end) = self.ends.get_mut(self.keys + 1).filter(|_| is_key) {
                (*end, self.keys) = (self.text.len(), self.keys + 1);
            }
        }
    }
}

enum Token<'a> {
    /// Its text, and what follows it.
    Whole(&'a [u8], &'a [u8]),
    /// The window ends inside it. This much could not be checked.
    Cut(&'a [u8]),
}

/// From behind its opening quote.
#[inline(always)]
fn string(inside: &[u8]) -> Option<Token<'_>> {
    let mut rest = inside;
    loop {
        rest = rest_from(rest, scan::find_byte_or_control(rest, [b'"', b'\\']).unwrap_or(rest.len()));
        rest = match rest {
            [b'"', after @ ..] => return Some(Token::Whole(clip(inside, inside.len() - rest.len()), after)),
            [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't' | b'u', after @ ..] => after,
            [] | [b'\\'] => return Some(Token::Cut(rest)),
            _ => return None,
        };
    }
}

/// A number, `true`, `false` or `null`.
#[inline(always)]
fn scalar(start: &[u8]) -> Option<Token<'_>> {
    let after = match start {
        [b't', b'r', b'u', b'e', after @ ..]
        | [b'f', b'a', b'l', b's', b'e', after @ ..]
        | [b'n', b'u', b'l', b'l', after @ ..] => after,
        [b't' | b'f' | b'n', ..] if start.len() < b"false".len() => &[],
        _ => behind_number(start)?,
    };
    Some(if after.is_empty() { Token::Cut(start) } else { Token::Whole(start, after) })
}

#[inline(always)]
fn behind_number(start: &[u8]) -> Option<&[u8]> {
    /// There must be one, unless the window has ended.
    #[inline(always)]
    fn behind_digits(text: &[u8]) -> Option<&[u8]> {
        let len = scan::leading_digits(text);
        (len > 0 || text.is_empty()).then(|| rest_from(text, len))
    }
    let mut rest = match start.strip_prefix(b"-").unwrap_or(start) {
        [b'0', rest @ ..] => rest,
        whole => behind_digits(whole)?,
    };
    if let [b'.', fraction @ ..] = rest {
        rest = behind_digits(fraction)?;
    }
    match rest {
        [b'e' | b'E', b'+' | b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..] => behind_digits(exponent),
        _ => Some(rest),
    }
}
