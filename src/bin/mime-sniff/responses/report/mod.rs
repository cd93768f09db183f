//! What the reader of one file has to say: lines, failures and a summary.

mod line;
pub mod summary;

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Read};
use std::path::Path;

use super::answer::Judged;
use super::input::Place;
use crate::output::path_text;
use summary::Summary;

/// Lines are sent on once there are so many bytes of them.
const BATCH: usize = 1 << 16;

#[derive(Clone, Copy, clap::Args)]
pub struct Options {
    /// Print a line of JSON for each response, or for each row of the summary
    #[arg(long)]
    pub json: bool,
    /// Print counts by supplied type and true format, with the mislabelled ones first
    #[arg(long)]
    pub summary: bool,
    /// Also answer for a WARC's revisit records, which have headers and no body
    #[arg(long)]
    pub revisits: bool,
}

#[derive(Default)]
pub struct Event {
    pub lines: Vec<u8>,
    /// A message about damage, which is printed after the lines.
    pub failure: Option<String>,
    /// The responses and the bytes that were read since the last event.
    pub responses: u64,
    pub bytes: u64,
}

pub struct Report<'a> {
    path: &'a Path,
    options: Options,
    take: &'a RefCell<dyn FnMut(Event) -> io::Result<()> + 'a>,
    /// Why `take` wants no more events.
    refusal: RefCell<Option<io::Error>>,
    event: RefCell<Event>,
    summary: RefCell<Summary>,
}

impl<'a> Report<'a> {
    pub fn new(path: &'a Path, options: Options, take: &'a RefCell<dyn FnMut(Event) -> io::Result<()> + 'a>) -> Self {
        let (refusal, event, summary) = Default::default();
        Self { path, options, take, refusal, event, summary }
    }

    /// The file, such that the event is sent on before each read, which may be long in coming.
    pub fn watching<'b>(&'b self, file: &'b mut dyn Read) -> impl Read + use<'a, 'b> {
        Watched { file, report: self }
    }

    pub fn finish(self) -> io::Result<Summary> {
        self.flush();
        self.refusal.into_inner().map_or(Ok(self.summary.into_inner()), Err)
    }

    pub fn add(&self, place: Place, answer: Judged) {
        let mut event = self.event.borrow_mut();
        event.responses += 1;
        // Writing to memory cannot fail.
        let _ = match self.options {
            Options { summary: true, .. } => {
                self.summary.borrow_mut().add(&answer, self.path);
                Ok(())
            }
            Options { json: true, .. } => line::json(&answer, self.path, place, &mut event.lines),
            _ => line::text(&answer, self.path, &mut event.lines),
        };
        let is_full = event.lines.len() > BATCH;
        drop(event);
        if let Some(cause) = &answer.error {
            self.fail(format_args!("{place}: {cause}"));
        } else if is_full {
            self.flush();
        }
    }

    pub fn fail(&self, cause: impl Display) {
        self.summary.borrow_mut().failures += 1;
        self.event.borrow_mut().failure = Some(format!("{}: {cause}", path_text(self.path)));
        self.flush();
    }

    /// Whether to answer for a WARC's revisit record. If not, it is counted.
    pub fn wants_revisit(&self) -> bool {
        self.summary.borrow_mut().revisits += u64::from(!self.options.revisits);
        self.options.revisits
    }

    fn flush(&self) {
        let (event, mut refusal) = (self.event.take(), self.refusal.borrow_mut());
        if refusal.is_none() {
            *refusal = self.take.borrow_mut()(event).err();
        }
    }
}

struct Watched<'a, 'b> {
    file: &'b mut dyn Read,
    report: &'b Report<'a>,
}

impl Read for Watched<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.report.flush();
        if self.report.refusal.borrow().is_some() {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        self.file.read(buffer).inspect(|&len| self.report.event.borrow_mut().bytes += len as u64)
    }
}
