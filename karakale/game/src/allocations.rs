//! Counts heap allocations, to prove that play makes none.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

static COUNT: AtomicU64 = AtomicU64::new(0);

thread_local! {
    static THREAD_COUNT: Cell<u64> = const { Cell::new(0) };
}

fn tally() {
    COUNT.fetch_add(1, Ordering::Relaxed);
    THREAD_COUNT.set(THREAD_COUNT.get() + 1);
}

/// The system's allocator with a tally. A program must make it its `#[global_allocator]`.
pub struct CountingAllocator;

impl CountingAllocator {
    /// Allocations so far, by every thread.
    pub fn count() -> u64 {
        COUNT.load(Ordering::Relaxed)
    }

    /// Allocations so far, by the thread that asks.
    pub fn count_on_this_thread() -> u64 {
        THREAD_COUNT.get()
    }
}

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        tally();
        // SAFETY: the caller keeps the contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        tally();
        // SAFETY: the caller keeps the contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        tally();
        // SAFETY: the caller keeps the contract.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the contract.
        unsafe { System.dealloc(block, layout) }
    }
}
