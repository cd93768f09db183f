//! The result of sniffing, and what decided it.

use core::fmt;

use super::step::{Fallback, Step};
use crate::matcher::Rule;
use crate::mime_type::{Essence, MimeType};

/// A [computed MIME type](https://mimesniff.spec.whatwg.org/#computed-mime-type), with the rule
/// that decided it.
///
/// ```
/// use mime_sniff::{Essence, Metadata, Sniffer};
///
/// let metadata = Metadata::from_content_type(b"text/plain; charset=UTF-8");
/// let computed = Sniffer::STANDARD.compute(metadata, b"hello");
/// assert_eq!(computed.detected(), Some(Essence::TEXT_PLAIN));
/// assert_eq!((computed.step().id(), computed.rule().id()), ("apache-bug", "text"));
/// assert_eq!(computed.supplied().unwrap().parameter("charset").unwrap(), "UTF-8");
/// ```
#[derive(Clone, Copy)]
pub struct Computed<'a> {
    pub(super) supplied: Option<MimeType<'a>>,
    pub(super) step: &'static Step,
    /// The type and the rule of the row that matched.
    pub(super) row: Option<(Essence, &'static Rule)>,
}

impl<'a> Computed<'a> {
    /// The computed type, or `None` where the standard leaves it undefined, or a
    /// [`Stream`](crate::Stream#wider-windows) is too small.
    #[inline]
    pub fn mime_type(self) -> Option<MimeType<'a>> {
        match (self.row, self.step.fallback) {
            (Some((essence, _)), _) => Some(essence.mime_type()),
            (None, Fallback::Supplied) => self.supplied,
            (None, Fallback::SuppliedEssence) => self.supplied.map(MimeType::without_parameters),
            (None, Fallback::Fixed(essence)) => Some(essence.mime_type()),
            (None, Fallback::Undefined) => None,
        }
    }

    /// The computed type, if the bytes decided it.
    #[inline]
    pub fn detected(self) -> Option<Essence> {
        self.row.map(|(essence, _)| essence)
    }

    /// The supplied type. It keeps its `charset` when a detected type replaces it.
    #[inline]
    pub fn supplied(self) -> Option<MimeType<'a>> {
        self.supplied
    }

    /// The row that matched, or else the [`step`](Self::step). The text scan counts as the rows
    /// `text` and `binary`.
    #[inline]
    pub fn rule(self) -> &'static Rule {
        self.row.map_or(&self.step.rule, |(_, rule)| rule)
    }

    /// The step that the metadata led to, such as `unknown-type`, `no-sniff` or `image-context`.
    #[inline]
    pub fn step(self) -> &'static Rule {
        &self.step.rule
    }
}

impl PartialEq for Computed<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.rule(), self.step(), self.detected(), self.supplied)
            == (other.rule(), other.step(), other.detected(), other.supplied)
    }
}

impl Eq for Computed<'_> {}

impl fmt::Debug for Computed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Computed")
            .field("mime_type", &self.mime_type())
            .field("rule", &self.rule().id())
            .finish_non_exhaustive()
    }
}
