//! What the attributes of one `<meta>` element declare.

use encoding_rs::{Encoding, WINDOWS_1252, X_USER_DEFINED};

use crate::base::compare::is_name;
use crate::base::slice::{clip, rest_from};

/// The first value of each attribute that matters.
#[derive(Default)]
pub struct Meta<'a> {
    http_equiv: Option<&'a [u8]>,
    content: Option<&'a [u8]>,
    charset: Option<&'a [u8]>,
}

impl<'a> Meta<'a> {
    pub fn add_attribute(&mut self, name: &[u8], value: &'a [u8]) {
        let slot = match name {
            _ if is_name(name, b"http-equiv") => &mut self.http_equiv,
            _ if is_name(name, b"content") => &mut self.content,
            _ if is_name(name, b"charset") => &mut self.charset,
            _ => return,
        };
        slot.get_or_insert(value);
    }

    /// The prescan's step "processing". In either order, `charset` wins over `content`, even if it names nothing.
    pub fn encoding(&self) -> Option<&'static Encoding> {
        let got_pragma = self.http_equiv.is_some_and(|value| is_name(value, b"content-type"));
        let encoding = match self.charset {
            Some(label) => Encoding::for_label(label)?,
            None => extract(self.content.filter(|_| got_pragma)?)?,
        };
        Some(if encoding == X_USER_DEFINED { WINDOWS_1252 } else { super::ascii_compatible(encoding) })
    }
}

/// <https://html.spec.whatwg.org/multipage/urls-and-fetching.html#algorithm-for-extracting-a-character-encoding-from-a-meta-element>
fn extract(mut content: &[u8]) -> Option<&'static Encoding> {
    const WORD: &[u8] = b"charset";
    let value = loop {
        let at = content.windows(WORD.len()).position(|word| is_name(word, WORD))?;
        content = rest_from(content, at + WORD.len()).trim_ascii_start();
        if let Some(value) = content.strip_prefix(b"=") {
            break value.trim_ascii_start();
        }
    };
    Encoding::for_label(match value {
        [quote @ (b'"' | b'\''), rest @ ..] => clip(rest, rest.iter().position(|byte| byte == quote)?),
        _ => value.split(|&byte| byte.is_ascii_whitespace() || byte == b';').next()?,
    })
}
