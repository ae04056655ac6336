//! The layouts of earlier releases, which are upgraded as they are read: world states 1 and 2,
//! save 1, and replay 1 with the snapshots of protocol 2 inside it.
//!
//! Nothing here may change what it reads. A field that is newer than a layout keeps its default.

mod positional;
mod protocol_2;
mod repairs;
mod replay_1;

use self::positional::Positional;
pub use self::repairs::Repairs;
pub use self::replay_1::{hash, records};
use crate::headers::{ReplayHeader, SaveHeader};
use crate::{State, Unreadable};

/// State 1 is of single player, and state 2 adds what a match has.
pub(crate) fn state(bytes: &[u8]) -> Result<State, Unreadable> {
    // A hash follows the version. The checksum of the file round it covers the same bytes.
    let (&[version, ..], mut bytes) = bytes.split_first_chunk::<9>().ok_or(Unreadable::Damaged)?;
    let mut state = State::default();
    state.players[..8].read(&mut bytes)?;
    state.scene.read(&mut bytes)?;
    if version == 2 {
        state.match_state.read(&mut bytes)?;
    }
    Ok(state)
}

/// Of save 1.
pub fn save_header(mut bytes: &[u8]) -> Result<SaveHeader, Unreadable> {
    positional::next(&mut bytes)
}

/// Of replay 1.
pub fn replay_header(mut bytes: &[u8]) -> Result<ReplayHeader, Unreadable> {
    positional::next(&mut bytes)
}
