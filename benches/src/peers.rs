//! Times mime-sniff and its peers in one run, then prints the ratios.

mod growth;
mod harness;
mod identifying;
mod inputs;
mod parsing;
mod report;
mod results;
mod sniffing;
mod walks;
mod whole;

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use harness::Harness;
use results::{PROCESSES, Results, Round};

/// A shared machine's speed drifts, so contenders take short turns, again and again.
const ROUNDS: usize = 3;
/// Set for a timing process: the file for its results.
const OUTPUT: &str = "MIME_SNIFF_BENCH_OUTPUT";

fn main() {
    if let Some(output) = env::var_os(OUTPUT) {
        return time(output.as_ref());
    }
    let mut results = Results::default();
    for number in 1..=PROCESSES {
        eprintln!("Process {number} of {PROCESSES}");
        let output = tempfile::NamedTempFile::new().unwrap();
        let mut process = Command::new(env::current_exe().unwrap());
        process.args(env::args().skip(1)).env(OUTPUT, output.path()).stdout(Stdio::null()).stderr(Stdio::piped());
        let ended = process.output().unwrap();
        assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
        let (rounds, notes): (Vec<Round>, Vec<String>) = serde_json::from_reader(output).unwrap();
        results.processes.push(rounds);
        results.notes.extend(notes);
    }
    if harness::is_wanted(whole::INPUT) {
        whole::walk(&mut results);
    }
    if harness::is_wanted("footprint") {
        whole::footprint(&mut results);
    }
    if harness::filter().is_none() {
        growth::memory(&mut results);
    }
    report::print(&results);
}

fn time(output: &Path) {
    let (corpus, formats, uploads) = (support::corpus(), inputs::formats(), identifying::uploads());
    let mut harness = Harness::new();
    let rounds = [(); ROUNDS].map(|()| {
        sniffing::run(&mut harness, &corpus, &formats);
        identifying::run(&mut harness, &formats, &uploads);
        walks::run(&mut harness);
        parsing::run(&mut harness, &corpus);
        growth::time(&mut harness);
        harness.end_round()
    });
    fs::write(output, serde_json::to_vec(&(rounds, harness.notes)).unwrap()).unwrap();
}
