//! ZIP archives, written in each of the ways that the reader must follow.

use std::io::Write;

use super::{both, by_extension};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Stored,
    Deflated,
    Streamed,
    Zip64,
}

const STYLES: [Style; 4] = [Style::Stored, Style::Deflated, Style::Streamed, Style::Zip64];
const TYPES: &str = "[Content_Types].xml";
const WORD: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml";

/// Little-endian numbers, each with its length.
fn numbers(fields: &[(usize, usize)]) -> Vec<u8> {
    fields.iter().flat_map(|&(value, len)| (value as u128).to_le_bytes()[..len].to_vec()).collect()
}

/// The entries, and the directory that follows them.
fn halves(entries: &[(&str, &[u8])], style: Style) -> (Vec<u8>, Vec<u8>) {
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for &(name, content) in entries {
        let (mut data, mut method) = (content.to_vec(), 0);
        if style == Style::Deflated {
            let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), Default::default());
            encoder.write_all(content).unwrap();
            (data, method) = (encoder.finish().unwrap(), 8);
        }
        let narrow = |value| if style == Style::Zip64 { u32::MAX as usize } else { value };
        let wide = numbers(&[(1, 2), (24, 2), (content.len(), 8), (data.len(), 8), (body.len(), 8)]);
        let extra = if style == Style::Zip64 { wide } else { Vec::new() };
        let start = numbers(&[(20, 2), (if style == Style::Streamed { 8 } else { 0 }, 2), (method, 2), (0, 4)]);
        let sizes = numbers(&[(0, 4), (narrow(data.len()), 4), (narrow(content.len()), 4)]);
        let (lens, name) = (numbers(&[(name.len(), 2), (extra.len(), 2)]), name.as_bytes());
        let place = numbers(&[(0, 10), (narrow(body.len()), 4)]);
        directory.extend([b"PK\x01\x02\0\0", &start[..], &sizes, &lens, &place, name, &extra].concat());
        body.extend(match style {
            Style::Streamed => {
                [b"PK\x03\x04", &start[..], &[0; 12], &lens, name, &data, b"PK\x07\x08", &sizes].concat()
            }
            _ => [b"PK\x03\x04", &start[..], &sizes, &lens, name, &extra, &data].concat(),
        });
    }
    let (count, len, at) = (entries.len(), directory.len(), body.len());
    let mut place = numbers(&[(len, 4), (at, 4)]);
    if style == Style::Zip64 {
        directory.extend(
            [b"PK\x06\x06", &numbers(&[(44, 8), (0, 12), (count, 8), (count, 8), (len, 8), (at, 8)])[..]].concat(),
        );
        directory.extend([b"PK\x06\x07", &numbers(&[(0, 4), (at + len, 8), (1, 4)])[..]].concat());
        place = vec![0xFF; 8];
    }
    directory.extend([b"PK\x05\x06", &numbers(&[(0, 4), (count, 2), (count, 2)])[..], &place, b"\x02\0hi"].concat());
    (body, directory)
}

fn archive(entries: &[(&str, &[u8])], style: Style) -> Vec<u8> {
    <[_; 2]>::from(halves(entries, style)).concat()
}

fn types(listed: &[&str]) -> Vec<u8> {
    let overrides: String = listed.iter().map(|it| format!("<Override PartName=\"/a\" ContentType='{it}'/>")).collect();
    format!("<Types>{overrides}</Types>").into_bytes()
}

