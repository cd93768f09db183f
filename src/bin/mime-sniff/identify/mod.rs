//! `mime-sniff identify`

mod reason;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mime_sniff::__private::tree::Reason;
use mime_sniff::codegen::tables::load::Loader;
use mime_sniff::codegen::tables::model::IDENTIFY;
use mime_sniff::codegen::tables::tree::Tree;
use mime_sniff::codegen::{built_in, interpret_formats};
use mime_sniff::{Agreement, AllowList, Claim, Format, Identifier, MimeType};

use self::reason::Specs;
use crate::folder::Folder;
use crate::output::{Output, Status, path_json, path_text, printable};
use crate::pasted;
use crate::paths::Paths;
use crate::reader::{Input, Job};
use crate::spool::Spool;

const EXAMPLES: &str = "\
Examples:
  mime-sniff identify -r uploads                          what each file is
  mime-sniff identify -r --check-name uploads             fail if any is not what its name says
  mime-sniff identify --claimed image/png file            fail if it is something else
  mime-sniff identify --allow 'image/*' --allow application/pdf file

The answer is not what a browser computes, and so is not a safe Content-Type by itself.";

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
    /// Exit with 1 if a file has another format; may be repeated, and type/* admits none that can run code
    #[arg(long, value_name = "TYPE", value_delimiter = ',')]
    allow: Vec<String>,
    /// Add the rows and formats in this folder, with no build
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// The profile in that folder, if it has several
    #[arg(long, value_name = "NAME", requires = "dir")]
    profile: Option<String>,
    /// Leave out the path
    #[arg(short, long)]
    brief: bool,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Show each format on the way, what showed it, and the last one's source
    #[arg(long)]
    explain: bool,
    /// As for file(1); the type is always what is printed
    #[arg(long)]
    mime_type: bool,
    /// As for file(1); links to files are always followed
    #[arg(short = 'L', long)]
    dereference: bool,
}

pub fn run(args: &Args, out: &mut Output) -> io::Result<()> {
    let Some((identifier, specs)) = choose(args, out) else { return Ok(()) };
    let allowed = match check_types(args, identifier, out) {
        Ok(allowed) => allowed,
        Err(cause) => {
            out.fail(cause);
            return Ok(());
        }
    };
    let identify_all = |out: &mut Output| {
        args.paths.for_each(&|input| trace(identifier, input), &mut Identifying { args, allowed, specs: &specs }, out)
    };
    if args.claimed.is_some() || args.check_name || allowed.is_some() {
        out.check(identify_all)
    } else {
        identify_all(out)
    }
}

/// A profile that has no formats adds its rows to the built-in ones.
fn choose(args: &Args, out: &mut Output) -> Option<(Identifier, Specs)> {
    let ours = || Loader::new(&built_in(), built_in()).profile(&built_in().join(IDENTIFY));
    let Some(dir) = &args.dir else {
        let specs = if args.explain { Specs::of(&Tree::new(&ours()?, None)) } else { Specs::default() };
        return Some((Identifier::BUILT_IN, specs));
    };
    let folder = Folder::new(Some(dir), out)?;
    let has_formats = folder.profiles.iter().any(|profile| profile.file_name() == IDENTIFY);
    let profile = folder.load(args.profile.as_deref().or(has_formats.then_some(IDENTIFY)), out)?;
    let (profile, more) = if profile.settings.formats.is_some() { (profile, None) } else { (ours()?, Some(profile)) };
    let tree = Tree::new(&profile, more.as_ref());
    Some((interpret_formats(&tree), Specs::of(&tree)))
}

