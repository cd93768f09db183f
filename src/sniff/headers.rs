//! Metadata from a list of HTTP headers.

use core::fmt;

use super::Metadata;
use crate::base::compare::is_name;
use crate::mime_type::list::split;

/// A header's name and value: `(name, &value)` or `&(name, value)`, each as text or bytes.
///
/// Arrays, slices and maps of pairs yield these, and so does `&http::HeaderMap`. This trait is
/// sealed.
pub trait Header<'a>: sealed::Pair<'a> {}

impl<'a, T: sealed::Pair<'a>> Header<'a> for T {}

pub(crate) mod sealed {
    pub trait Pair<'a> {
        fn name(&self) -> &[u8];
        fn value(&self) -> &'a [u8];
    }

    impl<'a, N: AsRef<[u8]>, V: AsRef<[u8]> + ?Sized> Pair<'a> for (N, &'a V) {
        fn name(&self) -> &[u8] {
            self.0.as_ref()
        }
        fn value(&self) -> &'a [u8] {
            self.1.as_ref()
        }
    }

    impl<'a, N: AsRef<[u8]>, V: AsRef<[u8]>> Pair<'a> for &'a (N, V) {
        fn name(&self) -> &[u8] {
            self.0.as_ref()
        }
        fn value(&self) -> &'a [u8] {
            self.1.as_ref()
        }
    }
}

impl<'a> Metadata<'a> {
    /// Reads a response's headers: the last `Content-Type`, and `X-Content-Type-Options` by Fetch's
    /// [determine nosniff](https://fetch.spec.whatwg.org/#determine-nosniff).
    ///
    /// ```
    /// use mime_sniff::{Essence, Metadata, Sniffer};
    ///
    /// let metadata = Metadata::from_headers([("X-Content-Type-Options", "nosniff")])?;
    /// assert_eq!(Sniffer::STANDARD.compute(metadata, b"<html>").detected(), Some(Essence::TEXT_PLAIN));
    /// # Ok::<(), mime_sniff::EncodedBody>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a `Content-Encoding` other than `identity` is listed. Browsers sniff the decoded body, and
    /// the encoded one would give a wrong answer without a sign of it. Decode the body, and
    /// call [`from_headers_decoded`](Self::from_headers_decoded).
    pub fn from_headers(headers: impl IntoIterator<Item: Header<'a>>) -> Result<Self, EncodedBody> {
        let (metadata, flags) = Self::read(headers);
        flags.unencoded().map(|()| metadata)
    }

    /// As [`from_headers`](Self::from_headers), for a caller who has undone any `Content-Encoding`.
    ///
    /// ```
    /// use mime_sniff::{Essence, Metadata, Sniffer};
    ///
    /// let headers = [("Content-Encoding", "gzip")];
    /// assert!(Metadata::from_headers(headers).is_err());
    ///
    /// let decompressed = b"<html>";
    /// let computed = Sniffer::STANDARD.compute(Metadata::from_headers_decoded(headers), decompressed);
    /// assert_eq!(computed.detected(), Some(Essence::TEXT_HTML));
    /// ```
    pub fn from_headers_decoded(headers: impl IntoIterator<Item: Header<'a>>) -> Self {
        Self::read(headers).0
    }

    fn read(headers: impl IntoIterator<Item: Header<'a>>) -> (Self, Flags) {
        let mut last = &[][..];
        let flags = Flags::read(headers, |value| last = value);
        (flags.apply(Self::from_content_type(last)), flags)
    }
}

/// What the headers other than `Content-Type` say.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flags {
    /// Set by the first `X-Content-Type-Options` header.
    no_sniff: Option<bool>,
    has_content_encoding: bool,
    encoded: bool,
}

impl Flags {
    /// Hands each `Content-Type` value to `content_type`.
    pub fn read<'a>(headers: impl IntoIterator<Item: Header<'a>>, mut content_type: impl FnMut(&'a [u8])) -> Self {
        let mut flags = Self::default();
        for header in headers {
            let (name, value) = (sealed::Pair::name(&header), sealed::Pair::value(&header));
            if is_name(name, b"content-type") {
                content_type(value);
            } else {
                flags.add(name, value);
            }
        }
        flags
    }

    pub fn add(&mut self, name: &[u8], value: &[u8]) {
        if is_name(name, b"x-content-type-options") {
            self.no_sniff.get_or_insert_with(|| split(value).next().is_some_and(|first| is_name(first, b"nosniff")));
        } else if is_name(name, b"content-encoding") {
            self.has_content_encoding = true;
            self.encoded |= split(value).any(|coding| !coding.is_empty() && !is_name(coding, b"identity"));
        }
    }

    pub fn no_sniff(self) -> bool {
        self.no_sniff == Some(true)
    }

    pub fn apply(self, metadata: Metadata<'_>) -> Metadata<'_> {
        Metadata { content_encoding: self.has_content_encoding, ..metadata.no_sniff(self.no_sniff()) }
    }

    pub fn unencoded(self) -> Result<(), EncodedBody> {
        if self.encoded { Err(EncodedBody) } else { Ok(()) }
    }
}

/// The headers say that the body is compressed, so its bytes as sent must not be sniffed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EncodedBody;

impl fmt::Display for EncodedBody {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the body has a Content-Encoding: decode it before sniffing")
    }
}

impl core::error::Error for EncodedBody {}
