//! Text in any encoding, read as ASCII. Every other character is some byte above 127.

mod charset;
mod elements;
mod encoding;
mod json;
#[cfg(feature = "charset")]
mod legacy;
mod lines;
mod markup;
mod opening;
mod settings;
mod table;
mod yaml;

pub use elements::{has_element, names as element_names, read as elements};
use encoding::Encoding;
pub use json::{measure as measure_json, read as json};
pub use lines::Comments;
pub use markup::read as markup;
pub use opening::{Opening, as_json};
pub use settings::read as settings;
pub use table::is_table;
pub use yaml::is_yaml;

use super::tree::Tree;
use crate::base::slice::{clip, rest_from};

/// How many characters of UTF-16 or UTF-32 the tests of lines see.
const DECODED_LEN: usize = 4096;
const BYTES_PER_STRAY: usize = 1024;
/// The shape of a table shows that it is text, so it may have more strays. Random data has one in twelve bytes.
const BYTES_PER_STRAY_IN_TABLE: usize = 32;
/// Only pieces of this length that have a stray are read byte by byte.
const SUSPECT_LEN: usize = 128;
const NEAR_START: usize = 1024 + 16;

/// The start of a file, without its byte order mark. That of a binary file is taken as it is.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub bytes: &'a [u8],
    /// The file ends where `bytes` does.
    is_whole: bool,
    encoding: Encoding,
    /// The start has too many bytes that text does not have to be even a table.
    is_garbled: bool,
}

impl<'a> Text<'a> {
    pub fn new(head: &'a [u8], is_whole: bool, buffer: &'a mut Option<[u8; DECODED_LEN]>) -> Self {
        let encoding = Encoding::of(head);
        let (bytes, is_all) = encoding.narrowed(rest_from(head, encoding.mark_len() as usize), buffer);
        Self { bytes, is_whole: is_whole && is_all, encoding, is_garbled: false }
    }

    /// For a file that is known to be no text.
    pub fn of_binary(head: &'a [u8], is_whole: bool) -> Self {
        Self { bytes: head, is_whole, encoding: Encoding::BYTES, is_garbled: true }
    }

    /// False only if its first character that is not whitespace is none of these.
    fn may_start_with(&self, characters: &[u8]) -> bool {
        self.bytes.trim_ascii_start().first().is_none_or(|first| characters.contains(first))
    }

    /// BlockSource code has a stray control character in a string now and then, but no NUL.
    pub fn is_text(&self, tree: &Tree) -> bool {
        if !(tree.may_not_be_text)(self.bytes) {
            return true;
        }
        strays(self.bytes, tree)
            .enumerate()
            .all(|(count, byte)| byte != 0 && count < self.bytes.len() / BYTES_PER_STRAY)
    }

    /// For what is not text: notes whether it may still be a table. Zeros at the end are only padding.
    pub fn count_strays(&mut self, tree: &Tree) {
        let unpadded = clip(self.bytes, self.bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        self.is_garbled = strays(unpadded, tree).nth(1 + unpadded.len() / BYTES_PER_STRAY_IN_TABLE).is_some();
    }

    /// Enough for a signature that starts in the first 1,024 bytes.
    pub fn near_start(&self) -> &[u8] {
        clip(self.bytes, NEAR_START)
    }
}

/// The bytes that text does not have.
fn strays(bytes: &[u8], tree: &Tree) -> impl Iterator<Item = u8> {
    let suspects = bytes.chunks(SUSPECT_LEN).filter(|chunk| (tree.may_not_be_text)(chunk));
    suspects.flatten().copied().filter(|&byte| tree.is_not_text(byte))
}
