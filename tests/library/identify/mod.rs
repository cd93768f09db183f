//! `identify`, `Format` and claims.

mod audio;
mod claims;
mod compound;
mod containers;
mod costly;
mod files;
mod headers;
mod libmagic;
mod read_ahead;
mod text;
mod twins;
mod uploads;
mod zip;

use std::io::Cursor;

use mime_sniff::{Format, Identifier, identify, identify_reader};

/// The format by each form, which must agree.
#[track_caller]
fn both(file: &[u8]) -> Format {
    let format = identify(file);
    assert_eq!(identify_reader(Cursor::new(file)).unwrap(), format);
    assert_eq!(Identifier::BUILT_IN.using_heap().identify(file), format);
    format
}

#[track_caller]
fn by_extension(extension: &str) -> Format {
    Format::from_extension(extension).unwrap()
}
