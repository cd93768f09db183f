//! `mime-sniff responses`
//!
//! `formats` finds the responses in an `input`, `body` decodes them within the file's `budget`, `answer`
//! judges them, and `report` sends the result to the `printer`.

mod answer;
mod body;
mod budget;
mod formats;
mod gzip;
mod head;
mod input;
mod printer;
mod report;

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use crate::output::{Output, path_text};
use crate::paths::Paths;
use crate::reader::{Input, Job};
use printer::Printer;
use report::Event;

/// Each takes memory of its own.
const MOST_THREADS: usize = 8;
/// How many files may wait to be printed behind a long one.
const MOST_UNPRINTED: usize = 32;

/// How many cores the run may keep busy. Unzipping takes those that the files leave spare.
static CORES: OnceLock<usize> = OnceLock::new();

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

#[derive(Clone, Copy, clap::Args)]
struct Options {
    /// Print a line of JSON for each response, or for each row of the summary
    #[arg(long)]
    json: bool,
    /// Print counts by supplied type and true format, with the mislabelled ones first
    #[arg(long)]
    summary: bool,
    /// Also answer for a WARC's revisit records, which have headers and no body
    #[arg(long)]
    revisits: bool,
}

pub fn run(args: &Args, out: &mut Output) -> io::Result<()> {
    let threads = MOST_THREADS.min(*CORES.get_or_init(|| args.paths.cores()));
    let (sender, events) = mpsc::sync_channel(16);
    let mut job = Reading { options: args.options, threads, sender, events, printer: Printer::default() };
    args.paths.open_each(&mut job, out)?;
    job.before_wait(out)?;
    if args.options.summary { job.printer.summary.write(args.options.json, out) } else { Ok(()) }
}

struct Reading {
    options: Options,
    threads: usize,
    sender: SyncSender<(usize, Event)>,
    /// Each with the number of its file.
    events: Receiver<(usize, Event)>,
    printer: Printer,
}

impl Job<Input> for Reading {
    fn visit(&mut self, path: &Path, input: Input, out: &mut Output) -> io::Result<()> {
        match input {
            Input::File(file) => self.read_in_thread(path, file, out),
            Input::Slow(mut pipe) => self.read_here(path, &mut pipe, out),
        }
    }

    fn unreadable(&mut self, _path: &Path, _cause: &str, _out: &mut Output) -> io::Result<()> {
        self.printer.summary.failures += 1;
        Ok(())
    }

    fn before_wait(&mut self, out: &mut Output) -> io::Result<()> {
        self.print_while(|printer| printer.unprinted() > 0, out)
    }
}

impl Reading {
    fn read_in_thread(&mut self, path: &Path, mut file: File, out: &mut Output) -> io::Result<()> {
        let (threads, options, sender, path) = (self.threads, self.options, self.sender.clone(), path.to_owned());
        self.print_while(|printer| printer.unread() >= threads || printer.unprinted() >= MOST_UNPRINTED, out)?;
        let number = self.printer.open();
        let read = move || {
            let send = |event| sender.send((number, event)).is_ok();
            // The printer would wait for ever for the last event.
            if panic::catch_unwind(AssertUnwindSafe(|| report::read(&path, &mut file, options, &send))).is_err() {
                let failure = Some(format!("{}: a bug kept the rest from being read", path_text(&path)));
                send(Event { failure, summary: Some(Default::default()), ..Event::default() });
            }
        };
        thread::Builder::new().spawn(read).map(drop)
    }

    /// Each answer is flushed, since a pipe may keep us waiting. All files before it are printed by now.
    fn read_here(&mut self, path: &Path, pipe: &mut dyn Read, out: &mut Output) -> io::Result<()> {
        let number = self.printer.open();
        let state = RefCell::new((&mut self.printer, out, Ok(())));
        report::read(path, pipe, self.options, &|event| {
            let (printer, out, result) = &mut *state.borrow_mut();
            if result.is_ok() {
                *result = printer.print(number, event, out).and_then(|()| out.flush());
            }
            result.is_ok()
        });
        state.into_inner().2
    }

    fn print_while(&mut self, is_busy: impl Fn(&Printer) -> bool, out: &mut Output) -> io::Result<()> {
        while is_busy(&self.printer) {
            let (number, event) = self.events.recv().map_err(io::Error::other)?;
            self.printer.print(number, event, out)?;
        }
        Ok(())
    }
}
