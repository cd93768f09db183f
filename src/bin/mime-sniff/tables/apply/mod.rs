//! `mime-sniff tables apply`

mod extensions;
mod rivals;
mod rows;
mod settings;
mod vocabulary;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use mime_sniff::codegen::built_in;
use mime_sniff::codegen::tables::load::{BROWSER_FILE, Loader, PROFILE_FILE, Unsaved};
use mime_sniff::codegen::tables::model::Profile;
use mime_sniff::codegen::tables::problem::Problem;
use mime_sniff::codegen::tables::source::Source;
use toml_edit::Item;

use super::diff::{self, Change, prose};
use super::edit::Edits;
use super::notes::{Kind, notes};
use super::show::count;
use super::spec::record::SECTIONS_FILE;
use super::spec::snapshot::Snapshot;
use super::standard::{Args, ProfileUpdate};
use crate::folder::{Folder, report};
use crate::output::{Output, Status, path_text, printable};

pub fn run(args: &Args, folder: &Folder, out: &mut Output) -> io::Result<()> {
    let Some(update) = ProfileUpdate::new(args, folder, out) else { return Ok(()) };
    let record = update.tracked.record();
    let sections = prose::of_source(&update.standard.sections);
    let unhandled = record.map(|record| prose::changes(&prose::of_record(record), &sections, Some(record)));
    let is_handled = unhandled.as_ref().is_some_and(Vec::is_empty);

    let apply = || {
        let mut outcome = work_out(&update)?;
        update.pin(args.revision.as_deref(), outcome.left.is_empty() && is_handled, &mut outcome.edits)?;
        Ok(outcome)
    };
    let saved = apply().map_err(|cause: String| format!("{cause}; nothing was written"));
    let saved = saved.and_then(|outcome: Outcome| Ok((outcome.edits.save()?, outcome)));
    let Ok((files, Outcome { done, notes, left, .. })) = saved.map_err(|cause| out.fail(cause)) else {
        return Ok(());
    };

    out.raise(if left.is_empty() { Status::Fine } else { Status::Found });
    let notes = notes.iter().map(|note| format!("note: {note}"));
    done.into_iter().chain(files).chain(notes).try_for_each(|line| writeln!(out, "{}", printable(&line)))?;
    let source = path_text(&args.source);
    if left.is_empty() {
        writeln!(out, "The tables are in line with {source}.")?;
    } else {
        writeln!(out, "\nThe tables still have {} from {source}, to mend by hand:\n", count(left.len(), "difference"))?;
        left.iter().try_for_each(|change| change.write(out))?;
    }
    update.write_pin(args.revision.as_deref(), left.is_empty() && is_handled, out)?;
    match unhandled {
        None => writeln!(out, "The prose was not compared, since the profile has no {SECTIONS_FILE}."),
        Some(changes) if changes.is_empty() => writeln!(out, "No prose is left to handle."),
        Some(changes) => {
            let sections = count(changes.len(), "section");
            writeln!(out, "\nA person must handle the prose of {sections}, and then run `tables review`:\n")?;
            changes.iter().try_for_each(|change| change.write(out))
        }
    }
}

#[derive(Default)]
struct Outcome {
    edits: Edits,
    /// The headline of each difference that the edits take away.
    done: Vec<String>,
    notes: Vec<String>,
    left: Vec<Change>,
}

/// The edits, tried on every profile but not yet saved.
fn work_out(update: &ProfileUpdate) -> Result<Outcome, String> {
    let (profile, new) = (&update.tracked.profile, &update.standard.snapshot);
    if let Some(contradiction) = new.contradictions.first() {
        return Err(format!("the source contradicts itself: {contradiction}"));
    }
    let old = Snapshot::of(profile);
    let changes = diff::tables(&old, new);
    if changes.is_empty() {
        return Ok(Outcome::default());
    }
    let (loader, profiles) = load_all(&update.folder, Unsaved::new()).ok_or("the folder does not load as it is")?;
    let is_extension = |it: &&Profile| it.chain().skip(1).any(|base| base.folder == profile.folder);
    let mut editor = Editor {
        profile,
        old: &old,
        new,
        extensions: profiles.iter().filter(is_extension).collect(),
        shared: &update.folder.shared,
        files: &loader.files,
        edits: Edits::default(),
        notes: Vec::new(),
        new_ids: BTreeSet::new(),
    };
    editor.settings()?;
    editor.groups()?;
    editor.tables()?;
    let Editor { edits, mut notes, .. } = editor;

    // Lines shift, so a remark is known by its file and its words.
    let known: BTreeSet<_> = remarks(&loader, &profiles).into_iter().map(|it| (it.place.file, it.cause)).collect();
    let (after, profiles) = load_all(&update.folder, edits.unsaved()).ok_or("the edited tables would not load")?;
    let is_new = |it: &&Problem| !known.contains(&(it.place.file.clone(), it.cause.clone()));
    notes.extend(remarks(&after, &profiles).iter().filter(is_new).map(Problem::to_string));
    let edited = profiles.iter().find(|it| it.folder == profile.folder).ok_or("the profile is gone")?;
    let left = diff::tables(&Snapshot::of(edited), new);
    let is_done = |headline: &String| left.iter().all(|change| change.headline != *headline);
    let done = changes.into_iter().map(|change| change.headline).filter(is_done).collect();
    Ok(Outcome { edits, done, notes, left })
}

/// The warnings, and the notes on rows that take plain text or go ahead of their written place.
fn remarks(loader: &Loader, profiles: &[Profile]) -> BTreeSet<Problem> {
    let notes = profiles.iter().flat_map(notes).filter(|note| matches!(note.kind, Kind::Weak | Kind::Moved));
    notes.map(|note| note.problem).chain(loader.problems.warnings().cloned()).collect()
}

/// Every profile and browser, as the build loads them. `None` once the errors are reported.
fn load_all(folder: &Folder, unsaved: Unsaved) -> Option<(Loader, Vec<Profile>)> {
    let mut loader = Loader::with_unsaved(&folder.shared, built_in(), unsaved);
    let load = |source: &Source| match source.join(BROWSER_FILE).is_file() {
        true => loader.browser(source).map(|browser| browser.profile),
        false => loader.profile(source),
    };
    let profiles = folder.profiles.iter().filter_map(load).collect();
    if !loader.problems.is_empty() {
        let _ = report(&loader.problems, &mut io::stderr());
        return None;
    }
    Some((loader, profiles))
}

/// Makes the edits that bring `old` in line with `new`. What it cannot make is left for the last comparison.
struct Editor<'a> {
    profile: &'a Profile,
    old: &'a Snapshot,
    new: &'a Snapshot,
    /// The folder's profiles that inherit from this one.
    extensions: Vec<&'a Profile>,
    shared: &'a Source,
    /// Every file that was loaded.
    files: &'a [Source],
    edits: Edits,
    notes: Vec<String>,
    /// The ids of the rows that were added so far.
    new_ids: BTreeSet<String>,
}

impl Editor<'_> {
    fn profile_file(&mut self, profile: &Profile) -> Result<&mut Item, String> {
        self.edits.open(&profile.folder.join(PROFILE_FILE))
    }

    /// The file that a place in the model names.
    fn file(&self, label: &str) -> Source {
        let known = self.files.iter().find(|source| source.label() == label);
        known.cloned().unwrap_or_else(|| Source::Disk(Path::new(label).into()))
    }
}
