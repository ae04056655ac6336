//! karakale's protocol. It opens no socket and reads no clock.
//!
//! `wire/layout.rs` declares the bits of every message, and `docs/netcode.md` explains their use.

mod identity;
mod lobby;
mod message;
mod rate_limit;
mod read_limit;
mod reason;
mod reliable;
mod requests;
pub mod sequence;
mod snapshot;
mod stats;
mod wire;

pub use identity::{REJOIN_SECONDS, Token};
pub use karakale_content::{
    MAX_PACKED, MAX_UNPACKED, Pack, PackError, content_hash, load_unpacked,
};
pub use karakale_netcode::{
    HISTORY_LENGTH, History, Killer, LagCompensation, Line, MAX_PEERS, MAX_SPECTATORS, Member,
    Name, News, PeerId, RoomState, SKILLS, Snapshot,
};
pub use lobby::*;
pub use message::*;
pub use rate_limit::RateLimit;
pub use read_limit::ReadLimit;
pub use reason::Reason;
pub use reliable::{MAX_RELIABLE_MESSAGES, ReliableChannel, ReliableMessage, ReliablePart};
pub use requests::{Control, Notice, Request};
pub use snapshot::message_room;
pub use stats::{NET_SAMPLES, NetSample, NetStats};
pub use tilecast_core::{Text, is_plain};
pub use wire::Malformed;

/// Both ends must have the same. It changes with any message, and with any rule that is predicted.
pub const PROTOCOL_VERSION: u16 = 4;
/// In bytes.
pub const MAX_CLIENT_MESSAGE: usize = 512;
/// In bytes: room for the whole state of the largest level that content may hold.
pub const MAX_SERVER_MESSAGE: usize = 256 << 10;
