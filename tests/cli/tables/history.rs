//! The tracking commands on the standard's real source and its history.

use std::fs;

use support::{edit, shared};

use super::source::{changed, files};
use super::{built_in, copy, tables};

const PINNED: &str = "spec/mimesniff-2026-07.bs";

/// Each revision's path, and what kind of change it made.
fn history() -> Vec<(String, String)> {
    let manifest = support::json_lines(&fs::read_to_string(shared("spec/history/manifest.jsonl")).unwrap());
    let path = |name: &str| shared("spec/history").join(name).to_str().unwrap().to_owned();
    manifest.iter().map(|it| (path(it["file"].as_str().unwrap()), it["change"].as_str().unwrap_or("").into())).collect()
}

#[test]
#[ignore = "needs outside files"]
fn each_change_of_behaviour_is_reported_and_no_meta_change() {
    let history = history();
    let statuses = |kind: &str, options: &[&str]| {
        let pairs = history.windows(2).filter(|pair| pair[1].1 == kind);
        pairs.map(|pair| built_in(&[&["diff", &pair[0].0, &pair[1].0], options].concat()).code).collect::<Vec<_>>()
    };
    assert_eq!(statuses("behaviour", &[]), [1; 11]);
    assert_eq!(statuses("meta", &[]), [0; 15]);
    assert_eq!(statuses("behaviour", &["--tables-only"]), [0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1]);
}

#[test]
#[ignore = "needs outside files"]
fn the_history_leads_from_the_2018_tables_to_todays() {
    let folder = copy();
    let root = folder.path().join("signatures");
    support::copy_tree(&root.join("whatwg-2018"), &root.join("standard"));
    edit(&root.join("groups.toml"), "font-otf", "font-off");
    for source in history().into_iter().map(|(path, _)| path).chain([shared(PINNED).to_str().unwrap().into()]) {
        tables(folder.path(), &["apply", "--dir", "signatures", &source]).expect(0, &["are in line"]);
    }
    tables(folder.path(), &["diff", "standard", "signatures/standard/profile.toml"]).expect(0, &["No differences"]);
    // The 2018 files have comments and notes of their own.
    let names = changed(&files(&support::project("signatures")), &files(&root));
    assert!(names.iter().all(|name| name.starts_with("standard") && !name.contains("feed")), "{names:?}");
}

/// Deletes each line that starts a step, in turn.
#[test]
#[ignore = "needs outside files"]
fn no_step_can_go_unnoticed() {
    use super::spec::bikeshed::read;
    let source = fs::read_to_string(shared(PINNED)).unwrap();
    let prints = |text: &str| Some(read(text).ok()?.sections.iter().map(|it| it.fingerprint()).collect::<Vec<_>>());
    let (whole, mut at, mut tried) = (prints(&source), 0, 0);
    for line in source.split_inclusive('\n') {
        let words = line.trim().trim_start_matches("<li>").trim_start_matches("<p>");
        let is_step =
            ["If ", "Let ", "Set ", "Return ", "While ", "Abort ", "Increment "].iter().any(|it| words.starts_with(it));
        let is_data = words.contains("matches the signature") || source[..at].trim_end().ends_with("class=note>");
        let is_comment = source[..at].rfind("<!--") > source[..at].rfind("-->");
        if is_step && !is_data && !is_comment {
            assert_ne!(prints(&[&source[..at], &source[at + line.len()..]].concat()), whole, "{line}");
            tried += 1;
        }
        at += line.len();
    }
    assert!(tried > 150, "{tried}");
}

/// The workflow's own command, with this program in place of a release build and a file for the download.
#[test]
#[ignore = "needs outside files"]
#[cfg(unix)]
fn the_scheduled_workflow_passes_on_the_pinned_source_and_fails_on_another() {
    let workflow = fs::read_to_string(support::project(".github/workflows/standard.yml")).unwrap();
    let command = workflow.lines().find_map(|line| line.trim().strip_prefix("run: cargo run")).unwrap();
    let script = format!("\"$0\" {}", command.split_once(" -- ").unwrap().1);
    for (source, status) in [(PINNED, 0), ("spec/mimesniff-2026-01.bs", 1)] {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(shared(source), folder.path().join("mimesniff.bs")).unwrap();
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_mime-sniff")]).env("RUNNER_TEMP", folder.path());
        assert_eq!(shell.output().unwrap().status.code(), Some(status));
    }
}

