use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use crate::ConnectionError;

/// Blocking work on a thread of its own. Nobody waits for it, even when it is dropped.
pub(super) struct Job<T> {
    result: Receiver<Result<T, ConnectionError>>,
    deadline: Instant,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        timeout: Duration,
        work: impl FnOnce() -> Result<T, ConnectionError> + Send + 'static,
    ) -> Self {
        let (sender, result) = mpsc::channel();
        // If no thread can be had the sender is dropped, which `poll` reports.
        let _ =
            thread::Builder::new().name("dial".into()).spawn(move || sender.send(work()).is_ok());
        Self { result, deadline: Instant::now() + timeout }
    }

    /// Not to be called again once it has given something.
    pub fn poll(&self) -> Option<Result<T, ConnectionError>> {
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => {
                (Instant::now() >= self.deadline).then_some(Err(ConnectionError::TimedOut))
            }
            Err(TryRecvError::Disconnected) => Some(Err(ConnectionError::Lost)),
        }
    }
}
