//! Tables that were written for commit b01e2ef load in every later release.

use std::collections::BTreeMap;

use mime_sniff::codegen::built_in;
use mime_sniff::codegen::tables::load::Loader;
use mime_sniff::{Essence, Format};
use support::project;

use super::tables;
use crate::program::run;

#[test]
fn every_name_of_that_release_still_exists() {
    let (mut loader, mut profiles) = (Loader::new(&built_in(), built_in()), BTreeMap::new());
    let (types, mut missing, mut count) = (loader.shared.types.clone(), Vec::new(), 0);
    for line in include_str!("../../data/released-names.txt").lines().filter(|line| !line.starts_with('#')) {
        let (head, names) = line.split_once(": ").unwrap();
        let head: Vec<_> = head.split(' ').collect();

        let profile = head.get(1).map(|&folder| {
            &*profiles.entry(folder).or_insert_with(|| loader.profile(&built_in().join(folder)).expect(folder))
        });
        for name in names.split(' ') {
            let all: Vec<_> = name.split(',').collect();
            let exists = match (&head[..], profile, &all[..]) {
                (["classes", _], Some(profile), _) => profile.settings.classes.contains_key(name),
                (["rows", _, table], Some(profile), _) => profile.table(table).iter().any(|row| row.id == name),
                (["conditions", _], Some(it), _) => it.settings.formats.as_ref().unwrap().conditions.contains_key(name),
                // An alias may have become a type of its own, as `tables apply` can make it.
                (["types"], _, [constant, essence, aliases @ ..]) => {
                    let is_kept =
                        |alias: &&str| Essence::lookup(alias).is_some_and(|it| it == *essence || it == *alias);
                    types.get(*essence).is_some_and(|it| it.constant == *constant) && aliases.iter().all(is_kept)
                }
                (["formats"], _, [first, ..]) => {
                    let format = Format::from_name(first);
                    format.is_some() && all.iter().all(|name| Format::from_name(name) == format)
                }
                _ => panic!("{line}"),
            };
            count += 1;
            missing.extend((!exists).then(|| format!("{}: {name}", head.join(" "))));
        }
    }
    assert!(missing.is_empty() && count > 1500, "{count}: {missing:#?}");
    assert_eq!(profiles.len(), 8);
}

#[test]
fn a_folder_in_its_layout_loads_and_answers() {
    let old = project("tests/data/layouts/old");
    tables(&old, &["check", "--dir", "."]).expect(
        0,
        &[
            "lose the finding `second-format`",
            "has a `structure`",
            "and 2 warnings in",
            "identify (8 rows)",
            "plain (1 row)",
        ],
    );
    tables(&old, &["list", "--dir", ".", "--profile", "plain"]).expect(0, &["renames to application/pdf"]);
    tables(&old, &["expand", "--dir", ".", "--profile", "identify"]).expect(0, &["GZIP", "IDENTIFIER"]);
    // The row knows a book by its first entry's header, but `rows = false` keeps it from `identify`.
    let cut_book = [&b"PK\x03\x04"[..], &[0; 26], b"mimetypeapplication/epub+zip"].concat();
    let book = std::fs::read(project("tests/data/corpus/book.epub")).unwrap();
    let cases: [(&[u8], _, _); 4] = [
        (&cut_book, "application/epub+zip\n", "application/zip\n"),
        (&book, "application/epub+zip\n", "application/epub+zip\n"),
        (b"\x1F\x8B\x08", "application/x-gzip\n", "application/gzip\n"),
        (b"LEDGER 2\ntotal 5\n", "text/plain\n", "text/x-ledger\n"),
    ];
    for (input, sniffed, identified) in cases {
        assert_eq!(run(&old, &["--dir", ".", "--profile", "extended", "-b", "-"], input).out, sniffed);
        assert_eq!(run(&old, &["identify", "--dir", ".", "-b", "-"], input).out, identified);
    }
}
