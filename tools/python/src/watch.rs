//! Long work that Ctrl-C stops.

use crate::failure::raise;
use backsolve::{Error, OnProgress};
use pyo3::prelude::*;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::time::{Duration, Instant};
use std::{process, thread};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// How long a cancelled worker is waited for before it is detached.
const DETACH_TIMEOUT: Duration = Duration::from_millis(80);

const EXIT_TIMEOUT: Duration = Duration::from_secs(2);

/// The detached workers that may still hold a table's lock, each with the ID of its process.
static DETACHED_WRITERS: Mutex<Vec<(u32, Weak<TaskState>)>> = Mutex::new(Vec::new());

/// What happens to a cancelled worker that does not stop at once, as in a stalled network read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cancellation {
    /// The call returns, and the worker stops at its next progress report.
    Detach,
    /// As `Detach`, and [`wait_for_detached_writers`] waits for it.
    DetachWriter,
}

/// Shared by a worker and the Python thread that waits for it.
#[derive(Default)]
struct TaskState {
    done: AtomicU64,
    total: AtomicU64,
    has_reported: AtomicBool,
    is_cancelled: AtomicBool,
}

impl TaskState {
    /// A repeated report writes nothing, so threads can poll for cancellation without contention.
    fn record_progress(&self, done: u64, total: u64) -> ControlFlow<()> {
        // Threads report out of order, and a new total begins a new phase.
        if self.total.load(Relaxed) != total || !self.has_reported.load(Relaxed) {
            self.total.store(total, Relaxed);
            self.done.store(done, Relaxed);
            self.has_reported.store(true, Relaxed);
        } else if self.done.load(Relaxed) < done {
            self.done.fetch_max(done, Relaxed);
        }
        if self.is_cancelled.load(Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn call_progress(&self, progress: Option<&Bound<'_, PyAny>>, done: u64) -> PyResult<()> {
        if let Some(progress) = progress.filter(|_| self.has_reported.load(Relaxed)) {
            let total = self.total.load(Relaxed);
            progress.call1((done.min(total), total))?;
        }
        Ok(())
    }
}

/// [`run_task`] for work that only reads and that has no progress callback.
pub fn run_interruptibly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(OnProgress<'_>) -> backsolve::Result<T> + Send + 'static,
) -> PyResult<T> {
    run_task(py, None, Cancellation::Detach, work)
}

/// Runs `work` on a worker thread, because Python handles signals only on its main thread, and only
/// when that thread checks for them. The GIL is held only for that check and to call `progress`.
pub fn run_task<T: Send + 'static>(
    py: Python<'_>,
    progress: Option<&Bound<'_, PyAny>>,
    cancellation: Cancellation,
    work: impl FnOnce(OnProgress<'_>) -> backsolve::Result<T> + Send + 'static,
) -> PyResult<T> {
    let state = Arc::new(TaskState::default());
    let worker_state = state.clone();
    let (exit_sender, mut exit_receiver) = channel();
    let worker = thread::Builder::new().spawn(move || {
        let _exit_sender = exit_sender;
        work(&|done, total| worker_state.record_progress(done, total))
    });
    let worker = worker.map_err(|cause| raise(Error::Resources(cause.to_string())))?;
    if let Err(exception) = monitor_worker(py, &mut exit_receiver, &state, progress) {
        state.is_cancelled.store(true, Relaxed);
        let has_exited = wait_for_exit(py, &mut exit_receiver, DETACH_TIMEOUT);
        if !has_exited && cancellation == Cancellation::DetachWriter {
            let mut writers = DETACHED_WRITERS.lock().unwrap_or_else(PoisonError::into_inner);
            writers.push((process::id(), Arc::downgrade(&state)));
        }
        return Err(exception);
    }
    let result = py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic));
    let output = result.map_err(raise)?;
    state.call_progress(progress, u64::MAX)?;
    Ok(output)
}

/// Returns when the worker exits, or with the exception of a signal handler or of `progress`.
fn monitor_worker(
    py: Python<'_>,
    exit_receiver: &mut Receiver<()>,
    state: &TaskState,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<()> {
    let mut last_call = Instant::now();
    while !wait_for_exit(py, exit_receiver, SIGNAL_INTERVAL) {
        py.check_signals()?;
        if last_call.elapsed() >= PROGRESS_INTERVAL {
            last_call = Instant::now();
            state.call_progress(progress, state.done.load(Relaxed))?;
        }
    }
    py.check_signals()
}

/// Whether the worker has dropped its sender within `timeout`.
fn wait_for_exit(py: Python<'_>, exit_receiver: &mut Receiver<()>, timeout: Duration) -> bool {
    py.detach(move || exit_receiver.recv_timeout(timeout) != Err(RecvTimeoutError::Timeout))
}

/// Waits until no cancelled worker of this process holds a table's lock.
pub fn wait_for_detached_writers(py: Python<'_>) -> PyResult<()> {
    wait_for_writers(py, Duration::MAX)
}

/// Runs at interpreter exit, so that a cancelled worker can remove its temporary files.
#[pyfunction]
pub fn finish_detached_writers(py: Python<'_>) -> PyResult<()> {
    wait_for_writers(py, EXIT_TIMEOUT)
}

fn wait_for_writers(py: Python<'_>, timeout: Duration) -> PyResult<()> {
    let start_time = Instant::now();
    loop {
        let mut writers = DETACHED_WRITERS.lock().unwrap_or_else(PoisonError::into_inner);
        writers.retain(|(owner, state)| *owner == process::id() && state.strong_count() > 0);
        if writers.is_empty() || start_time.elapsed() >= timeout {
            return Ok(());
        }
        drop(writers);
        py.detach(|| thread::sleep(SIGNAL_INTERVAL));
        py.check_signals()?;
    }
}

/// Runs `work` on this thread, for a game's code to run where its author expects, and to be stopped
/// by Ctrl-C as any Python is. The work must report from this thread now and then.
pub fn on_this_thread<T: Send>(
    py: Python<'_>,
    progress: Option<&Bound<'_, PyAny>>,
    work: impl FnOnce(OnProgress<'_>) -> backsolve::Result<T> + Send,
) -> PyResult<T> {
    let (progress, caller) = (progress.map(Bound::as_unbound), thread::current().id());
    let (due, failure) = (Mutex::new(Instant::now() + PROGRESS_INTERVAL), OnceLock::new());
    let is_due = || {
        let (mut due, now) = (due.lock().expect("no holder panics"), Instant::now());
        (now >= *due).then(|| *due = now + PROGRESS_INTERVAL).is_some()
    };
    let watch = |done: u64, total: u64| {
        if thread::current().id() == caller && failure.get().is_none() && is_due() {
            let told = Python::attach(|py| {
                py.check_signals()?;
                progress.map_or(Ok(()), |progress| progress.call1(py, (done, total)).map(drop))
            });
            told.unwrap_or_else(|exception| _ = failure.set(exception));
        }
        if failure.get().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let result = py.detach(|| work(&watch));
    failure.into_inner().map_or_else(|| result.map_err(raise), Err)
}
