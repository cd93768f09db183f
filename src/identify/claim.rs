//! Holding a format against what the file's sender says of it.

use core::fmt;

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
        Self { file_name: file_name.into(), ..self }
    }
}

/// How a [`Claim`] stands to a file's format. Of a type and a name, the worse result counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Agreement {
    /// The claim is this format, under any of its names.
    Agrees,
    /// The claim is an ancestor, or a refinement that content cannot show.
    Compatible,
    /// The claim is anything else, or an ancestor that hides that the file can run code.
    Contradicts,
    /// There is no claim, or it is `application/octet-stream`.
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

    fn and(self, other: Self) -> Self {
        let worst_first = [Self::Contradicts, Self::Compatible, Self::Agrees];
        worst_first.into_iter().find(|worst| [self, other].contains(worst)).unwrap_or(Self::Unclaimed)
    }

    fn compatible_if(is_compatible: bool) -> Self {
        if is_compatible { Self::Compatible } else { Self::Contradicts }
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
        let by_type = claim.content_type.map_or(Agreement::Unclaimed, |claimed| self.check_type(claimed));
        let by_name = claim.file_name.and_then(extension).map_or(Agreement::Unclaimed, |it| self.check_extension(it));
        by_type.and(by_name)
    }

    fn check_type(self, content_type: &str) -> Agreement {
        if content_type.trim_ascii().is_empty() {
            return Agreement::Unclaimed;
        }
        // A browser takes the last of several types, so a first one that agrees proves nothing.
        let mut values = list::split(content_type.as_bytes());
        let (Some(Ok(claimed)), None) = (values.next().map(MimeType::parse_bytes), values.next()) else {
            return Agreement::Contradicts;
        };
        let name = claimed.essence().0;
        match self.tree.look_up(&self.tree.names, name) {
            Some(known) => self.check_format(known),
            None => Agreement::compatible_if(
                glob::any(self.entry.refined_by, name) && (self.can_run_code() || !claimed.may_load_as_active()),
            ),
        }
    }

    fn check_extension(self, extension: &str) -> Agreement {
        let has_it = |format: &Format| format.extensions().iter().any(|listed| listed.eq_ignore_ascii_case(extension));
        let mut meanings =
            super::identifier(self.tree).formats().filter(has_it).map(|it| self.check_format(it)).peekable();
        if meanings.peek().is_none() {
            // Only a format with an open set of kinds, such as text or ZIP, has extensions that we do not know.
            return Agreement::compatible_if(!self.entry.refined_by.is_empty());
        }
        let best_first = [Agreement::Agrees, Agreement::Compatible, Agreement::Unclaimed];
        let rank = |meaning: &Agreement| best_first.iter().position(|best| best == meaning).unwrap_or(usize::MAX);
        meanings.min_by_key(rank).unwrap_or(Agreement::Contradicts)
    }

    fn check_format(self, claimed: Self) -> Agreement {
        if claimed.as_str() == self.tree.binary.record.name {
            Agreement::Unclaimed
        } else if claimed == self {
            Agreement::Agrees
        } else if self.descends_from(claimed) {
            Agreement::compatible_if(claimed.can_run_code() || !self.can_run_code())
        } else {
            Agreement::compatible_if(claimed.may_look_like(self))
        }
    }

    /// Whether a file of this format can be identified as `found`: text with commas may be Markdown.
    fn may_look_like(self, found: Self) -> bool {
        let is_guess = |parent| found.entry.is_unprovable && !found.can_run_code() && found.parent() == Some(parent);
        self.entry.is_unprovable && (self.descends_from(found) || self.parent().is_some_and(is_guess))
    }
}

/// Windows drops dots and spaces at the end of a name, so `page.html.` is an HTML file there.
fn extension(path: &str) -> Option<&str> {
    let name = path.rsplit(['/', '\\']).next()?.trim_end_matches(['.', ' ']);
    Some(name.rsplit_once('.')?.1)
}
