//! Why a reader stopped.

use core::fmt;

use super::tree::Detail;

/// Why a file is [`Unread`](crate::Finding::Unread). It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cause {
    /// A part that a check depends on is missing or damaged.
    Broken,
    /// Real programs could read the file in different ways.
    Ambiguous,
    /// A part is stored in a way that is not read here, such as XML in UTF-7.
    Unsupported,
    /// Checking it would take more work than its size warrants.
    TooComplex,
}

impl Cause {
    /// Its name, such as `too-complex`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Broken => "broken",
            Self::Ambiguous => "ambiguous",
            Self::Unsupported => "unsupported",
            Self::TooComplex => "too-complex",
        }
    }

    /// The cause that a match of the finding `unread` stands for.
    pub(super) fn shown_by(detail: Option<Detail>) -> Self {
        if detail == Some(Detail::Unsupported) { Self::Unsupported } else { Self::Broken }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// How a reader ends: it understood all that its facts depend on, or it says why not. After an error, what it has
/// reported is there, but what it has not reported may be there too.
pub type Ending = Result<(), Cause>;

/// Why the walk over a file's structure did not reach its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Cut,
    Broken,
}

impl From<Fault> for Cause {
    fn from(_: Fault) -> Self {
        Self::Broken
    }
}

pub fn require<E>(holds: bool, otherwise: E) -> Result<(), E> {
    if holds { Ok(()) } else { Err(otherwise) }
}
