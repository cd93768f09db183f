//! May I take this upload, and how do I store and serve it? `docs/uploads.md` is the guide.

mod accepted;
mod decision;
mod file_name;
mod format;
mod list;
mod names;
mod refused;
mod summary;

pub use accepted::Accepted;
pub use list::PolicyError;
pub use refused::{Ground, Reason, Refused};

use self::decision::Decision;
use self::list::List;
use crate::base::slice::clip;
use crate::identify::{Claim, Finding, Findings, Identifier, Inspection};
use crate::read_at::{ReadAt, fill};

/// The longest side that WebP allows, squared.
const USUAL_MOST_PIXELS: u64 = 16_383 * 16_383;
/// A file that is too large is named by this much.
const NAMING_LEN: usize = 4096;

/// Which uploads to take. The bytes decide, and what the sender claims is a hint.
///
/// ```
/// use mime_sniff::{Claim, Policy};
///
/// let policy = Policy::new(&["web-image", "application/pdf", ".txt"])?;
///
/// let upload = policy.accept(b"Hello", Claim::new().file_name("../notes.png"))?;
/// assert_eq!((upload.format().as_str(), upload.file_name()), ("text/plain", "notes.txt"));
///
/// let refused = policy.accept(b"GIF89a<?php echo 1; ?>", Claim::new().file_name("a.gif")).unwrap_err();
/// assert_eq!(refused.reason().as_str(), "unread");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Policy {
    list: List,
    permitted: Findings,
    refused: Findings,
    max_bytes: Option<u64>,
    /// `None` unless the caller has set it.
    max_pixels: Option<u64>,
}

