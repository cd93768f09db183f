//! `tables diff` between folders of tables.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;
use support::{copy_tree, edit, project};

use super::{copy, tables};
use crate::program::Run;

/// The keys of the schema that an edit tries, the file, the text before and after, and a part of the report.
type Edit = (&'static str, &'static str, &'static str, &'static str, &'static str);

const PROFILE: &str = "standard/profile.toml";
const RATES: &str = "standard/mp3-rates.toml";
const HTML: &str = "standard/scriptable.toml";
const BMP: &str = "standard/image.toml";
const MP4: &str = "standard/audio-video.toml";
const EXTENDED: &str = "extended/profile.toml";
const IDENTIFY: &str = "identify/profile.toml";
const RECORDS: &str = "formats/binary.toml";
const MATCHES: &str = "identify/text.toml";
const BROWSER: &str = "browsers/plain/browser.toml";

#[rustfmt::skip]
const EDITS: &[Edit] = &[
    ("profile.only", IDENTIFY, "extends", "only = 'image/bmp'\nextends", "only: "),
    ("profile.window", PROFILE, "512", "500", "text_window: changed from 512 to 500"),
    ("profile.edition", PROFILE, "window", "edition = 'html5-2007'\nwindow", "edition: changed from whatwg to html5-2007"),
    ("profile.unknown-essences", PROFILE, "\"*/*\"", "'a/b'", "unknown_essences: removed */*"),
    ("profile.apache-bug", PROFILE, "[\"text/plain\"]", "[]", "apache_bug: removed text/plain"),
    ("profile.mpeg-rates", PROFILE, "mpeg-rates", "# ", "mpeg_rates: removed"),
    ("profile.classes class.bytes", PROFILE, "20 3E", "3E", "classes tag-terminating: changed from 20 3E to 3E"),
    ("class.abbreviation", PROFILE, "09 20\"", "09 20\", abbreviation = 'WS'", "abbreviations whitespace: added WS"),
    ("profile.tables", PROFILE, "bom.toml", "../extended/audio.toml", "removed row `bom-utf-16be`"),
    ("profile.steps profile.steps.unknown", EXTENDED, ", \"archive\"", "", "unknown: no longer tries `epub`, `gzip`, `zip`"),
    ("profile.steps.text-or-binary", PROFILE, "[\"bom\"]", "['bom', 'image']", "text-or-binary: now also tries `bmp`"),
    ("profile.steps.image", PROFILE, "[steps]", "[steps]\nimage = []", "image: no longer tries `bmp`"),
    ("profile.steps.audio-video", PROFILE, "[steps]", "[steps]\naudio-video = []", "audio-video: no longer tries `mp4`"),
    ("profile.steps.font", PROFILE, "[steps]", "[steps]\nfont = 'image'", "font: now also tries `bmp`"),
    ("profile.steps.archive", PROFILE, "[steps]", "[steps]\narchive = 'image'", "archive: now also tries `bmp`"),
    ("profile.extends", IDENTIFY, "extended", "standard", "removed row `flac` (audio/flac) [identify]"),
    ("profile.remove", IDENTIFY, "catalogue", "remove = 'bmp'\ncatalogue", "added row `bmp of the base`"),
    ("profile.keep-scriptable", EXTENDED, "true", "false", "audio-video over a scriptable type: now also tries `flac`"),
    ("profile.catalogue", IDENTIFY, "catalogue", "# ", "removed format `audio/flac`"),
    ("profile.formats", EXTENDED, "window", "formats = '../identify/text.toml'\nwindow", "added format `text/x-notes` [extended]"),
    ("profile.browsers", IDENTIFY, "catalogue", "browsers = '../browsers/plain'\ncatalogue", "added row `html-b of a browser`"),
    ("rates.mp3-rates", RATES, "320000", "320001", "mpeg_rates mp3-rates: changed"),
    ("rates.mp2.5-rates", RATES, "144000", "144001", "mpeg_rates mp2.5-rates: changed"),
    ("rates.sample-rate", RATES, "44100", "44000", "mpeg_rates sample-rate: changed from [44100,"),

    ("table.row row.pattern", "standard/bom.toml", "FE FF", "FE FD", "was text/plain and is now application/octet-stream: FE FF 00 00"),
    ("table.window", HTML, "\n\n", "\nwindow = 9\n", "window: changed from 512 to 9"),
    ("row.id", BMP, "\"bmp\"", "'dib'", "added row `dib` (image/bmp) at the start"),
    ("row.type", BMP, "image/bmp", "video/mp4", "was image/bmp and is now video/mp4: \"BM\""),
    ("row.mask", HTML, "DF", "FF", "was text/html and is now text/plain: \"<p \""),
    ("row.ignore", HTML, "ignore", "# ", "was text/html and is now text/plain: \" <P \""),
    ("row.algorithm", MP4, "algorithm = \"mp4\"", "algorithm = 'mp2'", "algorithm: changed from mp4 to mp2"),
    ("row.values", MP4, "type", "values = ['mp4', 'iso']\ntype", "is now video/mp4: 00 00 00 0C 66 74 79 70 69 73 6F 00"),
    ("row.before", RECORDS, "id = \"zip\"", "before = 'epub', id = 'zip'", "was application/epub+zip and is now application/zip"),
    ("row.identify", RECORDS, ", identify = false", "", "identify: now also tries `epub`"),
    ("row.table", RECORDS, "\"audio-video\"", "'image'", "table: changed from audio-video to image"),

    ("types.types type.constant", "types.toml", "\"BMP\"", "'DIB'", "types image/bmp constant: changed from BMP to DIB"),
    ("type.extension", "types.toml", "\"txt\"", "'text'", "types text/plain extensions: changed"),
    ("type.aliases", "types.toml", "image/x-bmp", "image/dib", "types image/bmp aliases: added image/dib"),
    ("groups.group group.types", "groups.toml", "[\"font\"]", "[]", "groups font: removed font/*"),
    ("group.suffixes", "groups.toml", "+json", "+jsn", "groups json: added */*+jsn"),
    ("group.essences", "groups.toml", "application/pdf", "a/b", "groups scriptable: removed application/pdf"),
    ("group.groups", "groups.toml", "\"xml\", \"html\"", "'html'", "groups scriptable: removed */*+xml"),
    ("javascript.essences", "javascript.toml", "text/", "a/", "groups javascript: added a/javascript"),
    ("http.classes", "http.toml", "09 0A 0D 20", "09 20", "http_classes whitespace: changed"),
    ("names.run-by-servers", "names.toml", "php", "pl", "names run-by-servers: removed php"),
    ("names.run-by-clients", "names.toml", "exe", "com", "names run-by-clients: added com"),
    ("names.unsafe-inside", "names.toml", "var", "a", "names unsafe-inside: added a"),
    ("names.active-inside", "names.toml", "rdf", "a", "names active-inside: added a"),
    ("names.always-typed", "names.toml", "txt", "a", "names always-typed: added a"),
    ("names.server-settings", "names.toml", ".htaccess", "a", "names server-settings: added a"),
    ("names.reserved", "names.toml", "php.ini", "a", "names reserved: added a"),
    ("names.devices", "names.toml", "nul", "con", "names devices: removed nul"),
    ("algorithms.algorithm algorithm.pattern", "algorithms.toml", "00 00", "00 00|01", "to 00 00|01 ?? ?? 66"),
    ("algorithm.values", "algorithms.toml", "[\"mp4\"]", "['iso']", "algorithms mp4 values: changed"),
    ("algorithm.class", "algorithms.toml", "whitespace", "binary-data", "algorithms xml-root class: changed"),
    ("algorithm.bit-rates", "algorithms.toml", "\"FF\"", "'FF'\nbit-rates = [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14]", "mp2 bit_rates: added"),

    ("catalogue.files formats.formats", "catalogue.toml", ", \"identify/text.toml\"", "", "was text/x-notes and is now text/plain"),
    ("formats.table", RECORDS, "\"archive\"", "'image'\n[[formats]]\nname = 'a/b'\ndescription = 'b'\nrow = [{ id = 'b', pattern = '62', table = 'archive' }]", "table: changed from archive to image"),
    ("record.name", MATCHES, "x-notes", "x-memo", "was text/x-notes and is now text/x-memo"),
    ("record.synonyms", MATCHES, "description", "synonyms = 'a/b'\ndescription", "synonyms: added a/b"),
    ("record.extensions", RECORDS, "[\"gz\"]", "['gz', 'tgz']", "extensions: changed from [\"gz\"] to [\"gz\",\"tgz\"]"),
    ("record.usual-for", RECORDS, "runs-code", "usual-for = 'zip'\nruns-code", "usual_for: removed zip"),
    ("record.description", RECORDS, "gzip data", "GNU zip", "description: changed from gzip data to GNU zip"),
    ("record.parent", RECORDS, "refined-by", "parent = 'audio/flac'\nrefined-by", "parent: added audio/flac"),
    ("record.runs-code", RECORDS, "runs-code", "# ", "can_run_code: changed from true to false"),
    ("record.unprovable", RECORDS, "runs-code", "unprovable = true\nruns-code", "unprovable: changed from false to true"),
    ("record.sent-as", MATCHES, "description", "sent-as = 'a/b'\ndescription", "sent_as: added a/b"),
    ("record.saved-as", MATCHES, "description", "saved-as = 'b'\ndescription", "saved_as: added b"),
    ("record.proved", MATCHES, "description", "unprovable = true\nproved = true\ndescription", "proved: changed from false to true"),
    ("record.looks-like", MATCHES, "description", "looks-like = 'audio/flac'\ndescription", "looks_like: added audio/flac"),
    ("record.encrypts", MATCHES, "description", "encrypts = 'audio/flac'\ndescription", "encrypts: added audio/flac"),
    ("record.macro-enabled", RECORDS, "runs-code", "macro-enabled", "macro_enabled: changed from false to true"),
    ("record.findings", RECORDS, "runs-code", "findings.code = [{ zip-entry = '*.js' }]\nruns-code", "findings: added code"),
    ("record.searched-for-code", RECORDS, "runs-code", "searched-for-code = true\nruns-code", "searched_for_code: changed"),
    ("match.detail", RECORDS, "runs-code", "findings.code = [{ detail = 'macros', tag = 'a' }]\nruns-code", "detail: macros\n    tag \"a\""),
    ("record.structure", RECORDS, "runs-code", "structure = 'riff'\nruns-code", "structure: added riff"),
    ("record.size record.size.width record.size.height", RECORDS, "runs-code", "structure = 'binary'\nsize = { width = '@4 u16le', height = '@6 u16be' }\nruns-code", r#"size: added {"width":"@4 u16le","height":"@6 u16be"}"#),
    ("formats.homes", RECORDS, "table ", "homes.'application/zip' = 'der'\ntable ", "homes"),
    ("formats.groups", RECORDS, "table ", "groups.packed = 'application/zip'\ntable ", "format_groups packed: added"),
    ("record.refined-by", RECORDS, "*+zip", "*-zip", "refined_by: added *-zip"),
    ("record.rows", RECORDS, "essence ", "rows = false\nessence ", "was application/gzip and is now application/octet-stream"),
    ("record.under", MATCHES, "match", "under = 'application/octet-stream'\nmatch", "under: removed text/plain"),
    ("record.row", RECORDS, "1F 8B 08", "1F 8B 08|09", "is now application/x-gzip: 1F 8B 09"),
    ("record.essence essence.name", RECORDS, "x-gzip", "x-gunzip", "type: changed from application/x-gzip to application/x-gunzip"),
    ("essence.constant", RECORDS, "GZIP", "GZ", "constant: changed from GZIP to GZ"),
    ("essence.extension", RECORDS, "constant", "extension = '', constant", "types application/x-gzip extensions: changed"),
    ("essence.aliases", RECORDS, "constant", "aliases = 'a/b', constant", "types application/x-gzip aliases: added a/b"),
    ("record.match", MATCHES, "\"note: *\" }", "'note: *' }, { line = 'memo' }", "added match 2 of `text/x-notes`"),
    ("match.under", MATCHES, "{ is", "{ under = 'application/zip', is", "under: added application/zip"),
    ("match.and", MATCHES, "\"total *\"", "['total *', 'sum']", "is now text/x-ledger: \"LEDGER a\\nsum\\n\""),
    ("match.not", MATCHES, "draft", "total a", "was text/x-ledger and is now text/plain"),
    ("match.is", MATCHES, "is = \"ledger\", ", "", "was text/plain and is now text/x-ledger"),
    ("match.comments", MATCHES, "\"note: *\"", "'note: *', comments = '#'", "changed match 1 of `text/x-notes`"),
    ("formats.conditions condition.comments", MATCHES, "first-line", "comments = '#'\nfirst-line", "changed match 1 of `text/x-ledger`"),
    ("match.except", MATCHES, "\"note: *\"", "'note: *', except = '*a'", "changed match 1 of `text/x-notes`"),
    ("condition.except", MATCHES, "first-line", "except = '*a'\nfirst-line", "changed match 1 of `text/x-ledger`"),
    ("condition.is", MATCHES, "line = \"draft\"", "is = 'ledger'", "changed match 1 of `text/x-ledger`"),

    ("browser.version", BROWSER, "1.0", "2.0", "browser version: changed from 1.0 to 2.0 [plain]"),
    ("browser.renames", BROWSER, "application/pdf", "text/plain", "browser renames text/pdf: changed"),
    ("browser.loads-as browser.loads-as.html", BROWSER, "text/html", "a/b", "loads_as html: removed text/html"),
    ("browser.loads-as.xml", BROWSER, "html =", "xml =", "loads_as xml: added text/html"),
    ("browser.loads-as.pdf", BROWSER, "html =", "pdf =", "loads_as pdf: added text/html"),
    ("browser.loads-as.unknown", BROWSER, "html =", "unknown =", "loads_as unknown: added text/html"),
    ("browser.start browser.start.pattern", BROWSER, "50 4B", "50 4C", "starts office pattern: changed from 50 4B to 50 4C"),
    ("browser.start.mask", BROWSER, "window", "mask = 'DF FF'\nwindow", "to 50|70 4B"),
    ("browser.start.window", BROWSER, "= 8", "= 9", "starts office window: changed from 8 to 9"),
    ("browser.start.type", BROWSER, "application/zip", "a/b", "starts office type: changed"),
    ("browser.group browser.group.types", BROWSER, "[\"text\"]", "[]", "browser groups text: removed text/*"),
    ("browser.group.suffixes", BROWSER, "types =", "suffixes =", "browser groups text: added */*text"),
    ("browser.group.essences", BROWSER, "types =", "essences =", "browser groups text: added text"),
    ("browser.brands", BROWSER, "\"M4A \" = \"audio/mp4\"\n\"mp4\"  = \"video/mp4\"", "mp4 = 'video/mp4'\n'M4A ' = 'audio/mp4'", "browser brands: changed"),
    ("browser.doc-types", BROWSER, "video/webm", "audio/webm", "browser doc_types: changed"),
];

/// These are named in the report, but are no differences.
#[rustfmt::skip]
const REMARKS: &[Edit] = &[
    ("table.spec", BMP, "#matching", "#other", "the spec of `bmp`"),
    ("row.spec", BMP, "note", "spec = 'a'\nnote", "the spec of `bmp`"),
    ("row.note", BMP, "\"BM\"", "'a'", "the note of `bmp`"),
    ("row.sample", BMP, "note", "sample = 'a'\nnote", "the sample of `bmp`"),
    ("record.spec", MATCHES, "description", "spec = 'a'\ndescription", "the spec of `text/x-ledger`"),
    ("record.sample", MATCHES, "description", "sample = 'a'\ndescription", "`text/x-ledger`"),
    ("match.sample", MATCHES, "{ is", "{ sample = 'a', is", "the sample of `match 1 of text/x-ledger`"),
];

/// The starts of the keys that no profile loads: the record of the standard's prose, and the shared files' sources.
const NOT_LOADED: [&str; 7] =
    ["sections.", "section.", "reading.", "rates.spec", "groups.spec", "javascript.spec", "http.spec"];

/// Each key of the schema but `format`, as its definition's name and the keys that lead to it.
fn schema_keys() -> BTreeSet<String> {
    fn add(path: &str, schema: &Value, keys: &mut BTreeSet<String>) {
        for holder in [schema, &schema["additionalProperties"], &schema["items"]] {
            for (key, inner) in holder["properties"].as_object().into_iter().flatten().filter(|it| it.0 != "format") {
                keys.insert(format!("{path}.{key}"));
                add(&format!("{path}.{key}"), inner, keys);
            }
        }
    }
    let schema: Value = serde_json::from_str(include_str!("../../../signatures/schema.json")).unwrap();
    let mut keys = BTreeSet::new();
    schema["definitions"].as_object().unwrap().iter().for_each(|(name, inner)| add(name, inner, &mut keys));
    keys
}

/// A folder with the small tables in the old layout as `old`, and twice in the new one as `a` and `b`.
fn layouts() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (from, to) in [("old", "old"), ("old", "a"), ("new", "a"), ("old", "b"), ("new", "b")] {
        copy_tree(&project("tests/data/layouts").join(from), &folder.path().join(to));
    }
    folder
}

/// The report on one edit to `b`, which is then undone.
fn report(folder: &Path, file: &str, old: &str, new: &str) -> Run {
    edit(&folder.join("b").join(file), old, new);
    let run = tables(folder, &["diff", "a", "b"]);
    fs::copy(folder.join("a").join(file), folder.join("b").join(file)).unwrap();
    run
}

#[test]
fn an_edit_to_any_key_of_the_schema_shows() {
    let (folder, mut tried, mut faults) = (layouts(), BTreeSet::new(), Vec::new());
    let names = "format = 1\nrun-by-servers = 'php'\nrun-by-clients = 'exe'\nserver-settings = '.htaccess'\nreserved = 'php.ini'\ndevices = 'nul'\n\
                 unsafe-inside = 'var'\nactive-inside = 'rdf'\nalways-typed = 'txt'";
    ["a", "b"].into_iter().for_each(|side| fs::write(folder.path().join(side).join("names.toml"), names).unwrap());
    for (edits, code) in [(EDITS, 1), (REMARKS, 0)] {
        for (keys, file, old, new, expected) in edits {
            let run = report(folder.path(), file, old, new);
            if run.code != code || !run.out.contains(expected) {
                faults.push(format!("{keys}: no {expected:?} in\n{}{}", run.out, run.err));
            }
            tried.extend(keys.split(' ').map(String::from));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));

    for (_, key) in mime_sniff::__private::tree::Fact::ALL {
        let [old, new] = match key {
            "holds" => ["'stl-length'", "'zlib-stream'"],
            "zip-inside" => ["'pdf'", "'tar'"],
            "delimiter" => ["','", "';'"],
            "zip-start" | "zip-word" => ["{ a = 'b' }", "{ a = 'c' }"],
            _ => ["'41'", "'42'"],
        };
        for (holder, open, close) in [("match", "", ""), ("condition", "and = [{", "}]")] {
            for (side, value) in [("a", old), ("b", new)] {
                let record = "format = 1\n[[formats]]\nname = 'a/b'\ndescription = 'b'";
                let text = format!("{record}\nmatch = [{{ {open} {key} = {value} {close} }}]");
                fs::write(folder.path().join(side).join(MATCHES), text).unwrap();
            }
            tables(folder.path(), &["diff", "a", "b"])
                .expect(1, &["changed match 1 of `a/b`", &format!("now: {key} ")]);
            tried.insert(format!("{holder}.{key}"));
        }
    }

    let mut keys = schema_keys();
    keys.retain(|key| !NOT_LOADED.iter().any(|start| key.starts_with(start)));
    let odd: Vec<_> = keys.symmetric_difference(&tried).collect();
    assert!(odd.is_empty(), "each key of the schema needs an edit in this test, and each edit a key: {odd:?}");
}

#[test]
fn the_layout_alone_is_no_difference() {
    let folder = layouts();
    let compared = "This compares standard, extended, identify, plain: ";
    tables(folder.path(), &["diff", "old", "a"]).expect(0, &["No differences", "the place of `gzip`", compared]);
    tables(folder.path(), &["diff", "a", "old"]).expect(0, &["No differences"]);
    assert!(!tables(folder.path(), &["diff", "a", "b"]).expect(0, &[]).out.contains("Not counted"));
}

#[test]
fn order_counts_where_an_input_can_pass_two() {
    let folder = layouts();
    let reordered = |first: &str, second: &str| {
        let record = |name, test| {
            format!("[[formats]]\nname = '{name}'\ndescription = 'a'\nparent = 'text/plain'\nmatch = [{{ {test} }}]\n")
        };
        let (one, two) = (record("a/one", first), record("a/two", second));
        fs::write(folder.path().join("a").join(MATCHES), format!("format = 1\n{one}{two}")).unwrap();
        fs::write(folder.path().join("b").join(MATCHES), format!("format = 1\n{two}{one}")).unwrap();
        tables(folder.path(), &["diff", "a", "b"])
    };
    for (first, second) in [
        ("line = 'x'", "line = 'y'"),
        ("first-line = 'x*'", "first-line = 'XY'"),
        ("first-line = '#x'", "first-line = 'y', comments = '#', line = 'y'"),
        ("pattern = '41'", "pattern = '?? 42'"),
        ("trailer = '41'", "trailer = '42 ??'"),
    ] {
        reordered(first, second).expect(1, &["reordered match 1 of `a/", "under `text/plain`", "1 difference "]);
    }
    reordered("line = 'x'", "line = 'y'").expect(1, &["was a/one and is now a/two"]);
    for (first, second) in [
        ("first-line = 'x*'", "first-line = 'y*'"),
        ("root = 'x'", "root = 'xy*'"),
        ("line = 'x'", "line = 'y', not = [{ line = 'x' }]"),
        ("pattern = '41'", "pattern = '42'"),
    ] {
        reordered(first, second).expect(0, &["No differences", "the place of `match 1 of a/"]);
    }

    // These rows differ in their first byte, but one skips what the other starts with.
    let rows = |first: &str, second: &str| format!("format = 1\n[[row]]\n{first}\n[[row]]\n{second}");
    let skipping = "id = 'x'\npattern = '41'\nignore = 'whitespace'\ntype = 'image/bmp'";
    let spaced = "id = 'y'\npattern = '20 ??'\ntype = 'video/mp4'";
    fs::write(folder.path().join("a").join(BMP), rows(skipping, spaced)).unwrap();
    fs::write(folder.path().join("b").join(BMP), rows(spaced, skipping)).unwrap();
    tables(folder.path(), &["diff", "a", "b"]).expect(1, &["reordered row"]);
}

#[test]
fn a_change_is_told_once_with_the_profiles_that_have_it() {
    let folder = layouts();
    let headline = "table image: changed row `bmp` (image/bmp) [standard, extended, identify]\n";
    report(folder.path(), BMP, "42 4D", "42 4E")
        .expect(1, &[headline, "pattern = \"42 4E\"", "In standard, ", "1 difference "]);
    report(folder.path(), PROFILE, "20 3E", "3E").expect(1, &["1 difference "]);
    report(folder.path(), EXTENDED, "1024", "2048").expect(1, &["1 difference "]);
    // A row that an extension removes still takes a scriptable supplied type away.
    for side in ["a", "b"] {
        edit(&folder.path().join(side).join(IDENTIFY), "catalogue", "remove = 'bmp'\ncatalogue");
    }
    let shown = "In identify, with --context image -t text/html, this was image/bmp and is now matched by no row";
    report(folder.path(), BMP, "42 4D", "42 4E").expect(1, &["changed row `bmp of the base`", shown]);
    report(folder.path(), BMP, "42 4D", "'BM'").expect(0, &["No differences"]);
}

#[test]
fn the_report_names_what_was_compared() {
    let folder = layouts();
    let diff = |a, b| tables(folder.path(), &["diff", a, b]);
    edit(&folder.path().join("b").join(RECORDS), "runs-code", "# ");
    diff("a/extended", "b").expect(0, &["This compares extended: "]);
    diff("a", "b/identify/profile.toml").expect(1, &["can_run_code", "This compares identify: "]);
    diff("a/standard", "a/extended").expect(1, &["This compares standard with extended: "]);
    fs::rename(folder.path().join("b/browsers/plain"), folder.path().join("b/browsers/other")).unwrap();
    diff("a", "b")
        .expect(1, &["removed profile `plain`", "added profile `other`", "compares standard, extended, identify: "]);
    edit(&folder.path().join("b/browsers/other/browser.toml"), "version", "edition");
    assert_eq!(diff("a", "b").expect(2, &["browser.toml:2"]).out, "");
}

#[test]
fn our_own_tables_without_runs_code() {
    let folder = copy();
    tables(folder.path(), &["diff", "built-in", "signatures"]).expect(0, &["No differences", "identify", "webkit"]);
    for file in fs::read_dir(folder.path().join("signatures/formats")).unwrap().map(|entry| entry.unwrap().path()) {
        fs::write(&file, fs::read_to_string(&file).unwrap().replace("\nruns-code", "\n# ")).unwrap();
    }
    let run = tables(folder.path(), &["diff", "built-in", "signatures"]);
    run.expect(1, &["changed format `application/msword` [identify]"]);
    assert!(run.out.matches("can_run_code: changed from true to false").count() > 90, "{}", run.out);
}
