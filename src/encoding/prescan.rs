//! The loop of [prescan a byte stream to determine its
//! encoding](https://html.spec.whatwg.org/multipage/parsing.html#prescan-a-byte-stream-to-determine-its-encoding).
//!
//! Running out of bytes aborts the prescan, which is what each `?` here does.

use encoding_rs::Encoding;

use super::meta::Meta;
use crate::base::compare::starts;
use crate::base::scan;
use crate::base::slice::{clip, rest_from};

/// The encoding of the first `<meta>` that declares one.
pub fn find_meta(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut position = Position(bytes);
    loop {
        position.collect_until(|byte| byte == b'<')?;
        match position.0 {
            // The dashes of `<!--` may also be those of `-->`.
            [_, b'!', b'-', b'-', ..] => position.advance(scan::find(position.0, b"-->")? + 2),
            [_, _, _, _, _, after, ..] if starts(position.0, b"<meta") && is_space_or_slash(*after) => {
                position.advance(b"<meta".len());
                let mut meta = Meta::default();
                while let Some((name, value)) = position.get_an_attribute()? {
                    meta.add_attribute(name, value);
                }
                if let Some(encoding) = meta.encoding() {
                    return Some(encoding);
                }
            }
            [_, b'/', letter, ..] | [_, letter, ..] if letter.is_ascii_alphabetic() => {
                position.collect_until(is_space_or_end)?;
                while position.get_an_attribute()?.is_some() {}
            }
            [_, b'!' | b'/' | b'?', ..] => _ = position.collect_until(|byte| byte == b'>')?,
            _ => {}
        }
        position.advance(1);
    }
}

/// A name and a value, in the case that they were written in.
type Attribute<'a> = (&'a [u8], &'a [u8]);

/// The bytes from the position on.
struct Position<'a>(&'a [u8]);

impl<'a> Position<'a> {
    /// <https://html.spec.whatwg.org/multipage/parsing.html#concept-get-attributes-when-sniffing>
    ///
    /// The inner `None` is the end of the tag.
    fn get_an_attribute(&mut self) -> Option<Option<Attribute<'a>>> {
        if self.skip(is_space_or_slash)? == b'>' {
            return Some(None);
        }
        // The first byte belongs to the name even if it is `=`.
        let start = self.0;
        self.advance(1);
        let rest = self.collect_until(|byte| is_space_or_slash(byte) || byte == b'=' || byte == b'>')?;
        let name = clip(start, 1 + rest.len());
        if self.skip(|byte| byte.is_ascii_whitespace())? != b'=' {
            return Some(Some((name, b"")));
        }
        self.advance(1);
        let value = match self.skip(|byte| byte.is_ascii_whitespace())? {
            quote @ (b'"' | b'\'') => {
                self.advance(1);
                self.collect_until(|byte| byte == quote).inspect(|_| self.advance(1))?
            }
            _ => self.collect_until(is_space_or_end)?,
        };
        Some(Some((name, value)))
    }

    fn advance(&mut self, len: usize) {
        self.0 = rest_from(self.0, len);
    }

    fn collect_until(&mut self, is_end: impl Fn(u8) -> bool) -> Option<&'a [u8]> {
        self.0.split_off(..self.0.iter().position(|&byte| is_end(byte))?)
    }

    /// Gives the first byte that is not skipped.
    fn skip(&mut self, is_skipped: impl Fn(u8) -> bool) -> Option<u8> {
        self.collect_until(|byte| !is_skipped(byte))?;
        self.0.first().copied()
    }
}

fn is_space_or_slash(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'/'
}

fn is_space_or_end(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'>'
}
