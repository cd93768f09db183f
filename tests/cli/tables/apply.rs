//! `tables apply`

use std::fs;

use super::source::{Project, algorithm, changed, plain_row, row, signature, table, text};
use super::tables;
use crate::program::run;

const FLAC: &[u8] = b"fLaC\0\0\0\x22";

fn sniffed(project: &Project, profile: &str, input: &[u8]) -> String {
    run(project.0.path(), &["--dir", "signatures", "--profile", profile, "-b", "-"], input).out.trim().into()
}

#[test]
fn every_kind_of_edit_converges_and_going_back_restores_each_byte() {
    let project = Project::new();
    project.edit("standard/profile.toml", "\"text/plain\",\n", "\"text/plain\", # Apache 1.\n");
    project.edit("standard/image.toml", "[[row]]\nid      = \"png\"", "# About PNG.\n[[row]]\nid      = \"png\"");
    project.edit("standard/image.toml", "\"42 4D\"", "\"42 4D\" # Weak.");
    for name in ["signatures/standard/archive.toml", "signatures/http.toml"] {
        let text = fs::read_to_string(project.path(name)).unwrap();
        fs::write(project.path(name), format!("\u{FEFF}{}", text.replace('\n', "\r\n"))).unwrap();
    }
    let (before, png) = (project.files(), plain_row("89 50 4E 47 0D 0A 1A 0A", "image/png"));
    let jpeg = plain_row("FF D8 FF", "image/jpeg");
    project.change(&[
        ("0x20, 0x3E", "0x20, 0x2F, 0x3E"),
        ("1445", "2048"),
        ("U+0021, ", ""),
        ("<td>44100", "<td>44000"),
        ("\"<code>*/*</code>\"", "\"<code>*/*</code>\" or \"a/unknown\""),
        (
            "55 54 46 2D 38 <td>text/plain; charset=UTF-8\n",
            "55 54 46 2D 38 <td>text/plain; charset=UTF-8<tr><td>61 2F 62<td>a/b",
        ),
        ("application/font-otf", "application/font-off"),
        ("text/jscript", "text/kscript"),
        ("\"<code>text/json</code>\"", "\"<code>text/json</code>\" or \"a/json\""),
        ("<p>There", "<p>A <dfn>Wasm MIME type</dfn> is any MIME type whose essence is \"application/wasm\".<p>There"),
        ("52 61 72 21 1A 07 00", "52 61 72 21 1A 07 7F"),
        (&plain_row("42 4D", "image/bmp"), &row("42 4D 00", Some("FF FF 00"), "Whitespace bytes.", "image/bmp")),
        (&format!("{png}{jpeg}"), &format!("{jpeg}{}{png}", plain_row("01 02 03", "image/qoi"))),
    ]);
    project.run("apply new.bs --revision second").expect(
        0,
        &[
            "byte class tag-terminating: added 2F",
            "are in line",
            "No prose is left",
            "no method for the new group wasm",
        ],
    );
    project.run("diff standard new.bs").expect(0, &["No differences"]);
    project.run("list --profile extended --group Wasm").expect(0, &["application/wasm"]);
    assert_eq!(sniffed(&project, "extended", b"<p/"), "text/html");
    let image = project.read("standard/image.toml");
    assert!(image.contains("\"42 4D 00\" # Weak.\nmask    = \"FF FF 00\"\nignore  = \"whitespace\"\ntype"), "{image}");
    assert!(image.contains("type    = \"image/qoi\"\n\n# About PNG.\n[[row]]"), "{image}");
    assert!(project.read("standard/profile.toml").contains("UTF-8\",\n    \"a/b\",\n]"));
    assert!(changed(&before, &project.files()).iter().all(|name| !name.contains('/') || name.starts_with("standard")));

    project.run("apply old.bs --revision first").expect(0, &[]);
    assert_eq!(changed(&before, &project.files()), [""; 0]);
    assert!(!project.run("apply old.bs").expect(0, &["still \"first\""]).out.contains("Wrote"));
}

