//! Bytes to a type.

use std::hint::black_box;

use mime_classifier::{ApacheBugFlag, LoadContext, MimeClassifier, NoSniffFlag};
use mime_sniff::{Format, RESOURCE_HEADER_LEN, Sniffer, sniff};
use mime_sniffer::MimeTypeSniffer;
use support::CorpusFile;

use crate::harness::{Harness, OURS};
use crate::inputs::{Labelled, filled, mix, start};

pub const FIXED: [&str; 6] = ["picture.png", "jfif.jpg", "gif89a.gif", "lossy.webp", "text.zip", "page.pdf"];

#[inline(never)]
fn empty(bytes: &[u8]) -> &[u8] {
    bytes
}

pub fn run(harness: &mut Harness, corpus: &[CorpusFile], formats: &[Labelled]) {
    let classifier = MimeClassifier::new();
    let classify =
        |bytes: &[u8]| classifier.classify(LoadContext::Browsing, NoSniffFlag::Off, ApacheBugFlag::Off, &None, bytes);
    let everyone = |harness: &mut Harness, input: &str, items: &[&[u8]]| {
        harness.time(input, "mime-sniffer", items, |bytes| bytes.sniff_mime_type().map(str::len));
        harness.time(input, OURS, items, sniff);
        harness.time(input, "mime_classifier", items, classify);
        harness.time(input, "infer", items, infer::get);
        harness.time(input, "content_inspector", items, content_inspector::inspect);
    };
    let check = |bytes: &[u8], expected: &str| {
        assert_eq!([sniff(bytes).as_str(), without_std::sniff(bytes).as_str()], [expected; 2])
    };
    corpus.iter().for_each(|file| check(&file.bytes, &file.standard));

    let corpus_files: Vec<_> = corpus.iter().map(|file| (&file.bytes[..], &*file.format)).collect();
    let formats_files: Vec<_> = formats.iter().map(|file| (&file.bytes[..], &*file.names[0])).collect();
    for (name, files) in [("corpus", corpus_files), ("formats", formats_files)] {
        if files.is_empty() {
            continue;
        }
        let starts = |window| Vec::from_iter(files.iter().map(|(bytes, _)| start(bytes, window)));
        let (headers, windows) = (starts(RESOURCE_HEADER_LEN), starts(Sniffer::EXTENDED.window()));
        let standard: Vec<_> = headers.iter().map(|bytes| sniff(bytes).as_str()).collect();
        let true_formats: Vec<_> = files.iter().map(|&(_, format)| format).collect();
        let counts = [
            agreeing(&headers, &standard, |bytes| Some(classify(bytes).essence_str().into())),
            agreeing(&headers, &standard, |bytes| bytes.sniff_mime_type().map(String::from)),
            agreeing(&windows, &true_formats, |bytes| Some(Sniffer::EXTENDED.sniff(bytes).as_str().into())),
            agreeing(&windows, &true_formats, |bytes| infer::get(bytes).map(|kind| kind.mime_type().into())),
        ];
        assert!(counts[2] >= counts[3], "the extended profile must not be quicker by knowing less");
        harness.notes.insert(format!(
            "Of the {} files of the {name}, mime_classifier gives the standard's answer for {} and mime-sniffer for {}. \
             The extended profile names the true format of {}, and infer of {}.",
            files.len(),
            counts[0],
            counts[1],
            counts[2],
            counts[3]
        ));
        everyone(harness, &format!("shuffled {name}"), &mix(&headers, 1));
        let (input, windows) = (format!("windows of the {name}"), mix(&windows, 1));
        harness.time(&input, "extended", &windows, |bytes| Sniffer::EXTENDED.sniff(bytes));
        harness.time(&input, "infer", &windows, infer::get);
    }

    for name in FIXED {
        let file = corpus.iter().find(|file| file.name == name).unwrap();
        let bytes = start(&file.bytes, RESOURCE_HEADER_LEN);
        // Through a pointer, or the optimizer would see that the call does nothing.
        harness.time(name, "empty call", &[bytes], black_box(empty as fn(&[u8]) -> &[u8]));
        harness.time(name, OURS, &[bytes], sniff);
    }

    let text = filled(b"", b"The quick brown fox jumps over the lazy dog.\n");
    check(&text, "text/plain");
    assert_eq!(memchr::memchr(0, &text), None);
    harness.time("text", "memchr", &[&text[..]], |bytes| memchr::memchr(0, bytes));
    harness.time("text", "without std", &[&text[..]], without_std::sniff);
    everyone(harness, "text", &[&text]);

    let mut rng = fastrand::Rng::with_seed(2);
    let random: Vec<_> = text.iter().map(|_| rng.u8(..)).collect();
    check(&random, "application/octet-stream");
    everyone(harness, "random bytes", &[&random]);

    let short: Vec<_> = corpus.iter().flat_map(|file| (0..=64).filter_map(|len| file.bytes.get(..len))).collect();
    everyone(harness, "0 to 64 bytes", &mix(&short, 3));
}

/// For how many inputs the answer is the expected format, under any of its names. No answer stands for
/// `application/octet-stream`.
fn agreeing(inputs: &[&[u8]], expected: &[&str], answer: impl Fn(&[u8]) -> Option<String>) -> usize {
    let usual = |name: &str| Format::from_name(name).map_or(name, |format| format.as_str()).to_owned();
    let agrees = |(bytes, expected): &(&&[u8], &&str)| {
        usual(answer(bytes).as_deref().unwrap_or("application/octet-stream")) == usual(expected)
    };
    let count = inputs.iter().zip(expected).filter(agrees).count();
    assert!(count * 4 > inputs.len(), "only {count} of {} answers agree, so it is not the same job", inputs.len());
    count
}
