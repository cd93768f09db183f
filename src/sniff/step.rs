//! The steps at which the algorithms end, and what each answers when no row matches.

use crate::matcher::Rule;
use crate::mime_type::Essence;

pub(super) struct Step {
    pub rule: Rule,
    pub fallback: Fallback,
    /// Why it applies, for `--explain`.
    #[cfg(feature = "cli")]
    pub reason: &'static str,
}

#[derive(Clone, Copy)]
pub(super) enum Fallback {
    Supplied,
    SuppliedEssence,
    Fixed(Essence),
    Undefined,
}

macro_rules! steps {
    ($page:literal: $($name:ident = $id:literal, $anchor:literal, $answer:expr, $reason:literal;)*) => {
        $(pub(super) static $name: Step = Step {
            rule: Rule::new($id, concat!($page, "#", $anchor)),
            fallback: $answer,
            #[cfg(feature = "cli")]
            reason: $reason,
        };)*
    };
}

use Fallback::{Fixed, Supplied, SuppliedEssence, Undefined};

steps! { "https://mimesniff.spec.whatwg.org/":
    XML_OR_HTML = "supplied-xml-or-html", "mime-type-sniffing-algorithm", Supplied,
        "this type is never sniffed";
    UNKNOWN = "unknown-type", "rules-for-identifying-an-unknown-mime-type", Supplied,
        "the type is unknown, and may be sniffed as scriptable";
    UNKNOWN_NO_SNIFF = "unknown-type-no-sniff", "rules-for-identifying-an-unknown-mime-type", Supplied,
        "the type is unknown, and nosniff rules out scriptable types";
    NO_SNIFF = "no-sniff", "no-sniff-flag", Supplied,
        "nosniff keeps the supplied type";
    APACHE_BUG = "apache-bug", "rules-for-text-or-binary", Supplied,
        "old Apache servers send this exact value for any file";
    IMAGE = "supplied-image", "matching-an-image-type-pattern", Supplied,
        "an image type may be corrected";
    AUDIO_VIDEO = "supplied-audio-video", "matching-an-audio-or-video-type-pattern", Supplied,
        "an audio or video type may be corrected";
    SUPPLIED = "supplied", "mime-type-sniffing-algorithm", Supplied,
        "this type is never sniffed";
    XML_IN_CONTEXT = "supplied-xml", "context-specific-sniffing", Supplied,
        "this type is never sniffed";
    IMAGE_CONTEXT = "image-context", "sniffing-in-an-image-context", Supplied,
        "the image patterns override the supplied type";
    AUDIO_VIDEO_CONTEXT = "audio-video-context", "sniffing-in-an-audio-or-video-context", Supplied,
        "the audio and video patterns override the supplied type";
    FONT_CONTEXT = "font-context", "sniffing-in-a-font-context", Supplied,
        "the font patterns override the supplied type";
    PLUGIN_CONTEXT = "plugin-context", "sniffing-in-a-plugin-context", Supplied,
        "this context does not sniff";
    PLUGIN_DEFAULT = "plugin-default", "sniffing-in-a-plugin-context", Fixed(Essence::APPLICATION_OCTET_STREAM),
        "this context does not sniff";
    STYLE_CONTEXT = "style-context", "sniffing-in-a-style-context", Supplied,
        "this context does not sniff";
    SCRIPT_CONTEXT = "script-context", "sniffing-in-a-script-context", Supplied,
        "this context does not sniff";
    TEXT_TRACK_CONTEXT = "text-track-context", "sniffing-in-a-text-track-context", Fixed(Essence::TEXT_VTT),
        "this context does not sniff";
    CACHE_MANIFEST_CONTEXT = "cache-manifest-context", "sniffing-in-a-cache-manifest-context", Fixed(Essence::TEXT_CACHE_MANIFEST),
        "this context does not sniff";
    STREAM_TOO_SMALL = "stream-too-small", "reading-the-resource-header", Undefined,
        "the stream cannot hold the profile's window";
}

steps! { "https://github.com/whatwg/mimesniff/blob/dc35803/mimesniff.bs":
    FEED_OR_HTML = "feed-or-html", "L2482", Supplied,
        "HTML may be a mislabelled feed";
}

steps! { "https://www.w3.org/TR/2008/WD-html5-20080122/":
    DRAFT_APACHE_BUG = "apache-bug", "content-type-sniffing", SuppliedEssence,
        "old Apache servers send this exact value for any file";
    DRAFT_UNKNOWN = "unknown-type", "content-type-sniffing", SuppliedEssence,
        "the type is unknown, and may be sniffed as scriptable";
    DRAFT_IMAGE = "supplied-image", "content-type-sniffing", SuppliedEssence,
        "an image type may be corrected";
    DRAFT_FEED_OR_HTML = "feed-or-html", "content-type-sniffing", SuppliedEssence,
        "HTML may be a mislabelled feed";
    DRAFT_SUPPLIED = "supplied", "content-type-sniffing", SuppliedEssence,
        "this type is never sniffed";
}