#[test]
#[ignore = "needs outside files"]
fn diff_with_the_standard() {
    let diff = |profile, source| built_in(&["diff", "--tables-only", profile, shared(source).to_str().unwrap()]);
    diff("standard", PINNED).expect(0, &["No differences"]);
    diff("standard", "spec/mimesniff-2018-10.bs")
        .expect(1, &["52 61 72 20 1A 07 00", ".snd", "font-off", "4 differences"]);
    diff("whatwg-2018", "spec/mimesniff-2018-10.bs").expect(1, &["font-off", "2 differences"]);
}

#[test]
#[ignore = "needs outside files"]
fn printed_rows_can_be_pasted() {
    let (folder, source) = (copy(), shared("spec/mimesniff-2018-10.bs"));
    let diff = || {
        tables(folder.path(), &["diff", "--tables-only", "--dir", "signatures", "standard", source.to_str().unwrap()])
    };
    let out = diff().out;
    let rows: Vec<_> = out.split("\n\n").filter(|block| block.contains("[[row]]")).collect();
    let archive = folder.path().join("signatures/standard/archive.toml");
    let text = fs::read_to_string(&archive).unwrap();
    fs::write(archive, format!("{}{}", &text[..text.rfind("[[row]]").unwrap()], rows[0])).unwrap();
    edit(&folder.path().join("signatures/standard/audio-video.toml"), "[[row]]", &format!("{}\n[[row]]", rows[1]));
    diff().expect(1, &["font-off", "2 differences"]);
}

/// Changes the source in one place at a time: in each line of bytes, each type, each rate, and the
/// order of each two neighbouring rows.
#[test]
#[ignore = "needs outside files"]
fn any_one_change_to_the_source_is_found() {
    let source = fs::read_to_string(shared(PINNED)).unwrap();
    let between = |start: &str, end: &str| source.find(start).unwrap()..source.find(end).unwrap();
    let (groups, mut rng) =
        (between("<h3 id=mime-type-groups", "<h2 id=handling-a-resource"), fastrand::Rng::with_seed(8));
    let mut changed = Vec::new();
    let (mut at, mut previous) = (0, "");
    for line in source.split_inclusive('\n') {
        let (start, text) = (at + line.len() - line.trim_start().len(), line.trim());
        let bytes =
            text.split([' ', '<']).take_while(|word| word.len() == 2 && u8::from_str_radix(word, 16).is_ok()).count();
        let in_cell = previous.ends_with("<td>");
        let place = if bytes > 1 {
            Some(start + 3 * rng.usize(..bytes) + 1)
        } else if text.starts_with("<code>") && in_cell || text.starts_with("<li><code>") && groups.contains(&at) {
            line.find("</code>").map(|end| at + end - 1)
        } else {
            text.strip_prefix("<td>").filter(|rate| rate.parse::<u32>().is_ok()).map(|_| start + 4)
        };
        changed.extend(place.map(|place| {
            format!("{}{}{}", &source[..place], if &source[place..=place] == "1" { 2 } else { 1 }, &source[place + 1..])
        }));
        (at, previous) = (at + line.len(), text);
    }
    let starts: Vec<_> = source.match_indices("<tr>").map(|(at, _)| at).collect();
    for [a, b, next] in starts.windows(3).map(|three| [three[0], three[1], three[2]]) {
        let c = next.min(b + source[b..].find("</table>").unwrap());
        if source[a..b].matches("<td>").count() == 5 && !source[a..b].contains("</table>") {
            changed.push([&source[..a], &source[b..c], &source[a..b], &source[c..]].concat());
        }
    }
    assert!(changed.len() > 250, "{}", changed.len());
    let folder = tempfile::tempdir().unwrap();
    for text in changed {
        fs::write(folder.path().join("changed.bs"), &text).unwrap();
        let at = text.bytes().zip(source.bytes()).position(|(a, b)| a != b).unwrap();
        assert_eq!(
            tables(folder.path(), &["diff", "--tables-only", "standard", "changed.bs"]).code,
            1,
            "{}",
            &text[at - 40..at + 40]
        );
    }
}
