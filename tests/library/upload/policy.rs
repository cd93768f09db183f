//! Lists, the steps of a decision, and the headers of an upload.

use std::io::{self, Cursor, Read, Seek};

use mime_sniff::browsers::{Audit, serving_headers};
use mime_sniff::{Claim, Finding, Identifier, Policy, inspect};
use support::build::compound::with_streams;

use super::{decided, file, header};

/// The format that it is taken as, or the reason.
#[track_caller]
fn verdict(policy: &Policy, file: &[u8], name: &str) -> &'static str {
    decided(policy, file, Claim::new().file_name(name))
        .map_or_else(|it| it.reason().as_str(), |it| it.format().as_str())
}

fn list(entries: &str) -> Policy {
    Policy::new(entries.split(' ')).unwrap()
}

#[test]
fn an_entry_that_names_nothing_is_an_error() {
    for entry in ["", "png", "image/pgn", ".qqq", "imag/*", "*/png", "image/*g", "image/png,image/gif", "*.png"] {
        let error = Policy::new(["image/gif", entry]).unwrap_err();
        assert!(error.index() == 1 && error.to_string().contains("index 1"), "{entry}");
    }
    assert!(Policy::new([""; 0]).is_err());
    for entry in [" IMAGE/JPEG ", ".JPG", "image/pjpeg", "image/jpeg; q=1"] {
        assert_eq!(verdict(&Policy::new([entry]).unwrap(), &file("jfif.jpg"), ""), "image/jpeg");
    }
}

#[test]
fn no_wildcard_admits_a_format_that_can_run_code() {
    let policy = list("*/*");
    for sample in support::whole_files() {
        let upload = decided(&policy, &sample.bytes, Claim::new().file_name(&*sample.name));
        let hides_code =
            |it: mime_sniff::Accepted| it.format().can_run_code() || inspect(&sample.bytes).format().can_run_code();
        assert!(!upload.is_ok_and(hides_code), "{}", sample.name);
    }
}

#[test]
fn a_file_is_taken_as_the_first_format_that_the_list_admits() {
    let table = b"a,b,c\n1,2,3\n4,5,6\n";
    assert_eq!(verdict(&list("text/*"), table, "blob"), "text/csv");
    assert_eq!(verdict(&list(".csv"), table, "a.txt"), "text/csv");
    assert_eq!(verdict(&list("text/plain"), table, "a.csv"), "text/plain");
    assert_eq!(verdict(&list("text/*"), b"Hello", "a.md"), "text/markdown");
    assert_eq!(verdict(&list("text/plain"), b"Hello", "a.md"), "text/plain");
    assert_eq!(verdict(&list(".zip"), &file("plain-document-1"), "a.xlsx"), "not-allowed");
    assert_eq!(verdict(&list(".zip"), &file("plain-document-1"), "a.zip"), "application/zip");
    for name in ["a.zip", "a.xlsx", "a.xlsm"] {
        assert_eq!(verdict(&list(".zip .xlsx"), &file("macros-1"), name), "not-allowed");
    }
    assert_eq!(verdict(&list("text/plain"), b"<script>1</script>", "a.txt"), "not-allowed");
}

#[test]
fn the_sender_knows_better_than_a_guess() {
    for (name, claimed, expected) in [
        ("a.txt", None, "text/plain"),
        ("a.log", Some("text/csv"), "text/plain"),
        ("blob", Some("text/plain"), "text/plain"),
        ("a.csv", Some("text/plain"), "text/csv"),
    ] {
        let claim = Claim::new().file_name(name).content_type(claimed);
        assert_eq!(decided(&list(".txt .csv"), b"a,b,c\n1,2,3\n", claim).unwrap().format(), expected, "{name}");
    }
    assert_eq!(verdict(&list(".txt .json"), b"{}", "a.txt"), "application/json");
}

