//! An upload that a policy takes.

use core::fmt;

use super::file_name::FileName;
use crate::browsers::serve::{Serving, Trust};
use crate::identify::{Claim, Finding, Format, Inspection, Opening};
use crate::mime_type::MimeType;

/// An upload that a [`Policy`](super::Policy) takes, with what is needed to store and to serve it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accepted {
    format: Format,
    inspection: Inspection,
    file_name: FileName,
}

impl Accepted {
    pub(super) fn new(format: Format, inspection: Inspection, claim: Claim<'_>) -> Self {
        Self { format, inspection, file_name: FileName::new(format, claim) }
    }

    /// What it is taken as. The policy's list admits this format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// A name that is safe to store it under, which ends in an extension of its format. An honest name is unchanged.
    ///
    /// It is not unique: two uploads may have the same one.
    pub fn file_name(&self) -> &str {
        self.file_name.as_str()
    }

    /// As [`Inspection::charset`], but the `charset` of the claimed type goes before a guess, if the text decodes in it.
    pub fn charset(&self) -> Option<&'static str> {
        self.inspection.charset()
    }

    /// As [`Inspection::dimensions`].
    pub fn dimensions(&self) -> Option<(u32, u32)> {
        self.inspection.dimensions()
    }

    /// As [`Inspection::has`]. These are the findings that the policy does not refuse.
    pub fn has(&self, finding: Finding) -> bool {
        self.inspection.has(finding)
    }

    /// As [`Inspection::findings`].
    pub fn findings(&self) -> impl Iterator<Item = Finding> + Clone + use<> {
        self.inspection.findings()
    }

    /// Names and values of the headers to serve it with, under which it runs nothing.
    ///
    /// They are those of [`Inspection::serving_headers`], but that an SVG keeps its type, so that
    /// it shows in `<img>`. Opening it downloads it. So does opening text that starts as a page does.
    pub fn headers(&self) -> impl Iterator<Item = (&'static str, impl fmt::Display + fmt::Debug + Clone)> + Clone {
        self.serving(Trust::Images).headers(Some(self.file_name()))
    }

    /// The same, but a PDF opens in the browser's viewer, which may run the scripts in it.
    pub fn preview_headers(
        &self,
    ) -> impl Iterator<Item = (&'static str, impl fmt::Display + fmt::Debug + Clone)> + Clone {
        self.serving(Trust::ImagesAndPdf).headers(Some(self.file_name()))
    }

    fn serving(&self, trust: Trust) -> Serving {
        let is_like_page =
            self.inspection.opening == Opening::Page || MimeType::from(self.inspection.format()).is_scriptable();
        Serving { format: self.format, trust, is_like_page, ..Serving::of(self.inspection) }
    }
}
