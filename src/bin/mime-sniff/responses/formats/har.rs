//! HAR, as browsers export it.

use std::cell::RefCell;
use std::io::Cursor;

use mime_sniff::MimeType;
use struson::reader::{JsonReader, ReaderError, ValueType};

use super::json::{self, Json, Parsed, Scalar, array, object, scalar};
use crate::json_text::{from_base64, latin1};
use crate::pasted::shown;
use crate::responses::answer::{Judged, Response};
use crate::responses::body::{Body, End};
use crate::responses::budget::Budget;
use crate::responses::head::{self, Head};
use crate::responses::input::Input;
use crate::responses::report::Report;

/// A body is held until its entry ends, since the keys that say how to read it may come after it.
const TEXT_LIMIT: usize = 8 << 20;
const WORD_LIMIT: usize = 1 << 10;

pub fn read(input: &mut Input<'_>, report: &Report<'_>) {
    let (start, budget, input) = (input.offset(), input.budget, RefCell::new(input));
    let json = &mut json::reader(&input);
    let place =
        |json: &Json<'_, '_>| input.borrow().place_of(start + json.current_position(false).data_pos.unwrap_or(0));
    let mut read_all = || loop {
        let (first, mut has_entries) = (place(json), false);
        member(json, "log", |json| {
            member(json, "entries", |json| {
                has_entries |= array(json, |json| {
                    let place = place(json);
                    match HarEntry::read(json)?.judge(budget) {
                        Ok(judged) => judged.into_iter().for_each(|judged| report.add(place, judged)),
                        Err(cause) => report.fail(format_args!("{place}: {cause}")),
                    }
                    Ok(())
                })?;
                Ok(())
            })
        })?;
        if !has_entries {
            report.fail(format_args!("{first}: this is not a HAR, which has a list at log.entries"));
        }
        if !has_entries || !json.has_next()? {
            return Ok(());
        }
    };
    if let Err::<(), ReaderError>(error) = read_all() {
        report.fail(format_args!("{}: not JSON: {error}", place(json)));
    }
}

/// Has `visit` read the value of one key of an object.
fn member<J: JsonReader>(json: &mut J, wanted: &str, mut visit: impl FnMut(&mut J) -> Parsed<()>) -> Parsed<()> {
    object(json, |json, key| if key == wanted { visit(json) } else { json.skip_value() })
}

#[derive(Default)]
struct HarEntry {
    url: Option<Scalar>,
    method: Option<Scalar>,
    status: Option<Scalar>,
    head: Head,
    head_len: usize,
    has_bad_headers: bool,
    size: Option<Scalar>,
    mime_type: Option<Scalar>,
    text: Option<Scalar>,
    encoding: Option<Scalar>,
}

fn text(value: &Option<Scalar>) -> &[u8] {
    value.as_ref().map_or(&[], |value| value.text.trim_ascii())
}

/// A whole number, which may be written as `200.0`. A negative number, which stands for "none", gives 0.
fn count(value: &Option<Scalar>) -> Option<u64> {
    let number: f64 = str::from_utf8(text(value)).ok()?.parse().ok()?;
    (number.fract() == 0.0).then_some(number as u64)
}

impl HarEntry {
    fn read(json: &mut Json<'_, '_>) -> Parsed<Self> {
        let mut entry = Self::default();
        let keep = |json: &mut Json<'_, '_>, slot: &mut _, limit| scalar(json, limit).map(|value| *slot = value);
        object(json, |json, key| match key {
            "request" => object(json, |json, key| match key {
                "url" => keep(json, &mut entry.url, head::LIMIT),
                "method" => keep(json, &mut entry.method, WORD_LIMIT),
                _ => json.skip_value(),
            }),
            "response" => object(json, |json, key| match key {
                "status" => keep(json, &mut entry.status, WORD_LIMIT),
                "headers" if json.peek()? != ValueType::Null => {
                    array(json, |json| entry.read_header(json)).map(|is_list| entry.has_bad_headers |= !is_list)
                }
                "content" => object(json, |json, key| match key {
                    "size" => keep(json, &mut entry.size, WORD_LIMIT),
                    "mimeType" => keep(json, &mut entry.mime_type, WORD_LIMIT),
                    "text" => keep(json, &mut entry.text, TEXT_LIMIT),
                    "encoding" => keep(json, &mut entry.encoding, WORD_LIMIT),
                    _ => json.skip_value(),
                }),
                _ => json.skip_value(),
            }),
            _ => json.skip_value(),
        })?;
        Ok(entry)
    }