#[test]
fn what_an_extension_has_does_not_block_it() {
    let project = Project::new();
    let rows = [
        plain_row("FF 0A", "image/jxl"),
        row("00 00 00 00 66 74 79 70 61 76 69 66", Some("00 00 00 00 FF FF FF FF FF FF FF FF"), "None.", "image/avif"),
        plain_row("71 6F 69 66", "image/x-mine"),
    ];
    project.change(&[
        ("<!--image-->", &rows.concat()),
        ("<!--audio-video-->", &plain_row("66 4C 61 43", "audio/flac")),
        ("<td><code>application/x-gzip", "<td><code>application/gzip"),
        (&plain_row("42 4D", "image/bmp"), ""),
        (&signature("MP4", "video/mp4"), ""),
        (&plain_row("50 4B 03 04", "application/zip"), ""),
    ]);
    project.run("apply new.bs").expect(0, &["so this copy can go", "was an alias of `application/x-gzip`"]);
    project.run("diff standard new.bs").expect(0, &[]);
    project.run("check").expect(0, &[]);
    for profile in ["standard", "extended"] {
        for (input, essence) in [(&b"\xFF\x0A"[..], "image/jxl"), (FLAC, "audio/flac"), (b"qoif", "image/x-mine")] {
            assert_eq!(sniffed(&project, profile, input), essence);
        }
    }
    assert_eq!(sniffed(&project, "whatwg-2018", b"\x1F\x8B\x08"), "application/x-gzip");
    assert_eq!(sniffed(&project, "standard", b"\x1F\x8B\x08"), "application/gzip");
    let types = project.read("types.toml");
    assert!(types.contains("\"application/gzip\" = { constant = \"APPLICATION_GZIP\", extension = \"gz\" }\n"));
}

#[test]
fn a_stricter_row_stays_in_force() {
    let project = Project::new();
    let rows = [("66 4C 61 43", "audio/flac"), ("23 45 58 54 4D 33 55", "application/vnd.apple.mpegurl")]
        .map(|(pattern, essence)| plain_row(pattern, essence));
    // Both are proposed for the standard, which may have them one day.
    let old = rows.iter().fold(text(), |text, row| text.replace(row, ""));
    fs::write(project.path("old.bs"), &old).unwrap();
    project.run("apply old.bs").expect(0, &[]);
    let before = project.files();

    fs::write(project.path("new.bs"), old.replace("<!--audio-video-->", &rows.concat())).unwrap();
    let notes = ["`extended` keeps its stricter row `flac` in force", "stricter row `hls`", "row `flac` is weak"];
    project.run("apply new.bs").expect(0, &notes);
    project.run("diff standard new.bs").expect(0, &[]);
    project.run("check --strict").expect(0, &[]);
    assert_eq!(changed(&before, &project.files()), ["standard/audio-video.toml"]);

    let identified = |input: &[u8]| run(project.0.path(), &["identify", "--dir", "signatures", "-b", "-"], input).out;
    for (input, essence) in
        [(&b"fLaC is a word"[..], "audio/flac"), (b"#EXTM3U\na.mp3", "application/vnd.apple.mpegurl")]
    {
        assert_eq!(["standard", "extended"].map(|profile| sniffed(&project, profile, input)), [essence, "text/plain"]);
        assert_eq!(identified(input).trim(), mime_sniff::identify(input).as_str());
    }
    assert_eq!(sniffed(&project, "extended", FLAC), "audio/flac");

    project.run("apply old.bs").expect(0, &[]);
    assert_eq!(changed(&before, &project.files()), [""; 0]);
}

#[test]
fn an_extension_removes_a_new_row_that_its_own_cannot_simply_replace() {
    let project = Project::new();
    let row = |id: &str, pattern: &str, essence: &str| {
        format!("{{ id = '{id}', pattern = '{pattern}', type = '{essence}' }}")
    };
    for (name, base, rows) in [
        // Were `general` to take the new row's place, it would hide `special`.
        (
            "a",
            "standard",
            [row("special", "01 02 03 04", "image/gif"), row("general", "01 02 03", "image/png")].join(","),
        ),
        ("b", "standard", row("other-id", "01 02 05", "image/png")),
        ("c", "b", row("inherits-one", "01 02 06", "image/png")),
        ("d", "standard", row("looser", "01", "image/png")),
    ] {
        fs::create_dir(project.path("signatures").join(name)).unwrap();
        let write =
            |file: &str, text: String| fs::write(project.path("signatures").join(name).join(file), text).unwrap();
        write("profile.toml", format!("format = 1\nextends = '{base}'\n[tables]\nimage = 'rows.toml'\n"));
        write("rows.toml", format!("format = 1\nrow = [{rows}]"));
    }
    let before = project.files();
    project.change(&[("<!--image-->", &plain_row("01 02", "image/png"))]);
    project
        .run("apply new.bs")
        .expect(0, &["`b` keeps its stricter row `other-id` in force, and removes the standard's"]);
    assert_eq!(changed(&before, &project.files()), ["a/profile.toml", "b/profile.toml", "standard/image.toml"]);
    let answers = ["a", "b", "c", "d"].map(|profile| sniffed(&project, profile, b"\x01\x02"));
    assert_eq!(answers.map(|essence| essence == "image/png"), [false, false, false, true]);
    assert_eq!(sniffed(&project, "a", b"\x01\x02\x03\x04"), "image/gif");

    project.run("apply old.bs").expect(0, &[]);
    assert_eq!(changed(&before, &project.files()), [""; 0]);
}

