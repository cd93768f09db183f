//! `--explain`: the steps that led to an answer.

use mime_sniff::__private::trace;
use mime_sniff::codegen::tables::model::{BINARY_DATA, Profile, Row, Settings};
use mime_sniff::{Computed, Metadata, Sniffer};

use crate::tables::show::{as_text, call_text, hex};

/// How many bytes of the input to show for a row that has an algorithm.
const SHOWN: usize = 16;

/// `profile` is the one that `sniffer` was made of, so their lists of rows are the same.
pub fn explain(profile: &Profile, sniffer: Sniffer, metadata: Metadata<'_>, header: &[u8]) -> Vec<String> {
    let (computed, trace) = (sniffer.compute(metadata, header), trace(sniffer, metadata, header));
    let supplied = computed.supplied().map_or("undefined".into(), |supplied| supplied.to_string());
    let mut lines = vec![line("supplied", supplied), line("step", format!("{}: {}", computed.step(), trace.reason))];
    lines.extend(setting(profile, &computed).map(|setting| line("setting", setting)));

    let rows = trace.list.map(|list| profile.list(list)).unwrap_or_default();
    let (failed, rest) = rows.split_at(trace.position.unwrap_or(rows.len()));
    let mut tables: Vec<_> = failed.iter().map(|row| &row.table).collect();
    let mut seen: std::collections::BTreeSet<_> = rest.iter().map(|row| &row.table).collect();
    // A table is named once, and only if all its rows failed.
    tables.retain(|table| seen.insert(table));
    lines.extend(tables.into_iter().map(|table| line("table", format!("{table}: no row matches"))));

    match rest.first() {
        Some(row) => {
            let note = if row.note.is_empty() { String::new() } else { format!(" ({})", row.note) };
            lines.push(line("table", format!("{}: row {}{note}", row.table, row.id)));
            lines.push(line("written", &row.place));
            lines.extend(why_here(row, profile).map(|why| line("row", why)));
            lines.extend(matched(row, header));
        }
        None if computed.detected().is_some() => lines.push(line("scan", scan(profile, header))),
        None => lines.push(line("result", "the bytes do not change the type")),
    }
    lines.push(line("spec", computed.rule().spec_url()));
    lines
}

/// The list in the profile that has the supplied type, if that decided the step.
fn setting(profile: &Profile, computed: &Computed<'_>) -> Option<String> {
    let Settings { apache_bug, unknown_essences, .. } = &profile.settings;
    let essence = computed.supplied()?.essence().to_string();
    match &*computed.step().to_string() {
        "apache-bug" => Some(format!("apache-bug at {}", apache_bug.place)),
        "unknown-type" | "unknown-type-no-sniff" if unknown_essences.value.contains(&essence) => {
            Some(format!("unknown-essences at {}", unknown_essences.place))
        }
        _ => None,
    }
}

/// Why a row is tried here, if that is not where the profile's files put it.
fn why_here(row: &Row, profile: &Profile) -> Option<String> {
    if !profile.rows.iter().any(|own| own.place == row.place) {
        return Some(format!("{} of the base profile, since the supplied type is scriptable", row.id));
    }
    let moved = profile.moves.iter().find(|moved| moved.id == row.id)?;
    let passed = profile.rows.iter().filter(|other| moved.ahead_of.contains(&other.id));
    let passed = Vec::from_iter(passed.map(|other| format!("{} at {}", other.id, other.place)));
    Some(format!("goes ahead of the inherited {}", passed.join(", ")))
}

fn scan(profile: &Profile, header: &[u8]) -> String {
    let settings = &profile.settings;
    let header = &header[..header.len().min(settings.text_window)];
    match header.iter().position(|&byte| settings.classes[BINARY_DATA].bytes.contains(byte)) {
        Some(offset) => format!("binary data byte {:02X} at offset {offset}", header[offset]),
        None => format!("no binary data byte in {} bytes", header.len()),
    }
}

/// The row, and under it the bytes that it matched.
fn matched(row: &Row, header: &[u8]) -> Vec<String> {
    let skipped = row.skipped(header);
    let mut lines = Vec::new();
    if let Some(class) = row.ignore.as_ref().filter(|_| skipped > 0) {
        lines.push(line("skipped", format!("{skipped} bytes of {}", class.name)));
    }
    lines.extend(row.algorithm.as_ref().map(|call| line("algorithm", call_text(call))));
    lines.extend(row.pattern_text.as_ref().map(|pattern| line("pattern", pattern)));
    lines.extend(row.mask_text.as_ref().map(|mask| line("mask", mask)));

    // Long runs that the row does not look at are left out.
    let header = &header[skipped..];
    let mut runs = Vec::<std::ops::Range<usize>>::new();
    let start = (0..SHOWN.min(header.len())).filter(|_| row.algorithm.is_some());
    let offsets: std::collections::BTreeSet<_> =
        row.pattern.sets.iter().map(|&(offset, _)| offset).chain(start).chain(row.pattern.len.checked_sub(1)).collect();
    for offset in offsets {
        match runs.last_mut() {
            Some(run) if offset - run.end < SHOWN => run.end = offset + 1,
            _ => runs.push(if offset < SHOWN { 0 } else { offset }..offset + 1),
        }
    }
    for run in runs {
        let label = if run.start == 0 { "bytes".into() } else { format!("at {}", run.start) };
        let bytes = header.get(run).unwrap_or_default();
        lines.push(line(&label, format!("{}  {}", hex(bytes), as_text(bytes))));
    }
    lines
}

fn line(label: &str, text: impl std::fmt::Display) -> String {
    format!("{label:<10}{text}")
}
