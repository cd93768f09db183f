//! The local file headers of a [ZIP archive](https://pkware.cachefly.net/webdocs/casestudies/APPNOTE.TXT).
//!
//! Entries are followed from one to the next and never searched for, so that the names in a stored
//! inner archive, or in a file's text, do not count.

use super::{Values, array, ruled_out, starts_with};
use crate::base::field::Field;
use crate::base::scan;
use crate::base::slice::rest_from;
use crate::matcher::cursor::{Cursor, MatchSoFar};

/// The layout of a local file header, which the entry's name follows.
pub mod local {
    use crate::base::field::Field;

    pub const LEN: usize = 30;
    pub const FLAGS: Field<2> = Field::at(6);
    pub const COMPRESSED_SIZE: Field<4> = Field::at(18);
    pub const NAME_LEN: Field<2> = Field::at(26);
    pub const EXTRA_LEN: Field<2> = Field::at(28);

    /// The flag of an entry whose sizes follow its data, in a data descriptor.
    pub const HAS_DESCRIPTOR: u64 = 1 << 3;
}

/// How many signatures inside entries' data the walk passes over before it gives up. Each costs a
/// search, and a file can be made of nothing else.
const MOST_FALSE_SIGNATURES: usize = 64;

/// Whether an entry's name starts with one of `values`. A zero byte at a value's end also matches the name's end.
#[inline(always)]
pub fn zip_entry(bytes: &[u8], values: Values<'_>, cursor: &mut Cursor) -> MatchSoFar {
    any_name(bytes, cursor, |name| {
        values
            .iter()
            .any(|value| name.starts_with(value) || (!name.is_empty() && value.strip_suffix(&[0]) == Some(name)))
    })
}

/// The lowest number that `row_of` gives for an entry's name: one walk for many `zip-entry` rows.
#[inline(always)]
pub fn first_zip_row(bytes: &[u8], cursor: &mut Cursor, row_of: impl Fn(&[u8]) -> usize) -> usize {
    let mut first = usize::MAX;
    any_name(bytes, cursor, |name| {
        first = first.min(row_of(name));
        first == 0
    });
    first
}

/// The cursor's mark is where the current entry starts.
#[inline(always)]
fn any_name(bytes: &[u8], cursor: &mut Cursor, mut is_wanted: impl FnMut(&[u8]) -> bool) -> MatchSoFar {
    let signature: [u8; 4] = array(bytes, 0)?;
    while cursor.mark < cursor.window && starts_with(rest_from(bytes, cursor.mark), &signature)? {
        let (header, after_header) = rest_from(bytes, cursor.mark).split_first_chunk::<{ local::LEN }>()?;
        let name = after_header.get(..local::NAME_LEN.le(header) as usize)?;
        if is_wanted(name) {
            return Some(true);
        }
        let data = cursor.mark + local::LEN + name.len() + local::EXTRA_LEN.le(header) as usize;
        if local::FLAGS.le(header) & local::HAS_DESCRIPTOR == 0 {
            cursor.mark = data.saturating_add(local::COMPRESSED_SIZE.le(header) as usize);
        } else if find_entry_after_descriptor(bytes, data, signature, cursor)? {
            cursor.mark = cursor.at;
        } else {
            break;
        }
    }
    Some(false)
}

/// Moves the cursor to the first signature that follows a descriptor for the bytes from `data` on.
#[inline(always)]
fn find_entry_after_descriptor(bytes: &[u8], data: usize, signature: [u8; 4], cursor: &mut Cursor) -> MatchSoFar {
    cursor.at = cursor.at.max(data + DESCRIPTORS[0].len);
    while cursor.items < MOST_FALSE_SIGNATURES {
        let rest = rest_from(bytes, cursor.at);
        let Some(distance) = scan::find(rest, &signature) else {
            cursor.at += ruled_out(rest, signature.len());
            return None;
        };
        cursor.at += distance;
        let entry = bytes.get(data..cursor.at)?;
        if DESCRIPTORS.iter().any(|descriptor| descriptor.ends(entry)) {
            return Some(true);
        }
        cursor.items += 1;
        cursor.at += 1;
    }
    Some(false)
}

/// A layout of the data descriptor.
struct Descriptor {
    len: usize,
    compressed_size: Field<4>,
}

/// Shortest first. It may lack its own signature, and in ZIP64 its two sizes have eight bytes.
const DESCRIPTORS: [Descriptor; 4] = [
    Descriptor { len: 12, compressed_size: Field::at(4) },
    Descriptor { len: 16, compressed_size: Field::at(8) },
    Descriptor { len: 20, compressed_size: Field::at(4) },
    Descriptor { len: 24, compressed_size: Field::at(8) },
];

impl Descriptor {
    /// Whether `entry` is data and then a descriptor of this layout that gives the data's length.
    #[inline(always)]
    fn ends(&self, entry: &[u8]) -> bool {
        entry
            .len()
            .checked_sub(self.len)
            .is_some_and(|len| self.compressed_size.le(rest_from(entry, len)) == len as u64)
    }
}
