//! Takes the place of `threads.rs` in a browser. Threads there need headers that a static host
//! does not send.

use karakale_render::{OneThread, Workers};

pub struct Threads;

impl Threads {
    pub const ONE: Self = Self;
}

impl Workers for Threads {
    fn count(&self) -> usize {
        OneThread.count()
    }

    fn run(&self, job: &(dyn Fn() + Sync)) {
        OneThread.run(job);
    }
}
