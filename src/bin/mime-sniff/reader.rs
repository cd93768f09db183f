//! Opening and examining files, several at once, while a command hears of them one by one and in order.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;

use crate::output::{Output, path_text};
use crate::pool::{Pool, Sharing};

pub enum Input {
    File(File),
    /// A pipe or a device. It may keep us waiting, so it is read no further than the answer needs.
    Slow(Box<dyn Read + Send>),
}

/// The part of a command's work that any thread may do. It prints nothing, so the threads cannot change the output.
pub type Examine<'a, T> = &'a (dyn Fn(&Path, Input) -> io::Result<T> + Sync);

/// What a command does with what was found in each file.
pub trait Job<T> {
    fn visit(&mut self, path: &Path, found: T, out: &mut Output) -> io::Result<()>;

    /// Hears of a path that could not be read, after standard error has.
    fn unreadable(&mut self, _path: &Path, _cause: &str, _out: &mut Output) -> io::Result<()> {
        Ok(())
    }

    /// Writes what it has held back, since the next input may be long in coming.
    fn before_wait(&mut self, _out: &mut Output) -> io::Result<()> {
        Ok(())
    }
}

/// A path, and what was found in its file or why that could not be read.
type PathAndResult<T> = (PathBuf, io::Result<T>);

/// Takes paths, has the pool examine their files, and tells the job of each in order. Only a failure to write can make its
/// methods fail.
pub struct FileQueue<'scope, 'env, T> {
    examine: Examine<'scope, T>,
    pool: Pool<'scope, 'env, PathAndResult<()>, PathAndResult<T>>,
    job: &'scope mut dyn Job<T>,
    out: &'scope mut Output,
}

/// Gives `job` all the files that `find` names.
pub fn read<T: Send>(
    sharing: Sharing,
    examine: Examine<'_, T>,
    job: &mut dyn Job<T>,
    out: &mut Output,
    find: impl FnOnce(&mut FileQueue<'_, '_, T>) -> io::Result<()>,
) -> io::Result<()> {
    let work = |(path, so_far): PathAndResult<()>| {
        let found = so_far.and_then(|()| examine(&path, Input::File(File::open(&path)?)));
        (path, found)
    };
    thread::scope(|scope| {
        let mut queue = FileQueue { examine, pool: Pool::new(scope, sharing, &work), job, out };
        find(&mut queue)?;
        queue.catch_up().map(drop)
    })
}

impl<'scope, T: Send + 'scope> FileQueue<'scope, '_, T> {
    pub fn file(&mut self, path: PathBuf) -> io::Result<()> {
        self.pool.push((path, Ok(())), |examined| tell(self.job, examined, self.out))
    }

    pub fn unreadable(&mut self, path: PathBuf, error: io::Error) -> io::Result<()> {
        self.pool.push((path, Err(error)), |examined| tell(self.job, examined, self.out))
    }

    /// Even to open a pipe or a device may wait or have effects, so that happens in its turn and never ahead.
    pub fn slow<R: Read + Send + 'static>(
        &mut self,
        path: PathBuf,
        open: impl FnOnce(&Path) -> io::Result<R>,
    ) -> io::Result<()> {
        self.before_wait()?;
        let found = open(&path).and_then(|source| (self.examine)(&path, Input::Slow(Box::new(source))));
        tell(self.job, (path, found), self.out)
    }

    pub fn before_wait(&mut self) -> io::Result<()> {
        self.catch_up()?;
        self.job.before_wait(self.out)?;
        self.out.flush()
    }

    /// Gives the output, once the job has heard of every file so far.
    pub fn catch_up(&mut self) -> io::Result<&mut Output> {
        self.pool.finish(|examined| tell(self.job, examined, self.out))?;
        Ok(self.out)
    }
}

fn tell<T>(job: &mut dyn Job<T>, (path, found): PathAndResult<T>, out: &mut Output) -> io::Result<()> {
    match found {
        Ok(found) => job.visit(&path, found, out).and_then(|()| out.tick()),
        Err(error) => {
            out.fail(format_args!("{}: {error}", path_text(&path)));
            job.unreadable(&path, &error.to_string(), out)
        }
    }
}
