//! `mime-sniff tables list`

mod formats;
mod json;
mod reach;

use std::io::{self, Write};

use self::formats::Formats;
use self::reach::Reach;
use super::Choice;
use super::describe::steps;
use super::show::{call_text, pattern_as_text};
use super::spec::prose::short_name;
use crate::folder::Folder;
use crate::output::{Output, printable};
use mime_sniff::codegen::tables::load::Loader;
use mime_sniff::codegen::tables::model::{
    Browser, Group, LOADS_AS, Profile, Row, SCRIPTABLE, Vocabulary, sequence_names,
};
use mime_sniff::codegen::tables::tree::Tree;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    /// Only rows that give this type or alias, or any type/*
    #[arg(long = "type", value_name = "TYPE")]
    type_: Option<String>,
    /// Only rows that give a type in this group, such as image, audio-video or xml
    #[arg(long)]
    group: Option<String>,
    /// Only rows that give a scriptable type; short for --group scriptable
    #[arg(long, conflicts_with = "group")]
    scriptable: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print Markdown tables
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

/// A heading row, then the others.
type Grid = Vec<Vec<String>>;

/// The heading of the column that has each entry's file and line.
const PLACE: &str = "written at";

pub fn run(args: &Args, folder: &Folder, out: &mut Output) -> io::Result<()> {
    let chosen = args.choice.profile.as_deref();
    let loaded = match folder.is_browser(chosen) {
        true => folder.load_with(chosen, out, Loader::browser).map(|browser| (browser.profile.clone(), Some(browser))),
        false => folder.load(chosen, out).map(|profile| (profile, None)),
    };
    let Some((profile, browser)) = loaded else { return Ok(()) };
    let vocabulary = &profile.vocabulary;
    let group = args.group.as_deref().or(args.scriptable.then_some(SCRIPTABLE)).map(|name| members(name, vocabulary));
    let Ok(group) = group.transpose().map_err(|cause| out.fail(cause)) else { return Ok(()) };
    let wanted = args.type_.as_ref().map(|wanted| wanted.trim().to_ascii_lowercase());
    let tree = profile.settings.formats.is_some().then(|| Tree::new(&profile, None));
    let is_listed = |name: &String, aliases: &[String]| {
        group.as_ref().is_none_or(|group| group.contains(name))
            && wanted.as_ref().is_none_or(|wanted| is_wanted(name, aliases, wanted))
    };
    let mut rows = match &tree {
        Some(tree) => tree.rows.iter().map(|&(row, _)| row).collect(),
        None => in_match_order(&profile),
    };
    rows.retain(|row| is_listed(&row.essence, &vocabulary.types[&row.essence].aliases));
    let formats = tree.as_ref().map(|tree| Formats::new(tree, |format| is_listed(&format.name, &format.synonyms)));
    let reach = Reach::new(&profile, tree.as_ref());
    if args.json {
        let mut listing = json::listing(&profile, &rows, browser.as_ref(), &reach);
        listing["formats"] = formats.map(|formats| formats.as_json(&reach)).into();
        return out.json(&listing);
    }
    let mut grids = formats.map_or(Vec::new(), |formats| formats.grids(&reach));
    grids.push(row_grid(&rows, &reach));
    if group.is_none() && wanted.is_none() {
        grids.extend([setting_grid(&profile), class_grid(&profile), group_grid(vocabulary)]);
        grids.extend(tree.is_some().then(|| name_grid(vocabulary)));
        grids.extend(browser.as_ref().map(browser_grid));
    }
    let write = if args.markdown { markdown } else { aligned };
    let parts: Vec<_> = grids.iter().map(write).collect();
    write!(out, "{}", parts.join("\n"))
}

/// The rows of the unknown-type rules, then those that only other steps try.
fn in_match_order(profile: &Profile) -> Vec<&Row> {
    let mut seen = std::collections::BTreeSet::new();
    sequence_names().flat_map(|name| profile.sequence(name)).filter(|row| seen.insert(&row.id)).collect()
}

fn is_wanted(name: &str, aliases: &[String], wanted: &str) -> bool {
    match wanted.strip_suffix('*') {
        Some(prefix) => prefix == "*/" || name.starts_with(prefix),
        None => name == wanted || aliases.iter().any(|alias| alias == wanted),
    }
}

