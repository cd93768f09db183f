//! The trailer of a PDF file, which the offset behind the last `startxref` leads to.

use super::Found;
use crate::base::scan;
use crate::base::slice::{clip, rest_from};
use crate::identify::file::File;
use crate::identify::tree::Fact;

/// How near the end `startxref` must be, and the most that is read of a dictionary.
const NEAR: usize = 1024;
const START: &[u8] = b"startxref";
const TRAILER: &[u8; 7] = b"trailer";

/// Reports each name in it, without its slash.
pub fn read(file: &mut File<'_>, found: Found<'_>) -> Option<()> {
    let (tail_at, mut buffer) = (file.len().saturating_sub(NEAR as u64), [0; NEAR]);
    let tail = file.copy(tail_at, &mut buffer);
    // A file that has lost or gained some bytes still has its trailer here.
    last(tail, TRAILER).inspect(|rest| names(rest, found));

    let digits = last(tail, START)?.trim_ascii_start().split(|byte| !byte.is_ascii_digit()).next()?;
    let mut at = str::from_utf8(digits).ok()?.parse().ok()?;
    // Either a table stands there, which the trailer follows, or a stream whose dictionary is the trailer.
    if file.copy(at, &mut [0; 8]).trim_ascii_start().starts_with(b"xref") {
        at = file.find(TRAILER, at, u64::MAX)?;
    }
    names(file.copy(at, &mut buffer), found);
    Some(())
}

/// What follows the last `keyword`.
fn last<'a>(bytes: &'a [u8], keyword: &[u8]) -> Option<&'a [u8]> {
    let behind = |rest: &'a [u8]| Some(rest_from(rest, scan::find(rest, keyword)? + keyword.len()));
    core::iter::successors(behind(bytes), |rest| behind(rest)).last()
}

fn names(dictionary: &[u8], found: Found<'_>) {
    let end = [START, b"stream"].into_iter().filter_map(|keyword| scan::find(dictionary, keyword)).min();
    for piece in clip(dictionary, end.unwrap_or(NEAR)).split(|&byte| byte == b'/').skip(1) {
        found(Fact::PdfTrailer, clip(piece, piece.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()));
    }
}
