//! From play to bytes.

use arrayvec::ArrayVec;
use karakale_content::{Content, Id, Level, Pack};
use karakale_netcode::{NetEvent, NetEvents, WorldSnapshot};
use karakale_netcode::{News, RoomState};
use karakale_rules::MatchRules;
use karakale_sim::SeatCommand;
use karakale_sim::{Actor, EventKind, MAX_PLAYERS, PlayerCommand, World};
use karakale_stored::{self as stored, Keyframe, RecordWriter, State, Stored, Value};

use crate::container::Writer;
use crate::{
    About, CHUNK_TICKS, KEYFRAME_TICKS, MAX_FILE_BYTES, MAX_RECORD_BYTES, MAX_TICKS, MarkKind,
    MatchContext,
};

/// A chunk ends early once its records come to this, as with chat in a paused match.
const CHUNK_BYTES: usize = 16 << 10;

/// How far one recording has got.
#[derive(Default)]
struct Progress {
    ticks: u32,
    record_bytes: usize,
    file_bytes: usize,
    ticks_in_chunk: u32,
    /// `None` before the first keyframe.
    ticks_to_keyframe: Option<u32>,
    /// The room's clock as of the tick in hand.
    clock: u64,
    /// Of the state that the last tick left.
    hash: Option<u64>,
    /// The level, and the round of a match.
    place: Option<(Id<Level>, u16)>,
}

/// Makes one recording after another, of worlds with the same content. As long as it is
/// [drained](Self::drain) now and then, only [`Self::new`] allocates.
///
/// It need be told only of ticks. It notices by itself that the world was changed in some other
/// way, and writes a keyframe.
pub struct Recorder {
    writer: Writer,
    /// `None` between recordings.
    progress: Option<Progress>,
    /// Of the chunk that is being made.
    records: RecordWriter,
    /// The world as it was last seen.
    keyframe: Box<Keyframe>,
    /// A snapshot on its way to the records, before and after it is converted.
    snapshot: (WorldSnapshot, stored::Snapshot),
}

impl Recorder {
    /// `pack` holds the files that `content` was loaded from.
    pub fn new(pack: &Pack, content: &Content) -> Self {
        // The snapshots of a keyframe are smaller than its state. A larger chunk would only allocate.
        let chunk = 2 * State::most_bytes(content) + 2 * CHUNK_BYTES;
        Self {
            writer: Writer::with_capacity(pack.bytes().len() + chunk),
            progress: None,
            records: RecordWriter::reserve(content, chunk),
            keyframe: Box::new(Keyframe::reserve(content)),
            snapshot: (WorldSnapshot::reserve(content), stored::Snapshot::reserve(content)),
        }
    }

    /// The most that one call of [`Self::drain`] gives, as a rule.
    pub fn largest_write(&self) -> usize {
        self.writer.bytes.capacity()
    }

    /// Starts a new file. Whatever was not drained of the last is lost.
    pub fn begin(&mut self, about: &About, pack: &Pack) {
        self.writer.begin(about, pack);
        self.records.bytes.clear();
        self.progress = Some(Progress::default());
    }

    pub fn is_recording(&self) -> bool {
        self.progress.is_some()
    }

    /// Of the recording that is under way.
    pub fn ticks(&self) -> u32 {
        self.progress.as_ref().map_or(0, |progress| progress.ticks)
    }

    /// It is time to go on in a new file, well before this one is too large to be opened.
    pub fn is_full(&self) -> bool {
        self.progress.as_ref().is_some_and(|progress| {
            progress.ticks >= MAX_TICKS / 2
                || progress.record_bytes >= MAX_RECORD_BYTES / 2
                || progress.file_bytes >= MAX_FILE_BYTES / 2
        })
    }

    /// Ends the file, which has yet to be drained. Until the next begins, nothing is recorded.
    pub fn finish(&mut self) {
        self.flush();
        if self.progress.take().is_some() {
            self.writer.end();
        }
    }

    /// Ends the chunk early, so that all play so far can be drained.
    pub fn flush(&mut self) {
        let Some(progress) = self.progress.as_mut().filter(|_| !self.records.bytes.is_empty())
        else {
            return;
        };
        let before = self.writer.bytes.len();
        self.writer.play(std::mem::take(&mut progress.ticks_in_chunk) as u8, &self.records.bytes);
        progress.file_bytes += self.writer.bytes.len() - before;
        progress.record_bytes += self.records.bytes.len();
        self.records.bytes.clear();
    }

    /// Calls `append` with the next bytes of the file, if there are any: about once a second.
    pub fn drain(&mut self, append: impl FnOnce(&[u8])) {
        if !self.writer.bytes.is_empty() {
            append(&self.writer.bytes);
            self.writer.bytes.clear();
        }
    }

