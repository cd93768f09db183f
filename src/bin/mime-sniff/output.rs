//! Standard output, messages, progress and the exit status.

use std::fmt::{Display, Write as _};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, StdoutLock, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value};

pub use mime_sniff::codegen::tables::problem::{is_unprintable, printable};

/// A walk that ends sooner shows no progress.
const PROGRESS_AFTER: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine,
    /// A check found something.
    Found,
    /// An input could not be read.
    Failed,
}

pub struct Output {
    stdout: BufWriter<StdoutLock<'static>>,
    on_terminal: bool,
    status: Status,
    is_check: bool,
    started: Instant,
    files: u64,
    progress: Option<ProgressBar>,
}

impl Output {
    pub fn new() -> Self {
        let stdout = io::stdout();
        Self {
            on_terminal: stdout.is_terminal(),
            stdout: BufWriter::new(stdout.lock()),
            status: Status::Fine,
            is_check: false,
            started: Instant::now(),
            files: 0,
            progress: None,
        }
    }

    /// Makes the exit status at least this bad.
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Runs a check whose verdict is known only at its end. If a write fails, the rest is not read,
    /// and so cannot be called fine.
    pub fn check(&mut self, check: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        self.is_check = true;
        check(self).inspect_err(|error| {
            if error.kind() == ErrorKind::BrokenPipe && self.status == Status::Fine {
                self.fail("the output was closed, so the check stopped before its end");
            }
        })
    }

    pub fn is_check(&self) -> bool {
        self.is_check
    }

    /// Writes a line to standard error.
    pub fn warn(&mut self, message: impl Display) {
        // Keeps the two streams in order. A failure shows at the next write.
        let _ = self.stdout.flush();
        let write = || drop(writeln!(io::stderr(), "mime-sniff: {}", printable(&message.to_string())));
        match &self.progress {
            Some(progress) => progress.suspend(write),
            None => write(),
        }
    }

    /// Reports an input that could not be read.
    pub fn fail(&mut self, message: impl Display) {
        self.warn(message);
        self.raise(Status::Failed);
    }

    pub fn json(&mut self, value: &Value) -> io::Result<()> {
        write_json(value, self)
    }

    /// Counts a file towards the progress shown on a terminal.
    pub fn tick(&mut self) -> io::Result<()> {
        self.files += 1;
        self.show_progress(None)
    }

    /// Shows the count of files, and how far the work within them has come.
    pub fn show_progress(&mut self, within: Option<String>) -> io::Result<()> {
        if self.progress.is_none() && self.started.elapsed() > PROGRESS_AFTER {
            let style =
                ProgressStyle::with_template("{spinner} {human_pos} files{msg}").expect("the template is valid");
            self.progress = Some(ProgressBar::new_spinner().with_style(style));
        }
        if self.on_terminal {
            self.flush()?;
        }
        if let Some(progress) = &self.progress {
            progress.set_position(self.files);
            within.into_iter().for_each(|within| progress.set_message(format!(", {within}")));
        }
        Ok(())
    }

    /// `result` is a failure to write. A closed pipe is no error: the reader has seen enough.
    pub fn finish(mut self, result: io::Result<()>) -> Status {
        self.progress.take().inspect(|progress| progress.finish_and_clear());
        match result.and_then(|()| self.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                self.fail(format_args!("cannot write the output: {error}"))
            }
            _ => {}
        }
        self.status
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdout.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        match self.progress.as_ref().filter(|_| self.on_terminal) {
            Some(progress) => progress.suspend(|| self.stdout.flush()),
            None => self.stdout.flush(),
        }
    }
}

/// Writes one line of JSON, with all that could drive a terminal escaped.
pub fn write_json(json: impl Display, out: &mut impl Write) -> io::Result<()> {
    let text = json.to_string();
    let mut rest = text.as_str();
    while let Some((index, c)) = rest.char_indices().find(|&(_, c)| is_unprintable(c)) {
        write!(out, "{}\\u{:04x}", &rest[..index], u32::from(c))?;
        rest = &rest[index + c.len_utf8()..];
    }
    writeln!(out, "{rest}")
}

/// A path as one line of text, with control characters and invalid UTF-8 escaped.
pub fn path_text(path: &Path) -> String {
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text += &printable(chunk.valid());
        let _ = write!(text, "{}", chunk.invalid().escape_ascii());
    }
    text
}

/// A JSON object that names a path. One that is not UTF-8 also gets its exact bytes.
pub fn path_json(path: &Path) -> Map<String, Value> {
    let mut object = Map::from_iter([("path".into(), path.to_string_lossy().into())]);
    if path.to_str().is_none() {
        let hex: String = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
        object.insert("path_hex".into(), hex.into());
    }
    object
}
