//! `mime-sniff tables`

mod apply;
mod check;
mod describe;
mod diff;
mod edit;
mod examples;
mod list;
mod notes;
mod review;
pub mod show;
mod spec;
mod standard;
mod unlisted;

use std::io::{self, Write};
use std::path::PathBuf;

use mime_sniff::codegen::emit;

use crate::folder::Folder;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  mime-sniff tables list --group scriptable               which rows can give a scriptable type?
  mime-sniff tables check --dir signatures                check edited tables, with no rebuild
  mime-sniff tables examples --out examples               an input for each row
  mime-sniff tables diff built-in signatures              what do my edits change?
  mime-sniff tables diff standard mimesniff.bs            what has the standard changed?
  mime-sniff tables apply --dir signatures mimesniff.bs   make those changes to the tables
  mime-sniff tables expand --profile html5-2007           read the generated matcher";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// Use this signatures folder, or this one profile's folder, instead of the built-in tables
    #[arg(long, global = true, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show every row in match order, with the groups, the byte classes and any formats
    List(list::Args),
    /// Validate as the build does, and note overlapping and weak rows
    Check(check::Args),
    /// Write, for each row and each match, a small input that it decides
    Examples(examples::Args),
    /// Compare two folders, profiles or editions of the standard: the tables, and each section's prose
    Diff(diff::Args),
    /// Edit the tables in --dir to agree with the standard's source, and list the prose that changed
    Apply(standard::Args),
    /// Record in --dir that sections of the standard's source have been read and implemented
    Review(review::Args),
    /// Print the generated Rust
    Expand(Choice),
}

#[derive(clap::Args)]
struct Choice {
    /// The profile; by default "standard", or the one that --dir names. `check` validates all by default
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
}

pub fn run(args: &Args, out: &mut Output) -> io::Result<()> {
    let Some(folder) = Folder::new(args.dir.as_deref(), out) else { return Ok(()) };
    match &args.command {
        Command::List(args) => list::run(args, &folder, out),
        Command::Check(args) => check::run(args, &folder, out),
        Command::Examples(args) => examples::run(args, &folder, out),
        Command::Diff(args) => diff::run(args, &folder, out),
        Command::Apply(args) => apply::run(args, &folder, out),
        Command::Review(args) => review::run(args, &folder, out),
        Command::Expand(choice) => expand(choice.profile.as_deref(), &folder, out),
    }
}

fn expand(name: Option<&str>, folder: &Folder, out: &mut Output) -> io::Result<()> {
    let Some(profile) = folder.load(name, out) else { return Ok(()) };
    let (mut code, vocabulary) =
        (emit::downstream(&profile, &mime_sniff::codegen::active_types()), &profile.vocabulary);
    if vocabulary.added_types.is_empty() {
        code.extend([emit::types(vocabulary), emit::groups_and_classes(vocabulary)]);
    }
    let file = syn::parse2(code).expect("the generator writes Rust");
    out.write_all(prettyplease::unparse(&file).as_bytes())
}
