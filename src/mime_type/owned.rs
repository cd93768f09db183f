//! The owned, editable MIME type.

use alloc::string::{String, ToString};
use core::fmt;
use core::str::FromStr;

use super::error::{Cause, ParseError, Part};
use super::{Encoding, Essence, MimeType, Parameters, Token, Value, parse, serialize};

/// A MIME type that owns its serialization, and stays valid as it is edited.
///
/// ```
/// let mut mime_type: mime_sniff::MimeTypeBuf = "TEXT/Plain; format=flowed".parse()?;
/// mime_type.set_subtype("html")?;
/// mime_type.set_parameter("charset", "utf-8")?;
/// mime_type.remove_parameter("format");
/// assert_eq!(mime_type.as_str(), "text/html;charset=utf-8");
/// assert!(mime_type.as_mime_type().is_html());
/// # Ok::<(), mime_sniff::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MimeTypeBuf(String);

impl MimeTypeBuf {
    /// The borrowed form, which knows the groups.
    pub fn as_mime_type(&self) -> MimeType<'_> {
        let (essence, parameters) = parse::split_at(self.0.as_bytes(), b';');
        MimeType { essence, parameters, encoding: Encoding::Utf8 }
    }

    /// The serialization.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The type, a slash and the subtype, in lower case.
    pub fn essence(&self) -> &str {
        self.0.split(';').next().unwrap_or_default()
    }

    /// The value of a parameter, whose name may be in any case.
    pub fn parameter(&self, name: &str) -> Option<Value<'_>> {
        self.as_mime_type().parameter(name)
    }

    /// The parameters in order.
    pub fn parameters(&self) -> Parameters<'_> {
        self.as_mime_type().parameters()
    }

    /// Replaces the part before the slash.
    ///
    /// # Errors
    ///
    /// If `type_` is not a token. Nothing is changed then.
    pub fn set_type(&mut self, type_: &str) -> Result<(), ParseError> {
        let end = self.as_mime_type().type_().0.len();
        self.0.replace_range(..end, &token(type_, Part::Type)?.to_string());
        Ok(())
    }

    /// Replaces the part after the slash.
    ///
    /// # Errors
    ///
    /// If `subtype` is not a token. Nothing is changed then.
    pub fn set_subtype(&mut self, subtype: &str) -> Result<(), ParseError> {
        let range = self.as_mime_type().type_().0.len() + 1..self.essence().len();
        self.0.replace_range(range, &token(subtype, Part::Subtype)?.to_string());
        Ok(())
    }

    /// Sets a parameter. One that exists keeps its place, and a new one goes last.
    ///
    /// # Errors
    ///
    /// If `name` is not a token, or `value` has a control character other than tab or a character
    /// above U+00FF. Nothing is changed then.
    pub fn set_parameter(&mut self, name: &str, value: &str) -> Result<(), ParseError> {
        let name = token(name, Part::Name)?;
        if let Some(offset) = value.bytes().position(|byte| !Encoding::Utf8.allows(byte)) {
            return Err(ParseError { cause: Cause::Value, offset });
        }
        let value = Value { raw: value.as_bytes(), quoted: false, encoding: Encoding::Utf8 };
        if !self.replace_parameter(name, Some(value)) {
            self.push(name, value);
        }
        Ok(())
    }

    /// Removes a parameter, and tells whether it was there.
    pub fn remove_parameter(&mut self, name: &str) -> bool {
        self.replace_parameter(Token(name.as_bytes()), None)
    }

    /// Removes all parameters.
    pub fn clear_parameters(&mut self) {
        self.0.truncate(self.essence().len());
    }

    /// `name` is a token that is not among the parameters yet.
    pub(crate) fn append_parameter(&mut self, name: &str, value: Value<'_>) {
        self.push(Token(name.as_bytes()), value);
    }

    fn push(&mut self, name: Token<'_>, value: Value<'_>) {
        // Writing to a string cannot fail.
        let _ = serialize::parameter(&mut self.0, name, value);
    }

    fn replace_parameter(&mut self, name: Token<'_>, new: Option<Value<'_>>) -> bool {
        let mut edited = Self(self.essence().into());
        let mut found = false;
        for (other, old) in self.parameters() {
            found |= other == name;
            if let Some(value) = if other == name { new } else { Some(old) } {
                edited.push(other, value);
            }
        }
        *self = edited;
        found
    }
}

fn token(text: &str, part: Part) -> Result<Token<'_>, ParseError> {
    match parse::token(text.as_bytes()) {
        ([], []) => Err(ParseError { cause: Cause::Empty(part), offset: 0 }),
        (token, []) => Ok(Token(token)),
        (valid, _) => Err(ParseError { cause: Cause::NotToken(part), offset: valid.len() }),
    }
}

impl FromStr for MimeTypeBuf {
    type Err = ParseError;

    fn from_str(input: &str) -> Result<Self, ParseError> {
        MimeType::parse(input).map(Self::from)
    }
}

impl From<MimeType<'_>> for MimeTypeBuf {
    fn from(mime_type: MimeType<'_>) -> Self {
        Self(mime_type.to_string())
    }
}

impl From<Essence> for MimeTypeBuf {
    fn from(essence: Essence) -> Self {
        Self(essence.as_str().into())
    }
}

impl<'a> From<&'a MimeTypeBuf> for MimeType<'a> {
    fn from(mime_type: &'a MimeTypeBuf) -> Self {
        mime_type.as_mime_type()
    }
}

impl From<MimeTypeBuf> for String {
    fn from(mime_type: MimeTypeBuf) -> Self {
        mime_type.0
    }
}

impl AsRef<str> for MimeTypeBuf {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for MimeTypeBuf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for MimeTypeBuf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
