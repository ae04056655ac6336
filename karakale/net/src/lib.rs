//! karakale's protocol. It opens no socket and reads no clock.

mod identity;
mod lobby;
mod rationed;
mod reason;
mod text;

pub use identity::{MAX_PEERS, MAX_SPECTATORS, PeerId, REJOIN_SECONDS, Token};
pub use lobby::*;
pub use rationed::Rationed;
pub use reason::Reason;
pub use text::{Line, Name, Text, is_plain};

/// Both ends must have the same. It changes with any message, and with any rule that is predicted.
pub const PROTOCOL_VERSION: u16 = 1;
/// In bytes.
pub const MAX_CLIENT_MESSAGE: usize = 512;
/// In bytes: room for the whole state of the largest level that content may hold.
pub const MAX_SERVER_MESSAGE: usize = 256 << 10;
