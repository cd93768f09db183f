//! `mime-sniff identify`

use serde_json::{Value, json};
use support::{folder, project};

use crate::program::{Run, Session, run, run_into_closed_pipe};

fn identify(args: &[&str], input: &[u8]) -> Run {
    run(&project("tests/data/files"), &[&["identify"], args].concat(), input)
}

#[test]
fn one_line_a_path_whatever_happens() {
    let run = identify(&["--mime-type", "-L", "-b", "bare.svg", "missing", ".", "-", "quoted.csv"], b"");
    let starts: Vec<_> =
        run.expect(2, &["missing: "]).out.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(starts, ["image/svg+xml", "error", "error", "inode/x-empty", "text/csv"]);
}

#[test]
fn json_and_explanations() {
    let run = identify(&["--json", "--claimed", "image/png", "blink.apng", "missing"], b"");
    let lines = support::json_lines(&run.out);
    let expected = json!({
        "path": "blink.apng", "type": "image/apng", "description": "animated PNG image", "extensions": ["apng", "png"],
        "rule": "png-chunk", "can_run_code": false, "agreement": "compatible", "refined": "image/apng",
        "findings": ["animated"], "cause": null, "charset": null, "width": 8, "height": 8,
    });
    assert_eq!((&lines[0], &lines[1]["type"], run.code), (&expected, &Value::Null, 2));
    let steps = [
        "\n  image/png: the row png matches (<built-in>/standard/image.toml:",
        "\n  image/apng: png-chunk \"acTL\" (<built-in>/formats/image.toml:",
    ];
    identify(&["--explain", "blink.apng"], b"").expect(0, &steps);
}

#[test]
fn claims_and_lists_set_the_status() {
    identify(&["--check-name", "bare.svg", "sheetjs.xlsm"], b"").expect(0, &["bare.svg: image/svg+xml (agrees)"]);
    identify(&["--claimed", "text/plain", "bare.svg"], b"").expect(1, &["(contradicts)"]);
    identify(&["--claimed", "Content-Type: image/svg+xml", "bare.svg"], b"")
        .expect(0, &["give the type alone", "(unclaimed)"]);
    identify(&["--allow", "image/*", "--allow", "audio/webm", "photo.heic", "chromium-voice.webm"], b"").expect(0, &[]);
    identify(&["--allow", "image/*", "bare.svg"], b"").expect(1, &["(not allowed)"]);
    identify(&["--allow", "image/pgn", "blink.apng"], b"").expect(1, &["`image/pgn`: no format has this name"]);
    identify(&["--allow", "png", "blink.apng"], b"").expect(2, &["--allow `png`"]);
    let many = [&["identify", "--check-name"][..], &["bare.svg"; 2000]].concat();
    run_into_closed_pipe(&project("tests/data/files"), &many).expect(2, &["stopped before its end"]);
}

