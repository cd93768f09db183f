//! `mime-sniff batch`

mod json;
mod request;

use std::io::{self, Write};
use std::path::PathBuf;

use mime_sniff::browsers::Browser;
use mime_sniff::{Context, Sniffer, encoding};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::lines::Lines;
use crate::options::Supplied;
use crate::output::{Output, Status, write_json};
use crate::profile::{Names, Tables};
use request::Request;

const LINE_LIMIT: usize = 16 << 20;

const EXAMPLE: &str = r#"Example:
  $ echo '{"headers": [["Content-Type", "image/gif"]], "body_hex": "ffd8ffe0"}' | mime-sniff batch
  {"type":"image/jpeg","rule":"jpeg","supplied":"image/gif","encoding":null,"encoding_source":null}

"headers" and "context" are optional, "body_base64" may stand for "body_hex", and an "id" is repeated.
A bad line gets {"error": "..."}, and the run goes on."#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    /// The tables and algorithms to use, or a browser to model; by default "standard", or the one that --dir names
    #[arg(long, value_parser = Names::and(Browser::all().map(Browser::name)))]
    profile: Option<String>,
    /// Run the tables in this signatures folder, or in this one profile's folder, with no build
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// Which Content-Type counts when there are several; a browser has its own rule
    #[arg(long, value_enum, default_value_t, ignore_case = true, value_name = "RULE")]
    supplied: Supplied,
}

#[derive(Clone, Copy)]
enum Judge {
    Profile(Sniffer),
    Browser(Browser),
}

pub fn run(args: &Args, out: &mut Output) -> io::Result<()> {
    let (name, dir) = (args.profile.as_deref(), args.dir.as_deref());
    let browser = Browser::all().find(|browser| dir.is_none() && name == Some(browser.name())).map(Judge::Browser);
    let profile = || Tables::choose(name, dir, false, out).map(|tables| Judge::Profile(tables.sniffer));
    let Some(judge) = browser.or_else(profile) else { return Ok(()) };

    let mut lines = Lines::new(io::stdin(), b'\n', LINE_LIMIT);
    // A file of a million lines makes the same mistake a million times.
    let mut reported = Vec::new();
    loop {
        // A program that waits for each answer before it asks again must get it.
        if lines.would_wait() {
            out.flush()?;
        }
        let mut request = Request::default();
        let read = match lines.next() {
            Ok(None) => return Ok(()),
            // Answered, to keep the lines in step, but files often end with one, so no failure.
            Ok(Some(Ok(line))) if line.trim_ascii().is_empty() => {
                out.json(&json!({"error": format!("line {}: the line is empty", lines.number)}))?;
                continue;
            }
            Ok(Some(Ok(line))) => request.read(line),
            Ok(Some(Err(_))) => {
                Err(format!("longer than the limit of {} MiB; only the start of a body is needed", LINE_LIMIT >> 20))
            }
            Err(error) => {
                out.fail(format_args!("standard input: {error}"));
                return Ok(());
            }
        };
        for (kind, hint) in &request.hints {
            if !reported.contains(kind) {
                reported.push(*kind);
                out.warn(format_args!("line {}: {hint} (said only once)", lines.number));
            }
        }
        let answer = read.and_then(|()| answer(judge, args.supplied, &request)).unwrap_or_else(|cause| {
            out.raise(Status::Failed);
            json!({"error": format!("line {}: {cause}", lines.number)})
        });
        write_answer(&answer, request.id.as_deref(), out)?;
    }
}

/// The id is repeated as text, since a `Value` would round a long number.
fn write_answer(answer: &Value, id: Option<&RawValue>, out: &mut Output) -> io::Result<()> {
    let Some(id) = id else { return out.json(answer) };
    // A tab or a CR can stand only between tokens, where `write_json` must not escape it.
    let id = id.get().replace(['\t', '\r'], " ");
    write_json(format_args!("{{\"id\":{id},{}", &answer.to_string()[1..]), out)
}

fn answer(judge: Judge, supplied: Supplied, request: &Request) -> Result<Value, String> {
    match (judge, request.context) {
        (Judge::Profile(sniffer), _) => Ok(compute(sniffer, supplied, request)),
        (Judge::Browser(browser), Context::Browsing) => {
            let verdict = browser.navigate(request.headers.iter(), &request.body);
            Ok(json!({"type": verdict.computed_type().to_string(), "rule": verdict.rule()}))
        }
        (Judge::Browser(browser), _) => Err(format!("{} is modelled in the browsing context only", browser.name())),
    }
}

fn compute(sniffer: Sniffer, supplied: Supplied, request: &Request) -> Value {
    supplied.with_metadata(request.headers.iter(), |metadata| {
        let metadata = metadata.context(request.context);
        let computed = sniffer.compute(metadata, &request.body);
        let encoding = encoding::determine(computed, &request.body);
        json!({
            "type": computed.mime_type().map(|mime_type| mime_type.to_string()),
            "rule": computed.rule().id(),
            "supplied": computed.supplied().map(|mime_type| mime_type.to_string()),
            "encoding": encoding.map(|encoding| encoding.name()),
            "encoding_source": encoding.map(|encoding| encoding.source().as_str()),
        })
    })
}
