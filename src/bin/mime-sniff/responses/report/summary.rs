//! `--summary`: counts by supplied type and true format.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use mime_sniff::Agreement;
use serde_json::json;

use super::line::essence;
use crate::output::{Output, path_text, printable};
use crate::responses::answer::Judged;

/// Servers can make up any number of types. Past this many rows, new ones are counted as [`OTHER`].
const MOST_ROWS: usize = 2000;
const OTHER: &str = "(other)";
/// Longer types and URLs are cut to this many characters.
const LONGEST_TYPE: usize = 100;
const LONGEST_URL: usize = 2000;
/// A longer cell shifts its own line and no other.
const WIDEST: usize = 40;
/// The order of the rows.
const WORST_FIRST: [Option<Agreement>; 5] = [
    Some(Agreement::Contradicts),
    None,
    Some(Agreement::Unclaimed),
    Some(Agreement::Compatible),
    Some(Agreement::Agrees),
];

#[derive(Default)]
pub struct Summary {
    rows: BTreeMap<Key, Tally>,
    pub failures: u64,
    /// The revisit records that were left out.
    pub revisits: u64,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// The agreement's place in [`WORST_FIRST`].
    rank: usize,
    supplied: Option<String>,
    format: Option<&'static str>,
}

#[derive(Default)]
struct Tally {
    count: u64,
    active: u64,
    /// The first one.
    example: Option<String>,
}

impl Summary {
    pub fn add(&mut self, answer: &Judged, path: &Path) {
        let tally = self.row(Key {
            rank: WORST_FIRST.iter().take_while(|&&agreement| agreement != answer.agreement).count(),
            supplied: answer.supplied.as_deref().map(|supplied| shortened(essence(supplied), LONGEST_TYPE)),
            format: answer.format.map(|format| format.as_str()),
        });
        (tally.count, tally.active) = (tally.count + 1, tally.active + u64::from(answer.is_active));
        let example = || answer.url.as_deref().map_or_else(|| path_text(path), |url| shortened(url, LONGEST_URL));
        tally.example.get_or_insert_with(example);
    }

    /// Adds the summary of a later file.
    pub fn merge(&mut self, later: Self) {
        (self.failures, self.revisits) = (self.failures + later.failures, self.revisits + later.revisits);
        for (key, more) in later.rows {
            let tally = self.row(key);
            (tally.count, tally.active) = (tally.count + more.count, tally.active + more.active);
            tally.example = tally.example.take().or(more.example);
        }
    }

    fn row(&mut self, mut key: Key) -> &mut Tally {
        if self.rows.len() >= MOST_ROWS && !self.rows.contains_key(&key) {
            key.supplied = key.supplied.map(|_| OTHER.into());
        }
        self.rows.entry(key).or_default()
    }

    pub fn write(&self, as_json: bool, out: &mut Output) -> io::Result<()> {
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_by_key(|(key, tally)| (key.rank, Reverse(tally.count)));
        let agreement = |key: &Key| WORST_FIRST[key.rank].map(Agreement::as_str);
        if as_json {
            return rows.into_iter().try_for_each(|(key, Tally { count, active, example })| {
                out.json(&json!({
                    "supplied": key.supplied, "format": key.format, "agreement": agreement(key),
                    "count": count, "active": active, "example": example,
                }))
            });
        }
        let mut table = vec![["COUNT", "ACTIVE", "SUPPLIED", "FORMAT", "AGREEMENT", "EXAMPLE"].map(String::from)];
        table.extend(rows.into_iter().map(|(key, tally)| {
            [
                tally.count.to_string(),
                tally.active.to_string(),
                key.supplied.as_deref().unwrap_or("(none)").into(),
                key.format.unwrap_or("(no body)").into(),
                agreement(key).unwrap_or("unknown").into(),
                printable(tally.example.as_deref().unwrap_or_default()),
            ]
        }));
        let width = |column: usize| table.iter().map(|row| row[column].len()).max().unwrap_or(0).min(WIDEST);
        let [a, b, c, d, e] = std::array::from_fn(width);
        for [count, active, supplied, format, agreement, example] in &table {
            writeln!(out, "{count:>a$}  {active:>b$}  {supplied:c$}  {format:d$}  {agreement:e$}  {example}")?;
        }
        self.write_totals(out)
    }

    fn write_totals(&self, out: &mut Output) -> io::Result<()> {
        let sum =
            |part: &dyn Fn(&Key, &Tally) -> u64| self.rows.iter().map(|(key, tally)| part(key, tally)).sum::<u64>();
        let with = |agreement| sum(&|key, tally| if WORST_FIRST[key.rank] == agreement { tally.count } else { 0 });
        let (all, active) = (sum(&|_, tally| tally.count), sum(&|_, tally| tally.active));
        let (mislabelled, unknown) = (with(Some(Agreement::Contradicts)), with(None));
        writeln!(
            out,
            "\nResponses: {all}. Mislabelled: {mislabelled}. Unknown: {unknown}. Active, or may be: {active}."
        )?;
        if self.revisits > 0 {
            writeln!(out, "Revisit records, which only --revisits counts: {}.", self.revisits)?;
        }
        if self.failures > 0 {
            writeln!(out, "Damaged or unreadable, as standard error tells: {}.", self.failures)?;
        }
        Ok(())
    }
}

fn shortened(text: &str, limit: usize) -> String {
    text.char_indices().nth(limit).map_or_else(|| text.into(), |(end, _)| format!("{}...", &text[..end]))
}
