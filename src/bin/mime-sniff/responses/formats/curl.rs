//! Responses one after another, as `curl -i` prints them.
//!
//! curl prints every head that it gets, but not the body of a redirect that it follows, and it undoes
//! codings without a change to the head. So the head cannot be trusted to say where a body ends.

use std::io::{self, BufRead, ErrorKind, Read};

use memchr::memmem;

use crate::responses::answer::Response;
use crate::responses::body::Body;
use crate::responses::body::chunked::{self, Chunked};
use crate::responses::body::coding::{self, Coding};
use crate::responses::head::{self, Head, STATUS_LEN};
use crate::responses::input::Input;
use crate::responses::report::Report;

const MAGIC: &[u8] = b"HTTP/";
/// How far a `Content-Length` is checked before it is believed.
const LOOK_AHEAD: usize = 1 << 20;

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
    if matches!(framing, Framing::Absent) && is_at_head(input) && (status < 200 || opens_tunnel(status, &head)) {
        return Ok(());
    }
    let mut bytes: Box<dyn Read> = match framing {
        Framing::Absent => Box::new(io::empty()),
        Framing::Length(len) => Box::new(Exactly(input.take(len))),
        Framing::Chunked => Box::new(Chunked::new(input)),
        Framing::Unframed => Box::new(UpToHead { input, clear: 0 }),
    };
    let is_empty = matches!(status, 204 | 205) || (head.content_length() == Some(0) && status != 304);
    let body = Body::new(&mut bytes, matches!(framing, Framing::Absent) && !is_empty);
    let body = body.decode(&head, !matches!(framing, Framing::Unframed), budget);
    let answer = Response { url: None, status: Some(status), head: &head, body }.answer(budget);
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
    let is_redirect = matches!(status, 300..400) && head.last("location").is_some();
    // A body may itself start with a status line, and then only its length shows that.
    let may_have_body = !is_redirect && !matches!(status, 100..200 | 204 | 304);
    let is_exact = len.and_then(|len| ends_after(len, input));
    if input.peek(1).is_empty() || (is_at_head(input) && !(may_have_body && is_exact == Some(true) && len != Some(0))) {
        return Framing::Absent;
    }
    if head.is_chunked() && chunked::is_in(input.peek(chunked::LOOK_AHEAD), false) {
        return Framing::Chunked;
    }
    let budget = input.budget;
    let is_decoded = || {
        let outermost = coding::listed(head).last().and_then(Coding::named);
        outermost.is_some_and(|coding| !coding.is_in(input.peek(coding::LOOK_AHEAD), budget))
    };
    match (len, is_exact) {
        (Some(len), Some(true)) => Framing::Length(len),
        (Some(len), None) if !{ is_decoded }() => Framing::Length(len),
        _ => Framing::Unframed,
    }
}

/// Whether the end or another head comes after `len` bytes. `None` if that is too far, or past the end.
fn ends_after(len: u64, input: &mut Input<'_>) -> Option<bool> {
    let len = usize::try_from(len).ok().filter(|&len| len <= LOOK_AHEAD)?;
    let after = input.peek(len + 2 * STATUS_LEN).get(len..)?;
    let is_end = after.len() < 2 * STATUS_LEN && after.trim_ascii().is_empty();
    Some(is_end || head::status(after.trim_ascii_start()).is_some())
}

/// Fails if it ends before its limit.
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

/// A body that goes on to the end of the input, or to the head of the response to another URL.
struct UpToHead<'a, 'b> {
    input: &'a mut Input<'b>,
    /// How many of the next bytes are known to belong to the body.
    clear: usize,
}

impl Read for UpToHead<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.input.peek(1).is_empty() && self.input.has_failure() {
            return Err(io::Error::new(ErrorKind::UnexpectedEof, "the rest of the body could not be read"));
        }
        if self.clear == 0 && !is_at_real_head(self.input) {
            let bytes = self.input.at_least(1);
            let unsplit = bytes.len().saturating_sub(MAGIC.len());
            self.clear = memmem::find(bytes, MAGIC).unwrap_or(unsplit).max(1);
        }
        self.input.by_ref().take(self.clear as u64).read(buffer).inspect(|len| self.clear -= len)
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
