//! Fast paths for what nearly every header is. Each gives `None` for any other input, which the
//! plain steps then take.

use super::collect::{is_whole_token, token};
use crate::base::{compare, scan};
use crate::mime_type::tables::{HTTP_TOKEN, HTTP_WHITESPACE};

/// An essence of up to 32 bytes with no whitespace around it, and what follows its semicolon.
///
/// One vector shows both of its ends: the slash is the first byte that no token has, and the
/// semicolon or the end of the input is the second.
#[inline(always)]
pub fn short_essence(input: &[u8]) -> Option<(&[u8], &[u8])> {
    let outside_tokens = !u64::from(scan::members(input, HTTP_TOKEN)?);
    let without_first = outside_tokens & (outside_tokens - 1);
    let (slash, end) = (outside_tokens.trailing_zeros() as usize, without_first.trailing_zeros() as usize);

    let (essence, rest) = input.split_at_checked(end)?;
    let has_both_parts = slash > 0 && slash + 1 < end && essence.get(slash) == Some(&b'/');
    match rest {
        parameters @ [] | [b';', parameters @ ..] if has_both_parts => Some((essence, parameters)),
        _ => None,
    }
}

/// The value of the first parameter, if it has this name and is a token, as in `charset=utf-8`.
///
/// The name is compared in place and not searched for, and a token needs no further check.
#[inline(always)]
pub fn first_parameter<'a>(parameters: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    let (found, [b'=', rest @ ..]) = HTTP_WHITESPACE.trim_start(parameters).split_at_checked(name.len())? else {
        return None;
    };
    if !compare::is_name(found, name) || !is_whole_token(name) {
        return None;
    }
    let (value, rest) = token(rest);
    (!value.is_empty() && matches!(rest, [] | [b';', ..])).then_some(value)
}
