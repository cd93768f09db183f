//! Claims and allow-lists.

use mime_sniff::Agreement::{Agrees, Compatible, Contradicts, Unclaimed};
use mime_sniff::{AllowList, Claim, Essence, Format};

use super::by_extension;

const DOCX: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

#[test]
fn a_content_type() {
    let cases = [
        ("gz", "Application/X-GZIP; level=9", Agrees),
        ("weba", "audio/webm;codecs=\"opus,vorbis\"", Agrees),
        ("docx", "application/zip", Compatible),
        ("weba", "video/webm", Compatible),
        ("svg", "text/xml", Compatible),
        ("txt", "text/css", Compatible),
        ("txt", "text/x-rust", Compatible),
        ("csv", "text/markdown", Compatible),
        ("json", "application/problem+json", Compatible),
        ("bin", "application/x-unheard-of", Compatible),
        ("docm", DOCX, Contradicts),
        ("docm", "application/zip", Contradicts),
        ("svg", "text/plain", Contradicts),
        ("sh", "text/plain", Contradicts),
        ("sh", "text/css", Contradicts),
        ("zip", DOCX, Contradicts),
        ("webm", "audio/webm", Contradicts),
        ("txt", "text/html", Contradicts),
        ("txt", "text/pdf", Contradicts),
        ("bin", "image/png", Contradicts),
        ("bin", "application/x+xml", Contradicts),
        ("png", "image/x-unheard-of", Contradicts),
        ("png", "png", Contradicts),
        ("png", "image/png;a=b, text/html", Contradicts),
        ("exe", "application/octet-stream", Unclaimed),
        ("png", " ", Unclaimed),
    ];
    for (extension, claimed, expected) in cases {
        assert_eq!(
            by_extension(extension).check(Claim::new().content_type(claimed)),
            expected,
            "{extension} as {claimed}"
        );
    }
}

#[test]
fn a_file_name() {
    let cases = [
        ("jpg", r"C:\Photos.zip\A.JPEG", Agrees),
        ("gz", "a.tar.gz", Agrees),
        ("apng", "a.png", Agrees),
        ("docx", "a.zip", Compatible),
        ("txt", "main.rs", Compatible),
        ("txt", "README.md", Compatible),
        ("docm", "a.docx", Contradicts),
        ("vsdm", "a.vsdx", Contradicts),
        ("txt", "page.html. ", Contradicts),
        ("png", "a.png.php", Contradicts),
        ("png", "a.unheard", Contradicts),
        ("png", "a.d/photo", Unclaimed),
        ("png", "a.bin", Unclaimed),
    ];
    for (extension, name, expected) in cases {
        assert_eq!(by_extension(extension).check(Claim::new().file_name(name)), expected, "{extension} as {name}");
    }
}

#[test]
fn the_worse_of_both_counts() {
    let check = |claimed, name| by_extension("docx").check(Claim::new().content_type(claimed).file_name(name));
    assert_eq!(check(Some(DOCX), Some("a.pdf")), Contradicts);
    assert_eq!(check(Some("application/zip"), Some("a.docx")), Compatible);
    assert_eq!(check(Some("application/octet-stream"), Some("a.docx")), Agrees);
    assert_eq!(check(None, None), Unclaimed);
}

#[test]
fn a_list_takes_a_format_exactly() {
    let allows = |entry, extension| AllowList::new(&[entry]).unwrap().allows(by_extension(extension));
    assert!(
        allows(DOCX, "docx") && allows("audio/webm", "weba") && allows("audio/x-wav", "wav") && allows("*/*", "zip")
    );
    for (entry, extension) in [(DOCX, "docm"), ("audio/webm", "webm"), ("application/zip", "docx"), ("image/*", "svg")]
    {
        assert!(!allows(entry, extension), "{entry} admits {extension}");
    }
    assert!(["docm", "exe", "jar", "sh", "pdf", "html"].iter().all(|extension| !allows("*/*", extension)));
    assert!(AllowList::new(&["audio/webm"]).unwrap().allows(Essence::VIDEO_WEBM));
    assert_eq!(Format::from_name("audio/webm").and_then(Format::parent), Format::from_name("video/webm"));
}
