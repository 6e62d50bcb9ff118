//! Turns exceeding a `ulimit` into an ordinary failure.

#![allow(unsafe_code)]

#[cfg(unix)]
use super::disposition::Disposition;
#[cfg(unix)]
use nix::libc;
#[cfg(unix)]
use nix::sys::signal::{SigHandler, Signal};

/// The handlers stay installed until this is dropped.
pub struct RlimitHandlers {
    #[cfg(unix)]
    _dispositions: Vec<Disposition>,
}

impl RlimitHandlers {
    #[cfg(unix)]
    pub fn install() -> Self {
        let dispositions = install_file_size_handler().into_iter();
        #[cfg(target_os = "linux")]
        let dispositions = dispositions.chain(install_memory_handler());
        Self { _dispositions: dispositions.collect() }
    }

    #[cfg(not(unix))]
    pub fn install() -> Self {
        Self {}
    }
}

/// Makes a write past `ulimit -f` fail as on a full disk. Unlike ignoring the signal, a handler is
/// not inherited by subprocesses.
#[cfg(unix)]
fn install_file_size_handler() -> Option<Disposition> {
    extern "C" fn ignore_signal(_: libc::c_int) {}

    let disposition = Disposition::save(Signal::SIGXFSZ).filter(Disposition::is_default)?;
    // SAFETY: the handler does nothing.
    unsafe { disposition.set_handler(SigHandler::Handler(ignore_signal)) };
    Some(disposition)
}

/// Under `ulimit -v` or `-d`, reports a failed allocation with a message and an exit code.
#[cfg(target_os = "linux")]
fn install_memory_handler() -> Option<Disposition> {
    use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit};

    let limits = [Resource::RLIMIT_AS, Resource::RLIMIT_DATA].into_iter().flat_map(getrlimit);
    let limit = limits.map(|(soft, _)| soft).min().filter(|&limit| limit != RLIM_INFINITY)?;
    // glibc reserves 64 MiB for each thread's arena. This holds them to an eighth of the limit.
    #[cfg(target_env = "gnu")]
    // SAFETY: the call takes the allocator's lock, and only limits arenas that are created later.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1 + (limit >> 29).min(1024) as libc::c_int);
    }
    let disposition = Disposition::save(Signal::SIGABRT)?;
    // SAFETY: `handle_abort` makes only async-signal-safe calls.
    unsafe { disposition.set_handler(SigHandler::SigAction(handle_abort)) };
    Some(disposition)
}

/// Rust and the C library both call `abort` when an allocation fails, which leaves `ENOMEM` in the
/// calling thread's `errno`. Any other abort terminates the process as it does by default.
#[cfg(target_os = "linux")]
extern "C" fn handle_abort(signal: libc::c_int, info: *mut libc::siginfo_t, _: *mut libc::c_void) {
    use super::allocator::HAS_ALLOCATION_FAILED;
    use nix::errno::Errno;
    use std::sync::atomic::Ordering::Relaxed;

    const MESSAGE: &str = "error: out of memory; raise `ulimit -v` and `ulimit -d`\n";
    let has_allocation_failed =
        Errno::last() == Errno::ENOMEM || HAS_ALLOCATION_FAILED.load(Relaxed);
    // SAFETY: the kernel passes a valid `info`, and each call is async-signal-safe.
    unsafe {
        if has_allocation_failed && (*info).si_pid() == libc::getpid() {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(crate::ErrorKind::System as libc::c_int);
        }
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}
