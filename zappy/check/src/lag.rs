//! How late this machine wakes a sleeper, which tells a slow server from a busy machine.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

const NAP: Duration = Duration::from_millis(4);

/// Does `work`, and also gives the longest that a nap was overslept meanwhile.
pub fn during<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let (working, done) = channel::<()>();
    let mut lay_down = Instant::now();
    let sleeper = thread::spawn(move || {
        let mut worst = Duration::ZERO;
        loop {
            let woken = done.recv_timeout(NAP);
            worst = worst.max(lay_down.elapsed().saturating_sub(NAP));
            lay_down = Instant::now();
            if woken != Err(RecvTimeoutError::Timeout) {
                return worst;
            }
        }
    });
    let result = work();
    drop(working);
    (result, sleeper.join().expect("sleeping cannot fail"))
}