impl Policy {
    /// Takes the formats on this list. An entry is one of these:
    ///
    /// - a group: `web-image`, `photo` or `office`;
    /// - a type, such as `application/pdf`, under any of its names;
    /// - a wildcard, such as `image/*` or `*/*`, which admits no format that can run code;
    /// - an extension with its dot, such as `.docx`, for the formats that go by it.
    ///
    /// # Errors
    ///
    /// If an entry names nothing that is known, or if there is none.
    pub fn new(entries: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, PolicyError> {
        Self::with_formats(Identifier::BUILT_IN, entries)
    }

    /// As [`new`](Self::new), for formats of your own.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn with_formats(
        identifier: Identifier,
        entries: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Self, PolicyError> {
        let list = List::new(identifier, entries)?;
        Ok(Self { list, permitted: Findings::NONE, refused: Findings::NONE, max_bytes: None, max_pixels: None })
    }

    /// Refuses a file that has more bytes, and reads it no further. There is no limit by default.
    #[must_use]
    pub fn max_bytes(self, limit: u64) -> Self {
        Self { max_bytes: Some(limit), ..self }
    }

    /// Refuses an image whose width times height is more, in any of its pages or frames. The default is 16,383 × 16,383.
    ///
    /// Once this is called, an image whose size cannot be told is refused too. SVG has no pixels, and is not affected.
    ///
    /// ```
    /// use mime_sniff::{Claim, Policy, Reason};
    ///
    /// let gif = b"GIF89a\xE8\x03\xE8\x03\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;";
    /// let refused = Policy::new(["web-image"])?.max_pixels(500_000).accept(gif, Claim::new()).unwrap_err();
    /// assert_eq!(refused.reason(), Reason::TooManyPixels);
    /// assert_eq!((refused.dimensions(), refused.limit()), (Some((1000, 1000)), Some(500_000)));
    /// # Ok::<(), mime_sniff::PolicyError>(())
    /// ```
    #[must_use]
    pub fn max_pixels(self, limit: u64) -> Self {
        Self { max_pixels: Some(limit), ..self }
    }

    /// The extensions of the formats on its list, each once and without its dot. Use them for a message, or for the
    /// `accept` attribute of an `<input>`.
    ///
    /// ```
    /// let policy = mime_sniff::Policy::new(["image/gif", ".docx"])?;
    /// assert_eq!(Vec::from_iter(policy.extensions().map(|it| format!(".{it}"))).join(","), ".docx,.gif");
    /// # Ok::<(), mime_sniff::PolicyError>(())
    /// ```
    pub fn extensions(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.list.extensions()
    }

    /// Lets in files that have this finding. If it is also [refused](Self::refuse), that wins.
    #[must_use]
    pub fn permit(self, finding: Finding) -> Self {
        Self { permitted: self.permitted.with(finding), ..self }
    }

    /// Keeps out every file that has this finding.
    #[must_use]
    pub fn refuse(self, finding: Finding) -> Self {
        Self { refused: self.refused.with(finding), ..self }
    }

    /// Decides on a whole file.
    ///
    /// # Errors
    ///
    /// If it is refused.
    pub fn accept(&self, file: &[u8], claim: Claim<'_>) -> Result<Accepted, Refused> {
        let Ok(too_large) = self.check_size(file, claim);
        too_large?;
        let mut decision = Decision::new(self, claim);
        let inspection = self.list.identifier.examine(file, &mut decision);
        decision.finish(inspection)
    }

    /// The same answer as [`accept`](Self::accept), from only the parts of the file that it needs.
    ///
    /// # Errors
    ///
    /// The outer one is the file's first error, and the inner one says that the file is refused.
    pub fn accept_at<F: ReadAt>(&self, mut file: F, claim: Claim<'_>) -> Result<Result<Accepted, Refused>, F::Error> {
        if let Err(too_large) = self.check_size(&mut file, claim)? {
            return Ok(Err(too_large));
        }
        let mut decision = Decision::new(self, claim);
        let inspection = self.list.identifier.examine_at(file, &mut decision)?;
        Ok(decision.finish(inspection))
    }

    /// As [`accept_at`](Self::accept_at), for a reader. It is treated as by [`identify_reader`](crate::identify_reader).
    ///
    /// # Errors
    ///
    /// The outer one if reading or seeking fails, and the inner one if the file is refused.
    #[cfg(feature = "std")]
    pub fn accept_reader(
        &self,
        file: impl std::io::Read + std::io::Seek,
        claim: Claim<'_>,
    ) -> std::io::Result<Result<Accepted, Refused>> {
        crate::read_at::Seekable::borrow(file, |file| self.accept_at(file, claim))
    }

    /// The first step of a decision. It asks for the byte behind the limit, since asking for the size would drain a stream.
    ///
    /// # Errors
    ///
    /// As for [`accept_at`](Self::accept_at).
    #[doc(hidden)]
    pub fn check_size<F: ReadAt>(&self, mut file: F, claim: Claim<'_>) -> Result<Result<(), Refused>, F::Error> {
        // Systems and other languages take offsets as signed numbers.
        let Some(limit) = self.max_bytes.filter(|&limit| limit < i64::MAX as u64) else { return Ok(Ok(())) };
        let is_within = match file.as_slice() {
            Some(bytes) => bytes.len() as u64 <= limit,
            None => file.read_at(limit, &mut [0])? == 0,
        };
        if is_within {
            return Ok(Ok(()));
        }
        let mut buffer = [0; NAMING_LEN];
        let wanted = limit.saturating_add(1).min(NAMING_LEN as u64) as usize;
        let found = self.list.identifier.identify(match file.as_slice() {
            Some(bytes) => clip(bytes, wanted),
            None => fill(&mut file, 0, &mut buffer[..wanted]).map(|len| clip(&buffer, len))?,
        });
        Ok(Err(Refused::new(Ground::TooLarge(limit), found.refine(claim), Inspection::of(found), self.list.summary)))
    }

    /// For the program, which shows the findings of every file: decides on one that is inspected already.
    ///
    /// # Errors
    ///
    /// If it is refused.
    #[doc(hidden)]
    pub fn decide(&self, inspection: Inspection, claim: Claim<'_>) -> Result<Accepted, Refused> {
        Decision::new(self, claim).finish(inspection)
    }
}

#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../../docs/uploads.md")]
struct Guide;
