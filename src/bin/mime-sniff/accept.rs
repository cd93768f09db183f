//! `mime-sniff accept`

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use mime_sniff::__private::Wanted;
use mime_sniff::{Accepted, Claim, Finding, Identifier, Policy, Reason, Refused};
use serde_json::{Map, Value, json};

use crate::formats::{self, Examined, Formats};
use crate::output::{Output, Status, path_json, path_text, printable};
use crate::paths::Paths;
use crate::reader::{Input, Job};
use crate::rules::Rules;

const EXAMPLES: &str = "\
Examples:
  mime-sniff accept --allow web-image --allow .pdf -r uploads
  mime-sniff accept --allow photo --max-bytes 10000000 --max-pixels 50000000 --refuse animated -
  mime-sniff accept --allow office --name report.docx --claimed application/msword --json tmp4711

Groups:
  web-image  the images that every browser shows, without SVG
  photo      those, and what phones, cameras and scanners make
  office     documents, sheets and slides, without the macro-enabled types

The findings are code, second-format, unread, cut, encrypted and animated. Exits with 1 if any file
is refused.";

#[derive(clap::Args)]
#[group(id = "accept")]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// A group such as web-image, an extension such as .pdf, a type, or a wildcard such as text/*; may be repeated
    #[arg(long, value_name = "TYPE", required = true)]
    allow: Vec<String>,
    /// Refuse a file that has more than N bytes, and read a pipe no further
    #[arg(long, value_name = "N", value_parser = limit, allow_negative_numbers = true)]
    max_bytes: Option<u64>,
    /// Refuse an image whose width times height is over N, or cannot be told; by default, only those over 16383 x 16383
    #[arg(long, value_name = "N", value_parser = limit, allow_negative_numbers = true)]
    max_pixels: Option<u64>,
    /// Let in files that have this finding; may be repeated
    #[arg(long, value_name = "FINDING", value_delimiter = ',')]
    permit: Vec<Finding>,
    /// Keep out files that have this finding; may be repeated
    #[arg(long, value_name = "FINDING", value_delimiter = ',')]
    refuse: Vec<Finding>,
    /// The name that the sender gave, in place of each file's own; '' for none
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    name: Option<String>,
    /// The type that the sender claims
    #[arg(long, value_name = "TYPE")]
    claimed: Option<String>,
    #[command(flatten)]
    formats: Formats,
    /// Print a line of JSON for each file, with the headers to serve it with
    #[arg(long)]
    json: bool,
    /// Show each step of the decision, and the file and the line of each rule
    #[arg(long)]
    explain: bool,
    /// Give headers under which a PDF opens in the browser's viewer
    #[arg(long, requires = "json")]
    preview: bool,
}

fn limit(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().map_err(|_| "give a whole number with no unit or separator, such as 10000000")
}

pub fn run(args: &Args, out: &mut Output) -> io::Result<()> {
    let Some((identifier, rules)) = args.formats.with_rules(args.explain, out) else { return Ok(()) };
    formats::check_claimed(args.claimed.as_deref(), out);
    let entries = formats::entries(&args.allow, out);
    let policy = match Policy::with_formats(identifier, &entries) {
        Ok(policy) => policy,
        Err(error) => {
            out.fail(format_args!("--allow `{}`: {}", entries[error.index()], error.cause()));
            return Ok(());
        }
    };
    let policy = args.permit.iter().copied().fold(policy, Policy::permit);
    let policy = args.refuse.iter().copied().fold(policy, Policy::refuse);
    let policy = args.max_bytes.into_iter().fold(policy, Policy::max_bytes);
    let policy = args.max_pixels.into_iter().fold(policy, Policy::max_pixels);
    let decide = |path: &Path, input| Decided::of(path, input, args, &policy, identifier);
    out.check(|out| args.paths.for_each(&decide, &mut Accepting { args, rules }, out))
}

struct Decided {
    decision: Result<Accepted, Refused>,
    /// The name that the sender claims.
    name: Option<String>,
    /// `None` for a file that is too large, of which only the start is read.
    examined: Option<Examined>,
}

