//! What a model must do, and the steps that several have in common.

use super::request::{Destination, Request};
use super::url::FileName;
use super::verdict::{LoadsAs, RuledType, Verdict};
use crate::base::scan::Class;

/// If any bytes are sniffed as active under some headers, these are. Some steps run only for a binary body.
pub(super) const WORST_BODY: &[u8] = b"<html>\0";

/// The standard or one browser, reading one response.
pub(super) trait Engine<'a> {
    /// Takes each header in order. The value is trimmed, as HTTP has it.
    fn add_header(&mut self, name: &[u8], value: &'a [u8]);

    /// What it does with a document whose URL ends in this name.
    fn navigate(&self, name: FileName<'_>, body: &[u8]) -> Verdict<'a>;

    /// What it does with a script or a style sheet, apart from CORS.
    fn subresource(&self, request: Request<'_>, body: &[u8]) -> Verdict<'a>;

    /// Whether CORS and the same-origin rule for workers are part of its verdict.
    fn heeds_origin(&self) -> bool {
        true
    }

    /// Whether some body is an active document under these headers.
    fn may_be_active(&self, name: FileName<'_>) -> bool {
        self.navigate(name, WORST_BODY).is_active()
    }
}

/// What the generator writes of each browser.
pub(super) struct Facts {
    pub name: &'static str,
    pub version: &'static str,
    pub window: usize,
}

/// A script or a style sheet of this type that no check has blocked yet.
pub(super) fn unblocked(essence: Option<&[u8]>, destination: Destination) -> Verdict<'_> {
    let ruled = essence.map_or(RuledType { essence: b"", rule: "no-type" }, RuledType::supplied);
    Verdict::new(ruled, if destination.is_style() { LoadsAs::Style } else { LoadsAs::Script })
}

/// The start of a piece of `Content-Type`, up to the first byte in `end`, if it has a slash.
/// Browsers check nothing else.
pub(super) fn lenient_type<'a, const N: usize>(piece: &'a [u8], end: &Class<N>) -> Option<&'a [u8]> {
    piece.split(|&byte| end.contains(byte)).next().filter(|start| start.contains(&b'/'))
}
