//! The reader of the standard's source never panics, and never takes half of the tables for all.
#![no_main]

/// The program is no library, so its reader of the standard is compiled again.
#[path = "../../src/bin/mime-sniff/tables"]
#[allow(dead_code, reason = "the program uses the rest")]
mod tables {
    pub mod spec;
}

use tables::spec::bikeshed;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Ok(standard) = bikeshed::read(&String::from_utf8_lossy(data)) {
        let (tables, steps) = (&standard.snapshot.tables, &standard.snapshot.steps);
        assert!(tables.values().all(|rows| !rows.is_empty()));
        assert!(!standard.unread.is_empty() || steps["unknown"].iter().all(|name| tables.contains_key(name)));
    }
});
