//! All that differs between two loaded profiles, by their [descriptions](describe).

mod findings;
mod formats;
mod inputs;
mod losses;
mod rows;
mod values;

use std::collections::BTreeSet;

use mime_sniff::codegen::tables::model::{Browser, Profile};
use mime_sniff::codegen::tables::tree::Tree;
use serde_json::Value;

use self::inputs::{Side, Sides};
pub use self::losses::Losses;
use self::losses::Suspects;
use self::values::{REMARKS, differences, without};
use super::Change;
use crate::tables::describe;

/// A profile, and its `browser.toml` if it has one.
pub type Loaded = (Profile, Option<Browser>);

#[derive(Default)]
pub struct Report {
    /// Each change, with a line that shows an input whose answer changes, if one was found.
    pub changes: Vec<(Change, Option<String>)>,
    /// The keys that differ and change no answer, each with the name of its row, format or match.
    pub harmless: BTreeSet<(&'static str, String)>,
    pub losses: Losses,
    suspects: Suspects,
}

pub fn compare(old: &Loaded, new: &Loaded) -> Report {
    let trees = [old, new].map(|(it, _)| it.settings.formats.is_some().then(|| Tree::new(it, None)));
    let sides = Sides { old: Side::new(&old.0, trees[0].as_ref()), new: Side::new(&new.0, trees[1].as_ref()) };
    let mut report = Report::default();
    let [old, new] = [old, new].map(|(profile, browser)| describe::profile(profile, browser.as_ref()));
    differences(&old, &new).into_iter().for_each(|line| report.add(line, Vec::new(), None));
    report.rows(&sides);
    report.formats(&sides);
    if !report.changes.is_empty() {
        report.losses = losses::find(&sides, &report.suspects).unwrap_or_default();
    }
    report
}

impl Report {
    fn add(&mut self, headline: String, detail: Vec<String>, input: Option<String>) {
        self.changes.push((Change { headline, detail }, input));
    }

    /// A line for each key that differs. Remarks are only noted.
    fn keys(&mut self, name: &str, old: &Value, new: &Value, left_out: &[&str]) -> Vec<String> {
        self.harmless.extend(REMARKS.into_iter().filter(|key| old[key] != new[key]).map(|key| (key, name.into())));
        let left_out = [left_out, &REMARKS].concat();
        differences(&without(old, &left_out), &without(new, &left_out))
    }
}
