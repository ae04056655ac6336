//! Recordings of honest matches for the fuzzer to damage, so that it gets past the handshake at once.

use std::sync::LazyLock;
use std::time::Duration;

use karakale_client::ScriptedPlayer;
use karakale_content::{Files, load};
use karakale_net::Token;
use karakale_room::{GameServer, Output, RoomConfig, Served};
use karakale_rules::Mode;

pub const TICK: Duration = Duration::from_micros(16_667);
const TAPE_TICKS: u32 = 600;
/// The most steps in one run.
const MAX_STEPS: usize = 400;

pub static SERVED: LazyLock<Served> = LazyLock::new(|| {
    let files = Files::builtin();
    Served::new(load(&files).unwrap().content, &files).unwrap()
});

/// By mode.
pub static TAPES: LazyLock<[Tape; 4]> = LazyLock::new(|| Mode::ALL.map(record));

/// The messages of one connection.
#[derive(Default)]
pub struct Tape {
    pub up: Vec<Vec<u8>>,
    pub down: Vec<Vec<u8>>,
}

pub fn open_room(mode: Mode, bots: u8) -> GameServer {
    let mut config = RoomConfig { bots, hosted: true, ..RoomConfig::default() };
    config.settings.mode = mode;
    GameServer::new(&SERVED, config).unwrap()
}

fn record(mode: Mode) -> Tape {
    let (mut room, mut tape) = (open_room(mode, 8), Tape::default());
    let (peer, mut player) =
        (room.connect(Token([0; 16])).unwrap(), ScriptedPlayer::new(&SERVED, 1));
    for now in (0..TAPE_TICKS).map(|tick| TICK * tick) {
        player.tick(now, |bytes| {
            tape.up.push(bytes.to_vec());
            room.receive(peer, bytes, now);
        });
        room.tick(now, |output| {
            if let Output::Send { bytes, .. } = output {
                tape.down.push(bytes.to_vec());
                player.receive(bytes, now);
            }
        });
    }
    tape
}

/// A byte that says what to do, a length, and so many bytes.
pub struct Step<'a> {
    pub action: u8,
    bytes: &'a [u8],
}

impl Step<'_> {
    /// Its own bytes if its action is odd, and otherwise `honest` with those bits flipped.
    pub fn message(&self, honest: Option<&Vec<u8>>) -> Vec<u8> {
        let Some(honest) = honest.filter(|_| self.action.is_multiple_of(2)) else {
            return self.bytes.to_vec();
        };
        let flips = self.bytes.iter().chain(std::iter::repeat(&0));
        honest.iter().zip(flips).map(|(byte, flip)| byte ^ flip).collect()
    }
}

pub fn steps(mut input: &[u8]) -> impl Iterator<Item = Step<'_>> {
    let next = move || {
        let (&[action, length], rest) = input.split_first_chunk()?;
        let bytes;
        (bytes, input) = rest.split_at(rest.len().min(length.into()));
        Some(Step { action, bytes })
    };
    std::iter::from_fn(next).take(MAX_STEPS)
}
