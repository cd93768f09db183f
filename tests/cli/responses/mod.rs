//! `mime-sniff responses`

mod bodies;
mod budget;
mod curl;
mod har;
mod recorded;
mod runs;
mod warc;

use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::Value;

use crate::program::{Run, run};

const PAGE: &[u8] = include_bytes!("../../data/responses/page.html");
const BROTLI: &[u8] = include_bytes!("../../data/responses/page.html.br");
const ZSTD: &[u8] = include_bytes!("../../data/responses/page.html.zst");
const PNG: &[u8] = include_bytes!("../../data/corpus/picture.png");
/// The [`verdict`] on [`PAGE`], served as HTML.
const AS_PAGE: &str = "text/html KOI8-R text/html agrees true read";
const HTML: &str = "Content-Type: text/html\r\n";

fn responses(args: &[&str], input: &[u8]) -> Run {
    run(&support::project(""), &[&["responses"], args].concat(), input)
}

/// The lines of JSON for standard input.
#[track_caller]
fn answers(input: &[u8], code: i32, messages: &[&str]) -> Vec<Value> {
    support::json_lines(&responses(&["--json", "-"], input).expect(code, messages).out)
}

fn values(answer: &Value, keys: &[&str]) -> String {
    let text = |key: &&str| answer.get(key).unwrap().to_string().trim_matches('"').to_owned();
    keys.iter().map(text).collect::<Vec<_>>().join(" ")
}

fn column(answers: &[Value], keys: &[&str]) -> Vec<String> {
    answers.iter().map(|answer| values(answer, keys)).collect()
}

fn verdict(answer: &Value) -> String {
    values(answer, &["type", "encoding", "format", "agreement", "active", "body"])
}

#[track_caller]
fn only_verdict(input: &[u8], code: i32, messages: &[&str]) -> String {
    let answers = answers(input, code, messages);
    assert_eq!(answers.len(), 1, "{answers:?}");
    verdict(&answers[0])
}

fn http(headers: &str, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 200 OK\r\n{headers}\r\n").as_bytes(), body].concat()
}

fn record(kind: &str, url: &str, fields: &str, block: &[u8]) -> Vec<u8> {
    let head = format!("WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\n{fields}");
    [format!("{head}Content-Length: {}\r\n\r\n", block.len()).as_bytes(), block, b"\r\n\r\n"].concat()
}

fn archived(headers: &str, body: &[u8]) -> Vec<u8> {
    record("response", "http://a.test/", "", &http(headers, body))
}

fn drained(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    drained(flate2::read::GzEncoder::new(bytes, Compression::fast()))
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    drained(ZlibEncoder::new(bytes, Compression::fast()))
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    drained(DeflateEncoder::new(bytes, Compression::fast()))
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec(bytes, CompressionLevel::Fastest)
}

fn coded(coding: &str) -> String {
    format!("{HTML}Content-Encoding: {coding}\r\n")
}

fn chunked(bytes: &[u8], size: usize) -> Vec<u8> {
    let chunk = |chunk: &[u8]| [format!("{:X};a=b\r\n", chunk.len()).as_bytes(), chunk, b"\r\n"].concat();
    [bytes.chunks(size).flat_map(chunk).collect(), b"0\r\nExpires: 0\r\n\r\n".to_vec()].concat()
}

/// Bytes that do not compress.
fn noise(len: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..len).map(|_| rng.u8(..)).collect()
}
