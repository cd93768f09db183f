//! An upload that a policy does not take.

use core::fmt;

use super::summary::Summary;
use crate::identify::tree::{Detail, NameList, SignId};
use crate::identify::{Cause, Finding, Format, Inspection};

/// Why an upload is refused. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The list does not admit its format.
    NotAllowed,
    /// The file's name or claimed type would run and it is not that, or it can run code and its name hides that.
    Disguised,
    /// The file has this finding.
    Finding(Finding),
    /// The file has no bytes, and claims a format that is never empty.
    Empty,
    /// The file has more than [`max_bytes`](super::Policy::max_bytes).
    TooLarge,
    /// The file is an image with more than [`max_pixels`](super::Policy::max_pixels), or one whose size cannot be told.
    TooManyPixels,
}

impl Reason {
    /// `not-allowed`, `disguised`, `empty`, `too-large`, `too-many-pixels`, or the finding's name.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::NotAllowed => "not-allowed",
            Self::Disguised => "disguised",
            Self::Finding(finding) => finding.as_str(),
            Self::Empty => "empty",
            Self::TooLarge => "too-large",
            Self::TooManyPixels => "too-many-pixels",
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
/// It prints as a sentence that can be shown to the uploader, and that repeats nothing of what they sent. To word
/// it in another language, use its [`reason`](Self::reason), [`format`](Self::format), [`cause`](Self::cause) and
/// [`limit`](Self::limit), and the policy's [`extensions`](super::Policy::extensions).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refused {
    ground: Ground,
    format: Format,
    cause: Option<Cause>,
    dimensions: Option<(u32, u32)>,
    allowed: Summary,
}

/// The step of the decision that refused a file, and its rule. The program shows it with `--explain`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "it is not part of the API")]
pub enum Ground {
    NotListed,
    NameWouldRun(NameList),
    TypeWouldRun,
    NameHidesCode,
    /// Without a sign, the format's `structure` has shown it.
    Finding(Finding, Option<SignId>),
    Empty,
    /// Each of these two holds its limit.
    TooLarge(u64),
    TooManyPixels(u64),
}

impl Refused {
    pub(super) fn new(ground: Ground, format: Format, inspection: Inspection, allowed: Summary) -> Self {
        let cause = inspection.cause.filter(|_| matches!(ground, Ground::Finding(Finding::Unread, _)));
        // For any other reason, the file may not have been read that far.
        let is_read = matches!(ground, Ground::Finding(..) | Ground::TooManyPixels(_));
        Self { ground, format, cause, dimensions: inspection.dimensions().filter(|_| is_read), allowed }
    }

    /// Why.
    pub fn reason(&self) -> Reason {
        match self.ground {
            Ground::NotListed => Reason::NotAllowed,
            Ground::NameWouldRun(_) | Ground::TypeWouldRun | Ground::NameHidesCode => Reason::Disguised,
            Ground::Finding(finding, _) => Reason::Finding(finding),
            Ground::Empty => Reason::Empty,
            Ground::TooLarge(_) => Reason::TooLarge,
            Ground::TooManyPixels(_) => Reason::TooManyPixels,
        }
    }

    #[doc(hidden)]
    pub fn ground(&self) -> Ground {
        self.ground
    }

    /// The file's format, as its claim refines it. A file that is too large is named by its start alone, and a
    /// very large container of which the list admits no kind may be named as just that container.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Why the file could not be checked, if the reason is `unread`.
    pub fn cause(&self) -> Option<Cause> {
        self.cause
    }

    /// The most bytes or pixels that the policy takes, if the reason is `too-large` or `too-many-pixels`.
    pub fn limit(&self) -> Option<u64> {
        match self.ground {
            Ground::TooLarge(limit) | Ground::TooManyPixels(limit) => Some(limit),
            _ => None,
        }
    }

