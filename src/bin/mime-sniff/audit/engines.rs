//! The engines that give a verdict, and those of them that count towards the exit status.

use std::iter::once;

use clap::builder::PossibleValuesParser;
use mime_sniff::browsers::{Audit, Browser, Verdict};

use super::request::Trimmed;

#[derive(clap::Args)]
pub struct Engines {
    /// Count only this engine's verdicts towards the exit status; may be repeated, or a list with commas
    #[arg(long = "engine", value_name = "NAME", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = Trimmed(PossibleValuesParser::new(names())))]
    chosen: Vec<String>,
}

impl Engines {
    /// Whether `test` holds for any verdict that counts.
    pub fn any<'a>(&self, audit: &Audit<'a>, test: impl Fn(Verdict<'a>) -> bool) -> bool {
        let counts =
            |name| self.chosen.is_empty() || self.chosen.iter().any(|chosen| chosen.eq_ignore_ascii_case(name));
        names().zip(verdicts(audit)).any(|(name, verdict)| counts(name) && test(verdict))
    }
}

pub fn names() -> impl Iterator<Item = &'static str> {
    once("standard").chain(Browser::all().map(Browser::name))
}

/// Each engine's verdict, in the order of [`names`].
pub fn verdicts<'a>(audit: &Audit<'a>) -> impl Iterator<Item = Verdict<'a>> {
    once(audit.standard()).chain(Browser::all().map(|browser| audit.browser(browser)))
}

pub fn is_standard_only(audit: &Audit<'_>) -> bool {
    is_active_at_all(audit.standard()) && !Browser::all().any(|browser| is_active_at_all(audit.browser(browser)))
}

/// Whether the file is active in any of the uses that were asked about.
pub fn is_active_at_all(verdict: Verdict<'_>) -> bool {
    verdict.is_active() || verdict.runs_as_script()
}
