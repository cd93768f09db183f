//! Rows in a user's own records, with no build. `tests/tables/` compiles the same folder.

use support::{folder, project};

use super::tables;
use crate::program::run;

#[test]
fn a_record_s_rows_serve_sniffing_and_identifying() {
    let own = project("tests/tables/formats");
    tables(&own, &["check", "--strict", "--dir", "."]).expect(0, &["no problems"]);
    let in_gif = [&b"GIF89a"[..], &[0; 14], b"PLAN"].concat();
    let cases: [(&[u8], _, _); 3] = [
        (b"PLAN\0", "unknown: row plan\n", "-: application/x.plan\n"),
        (&in_gif, "image: row plan-in-gif\n", "-: application/x.plan\n"),
        (b"PLAN\x01", "unknown: row plan-draft\n", "-: application/octet-stream\n"),
    ];
    for (input, row, format) in cases {
        run(&own, &["--dir", ".", "--explain", "-"], input).expect(0, &["x.plan\n", row, "https://example.org/plan"]);
        run(&own, &["identify", "--dir", ".", "-"], input).expect(0, &[format]);
    }
    assert_eq!(run(&own, &["--dir", ".", "-b", "--extension", "-"], b"PLAN\0").out, "plan\n");
}

#[test]
fn a_faulty_row_of_a_record_is_reported_with_its_line_by_the_command_and_by_a_build() {
    let faults = [
        ("pattern = '4X'", 7, "bad hex: `4X`"),
        ("patern = '41'", 7, "unknown field `patern`"),
        ("note = 'a'", 5, "a row needs a `pattern` or an `algorithm`"),
        ("pattern = '41'\ntype = 'a/b'", 5, "takes its `type` from the record"),
        ("pattern = '41'\nbefore = 'png'", 8, "no earlier or inherited row of the table `unknown` has the id `png`"),
        ("pattern = '41'\n[[formats.row]]\nid = 'b'\npattern = '42'", 9, "duplicate id `b`"),
        ("pattern = '@9000 41'", 7, "longer than the window of 8192"),
        ("pattern = '41'\ntable = 'imgae'", 6, "imgae"),
        ("pattern = '41'\ntable = 'scriptable'", 6, "scriptable"),
    ];
    for (keys, line, cause) in faults {
        let own = folder(&[
            ("profile.toml", "format = 1\nextends = 'identify'\nformats = 'own.toml'"),
            (
                "own.toml",
                &format!("format = 1\n[[formats]]\nname = 'a/b'\ndescription = 'b'\n[[formats.row]]\nid = 'b'\n{keys}"),
            ),
        ]);
        let place = format!("own.toml:{line}:");
        run(own.path(), &["identify", "--dir", ".", "-"], b"A").expect(2, &[cause, &place]);
        let error = mime_sniff::codegen::generate(own.path()).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains(&place), "{error}");
    }
}

#[test]
fn structures_sizes_and_groups_are_listed_and_compared() {
    let record = "format = 1\ngroups.photo = ['image/x.plan']\n[[formats]]\nname = 'image/x.plan'\ndescription = 'plan'\n\
        match = [{ pattern = \"'PLAN' 00\" }]\nstructure = 'binary'\nsize = { width = '@6 u16le', height = '@8 u16le' }";
    let profile = ("profile.toml", "format = 1\nextends = 'identify'\nformats = 'own.toml'");
    let old = folder(&[profile, ("own.toml", record)]);
    let list = ["list", "--dir", ".", "--type", "image/x.plan"];
    tables(old.path(), &list).expect(0, &["binary     @6 u16le, @8 u16le", "\nphoto               image/x.plan\n"]);
    tables(old.path(), &[&list[..], &["--json"]].concat()).expect(
        0,
        &[r#""structure":"binary","size":{"width":"@6 u16le","height":"@8 u16le"}"#, r#""photo":["web-image","#],
    );

    let edited = record.replace("photo", "office").replace("binary", "bmp").replace("@8 u16le", "@8 u16be");
    let new = folder(&[profile, ("own.toml", &edited)]);
    let changes = [
        "format_groups photo: removed image/x.plan",
        "structure: changed from binary to bmp",
        "size height: changed from @8 u16le to @8 u16be",
    ];
    tables(old.path(), &["diff", ".", new.path().to_str().unwrap()]).expect(1, &changes);
}