#[test]
fn an_extensions_row_is_found_however_it_is_written() {
    let project = Project::new();
    fs::create_dir(project.path("signatures/own")).unwrap();
    let rows = "format = 1\nrow = [{ id = 'Mine', before = 'BMP', pattern = '01 02', type = 'image/png' }]\n";
    fs::write(project.path("signatures/own/profile.toml"), "format = 1\nextends = 'standard'\ntables.image = '../any'")
        .unwrap();
    fs::write(project.path("signatures/any"), rows).unwrap();
    project.change(&[(&plain_row("42 4D", "image/bmp"), "")]).run("apply new.bs").expect(0, &[]);
    assert_eq!(project.read("any"), rows.replace("'BMP'", "\"gif87a\""));
}

#[test]
fn a_row_that_the_standard_makes_unreachable_stays() {
    let project = Project::new();
    let [old, new] = [("3C 42 TT", "FF DF FF"), ("3C 42", "FF DF")]
        .map(|(pattern, mask)| row(pattern, Some(mask), "Whitespace bytes.", "text/html"));
    project.change(&[(&old, &new)]);
    project.run("apply new.bs").expect(0, &["row `html-body` is unreachable: earlier rows (`html-b`)", "are in line"]);
    project.run("diff standard new.bs").expect(0, &["No differences"]);
    project.run("check").expect(0, &["`html-br` is unreachable", "2 warnings"]);
    assert_eq!(["standard", "extended"].map(|profile| sniffed(&project, profile, b"<bold")), ["text/html"; 2]);
}

#[test]
fn nothing_is_written_unless_every_profile_loads() {
    let project = Project::new();
    let before = project.files();
    for (old, new, cause) in [
        ("<!--image-->", plain_row("3C 73 76 67", "image/svg+xml"), "outside the scriptable table"),
        ("<!--image-->", row("FF", Some("0F"), "None.", "image/png"), "bits outside its mask"),
        // Only `extended` has a row that needs this one.
        (&row("3C 3F 78 6D 6C", None, "Whitespace bytes.", "text/xml"), String::new(), "could make scriptable"),
        ("<td>text/plain\n", "<td>text/plane\n".into(), "contradicts itself"),
    ] {
        project.change(&[(old, &new), ("1445", "2048")]).run("apply new.bs").expect(2, &[cause, "nothing was written"]);
    }
    tables(project.0.path(), &["apply", "new.bs"]).expect(2, &["--dir"]);
    project.run("apply --profile extended new.bs").expect(2, &["inherits the standard"]);
    assert_eq!(changed(&before, &project.files()), [""; 0]);
}

#[test]
fn a_new_table_needs_rust_only_if_no_step_tries_it() {
    let project = Project::new();
    fs::create_dir(project.path("signatures/own")).unwrap();
    fs::write(
        project.path("signatures/own/profile.toml"),
        "format = 1\nextends = 'standard'\nsteps.unknown = ['...', 'bom']",
    )
    .unwrap();
    let (before, section) = (project.files(), algorithm("map", &table("map", &plain_row("01 4D 41 50", "a/map"))));
    let added = ("<h2 id=mp3>", &*format!("{section}<h2 id=mp3>"));
    project.change(&[added]).run("apply new.bs").expect(1, &["table map: no step of ours tries", "#map: new"]);

    let calls =
        "<li>Run the font type pattern matching algorithm.<li>Run the map type pattern matching algorithm.<li>Scan";
    project.change(&[added, ("<li>Scan", calls)]);
    project
        .run("diff --tables-only standard new.bs")
        .expect(1, &["archive to unknown, image, audio-video, archive, font, map"]);
    project.run("apply new.bs").expect(0, &["are in line", "prose of 2 sections", "#unknown: changed"]);
    project.run("check --strict").expect(0, &[]);
    assert_eq!(["standard", "extended", "own"].map(|profile| sniffed(&project, profile, b"\x01MAP")), ["a/map"; 3]);
    assert!(project.read("own/profile.toml").ends_with("['...', 'bom']"));
    project.run("review new.bs map unknown").expect(0, &["No difference is left"]);

    project.run("apply old.bs").expect(0, &["Removed"]);
    assert_eq!(changed(&before, &project.files()), ["standard/sections.toml", "types.toml"]);
}

