//! The frames of a [GIF](https://www.w3.org/Graphics/GIF/spec-gif89a.txt) file.

use super::Found;
use crate::base::field::Field;
use crate::identify::cause::Fault::{self, Broken, Cut};
use crate::identify::cause::{Ending, require};
use crate::identify::file::File;
use crate::identify::structure::Sizes;
use crate::identify::tree::Fact;

const HEADER_LEN: u64 = 13;
const SCREEN_WIDTH: Field<2> = Field::at(6);
const SCREEN_HEIGHT: Field<2> = Field::at(8);
const HEADER_FLAGS: Field<1> = Field::at(10);

const DESCRIPTOR_LEN: usize = 10;
const LEFT: Field<2> = Field::at(1);
const TOP: Field<2> = Field::at(3);
const WIDTH: Field<2> = Field::at(5);
const HEIGHT: Field<2> = Field::at(7);
const FLAGS: Field<1> = Field::at(9);

const EXTENSION: u8 = b'!';
const IMAGE: u8 = b',';
const TRAILER: u8 = b';';
const HAS_COLOURS: u64 = 0x80;
const COLOUR_BITS: u64 = 0x07;
/// LZW codes have at most 12 bits, and start one bit wider than this.
const WIDEST_COLOUR: u8 = 11;

/// Reports `1` and `2`, as far as there are frames.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Ending {
    let first = next_frame(file, behind_header(file.head))?.ok_or(Broken)?;
    found(Fact::GifFrame, b"1");
    let behind_first = behind_blocks(file, first.data_at)?;
    if next_frame(file, behind_first)?.is_some() {
        found(Fact::GifFrame, b"2");
    }
    Ok(())
}

/// The end does not settle it: any frame may reach past the screen, and decoders then make the screen larger.
pub fn measure(file: &mut File<'_>, sizes: &mut Sizes) -> Result<(), Fault> {
    let (mut width, mut height) = (SCREEN_WIDTH.le(file.head), SCREEN_HEIGHT.le(file.head));
    let mut at = behind_header(file.head);
    while let Some(Frame { descriptor, data_at }) = next_frame(file, at)? {
        width = width.max(LEFT.le(&descriptor) + WIDTH.le(&descriptor));
        height = height.max(TOP.le(&descriptor) + HEIGHT.le(&descriptor));
        sizes.note(width, height)?;
        at = behind_blocks(file, data_at)?;
    }
    require(sizes.main.is_some(), Broken)
}

struct Frame {
    descriptor: [u8; DESCRIPTOR_LEN],
    data_at: u64,
}

fn next_frame(file: &mut File<'_>, mut at: u64) -> Result<Option<Frame>, Fault> {
    loop {
        match file.array(at) {
            Some([EXTENSION]) => at = behind_blocks(file, at + 2)?,
            Some([IMAGE]) => break,
            // Some encoders leave the trailer out.
            Some([TRAILER]) | None => return Ok(None),
            // Some end their blocks twice.
            Some([0]) => at += 1,
            _ => return Err(Broken),
        }
    }
    let descriptor = file.array(at).ok_or(Cut)?;
    at += DESCRIPTOR_LEN as u64 + colours_len(FLAGS.le(&descriptor));
    let [code_size] = file.array(at).ok_or(Cut)?;
    require(code_size <= WIDEST_COLOUR, Broken)?;
    Ok(Some(Frame { descriptor, data_at: at + 1 }))
}

fn behind_header(head: &[u8]) -> u64 {
    HEADER_LEN + colours_len(HEADER_FLAGS.le(head))
}

fn colours_len(flags: u64) -> u64 {
    if flags & HAS_COLOURS == 0 { 0 } else { 3 << ((flags & COLOUR_BITS) + 1) }
}

/// Each block starts with its length, and an empty one is the last.
fn behind_blocks(file: &mut File<'_>, mut at: u64) -> Result<u64, Fault> {
    while let [len @ 1..=u8::MAX] = file.array(at).ok_or(Cut)? {
        at += 1 + u64::from(len);
    }
    Ok(at + 1)
}
