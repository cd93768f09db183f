//! `mime-sniff audit`, and `batch` with a browser's profile.

use serde_json::{Value, json};
use support::json_lines;

use crate::program::{self, Run};

/// Runs the program in a folder of these files. One named `stdin` is also its standard input.
fn run(files: &[(&str, &str)], args: &[&str]) -> Run {
    let input = files.iter().find(|(name, _)| *name == "stdin").map_or("", |(_, text)| text);
    program::run(support::folder(files).path(), args, input.as_bytes())
}

const MAIL: (&str, &str) = ("mail.txt", "<alice@example.org> wrote:");
const LOGO: (&str, &str) = ("logo.gif", "GIF89a");
const REPORT: (&str, &str) = ("report.pdf", "%PDF-1.7");

#[test]
fn the_guide_shows_the_table_as_it_is_printed() {
    let run = run(&[MAIL, LOGO, REPORT], &["audit", "mail.txt", "logo.gif", "report.pdf"]);
    assert_eq!((run.code, run.err.as_str()), (1, ""));
    let shown = format!("$ mime-sniff audit mail.txt logo.gif report.pdf\n{}```", run.out);
    assert!(include_str!("../../docs/serving-uploads.md").contains(&shown), "{shown}");
}

#[test]
fn json_gives_each_verdict_and_headers_that_pass_the_audit() {
    let found = run(&[MAIL], &["audit", "--json", "mail.txt"]);
    let [line] = &json_lines(&found.out)[..] else { panic!("{}", found.out) };
    assert_eq!((found.code, &line["path"], &line["active"]), (1, &json!("mail.txt"), &json!(true)));
    assert_eq!(
        line["standard"],
        json!({"type": "text/plain", "rule": "text", "active": false, "loads_as": "inactive"})
    );
    assert_eq!([&line["chromium"]["type"], &line["chromium"]["rule"]], ["text/html", "html-a"]);
    assert_eq!([&line["chromium"]["loads_as"], &line["firefox"]["loads_as"]], ["html", "inactive"]);

    let safe: Vec<(String, String)> = serde_json::from_value(line["safe_headers"].clone()).unwrap();
    let options: Vec<_> = safe.iter().map(|(name, value)| format!("--header={name}: {value}")).collect();
    let args: Vec<_> = ["audit", "--json", "mail.txt"].into_iter().chain(options.iter().map(String::as_str)).collect();
    let fixed = run(&[MAIL], &args);
    assert_eq!((fixed.code, &json_lines(&fixed.out)[0]["safe_headers"]), (0, &Value::Null));
}

#[test]
fn the_exit_status_follows_the_headers() {
    for (options, status) in [
        (&["--nosniff"][..], 0),
        (&["-t", "text/plain"], 1),
        (&["-t", "text/plain", "--as", "document"], 0),
        (&["-t", "text/plain", "--nosniff"], 0),
        (&["-t", "text/javascript", "--nosniff"], 1),
        (&["-t", "text/html", "-H", "Content-Disposition: attachment"], 1),
        (&["-t", "text/html garbage", "--nosniff"], 1),
        (&["-H", "Content-Type: text/html", "-t", "bogus", "--nosniff"], 1),
        (&["-t", "application/x-unknown-content-type", "-H", "Content-Encoding: gzip"], 1),
    ] {
        assert_eq!(run(&[MAIL], &[&["audit", "mail.txt"], options].concat()).code, status, "{options:?}");
    }
}

#[test]
fn an_unreadable_file_is_reported_and_the_rest_are_done() {
    let run = run(&[MAIL], &["audit", "missing", "mail.txt"]);
    assert_eq!(run.code, 2);
    assert!(run.err.contains("missing") && run.out.contains("1 of 1 active"), "{}{}", run.err, run.out);
}

