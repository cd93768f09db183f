//! Records as a new user might get them wrong. `check --strict` must name each, with its line and what to do.

use std::fs;

use serde_json::Value;
use support::{edit, folder};

use super::{copy, tables};

const PROFILE: &str = "format = 1\nextends = 'identify'\nformats = 'own.toml'";

const TEXT: &str = "text/plain";
const XML: &str = "application/xml";
const JSON: &str = "application/json";
const ZIP: &str = "application/zip";
const OLE: &str = "application/x-ole-storage";

/// A record's parent, one line of its keys, and a part of the message.
type Case = (&'static str, &'static str, &'static str);

/// The keys are those of the record's one match.
#[rustfmt::skip]
const MATCHES: &[Case] = &[
    // A value that the reader never reports.
    (OLE, "word-flag = 'banana'", "a decimal number up to 15, or `before-97`"),
    (OLE, "word-flag = '16'", "up to 15"),
    (OLE, "word-template = 'http*'", "`local` or `remote`"),
    (OLE, "excel-record = '0x85'", "in decimal"),
    (OLE, "excel-record = '133'", "as in `133=1`"),
    (OLE, "powerpoint-record = '1024'", "`1024=1`"),
    (OLE, "compound-class = '0002090600000000c000000000000046'", "a GUID"),
    (OLE, "compound-entry = 'Macros/VBA'", "no path"),
    (OLE, "compound-start = 'Data=4D 5A*'", "no spaces"),
    (OLE, "vba-module = 'Module1'", "it is `source`"),
    (TEXT, "settings = 'tmol'", "did you mean `toml`?"),
    (TEXT, "first-line = 'ACME '", "no space at either end"),
    (TEXT, "line = \"a\\nb\"", "one line"),
    (TEXT, "header = 'X-Acme'", "`Subject: Hello`"),
    (TEXT, "rtf-word = '\\object'", "without its backslash"),
    (TEXT, "mime-body = 'MZ'", "exactly 12 bytes"),
    (JSON, "json = 'object'", "`value` or `lines`"),
    (JSON, "json-key = '\"acme\"'", "no quotes"),
    (JSON, "json-key = '$.acme'", "`outer.inner`"),
    (JSON, "json-key = 'type: acme'", "`key=text`"),
    (JSON, "json-key = 'acme=true'", "for a string"),
    (JSON, "json-key = 'items[0].acme'", "no indexes"),
    (TEXT, "delimiter = \"\\n\"", "no line's end"),
    (JSON, "json-key = 'a.b.c.d'", "at most three keys"),
    (XML, "root = '<a'", "without brackets"),
    (XML, "root = 'acme:plan'", "or a prefix"),
    (XML, "prolog = '<!DOCTYPE acme*'", "without its brackets"),
    (XML, "prolog = '!DOCTYPE acme PUBLIC \"-//Acme*'", "and quotes"),
    (XML, "namespace = 'xmlns=urn:acme'", "URI alone"),
    (XML, "attribute = 'version'", "`name=value`"),
    (XML, "attribute = 'version=\"2\"'", "without quotes"),
    (XML, "tag = '*@href=*'", "spelled out before the `@`"),
    (ZIP, "zip-word = { 'a.txt' = 'Acme Plan' }", "one word"),
    (ZIP, "zip-word = { 'data/*.xml' = 'acme' }", "no entry is called `data/*.xml`"),
    (ZIP, "zip-start = { a = 'This file was written by Acme Plan, and must not be edited by hand*' }", "at most 64 bytes"),
    (ZIP, "zip-relationship = 'vbaProject'", "a whole URI"),
    (ZIP, "zip-link = 'image=external'", "`=local` or `=remote`"),
    (ZIP, "office-type = 'acme+xml'", "a whole MIME type"),
    (ZIP, "zip-embedded = 'macro'", "did you mean `macros`?"),
    ("image/png", "png-chunk = 'acme1'", "four letters"),
    ("image/jpeg", "jpeg-marker = 'FFE1'", "two hex digits"),
    ("image/gif", "gif-frame = '3'", "`1` or `2`"),
    ("image/tiff", "tiff-tag = 'Make=Acme*'", "`number=value`"),
    ("image/tiff", "tiff-tag = '50706'", "`number=value`"),
    ("video/mp4", "mp4-track = 'video'", "exactly four characters"),
    ("video/webm", "ebml-track = 'audio'", "up to 255"),
    ("application/ogg", "ogg-stream = 'Acme'", "exactly 8 bytes"),
    ("application/pdf", "pdf-trailer = '/Encrypt'", "without its slash"),
    ("audio/mpeg", "behind-id3 = 'audio/flak'", "did you mean `audio/flac`?"),
    ("", "der = '0=06:1.2.840.113549'", "`path=tag:content`"),
    ("", "protobuf-field = '100'", "up to 63"),

    // Another notation.
    (TEXT, "first-line = '^ACME*'", "`^` looks like a regular expression"),
    (TEXT, "first-line = 'ACME.*'", "`.*` looks like"),
    (TEXT, "first-line = 'ACME \\d+'", "`\\d` looks like"),
    (TEXT, "first-line = 'ACME [0-9]'", "`[…]` looks like"),
    (TEXT, "first-line = 'ACME {0-9}{4}'", "`}{N}` looks like"),
    (TEXT, "first-line = '(ACME|EMCA) *'", "`(…|…)` looks like"),
    (TEXT, "first-line = '{ACME,PLAN} *'", "write a list of globs"),
    (TEXT, "first-line = '{\"acme\": *}'", "For a brace itself"),
    (TEXT, "first-line = 'ACME  1'", "matches nothing"),
    (TEXT, "first-line = 'v{0-9}{0-9}'", "matches nothing"),
    (TEXT, "near-start = 'ACME'", "end it with `*`"),
    (OLE, "compound-class = '{00020906-0000-0000-C000-000000000046}'", "is a set of characters"),
    (ZIP, "zip-entry = '*.{xml,json}'", "write a list of globs"),
    (ZIP, "zip-entry = '.*\\.acme$'", "regular expression"),
    (ZIP, "zip-entry = '**/a.acme'", "no more than `*`"),
    (TEXT, "first-line = 'ACME\\n'", "a backslash stands for itself"),
    (TEXT, "first-line = \"'ACME'\"", "only a pattern needs them"),
    (TEXT, "first-line = '\u{FEFF}ACME'", "byte order mark"),
    (ZIP, "zip-entry = 'a.json, b.json'", "write a list"),
    (ZIP, "zip-entry = '.acme'", "write `*.acme`"),
    (ZIP, "zip-entry = '/acme.json'", "`folder/file`"),
    (ZIP, "zip-entry = 'data\\acme.json'", "`folder/file`"),

    // A match that its files never get to.
    ("", "zip-entry = 'acme.json'", "set `parent = \"application/zip\"`"),
    ("", "root = 'acme'", "set `parent = \"application/xml\"`"),
    ("", "first-line = 'ACME'", "set `parent = \"text/plain\"`"),
    ("application/octet-stream", "compound-entry = 'Acme'", "set `parent = \"application/x-ole-storage\"`"),
    ("", "pattern = \"'GIF89a' 01\"", "Set `parent = \"image/gif\"`"),
    (XML, "zip-entry = 'acme.json'", "is a test for `application/zip`, but is tried on `application/xml`"),
    (XML, "json-key = 'acme'", "is a test for `application/json`"),
    ("application/epub+zip", "root = 'acme'", "is a test for `application/xml`"),
    ("application/x-tar", "zip-entry = 'acme'", "is a test for `application/zip`"),
    (ZIP, "line = 'acme'", "is a test for `text/plain`"),
    (ZIP, "png-chunk = 'acMe'", "is a test for `image/png`"),
    (ZIP, "jpeg-marker = 'e1'", "is a test for `image/jpeg`"),
    (ZIP, "gif-frame = '2'", "is a test for `image/gif`"),
    (ZIP, "webp-frame = '2'", "is a test for `image/webp`"),
    (ZIP, "tiff-tag = '1=*'", "is a test for `image/tiff`"),
    (ZIP, "mp4-box = 'acme'", "is a test for `video/mp4`"),
    (ZIP, "ebml-track = '1'", "is a test for `video/matroska`"),
    (ZIP, "asf-stream = '*'", "is a test for `application/vnd.ms-asf`"),
    (ZIP, "ogg-stream = 'Acme*'", "is a test for `application/ogg`"),
    (ZIP, "mobi-version = '9'", "is a test for `application/x-mobipocket-ebook`"),
    (ZIP, "gzip-start = 'Acme*'", "is a test for `application/gzip`"),
    (ZIP, "behind-id3 = 'audio/flac'", "is a test for `audio/mpeg`"),
    ("image/png", "pattern = \"'ACME'\"", "no file of `image/png` starts as"),
    ("application/sql", "line = 'acme'", "which no row or match gives"),

    // Tests that undo each other.
    (OLE, "not = [{ compound-entry = 'acme' }]", "the match has only `not`"),
    (XML, "root = 'acme', and = [{ root = 'plan' }]", "no file passes both `root` and `root`"),
    (TEXT, "root = 'acme', json-key = 'acme'", "no file passes both"),
    (ZIP, "zip-entry = 'acme.xml', not = [{ zip-entry = '*.xml' }]", "the `not` of `zip-entry`"),
    (ZIP, "zip-entry = 'acme.xml', except = '*.xml'", "`except` takes back all"),
    (ZIP, "is = 'epub-package', except = 'a'", "`except` does nothing here"),
    (TEXT, "first-line = '#acme', comments = '#'", "`comments` skips every line"),
    (XML, "root = 'acme', comments = '<!-- -->'", "`comments` does nothing here"),

    // Another match in the way.
    (XML, "root = 'svg', attribute = 'acme=1'", "its files become `image/svg+xml`"),
    (JSON, "json = 'lines'", "only by a match that rules it out"),
    (ZIP, "zip-entry = 'a/*.one' }, { zip-entry = 'a/b.one'", "the earlier one for `own/"),
    (XML, "root = 'rss'", "the files of the inherited one for `application/rss+xml`"),
];

#[rustfmt::skip]
const RECORDS: &[Case] = &[
    ("", "row = [{ id = 'a', pattern = \"'\\\\x89ACME'\" }]", "write such a byte in hex"),
    ("", "row = [{ id = 'b', algorithm = 'zip-entry', values = '*.acme' }]", "only a `match` has globs"),
    ("", "row = [{ id = 'c', algorithm = 'xml-root', values = '<acme' }]", "`values` are plain names"),
    ("", "row = [{ id = 'd', pattern = \"'<?xml acme'\" }]", "which gives its files `application/xml`"),
    ("", "row = [{ id = 'e', pattern = \"'PK' 03 04\" }]", "takes the files of `application/zip`"),
    (ZIP, "extensions = 'acme'", "no file gets this format"),
    (ZIP, "proved = true\nmatch = [{ zip-entry = 'one' }]", "`proved` does nothing without `unprovable`"),
    (ZIP, "unprovable = true\nproved = true", "`proved` does nothing without a row or a match"),
    ("", "unprovable = true", "`unprovable` needs a `parent`"),
    (TEXT, "unprovable = true\nunder = 'text/html'", "`under` does nothing without a `match`"),
    (TEXT, "unprovable = true\nsearched-for-code = true", "there is no `findings.code`"),
    (TEXT, "unprovable = true\nsent-as = 'text/*'", "only `refined-by` takes globs"),
    (TEXT, "unprovable = true\nrefined-by = '+acme'", "a whole type"),
    (TEXT, "unprovable = true\nextensions = 'acme.txt'", "only a name's last extension counts"),
    (ZIP, "unprovable = true\nsynonyms = 'application/x-zip'", "takes that name from `application/zip`"),
    (ZIP, "unprovable = true\nextensions = 'gz'", "now usually means this format"),
    (ZIP, "unprovable = true\nfindings.code = [{ detail = 'zip', zip-entry = '*.js' }]", "belongs to the finding `second-format`"),
    (ZIP, "unprovable = true\nfindings.code = []", "yours add to the inherited ones"),
    (ZIP, "unprovable = true\nfindings.code = [{ tag = 'script' }]", "is a test for `application/xml`"),
    (ZIP, "unprovable = true\nfindings.code = [{ zip-entry = '*.{js,vbs}' }]", "write a list of globs"),
    (ZIP, "unprovable = true\nfindings.code = [{ zip-tag = '<script>' }]", "without brackets"),
    (ZIP, "unprovable = true\nfindings.code = [{ zip-entry = '*.js', not = [{ zip-entry = '*' }] }]", "never holds"),
    (XML, "unprovable = true\nfindings.code = [{ zip-entry = '*.js' }]", "is a test for `application/zip`"),
    (TEXT, "unprovable = true\nfindings.second-format = [{ zip-end = 'true' }]", "`inner` or `outer`"),
];

/// These keep the tables from loading, and so do not come together.
#[rustfmt::skip]
const ERRORS: &[Case] = &[
    ("", "extension = 'acme'", "unknown field `extension`; did you mean `extensions`?"),
    ("", "runs_code = true", "did you mean `runs-code`?"),
    ("", "matches = []", "did you mean `match`?"),
    ("", "colour = 1", "expected one of `name`"),
    (ZIP, "match = [{ zip-entries = 'a' }]", "did you mean `zip-entry`?"),
    (ZIP, "match = [{ is = 'office-pakage' }]", "did you mean `office-package`?"),
    (ZIP, "match = [{ holds = 'zip-directroy' }]", "did you mean `zip-directory`?"),
    (ZIP, "findings.encypted = []", "did you mean `encrypted`?"),
    (ZIP, "findings.code = [{ detail = 'macro', zip-entry = 'a' }]", "did you mean `macros`?"),
    ("", "row = [{ id = 'a', pattern = 'qoaf' }]", "text needs single quotes, as in `'qoaf'`"),
    ("", "row = [{ id = 'a', pattern = 'CAFE' }]", "write `CA FE` for bytes, or `'CAFE'` for text"),
    ("", "row = [{ id = 'a', pattern = '0x41' }]", "write `41` for bytes"),
    ("", "row = [{ id = 'a', algorithm = 'zip-entyr', values = 'a' }]", "did you mean `zip-entry`?"),
];

/// Near to a mistake, and yet sound.
#[rustfmt::skip]
const SOUND: &[(&str, &str)] = &[
    (OLE, "word-flag = ['1?', '{0-7}', 'BEFORE-*']"),
    (TEXT, "first-line = ['\\documentclass{{}acme*', '$Acme$', 'ACME 1.*', '[acme]*', 'MSH|*', 'v{0-9,.}']"),
    (TEXT, "first-line = 'acme', comments = ['#', '/* */']"),
    (XML, "root = 'Übung', attribute = 'version=2*', prolog = '?xml *'"),
    (JSON, "json-key = ['a.b.c=d.e.f.g', 'com?acme?plan?version', '$schema=*acme*']"),
    (ZIP, "zip-entry = ['data.*', '[Acme].xml'], except = '*.bak'"),
    (ZIP, "zip-entry = 'b/*', not = [{ zip-entry = 'b/c' }] }, { zip-entry = 'b/c'"),
    (ZIP, "zip-word = { '*.opf' = 'acme' }"),
    ("application/x-chrome-extension", "zip-entry = 'acme.json'"),
    ("", "under = 'application/octet-stream', first-line = 'ACME'"),
    ("", "pattern = \"'ACME' 00\", line = 'acme'"),
    ("own/10", "zip-entry = 'acme.json'"),
];

fn record(index: usize, parent: &str, keys: &str) -> String {
    let parent = if parent.is_empty() { String::new() } else { format!("parent = '{parent}'\n") };
    format!("[[formats]]\nname = 'own/{index}'\ndescription = 'a'\n{parent}{keys}\n")
}

fn a_match(tests: &str) -> String {
    format!("match = [{{ {tests} }}]")
}

/// What a strict check says of each record, as its errors or its warnings.
fn messages(records: &[String], kind: &str) -> Vec<Vec<String>> {
    let own = folder(&[("profile.toml", PROFILE), ("own.toml", &format!("format = 1\n{}", records.concat()))]);
    let run = tables(own.path(), &["check", "--strict", "--json", "--dir", "."]);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    assert!(kind == "errors" || report["errors"][0].is_null(), "{:#}", report["errors"]);
    assert_eq!(run.code, i32::from(!report[kind][0].is_null()), "{report:#}");
    let mut end = 2;
    let of_record = |record: &String| {
        let lines = end..end + record.lines().count() as u64;
        end = lines.end;
        let all = report[kind].as_array().unwrap().iter().filter(|it| lines.contains(&it["line"].as_u64().unwrap()));
        all.map(|it| it["message"].as_str().unwrap().to_owned()).collect()
    };
    records.iter().map(of_record).collect()
}

#[test]
fn each_mistake_gets_a_warning_at_its_record() {
    let matches = MATCHES.iter().map(|&(parent, tests, expected)| (parent, a_match(tests), expected));
    let cases = Vec::from_iter(matches.chain(RECORDS.iter().map(|&(parent, keys, it)| (parent, keys.into(), it))));
    let records = Vec::from_iter(cases.iter().enumerate().map(|(index, it)| record(index, it.0, &it.1)));
    let all = cases.iter().zip(messages(&records, "warnings"));
    let missed = Vec::from_iter(all.filter(|(case, said)| !said.iter().any(|message| message.contains(case.2))));
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn an_error_says_what_was_probably_meant() {
    for (parent, keys, expected) in ERRORS {
        let said = messages(&[record(0, parent, keys)], "errors").concat();
        assert!(said.iter().any(|message| message.contains(expected)), "{keys}: {said:?}");
    }
}

#[test]
fn a_sound_record_gets_no_warning() {
    let records = Vec::from_iter(SOUND.iter().enumerate().map(|(index, it)| record(index, it.0, &a_match(it.1))));
    assert_eq!(messages(&records, "warnings").concat(), [""; 0]);
}

#[test]
fn a_warning_has_the_line_of_its_value_and_the_tables_still_compile() {
    let records = format!("format = 1\n{}", record(0, XML, "[[formats.match]]\nroot = [\n'a',\n'<b',\n]"));
    let own = folder(&[("profile.toml", PROFILE), ("own.toml", &records)]);
    tables(own.path(), &["check", "--dir", "."]).expect(0, &["own.toml:9", "1 warning"]);
    mime_sniff::codegen::generate(own.path()).unwrap();
}

#[test]
fn a_file_that_nothing_lists_is_named() {
    let records = format!("format = 1\n{}", record(0, ZIP, &a_match("zip-entry = 'acme'")));
    let ours = copy();
    fs::write(ours.path().join("signatures/formats/acme.toml"), &records).unwrap();
    tables(ours.path(), &["check", "--strict", "--dir", "signatures"])
        .expect(1, &["acme.toml", "add it to `files` in catalogue.toml", "1 warning"]);

    let own = folder(&[
        ("profile.toml", "format = 1\nextends = 'identify'"),
        ("own.toml", &records),
        ("more/rows.toml", "format = 1\n[[row]]"),
        ("Cargo.toml", "[package]"),
    ]);
    tables(own.path(), &["check", "--strict", "--dir", "."])
        .expect(1, &["`formats` in profile.toml", "`[tables]` in profile.toml", "2 warnings"]);
}

#[test]
fn formats_that_stand_alone_are_told_that_they_lose_second_format() {
    let records = format!("format = 1\n{}", record(0, "", "row = [{ id = 'a', pattern = '00 41 42' }]"));
    let own = folder(&[("profile.toml", &PROFILE.replace("identify", "standard")), ("own.toml", &records)]);
    let check = || tables(own.path(), &["check", "--strict", "--dir", "."]);
    check().expect(1, &["lose the finding `second-format`", "profile.toml:1"]);
    let root = "[[formats]]\nname = 'application/octet-stream'\ndescription = 'a'\nfindings.second-format = []";
    fs::write(own.path().join("own.toml"), format!("{records}{root}")).unwrap();
    check().expect(1, &["no format has a `structure`", "1 warning"]);
    let image = "[[formats]]\nname = 'image/png'\ndescription = 'a'\nstructure = 'png'";
    fs::write(own.path().join("own.toml"), format!("{records}{root}\n{image}")).unwrap();
    check().expect(0, &["no problems"]);
}

#[test]
fn a_diff_names_each_format_that_a_loose_match_takes_files_from() {
    let ours = copy();
    let file = ours.path().join("signatures/formats/roots.toml");
    fs::write(&file, fs::read_to_string(&file).unwrap() + &record(0, ZIP, &a_match("zip-entry = '*.xml'"))).unwrap();
    let losers = [
        "application/zip",
        "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        "application/vnd.ms-excel.sheet.macroenabled.12",
        "application/java-archive",
    ];
    let run = tables(ours.path(), &["diff", "identify", "signatures/identify"]);
    for name in losers {
        run.expect(1, &["these formats lose files", &format!("\n    {name}, to own/0\n")]);
    }
    assert!(!run.out.contains("image/png"), "{}", run.out);
}

#[test]
fn a_diff_shows_a_changed_finding_as_it_shows_a_match() {
    let signs = "findings.code = [{ detail = 'macros', zip-entry = 'a' }, { detail = 'scripts', zip-entry = 'b' }]";
    let records = format!("format = 1\n{}", record(0, ZIP, &format!("unprovable = true\n{signs}")));
    let both = folder(&[("a/profile.toml", PROFILE), ("a/own.toml", &records), ("b/profile.toml", PROFILE)]);
    let of = "of the finding `code` of `own/0`";
    for (old, new, expected) in [
        (
            "'b' }",
            "'c', except = 'd' }",
            format!("{of}\n\n    was: zip-entry \"b\"\n    now: zip-entry \"c\" except \"d\"\n"),
        ),
        ("'scripts'", "'program'", format!("{of}\n\n    detail: changed from scripts to program\n")),
        (
            "}]",
            "}, { detail = 'object', zip-entry = 'e' }]",
            format!("{of}\n\n    detail: object\n    zip-entry \"e\"\n"),
        ),
        (
            "macros', zip-entry = 'a' }, { detail = 'scripts', zip-entry = 'b",
            "scripts', zip-entry = 'b' }, { detail = 'macros', zip-entry = 'a",
            format!("reordered the matches {of}"),
        ),
    ] {
        fs::write(both.path().join("b/own.toml"), &records).unwrap();
        edit(&both.path().join("b/own.toml"), old, new);
        tables(both.path(), &["diff", "a", "b"]).expect(1, &[&expected, "1 difference "]);
    }
}
