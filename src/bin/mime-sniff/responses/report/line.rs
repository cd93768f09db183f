//! One response as a line.

use std::io::{self, Write};
use std::path::Path;

use serde::ser::{SerializeMap, Serializer};

use crate::output::{path_json, path_text, printable, write_json};
use crate::responses::answer::{Evidence, Judged};
use crate::responses::input::Place;

/// The line is written a key at a time, since building an object takes longer than judging a small response.
pub fn json(answer: &Judged, path: &Path, place: Place, out: &mut Vec<u8>) -> io::Result<()> {
    let (mime_type, rule) = answer.computed.as_ref().map(|(mime_type, rule)| (mime_type, rule)).unzip();
    let mut serializer = serde_json::Serializer::new(Vec::with_capacity(512));
    let mut object = serializer.serialize_map(None)?;
    object.serialize_entry("url", &answer.url)?;
    object.serialize_entry("status", &answer.status)?;
    object.serialize_entry("supplied", &answer.supplied)?;
    object.serialize_entry("type", &mime_type)?;
    object.serialize_entry("rule", &rule)?;
    object.serialize_entry("encoding", &answer.encoding.map(|encoding| encoding.name()))?;
    object.serialize_entry("encoding_source", &answer.encoding.map(|encoding| encoding.source().as_str()))?;
    object.serialize_entry("format", &answer.format.map(|format| format.as_str()))?;
    object.serialize_entry("agreement", &answer.agreement.map(|agreement| agreement.as_str()))?;
    object.serialize_entry("active", &answer.is_active)?;
    object.serialize_entry("body", answer.evidence.as_str())?;
    path_json(path).iter().try_for_each(|(key, value)| object.serialize_entry(key, value))?;
    object.serialize_entry("offset", &place.offset)?;
    answer.error.iter().try_for_each(|cause| object.serialize_entry("error", cause))?;
    object.end()?;
    write_json(String::from_utf8(serializer.into_inner()).map_err(io::Error::other)?, out)
}

pub fn text(answer: &Judged, path: &Path, out: &mut Vec<u8>) -> io::Result<()> {
    let name = answer.url.as_deref().map_or_else(|| path_text(path), printable);
    let computed = answer.computed.as_ref().map_or("unknown", |(mime_type, _)| essence(mime_type));
    let activity = match (answer.is_active, answer.evidence) {
        (false, _) => "inactive",
        (true, Evidence::Read) => "active",
        (true, _) => "may be active",
    };
    let notes = [
        answer.status.map(|status| status.to_string()),
        answer.encoding.map(|encoding| encoding.name().into()),
        answer.format.map(|format| format!("format {format}")),
        answer.agreement.map(|agreement| agreement.as_str().into()),
        (answer.evidence != Evidence::Read).then(|| format!("body {}", answer.evidence.as_str())),
        Some(activity.into()),
    ];
    writeln!(out, "{name}: {computed} ({})", notes.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// The essence of a serialized type, which has only ASCII that is safe to print.
pub fn essence(mime_type: &str) -> &str {
    mime_type.split(';').next().unwrap_or_default()
}