#[test]
fn a_kind_that_shares_its_parents_extension_needs_no_name() {
    for name in ["blob", "a.png", "a.jpg"] {
        assert_eq!(verdict(&list("image/png"), &file("animated.png"), name), "image/png");
    }
    assert_eq!(verdict(&list("application/json"), &file("place.geojson"), "blob"), "application/json");
    assert_eq!(verdict(&list("application/zip"), &file("plain-document-1"), "blob"), "not-allowed");
}

#[test]
fn a_name_makes_no_json_of_other_text() {
    for text in [
        "id,city\n1,Oslo\n2,Lima\n",
        "name: a\nitems:\n  - b: 1\n",
        "Some words.",
        "[1] A note.",
        "\"Hi,\" she said.",
        "# Title",
    ] {
        for name in ["a.json", "a.jsonl", "a.geojson"] {
            assert_eq!(verdict(&list(".json .jsonl"), text.as_bytes(), name), "not-allowed", "{text}");
        }
    }
    for text in
        ["// It's a list.\n[1, 2,]\n", "{\n  /* a } */ \"a\": \"\\\"}\", b: NaN\n} // c", "-1.5\n", "\"a b\"", "null"]
    {
        assert_eq!(verdict(&list(".json"), text.as_bytes(), "a.json"), "application/json", "{text}");
    }
}

#[test]
fn sylk_must_be_named_by_the_list_and_by_its_sender() {
    let sheet = b"ID;X\nO;E\nNN;NAuto_open;ER1C1\nC;X1;Y1;K0;EHALT()\nE\n";
    for name in ["a.slk", "a.csv", "a.txt", "blob"] {
        assert_eq!(verdict(&list("text/* .csv .txt"), sheet, name), "not-allowed");
    }
    assert_eq!(verdict(&list(".csv .slk"), sheet, "a.csv"), "disguised");
    assert_eq!(verdict(&list(".slk"), sheet, "a.slk"), "text/spreadsheet");
}

#[test]
fn text_that_starts_as_a_page_does_is_a_download() {
    let served = |name, text: &str| {
        let upload = decided(&list(".txt .md"), text.as_bytes(), Claim::new().file_name(name)).unwrap();
        let is_download = header(&upload, "Content-Disposition").unwrap().starts_with("attachment;");
        assert_eq!(header(&upload, "Content-Security-Policy").is_some(), is_download);
        assert!(header(&upload, "Content-Type").unwrap().starts_with("text/"));
        is_download
    };
    assert!(served("a.txt", "<alice> hi") && served("a.txt", "\x0B<!--note-->") && served("a.md", "<bob@example.org>"));
    assert!(served("a.md", "<p align='center'>Logo</p>\n\n# Title\n"));
    assert!(!served("a.md", "<img src='logo.png'>\n\n# Title\n") && !served("a.txt", "<joe> hi"));
}

#[test]
fn a_name_must_not_hide_code() {
    assert_eq!(verdict(&list("image/* .svg"), b"<svg/>", "a.png"), "disguised");
    assert_eq!(verdict(&list("image/* .svg"), b"<svg/>", ""), "image/svg+xml");
    assert_eq!(verdict(&list(".xlsx .xlsm"), &file("macros-1"), "a.xlsx"), "disguised");

    let document = |other| with_streams(&[("WordDocument", &[0; 16]), (other, b"")]);
    let lenient = list(".doc .docx").permit(Finding::Code);
    assert_eq!(verdict(&lenient, &document("1Table"), "a.docx"), "application/msword");
    assert_eq!(verdict(&lenient, &document("Macros/VBA/dir"), "a.docx"), "disguised");
    assert_eq!(verdict(&lenient, &document("Macros/VBA/dir"), "a.doc"), "application/msword");
    assert_eq!(verdict(&list(".doc"), &document("Macros/VBA/dir"), "a.doc"), "code");
}

