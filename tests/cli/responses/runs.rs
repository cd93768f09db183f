//! Whole runs: output, several files, pipes and memory.

use support::build::zip::Style;

use super::*;
use crate::program::run_into_closed_pipe;

#[test]
fn the_summary_puts_the_mislabelled_first() {
    let mislabelled = record("response", "http://a.test/\x1B[2J", "", &http("Content-Type: image/GIF; a=b\r\n", PNG));
    let input = [archived(HTML, PAGE).repeat(10), mislabelled.clone(), archived("Content-Length: 1\r\n", b"")].concat();
    let table = "\
COUNT  ACTIVE  SUPPLIED   FORMAT     AGREEMENT    EXAMPLE
    1       0  image/gif  image/png  contradicts  http://a.test/\\u{1b}[2J
    1       1  (none)     (no body)  unknown      http://a.test/
   10      10  text/html  text/html  agrees       http://a.test/

Responses: 12. Mislabelled: 1. Unknown: 1. Active, or may be: 11.
";
    assert_eq!(responses(&["--summary", "-"], &input).expect(0, &[]).out, table);
    responses(&["--summary", "--json", "-"], &input).expect(0, &[r#""agreement":"agrees","count":10,"active":10"#]);
    let line = "http://a.test/\\u{1b}[2J: image/png (200, format image/png, contradicts, inactive)\n";
    assert_eq!(responses(&["-"], &mislabelled).out, line);
    assert_eq!(answers(&mislabelled, 0, &["\\u001b"])[0]["url"], "http://a.test/\x1B[2J");
}

#[test]
fn the_summary_is_bounded_and_still_counts_all() {
    let input: Vec<_> = (0..2500).flat_map(|n| archived(&format!("Content-Type: text/x{n}\r\n"), b"a")).collect();
    let run = responses(&["--summary", "-"], &input);
    assert_eq!(run.expect(0, &["0  (other)", "Responses: 2500."]).out.lines().count(), 2003);
}

#[test]
fn files_are_printed_in_their_order() {
    let (folder, mut names, mut expected) = (support::folder(&[("other", "GIF89a")]), Vec::new(), Vec::new());
    for (name, count) in (0..40).map(|n| (n.to_string(), if n < 2 { 5000 - n * 1000 } else { n })) {
        std::fs::write(folder.path().join(&name), archived("", b"a").repeat(count)).unwrap();
        expected.extend(vec![name.clone(); count]);
        names.push(name);
    }
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let with = |option| {
        run(folder.path(), &[&["responses", option, "other", "absent"], &names[..], &["-"]].concat(), &http("", b"a"))
    };
    let listing = with("--json");
    listing.expect(2, &["absent: ", "other: is not WARC, HAR or the output of `curl -i`: it starts as image/gif"]);
    expected.push("-".into());
    assert_eq!(column(&support::json_lines(&listing.out), &["path"]), expected);
    assert!(with("-j1").out == with("--jobs=1000").out);
    with("--summary").expect(2, &[&format!("Responses: {}.", expected.len()), "standard error tells: 2."]);
    assert_eq!(run_into_closed_pipe(folder.path(), &["responses", "0", "1"]).expect(0, &[]).err, "");
}

#[test]
fn other_input_is_refused_by_name() {
    let wacz = support::build::zip::archive(&[("archive/a.warc", &archived(HTML, PAGE))], Style::Stored);
    for (input, cause) in [
        (&b""[..], "is empty"),
        (b"\xFF\xFE{\0", "UTF-16"),
        (&gzip(PAGE), "starts as text/html"),
        (&gzip(b"filedesc://a.arc 0.0.0.0 20260101000000 text/plain 76\n"), "convert it to WARC"),
        (&wacz, "if it is a WACZ, unzip it"),
        (&zstd(&archived(HTML, PAGE)), "zstd -dc"),
    ] {
        assert!(answers(input, 2, &[cause]).is_empty());
    }
}

#[test]
fn no_damage_brings_a_crash() {
    let headers = "Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\nContent-Length: 9\r\n";
    let body = chunked(&gzip(PAGE), 40);
    let har = br#"{"log":{"entries":[{"response":{"status":200,"headers":[{"name":"a","value":"\\"}],"content":{"text":"\u0041"}}}]}}"#;
    let samples = [archived(headers, &body), gzip(&archived(headers, &body)), http(headers, &body), har.into()];
    let (folder, mut rng) = (support::folder(&[]), fastrand::Rng::with_seed(17));
    for number in 0..2000 {
        let mut input = samples[number % 4].repeat(2);
        for _ in 0..3 {
            let at = rng.usize(..input.len() - 9);
            input.splice(at..at + rng.usize(..9), rng.choice(*b"\0\r\n \"\\:09{]\xFF").filter(|_| rng.bool()));
        }
        std::fs::write(folder.path().join(number.to_string()), input).unwrap();
    }
    let run = run(folder.path(), &["responses", "--summary", "-r", "."], b"");
    assert!(!run.expect(2, &["Responses: "]).err.contains("panicked"), "{}", run.err);
}

/// Each answer also has to come while the input is still open.
#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_a_record() {
    let long = "a".repeat(64 << 20);
    let warc = String::from_utf8(archived(HTML, long.as_bytes())).unwrap();
    let har = format!(
        r#"{{"log":{{"entries":[{{"_a":["{long}"],"response":{{"content":{{"text":"{long}"}},"status":200}}}},"#
    );
    for input in [warc, har] {
        let mut session = crate::program::Session::start(&support::project(""), &["responses", "-"]);
        assert!(session.answer_to(&input).contains("format text/plain"));
        assert!(session.peak_memory() < 56 << 20, "{} bytes for {input:.9}", session.peak_memory());
    }
}
