//! Finding the files to look at.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::num::{IntErrorKind, NonZero};
use std::path::{Path, PathBuf};
use std::thread;

use walkdir::WalkDir;

use crate::lines::Lines;
use crate::output::{Output, path_text};
use crate::pool::Sharing;
use crate::reader::{self, Examine, FileQueue, Job};

const PATH_LIMIT: usize = 1 << 16;
/// One thread walks and prints for all the others, so more help only where storage is slow.
const MOST_THREADS_BY_DEFAULT: usize = 8;
const MOST_THREADS: usize = 32;
/// Waking a thread costs more than reading the start of a file, so such files are handed over in batches.
const BATCH_LEN: usize = 64;

#[derive(clap::Args)]
pub struct Paths {
    /// Files to read; "-" is standard input
    #[arg(value_name = "PATH", required_unless_present = "files_from")]
    paths: Vec<PathBuf>,
    /// Read all regular files under each folder
    #[arg(short, long)]
    recursive: bool,
    /// Also take paths from FILE, one a line; "-" is standard input
    #[arg(short, long, value_name = "FILE")]
    files_from: Option<PathBuf>,
    /// Paths in that file end with NUL, as from find -print0
    #[arg(short = '0', long, requires = "files_from")]
    null: bool,
    /// Read up to N files at once, and print them in order; by default one for each core, up to 8
    #[arg(short, long, value_name = "N", value_parser = jobs, allow_negative_numbers = true)]
    jobs: Option<usize>,
}

fn jobs(text: &str) -> Result<usize, &'static str> {
    match text.parse::<NonZero<usize>>() {
        Ok(jobs) => Ok(jobs.get().min(MOST_THREADS)),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(MOST_THREADS),
        Err(_) => Err("give a whole number, 1 or more"),
    }
}

impl Paths {
    /// Examines each file, and gives the result to `job`. A file that cannot be read is reported, and
    /// the rest are done. Only a failure to write can make this fail.
    pub fn for_each<T: Send>(&self, examine: Examine<'_, T>, job: &mut dyn Job<T>, out: &mut Output) -> io::Result<()> {
        let sharing = Sharing { most_threads: self.threads(), batch_len: BATCH_LEN };
        reader::read(sharing, examine, job, out, |queue| Walk::new(self, queue).all())
    }

    /// Like [`for_each`](Self::for_each), for a job that reads each file to its end and takes much memory.
    pub fn for_each_long<T: Send>(
        &self,
        examine: Examine<'_, T>,
        job: &mut dyn Job<T>,
        out: &mut Output,
    ) -> io::Result<()> {
        let sharing = Sharing { most_threads: self.threads().min(MOST_THREADS_BY_DEFAULT), batch_len: 1 };
        reader::read(sharing, examine, job, out, |queue| Walk::new(self, queue).all())
    }

    /// How many files are read at once.
    pub fn threads(&self) -> usize {
        if self.paths.len() == 1 && !self.recursive && self.files_from.is_none() {
            return 1;
        }
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        self.jobs.unwrap_or_else(|| cores().min(MOST_THREADS_BY_DEFAULT))
    }
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

struct Walk<'a, 'scope, 'env, T> {
    args: &'a Paths,
    queue: &'a mut FileQueue<'scope, 'env, T>,
    /// The paths of the command line, with their links resolved.
    named: OnceCell<BTreeSet<PathBuf>>,
}

