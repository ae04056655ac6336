//! From play to bytes.

use arrayvec::ArrayVec;
use karakale_content::{Content, Id, Level};
use karakale_net::{News, Pack, Picture, RoomState};
use karakale_rules::MatchRules;
use karakale_sim::online::{Incidents, Order};
use karakale_sim::{Actor, EventKind, MAX_PLAYERS, MAX_PROJECTILES, PlayerCommand, World};

use crate::container::Writer;
use crate::digest::Digest;
use crate::orders::Orders;
use crate::record::{Keyframe, Record, put};
use crate::sights::{Sights, write_picture};
use crate::{
    About, CHUNK_TICKS, KEYFRAME_TICKS, MAX_FILE_BYTES, MAX_RECORD_BYTES, MAX_TICKS, MarkKind,
    Referee,
};

/// A chunk ends early once its records come to this, as with chat in a paused match.
const CHUNK_BYTES: usize = 16 << 10;

/// More than any keyframe of this content takes. One that did would only cost an allocation.
pub(crate) fn keyframe_room(content: &Content) -> usize {
    let sizes = content.largest_sizes();
    let small_things = sizes.pickups + sizes.doors + sizes.secrets + sizes.notes;
    (16 << 10) + 512 * sizes.enemies + 64 * small_things + 96 * MAX_PROJECTILES
}

/// How far one recording has got.
#[derive(Default)]
struct Tape {
    ticks: u32,
    record_bytes: usize,
    file_bytes: usize,
    ticks_in_chunk: u32,
    /// `None` before the first keyframe.
    ticks_to_keyframe: Option<u32>,
    /// The room's clock as of the tick in hand.
    clock: u64,
    /// The state that the last tick left.
    digest: Option<Digest>,
    /// The level, and the round of a match.
    place: Option<(Id<Level>, u16)>,
    room: RoomState,
}

/// Makes one recording after another, of worlds with the same content. As long as it is
/// [drained](Self::drain) now and then, only [`Self::new`] allocates.
///
/// It need be told only of ticks. It notices by itself that the world was changed in some other
/// way, and writes a keyframe.
pub struct Recorder {
    writer: Writer,
    /// `None` between recordings.
    tape: Option<Tape>,
    /// Of the chunk that is being made.
    records: Vec<u8>,
    orders: Orders,
    sights: Sights,
    world_bytes: Vec<u8>,
    referee_bytes: Vec<u8>,
    picture_bytes: Vec<u8>,
}

impl Recorder {
    /// `pack` holds the files that `content` was loaded from.
    pub fn new(pack: &Pack, content: &Content) -> Self {
        let keyframe = keyframe_room(content);
        let chunk = 2 * keyframe + 2 * CHUNK_BYTES;
        Self {
            writer: Writer::with_capacity(pack.bytes().len() + chunk),
            tape: None,
            records: Vec::with_capacity(chunk),
            orders: Orders::default(),
            sights: Sights::new(content),
            world_bytes: Vec::with_capacity(keyframe),
            referee_bytes: Vec::with_capacity(keyframe),
            picture_bytes: Vec::with_capacity(Picture::message_room(content)),
        }
    }

    /// The most that one call of [`Self::drain`] gives, as a rule.
    pub fn largest_write(&self) -> usize {
        self.writer.bytes.capacity()
    }

    /// Starts a new file. Whatever was not drained of the last is lost.
    pub fn begin(&mut self, about: &About, pack: &Pack) {
        self.writer.begin(about, pack);
        self.records.clear();
        self.tape = Some(Tape::default());
    }

    pub fn is_recording(&self) -> bool {
        self.tape.is_some()
    }

    /// Of the recording that is under way.
    pub fn ticks(&self) -> u32 {
        self.tape.as_ref().map_or(0, |tape| tape.ticks)
    }

    /// It is time to go on in a new file, well before this one is too large to be opened.
    pub fn is_full(&self) -> bool {
        self.tape.as_ref().is_some_and(|tape| {
            tape.ticks >= MAX_TICKS / 2
                || tape.record_bytes >= MAX_RECORD_BYTES / 2
                || tape.file_bytes >= MAX_FILE_BYTES / 2
        })
    }

    /// Ends the file, which has yet to be drained. Until the next begins, nothing is recorded.
    pub fn finish(&mut self) {
        self.flush();
        if self.tape.take().is_some() {
            self.writer.end();
        }
    }

