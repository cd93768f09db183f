//! The encodings that a text may be in.

use core::fmt;

/// An encoding of the [Encoding Standard](https://encoding.spec.whatwg.org/), or UTF-32. It prints as its name.
///
/// Without the feature `charset`, only those of Unicode are known.
///
/// ```
/// use mime_sniff::{Charset, inspect};
///
/// let charset = inspect("Zoë".as_bytes()).charset().and_then(Charset::from_name);
/// assert_eq!(charset.map(Charset::decoder_name), Some("UTF-8"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Charset(Kind);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    /// The charset's place in [`UNICODE`].
    Unicode(u8),
    #[cfg(feature = "charset")]
    Legacy(&'static encoding_rs::Encoding),
}

/// The charsets that browsers know are first, in the order of a record's `with_charsets`.
const UNICODE: [&str; 5] = ["UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"];

/// iconv and Python lack these names of the standard, or mean fewer characters by them than browsers do.
const DECODER_NAMES: [(&str, &str); 7] = [
    ("Shift_JIS", "cp932"),
    ("GBK", "gb18030"),
    ("Big5", "big5-hkscs"),
    ("EUC-KR", "cp949"),
    ("windows-874", "cp874"),
    ("ISO-8859-8-I", "ISO-8859-8"),
    ("x-mac-cyrillic", "maccyrillic"),
];

impl Charset {
    pub(crate) const UTF_8: Self = Self(Kind::Unicode(0));
    pub(crate) const UTF_16LE: Self = Self(Kind::Unicode(1));
    pub(crate) const UTF_16BE: Self = Self(Kind::Unicode(2));
    pub(crate) const UTF_32LE: Self = Self(Kind::Unicode(3));
    pub(crate) const UTF_32BE: Self = Self(Kind::Unicode(4));

    /// The charset with this [name](Self::name) or [decoder's name](Self::decoder_name), in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        let unicode = (0..).zip(UNICODE).find(|(_, own)| own.eq_ignore_ascii_case(name));
        let found = unicode.map(|(place, _)| Self(Kind::Unicode(place)));
        #[cfg(feature = "charset")]
        let found = found.or_else(|| {
            let of_decoder = || DECODER_NAMES.into_iter().find(|(_, decoder)| decoder.eq_ignore_ascii_case(name));
            let for_label = |label: &str| encoding_rs::Encoding::for_label(label.as_bytes());
            Self::legacy(for_label(name).or_else(|| for_label(of_decoder()?.0))?)
        });
        found
    }

    /// `None` for those of Unicode, and for the two that stand for no real encoding.
    #[cfg(feature = "charset")]
    pub(crate) fn legacy(encoding: &'static encoding_rs::Encoding) -> Option<Self> {
        let is_real = encoding.output_encoding() != encoding_rs::UTF_8 && encoding != encoding_rs::X_USER_DEFINED;
        is_real.then_some(Self(Kind::Legacy(encoding)))
    }

    /// Its name in the standard, such as `UTF-8` or `Shift_JIS`. Browsers, `TextDecoder` and encoding_rs take this one.
    pub fn name(self) -> &'static str {
        match self.0 {
            Kind::Unicode(place) => UNICODE.get(usize::from(place)).copied().unwrap_or_default(),
            #[cfg(feature = "charset")]
            Kind::Legacy(encoding) => encoding.name(),
        }
    }

    /// The name for `iconv -f` and for Python's `bytes.decode`. It is `cp932` for Shift_JIS, since they know fewer
    /// characters by that name than Windows writes.
    pub fn decoder_name(self) -> &'static str {
        let name = self.name();
        DECODER_NAMES.into_iter().find(|&(own, _)| own == name).map_or(name, |(_, decoder)| decoder)
    }

    /// `None` unless it is one of Unicode's.
    #[cfg(feature = "browsers")]
    pub(crate) fn place_in_tables(self) -> Option<usize> {
        match self.0 {
            Kind::Unicode(place) => Some(place.into()),
            #[cfg(feature = "charset")]
            Kind::Legacy(_) => None,
        }
    }
}

impl fmt::Display for Charset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Charset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}
