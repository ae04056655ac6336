//! The records of a replay, in the order in which they happened. Each begins with a byte for its
//! kind. Commands, rooms and snapshots are differences from the last of their kind since the keyframe.

use karakale_content::Content;
use karakale_content::limits::MAX_DEFINITIONS;
use karakale_rules::MatchRules;
use karakale_sim::SeatCommand;
use karakale_sim::World;

use crate::commands::{Baselines, Commands, MAX_COMMANDS, put, take};
use crate::encoding::{choice, mix, read_difference, record, write_difference};
use crate::rules::Rules;
use crate::{Events, News, Room, Snapshot, State, Stored, Unreadable, Value, read, write};

const KEYFRAME: u8 = 0;
const ROOM: u8 = 1;
const NEWS: u8 = 2;
const MARK: u8 = 3;
const SHOWN: u8 = 4;
const PAST: u8 = 5;
/// A tick begins with this plus its count of commands.
pub(crate) const TICK: u8 = 0x80;

record! {
    /// All that playing on needs, with the room and the snapshots that follow it.
    Keyframe {
        /// Something other than a tick led here: a new level, a loaded save, a player who joined.
        0 is_cut: bool,
        /// The room's clock.
        1 clock: u64,
        /// Empty in a client's demo.
        2 world: State,
        /// Empty but in a room's recording.
        3 rules: Rules,
    }
}

choice! {
    /// Something to find on a timeline.
    Mark { 0 Level(level: u16), 1 Death(seat: u8), 2 Kill(seat: u8) }
}

impl Keyframe {
    /// Empty, with room for any state of `content`.
    pub fn reserve(content: &Content) -> Self {
        let mut keyframe = Self { world: State::reserve(content), ..Self::default() };
        keyframe.rules.rotation.reserve(MAX_DEFINITIONS);
        keyframe.rules.settings.levels.reserve(MAX_DEFINITIONS);
        keyframe
    }

    pub fn capture(&mut self, world: &World, rules: Option<&MatchRules>) {
        self.world.capture(world);
        match rules {
            Some(rules) => self.rules.store(rules),
            None => self.rules.reset(),
        }
    }

    /// Of the world and the rules. Its low 16 bits are the check that is stored with a tick.
    pub fn hash(&self) -> u64 {
        mix(self.world.digest()) ^ self.rules.digest()
    }
}

/// What a [`RecordReader`] has read. The larger parts are left in its fields.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate for each line of chat")]
pub enum Record {
    /// It sets the keyframe, the room and, in a client's demo, the snapshot.
    Keyframe,
    /// A snapshot from before the keyframe, by which a room may still judge a shot.
    Past {
        number: u32,
    },
    /// One tick of commands, and the check of the state after it.
    Tick {
        check: u16,
    },
    /// One tick of a client's demo: the snapshot and the events.
    Shown,
    /// Names or scores have changed.
    Room,
    News(News),
    Mark(Mark),
}

/// Appends records to [`Self::bytes`].
#[derive(Default)]
pub struct RecordWriter {
    pub bytes: Vec<u8>,
    commands: Baselines,
    room: Room,
    snapshot: Snapshot,
}

impl RecordWriter {
    /// It does not allocate while `bytes` has room.
    pub fn reserve(content: &Content, bytes: usize) -> Self {
        let (bytes, snapshot) = (Vec::with_capacity(bytes), Snapshot::reserve(content));
        Self { bytes, snapshot, ..Self::default() }
    }

    /// No later record refers to one before this.
    pub fn keyframe(&mut self, keyframe: &Keyframe, room: &Room, shown: &Snapshot) {
        self.commands = Baselines::default();
        self.room.clone_from(room);
        self.snapshot.clone_from(shown);
        self.bytes.push(KEYFRAME);
        write(keyframe, &mut self.bytes);
        write(room, &mut self.bytes);
        write(shown, &mut self.bytes);
    }

    pub fn past(&mut self, number: u32, snapshot: &Snapshot) {
        self.bytes.push(PAST);
        write(&number, &mut self.bytes);
        self.write_snapshot(snapshot);
    }

    pub fn tick(&mut self, commands: &[SeatCommand], check: u16) {
        assert!(
            commands.len() <= MAX_COMMANDS,
            "no room runs {} commands in a tick",
            commands.len()
        );
        self.bytes.push(TICK + commands.len() as u8);
        commands.iter().for_each(|command| self.commands.write(command, &mut self.bytes));
        put(&mut self.bytes, &check.to_le_bytes());
    }

    pub fn shown(&mut self, snapshot: &Snapshot, events: &Events) {
        self.bytes.push(SHOWN);
        self.write_snapshot(snapshot);
        write(events, &mut self.bytes);
    }

    /// Writes nothing if the room is as it was.
    pub fn room(&mut self, room: &Room) {
        if *room != self.room {
            self.bytes.push(ROOM);
            write_difference(room, &self.room, &mut self.bytes);
            self.room.clone_from(room);
        }
    }

    pub fn news(&mut self, news: &News) {
        self.bytes.push(NEWS);
        write(news, &mut self.bytes);
    }

    pub fn mark(&mut self, mark: &Mark) {
        self.bytes.push(MARK);
        write(mark, &mut self.bytes);
    }

    fn write_snapshot(&mut self, snapshot: &Snapshot) {
        write_difference(snapshot, &self.snapshot, &mut self.bytes);
        self.snapshot.clone_from(snapshot);
    }
}

/// Reads records from a keyframe on, and holds the latest of each part.
#[derive(Default)]
pub struct RecordReader {
    pub keyframe: Keyframe,
    pub room: Room,
    pub snapshot: Snapshot,
    pub events: Events,
    pub commands: Commands,
    baselines: Baselines,
}

impl RecordReader {
    /// It does not allocate for records of this content.
    pub fn reserve(content: &Content) -> Self {
        let (keyframe, snapshot) = (Keyframe::reserve(content), Snapshot::reserve(content));
        Self { keyframe, snapshot, ..Self::default() }
    }

    /// Takes a record off the front of `bytes`.
    pub fn read(&mut self, bytes: &mut &[u8]) -> Result<Record, Unreadable> {
        Ok(match take(bytes)? {
            KEYFRAME => {
                self.baselines = Baselines::default();
                read_whole(&mut self.keyframe, bytes)?;
                read_whole(&mut self.room, bytes)?;
                read_whole(&mut self.snapshot, bytes)?;
                Record::Keyframe
            }
            PAST => {
                let number = read(bytes)?;
                read_difference(&mut self.snapshot, bytes)?;
                Record::Past { number }
            }
            first @ TICK.. => {
                self.commands.clear();
                for _ in TICK..first {
                    let command = self.baselines.read(bytes)?;
                    self.commands.try_push(command).map_err(|_| Unreadable::Damaged)?;
                }
                Record::Tick { check: u16::from_le_bytes(take(bytes)?) }
            }
            SHOWN => {
                read_difference(&mut self.snapshot, bytes)?;
                read_whole(&mut self.events, bytes)?;
                Record::Shown
            }
            ROOM => read_difference(&mut self.room, bytes).map(|()| Record::Room)?,
            NEWS => Record::News(read(bytes)?),
            MARK => Record::Mark(read(bytes)?),
            _ => return Err(Unreadable::UnknownTag),
        })
    }
}

fn read_whole(value: &mut impl Value, bytes: &mut &[u8]) -> Result<(), Unreadable> {
    value.reset();
    read_difference(value, bytes)
}