#[test]
fn findings_can_be_permitted_and_refused() {
    let (images, animation) = (list("image/*"), file("animated-1"));
    assert_eq!(verdict(&images.clone().refuse(Finding::Animated), &animation, ""), "animated");
    assert_eq!(verdict(&images.clone().permit(Finding::SecondFormat), &file("second-format-1"), ""), "image/jpeg");
    assert_eq!(verdict(&images.refuse(Finding::Unread).permit(Finding::Unread), b"GIF89a", ""), "unread");
    assert_eq!(verdict(&list(".pdf").refuse(Finding::Encrypted), &file("encrypted-pdf-1"), ""), "encrypted");
    assert_eq!(verdict(&list(".xlsm").refuse(Finding::Code), &file("macros-1"), ""), "code");

    let locked = decided(
        &list(".docx").permit(Finding::Encrypted),
        &file("encrypted-ooxml-1"),
        Claim::new().file_name("a.docx"),
    );
    assert_eq!(locked.unwrap().file_name(), "a.docx");
}

#[test]
fn a_refusal_that_the_start_settles_reads_no_further() {
    struct StartOnly(Cursor<Vec<u8>>);
    impl Read for StartOnly {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            if self.0.position() > 10_000 { Err(io::Error::other("too far")) } else { self.0.read(buffer) }
        }
    }
    impl Seek for StartOnly {
        fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }
    let photo = || StartOnly(Cursor::new([file("jfif.jpg"), vec![0; 1 << 20]].concat()));
    assert!(list(".pdf").accept_reader(photo(), Claim::new()).unwrap().is_err());
    assert_eq!(list(".jpg").accept_reader(photo(), Claim::new()).unwrap_err().to_string(), "too far");
}

#[test]
fn all_three_ways_to_headers_agree() {
    let everything = Policy::new(Identifier::BUILT_IN.formats()).unwrap();
    let everything = Finding::ALL.into_iter().fold(everything, Policy::permit);
    for sample in support::whole_files() {
        let (inspection, upload) = (inspect(&sample.bytes), everything.accept(&sample.bytes, Claim::new()).unwrap());
        let safe: Vec<_> =
            Audit::new([("a", "b")], &sample.bytes).safe_headers().map(|(name, it)| (name, it.to_owned())).collect();
        assert_eq!(safe, Vec::from_iter(inspection.serving_headers(None).map(|(name, it)| (name, it.to_string()))));
        if !inspection.format().is_text() {
            assert_eq!(safe[0].1, serving_headers(inspection.format(), None).next().unwrap().1.to_string());
        }
        if inspection.format() != "image/svg+xml" {
            assert_eq!(header(&upload, "Content-Type").unwrap(), safe[0].1, "{}", sample.name);
        }
    }
}

#[test]
fn an_image_keeps_its_type_and_a_pdf_only_if_asked() {
    let upload = |file: &[u8]| list(".svg .pdf .html").accept(file, Claim::new()).unwrap();
    let logo = upload(b"<svg/>");
    assert_eq!(header(&logo, "Content-Type").unwrap(), "image/svg+xml");
    assert_eq!(header(&logo, "Content-Disposition").unwrap(), "attachment; filename=\"upload.svg\"");
    assert!(header(&logo, "Content-Security-Policy").unwrap().starts_with("sandbox; default-src 'none'"));

    let previewed = |file| upload(file).preview_headers().map(|(_, value)| value.to_string()).collect::<Vec<_>>();
    assert_eq!(header(&upload(b"%PDF-1.7\n%%EOF"), "Content-Type").unwrap(), "application/octet-stream");
    assert_eq!(previewed(b"%PDF-1.7\n%%EOF"), ["application/pdf", "nosniff", "inline; filename=\"upload.pdf\""]);
    let sandbox = header(&logo, "Content-Security-Policy").unwrap();
    let download = ["application/octet-stream", "nosniff", "attachment; filename=\"upload.html\"", &sandbox];
    assert_eq!(previewed(b"<html>"), download);
}
