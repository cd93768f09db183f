//! Patterns of inputs that a row is likely to match.
//!
//! Each algorithm's shapes are the smallest structures that it accepts, less the bytes that
//! `algorithms.toml` already gives. A wrong one does no harm, since every example is then run.

use std::prelude::v1::*;

use crate::codegen::interpret::rates;
use crate::codegen::tables::byte_set::ByteSet;
use crate::codegen::tables::model::{Call, Row, ZIP_ENTRY, whole_zip_name};
use crate::codegen::tables::pattern::Pattern;
use crate::matcher::runtime::{DOCTYPE_ID, MAJOR_BRAND, PE_POINTER, zip_local};

/// How many ignored bytes are put in front, for a row that earlier ones leave no other input.
const MOST_IGNORED: usize = 16;

/// Shortest first.
pub fn of(row: &Row) -> Vec<Pattern> {
    let mut shapes: Vec<_> = match &row.algorithm {
        Some(call) => call
            .alternatives()
            .iter()
            .flat_map(|call| structures(row, call))
            .map(|shape| shape.and(&row.pattern))
            .collect(),
        None if row.ignore.is_some() => {
            (0..=MOST_IGNORED).map(|count| row.anchored().behind(count, row.ignored())).collect()
        }
        None => vec![row.pattern.clone()],
    };
    shapes.retain(|shape| shape.len <= row.window && !shape.is_impossible());
    shapes.sort_by_key(|shape| shape.len);
    shapes
}

fn structures(row: &Row, call: &Call) -> Vec<Pattern> {
    let value = call.values.first().map_or(&[][..], |value| value.as_bytes());
    let len = value.len() as u16;
    match call.name.as_str() {
        "mp4" | "ftyp-brand" => {
            (12..=256_usize).step_by(4).flat_map(|size| ftyp_box(size, value, call.name == "mp4")).collect()
        }
        "webm" => vec![at(&[(4, &DOCTYPE_ID), (6, &[0x80]), (7, value)]).and(&any(12))],
        "ebml-doctype" => {
            let size = if len < 0x7F { vec![0x80 | len as u8] } else { (0x4000 | len).to_be_bytes().into() };
            let element = [&DOCTYPE_ID[..], &size, value].concat();
            vec![at(&[(4, &[0x80 | element.len().min(0x7E) as u8]), (5, &element)])]
        }
        "mp3" | "mp2" | "mp1" => mpeg_frames(call),
        // The shortest frame is a header of seven bytes. Its length ends in the top three bits of the sixth.
        "adts" => {
            let header = |second| [0xFF, second, 0, 0, 0, 7 << 5];
            row.pattern.at(1).iter().map(|second| at(&[(0, &header(second)), (7, &header(second)[..3])])).collect()
        }
        "pe" => {
            (0..=256_u32).map(|offset| at(&[(PE_POINTER, &offset.to_le_bytes()), (offset as usize, value)])).collect()
        }
        ZIP_ENTRY => {
            let name = whole_zip_name(value).unwrap_or(value);
            vec![at(&[(zip_local::NAME_LEN.offset, &(name.len() as u16).to_le_bytes()), (zip_local::LEN, name)])]
        }
        _ => markup(row, call),
    }
}

/// A box of this size with the brand first, and one with it last.
fn ftyp_box(size: usize, brand: &[u8], must_be_whole: bool) -> [Pattern; 2] {
    let whole = any(if must_be_whole { size } else { 0 });
    [MAJOR_BRAND, size - 4].map(|slot| at(&[(0, &(size as u32).to_be_bytes()), (slot, brand)]).and(&whole))
}

/// Each header that has its sync bits, and the same again one frame later.
fn mpeg_frames(call: &Call) -> Vec<Pattern> {
    let Some(rates) = rates(call) else { return Vec::new() };
    let headers = (0xE0..=0xFF).flat_map(|second| (0..=0xFF).map(move |third| [0xFF, second, third, 0]));
    headers.map(|header| at(&[(0, &header), (rates.frame_size(header[1], header[2]), &header)])).collect()
}

/// The element at once, or after whatever closes the markup that the row's own pattern opens.
fn markup(row: &Row, call: &Call) -> Vec<Pattern> {
    let element = format!("<{}{}", call.values.concat(), if call.name == "xml-root" { ">" } else { "" });
    let after_pattern =
        ["", ">", "?>", "-->"].map(|end| at(&[(row.pattern.len, format!("{end}{element}").as_bytes())]));
    let after_space = call.class.map(|space| Pattern::of(element.as_bytes()).behind(1, space));
    [Pattern::of(element.as_bytes())].into_iter().chain(after_pattern).chain(after_space).collect()
}

/// A pattern with the given bytes at the given offsets.
fn at(parts: &[(usize, &[u8])]) -> Pattern {
    parts.iter().fold(any(0), |all, (offset, bytes)| all.and(&Pattern::of(bytes).behind(*offset, ByteSet::ALL)))
}

fn any(len: usize) -> Pattern {
    Pattern { len, sets: Vec::new() }
}
