//! The EBML header of WebM and Matroska files.

use super::{MOST_ITEMS, Values, starts_with, starts_with_any};
use crate::base::scan::Class;
use crate::base::slice::rest_from;
use crate::base::vint;
use crate::matcher::cursor::{Cursor, MatchSoFar};

const AFTER_MAGIC: usize = 4;
const SEARCH_END: usize = 38;
pub const DOCTYPE_ID: [u8; 2] = [0x42, 0x82];
const PADDING: &Class<1> = &Class::new([(0, 0)]);

/// <https://mimesniff.spec.whatwg.org/#signature-for-webm>
///
/// As written, the vint is read at index 0 (whatwg/mimesniff#93) and the padded sequence has no
/// end. We read the vint at `iter`, and skip zeros to the end of the input.
///
/// The row's pattern has already found the first four bytes.
#[inline(always)]
pub fn webm(sequence: &[u8], doctypes: Values<'_>, cursor: &mut Cursor) -> MatchSoFar {
    // A stream goes on at the last DocType that it saw.
    let mut iter = cursor.mark.max(AFTER_MAGIC);
    while iter < SEARCH_END {
        if starts_with(rest_from(sequence, iter), &DOCTYPE_ID)? {
            cursor.mark = iter;
            iter += DOCTYPE_ID.len();
            iter += vint::size(*sequence.get(iter)?);
            if matches_padded_sequence(sequence, iter, doctypes, cursor)? {
                // The standard wants more than four bytes from `iter` on.
                return (iter + 4 < sequence.len()).then_some(true);
            }
        }
        iter += 1;
    }
    Some(false)
}

/// Whether zeros from `offset` on, and then one of `patterns`, follow.
///
/// Several DocTypes can lead into one long run of zeros, so the cursor remembers where it ends.
#[inline(always)]
fn matches_padded_sequence(sequence: &[u8], offset: usize, patterns: Values<'_>, cursor: &mut Cursor) -> MatchSoFar {
    cursor.at = cursor.at.max(offset);
    starts_with_any(cursor.skip(sequence, PADDING), patterns)
}

/// Walks the header's elements to its DocType, by [RFC 8794](https://www.rfc-editor.org/rfc/rfc8794#section-8.1).
#[inline(always)]
pub fn ebml_doctype(bytes: &[u8], doctypes: Values<'_>, cursor: &mut Cursor) -> MatchSoFar {
    let (start, header_size) = vint_at(bytes, AFTER_MAGIC)?;
    cursor.at = cursor.at.max(start);
    while cursor.at < start.saturating_add(header_size) && cursor.at < cursor.window && cursor.items < MOST_ITEMS {
        let (after_id, _) = vint_at(bytes, cursor.at)?;
        let (data, size) = vint_at(bytes, after_id)?;
        let end = data.saturating_add(size);
        if *bytes.get(cursor.at..after_id)? == DOCTYPE_ID {
            let value = bytes.get(data..end)?;
            return Some(doctypes.iter().any(|doctype| is_string(value, doctype)));
        }
        cursor.at = end;
        cursor.items += 1;
    }
    Some(false)
}

/// Whether an EBML string, which ends early at a zero, is `expected`.
#[inline(always)]
fn is_string(value: &[u8], expected: &[u8]) -> bool {
    !expected.contains(&0) && matches!(value.strip_prefix(expected), Some([] | [0, ..]))
}

/// The offset after the vint at `at`, and its value.
#[inline(always)]
fn vint_at(bytes: &[u8], at: usize) -> Option<(usize, usize)> {
    let (value, size) = vint::read(rest_from(bytes, at))?;
    Some((at + size, usize::try_from(value).unwrap_or(usize::MAX)))
}
