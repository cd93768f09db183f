//! `serde`. Each value is a string, except [`Computed`].

use core::fmt;

use serde::de::{self, Deserialize, Deserializer, Unexpected, Visitor};
use serde::ser::{Serialize, SerializeStruct, Serializer};

#[cfg(feature = "identify")]
use crate::identify::Format;
use crate::matcher::Rule;
#[cfg(feature = "alloc")]
use crate::mime_type::MimeTypeBuf;
use crate::mime_type::{Essence, MimeType, Token, Value};
use crate::sniff::context::Names;
use crate::sniff::{Computed, Context};

macro_rules! serialize_as_displayed {
    ($($type:ty),*) => {$(
        /// A string, as `Display` writes it.
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

serialize_as_displayed!(Essence, MimeType<'_>, Token<'_>, Value<'_>, Rule, Context);
#[cfg(feature = "alloc")]
serialize_as_displayed!(MimeTypeBuf);
#[cfg(feature = "identify")]
serialize_as_displayed!(Format);

/// The computed type, which may be null, and the rule's id.
///
/// ```
/// let computed = mime_sniff::Sniffer::STANDARD.compute(mime_sniff::Metadata::new(), b"\xFF\xD8\xFF");
/// assert_eq!(serde_json::to_string(&computed)?, r#"{"type":"image/jpeg","rule":"jpeg"}"#);
/// # Ok::<(), serde_json::Error>(())
/// ```
impl Serialize for Computed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Computed", 2)?;
        fields.serialize_field("type", &self.mime_type())?;
        fields.serialize_field("rule", self.rule())?;
        fields.end()
    }
}

/// Takes what [`Essence::lookup`] does: a built-in type or its alias. For any type at all, use
/// `MimeTypeBuf`.
///
/// ```
/// use mime_sniff::Essence;
///
/// assert_eq!(serde_json::from_str::<Essence>(r#""audio/x-wav""#)?, Essence::AUDIO_WAVE);
/// # Ok::<(), serde_json::Error>(())
/// ```
impl<'de> Deserialize<'de> for Essence {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Text { expected: &"a built-in MIME type", read: Self::lookup })
    }
}

/// Takes what [`Format::from_name`] does: a built-in format's name or synonym.
///
/// ```
/// let format: mime_sniff::Format = serde_json::from_str(r#""audio/x-wav""#)?;
/// assert_eq!(serde_json::to_string(&format)?, r#""audio/wav""#);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[cfg(feature = "identify")]
impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Text { expected: &"a built-in format", read: Self::from_name })
    }
}

/// Borrows from the input, so it fails wherever `&str` does, as on a JSON string with an escape.
/// `MimeTypeBuf` has no such limit.
impl<'de: 'a, 'a> Deserialize<'de> for MimeType<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(<&str>::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// Parses a string.
///
/// ```
/// let mime_type: mime_sniff::MimeTypeBuf = serde_json::from_str(r#""Text/HTML; charset=\"gbk\"""#)?;
/// assert_eq!(mime_type.as_str(), "text/html;charset=gbk");
/// # Ok::<(), serde_json::Error>(())
/// ```
#[cfg(feature = "alloc")]
impl<'de> Deserialize<'de> for MimeTypeBuf {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Text { expected: &"a MIME type", read: |text| text.parse().ok() })
    }
}

/// Parses a name, as on the command line.
///
/// ```
/// assert_eq!(serde_json::from_str::<mime_sniff::Context>(r#""font""#)?, mime_sniff::Context::Font);
/// # Ok::<(), serde_json::Error>(())
/// ```
impl<'de> Deserialize<'de> for Context {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Text { expected: &Names, read: |text| text.parse().ok() })
    }
}

/// Reads a value from a string, borrowed or not.
struct Text<T> {
    expected: &'static dyn fmt::Display,
    read: fn(&str) -> Option<T>,
}

impl<T> Visitor<'_> for Text<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.expected.fmt(f)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        (self.read)(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}
