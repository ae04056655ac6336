//! What keeps the players of a match in one world, whatever carries the bytes between them.

mod history;
mod news;
mod picture;
mod room;
pub mod timing;

pub use history::{HISTORY_LENGTH, Hindsight, History};
pub use news::{Killer, Line, News};
pub use picture::Picture;
pub use room::{MAX_PEERS, MAX_SPECTATORS, Member, Name, PeerId, RoomState, SKILLS};
