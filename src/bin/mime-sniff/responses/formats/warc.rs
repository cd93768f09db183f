//! WARC 1.0 and 1.1. The `warc` crate can neither give a record's offset nor go on after a damaged one.

use std::io::{BufRead, Read, Take};

use memchr::memmem;

use crate::pasted::shown;
use crate::responses::answer::{Judged, Response};
use crate::responses::body::chunked::{self, Chunked};
use crate::responses::body::{Body, End, Recorder, undo};
use crate::responses::head::{self, Head};
use crate::responses::input::Input;
use crate::responses::report::Report;

pub const MAGIC: &[u8] = b"WARC/";

type Block<'a, 'b> = Take<&'a mut Input<'b>>;

/// Whether the input is a WARC, even if its first record is damaged.
pub fn is_in(input: &mut Input<'_>) -> bool {
    is_at_record(input) || memmem::find(input.peek(1 << 16), b"\nWARC-Type:").is_some() || input.has_failure()
}

fn is_at_record(input: &mut Input<'_>) -> bool {
    let line = input.peek(16).split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_end();
    line.split_at_checked(MAGIC.len()).is_some_and(|(magic, version)| {
        magic.eq_ignore_ascii_case(MAGIC) && matches!(version, [b'0'..=b'9', b'.', _] | [b'0', b'.', _, _])
    })
}

/// Gives `false` at the end.
fn skip_padding(input: &mut Input<'_>) -> bool {
    input.skip_while(|byte| byte.is_ascii_whitespace() || *byte == 0).is_some()
}

pub fn read(input: &mut Input<'_>, report: &Report<'_>) {
    while skip_padding(input) || input.has_failure() {
        let (place, offset) = (input.place(), input.offset());
        let mut cause = match record(input, report) {
            Ok(answer) => {
                answer.into_iter().for_each(|answer| report.add(place, answer));
                continue;
            }
            Err(cause) => cause,
        };
        // A length that is too great has swallowed the next records.
        input.go_back(offset);
        input.skip(1);
        // A damaged gzip member is reported in place of the faults that it causes in its record.
        if !input.find(MAGIC, is_at_record)
            && let Some(failure) = input.take_failure()
        {
            cause = failure.to_string();
            input.find(MAGIC, is_at_record);
        }
        let next = if input.peek(1).is_empty() { String::new() } else { format!("; going on at {}", input.place()) };
        report.fail(format_args!("{place}: {cause}{next}"));
    }
}

fn record(input: &mut Input<'_>, report: &Report<'_>) -> Result<Option<Judged>, String> {
    if !is_at_record(input) {
        return Err(format!("expected a WARC record, and found `{}`", shown(input.peek(20))));
    }
    let fields = Head::read(&mut *input).map_err(|cause| format!("the record's head {cause}"))?;
    // The record after a cut head seems to be a part of it.
    if fields.is_cut || ["warc-type", "content-length"].iter().any(|name| fields.all(name).count() > 1) {
        return Err("the record's head is cut short".into());
    }
    block(&fields, input, report).map_err(|cause| match url(&fields) {
        Some(url) => format!("{cause} ({})", shown(url.as_bytes())),
        None => cause,
    })
}

/// WARC 1.0's grammar puts the URL in angle brackets, and so does wget.
fn url(fields: &Head) -> Option<String> {
    let ([b'<', url @ .., b'>'] | url) = fields.last("warc-target-uri")?;
    Some(String::from_utf8_lossy(url).into_owned())
}

/// An answer is given only if the block ends as it should.
fn block(fields: &Head, input: &mut Input<'_>, report: &Report<'_>) -> Result<Option<Judged>, String> {
    let len = fields.content_length().ok_or("the record has no valid Content-Length")?;
    let mut block = input.take(len);
    let answer = block_answer(fields, &mut block, report);
    let left = block.limit();
    let lacking = left - input.skip(left);
    if lacking > 0 {
        return Err(format!("the record lacks {lacking} of its {len} bytes"));
    }
    // The usual ending is enough, so that a pipe gets its answer before the next record comes.
    if input.starts_with(b"\r\n\r\n") {
        input.consume(4);
    } else if (skip_padding(input) && !is_at_record(input)) || (input.peek(1).is_empty() && input.has_failure()) {
        return Err(format!("the record does not end where its Content-Length of {len} says"));
    }
    if input.ends_damaged_member() { Err("the record fails its checksum".into()) } else { answer }
}

