//! `mime-sniff batch`

use serde_json::Value;
use support::json_lines;

use crate::program::{Run, run};

fn batch(args: &[&str], input: &[u8]) -> Run {
    run(&support::project(""), &[&["batch"], args].concat(), input)
}

#[test]
fn batch_answers_the_reported_cases() {
    let cases = std::fs::read_to_string(support::project("tests/data/reports.jsonl")).unwrap();
    let answers = json_lines(&batch(&[], cases.as_bytes()).expect(0, &[]).out);
    let types = |lines: Vec<Value>| lines.into_iter().map(|line| line.get("type").cloned()).collect::<Vec<_>>();
    assert_eq!(types(answers), types(json_lines(&cases)));
}

#[test]
fn batch_goes_on_after_bad_lines() {
    let long = "x".repeat((16 << 20) + 1);
    let lines = [
        ("\u{FEFF}{\"body_hex\": \"FF d8 ff\", \"other\": 1}\r", "image/jpeg"),
        ("", "line 2: the line is empty"),
        ("{", "one whole object a line"),
        ("[]", "body_hex"),
        (r#"{"body_hex": "f"}"#, "odd number"),
        (r#"{"body_hex": "fg"}"#, "'g' at offset 1"),
        (r#"{"body_hex": "", "context": "page"}"#, "unknown context"),
        (r#"{"body_hex": "", "headers": [["a"]]}"#, "pair"),
        (r#"{"body_hex": "", "headers": [["Content-Type", "€"]]}"#, "Content-Type has U+20AC"),
        (&long, "line 10: longer than the limit"),
        (r#"{"body_hex": "", "headers": [["Content-Type", "a/b;c=é"]]}"#, r#"a/b;c=\"é\""#),
    ];
    let run = batch(&[], lines.map(|(line, _)| line).join("\n").as_bytes());
    assert_eq!((run.code, run.out.lines().count()), (2, lines.len()));
    batch(&[], b" \n").expect(0, &["empty"]);
    for (answer, (_, expected)) in run.out.lines().zip(lines) {
        assert!(answer.contains(expected), "{answer}");
    }
}

#[test]
fn batch_names_each_kind_of_ignored_header_once() {
    let cases = [
        (r#""headers": [["Content-Type:", "text/css"]]"#, r#"write "headers": [["Content-Type","text/css"]]"#),
        (r#""headers": [["Content-Type: text/css", ""]]"#, r#"write "headers": [["Content-Type","text/css"]]"#),
        (r#""Headers": [["Content-Type", "text/css"]]"#, r#"line 1: the key "Headers" is ignored; write "headers""#),
        (r#""header": [["Content-Type", "text/css"]]"#, r#"write "headers""#),
        (r#""content_type": "text/css""#, r#"write "headers": [["Content-Type", VALUE]]"#),
    ];
    for (keys, hint) in cases {
        let run = batch(&[], format!("{{{keys}, \"body_hex\": \"3c703e\"}}\n").repeat(3).as_bytes());
        run.expect(0, &[hint]);
        assert_eq!((run.out.matches("text/html").count(), run.err.lines().count()), (3, 1));
    }
}

#[test]
fn batch_takes_any_text_in_a_header_whose_bytes_do_not_matter() {
    let line = r#"{"headers": [["Content-Disposition", "inline; filename=写真.gif"]], "body_hex": "474946383961"}"#;
    for profile in ["standard", "firefox"] {
        assert_eq!(batch(&["--profile", profile], line.as_bytes()).expect(0, &["image/gif"]).err, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_longest_batch_lines_take_under_64_mb() {
    let filled = |start: &str, item: &str, end: &str| {
        format!("{{\"body_hex\":\"424d\",{start}{}{end}}}\n", item.repeat(((16 << 20) - 64) / item.len()))
    };
    for (line, answer) in [
        (filled("\"ignored\":[", "0,", "0]"), "image/bmp"),
        (filled("", "\"\":0,", "\"\":0"), "image/bmp"),
        (filled("\"headers\":[", "[\"\",\"\"],", "[\"\",\"\"]]"), "image/bmp"),
        (filled("\"context\":[", "0,", "0]"), "unknown context"),
        (filled("\"body_hex\":\"", "00", "\""), "application/octet-stream"),
    ] {
        let mut session = crate::program::Session::start(&support::project(""), &["batch"]);
        assert!(session.answer_to(&line).contains(answer));
        assert!(session.peak_memory() < 64_000_000, "{} bytes for {line:.40}", session.peak_memory());
    }
}

#[test]
fn batch_gives_the_supplied_type_and_the_encoding() {
    let line = r#"{"headers": [["Content-Type", "text/plain; charset=ISO-8859-1"]], "body_base64": "aGVs\nbG8"}"#;
    let expected = serde_json::json!({
        "type": "text/plain", "rule": "text",
        "supplied": "text/plain;charset=ISO-8859-1", "encoding": "windows-1252", "encoding_source": "header",
    });
    assert_eq!(json_lines(&batch(&[], line.as_bytes()).expect(0, &[]).out), [expected]);
    batch(&[], br#"{"body_base64": "R0lGODlh"}"#).expect(0, &["image/gif", r#""supplied":null,"encoding":null"#]);
    batch(&[], br#"{"body_base64": "R0l!"}"#).expect(2, &["not base64: it has '!' after 3 digits"]);
    batch(&[], br#"{"body_base64": "", "body_hex": ""}"#).expect(2, &["not both"]);
}

#[test]
fn batch_repeats_any_id_even_with_an_error() {
    for (id, repeated) in [
        ("123456789012345678901234567890", "123456789012345678901234567890"),
        ("null", "null"),
        ("{\"a\":\t[1]}", r#"{"a": [1]}"#),
        ("\"a\u{202E}\"", r#""a\u202e""#),
    ] {
        for (profile, body, code) in [("standard", "424d", 0), ("chromium", "424d", 0), ("standard", "x", 2)] {
            let run = batch(&["--profile", profile], format!(r#"{{"body_hex": "{body}", "id": {id}}}"#).as_bytes());
            assert_eq!(json_lines(&run.expect(code, &[&format!(r#"{{"id":{repeated},"#)]).out).len(), 1);
        }
    }
}
