//! URLs, destinations and origins, against what the three browsers were seen to do.

use mime_sniff::browsers::{Audit, Browser, Destination, LoadsAs, Request};
use serde_json::Value;
use support::json_lines;

use crate::observations::{DESTINATIONS, Response, may_be_typed_by_name};

const NAVIGATION: &str = include_str!("../../data/browsers/navigation.jsonl");
const SUBRESOURCES: &str = include_str!("../../data/browsers/subresources.jsonl");

fn subresources() -> Vec<Value> {
    // The others are images and objects.
    let is_modelled = |row: &Value| DESTINATIONS.iter().any(|&(name, _)| row["as"] == name);
    let rows: Vec<_> = json_lines(SUBRESOURCES).into_iter().filter(is_modelled).collect();
    assert_eq!(rows.len(), 137);
    rows
}

#[test]
fn models_reproduce_every_navigation() {
    let rows = json_lines(NAVIGATION);
    assert_eq!(rows.len(), 676);
    let mut wrong = Vec::new();
    for row in &rows {
        let response = Response::new(row);
        for browser in Browser::all() {
            let (verdict, Some(seen)) = (response.audit().browser(browser), row.get(browser.name())) else { continue };
            let loads_as = match seen["loads_as"].as_str().unwrap() {
                "html" => LoadsAs::Html,
                "xml" => LoadsAs::Xml,
                "pdf" => LoadsAs::Pdf,
                _ => LoadsAs::Inactive,
            };
            // Its parts decide.
            let is_container = verdict.computed_type() == "multipart/x-mixed-replace" && verdict.is_active();
            let is_same_type = seen["type"].as_str().is_none_or(|seen| verdict.computed_type() == seen)
                || seen["iframe"]["type"].as_str().is_some_and(|seen| verdict.computed_type() == seen)
                || may_be_typed_by_name(browser, verdict, row);
            let is_warned = seen["download_opened_in_pdf_viewer"] != true || verdict.may_open_after_download();
            if !(is_container || verdict.loads_as() == loads_as && is_same_type && is_warned) {
                wrong.push(format!("{browser:?} says {verdict:?} for {} at {}: {seen}", row["headers"], row["path"]));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn models_reproduce_every_script_and_style_sheet() {
    for row in subresources() {
        let response = Response::new(&row);
        for browser in [Browser::CHROMIUM, Browser::FIREFOX] {
            let verdict = response.audit().browser(browser);
            assert_eq!(row[browser.name()]["loads"], verdict.is_active(), "{browser:?} says {verdict:?} for {row}");
        }
        assert_eq!(row["fetch_blocks"], !response.audit().standard().is_active(), "{row}");
    }
}

#[test]
#[cfg(feature = "alloc")]
fn the_standards_verdict_is_that_of_the_fetch_module() {
    for response in super::recorded_responses() {
        let extracted = mime_sniff::fetch::Extracted::from_headers(&response.headers);
        let is_blocked = |destination| {
            !Audit::for_request(Request::new().destination(destination), &response.headers, b"").standard().is_active()
        };
        assert_eq!(
            [Destination::Script, Destination::Style].map(is_blocked),
            [
                extracted.mime_type_blocks_script() || extracted.nosniff_blocks_script(),
                extracted.nosniff_blocks_style()
            ],
            "{:?}",
            response.headers
        );
    }
}

#[test]
fn no_destination_means_a_document_or_a_classic_script() {
    let mut only_scripts = 0;
    for row in json_lines(NAVIGATION).into_iter().chain(subresources()) {
        let response = Response::new(&row);
        let request = Request::default().cross_origin(row["cross_origin"] == true);
        let [either, document, script] =
            [request, request.destination(Destination::Document), request.destination(Destination::Script)]
                .map(|request| Audit::for_request(request, &response.headers, &response.body));
        assert_eq!(either.is_active(), document.is_active() || script.is_active(), "{row}");
        for engine in Browser::all().map(Some).chain([None]) {
            let [either, document, script] =
                [either, document, script].map(|audit| engine.map_or(audit.standard(), |it| audit.browser(it)));
            assert_eq!((either.computed_type(), either.loads_as()), (document.computed_type(), document.loads_as()));
            assert_eq!((either.runs_as_script(), document.runs_as_script()), (script.is_active(), false), "{row}");
        }
        only_scripts += usize::from(either.is_active() && !document.is_active());
    }
    assert!(only_scripts > 20, "{only_scripts}");
}

#[test]
fn a_verdict_that_some_name_would_change_says_so() {
    let mut changed = 0;
    for row in json_lines(NAVIGATION) {
        let response = Response::new(&row);
        let nameless = Audit::new(&response.headers, &response.body);
        for browser in Browser::all().filter(|&browser| !nameless.browser(browser).is_active()) {
            if row[browser.name()]["active"] == true {
                assert!(nameless.browser(browser).depends_on_url(), "{row}");
                changed += 1;
            }
        }
    }
    assert!(changed > 5, "{changed}");
    let text = Audit::new([("Content-Type", "text/plain")], b"hello");
    assert!(!Browser::all().any(|browser| text.browser(browser).depends_on_url()));
}

#[test]
fn only_the_end_of_the_path_counts_however_the_url_is_written() {
    let loads_as = |url| {
        let headers = [("Content-Type", "application/octet-stream")];
        Audit::for_request(Request::new().url(url).unwrap(), headers, b"").browser(Browser::FIREFOX).loads_as()
    };
    for url in [
        "a.pdf",
        "/x/é b.PDF",
        " HTTPS://user:word@example.org:8443/a.pdf?b.txt#c.txt\n",
        "example.org/a.pdf#page=2",
        "localhost:3000/a.pdf",
        "127.0.0.1:3000/a.pdf",
        "http://[::1]/a.pdf",
        "//example.org/a.pdf",
        r"http:\\example.org\a.pdf",
    ] {
        assert_eq!(loads_as(url), LoadsAs::Pdf, "{url}");
    }
    for url in ["https://a.pdf", "//a.pdf", "/get?name=a.pdf", "/#a.pdf", "/a.pdf/", "/a.pdf/..", "/a.pdf%20", "/%"] {
        assert_eq!(loads_as(url), LoadsAs::Inactive, "{url}");
    }
    assert_eq!(loads_as("/a%2Epdf"), LoadsAs::Unknown);
    for url in [" ", "http://", "https://?a", "file:///a.pdf", "data:,a", r"C:\a.pdf", "/a.p\tdf"] {
        assert!(Request::new().url(url).is_err(), "{url}");
    }
}

#[test]
fn a_response_that_is_shared_may_count_as_the_pages_own() {
    for (destination, content_type) in [(Destination::Script, "application/zip"), (Destination::StyleQuirks, "a/b")] {
        let loads_as = |name| {
            let request = Request::new().destination(destination).cross_origin(true);
            Audit::for_request(request, [("Content-Type", content_type), (name, "*")], b"")
                .browser(Browser::CHROMIUM)
                .loads_as()
        };
        assert_eq!(["X-Other", "Access-Control-Allow-Origin"].map(loads_as), [LoadsAs::Inactive, LoadsAs::Unknown]);
    }
}
