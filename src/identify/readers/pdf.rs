//! A PDF file's trailer, its objects and its streams.

use core::ops::Range;

use super::Found;
use super::content::FileRange;
use super::cursor::Cursor;
use crate::base::scan;
use crate::base::slice::{clip, rest_from};
use crate::identify::cause::Cause::{self, Broken};
use crate::identify::cause::{Ending, Fault, require};
use crate::identify::file::{File, cost};
use crate::identify::tree::Fact;
use crate::identify::word::Word;

/// How near the end `startxref` must be.
const NEAR: usize = 1024;
const START: &[u8; 9] = b"startxref";
const END: &[u8; 5] = b"%%EOF";
const TRAILER: &[u8; 7] = b"trailer";
const STREAM: &[u8; 6] = b"stream";

/// Reports each name in the trailer that the last `startxref` leads to, without its slash.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Ending {
    let (tail_at, mut buffer) = (file.len().saturating_sub(NEAR as u64), [0; NEAR]);
    let tail = file.copy(tail_at, &mut buffer);
    // A file that has lost or gained some bytes still has its trailer here.
    if let Some(rest) = last(tail, TRAILER) {
        names(file, tail_at + (tail.len() - rest.len()) as u64, found)?;
    }

    let digits = last(tail, START).ok_or(Broken)?.trim_ascii_start();
    let digits = clip(digits, digits.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let mut at = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()).ok_or(Broken)?;
    // Either a table stands there, which the trailer follows, or a stream whose dictionary is the trailer.
    if file.copy(at, &mut [0; 8]).trim_ascii_start().starts_with(b"xref") {
        at = file.find(TRAILER, at, u64::MAX).ok_or(Broken)?;
    }
    names(file, at, found)
}

/// What follows the last `keyword`.
fn last<'a>(bytes: &'a [u8], keyword: &[u8]) -> Option<&'a [u8]> {
    let behind = |rest: &'a [u8]| Some(rest_from(rest, scan::find(rest, keyword)? + keyword.len()));
    core::iter::successors(behind(bytes), |rest| behind(rest)).last()
}

/// Reports the names from here up to the keyword that follows a trailer.
fn names(file: &mut File<'_>, at: u64, found: Found<'_>) -> Ending {
    let rest = &mut FileRange::to_the_end(at);
    let (mut input, mut word) = (Cursor::new(file, rest), Word::new());
    loop {
        input.run(|byte| byte != b'/' && !byte.is_ascii_alphabetic(), |_| {});
        let is_name = input.eat(b"/");
        word.truncate(0);
        input.run(|byte| byte.is_ascii_alphanumeric() || byte == b'#', |piece| word.push_all(piece));
        input.file.spend(cost::READ);
        if is_name {
            let mut name = Word::new();
            name.extend(super::unescaped(&word, b'#'));
            found(Fact::PdfTrailer, &name);
        } else if word.is_empty() || *word == *START || *word == *STREAM {
            return input.ending();
        }
    }
}

/// A file is whole if no object starts behind its last end mark. It may have earlier ones: each revision ends in a mark,
/// and so does the first page of a linearized file. Padding and the junk that servers add may follow the last.
pub fn measure(file: &mut File<'_>) -> Result<(), Fault> {
    let mut end = file.len();
    let behind_mark = loop {
        let (start, mut buffer) = (end.saturating_sub(NEAR as u64), [0; NEAR]);
        let piece = file.copy(start, &mut buffer);
        if let Some(rest) = last(piece, END).or_else(|| last(piece, START)) {
            break start + (piece.len() - rest.len()) as u64;
        }
        require(start > 0 && !piece.is_empty(), Fault::Cut)?;
        file.spend(cost::passed(2 * NEAR));
        // The next piece overlaps this one, since a mark may lie across them.
        end = start + START.len() as u64 - 1;
    };
    // Fast path: a line ending is too short to hold an object.
    let is_at_the_end = file.len() <= behind_mark + 2;
    require(is_at_the_end || has_object(file, behind_mark) == Ok(false), Fault::Cut)
}

/// Reports `obj` if the file has an object anywhere. A viewer can mend all else, but it needs that.
pub fn find_object(file: &mut File<'_>, found: Found<'_>) -> Ending {
    if has_object(file, 0)? {
        found(Fact::PdfKeyword, b"obj");
    }
    Ok(())
}

/// Whether two numbers and `obj` stand anywhere from this offset on.
///
/// A comment may stand between the three. But a `%` need not start one, as a viewer may begin reading behind it.
fn has_object(file: &mut File<'_>, at: u64) -> Result<bool, Cause> {
    let rest = &mut FileRange::to_the_end(at);
    let mut input = Cursor::new(file, rest);
    // How many numbers came last in a row, and the most that stood before a `%` on this line.
    let (mut numbers, mut before_comment) = (0_u8, 0);
    while let Some(byte) = input.next() {
        input.file.spend(cost::BYTE);
        match byte {
            b'0'..=b'9' => {
                input.run(|byte| byte.is_ascii_digit(), |_| {});
                numbers = numbers.saturating_add(1);
            }
            b'\r' | b'\n' => numbers = numbers.max(core::mem::take(&mut before_comment)),
            b'\0' | b'\t' | b'\x0C' | b' ' | b'+' | b'-' => {}
            b'%' => before_comment = before_comment.max(core::mem::take(&mut numbers)),
            b'o' if numbers >= 2 && input.eat(b"bj") && !input.peek().is_some_and(|it| it.is_ascii_lowercase()) => {
                return Ok(true);
            }
            _ => numbers = 0,
        }
    }
    input.ending().map(|()| false)
}

/// Whether these bytes stand in a stream, and the file's trailer follows.
pub fn is_in_stream(file: &mut File<'_>, bytes: Range<u64>) -> bool {
    let (mut at, mut is_open) = (0, false);
    while let Some(keyword) = file.find(STREAM, at, bytes.start) {
        let mut before = [0; 16];
        let before = file.copy(keyword.saturating_sub(before.len() as u64), &mut before).trim_ascii_end();
        is_open = before.ends_with(b">>") || is_open && !before.ends_with(b"end");
        at = keyword + STREAM.len() as u64;
    }
    is_open && file.find(b"endstream", bytes.end, u64::MAX).and_then(|end| file.find(START, end, u64::MAX)).is_some()
}
