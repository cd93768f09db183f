//! What the standard or one browser does with a response.

use core::fmt;

use crate::matcher::Matcher;
use crate::mime_type::{Essence, Token};

/// How a response is loaded. It prints as its name in lower case.
///
/// ```
/// assert_eq!(mime_sniff::browsers::LoadsAs::Html.to_string(), "html");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoadsAs {
    /// Shown as text, an image or media, downloaded, or blocked.
    Inactive,
    /// Given to the HTML parser, whatever its type is called.
    Html,
    /// Given to the XML parser, which runs XHTML and SVG scripts.
    Xml,
    /// Opened in the PDF viewer.
    Pdf,
    /// The outcome depends on something that is not modelled. This counts as active.
    Unknown,
    /// Run as a script, a module or a worker, if the body is one.
    Script,
    /// Applied as a style sheet.
    Style,
}

impl LoadsAs {
    /// Its name in lower case.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Inactive => "inactive",
            Self::Html => "html",
            Self::Xml => "xml",
            Self::Pdf => "pdf",
            Self::Unknown => "unknown",
            Self::Script => "script",
            Self::Style => "style",
        }
    }
}

impl fmt::Display for LoadsAs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The type that the standard or a browser computes for a response, and what it then does.
///
/// ```
/// use mime_sniff::browsers::{Browser, LoadsAs};
///
/// let verdict = Browser::CHROMIUM.navigate([("Content-Type", "text/xsl")], b"hello");
/// assert_eq!(verdict.computed_type(), "text/xsl");
/// assert_eq!((verdict.loads_as(), verdict.rule()), (LoadsAs::Html, "supplied"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Verdict<'a> {
    pub(super) ruled: RuledType<'a>,
    pub(super) loads_as: LoadsAs,
    pub(super) depends_on_url: bool,
    pub(super) may_open_after_download: bool,
    pub(super) runs_as_script: bool,
}

impl<'a> Verdict<'a> {
    pub(super) fn new(ruled: RuledType<'a>, loads_as: LoadsAs) -> Self {
        Self { ruled, loads_as, depends_on_url: false, may_open_after_download: false, runs_as_script: false }
    }

    /// The computed type without parameters: for a download, the type that it is downloaded as. For
    /// a script or a style sheet it is the type that was checked, and is empty if there is none.
    ///
    /// Browsers keep supplied types that are not valid, so this may hold any character of the
    /// header, control characters included. Escape it before you print it.
    pub fn computed_type(self) -> Token<'a> {
        Token(self.ruled.essence)
    }

    /// The id of the row or step responsible.
    pub fn rule(self) -> &'static str {
        self.ruled.rule
    }

    /// How the response is loaded.
    pub fn loads_as(self) -> LoadsAs {
        self.loads_as
    }

    /// Whether the response is, or may be, loaded as active content: at the destination that the request
    /// names, or else as a document.
    pub fn is_active(self) -> bool {
        self.loads_as != LoadsAs::Inactive
    }

    /// Whether the request named no destination, and `<script src>` would or may run the response.
    /// The rest of such a verdict is about a document.
    pub fn runs_as_script(self) -> bool {
        self.runs_as_script
    }

    /// Whether the request had no URL, and the response is inactive only as long as its URL does not
    /// end in some file name extension. In Firefox that is `.pdf`.
    pub fn depends_on_url(self) -> bool {
        self.depends_on_url
    }

    /// Whether the response is a download that the browser may then open in its PDF viewer. It does
    /// so as a local file, outside the site's origin, so this does not count as active.
    pub fn may_open_after_download(self) -> bool {
        self.may_open_after_download
    }

    /// Withdraws a claim of safety, for the reason that `rule` names.
    pub(super) fn unknown_if_inactive(self, rule: &'static str) -> Self {
        if self.is_active() { self } else { self.overrule(LoadsAs::Unknown, rule) }
    }

    /// Withdraws a claim that the response is sure to be active.
    pub(super) fn unknown_if_active(self, rule: &'static str) -> Self {
        if self.is_active() { self.overrule(LoadsAs::Unknown, rule) } else { self }
    }

    /// Makes an active response inactive.
    pub(super) fn block(self, rule: &'static str) -> Self {
        if self.is_active() { self.overrule(LoadsAs::Inactive, rule) } else { self }
    }

    /// As [`block`](Self::block), if `condition` holds.
    pub(super) fn block_if(self, condition: bool, rule: &'static str) -> Self {
        if condition { self.block(rule) } else { self }
    }

    pub(super) fn overrule(self, loads_as: LoadsAs, rule: &'static str) -> Self {
        Self::new(RuledType { rule, ..self.ruled }, loads_as)
    }
}

impl fmt::Debug for Verdict<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Verdict");
        fields.field("computed_type", &self.computed_type()).field("rule", &self.rule());
        fields.field("loads_as", &self.loads_as).field("depends_on_url", &self.depends_on_url);
        fields.field("may_open_after_download", &self.may_open_after_download);
        fields.field("runs_as_script", &self.runs_as_script).finish()
    }
}

/// A computed type, in any case and perhaps not valid, with the rule that gave it.
#[derive(Clone, Copy, Eq)]
pub(super) struct RuledType<'a> {
    pub essence: &'a [u8],
    pub rule: &'static str,
}

impl<'a> RuledType<'a> {
    pub fn new(essence: Essence, rule: &'static str) -> Self {
        Self { essence: essence.as_str().as_bytes(), rule }
    }

    pub fn supplied(essence: &'a [u8]) -> Self {
        Self { essence, rule: "supplied" }
    }

    /// The first matching row of a step.
    pub fn find(step: &Matcher, body: &[u8]) -> Option<Self> {
        step.decide(body).map(|(essence, rule)| Self::new(essence, rule.id()))
    }

    /// The result of a step that ends with the text scan, and so always has one.
    pub fn scan(step: &Matcher, body: &[u8]) -> Self {
        Self::find(step, body).unwrap_or(Self::new(Essence::APPLICATION_OCTET_STREAM, "binary"))
    }

    pub fn has_essence(self, essence: Essence) -> bool {
        Token(self.essence) == essence.as_str()
    }
}

impl PartialEq for RuledType<'_> {
    fn eq(&self, other: &Self) -> bool {
        (Token(self.essence), self.rule) == (Token(other.essence), other.rule)
    }
}