impl Decided {
    /// This takes the steps of `Policy::accept_at` one by one, to keep what `--explain` and `--json` show of them.
    fn of(path: &Path, input: Input, args: &Args, policy: &Policy, identifier: Identifier) -> io::Result<Self> {
        let name = args.name.clone().or_else(|| formats::file_name(path).map(String::from));
        let claim = Claim::new().file_name(name.as_deref()).content_type(args.claimed.as_deref());
        let file = &mut *formats::whole_file(input);
        if let Err(too_large) = policy.check_size(&mut *file, claim)? {
            return Ok(Self { decision: Err(too_large), name, examined: None });
        }
        let examined = formats::examine(identifier, file, claim, Wanted::Findings)?;
        Ok(Self { decision: policy.decide(examined.inspection, claim), name, examined: Some(examined) })
    }

    fn explanation(&self, rules: &Rules) -> Vec<String> {
        let steps = self.examined.as_ref().map_or(&[][..], |examined| &examined.steps);
        let found = self.examined.as_ref().map(|examined| examined.inspection.format());
        [rules.steps(steps), rules.decision(found, self.name.as_deref(), self.decision.as_ref())].concat()
    }

    fn json(&self, preview: bool) -> Map<String, Value> {
        let (upload, refused) = (self.decision.as_ref().ok(), self.decision.as_ref().err());
        let format = self.decision.as_ref().map_or_else(Refused::format, Accepted::format);
        let inspection = self.examined.as_ref().map(|examined| examined.inspection);
        let mut object = Map::new();
        object.insert("accepted".into(), upload.is_some().into());
        object.insert("type".into(), format.as_str().into());
        object.insert("reason".into(), refused.map(|it| it.reason().as_str()).into());
        object.insert("message".into(), refused.map(ToString::to_string).into());
        object.insert("limit".into(), refused.and_then(Refused::limit).into());
        object.insert("file_name".into(), upload.map(Accepted::file_name).into());
        object.insert("headers".into(), upload.map(|it| headers(it, preview)).into());
        object.extend(formats::inspection_json(inspection));

        // A policy can find more than the bytes alone show: that text which is named as JSON is cut, or that a finding
        // which it refuses could not be ruled out.
        let has = |finding: &Finding| {
            inspection.is_some_and(|it| it.has(*finding))
                || upload.is_some_and(|it| it.has(*finding))
                || refused.is_some_and(|it| it.reason() == Reason::Finding(*finding))
        };
        object.insert("findings".into(), Finding::ALL.into_iter().filter(has).map(Finding::as_str).collect());
        if let Some(cause) = refused.and_then(Refused::cause) {
            object.insert("cause".into(), cause.as_str().into());
        }
        object
    }
}

struct Accepting<'a> {
    args: &'a Args,
    rules: Option<Rules>,
}

impl Job<Decided> for Accepting<'_> {
    fn visit(&mut self, path: &Path, decided: Decided, out: &mut Output) -> io::Result<()> {
        if decided.decision.is_err() {
            out.raise(Status::Found);
        }
        let explanation = self.rules.as_ref().map(|rules| decided.explanation(rules));
        if self.args.json {
            let mut object = path_json(path);
            object.extend(decided.json(self.args.preview));
            object.extend(explanation.map(|lines| ("explanation".into(), lines.into())));
            return out.json(&object.into());
        }
        let verdict = match &decided.decision {
            Ok(upload) => format!("accepted as {}, named {}", upload.format(), upload.file_name()),
            Err(refused) => format!("refused ({}): {refused}", refused.reason()),
        };
        writeln!(out, "{}: {}", path_text(path), printable(&verdict))?;
        explanation.into_iter().flatten().try_for_each(|line| writeln!(out, "  {}", printable(&line)))
    }

    /// Scripts pair the lines with their paths by position.
    fn unreadable(&mut self, path: &Path, cause: &str, out: &mut Output) -> io::Result<()> {
        if !self.args.json {
            return writeln!(out, "{}: error: {}", path_text(path), printable(cause));
        }
        let mut object = path_json(path);
        object.extend([("accepted".into(), false.into()), ("type".into(), ().into()), ("error".into(), cause.into())]);
        out.json(&object.into())
    }
}

fn headers(upload: &Accepted, preview: bool) -> Value {
    fn pair((name, value): (&str, impl Display)) -> Value {
        json!([name, value.to_string()])
    }
    if preview { upload.preview_headers().map(pair).collect() } else { upload.headers().map(pair).collect() }
}
