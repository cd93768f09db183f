//! Imports run one way, in the order of the tables in `docs/architecture.md`.

use std::fs;
use std::path::PathBuf;

use support::project;

use crate::folders::files_under;

const ARCHITECTURE: &str = include_str!("../../docs/architecture.md");

/// The modules of a folder, from the top of its table down.
fn order(folder: &str) -> Vec<&'static str> {
    let rows = ARCHITECTURE.lines().filter(|line| line.starts_with(&format!("| `{folder}")));
    let names = rows.flat_map(|row| row.split('|').nth(1).unwrap().split(','));
    let modules = names.map(|name| name.trim_matches([' ', '`']).trim_start_matches(folder));
    modules.map(|name| name.trim_end_matches('/').trim_end_matches(".rs")).filter(|name| !name.contains('/')).collect()
}

/// The segment behind each `root` outside a comment.
fn imported<'a>(line: &'a str, root: &'a str) -> impl Iterator<Item = &'a str> {
    let paths = line.split("//").next().unwrap().split(root).skip(1);
    let segments = paths.map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap());
    // It re-exports nothing from below `identify`.
    segments.map(|segment| if segment == "__private" { "identify" } else { segment })
}

/// A name from the root itself would hide which module it is from, so that fails too.
fn assert_one_way(modules: impl Iterator<Item = PathBuf>, order: &[&str], root: &str) {
    let mut wrong = Vec::new();
    for module in modules {
        let Some(rank) = order.iter().position(|name| module.with_extension("").ends_with(name)) else {
            panic!("the table lacks {}", module.display())
        };
        let files = if module.is_dir() { files_under(&module) } else { vec![module.clone()] };
        for file in files.iter().filter(|file| file.extension().is_some_and(|it| it == "rs")) {
            let is_top = *file == module || *file == module.join("mod.rs");
            for line in fs::read_to_string(file).unwrap().lines() {
                let through_parent = imported(line, "use super::").filter(|_| is_top && !line.starts_with(' '));
                if imported(line, root).chain(through_parent).any(|other| !order[..=rank].contains(&other)) {
                    wrong.push(format!("{}: {}", file.display(), line.trim()));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn entries(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path())
}

#[test]
fn a_module_of_the_library_imports_only_from_those_above_it() {
    assert_one_way(entries("src").filter(|path| path.is_dir() && !path.ends_with("bin")), &order("src/"), "crate::");
}

#[test]
fn a_module_of_responses_imports_only_from_those_above_it() {
    let modules = entries("src/bin/mime-sniff/responses").filter(|path| !path.ends_with("mod.rs"));
    assert_one_way(modules, &order("responses/"), "crate::responses::");
}