    fn read_header(&mut self, json: &mut Json<'_, '_>) -> Parsed<()> {
        let (mut name, mut value) = (None, None);
        object(json, |json, key| match key {
            "name" => scalar(json, head::LIMIT).map(|found| name = found),
            "value" => scalar(json, head::LIMIT).map(|found| value = found),
            _ => json.skip_value(),
        })?;
        let Some((Scalar { text: name, .. }, Scalar { text: value, .. })) = name.zip(value) else {
            self.has_bad_headers = true;
            return Ok(());
        };
        let value = str::from_utf8(&value).ok().and_then(|text| latin1(text).ok()).unwrap_or(value);
        // Browsers list HTTP/2's `:status` as a header, and may join repeated ones with newlines.
        for line in value.split(|&byte| byte == b'\n').filter(|_| !name.starts_with(b":")) {
            self.head_len = self.head_len.saturating_add(name.len() + line.len() + ": \r\n".len());
            if self.head_len <= head::LIMIT {
                self.head.push(name.trim_ascii(), line.trim_ascii());
            }
        }
        Ok(())
    }

    /// `None` for a request that got no response, whose status is 0, or with some tools -1.
    fn judge(mut self, budget: &Budget) -> Result<Option<Judged>, String> {
        let status = count(&self.status).and_then(|status| u16::try_from(status).ok());
        let status = status.ok_or("the entry has no valid response.status")?;
        if self.has_bad_headers {
            return Err("response.headers is not a list of objects with a name and a value".into());
        } else if self.head_len > head::LIMIT {
            return Err(format!("response.headers is longer than the limit of {} MiB", head::LIMIT >> 20));
        } else if self.head_len == 0 && status == 0 && text(&self.text).is_empty() {
            return Ok(None);
        }
        // Otherwise `mimeType` may be what the browser sniffed. A response from a cache may have nothing else.
        if self.head_len == 0 && MimeType::parse_bytes(text(&self.mime_type)).is_ok() {
            self.head.push(b"content-type", text(&self.mime_type));
        }
        let body = self.take_body(status).unwrap_or_else(Body::undecodable);
        let url = self.url.map(|url| String::from_utf8_lossy(&url.text).into_owned());
        Ok(Some(Response { url, status: Some(status), head: &self.head, body }.judge(budget)))
    }

    fn take_body(&mut self, status: u16) -> Result<Body<'static>, String> {
        let size = count(&self.size).unwrap_or(0);
        let Some(Scalar { text: mut bytes, is_cut }) = self.text.take_if(|it| !it.text.is_empty()) else {
            let is_empty = size == 0 && self.is_known_empty(status);
            return Ok(Body::new(std::io::empty(), if is_empty { End::Whole } else { End::Cut }));
        };
        // Firefox keeps only the start of a long body.
        let is_whole = match &text(&self.encoding).to_ascii_lowercase()[..] {
            b"base64" => {
                if is_cut {
                    bytes.retain(|byte| !byte.is_ascii_whitespace());
                    bytes.truncate(bytes.len() / 4 * 4);
                }
                bytes = from_base64(bytes).map_err(|cause| format!("content.text is not base64: {cause}"))?;
                size <= bytes.len() as u64
            }
            b"" | b"utf-8" | b"utf8" => {
                let text = String::from_utf8_lossy(&bytes);
                if has_lost_its_bytes(&text, size) {
                    return Ok(Body::missing());
                }
                // Decoding drops a byte order mark.
                let as_utf_16 = 2 * text.encode_utf16().count() as u64;
                size <= bytes.len() as u64 + 3 || [as_utf_16, as_utf_16 + 2].contains(&size)
            }
            other => return Err(format!("content.encoding is `{}`, which is not supported", shown(other))),
        };
        Ok(Body::new(Cursor::new(bytes), if is_whole && !is_cut { End::Whole } else { End::Cut }))
    }

    /// Browsers also write a size of 0, or an empty text, for a body that they did not keep.
    fn is_known_empty(&self, status: u16) -> bool {
        match (status, self.head.content_length()) {
            (204 | 205, _) => true,
            (304, _) | (0 | 300..400, None) => false,
            (_, Some(len)) => len == 0,
            (_, None) => self.text.is_some() && !text(&self.method).eq_ignore_ascii_case(b"HEAD"),
        }
    }
}

/// A browser exports a body as text if its label says so, even an image. Either it has read each byte as a character of
/// some charset that the HAR does not name, or it has replaced the bytes that are not UTF-8.
fn has_lost_its_bytes(text: &str, size: u64) -> bool {
    let is_from_single_bytes = !text.is_ascii() && size == text.chars().count() as u64;
    is_from_single_bytes || (text.contains('\0') && text.contains(char::REPLACEMENT_CHARACTER))
}
