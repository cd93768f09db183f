//! Whole files to a format.

use std::hint::black_box;
use std::time::Instant;

use file_format::FileFormat;
use mime_sniff::identify;

use crate::harness::{Harness, is_wanted};
use crate::inputs::Labelled;
use crate::report::OURS;
use crate::results::median;

pub const ALL: &str = "identify, all files";
pub const MEDIAN: &str = "identify, median file";
pub const COSTLY: &str = "identify, costly files";

pub fn run(harness: &mut Harness, files: &[Labelled]) {
    if is_wanted(COSTLY) {
        for file in support::costly::files() {
            harness.time(COSTLY, file.name, &[&file.bytes[..]], identify);
        }
    }
    if files.is_empty() {
        harness.notes.insert("`shared/formats` is missing, so nothing was timed on it.".into());
        return;
    }
    let right = |name: &dyn Fn(&[u8]) -> String| files.iter().filter(|it| it.names.contains(&name(&it.bytes))).count();
    let ours = right(&|bytes| identify(bytes).as_str().into());
    let theirs = right(&|bytes| FileFormat::from_bytes(bytes).media_type().to_lowercase());
    assert!(ours >= theirs && 2 * theirs > files.len(), "the two are not doing the same job");
    harness
        .notes
        .insert(format!("Of {} files, `identify` names {ours} rightly and file-format {theirs}.", files.len()));

    let all: Vec<_> = files.iter().map(|file| &file.bytes[..]).collect();
    harness.time(ALL, OURS, &all, identify);
    harness.time(ALL, "file-format", &all, FileFormat::from_bytes);
    if !is_wanted(MEDIAN) {
        return;
    }
    let mut pairs: Vec<_> =
        all.iter().map(|bytes| (alone(bytes, identify), alone(bytes, FileFormat::from_bytes))).collect();
    pairs.sort_by(|a, b| (a.1 / a.0).total_cmp(&(b.1 / b.0)));
    let (ours, theirs) = pairs[pairs.len() / 2];
    harness.round.extend([(MEDIAN.into(), OURS.into(), ours), (MEDIAN.into(), "file-format".into(), theirs)]);
}

/// Nanoseconds for one file. Criterion would take minutes over them all.
fn alone<'a, O>(bytes: &'a [u8], call: impl Fn(&'a [u8]) -> O) -> f64 {
    const CALLS: u32 = 8;
    let sample = |()| {
        let start = Instant::now();
        (0..CALLS).for_each(|_| drop(black_box(call(black_box(bytes)))));
        start.elapsed().as_nanos() as f64 / f64::from(CALLS)
    };
    median(&mut [(); 3].map(sample)).unwrap()
}
