//! The pages of a [TIFF](https://www.itu.int/itudoc/itu-t/com16/tiff-fx/docs/tiff6.pdf) or BigTIFF file.
//!
//! Its parts may stand in any order, so it is whole if all that its directories point to is there.

use super::{Sizes, unsigned};
use crate::identify::cause::Fault::{self, Broken, Cut};
use crate::identify::cause::require;
use crate::identify::file::File;

const VERSION_AT: u64 = 2;
const BIG_TIFF: u64 = 43;

const WIDTH: u64 = 256;
const HEIGHT: u64 = 257;
const STRIP_OFFSETS: u64 = 273;
const STRIP_LENGTHS: u64 = 279;
const TILE_WIDTH: u64 = 322;
const TILE_HEIGHT: u64 = 323;
const TILE_OFFSETS: u64 = 324;
const TILE_LENGTHS: u64 = 325;
const SUB_IMAGES: u64 = 330;

/// The length of a value of each type. Decoders skip the types that they do not know.
const VALUE_LENS: [u8; 19] = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8];

pub fn measure(file: &mut File<'_>, sizes: &mut Sizes) -> Result<(), Fault> {
    let is_big_endian = !file.head.starts_with(b"II");
    let offset_len = if unsigned(file, VERSION_AT, 2, is_big_endian)? == BIG_TIFF { 8 } else { 4 };
    let mut tiff = Tiff { len: file.len(), file, is_big_endian, offset_len };
    let mut at = tiff.number(offset_len, offset_len)?;
    // Some files link their pages in a circle. It shows when a page comes again that was noted at a power of two.
    let (mut count, mut noted) = (0_u64, 0);
    while at != noted && at != 0 {
        count += 1;
        noted = if count.is_power_of_two() { at } else { noted };
        at = tiff.page(at, sizes)?;
    }
    require(sizes.main.is_some(), Broken)
}

struct Tiff<'f, 'a> {
    file: &'f mut File<'a>,
    len: u64,
    is_big_endian: bool,
    /// Counts are as long.
    offset_len: u64,
}

/// Where the values of a tag are.
#[derive(Clone, Copy, Default)]
struct Values {
    at: u64,
    count: u64,
    each_len: u64,
}

#[derive(Default)]
struct Directory {
    size: (u64, u64),
    tile_size: (u64, u64),
    /// Where the strips or tiles are.
    offsets: Values,
    lengths: Values,
    sub_images: Values,
    /// Where the last of its values ends.
    end: u64,
    next: u64,
}

impl Tiff<'_, '_> {
    /// Gives where the next page is.
    fn page(&mut self, at: u64, sizes: &mut Sizes) -> Result<u64, Fault> {
        let page = self.directory(at)?;
        let (mut largest, mut ending) = (page.size, self.check(&page, sizes));
        // A camera puts a thumbnail first, and the photo in a sub-image.
        for index in 0..page.sub_images.count {
            let at = self.value(page.sub_images, index)?;
            let image = self.directory(at)?;
            largest = core::cmp::max_by_key(image.size, largest, |&(width, height)| width.saturating_mul(height));
            ending = ending.and(self.check(&image, sizes));
        }
        // A directory may hold only tags, as the first of some cameras does.
        if largest != (0, 0) {
            sizes.note(largest.0, largest.1)?;
        }
        ending.map(|()| page.next)
    }

    fn check(&mut self, image: &Directory, sizes: &mut Sizes) -> Result<(), Fault> {
        sizes.note_part(image.tile_size.0, image.tile_size.1);
        require(image.end <= self.len, Cut)?;
        for index in 0..image.offsets.count.min(image.lengths.count) {
            let end = self.value(image.offsets, index)?.saturating_add(self.value(image.lengths, index)?);
            require(end <= self.len, Cut)?;
        }
        Ok(())
    }

    fn directory(&mut self, at: u64) -> Result<Directory, Fault> {
        let count_len = if self.offset_len == 8 { 8 } else { 2 };
        let (count, mut directory) = (self.number(at, count_len)?, Directory::default());
        let mut at = at + count_len;
        for _ in 0..count {
            let (tag, values) = self.entry(at)?;
            at += 4 + 2 * self.offset_len;
            if values.count == 0 {
                continue;
            }
            directory.end = directory.end.max(values.at.saturating_add(values.count.saturating_mul(values.each_len)));
            // Decoders differ in which they take of a tag that stands twice.
            let mut raise = |side: &mut u64| self.value(values, 0).map(|value| *side = value.max(*side));
            match tag {
                WIDTH => raise(&mut directory.size.0)?,
                HEIGHT => raise(&mut directory.size.1)?,
                TILE_WIDTH => raise(&mut directory.tile_size.0)?,
                TILE_HEIGHT => raise(&mut directory.tile_size.1)?,
                STRIP_OFFSETS | TILE_OFFSETS => directory.offsets = values,
                STRIP_LENGTHS | TILE_LENGTHS => directory.lengths = values,
                SUB_IMAGES => directory.sub_images = values,
                _ => {}
            }
        }
        directory.next = self.number(at, self.offset_len)?;
        Ok(directory)
    }

    /// An entry has its tag, its type, its count, and then its values if they fit, or else their offset.
    fn entry(&mut self, at: u64) -> Result<(u64, Values), Fault> {
        let (tag, kind) = (self.number(at, 2)?, self.number(at + 2, 2)?);
        let each_len = VALUE_LENS.get(kind as usize).map_or(0, |&len| u64::from(len));
        let count = if each_len == 0 { 0 } else { self.number(at + 4, self.offset_len)? };
        let last_field = at + 4 + self.offset_len;
        let fits = count.saturating_mul(each_len) <= self.offset_len;
        let at = if fits { last_field } else { self.number(last_field, self.offset_len)? };
        Ok((tag, Values { at, count, each_len }))
    }

    fn value(&mut self, values: Values, index: u64) -> Result<u64, Fault> {
        self.number(values.at.saturating_add(index * values.each_len), values.each_len)
    }

    fn number(&mut self, at: u64, len: u64) -> Result<u64, Fault> {
        unsigned(self.file, at, len as usize, self.is_big_endian)
    }
}
