//! What the programs' processes are doing. Only Linux tells; elsewhere an idle drone's process is
//! taken to be waiting for a timeout.

#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
pub use super::linux::Watch;
#[cfg(not(all(target_os = "linux", target_pointer_width = "64")))]
pub use blind::Watch;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// Nothing happens until the server speaks, or until the clock ends a sleep.
    Asleep,
    /// A process that is expected to act waits with a timeout on the wall's clock.
    Dozing,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    Busy,
}

#[cfg(not(all(target_os = "linux", target_pointer_width = "64")))]
mod blind {
    use std::os::fd::BorrowedFd;

    use zappy_protocol::recording::Micros;

    use super::Activity;
    use crate::live::clock::Clock;
    use crate::live::table::Table;

    pub struct Watch;

    impl Watch {
        pub fn start<T: Send>(_is_virtual: bool, launch: impl FnOnce() -> T + Send) -> (Self, T) {
            (Self, launch())
        }

        pub fn follow(&mut self, _ids: impl Iterator<Item = u32>) {}

        pub fn doorbell(&self) -> Option<BorrowedFd<'_>> {
            None
        }

        pub fn update(&mut self, _table: &mut Table, _clock: &Clock) {}

        pub fn is_starting(&mut self) -> bool {
            false
        }

        pub fn activity(&mut self, _table: &Table, expected: &[Option<u32>]) -> Activity {
            if expected.is_empty() { Activity::Asleep } else { Activity::Dozing }
        }

        pub fn wake_time(&self, _table: &Table) -> Option<Micros> {
            None
        }

        pub fn wake_due(&mut self, _table: &Table, _clock: &Clock) -> bool {
            false
        }

        pub fn wake_first(&mut self, _table: &Table) {}

        pub fn kill_strays(&mut self) {}
    }
}
