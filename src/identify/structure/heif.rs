//! The sizes in a HEIF or AVIF file. Each item lists its properties by their places in one box, and its size is one.

use core::ops::Range;

use super::boxes::{self, Indexes};
use super::{Sizes, unsigned};
use crate::identify::cause::Fault::{self, Broken};
use crate::identify::cause::require;
use crate::identify::file::File;
use crate::identify::readers::mp4::{child, next_box};

/// Most boxes here start with a byte for their version and three for their flags.
const VERSION_LEN: u64 = 4;
/// The flag by which the places of properties take two bytes.
const HAS_WIDE_PLACES: u64 = 1;
/// A track's header ends with its width and height, each with two bytes for a fraction.
const TRACK_SIZE_LEN: u64 = 8;

pub fn measure(file: &mut File<'_>, sizes: &mut Sizes) -> Result<(), Fault> {
    let mut indexes = Indexes::default();
    let ending = boxes::walk(file, &mut indexes);
    if let Some(items) = indexes.items.clone() {
        measure_items(file, items.start + VERSION_LEN..items.end, sizes)?;
    }
    if let Some(movie) = indexes.movie.clone() {
        measure_tracks(file, movie, sizes)?;
    }
    ending?;
    require(indexes.items.is_some() || indexes.movie.is_some(), Broken)
}

fn measure_items(file: &mut File<'_>, items: Range<u64>, sizes: &mut Sizes) -> Result<(), Fault> {
    let Some(lists) = child(file, items.clone(), b"iprp") else { return Ok(()) };
    let properties = child(file, lists.clone(), b"ipco").ok_or(Broken)?;
    let mut rest = properties.clone();
    while let Some((name, content)) = next_box(file, &mut rest) {
        if name == *b"ispe" {
            let (width, height) = extent(file, content.start)?;
            sizes.note_part(width, height);
        }
    }

    let (Some(primary), Some(links)) = (child(file, items, b"pitm"), child(file, lists, b"ipma")) else {
        return Ok(());
    };
    let id_len = if number(file, primary.start, 1)? == 0 { 2 } else { 4 };
    let id = number(file, primary.start + VERSION_LEN, id_len)?;
    let (places, place_len) = places_of(file, links, id)?;
    let (mut coded, mut cropped) = (None, None);
    for at in places.step_by(place_len) {
        // The top bit tells whether the property is essential. Places count from one.
        let place = number(file, at, place_len)? & ((1 << (8 * place_len - 1)) - 1);
        let mut rest = properties.clone();
        let mut all = core::iter::from_fn(|| next_box(file, &mut rest));
        match (place as usize).checked_sub(1).and_then(|index| all.nth(index)) {
            Some((name, content)) if name == *b"ispe" => coded = Some(extent(file, content.start)?),
            // Encoders pad a picture whose size is odd, and crop it again.
            Some((name, content)) if name == *b"clap" => {
                cropped = fraction(file, content.start)?.zip(fraction(file, content.start + 8)?)
            }
            _ => {}
        }
    }
    coded.map_or(Ok(()), |coded| {
        let (width, height) = cropped.filter(|it| it.0 <= coded.0 && it.1 <= coded.1).unwrap_or(coded);
        sizes.note(width, height)
    })
}

/// Where the places of an item's properties are listed, and how many bytes each takes.
fn places_of(file: &mut File<'_>, links: Range<u64>, id: u64) -> Result<(Range<u64>, usize), Fault> {
    let id_len = if number(file, links.start, 1)? == 0 { 2 } else { 4 };
    let place_len = if number(file, links.start + 1, 3)? & HAS_WIDE_PLACES == 0 { 1 } else { 2 };
    // The number of items stands first.
    let mut at = links.start + VERSION_LEN + 4;
    while at < links.end {
        let (item, count_at) = (number(file, at, id_len)?, at + id_len as u64);
        at = count_at + 1 + number(file, count_at, 1)? * place_len as u64;
        if item == id {
            return Ok((count_at + 1..at, place_len));
        }
    }
    Ok((0..0, place_len))
}

fn measure_tracks(file: &mut File<'_>, mut movie: Range<u64>, sizes: &mut Sizes) -> Result<(), Fault> {
    while let Some((name, track)) = next_box(file, &mut movie) {
        if name == *b"trak" {
            let at = child(file, track, b"tkhd").ok_or(Broken)?.end - TRACK_SIZE_LEN;
            // A track of sound has no size.
            if let (width @ 1.., height @ 1..) = (number(file, at, 2)?, number(file, at + 4, 2)?) {
                sizes.note(width, height)?;
            }
        }
    }
    Ok(())
}

fn extent(file: &mut File<'_>, at: u64) -> Result<(u64, u64), Fault> {
    Ok((number(file, at + VERSION_LEN, 4)?, number(file, at + VERSION_LEN + 4, 4)?))
}

/// `None` unless it is at least one.
fn fraction(file: &mut File<'_>, at: u64) -> Result<Option<u64>, Fault> {
    Ok(number(file, at, 4)?.checked_div(number(file, at + 4, 4)?).filter(|&whole| whole > 0))
}

fn number(file: &mut File<'_>, at: u64, len: usize) -> Result<u64, Fault> {
    unsigned(file, at, len, true)
}
