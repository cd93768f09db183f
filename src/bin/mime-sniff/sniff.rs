//! `mime-sniff PATH...`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mime_sniff::{Computed, Context, Metadata};

use crate::explain::explain;
use crate::options::{self, Group, Headers, Supplied};
use crate::output::{Output, Status, path_json, path_text, printable};
use crate::paths::Paths;
use crate::profile::{Names, Tables};
use crate::reader::{Input, Job};
use crate::start;

#[derive(clap::Args)]
#[group(id = "sniff")]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    headers: Headers,
    /// Which Content-Type counts when there are several
    #[arg(long, value_enum, default_value_t, ignore_case = true, value_name = "RULE")]
    supplied: Supplied,
    /// What the files are fetched for
    #[arg(long, value_parser = options::context(), default_value_t, ignore_case = true)]
    context: Context,
    /// The tables and algorithms to use; by default "standard", or the one that --dir names
    #[arg(long, value_parser = Names::and([]))]
    profile: Option<String>,
    /// Run the tables in this signatures folder, or in this one profile's folder, with no build
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// Leave out the path
    #[arg(short, long)]
    brief: bool,
    /// Print the type's usual file name extension instead of the type
    #[arg(long)]
    extension: bool,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Show the steps taken, and the matched bytes beside the row
    #[arg(long)]
    explain: bool,
    /// Exit with 1 if any type is in this group; may be repeated
    #[arg(long, value_enum, ignore_case = true, value_name = "GROUP", value_delimiter = ',')]
    fail_on: Vec<Group>,
}

pub fn run(args: &Args, out: &mut Output) -> io::Result<()> {
    let Some(tables) = Tables::choose(args.profile.as_deref(), args.dir.as_deref(), args.explain, out) else {
        return Ok(());
    };
    let headers = args.headers.list(out);
    if Metadata::from_headers(&headers).is_err() {
        out.warn("there is a Content-Encoding: the files are taken as already decoded");
    }
    args.supplied.with_metadata(&headers, |metadata| {
        let sniffing = Sniffing { args, tables: &tables, metadata: metadata.context(args.context) };
        let sniff_all =
            |out: &mut Output| args.paths.for_each(&|_, input| sniffing.examine(input), &mut { sniffing }, out);
        if args.fail_on.is_empty() { sniff_all(out) } else { out.check(sniff_all) }
    })
}

#[derive(Clone, Copy)]
struct Sniffing<'a> {
    args: &'a Args,
    tables: &'a Tables,
    metadata: Metadata<'a>,
}

/// The computed type, and the steps that led to it if they are asked for.
type Sniffed<'a> = (Computed<'a>, Option<Vec<String>>);

impl<'a> Sniffing<'a> {
    fn examine(&self, input: Input) -> io::Result<Sniffed<'a>> {
        let Self { args, tables: Tables { sniffer, model }, metadata } = *self;
        let header = start::read(input, sniffer.window(), |start| {
            let mut stream = sniffer.stream(metadata);
            stream.push(start);
            stream.decided().is_some()
        })?;
        let steps = model.as_ref().filter(|_| args.explain).map(|model| explain(model, *sniffer, metadata, &header));
        Ok((sniffer.compute(metadata, &header), steps))
    }
}

impl<'a> Job<Sniffed<'a>> for Sniffing<'a> {
    fn visit(&mut self, path: &Path, (computed, steps): Sniffed<'a>, out: &mut Output) -> io::Result<()> {
        let (args, found) = (self.args, computed.mime_type());
        if found.is_some_and(|found| args.fail_on.iter().any(|group| group.contains(found))) {
            out.raise(Status::Found);
        }
        let extension = || self.tables.extension(&found?.essence().to_string());

        if args.json {
            let mut object = path_json(path);
            object.insert("type".into(), found.map(|mime_type| mime_type.to_string()).into());
            object.insert("rule".into(), computed.rule().id().into());
            object.extend(args.extension.then(|| ("extension".into(), extension().into())));
            object.extend(steps.map(|steps| ("explanation".into(), steps.into())));
            return out.json(&object.into());
        }
        if !args.brief {
            write!(out, "{}: ", path_text(path))?;
        }
        match found {
            // The same placeholder as file(1) prints.
            _ if args.extension => writeln!(out, "{}", extension().unwrap_or("???")),
            Some(mime_type) => writeln!(out, "{}", printable(&mime_type.to_string())),
            None => writeln!(out, "undefined"),
        }?;
        steps.iter().flatten().try_for_each(|step| writeln!(out, "  {}", printable(step)))
    }
}
