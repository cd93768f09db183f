//! Formats that have no signature, but whose structure must add up.

use core::ops::Range;

use super::inflate;
use super::zip::Directory;
use crate::base::field::Field;
use crate::identify::file::File;
use crate::identify::text::{self, Text};
use crate::matcher::fact::{STL_LENGTH, TAR_CHECKSUM, YAML_SHAPE, ZIP_DIRECTORY, ZLIB_STREAM};

const TAR_CHECKSUM_FIELD: Range<usize> = 148..156;
const STL_TRIANGLES: Field<4> = Field::at(80);
const STL_HEADER_LEN: u64 = 84;
const STL_TRIANGLE_LEN: u64 = 50;

pub fn holds(check: &str, file: &mut File<'_>, text: &Text<'_>) -> bool {
    match check {
        TAR_CHECKSUM => file.head.first_chunk().is_some_and(has_tar_checksum),
        STL_LENGTH => has_stl_length(file),
        ZLIB_STREAM => inflate::is_zlib(file),
        ZIP_DIRECTORY => Directory::find(file).is_some(),
        YAML_SHAPE => text::is_yaml(text),
        _ => false,
    }
}

/// The sum of the header's bytes, in octal, with the field itself taken as spaces.
fn has_tar_checksum(header: &[u8; 512]) -> bool {
    let sum = |bytes: &[u8]| bytes.iter().copied().map(u32::from).sum::<u32>();
    let field = &header[TAR_CHECKSUM_FIELD];
    let digits = str::from_utf8(field).map(|field| field.trim_matches([' ', '\0']));
    digits.is_ok_and(|digits| u32::from_str_radix(digits, 8) == Ok(sum(header) - sum(field) + sum(&[b' '; 8])))
}

fn has_stl_length(file: &mut File<'_>) -> bool {
    let triangles = STL_TRIANGLES.le(file.head);
    triangles > 0 && file.len() == STL_HEADER_LEN + STL_TRIANGLE_LEN * triangles
}
