//! One format of the tree.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::Identifier;
use super::tree::{Finding, FormatId, Record, Sign, Span, Tree};
use crate::mime_type::record::Names;
use crate::mime_type::{Candidate, MimeType};

/// A file format, as [`identify`](crate::identify) names it. Two are equal if their names are.
///
/// ```
/// use mime_sniff::Format;
///
/// let word = Format::from_extension("docx").unwrap();
/// assert_eq!(word.description(), "Word document");
/// assert_eq!(word.parent(), Format::from_name("application/zip"));
/// ```
#[derive(Clone, Copy)]
pub struct Format {
    pub(crate) tree: &'static Tree,
    pub(crate) record: &'static Record,
    pub(crate) id: FormatId,
}

impl Format {
    /// The built-in format that has this name or synonym, in any case. Parameters are ignored.
    ///
    /// ```
    /// assert_eq!(mime_sniff::Format::from_name("Application/X-Gzip").unwrap(), "application/gzip");
    /// ```
    pub fn from_name(name: &str) -> Option<Self> {
        Identifier::BUILT_IN.format_named(name)
    }

    /// The built-in format that an extension usually means, in any case. It takes `jpg`, `.jpg`, or a file's name.
    pub fn from_extension(extension: &str) -> Option<Self> {
        Identifier::BUILT_IN.format_with_extension(extension)
    }

    /// Its MIME type in lower case: the registered one, where there is one.
    pub const fn as_str(self) -> &'static str {
        self.record.name.in_pool(self.tree.tables.pool)
    }

    /// The same with a NUL behind it, so that C can take its pointer as a string.
    #[cfg(feature = "ffi")]
    pub const fn as_str_with_nul(self) -> &'static str {
        self.record.name.with_nul().in_pool(self.tree.tables.pool)
    }

    /// What people call it, such as `Word document`.
    pub const fn description(self) -> &'static str {
        self.record.description.in_pool(self.tree.tables.pool)
    }

    /// Its file name extensions, without the dot. The usual one is first.
    pub const fn extensions(self) -> &'static [&'static str] {
        self.record.extensions.of(self.tree.own_extensions)
    }

    /// The more general format that every such file also has.
    pub fn parent(self) -> Option<Self> {
        Some(self.tree.format(self.record.parent?))
    }

    /// Whether it is scriptable, macro-enabled, a script or an executable. This is said of the
    /// format: `false` does not show that a file is harmless.
    pub fn can_run_code(self) -> bool {
        self.record.runs_code
    }

    /// The name in the list that is this format's own, or else that of its nearest ancestor. Synonyms count, in any case.
    ///
    /// This lets code that knows only some names, such as libmagic's, go on working. A format that can run code is
    /// never given the name of one that cannot.
    ///
    /// ```
    /// use mime_sniff::identify;
    ///
    /// let known = ["text/plain", "text/rtf"];
    /// assert_eq!(identify(br"{\rtf1 Hello}").closest(known), Some("text/rtf"));
    /// assert_eq!(identify(b"[1, 2]").closest(known), Some("text/plain"));
    /// assert_eq!(identify(b"<svg/>").closest(known), None);
    /// ```
    pub fn closest<S: AsRef<str>>(self, names: impl IntoIterator<Item = S>) -> Option<S> {
        let distance = |name: &str| {
            let essence = MimeType::parse(name).ok()?.essence().0;
            let named = self.tree.format(self.tree.meanings_of_type(essence).first().filter(|it| it.is_own)?.format);
            let steps = self.lineage().position(|format| format == named).filter(|_| self.shows_its_code_as(named))?;
            let is_synonym = !essence.eq_ignore_ascii_case(named.as_str().as_bytes());
            Some((steps, is_synonym))
        };
        let related = names.into_iter().filter_map(|name| Some((distance(name.as_ref())?, name)));
        related.min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
    }

    /// Whether it is an image, and no drawing in XML, which has no pixels.
    pub(crate) fn is_picture(self) -> bool {
        let mime_type = MimeType::from(self);
        mime_type.is_image() && !mime_type.is_xml()
    }

    /// Itself, its parent, its parent's parent, and so on.
    pub(crate) fn lineage(self) -> impl Iterator<Item = Self> {
        core::iter::successors(Some(self), |format| format.parent())
    }

    pub(crate) fn descends_from(self, ancestor: Self) -> bool {
        self.lineage().skip(1).any(|format| format == ancestor)
    }

    /// Whether it is plain text or a kind of that, as CSV and SVG are.
    pub fn is_text(self) -> bool {
        self.record.is_text
    }

    /// Its type with a `charset` parameter, if it is text, and that is one of Unicode's that browsers know.
    #[cfg(feature = "browsers")]
    pub(crate) fn with_charset(self, charset: super::Charset) -> Option<&'static str> {
        let tables = &self.tree.tables;
        Some(self.record.with_charsets.of(tables.texts).get(charset.place_in_tables()?)?.in_pool(tables.pool))
    }

    /// False for text that can run as a document, such as SVG, which tells its own charset.
    #[cfg(feature = "browsers")]
    pub(crate) fn is_served_as_text(self) -> bool {
        !self.record.with_charsets.is_empty()
    }

    pub(crate) fn signs_of(self, finding: Finding) -> Span<Sign> {
        self.tree.tables.sign_lists.get(self.record.signs[finding as usize].index()).copied().unwrap_or_default()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.id == self.tree.tables.header.empty
    }

    pub(crate) fn is_unknown_data(self) -> bool {
        self.id == self.tree.tables.header.binary
    }
}

impl From<Format> for MimeType<'_> {
    fn from(format: Format) -> Self {
        MimeType::from_essence(format.as_str())
    }
}

impl From<Format> for Candidate<'_> {
    fn from(format: Format) -> Self {
        let aliases = format.record.synonyms.in_pool(format.tree.tables.pool);
        Self::new(
            format.as_str(),
            Some(Names { extension: None, aliases, is_exact: true, runs_code: format.can_run_code() }),
        )
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        // Within one tree, each name has one record.
        if core::ptr::eq(self.tree, other.tree) { self.id == other.id } else { self.as_str() == other.as_str() }
    }
}

impl Eq for Format {}

impl Hash for Format {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl PartialEq<&str> for Format {
    fn eq(&self, other: &&str) -> bool {
        self.as_str().eq_ignore_ascii_case(other)
    }
}

impl AsRef<str> for Format {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
