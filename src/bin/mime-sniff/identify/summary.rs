//! `--summary`: how many files have each format.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};

use mime_sniff::Format;
use serde_json::json;

use crate::output::{Output, printable};

/// A longer type shifts its own line and no other.
const WIDEST_TYPE: usize = 40;

#[derive(Default)]
pub struct Summary {
    tallies: HashMap<Format, Tally>,
    pub unreadable: u64,
}

#[derive(Default)]
struct Tally {
    count: u64,
    mismatches: u64,
}

impl Summary {
    pub fn add(&mut self, format: Format, is_mismatch: bool) {
        let tally = self.tallies.entry(format).or_default();
        tally.count += 1;
        tally.mismatches += u64::from(is_mismatch);
    }

    /// The commonest format comes first.
    fn rows(&self) -> Vec<(&Format, &Tally)> {
        let mut rows = Vec::from_iter(&self.tallies);
        rows.sort_by_key(|(format, tally)| (Reverse(tally.count), format.as_str()));
        rows
    }

    /// A run that checks nothing has no count of mismatches, since 0 would look like a pass.
    pub fn write_json(&self, is_check: bool, out: &mut Output) -> io::Result<()> {
        self.rows().into_iter().try_for_each(|(format, tally)| {
            out.json(&json!({
                "type": format.as_str(),
                "description": format.description(),
                "count": tally.count,
                "mismatches": is_check.then_some(tally.mismatches),
            }))
        })
    }

    pub fn write_table(&self, is_check: bool, out: &mut Output) -> io::Result<()> {
        let rows = self.rows();
        let files: u64 = rows.iter().map(|(_, tally)| tally.count).sum();
        let mismatches: u64 = rows.iter().map(|(_, tally)| tally.mismatches).sum();
        let count_width = files.to_string().len().max("COUNT".len());
        let type_width = rows.iter().map(|(format, _)| format.as_str().len()).max().unwrap_or(0).min(WIDEST_TYPE);
        let mut line = |count: &str, mismatches: &str, name: &str, description: &str| {
            let mismatches = if is_check { format!("{mismatches:>10}  ") } else { String::new() };
            writeln!(out, "{count:>count_width$}  {mismatches}{name:type_width$}  {}", printable(description))
        };
        line("COUNT", "MISMATCHES", "TYPE", "DESCRIPTION")?;
        for (format, tally) in rows {
            line(&tally.count.to_string(), &tally.mismatches.to_string(), format.as_str(), format.description())?;
        }
        let mismatches = if is_check { format!(" Mismatches: {mismatches}.") } else { String::new() };
        writeln!(out, "\nFiles: {files}.{mismatches} Unreadable: {}.", self.unreadable)
    }
}
