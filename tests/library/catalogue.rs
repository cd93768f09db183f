//! The records as data, read without the generator's help.

use std::{env, fs};

use support::literal::tables::{records, strings, tables};
use support::project;
use toml::Table;

fn all() -> Vec<Table> {
    records(&project("signatures"))
}

/// No test can follow a link, but it can tell one that would move or that names no page.
#[test]
fn every_record_and_row_has_a_fixed_source() {
    for record in all() {
        let rows = tables(record.get("row"));
        for spec in rows.iter().filter_map(|row| row.get("spec")).chain([&record["spec"]]) {
            let path = spec.as_str().unwrap().strip_prefix("https://").and_then(|url| url.split_once('/'));
            let moves = |part| ["master", "main", "trunk", "HEAD", "latest"].contains(&part);
            assert!(path.is_some_and(|(_, path)| !path.is_empty() && !path.split('/').take(5).any(moves)), "{spec}");
        }
    }
}

fn page() -> String {
    let records = all();
    let mut page = format!(
        "# Formats\n\n\
         [`identify`](identify.md) knows these {} formats. Each description links to its source. A format that has rows \
         is also\ndetected by the [extended profile](extended.md).\n\n\
         `UPDATE_DOCS=1 cargo test --test library catalogue` writes this page from `signatures/formats/`.\n",
        records.len(),
    );
    for family in records.chunk_by(|a, b| a["file"] == b["file"]) {
        page += &format!("\n## {}\n\n", family[0]["file"].as_str().unwrap());
        page += "| Format | Name | Extensions | Rows |\n| --- | --- | --- | --- |\n";
        for record in family {
            let [description, spec, name] = ["description", "spec", "name"].map(|key| record[key].as_str().unwrap());
            let (extensions, rows) = (strings(record.get("extensions")).join(" "), tables(record.get("row")));
            let rows: Vec<_> = rows.iter().map(|row| row["id"].as_str().unwrap()).collect();
            page += &format!("| [{description}](<{spec}>) | `{name}` | {extensions} | {} |\n", rows.join(" "));
        }
    }
    page
}

#[test]
fn the_page_of_formats_is_current() {
    let path = project("docs/formats.md");
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, page()).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().replace("\r\n", "\n") == page(),
        "docs/formats.md is stale: run `UPDATE_DOCS=1 cargo test --test library catalogue`"
    );
}
