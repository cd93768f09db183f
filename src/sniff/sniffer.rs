//! A compiled profile, and the algorithms that run on it.

use core::fmt;

use super::plan::Plan;
use super::{Computed, Metadata, Stream, profiles};
use crate::matcher::{List, Profile};
use crate::mime_type::Essence;

/// The length of the [resource header](https://mimesniff.spec.whatwg.org/#resource-header): the
/// standard looks at no more bytes than this.
pub const RESOURCE_HEADER_LEN: usize = Sniffer::STANDARD.window();

/// The type that a browser computes for these bytes when there is no `Content-Type`.
///
/// The answer may be scriptable. Only the first [`RESOURCE_HEADER_LEN`] bytes are read.
///
/// ```
/// use mime_sniff::{Essence, sniff};
///
/// assert_eq!(sniff(b"\n<!doctype html>"), Essence::TEXT_HTML);
/// assert_eq!(sniff(b"hello"), Essence::TEXT_PLAIN);
/// assert_eq!(sniff(b"hello\0"), Essence::APPLICATION_OCTET_STREAM);
/// ```
#[inline]
pub fn sniff(bytes: &[u8]) -> Essence {
    Sniffer::STANDARD.sniff(bytes)
}

/// A profile: a set of tables compiled to code.
///
/// Every method takes the start of a resource, or all of it, and reads at most
/// [`window`](Self::window) bytes. None allocates or panics.
#[derive(Clone, Copy)]
pub struct Sniffer(pub(crate) &'static Profile);

impl Sniffer {
    /// The MIME Sniffing Standard, at the revision that the conformance page names.
    pub const STANDARD: Self = Self(profiles::STANDARD);

    /// The standard and today's other formats, with stricter rows where text could match.
    ///
    /// Its answer is scriptable exactly when the standard's is. Its window is 8 KiB.
    #[cfg(feature = "extended")]
    pub const EXTENDED: Self = Self(profiles::EXTENDED);

    /// The standard as of October 2018, which could take `text/html` for a feed.
    #[cfg(feature = "legacy")]
    pub const WHATWG_2018: Self = Self(profiles::WHATWG_2018);

    /// The content type section of the 2007 HTML5 draft. It has no contexts and no no-sniff flag,
    /// and its answers have no parameters.
    #[cfg(feature = "legacy")]
    pub const HTML5_2007: Self = Self(profiles::HTML5_2007);

    /// The profile's name, which is that of its folder.
    ///
    /// ```
    /// assert_eq!(mime_sniff::Sniffer::STANDARD.name(), "standard");
    /// ```
    pub const fn name(self) -> &'static str {
        self.0.name
    }

    /// How many bytes this profile may look at, and so how many to read for it.
    #[inline]
    pub const fn window(self) -> usize {
        self.0.window
    }

    /// The type of bytes that have no `Content-Type`. It may be scriptable.
    #[inline]
    pub fn sniff(self, bytes: &[u8]) -> Essence {
        self.identify_unknown(bytes, true)
    }

    /// The [computed MIME type](https://mimesniff.spec.whatwg.org/#mime-type-sniffing-algorithm) of
    /// a resource, in the metadata's context.
    ///
    /// `bytes` must be free of any `Content-Encoding`.
    ///
    /// ```
    /// use mime_sniff::{Metadata, Sniffer};
    ///
    /// let computed = Sniffer::STANDARD.compute(Metadata::from_content_type(b"text/csv"), b"<html>");
    /// assert_eq!(computed.mime_type().unwrap().essence(), "text/csv");
    /// assert_eq!(computed.detected(), None);
    /// ```
    #[inline(always)]
    pub fn compute<'a>(self, metadata: Metadata<'a>, bytes: &[u8]) -> Computed<'a> {
        Plan::new(self.0, metadata).run(bytes)
    }

    /// Starts on a resource whose bytes come in pieces.
    ///
    /// Without the `alloc` feature, a profile whose window is wider than the standard's gets no type
    /// from this. It needs [a wider stream](Stream#wider-windows).
    pub fn stream<'a>(self, metadata: Metadata<'a>) -> Stream<'a> {
        Stream::new(self, metadata)
    }

    /// The [rules for identifying an unknown MIME type](https://mimesniff.spec.whatwg.org/#rules-for-identifying-an-unknown-mime-type).
    /// Without `sniff_scriptable`, the answer is never scriptable.
    ///
    /// ```
    /// use mime_sniff::{Essence, Sniffer};
    ///
    /// assert_eq!(Sniffer::STANDARD.identify_unknown(b"<html>", false), Essence::TEXT_PLAIN);
    /// ```
    #[inline]
    pub fn identify_unknown(self, bytes: &[u8], sniff_scriptable: bool) -> Essence {
        let list = if sniff_scriptable { List::UnknownScriptable } else { List::Unknown };
        self.find(list, bytes).unwrap_or(Essence::APPLICATION_OCTET_STREAM)
    }

    /// The [rules for distinguishing if a resource is text or binary](https://mimesniff.spec.whatwg.org/#rules-for-text-or-binary).
    ///
    /// ```
    /// use mime_sniff::{Essence, Sniffer};
    ///
    /// assert_eq!(Sniffer::STANDARD.text_or_binary(b"\xFF\xFEa\0"), Essence::TEXT_PLAIN);
    /// ```
    #[inline]
    pub fn text_or_binary(self, bytes: &[u8]) -> Essence {
        self.find(List::TextOrBinary, bytes).unwrap_or(Essence::APPLICATION_OCTET_STREAM)
    }

    /// The [image type pattern matching algorithm](https://mimesniff.spec.whatwg.org/#image-type-pattern-matching-algorithm).
    ///
    /// ```
    /// use mime_sniff::{Essence, Sniffer};
    ///
    /// assert_eq!(Sniffer::STANDARD.match_image(b"GIF87a"), Some(Essence::IMAGE_GIF));
    /// assert_eq!(Sniffer::STANDARD.match_image(b"%PDF-"), None);
    /// ```
    #[inline]
    pub fn match_image(self, bytes: &[u8]) -> Option<Essence> {
        self.find(List::Image, bytes)
    }

    /// The [audio or video type pattern matching algorithm](https://mimesniff.spec.whatwg.org/#audio-or-video-type-pattern-matching-algorithm).
    #[inline]
    pub fn match_audio_or_video(self, bytes: &[u8]) -> Option<Essence> {
        self.find(List::AudioVideo, bytes)
    }

    /// The [font type pattern matching algorithm](https://mimesniff.spec.whatwg.org/#font-type-pattern-matching-algorithm).
    #[inline]
    pub fn match_font(self, bytes: &[u8]) -> Option<Essence> {
        self.find(List::Font, bytes)
    }

    /// The [archive type pattern matching algorithm](https://mimesniff.spec.whatwg.org/#archive-type-pattern-matching-algorithm).
    #[inline]
    pub fn match_archive(self, bytes: &[u8]) -> Option<Essence> {
        self.find(List::Archive, bytes)
    }

    #[inline(always)]
    fn find(self, list: List, bytes: &[u8]) -> Option<Essence> {
        self.0.matcher(list).find(bytes).map(|row| row.essence)
    }
}

/// How generated code makes one.
pub const fn sniffer(profile: &'static Profile) -> Sniffer {
    Sniffer(profile)
}

impl Default for Sniffer {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Debug for Sniffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sniffer").field(&self.0.name).finish()
    }
}