    /// In place of [`World::tick`].
    pub fn tick(&mut self, world: &mut World, commands: &[PlayerCommand; MAX_PLAYERS]) {
        let seats = world.players().map(|player| player.id);
        let seated =
            seats.map(|seat| SeatCommand { seat, command: commands[seat.index()], lag: None });
        let seated: ArrayVec<_, MAX_PLAYERS> = seated.collect();
        self.before_tick(world, None);
        world.tick(commands);
        self.after_tick(world, None, &seated);
    }

    /// Call it before [`Self::finish`] too, to record a change that followed the last tick.
    pub fn before_tick(&mut self, world: &World, context: Option<MatchContext>) {
        let Some(progress) = &mut self.progress else { return };
        self.keyframe.capture(world, context.map(|context| context.rules));
        let clock = context.map_or(progress.clock, |context| context.ticks);
        let is_cut = (Some(self.keyframe.hash()), clock) != (progress.hash, progress.clock);
        progress.clock = clock + 1;
        let room = context.map(|context| stored::Room::of(context.room)).unwrap_or_default();
        if !is_cut && progress.ticks_to_keyframe != Some(0) {
            return self.records.room(&room);
        }
        progress.ticks_to_keyframe = Some(KEYFRAME_TICKS);
        (self.keyframe.is_cut, self.keyframe.clock) = (is_cut, clock);
        self.records.keyframe(&self.keyframe, &room, &stored::Snapshot::default());
        for (number, past) in context.iter().flat_map(MatchContext::snapshots_in_reach) {
            self.snapshot.1.store(past);
            self.records.past(number, &self.snapshot.1);
        }
    }

    pub fn after_tick(
        &mut self,
        world: &World,
        rules: Option<&MatchRules>,
        commands: &[SeatCommand],
    ) {
        let Some(progress) = &mut self.progress else { return };
        self.keyframe.capture(world, rules);
        let hash = *progress.hash.insert(self.keyframe.hash());
        self.records.tick(commands, hash as u16);
        self.end_tick(world, rules.map_or(0, |rules| rules.standings().round));
    }

    /// Call after each tick of a client's world, in a [demo](crate::Kind::Demo).
    pub fn record_shown(&mut self, world: &World, room: &RoomState) {
        let Some(progress) = &mut self.progress else { return };
        let (round, room) = (room.standings.round, stored::Room::of(room));
        let (live, snapshot) = &mut self.snapshot;
        live.capture(world, round);
        // A keyframe shows the tick before this one, unless this is the first.
        if progress.ticks_to_keyframe.is_none() {
            snapshot.store(live);
        }
        if progress.ticks_to_keyframe.is_none_or(|ticks| ticks == 0) {
            progress.ticks_to_keyframe = Some(KEYFRAME_TICKS);
            self.keyframe.reset();
            self.records.keyframe(&self.keyframe, &room, snapshot);
        }
        self.records.room(&room);
        snapshot.store(live);
        let mut events = NetEvents::new();
        world
            .events()
            .iter()
            .copied()
            .filter_map(NetEvent::of)
            .for_each(|event| event.add_to(&mut events));
        self.records.shown(snapshot, &Stored::of(&events));
        self.end_tick(world, round);
    }

    /// For the chat and the kill feed. News from before the first tick is left out.
    pub fn news(&mut self, news: News) {
        if self.progress.as_ref().is_some_and(|progress| progress.ticks > 0) {
            self.records.news(&Stored::of(&news));
            self.flush_if_due();
        }
    }

    fn end_tick(&mut self, world: &World, round: u16) {
        let Some(progress) = &mut self.progress else { return };
        let mut mark = |kind: MarkKind| self.records.mark(&Stored::of(&kind));
        let level = world.scene().setup().level;
        let is_new = progress.place.replace((level, round)) != Some((level, round));
        if is_new {
            mark(MarkKind::Level(level));
        }
        for event in world.events() {
            match event.kind {
                EventKind::PlayerDied { player, by, .. } => {
                    mark(MarkKind::Death(player));
                    if let Actor::Player(killer) = by
                        && killer != player
                    {
                        mark(MarkKind::Kill(killer));
                    }
                }
                EventKind::EnemyDied { by: Actor::Player(killer), .. } => {
                    mark(MarkKind::Kill(killer));
                }
                _ => {}
            }
        }
        // Under other rules the last round may not have ended here, so a new one gets a keyframe.
        let next = |left: u32| if is_new && left < KEYFRAME_TICKS { 0 } else { left - 1 };
        progress.ticks_to_keyframe = progress.ticks_to_keyframe.map(next);
        progress.ticks += 1;
        progress.ticks_in_chunk += 1;
        self.flush_if_due();
    }

    fn flush_if_due(&mut self) {
        let is_due =
            self.progress.as_ref().is_some_and(|progress| progress.ticks_in_chunk >= CHUNK_TICKS);
        if is_due || self.records.bytes.len() >= CHUNK_BYTES {
            self.flush();
        }
    }
}
