//! The options that describe the request.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command};
use mime_sniff::browsers::{Destination, Request};

use crate::output::Output;

#[derive(clap::Args)]
pub struct RequestArgs {
    /// The URL that each file is served at, or its path; only the name at its end counts
    #[arg(long)]
    url: Option<String>,
    /// What a page asks for each file as; by default both a document and a classic script
    #[arg(long = "as", value_name = "DESTINATION", ignore_case = true, value_parser = destinations())]
    pub destination: Option<Destination>,
    /// The page that asks has another origin than the file; needs --as
    #[arg(long, requires = "destination")]
    cross_origin: bool,
}

fn destinations() -> impl TypedValueParser<Value = Destination> {
    Trimmed(PossibleValuesParser::new(Destination::ALL.map(Destination::as_str))).try_map(|name| name.parse())
}

impl RequestArgs {
    /// `None` if the URL is refused, which is reported.
    pub fn request(&self, out: &mut Output) -> Option<Request<'_>> {
        let request = Request::new().cross_origin(self.cross_origin);
        let request = self.destination.map_or(request, |destination| request.destination(destination));
        let Some(url) = &self.url else { return Some(request) };
        request.url(url).inspect_err(|error| out.fail(format_args!("--url '{url}': {error}"))).ok()
    }
}

/// A parser that ignores the spaces around a value, as after a comma.
#[derive(Clone)]
pub struct Trimmed<P>(pub P);

impl<P: TypedValueParser> TypedValueParser for Trimmed<P> {
    type Value = P::Value;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<P::Value, clap::Error> {
        self.0.parse_ref(command, arg, value.to_str().map_or(value, |text| text.trim().as_ref()))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}
