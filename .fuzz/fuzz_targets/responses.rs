//! No WARC, HAR or output of curl makes `responses` panic or hang, and a pipe gives what a file gives.
#![no_main]

use std::cell::RefCell;
use std::io::{self, Read};

/// The program is no library, so its files are compiled again.
#[path = "../../src/bin/mime-sniff"]
#[allow(dead_code, reason = "the program uses the rest")]
mod program {
    pub mod json_text;
    pub mod output;
    pub mod pasted;
    pub mod spool;
    pub mod responses {
        pub mod answer;
        pub mod body;
        pub mod budget;
        pub mod formats;
        pub mod gzip;
        pub mod head;
        pub mod input;
        pub mod report;
    }
}

use program::{json_text, output, pasted, responses, spool};
use responses::report::{Event, Options, Report};

/// Gives a few bytes at a time.
struct Pipe<'a>(&'a [u8]);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(7).read(buffer)
    }
}

fn lines(file: &mut dyn Read) -> String {
    let mut lines = Vec::new();
    let take = RefCell::new(|event: Event| io::Write::write_all(&mut lines, &event.lines));
    let report = Report::new("-".as_ref(), Options { json: true, summary: false, revisits: true }, &take);
    responses::formats::read(file, &report);
    report.finish().unwrap();
    String::from_utf8(lines).unwrap()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [of_file, of_pipe] = [lines(&mut { data }), lines(&mut Pipe(data))];
    let [of_file, of_pipe] = [of_file, of_pipe].map(|lines| support::json_lines(&lines));
    // Where the budget cuts a body depends on how far the file has been read.
    if of_file.iter().chain(&of_pipe).all(|line| line["body"] != "cut") {
        assert_eq!(of_file, of_pipe);
    }
});
