//! The signal handlers of one command.
//!
//! The command may run inside a larger process, such as Python's, that already has threads. So no
//! signal is blocked, and every disposition is restored when the command returns.

use crate::storage::Draft;

#[cfg(unix)]
pub use unix::{CleanupOnSignal, preserve_dispositions};

/// Removes this process's temporary files on Ctrl-C.
#[cfg(windows)]
pub struct CleanupOnSignal;

#[cfg(windows)]
impl CleanupOnSignal {
    pub fn install() -> anyhow::Result<Self> {
        ctrlc::set_handler(|| Draft::abandon_all(|| std::process::exit(130)))?;
        Ok(Self)
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod unix {
    use super::Draft;
    use crate::cli::disposition::Disposition;
    use nix::errno::Errno;
    use nix::libc::{self, c_int};
    use nix::sys::signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SigHandler, Signal};
    use std::io::{self, PipeWriter, Read, Write};
    use std::os::fd::AsRawFd;
    use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
    use std::thread::{self, JoinHandle};

    const TERMINATING_SIGNALS: [Signal; 4] = [SIGINT, SIGQUIT, SIGTERM, SIGHUP];

    /// Sent through the pipe in place of a signal number, to stop the cleanup thread.
    const STOP_MESSAGE: u8 = 0;

    /// The write end of the pipe to the cleanup thread, and the process that has that thread.
    static PIPE_DESCRIPTOR: AtomicI32 = AtomicI32::new(-1);
    static OWNER_PID: AtomicI32 = AtomicI32::new(0);

    /// Returns guards that restore the terminating signals' current dispositions.
    pub fn preserve_dispositions() -> Vec<Disposition> {
        TERMINATING_SIGNALS.into_iter().filter_map(Disposition::save).collect()
    }

    /// Until it is dropped, a terminating signal first removes this process's temporary files.
    pub struct CleanupOnSignal {
        dispositions: Vec<Disposition>,
        pipe: PipeWriter,
        thread: Option<JoinHandle<()>>,
    }

    impl CleanupOnSignal {
        pub fn install() -> anyhow::Result<Self> {
            let (mut reader, pipe) = io::pipe()?;
            let thread = thread::Builder::new().stack_size(64 << 10).spawn(move || {
                let mut message = [STOP_MESSAGE];
                if reader.read_exact(&mut message).is_ok() && message != [STOP_MESSAGE] {
                    Draft::abandon_all(|| terminate_by_signal(message[0].into()));
                }
            })?;
            // A signal that is ignored, as under `nohup`, or that has a handler, is left as it is.
            let mut dispositions = preserve_dispositions();
            dispositions.retain(Disposition::is_default);
            if !dispositions.is_empty() {
                PIPE_DESCRIPTOR.store(pipe.as_raw_fd(), SeqCst);
                OWNER_PID.store(nix::unistd::getpid().as_raw(), SeqCst);
            }
            for disposition in &dispositions {
                // SAFETY: `forward_signal` makes only async-signal-safe calls.
                unsafe { disposition.set_handler(SigHandler::Handler(forward_signal)) };
            }
            Ok(Self { dispositions, pipe, thread: Some(thread) })
        }
    }

    impl Drop for CleanupOnSignal {
        fn drop(&mut self) {
            self.dispositions.clear();
            // A forked child may hold the pipe open, so closing it would not stop the thread.
            if self.pipe.write_all(&[STOP_MESSAGE]).is_ok() {
                self.thread.take().map(JoinHandle::join);
            }
        }
    }

    extern "C" fn forward_signal(signal: c_int) {
        // A forked child inherits the handler, but not the thread or the temporary files.
        if nix::unistd::getpid().as_raw() != OWNER_PID.load(SeqCst) {
            return terminate_by_signal(signal);
        }
        let saved_errno = Errno::last_raw();
        let message = [signal as u8];
        // SAFETY: the buffer has one byte, and the pipe is open while this handler is installed.
        unsafe { libc::write(PIPE_DESCRIPTOR.load(SeqCst), message.as_ptr().cast(), 1) };
        Errno::set_raw(saved_errno);
    }

    fn terminate_by_signal(signal: c_int) {
        // SAFETY: the default disposition runs no code of this process.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
}