#[test]
fn a_new_signature_converges_once_a_person_writes_its_rows() {
    let project = Project::new();
    project.change(&[("<!--image steps-->", &signature("AVIF", "image/avif")), ("1445", "2048")]);
    let report = project.run("diff standard new.bs");
    assert!(!report.expect(1, &["the signature for AVIF", "ftyp-brand"]).out.contains("algorithm ="));
    project.run("apply new.bs").expect(1, &["window: changed", "still have 1 difference"]);

    let rows = "[[row]]\nid = 'a'\nalgorithm = 'ftyp-brand'\nvalues = ['avif']\ntype = 'image/avif'
[[row]]\nid = 'b'\npattern = \"@8 'avis'\"\ntype = 'image/avif'\nspec = 'https://example.org/#signature-for-avif'";
    fs::write(project.path("signatures/standard/image.toml"), project.read("standard/image.toml") + rows).unwrap();
    project.run("diff standard new.bs").expect(0, &[]);
    project.run("diff new.bs standard").expect(0, &[]);
    project.run("diff standard old.bs").expect(1, &["removed row `a`", "removed row `b`"]);
}

#[test]
fn tables_that_are_written_in_another_style_keep_it() {
    let project = Project::new();
    project.edit("standard/profile.toml", "image       = \"image.toml\"", "Image = ['image.toml', 'more.toml']");
    project.edit("standard/image.toml", "\"42 4D\"", "\"'BM'\"");
    let image = project.read("standard/image.toml");
    let (image, _) = image.split_at(image.find("[[row]]\nid      = \"png\"").unwrap());
    fs::write(project.path("signatures/standard/image.toml"), image).unwrap();
    let more =
        "format = 1\n\n# Photos.\n\n# About JPEG.\n[[row]]\nid = 'JPEG'\npattern = 'ff d8 ff'\ntype = 'image/jpeg'\n
[[row]]\nid = 'png'\nbefore = 'jpeg'\npattern = \"89 'PNG' 0D 0A 1A 0A\"\ntype = 'image/png'\n";
    fs::write(project.path("signatures/standard/more.toml"), more).unwrap();
    project.change(&[(&plain_row("FF D8 FF", "image/jpeg"), &plain_row("01 02", "image/qoi"))]);
    tables(&project.path("signatures/standard"), &["apply", "--dir", ".", "../../new.bs"]).expect(0, &[]);
    assert_eq!(project.read("standard/image.toml"), image);
    let expected =
        "format = 1\n\n# Photos.\n\n[[row]]\nid = 'png'\npattern = \"89 'PNG' 0D 0A 1A 0A\"\ntype = 'image/png'\n
[[row]]\nid      = \"qoi-2\"\npattern = \"01 02\"\ntype    = \"image/qoi\"\n";
    assert_eq!(project.read("standard/more.toml"), expected);
}

#[test]
fn a_profile_that_stands_alone_gets_its_own_types() {
    let project = Project::new();
    support::copy_tree(&project.path("signatures/standard"), &project.path("own"));
    let apply = || tables(project.0.path(), &["apply", "--dir", "own", "new.bs"]);
    project.change(&[("text/jscript", "text/kscript")]);
    apply().expect(2, &["javascript.toml must change too, but is built in"]);
    project.change(&[("<!--image-->", &plain_row("01 02", "image/x-mine"))]);
    apply().expect(0, &["Wrote own/types.toml"]);
    assert_eq!(run(project.0.path(), &["--dir", "own", "-b", "-"], b"\x01\x02").out, "image/x-mine\n");
}
