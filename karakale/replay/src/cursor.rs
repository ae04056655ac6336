//! A place in a replay, and what moves a world on from there.

use arrayvec::ArrayVec;
use karakale_netcode::{News, RoomState};
use karakale_sim::{MAX_PLAYERS, PlayerCommand, World};
use karakale_stored::released::Repairs;
use karakale_stored::{Keyframe, Record, RecordReader, StateError, Stored};

use crate::demo::DemoPlayer;
use crate::room::ReplayedRoom;
use crate::{Kind, Replay, ReplayError};

/// The most news that one tick keeps. The rest is left out.
const MAX_NEWS: usize = 32;

enum Engine {
    Solo,
    Match(Box<ReplayedRoom>),
    Demo(Box<DemoPlayer>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// One tick on from the last.
    Ticked,
    /// A tick that does not follow from the last, so that what was seen of the world is stale.
    Jumped,
    /// There are no more ticks.
    Ended,
}

pub(crate) struct Cursor {
    /// How many ticks have been played.
    pub tick: u32,
    pub room: RoomState,
    /// Of the last tick.
    pub news: ArrayVec<News, MAX_NEWS>,
    /// Of the state that the last tick left, or the keyframe that was just loaded.
    pub hash: u64,
    /// The world is not as it was recorded, so the next keyframe must be loaded.
    pub is_adrift: bool,
    pub first_difference: Option<u32>,
    pub resynchronisations: u32,
    /// For a replay whose keyframes lack some of the state.
    pub repairs: Option<Repairs>,
    offset: usize,
    /// The place in the replay's list of the keyframe that was last read.
    keyframe: usize,
    reader: Box<RecordReader>,
    engine: Engine,
    /// The state that `hash` is of.
    played: Box<Keyframe>,
    has_jumped: bool,
}

impl Cursor {
    /// Go to a keyframe next.
    pub fn new(replay: &Replay, repairs: Option<Repairs>) -> Self {
        let content = replay.content();
        Self {
            tick: 0,
            room: RoomState::default(),
            news: ArrayVec::new(),
            hash: 0,
            is_adrift: false,
            first_difference: None,
            resynchronisations: 0,
            repairs,
            offset: 0,
            keyframe: 0,
            reader: Box::new(RecordReader::reserve(content)),
            engine: match replay.summary().about.kind {
                Kind::Solo => Engine::Solo,
                Kind::Match(_) => Engine::Match(Box::new(ReplayedRoom::new(content))),
                Kind::Demo(_) => Engine::Demo(Box::new(DemoPlayer::new(content))),
            },
            played: Box::new(Keyframe::reserve(content)),
            has_jumped: false,
        }
    }

    /// `keyframe` is a place in the replay's list.
    pub fn go_to(
        &mut self,
        keyframe: usize,
        replay: &Replay,
        world: &mut World,
    ) -> Result<(), ReplayError> {
        let entry = replay.keyframes()[keyframe];
        (self.keyframe, self.offset, self.tick) = (keyframe, entry.offset, entry.tick);
        self.news.clear();
        self.read(replay)?;
        self.take_room();
        self.load_keyframe(replay, world)
    }

    pub fn step(&mut self, replay: &Replay, world: &mut World) -> Result<Step, ReplayError> {
        if self.tick == replay.ticks() {
            return Ok(Step::Ended);
        }
        let place = |world: &World| (world.scene().setup(), world.scene().progress().ticks);
        let ((setup, ticks), next) = (place(world), self.tick + 1);
        self.news.clear();
        self.has_jumped = false;
        // What follows the last tick is a part of it.
        while (self.tick < next || next == replay.ticks()) && self.offset < replay.records().len() {
            match self.read(replay)? {
                Record::Tick { check } => self.run_commands(check, replay, world),
                Record::Shown => self.show_snapshot(world)?,
                Record::Keyframe => self.pass_keyframe(replay, world)?,
                Record::Past { number } => self.recall(number, world)?,
                Record::Room => self.take_room(),
                Record::News(news) if !self.news.is_full() => self.news.extend(news.restore()),
                Record::News(_) | Record::Mark(_) => {}
            }
        }
        let follows = matches!(self.engine, Engine::Demo(_))
            || place(world) == (setup, ticks.wrapping_add(1));
        Ok(if follows && !self.has_jumped { Step::Ticked } else { Step::Jumped })
    }

