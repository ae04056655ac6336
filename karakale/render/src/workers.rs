//! How the renderer shares work among threads that it does not own.

use std::sync::Mutex;

pub trait Workers {
    fn count(&self) -> usize;

    /// Calls `job` [`Self::count`] times, side by side if it can, and returns when all are done.
    fn run(&self, job: &(dyn Fn() + Sync));
}

pub struct OneThread;

impl Workers for OneThread {
    fn count(&self) -> usize {
        1
    }

    fn run(&self, job: &(dyn Fn() + Sync)) {
        job();
    }
}

/// Items that go to whichever thread asks next, so that none waits while there is work.
pub(crate) struct Shared<I>(Mutex<I>);

impl<I: Iterator> Shared<I> {
    pub fn new(items: I) -> Self {
        Self(Mutex::new(items))
    }

    pub fn take(&self) -> Option<I::Item> {
        self.0.lock().ok()?.next()
    }
}
