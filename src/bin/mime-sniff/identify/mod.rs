//! `mime-sniff identify`

mod summary;

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use mime_sniff::__private::Wanted;
use mime_sniff::{Agreement, AllowList, Charset, Claim, Identifier, Inspection, Policy, Refused};

use crate::formats::{self, Examined, Formats};
use crate::output::{Output, Status, path_json, path_text, printable};
use crate::paths::Paths;
use crate::reader::Job;
use crate::rules::Rules;
use summary::Summary;

const EXAMPLES: &str = "\
Examples:
  mime-sniff identify -r uploads                          what each file is
  mime-sniff identify -r --mismatches uploads             list those that are not what their names say
  mime-sniff identify -r --summary uploads                count the files of each format
  mime-sniff identify --claimed image/png file            fail if it is something else

The answer is not what a browser computes, and so is not a safe Content-Type by itself. To decide on
uploads, see `mime-sniff accept`.";

#[derive(clap::Args)]
#[group(id = "identify")]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// The type that the sender claims; exit with 1 if a file contradicts it
    #[arg(long, value_name = "TYPE")]
    claimed: Option<String>,
    /// Take each file's name as a claim too
    #[arg(long)]
    check_name: bool,
    /// Check each file's name, and print only the files that fail a check
    #[arg(long)]
    mismatches: bool,
    /// Take this name as a claim, in place of each file's own
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    name: Option<String>,
    /// Exit with 1 if `accept` would refuse a file with this group, type or extension; may be repeated
    #[arg(long, value_name = "TYPE")]
    allow: Vec<String>,
    #[command(flatten)]
    formats: Formats,
    /// Leave out the path
    #[arg(short, long)]
    brief: bool,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Count the files of each format, in place of a line for each file
    #[arg(long)]
    summary: bool,
    /// Print what people call the format, and not its type
    #[arg(long, conflicts_with_all = ["mime", "mime_encoding", "extension"])]
    description: bool,
    /// Show each format on the way, the rule that showed it with its line, and the last one's source
    #[arg(long)]
    explain: bool,
    /// As for file(1): print the type with its charset
    #[arg(short = 'i', long)]
    mime: bool,
    /// As for file(1): print the charset, and the type only with --mime-type
    #[arg(long)]
    mime_encoding: bool,
    /// As for file(1): print the format's extensions, and not its type
    #[arg(long, conflicts_with_all = ["mime", "mime_encoding"])]
    extension: bool,
    /// As for file(1); the type is what is printed by default
    #[arg(long)]
    mime_type: bool,
    /// As for file(1); links to files are always followed
    #[arg(short = 'L', long)]
    dereference: bool,
}

pub fn run(args: &Args, out: &mut Output) -> io::Result<()> {
    let Some((identifier, rules)) = args.formats.with_rules(args.explain, out) else { return Ok(()) };
    formats::check_claimed(args.claimed.as_deref(), out);
    let Some(policy) = policy(&args.allow, identifier, out) else { return Ok(()) };

    let examine = |path: &Path, input| {
        let name = args.claimed_name(path);
        formats::examine(identifier, &mut *formats::whole_file(input), args.claim(name.as_deref()), args.wanted())
    };
    let identify_all = |out: &mut Output| {
        let mut job = Identifying { args, policy, rules, summary: Summary::default(), has_printed: false };
        args.paths.for_each(&examine, &mut job, out)?;
        job.finish(out)
    };
    if args.is_check() { out.check(identify_all) } else { identify_all(out) }
}

impl Args {
    fn checks_own_name(&self) -> bool {
        self.check_name || self.mismatches
    }

    fn claimed_name<'a>(&'a self, path: &'a Path) -> Option<Cow<'a, str>> {
        self.name.as_deref().map(Cow::from).or_else(|| formats::file_name(path).filter(|_| self.checks_own_name()))
    }

    fn claim<'a>(&'a self, name: Option<&'a str>) -> Claim<'a> {
        Claim::new().content_type(self.claimed.as_deref()).file_name(name)
    }

    fn has_claim(&self) -> bool {
        self.claimed.is_some() || self.checks_own_name() || self.name.is_some()
    }

    fn is_check(&self) -> bool {
        self.has_claim() || !self.allow.is_empty()
    }

    fn prints_every_path(&self) -> bool {
        !self.mismatches && !self.summary
    }

    /// Findings and charsets take more reading than the format does.
    fn wanted(&self) -> Wanted {
        let prints_files = self.mismatches || !self.summary;
        if !self.allow.is_empty() || (prints_files && self.json) {
            Wanted::Findings
        } else if prints_files && (self.mime || self.mime_encoding) {
            Wanted::Charset
        } else {
            Wanted::Format
        }
    }
}

/// `None` if an entry is malformed. A type that names no format only gets a warning, and with no other entry there is no
/// policy.
fn policy(allow: &[String], identifier: Identifier, out: &mut Output) -> Option<Option<Policy>> {
    let mut known = Vec::new();
    for entry in formats::entries(allow, out) {
        match Policy::with_formats(identifier, [entry]) {
            Ok(_) => known.push(entry),
            Err(error) if AllowList::new(&[entry]).is_ok() => {
                out.warn(format_args!("--allow `{entry}`: {}", error.cause()))
            }
            Err(error) => {
                out.fail(format_args!("--allow `{entry}`: {}", error.cause()));
                return None;
            }
        }
    }
    Some(Policy::with_formats(identifier, known).ok())
}

