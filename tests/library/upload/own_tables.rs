//! Policies over tables that `Identifier::load` gives.

use std::collections::BTreeSet;

use fastrand::Rng;
use mime_sniff::{Accepted, Claim, Finding, Format, Identifier, Policy, Reason, identify};
use support::build::zip::{Style, archive};

use super::file;

const PROFILE: &str = "format = 1\nextends = 'identify'\n";
const ODT: &str = "application/vnd.oasis.opendocument.text";

fn load(files: &[(&str, &str)]) -> Result<Identifier, String> {
    Identifier::load(support::folder(files).path()).map_err(|error| error.to_string())
}

fn only(list: &[String]) -> Identifier {
    load(&[("profile.toml", &format!("{PROFILE}only = {list:?}"))]).unwrap()
}

fn with_formats(records: &str) -> Identifier {
    let (profile, records) = (format!("{PROFILE}formats = 'own.toml'"), format!("format = 1\n{records}"));
    load(&[("profile.toml", &profile), ("own.toml", &records)]).unwrap()
}

/// All that a server learns of a file that it takes.
fn outcome(upload: Accepted) -> String {
    let headers = Vec::from_iter(upload.headers().map(|(name, value)| format!("{name}: {value}")));
    format!(
        "{} {} {:?} {headers:?}",
        upload.format(),
        upload.file_name(),
        (Vec::from_iter(upload.findings()), upload.dimensions())
    )
}

fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.usize(..items.len())]
}

/// A type, an extension, a wildcard or a group.
fn entry_for(format: Format, rng: &mut Rng) -> String {
    match (rng.u8(..11), format.extensions()) {
        (10, _) => String::from(*pick(rng, &["web-image", "photo", "office"])),
        (0, _) => format!("{}/*", format.as_str().split('/').next().unwrap()),
        (1..5, [extension, ..]) => format!(".{extension}"),
        _ => format.to_string(),
    }
}

fn hold_against_the_whole_catalogue(files: &[Vec<u8>], rounds: u64) {
    let found = Vec::from_iter(files.iter().map(|file| identify(file)));
    let names = BTreeSet::from_iter(found.iter().map(|format| format.as_str()));
    let present = Vec::from_iter(names.into_iter().filter_map(Format::from_name));
    let all = Vec::from_iter(Identifier::BUILT_IN.formats());
    let mut accepted = 0;
    for seed in 0..rounds {
        let rng = &mut Rng::with_seed(seed);
        let listed = Vec::from_iter((0..rng.usize(1..6)).map(|_| {
            let formats = *pick(rng, &[&present, &present, &found, &all]);
            *pick(rng, formats)
        }));
        let list = Vec::from_iter(listed.iter().map(|&format| entry_for(format, rng)));
        if Policy::new(&list).is_err() {
            continue;
        }
        let identifier = only(&list);
        // Other entries for the same formats must do as well, if they are taken at all.
        let extensions = Vec::from_iter(listed.iter().filter_map(|it| Some(format!(".{}", it.extensions().first()?))));
        let is_taken = seed % 3 == 0 && Policy::with_formats(identifier, &extensions).is_ok();
        let list = if is_taken { extensions } else { list };
        let mut policies = [Identifier::BUILT_IN, identifier].map(|it| Policy::with_formats(it, &list).unwrap());
        for finding in Finding::ALL {
            policies = match rng.u8(..4) {
                0 => policies.map(|policy| policy.permit(finding)),
                1 => policies.map(|policy| policy.refuse(finding)),
                _ => policies,
            };
        }
        for (file, &own) in files.iter().zip(&found) {
            let claimed = [own, *pick(rng, &listed), *pick(rng, &all), *pick(rng, &present)];
            let names = claimed.map(|format| format.extensions().first().map(|extension| format!("a.{extension}")));
            let by_name = names.iter().map(|name| Claim::new().file_name(name.as_deref()));
            let by_type = claimed.map(|format| Claim::new().content_type(format.as_str()));
            let by_both = by_type.map(|claim| claim.file_name(pick(rng, &names).as_deref()));
            let inspections = [Identifier::BUILT_IN, identifier].map(|it| it.inspect(file));
            for claim in by_name.chain(by_type).chain(by_both).chain([Claim::new()]) {
                let [whole, part] = [0, 1].map(|it| policies[it].decide(inspections[it], claim).ok().map(outcome));
                assert_eq!(whole, part, "seed {seed}: {list:?} on {own} with {claim:?}");
                accepted += u64::from(whole.is_some());
            }
        }
    }
    assert!(accepted > 50 * rounds, "{accepted}");
}

#[test]
fn only_accepts_what_the_whole_catalogue_accepts() {
    let samples = std::fs::read_dir(support::project("tests/data/samples/files")).unwrap();
    let samples = samples.map(|entry| std::fs::read(entry.unwrap().path()).unwrap());
    let plain = support::corpus().into_iter().chain(support::whole_files()).map(|it| it.bytes);
    let uploads = support::upload_cases().into_iter().chain(support::decision_cases()).map(|it| it.bytes);
    let files = samples.chain(plain).chain(uploads).chain([Vec::new()]);
    hold_against_the_whole_catalogue(&Vec::from_iter(files), 40);
}

