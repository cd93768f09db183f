//! `mime-sniff tables review`

use std::collections::BTreeSet;
use std::io::{self, Write};

use toml_edit::Array;

use super::diff::{self, prose};
use super::edit::{Edits, child, is_named, put, set};
use super::show::count;
use super::spec::snapshot::Snapshot;
use super::standard::{self, ProfileUpdate};
use crate::folder::Folder;
use crate::output::{Output, printable};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    standard: standard::Args,
    /// Each section's anchor, as `tables diff` prints it
    #[arg(required = true, value_name = "SECTION")]
    anchors: Vec<String>,
}

pub fn run(args: &Args, folder: &Folder, out: &mut Output) -> io::Result<()> {
    let Some(update) = ProfileUpdate::new(&args.standard, folder, out) else { return Ok(()) };
    let revision = args.standard.revision.as_deref();
    let review = || {
        let anchors: BTreeSet<_> = args.anchors.iter().map(|it| find(it, &update)).collect::<Result<_, _>>()?;
        let mut edits = Edits::default();
        let mut lines: Vec<_> = anchors.iter().map(|it| record(it, &update, &mut edits)).collect::<Result<_, _>>()?;
        let left = differences_left(&anchors, &update);
        update.pin(revision, left == 0, &mut edits)?;
        lines.extend(edits.save()?);
        Ok::<_, String>((lines, left))
    };
    let Ok((lines, left)) = review().map_err(|cause| out.fail(cause)) else { return Ok(()) };
    lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    match left {
        0 => writeln!(out, "No difference is left.")?,
        _ => writeln!(out, "`tables diff` still finds {}.", count(left, "difference"))?,
    }
    update.write_pin(revision, left == 0, out)
}

/// The anchor that was typed, with or without its `#` and its page.
fn find<'a>(typed: &str, update: &'a ProfileUpdate) -> Result<&'a str, String> {
    let recorded = update.tracked.record().into_iter().flat_map(|record| &record.sections).map(|it| it.anchor.as_str());
    let mut anchors = update.standard.sections.iter().map(|it| it.anchor.as_str()).chain(recorded);
    let wanted = typed.rsplit('#').next().unwrap_or(typed);
    anchors
        .find(|anchor| is_named(wanted, anchor))
        .ok_or(format!("neither the source nor the record has a section #{wanted}"))
}

fn record(anchor: &str, update: &ProfileUpdate, edits: &mut Edits) -> Result<String, String> {
    let file = update.record_file(edits)?;
    let sections = child(edits.open(&file)?, "sections");
    let Some(section) = update.standard.sections.iter().find(|section| section.anchor == anchor) else {
        put(sections, anchor, None, |_| false);
        return Ok(format!("section #{anchor}: taken out of the record"));
    };
    let entry = child(sections, anchor);
    let is_new = entry.get("fingerprint").is_none();
    set(entry, "fingerprint", section.fingerprint());
    if !is_new {
        return Ok(format!("section #{anchor}: recorded as reviewed"));
    }
    ["code", "tests"].into_iter().for_each(|key| set(entry, key, Array::new()));
    Ok(format!("section #{anchor}: recorded as reviewed; now name its `code` and `tests` in {}", file.label()))
}

fn differences_left(reviewed: &BTreeSet<&str>, update: &ProfileUpdate) -> usize {
    let [mut old, mut new] = [
        update.tracked.record().map(prose::of_record).unwrap_or_default(),
        prose::of_source(&update.standard.sections),
    ];
    [&mut old, &mut new].into_iter().for_each(|texts| texts.retain(|text| !reviewed.contains(text.anchor)));
    let tables = diff::tables(&Snapshot::of(&update.tracked.profile), &update.standard.snapshot);
    tables.len() + prose::changes(&old, &new, None).len()
}
