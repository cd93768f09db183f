//! The sizes of images, the limits on bytes and pixels, and what a list tells of itself.

use std::convert::Infallible;

use mime_sniff::{Claim, Policy, ReadAt, Reason};
use support::build::zip::{Style, TYPES, WORD, archive, types};
use support::unhex;

use super::{decided, file, inspected};

fn images() -> Policy {
    Policy::new(["image/*", ".svg", ".txt"]).unwrap()
}

/// The least `max_pixels` under which the file is taken is `pixels`.
#[track_caller]
fn assert_takes(file: &[u8], dimensions: (u32, u32), pixels: u64) {
    let decide = |limit| decided(&images().max_pixels(limit), file, Claim::new());
    assert_eq!(decide(pixels).unwrap().dimensions(), Some(dimensions));
    let refused = decide(pixels - 1).unwrap_err();
    assert_eq!((refused.reason(), refused.limit()), (Reason::TooManyPixels, Some(pixels - 1)));
}

#[test]
fn sizes_of_real_encoders_files() {
    let samples = std::fs::read_dir(support::project("tests/data/samples/whole")).unwrap();
    let names = samples.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    // Each was made from the same picture.
    let sizes =
        Vec::from_iter(names.filter(|it| it.starts_with("odd")).map(|it| (inspected(&file(&it)).dimensions(), it)));
    assert!(sizes.len() > 20 && sizes.iter().all(|(size, _)| *size == Some((37, 23))), "{sizes:?}");
}

#[test]
fn the_limit_goes_by_the_largest_size_that_a_file_states() {
    let gif_frame = |size| unhex(&format!("2C 0100 0100 {size} 00 02 02 4401 00"));
    let gif = [unhex("474946383961 0300 0200 000000"), gif_frame("0100 0100"), gif_frame("6300 0900"), unhex("3B")];
    assert_takes(&gif.concat(), (3, 2), 100 * 10);

    let png_header = |size| unhex(&format!("0000000D 49484452 {size} 0800000000 00000000"));
    let image = unhex("00000001 49444154 78 00000000  00000000 49454E44 AE426082");
    let png =
        [unhex("89504E470D0A1A0A"), png_header("00000001 00000001"), png_header("00000064 0000000A"), image].concat();
    assert_takes(&png, (100, 10), 1000);
    // The icon's list says 16 by 16.
    let icon = [unhex("00000100 0100  10100000 01002000 01000000 16000000"), png].concat();
    assert_takes(&icon, (100, 10), 1000);

    let page = |size: [&str; 2], next| {
        unhex(&format!("0200 0001 0300 01000000 {} 0101 0300 01000000 {} {next}", size[0], size[1]))
    };
    // The second page leads back to the first.
    let pages = [page(["03000000", "02000000"], "26000000"), page(["64000000", "0A000000"], "08000000")];
    assert_takes(&[unhex("49492A00 08000000"), pages.concat()].concat(), (3, 2), 1000);

    let canvas = "56503858 0A000000 00000000 020000 010000";
    assert_takes(
        &unhex(&format!("52494646 24000000 57454250 {canvas} 5650384C 05000000 2F 63400200 00")),
        (3, 2),
        1000,
    );
}

#[test]
fn only_a_caller_who_sets_the_limit_refuses_images_of_unknown_size() {
    let decide = |policy: Policy, bytes: &[u8]| decided(&policy, bytes, Claim::new()).map(|it| it.dimensions());
    assert_eq!(decide(images(), &file("picture.exr")), Ok(None));
    let refused = decide(images().max_pixels(50_000_000), &file("picture.exr")).unwrap_err();
    assert_eq!((refused.reason(), refused.dimensions()), (Reason::TooManyPixels, None));
    assert!(
        refused.to_string().ends_with("cannot be told. Save it as JPEG or PNG. At most 50 million pixels are allowed.")
    );
    assert_eq!([&b"<svg/>"[..], b"text"].map(|bytes| decide(images().max_pixels(1), bytes)), [Ok(None); 2]);
}

