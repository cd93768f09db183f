//! [MIME types](https://mimesniff.spec.whatwg.org/#understanding-mime-types): parsing, serializing
//! and groups.

mod allow_list;
mod error;
mod essence;
mod groups;
pub(crate) mod list;
#[cfg(feature = "alloc")]
mod owned;
mod parameters;
mod parse;
pub(crate) mod record;
mod serialize;
pub(crate) mod tables;
mod token;
mod valid;
mod value;

use core::hash::{Hash, Hasher};

pub use allow_list::{AllowList, AllowListError, Candidate};
pub use error::ParseError;
pub use essence::{Essence, essence};
pub use groups::is_javascript_essence_match;
#[cfg(feature = "alloc")]
pub use owned::MimeTypeBuf;
pub use parameters::Parameters;
pub use token::Token;
pub use valid::{is_valid_mime_type_string, is_valid_mime_type_string_with_no_parameters};
use value::Encoding;
pub use value::Value;

/// A parsed MIME type that borrows its input.
///
/// `Display` serializes it, and two are equal when they serialize alike.
///
/// ```
/// use mime_sniff::MimeType;
///
/// let mime_type = MimeType::parse("TEXT/html; Charset=\"utf-8\"; charset=gbk")?;
/// assert_eq!(mime_type.essence(), "text/html");
/// assert_eq!(mime_type.to_string(), "text/html;charset=utf-8");
/// # Ok::<(), mime_sniff::ParseError>(())
/// ```
#[derive(Clone, Copy)]
pub struct MimeType<'a> {
    /// Two tokens around a slash, in the input's case.
    essence: &'a [u8],
    /// What follows the first semicolon. It cannot fail to parse, so it is read on demand.
    parameters: &'a [u8],
    encoding: Encoding,
}

impl<'a> MimeType<'a> {
    /// [Parses a MIME type](https://mimesniff.spec.whatwg.org/#parse-a-mime-type).
    ///
    /// # Errors
    ///
    /// If the type or subtype is missing or is not a token. Faulty parameters are dropped instead.
    #[inline(always)]
    pub fn parse(input: &'a str) -> Result<Self, ParseError> {
        parse::mime_type(input.as_bytes(), Encoding::Utf8)
    }

    /// [Parses a MIME type from bytes](https://mimesniff.spec.whatwg.org/#parse-a-mime-type-from-bytes),
    /// which are Latin-1, as header values are.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse).
    #[inline(always)]
    pub fn parse_bytes(input: &'a [u8]) -> Result<Self, ParseError> {
        parse::mime_type(input, Encoding::Latin1)
    }

    #[inline]
    pub(crate) const fn from_essence(essence: &'static str) -> Self {
        Self { essence: essence.as_bytes(), parameters: &[], encoding: Encoding::Utf8 }
    }

    #[inline]
    pub(crate) const fn without_parameters(self) -> Self {
        Self { parameters: &[], ..self }
    }

    /// The type, a slash and the subtype.
    #[inline]
    pub fn essence(self) -> Token<'a> {
        Token(self.essence)
    }

    /// The part before the slash.
    #[inline]
    pub fn type_(self) -> Token<'a> {
        Token(parse::split_at(self.essence, b'/').0)
    }

    /// The part after the slash.
    #[inline]
    pub fn subtype(self) -> Token<'a> {
        Token(parse::split_at(self.essence, b'/').1)
    }

    /// The part of the subtype after its last `+`, which names the syntax that the type is built on. The standard has no
    /// such term: it is the [structured syntax suffix](https://www.rfc-editor.org/rfc/rfc6838#section-4.2.8).
    ///
    /// ```
    /// use mime_sniff::MimeType;
    ///
    /// assert_eq!(MimeType::parse("image/svg+xml")?.suffix().unwrap(), "xml");
    /// assert_eq!(MimeType::parse("text/xml")?.suffix(), None);
    /// # Ok::<(), mime_sniff::ParseError>(())
    /// ```
    #[inline]
    pub fn suffix(self) -> Option<Token<'a>> {
        let subtype = self.subtype().0;
        let plus = subtype.iter().rposition(|&byte| byte == b'+')?;
        // A token is never empty, and `x-c++` has no suffix.
        subtype.get(plus + 1..).filter(|suffix| !suffix.is_empty()).map(Token)
    }

    /// The value of a parameter, whose name may be in any case.
    #[inline(always)]
    pub fn parameter(self, name: &str) -> Option<Value<'a>> {
        parse::find_parameter(self.parameters, self.encoding, name.as_bytes())
    }

    /// The parameters in order. Of those with one name, the first valid one counts.
    ///
    /// ```
    /// let mime_type = mime_sniff::MimeType::parse("x/y;b=1;A=2;b=3")?;
    /// let pairs: Vec<_> = mime_type.parameters().map(|(name, value)| format!("{name}={value}")).collect();
    /// assert_eq!(pairs, ["b=1", "a=2"]);
    /// # Ok::<(), mime_sniff::ParseError>(())
    /// ```
    pub fn parameters(self) -> Parameters<'a> {
        Parameters::new(self.parameters, self.encoding)
    }
}

impl<'a> TryFrom<&'a str> for MimeType<'a> {
    type Error = ParseError;

    fn try_from(input: &'a str) -> Result<Self, ParseError> {
        Self::parse(input)
    }
}

impl PartialEq for MimeType<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.essence() == other.essence() && self.parameters().eq(other.parameters())
    }
}

impl Eq for MimeType<'_> {}

impl Hash for MimeType<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.essence().hash(state);
        self.parameters().for_each(|parameter| parameter.hash(state));
    }
}
