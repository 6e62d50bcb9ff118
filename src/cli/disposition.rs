//! Saves and restores what a signal does.

#![allow(unsafe_code)]

use nix::libc;
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};
use std::mem::MaybeUninit;
use std::ptr;

/// A signal's disposition when it was saved, which is restored on drop.
pub struct Disposition {
    signal: Signal,
    saved: libc::sigaction,
}

impl Disposition {
    pub fn save(signal: Signal) -> Option<Self> {
        let mut saved = MaybeUninit::zeroed();
        // SAFETY: with a null action, the call only writes the current one to `saved`.
        let status = unsafe { libc::sigaction(signal as _, ptr::null(), saved.as_mut_ptr()) };
        // SAFETY: all zeros is a valid `sigaction`, as is what the call wrote.
        (status == 0).then(|| Self { signal, saved: unsafe { saved.assume_init() } })
    }

    pub fn is_default(&self) -> bool {
        self.saved.sa_sigaction == libc::SIG_DFL
    }

    /// # Safety
    /// The handler must be async-signal-safe.
    pub unsafe fn set_handler(&self, handler: SigHandler) {
        let action = SigAction::new(handler, SaFlags::SA_RESTART, SigSet::empty());
        // SAFETY: the caller guarantees it. The call fails only for a signal that cannot be caught.
        unsafe { sigaction(self.signal, &action) }.ok();
    }
}

impl Drop for Disposition {
    fn drop(&mut self) {
        // SAFETY: this is the action that the process had installed.
        unsafe { libc::sigaction(self.signal as _, &self.saved, ptr::null_mut()) };
    }
}
