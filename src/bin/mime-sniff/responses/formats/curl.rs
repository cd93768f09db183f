//! Responses one after another, as `curl -i` prints them.
//!
//! curl prints every head that it gets, but not the body of a redirect that it follows, and it undoes
//! codings without a change to the head. So the head cannot be trusted to say where a body ends.

use std::io::{self, BufRead, ErrorKind, Read};

use memchr::memmem;

use crate::responses::answer::Response;
use crate::responses::body::chunked::{self, Chunked};
use crate::responses::body::{Body, Coding, End, Recorder, undo};
use crate::responses::head::{self, Head, MAGIC, STATUS_LEN};
use crate::responses::input::Input;
use crate::responses::report::Report;

/// How far a `Content-Length` is checked before it is believed.
const LOOK_AHEAD: usize = 1 << 20;
/// How many of the trailers that a head announces are looked for, and how long all of them may be.
const MOST_TRAILERS: usize = 16;
const TRAILERS_LEN: usize = 1 << 12;

#[derive(PartialEq)]
enum Framing {
    /// Nothing of the body was printed.
    Absent,
    Length(u64),
    Chunked,
    Unframed,
}

pub fn read(input: &mut Input<'_>, report: &Report<'_>) {
    while input.skip_while(u8::is_ascii_whitespace).is_some() {
        let place = input.place();
        if let Err(cause) = response(input, report) {
            report.fail(format_args!("{place}: {cause}"));
            input.find(MAGIC, is_at_head);
        }
    }
}

fn is_at_head(input: &mut Input<'_>) -> bool {
    head::status(input.peek(STATUS_LEN)).is_some()
}

fn response(input: &mut Input<'_>, report: &Report<'_>) -> Result<(), String> {
    let (place, budget) = (input.place(), input.budget);
    let status = head::status(input.peek(STATUS_LEN)).ok_or("no status line follows the body that ends here")?;
    let head = Head::read(&mut *input).map_err(|cause| format!("the head {cause}"))?;
    if head.is_cut {
        return Err("the head is cut short: no empty line ends it".into());
    }
    let framing = framing(status, &head, input);
    if framing == Framing::Absent && is_at_head(input) && (status < 200 || opens_tunnel(status, &head)) {
        return Ok(());
    }
    let mut bytes: Box<dyn Read> = match framing {
        Framing::Absent => Box::new(io::empty()),
        Framing::Length(len) => Box::new(Exactly(input.take(len))),
        Framing::Chunked => Box::new(Chunked::new(input)),
        Framing::Unframed => {
            Box::new(UpToHead { input, trailers: head.list("trailer").take(MOST_TRAILERS).collect(), clear: Some(0) })
        }
    };
    let is_empty = matches!(status, 204 | 205) || (head.content_length() == Some(0) && status != 304);
    let end = if framing == Framing::Absent && !is_empty { End::Cut } else { End::Whole };
    let recorder = if framing == Framing::Unframed { Recorder::MayDecode } else { Recorder::KeepsCodings };
    let body = undo::codings(Body::new(&mut bytes, end), &head, recorder, budget);
    let answer = Response { url: None, status: Some(status), head: &head, body }.judge(budget);
    let is_reported = answer.error.is_some();
    report.add(place, answer);
    match io::copy(&mut bytes, &mut io::sink()) {
        Err(error) if !is_reported => Err(error.to_string()),
        _ => Ok(()),
    }
}

/// Whether a head with no body is a proxy's reply to CONNECT.
fn opens_tunnel(status: u16, head: &Head) -> bool {
    let says_so = memmem::find(&head.first_line().to_ascii_lowercase(), b"connection established").is_some();
    status == 200 && (says_so || ["content-type", "content-length"].iter().all(|name| head.last(name).is_none()))
}

fn framing(status: u16, head: &Head, input: &mut Input<'_>) -> Framing {
    let len = head.content_length().filter(|_| !head.is_chunked());
    let fit = len.map(|len| (len, fit(len, input)));
    if input.peek(1).is_empty() {
        return Framing::Absent;
    }
    if is_at_head(input) {
        // A status line here starts the next response, unless the length shows that the body itself starts with a status line.
        let is_redirect = matches!(status, 300..400) && head.last("location").is_some();
        let has_no_body = is_redirect || matches!(status, 100..200 | 204 | 304);
        return match fit {
            _ if has_no_body => Framing::Absent,
            Some((len @ 1.., Fit::Exact)) => Framing::Length(len),
            _ => Framing::Absent,
        };
    }
    if head.is_chunked() && chunked::is_in(input.peek(chunked::LOOK_AHEAD), Recorder::MayDecode) {
        return Framing::Chunked;
    }
    match fit {
        Some((len, Fit::Exact)) => Framing::Length(len),
        Some((len, Fit::Unknown)) if is_as_sent(head, input) => Framing::Length(len),
        _ => Framing::Unframed,
    }
}

