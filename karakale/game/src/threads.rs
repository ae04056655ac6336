//! The threads that the renderer borrows.

use karakale_render::Workers;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// More than this gain nothing: a frame has too few bands, and memory sets the pace.
const MOST_BY_DEFAULT: usize = 4;

/// The calling thread and some helpers.
pub struct Threads(Option<ThreadPool>);

impl Threads {
    pub const ONE: Self = Self(None);

    pub fn default_count() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from).min(MOST_BY_DEFAULT)
    }

    /// A thread can do this once with a count above one, and must then do the drawing itself:
    /// work handed to a pool from outside it would allocate.
    pub fn new(count: usize) -> Result<Self, ThreadPoolBuildError> {
        if count <= 1 {
            return Ok(Self::ONE);
        }
        let pool = ThreadPoolBuilder::new().num_threads(count).use_current_thread().build()?;
        // Each thread allocates when it first looks for work, so let that happen now.
        pool.broadcast(|_| rayon::yield_now());
        Ok(Self(Some(pool)))
    }
}

fn fan_out(count: usize, job: &(dyn Fn() + Sync)) {
    if count == 1 {
        job();
    } else {
        rayon::join(|| fan_out(count / 2, job), || fan_out(count - count / 2, job));
    }
}

impl Workers for Threads {
    fn count(&self) -> usize {
        self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    fn run(&self, job: &(dyn Fn() + Sync)) {
        match &self.0 {
            Some(pool) => pool.install(|| fan_out(self.count(), job)),
            None => job(),
        }
    }
}