struct Identifying<'a> {
    args: &'a Args,
    policy: Option<Policy>,
    rules: Option<Rules>,
    summary: Summary,
    has_printed: bool,
}

impl Job<Examined> for Identifying<'_> {
    fn visit(&mut self, path: &Path, Examined { inspection, steps }: Examined, out: &mut Output) -> io::Result<()> {
        let (args, format) = (self.args, inspection.format());
        let name = args.claimed_name(path);
        let claim = args.claim(name.as_deref());
        let agreement = args.has_claim().then(|| format.check(claim));
        let refused = self.policy.as_ref().and_then(|policy| policy.decide(inspection, claim).err());
        // A list that names no format gives no policy, and admits nothing.
        let is_allowed = (!args.allow.is_empty()).then_some(self.policy.is_some() && refused.is_none());
        let is_mismatch = agreement == Some(Agreement::Contradicts) || is_allowed == Some(false);
        if is_mismatch {
            out.raise(Status::Found);
        }
        if args.summary {
            self.summary.add(format, is_mismatch);
        }
        let is_printed = args.prints_every_path() || (args.mismatches && is_mismatch);
        if !is_printed {
            return Ok(());
        }
        self.has_printed = true;
        let explanation = self.rules.as_ref().map(|rules| [rules.steps(&steps), rules.sources(&steps)].concat());

        if args.json {
            let mut object = path_json(path);
            object.insert("type".into(), format.as_str().into());
            object.insert("description".into(), format.description().into());
            object.insert("extensions".into(), format.extensions().into());
            object.insert("rule".into(), steps.last().map(|&(format, why)| why.rule(format)).into());
            object.insert("can_run_code".into(), format.can_run_code().into());
            object.extend(formats::inspection_json(Some(inspection)));
            object.extend(agreement.map(|agreement| ("agreement".into(), agreement.as_str().into())));
            object.extend(agreement.map(|_| ("refined".into(), format.refine(claim).as_str().into())));
            if let Some(is_allowed) = is_allowed {
                object.insert("allowed".into(), is_allowed.into());
                object.insert("reason".into(), refused.map(|it| it.reason().as_str()).into());
                object.insert("limit".into(), refused.as_ref().and_then(Refused::limit).into());
            }
            object.extend(explanation.map(|lines| ("explanation".into(), lines.into())));
            return out.json(&object.into());
        }
        let verdicts: Vec<_> = agreement
            .map(Agreement::as_str)
            .into_iter()
            .chain((is_allowed == Some(false)).then_some("not allowed"))
            .collect();
        let verdicts = if verdicts.is_empty() { String::new() } else { format!(" ({})", verdicts.join(", ")) };
        self.line(path, format_args!("{}{verdicts}", self.answer(inspection)), out)?;
        explanation.into_iter().flatten().try_for_each(|line| writeln!(out, "  {}", printable(&line)))
    }

    /// Where every path gets a line, scripts pair the two by position.
    fn unreadable(&mut self, path: &Path, cause: &str, out: &mut Output) -> io::Result<()> {
        self.summary.unreadable += 1;
        if !self.args.prints_every_path() {
            return Ok(());
        }
        if !self.args.json {
            return self.line(path, format_args!("error: {}", printable(cause)), out);
        }
        let mut object = path_json(path);
        object.extend([("type".into(), ().into()), ("error".into(), cause.into())]);
        out.json(&object.into())
    }
}

impl Identifying<'_> {
    fn finish(&self, out: &mut Output) -> io::Result<()> {
        match self.args {
            Args { summary: false, .. } => Ok(()),
            Args { json: true, .. } => self.summary.write_json(self.args.is_check(), out),
            _ => {
                if self.has_printed {
                    writeln!(out)?;
                }
                self.summary.write_table(self.args.is_check(), out)
            }
        }
    }

    /// The answer has the form that file(1) gives it under the same options.
    fn answer(&self, inspection: Inspection) -> String {
        let format = inspection.format();
        match self.args {
            Args { description: true, .. } => printable(format.description()),
            Args { extension: true, .. } if format.extensions().is_empty() => "???".into(),
            Args { extension: true, .. } => format.extensions().join("/"),
            Args { mime: true, .. } | Args { mime_type: true, mime_encoding: true, .. } => {
                format!("{format}; charset={}", charset_name(inspection))
            }
            Args { mime_encoding: true, .. } => charset_name(inspection),
            _ => format.to_string(),
        }
    }

    fn line(&self, path: &Path, answer: std::fmt::Arguments<'_>, out: &mut Output) -> io::Result<()> {
        if self.args.brief { writeln!(out, "{answer}") } else { writeln!(out, "{}: {answer}", path_text(path)) }
    }
}

/// A name that `iconv -f` takes, or else one of the two words that file(1) has for a lack of one.
fn charset_name(inspection: Inspection) -> String {
    let otherwise = if inspection.format().is_text() { "unknown-8bit" } else { "binary" };
    inspection.charset().and_then(Charset::from_name).map_or(otherwise, Charset::decoder_name).to_lowercase()
}
