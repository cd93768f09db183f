//! The `mime-sniff` program.

mod accept;
mod audit;
mod batch;
mod explain;
mod folder;
mod formats;
mod identify;
mod json_text;
mod lines;
mod manual;
mod misplaced;
mod options;
mod output;
mod parse;
mod pasted;
mod paths;
mod pool;
mod profile;
mod reader;
mod responses;
mod rules;
mod sniff;
mod spool;
mod start;
mod tables;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use output::{Output, Status};

/// Tells which MIME type a browser computes for a file, by the WHATWG MIME Sniffing Standard
#[derive(Parser)]
#[command(name = "mime-sniff", version, after_help = manual::EXAMPLES, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, arg_required_else_help = true)]
#[command(before_help = manual::QUESTIONS, help_template = manual::HELP_TEMPLATE)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    sniff: sniff::Args,
}

// To define the options of all commands would take longer than to identify a file.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Tell what each file is, and whether it is what its sender claims
    Identify(identify::Args),
    /// Decide which uploads to take, and how to store and serve them
    Accept(accept::Args),
    /// Parse MIME types and print them normalized
    Parse(parse::Args),
    /// Answer JSON Lines from standard input, one line for each
    Batch(batch::Args),
    /// Tell whether the standard or a browser would load a file as active content
    Audit(audit::Args),
    /// Give the type, encoding and true format of each response in WARC, HAR or curl output
    Responses(responses::Args),
    /// List, check, compare and expand the signature tables
    Tables(tables::Args),
    /// Print a completion script for a shell
    Completions(manual::CompletionArgs),
    /// Print the man page
    Man,
}

fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| misplaced::with_tip(error, Cli::command()).exit());
    let mut out = Output::new();
    let result = match cli.command {
        None => sniff::run(&cli.sniff, &mut out),
        Some(Command::Identify(args)) => identify::run(&args, &mut out),
        Some(Command::Accept(args)) => accept::run(&args, &mut out),
        Some(Command::Parse(args)) => parse::run(&args, &mut out),
        Some(Command::Batch(args)) => batch::run(&args, &mut out),
        Some(Command::Audit(args)) => audit::run(&args, &mut out),
        Some(Command::Responses(args)) => responses::run(&args, &mut out),
        Some(Command::Tables(args)) => tables::run(&args, &mut out),
        Some(Command::Completions(args)) => manual::completions(&args, &mut out),
        Some(Command::Man) => manual::man(&mut out),
    };
    match out.finish(result) {
        Status::Fine => ExitCode::SUCCESS,
        Status::Found => ExitCode::from(1),
        Status::Failed => ExitCode::from(2),
    }
}