#[test]
fn the_usual_limit_is_the_square_of_16_383() {
    let gif = |width| unhex(&format!("474946383961 {width} FF3F 000000 2C 0000 0000 0100 0100 00 02 02 4401 00 3B"));
    let limits = ["FF3F", "0040"].map(|width| decided(&images(), &gif(width), Claim::new()).err().map(|it| it.limit()));
    assert_eq!(limits, [None, Some(Some(16_383 * 16_383))]);
}

/// Text without an end, which notes how far it was read.
struct Endless(u64);

impl ReadAt for Endless {
    type Error = Infallible;

    fn size(&mut self) -> Result<u64, Infallible> {
        panic!("a stream would be drained for its size");
    }

    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, Infallible> {
        self.0 = self.0.max(offset + buffer.len() as u64);
        buffer.fill(b'a');
        Ok(buffer.len())
    }
}

#[test]
fn a_file_that_is_too_large_is_read_no_further() {
    for (limit, said) in
        [(0, "0 bytes are"), (1500, "1500 bytes are"), (10 << 20, "10 MiB is"), (10_000_000, "10 MB is")]
    {
        let (policy, mut stream) = (images().max_bytes(limit), Endless(0));
        let Ok(decision) = policy.accept_at(&mut stream, Claim::new());
        let refused = decision.unwrap_err();
        assert_eq!((refused.reason(), refused.limit(), stream.0), (Reason::TooLarge, Some(limit), limit + 1));
        assert_eq!(refused.to_string(), format!("This file is too large. At most {said} allowed."));
    }
    let png = file("still.png");
    let decide = |limit| decided(&images().max_bytes(limit), &png, Claim::new()).map(drop).map_err(|it| it.format());
    assert_eq!([decide(png.len() as u64), decide(u64::MAX)], [Ok(()); 2]);
    assert_eq!(decide(png.len() as u64 - 1).unwrap_err(), "image/png");
}

#[test]
fn groups_admit_no_svg_and_no_macros() {
    let extensions = |group| Vec::from_iter(Policy::new([group]).unwrap().extensions());
    let has = |group, wanted: &str| wanted.split(' ').map(|it| extensions(group).contains(&it)).collect::<Vec<_>>();
    assert_eq!(has("web-image", "jpg jpeg png webp avif svg heic"), [true, true, true, true, true, false, false]);
    assert_eq!(has("Photo", "jpg heic tif dng svg dwg"), [true, true, true, true, false, false]);
    assert_eq!(has("office", "docx xls odp docm xlsb pdf"), [true, true, true, false, false, false]);
    let all = extensions("*/*");
    assert_eq!(all.len(), std::collections::BTreeSet::from_iter(&all).len());
    assert!(Policy::new(["web-images"]).unwrap_err().cause().contains("a group such as `web-image`"));
}

#[test]
fn a_refusal_says_what_is_allowed() {
    let allowed = |list: &[&str]| {
        let sentence = decided(&Policy::new(list).unwrap(), b"#!/bin/sh\n", Claim::new()).unwrap_err().to_string();
        sentence.split_once(" here. Allowed: ").unwrap().1.to_owned()
    };
    assert_eq!(allowed(&[".pdf"]), ".pdf.");
    assert_eq!(
        allowed(&[".jpeg", "image/jpeg", "video/*", ".docx"]),
        ".jpg, video files that cannot run code and .docx."
    );
    assert!(allowed(&["photo"]).starts_with(".jpg, .png, .gif") && allowed(&["photo"]).ends_with(" and others."));
}

#[test]
fn a_container_of_which_no_kind_is_admitted_is_read_only_briefly() {
    let listed = types(&[WORD]);
    let document =
        |pictures| archive(&[vec![(TYPES, &listed[..])], vec![("a.png", &b""[..]); pictures]].concat(), Style::Stored);
    let named = |policy: &Policy, pictures| policy.accept(&document(pictures), Claim::new()).unwrap_err().format();
    assert_eq!([100, 60_000].map(|it| named(&Policy::new(["photo"]).unwrap(), it).extensions()[0]), ["docx", "zip"]);
    assert_eq!(named(&Policy::new([".xlsx"]).unwrap(), 60_000).extensions()[0], "docx");
    // Its first format is MP3.
    assert!(decided(&Policy::new(["audio/wav"]).unwrap(), &file("id3.wav"), Claim::new()).is_ok());
}
