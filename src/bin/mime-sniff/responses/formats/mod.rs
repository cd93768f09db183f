//! The kinds of file that hold responses, told apart by their first bytes.

mod curl;
mod har;
mod json;
pub mod warc;

use std::io::Read;

use mime_sniff::identify;

use super::budget::Budget;
use super::head;
use super::input::Input;
use super::report::Report;

pub fn read(file: &mut dyn Read, report: &Report<'_>) {
    let budget = Budget::default();
    let input = &mut Input::new(file, &budget);
    if input.starts_with("\u{FEFF}".as_bytes()) {
        input.skip(3);
    }
    match input.skip_while(u8::is_ascii_whitespace) {
        Some(b'{') => har::read(input, report),
        _ if head::status(input.peek(head::STATUS_LEN)).is_some() => curl::read(input, report),
        _ if warc::is_in(input) => warc::read(input, report),
        _ => report.fail(what_else(input.peek(1 << 13))),
    }
    if let Some(failure) = input.take_failure() {
        report.fail(failure);
    }
}

fn what_else(start: &[u8]) -> String {
    const WANTED: &str = "WARC, HAR or the output of `curl -i`";
    match start {
        [] => format!("is empty; expected {WANTED}"),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..0x80, 0, 1..0x80, 0, ..] | [0, 1..0x80, 0, 1..0x80, ..] => {
            "is in UTF-16; save a HAR as UTF-8, and a response with `curl -i -o FILE`".into()
        }
        _ => format!("is not {WANTED}: it starts as {} does", identify(start)),
    }
}