/// A mistyped type would fail every file, with no hint of why.
fn check_types<'a>(
    args: &'a Args,
    identifier: Identifier,
    out: &mut Output,
) -> Result<Option<AllowList<'a, String>>, String> {
    if let Some(claimed) = args.claimed.as_ref().filter(|claimed| !claimed.trim().is_empty()) {
        if let Some(mistake) = pasted::header(b"Content-Type", claimed.as_bytes()) {
            out.warn(format_args!("--claimed: {}; give the type alone", mistake.cause));
        } else if let Err(error) = MimeType::parse(claimed) {
            out.warn(format_args!("--claimed `{claimed}`: {error}"));
        }
    }
    let list =
        AllowList::new(&args.allow).map_err(|error| format!("--allow `{}`: {error}", args.allow[error.index()]))?;
    for entry in args.allow.iter().filter_map(|entry| MimeType::parse(entry).ok()) {
        if entry.subtype() != "*" && identifier.format_named(&entry.essence().to_string()).is_none() {
            out.warn(format_args!(
                "--allow: no format is named `{}`; `tables list --profile identify` has them",
                entry.essence()
            ));
        }
    }
    Ok((!args.allow.is_empty()).then_some(list))
}

/// A file's format, and each step on the way to it.
type Trace = (Format, Vec<(Format, Reason)>);

fn trace(identifier: Identifier, input: Input) -> io::Result<Trace> {
    let mut steps = Vec::new();
    let mut note = |format, reason| steps.push((format, reason));
    let format = match input {
        Input::File(file) => identifier.trace(file, &mut note),
        Input::Slow(mut pipe) => identifier.trace(Spool::new(&mut pipe), &mut note),
    }?;
    Ok((format, steps))
}

struct Identifying<'a> {
    args: &'a Args,
    allowed: Option<AllowList<'a, String>>,
    specs: &'a Specs,
}

impl Job<Trace> for Identifying<'_> {
    fn visit(&mut self, path: &Path, (format, steps): Trace, out: &mut Output) -> io::Result<()> {
        let args = self.args;
        let name = path.file_name().filter(|_| args.check_name).map(|name| name.to_string_lossy());
        let claim = Claim::new().content_type(args.claimed.as_deref()).file_name(name.as_deref());
        let agreement = (args.claimed.is_some() || args.check_name).then(|| format.check(claim));
        let is_allowed = self.allowed.map(|list| list.allows(format));
        if agreement == Some(Agreement::Contradicts) || is_allowed == Some(false) {
            out.raise(Status::Found);
        }
        let explanation = args.explain.then(|| reason::explain(&steps, self.specs));

        if args.json {
            let mut object = path_json(path);
            object.insert("type".into(), format.as_str().into());
            object.insert("description".into(), format.description().into());
            object.insert("extensions".into(), format.extensions().into());
            object.insert("rule".into(), steps.last().map(|&(_, why)| reason::rule(why)).into());
            object.insert("can_run_code".into(), format.can_run_code().into());
            object.extend(agreement.map(|agreement| ("agreement".into(), agreement.as_str().into())));
            object.extend(is_allowed.map(|is_allowed| ("allowed".into(), is_allowed.into())));
            object.extend(explanation.map(|lines| ("explanation".into(), lines.into())));
            return out.json(&object.into());
        }
        let verdicts: Vec<_> = agreement
            .map(Agreement::as_str)
            .into_iter()
            .chain((is_allowed == Some(false)).then_some("not allowed"))
            .collect();
        let verdicts = if verdicts.is_empty() { String::new() } else { format!(" ({})", verdicts.join(", ")) };
        self.line(path, format_args!("{format}{verdicts}"), out)?;
        explanation.into_iter().flatten().try_for_each(|line| writeln!(out, "  {}", printable(&line)))
    }

    /// Scripts pair the lines with their paths by position.
    fn unreadable(&mut self, path: &Path, cause: &str, out: &mut Output) -> io::Result<()> {
        if !self.args.json {
            return self.line(path, format_args!("error: {}", printable(cause)), out);
        }
        let mut object = path_json(path);
        object.extend([("type".into(), ().into()), ("error".into(), cause.into())]);
        out.json(&object.into())
    }
}

impl Identifying<'_> {
    fn line(&self, path: &Path, answer: std::fmt::Arguments<'_>, out: &mut Output) -> io::Result<()> {
        if self.args.brief { writeln!(out, "{answer}") } else { writeln!(out, "{}: {answer}", path_text(path)) }
    }
}
