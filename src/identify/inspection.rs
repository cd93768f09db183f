//! What one file holds, beyond its format.

use core::fmt;
use core::str::FromStr;

use super::cause::Fault;
use super::evidence::{Evidence, Outcome};
use super::structure::Sizes;
use super::text::Opening;
use super::tree::SignId;
use super::{Cause, Charset, Claim, Format, Identifier, Wanted};
pub use crate::catalogue::fact::Finding;

/// A file's format, its charset or its dimensions, and its [findings](Finding), as [`inspect`](crate::inspect) gives them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Inspection {
    format: Format,
    pub(crate) charset: Option<Charset>,
    pub(crate) opening: Opening,
    pub(crate) sizes: Sizes,
    pub(crate) findings: Findings,
    /// For each finding, the sign that shows it, or that could not be decided.
    signs: [Option<SignId>; Finding::ALL.len()],
    /// The findings that could be neither shown nor ruled out.
    undecided: Findings,
    /// Why the file is unread, or else why one of those is undecided.
    pub(crate) cause: Option<Cause>,
}

impl Inspection {
    /// What [`identify`](crate::identify) gives.
    pub fn format(self) -> Format {
        self.format
    }

    /// The [name](Charset::name) of a text's charset, such as `UTF-8`, which includes ASCII. `None` if the file is not
    /// text, or if its charset cannot be told. Only the feature `charset` tells those that are not Unicode.
    pub fn charset(self) -> Option<&'static str> {
        self.charset.map(Charset::name)
    }

    /// An image's width and height as they are stored, which is before any rotation. `None` for other files, and for
    /// the rarer formats of images.
    pub fn dimensions(self) -> Option<(u32, u32)> {
        self.sizes.main
    }

    /// Whether this was found in the file.
    pub fn has(self, finding: Finding) -> bool {
        self.findings.contains(finding)
    }

    /// All that was found.
    pub fn findings(self) -> impl Iterator<Item = Finding> + Clone {
        Finding::ALL.into_iter().filter(move |&finding| self.has(finding))
    }

    /// Why the file is [`Unread`](Finding::Unread), if it is.
    pub fn cause(self) -> Option<Cause> {
        self.cause.filter(|_| self.has(Finding::Unread))
    }

    #[cfg(feature = "upload")]
    pub(crate) fn sign(self, finding: Finding) -> Option<SignId> {
        self.signs[finding as usize]
    }

    #[cfg(feature = "upload")]
    pub(crate) fn is_undecided(self, finding: Finding) -> bool {
        self.undecided.contains(finding)
    }

    /// For a file that is not at hand.
    #[doc(hidden)]
    pub fn of_unknown_data() -> Self {
        let tree = Identifier::BUILT_IN.tree;
        Self::of(tree.format(tree.tables.header.binary))
    }

    /// With nothing looked for.
    pub(crate) fn of(format: Format) -> Self {
        let (findings, signs) = (Findings::NONE, [None; Finding::ALL.len()]);
        Self {
            format,
            charset: None,
            opening: Opening::Other,
            sizes: Sizes::default(),
            findings,
            signs,
            undecided: Findings::NONE,
            cause: None,
        }
    }

    #[inline]
    pub(super) fn from_evidence(format: Format, wanted: Wanted, claim: Claim<'_>, evidence: &mut Evidence<'_>) -> Self {
        let mut inspection = Self::of(format);
        // The findings are first, so that a long text cannot use up the budget for them.
        if wanted == Wanted::Findings {
            inspection.look_for_findings(evidence);
        }
        if wanted != Wanted::Format && format.is_text() {
            inspection.charset = evidence.charset(format, claim);
        }
        inspection
    }

    fn look_for_findings(&mut self, evidence: &mut Evidence<'_>) {
        let fault = evidence.measure(self.format, &mut self.sizes).err();
        if fault == Some(Fault::Cut) {
            self.findings = self.findings.with(Finding::Cut);
        }
        // An image that ends before its headers do may never have been one.
        let has_no_picture = || self.sizes.main.is_none() && self.format.is_picture();
        let mut unread = fault.filter(|&it| it == Fault::Broken || has_no_picture()).map(|_| (Cause::Broken, None));
        for finding in Finding::ALL {
            let (outcome, sign) = evidence.any_of(self.format.signs_of(finding));
            self.signs[finding as usize] = sign;
            match (finding, outcome) {
                (_, Outcome::Failed) => {}
                (Finding::Unread, Outcome::Passed) => {
                    unread = Some((Cause::shown_by(self.format.tree.detail(sign)), sign))
                }
                (_, Outcome::Passed) => self.findings = self.findings.with(finding),
                // A password and an animation harm nobody, unless a policy says so.
                (Finding::Encrypted | Finding::Animated, Outcome::Unknown(cause)) => {
                    (self.undecided, self.cause) = (self.undecided.with(finding), Some(cause));
                }
                (_, Outcome::Unknown(cause)) => unread = unread.or(Some((cause, sign))),
            }
        }
        if let Some(cause) = evidence.doubt().or(unread.map(|(cause, _)| cause)) {
            (self.findings, self.cause) = (self.findings.with(Finding::Unread), Some(cause));
            self.signs[Finding::Unread as usize] = unread.and_then(|(_, sign)| sign);
        }
    }
}

impl fmt::Debug for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Inspection");
        fields
            .field("format", &self.format)
            .field("charset", &self.charset())
            .field("dimensions", &self.dimensions())
            .field("findings", &self.findings)
            .field("cause", &self.cause())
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