#[test]
fn each_kind_in_each_style_whole_and_without_its_directory() {
    let (word, show) = (types(&[WORD]), types(&["application/vnd.ms-powerpoint.slideshow.macroEnabled.main+xml"]));
    let renamed_project = types(&[WORD, "application/vnd.ms-office.vbaProject"]);
    let embedded = types(&[WORD, "application/vnd.ms-excel.sheet.macroEnabled.12"]);
    let utf_16: Vec<_> = renamed_project.iter().flat_map(|&byte| [byte, 0]).collect();
    let inner = archive(&[(TYPES, &word), ("word/document.xml", b"")], Style::Streamed);
    let filler = vec![b'x'; 20_000];
    type Entries<'a> = &'a [(&'a str, &'a [u8])];
    let cases: [(Entries<'_>, &str); 14] = [
        (&[("a.png", &filler), (TYPES, &word)], "docx"),
        (&[(TYPES, &embedded)], "docx"),
        (&[(TYPES, &word), ("a.png", &filler), ("WORD/vbaproject.BIN", b"")], "docm"),
        (&[(TYPES, &renamed_project)], "docm"),
        (&[(TYPES, &utf_16)], "docm"),
        (&[(TYPES, &show)], "ppsm"),
        (&[("a", &filler), ("mimetype", b"application/epub+zip\r\n")], "epub"),
        (&[("mimetype", b"application/vnd.oasis.opendocument.text-template")], "ott"),
        (&[("META-INF/MANIFEST.MF", b""), ("classes.dex", b""), ("AndroidManifest.xml", b"")], "apk"),
        (&[(TYPES, &word), ("META-INF/MANIFEST.MF", b"")], "jar"),
        (&[("Index/Document.iwa", b"\0\x20\0\0\x40\xF0\x30\x2A\x08\x01\x12\x26\x08\x90\x4E\x12\x03")], "pages"),
        (&[("doc.kml.bak", b""), ("old/word/document.xml", b"")], "zip"),
        (&[("a.docx", &inner)], "zip"),
        (&[("a.docx", &inner), ("mimetype", b"application/epub+zip")], "epub"),
    ];
    for (entries, extension) in cases {
        for style in STYLES {
            assert_eq!(both(&archive(entries, style)), by_extension(extension), "{style:?}");
            assert_eq!(both(&halves(entries, style).0), by_extension(extension), "{style:?}, cut");
        }
    }
}

#[test]
fn a_zip64_field_counts_among_the_extra_fields_and_not_in_the_comment() {
    let content = b"application/epub+zip";
    let book = |extra_len: usize| {
        let (body, mut directory) = halves(&[("mimetype", content)], Style::Zip64);
        // The same 28 bytes become an empty field, the ZIP64 field without the full size, and another empty field.
        let fields = numbers(&[(10, 4), (1, 2), (16, 2), (content.len(), 8), (0, 8), (10, 4)]);
        directory[24..34].copy_from_slice(&numbers(&[(content.len(), 4), (8, 2), (extra_len, 2), (28 - extra_len, 2)]));
        directory[54..82].copy_from_slice(&fields);
        both(&[body, directory].concat())
    };
    assert_eq!([book(28), book(4)], [by_extension("epub"), by_extension("zip")]);
}

#[test]
fn no_cut_of_a_document_with_macros_is_a_plain_one() {
    let listed = types(&[WORD, "application/vnd.ms-office.vbaProject"]);
    let (document, project, listed) =
        (("word/document.xml", &b"<w/>"[..]), ("word/vbaProject.bin", &b"x"[..]), (TYPES, &listed[..]));
    for style in STYLES {
        for file in [archive(&[document, listed, project], style), archive(&[document, project, listed], style)] {
            assert!((0..=file.len()).all(|len| both(&file[..len]) != by_extension("docx")), "{style:?}");
        }
    }
}

#[test]
fn what_cannot_be_read_to_its_end_stays_zip() {
    let word = types(&[WORD]);
    let behind = |count, last| {
        let name = "n".repeat(200);
        let entries = [vec![(TYPES, &word[..])], vec![(&name[..], &b""[..]); count], vec![(last, b"")]].concat();
        both(&archive(&entries, Style::Zip64))
    };
    assert_eq!(behind(20_000, "word/vbaProject.bin"), by_extension("docm"));
    assert_eq!(behind(20_000, "word/styles.xml"), by_extension("docx"));
    assert_eq!(behind(70_000, "word/vbaProject.bin"), "application/zip");

    let padded = [&word[..], &vec![b' '; 5 << 20]].concat();
    let escaped = types(&[WORD, "application/vnd.ms-office.&#118;baProject"]);
    for entries in [&[(TYPES, &padded[..])][..], &[(TYPES, &escaped)], &[(TYPES, &word), (TYPES, &word)]] {
        for style in [Style::Stored, Style::Deflated] {
            assert_eq!(both(&archive(entries, style)), "application/zip");
        }
    }
}

#[test]
fn a_directory_that_understates_its_length_hides_nothing() {
    let mut file = archive(&[(TYPES, &types(&[WORD])), ("word/vbaProject.bin", b"")], Style::Stored);
    let end = file.len() - 24;
    file[end + 8..end + 16].copy_from_slice(&numbers(&[(1, 2), (1, 2), (46 + TYPES.len(), 4)]));
    assert_eq!(both(&file), by_extension("docm"));
}

#[test]
fn comments_and_other_extra_fields_are_stepped_over() {
    let (name, word) = (TYPES.as_bytes(), types(&[WORD]));
    let other = numbers(&[(0x5455, 2), (5, 2), (1, 5)]);
    let extra = [other, numbers(&[(1, 2), (8, 2), (word.len(), 8)])].concat();
    let sizes = numbers(&[(0, 4), (u32::MAX as usize, 4), (word.len(), 4), (name.len(), 2), (extra.len(), 2)]);
    let body = [b"PK\x03\x04", &[0; 10][..], &sizes, name, &extra, &word].concat();
    let header = [b"PK\x01\x02", &[0; 12][..], &sizes, &numbers(&[(3, 2), (0, 12)]), name, &extra, b"abc"].concat();
    for (last, extension) in [("a", "docx"), ("vbaProject.bin", "docm")] {
        let (more_body, more) = halves(&[(last, b"")], Style::Stored);
        let directory = [&header, &more[..more.len() - 24]].concat();
        let place = numbers(&[(0, 8), (directory.len(), 4), (body.len(), 4), (60_000, 2)]);
        let file = [&body, &directory, &b"PK\x05\x06"[..], &place, &[b' '; 60_000]].concat();
        assert_eq!(both(&file), by_extension(extension));
        assert_eq!(both(&[body.clone(), more_body].concat()), by_extension(extension), "cut");
    }
}

#[test]
fn a_part_that_is_encrypted_or_has_two_methods_or_an_entity_proves_nothing() {
    let changed = |at: usize, byte| {
        let mut file = archive(&[(TYPES, &types(&[WORD]))], Style::Stored);
        file[at] = byte;
        both(&file)
    };
    assert_eq!(changed(6, 2), by_extension("docx"));
    assert_eq!([changed(6, 1), changed(8, 8)], ["application/zip"; 2]);
    let behind = |start: &[u8]| both(&archive(&[(TYPES, &[start, &types(&[WORD])].concat())], Style::Deflated));
    assert_eq!(
        [behind(b"<!DOCTYPE a [<!ENTITY b 'c'>]>"), behind(b"<!-- &amp; -->")],
        [by_extension("zip"), by_extension("docx")]
    );
}

#[test]
fn a_word_counts_across_the_end_of_a_block_or_of_the_window() {
    for (style, end) in [(Style::Stored, 8192), (Style::Deflated, 32_768), (Style::Deflated, 65_536)] {
        for spaces in (end - 220..end).step_by(7) {
            let listed = [vec![b' '; spaces], types(&[WORD])].concat();
            assert_eq!(both(&archive(&[(TYPES, &listed)], style)), by_extension("docx"), "{spaces}");
        }
    }
}

#[test]
fn a_cut_archive_may_be_split_and_have_wide_descriptors() {
    let word = types(&[WORD]);
    let first = halves(&[(TYPES, &word)], Style::Streamed).0;
    let wide = [&first[..first.len() - 8], &numbers(&[(word.len(), 8), (word.len(), 8)])].concat();
    let last = halves(&[("vbaProject.bin", b"")], Style::Streamed).0;
    for start in [[b"PK\x07\x08", &first[..]].concat(), wide] {
        assert_eq!(both(&[start, last.clone()].concat()), by_extension("docm"));
    }
}

#[test]
fn deflated_data_goes_on_from_block_to_block() {
    let mut rng = fastrand::Rng::with_seed(1);
    let listed = [Vec::from_iter((0..30_000).map(|_| rng.alphanumeric() as u8)), types(&[WORD])].concat();
    assert_eq!(both(&archive(&[(TYPES, &listed)], Style::Deflated)), by_extension("docx"));
}
