//! `tables diff` with a source, and `tables review`.

use super::source::{Project, changed, plain_row, text};
use super::tables;

#[test]
fn a_source_without_the_tables_is_an_error() {
    let folder =
        support::folder(&[("empty.bs", ""), ("large.bs", &" ".repeat(5 << 20)), ("deep.bs", &"<div>".repeat(50_000))]);
    for (file, cause) in [
        ("empty.bs", "cannot find the section"),
        ("large.bs", "limit of 4 MiB"),
        ("deep.bs", "limit"),
        ("absent.bs", "No such file"),
    ] {
        tables(folder.path(), &["diff", "standard", file]).expect(2, &[file, cause]);
    }
}

#[test]
fn form_is_no_change() {
    let project = Project::new();
    let changes = [
        ("<var>s</var> is small", "|s|\r\n\t is   <em>small</em>"),
        ("the <a>byte</a> there", "the [=byte sequence/byte=] <!-- or two -->there"),
        ("<li>Add 1.", "<li id=add><div><p>Add 1.</p><p class='big note'>That is <code>2</code>.</div>"),
        (
            "<p>Do nothing more.",
            "<p class=note>This is short.\n\nVery.\n\nDo <dfn>nothing</dfn> more.<div class=example><ol><li>Rest.</ol></div>",
        ),
        ("<p>Other terms", "<p>Note: See <dfn>elsewhere</dfn>.<p>Other terms"),
        ("<h2 id=last>Last", "<h2 id=more>More</h2><p>This section is non-normative. Rest.<h4 id=last>The end"),
        ("The end</h2>", "The end</h4>"),
        ("A note.", "Another note."),
        ("Some history", "More history"),
        ("Thanks", "Many thanks"),
        ("<pre class=metadata>Date: today", "\u{FEFF}<pre class=metadata>Date: tomorrow"),
        ("0x20, 0x3E", "any one of the following bytes: 0x3E (\">\") or 0x20 (SP)"),
    ];
    for a in ["standard", "old.bs"] {
        project.change(&changes).run(&format!("diff {a} new.bs")).expect(0, &["No differences", "12 sections"]);
    }
}

#[test]
fn each_change_of_words_or_steps_is_found_and_only_the_prose_has_it() {
    let project = Project::new();
    for (old, new, found) in [
        ("Add 1.", "Add 2.", "#mp3: changed"),
        ("there.</ol><li>Give up.", "there.<li>Give up.</ol>", "#mp3: changed"),
        ("<h2 id=last>", "<h2 id=final>", "#last: gone"),
        ("<p>Do nothing more.", "<p class=note>Do nothing more.", "#last: gone"),
        ("<p>Do nothing more.", "<p class=note>See.\n\nDo <dfn>little</dfn> more.", "#last: changed"),
        ("<p>Thanks.", "<h2>One more</h2><table><tr><td>1<td>2</table>", "#one-more: new"),
        ("<th>Ignored", "<th>Required", "#image: changed"),
        ("0x20, 0x3E", "0x20 (at the end), 0x3E", "#terms: changed"),
        ("\"<code>text/html</code>\"", "\"<code>text/html</code>\" on Sundays", "#groups: changed"),
        ("Stop at", "Stop before", "#header: changed"),
        ("*/*</code>\",", "*/*</code>\" or nothing,", "#main: changed"),
        ("MP4</a>, return", "MP4</a>, perhaps return", "#audio-or-video: changed"),
    ] {
        project.change(&[(old, new)]).run("diff standard new.bs").expect(1, &[found]);
        project.run("diff --tables-only standard new.bs").expect(0, &["No differences", "not the prose steps"]);
    }
}

#[test]
fn two_sources_show_the_words_and_the_record_names_the_code() {
    let project = Project::new();
    let entry = "[sections.mp3]\nreadings = [{ problem = 'It never ends', reading = 'It does' }]\nfingerprint";
    project.edit("standard/sections.toml", "[sections.mp3]\nfingerprint", entry);
    let record = project.read("standard/sections.toml").replace("code = []", "code = 'src/a.rs::b'");
    std::fs::write(project.path("signatures/standard/sections.toml"), record).unwrap();
    let run = project.change(&[("Add 1.", "Add \x1B[2J.")]).run("diff old.bs new.bs");
    run.expect(
        1,
        &["• Add [-1.-] {+\\u{1b}[2J.+} • Look", "code: src/a.rs::b", "our reading: It never ends. It does."],
    );
}