    /// As [`Inspection::dimensions`], if the reason is a finding or `too-many-pixels`.
    pub fn dimensions(&self) -> Option<(u32, u32)> {
        self.dimensions
    }
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A document that was not read has only the format of its container, which would puzzle its sender.
        let is_named = match self.reason() {
            Reason::Finding(Finding::Code) => self.format.parent().is_some(),
            Reason::Empty | Reason::TooLarge => false,
            _ => self.cause.is_none(),
        };
        match is_named && self.format.record.kept.is_exact() {
            true => write!(f, "This file ({}) ", self.format.description())?,
            false => f.write_str("This file ")?,
        }
        match (self.ground, self.cause) {
            (_, Some(cause)) => f.write_str(why_unread(cause)),
            (Ground::Finding(finding, sign), _) => f.write_str(what_was_found(finding, self.format.tree.detail(sign))),
            (Ground::NotListed, _) => {
                f.write_str("is of a kind that is not accepted here. Allowed: ")?;
                self.allowed.write(self.format.tree, f)?;
                f.write_str(".")
            }
            (Ground::Empty, _) => f.write_str("is empty. Upload it again."),
            (Ground::TooLarge(limit), _) => write!(f, "is too large. At most {} allowed.", Amount(limit, BYTES)),
            (Ground::TooManyPixels(limit), _) => {
                let fault = match self.dimensions {
                    Some(_) => "has too many pixels",
                    None => "is an image whose size cannot be told. Save it as JPEG or PNG",
                };
                write!(f, "{fault}. At most {} allowed.", Amount(limit, PIXELS))
            }
            _ => f.write_str("has a name or a type that does not fit its content."),
        }
    }
}

/// Units, from the largest. Each has its verb.
type Units = &'static [(u64, &'static str)];
const BYTES: Units = &[
    (1_000_000_000, "GB is"),
    (1 << 30, "GiB is"),
    (1_000_000, "MB is"),
    (1 << 20, "MiB is"),
    (1000, "kB is"),
    (1 << 10, "KiB is"),
    (1, "bytes are"),
];
const PIXELS: Units = &[(1_000_000, "million pixels are"), (1, "pixels are")];

/// A limit, in the first unit that gives it exactly.
struct Amount(u64, Units);

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(amount, units) = *self;
        let is_exact = |&&(size, _): &&(u64, _)| size == 1 || amount > 0 && amount.checked_rem(size) == Some(0);
        units.iter().find(is_exact).map_or(Ok(()), |(size, unit)| write!(f, "{} {unit}", amount / size.max(&1)))
    }
}

fn why_unread(cause: Cause) -> &'static str {
    match cause {
        Cause::Broken => "is damaged or incomplete. Upload it again, or save a new copy of it.",
        Cause::Ambiguous => "is built so that programs could read it in different ways. Save a new copy of it.",
        Cause::Unsupported => {
            "has a part that cannot be checked here. Save a copy in a current format, without embedded objects."
        }
        Cause::TooComplex => "is too large or too complex to check. Split it, or save a simpler copy.",
    }
}

fn what_was_found(finding: Finding, detail: Option<Detail>) -> &'static str {
    match (finding, detail) {
        (Finding::Code, Some(Detail::Macros)) => "has a macro project, which may be empty. Save a copy without macros.",
        (Finding::Code, Some(Detail::MacroSheets)) => "has a macro sheet. Save a copy without it.",
        (Finding::Code, Some(Detail::Scripts)) => "has scripts. Save a copy without them.",
        (Finding::Code, Some(Detail::Controls)) => "has form controls (ActiveX). Save a copy without them.",
        (Finding::Code, Some(Detail::Program)) => {
            "has an embedded program, or another packed file that opens with a click. Save a copy without it."
        }
        (Finding::Code, Some(Detail::Object)) => "has an embedded object. Save a copy without it, or as DOCX.",
        (Finding::Code, Some(Detail::EmbeddedCode)) => {
            "has an embedded document that can run code. Save a copy without it."
        }
        (Finding::Code, Some(Detail::RemoteTemplate)) => {
            "loads its template from another computer. Detach the template, and save a new copy."
        }
        (Finding::Code, _) => "has macros or scripts. Save a copy without them.",
        (Finding::SecondFormat, Some(Detail::Zip)) => "is also a ZIP archive. Save a new copy of it.",
        (Finding::SecondFormat, Some(Detail::Pdf)) => "is also a PDF. Save a new copy of it.",
        (Finding::SecondFormat, _) => "is also a file of another format. Save a new copy of it.",
        (Finding::Encrypted, Some(Detail::Protection)) => {
            "is protected, by a password or by limits on printing and copying. Save a copy without protection."
        }
        (Finding::Encrypted, _) => "has a password. Save a copy without one.",
        (Finding::Animated, _) => "is animated. Choose a still image.",
        (Finding::Cut, _) => "is incomplete. Upload it again.",
        (Finding::Unread, _) => why_unread(Cause::Broken),
    }
}

impl core::error::Error for Refused {}
