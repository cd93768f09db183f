//! XML declarations, as the HTML Standard reads them.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::base::scan;
use crate::base::slice::{clip, rest_from};

/// The prescan's step "prescan for UTF-16 XML declarations".
pub fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes.first_chunk()? {
        b"<\0?\0x\0" => Some(UTF_16LE),
        b"\0<\0?\0x" => Some(UTF_16BE),
        _ => None,
    }
}

/// <https://html.spec.whatwg.org/multipage/parsing.html#concept-get-xml-encoding-when-sniffing>
pub fn get_an_xml_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let rest = bytes.strip_prefix(b"<?xml")?;
    let declaration = clip(rest, scan::find(rest, b">")?);
    let rest = rest_from(declaration, scan::find(declaration, b"encoding")? + b"encoding".len());
    let [quote @ (b'"' | b'\''), rest @ ..] = skip_blanks(skip_blanks(rest).strip_prefix(b"=")?) else { return None };
    let label = clip(rest, rest.iter().position(|byte| byte == quote)?);
    Encoding::for_label(label).filter(|_| !label.iter().any(is_blank)).map(super::ascii_compatible)
}

fn skip_blanks(bytes: &[u8]) -> &[u8] {
    rest_from(bytes, bytes.iter().take_while(|byte| is_blank(byte)).count())
}

/// A space or a control character.
fn is_blank(byte: &u8) -> bool {
    *byte <= b' '
}