#[test]
fn what_the_toml_holds_is_one_difference_each() {
    let project = Project::new();
    for (old, new, found) in [
        ("0x20, 0x3E", "0x20, 0x2F (/), 0x3E", "byte class tag-terminating: added 2F"),
        ("1445", "2,048", "window: changed from 1445 to 2048"),
        ("U+0021, ", "", "HTTP class token: removed 21"),
        ("U+0021, ", "U+0021 (!), U+0029 ()), an ASCII alphanumeric, ", "HTTP class token: added 29"),
        ("\"<code>*/*</code>\"", "\"<code>*/*</code>\", or \"a/b\"", "unknown essences: added a/b"),
        ("\"<code>text/html</code>\".", "one of the following:<ul><li>text/html<li>a/b</ul>", "group html: added a/b"),
        ("<p>There", "<p>A <dfn>Web App MIME type</dfn> is a json MIME type.<p>There", "web-app: added the group json"),
        (&plain_row("42 4D", "image/bmp"), &plain_row("42 4D", "image/x-bmp"), "which had type = \"image/bmp\""),
    ] {
        for a in ["standard", "old.bs"] {
            let run = project.change(&[(old, new)]).run(&format!("diff {a} new.bs"));
            assert!(run.expect(1, &["\n1 difference "]).out.lines().next().unwrap().contains(found), "{}", run.out);
        }
    }
}

#[test]
fn what_cannot_be_read_is_an_error_and_the_prose_still_shows() {
    let project = Project::new();
    let before = project.files();
    for (old, new, cause) in [
        ("0x20, 0x3E", "any byte except 0x20", "cannot tell what \"except\" means"),
        ("U+0021", "U+0121", "121, which is no byte"),
        ("<dfn>scriptable MIME", "<dfn>active MIME", "definition of the group scriptable"),
        ("<dfn>archive type pattern", "<dfn>archive pattern", "defines \"archive type pattern"),
        ("1445", "enough", "length of the resource header"),
        ("<td>None.", "<td>Some.", "row 1 of the image table: cannot tell which bytes"),
    ] {
        project.change(&[(old, new), ("Add 1", "Add 2")]);
        project.run("diff standard new.bs").expect(2, &[cause, "#mp3: changed", "were not compared"]);
        project.run("apply new.bs").expect(2, &[cause]);
        project.run("review new.bs terms").expect(2, &[cause]);
    }
    assert_eq!(changed(&before, &project.files()), [""; 0]);
}

#[test]
fn reviewing_records_sections_and_moves_the_pin_only_when_nothing_is_left() {
    let project = Project::new();
    let before = project.read("standard/sections.toml");
    project.change(&[("Add 1.", "Add 2."), ("id=last", "id=final")]);
    project.run("review new.bs mp3 typo").expect(2, &["no", "section #typo"]);
    assert_eq!(project.read("standard/sections.toml"), before);

    project
        .run("review new.bs https://example.org/#MP3 --revision second")
        .expect(0, &["2 differences", "stays \"first\""]);
    project.run("review new.bs #last final --revision second").expect(0, &["name its `code`", "now \"second\""]);
    project.run("diff standard new.bs").expect(0, &[]);
    project.run("diff extended new.bs").expect(1, &["12 sections"]);
    project.run("review old.bs mp3 last final --revision first").expect(0, &[]);
    project.run("diff standard old.bs").expect(0, &[]);

    project.edit("standard/sections.toml", "fingerprint", "fingerprnt");
    project.run("diff standard old.bs").expect(2, &["sections.toml:", "unknown field `fingerprnt`"]);
    tables(project.0.path(), &["review", "old.bs", "mp3"]).expect(2, &["--dir"]);
}

#[test]
fn a_profile_with_no_record_says_so_or_takes_the_built_in_one() {
    let project = Project::new();
    project.run("diff whatwg-2018 old.bs").expect(1, &["removed row `feed-rss`", "has no sections.toml"]);
    std::fs::remove_file(project.path("signatures/standard/sections.toml")).unwrap();
    project.run("diff standard old.bs").expect(1, &["#signature-for-webm: gone"]);
    project.run("review old.bs mp3 last").expect(0, &["Wrote"]);
    assert!(project.read("standard/sections.toml").contains("[sections.signature-for-webm]"));
}

/// Users' records hold fingerprints, so no release may make them in another way.
#[test]
fn fingerprints_stay_as_they_are() {
    let standard = super::spec::bikeshed::read(&text()).unwrap();
    let section = standard.sections.iter().find(|section| section.anchor == "header").unwrap();
    assert_eq!(section.words, "To read the resource header: ⟨ • Stop at … bytes. ⟩");
    assert_eq!(section.fingerprint(), "ee488fd6c6ad620d");
}
