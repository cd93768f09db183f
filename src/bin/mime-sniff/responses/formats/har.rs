//! HAR, as browsers export it.

use std::io::Cursor;

use mime_sniff::MimeType;

use super::json::{Expected, Json, Raw};
use crate::json_text::{from_base64, latin1};
use crate::pasted::shown;
use crate::responses::answer::{Answer, Response};
use crate::responses::body::Body;
use crate::responses::budget::Budget;
use crate::responses::head::{self, Head};
use crate::responses::input::Input;
use crate::responses::report::Report;

/// A body is held until its entry ends, since the keys that say how to read it may come after it.
const TEXT_LIMIT: usize = 8 << 20;
const WORD_LIMIT: usize = 1 << 10;

pub fn read(input: &mut Input<'_>, report: &Report<'_>) {
    let mut json = Json(input);
    // Several files may have been joined in a pipe.
    while json.next_byte().is_some() {
        let place = json.0.place();
        match log(&mut json, report) {
            Ok(true) => {}
            Ok(false) => {
                return report.fail(format_args!("{place}: this is not a HAR, which has a list at log.entries"));
            }
            Err(Expected(what)) => {
                let found = match json.0.peek(20) {
                    [] => "the end".into(),
                    bytes => format!("`{}`", shown(bytes)),
                };
                return report.fail(format_args!("{}: not JSON: expected {what}, and found {found}", json.0.place()));
            }
        }
    }
}

/// Gives whether there was a list of entries.
fn log(json: &mut Json<'_, '_>, report: &Report<'_>) -> Result<bool, Expected> {
    let mut has_entries = false;
    member(json, b"log", |json| {
        member(json, b"entries", |json| {
            has_entries |= json.array(|json| {
                json.next_byte();
                let place = json.0.place();
                match Entry::read(json)?.answer(json.0.budget) {
                    Ok(answer) => answer.into_iter().for_each(|answer| report.add(place, answer)),
                    Err(cause) => report.fail(format_args!("{place}: {cause}")),
                }
                Ok(())
            })?;
            Ok(())
        })
    })?;
    Ok(has_entries)
}

/// Has `visit` read the value of one key of an object.
fn member(
    json: &mut Json<'_, '_>,
    wanted: &[u8],
    mut visit: impl FnMut(&mut Json<'_, '_>) -> Result<(), Expected>,
) -> Result<(), Expected> {
    json.object(|json, key| if key == wanted { visit(json) } else { json.skip() }).map(drop)
}

#[derive(Default)]
struct Entry {
    url: Raw,
    method: Raw,
    status: Raw,
    head: Head,
    head_len: usize,
    has_bad_headers: bool,
    size: Raw,
    mime_type: Raw,
    text: Raw,
    encoding: Raw,
}

impl Entry {
    fn read(json: &mut Json<'_, '_>) -> Result<Self, Expected> {
        let mut entry = Self::default();
        let keep = |json: &mut Json<'_, '_>, slot: &mut Raw, limit| json.value(limit).map(|raw| *slot = raw);
        json.object(|json, key| match key {
            b"request" => json
                .object(|json, key| match key {
                    b"url" => keep(json, &mut entry.url, head::LIMIT),
                    b"method" => keep(json, &mut entry.method, WORD_LIMIT),
                    _ => json.skip(),
                })
                .map(drop),
            b"response" => json
                .object(|json, key| match key {
                    b"status" => keep(json, &mut entry.status, WORD_LIMIT),
                    b"headers" if json.next_byte() != Some(b'n') => {
                        json.array(|json| entry.read_header(json)).map(|is_list| entry.has_bad_headers |= !is_list)
                    }
                    b"content" => json
                        .object(|json, key| match key {
                            b"size" => keep(json, &mut entry.size, WORD_LIMIT),
                            b"mimeType" => keep(json, &mut entry.mime_type, WORD_LIMIT),
                            b"text" => keep(json, &mut entry.text, TEXT_LIMIT),
                            b"encoding" => keep(json, &mut entry.encoding, WORD_LIMIT),
                            _ => json.skip(),
                        })
                        .map(drop),
                    _ => json.skip(),
                })
                .map(drop),
            _ => json.skip(),
        })?;
        Ok(entry)
    }

