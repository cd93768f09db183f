//! `mime-sniff audit`

mod engines;
mod request;
mod table;

use std::io;
use std::path::Path;

use mime_sniff::browsers::{Audit, Browser, Request, Verdict};
use mime_sniff::{__private::Wanted, Identifier, Inspection};
use serde_json::{Value, json};

use crate::options::{Header, Headers};
use crate::output::{Output, Status, path_json, path_text};
use crate::paths::Paths;
use crate::reader::{Input, Job};
use crate::start;
use engines::{Engines, is_active_at_all, is_standard_only, names, verdicts};
use request::RequestArgs;
use table::Table;

const EXAMPLES: &str = "\
Examples:
  mime-sniff audit -r uploads                               served with no Content-Type
  mime-sniff audit -t text/plain --nosniff notes.txt        served with these headers
  mime-sniff audit -t text/plain --url /files/a.pdf a.pdf   served at this URL
  mime-sniff audit -t text/plain --as document notes.txt    only as a page, not as a script
  mime-sniff audit --engine chromium,firefox -r uploads     only these two count

Exits with 1 if the standard, Chromium, Firefox or WebKitGTK loads any file as HTML, XML or PDF, or
runs it as a classic script, or may. With --as, only that use counts.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(id = "audit")]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    headers: Headers,
    #[command(flatten)]
    request: RequestArgs,
    #[command(flatten)]
    engines: Engines,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut Output) -> io::Result<()> {
    let Some(request) = args.request.request(out) else { return Ok(()) };
    let table = Table::new(&args.engines, args.request.destination);
    let mut job = Auditing { args, request, headers: args.headers.list(out), table, warned: false };
    out.check(|out| args.paths.for_each(&read, &mut job, out))?;
    job.table.finish(out)
}

/// The start, which decides the verdicts, and what the file is, which decides its safe headers. A pipe is known by its
/// start alone, since it may never end.
fn read(_: &Path, input: Input) -> io::Result<(Vec<u8>, Inspection)> {
    let identifier = Identifier::BUILT_IN;
    let whole = match &input {
        Input::File(file) => Some(identifier.examine_reader(file, &mut Wanted::Charset)?),
        Input::Slow(_) => None,
    };
    let start = start::read(input, Audit::window(), |_| false)?;
    let inspection = whole.unwrap_or_else(|| identifier.examine(&start, &mut Wanted::Charset));
    Ok((start, inspection))
}

struct Auditing<'a> {
    args: &'a Args,
    request: Request<'a>,
    headers: Vec<Header>,
    table: Table<'a>,
    warned: bool,
}

impl Job<(Vec<u8>, Inspection)> for Auditing<'_> {
    fn visit(&mut self, path: &Path, (body, inspection): (Vec<u8>, Inspection), out: &mut Output) -> io::Result<()> {
        let (audit, engines) = (Audit::judge(self.request, &self.headers, Some(&body), inspection), &self.args.engines);
        if engines.any(&audit, is_active_at_all) {
            out.raise(Status::Found);
        } else if !self.warned && engines.any(&audit, Verdict::depends_on_url) && self.is_active_by_name(path, &body) {
            self.warned = true;
            out.warn(format_args!(
                "{}: may be active if its URL ends in this name; give the URL with --url, or send \
                 X-Content-Type-Options: nosniff and Content-Disposition: attachment",
                path_text(path)
            ));
        }
        if self.args.json { out.json(&describe(path, &audit, self.args)) } else { self.table.add(path, &audit, out) }
    }

    fn before_wait(&mut self, out: &mut Output) -> io::Result<()> {
        self.table.write_page(out)
    }
}

impl Auditing<'_> {
    /// A file's name so often ends its URL that this earns a warning.
    fn is_active_by_name(&self, path: &Path, body: &[u8]) -> bool {
        let Some(extension) = path.extension() else { return false };
        self.request.url(&format!("/file.{}", extension.display())).is_ok_and(|request| {
            self.args.engines.any(&Audit::for_request(request, &self.headers, body), Verdict::is_active)
        })
    }
}

fn describe(path: &Path, audit: &Audit<'_>, args: &Args) -> Value {
    let engines = &args.engines;
    let is_active = engines.any(audit, is_active_at_all);
    let mut object = path_json(path);
    object.insert("active".into(), is_active.into());
    object.insert("standard_only".into(), is_standard_only(audit).into());
    object.insert("depends_on_url".into(), (!is_active && engines.any(audit, Verdict::depends_on_url)).into());
    if args.request.destination.is_none() {
        let running = names().zip(verdicts(audit)).filter(|(_, verdict)| verdict.runs_as_script());
        object.insert("runs_as_script".into(), running.map(|(name, _)| name).collect());
    }
    object.insert("standard".into(), describe_verdict(audit.standard()));
    for browser in Browser::all() {
        let verdict = audit.browser(browser);
        let mut described = describe_verdict(verdict);
        described["version"] = browser.version().into();
        described["depends_on_url"] = verdict.depends_on_url().into();
        described["may_open_after_download"] = verdict.may_open_after_download().into();
        object.insert(browser.name().into(), described);
    }
    let safe_headers = is_active.then(|| audit.safe_headers().collect::<Vec<_>>());
    object.insert("safe_headers".into(), json!(safe_headers));
    object.into()
}

fn describe_verdict(verdict: Verdict<'_>) -> Value {
    json!({
        "type": verdict.computed_type().to_string(),
        "rule": verdict.rule(),
        "active": verdict.is_active(),
        "loads_as": verdict.loads_as().as_str(),
    })
}
