//! `http::HeaderValue`, whose bytes are Latin-1.

use http::HeaderValue;

use crate::mime_type::{Essence, MimeType, MimeTypeBuf, ParseError};

/// Does not allocate.
///
/// ```
/// assert_eq!(http::HeaderValue::from(mime_sniff::sniff(b"GIF89a")), "image/gif");
/// ```
impl From<Essence> for HeaderValue {
    fn from(essence: Essence) -> Self {
        Self::from_static(essence.as_str())
    }
}

/// Does not allocate. To serve an upload, use its serving headers instead.
///
/// ```
/// assert_eq!(http::HeaderValue::from(mime_sniff::identify(b"{}")), "application/json");
/// ```
#[cfg(feature = "identify")]
impl From<crate::identify::Format> for HeaderValue {
    fn from(format: crate::identify::Format) -> Self {
        Self::from_static(format.as_str())
    }
}

/// Serializes to Latin-1. Going through a string would give UTF-8, which browsers misread.
///
/// ```
/// let value = http::HeaderValue::from(mime_sniff::MimeType::parse("x/y; name=é")?);
/// assert_eq!(value.as_bytes(), b"x/y;name=\"\xE9\"");
/// # Ok::<(), mime_sniff::ParseError>(())
/// ```
impl From<MimeType<'_>> for HeaderValue {
    fn from(mime_type: MimeType<'_>) -> Self {
        Self::try_from(mime_type.to_bytes()).expect("a MIME type has no control character but tab")
    }
}

/// As for [`MimeType`].
impl From<&MimeTypeBuf> for HeaderValue {
    fn from(mime_type: &MimeTypeBuf) -> Self {
        mime_type.as_mime_type().into()
    }
}

/// Parses the value as Latin-1.
///
/// ```
/// let value = http::HeaderValue::from_bytes(b"x/y; name=\xE9")?;
/// assert_eq!(mime_sniff::MimeType::try_from(&value)?.parameter("name").unwrap(), "é");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<'a> TryFrom<&'a HeaderValue> for MimeType<'a> {
    type Error = ParseError;

    fn try_from(value: &'a HeaderValue) -> Result<Self, ParseError> {
        Self::parse_bytes(value.as_bytes())
    }
}

/// As for [`MimeType`].
impl TryFrom<&HeaderValue> for MimeTypeBuf {
    type Error = ParseError;

    fn try_from(value: &HeaderValue) -> Result<Self, ParseError> {
        MimeType::try_from(value).map(Self::from)
    }
}
