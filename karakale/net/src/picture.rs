//! All that a snapshot shows. It is state and not news, so a lost one needs no mending.

use karakale_content::Content;
use karakale_rules::Standings;
use karakale_sim::online::Frame;
use karakale_sim::{MAX_PLAYERS, PlayerId};
use serde::{Deserialize, Serialize};

use crate::wire::{
    Bits, Changed, Declared, Flag, Format, Malformed, Maybe, Reader, Writer, read_table,
    write_table,
};
use crate::{MAX_SPECTATORS, Name, PeerId};

/// How many skills bots can have.
pub const SKILLS: u8 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub name: Name,
    /// `None` for a bot.
    pub peer: Option<PeerId>,
    /// There and back, in milliseconds.
    pub ping: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomState {
    pub standings: Standings,
    pub paused: bool,
    pub host: Option<PeerId>,
    /// As in [`Control::Bots`](crate::Control::Bots).
    pub bots: u8,
    pub skill: u8,
    /// By seat.
    pub players: [Option<Member>; MAX_PLAYERS],
    pub spectators: [Option<Member>; MAX_SPECTATORS],
}

impl RoomState {
    /// Empty for an empty seat.
    pub fn name(&self, seat: PlayerId) -> &str {
        self.players[seat.index()].as_ref().map_or("", |member| &member.name)
    }

    /// Players, then spectators.
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.players.iter().chain(&self.spectators).flatten()
    }

    /// Whether all that it names and counts is in `content`.
    pub fn fits(&self, content: &Content) -> bool {
        self.standings.fits(content) && self.skill < SKILLS && usize::from(self.bots) <= MAX_PLAYERS
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub room: RoomState,
    pub frame: Frame,
}

/// The room and the frame's head, then each of the frame's tables with the format of its rows.
macro_rules! picture {
    ($($table:ident: $format:ty),* $(,)?) => {
        impl Picture {
            pub(crate) fn write(&self, base: Option<&Self>, seat: Option<PlayerId>, out: &mut Writer) {
                let Frame { head, $($table),* } = &self.frame;
                Changed::<Declared>::write(&self.room, base.map(|base| &base.room), out);
                let base_head = base.map(|base| base.frame.head.for_viewer(seat));
                Declared::write(&head.for_viewer(seat), base_head.as_ref(), out);
                $(write_table::<_, $format>($table, base.map_or(&[], |base| &base.frame.$table), out);)*
            }

            pub(crate) fn read(&mut self, base: Option<&Self>, input: &mut Reader) -> Result<(), Malformed> {
                let Frame { head, $($table),* } = &mut self.frame;
                self.room = Changed::<Declared>::read(base.map(|base| &base.room), input)?;
                *head = Declared::read(base.map(|base| &base.frame.head), input)?;
                $(read_table::<_, $format>($table, base.map_or(&[], |base| &base.frame.$table), input)?;)*
                Ok(())
            }
        }
    };
}

picture! {
    doors: Declared,
    secrets: Bits<6>,
    notes_read: Flag,
    enemies: Declared,
    pickups: Maybe,
    flights: Maybe,
}

impl Picture {
    /// Empty, with room for the largest level.
    pub fn reserve(content: &Content) -> Self {
        Self { room: RoomState::default(), frame: Frame::reserve(content) }
    }

    /// Enough bytes for any snapshot of this content.
    pub fn message_room(content: &Content) -> usize {
        const ALL_BUT_TABLES: usize = 8 << 10;
        const WIDEST_ROW: usize = 16;
        let sizes = content.largest_sizes();
        let things = sizes.doors + sizes.secrets + sizes.notes + sizes.enemies + sizes.pickups;
        ALL_BUT_TABLES + WIDEST_ROW * (things + karakale_sim::MAX_PROJECTILES)
    }

    /// Whether all that it names and counts is in `content`.
    pub fn fits(&self, content: &Content) -> bool {
        self.room.fits(content) && self.frame.fits(content)
    }
}
