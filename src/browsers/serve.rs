//! The headers to serve a file with. Every function that gives such headers takes them from here.

use core::fmt;

use super::firefox::pdf_name::mentions_pdf;
use super::saved_name::{Value, base_name};
use crate::identify::tree::Inline;
use crate::identify::{Charset, Format, Inspection};
use crate::mime_type::{Essence, MimeType};

const NO_SNIFF: (&str, &str) = ("X-Content-Type-Options", "nosniff");
/// A framework may overwrite a download's type and disposition. If a browser then shows it as a page, that has no
/// origin, runs no script and loads nothing from elsewhere.
const SANDBOX: (&str, &str) =
    ("Content-Security-Policy", "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'");
const DISPOSITION: &str = "Content-Disposition";

/// Names and values of the headers under which a file of this format is inactive, as a document, a
/// script and a style sheet.
///
/// The file is served inline, under its own type, if the standard and every browser leave that type
/// inactive. Otherwise it is a sandboxed attachment of type `application/octet-stream`. A format does not tell
/// the charset, so text is served as UTF-8. [`Inspection::serving_headers`] gives the file's own.
///
/// `file_name` is what the browser saves it as, and may come from the uploader. Any folder is cut off,
/// a long name loses its start, and the rest is encoded by RFC 6266 and RFC 8187. Each value is
/// printable ASCII.
///
/// Choose the URL yourself, and end it in `.pdf` only for a PDF. Firefox opens a download that has
/// such a name in its viewer, though outside your origin.
///
/// ```
/// use mime_sniff::{browsers::serving_headers, identify};
///
/// let lines = |file: &[u8], name| -> Vec<_> {
///     serving_headers(identify(file), name).map(|(name, value)| format!("{name}: {value}")).collect()
/// };
/// assert_eq!(lines(b"GIF89a", None), ["Content-Type: image/gif", "X-Content-Type-Options: nosniff"]);
/// assert_eq!(
///     lines(b"<svg></svg>", Some("café.svg")),
///     [
///         "Content-Type: application/octet-stream",
///         "X-Content-Type-Options: nosniff",
///         "Content-Disposition: attachment; filename=\"caf_.svg\"; filename*=UTF-8''caf%C3%A9.svg",
///         "Content-Security-Policy: sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'",
///     ]
/// );
/// ```
pub fn serving_headers(
    format: Format,
    file_name: Option<&str>,
) -> impl Iterator<Item = (&'static str, impl fmt::Display + fmt::Debug + Clone)> + Clone {
    format.serving_headers(Some(Charset::UTF_8), file_name)
}

impl Inspection {
    /// As [`serving_headers`], with this file's charset.
    pub fn serving_headers(
        self,
        file_name: Option<&str>,
    ) -> impl Iterator<Item = (&'static str, impl fmt::Display + fmt::Debug + Clone)> + Clone {
        Serving::of(self).headers(file_name)
    }
}

impl Format {
    /// As [`Inspection::serving_headers`], for a file of which you have stored only the format and the charset.
    pub fn serving_headers(
        self,
        charset: Option<Charset>,
        file_name: Option<&str>,
    ) -> impl Iterator<Item = (&'static str, impl fmt::Display + fmt::Debug + Clone)> + Clone {
        Serving::new(self, charset).headers(file_name)
    }
}

/// Which active formats keep their own type, because the caller has allowed them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "upload"), expect(dead_code, reason = "only a policy allows anything"))]
pub enum Trust {
    Nothing,
    Images,
    ImagesAndPdf,
}

#[derive(Clone, Copy, Debug)]
pub struct Serving {
    pub format: Format,
    pub charset: Option<Charset>,
    pub trust: Trust,
    /// The bytes start as a page does, whatever format they are served as.
    pub is_like_page: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Inline,
    /// A download that keeps its type. `<img>` ignores `attachment` and runs no script, but it needs the type.
    TypedDownload,
    Download,
}

impl Serving {
    fn new(format: Format, charset: Option<Charset>) -> Self {
        Self { format, charset, trust: Trust::Nothing, is_like_page: false }
    }

    pub fn of(inspection: Inspection) -> Self {
        Self::new(inspection.format(), inspection.charset)
    }

    pub fn headers(self, file_name: Option<&str>) -> impl Iterator<Item = (&'static str, Value<'_>)> + Clone {
        let file_name = file_name.and_then(base_name);
        let way = self.way(file_name);
        let plain = |text| Value { text, charset: None, file_name: None };
        let content_type =
            if way == Way::Download { plain(Essence::APPLICATION_OCTET_STREAM.as_str()) } else { self.own_type() };
        // Without `attachment`, Firefox opens unknown data in its PDF viewer if the URL ends in `.pdf`.
        let disposition = Value { file_name, ..plain(if way == Way::Inline { "inline" } else { "attachment" }) };
        [("Content-Type", content_type), (NO_SNIFF.0, plain(NO_SNIFF.1))]
            .into_iter()
            .chain((way != Way::Inline || file_name.is_some()).then_some((DISPOSITION, disposition)))
            .chain((way != Way::Inline).then_some((SANDBOX.0, plain(SANDBOX.1))))
    }

    fn own_type(self) -> Value<'static> {
        let without_charset = Value { text: self.format.as_str(), charset: None, file_name: None };
        match self.charset.filter(|_| self.format.is_served_as_text()) {
            // The tables have these whole, so that an audit can give them as static strings.
            Some(unicode) if unicode.place_in_tables().is_some() => {
                Value { text: self.format.with_charset(unicode).unwrap_or(without_charset.text), ..without_charset }
            }
            legacy => Value { charset: legacy.map(Charset::name), ..without_charset },
        }
    }

    fn way(self, file_name: Option<&str>) -> Way {
        let is_preview = self.trust == Trust::ImagesAndPdf && self.format == Essence::APPLICATION_PDF.as_str();
        if is_preview {
            Way::Inline
        } else if is_inactive_inline(self.format, file_name) {
            // An object store or a proxy may drop nosniff, and keep only the type and the disposition.
            if self.is_like_page { Way::TypedDownload } else { Way::Inline }
        } else if self.trust != Trust::Nothing && MimeType::from(self.format).is_image() {
            Way::TypedDownload
        } else {
            Way::Download
        }
    }
}

/// The generator has decided this from the browsers' tables.
fn is_inactive_inline(format: Format, file_name: Option<&str>) -> bool {
    match format.record.inline {
        Inline::Always => true,
        Inline::UnlessNamedAsPdf => !file_name.is_some_and(|name| mentions_pdf(name.as_bytes())),
        Inline::Never => false,
    }
}
