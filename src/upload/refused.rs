//! An upload that a policy does not take.

use core::fmt;

use crate::identify::{Finding, Format};

/// Why an upload is refused. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The list does not admit its format.
    NotAllowed,
    /// Its name or its claimed type would run and it is not that, or it can run code and its name hides that.
    Disguised,
    /// It has this finding.
    Finding(Finding),
}

impl Reason {
    /// `not-allowed`, `disguised`, or the finding's name.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::NotAllowed => "not-allowed",
            Self::Disguised => "disguised",
            Self::Finding(finding) => finding.as_str(),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl PartialEq<&str> for Reason {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

/// An upload that a [`Policy`](super::Policy) does not take.
///
/// It prints as a sentence that can be shown to the uploader, and that repeats nothing of what they sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refused {
    reason: Reason,
    format: Format,
}

impl Refused {
    pub(super) fn new(reason: Reason, format: Format) -> Self {
        Self { reason, format }
    }

    /// Why.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// The file's format, as its claim refines it.
    pub fn format(&self) -> Format {
        self.format
    }
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault = match self.reason {
            Reason::NotAllowed => "is of a kind that is not accepted here.",
            Reason::Disguised => "has a name or a type that does not fit its content.",
            Reason::Finding(Finding::Code) => "has macros or scripts. Save a copy without them.",
            Reason::Finding(Finding::SecondFormat) => "is also a ZIP archive or a PDF. Save a new copy of it.",
            Reason::Finding(Finding::Unread) => "is damaged or too complex to check. Save a new copy of it.",
            Reason::Finding(Finding::Encrypted) => "has a password. Save a copy without one.",
            Reason::Finding(Finding::Animated) => "is animated. Choose a still image.",
        };
        write!(f, "This file ({}) {fault}", self.format.description())
    }
}

impl core::error::Error for Refused {}
