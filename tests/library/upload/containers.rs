//! A container is taken only if it is proved clean, and a refusal says truly what was found.

use std::io::Write;

use flate2::write::{GzEncoder, ZlibEncoder};
use mime_sniff::Cause::{self, Ambiguous, Broken, TooComplex, Unsupported};
use mime_sniff::{Claim, Finding, Policy};
use support::build::compound::{presentation, sheet_record, slide_record, with_streams};
use support::build::zip::{STYLES, Style, TYPES, WORD, archive, halves, numbers, relationships, types};

use super::{decided, file, inspected};

/// `clean`, or else the sentence of the refusal.
#[track_caller]
fn verdict(extension: &str, file: &[u8]) -> String {
    let (policy, name) = (Policy::new([format!(".{extension}")]).unwrap(), format!("a.{extension}"));
    decided(&policy, file, Claim::new().file_name(&*name))
        .map_or_else(|refused| refused.to_string(), |_| "clean".into())
}

#[track_caller]
fn says(extension: &str, file: &[u8], words: &str) {
    let verdict = verdict(extension, file);
    assert!(verdict.contains(words), "{words:?} is not in {verdict:?}");
}

#[track_caller]
fn unread(extension: &str, file: &[u8], cause: Cause) {
    let refused = decided(&Policy::new([format!(".{extension}")]).unwrap(), file, Claim::new()).unwrap_err();
    assert_eq!(
        (refused.reason().as_str(), refused.cause(), inspected(file).cause()),
        ("unread", Some(cause), Some(cause))
    );
    assert!(!refused.to_string().contains("ZIP"), "{refused}");
}

fn docx(name: &str, content: &[u8]) -> Vec<u8> {
    archive(&[(TYPES, &types(&[WORD])), (name, content)], Style::Deflated)
}

fn odt(name: &str, content: &[u8]) -> Vec<u8> {
    archive(&[("mimetype", b"application/vnd.oasis.opendocument.text"), (name, content)], Style::Deflated)
}

fn doc(name: &str, content: &[u8]) -> Vec<u8> {
    with_streams(&[("WordDocument", &[b"\xEC\xA5\xC1\0", &[0; 5000][..]].concat()), (name, content)])
}

fn jar() -> Vec<u8> {
    archive(&[("META-INF/MANIFEST.MF", b"Main-Class: A")], Style::Stored)
}

