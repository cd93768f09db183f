//! `mime-sniff accept`

use mime_sniff::{Claim, Finding, Policy};
use serde_json::{Value, json};
use support::{decision_cases, folder, json_lines, project, upload_cases};

use crate::program::{Run, Session, run};

fn accept(args: &str, input: &[u8]) -> Run {
    run(&project("tests/data/uploads/cases"), &Vec::from_iter(["accept"].into_iter().chain(args.split(' '))), input)
}

#[test]
fn a_line_for_each_path_and_a_status_for_all() {
    accept("--allow image/* animated-1", b"").expect(0, &["animated-1: accepted as image/gif, named animated-1.gif\n"]);
    accept("--allow image/* --refuse Animated animated-1", b"")
        .expect(1, &["animated-1: refused (animated): This file"]);
    accept("--allow image/* --permit second-format second-format-1", b"").expect(0, &[]);
    accept("--allow image/* missing svg-1", b"").expect(2, &["missing: error: ", "svg-1: refused (not-allowed)"]);
}

#[test]
fn an_explanation_leads_to_the_line_of_the_rule() {
    let cases = [
        ("--allow image/* svg-1", "  list: it does not admit image/svg+xml", "image/svg+xml"),
        ("--allow image/* --name a.php animated-1", "  name: it is in `run-by-servers`", "\"php\""),
        ("--allow image/* --refuse animated animated-1", "  finding: animated, by ", "gif-"),
        ("--allow photo ../../decisions/files/half-image-1", "  finding: cut, by structure", "image/"),
        ("--allow photo --max-pixels 9 ../../files/blink.apng", "  pixels: 8 x 8 is over the limit of 9", "image/png"),
        ("--allow image/* animated-1", "  list: it admits image/gif", "image/gif"),
    ];
    for (args, step, in_source) in cases {
        let run = accept(&format!("--explain {args}"), b"");
        let line = run.out.lines().find(|line| line.starts_with(step)).unwrap_or_else(|| panic!("{}", run.out));
        let (file, number) = line.rsplit_once("(<built-in>/").unwrap().1.trim_end_matches(')').split_once(':').unwrap();
        let source = std::fs::read_to_string(project("signatures").join(file)).unwrap();
        // A record starts on the line before its name.
        let mut lines = source.lines().skip(number.parse::<usize>().unwrap() - 1).take(2);
        assert!(lines.any(|line| line.contains(in_source)), "{line}");
    }
}

#[test]
fn a_folder_s_names_count() {
    let tables = folder(&[]);
    support::copy_tree(&project("signatures"), tables.path());
    support::edit(&tables.path().join("names.toml"), "\"php\",", "\"php\", \"run\",");
    let args = ["accept", "--dir", ".", "--allow", ".txt", "--name", "a.run", "--explain", "-"];
    run(tables.path(), &args, b"Hello").expect(1, &["refused (disguised)", "names.toml:"]);
}

#[test]
fn json_has_the_same_keys_for_both_verdicts() {
    let line =
        |args: &str| json_lines(&accept(&format!("--allow .txt --json {args} -"), "Zoë".as_bytes()).out).remove(0);
    let headers = [
        ["Content-Type", "text/plain; charset=utf-8"],
        ["X-Content-Type-Options", "nosniff"],
        ["Content-Disposition", "inline; filename=\"a.txt\""],
    ];
    let accepted = json!({
        "path": "-", "accepted": true, "type": "text/plain", "reason": null, "message": null, "file_name": "a.txt",
        "headers": headers, "findings": [], "cause": null, "charset": "UTF-8",
        "limit": null, "width": null, "height": null,
    });
    assert_eq!(line("--name a.png"), accepted);
    let refused = json!({
        "path": "-", "accepted": false, "type": "text/plain", "reason": "disguised", "file_name": null, "headers": null,
        "message": "This file (plain text) has a name or a type that does not fit its content.",
        "findings": [], "cause": null, "charset": "UTF-8", "limit": null, "width": null, "height": null,
    });
    assert_eq!(line("--name .htaccess"), refused);
    let previewed = json_lines(&accept("--allow .pdf --permit cut --json --preview -", b"%PDF-1.7").out);
    assert_eq!((&previewed[0]["headers"][0][1], &previewed[0]["reason"]), (&json!("application/pdf"), &Value::Null));
}

#[test]
fn the_limits_hold_for_files_and_for_pipes() {
    let image = std::fs::read(project("tests/data/files/blink.apng")).unwrap();
    let len = image.len();
    for path in ["../../files/blink.apng", "-"] {
        let keys = |limits: &str| {
            let line = json_lines(&accept(&format!("--allow web-image --json {limits} {path}"), &image).out).remove(0);
            Value::from_iter(["reason", "limit", "width", "height"].map(|key| line[key].clone()))
        };
        assert_eq!(keys(&format!("--max-bytes {len} --max-pixels 64")), json!([null, null, 8, 8]));
        assert_eq!(keys(&format!("--max-bytes {}", u64::MAX / 4)), json!([null, null, 8, 8]));
        assert_eq!(keys(&format!("--max-bytes {}", len - 1)), json!(["too-large", len - 1, null, null]));
        assert_eq!(keys("--max-pixels 63"), json!(["too-many-pixels", 63, 8, 8]));
    }
    for value in ["10MB", "-1", "1e6"] {
        accept(&format!("--allow .txt --max-bytes {value} -"), b"").expect(2, &["--max-bytes", "a whole number"]);
    }
}