    fn read_header(&mut self, json: &mut Json<'_, '_>) -> Result<(), Expected> {
        let (mut name, mut value) = (None, None);
        json.object(|json, key| match key {
            b"name" => json.value(head::LIMIT).map(|raw| name = raw.into_string()),
            b"value" => json.value(head::LIMIT).map(|raw| value = raw.into_string()),
            _ => json.skip(),
        })?;
        let Some((name, value)) = name.zip(value) else {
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

    /// `None` for a request that got no response.
    fn answer(mut self, budget: &Budget) -> Result<Option<Answer>, String> {
        // A request that failed has 0, or with some tools -1.
        let status = self.status.integer().and_then(|status| u16::try_from(status.max(0)).ok());
        let status = status.ok_or("the entry has no valid response.status")?;
        if self.has_bad_headers {
            return Err("response.headers is not a list of objects with a name and a value".into());
        } else if self.head_len > head::LIMIT {
            return Err(format!("response.headers is longer than the limit of {} MiB", head::LIMIT >> 20));
        } else if self.head_len == 0 && status == 0 && self.text.text.len() <= "null".len() {
            return Ok(None);
        }
        // Otherwise `mimeType` may be what the browser sniffed. A response from a cache may have nothing else.
        if let Some(mime_type) = std::mem::take(&mut self.mime_type).into_string()
            && self.head_len == 0
            && MimeType::parse_bytes(&mime_type).is_ok()
        {
            self.head.push(b"content-type", &mime_type);
        }
        let body = self.take_body(status).unwrap_or_else(Body::undecodable);
        let url = self.url.into_string().map(|url| String::from_utf8_lossy(&url).into_owned());
        Ok(Some(Response { url, status: Some(status), head: &self.head, body }.answer(budget)))
    }

    fn take_body(&mut self, status: u16) -> Result<Body<'static>, String> {
        let (text, encoding) = (std::mem::take(&mut self.text), std::mem::take(&mut self.encoding));
        let (is_absent, is_cut, size) = (text.is_absent(), text.is_cut, self.size.integer().unwrap_or(0).max(0) as u64);
        let mut bytes =
            if is_absent { Vec::new() } else { text.into_string().ok_or("content.text is no valid string")? };
        if bytes.is_empty() {
            // Browsers also write a size of 0, or an empty text, for a body that they did not keep.
            let has_none = self.method.text.eq_ignore_ascii_case(b"\"HEAD\"") || matches!(status, 0 | 300..400);
            let is_empty = self.head.content_length().map_or(!is_absent && !has_none, |len| len == 0 && status != 304);
            return Ok(Body::new(std::io::empty(), size > 0 || !(is_empty || matches!(status, 204 | 205))));
        }
        let slack = match &encoding.into_string().unwrap_or_default().trim_ascii().to_ascii_lowercase()[..] {
            b"base64" => {
                if is_cut {
                    bytes.retain(|byte| !byte.is_ascii_whitespace());
                    bytes.truncate(bytes.len() / 4 * 4);
                }
                bytes = from_base64(bytes).map_err(|cause| format!("content.text is not base64: {cause}"))?;
                0
            }
            b"" | b"utf-8" | b"utf8" => {
                let Some(original) = original_bytes(bytes, size) else { return Ok(Body::missing()) };
                bytes = original;
                // Decoding drops a byte order mark.
                3
            }
            other => return Err(format!("content.encoding is `{}`, which is not supported", shown(other))),
        };
        // Firefox keeps only the start of a long body.
        let is_cut = is_cut || size > bytes.len() as u64 + slack;
        Ok(Body::new(Cursor::new(bytes), is_cut))
    }
}

/// A browser exports a body as text if its label says so, even an image. If it had a byte for each
/// character, that can be undone. `None` for binary data of which bytes were replaced.
fn original_bytes(text: Vec<u8>, size: u64) -> Option<Vec<u8>> {
    let Ok(chars) = str::from_utf8(&text) else { return Some(text) };
    let (mut encoder, mut byte) = (encoding_rs::WINDOWS_1252.new_encoder(), [0; 4]);
    let to_byte = |c: char| {
        u8::try_from(c).ok().or_else(|| {
            let (_, _, len) =
                encoder.encode_from_utf8_without_replacement(c.encode_utf8(&mut [0; 4]), &mut byte, false);
            (len == 1).then_some(byte[0])
        })
    };
    if size < text.len() as u64 && size == chars.chars().count() as u64 {
        let original: Option<Vec<u8>> = chars.chars().map(to_byte).collect();
        if original.is_some() {
            return original;
        }
    }
    (!(chars.contains('\0') && chars.contains(char::REPLACEMENT_CHARACTER))).then_some(text)
}