impl<'a, 'scope, 'env, T: Send + 'scope> Walk<'a, 'scope, 'env, T> {
    fn new(args: &'a Paths, queue: &'a mut FileQueue<'scope, 'env, T>) -> Self {
        Self { args, queue, named: OnceCell::new() }
    }

    fn all(&mut self) -> io::Result<()> {
        let Paths { paths, files_from, null, .. } = self.args;
        if paths.iter().chain(files_from).filter(|path| is_stdin(path)).count() > 1 {
            self.queue.catch_up()?.fail("standard input can be read only once");
            return Ok(());
        }
        for path in paths.iter().cloned() {
            if is_stdin(&path) { self.queue.slow(path, |_| Ok(io::stdin())) } else { self.path(path) }?;
        }
        let Some(list) = files_from else { return Ok(()) };
        let (separator, may_wait) = (if *null { 0 } else { b'\n' }, is_stdin(list) || !list.is_file());
        if is_stdin(list) {
            return self.list(list, io::stdin(), separator, may_wait);
        }
        // A FIFO does not open until it has a writer.
        if may_wait {
            self.queue.before_wait()?;
        }
        match File::open(list) {
            Ok(file) => self.list(list, file, separator, may_wait),
            Err(error) => self.report(list, error),
        }
    }

    fn list(&mut self, name: &Path, list: impl Read, separator: u8, may_wait: bool) -> io::Result<()> {
        let mut lines = Lines::new(list, separator, PATH_LIMIT);
        loop {
            if may_wait && lines.would_wait() {
                self.queue.before_wait()?;
            }
            let number = lines.number + 1;
            match lines.next() {
                Ok(None) => return Ok(()),
                Ok(Some(Ok([]))) => {}
                Ok(Some(Ok(line))) if line.contains(&0) => {
                    return self.report(
                        name,
                        format!("line {number} has a NUL: use -0 for NUL-separated paths, and save lists as UTF-8"),
                    );
                }
                Ok(Some(Ok(line))) => self.path(path_from(line))?,
                Ok(Some(Err(_))) => {
                    return self.report(name, format!("path {number} is longer than the limit of {PATH_LIMIT} bytes"));
                }
                Err(error) => return self.report(name, error),
            }
        }
    }

    fn path(&mut self, path: PathBuf) -> io::Result<()> {
        match fs::metadata(&path).map(|found| found.file_type()) {
            Ok(kind) if kind.is_file() => self.queue.file(path),
            Ok(kind) if kind.is_dir() && self.args.recursive => self.folder(&path),
            Ok(kind) if kind.is_dir() => {
                self.queue.unreadable(path, io::Error::other("is a folder; use -r to read the files in it"))
            }
            Ok(_) => self.queue.slow(path, |path| File::open(path)),
            Err(error) => self.queue.unreadable(path, error),
        }
    }

    /// Links to folders are not followed, so the walk cannot loop or leave the tree. Opening a FIFO
    /// or a device could block or have effects, so they are skipped.
    fn folder(&mut self, root: &Path) -> io::Result<()> {
        for entry in WalkDir::new(root).min_depth(1) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                    self.queue.unreadable(error.path().unwrap_or(root).into(), io::Error::other(cause))?;
                    continue;
                }
            };
            let (kind, is_link, path) = (entry.file_type(), entry.path_is_symlink(), entry.into_path());
            match if is_link { fs::metadata(&path).map(|target| target.file_type()) } else { Ok(kind) } {
                Ok(kind) if kind.is_file() => self.queue.file(path)?,
                Ok(kind) if kind.is_dir() && is_link => self.skip_link(&path, root)?,
                Ok(_) => {}
                Err(error) => self.queue.unreadable(path, error)?,
            }
        }
        Ok(())
    }

    /// A check cannot call the files behind a link fine, unless it comes to them by another way.
    fn skip_link(&mut self, link: &Path, root: &Path) -> io::Result<()> {
        if self.queue.catch_up()?.is_check() && !self.is_walked(link, root) {
            return self.report(link, "skipped a link to a folder, so the check is not whole; name it as a path too");
        }
        self.queue.catch_up()?.warn(format_args!("{}: skipped a link to a folder", path_text(link)));
        Ok(())
    }

    /// Whether a link leads into `root`, or into a folder that the command line names.
    fn is_walked(&self, link: &Path, root: &Path) -> bool {
        let (Ok(target), Ok(root)) = (link.canonicalize(), root.canonicalize()) else { return false };
        let named = self.named.get_or_init(|| {
            self.args.paths.iter().filter(|path| !is_stdin(path)).filter_map(|path| path.canonicalize().ok()).collect()
        });
        target.ancestors().any(|folder| folder == root || named.contains(folder))
    }

    fn report(&mut self, path: &Path, cause: impl std::fmt::Display) -> io::Result<()> {
        self.queue.catch_up()?.fail(format_args!("{}: {cause}", path_text(path)));
        Ok(())
    }
}

fn path_from(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    String::from_utf8_lossy(bytes).into_owned().into()
}
