//! The programs' global allocator, which records that an allocation has failed.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(super) static HAS_ALLOCATION_FAILED: AtomicBool = AtomicBool::new(false);

/// The system allocator. With it, an abort under `ulimit -v` is recognised as running out of memory
/// even if printing a backtrace has overwritten `errno`.
pub struct RecordingAllocator;

#[inline]
fn record_failure(pointer: *mut u8) -> *mut u8 {
    if pointer.is_null() {
        HAS_ALLOCATION_FAILED.store(true, Relaxed);
    }
    pointer
}

// SAFETY: every call is forwarded to `System` with its arguments and its result unchanged.
unsafe impl GlobalAlloc for RecordingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is that of `System`.
        record_failure(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is that of `System`.
        record_failure(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller's contract is that of `System`.
        record_failure(unsafe { System.realloc(pointer, layout, new_size) })
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's contract is that of `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}