fn block_answer(fields: &Head, block: &mut Block<'_, '_>, report: &Report<'_>) -> Result<Option<Judged>, String> {
    let kind = fields.last("warc-type").ok_or("the record has no WARC-Type")?.to_ascii_lowercase();
    let is_revisit = match &kind[..] {
        b"response" | b"resource" => false,
        b"revisit" if report.wants_revisit() => true,
        _ => return Ok(None),
    };
    let (url, budget) = (url(fields), block.get_ref().budget);
    let scheme = url.as_ref().and_then(|url| Some(url.split_once(':')?.0.to_ascii_lowercase())).unwrap_or_default();
    let is_part = ["warc-truncated", "warc-segment-number"].iter().any(|name| fields.last(name).is_some());
    let end = if is_revisit || is_part { End::Cut } else { End::Whole };

    let is_http =
        fields.last("content-type").is_some_and(|it| it.to_ascii_lowercase().starts_with(b"application/http"));
    if (kind != b"resource" || is_http) && head::status(peek(block, head::STATUS_LEN)).is_some() {
        return http_answer(url, block, end).map(Some);
    }
    match scheme.as_str() {
        // The crawler's own logs, look-ups and screenshots.
        "metadata" | "dns" | "urn" => Ok(None),
        _ if end == End::Cut && block.limit() == 0 => {
            Ok(Some(Response { url, status: None, head: &Head::default(), body: Body::missing() }.judge(budget)))
        }
        _ if kind != b"resource" && (is_http || scheme.starts_with("http")) => {
            Ok(Some(without_status_line(url, block, end)))
        }
        _ => {
            let mut head = Head::default();
            fields.all("content-type").for_each(|value| head.push(b"content-type", value));
            Ok(Some(Response { url, status: None, head: &head, body: Body::new(block, end) }.judge(budget)))
        }
    }
}

/// Either the connection broke within the status line, or this is HTTP/0.9, which has only a body.
fn without_status_line(url: Option<String>, block: &mut Block<'_, '_>, end: End) -> Judged {
    let (budget, mut head) = (block.get_ref().budget, Head::default());
    let start = peek(block, 1 << 10).to_ascii_uppercase();
    // A browser may find a head where we do not, such as behind a few stray bytes.
    head.is_malformed = memmem::find(&start, head::MAGIC).is_some();
    let is_status_line = start.starts_with(head::MAGIC) || head::MAGIC.starts_with(&start);
    let body = if is_status_line { Body::missing() } else { Body::new(block, end) };
    Response { url, status: None, head: &head, body }.judge(budget)
}

fn http_answer(url: Option<String>, block: &mut Block<'_, '_>, end: End) -> Result<Judged, String> {
    let (head, status) = loop {
        let head = Head::read(&mut *block).map_err(|cause| format!("the response's head {cause}"))?;
        let status = head::status(head.first_line());
        if !matches!(status, Some(100..200)) || head::status(peek(block, head::STATUS_LEN)).is_none() {
            break (head, status);
        }
    };
    if head.is_cut && end == End::Whole {
        return Err("the response's head is cut short".into());
    }
    let (len, is_chunked, budget) = (block.limit(), head.is_chunked(), block.get_ref().budget);
    let is_short = if is_chunked { len == 0 } else { head.content_length().is_some_and(|promised| len < promised) };
    let end = if is_short || status == Some(304) { End::Cut } else { end };
    let body = if is_chunked && chunked::is_in(peek(block, chunked::LOOK_AHEAD), Recorder::KeepsCodings) {
        Body::new(Chunked::new(block), end)
    } else {
        let mut body = Body::new(block, end);
        body.lacks_a_coding = is_chunked;
        body
    };
    let body = undo::codings(body, &head, Recorder::KeepsCodings, budget);
    Ok(Response { url, status, head: &head, body }.judge(budget))
}

fn peek<'a>(block: &'a mut Block<'_, '_>, len: usize) -> &'a [u8] {
    let len = block.limit().min(len as u64) as usize;
    block.get_mut().peek(len)
}
