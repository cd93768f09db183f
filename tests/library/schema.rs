//! `signatures/schema.json` against the files that we have, and against the loader.

use std::collections::BTreeSet;
use std::fs;

use mime_sniff::codegen::built_in;
use mime_sniff::codegen::tables::load::Loader;
use mime_sniff::codegen::tables::model::{ALGORITHMS, NAME_LISTS, STEPS};
use mime_sniff::codegen::tables::source::Source;
use serde_json::{Value, json};
use support::project;

use crate::folders::files_under;
use crate::review_record::Record;

fn schema() -> Value {
    serde_json::from_str(include_str!("../../signatures/schema.json")).unwrap()
}

fn validator() -> impl Fn(&str) -> Result<(), String> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:tables", schema()).unwrap();
    let index = compiler.compile("urn:tables", &mut schemas).unwrap();
    move |text| schemas.validate(&toml::from_str(text).unwrap(), index).map_err(|error| format!("{error:#}"))
}

#[test]
fn it_takes_every_table_file() {
    let (validate, folders) =
        (validator(), ["signatures", "tests/downstream/signatures", "tests/data/tables", "tests/tables/formats"]);
    let files = folders.into_iter().flat_map(|folder| files_under(&project(folder)));
    let files: Vec<_> = files.filter(|file| file.extension().is_some_and(|it| it == "toml")).collect();
    assert!(files.len() > 80, "{}", files.len());
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        assert_eq!(validate(&text), Ok(()), "{}", file.display());
        assert!(validate(&format!("colour = 1\n{text}")).is_err(), "{}", file.display());
    }
}

#[test]
fn it_refuses_what_is_malformed() {
    let validate = validator();
    let row = |keys| format!("format = 1\n[[row]]\nid = 'a'\ntype = 'a/b'\n{keys}");
    let rows = ["", "patern = '41'", "pattern = 41", "algorithm = 'mp5'", "algorithm = 'mp3'\nmask = 'FF'"].map(row);
    let others = ["extends = 'standard'", "format = 2", "format = 1\nwindow = 0", "format = 1\nsteps.video = []"];
    for text in rows.iter().map(String::as_str).chain(others) {
        assert!(validate(text).is_err(), "{text}");
    }
}

/// The loader lists the keys that it knows when it meets one that it does not.
#[test]
fn it_has_the_keys_that_the_loader_has() {
    let definitions = &schema()["definitions"];
    let places = [
        ("table", "standard/image.toml", "format = 1"),
        ("row", "standard/image.toml", "[[row]]"),
        ("profile", "standard/profile.toml", "format = 1"),
        ("rates", "standard/mp3-rates.toml", "format = 1"),
        ("types", "types.toml", "format = 1"),
        ("groups", "groups.toml", "format = 1"),
        ("group", "groups.toml", "[group.image]"),
        ("javascript", "javascript.toml", "format = 1"),
        ("http", "http.toml", "format = 1"),
        ("algorithm", "algorithms.toml", "[algorithm.mp2]"),
        ("browser", "browsers/firefox/browser.toml", "format = 1"),
        ("type", "browsers/types.toml", "\"image/x-jg\" = {"),
        ("catalogue", "catalogue.toml", "format = 1"),
        ("essence", "formats/compression.toml", "{ name = \"application/x-gzip\""),
        ("formats", "formats/json.toml", "format = 1"),
        ("record", "formats/json.toml", "[[formats]]"),
        ("match", "formats/json.toml", "{ json = \"value\""),
        ("condition", "formats/markup.toml", "[conditions.xhtml]"),
        ("sections", "standard/sections.toml", "format = 1"),
        ("section", "standard/sections.toml", "[sections.terminology]"),
        ("reading", "standard/sections.toml", "[[sections.terminology.readings]]"),
        ("class", "standard/profile.toml", "{ bytes = \"20 3E\","),
    ];
    let root = Source::Disk(project("signatures"));
    for (name, file, after) in places {
        let key = match (after.contains('{'), after.ends_with([',', '{'])) {
            (true, true) => " colour = 1,",
            (true, false) => ", colour = 1",
            (false, _) => "\ncolour = 1",
        };
        let text = root.join(file).read().unwrap().replacen(after, &format!("{after}{key}"), 1);
        let mut loader = Loader::with_unsaved(&root, built_in(), [(root.join(file).label(), Some(text))].into());
        match file.split_once('/') {
            Some((_, "sections.toml")) => drop(Record::read(&mut loader, &root.join(file))),
            Some(("browsers", _)) => drop(loader.browser(&root.join("browsers/firefox"))),
            Some(("formats", _)) => {}
            Some(_) => drop(loader.profile(&root.join(file).parent())),
            None => {}
        }
        let cause = loader.problems.to_string();
        let (_, known) = cause.split_once("unknown field `colour`, expected ").expect(name);
        // It has looked at `format` by then.
        let known = known.split('`').skip(1).step_by(2).chain((after == "format = 1").then_some("format"));
        let listed = definitions[name]["properties"].as_object().unwrap().keys().map(String::as_str);
        assert_eq!(BTreeSet::from_iter(listed), known.collect(), "{name}");
    }
    assert_eq!(definitions["row"]["properties"]["algorithm"]["enum"], json!(ALGORITHMS.map(|(name, _)| name)));
    let lists = definitions["names"]["properties"].as_object().unwrap().keys().filter(|key| *key != "format");
    assert_eq!(BTreeSet::from_iter(lists.map(String::as_str)), NAME_LISTS.into());
    let steps = definitions["profile"]["properties"]["steps"]["properties"].as_object().unwrap();
    assert_eq!(BTreeSet::from_iter(steps.keys().map(String::as_str)), STEPS.into());
}