    /// Ends the chunk early, so that all play so far can be drained.
    pub fn flush(&mut self) {
        let Some(tape) = self.tape.as_mut().filter(|_| !self.records.is_empty()) else { return };
        let before = self.writer.bytes.len();
        self.writer.play(std::mem::take(&mut tape.ticks_in_chunk) as u8, &self.records);
        tape.file_bytes += self.writer.bytes.len() - before;
        tape.record_bytes += self.records.len();
        self.records.clear();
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
        let orders = seats.map(|seat| Order { seat, command: commands[seat.index()], lag: None });
        let orders: ArrayVec<_, MAX_PLAYERS> = orders.collect();
        self.before_tick(world, None);
        world.tick(commands);
        self.after_tick(world, None, &orders);
    }

    /// Call it before [`Self::finish`] too, to record a change that followed the last tick.
    pub fn before_tick(&mut self, world: &World, referee: Option<Referee>) {
        let Some(tape) = &mut self.tape else { return };
        let digest = Digest::of(world, referee.map(|referee| referee.rules));
        let clock = referee.map_or(tape.clock, |referee| referee.ticks);
        let is_cut = (Some(digest), clock) != (tape.digest, tape.clock);
        tape.clock = clock + 1;
        if is_cut || tape.ticks_to_keyframe == Some(0) {
            self.world_bytes.clear();
            self.referee_bytes.clear();
            world.save_into(&mut self.world_bytes);
            if let Some(referee) = referee {
                referee.write(&mut self.referee_bytes, &mut self.picture_bytes);
                tape.room = *referee.room;
            }
            self.write_keyframe(is_cut);
        } else if let Some(referee) = referee {
            self.note_room(referee.room);
        }
    }

    pub fn after_tick(&mut self, world: &World, rules: Option<&MatchRules>, orders: &[Order]) {
        let Some(tape) = &mut self.tape else { return };
        let digest = *tape.digest.insert(Digest::of(world, rules));
        self.orders.write(orders, digest.check(), &mut self.records);
        self.end_tick(world, rules.map_or(0, |rules| rules.standings().round));
    }

    /// Call after each tick of a client's world, in a recording that is
    /// [witnessed](crate::Kind::Witnessed).
    pub fn witness(&mut self, world: &World, room: &RoomState) {
        let Some(tape) = &mut self.tape else { return };
        let round = room.standings.round;
        if tape.ticks_to_keyframe.is_none() {
            self.sights.capture(world, round);
        }
        if tape.ticks_to_keyframe.is_none_or(|ticks| ticks == 0) {
            tape.room = *room;
            self.referee_bytes.clear();
            write_picture(&self.sights.now, None, Incidents::new(), &mut self.world_bytes);
            self.write_keyframe(false);
        }
        self.note_room(room);
        let incidents = self.sights.capture(world, round);
        let Sights { before, now } = &self.sights;
        let picture = write_picture(now, Some(before), incidents, &mut self.picture_bytes);
        put(&mut self.records, &Record::Picture(picture));
        self.end_tick(world, round);
    }

    /// For the chat and the kill feed. News from before the first tick is left out.
    pub fn news(&mut self, news: News) {
        if self.tape.as_ref().is_some_and(|tape| tape.ticks > 0) {
            put(&mut self.records, &Record::News(news));
            self.flush_if_due();
        }
    }

    fn note_room(&mut self, room: &RoomState) {
        if let Some(tape) = self.tape.as_mut().filter(|tape| tape.room != *room) {
            tape.room = *room;
            put(&mut self.records, &Record::Room(*room));
        }
    }

    fn write_keyframe(&mut self, is_cut: bool) {
        let Some(tape) = &mut self.tape else { return };
        let (world, referee) = (&self.world_bytes[..], &self.referee_bytes[..]);
        let keyframe = Keyframe { is_cut, room: tape.room, world, referee };
        put(&mut self.records, &Record::Keyframe(keyframe));
        tape.ticks_to_keyframe = Some(KEYFRAME_TICKS);
        self.orders.forget();
    }

    fn end_tick(&mut self, world: &World, round: u16) {
        let Some(tape) = &mut self.tape else { return };
        let mut mark = |kind| put(&mut self.records, &Record::Mark(kind));
        let level = world.scene().setup().level;
        let is_new = tape.place.replace((level, round)) != Some((level, round));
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
        tape.ticks_to_keyframe = tape.ticks_to_keyframe.map(next);
        tape.ticks += 1;
        tape.ticks_in_chunk += 1;
        self.flush_if_due();
    }

    fn flush_if_due(&mut self) {
        let is_due = self.tape.as_ref().is_some_and(|tape| tape.ticks_in_chunk >= CHUNK_TICKS);
        if is_due || self.records.len() >= CHUNK_BYTES {
            self.flush();
        }
    }
}
