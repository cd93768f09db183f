//! `--profile` and `--dir`: the tables to sniff with.

use std::ffi::OsStr;
use std::path::Path;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use mime_sniff::codegen::interpret;
use mime_sniff::codegen::tables::model::Profile;
use mime_sniff::{Essence, Sniffer};

use crate::folder::Folder;
use crate::output::Output;

const BUILT_IN: [Sniffer; 4] = [Sniffer::STANDARD, Sniffer::EXTENDED, Sniffer::WHATWG_2018, Sniffer::HTML5_2007];

/// Takes any name, since `--dir` brings its own, and lists the built-in ones in the help.
#[derive(Clone)]
pub struct Names(Vec<&'static str>);

impl Names {
    pub fn and(more: impl IntoIterator<Item = &'static str>) -> Self {
        Self(BUILT_IN.map(Sniffer::name).into_iter().chain(more).collect())
    }
}

impl TypedValueParser for Names {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value).map(|name| name.trim().to_ascii_lowercase())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

pub struct Tables {
    pub sniffer: Sniffer,
    /// The tables that the sniffer was made of. For a compiled profile, they are loaded only on request.
    pub model: Option<Profile>,
}

impl Tables {
    /// `None` once the reason is reported.
    pub fn choose(name: Option<&str>, dir: Option<&Path>, needs_model: bool, out: &mut Output) -> Option<Self> {
        let is_chosen = |sniffer: &Sniffer| dir.is_none() && sniffer.name() == name.unwrap_or(Sniffer::STANDARD.name());
        let compiled = BUILT_IN.into_iter().find(is_chosen);
        if let Some(sniffer) = compiled.filter(|_| !needs_model) {
            return Some(Self { sniffer, model: None });
        }
        let model = Folder::new(dir, out)?.load_for_sniffing(name, out)?;
        Some(Self { sniffer: compiled.unwrap_or_else(|| interpret(&model)), model: Some(model) })
    }

    /// The usual extension of the type that has this name or alias.
    pub fn extension(&self, name: &str) -> Option<&str> {
        let Some(Profile { vocabulary, .. }) = &self.model else { return Essence::lookup(name)?.extension() };
        let (essence, entry) = vocabulary.lookup(name)?;
        entry.extension.as_deref().or(vocabulary.types[essence].extension.as_deref())
    }
}
