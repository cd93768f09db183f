//! The kinds of file that hold responses, told apart by their first bytes.

mod curl;
mod har;
mod json;
mod warc;

use std::io::Read;

use mime_sniff::{Essence, Sniffer, identify};

use super::body::Coding;
use super::budget::Budget;
use super::gzip::{self, Members};
use super::head;
use super::input::Input;
use super::report::Report;

pub fn read(file: &mut dyn Read, report: &Report<'_>) {
    let budget = Budget::default();
    let mut input = Input::new(file, &budget);
    if input.starts_with(gzip::MAGIC) {
        input = Input::new(Members::new(input, warc::MAGIC), &budget);
    }
    let input = &mut input;
    if input.starts_with("\u{FEFF}".as_bytes()) {
        input.skip(3);
    }
    match input.skip_while(u8::is_ascii_whitespace) {
        Some(b'{') => har::read(input, report),
        _ if head::status(input.peek(head::STATUS_LEN)).is_some() => curl::read(input, report),
        _ if warc::is_in(input) && !is_packed(input.peek(4), &budget) => warc::read(input, report),
        _ => report.fail(what_else(input.peek(1 << 13), &budget)),
    }
    if let Some(failure) = input.take_failure() {
        report.fail(failure);
    }
}

/// Whether the file is ZIP or zstd. Either may hold a WARC's text as it is.
fn is_packed(start: &[u8], budget: &Budget) -> bool {
    is_zip(start) || Coding::Zstd.is_in(start, budget)
}

fn is_zip(start: &[u8]) -> bool {
    Sniffer::STANDARD.match_archive(start) == Some(Essence::APPLICATION_ZIP)
}

fn what_else(start: &[u8], budget: &Budget) -> String {
    const WANTED: &str = "WARC, HAR or the output of `curl -i`";
    match start {
        [] => format!("is empty; expected {WANTED}"),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..0x80, 0, 1..0x80, 0, ..] | [0, 1..0x80, 0, 1..0x80, ..] => {
            "is in UTF-16; save a HAR as UTF-8, and a response with `curl -i -o FILE`".into()
        }
        _ if start.starts_with(b"filedesc:") => {
            "is an ARC file; convert it to WARC, as `warcio recompress` does".into()
        }
        _ if is_zip(start) => {
            "is a ZIP archive; if it is a WACZ, unzip it and give the files in its archive/ folder".into()
        }
        _ if Coding::Zstd.is_in(start, budget) => {
            "is compressed with zstd; decompress it first, as in `zstd -dc FILE | mime-sniff responses -`".into()
        }
        _ => format!("is not {WANTED}: it starts as {} does", identify(start)),
    }
}
