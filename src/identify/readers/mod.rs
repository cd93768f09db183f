//! A reader for each container. It reports what it finds; the tables say what that means.
//!
//! A reader gives `None` if it could not come to its end. What it found is then there, but what it did not find
//! may be there too.

pub mod asf;
pub mod audio;
pub mod checks;
pub mod compound;
pub mod der;
pub mod ebml;
pub mod gif;
pub mod gzip;
mod inflate;
pub mod jpeg;
pub mod mobi;
pub mod mp4;
pub mod ogg;
pub mod pattern;
pub mod pdf;
pub mod png;
pub mod protobuf;
pub mod tags;
pub mod tiff;
pub mod webp;
pub mod zip;

use super::tree::Fact;

/// Stands for the type of a video track that holds only a cover, or the pictures of chapters.
const STILL: &[u8] = b"still";

/// Where a reader reports.
pub type Found<'a> = &'a mut dyn FnMut(Fact, &[u8]);
