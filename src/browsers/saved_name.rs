//! The name that a browser saves a file under, as [RFC 6266] and [RFC 8187] write it in a header.
//!
//! [RFC 6266]: https://www.rfc-editor.org/rfc/rfc6266
//! [RFC 8187]: https://www.rfc-editor.org/rfc/rfc8187

use core::fmt::{self, Write};

use crate::mime_type::tables::HTTP_TOKEN;

/// In bytes, which is the most that common file systems allow.
pub const LONGEST_NAME: usize = 255;

/// The end is kept, since it has the extension.
pub fn base_name(path: &str) -> Option<&str> {
    let name = path.rsplit(['/', '\\']).next()?.trim();
    let end = (name.len().saturating_sub(LONGEST_NAME)..name.len()).find_map(|start| name.get(start..))?;
    end.contains(|c| c != '.').then_some(end)
}

/// A header's value, and its `charset` or `filename` parameters.
#[derive(Clone, Debug)]
pub struct Value<'a> {
    pub text: &'static str,
    pub charset: Option<&'static str>,
    pub file_name: Option<&'a str>,
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text)?;
        if let Some(charset) = self.charset {
            write!(f, "; charset={charset}")?;
        }
        let Some(name) = self.file_name else { return Ok(()) };
        // Fast path: most names need no change, and can be written at once.
        if name.chars().all(|c| is_plain(c) && !is_deceptive(c)) {
            return ["; filename=\"", name, "\""].into_iter().try_for_each(|piece| f.write_str(piece));
        }
        let chars = name.chars().map(|c| if is_deceptive(c) { '_' } else { c });

        f.write_str("; filename=\"")?;
        chars.clone().try_for_each(|c| f.write_char(if is_plain(c) { c } else { '_' }))?;
        f.write_char('"')?;
        if chars.clone().all(is_plain) {
            return Ok(());
        }

        f.write_str("; filename*=UTF-8''")?;
        for c in chars {
            c.encode_utf8(&mut [0; 4]).bytes().try_for_each(|byte| match is_attr_char(byte) {
                true => f.write_char(char::from(byte)),
                false => write!(f, "%{byte:02X}"),
            })?;
        }
        Ok(())
    }
}

/// Controls, characters that reorder or break the text around them, and the mark of an encoded word,
/// which browsers decode into another name.
pub fn is_deceptive(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '?')
}

/// Whether every recipient reads it as itself inside quotes. Some decode `%`, or split at `;`.
fn is_plain(c: char) -> bool {
    c.is_ascii() && !matches!(c, '"' | '%' | ';' | '*')
}

/// RFC 8187's `attr-char`.
fn is_attr_char(byte: u8) -> bool {
    HTTP_TOKEN.contains(byte) && !matches!(byte, b'*' | b'\'' | b'%')
}