fn grid<const N: usize>(heading: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Grid {
    [heading.map(String::from)]
        .into_iter()
        .chain(rows)
        .map(|row| row.iter().map(|cell| printable(cell)).collect())
        .collect()
}

fn row_grid(rows: &[&Row], reach: &Reach<'_>) -> Grid {
    let cells = |row: &&Row| {
        let mask = row.mask_text.as_ref().map(|mask| format!("& {mask}"));
        let test: Vec<_> =
            [row.pattern_text.clone(), mask, row.algorithm.as_ref().map(call_text)].into_iter().flatten().collect();
        let ignore = row.ignore.as_ref().map_or(String::new(), |class| class.name.clone());
        let (text, reached) = (pattern_as_text(&row.pattern), reach.of_row(row).as_text());
        [
            row.table.clone(),
            row.id.clone(),
            row.essence.clone(),
            reached,
            ignore,
            text,
            test.join("  "),
            row.place.to_string(),
        ]
    };
    grid(
        ["table", "id", "type", "reached by", "ignores", "as text", "pattern & mask, algorithm", PLACE],
        rows.iter().map(cells),
    )
}

fn setting_grid(profile: &Profile) -> Grid {
    let settings = &profile.settings;
    let mut rows = vec![["window".into(), profile.window().to_string()]];
    rows.extend(steps(profile).into_iter().map(|(step, tables)| [format!("step {step}"), tables.join(", ")]));
    rows.push(["unknown essences".into(), settings.unknown_essences.value.join(", ")]);
    rows.extend(settings.apache_bug.value.iter().map(|value| ["apache bug".into(), value.clone()]));
    grid(["setting", "value"], rows.into_iter())
}

fn class_grid(profile: &Profile) -> Grid {
    let classes = profile.settings.classes.values();
    let rows = classes
        .map(|class| [class.name.clone(), class.abbreviation.clone().unwrap_or_default(), class.bytes.to_string()]);
    grid(["byte class", "abbreviation", "bytes"], rows)
}

fn members(name: &str, vocabulary: &Vocabulary) -> Result<Group, String> {
    let found = vocabulary.group_names().find(|known| short_name(known) == short_name(name));
    let known = || vocabulary.group_names().collect::<Vec<_>>().join(", ");
    found
        .map(|name| vocabulary.members(name))
        .ok_or_else(|| format!("there is no group `{name}`; there are {}", known()))
}

fn group_grid(vocabulary: &Vocabulary) -> Grid {
    grid(
        ["group", "members"],
        vocabulary.group_names().map(|name| [name.into(), vocabulary.members(name).spelled().join(", ")]),
    )
}

fn name_grid(vocabulary: &Vocabulary) -> Grid {
    let rows = vocabulary.names.iter().map(|(list, names)| [list.clone(), Vec::from_iter(names.clone()).join(" ")]);
    grid(["list in names.toml", "names"], rows)
}

fn browser_grid(browser: &Browser) -> Grid {
    let loads = LOADS_AS.into_iter().map(|way| [format!("loads as {way}"), browser.loaded_as(way).join(", ")]);
    let renames = browser.renames.iter().map(|(from, to)| [format!("renames to {to}"), from.clone()]);
    grid([&format!("version {}", browser.version), "types"], loads.chain(renames))
}

fn aligned(grid: &Grid) -> String {
    // One long cell should not push every other row's columns off the screen.
    const WIDEST: usize = 32;
    let width = |column: usize| grid.iter().map(|row| row[column].chars().count()).filter(|&len| len <= WIDEST).max();
    let widths: Vec<_> = (0..grid[0].len()).map(|column| width(column).unwrap_or(0)).collect();
    let line = |row: &Vec<String>| {
        let (mut line, mut end) = (String::new(), 0);
        for (cell, width) in row.iter().zip(&widths) {
            end += width + 2;
            line = format!("{:end$}", format!("{line}{cell}  "));
        }
        line.trim_end().to_owned() + "\n"
    };
    grid.iter().map(line).collect()
}

fn markdown(grid: &Grid) -> String {
    let escape = |c: char| if r"\`*_[]<>|&~!".contains(c) { format!("\\{c}") } else { c.into() };
    let line = |row: &Vec<String>| {
        let cells: Vec<String> = row.iter().map(|cell| cell.chars().map(escape).collect()).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let rule = vec!["---".to_owned(); grid[0].len()];
    [&grid[0], &rule].into_iter().chain(&grid[1..]).map(line).collect()
}
