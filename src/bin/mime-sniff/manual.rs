//! `mime-sniff completions` and `mime-sniff man`, and the examples in `--help`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;

use crate::Cli;
use crate::output::Output;

/// The questions take up the first screen, and all that is for fewer users follows.
pub const HELP_TEMPLATE: &str = "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

pub const QUESTIONS: &str = "\
What will a browser make of this file?
  mime-sniff -r uploads                            the type of each file in a folder
  mime-sniff -t image/gif --explain photo.gif      why a browser computes what it does

What is this file, and is it what its sender claims?
  mime-sniff identify report.docx                  its true format
  mime-sniff identify -r --mismatches uploads      the files whose names are false
  mime-sniff identify -r --summary uploads         how many files have each format

May I take this upload, and how do I store and serve it?
  mime-sniff accept -r --allow web-image uploads   fail if any is not a whole, harmless image
  mime-sniff accept --allow .pdf --json scan.pdf   its safe name, and the headers to send

The options of the first are below. For the others, run `mime-sniff help identify` or
`mime-sniff help accept`.";

pub const EXAMPLES: &str = "\
Examples:
  mime-sniff --profile extended --extension blob   today's formats, and their extensions
  mime-sniff --dir my-tables file                  try tables of your own, with no build
  mime-sniff audit -t text/plain --nosniff file    would a browser run it?
  mime-sniff responses --summary crawl.warc.gz     what a crawl's servers mislabelled
  mime-sniff tables diff standard mimesniff.bs     hold the tables against the standard

Exit status:
  0  fine
  1  a check found something
  2  bad usage, or an input could not be read";

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mime-sniff completions bash > ~/.local/share/bash-completion/completions/mime-sniff"
)]
pub struct CompletionArgs {
    /// The shell
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn completions(args: &CompletionArgs, out: &mut Output) -> io::Result<()> {
    // The generator panics if its writer fails, as a closed pipe would.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "mime-sniff", &mut script);
    out.write_all(&script)
}

/// One page for the program and all its commands.
pub fn man(out: &mut Output) -> io::Result<()> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    as_written("DESCRIPTION", QUESTIONS, out)?;
    page.render_options_section(out)?;
    commands(&command, out)?;
    as_written("EXAMPLES", EXAMPLES.trim_start_matches("Examples:\n"), out)
}

/// A section that keeps its lines and columns.
fn as_written(title: &str, text: &str, out: &mut Output) -> io::Result<()> {
    writeln!(out, ".SH {title}\n.nf\n{}\n.fi", text.replace('-', "\\-"))
}

fn commands(parent: &clap::Command, out: &mut Output) -> io::Result<()> {
    for command in parent.get_subcommands() {
        let mut options = Vec::new();
        Man::new(command.clone()).render_options_section(&mut options)?;
        let (name, about) = (command.get_bin_name().unwrap_or_default(), command.get_about().unwrap_or_default());
        let heading = format!(".SH \"{}\"\n{about}", name.to_uppercase());
        write!(out, "{}", String::from_utf8_lossy(&options).replacen(".SH OPTIONS", &heading, 1))?;
        commands(command, out)?;
    }
    Ok(())
}
