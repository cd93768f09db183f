//! The program: paths, headers, pipes and `parse`.

use crate::program::{self, Run, Session, run};
use serde_json::json;
use support::json_lines;

fn files() -> tempfile::TempDir {
    support::folder(&[
        ("a.gif", "GIF89a"),
        ("page", "\n<h1>"),
        ("dir/sub/text", "hello"),
        ("list", "\u{FEFF}a.gif\r\n\r\npage\r\n"),
    ])
}

fn sniff(args: &[&str], input: &[u8]) -> Run {
    run(files().path(), args, input)
}

#[test]
fn options() {
    let cases: [(&[&str], &str); 15] = [
        (&["a.gif", "-"], "a.gif: image/gif\n-: application/pdf\n"),
        (&["-b", "page"], "text/html\n"),
        (&["-br", "dir"], "text/plain\n"),
        (&["-bf", "list"], "image/gif\ntext/html\n"),
        (&["-b", "--nosniff", "-H", "X-Content-Type-Options: no", "page"], "text/plain\n"),
        (&["-b", "-t", "Text/CSS; a=b", "-H", "Content-Type: x/y", "page"], "text/css;a=b\n"),
        (
            &["-b", "-H", "content-type:  text/plain ", "--json", "page"],
            "{\"path\":\"page\",\"type\":\"text/plain\",\"rule\":\"text\"}\n",
        ),
        (&["-b", "-t", "text/css, bogus", "page"], "text/html\n"),
        (&["-b", "-t", "text/css, bogus", "--supplied", "fetch", "page"], "text/css\n"),
        (&["-b", "--context", "Image", "page"], "undefined\n"),
        (&["-b", "--profile", "html5-2007", "page"], "text/plain\n"),
        (&["-b", "--extension", "a.gif"], "gif\n"),
        (&["-b", "--extension", "-t", "x/y", "a.gif"], "???\n"),
        (&["-b", "--fail-on", "scriptable", "a.gif"], "image/gif\n"),
        (&["parse", "A/B; C=\"d\""], "a/b;c=d\n"),
    ];
    for (args, expected) in cases {
        assert_eq!(sniff(args, b"%PDF-").expect(0, &[]).out, expected, "{args:?}");
    }
    assert_eq!(sniff(&["-b", "-0", "-f", "-"], b"page\0a.gif\0").out, "text/html\nimage/gif\n");
    let draft = ["-b", "--profile", "html5-2007", "-t", "text/plain", "-", "-H", "Content-Encoding: gzip"];
    assert_eq!(sniff(&draft[..6], b"\0").out, "application/octet-stream\n");
    assert_eq!(sniff(&draft, b"\0").expect(0, &["already decoded"]).out, "text/plain\n");
}

#[test]
fn exit_statuses() {
    sniff(&["--fail-on", "scriptable", "page", "a.gif"], b"").expect(1, &["a.gif: image/gif"]);
    sniff(&["--fail-on", "html", "absent", "dir", "page"], b"")
        .expect(2, &["absent: No such file", "dir: is a folder", "page: text/html"]);
    sniff(&["-H", "no colon", "page"], b"").expect(2, &["'Name: value'"]);
    sniff(&["-f", "-"], b"page\0a.gif").expect(2, &["use -0"]);
    sniff(&["-f", "-"], &[b'a'; 70_000]).expect(2, &["longer than the limit"]);
    sniff(&["-", "-"], b"").expect(2, &["only once"]);
    sniff(&[], b"").expect(2, &["Examples:"]);
    sniff(&["parse", "a b/c", "a/b"], b"").expect(1, &["at byte 1", "a/b\n"]);
}

#[test]
fn parse_as_json() {
    let lines = json_lines(&sniff(&["parse", "--json", "Image/SVG+xml; a=\"b c\"", "x"], b"").expect(1, &[]).out);
    assert_eq!(
        (&lines[0]["parameters"], &lines[0]["groups"]),
        (&json!({"a": "b c"}), &json!(["image", "xml", "scriptable"]))
    );
    assert!(lines[1]["type"].is_null() && lines[1]["error"].is_string());
}

#[test]
fn explain() {
    sniff(&["--explain", "page"], b"")
        .expect(0, &["unknown-type", "row html-h1", "1 bytes of whitespace", "3C 48 31 TT", "3C 68 31 3E  <h1>"]);
    sniff(&["--explain", "-t", "text/plain", "-"], b"ab\x01")
        .expect(0, &["apache-bug", "bom: no row matches", "byte 01 at offset 2"]);
    sniff(&["--explain", "-t", "text/css", "page"], b"").expect(0, &["never sniffed"]);
}

