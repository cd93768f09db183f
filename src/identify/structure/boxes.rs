//! The top-level boxes of an MP4, QuickTime or HEIF file.

use core::ops::Range;

use super::is_name;
use crate::identify::cause::Fault::{self, Broken, Cut};
use crate::identify::cause::require;
use crate::identify::file::File;
use crate::identify::readers::mp4::next_box;

/// A file that ends inside one of these is cut, whatever came before.
const VITAL: [&[u8; 4]; 4] = [b"mdat", b"moov", b"moof", b"meta"];

/// The content of the boxes that say where the media is.
#[derive(Default)]
pub struct Indexes {
    pub movie: Option<Range<u64>>,
    pub items: Option<Range<u64>>,
}

/// Nothing can play a movie without its index, which recorders write last.
pub fn measure_movie(file: &mut File<'_>) -> Result<(), Fault> {
    let mut indexes = Indexes::default();
    walk(file, &mut indexes)?;
    require(indexes.movie.is_some(), Cut)
}

pub fn walk(file: &mut File<'_>, indexes: &mut Indexes) -> Result<(), Fault> {
    let (mut rest, mut has_media) = (0..file.len(), false);
    while let Some((name, content)) = next_box(file, &mut rest) {
        match &name {
            b"moov" => _ = indexes.movie.get_or_insert(content),
            b"meta" => _ = indexes.items.get_or_insert(content),
            b"mdat" => has_media = true,
            _ => {}
        }
    }
    // What is left is a box that does not fit, or else a trailer that a phone or a server has added.
    let has_index = indexes.movie.is_some() || indexes.items.is_some();
    match file.array::<8>(rest.start) {
        Some([_, _, _, _, name @ ..]) if VITAL.contains(&&name) => Err(Cut),
        _ if rest.is_empty() || has_media && has_index => Ok(()),
        Some([_, _, _, _, name @ ..]) if !is_name(&name) => Err(Broken),
        _ => Err(Cut),
    }
}
