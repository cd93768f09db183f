//! What all the processes measured, and its medians and ranges.

use std::collections::BTreeSet;

/// Where code and data land in memory differs from one process to the next, and so do the ratios.
pub const PROCESSES: usize = 5;

/// An input, a contender, and nanoseconds a call.
pub type Round = Vec<(String, String, f64)>;

/// An input and a contender.
pub type Key<'a> = (&'a str, &'a str);

#[derive(Default)]
pub struct Results {
    pub processes: Vec<Vec<Round>>,
    pub notes: BTreeSet<String>,
}

/// Of a figure, over the processes.
pub struct Spread {
    pub median: f64,
    pub least: f64,
    pub most: f64,
}

impl Results {
    /// In the order in which they were timed.
    pub fn keys(&self) -> Vec<Key<'_>> {
        let mut seen = BTreeSet::new();
        let all = self.processes.iter().flatten().flatten().map(|(input, contender, _)| (&**input, &**contender));
        all.filter(|&key| seen.insert(key)).collect()
    }

    pub fn nanoseconds(&self, key: Key<'_>) -> Option<f64> {
        Some(self.spread(|round| get(round, key))?.median)
    }

    /// Only times of the same round are divided.
    pub fn ratio(&self, above: Key<'_>, below: Key<'_>) -> Option<Spread> {
        self.spread(|round| Some(get(round, above)? / get(round, below)?))
    }

    /// A process counts with its median round.
    fn spread(&self, figure: impl Fn(&Round) -> Option<f64>) -> Option<Spread> {
        let of_process = |rounds: &Vec<Round>| median(&mut Vec::from_iter(rounds.iter().filter_map(&figure)));
        let mut figures: Vec<_> = self.processes.iter().filter_map(of_process).collect();
        Some(Spread { median: median(&mut figures)?, least: *figures.first()?, most: *figures.last()? })
    }
}

/// Sorts them too.
pub fn median(values: &mut [f64]) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

fn get(round: &Round, key: Key<'_>) -> Option<f64> {
    round.iter().find(|(input, contender, _)| (&**input, &**contender) == key).map(|time| time.2)
}
