//! Running the `mime-sniff` program.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::time::Duration;

#[derive(Debug)]
pub struct Run {
    pub out: String,
    pub err: String,
    pub code: i32,
}

fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mime-sniff"));
    command.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(folder: &Path, args: &[impl AsRef<OsStr>], input: &[u8]) -> Run {
    let mut child = command(folder).args(args).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may stop reading early.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    output.into()
}

/// Both streams as `2>&1` mixes them, and the exit status.
pub fn run_into_one_file(folder: &Path, args: &[&str]) -> (String, Option<i32>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let [out, err] = [(); 2].map(|()| file.as_file().try_clone().unwrap());
    let status = command(folder).args(args).stdin(Stdio::null()).stdout(out).stderr(err).status().unwrap();
    (std::fs::read_to_string(file).unwrap(), status.code())
}

/// Runs it as under a `head` that has already seen enough.
pub fn run_into_closed_pipe(folder: &Path, args: &[&str]) -> Run {
    // Another test's child may hold the reading end for a moment, but not of a socket that is shut.
    #[cfg(unix)]
    let closed = {
        let (writer, _) = std::os::unix::net::UnixStream::pair().unwrap();
        writer.shutdown(std::net::Shutdown::Write).unwrap();
        std::os::fd::OwnedFd::from(writer)
    };
    #[cfg(not(unix))]
    let (_, closed) = std::io::pipe().unwrap();
    command(folder).args(args).stdout(closed).output().unwrap().into()
}

/// The program, with its standard input left open.
pub struct Session(Child);

impl Session {
    pub fn start(folder: &Path, args: &[&str]) -> Self {
        Self(command(folder).args(args).spawn().unwrap())
    }

    /// The first line that it prints after this input. A wait for more input becomes a failure.
    pub fn answer_to(&mut self, input: &str) -> String {
        self.line_after(input, 0)
    }

    /// The same for the line that follows so many others.
    pub fn line_after(&mut self, input: &str, others: usize) -> String {
        self.0.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let (stdout, (sender, receiver)) = (self.0.stdout.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || sender.send(BufReader::new(stdout).lines().nth(others).unwrap().unwrap()));
        receiver.recv_timeout(Duration::from_secs(300)).expect("the program does not answer")
    }
}

#[cfg(target_os = "linux")]
impl Session {
    /// In bytes.
    pub fn peak_memory(&self) -> usize {
        self.status("VmHWM:") * 1024
    }

    pub fn threads(&self) -> usize {
        self.status("Threads:")
    }

    fn status(&self, key: &str) -> usize {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
        status.split_once(key).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // This closes its input first.
        let _ = self.0.wait();
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { out: text(output.stdout), err: text(output.stderr), code: output.status.code().unwrap() }
    }
}

impl Run {
    #[track_caller]
    pub fn expect(&self, code: i32, parts: &[&str]) -> &Self {
        assert_eq!(self.code, code, "{self:#?}");
        for part in parts {
            assert!(self.out.contains(part) || self.err.contains(part), "no {part:?} in:\n{}{}", self.out, self.err);
        }
        self
    }
}
