//! Each sign of a finding, and the honest files that come near one.

use mime_sniff::Finding::{self, Animated, Code, Cut, Encrypted, SecondFormat, Unread};
use support::build::compound::{presentation, sheet_record, slide_record, with_streams};
use support::build::zip::{STYLES, Style, TYPES, WORD, archive, numbers, types};
use support::unhex;

use super::{file, inspected};

#[track_caller]
fn has(file: &[u8], expected: &[Finding]) {
    let inspection = inspected(file);
    assert_eq!(Vec::from_iter(inspection.findings()), expected, "{}", inspection.format());
}

#[test]
fn no_whole_file_is_unread_or_a_second_format() {
    let odd = support::whole_files()
        .into_iter()
        .map(|file| (inspected(&file.bytes), file.name))
        .filter(|(it, _)| it.has(Unread) || it.has(SecondFormat));
    assert_eq!(odd.collect::<Vec<_>>(), []);
}

#[test]
fn code_in_office_packages() {
    let relationship =
        |kind| format!("<Relationship Type='http://schemas.microsoft.com/office/2006/relationships/{kind}'/>");
    for style in STYLES {
        let package = |listed: &str, name: &str, content: &str| {
            archive(&[(TYPES, &types(&[WORD, listed])), (name, content.as_bytes())], style)
        };
        has(&package("image/png", "word/media/a.png", ""), &[]);
        has(&package("application/vnd.ms-office.vbaProject", "word/a.xml", ""), &[Code]);
        for name in ["word/vbaProject.bin", "word/activeX/activeX1.xml", "word/embeddings/a.xlsm"] {
            has(&package("image/png", name, ""), &[Code]);
        }
        for listed in
            ["office.activeX+xml", "excel.macrosheet+xml", "excel.intlmacrosheet+xml", "excel.sheet.macroEnabled.12"]
        {
            has(&package(&format!("application/vnd.ms-{listed}"), "a", ""), &[Code]);
        }
        for kind in ["vbaProject", "xlMacrosheet", "xlIntlMacrosheet"] {
            has(&package("image/png", "word/_rels/document.xml.rels", &relationship(kind)), &[Code]);
        }
        has(&archive(&[("old/a.docm", b""), ("old/vbaProject.bin", b"")], style), &[]);
    }
}

#[test]
fn code_in_opendocument_and_epub() {
    let package =
        |kind: &str, name, content: &[u8]| archive(&[("mimetype", kind.as_bytes()), (name, content)], Style::Stored);
    for kind in ["oasis.opendocument.text", "oasis.opendocument.spreadsheet-template", "sun.xml.calc"] {
        let document = |name| package(&format!("application/vnd.{kind}"), name, b"");
        for name in ["Basic/Standard/Module1.xml", "Scripts/python/a.py", "Object 1/Basic/Standard/a.xml"] {
            has(&document(name), &[Code]);
        }
        for name in
            ["Basic/", "Basic/script-lc.xml", "Basic/script.xml", "Basic/Standard/script-lb.xml", "Pictures/Basic.png"]
        {
            has(&document(name), &[]);
        }
    }
    let book = |name, content| package("application/epub+zip", name, content);
    has(&book("OPS/a.js", b""), &[Code]);
    has(&book("OPS/book.opf", b"<item href='a.xhtml' properties='svg scripted'/>"), &[Code]);
    has(&book("book.opf", b"<item href='a' media-type='text/javascript'/>"), &[Code]);
    has(&book("book.opf", b"<item href='a.xhtml' properties='nav'/>"), &[]);
}

#[test]
fn code_in_flat_opendocument() {
    let flat = |prolog: &str, inside: &str| {
        format!(
            "<?xml version='1.0'?>{prolog}<o:document o:mimetype='application/vnd.oasis.opendocument.text'>{inside}"
        )
    };
    has(flat("", "<o:script><ooo:libraries/></o:script><p>The source-code</p>").as_bytes(), &[]);
    // Each start puts another byte of the tag at the end of a block.
    for len in (3980..4020).chain([1 << 20]) {
        for prefix in ["", "ooo:", &format!("{}:", "a".repeat(300))] {
            has(flat("", &format!("{}<{prefix}source-code\n>Sub Main", " ".repeat(len))).as_bytes(), &[Code]);
        }
    }
    has(flat("<!DOCTYPE a [<!ENTITY b '&#60;source-code/>'>]>", "&b;").as_bytes(), &[Unread]);
    for (inside, expected) in [("", &[][..]), ("<source-code>", &[Code])] {
        let text = format!("\u{FEFF}{}", flat("", inside));
        has(&Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)), expected);
    }
}

fn word(flags: u16) -> Vec<u8> {
    [&b"\xEC\xA5\xC1\0"[..], &[0; 6], &flags.to_le_bytes(), &[0; 5000]].concat()
}

fn workbook(records: &[(usize, &[u8])]) -> Vec<u8> {
    let all = [(0x809, &[0; 16][..])].into_iter().chain(records.iter().copied()).chain([(10, &[][..])]);
    all.flat_map(|(kind, content)| sheet_record(kind, content)).collect()
}

