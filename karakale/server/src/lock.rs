use std::sync::{Mutex, MutexGuard, PoisonError};

/// No lock is held while a room runs, so a panic leaves nothing half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
