//! How time and memory grow with the input.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use mime_sniff::{Metadata, MimeType, Sniffer};

use crate::harness::Harness;
use crate::results::Results;
use crate::whole::PROGRAM;

pub fn time(harness: &mut Harness) {
    for count in [10_000, 100_000] {
        let input = format!("a/b{}", (0..count).map(|index| format!(";p{index}=v")).collect::<String>());
        let serialize = |input: &str| MimeType::parse(input).unwrap().to_string();
        assert_eq!(serialize(&input), input);
        harness.time("serialize", &format!("{count} parameters"), &[&*input], serialize);
    }
    for len in [144, 1440] {
        harness.time("spaces pushed one by one", &format!("{len} bytes"), &[len], |len| {
            let mut stream = Sniffer::STANDARD.stream(Metadata::new());
            (0..len).map(|_| stream.push(b" ")).sum::<usize>()
        });
    }
}

pub fn memory(results: &mut Results) {
    let folder = tempfile::tempdir().unwrap();
    let (files, lines) = (folder.path().join("files"), folder.path().join("lines"));
    fs::create_dir(&files).unwrap();
    let walks = [0..20_000, 20_000..200_000].map(|names| {
        names.for_each(|name| drop(File::create(files.join(name.to_string())).unwrap()));
        peak(&["-r".as_ref(), &files], Stdio::null())
    });
    let batches = [1000, 1_000_000].map(|count| {
        fs::write(&lines, "{\"body_hex\": \"ffd8ff\"}\n".repeat(count)).unwrap();
        peak(&["batch".as_ref()], File::open(&lines).unwrap().into())
    });
    results.notes.insert(format!(
        "Peak memory: `-r` takes {:.1} MiB on 20,000 files in one folder and {:.1} on 200,000; `batch` takes {:.1} MiB on 1,000 lines and {:.1} on a million.",
        walks[0], walks[1], batches[0], batches[1]
    ));
}

/// The program's peak resident memory in MiB, by GNU time.
fn peak(arguments: &[&Path], input: Stdio) -> f64 {
    let output = Command::new("time")
        .args(["-f", "%M", PROGRAM])
        .args(arguments)
        .stdin(input)
        .stdout(Stdio::null())
        .output()
        .unwrap();
    String::from_utf8(output.stderr).unwrap().trim().parse::<f64>().unwrap() / 1024.0
}
