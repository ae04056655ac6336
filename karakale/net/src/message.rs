//! The messages. Any of them may be lost, repeated or overtaken.

use arrayvec::ArrayVec;
use karakale_netcode::{NetEvents, OwnState};
use karakale_sim::{PlayerCommand, PlayerId};

use crate::wire::{Bits, Declared, Format, Malformed, Reader, Writer};
use crate::{MAX_CLIENT_MESSAGE, MAX_SERVER_MESSAGE, Name, Notice, PeerId, ReliablePart, Snapshot};
use crate::{PROTOCOL_VERSION, Reason, Request, Token};

/// The most commands in one [`Input`].
pub const MAX_COMMANDS: usize = 8;
/// Of packed content, in one message.
pub const CHUNK_BYTES: usize = 1024;

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate for each message")]
pub enum ClientMessage {
    /// Repeated until it is answered.
    Hello(Hello),
    /// All chunks of the content before number `have` have come.
    Fetch { have: u32 },
    /// One each tick, once welcomed.
    Input(Input),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hello {
    pub version: u16,
    /// The [`content_hash`](crate::content_hash) of what the client has.
    pub content: u64,
    pub name: Name,
    pub spectate: bool,
    /// From an earlier [`Welcome`] of this room.
    pub token: Option<Token>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// The newest snapshot that has come.
    pub seen: Option<u16>,
    /// How long ago it came. Now and then, so that the server can measure the ping.
    pub held_ms: Option<u16>,
    pub reliable: ReliablePart<Request, 1>,
    pub commands: Option<Commands>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Commands {
    /// The number of the last in `list`. They count from 1.
    pub newest: u16,
    /// See [`claim`](crate::sequence::claim).
    pub claim: u16,
    pub list: ArrayVec<TimedCommand, MAX_COMMANDS>,
}

/// A command, and the moment of the room's clock that its player was looking at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TimedCommand {
    pub command: PlayerCommand,
    pub view: u16,
}

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate for each message")]
pub enum ServerMessage {
    /// The last of a connection.
    Farewell(Reason),
    /// The answer to a hello with other content. `size` is of the [`Pack`](crate::Pack).
    Offer {
        content: u64,
        size: u32,
    },
    Chunk {
        index: u32,
        bytes: ArrayVec<u8, CHUNK_BYTES>,
    },
    Welcome(Welcome),
    /// A [`Snapshot`] follows it in the same message.
    Snapshot(SnapshotHeader),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Welcome {
    pub peer: PeerId,
    /// `None` for a spectator.
    pub seat: Option<PlayerId>,
    pub token: Token,
    /// The whole number of the room's newest snapshot.
    pub snapshot: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SnapshotHeader {
    pub number: u16,
    /// The snapshot differs from the one this many snapshots back, or with 0 from nothing.
    pub baseline_age: u8,
    /// Commands have lately been lost or overtaken, so the client should repeat them.
    pub misses_commands: bool,
    /// `None` for a spectator.
    pub done: Option<Acknowledgement>,
    pub reliable: ReliablePart<Notice, 4>,
    /// Since the last snapshot.
    pub events: NetEvents,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Acknowledgement {
    /// The last that has been run or given up.
    pub command: u16,
    /// The player's state after it, unless that is as the client claimed.
    pub correction: Option<OwnState>,
}

impl ClientMessage {
    /// Overwrites `buffer`, and returns its bytes.
    pub fn write<'a>(&self, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        let mut out = Writer::new(buffer);
        Declared::write(self, None, &mut out);
        out.finish()
    }

    /// # Errors
    /// With what the sender should be told. Of another version's hello, only its number is read.
    pub fn read(bytes: &[u8]) -> Result<Self, Reason> {
        if let Some(client) = hello_version(bytes).filter(|version| *version != PROTOCOL_VERSION) {
            return Err(Reason::Version { server: PROTOCOL_VERSION, client });
        }
        if bytes.len() > MAX_CLIENT_MESSAGE {
            return Err(Reason::Malformed);
        }
        let mut input = Reader::new(bytes);
        let message = Declared::read(None, &mut input);
        message.and_then(|message| input.finish().map(|()| message)).map_err(|_| Reason::Malformed)
    }
}

fn hello_version(bytes: &[u8]) -> Option<u16> {
    let mut input = Reader::new(bytes);
    let is_hello = input.take(2) == Ok(0);
    Bits::<16>::read(None, &mut input).ok().filter(|_| is_hello)
}

/// What follows a [`SnapshotHeader`] in its message.
pub struct Rest<'a>(Reader<'a>);

impl Rest<'_> {
    /// Overwrites `snapshot`, whose room it may not outgrow.
    ///
    /// # Errors
    /// If the bits are not a difference from `baseline`.
    pub fn read(
        mut self,
        snapshot: &mut Snapshot,
        baseline: Option<&Snapshot>,
    ) -> Result<(), Malformed> {
        crate::snapshot::read(snapshot, baseline, &mut self.0)?;
        self.0.finish()
    }
}

impl ServerMessage {
    /// Overwrites `buffer`, and returns its bytes. For a snapshot, see [`Self::write_with`].
    pub fn write<'a>(&self, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        let mut out = Writer::new(buffer);
        Declared::write(self, None, &mut out);
        out.finish()
    }

    /// Writes a header and its snapshot, as the player in `seat` may see it.
    pub fn write_with<'a>(
        &self,
        snapshot: &Snapshot,
        baseline: Option<&Snapshot>,
        seat: Option<PlayerId>,
        buffer: &'a mut Vec<u8>,
    ) -> &'a [u8] {
        let mut out = Writer::new(buffer);
        Declared::write(self, None, &mut out);
        crate::snapshot::write(snapshot, baseline, seat, &mut out);
        out.finish()
    }

    /// # Errors
    /// If the bytes are no message.
    pub fn read(bytes: &[u8]) -> Result<(Self, Rest<'_>), Malformed> {
        if bytes.len() > MAX_SERVER_MESSAGE {
            return Err(Malformed);
        }
        let mut input = Reader::new(bytes);
        match Declared::read(None, &mut input)? {
            header @ Self::Snapshot(_) => Ok((header, Rest(input))),
            other => input.finish().map(|()| (other, Rest(Reader::new(&[])))),
        }
    }
}
