//! Accepted uploads, served with their headers to Chromium, Firefox and WebKitGTK.

use std::io::{Seek, Write};
use std::process::{Command, Stdio};

use mime_sniff::browsers::Browser;
use mime_sniff::{Claim, Policy};
use serde_json::{Value, json};

use super::file;

/// The server puts a URL in the place of `BEACON`, and notes whether it is asked for.
const SCRIPT: &str = "{ const call = new XMLHttpRequest(); call.open('GET', 'BEACON', false); call.send(); }";
const SVG: &str = "svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'";

/// A response, how a page uses it, and the keys that `show.py` must then report.
struct Visit {
    name: String,
    request: Value,
    expected: Value,
}

impl Visit {
    fn new(name: &str, body: &[u8], headers: Value, destination: &str, expected: Value) -> Self {
        let body_hex = String::from_iter(body.iter().map(|byte| format!("{byte:02x}")));
        let request = json!({ "headers": headers, "body_hex": body_hex, "as": destination });
        Self { name: format!("{name} as {destination}, with {headers}"), request, expected }
    }

    fn of_upload(name: &str, body: &[u8], destination: &str, expected: Value) -> Self {
        Self::new(name, body, json!(headers(name, body)), destination, expected)
    }
}

fn headers(name: &str, body: &[u8]) -> Vec<(&'static str, String)> {
    let policy = Policy::new(["*/*", ".svg", ".html", ".xhtml", ".js"]).unwrap();
    let upload = policy.accept(body, Claim::new().file_name(name)).expect(name);
    upload.headers().map(|(name, value)| (name, value.to_string())).collect()
}

/// An object store keeps only the type and the disposition. A framework may overwrite just those two.
fn visits_with_half_the_headers() -> Vec<Visit> {
    let (script, mut visits) = (format!("<script>{SCRIPT}</script>"), Vec::new());
    for (name, body, guessed_type) in [
        ("a.html", format!("<!DOCTYPE html>{script}"), Some("text/html")),
        ("a.svg", format!("<{SVG}>{script}</svg>"), Some("image/svg+xml")),
        (
            "a.xhtml",
            format!("<html xmlns='http://www.w3.org/1999/xhtml'>{script}</html>"),
            Some("application/xhtml+xml"),
        ),
        // WebKitGTK sniffs `text/plain` that has a vertical tab, and its doctype needs no space.
        ("blob", format!("<!DOCTYPEhtml>\x0B{script}"), Some("text/plain")),
        ("a.md", format!("<p>\x0B{script}"), None),
        // The script is too far in for the file to be called a page.
        ("a.txt", format!("<alice> hi\x0B{}{script}", " ".repeat(9000)), None),
    ] {
        let is_kept = |(name, _): &(&str, String)| ["Content-Type", "Content-Disposition"].contains(name);
        let (kept, mut others): (Vec<_>, Vec<_>) = headers(name, body.as_bytes()).into_iter().partition(is_kept);
        let guessed = Vec::from_iter(guessed_type.map(|it| ("Content-Type", String::from(it))));
        // Each runs in some browser with the guessed type alone, so the beacon works.
        visits.push(Visit::new(name, body.as_bytes(), json!(guessed), "document", json!({})));
        others.extend(guessed);
        for half in [kept, others] {
            for destination in ["document", "iframe"] {
                visits.push(Visit::new(name, body.as_bytes(), json!(half), destination, json!({ "ran": false })));
            }
        }
    }
    visits
}

fn visits() -> Vec<Visit> {
    let mut visits = Vec::new();
    for (destination, names) in [
        ("img", "still.png animated.png jfif.jpg gif87a.gif lossy.webp graph.svg"),
        ("audio", "sox.wav short.mp3 short.ogg short.flac"),
    ] {
        let shown = |name| Visit::of_upload(name, &file(name), destination, json!({ "loads": true }));
        visits.extend(names.split(' ').map(shown));
    }
    let wide = Vec::from_iter("\u{FEFF}Grüße".encode_utf16().flat_map(u16::to_le_bytes));
    for body in ["Grüße".as_bytes(), &wide] {
        visits.push(Visit::of_upload("a.txt", body, "document", json!({ "text": "Grüße" })));
    }
    #[cfg(feature = "charset")]
    for (charset, text) in super::charsets::TEXTS {
        let body = super::charsets::encoded(charset, text);
        visits.push(Visit::of_upload("a.txt", &body, "document", json!({ "text": text })));
    }

    let xhtml = format!("<html xmlns='http://www.w3.org/1999/xhtml'><script>{SCRIPT}</script></html>");
    for (name, body, careless_type, way_to_run) in [
        ("a.svg", format!("<{SVG}><script>{SCRIPT}</script></svg>"), "image/svg+xml", "document"),
        ("a.html", format!("<!DOCTYPE html><script>{SCRIPT}</script>"), "text/html", "iframe"),
        ("a.xhtml", xhtml, "application/xhtml+xml", "document"),
        ("a.js", SCRIPT.into(), "text/javascript", "script"),
        ("a.txt", SCRIPT.into(), "text/plain", "script"),
    ] {
        // Served carelessly, each does run. So the beacon works.
        let careless = json!([["Content-Type", careless_type]]);
        visits.push(Visit::new(name, body.as_bytes(), careless, way_to_run, json!({ "ran": true })));
        for destination in ["document", "iframe", "script", "img"] {
            visits.push(Visit::of_upload(name, body.as_bytes(), destination, json!({ "ran": false })));
        }
    }
    visits
}

fn show(browser: Browser, visits: &[Visit]) -> Vec<Value> {
    let mut input = tempfile::tempfile().unwrap();
    visits.iter().for_each(|visit| writeln!(input, "{}", visit.request).unwrap());
    input.rewind().unwrap();
    let mut python = Command::new("python3");
    python.arg(support::project("scripts/browsers/show.py")).arg(browser.name());
    let output = python.stdin(input).stderr(Stdio::inherit()).output().expect("python3 is on PATH");
    assert!(output.status.success(), "could not drive {}", browser.name());
    support::json_lines(str::from_utf8(&output.stdout).unwrap())
}

/// Gives each browser's rows, once they are as expected.
fn check(visits: &[Visit]) -> Vec<Vec<Value>> {
    let (runs, mut failures) = (Vec::from_iter(Browser::all().map(|browser| show(browser, visits))), Vec::new());
    for (browser, rows) in Browser::all().zip(&runs) {
        assert_eq!(rows.len(), visits.len());
        for (visit, seen) in visits.iter().zip(rows) {
            if visit.expected.as_object().unwrap().iter().any(|(key, value)| seen[key] != *value) {
                failures.push(format!("{}: {}: {seen}", browser.name(), visit.name));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    runs
}

#[test]
#[ignore = "needs Chromium, Firefox, WebKitGTK, Python and a network namespace"]
fn images_show_and_sound_plays_and_nothing_runs() {
    check(&visits());
}

#[test]
#[ignore = "needs Chromium, Firefox, WebKitGTK, Python and a network namespace"]
fn no_document_runs_with_half_the_headers() {
    let visits = visits_with_half_the_headers();
    let runs = check(&visits);
    for (index, control) in visits.iter().enumerate().filter(|(_, visit)| visit.expected == json!({})) {
        assert!(runs.iter().any(|rows| rows[index]["ran"] == true), "{} runs nowhere", control.name);
    }
}
