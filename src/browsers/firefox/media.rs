//! Firefox's media sniffer. Each of its four parsers is looser or stricter than the standard's.

use super::tables::{self, adts, ebml, ebml_doc_type, ebml_integer, ftyp, mp3};
use crate::base::slice::clip;
use crate::browsers::verdict::RuledType;
use crate::matcher::List;
use crate::mime_type::Essence;

pub(super) fn sniff(body: &[u8]) -> Option<RuledType<'static>> {
    let ruled = |essence: Option<Essence>, rule| essence.map(|essence| RuledType::new(essence, rule));
    RuledType::find(tables::PROFILE.matcher(List::AudioVideo), body)
        .or_else(|| ruled(by_brand(clip(body, ftyp::WINDOW)), "ftyp"))
        .or_else(|| ruled(by_doc_type(clip(body, ebml::WINDOW)), "ebml"))
        .or_else(|| ruled(mp3_frames(clip(body, mp3::WINDOW)), "mp3"))
        .or_else(|| ruled(adts_frames(clip(body, adts::WINDOW)), "adts"))
}

/// The first known brand of a whole `ftyp` box. The major brand counts even if the box is too small for it.
fn by_brand(bytes: &[u8]) -> Option<Essence> {
    let size = usize::try_from(u32::from_be_bytes(*bytes.first_chunk()?)).ok()?;
    if !ftyp::starts(bytes) || !size.is_multiple_of(4) {
        return None;
    }
    let compatible = bytes.get(..size)?.get(16..).unwrap_or_default().chunks_exact(4);
    let mut brands = [bytes.get(8..12)?].into_iter().chain(compatible);
    brands
        .find_map(|brand| tables::BRANDS.iter().find(|(start, _)| brand.starts_with(start)))
        .map(|&(_, essence)| essence)
}

/// Walks the elements after the EBML header's own size, which is not heeded, to the first DocType.
fn by_doc_type(bytes: &[u8]) -> Option<Essence> {
    if !ebml::starts(bytes) {
        return None;
    }
    let (_, mut element) = vint(bytes.get(4..)?)?;
    loop {
        let (_, after_id) = vint(element)?;
        let (size, after_size) = vint(after_id)?;
        let (content, next) = after_size.split_at_checked(usize::try_from(size).ok()?)?;
        if ebml_doc_type::starts(element) {
            let name = content.split(|&byte| byte == 0).next()?;
            return tables::DOC_TYPES.iter().find(|(known, _)| *known == name).map(|&(_, essence)| essence);
        }
        if ebml_integer::starts(element) && content.len() > size_of::<u64>() {
            return None;
        }
        element = next;
    }
}

/// An EBML variable-length integer, and the bytes after it.
fn vint(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let (value, size) = crate::base::vint::read_valid(bytes)?;
    Some((value, bytes.get(size..)?))
}

/// Two frame headers in a row, and one more byte.
fn mp3_frames(bytes: &[u8]) -> Option<Essence> {
    const HEADER_LEN: usize = 4;
    let size = mp3_frame_size(bytes).filter(|&size| size >= HEADER_LEN)?;
    let second = bytes.get(size..).filter(|second| second.len() > HEADER_LEN)?;
    mp3_frame_size(second).map(|_| mp3::TYPE)
}

/// Unlike the standard, Firefox reads the reserved version as MPEG-1.
fn mp3_frame_size(header: &[u8]) -> Option<usize> {
    let &[_, second, third] = header.first_chunk().filter(|_| mp3::starts(header))?;
    let (bit_rates, scale, halvings) = match second >> 3 & 3 {
        0 => (tables::MPEG_2_BIT_RATES, 72, 2),
        2 => (tables::MPEG_2_BIT_RATES, 72, 1),
        _ => (tables::MPEG_1_BIT_RATES, 144, 0),
    };
    let bit_rate = bit_rates.get(usize::from(third >> 4))?;
    let sample_rate = tables::MPEG_SAMPLE_RATES.get(usize::from(third >> 2 & 3))? >> halvings;
    let padding = u32::from(third >> 1 & 1);
    usize::try_from((bit_rate * scale).checked_div(sample_rate)? + padding).ok()
}

/// Sync bits at the start, and again after the first frame whose header is sound, wherever that is.
fn adts_frames(bytes: &[u8]) -> Option<Essence> {
    const SAMPLE_RATES: u8 = 13;
    if !adts::starts(bytes) {
        return None;
    }
    let end = (0..bytes.len()).find_map(|at| {
        let frame = bytes.get(at..).filter(|frame| adts::starts(frame))?;
        let &[_, _, rate, high, middle, low, _] = frame.first_chunk()?;
        let size = usize::from(high & 3) << 11 | usize::from(middle) << 3 | usize::from(low >> 5);
        (rate >> 2 & 15 < SAMPLE_RATES).then_some(at + size)
    })?;
    adts::starts(bytes.get(end..)?).then_some(adts::TYPE)
}
