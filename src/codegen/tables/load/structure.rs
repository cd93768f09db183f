//! The keys of a record that tell how to find a file's end and an image's size.

use std::prelude::v1::*;

use serde::Deserialize;

use super::file::File;
use super::shape::Text;
use crate::catalogue::fact::Structure;
use crate::catalogue::tables::Number;
use crate::codegen::tables::problem::{Located, Problems, did_you_mean};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SizeKeys {
    width: Text,
    height: Text,
}

pub fn read_structure(Located { value, place }: Located<String>, problems: &mut Problems) -> Option<Structure> {
    let known = Structure::KEYS;
    let cause = || format!("unknown structure `{value}`; expected {}{}", known.join(", "), did_you_mean(&value, known));
    problems.note(&place, Structure::named(&value).ok_or_else(cause))
}

pub fn read_size(file: &File, keys: SizeKeys, problems: &mut Problems) -> Option<[Number; 2]> {
    let [width, height] = [keys.width, keys.height].map(|text| {
        let Located { value, place } = file.name(text);
        let cause = || {
            format!(
                "`{value}` is no number's place; write an offset and u16le, u16be, u32le or u32be, as in `@18 u32be`"
            )
        };
        problems.note(&place, number(&value).ok_or_else(cause))
    });
    Some([width?, height?])
}

fn number(text: &str) -> Option<Number> {
    let (offset, kind) = text.strip_prefix('@')?.split_once(' ')?;
    let (len, is_big_endian) = match kind.trim() {
        "u16le" => (2, false),
        "u16be" => (2, true),
        "u32le" => (4, false),
        "u32be" => (4, true),
        _ => return None,
    };
    Some(Number { offset: offset.parse().ok()?, len, is_big_endian })
}

/// As it is written in a record.
impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "@{} u{}{}", self.offset, 8 * self.len, if self.is_big_endian { "be" } else { "le" })
    }
}
