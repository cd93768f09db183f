//! The adapter for `std::io::Read`.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};

use crate::cases;
use mime_sniff::{Essence, Metadata, Sniffer, adapter::Reader};

/// Gives one entry a read, as far as the buffer allows. An empty entry is an end of input.
struct Reads<'a>(VecDeque<Result<&'a [u8], ErrorKind>>);

impl Read for Reads<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut bytes = self.0.pop_front().unwrap_or(Ok(b""))?;
        let len = bytes.read(buffer)?;
        if !bytes.is_empty() {
            self.0.push_front(Ok(bytes));
        }
        Ok(len)
    }
}

fn reader(reads: &[Result<&'static str, ErrorKind>]) -> Reader<'static, Reads<'static>> {
    Reader::new(Sniffer::STANDARD, Metadata::new(), Reads(reads.iter().map(|read| read.map(str::as_bytes)).collect()))
}

#[test]
fn short_and_interrupted_reads_change_nothing_whenever_the_caller_asks() {
    for (sniffer, metadata, body, size) in cases::cases() {
        for read_first in [0, 3, 2000, u64::MAX] {
            let reads = body.chunks(size).flat_map(|chunk| [Err(ErrorKind::Interrupted), Ok(chunk)]);
            let mut reader = Reader::new(sniffer, metadata, Reads(reads.collect()));
            let mut read = Vec::new();
            reader.by_ref().take(read_first).read_to_end(&mut read).unwrap();
            assert_eq!(reader.computed().unwrap(), sniffer.compute(metadata, &body));
            reader.by_ref().take(2).read_to_end(&mut read).unwrap();
            assert_eq!(reader.resource_header().unwrap(), &body[..body.len().min(sniffer.window())]);
            reader.into_replay().read_to_end(&mut read).unwrap();
            assert_eq!(read, body);
        }
    }
}

#[test]
fn an_error_loses_no_byte() {
    let mut reader = reader(&[Ok("GIF"), Err(ErrorKind::TimedOut), Ok("89a")]);
    assert_eq!(reader.computed().unwrap_err().kind(), ErrorKind::TimedOut);
    assert_eq!(reader.so_far().detected(), Some(Essence::TEXT_PLAIN));
    assert_eq!(reader.computed().unwrap().detected(), Some(Essence::IMAGE_GIF));
    assert_eq!(io::read_to_string(reader).unwrap(), "GIF89a");
}

#[test]
fn a_discarded_error_comes_again_behind_the_bytes_before_it() {
    for (kind, after) in [(ErrorKind::BrokenPipe, ""), (ErrorKind::InvalidData, "89a"), (ErrorKind::TimedOut, "")] {
        let failed = || {
            let mut reader = reader(&[Ok("GIF"), Err(kind), Ok(after)]);
            let errors = [reader.computed().err(), reader.computed().err(), reader.resource_header().err()];
            assert_eq!(errors.map(|error| error.unwrap().kind()), [kind; 3]);
            reader
        };
        for body in [&mut failed() as &mut dyn Read, &mut failed().into_replay()] {
            let mut read = Vec::new();
            assert_eq!([(); 2].map(|()| body.read_to_end(&mut read).unwrap_err().kind()), [kind; 2]);
            assert_eq!(read, b"GIF");
        }
    }
}

#[test]
fn a_reader_that_would_block_may_then_end() {
    let mut reader = reader(&[Ok("GIF"), Err(ErrorKind::WouldBlock)]);
    assert_eq!(reader.computed().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(io::read_to_string(reader).unwrap(), "GIF");
}

#[test]
fn an_error_past_the_answer_goes_to_the_read_that_meets_it() {
    let mut reader = reader(&[Ok("GIF89a"), Err(ErrorKind::ConnectionReset)]);
    assert_eq!(reader.computed().unwrap().detected(), Some(Essence::IMAGE_GIF));
    let mut read = Vec::new();
    assert_eq!([(); 2].map(|()| reader.read_to_end(&mut read).unwrap_err().kind()), [ErrorKind::ConnectionReset; 2]);
    assert_eq!(read, b"GIF89a");
}

#[test]
fn an_empty_buffer_is_not_the_end_of_input() {
    let mut reader = reader(&[Ok("GIF89a")]);
    assert_eq!(reader.read(&mut []).unwrap(), 0);
    assert_eq!(reader.computed().unwrap().detected(), Some(Essence::IMAGE_GIF));
}

#[test]
fn a_file_that_grows_after_its_end_stays_what_was_sniffed() {
    let sniffed = || {
        let mut reader = reader(&[Ok(" "), Ok(""), Ok("<html>")]);
        assert_eq!(reader.computed().unwrap().detected(), Some(Essence::TEXT_PLAIN));
        reader
    };
    assert_eq!(io::read_to_string(sniffed()).unwrap(), " ");
    assert_eq!(io::read_to_string(sniffed().into_replay()).unwrap(), " ");
}

#[test]
fn the_parts_are_the_bytes_not_yet_given_out() {
    let mut reader = reader(&[Ok("GIF89a"), Ok("."), Ok("rest")]);
    reader.computed().unwrap();
    reader.read_exact(&mut [0; 2]).unwrap();
    reader.get_mut().read_exact(&mut [0]).unwrap();
    assert_eq!(reader.get_ref().0.len(), 1);
    let (held, inner) = reader.into_parts();
    assert_eq!(io::read_to_string(held.chain(inner)).unwrap(), "F89arest");
}