#[test]
fn code_and_passwords_in_word() {
    let document = |flags, other| with_streams(&[("WordDocument", &word(flags)), (other, b"")]);
    has(&document(0, "1Table"), &[]);
    has(&document(1 << 8, "1Table"), &[Encrypted]);
    for (flags, expected) in [(0, &[][..]), (1, &[Unread])] {
        has(&with_streams(&[("WordDocument", &numbers(&[(0xA5DC, 2), (104, 8), (flags, 2)]))]), expected);
    }
    for stream in [
        "Macros/VBA/dir",
        "Macros/a/_VBA_PROJECT",
        "ObjectPool/_1/\u{3}OCXNAME",
        "ObjectPool/_1/_VBA_PROJECT_CUR/VBA/dir",
    ] {
        has(&document(0, stream), &[Code]);
    }
    has(&with_streams(&[("VBA/dir", b"")]), &[Code]);
    has(&with_streams(&[("EncryptedPackage", b""), ("EncryptionInfo", b"")]), &[Encrypted]);
}

#[test]
fn code_and_passwords_in_excel() {
    // The first is in the mini stream, and the second spans many sectors.
    for filler in [0, 8000] {
        let book =
            |kind, content: &[u8]| with_streams(&[("Workbook", &workbook(&[(92, &vec![0; filler]), (kind, content)]))]);
        let sheet = |kind| book(133, &[0, 0, 0, 0, 2, kind, 0, 0]);
        [0, 2].into_iter().for_each(|kind| has(&sheet(kind), &[]));
        [1, 6].into_iter().for_each(|kind| has(&sheet(kind), &[Code]));
        let hidden = workbook(&[(133, &[34, 0, 0, 0, 0, 0])]);
        has(&with_streams(&[("Workbook", &[hidden, sheet_record(0x809, &[0, 6, 0x40, 0])].concat())]), &[Code]);
        has(&book(47, &[1, 0]), &[Encrypted]);
    }
    has(&with_streams(&[("Workbook", &workbook(&[])), ("Ctls", b"")]), &[Code]);
    has(&with_streams(&[("Workbook", &workbook(&[])[..20])]), &[Unread]);
    for (kind, expected) in [("1000", &[][..]), ("4000", &[Code]), ("0001", &[Unread])] {
        has(&unhex(&format!("0904 0600 0000 {kind} 0000 0A00 0000")), expected);
    }
}

#[test]
fn code_and_passwords_in_powerpoint() {
    let document = |inner: &[u8]| slide_record(0xF, 1000, &slide_record(0xF, 2000, inner));
    let vba =
        |has_macros| slide_record(0xF, 1023, &slide_record(2, 1024, &numbers(&[(1, 4), (has_macros, 4), (2, 4)])));
    let (plain, with_macros, slide) = (document(&vba(0)), document(&vba(1)), slide_record(0xF, 1006, &[0; 5000]));
    has(&presentation(&[(1, &plain)]), &[]);
    has(&presentation(&[(1, &with_macros)]), &[Code]);
    has(&presentation(&[(1, &plain), (1, &with_macros), (2, &slide)]), &[Code]);
    has(&presentation(&[(1, &with_macros), (2, &slide), (1, &plain)]), &[]);
    has(&presentation(&[(1, &document(&slide_record(0xF, 4078, &[])))]), &[Code]);
    has(&presentation(&[(1, &slide)]), &[Unread]);
    has(&presentation(&[(2, &plain)]), &[Unread]);
    let user = [&[0; 12][..], &0xF3D1_C4DF_u32.to_le_bytes()].concat();
    has(
        &with_streams(&[("PowerPoint Document", &[0xEE; 64]), ("Current User", &[user, vec![0; 4]].concat())]),
        &[Encrypted],
    );
}

#[test]
fn passwords_in_archives_and_pdf() {
    let mut locked = archive(&[("a.txt", b"secret")], Style::Stored);
    let central = locked.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    (locked[6], locked[central + 8]) = (1, 1);
    has(&locked, &[Encrypted]);
    let manifest = b"<manifest:file-entry><manifest:encryption-data manifest:checksum='a'/>";
    let document = [("mimetype", &b"application/vnd.oasis.opendocument.text"[..]), ("META-INF/manifest.xml", manifest)];
    has(&archive(&document, Style::Stored), &[Encrypted]);

    let pdf = |body: &str| format!("%PDF-1.7\n{body}\n{}startxref\n9\n%%EOF\n", "% filler\n".repeat(300)).into_bytes();
    has(&pdf("xref\n0 0\ntrailer <</Root 1 0 R/Encrypt 2 0 R>>"), &[Encrypted]);
    has(&pdf("3 0 obj <</Type/XRef/Encrypt 2 0 R>> stream\nendstream"), &[Encrypted]);
    has(&pdf("3 0 obj <</Type/XRef>> stream\n/Encrypt\nendstream"), &[]);
}

