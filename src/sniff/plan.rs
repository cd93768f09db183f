//! The sniffing algorithms as far as the metadata takes them: which step applies, and which rows.

use super::step::{self, Step};
use super::{Computed, Context, Metadata};
use crate::matcher::{Edition, List, Matcher, Profile};
use crate::mime_type::MimeType;

/// The step at which an algorithm ends, and the rows that it tries if the bytes matter.
type Choice = (&'static Step, Option<List>);

#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    supplied: Option<MimeType<'a>>,
    step: &'static Step,
    /// `None` if the bytes do not matter.
    pub matcher: Option<&'static Matcher>,
}

impl<'a> Plan<'a> {
    #[inline(always)]
    pub fn new(profile: &'static Profile, metadata: Metadata<'a>) -> Self {
        let (step, list) = choose(profile, metadata);
        Self { supplied: metadata.supplied, step, matcher: list.map(|list| profile.matcher(list)) }
    }

    /// Gives no type, whatever the bytes.
    pub fn stream_too_small(metadata: Metadata<'a>) -> Self {
        Self { supplied: metadata.supplied, step: &step::STREAM_TOO_SMALL, matcher: None }
    }

    #[inline(always)]
    pub fn run(self, bytes: &[u8]) -> Computed<'a> {
        Computed {
            supplied: self.supplied,
            step: self.step,
            row: self.matcher.and_then(|matcher| matcher.decide(bytes)),
        }
    }
}

#[inline(always)]
pub(super) fn choose(profile: &Profile, metadata: Metadata<'_>) -> Choice {
    match (profile.edition, metadata.context) {
        (Edition::Html5_2007, _) => html5_2007(profile, metadata),
        (Edition::WhatwgWithFeeds, Context::Browsing) => browsing_with_feeds(profile, metadata),
        (Edition::Whatwg, Context::Browsing) => browsing(profile, metadata),
        _ => context_specific(profile, metadata),
    }
}

/// <https://mimesniff.spec.whatwg.org/#mime-type-sniffing-algorithm>
#[inline(always)]
fn browsing(profile: &Profile, metadata: Metadata<'_>) -> Choice {
    if metadata.supplied.is_some_and(|supplied| supplied.is_xml() || supplied.is_html()) {
        return (&step::XML_OR_HTML, None);
    }
    let Some(supplied) = known(profile, metadata) else {
        return match metadata.no_sniff {
            false => (&step::UNKNOWN, Some(List::UnknownScriptable)),
            true => (&step::UNKNOWN_NO_SNIFF, Some(List::Unknown)),
        };
    };
    if metadata.no_sniff {
        (&step::NO_SNIFF, None)
    } else if profile.is_apache_bug(metadata.header) {
        (&step::APACHE_BUG, Some(List::TextOrBinary))
    } else if supplied.is_image() && metadata.supported {
        (&step::IMAGE, Some(List::Image))
    } else if supplied.is_audio_or_video() && metadata.supported {
        (&step::AUDIO_VIDEO, Some(List::AudioVideo))
    } else {
        (&step::SUPPLIED, None)
    }
}

/// The 2018 text had its steps for XML and HTML later, which changes an answer in this one case.
#[inline]
fn browsing_with_feeds(profile: &Profile, metadata: Metadata<'_>) -> Choice {
    if !metadata.no_sniff && metadata.supplied.is_some_and(MimeType::is_html) {
        (&step::FEED_OR_HTML, Some(List::Feed))
    } else {
        browsing(profile, metadata)
    }
}

/// <https://mimesniff.spec.whatwg.org/#context-specific-sniffing>
#[inline]
fn context_specific(profile: &Profile, metadata: Metadata<'_>) -> Choice {
    let patterns = |step, rows, rows_over_scriptable| match metadata.supplied {
        Some(supplied) if supplied.is_xml() => (&step::XML_IN_CONTEXT, None),
        Some(supplied) if supplied.is_scriptable() => (step, Some(rows_over_scriptable)),
        _ => (step, Some(rows)),
    };
    match metadata.context {
        Context::Browsing => browsing(profile, metadata),
        Context::Image => patterns(&step::IMAGE_CONTEXT, List::Image, List::ImageOverScriptable),
        Context::AudioVideo => patterns(&step::AUDIO_VIDEO_CONTEXT, List::AudioVideo, List::AudioVideoOverScriptable),
        Context::Font => patterns(&step::FONT_CONTEXT, List::Font, List::FontOverScriptable),
        Context::Plugin if metadata.supplied.is_none() => (&step::PLUGIN_DEFAULT, None),
        Context::Plugin => (&step::PLUGIN_CONTEXT, None),
        Context::Style => (&step::STYLE_CONTEXT, None),
        Context::Script => (&step::SCRIPT_CONTEXT, None),
        Context::TextTrack => (&step::TEXT_TRACK_CONTEXT, None),
        Context::CacheManifest => (&step::CACHE_MANIFEST_CONTEXT, None),
    }
}

/// The 2007 draft has one algorithm for every context, and no no-sniff flag.
#[inline]
fn html5_2007(profile: &Profile, metadata: Metadata<'_>) -> Choice {
    if !metadata.content_encoding && profile.is_apache_bug(metadata.header) {
        return (&step::DRAFT_APACHE_BUG, Some(List::TextOrBinary));
    }
    match known(profile, metadata) {
        None => (&step::DRAFT_UNKNOWN, Some(List::UnknownScriptable)),
        Some(official) if official.is_xml() => (&step::DRAFT_SUPPLIED, None),
        Some(official) if official.is_image() && metadata.supported => (&step::DRAFT_IMAGE, Some(List::Image)),
        Some(official) if official.is_html() => (&step::DRAFT_FEED_OR_HTML, Some(List::Feed)),
        Some(_) => (&step::DRAFT_SUPPLIED, None),
    }
}

/// The supplied type, unless it is undefined or one of those that count as unknown.
#[inline(always)]
fn known<'a>(profile: &Profile, metadata: Metadata<'a>) -> Option<MimeType<'a>> {
    metadata.supplied.filter(|supplied| !profile.is_unknown(supplied.essence().0))
}
