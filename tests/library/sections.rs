//! `signatures/standard/sections.toml` against the repository. `UPDATE_DOCS=1` rewrites the conformance page.

use std::{env, fs};

use mime_sniff::codegen::built_in;
use mime_sniff::codegen::tables::load::Loader;
use support::project;

use crate::review_record::{Record, Reviewed};

fn record() -> Record {
    let mut loader = Loader::new(&built_in(), built_in());
    let record = Record::read(&mut loader, &built_in().join("standard/sections.toml"));
    assert!(loader.problems.is_empty(), "{}", loader.problems);
    record.unwrap()
}

/// The attributes and comments right above the function that `PATH::NAME` names.
fn above(place: &str) -> Option<String> {
    let (path, name) = place.split_once("::")?;
    let text = fs::read_to_string(project(path)).ok()?;
    let start = ['(', '<'].into_iter().find_map(|next| text.find(&format!("fn {name}{next}")))?;
    text[..start].rsplit("\n\n").next().map(String::from)
}

#[test]
fn each_section_names_code_and_a_test_that_exist() {
    let record = record();
    assert!(record.sections.len() > 30);
    for Reviewed { anchor, fingerprint, code, tests, .. } in &record.sections {
        assert!(fingerprint.len() == 16 && u64::from_str_radix(fingerprint, 16).is_ok(), "{anchor}: {fingerprint}");
        assert!(code.iter().any(|place| place.contains(".rs::")), "{anchor} names no function");
        assert!(!tests.is_empty(), "{anchor} names no test");
        for place in code {
            let is_table = place.ends_with(".toml") && project(place).is_file();
            assert!(is_table || above(place).is_some(), "{anchor}: there is no {place}");
        }
        for place in tests {
            assert!(above(place).is_some_and(|it| it.contains("#[test]")), "{anchor}: there is no test {place}");
        }
    }
}

#[test]
fn the_conformance_page_has_the_revision_and_the_readings() {
    const MARK: &str = "<!-- From signatures/standard/sections.toml -->\n";
    let (record, path) = (record(), project("docs/conformance.md"));
    let mut part = format!("The `standard` profile follows {}.\n\n", record.revision);
    part += "| Section | Problem | Reading |\n| --- | --- | --- |\n";
    for Reviewed { anchor, readings, .. } in &record.sections {
        let link = format!("[{}](https://mimesniff.spec.whatwg.org/#{anchor})", anchor.replace('-', " "));
        part.extend(readings.iter().map(|it| format!("| {link} | {} | {} |\n", it.problem, it.reading)));
    }
    let page = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let [before, written, after] = page.split(MARK).collect::<Vec<_>>()[..] else { panic!("the page lacks its marks") };
    let part = format!("\n{part}\n");
    if env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(path, [before, &part, after].join(MARK)).unwrap();
    }
    assert!(written == part, "docs/conformance.md is stale: run `UPDATE_DOCS=1 cargo test --all-features sections`");
}
