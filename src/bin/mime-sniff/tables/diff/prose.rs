//! Sections that are new, gone or changed.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices_deadline, group_diff_ops};

use super::Change;
use crate::tables::spec::prose::Section;
use crate::tables::spec::record::Record;

/// How many words are shown on each side of a change.
const CONTEXT: usize = 8;
/// How many words are shown of a section that is new or gone.
const MOST_WORDS: usize = 60;
const LINE_WIDTH: usize = 96;
/// After this time, the changed words are still all shown, but in longer runs.
const TIME_LIMIT: Duration = Duration::from_secs(2);

/// A section as one side knows it. A record has no words.
pub struct Text<'a> {
    pub anchor: &'a str,
    fingerprint: String,
    words: Option<Vec<&'a str>>,
}

pub fn of_source(sections: &[Section]) -> Vec<Text<'_>> {
    let mut texts = Vec::new();
    for section in sections {
        let words = Some(section.words.split(' ').collect());
        texts.push(Text { anchor: &section.anchor, fingerprint: section.fingerprint(), words });
    }
    texts
}

pub fn of_record(record: &Record) -> Vec<Text<'_>> {
    let sections = record.sections.iter();
    sections.map(|it| Text { anchor: &it.anchor, fingerprint: it.fingerprint.clone(), words: None }).collect()
}

/// `record` names the code to read.
pub fn changes(old: &[Text<'_>], new: &[Text<'_>], record: Option<&Record>) -> Vec<Change> {
    let deadline = Instant::now() + TIME_LIMIT;
    let change = |what: &str, anchor: &str, mut detail: Vec<String>| {
        detail.extend(pointers(anchor, record));
        Change { headline: format!("section #{anchor}: {what}"), detail }
    };
    let gone = old.iter().filter(|text| new.iter().all(|other| other.anchor != text.anchor));
    let mut changes: Vec<_> = gone.map(|text| change("gone", text.anchor, excerpt(text, "[-", "-]"))).collect();
    for text in new {
        let Some(before) = old.iter().find(|other| other.anchor == text.anchor) else {
            changes.push(change("new", text.anchor, excerpt(text, "{+", "+}")));
            continue;
        };
        if before.fingerprint != text.fingerprint {
            let words = before.words.as_ref().zip(text.words.as_ref());
            let detail = words.map(|(old, new)| changed_words(old, new, deadline)).unwrap_or_default();
            changes.push(change("changed", text.anchor, detail));
        }
    }
    changes
}

fn pointers(anchor: &str, record: Option<&Record>) -> Vec<String> {
    let Some(section) = record.and_then(|record| record.section(anchor)) else {
        return vec!["code: none is recorded for it".into()];
    };
    let code = section.code.iter().map(|place| format!("code: {place}"));
    let tests = section.tests.iter().map(|place| format!("test: {place}"));
    let readings =
        section.readings.iter().flat_map(|it| wrap(&format!("our reading: {}. {}.", it.problem, it.reading)));
    code.chain(tests).chain(readings).collect()
}

fn excerpt(text: &Text<'_>, open: &str, close: &str) -> Vec<String> {
    let Some(words) = &text.words else { return Vec::new() };
    let (shown, rest) = words.split_at(words.len().min(MOST_WORDS));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more words", rest.len()) };
    wrap(&format!("{open}{}{close}{more}", shown.join(" ")))
}

/// Each run of changes among the words around it, marked as `git diff --word-diff` does.
fn changed_words(old: &[&str], new: &[&str], deadline: Instant) -> Vec<String> {
    let marked = |op: &DiffOp| {
        let (before, after) = (old[op.old_range()].join(" "), new[op.new_range()].join(" "));
        match op.tag() {
            DiffTag::Equal => before,
            DiffTag::Delete => format!("[-{before}-]"),
            DiffTag::Insert => format!("{{+{after}+}}"),
            DiffTag::Replace => format!("[-{before}-] {{+{after}+}}"),
        }
    };
    let runs = group_diff_ops(capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(deadline)), CONTEXT);
    runs.iter().flat_map(|run| wrap(&format!("… {} …", run.iter().map(marked).collect::<Vec<_>>().join(" ")))).collect()
}

/// Lines after the first are indented.
fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LINE_WIDTH => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("  {word}")),
            None => lines.push(word.into()),
        }
    }
    lines
}