#[test]
fn a_list_is_judged_as_accept_judges_it() {
    let macros = "../uploads/cases/opendocument-macros-1";
    identify(&["--allow", "application/vnd.oasis.opendocument.text", macros], b"").expect(1, &["(not allowed)"]);
    identify(&["--allow", "text/*", "--name", "a.php", "-"], b"Hello").expect(1, &["(compatible, not allowed)"]);
    identify(&["--allow", "text/*", "--check-name", "-"], b"Hello").expect(0, &["(unclaimed)"]);
    identify(&["--allow", "web-image", "--json", "blink.apng", "photo.heic"], b"")
        .expect(1, &[r#""allowed":true,"reason":null"#, r#""allowed":false,"reason":"not-allowed","limit":null"#]);
    identify(&["--allow", "image/png,text/plain", "-"], b"Hello").expect(0, &["give --allow once for each"]);
}

#[test]
fn options_of_file() {
    let inputs: [&[u8]; 4] = [b"Zo\xC3\xAB", b"Zo\xEB", b"\xFF\xD8\xFF\xE0", b""];
    let with = |option| inputs.map(|input| identify(&["-b", option, "-"], input).out).concat();
    assert!(
        with("-i")
            .starts_with("text/plain; charset=utf-8\ntext/plain; charset=windows-1252\nimage/jpeg; charset=binary\n")
    );
    assert!(with("--extension").contains("txt/text/log\njpg/jpeg/") && with("--extension").ends_with("\n???\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn iconv_takes_the_printed_charset() {
    let utf_16 = Vec::from_iter("Zoë and Ada".encode_utf16().flat_map(u16::to_le_bytes));
    // The last three have a character that iconv lacks under the Encoding Standard's name for their charset.
    let cases: [(&str, &[u8], &str); 8] = [
        ("", b"Zoe", "Zoe"),
        ("", &utf_16, "Zoë and Ada"),
        ("", b"\x1B$B$3$s$K$A$O\x1B(B", "こんにちは"),
        ("latin1", b"5 \x80", "5 €"),
        ("x-mac-cyrillic", b"\x84\xE0", "Да"),
        ("shift_jis", b"\x87\x40", "①"),
        ("euc-kr", b"\x81\x41", "갂"),
        ("gbk", b"\x81\x30\x89\x38", "ß"),
    ];
    for (label, bytes, text) in cases {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let claimed = format!("text/plain; charset={label}");
        let charset = identify(&["-b", "--mime-encoding", "--claimed", &claimed, "-"], bytes).out;
        let charset = charset.split_whitespace().next().unwrap();
        let output = std::process::Command::new("iconv").args(["-f", charset, "-t", "utf-8"]).arg(file.path()).output();
        assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap(), text, "{charset}");
    }
}

#[test]
fn the_charset_alone_and_the_description() {
    let answer = |args: &[&str], input: &[u8]| identify(&[args, &["-b", "-"]].concat(), input).out;
    assert_eq!(answer(&["--mime-encoding"], "Zoë".as_bytes()), "utf-8\n");
    assert_eq!(answer(&["--mime-encoding"], b"\xFF\xD8\xFF\xE0"), "binary\n");
    assert_eq!(answer(&["--mime-encoding", "--mime-type"], b"Zoe"), answer(&["-i"], b"Zoe"));
    assert_eq!(answer(&["--description"], b"<svg/>"), "SVG image\n");
    identify(&["--description", "-i", "-"], b"").expect(2, &["cannot be used with"]);
}

fn sweep(args: &[&str]) -> Run {
    let files = folder(&[("in/a.txt", "Hello"), ("in/b.txt", "Hello"), ("in/c.txt", "<svg/>")]);
    run(files.path(), &[&["identify", "-r", "in"], args].concat(), b"")
}

#[test]
fn only_mismatches_are_printed_if_asked() {
    let false_name = format!("in{}c.txt: image/svg+xml (contradicts)\n", std::path::MAIN_SEPARATOR);
    assert_eq!(sweep(&["--mismatches"]).expect(1, &[]).out, false_name);
    assert_eq!(sweep(&["--mismatches", "missing"]).expect(2, &["mime-sniff: missing: "]).out, false_name);
    assert_eq!(support::json_lines(&sweep(&["--mismatches", "--json"]).out).len(), 1);
    assert_eq!(sweep(&["--mismatches", "--allow", ".png"]).out.lines().count(), 3);
    assert_eq!(identify(&["--mismatches", "bare.svg"], b"").expect(0, &[]).out, "");
}

#[test]
fn a_summary_counts_the_files_of_each_format() {
    let table = "\
COUNT  TYPE           DESCRIPTION
    2  text/plain     plain text
    1  image/svg+xml  SVG image

Files: 3. Unreadable: 0.
";
    assert_eq!(sweep(&["--summary"]).expect(0, &[]).out, table);
    let parts =
        ["(contradicts)\n\nCOUNT  MISMATCHES", "    1           1  image/svg+xml", "Mismatches: 1. Unreadable: 1."];
    sweep(&["--summary", "--mismatches", "missing"]).expect(2, &parts);
    let rows = support::json_lines(&sweep(&["--summary", "--check-name", "--json"]).expect(1, &[]).out);
    assert_eq!(rows[1..], [json!({"type": "image/svg+xml", "description": "SVG image", "count": 1, "mismatches": 1})]);
}

#[test]
fn the_program_points_to_the_command() {
    let program = |args: &str| run(&project("."), &Vec::from_iter(args.split(' ')), b"");
    for option in ["--mime-type", "--mime-encoding", "-i", "--mismatches"] {
        program(&format!("-b {option} README.md")).expect(2, &[&format!("use 'mime-sniff identify {option}' to tell")]);
    }
    program("-bi README.md").expect(2, &["'mime-sniff identify -i'"]);
    program("--permit code README.md").expect(2, &["'mime-sniff accept --permit'"]);
    assert!(!program("audit -i README.md").expect(2, &["'-i'"]).err.contains("identify"));
    assert_eq!(program("help identify").expect(0, &["--mismatches"]).out, program("identify --help").out);
    program("help tables diff").expect(0, &["--tables-only"]);

    let help = program("--help").out;
    let first_screen = Vec::from_iter(help.lines().take(22)).join("\n");
    assert!(first_screen.matches("?\n").count() == 3 && !first_screen.contains("tables"), "{first_screen}");
}

#[test]
fn long_json_is_named_even_if_its_telling_key_comes_last() {
    // Each has a list of 100 KiB in the place of `LIST`, which repeats one item.
    let cases = [
        (r#"{"accessors": LIST, "asset": {"version": "2.0"}}"#, r#"{"componentType": 5126}"#, "model/gltf+json"),
        (
            r#"{"features": LIST, "type": "FeatureCollection"}"#,
            r#"{"geometry": {"coordinates": [1, 2]}}"#,
            "application/geo+json",
        ),
        (
            r#"{"features": LIST, "type": "FeatureCollection"}"#,
            r#"{"geometry": null, "type": "Feature"}"#,
            "application/geo+json",
        ),
        (r#"{"@graph": LIST, "@context": {}}"#, r#"{"@id": "a"}"#, "application/ld+json"),
        (r#"{"log": {"creator": {"name": "a"}, "entries": LIST, "version": "1.2"}}"#, "{}", "application/har+json"),
        (r#"{"features": LIST}"#, r#"{"geometry": {"x": 1}, "type": "flag"}"#, "application/json"),
    ];
    for (document, item, format) in cases {
        let list = format!("[{}]", vec![item; (100 << 10) / item.len()].join(","));
        assert_eq!(identify(&["-b", "-"], document.replace("LIST", &list).as_bytes()).out.trim_end(), format);
    }
}

#[test]
fn a_pipe_is_read_only_as_far_as_it_must_be() {
    for name in ["media-first.docx", "isom-index-last.m4a", "libreoffice.doc"] {
        let bytes = std::fs::read(project("tests/data/files").join(name)).unwrap();
        assert_eq!(identify(&["-b", "-"], &bytes).expect(0, &[]).out, identify(&["-b", name], b"").out);
    }
    let mut session = Session::start(&project("."), &["identify", "-b", "-"]);
    assert_eq!(session.answer_to(&"Plain words.\n".repeat(700)), "text/plain");
}

#[test]
fn the_interpreted_tables_answer_as_the_compiled_ones() {
    let answers = |dir: &[&str]| run(&project("."), &[&["identify", "-r", "--json", "tests/data"], dir].concat(), b"");
    let compiled = answers(&[]);
    assert!(compiled.expect(0, &[]).out.lines().count() > 300 && compiled.out == answers(&["--dir", "signatures"]).out);
}

#[test]
fn a_user_s_rows_and_formats() {
    // Tables of format 1, which know nothing of formats.
    let (old, ledger) = (project("tests/downstream/signatures"), format!("LEDGER\x02{}END", " ".repeat(1993)));
    let args = ["--dir", old.to_str().unwrap(), "--claimed", "application/x-ledger", "-", "bare.svg"];
    identify(&args, ledger.as_bytes()).expect(1, &["(agrees)", "image/svg+xml (contradicts)"]);

    let own = project("tests/tables/formats");
    identify(&["--dir", own.to_str().unwrap(), "-"], b"<invoice xmlns='urn:shed'/>")
        .expect(0, &["-: application/x.invoice+xml"]);
    run(&own, &["tables", "list", "--dir", ".", "--type", "application/x.invoice+xml"], b"")
        .expect(0, &["namespace \"urn:shed\""]);
}

#[test]
fn a_tree_may_have_many_tests_and_the_largest_window() {
    let format = |number| {
        let test = format!("{{ under = 'text/plain', first-line = 'kind {number:04}', line = 'far' }}");
        format!("[[formats]]\nname = 'a/b{number}'\ndescription = 'b'\nmatch = [{test}]\n")
    };
    let tables = folder(&[
        ("profile.toml", "format = 1\nextends = 'standard'\nwindow = 65535\nformats = 'own.toml'"),
        ("own.toml", &format!("format = 1\n{}", (0..1500).map(format).collect::<String>())),
    ]);
    for (number, answer) in [(0, "a/b0"), (33, "a/b33"), (1499, "a/b1499"), (1500, "text/plain")] {
        let file = format!("kind {number:04}\n{}far\n{}", "a\n".repeat(30_000), "b\n".repeat(9000));
        run(tables.path(), &["identify", "--dir", ".", "-"], file.as_bytes()).expect(0, &[&format!("-: {answer}\n")]);
    }
}

#[test]
fn a_faulty_format_is_reported_with_its_line() {
    let faults = [
        ("parent = 'a/c'", "there is no format `a/c`"),
        ("parent = 'a/b'", "its own ancestor"),
        ("synonyms = 'a/b'", "already names"),
        ("extensions = '.ab'", "cannot be an extension"),
        ("match = [{}]", "a match needs a test"),
        ("match = [{ line = [] }]", "`line` needs a value"),
        ("match = [{ line = 'a {' }]", "is not closed"),
        ("match = [{ pattern = 'G1' }]", "G1"),
        ("match = [{ holds = 'luck' }]", "`holds` takes"),
        ("match = [{ is = 'fine' }]", "no earlier `[conditions.fine]`"),
        ("match = [{ lines = 'a' }]", "unknown field `lines`"),
    ];
    for (line, cause) in faults {
        let formats = format!("format = 1\n[[formats]]\nname = 'a/b'\ndescription = 'b'\n{line}\n");
        let tables = folder(&[
            ("profile.toml", "format = 1\nextends = 'standard'\nformats = 'own.toml'"),
            ("own.toml", &formats),
        ]);
        run(tables.path(), &["tables", "check", "--dir", "."], b"").expect(1, &[cause, "own.toml:"]);
    }
}
