//! The module for the entries `upload`, `identify` and `audit`. A format crosses the boundary as its name, and an
//! answer that has parts as JSON.

mod audit;
mod host_file;
mod identify;
mod upload;

use std::error::Error;
use std::fmt::Display;

use serde_json::{Value, json};

use crate::exchange::{Answer, Arguments};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

impl Arguments<'_> {
    fn string(&mut self) -> Option<String> {
        self.units().map(String::from_utf16_lossy)
    }

    /// The strings up to an absent one.
    fn list(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.string()).collect()
    }
}

fn answer_json(make: impl FnOnce() -> Result<Value>) -> Answer {
    make().map_or_else(Answer::error, Answer::text)
}

fn pairs(headers: impl Iterator<Item = (&'static str, impl Display)>) -> Value {
    headers.map(|(name, value)| json!([name, value.to_string()])).collect()
}
