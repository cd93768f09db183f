//! The signatures that a byte pattern cannot express: one function for each `algorithm` of a row.
//!
//! Each is called only on input that starts with its pattern in `signatures/algorithms.toml`. Each
//! serves whole headers and streams alike, by giving a `MatchSoFar` and keeping its place in a `Cursor`.

mod adts;
mod markup;
mod mp3;
mod mp4;
mod pe;
mod webm;
mod zip;

pub use adts::adts;
pub use markup::{feed, feed_2007, xml_root};
pub use mp3::{Rates, mp1, mp2, mp3};
pub use mp4::{MAJOR_BRAND, ftyp_brand, mp4};
pub use pe::{POINTER as PE_POINTER, pe};
pub use webm::{DOCTYPE_ID, ebml_doctype, webm};
pub use zip::{first_zip_row, local as zip_local, zip_entry};

use super::cursor::MatchSoFar;
use crate::base::slice::rest_from;

/// A row's `values`.
type Values<'a> = &'a [&'a [u8]];

/// How many compatible brands, elements of an EBML header, or items of an XML document up to its
/// root are read. They are a few bytes each, and no scan makes thousands of them cheap.
const MOST_ITEMS: usize = 128;

/// How many bytes a later search may skip, now that the needle is not in `searched`. It may still
/// start in the last few.
#[inline(always)]
fn ruled_out(searched: &[u8], needle_len: usize) -> usize {
    (searched.len() + 1).saturating_sub(needle_len)
}

#[inline(always)]
fn array<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    rest_from(bytes, at).first_chunk().copied()
}

#[inline(always)]
fn starts_with(bytes: &[u8], value: &[u8]) -> MatchSoFar {
    match bytes.get(..value.len()) {
        Some(start) => Some(start == value),
        None => bytes.iter().zip(value).any(|(byte, expected)| byte != expected).then_some(false),
    }
}

/// A match if any value is one, and no match only if none can still become one.
#[inline(always)]
fn starts_with_any(bytes: &[u8], values: Values<'_>) -> MatchSoFar {
    // A plain loop, so that it unrolls over literal values and compares them as words.
    let mut all = Some(false);
    for value in values {
        match starts_with(bytes, value) {
            Some(true) => return Some(true),
            Some(false) => {}
            None => all = None,
        }
    }
    all
}