#[test]
fn a_second_format() {
    let jar = archive(&[("META-INF/MANIFEST.MF", b"Main-Class: A")], Style::Stored);
    let text = "A line of text.\n".repeat(1000).into_bytes();
    for first in [file("jfif.jpg"), file("tone.flac"), text] {
        has(&[&first[..], &jar].concat(), &[SecondFormat]);
        has(&[&first[..], &jar, &[0; 50_000]].concat(), &[SecondFormat]);
        has(&[&first[..], b"PK\x05\x06", &[1; 18]].concat(), &[]);
    }
    has(b"A PDF starts with %PDF-1.7, as a rule.", &[]);
    has(b"-----BEGIN CERTIFICATE-----\n%PDF-1.4\n1 0 obj <</Type/Catalog>> endobj", &[SecondFormat]);
    has(br#"{"a": "%PDF-1.4 1 0 obj <</Type/Catalog>> endobj"}"#, &[SecondFormat]);

    let themed = with_streams(&[
        ("WordDocument", &word(0)),
        ("Theme", &[b"a", &jar[..], &[0; 5000]].concat()),
        ("Data", b"%PDF-1.4"),
    ]);
    let attached = [b"%PDF-1.7\n1 0 obj <<>> stream\n", &jar[..], b"endstream\nstartxref"].concat();
    for container in [themed, attached] {
        has(&container, &[]);
        has(&[container, jar.clone()].concat(), &[SecondFormat]);
    }
    has(&archive(&[("a.pdf", b"%PDF-1.4"), ("b.jar", &jar)], Style::Stored), &[]);
}

#[test]
fn a_signature_with_nothing_valid_behind_it() {
    let starts = [
        "474946383961",
        "FFD8FFE0",
        "FFD8FFDA",
        "89504E470D0A1A0A",
        "52494646 20000000 57454250 56503820",
        "49492A00",
        "424D 0000000000000000 00000000 28000000",
        "00000018 66747970 68656963 00000000 6D696631 68656963",
        "00000018 66747970 61766966 00000000 6D696631 61766966",
        "504B0304",
    ];
    for start in starts {
        let file = [&unhex(start)[..], b"<?php echo 1; ?>\n".repeat(20).as_slice()].concat();
        assert!(inspected(&file).has(Unread), "{start}");
    }
    assert!(inspected(&unhex("89504E470D0A1A0A 00000000 49444154 00000000")).has(Unread));
}

#[test]
fn several_frames() {
    let (start, frame) =
        ("474946383961 0100 0100 80 00 00 000000 FFFFFF", "21F9 04 00000000 00 2C 00000000 0100 0100 00 02 02 4401 00");
    has(&unhex(&format!("{start} {frame} 3B")), &[]);
    has(&unhex(&format!("{start} {frame} {frame} 3B")), &[Animated]);
    let webp = |frames| {
        [&b"RIFF\0\0\0\0WEBPVP8X\x0A\0\0\0"[..], &[0; 10], &b"ANMF\x03\0\0\0abc\0".repeat(frames), &[0; 8]].concat()
    };
    has(&webp(1), &[]);
    has(&webp(2), &[Animated]);
    let png = |frames| {
        unhex(&format!(
            "89504E470D0A1A0A 0000000D 49484452 00000001 00000001 0800000000 00000000 00000008 6163544C {frames:08x} {:016} \
             00000001 49444154 78 00000000 00000000 49454E44 AE426082",
            0
        ))
    };
    has(&png(1), &[]);
    has(&png(2), &[Animated]);
}

#[test]
fn a_costly_file_is_read_to_its_end_or_is_unread() {
    for file in support::costly::inspected() {
        let inspection = inspected(&file.bytes);
        assert_eq!(inspection.format(), file.expected, "{}", file.name);
        // These are sound, and each of their bytes is read once.
        let is_sound = ["flat", "PowerPoint", "text"].iter().any(|sound| file.name.starts_with(sound));
        // How far these shrink, and so their budget, depends on the encoder that the features pick.
        let may_be_read = file.name.starts_with("package: text of t");
        assert!(
            (inspection.has(Unread) || inspection.has(Cut)) != is_sound || may_be_read,
            "{}: {inspection:?}",
            file.name
        );
    }
}

#[test]
fn charsets() {
    let long = "ü".repeat(20_000);
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let cases: [(&[u8], _); 8] = [
        (b"plain", Some("UTF-8")),
        (long.as_bytes(), Some("UTF-8")),
        (&[b"a", long.as_bytes()].concat(), Some("UTF-8")),
        (&[long.as_bytes(), b"caf\xE9 au lait"].concat(), None),
        (&wide("\u{FEFF}Zoë"), Some("UTF-16LE")),
        (b"\xFE\xFF\0a\0b", Some("UTF-16BE")),
        (b"\xFF\xFE\0\0a\0\0\0", Some("UTF-32LE")),
        (b"GIF89a", None),
    ];
    for (file, charset) in cases {
        assert_eq!(inspected(file).charset(), charset, "{}", file.len());
    }
}
