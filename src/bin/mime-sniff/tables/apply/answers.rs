//! The answers that are recorded in `tests/data/`, held against the edited tables.

use std::fs;
use std::path::Path;

use mime_sniff::codegen::interpret;
use mime_sniff::codegen::tables::byte_set::hex_byte;
use mime_sniff::codegen::tables::model::Profile;
use mime_sniff::{Context, Metadata, Sniffer};
use serde_json::Value;
use toml_edit::{Document, Item};

use crate::json_text::latin1;
use crate::output::path_text;

/// Where they are, from the folder that holds `signatures/`.
pub const FOLDER: &str = "tests/data";

type Reader = fn(text: &str, folder: &Path) -> Result<Vec<Recorded>, String>;

/// Each file of answers, the profile whose answers they are, and how to read it.
const FILES: [(&str, &str, Reader); 4] = [
    ("corpus/manifest.json", "standard", json_lines),
    ("files.jsonl", "standard", json_lines),
    ("reports.jsonl", "standard", json_lines),
    ("samples/manifest.toml", "extended", samples),
];

#[derive(Default)]
struct Recorded {
    line: usize,
    /// What a person knows the input by.
    name: String,
    headers: Vec<(String, Vec<u8>)>,
    context: Context,
    body: Vec<u8>,
    mime_type: Option<String>,
    /// The row that must decide, where that is recorded.
    rule: Option<String>,
}

#[derive(Default)]
pub struct Report {
    pub checked: usize,
    /// A line for each answer that the tables no longer give.
    pub outdated: Vec<String>,
    /// A line for each file of answers that could not be checked.
    pub unread: Vec<String>,
}

pub fn check(folder: &Path, profiles: &[Profile]) -> Report {
    let mut report = Report::default();
    for (name, profile, read) in FILES {
        let path = folder.join(name);
        let Some(profile) = profiles.iter().find(|it| it.name == profile).filter(|_| path.is_file()) else { continue };
        let text = fs::read_to_string(&path).map_err(|error| error.to_string());
        match text.and_then(|text| read(text.trim_start_matches('\u{FEFF}'), path.parent().unwrap_or(folder))) {
            Ok(answers) => {
                let sniffer = interpret(profile);
                let line = |it: &Recorded| Some(format!("{}:{}: {}", path_text(&path), it.line, it.change(sniffer)?));
                report.outdated.extend(answers.iter().filter_map(line));
                report.checked += answers.len();
            }
            Err(cause) => report.unread.push(format!("{}: its answers were not checked: {cause}", path_text(&path))),
        }
    }
    report
}

impl Recorded {
    fn change(&self, sniffer: Sniffer) -> Option<String> {
        let headers = self.headers.iter().map(|(name, value)| (name.as_str(), &value[..]));
        let computed = sniffer.compute(Metadata::from_headers_decoded(headers).context(self.context), &self.body);
        let (mime_type, rule) = (computed.mime_type().map(|it| it.to_string()), computed.rule().id());
        if mime_type == self.mime_type && self.rule.as_ref().is_none_or(|recorded| recorded == rule) {
            return None;
        }
        let [new, old] = [&mime_type, &self.mime_type].map(|it| it.as_deref().unwrap_or("undefined"));
        let old_rule = self.rule.as_ref().map_or(String::new(), |rule| format!(" by `{rule}`"));
        Some(format!("`{}` now gives {} {new} by `{rule}`, not {old}{old_rule}", sniffer.name(), self.name))
    }
}

/// An object a line, perhaps inside a list. Each has a `file` and its `standard` answer, or a
/// request as for `batch` and its `type`.
fn json_lines(text: &str, folder: &Path) -> Result<Vec<Recorded>, String> {
    let read = |line: usize, text: &str| {
        let entry: Value = serde_json::from_str(text.trim_end_matches(',')).map_err(|_| "it is no JSON object")?;
        let string = |key: &str| entry[key].as_str().map(String::from);
        if let Some(name) = string("file") {
            let body = read_file(&folder.join(&name))?;
            return Ok(Recorded { line, name, body, mime_type: string("standard"), ..Recorded::default() });
        }
        let hex = string("body_hex").ok_or("it has no `file` or `body_hex`")?;
        let body = hex.as_bytes().chunks(2).map(|pair| hex_byte(&String::from_utf8_lossy(pair)));
        let pairs: Option<Vec<(String, String)>> =
            serde_json::from_value(entry["headers"].clone()).map_err(|error| error.to_string())?;
        let header = |(name, value): (String, String)| (name, latin1(&value).unwrap_or_else(|_| value.into_bytes()));
        Ok::<_, String>(Recorded {
            line,
            name: "this response".into(),
            headers: pairs.into_iter().flatten().map(header).collect(),
            context: string("context").map_or(Ok(Context::default()), |it| it.parse()).map_err(|it| it.to_string())?,
            body: body.collect::<Result<_, _>>()?,
            mime_type: string("type"),
            rule: None,
        })
    };
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, text)| !["", "[", "]"].contains(text));
    lines.map(|(line, text)| read(line, text).map_err(|cause| format!("line {line}: {cause}"))).collect()
}

/// `[files]` has each file's `rule` and `type`, and `[markup]` each rule's `text` and `type`.
fn samples(text: &str, folder: &Path) -> Result<Vec<Recorded>, String> {
    let manifest = Document::parse(text).map_err(|error| error.message().to_owned())?;
    let entries = |key| manifest.get(key).and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter());
    let read = |(name, entry): (&str, &Item)| {
        let string = |key| entry.get(key).and_then(Item::as_str).map(String::from);
        Ok(Recorded {
            line: text[..entry.span().unwrap_or_default().start].split('\n').count(),
            name: name.into(),
            body: string("text").map_or_else(|| read_file(&folder.join("files").join(name)), |it| Ok(it.into()))?,
            mime_type: string("type"),
            rule: string("rule").or(Some(name.into())),
            ..Recorded::default()
        })
    };
    entries("files").chain(entries("markup")).map(read).collect()
}

fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(|error| format!("{}: {error}", path_text(path)))
}
