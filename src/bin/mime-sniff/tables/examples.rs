//! `mime-sniff tables examples`

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use mime_sniff::__private::List;
use mime_sniff::codegen::tables::model::{Profile, Row};
use mime_sniff::codegen::tables::tree::Tree;
use mime_sniff::codegen::{Example, MatchExamples, MatchId, RowExamples};

use super::Choice;
use super::show::{count, match_name};
use crate::folder::Folder;
use crate::output::{Output, Status, path_text, printable};

#[derive(clap::Args)]
#[group(id = "examples")]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    /// Where to write ID.bin for each row, and TYPE@SUBTYPE.N.bin for each match; it is created if need be
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
}

/// An example as it is written and listed.
struct Built {
    name: String,
    bytes: Vec<u8>,
    answer: String,
    how: String,
}

/// Each example, or else the line that says why there is none.
type Outcomes = Vec<Result<Built, String>>;

pub fn run(args: &Args, folder: &Folder, out: &mut Output) -> io::Result<()> {
    let Some(profile) = folder.load(args.choice.profile.as_deref(), out) else { return Ok(()) };
    let examples = RowExamples::new(&profile);
    let rows = of_rows(&profile, &examples);
    let matches = profile.settings.formats.is_some().then(|| of_matches(&Tree::new(&profile, None), &examples));
    let all = || rows.iter().chain(matches.iter().flatten());
    let mut lines = Vec::new();
    // Every file is written before any line, so that a closed pipe leaves none out.
    for Built { name, bytes, answer, how } in all().flatten() {
        let path = args.out.join(format!("{name}.bin"));
        if let Err(error) = fs::create_dir_all(&args.out).and_then(|()| fs::write(&path, bytes)) {
            out.fail(format_args!("{}: {error}", path_text(&path)));
            return Ok(());
        }
        lines.push(format!("{}: {answer}, {}{}", path_text(&path), count(bytes.len(), "byte"), printable(how)));
    }
    let missing: Vec<_> = all().filter_map(|outcome| outcome.as_ref().err()).collect();
    if !missing.is_empty() {
        out.raise(Status::Found);
    }
    lines.iter().chain(missing).try_for_each(|line| writeln!(out, "{line}"))?;
    let share = |all: &Outcomes, noun| format!("{} of {}", all.iter().flatten().count(), count(all.len(), noun));
    let matches = matches.map_or(String::new(), |matches| format!(" and {}", share(&matches, "match")));
    writeln!(out, "{}{matches} have an example", share(&rows, "row"))
}

fn of_rows(profile: &Profile, examples: &RowExamples<'_>) -> Outcomes {
    let build = |row: &Row| {
        let cause = if profile.idle.contains(&row.id) { "it is unreachable" } else { "none was found" };
        let missing = || format!("{}: row `{}` has no example: {cause}", row.place, row.id);
        let Example { list, bytes } = examples.of(row).ok_or_else(missing)?;
        Ok(Built { name: row.id.clone(), bytes, answer: row.essence.clone(), how: how_to_reach(list, profile) })
    };
    profile.rows.iter().map(build).collect()
}

fn of_matches(tree: &Tree<'_>, rows: &RowExamples<'_>) -> Outcomes {
    let examples = MatchExamples::new(tree, rows);
    let build = |id: MatchId| {
        let missing = || format!("{}: {} has no example: none was found", id.get(tree).place, match_name(id, tree));
        let (format, bytes) = (&tree.nodes[id.format].format.name, examples.of(id).ok_or_else(missing)?.into());
        // No row's id and no type has an `@`, so no two names are the same.
        let name = format!("{}.{}", format.replace('/', "@"), id.index + 1);
        Ok(Built { name, bytes, answer: format.clone(), how: ", with identify".into() })
    };
    MatchId::all(tree).map(build).collect()
}

/// The options under which these rows are tried.
pub fn how_to_reach(list: List, profile: &Profile) -> String {
    let options = match list {
        List::UnknownScriptable => return String::new(),
        List::Unknown => "--nosniff",
        List::TextOrBinary => match profile.settings.apache_bug.value.first() {
            Some(value) => &format!("-t '{value}'"),
            None => "Sniffer::text_or_binary",
        },
        List::Image => "-t image/png",
        List::AudioVideo => "--context audio-video",
        List::Font => "--context font",
        List::ImageOverScriptable => "--context image -t text/html",
        List::AudioVideoOverScriptable => "--context audio-video -t text/html",
        List::FontOverScriptable => "--context font -t text/html",
        List::Archive => "Sniffer::match_archive",
        List::Feed => "-t text/html",
    };
    format!(", with {options}")
}
