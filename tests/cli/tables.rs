//! `mime-sniff tables`

mod apply;
mod diff;
mod history;
mod manual;
mod mistakes;
mod places;
mod prose;
mod reach;
mod records;
mod released;
mod source;
/// The program is no library, so its reader of the standard is compiled again.
#[path = "../../src/bin/mime-sniff/tables/spec/mod.rs"]
#[allow(dead_code, reason = "the program uses the rest")]
mod spec;

use std::fs;
use std::path::Path;

use crate::program::{Run, run};
use serde_json::{Value, json};
use support::edit;

fn tables(folder: &Path, args: &[&str]) -> Run {
    run(folder, &[&["tables"], args].concat(), b"")
}

fn built_in(args: &[&str]) -> Run {
    tables(&support::project(""), args)
}

/// A folder with a copy of `signatures/` in it.
fn copy() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    support::copy_tree(&support::project("signatures"), &folder.path().join("signatures"));
    folder
}

#[test]
fn list() {
    built_in(&["list"]).expect(0, &["<H1[ >]", "RIFF????WEBPVP", "@34 LP", "00-08 0B 0E-1A 1C-1F", "text/livescript"]);
    built_in(&["list", "--markdown", "--profile", "html5-2007"]).expect(0, &["| --- |", r"| \<SCRIPT |"]);
    let ids = |args: &[&str]| {
        let listing: Value = serde_json::from_str(&built_in(&[&["list", "--json"], args].concat()).out).unwrap();
        listing["rows"].as_array().unwrap().iter().map(|row| row["id"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(ids(&["--type", "audio/MP3"]), ["id3", "mp3"]);
    assert_eq!(ids(&["--type", "video/*"]), ["avi", "mp4", "webm"]);
    assert_eq!(ids(&["--group", "scriptable"]), ids(&[])[..19]);
    built_in(&["list", "--profile", "other"]).expect(2, &["no profile `other`", "whatwg-2018"]);
}

#[test]
fn check() {
    built_in(&["check"]).expect(
        0,
        &[
            "`bmp` is weak: plain text such as \"BM\"",
            "\"ID3\"",
            "34 × \"x\" + \"LP\"",
            "`eot` has no fixed start",
            "no problems",
        ],
    );
    let folder = copy();
    edit(&folder.path().join("signatures/standard/image.toml"), "42 4D", "42 4X");
    edit(&folder.path().join("signatures/groups.toml"), "[group.json]", "[group.yaml]");
    for dir in ["signatures", "signatures/standard"] {
        tables(folder.path(), &["check", "--dir", dir]).expect(
            1,
            &["bad hex: `4X`", "image.toml:19", "pattern = \"42 4X\"", "group `json` is missing", "2 problems"],
        );
    }
    tables(folder.path(), &["list", "--dir", "signatures"]).expect(2, &["bad hex"]);
    tables(folder.path(), &["check", "--dir", "absent"]).expect(2, &["absent"]);
}

#[test]
fn a_users_own_folder() {
    let dir = "tests/downstream/signatures";
    built_in(&["check", "--dir", dir]).expect(0, &["no problems"]);
    built_in(&["list", "--dir", dir]).expect(0, &["application/x.ledger"]);
    built_in(&["diff", "standard", &format!("{dir}/profile.toml")])
        .expect(1, &["added row `ledger`", "removed row `bmp`"]);
}

#[test]
fn expand() {
    let first = built_in(&["expand"]);
    first.expect(0, &["fn unknown_scriptable(", "match bytes", "phf::Map"]);
    assert_eq!(first.out, built_in(&["expand", "--dir", "signatures"]).out);
}

#[test]
fn diff_of_profiles() {
    built_in(&["diff", "standard", "signatures/standard/profile.toml"])
        .expect(0, &["No differences", "not the prose steps"]);
    built_in(&["diff", "standard", "whatwg-2018"])
        .expect(1, &["changed row `rar`", "added row `snd`", "added row `feed-rss`"]);
    let folder = copy();
    let file = |name: &str| folder.path().join("signatures").join(name);
    edit(&file("standard/image.toml"), "id      = \"png\"", "id = \"png\"\nbefore = \"ico\"");
    edit(&file("standard/mp3-rates.toml"), "44100", "44000");
    edit(&file("standard/profile.toml"), "UTF-8", "UTF-7");
    edit(&file("javascript.toml"), "text/jscript", "text/kscript");
    let expected = [
        "the place of `png`",
        "sample-rate: changed from [44100,48000,32000] to [44000,48000,32000]",
        "removed text/plain; charset=UTF-8",
        "added text/kscript",
        "5 differences",
    ];
    tables(folder.path(), &["diff", "standard", "signatures/standard/profile.toml"]).expect(1, &expected);
}

fn as_json(run: &Run) -> Value {
    serde_json::from_str(&run.out).unwrap()
}

#[test]
fn a_warning_fails_only_a_strict_check() {
    for (case, warning) in [
        ("alias-is-a-type", "the alias `image/png` is also a built-in type"),
        ("duplicate-missed", "row `second` is unreachable: earlier rows (`first`) match"),
        ("same-values-missed", "row `b` is unreachable: earlier rows (`a`) match"),
        ("scriptable-lost", "what `application/unknown` makes scriptable in `html5-2007` is lost"),
        ("steps-left-out", "the step `unknown` leaves out tables that `standard` tries in it (`image`, `audio"),
        ("wrong-rows-named", "`second` is unreachable: earlier rows (`first`) match"),
    ] {
        let args = ["check", "--dir", &format!("tests/data/tables/{case}")];
        assert!(!built_in(&args).expect(0, &[warning, "and 1 warning in"]).out.contains("no problems"));
        let strict = as_json(built_in(&[&args[..], &["--strict", "--json"]].concat()).expect(1, &[]));
        assert_eq!((&strict["ok"], &strict["errors"]), (&json!(false), &json!([])));
        assert!(
            strict["warnings"][0]["message"].as_str().unwrap().contains(warning)
                && strict["warnings"][0]["line"].is_u64()
        );
    }
    for sound in ["tests/data/tables/safe-row-refused", "tests/data/tables/overlapping-ranges"] {
        built_in(&["check", "--strict", "--dir", sound]).expect(0, &["no problems"]);
    }
}

#[test]
fn our_own_tables_pass_a_strict_check() {
    let names = ["no problems", "standard (", "extended (", "identify (", "html5-2007 (", "whatwg-2018 (", "webkit ("];
    built_in(&["check", "--strict"]).expect(0, &names);
    built_in(&["check", "--strict", "--dir", "signatures"]).expect(0, &names);
}

#[test]
fn a_profile_does_not_see_the_types_of_one_that_is_checked_beside_it() {
    for dir in ["tests/data/tables/types-leak", "tests/data/tables/types-leak/b"] {
        built_in(&["check", "--dir", dir]).expect(1, &["unregistered type `a/b`"]);
    }
}

#[test]
fn dropping_an_apache_value_can_make_more_scriptable_in_the_2007_edition() {
    let folder = support::folder(&[
        ("a/profile.toml", "format = 1\nextends = 'html5-2007'\napache-bug = ['Application/Unknown; a=b']"),
        ("b/profile.toml", "format = 1\nextends = 'a'\napache-bug = []"),
    ]);
    tables(folder.path(), &["check", "--strict", "--dir", "a"]).expect(0, &[]);
    tables(folder.path(), &["check", "--dir", "b"])
        .expect(1, &["error: leaving `Application/Unknown; a=b` out of `apache-bug` could make scriptable"]);
}

#[test]
fn notes_are_few_and_what_matters_comes_first() {
    let report = as_json(built_in(&["check", "--profile", "extended", "--json"]).expect(0, &[]));
    let notes = report["notes"].as_array().unwrap();
    let mut kinds: Vec<_> = notes.iter().map(|note| note["kind"].as_str().unwrap()).collect();
    kinds.dedup();
    assert_eq!(kinds, ["weak", "overlaps-scriptable", "overlaps", "no-fixed-start"]);
    assert!(notes.len() < 150, "{}", notes.len());
    let about_tar: Vec<_> = notes.iter().filter(|note| note["row"] == "tar").map(|note| &note["kind"]).collect();
    assert_eq!(about_tar, ["overlaps-scriptable", "no-fixed-start"]);
}

#[test]
fn a_moved_row_earns_a_note_and_runs_with_no_build() {
    let folder = support::folder(&[
        ("own/profile.toml", "format = 1\nextends = 'extended'\ntables.data = 'rows.toml'"),
        ("own/rows.toml", "format = 1\n[[row]]\nid = 'mine'\npattern = \"'GIF89a!'\"\ntype = 'a/b'"),
        ("own/types.toml", "format = 1\ntypes.'a/b' = { extension = 'ab', aliases = ['a/c'] }"),
    ]);
    tables(folder.path(), &["check", "--strict", "--dir", "own"])
        .expect(0, &["note: own/rows.toml:3: row `mine` goes ahead of the inherited `gif89a`"]);
    let sniff = |args: &[&str], input: &[u8]| run(folder.path(), &[args, &["--dir", "own"]].concat(), input);
    assert_eq!(sniff(&["-b", "-"], b"GIF89a!").expect(0, &[]).out, "a/b\n");
    assert_eq!(sniff(&["-b", "--extension", "-"], b"GIF89a!").out, "ab\n");
    assert_eq!(sniff(&["-b", "--extension", "-t", "a/c", "-"], b"").out, "ab\n");
    assert_eq!(sniff(&["-b", "--profile", "Standard", "-"], b"GIF89a!").out, "image/gif\n");
    sniff(&["--explain", "-"], b"GIF89a!")
        .expect(0, &["data: row mine", "goes ahead of the inherited gif89a", "GIF89a!"]);
    sniff(&["batch"], br#"{"body_hex": "47494638396121"}"#).expect(0, &[r#"{"type":"a/b","rule":"mine","#]);

    sniff(&["--profile", "other", "-"], b"").expect(2, &["no profile `other`", "own"]);
    sniff(&["batch", "--profile", "firefox"], b"").expect(2, &["more than its tables"]);
    edit(&folder.path().join("own/rows.toml"), "!'", "!' 4X");
    assert_eq!(sniff(&["-"], b"GIF89a!").expect(2, &["bad hex", "rows.toml:4"]).out, "");
}

#[test]
fn running_a_folder_says_what_only_a_build_can_change() {
    let folder = copy();
    let sniff = || run(folder.path(), &["--dir", "signatures", "-b", "-"], b"BM");
    assert_eq!((sniff().out, sniff().err), ("image/bmp\n".into(), String::new()));
    edit(&folder.path().join("signatures/javascript.toml"), "text/jscript", "text/kscript");
    sniff().expect(0, &["take effect only in a build"]);
}

#[test]
fn an_edit_to_the_standard_moves_no_past_edition_and_no_browser() {
    let folder = copy();
    let fixed = || {
        ["whatwg-2018", "html5-2007", "chromium", "firefox", "webkit"].map(|name| {
            tables(folder.path(), &["expand", "--dir", "signatures", "--profile", name]).expect(0, &[]).out.clone()
        })
    };
    let (before, standard) = (fixed(), folder.path().join("signatures/standard"));
    let add = |file, row: &str| edit(&standard.join(file), "[[row]]", &format!("[[row]]\n{row}\n[[row]]"));
    add("image.toml", "id = 'jxl-codestream'\npattern = 'FF 0A'\ntype = 'image/jxl'");
    add("image.toml", "id = 'jpeg-xl'\npattern = \"00 00 00 0C 'JXL '\"\ntype = 'image/jxl'");
    add("scriptable.toml", "id = 'bare-svg'\npattern = \"'<svg' TT\"\ntype = 'image/svg+xml'");
    edit(&standard.join("profile.toml"), "UTF-8", "UTF-7");
    tables(folder.path(), &["check", "--dir", "signatures"]).expect(0, &["no problems"]);

    fs::remove_dir_all(standard).unwrap();
    assert!(before == fixed());
}

#[test]
fn examples_are_decided_by_their_rows() {
    let folder = tempfile::tempdir().unwrap();
    let listing = tables(folder.path(), &["examples", "--profile", "whatwg-2018", "--out", "new/out"]);
    listing.expect(0, &["new/out/bmp.bin: image/bmp, 2 bytes\n", "with --context font", "with -t text/html"]);
    for line in listing.out.lines().filter(|line| line.contains(".bin")) {
        let (path, options) =
            (line.split(':').next().unwrap(), line.split_once(" with ").map_or("", |(_, options)| options));
        let options = options.split_whitespace().map(|word| word.trim_matches('\''));
        let args: Vec<_> = ["--json", "--profile", "whatwg-2018", path].into_iter().chain(options).collect();
        let rule = as_json(&run(folder.path(), &args, b""))["rule"].clone();
        assert_eq!(format!("new/out/{}.bin", rule.as_str().unwrap()), path);
    }
    let idle = support::project("tests/data/tables/same-values-missed");
    tables(folder.path(), &["examples", "--out", "idle", "--dir", idle.to_str().unwrap()])
        .expect(1, &["row `b` has no example: it is unreachable"]);
    tables(folder.path(), &["examples", "--out", "new/out/bmp.bin"]).expect(2, &["bmp.bin"]);
}

/// A tool that reads only the listing gets our answers, for the rows that have no algorithm.
#[test]
fn the_json_listing_is_enough_to_match_with() {
    let listing = as_json(&built_in(&["list", "--json"]));
    let accepts = |ranges: &Value, byte: u8| {
        let ranges: Vec<[u8; 2]> = serde_json::from_value(ranges.clone()).unwrap();
        ranges.iter().any(|&[low, high]| (low..=high).contains(&byte))
    };
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let mut matched = 0;
    for file in support::corpus() {
        let matches = |row: &&Value| {
            let input =
                &file.bytes[file.bytes.iter().take_while(|&&byte| accepts(&row["ignored_ranges"], byte)).count()..];
            let fits = |byte: &Value| accepts(&byte["ranges"], input[number(&byte["offset"])]);
            input.len() >= number(&row["length"]) && row["bytes"].as_array().unwrap().iter().all(fits)
        };
        let ids = ["scriptable", "unknown"].iter().flat_map(|name| listing["order"][name].as_array().unwrap());
        let rows = ids.map(|id| listing["rows"].as_array().unwrap().iter().find(|row| row["id"] == *id).unwrap());
        if let Some(row) = rows.filter(|row| row["algorithm"].is_null()).find(matches) {
            assert_eq!(row["type"], file.standard, "{}", file.name);
            matched += 1;
        }
    }
    assert!(matched > 50, "{matched}");
    assert_eq!(
        listing["types"]["image/jpeg"],
        json!({"constant": "IMAGE_JPEG", "extensions": ["jpg"], "aliases": ["image/jpg", "image/pjpeg"]})
    );

    let chromium = as_json(&built_in(&["list", "--json", "--profile", "chromium"]))["browser"].clone();
    assert_eq!((&chromium["loads_as"]["html"], &listing["browser"]), (&json!(["text/html", "text/xsl"]), &Value::Null));
    built_in(&["list", "--profile", "chromium"]).expect(0, &["loads as html", "renames to application/pdf"]);
}