#[test]
fn a_pipe_that_is_too_long_is_read_no_further() {
    let mut program = Session::start(&project("."), &["accept", "--allow", ".txt", "--max-bytes", "5", "-"]);
    assert!(program.answer_to("Hello!").starts_with("-: refused (too-large)"));
}

#[test]
fn empty_cut_and_large_files_are_explained() {
    accept("--allow .pdf --name a.pdf --explain -", b"").expect(1, &["refused (empty)", "never empty"]);
    accept("--allow .txt --max-bytes 2 --explain -", b"Hello")
        .expect(1, &["  size: the file has more than the 2 bytes"]);
    let run = accept("--allow .json --name a.json --explain --json -", b"{\"a\": [1,");
    run.expect(1, &[r#""findings":["cut"]"#, r#"finding: cut, by structure \"json\""#]);
}

#[test]
fn the_help_names_every_group_and_finding() {
    let listing = run(&project("."), &["tables", "list", "--profile", "identify", "--type", "a/b", "--json"], b"");
    let listing = json_lines(&listing.out).remove(0);
    let groups = listing["format_groups"].as_object().unwrap().keys().map(String::as_str);
    accept("--help", b"").expect(0, &Vec::from_iter(groups.chain(Finding::ALL.map(Finding::as_str))));
}

#[test]
fn a_paths_name_is_a_claim_unless_another_is_given() {
    let folder = folder(&[("in/a.php", "Hello")]);
    let accept =
        |args: &[&str]| run(folder.path(), &[&["accept", "--allow", "text/*", "-r", "in"], args].concat(), b"");
    accept(&[]).expect(1, &["not-allowed"]);
    accept(&["--name", ""]).expect(0, &["named upload.txt"]);
    accept(&["--name", "a\u{1B}[31m.md"]).expect(0, &["as text/markdown, named a_[31m.md"]);
    accept(&["--name", "", "--claimed", "text/html"]).expect(1, &[]);
}

#[test]
fn a_source_map_is_json_but_is_not_stored_under_a_name_that_has_a_handler() {
    accept("--allow .json --name a.map -", br#"{"version": 3}"#).expect(0, &["as application/json, named a_map.json"]);
    accept("--allow .txt --name a.map -", b"Linker script and memory map").expect(0, &["named a_map.txt"]);
}

#[test]
fn a_mistake_in_the_policy_is_named() {
    accept("--allow image/* --allow image/pgn -", b"").expect(2, &["--allow `image/pgn`: no format has this name"]);
    accept("--allow .png --permit macros -", b"").expect(2, &["`second-format`"]);
    accept("-", b"").expect(2, &["--allow"]);
}

#[test]
fn formats_and_findings_of_your_own() {
    let record = "format = 1\n[[formats]]\nname = 'text/x-memo'\nextensions = 'memo'\ndescription = 'memo'\n\
        parent = 'text/plain'\nmatch = [{ first-line = 'MEMO' }]\nfindings.code = [{ line = 'RUN *' }]";
    let folder =
        folder(&[("profile.toml", "format = 1\nextends = 'identify'\nformats = 'own.toml'"), ("own.toml", record)]);
    let accept = |input| run(folder.path(), &["accept", "--dir", ".", "--allow", ".memo", "-"], input);
    accept(b"MEMO\nHello").expect(0, &["named upload.memo"]);
    accept(b"MEMO\nRUN it").expect(1, &["refused (code)"]);
}

/// The packages' checks hold each of them against the program in the same way.
#[test]
fn the_program_and_the_library_agree_on_every_case() {
    let stored_plainly = decision_cases().into_iter().filter(|case| !case.text("file").unwrap().ends_with(".gz"));
    let cases = upload_cases().into_iter().map(|case| ("uploads", case));
    for (folder, case) in cases.chain(stored_plainly.map(|case| ("decisions", case))) {
        let (allow, name) = (case.list("allow").unwrap_or(vec!["*/*"]), case.text("name").unwrap_or_default());
        let mut args = vec!["accept", "--json", "--name", name, case.text("file").unwrap()];
        args.extend(allow.iter().flat_map(|entry| ["--allow", entry]));
        args.extend(case.text("claimed").into_iter().flat_map(|claimed| ["--claimed", claimed]));
        let printed = json_lines(&run(&project("tests/data").join(folder), &args, b"").out).remove(0);

        let claim = Claim::new().file_name(name).content_type(case.text("claimed"));
        let expected = match Policy::new(allow).unwrap().accept(&case.bytes, claim) {
            Ok(upload) => json!({
                "type": upload.format().as_str(),
                "file_name": upload.file_name(),
                "headers": Vec::from_iter(upload.headers().map(|(name, value)| (name, value.to_string()))),
                "findings": Vec::from_iter(upload.findings().map(Finding::as_str)),
                "charset": upload.charset(),
                "width": upload.dimensions().map(|(width, _)| width),
            }),
            Err(it) => json!({"type": it.format().as_str(), "reason": it.reason().as_str(), "message": it.to_string()}),
        };
        assert!(
            expected.as_object().unwrap().iter().all(|(key, value)| printed[key] == *value),
            "{printed} {expected}"
        );
    }
}
