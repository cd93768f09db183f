//! The tags of a TIFF file's first image and of its sub-images, where cameras put the raw data.

use super::{Found, Reach};
use crate::identify::file::{File, big, little};
use crate::identify::tree::Fact;
use crate::identify::word::Word;

const BUDGET: u32 = 256;
const MOST_SUB_IMAGES: u64 = 8;
const CLASSIC: u64 = 42;
const SUB_IMAGES: u64 = 330;
const ASCII: u64 = 2;
const SHORT: u64 = 3;
const LONG: u64 = 4;

#[derive(Clone, Copy)]
struct ByteOrder {
    is_little: bool,
}

impl ByteOrder {
    #[inline(always)]
    fn number(self, bytes: &[u8], at: usize, len: usize) -> u64 {
        if self.is_little { little(bytes, at, len) } else { big(bytes, at, len) }
    }
}

/// Reports `tag=value`, with the first value if it is text or a whole number. BigTIFF is not read.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Reach {
    let order = ByteOrder { is_little: file.head.starts_with(b"II") };
    file.within(BUDGET, |file| {
        (order.number(file.head, 2, 2) == CLASSIC).then_some(())?;
        let Some(sub_images) = directory(file, order.number(file.head, 4, 4), order, found)? else { return Some(()) };
        let (count, value) = (order.number(&sub_images, 4, 4), order.number(&sub_images, 8, 4));
        for index in 0..count.min(MOST_SUB_IMAGES) {
            let at = if count == 1 { value } else { order.number(&file.array::<4>(value + 4 * index)?, 0, 4) };
            directory(file, at, order, found)?;
        }
        (count <= MOST_SUB_IMAGES).then_some(())
    })
}

/// Gives the entry that lists the sub-images, if there is one.
fn directory(file: &mut File<'_>, at: u64, order: ByteOrder, found: Found<'_>) -> Option<Option<[u8; 12]>> {
    let (mut sub_images, mut fact) = (None, Word::new());
    for index in 0..order.number(&file.array::<2>(at)?, 0, 2) {
        let entry = file.array::<12>(at + 2 + 12 * index)?;
        let (tag, count) = (order.number(&entry, 0, 2), order.number(&entry, 4, 4));
        fact.truncate(0);
        fact.push_number(tag);
        fact.push(b'=');
        match (order.number(&entry, 2, 2), count) {
            (SHORT, 1..=2) => fact.push_number(order.number(&entry, 8, 2)),
            (LONG, 1) => fact.push_number(order.number(&entry, 8, 4)),
            (ASCII, _) => {
                let text = if count <= 4 { at + 2 + 12 * index + 8 } else { order.number(&entry, 8, 4) };
                fact.extend(file.read(text, &mut [0; 32]).iter().copied().take_while(|&byte| byte != 0));
            }
            _ => {}
        }
        found(Fact::TiffTag, &fact);
        sub_images = sub_images.or((tag == SUB_IMAGES).then_some(entry));
    }
    Some(sub_images)
}
