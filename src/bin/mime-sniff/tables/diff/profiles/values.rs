//! Differences between two [descriptions](crate::tables::describe). A key that is not named here is compared exactly.

use std::collections::BTreeSet;

use serde_json::{Value, json};

/// The keys whose lists are sets, at any depth below.
const UNORDERED: [&str; 17] = [
    "aliases",
    "apache_bug",
    "encrypts",
    "findings",
    "format_groups",
    "homes",
    "groups",
    "loads_as",
    "looks_like",
    "names",
    "refined_by",
    "saved_as",
    "sent_as",
    "synonyms",
    "under",
    "unknown_essences",
    "usual_for",
];
/// The keys of rows, formats and matches that are for people, and change no type, name or verdict.
pub const REMARKS: [&str; 3] = ["spec", "note", "sample"];

/// A line for each difference, which starts with the keys that lead to it.
pub fn differences(old: &Value, new: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    compare(&[], old, new, &mut lines);
    lines
}

/// A line for each key that says something, of what only one side has.
pub fn lines_of(described: &Value) -> Vec<String> {
    let nothing = [Value::Null, json!(false), json!(""), json!([])];
    let entries = described.as_object().into_iter().flatten().filter(|(_, value)| !nothing.contains(value));
    entries.map(|(key, value)| format!("{key}: {}", text(value))).collect()
}

/// The object without these keys.
pub fn without(described: &Value, keys: &[&str]) -> Value {
    let entries = described.as_object().into_iter().flatten();
    entries.filter(|(key, _)| !keys.contains(&key.as_str())).map(|(key, value)| (key, value.clone())).collect()
}

fn compare(path: &[&str], old: &Value, new: &Value, lines: &mut Vec<String>) {
    let mut tell = |what: String| lines.push(format!("{}: {what}", path.join(" ")));
    match (old, new) {
        _ if old == new => {}
        (Value::Object(before), Value::Object(after)) => {
            for key in before.keys().chain(after.keys().filter(|key| !before.contains_key(*key))) {
                compare(&[path, &[key]].concat(), &old[key], &new[key], lines);
            }
        }
        (Value::Array(old), Value::Array(new)) if path.iter().any(|key| UNORDERED.contains(key)) => {
            let [old, new] = [old, new].map(|members| members.iter().map(text).collect::<BTreeSet<_>>());
            old.difference(&new).for_each(|member| tell(format!("removed {member}")));
            new.difference(&old).for_each(|member| tell(format!("added {member}")));
        }
        (Value::Null, _) => tell(format!("added {}", text(new))),
        (_, Value::Null) => tell(format!("removed {}", text(old))),
        _ => tell(format!("changed from {} to {}", text(old), text(new))),
    }
}

fn text(value: &Value) -> String {
    value.as_str().filter(|text| !text.is_empty()).map_or_else(|| value.to_string(), String::from)
}
