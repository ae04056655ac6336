//! The sockets of a native game. Nothing here makes its caller wait.

mod connection;
mod dial;
mod error;
mod job;
mod lan;
mod room_list;

pub use connection::{Arrival, Connection, ConnectionState, RECONNECT_TRIES};
pub use dial::DialOptions;
pub use error::ConnectionError;
pub use lan::{LanBrowser, LanGame};
pub use room_list::RoomListRequest;
