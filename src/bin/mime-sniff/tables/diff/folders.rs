//! Compares tables with tables, profile by profile.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use mime_sniff::codegen::tables::load::BROWSER_FILE;
use mime_sniff::codegen::tables::problem::some_of;
use mime_sniff::codegen::tables::source::Source;

use super::profiles::{self, Loaded};
use super::rows::partners;
use super::{Args, Change, write_changes, write_total};
use crate::folder::Folder;
use crate::output::{Output, printable};

pub struct Tables {
    pub folder: Folder,
    /// The argument named a folder of profiles, and not as one profile.
    pub is_whole: bool,
}

impl Tables {
    /// Against one profile, a whole folder stands for its profile of that name, or else for its usual one.
    fn facing(&self, other: &Self) -> Result<Folder, String> {
        let mut profiles = self.folder.profiles.clone();
        if let (true, false, [theirs]) = (self.is_whole, other.is_whole, &other.folder.profiles[..]) {
            let namesake = profiles.iter().find(|ours| ours.file_name() == theirs.file_name()).cloned();
            profiles = vec![namesake.map_or_else(|| self.folder.find(None), Ok)?];
        }
        Ok(Folder { shared: self.folder.shared.clone(), profiles })
    }
}

pub fn run(a: Tables, b: Tables, args: &Args, out: &mut Output) -> io::Result<()> {
    let sides = [a.facing(&b), b.facing(&a)].map(|folder| load(&folder.map_err(|cause| out.fail(cause)).ok()?, out));
    let [Some(old), Some(new)] = sides else { return Ok(()) };
    let partners = match (old.len(), new.len()) {
        (1, 1) => vec![Some(0)],
        _ => partners(&old, &new, &[|a, b| a.0.name == b.0.name]),
    };
    let gone = old.iter().enumerate().filter(|(index, _)| !partners.contains(&Some(*index)));
    let added = new.iter().zip(&partners).filter(|(_, partner)| partner.is_none());
    let mut changes: Vec<_> = gone.map(|(_, (it, _))| Change::new(format!("removed profile `{}`", it.name))).collect();
    changes.extend(added.map(|((it, _), _)| Change::new(format!("added profile `{}`", it.name))));

    let pairs: Vec<_> = new.iter().zip(&partners).filter_map(|(new, partner)| Some((&old[(*partner)?], new))).collect();
    let (mut merged, mut harmless) = (Merged::default(), BTreeMap::<_, BTreeSet<_>>::new());
    let mut losses = Vec::new();
    for &(old, new) in &pairs {
        let report = profiles::compare(old, new);
        report.changes.into_iter().for_each(|(change, input)| merged.add(change, input, &new.0.name));
        losses.extend(lost_files(&report.losses, &new.0.name));
        for (key, name) in report.harmless {
            harmless.entry(key).or_default().insert(name);
        }
    }
    changes.extend(merged.finish(pairs.len()));

    write_changes(&changes, out)?;
    losses.iter().try_for_each(|change| change.write(out))?;
    write_total(&changes, args, out)?;
    for (key, names) in harmless {
        let names = printable(&some_of(names.iter().map(|name| name.replace('`', ""))));
        writeln!(out, "Not counted, since it changes no answer: the {key} of {names}.")?;
    }
    let name = |((old, _), (new, _)): &(&Loaded, &Loaded)| match old.name == new.name {
        true => new.name.clone(),
        false => format!("{} with {}", old.name, new.name),
    };
    let names = if pairs.is_empty() { "no profile".into() } else { Vec::from_iter(pairs.iter().map(name)).join(", ") };
    let what = "rows, settings, types, groups, and any formats, matches and browser's lists";
    writeln!(out, "This compares {}: {what}, but not the prose steps.", printable(&names))
}

/// The formats that lose files by the changes. This is a result, and is not counted as one more change.
fn lost_files(losses: &profiles::Losses, profile: &str) -> Option<Change> {
    let line =
        |(old, new): (&String, &BTreeSet<String>)| format!("{old}, to {}", Vec::from_iter(new.clone()).join(" and "));
    let headline = format!("In {profile}, these formats lose files:");
    (!losses.is_empty()).then(|| Change { headline, detail: losses.iter().map(line).collect() })
}

/// Each base comes before its extensions. `None` once the reason is reported.
fn load(folder: &Folder, out: &mut Output) -> Option<Vec<Loaded>> {
    let mut all: Vec<Loaded> = folder.load_all(out, |loader| {
        let load = |source: &Source| match source.join(BROWSER_FILE).is_file() {
            true => loader.browser(source).map(|browser| (browser.profile.clone(), Some(browser))),
            false => loader.profile(source).map(|profile| (profile, None)),
        };
        // Each is loaded, so that all problems come at once.
        Vec::from_iter(folder.profiles.iter().map(load)).into_iter().collect()
    })?;
    all.sort_by_key(|(profile, browser)| (browser.is_some(), profile.layer()));
    Some(all)
}

/// An edit to a base or to a shared file changes several profiles, and is told once.
#[derive(Default)]
struct Merged<'a> {
    positions: BTreeMap<Change, usize>,
    /// Each change, with the first input that shows it, and the profiles that have it.
    changes: Vec<(Change, Option<String>, Vec<&'a str>)>,
}

impl<'a> Merged<'a> {
    fn add(&mut self, change: Change, input: Option<String>, profile: &'a str) {
        let position = *self.positions.entry(change.clone()).or_insert(self.changes.len());
        if position == self.changes.len() {
            self.changes.push((change, None, Vec::new()));
        }
        let (_, first_input, profiles) = &mut self.changes[position];
        *first_input = first_input.take().or(input);
        profiles.push(profile);
        profiles.dedup();
    }

    /// A change names its profiles, unless it is in all that were compared.
    fn finish(self, compared: usize) -> impl Iterator<Item = Change> {
        self.changes.into_iter().map(move |(mut change, input, profiles)| {
            if profiles.len() < compared {
                change.headline += &format!(" [{}]", profiles.join(", "));
            }
            change.detail.extend((input.is_some() && !change.detail.is_empty()).then(String::new));
            change.detail.extend(input);
            change
        })
    }
}
