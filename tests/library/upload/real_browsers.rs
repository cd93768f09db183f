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
        let policy = Policy::new(["*/*", ".svg", ".html", ".xhtml", ".js"]).unwrap();
        let upload = policy.accept(body, Claim::new().file_name(name)).expect(name);
        let headers = upload.headers().map(|(name, value)| json!([name, value.to_string()])).collect();
        Self::new(name, body, headers, destination, expected)
    }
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

#[test]
#[ignore = "needs Chromium, Firefox, WebKitGTK, Python and a network namespace"]
fn images_show_and_sound_plays_and_nothing_runs() {
    let (visits, mut failures) = (visits(), Vec::new());
    for browser in Browser::all() {
        let rows = show(browser, &visits);
        assert_eq!(rows.len(), visits.len());
        for (visit, seen) in visits.iter().zip(rows) {
            if visit.expected.as_object().unwrap().iter().any(|(key, value)| seen[key] != *value) {
                failures.push(format!("{}: {}: {seen}", browser.name(), visit.name));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