fn wide(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

const SETTINGS: &str = "word/_rels/settings.xml.rels";

#[test]
fn relationships_are_parsed() {
    let real = "<Relationship Type='a/attachedTemplate' Target='https://example.org/a.dotm'/>";
    let spellings = [
        real.replace("Rel", &format!("{}:Rel", "p".repeat(300))),
        real.replace("'a/", &format!("\n= '{}a/", " ".repeat(5000))).replace("=\n", "\n"),
        real.replace("Template", &format!("&#x{:0300x};empl&#97;te", b'T')),
        format!("<!-- <![CDATA[ --><?a <!-- ?><![CDATA[<!--]]]><!DOCTYPE a SYSTEM '<!--['>{real}"),
        format!("\u{FEFF}<?xml version='1.0' encoding='ISO-8859-15'?>{real}"),
    ];
    let padded = (1990..2060).map(|len| format!("<a>{}{real}", " ".repeat(len)));
    let in_utf_16 = [wide(real, u16::to_le_bytes), wide(&format!("\u{FEFF}{real}"), u16::to_be_bytes)];
    for part in spellings.into_iter().chain(padded).map(String::into_bytes).chain(in_utf_16) {
        says("docx", &docx(SETTINGS, &part), "template from another computer");
    }
    let links = relationships([("hyperlink", format!("https://example.org/{}&#39;/vbaProject", "a".repeat(300)))]);
    for part in [format!("<!--{real}-->").into_bytes(), format!("<![CDATA[{real}]]>").into(), links] {
        says("docx", &docx("word/_rels/document.xml.rels", &part), "clean");
    }
}

#[test]
fn xml_that_is_not_understood_is_unread() {
    let declared = |label| format!("<?xml version='1.0' encoding='{label}'?><a/>").into_bytes();
    let utf_32 = b"<a/>".iter().flat_map(|&byte| [byte, 0, 0, 0]).collect();
    let others = [utf_32, b"\x4C\x6F\xA7\x94".into(), b"<!DOCTYPE a [<!ATTLIST a b CDATA 'c'>]><a/>".into()];
    for part in ["UTF-7", "ISO-2022-JP", "Shift_JIS", "cp037"].map(declared).into_iter().chain(others) {
        unread("docx", &docx(SETTINGS, &part), Unsupported);
        unread("odt", &odt("styles.xml", &part), Unsupported);
    }
    let switched = [declared("UTF-16"), wide("<b/>", u16::to_le_bytes)].concat();
    for part in
        [&b"<Relationship Type='a"[..], b"<Relationship Type='&a;'/>", b"<Relationship Type=a/>", b"<!--", &switched]
    {
        unread("docx", &docx(SETTINGS, part), Broken);
    }
    unread("docx", &docx(SETTINGS, b"<Relationship Type='a' b:Type='c'/>"), Ambiguous);
    unread("docx", &docx(SETTINGS, &[&b"<a>"[..], &vec![b' '; 200 << 20]].concat()), TooComplex);
}

#[test]
fn a_template_is_code_if_it_is_on_another_host() {
    let local =
        [r"file:///C:\a.dotm", r"C:\a.dot", "Normal.dotm", "file://localhost/Users/a", "Mac%20HD:Users:a", "/a/b"];
    let remote =
        [r"\\h\a", r"file:///\\h\a", "file://h/a", "HTTP://h/a", "%68ttp://h", "http:h", "//h/a", "mhtml:http://h"];
    for (path, words) in local.map(|it| (it, "clean")).into_iter().chain(remote.map(|it| (it, "template"))) {
        says("docx", &docx(SETTINGS, &relationships([("attachedTemplate", path.into())])), words);
        says(
            "xml",
            format!("<?xml version='1.0'?><w:wordDocument><w:attachedTemplate w:val='{path}'/>").as_bytes(),
            words,
        );
        let escaped = path.replace('\\', r"\\").replace('h', r"\'68").replace(':', r"\u-65478?");
        says("rtf", format!(r"{{\rtf1{{\*\template {escaped}}}a}}").as_bytes(), words);
        let strings = [numbers(&[(0xFFFF, 2), (18, 6), (path.len(), 2)]), wide(path, u16::to_le_bytes)].concat();
        let start = [&b"\xEC\xA5\xC1\0"[..], &[0; 410], &numbers(&[(strings.len(), 4)])].concat();
        says("doc", &with_streams(&[("WordDocument", &start), ("0Table", &strings)]), words);
    }
}

#[test]
fn a_package_in_pieces_is_no_bare_archive() {
    for name in ["[Content_Types].xml/[0].last.piece", "_rels/.rels/[0].last.piece"] {
        let package = archive(&[(name, b"<a/>"), ("xl/workbook.xml", b"<a/>")], Style::Deflated);
        unread("zip", &package, Unsupported);
        unread("doc", &doc("ObjectPool/_1/Package", &package), Unsupported);
    }
    says("xps", &file("zip-based-4"), "clean");
    unread("doc", &doc("ObjectPool/_1/Package", &file("zip-based-4")), Unsupported);
}

#[test]
fn an_embedded_document_gets_the_checks_of_its_own_format() {
    let native = |start: &[u8]| with_streams(&[("\u{1}Ole10Native", &[&[9, 0, 0, 0], start].concat())]);
    let macro_sheet = [sheet_record(0x809, &[0; 16]), sheet_record(133, &[0, 0, 0, 0, 0, 1]), sheet_record(10, &[])];
    let mut rng = fastrand::Rng::with_seed(1);
    let filler = Vec::from_iter((0..300_000).map(|_| rng.alphabetic() as u8));
    let cases = [
        (native(b"BM picture"), "clean"),
        (with_streams(&[("Equation Native", b"x")]), "clean"),
        (docx("word/a.xml", &filler), "clean"),
        (doc("Data", &filler), "clean"),
        (native(b"\x02\0a.bat"), "embedded program"),
        (doc("Macros/VBA/dir", &filler), "embedded document"),
        (doc("a", b"\x01\x4F\xB0\0Attribut\0e VB_Nam\0e"), "embedded document"),
        (with_streams(&[("Workbook", &macro_sheet.concat())]), "embedded document"),
        (
            archive(&[("a", &filler), (TYPES, &types(&[WORD])), ("vbaProject.bin", b"")], Style::Stored),
            "embedded document",
        ),
        (odt("Basic/a/b.xml", b""), "embedded document"),
        (br"{\rtf1{\object}}".into(), "embedded document"),
        (with_streams(&[("EncryptedPackage", b"a")]), "cannot be checked"),
    ];
    for (inner, words) in cases {
        let mut deflated = ZlibEncoder::new(numbers(&[(inner.len(), 4)]), Default::default());
        deflated.write_all(&inner).unwrap();
        let document = slide_record(0xF, 1000, &slide_record(0, 1001, &[]));
        for object in [slide_record(0, 4113, &inner), slide_record(0x10, 4113, &deflated.finish().unwrap())] {
            says("ppt", &presentation(&[(2, &object), (1, &document)]), words);
        }
        for style in STYLES {
            says("docx", &archive(&[(TYPES, &types(&[WORD])), ("any/name.png", &inner)], style), words);
        }
        says("odt", &odt("Object 1", &inner), words);
        says("doc", &doc("ObjectPool/_1/Package", &inner), words);
        says("docx", &docx("a.bin", &with_streams(&[("Package", &inner)])), words);
        says("zip", &archive(&[("a.doc", &inner)], Style::Deflated), "clean");
    }
    let nested = |depth| (0..depth).fold(docx("a", b""), |inner, _| docx("a", &inner));
    says("docx", &nested(3), "clean");
    unread("docx", &nested(4), TooComplex);
}

#[test]
fn a_package_that_opens_as_two_things_gets_the_checks_of_both() {
    let (word, kind) = (types(&[WORD]), b"application/vnd.oasis.opendocument.text");
    for (name, words) in [("Basic/a/b.xml", "macros or scripts"), ("word/activeX/a", "form controls"), ("a", "clean")] {
        says("docx", &archive(&[("mimetype", kind), (TYPES, &word), (name, b"")], Style::Stored), words);
    }
    let macro_sheet = [sheet_record(133, &[0, 0, 0, 0, 0, 1]), sheet_record(10, &[])].concat();
    says("doc", &doc("Book", &macro_sheet), "macro sheet");
}

#[test]
fn scripts_stand_anywhere_in_opendocument() {
    let flat = "<?xml version='1.0'?><o:document o:mimetype='application/vnd.oasis.opendocument.text'>";
    let cases = [
        ("<s:event-listener s:language='ooo:script' x:href='a'/>", "scripts"),
        ("<t:script s:language='JavaScript'>a</t:script>", "scripts"),
        ("<p:event-listener p:action='execute'/>", "scripts"),
        ("<p:event-listener p:action='next-page'/><o:script s:language='ooo:Basic'/>", "clean"),
    ];
    for (xml, words) in cases {
        says("odt", &odt("Object 1/styles.xml", xml.as_bytes()), words);
        says("fodt", [flat, xml].concat().as_bytes(), words);
    }
    says("odt", &odt("Basic/Standard/script-lb.xml", b"<s:module>Sub A</s:module>"), "scripts");
    unread("fodt", [flat, "<d:object-ole/>"].concat().as_bytes(), Unsupported);
}

#[test]
fn an_epub_leads_to_its_package_documents() {
    let book = |path: &str, name: &str, item: &str| {
        let container = format!("<rootfile full-path='first.opf'/><rootfile full-path='{path}'/>");
        let first = b"<description>a scripted drama</description>";
        let entries = [("META-INF/container.xml", container.as_bytes()), ("first.opf", first), (name, item.as_bytes())];
        archive(
            &[&[("mimetype", &b"application/epub+zip"[..])], &entries[..], &[("a.png", b"\x89PNG")]].concat(),
            Style::Stored,
        )
    };
    for (path, name) in [("b.xml", "b.xml"), ("./a/../My%20Book#c", "my book"), ("%62", "b")] {
        says("epub", &book(path, name, "<item properties='nav\nscripted'/>"), "scripts");
        says("epub", &book(path, name, "<item properties='nav' id='scripted'/>"), "clean");
    }
}

#[test]
fn a_package_that_programs_read_differently_is_ambiguous() {
    let word = types(&[WORD]);
    let entries = [(TYPES, &word[..]), ("word/a.bin", b"")];
    let (body, directory) = halves(&entries, Style::Stored);
    let renamed = halves(&[entries[0], ("word/b.bin", b"")], Style::Stored).0;
    let mut shorter = halves(&entries[..1], Style::Stored).1;
    let start_at = shorter.len() - 8;
    shorter[start_at..start_at + 4].copy_from_slice(&numbers(&[(body.len(), 4)]));
    // The plain record of this ZIP64 archive leads to its second header.
    let mut two = archive(&entries, Style::Zip64);
    let (second, end) = (two.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap(), two.len() - 12);
    two[end..end + 8].copy_from_slice(&numbers(&[(1, 4), (second, 4)]));
    for file in [[renamed, directory].concat(), [body, shorter].concat(), two] {
        unread("docx", &file, Ambiguous);
    }
}

#[test]
fn a_compound_name_goes_by_its_length() {
    let mut file = doc("Macros/VBA/dirX", b"");
    says("doc", &file, "clean");
    let at = file.windows(8).position(|it| it == wide("dirX", u16::to_le_bytes)).unwrap();
    file[at + 64] = 8;
    says("doc", &file, "macro project, which may be empty");
    says("doc", &doc("Macros/VBA/d\u{131}r", b""), "macro project");
}

#[test]
fn objects_in_rtf_and_macros_in_words_other_forms() {
    for inside in [r"{\object\objemb}", r"{\*\objdata 01}", r"\bin1 \\object", r"\'a\\object"] {
        says("rtf", format!(r"{{\rtf1 {inside}}}").as_bytes(), "embedded object");
    }
    says("rtf", br"{\rtf1 C:\\object\\objdata \objattph\'e4}", "clean");

    let word = |inside| format!("<?xml version='1.0'?><w:wordDocument><w:binData w:name='a.png'>{inside}</w:binData>");
    says("xml", word("\n QWN0!aXZl&#84;WltZQAAAfAE").as_bytes(), "macro project");
    unread("xml", word("QWN0<!---->aXZlTWltZQAAAfAE").as_bytes(), Unsupported);
    // A name that is too long to be read whole could end as any other.
    let long = "w".repeat(300);
    let prefixed = format!("<?xml version='1.0'?><{long}:wordDocument><{long}:binData>QWN0aXZlTWltZQAAAfAE");
    unread("xml", prefixed.as_bytes(), Unsupported);
    says("xml", word("iVBORw0KGgoAAAANSUhEUg").as_bytes(), "clean");
    says("xml", b"<?xml version='1.0'?><!DOCTYPE a [<!ENTITY b 'c'>]><a><source-code>&b;</source-code></a>", "clean");

    let mail = |body| format!("From: a@example.org\nSubject: b\n\n--B\nContent-Type: a/b;\n c=d\n{body}\n--B--\n");
    for body in ["\nQWN0aXZlTWltZQAAAfAE", "QWN0\n\naXZl !\nTWltZQAAAfAE", "\n=41ctive=\nMime=00=00=01"] {
        says("eml", mail(body).as_bytes(), "macro project");
    }
    says("eml", mail("\nActiveMime is a format.").as_bytes(), "clean");
}

#[test]
fn an_archive_counts_unless_the_files_own_structure_holds_it() {
    let jar = &jar()[..];
    let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::none());
    gzip.write_all(jar).unwrap();
    let mut tar = [
        b"a.jar",
        &[0; 119][..],
        format!("{:011o}\0", jar.len()).as_bytes(),
        &[0; 12],
        &[b' '; 8],
        &[0; 101],
        b"ustar\x0000",
        &[0; 247],
    ]
    .concat();
    let sum = format!("{:06o}\0", tar.iter().copied().map(u32::from).sum::<u32>());
    tar[148..155].copy_from_slice(sum.as_bytes());
    let rar_4 = numbers(&[(0, 2), (0x74, 1), (0x8000, 2), (11, 2), (jar.len(), 4)]);
    let rar_5 = [0, 0, 0, 0, 4, 2, 2, jar.len() as u8 | 0x80, (jar.len() >> 7) as u8];
    let palm =
        numbers(&[(0x0200, 2), (94_u32.swap_bytes() as usize, 8), ((94 + jar.len() as u32).swap_bytes() as usize, 8)]);
    let holders = [
        ("pdf", [b"%PDF-1.7\n1 0 obj <<>> stream\n", jar, b"\nendstream\ntrailer<<>>startxref\n0\n%%EOF"].concat()),
        ("doc", doc("1Table", &[b"theme", jar].concat())),
        ("doc", doc("1Table", &[&[0; 9000], jar].concat())),
        ("gz", gzip.finish().unwrap()),
        ("tar", [&tar, jar, &vec![0; 1536 - jar.len()]].concat()),
        ("7z", [&b"7z\xBC\xAF\x27\x1C\0\x04"[..], &numbers(&[(0, 4), (jar.len(), 8), (1, 12)]), jar, b"\x01"].concat()),
        ("rar", [&b"Rar!\x1A\x07\0"[..], &rar_4, jar, b"\0\0\x7B\0\0\x07\0"].concat()),
        ("rar", [&b"Rar!\x1A\x07\x01\0"[..], &rar_5, jar, b"\0\0\0\0\x03\x05\0\0"].concat()),
        ("mobi", [&[1; 60][..], b"BOOKMOBI", &[0; 8], &palm, jar, b"last"].concat()),
    ];
    for (extension, holder) in holders {
        assert_eq!(verdict(extension, &holder), "clean", "{extension}");
        for tail in [&b""[..], b"\0", b"\nendstream\nstartxref\n0\n%%EOF", &[0; 70_000]] {
            says(extension, &[&holder, jar, tail].concat(), "also a ZIP archive");
        }
    }
}

