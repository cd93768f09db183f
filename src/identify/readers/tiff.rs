//! The tags of a TIFF file's first image and of its sub-images, where cameras put the raw data.

use super::Found;
use crate::base::field::Field;
use crate::identify::cause::Cause::{self, Unsupported};
use crate::identify::cause::{Ending, require};
use crate::identify::file::{File, cost};
use crate::identify::tree::Fact;
use crate::identify::word::Word;

const VERSION: Field<2> = Field::at(2);
const FIRST_DIRECTORY: Field<4> = Field::at(4);
const CLASSIC: u64 = 42;

const ENTRY_LEN: usize = 12;
const TAG: Field<2> = Field::at(0);
const TYPE: Field<2> = Field::at(2);
const COUNT: Field<4> = Field::at(4);
/// The value if it fits, and otherwise its offset.
const VALUE: Field<4> = Field::at(8);
const SHORT_VALUE: Field<2> = Field::at(8);

const ASCII: u64 = 2;
const SHORT: u64 = 3;
const LONG: u64 = 4;

const SUB_IMAGES: u64 = 330;

#[derive(Clone, Copy)]
struct ByteOrder {
    is_little: bool,
}

impl ByteOrder {
    fn get<const LEN: usize>(self, field: Field<LEN>, header: &[u8]) -> u64 {
        if self.is_little { field.le(header) } else { field.be(header) }
    }

    fn number<const LEN: usize>(self, file: &mut File<'_>, at: u64) -> Result<u64, Cause> {
        Ok(self.get(Field::<LEN>::at(0), &file.need::<LEN>(at)?))
    }
}

/// Reports `tag=value`, with the first value if it is text or a whole number. BigTIFF is not read.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Ending {
    let order = ByteOrder { is_little: file.head.starts_with(b"II") };
    require(order.get(VERSION, file.head) == CLASSIC, Unsupported)?;
    let sub_images = directory(file, order.get(FIRST_DIRECTORY, file.head), order, found)?;
    let (count, value) = (order.get(COUNT, &sub_images), order.get(VALUE, &sub_images));
    for index in 0..count {
        let at = if count == 1 { value } else { order.number::<4>(file, value + 4 * index)? };
        directory(file, at, order, found)?;
    }
    Ok(())
}

/// Gives the entry that lists the sub-images, or one of zeros.
fn directory(file: &mut File<'_>, at: u64, order: ByteOrder, found: Found<'_>) -> Result<[u8; ENTRY_LEN], Cause> {
    let (mut sub_images, mut fact) = (None, Word::new());
    for at in (at + 2..).step_by(ENTRY_LEN).take(order.number::<2>(file, at)? as usize) {
        let entry = file.need::<ENTRY_LEN>(at)?;
        file.spend(cost::READ);
        let (tag, count) = (order.get(TAG, &entry), order.get(COUNT, &entry));
        fact.truncate(0);
        fact.push_number(tag);
        fact.push(b'=');
        match (order.get(TYPE, &entry), count) {
            (SHORT, 1..=2) => fact.push_number(order.get(SHORT_VALUE, &entry)),
            (LONG, 1) => fact.push_number(order.get(VALUE, &entry)),
            (ASCII, _) => {
                let text = if count <= 4 { at + VALUE.offset as u64 } else { order.get(VALUE, &entry) };
                fact.extend(file.read(text, &mut [0; 32]).iter().copied().take_while(|&byte| byte != 0));
            }
            _ => {}
        }
        found(Fact::TiffTag, &fact);
        sub_images = sub_images.or((tag == SUB_IMAGES).then_some(entry));
    }
    Ok(sub_images.unwrap_or_default())
}
