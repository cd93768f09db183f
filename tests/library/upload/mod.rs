//! `inspect` and `Policy`.

mod cases;
#[cfg(feature = "charset")]
mod charsets;
mod containers;
mod findings;
mod limits;
mod names;
#[cfg(feature = "load")]
mod own_tables;
mod policy;
mod real_browsers;
#[cfg(unix)]
mod real_servers;
mod whole;

use std::io::Cursor;

use mime_sniff::__private::{Claimed, Wanted};
use mime_sniff::{Accepted, Claim, Identifier, Inspection, Policy, Refused, identify, inspect, inspect_reader};

/// By both forms, which must agree.
#[track_caller]
fn inspected(file: &[u8]) -> Inspection {
    let inspection = inspect(file);
    assert_eq!((inspect_reader(Cursor::new(file)).unwrap(), identify(file)), (inspection, inspection.format()));
    inspection
}

/// From a slice and from a reader, which must agree.
#[track_caller]
fn decided(policy: &Policy, file: &[u8], claim: Claim<'_>) -> Result<Accepted, Refused> {
    let decision = policy.accept(file, claim);
    assert_eq!(policy.accept_reader(Cursor::new(file), claim).unwrap(), decision);
    // The program inspects every file in full, and decides afterwards.
    let Ok(by_size) = policy.check_size(file, claim);
    let inspection = Identifier::BUILT_IN.examine(file, &mut Claimed { claim, job: &mut Wanted::Findings });
    assert_eq!(by_size.and_then(|()| policy.decide(inspection, claim)), decision);
    decision
}

fn header(upload: &Accepted, wanted: &str) -> Option<String> {
    upload.headers().find(|(name, _)| *name == wanted).map(|(_, value)| value.to_string())
}

fn file(name: &str) -> Vec<u8> {
    let paths = ["samples/files", "files", "corpus", "samples/whole", "uploads/cases"]
        .map(|it| support::project("tests/data").join(it).join(name));
    paths.iter().find_map(|path| std::fs::read(path).ok()).unwrap_or_else(|| panic!("there is no file {name}"))
}
