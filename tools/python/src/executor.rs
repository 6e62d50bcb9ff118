//! Probing many positions without the GIL, on all threads, and if it pays in the table's order.

use crate::failure::{raise, raise_at};
use crate::watch::run_interruptibly;
use backsolve::{Error, OnProgress, UNWATCHED};
use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::num::NonZero;

/// The positions whose results are collected at once.
const CHUNK: usize = 1 << 14;
/// Those that are put in order at once.
const SORTED_AT_ONCE: usize = 1 << 20;
/// Fewer positions than this do not pay for a thread.
const LEAST_SHARE: usize = 1 << 11;

/// A failure, with the index of its item in the whole input.
pub type BatchResult<T> = Result<T, Box<(usize, Error)>>;

pub struct BatchExecutor {
    /// The argument's name, for messages.
    argument: &'static str,
    most_threads: Option<NonZero<usize>>,
    /// Whether the probes would wait for the memory or the disk for longer than ordering them takes.
    sorts: bool,
    /// A batch of this size is too short to need interrupting, and runs on the calling thread.
    max_inline_items: usize,
    pool: Option<ThreadPool>,
    done: usize,
}

impl BatchExecutor {
    pub fn new(
        argument: &'static str,
        most_threads: Option<NonZero<usize>>,
        sorts: bool,
        max_inline_items: usize,
    ) -> Self {
        Self { argument, most_threads, sorts, max_inline_items, pool: None, done: 0 }
    }

    /// How many items to give [`answer`](Self::answer) at once.
    pub fn batch(&self) -> usize {
        if self.sorts { SORTED_AT_ONCE } else { CHUNK }
    }

    /// Runs `work`, which calls [`answer`](Self::answer) for `item_count` items, without the GIL.
    pub fn run<T: Send + 'static>(
        mut self,
        py: Python<'_>,
        item_count: usize,
        work: impl FnOnce(&mut Self, OnProgress<'_>) -> BatchResult<T> + Send + 'static,
    ) -> PyResult<(Self, T)> {
        if self.done == 0 {
            self.pool = start_pool(item_count, self.most_threads)?;
        }
        let is_inline = item_count <= self.max_inline_items;
        let task = move |on_progress: OnProgress<'_>| {
            let result = work(&mut self, on_progress);
            (self, result)
        };
        let (executor, result) = if is_inline {
            py.detach(|| task(UNWATCHED))
        } else {
            run_interruptibly(py, |on_progress| Ok(task(on_progress)))?
        };
        match result {
            Ok(output) => Ok((executor, output)),
            Err(failure) => {
                let (index, error) = *failure;
                Err(raise_at(&format!("{}[{index}]: ", executor.argument), error))
            }
        }
    }

    /// The answers to the next items, in their order. The closures get a string to write in.
    pub fn answer<I: Send, T: Send + Copy>(
        &mut self,
        on_progress: OnProgress<'_>,
        items: Vec<I>,
        index: impl Fn(&mut String, &mut I) -> backsolve::Result<Option<u64>> + Sync,
        probe: impl Fn(&mut String, &mut I) -> backsolve::Result<T> + Sync,
    ) -> BatchResult<Vec<T>> {
        let mut turns =
            Vec::from_iter(items.into_iter().zip(0..).map(|(item, at)| (None, at, item)));
        if self.sorts && turns.len() > LEAST_SHARE {
            let indices = self.each(on_progress, &mut turns, index)?;
            turns.iter_mut().zip(indices).for_each(|(turn, index)| turn.0 = index);
            match &self.pool {
                Some(pool) => pool.install(|| turns.par_sort_unstable_by_key(|turn| turn.0)),
                None => turns.sort_unstable_by_key(|turn| turn.0),
            }
        }
        let found = self.each(on_progress, &mut turns, probe)?;
        let mut answers = found.clone();
        turns.iter().zip(found).for_each(|(turn, answer)| answers[turn.1] = answer);
        self.done += answers.len();
        Ok(answers)
    }

    fn each<I: Send, T: Send>(
        &self,
        on_progress: OnProgress<'_>,
        turns: &mut [(Option<u64>, usize, I)],
        work: impl Fn(&mut String, &mut I) -> backsolve::Result<T> + Sync,
    ) -> BatchResult<Vec<T>> {
        let work = |text: &mut String, (_, index, item): &mut (_, usize, I)| {
            let is_cancelled = on_progress(0, 0).is_break();
            let result = if is_cancelled { Err(Error::Interrupted) } else { work(text, item) };
            result.map_err(|error| Box::new((self.done + *index, error)))
        };
        let mut all = Vec::with_capacity(turns.len());
        for chunk in turns.chunks_mut(CHUNK) {
            if let Some(pool) = &self.pool {
                // Every result is collected, so that the first failure in the chunk is reported.
                let results: Vec<_> =
                    pool.install(|| chunk.par_iter_mut().map_init(String::new, work).collect());
                for result in results {
                    all.push(result?);
                }
            } else {
                let mut text = String::new();
                for turn in chunk {
                    all.push(work(&mut text, turn)?);
                }
            }
        }
        Ok(all)
    }
}

/// The threads for a batch, if more than one would pay.
fn start_pool(positions: usize, most: Option<NonZero<usize>>) -> PyResult<Option<ThreadPool>> {
    if positions < 2 * LEAST_SHARE {
        return Ok(None);
    }
    let most = most.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let threads = most.min(positions / LEAST_SHARE);
    (threads > 1).then(|| pool_of(threads)).transpose()
}

/// With 0, a thread for each processor. Rayon's global pool is lost in a fork.
pub fn pool_of(threads: usize) -> PyResult<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| raise(Error::Resources(format!("cannot start threads: {cause}"))))
}
