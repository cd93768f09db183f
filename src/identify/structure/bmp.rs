//! A [Windows bitmap](https://learn.microsoft.com/en-us/windows/win32/gdi/bitmap-storage).

use super::Sizes;
use crate::base::field::Field;
use crate::identify::cause::Fault::{self, Broken, Cut};
use crate::identify::cause::require;
use crate::identify::file::File;

const FILE_LEN: Field<4> = Field::at(2);
const PIXELS_AT: Field<4> = Field::at(10);
const FILE_HEADER_LEN: u64 = 14;

const HEADER_LEN: Field<4> = Field::at(0);
const WIDTH: Field<4> = Field::at(4);
const HEIGHT: Field<4> = Field::at(8);
const BITS: Field<2> = Field::at(14);
const COMPRESSION: Field<4> = Field::at(16);
const PIXELS_LEN: Field<4> = Field::at(20);
/// No later field is needed.
const READ_LEN: usize = 24;

/// The oldest header has shorter fields.
mod oldest {
    use super::Field;

    pub const LEN: u64 = 12;
    pub const WIDTH: Field<2> = Field::at(4);
    pub const HEIGHT: Field<2> = Field::at(6);
    pub const BITS: Field<2> = Field::at(10);
}
const LONGEST_HEADER: u64 = 124;

/// What a bitmap's header says. An icon has one too.
pub struct Header {
    pub width: u64,
    pub height: u64,
    bits: u64,
    /// `None` unless the pixels are compressed. It may then be zero, for unknown.
    compressed_len: Option<u64>,
}

impl Header {
    pub fn at(file: &mut File<'_>, at: u64) -> Result<Self, Fault> {
        let len = HEADER_LEN.le(&file.array::<4>(at).ok_or(Cut)?);
        require((oldest::LEN..=LONGEST_HEADER).contains(&len), Broken)?;
        let mut buffer = [0; READ_LEN];
        let header = file.read(at, &mut buffer).get(..READ_LEN.min(len as usize)).ok_or(Cut)?;
        if len == oldest::LEN {
            let (width, height) = (oldest::WIDTH.le(header), oldest::HEIGHT.le(header));
            return Ok(Self { width, height, bits: oldest::BITS.le(header), compressed_len: None });
        }
        let bits = BITS.le(header);
        // The codes 3 and 6 only add masks for the colours, but OS/2 uses 3 for Huffman coding of one bit.
        let is_plain = matches!((COMPRESSION.le(header), bits), (0, _) | (3 | 6, 16..));
        // A negative height means that the top row is first.
        let height = (HEIGHT.le(header) as i32).unsigned_abs().into();
        Ok(Self { width: WIDTH.le(header), height, bits, compressed_len: (!is_plain).then(|| PIXELS_LEN.le(header)) })
    }
}

pub fn measure(file: &mut File<'_>, sizes: &mut Sizes) -> Result<(), Fault> {
    let Header { width, height, bits, compressed_len } = Header::at(file, FILE_HEADER_LEN)?;
    sizes.note(width, height)?;
    let (pixels_at, row_len) = (PIXELS_AT.le(file.head), (width * bits).div_ceil(8));
    let end = match compressed_len {
        // The stated lengths are often wrong, so the rows count. The last one may lack its padding.
        None => row_len.next_multiple_of(4).saturating_mul(height - 1).saturating_add(pixels_at + row_len),
        Some(0) => FILE_LEN.le(file.head),
        Some(len) => pixels_at + len,
    };
    require(end <= file.len(), Cut)
}
