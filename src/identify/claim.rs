//! Holding a format against what the file's sender says of it.

use core::fmt;

use super::tree::Meaning;
use super::{Format, glob};
use crate::mime_type::{MimeType, list};

/// What a sender says that a file is: a `Content-Type`, a file name, or both.
///
/// ```
/// use mime_sniff::{Agreement, Claim, identify};
///
/// let format = identify(b"<svg onload='alert(1)'/>");
/// assert_eq!(format.check(Claim::new().content_type("image/svg+xml")), Agreement::Agrees);
/// assert_eq!(format.check(Claim::new().file_name("notes.txt")), Agreement::Contradicts);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Claim<'a> {
    content_type: Option<&'a str>,
    /// Without its folders.
    file_name: Option<&'a str>,
}

impl<'a> Claim<'a> {
    /// No claim yet.
    pub const fn new() -> Self {
        Self { content_type: None, file_name: None }
    }

    /// Claims this type, given as a `&str` or an `Option` of one.
    #[must_use]
    pub fn content_type(self, content_type: impl Into<Option<&'a str>>) -> Self {
        Self { content_type: content_type.into(), ..self }
    }

    /// Claims what the last extension of this name or path means.
    #[must_use]
    pub fn file_name(self, file_name: impl Into<Option<&'a str>>) -> Self {
        Self { file_name: file_name.into().map(base_name), ..self }
    }

    /// As in Fetch, only the pieces that parse count: `video/webm;codecs=vp8,opus` is one type.
    pub(crate) fn types(self) -> impl Iterator<Item = MimeType<'a>> {
        let pieces = self.content_type.into_iter().flat_map(|value| list::split(value.as_bytes()));
        pieces.filter_map(|piece| MimeType::parse_bytes(piece).ok()).filter(|claimed| claimed.essence() != "*/*")
    }

    #[cfg(feature = "upload")]
    pub(crate) fn base_name(self) -> Option<&'a str> {
        self.file_name
    }

    pub(crate) fn extension(self) -> Option<&'a str> {
        last_extension(self.file_name?)
    }
}

/// How a [`Claim`] stands to a file's format. Of a type and a name, the worse result counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Agreement {
    /// The claim is this format, under any of its names.
    Agrees,
    /// The claim is an ancestor, a refinement that content cannot show, or what some system calls such a file.
    Compatible,
    /// The claim is false, or it hides that the file can run code.
    Contradicts,
    /// There is no claim, or it says nothing that is known, as `application/octet-stream` does not.
    Unclaimed,
}

impl Agreement {
    /// Its name in lower case.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Agrees => "agrees",
            Self::Compatible => "compatible",
            Self::Contradicts => "contradicts",
            Self::Unclaimed => "unclaimed",
        }
    }

    /// For two claims, both of which must hold.
    fn worse(self, other: Self) -> Self {
        let worst_first = [Self::Contradicts, Self::Compatible, Self::Agrees];
        worst_first.into_iter().find(|worst| [self, other].contains(worst)).unwrap_or(Self::Unclaimed)
    }

    /// For two meanings of one claim, either of which will do.
    fn better(self, other: Self) -> Self {
        let best_first = [Self::Agrees, Self::Compatible, Self::Unclaimed];
        best_first.into_iter().find(|best| [self, other].contains(best)).unwrap_or(Self::Contradicts)
    }

    pub(crate) fn fits(self) -> bool {
        matches!(self, Self::Agrees | Self::Compatible)
    }
}

impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Format {
    /// Whether a file of this format is what its sender claims.
    pub fn check(self, claim: Claim<'_>) -> Agreement {
        let by_name = claim.extension().map_or(Agreement::Unclaimed, |extension| self.check_extension(extension));
        let by_type = claim.types().map(|claimed| match self.check_type(claimed) {
            // A system picks the type by the extension, and may have had another of its meanings in mind.
            Agreement::Contradicts if by_name.fits() && self.share_a_meaning(claimed, claim) => Agreement::Compatible,
            agreement => agreement,
        });
        by_type.fold(by_name, Agreement::worse)
    }

    /// The best format for a file of this one, given what its sender claims.
    ///
    /// A claim may add what the bytes cannot show, and never overrules them. The name counts before the type, since
    /// systems pick the type by the name.
    ///
    /// ```
    /// use mime_sniff::{Claim, identify};
    ///
    /// assert_eq!(identify(b"# Notes").refine(Claim::new().file_name("a.md")), "text/markdown");
    /// assert_eq!(identify(b"# Notes").refine(Claim::new().file_name("a.png")), "text/plain");
    /// ```
    #[must_use]
    pub fn refine(self, claim: Claim<'_>) -> Self {
        let pick = |meanings: &[Meaning]| {
            let mut formats = meanings.iter().filter(|it| it.is_own).map(|it| self.tree.format(it.format));
            let is_known = formats.clone().any(|meant| meant == self || self.is_kind_of(meant));
            if is_known { Some(self) } else { formats.find(|&meant| self.may_be(meant)) }
        };
        let by_name = claim.extension().and_then(|extension| pick(self.tree.meanings_of_extension(extension)));
        by_name.or_else(|| pick(self.tree.meanings_of_type(claim.types().last()?.essence().0))).unwrap_or(self)
    }

    pub(crate) fn check_type(self, claimed: MimeType<'_>) -> Agreement {
        let name = claimed.essence().0;
        self.check_meanings(self.tree.meanings_of_type(name)).unwrap_or_else(|| {
            // Even a type that no table has tells something by its group.
            let is_open_to_it = self.lineage().any(|format| {
                self.shows_its_code_as(format) && glob::any(self.tree.texts(format.record.refined_by), name)
            });
            let is_media = claimed.is_image() || claimed.is_audio_or_video() || claimed.is_font();
            if is_open_to_it && (self.can_run_code() || !claimed.may_load_as_active()) {
                Agreement::Compatible
            } else if claimed.may_load_as_active() || claimed.is_javascript() || is_media && self.can_run_code() {
                Agreement::Contradicts
            } else {
                Agreement::Unclaimed
            }
        })
    }

    pub(crate) fn check_extension(self, extension: &str) -> Agreement {
        // Only a format with an open set of kinds, such as text or ZIP, is expected to have other extensions.
        let unknown = if self.record.refined_by.is_empty() { Agreement::Unclaimed } else { Agreement::Compatible };
        self.check_meanings(self.tree.meanings_of_extension(extension)).unwrap_or(unknown)
    }

    /// `None` if there are none.
    fn check_meanings(self, meanings: &[Meaning]) -> Option<Agreement> {
        let check = |meaning: &Meaning| {
            let meant = self.tree.format(meaning.format);
            if meant.is_unknown_data() {
                Agreement::Unclaimed
            } else if meant == self && meaning.is_own {
                Agreement::Agrees
            } else if meant == self || self.is_kind_of(meant) || self.may_be(meant) {
                Agreement::Compatible
            } else {
                Agreement::Contradicts
            }
        };
        meanings.iter().map(check).reduce(Agreement::better)
    }

    fn share_a_meaning(self, claimed: MimeType<'_>, claim: Claim<'_>) -> bool {
        let by_name = self.tree.meanings_of_extension(claim.extension().unwrap_or_default());
        self.tree
            .meanings_of_type(claimed.essence().0)
            .iter()
            .any(|meaning| meaning.is_own && by_name.contains(meaning))
    }

    /// Whether it may be called by the name of `ancestor`, which must not hide that it can run code.
    pub(crate) fn is_kind_of(self, ancestor: Self) -> bool {
        self.descends_from(ancestor) && self.shows_its_code_as(ancestor)
    }

    pub(crate) fn shows_its_code_as(self, other: Self) -> bool {
        other.can_run_code() || !self.can_run_code()
    }

    /// Whether a file that was identified as this format could really be of `other`.
    fn may_be(self, other: Self) -> bool {
        // Markdown may look like plain text.
        let hides_as_its_ancestor = other.record.is_unprovable && other.descends_from(self);
        // What was only guessed to be CSV may be Markdown too.
        let is_other_guess = || {
            let has_same_parent = self.guessed_from().is_some_and(|parent| other.descends_from(parent));
            other.record.is_unprovable && has_same_parent && self.shows_its_code_as(other)
        };
        let is_look_alike = || self.tree.formats_in(other.record.looks_like).any(|look_alike| look_alike == self);
        // Any kind of text may be empty.
        let is_empty_text = || self.is_empty() && other.is_text() && other.parent().is_some();
        hides_as_its_ancestor || is_other_guess() || is_look_alike() || is_empty_text()
    }

    /// The parent, if the content only suggests this format: text with commas need not be CSV.
    pub(crate) fn guessed_from(self) -> Option<Self> {
        self.parent().filter(|_| self.record.is_guessed)
    }
}

/// A path's last part as Windows sees it, which drops the name of a stream and then dots and spaces at the end. So
/// `page.html.` and `page.html::$DATA` are HTML files.
fn base_name(path: &str) -> &str {
    let name = behind_last(path, |byte| matches!(byte, b'/' | b'\\')).unwrap_or(path);
    let stream = name.as_bytes().windows(3).rposition(|three| three == b"::$");
    stream.and_then(|at| name.get(..at)).unwrap_or(name).trim_end_matches(|c: char| c == '.' || c.is_whitespace())
}

pub(super) fn extension(path: &str) -> Option<&str> {
    last_extension(base_name(path))
}

fn last_extension(name: &str) -> Option<&str> {
    behind_last(name, |byte| byte == b'.')
}

/// Searching by bytes is several times quicker than by characters.
fn behind_last(text: &str, is_wanted: impl Fn(u8) -> bool) -> Option<&str> {
    text.get(text.bytes().rposition(is_wanted)? + 1..)
}
