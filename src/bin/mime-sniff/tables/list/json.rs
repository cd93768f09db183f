//! `mime-sniff tables list --json`

use mime_sniff::codegen::tables::model::{Browser, Profile, Row, sequence_names};
use serde_json::{Value, json};

use super::reach::Reach;
use crate::tables::describe::{self, object};

pub fn listing(profile: &Profile, rows: &[&Row], browser: Option<&Browser>, reach: &Reach<'_>) -> Value {
    let mut listing = describe::profile(profile, browser);
    let row = |row: &&Row| reach.of_row(row).added_to(describe::row(row, &profile.vocabulary));
    let ids = |name| profile.sequence(name).into_iter().map(|row| row.id.as_str()).collect::<Value>();
    listing["profile"] = json!(profile.name);
    listing["types"] = object(rows.iter().map(|row| (&row.essence, listing["types"][&row.essence].clone())));
    listing["rows"] = rows.iter().map(row).collect();
    listing["order"] = object(sequence_names().map(|name| (name, ids(name))));
    listing
}
