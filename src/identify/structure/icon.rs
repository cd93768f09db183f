//! A [Windows icon](https://learn.microsoft.com/en-us/previous-versions/ms997538(v=msdn.10)) or cursor.

use super::{Sizes, bmp};
use crate::base::field::Field;
use crate::identify::cause::Fault::{self, Cut};
use crate::identify::cause::require;
use crate::identify::file::File;
use crate::identify::readers::png;

const COUNT: Field<2> = Field::at(4);
const HEADER_LEN: u64 = 6;
const ENTRY_LEN: usize = 16;
const IMAGE_LEN: Field<4> = Field::at(8);
const IMAGE_AT: Field<4> = Field::at(12);

/// Gives the size of the largest image. Decoders go by an image's own header, and not by the list of images.
pub fn measure(file: &mut File<'_>, sizes: &mut Sizes) -> Result<(), Fault> {
    let (mut largest, mut end) = ((0, 0), 0);
    for index in 0..COUNT.le(file.head) {
        let entry = file.array::<ENTRY_LEN>(HEADER_LEN + index * ENTRY_LEN as u64).ok_or(Cut)?;
        let at = IMAGE_AT.le(&entry);
        let size = match file.array(at) {
            Some([_, b'P', b'N', b'G']) => png::headers(file, &mut (at + png::SIGNATURE_LEN))?,
            // The height also counts the rows of the mask.
            _ => bmp::Header::at(file, at).map(|header| (header.width, header.height.div_ceil(2)))?,
        };
        largest = core::cmp::max_by_key(size, largest, |(width, height)| width * height);
        end = end.max(at + IMAGE_LEN.le(&entry));
    }
    sizes.note(largest.0, largest.1)?;
    require(end <= file.len(), Cut)
}