#[test]
#[ignore = "needs the outside files"]
fn only_accepts_what_the_whole_catalogue_accepts_of_honest_uploads() {
    hold_against_the_whole_catalogue(&Vec::from_iter(support::honest_uploads().into_iter().map(|it| it.bytes)), 40);
}

#[test]
fn a_list_cannot_go_beyond_only() {
    let png = only(&["image/png".into()]);
    assert_eq!(Vec::from_iter(png.formats()), ["image/png"]);
    for entry in ["image/gif", ".gif", "text/plain"] {
        assert!(Policy::with_formats(png, [entry]).is_err(), "{entry}");
    }
    let refused = Policy::with_formats(png, [".png"]).unwrap().accept(b"GIF89a", Claim::new()).unwrap_err();
    assert_eq!(refused.to_string(), "This file is of a kind that is not accepted here. Allowed: .png.");
}

#[test]
fn faulty_tables_are_an_error_with_their_line() {
    let cases = [
        (format!("{PROFILE}only = [\n'image/pgn']"), "profile.toml:4: `image/pgn` names no format"),
        (format!("{PROFILE}only = []"), "profile.toml:3: `only` is empty"),
        ("format = 1\nextends = 'standard'".into(), "the profile has no formats"),
    ];
    for (profile, expected) in cases {
        let error = load(&[("profile.toml", &profile)]).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_user_s_findings_add_to_the_inherited_ones() {
    let record = "[[formats]]\ndescription = 'a'\nfindings.code = [{ zip-entry = 'run.me' }]";
    let kind = format!("name = 'a/b'\nparent = '{ODT}'\nmatch = [{{ zip-entry = 'content.xml' }}]");
    let parts = [("mimetype", ODT.as_bytes()), ("content.xml", b"<a/>")];
    for (name, keys) in [("a/b", kind), (ODT, format!("name = '{ODT}'\nparent = 'application/zip'"))] {
        let identifier = with_formats(&format!("{record}\n{keys}"));
        for (entry, has_code) in [("a.txt", false), ("run.me", true), ("Scripts/python/a.py", true)] {
            let inspection = identifier.inspect(&archive(&[&parts[..], &[(entry, b"a")]].concat(), Style::Deflated));
            assert_eq!((inspection.format().as_str(), inspection.has(Finding::Code)), (name, has_code), "{entry}");
        }
    }
}

#[test]
fn a_user_s_names_add_to_the_built_in_ones() {
    let identifier = load(&[("profile.toml", PROFILE), ("names.toml", "format = 1\nrun-by-servers = 'lua'")]).unwrap();
    let policy = Policy::with_formats(identifier, [".jpg"]).unwrap();
    for name in ["a.lua", "a.php"] {
        let refused = policy.accept(&file("jfif.jpg"), Claim::new().file_name(name)).unwrap_err();
        assert_eq!(refused.reason(), Reason::Disguised, "{name}");
    }
}

#[test]
fn a_user_s_record_tells_its_size_its_end_and_its_group() {
    let identifier = with_formats(
        "groups = { web-image = 'image/x-own', scan = ['web-image', 'scan', 'application/pdf'] }
        [[formats]]
        name = 'image/x-own'
        description = 'a'
        size = { width = '@4 u16le', height = '@6 u32be' }
        findings.cut = [{ not = [{ trailer = \"'END'\" }] }]
        row = [{ id = 'own', pattern = \"01 'OWN'\" }]",
    );
    let (policy, whole) = (Policy::with_formats(identifier, ["scan"]).unwrap(), b"\x01OWN\x03\0\0\0\x01\0END");
    assert_eq!(policy.accept(whole, Claim::new()).unwrap().dimensions(), Some((3, 256)));
    assert_eq!(policy.accept(&whole[..12], Claim::new()).unwrap_err().reason(), "cut");
    assert!(["odd.png", "blank.pdf"].iter().all(|name| policy.accept(&file(name), Claim::new()).is_ok()));
}

#[test]
fn a_faulty_structure_size_or_group_is_an_error_with_its_line() {
    let record = "[[formats]]\nname = 'a/b'\ndescription = 'a'\n";
    for (keys, expected) in [
        (format!("{record}structure = 'jpg'"), "own.toml:5: unknown structure `jpg`"),
        (
            format!("{record}size = {{ width = '@1 u8', height = '@2 u16be' }}"),
            "own.toml:5: `@1 u8` is no number's place",
        ),
        ("groups.a = 'image/pgn'".into(), "own.toml:2: there is no format `image/pgn`"),
        ("groups.'.a' = 'image/png'".into(), "own.toml:2: the group `.a` must be a word"),
    ] {
        let files = [
            ("profile.toml", &*format!("{PROFILE}formats = 'own.toml'")),
            ("own.toml", &format!("format = 1\n{keys}")),
        ];
        let error = load(&files).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}
