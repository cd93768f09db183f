//! Imports run one way, in the order of the table in `docs/architecture.md`.

use std::fs;

use support::project;

use crate::folders::files_under;

/// The library's folders, from the top of the table down.
fn order() -> Vec<&'static str> {
    let rows = include_str!("../../docs/architecture.md").lines().filter(|line| line.starts_with("| `src/"));
    let names = rows.flat_map(|row| row.split('|').nth(1).unwrap().split(','));
    let folders = names.map(|name| name.trim_matches([' ', '`', '/']).trim_start_matches("src/"));
    folders.filter(|folder| !folder.starts_with("bin/")).collect()
}

/// The first segment of each `crate::` path outside a comment.
fn imported(line: &str) -> impl Iterator<Item = &str> {
    let paths = line.split("//").next().unwrap().split("crate::").skip(1);
    let segments = paths.map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap());
    // It re-exports nothing from below `identify`.
    segments.map(|segment| if segment == "__private" { "identify" } else { segment })
}

/// A name from the crate's root would hide which module it is from, so that fails too.
#[test]
fn a_module_imports_only_from_those_above_it() {
    let (order, mut wrong) = (order(), Vec::new());
    for folder in fs::read_dir(project("src")).unwrap().map(|entry| entry.unwrap().path()) {
        if !folder.is_dir() || folder.ends_with("bin") {
            continue;
        }
        let Some(rank) = order.iter().position(|name| folder.ends_with(name)) else {
            panic!("the table lacks {}", folder.display())
        };
        for file in files_under(&folder).iter().filter(|file| file.extension().is_some_and(|it| it == "rs")) {
            for line in fs::read_to_string(file).unwrap().lines() {
                if imported(line).any(|module| !order[..=rank].contains(&module)) {
                    wrong.push(format!("{}: {}", file.display(), line.trim()));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
