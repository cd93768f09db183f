//! One line of `batch`.

use mime_sniff::Context;
use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;

use super::json::{for_each_entry, try_for_each_item};
use crate::json_text::{from_base64, latin1};
use crate::pasted::{self, shown};

const KEYS: [&str; 5] = ["headers", "body_hex", "body_base64", "context", "id"];
const ONE_OBJECT: &str = "batch wants one whole object a line, as `jq -c` writes it";

#[derive(Default)]
pub struct Request {
    /// The caller's own value, as it was written.
    pub id: Option<Box<RawValue>>,
    pub headers: Headers,
    pub body: Vec<u8>,
    pub context: Context,
    /// Warnings about keys and headers that look misspelled. Only the first of each kind is kept.
    pub hints: Vec<(Hint, String)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hint {
    Key,
    HeaderAsKey,
    Header(pasted::Kind),
}

impl Request {
    /// Fills in an empty request. Its `id` is kept even if the rest is at fault.
    pub fn read(&mut self, line: &[u8]) -> Result<(), String> {
        let object = serde_json::from_slice(line).map_err(|error| {
            format!("not JSON in UTF-8: {}; {ONE_OBJECT}", error.to_string().replace("line 1 ", ""))
        })?;
        let mut values = [None; KEYS.len()];
        let is_object = for_each_entry(object, |key, value| match KEYS.iter().position(|known| *known == key) {
            Some(index) => values[index] = Some(value).filter(|value| key == "id" || value.get() != "null"),
            None => self.ignore(key),
        });
        let [headers, hex, base64, context, id] = values;
        self.id = id.map(ToOwned::to_owned);
        if hex.is_some() && base64.is_some() {
            return Err("give \"body_hex\" or \"body_base64\", not both".into());
        }
        let Some(body) = hex.or(base64).and_then(string) else {
            let hint = if is_object { String::new() } else { format!("; {ONE_OBJECT}") };
            return Err(format!("expected an object with a string \"body_hex\" or \"body_base64\"{hint}"));
        };
        if let Some(headers) = headers {
            try_for_each_item(headers, |pair| self.add_header(pair))
                .ok_or("\"headers\" must be a list of [name, value] pairs")??;
        }
        if let Some(name) = context {
            let known = string(name).and_then(|name| name.parse().ok());
            self.context = known.ok_or_else(|| format!("unknown context {}", shown(name.get().as_bytes())))?;
        }
        self.body = match hex {
            Some(_) => from_hex(&body)?,
            None => from_base64(body.into()).map_err(|cause| format!("\"body_base64\" is not base64: {cause}"))?,
        };
        Ok(())
    }

    fn ignore(&mut self, key: &str) {
        let is_meant = |known: &&str| {
            [*known, known.trim_end_matches('s')].iter().any(|name| pasted::is_spelling_of(key.as_bytes(), name))
        };
        let ignored = || format!("the key \"{}\" is ignored", shown(key.as_bytes()));
        if let Some(meant) = KEYS.into_iter().find(is_meant) {
            self.hint(Hint::Key, format!("{}; write \"{meant}\"", ignored()));
        } else if let Some(meant) = pasted::meant_name(key.as_bytes()) {
            self.hint(Hint::HeaderAsKey, format!("{}; write \"headers\": [[\"{meant}\", VALUE]]", ignored()));
        }
    }

    fn add_header(&mut self, pair: &RawValue) -> Result<(), String> {
        let (name, value) =
            <(String, String)>::deserialize(pair).map_err(|_| "each header must be a [name, value] pair of strings")?;
        let name = latin1(name.trim()).unwrap_or_else(|_| name.trim().into());
        let value = match latin1(&value) {
            Ok(bytes) => bytes,
            // The bytes of a Content-Type are part of the answer, so they must not be guessed.
            Err(c) if name.eq_ignore_ascii_case(b"content-type") => {
                return Err(format!("Content-Type has U+{:04X}, which is not Latin-1", u32::from(c)));
            }
            // In other headers only ASCII matters, and servers send such text as UTF-8.
            Err(_) => value.into_bytes(),
        };
        if let Some(mistake) = pasted::header(&name, &value) {
            self.hint(
                Hint::Header(mistake.kind),
                format!("{}; write \"headers\": {}", mistake.cause, json!(mistake.meant)),
            );
        }
        self.headers.push(&name, &value);
        Ok(())
    }

    fn hint(&mut self, kind: Hint, text: String) {
        if self.hints.iter().all(|(given, _)| *given != kind) {
            self.hints.push((kind, text));
        }
    }
}

/// Names and values end to end, since a line can hold millions.
#[derive(Default)]
pub struct Headers {
    bytes: Vec<u8>,
    /// Each name's length and its value's. The limit on a line keeps them small.
    lengths: Vec<[u32; 2]>,
}

impl Headers {
    fn push(&mut self, name: &[u8], value: &[u8]) {
        self.bytes.extend(name.iter().chain(value));
        self.lengths.push([name, value].map(|part| part.len() as u32));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let mut rest = &self.bytes[..];
        let mut take = move |len: u32| rest.split_off(..len as usize).unwrap_or_default();
        self.lengths.iter().map(move |&[name, value]| (take(name), take(value)))
    }
}

fn string(value: &RawValue) -> Option<String> {
    String::deserialize(value).ok()
}

/// Spaces may stand between the digits.
fn from_hex(text: &str) -> Result<Vec<u8>, String> {
    let digit = |(at, c): (usize, char)| {
        c.to_digit(16).map(|digit| digit as u8).ok_or_else(|| format!("\"body_hex\" has {c:?} at offset {at}"))
    };
    let mut digits = text.char_indices().filter(|(_, c)| !c.is_ascii_whitespace()).map(digit);
    let mut bytes = Vec::new();
    while let Some(high) = digits.next() {
        bytes.push(high? << 4 | digits.next().ok_or("\"body_hex\" has an odd number of digits")??);
    }
    Ok(bytes)
}
