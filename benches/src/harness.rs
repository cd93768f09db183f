//! Criterion, and the medians that it measured in one process.

use std::collections::BTreeSet;
use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use tempfile::TempDir;

use crate::results::Round;

pub const OURS: &str = "mime-sniff";

/// The argument after `--`: only inputs that have it in their name are timed.
pub fn filter() -> Option<String> {
    std::env::args().skip(1).find(|argument| argument != "--bench")
}

pub fn is_wanted(input: &str) -> bool {
    filter().is_none_or(|filter| input.contains(&filter))
}

pub struct Harness {
    criterion: Criterion,
    folder: TempDir,
    count: usize,
    pub round: Round,
    pub notes: BTreeSet<String>,
}

impl Harness {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let criterion = Criterion::default()
            .output_directory(folder.path())
            .warm_up_time(Duration::from_millis(10))
            .measurement_time(Duration::from_millis(30))
            .sample_size(10)
            .nresamples(1001);
        Self { criterion, folder, count: 0, round: Round::new(), notes: BTreeSet::new() }
    }

    pub fn end_round(&mut self) -> Round {
        std::mem::take(&mut self.round)
    }

    /// Times `call` on each of `items` in turn.
    pub fn time<I: Copy, O>(&mut self, input: &str, contender: &str, items: &[I], call: impl Fn(I) -> O) {
        if items.is_empty() || !is_wanted(input) {
            return;
        }
        // Criterion makes folders of its names, and would change some of ours.
        self.count += 1;
        let name = self.count.to_string();
        self.criterion.benchmark_group("all").sampling_mode(SamplingMode::Flat).bench_function(&name, |bencher| {
            match items {
                &[item] => bencher.iter(|| call(black_box(item))),
                _ => bencher.iter(|| items.iter().for_each(|&item| drop(black_box(call(item))))),
            }
        });
        let folder = self.folder.path().join("all").join(name);
        let estimates: serde_json::Value =
            serde_json::from_slice(&std::fs::read(folder.join("new/estimates.json")).unwrap()).unwrap();
        let median = estimates["median"]["point_estimate"].as_f64().unwrap();
        self.round.push((input.into(), contender.into(), median / items.len() as f64));
    }
}
