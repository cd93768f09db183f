//! Doing pieces of work on several threads, with the results in order. The program starts no other threads.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, Scope};
use std::{io, mem};

/// How many batches may be under way for each thread. This bounds the memory.
const AHEAD: usize = 4;

/// A batch, and where its results go.
type Task<I, O> = (Vec<I>, SyncSender<Vec<O>>);

/// How the work is shared out.
#[derive(Clone, Copy)]
pub struct Sharing {
    pub most_threads: usize,
    /// How many items a thread gets at a time.
    pub batch_len: usize,
}

pub struct Pool<'scope, 'env, I, O> {
    scope: &'scope Scope<'scope, 'env>,
    work: &'scope (dyn Fn(I) -> O + Sync),
    threads: usize,
    sharing: Sharing,
    queue: Sender<Task<I, O>>,
    tasks: Arc<Mutex<Receiver<Task<I, O>>>>,
    /// The batches that are handed over, oldest first.
    under_way: VecDeque<Receiver<Vec<O>>>,
    batch: Vec<I>,
}

impl<'scope, 'env, I: Send + 'scope, O: Send + 'scope> Pool<'scope, 'env, I, O> {
    /// A thread starts only when there is a full batch for it.
    pub fn new(scope: &'scope Scope<'scope, 'env>, sharing: Sharing, work: &'scope (dyn Fn(I) -> O + Sync)) -> Self {
        let (queue, tasks) = mpsc::channel();
        let (tasks, under_way, batch) = (Arc::new(Mutex::new(tasks)), VecDeque::new(), Vec::new());
        Self { scope, work, threads: 0, sharing, queue, tasks, under_way, batch }
    }

    /// Adds an item. `take` gets the results whose turn has come.
    pub fn push(&mut self, item: I, mut take: impl FnMut(O) -> io::Result<()>) -> io::Result<()> {
        if self.sharing.most_threads == 1 {
            return take((self.work)(item));
        }
        self.batch.push(item);
        if self.batch.len() < self.sharing.batch_len {
            return Ok(());
        }
        // If the system refuses a thread, the work goes on with fewer.
        if self.threads < self.sharing.most_threads && self.start_thread().is_ok() {
            self.threads += 1;
        }
        if self.threads == 0 {
            return self.finish(take);
        }
        let (sender, results) = mpsc::sync_channel(1);
        let batch = mem::replace(&mut self.batch, Vec::with_capacity(self.sharing.batch_len));
        self.queue.send((batch, sender)).expect("the pool holds the receiver");
        self.under_way.push_back(results);
        self.take_all_but(AHEAD * self.threads, take)
    }

    /// Gives `take` all the results that are left. More items may follow.
    pub fn finish(&mut self, mut take: impl FnMut(O) -> io::Result<()>) -> io::Result<()> {
        self.take_all_but(0, &mut take)?;
        self.batch.drain(..).map(self.work).try_for_each(take)
    }

    fn take_all_but(&mut self, batches: usize, mut take: impl FnMut(O) -> io::Result<()>) -> io::Result<()> {
        for results in self.under_way.drain(..self.under_way.len().saturating_sub(batches)) {
            // This fails only if a thread has panicked, and the scope passes that on.
            results.recv().map_err(io::Error::other)?.into_iter().try_for_each(&mut take)?;
        }
        Ok(())
    }

    fn start_thread(&self) -> io::Result<()> {
        let (work, tasks) = (self.work, Arc::clone(&self.tasks));
        let next = move || tasks.lock().ok()?.recv().ok();
        let run = move || {
            while let Some((batch, results)) = next() {
                // Nobody listens once the output is closed.
                if results.send(batch.into_iter().map(work).collect()).is_err() {
                    break;
                }
            }
        };
        thread::Builder::new().spawn_scoped(self.scope, run).map(drop)
    }
}
