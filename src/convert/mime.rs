//! `mime::Mime`, whose grammar is neither wider nor narrower than the standard's.

use alloc::string::ToString;

use mime::{FromStrError, Mime};

#[cfg(feature = "identify")]
use crate::identify::Format;
use crate::mime_type::{Essence, MimeType, MimeTypeBuf, ParseError};

/// ```
/// assert_eq!(mime::Mime::from(mime_sniff::sniff(b"GIF89a")), mime::IMAGE_GIF);
/// ```
impl From<Essence> for Mime {
    fn from(essence: Essence) -> Self {
        essence.as_str().parse().expect("both crates take any two tokens around a slash")
    }
}

/// ```
/// let format = mime_sniff::Format::from_extension("static/site.css").unwrap();
/// assert_eq!(mime::Mime::from(format), mime::TEXT_CSS);
/// ```
#[cfg(feature = "identify")]
impl From<Format> for Mime {
    fn from(format: Format) -> Self {
        format.as_str().parse().expect("both crates take any two tokens around a slash")
    }
}

/// Parses the serialization with `mime`, which knows no escapes: it refuses some quoted values, such
/// as one with a quote in it, and leaves the backslashes in others.
///
/// ```
/// let mime_type = mime_sniff::MimeType::parse("Text/Plain ; charset=\"utf-8\"")?;
/// assert_eq!(mime::Mime::try_from(mime_type)?, mime::TEXT_PLAIN_UTF_8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl TryFrom<MimeType<'_>> for Mime {
    type Error = FromStrError;

    fn try_from(mime_type: MimeType<'_>) -> Result<Self, FromStrError> {
        mime_type.to_string().parse()
    }
}

/// As for [`MimeType`].
impl TryFrom<&MimeTypeBuf> for Mime {
    type Error = FromStrError;

    fn try_from(mime_type: &MimeTypeBuf) -> Result<Self, FromStrError> {
        mime_type.as_str().parse()
    }
}

/// Fails on an empty subtype, which `mime` accepts.
///
/// ```
/// assert!(mime_sniff::MimeType::try_from(&mime::IMAGE_SVG)?.is_scriptable());
/// # Ok::<(), mime_sniff::ParseError>(())
/// ```
impl<'a> TryFrom<&'a Mime> for MimeType<'a> {
    type Error = ParseError;

    fn try_from(mime: &'a Mime) -> Result<Self, ParseError> {
        Self::parse(mime.as_ref())
    }
}

/// As for [`MimeType`].
impl TryFrom<&Mime> for MimeTypeBuf {
    type Error = ParseError;

    fn try_from(mime: &Mime) -> Result<Self, ParseError> {
        mime.as_ref().parse()
    }
}