#[test]
fn a_folder_larger_than_a_page_has_one_heading_and_every_file() {
    let names: Vec<_> = (0..450).map(|index| format!("uploads/{}/{index}", index % 3)).collect();
    let mut files: Vec<_> = names.iter().map(|name| (name.as_str(), LOGO.1)).collect();
    files[7].1 = MAIL.1;
    let run = run(&files, &["audit", "--as", "document", "-r", "uploads"]);
    let count = |start| run.out.lines().filter(|line| line.starts_with(start)).count();
    assert_eq!((run.code, ["VERDICT", "ACTIVE", "inactive", "1 of 450 active"].map(count)), (1, [1, 1, 449, 1]));
}

#[test]
fn without_a_url_it_says_when_the_name_decides() {
    let args = ["audit", "--as", "document", "-t", "application/octet-stream", "report.pdf"];
    let with = |more: &[&str]| run(&[REPORT], &[&args[..], more].concat());
    with(&[]).expect(0, &["application/octet-stream ~", "~ depends on the name", "report.pdf: may be active"]);
    let line = &json_lines(&with(&["--json"]).out)[0];
    let depends = [&line["depends_on_url"], &line["firefox"]["depends_on_url"], &line["chromium"]["depends_on_url"]];
    assert_eq!(depends, [true, true, false]);

    for settled in [["-H", "Content-Disposition: attachment"], ["--url", "/files/17"]] {
        let run = with(&settled);
        assert!(run.code == 0 && run.err.is_empty() && !run.out.contains('~'), "{run:?}");
    }
    with(&["--url", " HTTPS://example.org/a.PDF?v=1#top "]).expect(1, &["url-file-name"]);
    with(&["--url", "a.pdf", "-H", "Content-Disposition: attachment"]).expect(0, &["stream ^", "^ may open"]);
}

#[test]
fn with_no_destination_the_table_says_whether_it_is_a_document_or_a_script() {
    for (options, row, scripts) in [
        ("-t text/plain", "ACTIVE script text/plain s text/plain s text/plain s text/plain s - 1", 4),
        ("-t text/html", "ACTIVE document,script text/html ! s", 4),
        ("-t text/html --nosniff", "ACTIVE document text/html ! text/html !", 0),
        ("-t text/csv", "inactive - text/csv text/csv", 0),
        ("--engine firefox", "ACTIVE script text/plain s text/html ! s", 4),
    ] {
        let args: Vec<_> = ["audit", "mail.txt"].into_iter().chain(options.split(' ')).collect();
        let table = run(&[MAIL], &args);
        let words: Vec<_> = table.out.lines().nth(1).unwrap().split_whitespace().collect();
        assert!(words.join(" ").starts_with(row), "{}", table.out);
        assert_eq!(table.out.contains("\ns runs as a script"), scripts > 0);

        let line = &json_lines(&run(&[MAIL], &[&args[..], &["--json"]].concat()).out)[0];
        assert_eq!(line["runs_as_script"].as_array().unwrap().len(), scripts, "{options}");
        assert_eq!((line["active"] == true, table.code == 1), (row.starts_with("ACTIVE"), row.starts_with("ACTIVE")));
    }
}

#[test]
fn as_asks_about_scripts_and_style_sheets() {
    for (options, expected) in [
        ("-t text/plain --as script", ["script"; 4]),
        ("-t text/plain --as SCRIPT --nosniff", ["inactive"; 4]),
        ("-t application/zip --as script --cross-origin", ["script", "inactive", "inactive", "script"]),
        ("-t text/plain --as worker", ["script", "script", "inactive", "inactive"]),
        ("-t text/javascript --as module", ["script"; 4]),
        ("-t text/plain --as style", ["style", "inactive", "inactive", "inactive"]),
        ("-t text/plain --as style-quirks", ["style"; 4]),
        ("-t text/plain --as document --cross-origin", ["inactive"; 4]),
    ] {
        let args: Vec<_> = ["audit", "--json", "mail.txt"].into_iter().chain(options.split(' ')).collect();
        let run = run(&[MAIL], &args);
        let line = &json_lines(&run.out)[0];
        assert_eq!(["standard", "chromium", "firefox", "webkit"].map(|name| &line[name]["loads_as"]), expected);
        assert_eq!(run.code, i32::from(expected != ["inactive"; 4]), "{options}");
    }
    run(&[MAIL], &["audit", "--as", "script", "mail.txt"]).expect(1, &["  - !  ", "! runs as a script"]);
}

