//! Files that were cut short, and honest ones that look so.

use mime_sniff::{Claim, Finding, Policy};
use support::unhex;

use super::{decided, file, inspected};

const SAMPLES: [&str; 23] = [
    "odd.jpg",
    "odd-progressive.jpg",
    "odd.png",
    "animated.png",
    "odd.gif",
    "odd.webp",
    "odd-lossless.webp",
    "odd-animated.webp",
    "odd.bmp",
    "odd-os2.bmp",
    "odd-rle.bmp",
    "odd.tif",
    "odd-big.tif",
    "odd.heic",
    "odd.avif",
    "odd-sequence.avif",
    "blank.pdf",
    "tiny.mp4",
    "tiny.mov",
    "sox.wav",
    "short-rf64.wav",
    "id3.wav",
    "tiny.avi",
];

/// `ok`, or the reason, under a list that has the file's own format.
#[track_caller]
fn verdict(file: &[u8]) -> &'static str {
    let policy = Policy::new([inspected(file).format().as_str()]).unwrap();
    decided(&policy, file, Claim::new()).map_or_else(|refused| refused.reason().as_str(), |_| "ok")
}

fn boxed(name: &str, content: &[u8]) -> Vec<u8> {
    [&(8 + content.len() as u32).to_be_bytes(), name.as_bytes(), content].concat()
}

fn wave(riff_len: u32, data_len: u32, rest: &[u8]) -> Vec<u8> {
    let format = unhex("10000000 0100 0100 401F0000 401F0000 0100 0800");
    [b"RIFF", &riff_len.to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &data_len.to_le_bytes(), rest].concat()
}

const PDF: &[u8] =
    b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\ntrailer\n<< /Root 1 0 R >>\nstartxref\n9\n%%EOF\n";

#[test]
fn no_cut_of_a_real_encoders_file_is_taken_as_its_format() {
    for name in SAMPLES {
        let whole = file(name);
        let policy = Policy::new([inspected(&whole).format().as_str()]).unwrap();
        assert_eq!(verdict(&whole), "ok", "{name}");
        let is_taken = |len: &usize| decided(&policy, &whole[..*len], Claim::new()).is_ok();
        let lens = whole.len() / 5..=whole.len() * 9 / 10;
        let taken = Vec::from_iter(lens.step_by(1 + whole.len() / 500).filter(is_taken));
        // A file may end right between two of its parts, or lack a byte of padding.
        assert!(taken.len() <= 1, "{name}: {taken:?}");
    }
}

#[test]
fn a_trailer_is_no_cut() {
    for name in SAMPLES {
        for trailer in [&[0; 5000][..], b"\r\n--boundary--\r\n", b"\n"] {
            assert_eq!(verdict(&[&file(name), trailer].concat()), "ok", "{name} with {} more", trailer.len());
        }
    }
}

#[test]
fn a_file_that_was_written_to_a_pipe_states_no_length() {
    for name in ["piped.wav", "piped-sox.wav", "piped-rf64.wav", "piped.avi", "piped.mp4"] {
        assert_eq!(verdict(&file(name)), "ok", "{name}");
    }
}

#[test]
fn the_end_of_a_thumbnail_is_not_the_end_of_a_photo() {
    let photo = file("odd.jpg");
    let exif = [&[0xFF, 0xE1][..], &(2 + photo.len() as u16).to_be_bytes(), &photo].concat();
    let whole = [&photo[..2], &exif, &photo[2..]].concat();
    assert_eq!(verdict(&whole), "ok");
    assert_eq!(verdict(&whole[..whole.len() - 3]), "cut");
    assert!(inspected(&whole[..2 + exif.len()]).has(Finding::Cut));
    // A second image is part of the file, and a video is only a trailer.
    assert_eq!(verdict(&[&photo[..], &[0; 5], &photo[..photo.len() - 3]].concat()), "cut");
    assert_eq!(verdict(&[&photo[..], &boxed("ftyp", b"isom\xFF\xE1\xFF\xFF")].concat()), "ok");
}

#[test]
fn a_gif_may_lack_its_last_byte() {
    let gif = file("odd.gif");
    assert_eq!([1, 2].map(|lost| verdict(&gif[..gif.len() - lost])), ["ok", "cut"]);
}

#[test]
fn a_wave_file_goes_by_its_samples() {
    let samples = [0x80; 100];
    assert_eq!([100, 101].map(|len| verdict(&wave(136, len, &samples))), ["ok", "cut"]);
    // The length of the whole is wrong.
    assert_eq!([0, 144].map(|len| verdict(&wave(len, 100, &samples))), ["ok"; 2]);
    for streamed in [0, 0x7FFF_F000, 0x7FFF_FFFF, 0x8000_0000, u32::MAX] {
        assert_eq!(verdict(&wave(streamed, streamed, &samples)), "ok", "{streamed:X}");
    }
}

