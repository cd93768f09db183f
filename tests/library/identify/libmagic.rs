//! Programs that leave libmagic keep their lists of its names, so `Format::closest` must find those.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use mime_sniff::{Format, identify};
use support::{project, shared};

use crate::folders::files_under;

/// libmagic gives these to a file of which it knows no more.
const GENERAL: [&str; 2] = ["application/octet-stream", "text/plain"];

/// libmagic guesses these from a few words anywhere in a text.
const LANGUAGES: [&str; 5] = ["text/html", "text/troff", "text/x-c", "text/x-ruby", "text/x-script.python"];

/// Where version 5.44 or 5.48 is wrong: its name, and the usual extensions of the formats that it gives that name to.
const WRONG: [(&str, &str); 26] = [
    // It goes by the name of the first entry or of a stream, and not by what the package declares.
    ("application/vnd.openxmlformats-officedocument.presentationml.presentation", "potm potx ppsm ppsx zip"),
    ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "xlsb xltm xltx zip"),
    ("application/vnd.openxmlformats-officedocument.wordprocessingml.document", "dotm dotx zip"),
    ("application/vnd.ms-visio.drawing.main+xml", "vssx"),
    ("application/vnd.android.package-archive", "zip"),
    ("application/java-archive", "apk epub oxt"),
    ("application/vnd.ms-excel", "wps"),
    ("application/encrypted", "ppt"),
    // It takes a format for a relative.
    ("application/msword", "wri"),
    ("application/vnd.lotus-1-2-3", "qpw"),
    ("application/vnd.ms-outlook", "pst"),
    ("application/x-stuffit", "sitx"),
    ("application/x-pem-file", "pem csr"),
    ("application/mbox", "eml mht"),
    ("audio/amr", "awb"),
    ("audio/vnd.dolby.dd-raw", "ec3"),
    ("audio/x-aiff", "8svx"),
    ("font/ttf", "ttc"),
    ("image/jpeg", "jls"),
    ("text/x-ssh-public-key", "pem"),
    // It does not look at every track.
    ("audio/ogg", "ogv"),
    ("video/ogg", "ogg"),
    ("audio/x-m4a", "mp4"),
    // A weak signature matches by chance.
    ("image/x-tga", "ico"),
    ("application/x-wine-extension-ini", "sam"),
    ("text/csv", "txt"),
];

/// libmagic names only the container or the first part, which not all files of the format have.
const PARTIAL: [(&str, &str); 6] = [
    ("application/vnd.ms-office", "qpw"),
    ("application/x-raw-disk-image", "luks"),
    ("application/zip", "pt dwf"),
    ("application/zlib", "dmg"),
    ("audio/x-unknown", "voc"),
    ("image/tiff", "dcm"),
];

fn is_excused(name: &str, format: Format) -> bool {
    let usual = format.extensions().first();
    let mut excuses = WRONG.into_iter().chain(PARTIAL).filter(|(excused, _)| *excused == name);
    GENERAL.contains(&name)
        || (LANGUAGES.contains(&name) && format.is_text())
        || excuses.any(|(_, extensions)| extensions.split(' ').any(|extension| Some(&extension) == usual))
}

/// `closest` refuses the name of an ancestor that would hide code, such as ZIP for a JAR. libmagic's name is no less right.
fn hides_code(name: &str, format: Format) -> bool {
    let mut ancestors = std::iter::successors(format.parent(), |format| format.parent());
    format.can_run_code() && ancestors.any(|ancestor| !ancestor.can_run_code() && ancestor.closest([name]).is_some())
}

fn names_from_libmagic(paths: &[PathBuf]) -> Vec<String> {
    let run = |paths: &[PathBuf]| {
        let output = Command::new("file").args(["--brief", "--mime-type", "--"]).args(paths).output();
        String::from_utf8(output.expect("the program `file` is installed").stdout).unwrap().to_lowercase()
    };
    paths.chunks(200).map(run).collect::<String>().lines().map(String::from).collect()
}

#[test]
#[ignore = "needs the outside files, and the program `file`"]
fn libmagic_s_name_is_a_synonym_or_an_ancestor() {
    let own = ["files", "samples/files", "samples/whole"].map(|folder| project("tests/data").join(folder));
    let outside = ["formats", "uploads/honest"].map(shared);
    let paths = Vec::from_iter(own.iter().chain(&outside).flat_map(|folder| files_under(folder)));
    let names = names_from_libmagic(&paths);
    assert_eq!(names.len(), paths.len());

    let (mut counts, mut unexplained) = (BTreeMap::<_, usize>::new(), BTreeSet::new());
    for (path, name) in paths.iter().zip(&names) {
        let format = identify(&fs::read(path).unwrap());
        let outcome = match format.closest([name]) {
            Some(_) => "found by closest",
            None if hides_code(name, format) => "hides code",
            None if name == GENERAL[0] => "unknown to libmagic",
            None if is_excused(name, format) => "excused",
            None => {
                unexplained.insert(format!("{name} for {format}: {}", path.display()));
                continue;
            }
        };
        *counts.entry(outcome).or_default() += 1;
    }
    println!("of {} files: {counts:?}", paths.len());
    assert!(unexplained.is_empty(), "{unexplained:#?}");
}

/// A document manager looks up its parsers by libmagic's names.
#[test]
fn a_table_of_libmagic_s_names_still_finds_its_files() {
    let parsers = ["application/pdf", "text/csv", "text/plain", "text/rtf", "font/sfnt"];
    let font = fs::read(project("tests/data/samples/files/apple.ttf")).unwrap();
    let cases: [(&[u8], _); 5] = [
        (br"{\rtf1\ansi Hello}", Some("text/rtf")),
        (b"name\tage\nAda\t36\nAlan\t41\n", Some("text/plain")),
        (b"name,age\nAda,36\nAlan,41\n", Some("text/csv")),
        (&font, Some("font/sfnt")),
        (b"<!DOCTYPE html><p>Hello", None),
    ];
    for (file, expected) in cases {
        assert_eq!(identify(file).closest(parsers), expected, "{}", identify(file));
    }
}
