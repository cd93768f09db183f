//! `mime-sniff responses`
//!
//! `formats` finds the responses in an `input`, `body` decodes them within the file's `budget`, `answer`
//! judges them, and `report` makes lines of the answers. This file prints those in the order of the files.

mod answer;
mod body;
mod budget;
mod formats;
mod gzip;
mod head;
mod input;
mod report;

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{HumanBytes, HumanCount};
use tempfile::SpooledTempFile;

use crate::output::{Output, printable};
use crate::paths::Paths;
use crate::reader::{Input, Job};
use report::summary::Summary;
use report::{Event, Options, Report};

/// The bytes of a recording that stay in memory. The rest waits in a temporary file.
const IN_MEMORY: usize = 1 << 20;

const EXAMPLES: &str = "\
Examples:
  mime-sniff responses --summary crawl/*.warc.gz         what is mislabelled, and how often
  mime-sniff responses --json site.har                   a line of JSON for each response
  curl -siL https://example.com | mime-sniff responses -

Files may be WARC, HAR or the output of curl -i, plain or gzipped. A damaged record is reported with
its offset, the rest are read, and the exit status is 2.";

#[derive(clap::Args)]
#[group(id = "responses")]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args, out: &mut Output) -> io::Result<()> {
    let (options, is_parallel, is_closed) = (args.options, args.paths.threads() > 1, &AtomicBool::new(false));
    let examine = |path: &Path, input| match input {
        Input::File(file) if is_parallel => Recording::of(path, file, options, is_closed).map(Found::Recorded),
        Input::File(file) => Ok(Found::Unread(Box::new(file))),
        Input::Slow(pipe) => Ok(Found::Unread(pipe)),
    };
    let mut printer = Printer { options, is_closed, summary: Summary::default(), responses: 0, bytes: 0 };
    args.paths.for_each_long(&examine, &mut printer, out)?;
    if options.summary { printer.summary.write(options.json, out) } else { Ok(()) }
}

enum Found {
    /// No other file is being read, so the answers are printed as they come.
    Unread(Box<dyn Read + Send>),
    Recorded(Recording),
}

/// Reads a file, until it ends or `take` fails for one of its events.
fn read(
    path: &Path,
    mut file: impl Read,
    options: Options,
    take: impl FnMut(Event) -> io::Result<()>,
) -> io::Result<Summary> {
    let take = RefCell::new(take);
    let report = Report::new(path, options, &take);
    formats::read(&mut report.watching(&mut file), &report);
    report.finish()
}

/// All that is to be said of a file that was read before its turn.
struct Recording {
    lines: SpooledTempFile,
    /// The messages about damage, one to a line.
    failures: SpooledTempFile,
    responses: u64,
    bytes: u64,
    summary: Summary,
}

impl Recording {
    fn of(path: &Path, file: impl Read, options: Options, is_closed: &AtomicBool) -> io::Result<Self> {
        let [mut lines, mut failures] = [IN_MEMORY; 2].map(SpooledTempFile::new);
        let (mut responses, mut bytes) = (0, 0);
        let summary = read(path, file, options, |event| {
            if is_closed.load(Ordering::Relaxed) {
                return Err(io::ErrorKind::BrokenPipe.into());
            }
            (responses, bytes) = (responses + event.responses, bytes + event.bytes);
            lines.write_all(&event.lines)?;
            event.failure.map_or(Ok(()), |failure| writeln!(failures, "{}", printable(&failure)))
        });
        let summary = summary.map_err(|error| io::Error::other(format!("cannot keep its answers: {error}")))?;
        lines.rewind()?;
        failures.rewind()?;
        Ok(Self { lines, failures, responses, bytes, summary })
    }
}

struct Printer<'a> {
    options: Options,
    /// Tells the other threads that nothing more can be printed.
    is_closed: &'a AtomicBool,
    summary: Summary,
    responses: u64,
    bytes: u64,
}

impl Job<Found> for Printer<'_> {
    fn visit(&mut self, path: &Path, found: Found, out: &mut Output) -> io::Result<()> {
        let summary = match found {
            Found::Unread(file) => read(path, file, self.options, |event| self.print(event, out)),
            Found::Recorded(recording) => self.replay(recording, out),
        };
        self.is_closed.store(summary.is_err(), Ordering::Relaxed);
        summary.map(|summary| self.summary.merge(summary))
    }

    fn unreadable(&mut self, _path: &Path, _cause: &str, _out: &mut Output) -> io::Result<()> {
        self.summary.failures += 1;
        Ok(())
    }
}

impl Printer<'_> {
    fn print(&mut self, event: Event, out: &mut Output) -> io::Result<()> {
        out.write_all(&event.lines)?;
        event.failure.into_iter().for_each(|failure| out.fail(failure));
        (self.responses, self.bytes) = (self.responses + event.responses, self.bytes + event.bytes);
        out.show_progress(Some(format!("{} responses, {}", HumanCount(self.responses), HumanBytes(self.bytes))))?;
        // A pipe may keep us waiting for the next one.
        out.flush()
    }

    fn replay(&mut self, recording: Recording, out: &mut Output) -> io::Result<Summary> {
        let Recording { mut lines, failures, responses, bytes, summary } = recording;
        io::copy(&mut lines, out)?;
        for failure in BufReader::new(failures).lines() {
            out.fail(failure?);
        }
        self.print(Event { responses, bytes, ..Event::default() }, out).map(|()| summary)
    }
}