/// Whether the body that comes next is still in its outermost coding, if it has one that curl can undo.
fn is_as_sent(head: &Head, input: &mut Input<'_>) -> bool {
    let (outermost, budget) = (undo::listed(head).last().and_then(Coding::named), input.budget);
    outermost.is_none_or(|coding| coding.is_in(input.peek(undo::LOOK_AHEAD), budget))
}

/// How a length suits the bytes that come next.
#[derive(PartialEq)]
enum Fit {
    /// The end of the input, or another head, comes after exactly that length.
    Exact,
    Wrong,
    /// The length leads too far to look, or past the end.
    Unknown,
}

fn fit(len: u64, input: &mut Input<'_>) -> Fit {
    let len = usize::try_from(len).ok().filter(|&len| len <= LOOK_AHEAD);
    let Some(after) = len.and_then(|len| input.peek(len + 2 * STATUS_LEN).get(len..)) else { return Fit::Unknown };
    let is_end = after.len() < 2 * STATUS_LEN && after.trim_ascii().is_empty();
    if is_end || head::status(after.trim_ascii_start()).is_some() { Fit::Exact } else { Fit::Wrong }
}

/// A reader that fails if its bytes end before its limit.
struct Exactly<R>(io::Take<R>);

impl<R: Read> Read for Exactly<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match (self.0.read(buffer)?, self.0.limit()) {
            (0, lacking @ 1..) if !buffer.is_empty() => Err(io::Error::new(
                ErrorKind::UnexpectedEof,
                format!("the body lacks {lacking} bytes of its Content-Length"),
            )),
            (len, _) => Ok(len),
        }
    }
}

/// A body that goes on to the end of the input, to its trailers, or to the head of the response to another URL.
struct UpToHead<'a, 'b> {
    input: &'a mut Input<'b>,
    /// The names that the head announces. curl prints such fields right behind the body's last byte.
    trailers: Vec<&'a [u8]>,
    /// How many of the next bytes are known to belong to the body. `None` once it has ended.
    clear: Option<usize>,
}

impl UpToHead<'_, '_> {
    /// Whether a line starts with an announced name and a colon.
    fn is_trailer(names: &[&[u8]], line: &[u8]) -> bool {
        let is_named =
            |name: &&[u8]| line.get(name.len()) == Some(&b':') && line[..name.len()].eq_ignore_ascii_case(name);
        names.iter().any(is_named)
    }

    /// Skips the trailers, if they come next and are the last of this response.
    fn skip_trailers(&mut self) -> bool {
        let lines = self.input.peek(TRAILERS_LEN).split_inclusive(|&byte| byte == b'\n').take(MOST_TRAILERS);
        let lines = lines.take_while(|line| Self::is_trailer(&self.trailers, line) && line.ends_with(b"\r\n"));
        let len = lines.map(<[u8]>::len).sum::<usize>() as u64;
        len > 0 && fit(len, self.input) == Fit::Exact && self.input.skip(len) == len
    }

    /// How many of the next bytes start neither a trailer nor a head, given that the first one does not.
    fn clear_len(&mut self) -> usize {
        let (mut bytes, names) = (self.input.at_least(1), &self.trailers);
        if !names.is_empty() {
            bytes = self.input.peek(2 * TRAILERS_LEN);
            let next = (1..bytes.len().min(TRAILERS_LEN)).find(|&at| Self::is_trailer(names, &bytes[at..]));
            bytes = &bytes[..bytes.len().min(next.unwrap_or(TRAILERS_LEN) + MAGIC.len())];
        }
        memmem::find(bytes, MAGIC).unwrap_or(bytes.len().saturating_sub(MAGIC.len())).max(1)
    }
}

impl Read for UpToHead<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.input.peek(1).is_empty() && self.input.has_failure() {
            return Err(io::Error::new(ErrorKind::UnexpectedEof, "the rest of the body could not be read"));
        }
        if self.clear == Some(0) {
            let has_ended = is_at_real_head(self.input) || (!self.trailers.is_empty() && self.skip_trailers());
            self.clear = (!has_ended).then(|| self.clear_len());
        }
        let Some(clear) = &mut self.clear else { return Ok(0) };
        self.input.by_ref().take(*clear as u64).read(buffer).inspect(|len| *clear -= len)
    }
}

/// Pages quote heads too, but seldom one that is well formed, has CRLF, and has the `Date` that servers must send.
fn is_at_real_head(input: &mut Input<'_>) -> bool {
    if !is_at_head(input) {
        return false;
    }
    let (mut bytes, mut slots) = (input.peek(1 << 16), [httparse::EMPTY_HEADER; 128]);
    let mut line = Vec::new();
    let _ = bytes.by_ref().take(256).read_until(b'\n', &mut line);
    line.ends_with(b"\r\n")
        && matches!(httparse::parse_headers(bytes, &mut slots), Ok(httparse::Status::Complete((_, fields)))
            if fields.iter().any(|field| field.name.eq_ignore_ascii_case("date")))
}
