//! How a response is asked for.

use core::fmt;
use core::str::FromStr;

use super::url::{FileName, UrlError};

/// What a page asks for a response as. It prints and parses as its name in kebab case.
///
/// ```
/// use mime_sniff::browsers::Destination;
///
/// assert_eq!("Style-Quirks".parse(), Ok(Destination::StyleQuirks));
/// assert_eq!(Destination::Script.to_string(), "script");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Destination {
    /// A navigation, at top level or in an iframe.
    #[default]
    Document,
    /// A classic script: `<script src>`.
    Script,
    /// A JavaScript module: `<script type=module src>`.
    Module,
    /// A classic worker: `new Worker(url)`.
    Worker,
    /// A style sheet, in a page that has a doctype.
    Style,
    /// A style sheet, in a page that is in quirks mode.
    StyleQuirks,
}

impl Destination {
    /// Every destination.
    pub const ALL: [Self; 6] =
        [Self::Document, Self::Script, Self::Module, Self::Worker, Self::Style, Self::StyleQuirks];

    /// Its name in kebab case, such as `style-quirks`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Document => "document",
            Self::Script => "script",
            Self::Module => "module",
            Self::Worker => "worker",
            Self::Style => "style",
            Self::StyleQuirks => "style-quirks",
        }
    }

    pub(super) fn is_style(self) -> bool {
        matches!(self, Self::Style | Self::StyleQuirks)
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Ignores case, and spaces around the name.
impl FromStr for Destination {
    type Err = UnknownDestination;

    fn from_str(text: &str) -> Result<Self, UnknownDestination> {
        Self::ALL.into_iter().find(|it| it.as_str().eq_ignore_ascii_case(text.trim())).ok_or(UnknownDestination)
    }
}

/// A string that names no [`Destination`]. It prints the names that do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownDestination;

impl fmt::Display for UnknownDestination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("unknown destination, expected one of")?;
        Destination::ALL.iter().try_for_each(|destination| write!(f, " `{destination}`"))
    }
}

impl core::error::Error for UnknownDestination {}

/// What is known of the request for a response: its URL, its destination and its origin.
///
/// ```
/// use mime_sniff::browsers::{Audit, Browser, LoadsAs, Request};
///
/// let headers = [("Content-Type", "application/octet-stream")];
/// assert!(Audit::new(headers, b"%PDF-").browser(Browser::FIREFOX).depends_on_url());
///
/// let request = Request::new().url("https://example.org/report.pdf?v=2")?;
/// let audit = Audit::for_request(request, headers, b"%PDF-");
/// assert_eq!(audit.browser(Browser::FIREFOX).loads_as(), LoadsAs::Pdf);
/// # Ok::<(), mime_sniff::browsers::UrlError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Request<'a> {
    pub(super) file_name: Option<FileName<'a>>,
    pub(super) destination: Destination,
    /// No destination was named, so besides a document it may be a classic script.
    pub(super) may_be_script: bool,
    pub(super) cross_origin: bool,
}

impl Default for Request<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Request<'a> {
    /// A request for a document or a classic script, at a URL that is not known.
    pub const fn new() -> Self {
        Self { file_name: None, destination: Destination::Document, may_be_script: true, cross_origin: false }
    }

    /// Gives the response's URL, or just its path. Only the path's last segment counts.
    ///
    /// # Errors
    ///
    /// If it is empty, has a control character, or has a scheme but is no HTTP or HTTPS URL with a host.
    pub fn url(self, url: &'a str) -> Result<Self, UrlError> {
        Ok(Self { file_name: Some(FileName::of(url)?), ..self })
    }

    /// Says what the response is asked for as, and so leaves out every other use.
    pub const fn destination(self, destination: Destination) -> Self {
        Self { destination, may_be_script: false, ..self }
    }

    /// Says whether the page that asks has another origin than the response. That changes nothing for
    /// a document.
    pub const fn cross_origin(self, yes: bool) -> Self {
        Self { cross_origin: yes, ..self }
    }

    /// HTML's quirk for style sheets, which still yields to nosniff.
    pub(super) fn takes_any_style(self) -> bool {
        self.destination == Destination::StyleQuirks && !self.cross_origin
    }
}