#[test]
fn engine_chooses_whose_verdicts_count() {
    let kml = |more: &[&str]| {
        run(
            &[MAIL],
            &[&["audit", "-t", "application/vnd.google-earth.kml+xml", "--nosniff", "mail.txt"], more].concat(),
        )
    };
    kml(&[]).expect(1, &["ACTIVE (standard only)", "1 by the standard only"]);
    kml(&["--engine", "Chromium, firefox", "--engine", "webkit"]).expect(0, &["\nnot counted", "0 of 1 active"]);
    kml(&["--engine", "firefox", "--engine", "STANDARD"]).expect(1, &[]);
    let line = &json_lines(&kml(&["--engine", "webkit", "--json"]).out)[0];
    assert_eq!([&line["active"], &line["standard_only"], &line["standard"]["active"]], [false, true, true]);

    let status = |engine| run(&[MAIL], &["audit", "--as", "document", "--engine", engine, "mail.txt"]).code;
    assert_eq!(["standard", "chromium", "firefox", "webkit"].map(status), [0, 1, 0, 0]);
}

#[test]
fn a_bad_request_is_refused_before_any_verdict() {
    for (options, parts) in [
        (&["--url", ""][..], &["--url", "empty"][..]),
        (&["--url", "file:///a.pdf"], &["--url 'file:///a.pdf'", "only http"]),
        (&["--url", "https://"], &["no host"]),
        (&["--url", "/a\x1B[2J"], &["control character"]),
        (&["--engine", "safari"], &["--engine", "safari", "standard, chromium, firefox, webkit"]),
        (&["--as", "image"], &["--as", "style-quirks"]),
        (&["--cross-origin"], &["--as"]),
    ] {
        let run = run(&[MAIL], &[&["audit", "mail.txt"], options].concat());
        assert!(run.expect(2, parts).out.is_empty() && !run.err.contains('\x1B'), "{run:?}");
    }
}

#[test]
#[cfg(unix)]
fn names_and_headers_cannot_drive_the_terminal_or_forge_a_line() {
    let name = "a\x1B[2J\ninactive\u{9B}\u{202E}";
    for format in [&[][..], &["--json"]] {
        let run = run(&[(name, MAIL.1)], &[&["audit", "-t", "text/\x1B[2J\u{9B}\ninactive", name], format].concat());
        assert_eq!(run.code, 1);
        assert!(!run.out.contains(['\x1B', '\u{9B}', '\u{202E}']), "{:?}", run.out);
        assert!(!run.out.lines().any(|line| line.starts_with("inactive")), "{:?}", run.out);
    }
}

#[test]
fn batch_gives_each_browsers_observed_types() {
    let observed = include_str!("../data/browsers/observed.jsonl");
    for name in ["chromium", "firefox"] {
        let run = run(&[("stdin", observed)], &["batch", "--profile", name]);
        let computed: Vec<_> = json_lines(&run.out).iter().map(|answer| answer["type"].clone()).collect();
        let type_in = |row: &Value| row.get(format!("{name}_download_type")).unwrap_or(&row[name]).clone();
        assert_eq!((run.code, computed), (0, json_lines(observed).iter().map(type_in).collect()));
    }
}

#[test]
fn batch_refuses_a_context_that_no_browser_is_modelled_in() {
    let lines = "{\"body_hex\": \"\", \"context\": \"image\"}\n{\"body_hex\": \"3c61\"}\n";
    let run = run(&[("stdin", lines)], &["batch", "--profile", "chromium"]);
    let answers = json_lines(&run.out);
    assert!(run.code == 2 && answers[0]["error"].as_str().unwrap().contains("browsing context"));
    assert_eq!(answers[1], json!({"type": "text/html", "rule": "html-a"}));
}
