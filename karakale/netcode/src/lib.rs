//! What keeps the players of a match in one world, whatever carries the bytes between them.
//!
//! A room describes its world in snapshots and events, and judges each shot by what its owner saw
//! (lag compensation). A client shows the others between two snapshots (interpolation), and runs its
//! own player ahead with the simulation's rules (prediction). `docs/netcode.md` explains them.

mod event;
mod event_playback;
mod history;
mod interpolation;
mod lag_compensation;
mod news;
mod prediction;
mod room;
mod snapshot;
pub mod timing;

pub use event::{EnemyAct, MAX_NET_EVENTS, NetEvent, NetEvents, Spot};
pub use history::{HISTORY_LENGTH, History};
pub use interpolation::Interpolation;
pub use lag_compensation::LagCompensation;
pub use news::{Killer, Line, News};
pub use prediction::{Gear, OwnState, Prediction, Rounds, Step, Vertical};
pub use room::{MAX_PEERS, MAX_SPECTATORS, Member, Name, PeerId, RoomState, SKILLS};
pub use snapshot::*;