#[test]
fn a_pdf_needs_an_object() {
    let jpeg = |comment: &str| {
        [&b"\xFF\xD8\xFF\xFE\0"[..], &[comment.len() as u8 + 2], comment.as_bytes(), &file("jfif.jpg")[2..]].concat()
    };
    says("jpg", &jpeg("from %PDF-1.4, 2 3 objects"), "clean");
    says("txt", b"if data.startswith('%PDF'):\n    n = 1 % 2\nobj = None\n", "clean");
    for object in ["1 0 obj", "1\r0obj<<", "1 % a\n0 %b\r obj"] {
        says("jpg", &jpeg(&format!("%PDF-9 {object}")), "also a PDF");
        says("jpg", &[&jpeg("%PDF")[..], &[0; 200_000], object.as_bytes()].concat(), "also a PDF");
    }
    let pdf = b"%PDF-1.4\n1 0 obj";
    says("docx", &archive(&[("a", pdf), (TYPES, &types(&[WORD]))], Style::Stored), "also a PDF");
    says("zip", &archive(&[("a.pdf", pdf)], Style::Stored), "clean");
}

#[test]
fn a_finding_that_a_policy_refuses_must_be_ruled_out() {
    let policy = |finding| Policy::new([".pdf", ".gif"]).unwrap().refuse(finding);
    let refusal = |finding, file: &[u8]| decided(&policy(finding), file, Claim::new()).unwrap_err();
    let restricted =
        format!("%PDF-1.7\nxref\ntrailer<</ID({})/Encr#79pt 1 0 R>>\nstartxref\n9\n%%EOF", "a".repeat(2000));
    assert!(refusal(Finding::Encrypted, restricted.as_bytes()).to_string().contains("limits on printing"));
    let without_trailer = b"%PDF-1.7\n%%EOF\n";
    says("pdf", without_trailer, "clean");
    assert_eq!(refusal(Finding::Encrypted, without_trailer).cause(), Some(Broken));
}

#[test]
fn large_honest_files_are_clean() {
    for (extension, build) in support::large::FILES {
        assert_eq!(verdict(extension, &build(1)), "clean", "{extension}");
    }
}

#[test]
#[ignore = "needs a GiB of memory"]
fn and_so_are_those_of_ten_times_the_size() {
    for (extension, build) in support::large::FILES {
        assert_eq!(verdict(extension, &build(10)), "clean", "{extension}");
    }
}
