//! The character encoding that a response declares, by the HTML Standard's
//! [encoding sniffing algorithm](https://html.spec.whatwg.org/multipage/parsing.html#encoding-sniffing-algorithm),
//! without the steps that guess.

mod meta;
mod prescan;
mod xml;

use core::fmt;

use crate::base::slice::clip;
use crate::mime_type::{Essence, MimeType, Value};
use crate::sniff::Computed;

/// How many bytes of a body [`determine`] looks at, which is the number that the HTML Standard suggests.
pub const PRESCAN_LEN: usize = 1024;

/// An encoding of the [Encoding Standard](https://encoding.spec.whatwg.org/), and what declared it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding {
    name: &'static str,
    source: Source,
}

impl Encoding {
    /// Its name, such as `UTF-8` or `windows-1252`. `encoding_rs::Encoding::for_label` takes it.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// What decided.
    pub const fn source(self) -> Source {
        self.source
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// What declares an encoding. An earlier one wins.
///
/// ```
/// assert_eq!(mime_sniff::encoding::Source::XmlDeclaration.to_string(), "xml-declaration");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// A byte order mark.
    Bom,
    /// The `charset` of the supplied type.
    Header,
    /// A `<meta>` element, in HTML.
    Meta,
    /// An XML declaration, in HTML or XML.
    XmlDeclaration,
}

impl Source {
    /// `bom`, `header`, `meta` or `xml-declaration`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Bom => "bom",
            Self::Header => "header",
            Self::Meta => "meta",
            Self::XmlDeclaration => "xml-declaration",
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The encoding of a response, from its computed type and its body or the first [`PRESCAN_LEN`] bytes of it.
///
/// `None` if nothing declares one, where a browser would guess or take a default. Also `None` for a
/// type that is not decoded as text: an image, audio, video, a font, an archive, PDF or
/// `application/octet-stream`.
///
/// ```
/// use mime_sniff::encoding::{self, Source};
/// use mime_sniff::{Metadata, Sniffer};
///
/// let determine = |content_type: &[u8], body: &[u8]| {
///     let computed = Sniffer::STANDARD.compute(Metadata::from_content_type(content_type), body);
///     encoding::determine(computed, body).map(|encoding| (encoding.name(), encoding.source()))
/// };
/// let page = b"<meta charset=latin1>";
/// assert_eq!(determine(b"text/html", page), Some(("windows-1252", Source::Meta)));
/// assert_eq!(determine(b"text/html; charset=sjis", page), Some(("Shift_JIS", Source::Header)));
/// assert_eq!(determine(b"text/plain", page), None);
/// ```
pub fn determine(computed: Computed<'_>, body: &[u8]) -> Option<Encoding> {
    let mime_type = computed.mime_type();
    if mime_type.is_some_and(is_binary) {
        return None;
    }
    let bom = || Some((encoding_rs::Encoding::for_bom(body)?.0, Source::Bom));
    // The computed type has no parameters if the bytes decided it.
    let header = || Some((for_value(computed.supplied()?.parameter("charset")?)?, Source::Header));
    let content = || {
        let markup = mime_type.filter(|mime_type| mime_type.is_html() || mime_type.is_xml())?;
        in_markup(body, markup.is_html())
    };
    bom().or_else(header).or_else(content).map(|(encoding, source)| Encoding { name: encoding.name(), source })
}

/// What the start of an HTML or XML document declares.
pub(crate) fn in_markup(body: &[u8], is_html: bool) -> Option<(&'static encoding_rs::Encoding, Source)> {
    let body = clip(body, PRESCAN_LEN);
    let declared = |encoding| (encoding, Source::XmlDeclaration);
    let meta = || is_html.then(|| prescan::find_meta(body)).flatten().map(|found| (found, Source::Meta));
    xml::utf_16(body).map(declared).or_else(meta).or_else(|| xml::get_an_xml_encoding(body).map(declared))
}

fn is_binary(mime_type: MimeType<'_>) -> bool {
    let is_media = mime_type.is_image() || mime_type.is_audio_or_video() || mime_type.is_font();
    let is_packed = mime_type.is_archive() || mime_type.is_zip_based();
    let others = [Essence::APPLICATION_PDF, Essence::APPLICATION_OCTET_STREAM];
    (is_media && !mime_type.is_xml()) || is_packed || others.iter().any(|other| mime_type.essence() == other.as_str())
}

/// [Get an encoding](https://encoding.spec.whatwg.org/#concept-encoding-get) from a value that may have escapes.
pub(crate) fn for_value(value: Value<'_>) -> Option<&'static encoding_rs::Encoding> {
    // Longer than any label.
    let mut label = [b' '; 32];
    let mut chars = value.chars().skip_while(char::is_ascii_whitespace);
    label.iter_mut().zip(&mut chars).for_each(|(byte, c)| *byte = c as u8);
    encoding_rs::Encoding::for_label(&label).filter(|_| chars.all(|c| c.is_ascii_whitespace()))
}

/// A declaration that could be read as ASCII is not in UTF-16, whatever it says.
fn ascii_compatible(encoding: &'static encoding_rs::Encoding) -> &'static encoding_rs::Encoding {
    if [encoding_rs::UTF_16BE, encoding_rs::UTF_16LE].contains(&encoding) { encoding_rs::UTF_8 } else { encoding }
}
