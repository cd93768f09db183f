//! What wget, curl and Chromium really write, when they fetch the pages of `scripts/responses/website.py`.

use std::process::Command;

use super::*;

/// A PNG that is labelled as plain text, and one that is labelled as HTML.
const IMAGES: [&str; 2] = [
    "application/octet-stream null image/png contradicts false read",
    "text/html null image/png contradicts true read",
];

/// Has a client write its files, and gives a way to the answers for each.
fn recording(client: &str) -> impl Fn(&str) -> Vec<Value> + use<> {
    let (folder, script) = (support::folder(&[]), support::project("scripts/responses/record.py"));
    assert!(Command::new("python3").arg(script).arg(client).arg(folder.path()).status().unwrap().success());
    move |file| answers(&std::fs::read(folder.path().join(file)).unwrap(), 0, &[])
}

/// The last page is a redirect to the first.
#[track_caller]
fn assert_pages(answers: &[Value], is_followed: bool, images: [&str; 2]) {
    let mut expected = vec![AS_PAGE; 7];
    expected.extend([
        "text/html KOI8-R text/html unclaimed true read",
        "image/gif null image/gif contradicts false read",
        images[0],
        images[1],
        "text/plain null inode/x-empty unclaimed false read",
    ]);
    expected.extend(is_followed.then_some(AS_PAGE));
    assert_eq!(answers.iter().map(verdict).collect::<Vec<_>>(), expected);
    assert_eq!(answers[11]["status"], 302);
}

#[test]
#[ignore = "needs wget, Python and a network namespace"]
fn a_warc_from_wget() {
    let answers = recording("wget")("wget.warc.gz");
    assert_pages(&answers, true, IMAGES);
    assert!(column(&answers, &["url"]).iter().all(|url| url.starts_with("http://127.0.0.1:")));
}

#[test]
#[ignore = "needs curl, Python and a network namespace"]
fn each_way_that_curl_prints() {
    let answers = recording("curl");
    for name in ["as-sent", "compressed", "raw", "followed"] {
        assert_pages(&answers(&format!("{name}.http")), name == "followed", IMAGES);
    }
    assert_eq!(column(&answers("heads.http")[..11], &["format", "agreement", "body"]), ["null null missing"; 11]);
}

#[test]
#[ignore = "needs Chromium, Python and a network namespace"]
fn a_har_from_chromium() {
    // Chromium exports those images as text, which loses their bytes.
    let images = ["null windows-1252 null null true missing", "text/html null null null true missing"];
    assert_pages(&recording("chromium")("chromium.har"), true, images);
}
