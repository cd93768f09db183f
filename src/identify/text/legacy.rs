//! The charset of a text that is not Unicode: what it declares, what its sender claims, or else a guess.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, ISO_2022_JP};

use super::charset::{JUDGED_LEN, Start};
use crate::base::slice::clip;
use crate::encoding;
use crate::identify::file::{File, cost};
use crate::identify::{Charset, Claim, Format};
use crate::mime_type::MimeType;

/// More adds little to a guess, and takes long.
const GUESSED_LEN: usize = 4096;
/// The detector also goes by the letters just before the first that is not ASCII.
const CONTEXT_LEN: u64 = 2;

#[inline(never)]
pub fn charset(file: &mut File<'_>, start: Start, format: Format, claim: Claim<'_>) -> Option<Charset> {
    let declared = encoding::in_markup(file.head, MimeType::from(format).is_html()).map(|(encoding, _)| encoding);
    let encoding = match start {
        Start::NotAscii(at) => {
            let claimed = claim.types().last().and_then(|it| encoding::for_value(it.parameter("charset")?));
            let mut stated = declared.into_iter().chain(claimed).filter(|&it| Charset::legacy(it).is_some());
            stated.find(|it| decodes(file, at, it)).unwrap_or_else(|| guess(file, at))
        }
        Start::Escape(at) => Some(ISO_2022_JP).filter(|it| decodes(file, at, it))?,
        Start::AllAscii | Start::TooLong => declared?,
    };
    if matches!(start, Start::TooLong) && encoding == encoding_rs::UTF_8 {
        return Some(Charset::UTF_8);
    }
    Charset::legacy(encoding)
}

/// A file that was cut may end inside a character.
fn decodes(file: &mut File<'_>, start: u64, encoding: &'static Encoding) -> bool {
    let (mut decoder, mut output, mut at) = (encoding.new_decoder_without_bom_handling(), [0; 1024], start);
    while at < start + JUDGED_LEN
        && let piece @ [_, ..] = file.piece(at)
    {
        let (result, len, _) = decoder.decode_to_utf16_without_replacement(piece, &mut output, false);
        if matches!(result, DecoderResult::Malformed(..)) {
            return false;
        }
        file.spend(cost::BYTE * len);
        at += len as u64;
    }
    !file.is_over_budget()
}

/// Gives UTF-8 for a text that starts as that and then breaks its rules. No one charset decodes such a text.
fn guess(file: &mut File<'_>, start: u64) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let (mut at, mut left) = (start.saturating_sub(CONTEXT_LEN), GUESSED_LEN);
    while left > 0 {
        let piece = clip(file.piece(at), left);
        let len = piece.len();
        detector.feed(piece, len == 0);
        if len == 0 {
            break;
        }
        file.spend(cost::GUESSED_BYTE * len);
        (at, left) = (at + len as u64, left - len);
    }
    detector.guess(None, Utf8Detection::Allow)
}
