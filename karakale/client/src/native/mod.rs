//! The sockets of a native game. Nothing here makes its caller wait.

mod connection;
mod dial;
mod error;
mod job;
mod lan;
mod room_list;

pub use connection::Connection;
pub use dial::DialOptions;
pub use lan::{LanBrowser, LanGame};
pub use room_list::RoomListRequest;