#[test]
fn a_movie_needs_its_index_and_all_of_its_media() {
    let [start, index, media] = [boxed("ftyp", b"isom\0\0\0\0isom"), boxed("moov", b""), boxed("mdat", &[1; 50])];
    let movie = |boxes: &[&[u8]]| verdict(&[&start[..], &boxes.concat()].concat());
    assert_eq!([movie(&[&media, &index]), movie(&[&index, &media]), movie(&[&index, b"\0\0\0\0mdat\x01"])], ["ok"; 3]);
    assert_eq!([movie(&[&media]), movie(&[&index, &media[..30]]), movie(&[&media, &index[..5]])], ["cut"; 3]);
    let fragment = [boxed("moof", b""), media].concat();
    assert_eq!([fragment.len(), 30].map(|len| movie(&[&index, &fragment, &fragment[..len]])), ["ok", "cut"]);
}

#[test]
fn a_pdf_has_no_object_behind_its_last_end_mark() {
    let padding = |len| [PDF, &vec![b' '; len]].concat();
    assert!((1000..1040).chain([100_000]).all(|len| verdict(&padding(len)) == "ok"));
    assert_eq!(verdict(&[PDF, b"<html><object data='a'></object></html>"].concat()), "ok");
    let update = [PDF, b"2 0 obj\n<< /Length 5000 >>\nstream\n", &[7; 3000]].concat();
    assert_eq!([verdict(&update), verdict(&PDF[..50])], ["cut"; 2]);
}

#[test]
fn json_is_read_to_its_end() {
    let items = r#"{"a": [1, "]"]},"#.repeat(40_000);
    let json = |end: &str| verdict(format!("[{items}{end}").as_bytes());
    assert_eq!([json("[]]"), json("NaN]\n")], ["ok"; 2]);
    assert_eq!([json("[]"), json("\"]"), json("NaN, 1")], ["cut"; 3]);
    let policy = Policy::new([".json", ".txt"]).unwrap();
    let short =
        |name| decided(&policy, b"{\"a\": [1, ", Claim::new().file_name(name)).err().map(|it| it.reason().as_str());
    assert_eq!(["a.json", "a.txt"].map(short), [Some("cut"), None]);
    let wide = Vec::from_iter(format!("\u{FEFF}[{items}[]]").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!([0, 2].map(|lost| verdict(&wide[..wide.len() - lost])), ["ok", "cut"]);
}

#[test]
fn a_signature_and_text_is_no_image() {
    let text = b"<?php /* a marker */ ?> and some more text, so that every header is there";
    let signatures =
        ["FF0A", "FF4FFF51", "762F3101", "59A66A95", "49492A00", "FFD8FFE0", "13ABA15C", "384250530001000000000000"];
    let empty_headers = ["FFD8 FFC00002 FFDA0002", "89504E470D0A1A0A 00000000 49484452 A8A1AE0A 00000000 49444154"];
    for start in signatures.into_iter().chain(empty_headers) {
        let file = [&unhex(start)[..], text].concat();
        assert_eq!(
            (inspected(&file).format().as_str().split('/').next(), verdict(&file)),
            (Some("image"), "unread"),
            "{start}"
        );
    }
}

#[test]
fn an_empty_file_is_taken_only_as_what_may_be_empty() {
    let policy = Policy::new([".pdf", ".txt", ".csv", ".json", ".md", ".svg"]).unwrap();
    let reason = |name, claimed| {
        let claim = Claim::new().file_name(name).content_type(claimed);
        decided(&policy, b"", claim).map_or_else(|refused| refused.reason().as_str(), |_| "ok")
    };
    assert_eq!(["scan.pdf", "a.png", "a.json", "a.svg", "a.docx"].map(|name| reason(name, None)), ["empty"; 5]);
    assert_eq!(["a.txt", "a.csv", "a.md", "a.dat", "a"].map(|name| reason(name, None)), ["ok"; 5]);
    assert_eq!(["scan", "a.txt"].map(|name| reason(name, Some("application/pdf"))), ["empty", "ok"]);
}

#[test]
fn a_policy_may_permit_cut_files() {
    let (png, policy) = (file("still.png"), Policy::new(["web-image"]).unwrap());
    let cut = &png[..png.len() - 14];
    let refused = decided(&policy, cut, Claim::new()).unwrap_err();
    assert_eq!(refused.to_string(), "This file (PNG image) is incomplete. Upload it again.");
    assert!(decided(&policy.permit(Finding::Cut), cut, Claim::new()).unwrap().has(Finding::Cut));
}