    fn read(&mut self, replay: &Replay) -> Result<Record, ReplayError> {
        let mut rest = &replay.records()[self.offset..];
        let record = self.reader.read(&mut rest)?;
        self.offset = replay.records().len() - rest.len();
        Ok(record)
    }

    fn take_room(&mut self) {
        self.room = self.reader.room.restore().expect("it was checked when the replay was opened");
    }

    fn run_commands(&mut self, check: u16, replay: &Replay, world: &mut World) {
        self.tick += 1;
        let seat_commands = &self.reader.commands;
        if let Engine::Match(room) = &mut self.engine {
            room.tick(world, seat_commands);
        } else {
            let mut commands = [PlayerCommand::default(); MAX_PLAYERS];
            seat_commands.iter().for_each(|it| commands[it.seat.index()] = it.command);
            world.tick(&commands);
        }
        self.take_hash(replay, world);
        if !self.is_adrift && self.hash as u16 != check {
            self.note_difference();
        }
    }

    fn take_hash(&mut self, replay: &Replay, world: &World) {
        let rules = if let Engine::Match(room) = &self.engine { room.rules.as_ref() } else { None };
        self.played.capture(world, rules);
        self.hash = replay.hash(&self.played);
    }

    fn note_difference(&mut self) {
        self.is_adrift = true;
        self.first_difference = Some(self.first_difference.unwrap_or(u32::MAX).min(self.tick));
    }

    fn show_snapshot(&mut self, world: &mut World) -> Result<(), ReplayError> {
        self.tick += 1;
        let Engine::Demo(demo) = &mut self.engine else { return Ok(()) };
        let is_new_round = demo.step(&self.reader.snapshot, &self.reader.events, world);
        self.is_adrift = is_new_round.is_none();
        self.has_jumped |= is_new_round.ok_or(ReplayError::Snapshot(self.tick))?;
        Ok(())
    }

    fn recall(&mut self, number: u32, world: &World) -> Result<(), ReplayError> {
        let Engine::Match(room) = &mut self.engine else { return Ok(()) };
        let recalled = room.recall(number, &self.reader.snapshot, world.content());
        self.is_adrift |= recalled.is_none();
        recalled.ok_or(ReplayError::Snapshot(self.tick))
    }

    /// Meets a keyframe in the course of play.
    fn pass_keyframe(&mut self, replay: &Replay, world: &mut World) -> Result<(), ReplayError> {
        self.keyframe += 1;
        self.take_room();
        if matches!(self.engine, Engine::Demo(_)) {
            return Ok(());
        }
        if let Some(repairs) = &mut self.repairs {
            repairs.learn(self.keyframe, &self.played.world);
        }
        let is_cut = self.reader.keyframe.is_cut;
        if !is_cut && replay.hash(&self.reader.keyframe) != self.hash {
            self.note_difference();
        }
        if self.is_adrift {
            self.resynchronisations += 1;
            self.has_jumped = true;
        }
        if self.is_adrift || is_cut { self.load_keyframe(replay, world) } else { Ok(()) }
    }

    fn load_keyframe(&mut self, replay: &Replay, world: &mut World) -> Result<(), ReplayError> {
        let (tick, keyframe) = (self.tick, &mut self.reader.keyframe);
        let unusable = |cause: StateError| ReplayError::Keyframe { tick, cause };
        self.is_adrift = true;
        if let Some(repairs) = &self.repairs {
            repairs.apply(self.keyframe, &mut keyframe.world);
        }
        match &mut self.engine {
            Engine::Solo => keyframe.world.restore(world).map_err(unusable)?,
            Engine::Match(room) => {
                room.load(keyframe, world.content()).map_err(|cause| unusable(cause.into()))?;
                keyframe.world.restore(world).map_err(unusable)?;
            }
            Engine::Demo(demo) => {
                demo.jump_to(&self.reader.snapshot, world).ok_or(ReplayError::Snapshot(tick))?;
            }
        }
        self.take_hash(replay, world);
        self.is_adrift = false;
        Ok(())
    }
}
