//! karakale's protocol. It opens no socket and reads no clock.
//!
//! `wire/layout.rs` declares the bits of every message, and `docs/netcode.md` explains their use.

mod history;
mod identity;
mod letters;
mod lobby;
mod mail;
mod message;
mod pack;
mod picture;
mod rationed;
mod reason;
pub mod sequence;
mod text;
mod wire;

pub use history::{HISTORY_LENGTH, Hindsight, History};
pub use identity::{MAX_PEERS, MAX_SPECTATORS, PeerId, REJOIN_SECONDS, Token};
pub use letters::{Control, Killer, News, Notice, Request};
pub use lobby::*;
pub use mail::{Letter, MAX_LETTERS, Mailbox, Post};
pub use message::*;
pub use pack::{MAX_PACKED, MAX_UNPACKED, Pack, PackError, content_hash, load_unpacked};
pub use picture::{Member, Picture, RoomState, SKILLS};
pub use rationed::Rationed;
pub use reason::Reason;
pub use text::{Line, Name, Text, is_plain};
pub use wire::Malformed;

/// Both ends must have the same. It changes with any message, and with any rule that is predicted.
pub const PROTOCOL_VERSION: u16 = 2;
/// In bytes.
pub const MAX_CLIENT_MESSAGE: usize = 512;
/// In bytes: room for the whole state of the largest level that content may hold.
pub const MAX_SERVER_MESSAGE: usize = 256 << 10;
