//! How a room is found: its code and route, the room list, and announcements on a local network.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::is_plain;

pub const DEFAULT_PORT: u16 = 8080;
pub const ROOM_LIST_PATH: &str = "/rooms";
/// Names the room in the answer to a WebSocket request.
pub const ROOM_HEADER: &str = "karakale-room";
/// A browser cannot read that header. With this query, the code comes first as a text message.
pub const NAME_ROOM_QUERY: &str = "name-room";
/// In an HTTP refusal, a sentence for the player.
pub const REFUSAL_HEADER: &str = "karakale-refusal";
/// The WebSocket close code after which reconnecting is no use.
pub const CLOSE_FINAL: u16 = 4000;
/// The WebSocket close code after which a client may come back.
pub const CLOSE_RETRY: u16 = 4001;
/// The close code of a player who leaves on purpose. After any other, as from a page that reloads,
/// the room keeps their place.
pub const CLOSE_LEAVE: u16 = 4002;
/// In characters, for the name of a server, a mode or a level.
pub const MAX_LABEL: usize = 40;

/// At most `limit` characters of a stranger's text, without any that could steer a terminal.
pub fn plain_text(text: &str, limit: usize) -> String {
    text.trim().chars().filter(|c| is_plain(*c)).take(limit).collect()
}

/// What players tell each other to meet in a room.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct RoomCode([u8; Self::LENGTH]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A room's code is five letters and digits, without 0, O, 1, I or L.")]
pub struct RoomCodeError;

impl RoomCode {
    pub const LENGTH: usize = 5;
    /// No two of these look alike.
    pub const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";

    pub fn from_random(mut bits: u64) -> Self {
        let base = Self::ALPHABET.len() as u64;
        Self(std::array::from_fn(|_| {
            let digit = bits % base;
            bits /= base;
            Self::ALPHABET[digit as usize]
        }))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("the alphabet is ASCII")
    }
}

impl FromStr for RoomCode {
    type Err = RoomCodeError;

    /// Takes either letter case, and skips blanks and hyphens.
    fn from_str(text: &str) -> Result<Self, RoomCodeError> {
        let mut typed = text.chars().filter(|c| !c.is_whitespace() && *c != '-');
        let mut code = [0; Self::LENGTH];
        for place in &mut code {
            let byte = typed.next().and_then(|c| u8::try_from(c.to_ascii_uppercase()).ok());
            *place = byte.filter(|byte| Self::ALPHABET.contains(byte)).ok_or(RoomCodeError)?;
        }
        typed.next().map_or(Ok(Self(code)), |_| Err(RoomCodeError))
    }
}

impl TryFrom<String> for RoomCode {
    type Error = RoomCodeError;

    fn try_from(text: String) -> Result<Self, RoomCodeError> {
        text.parse()
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> Self {
        code.as_str().to_owned()
    }
}

impl Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Which room a connection asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Destination {
    #[default]
    Public,
    /// A new private room.
    Create,
    Room(RoomCode),
}

impl Destination {
    pub fn path(self) -> String {
        match self {
            Self::Public => "/".to_owned(),
            Self::Create => "/create".to_owned(),
            Self::Room(code) => format!("/room/{code}"),
        }
    }

    /// Reads the end of a URL's path, and gives the folder before it too. It is `None` if the path
    /// asks for a room by something that is no code.
    pub fn split(path: &str) -> Option<(&str, Self)> {
        let path = path.trim_end_matches('/');
        let (folder, last) = path.rsplit_once('/').unwrap_or(("", path));
        let (outer, before_last) = folder.rsplit_once('/').unwrap_or(("", folder));
        if before_last.eq_ignore_ascii_case("room") {
            Some((outer, Self::Room(last.parse().ok()?)))
        } else if last.eq_ignore_ascii_case("create") {
            Some((folder, Self::Create))
        } else {
            (!last.eq_ignore_ascii_case("room")).then_some((path, Self::Public))
        }
    }
}

/// The JSON at [`ROOM_LIST_PATH`]. Private rooms are not in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomList {
    pub name: String,
    pub protocol: u16,
    /// The fullest first.
    pub rooms: Vec<RoomListing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomListing {
    pub code: RoomCode,
    pub mode: String,
    pub level: String,
    /// People, not counting bots.
    pub players: u8,
    pub bots: u8,
    pub spectators: u8,
    pub seats: u8,
}

impl RoomList {
    /// Makes a list from a stranger fit to show.
    pub fn made_plain(mut self) -> Self {
        let labels = self.rooms.iter_mut().flat_map(|room| [&mut room.mode, &mut room.level]);
        labels.chain([&mut self.name]).for_each(|label| *label = plain_text(label, MAX_LABEL));
        self
    }
}

/// Where games are announced and looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lan {
    /// By UDP broadcast, on the local IPv4 networks.
    Network,
    /// Without leaving this computer.
    Loopback { port: u16 },
}

impl Lan {
    const NETWORK_PORT: u16 = 28080;

    pub fn port(self) -> u16 {
        match self {
            Self::Network => Self::NETWORK_PORT,
            Self::Loopback { port } => port,
        }
    }
}

/// A host's datagram. It is JSON, so that a game of another version can still list it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Announcement {
    #[serde(rename = "karakale")]
    pub protocol: u16,
    /// Chosen at random when the server starts.
    pub server: u64,
    pub name: String,
    pub port: u16,
    pub room: Option<RoomCode>,
    pub players: u32,
}

impl Announcement {
    pub const INTERVAL: Duration = Duration::from_secs(1);
    pub const MAX_BYTES: usize = 512;

    pub fn encode(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("numbers and text are always JSON")
    }

    pub fn decode(datagram: &[u8]) -> Option<Self> {
        let heard: Self = serde_json::from_slice(datagram).ok()?;
        Some(Self { name: plain_text(&heard.name, MAX_LABEL), ..heard })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_read_as_people_type_them() {
        assert_eq!(" ab c-23\n".parse::<RoomCode>().unwrap().as_str(), "ABC23");
        for wrong in ["", "ABC2", "ABC234", "ABC2O", "ABC2é"] {
            assert_eq!(wrong.parse::<RoomCode>(), Err(RoomCodeError), "{wrong}");
        }
        let code = RoomCode::from_random(u64::MAX);
        let room = Destination::Room(code);
        assert_eq!(Destination::split(&room.path()), Some(("", room)));
    }

    #[test]
    fn a_first_version_announcement_is_read_and_its_name_made_plain() {
        let datagram = br#"{"karakale":1,"server":7,"name":"Den\u001b\u202e","port":8080,
            "room":"ABC23","players":2,"added_later":true}"#;
        let heard = Announcement::decode(datagram).unwrap();
        assert_eq!((heard.name.as_str(), heard.port, heard.players), ("Den", 8080, 2));
        assert_eq!(Announcement::decode(&heard.encode()), Some(heard));
    }
}
