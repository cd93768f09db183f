//! Whether a file is whole, and how large an image is. Nothing is decoded.
//!
//! A format's record names its walk. Each looks at the file's end first where that can settle it. The walks of formats
//! that also have a reader of facts stand beside that reader.

mod bmp;
mod boxes;
mod heif;
mod icon;
mod jpeg_xl;
mod riff;
mod tiff;

use super::Format;
use super::cause::Fault::{self, Broken, Cut};
use super::cause::require;
use super::file::File;
use super::readers::{gif, jpeg, pdf, png, webp};
use super::text::{self, Text};
use super::tree::{Number, Structure};

/// The signatures of images are mostly this short.
const SHORT_SIGNATURE_LEN: usize = 16;
/// Fewer bytes of an image may be text by chance.
const TELLING_TEXT_LEN: usize = 8;

/// The sizes that an image states.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Sizes {
    /// The width and height of the picture that a viewer shows.
    pub main: Option<(u32, u32)>,
    /// The area of the largest page, frame or tile.
    pub most_pixels: u64,
}

impl Sizes {
    /// Notes a picture's size. The first is the main one.
    pub(super) fn note(&mut self, width: u64, height: u64) -> Result<(), Fault> {
        let side = |side: u64| u32::try_from(side).ok().filter(|&side| side > 0).ok_or(Broken);
        let size = (side(width)?, side(height)?);
        self.main.get_or_insert(size);
        self.note_part(width, height);
        Ok(())
    }

    /// Notes something else that a decoder makes room for.
    fn note_part(&mut self, width: u64, height: u64) {
        self.most_pixels = self.most_pixels.max(width.saturating_mul(height));
    }
}

pub type Walk = fn(&mut File<'_>, &Text<'_>, &mut Sizes) -> Result<(), Fault>;

pub const fn walk_of(structure: Structure) -> Walk {
    match structure {
        Structure::Binary => |_, _, _| Ok(()),
        Structure::Bmp => |file, _, sizes| bmp::measure(file, sizes),
        Structure::Gif => |file, _, sizes| gif::measure(file, sizes),
        Structure::Heif => |file, _, sizes| heif::measure(file, sizes),
        Structure::Icon => |file, _, sizes| icon::measure(file, sizes),
        Structure::Jpeg => |file, _, sizes| jpeg::measure(file, sizes),
        Structure::JpegXl => |file, _, sizes| jpeg_xl::measure(file, sizes),
        Structure::Png => |file, _, sizes| png::measure(file, sizes),
        Structure::Tiff => |file, _, sizes| tiff::measure(file, sizes),
        Structure::Webp => |file, _, sizes| webp::measure(file, sizes),
        Structure::Json => |file, text, _| text::measure_json(file, text),
        Structure::Movie => |file, _, _| boxes::measure_movie(file),
        Structure::Pdf => |file, _, _| pdf::measure(file),
        Structure::Riff => |file, _, _| riff::measure(file),
    }
}

/// `walks` has those that the format's tree needs.
pub fn measure(
    format: Format,
    walks: &[Option<Walk>; Structure::ALL.len()],
    file: &mut File<'_>,
    text: &Text<'_>,
    sizes: &mut Sizes,
) -> Result<(), Fault> {
    let walk = format.record.structure.and_then(|structure| walks[structure as usize]);
    require(!(walk.is_some() && is_signature_and_text(file.head) && format.is_picture() && !format.is_text()), Broken)?;
    if let Some([width, height]) = format.record.size {
        sizes.note(number(file, width)?, number(file, height)?)?;
    }
    walk.map_or(Ok(()), |walk| walk(file, text, sizes))
}

fn is_signature_and_text(head: &[u8]) -> bool {
    let is_text = |byte: &&u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let text_len = head.iter().rev().take_while(is_text).count();
    text_len >= TELLING_TEXT_LEN && head.len() - text_len <= SHORT_SIGNATURE_LEN
}

fn number(file: &mut File<'_>, Number { offset, len, is_big_endian }: Number) -> Result<u64, Fault> {
    unsigned(file, offset.into(), len.into(), is_big_endian)
}

/// A number of up to eight bytes.
fn unsigned(file: &mut File<'_>, at: u64, len: usize, is_big_endian: bool) -> Result<u64, Fault> {
    let mut buffer = [0; 8];
    let bytes = file.read(at, &mut buffer).get(..len).ok_or(Cut)?;
    let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
    Ok(if is_big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) })
}

/// Whether four bytes can be the name of a box or a chunk.
fn is_name(name: &[u8; 4]) -> bool {
    name.iter().all(|byte| (b' '..=b'~').contains(byte))
}
