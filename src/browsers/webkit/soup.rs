//! libsoup's sniffer, which follows the standard of 2013 with changes of its own.

use super::tables::{self, BEFORE_TAG, PROFILE, TAG_TERMINATING, doctype, doctype_name, ftyp, mp4_brand};
use crate::base::slice::{clip, rest_from, skip};
use crate::browsers::verdict::RuledType;
use crate::matcher::List;
use crate::mime_type::Essence;

/// The type may still have a tail for WebKit to cut off.
pub(super) fn sniff<'a>(content_type: &'a [u8], no_sniff: bool, body: &[u8]) -> RuledType<'a> {
    let body = clip(body, PROFILE.window);
    let Some(essence) = supplied(content_type).filter(|essence| !PROFILE.is_unknown(essence)) else {
        return unknown(body, !no_sniff);
    };
    let find = |list| RuledType::find(PROFILE.matcher(list), body);
    let corrected = if no_sniff || has_xml_suffix(essence) {
        None
    } else if PROFILE.is_apache_bug(essence) {
        // Unlike the standard, this lets a binary body be sniffed as scriptable.
        let is_text = RuledType::scan(PROFILE.matcher(List::TextOrBinary), body).has_essence(Essence::TEXT_PLAIN);
        (!is_text).then(|| unknown(body, true))
    } else if tables::is_html(essence) {
        find(List::Feed)
    } else if tables::is_image(essence) {
        find(List::Image)
    } else if tables::is_audio_video(essence) {
        find(List::AudioVideo).or_else(|| mp4(body))
    } else {
        None
    };
    corrected.unwrap_or(RuledType::supplied(essence))
}

/// What comes before the parameters, if it has one slash and no space.
fn supplied(content_type: &[u8]) -> Option<&[u8]> {
    let mut parts = content_type.split(|&byte| byte == b';');
    let start = parts.next()?;
    let essence = if parts.next().is_some() { start.trim_ascii_end() } else { start };
    (essence.iter().filter(|&&byte| byte == b'/').count() == 1 && !essence.contains(&b' ')).then_some(essence)
}

fn has_xml_suffix(essence: &[u8]) -> bool {
    tables::is_xml_suffix(essence) && !essence.iter().rev().take(3).any(u8::is_ascii_uppercase)
}

fn unknown(body: &[u8], sniff_scriptable: bool) -> RuledType<'static> {
    if sniff_scriptable && has_doctype(body) {
        return RuledType::new(doctype_name::TYPE, "html-doctype");
    }
    let list = if sniff_scriptable { List::UnknownScriptable } else { List::Unknown };
    let ruled = RuledType::scan(PROFILE.matcher(list), body);
    // An MP4 starts with zeros, so it is binary unless a row has matched.
    mp4(body).filter(|_| ruled.has_essence(Essence::APPLICATION_OCTET_STREAM)).unwrap_or(ruled)
}

fn has_doctype(body: &[u8]) -> bool {
    let tag = skip(body, BEFORE_TAG);
    let name = skip(rest_from(tag, doctype::LEN), BEFORE_TAG);
    doctype::starts(tag)
        && doctype_name::starts(name)
        && name.get(doctype_name::LEN).is_some_and(|&byte| TAG_TERMINATING.contains(byte))
}

/// A whole `ftyp` box, whose major brand and one compatible brand are both MP4's.
fn mp4(body: &[u8]) -> Option<RuledType<'static>> {
    let size = usize::try_from(u32::from_be_bytes(*body.first_chunk()?)).ok()?;
    let mut compatible = rest_from(body.get(..size)?, 16).chunks_exact(4);
    let is_box = ftyp::starts(body) && size.is_multiple_of(4);
    (is_box && mp4_brand::starts(rest_from(body, 8)) && compatible.any(mp4_brand::starts))
        .then(|| RuledType::new(mp4_brand::TYPE, "mp4"))
}
