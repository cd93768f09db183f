//! What one file holds, beyond its format.

use core::fmt;
use core::str::FromStr;

use super::evidence::{Evidence, Outcome};
use super::text::Charset;
use super::{Format, Identifier, Wanted};
pub use crate::matcher::fact::Finding;

/// A file's format, its charset and its [findings](Finding), as [`inspect`](crate::inspect) gives them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Inspection {
    format: Format,
    pub(crate) charset: Option<Charset>,
    findings: Findings,
}

impl Inspection {
    /// What [`identify`](crate::identify) gives.
    pub fn format(self) -> Format {
        self.format
    }

    /// `UTF-8`, which includes ASCII, or `UTF-16LE`, `UTF-16BE`, `UTF-32LE` or `UTF-32BE`. `None` if the file is not
    /// Unicode text. A file of over 1 MiB is judged by that much.
    pub fn charset(self) -> Option<&'static str> {
        self.charset.map(Charset::name)
    }

    /// Whether this was found in the file.
    pub fn has(self, finding: Finding) -> bool {
        self.findings.contains(finding)
    }

    /// All that was found.
    pub fn findings(self) -> impl Iterator<Item = Finding> + Clone {
        Finding::ALL.into_iter().filter(move |&finding| self.has(finding))
    }

    /// For a file that is not at hand.
    #[doc(hidden)]
    pub fn of_unknown_data() -> Self {
        let tree = Identifier::BUILT_IN.tree;
        Self::of(tree.root(tree.binary))
    }

    /// With nothing looked for.
    pub(super) fn of(format: Format) -> Self {
        Self { format, charset: None, findings: Findings::NONE }
    }

    #[inline]
    pub(super) fn from_evidence(format: Format, wanted: Wanted, evidence: &mut Evidence<'_>) -> Self {
        // The findings are first, so that a long text cannot use up the budget for them.
        let findings = if wanted == Wanted::Findings { findings(format, evidence) } else { Findings::NONE };
        let charset = if wanted != Wanted::Format && format.is_text() { evidence.charset() } else { None };
        Self { format, charset, findings }
    }
}

fn findings(format: Format, evidence: &mut Evidence<'_>) -> Findings {
    let mut findings = Findings::NONE;
    for finding in Finding::ALL {
        match (evidence.any_of(format.signs_of(finding)), finding) {
            (Outcome::Passed, _) => findings = findings.with(finding),
            // It must be certain that there is no code.
            (Outcome::Unknown, Finding::Code | Finding::Unread) => findings = findings.with(Finding::Unread),
            _ => {}
        }
    }
    if evidence.may_hide_something() { findings.with(Finding::Unread) } else { findings }
}

impl fmt::Debug for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Inspection");
        fields
            .field("format", &self.format)
            .field("charset", &self.charset())
            .field("findings", &self.findings)
            .finish()
    }
}

/// A bit for each finding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Findings(u8);

impl Findings {
    pub const NONE: Self = Self(0);

    pub fn with(self, finding: Finding) -> Self {
        Self(self.0 | 1 << finding as u8)
    }

    pub fn contains(self, finding: Finding) -> bool {
        self.with(finding) == self
    }
}

impl fmt::Debug for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(Finding::ALL.into_iter().filter(|&finding| self.contains(finding))).finish()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Ignores case, and spaces around the name.
impl FromStr for Finding {
    type Err = UnknownFinding;

    fn from_str(text: &str) -> Result<Self, UnknownFinding> {
        Self::ALL.into_iter().find(|it| it.as_str().eq_ignore_ascii_case(text.trim())).ok_or(UnknownFinding)
    }
}

/// A string that names no [`Finding`]. It prints the names that do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownFinding;

impl fmt::Display for UnknownFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("unknown finding, expected one of")?;
        Finding::ALL.iter().try_for_each(|finding| write!(f, " `{finding}`"))
    }
}

impl core::error::Error for UnknownFinding {}