#[test]
fn help_completions_and_man_page() {
    sniff(&["--help"], b"").expect(0, &["Examples:", "--fail-on"]);
    sniff(&["completions", "bash"], b"").expect(0, &["complete ", "--files-from"]);
    sniff(&["man"], b"").expect(0, &[".TH mime-sniff", "MIME-SNIFF TABLES DIFF"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_walk_survives_odd_files() {
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    let folder = support::folder(&[("d/evil\nx: text\x1B[2J\u{9B}\u{202E}", "<p>")]);
    let d = folder.path().join("d");
    std::fs::write(d.join(std::ffi::OsStr::from_bytes(b"\xFF")), "BM").unwrap();
    std::fs::File::create(d.join("huge")).unwrap().set_len(1 << 36).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(d.join("fifo")).status().unwrap().success());
    for (target, name) in [(".", "loop"), ("/dev/zero", "device"), ("huge", "link")] {
        symlink(target, d.join(name)).unwrap();
    }
    let text = run(folder.path(), &["-r", "d"], b"");
    text.expect(
        0,
        &[
            r"d/evil\nx: text\u{1b}[2J\u{9b}\u{202e}: text/html",
            r"d/\xff: image/bmp",
            "d/link: application/",
            "d/loop: skipped",
        ],
    );
    assert_eq!(text.out.lines().count(), 4);

    symlink("self", d.join("self")).unwrap();
    let json = run(folder.path(), &["-r", "--json", "d"], b"");
    json.expect(2, &[r"\u001b[2J\u009b\u202e", r#""path_hex":"642fff""#, "d/self: "]);
    assert_eq!(json_lines(&json.out).len(), 4);
}

#[test]
#[cfg(unix)]
fn no_check_passes_a_linked_folder_that_it_did_not_read() {
    let gif = "GIF89a\x01\0\x01\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    let folder = support::folder(&[("d/sub/a.gif", gif), ("d2/page.gif", "<p>"), ("list", "d/sub")]);
    for (target, name) in [("../d2", "d/out"), (".", "d/sub/loop")] {
        std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    }
    run(folder.path(), &["-r", "d"], b"").expect(0, &["d/out: skipped"]);
    let checks: [&[&str]; 6] = [
        &["accept", "--allow", "image/gif"],
        &["--fail-on", "html"],
        &["identify", "--allow", "image/gif"],
        &["identify", "--claimed", "image/gif"],
        &["identify", "--check-name"],
        &["audit", "--as=document"],
    ];
    for check in checks {
        let on = |paths: &[&str]| run(folder.path(), &[check, &["-r"], paths].concat(), b"");
        on(&["d"]).expect(2, &["d/out: skipped a link to a folder, so the check is not whole"]);
        on(&["d", "d/out"]).expect(1, &["d/out/page.gif"]);
        on(&["-f", "list"]).expect(0, &["d/sub/loop: skipped"]);
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let run = program::run_into_closed_pipe(files().path(), &vec!["a.gif"; 20_000]);
    assert_eq!(run.expect(0, &[]).err, "");
}

#[test]
fn no_check_that_ends_early_exits_0() {
    let folder = files();
    let many = |args: &[&'static str], item| [args, &vec![item; 20_000]].concat();
    for args in [
        [many(&["--fail-on", "scriptable"], "a.gif"), vec!["page"]].concat(),
        [many(&["audit", "--as=document"], "a.gif"), vec!["page"]].concat(),
        [many(&["audit", "--as=document", "--json"], "a.gif"), vec!["page"]].concat(),
        [many(&["parse"], "image/gif"), vec!["bogus"]].concat(),
    ] {
        let run = program::run_into_closed_pipe(folder.path(), &args);
        run.expect(2, &["the check stopped before its end"]);
    }
    // These know their verdict before they write.
    for (args, code) in [
        (many(&["--fail-on", "scriptable"], "page"), 1),
        (vec!["--fail-on", "scriptable", "a.gif"], 0),
        (vec!["tables", "diff", "standard", "extended"], 1),
    ] {
        assert_eq!(program::run_into_closed_pipe(folder.path(), &args).expect(code, &[]).err, "", "{}", args[0]);
    }
}

#[test]
fn pasted_headers_keep_their_answer_and_earn_a_hint() {
    let cases = [
        (["-t", "Content-Type: text/css"], "part of the value; write -t 'text/css'"),
        (["-t", "\"text/css\""], "write -t 'text/css'"),
        (["-t", "X-Content-Type-Options: nosniff"], "write -H 'X-Content-Type-Options: nosniff'"),
        (["-H", "Server: x\r\ncontent-type: text/css\r\nAge: 1"], "several lines"),
        (
            ["-H", "Age: 1\nContent-Type: text/css\nContent-Encoding: br"],
            "-H 'Content-Type: text/css' -H 'Content-Encoding: br'",
        ),
        (["-H", "\"Content-Type\": \"text/css\","], "write -H 'Content-Type: text/css'"),
        (["-H", "{'content_type': 'text/css'}"], "write -H 'Content-Type: text/css'"),
        (["-H", "X-Content-Type-Options: nosniff;"], "write -H 'X-Content-Type-Options: nosniff'"),
    ];
    for (args, hint) in cases {
        let run = sniff(&[&["-b", "page"], &args[..]].concat(), b"");
        assert_eq!(run.expect(0, &[hint]).out, "text/html\n");
        sniff(&[&["audit", "page"], &args[..]].concat(), b"").expect(1, &[hint]);
    }
    sniff(&["-H", "HTTP/2 200\r\ncontent-type: text/css", "page"], b"").expect(2, &["no status line"]);
    for clean in [["-t", "text/css; a=\"b:c\""], ["-t", "bogus"], ["-H", "Link: <a>; content-type=b\r\n"]] {
        assert_eq!(sniff(&[&["page"], &clean[..]].concat(), b"").err, "");
    }
}

#[test]
fn slow_input_is_answered_as_soon_as_it_can_be() {
    let folder = files();
    for (args, input, answer) in [
        (&["-"][..], "GIF89a", "-: image/gif"),
        (&["-t", "text/css", "-"], "", "-: text/css"),
        (&["a.gif", "-"], "", "a.gif: image/gif"),
        (&["-f", "-"], "a.gif\n", "a.gif: image/gif"),
        (&["audit", "--json", "-f", "-"], "a.gif\n", "image/gif"),
        (&["audit", "-f", "-"], "a.gif\n", "VERDICT"),
        (&["batch"], "{\"body_hex\": \"424d\"}\n", r#"{"type":"image/bmp","rule":"bmp","#),
    ] {
        assert!(Session::start(folder.path(), args).answer_to(input).contains(answer), "{args:?}");
    }
}
