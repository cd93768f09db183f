//! Headers to a charset, to a group, and with a body to a computed type.

use mime_classifier::{ApacheBugFlag, LoadContext, MimeClassifier, NoSniffFlag};
use mime_sniff::{Metadata, MimeType, RESOURCE_HEADER_LEN, Sniffer};
use support::CorpusFile;

use crate::harness::Harness;
use crate::inputs::{headers, mix, start};

pub fn run(harness: &mut Harness, corpus: &[CorpusFile]) {
    charset(harness);
    responses(harness, corpus);
    groups(harness);
}

fn charset(harness: &mut Harness) {
    for header in headers() {
        let ours = MimeType::parse(header).unwrap().parameter("charset").map(|value| value.to_string().to_lowercase());
        let theirs = [
            header.parse::<mime::Mime>().unwrap().get_param(mime::CHARSET).map(|value| value.to_string()),
            mediatype::ReadParams::get_param(&mediatype::MediaType::parse(header).unwrap(), mediatype::names::CHARSET)
                .map(|value| value.unquoted_str().into()),
            header.parse::<data_url::mime::Mime>().unwrap().get_parameter("charset").map(String::from),
        ];
        assert!(theirs.iter().all(|value| value.as_ref().map(|value| value.to_lowercase()) == ours), "{header}");
    }
    let (input, headers) = ("parse and charset", mix(&headers(), 4));
    harness.time(input, "mime-sniff", &headers, |header| {
        MimeType::parse(header).ok().map(|parsed| (parsed.essence(), parsed.parameter("charset")))
    });
    harness.time(input, "mime", &headers, |header| {
        header.parse::<mime::Mime>().ok().map(|parsed| parsed.get_param(mime::CHARSET).is_some())
    });
    harness.time(input, "mediatype", &headers, |header| {
        mediatype::MediaType::parse(header)
            .ok()
            .map(|parsed| mediatype::ReadParams::get_param(&parsed, mediatype::names::CHARSET).is_some())
    });
    harness.time(input, "data-url", &headers, |header| {
        header.parse::<data_url::mime::Mime>().ok().map(|parsed| parsed.get_parameter("charset").is_some())
    });
}

fn responses(harness: &mut Harness, corpus: &[CorpusFile]) {
    let classifier = MimeClassifier::new();
    let ours = |(header, body): (&'static str, &[u8])| {
        Sniffer::STANDARD.compute(Metadata::from_content_type(header.as_bytes()), body).mime_type()
    };
    let theirs = |(header, body): (&str, &[u8])| {
        let apache = ApacheBugFlag::from_content_type(header.as_bytes());
        classifier.classify(LoadContext::Browsing, NoSniffFlag::Off, apache, &header.parse().ok(), body)
    };
    let pairs: Vec<_> = corpus
        .iter()
        .flat_map(|file| headers().into_iter().map(|header| (header, start(&file.bytes, RESOURCE_HEADER_LEN))))
        .collect();
    let agreed = pairs.iter().filter(|&&pair| ours(pair).unwrap().essence() == theirs(pair).essence_str()).count();
    assert!(agreed * 10 > pairs.len() * 9, "the two are not doing the same job");
    harness
        .notes
        .insert(format!("mime with mime_classifier agrees with mime-sniff on {agreed} of {} responses.", pairs.len()));
    let pairs = mix(&pairs, 5);
    harness.time("header and body", "mime-sniff", &pairs, ours);
    harness.time("header and body", "mime_classifier", &pairs, theirs);
}

/// The peer here is what one would write by hand, which does not even ignore case.
fn groups(harness: &mut Harness) {
    macro_rules! against_match {
        ($name:literal, $ours:expr, $($member:literal)|*) => {
            let plain = |name: &str| matches!(name, $($member)|*);
            for (kind, names) in [("hit", &[$($member),*][..]), ("miss", &headers()[..6])] {
                let parsed: Vec<_> = names.iter().map(|&name| (name, MimeType::parse(name).unwrap())).collect();
                assert!(parsed.iter().all(|&(name, parsed)| $ours(parsed) == plain(name)));
                let (input, mix) = (format!("{} {kind}", $name), mix(&parsed.iter().collect::<Vec<_>>(), 6));
                harness.time(&input, "mime-sniff", &mix, |item| $ours(item.1));
                harness.time(&input, "plain match", &mix, |item| plain(item.0));
            }
        };
    }
    against_match!(
        "javascript",
        MimeType::is_javascript,
        "application/ecmascript"
            | "application/javascript"
            | "application/x-ecmascript"
            | "application/x-javascript"
            | "text/ecmascript"
            | "text/javascript"
            | "text/javascript1.0"
            | "text/javascript1.1"
            | "text/javascript1.2"
            | "text/javascript1.3"
            | "text/javascript1.4"
            | "text/javascript1.5"
            | "text/jscript"
            | "text/livescript"
            | "text/x-ecmascript"
            | "text/x-javascript"
    );
    against_match!(
        "archive",
        MimeType::is_archive,
        "application/x-rar-compressed" | "application/zip" | "application/x-gzip"
    );
}
