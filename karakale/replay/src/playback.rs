//! From a replay back to play.

use arrayvec::ArrayVec;
use karakale_net::{News, RoomState};
use karakale_rules::MatchRules;
use karakale_sim::online::Mirror;
use karakale_sim::{MAX_PLAYERS, PlayerCommand, World};

use crate::digest::Digest;
use crate::orders::Orders;
use crate::record::{Keyframe, Record};
use crate::recorder::keyframe_room;
use crate::referee::Deputy;
use crate::sights::Sights;
use crate::{Kind, Replay, ReplayError};

/// Of one tick. The rest is left out.
const MAX_NEWS: usize = 32;

/// What moves the world on.
enum Engine {
    Solo,
    Match(Box<Deputy>),
    Witness(Box<(Sights, Mirror)>),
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

/// Plays a replay in a [`World`] of its content, which the caller owns and leaves alone.
///
/// Ticks are checked against the recording. Once one differs, play goes on from the commands, and
/// the next keyframe puts it right. Only loading a keyframe allocates.
pub struct Playback {
    replay: Replay,
    head: Head,
}

struct Head {
    offset: usize,
    tick: u32,
    engine: Engine,
    orders: Orders,
    room: RoomState,
    news: ArrayVec<News, MAX_NEWS>,
    /// The next keyframe must be loaded.
    is_adrift: bool,
    has_jumped: bool,
    first_difference: Option<u32>,
    resynchronisations: u32,
    world_bytes: Vec<u8>,
}

impl Playback {
    /// Puts `world` at tick 0.
    ///
    /// # Errors
    /// If the first keyframe cannot be used.
    pub fn new(replay: Replay, world: &mut World) -> Result<Self, ReplayError> {
        let content = world.content();
        let engine = match replay.summary().about.kind {
            Kind::Solo => Engine::Solo,
            Kind::Match(_) => Engine::Match(Box::new(Deputy::new(content))),
            Kind::Witnessed(_) => {
                Engine::Witness(Box::new((Sights::new(content), Mirror::new(content))))
            }
        };
        let head = Head {
            offset: 0,
            tick: 0,
            engine,
            orders: Orders::default(),
            room: RoomState::default(),
            news: ArrayVec::new(),
            is_adrift: false,
            has_jumped: false,
            first_difference: None,
            resynchronisations: 0,
            world_bytes: Vec::with_capacity(keyframe_room(content)),
        };
        let mut playback = Self { replay, head };
        playback.go_to_keyframe_before(world, 0)?;
        Ok(playback)
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u32 {
        self.head.tick
    }

    pub fn has_ended(&self) -> bool {
        self.head.tick == self.replay.ticks()
    }

    /// Names and scores as they were recorded. `None` in single player.
    pub fn room(&self) -> Option<&RoomState> {
        (!matches!(self.head.engine, Engine::Solo)).then_some(&self.head.room)
    }

    /// Of the last tick.
    pub fn news(&self) -> &[News] {
        &self.head.news
    }

    /// The earliest of the ticks played so far that left another state than was recorded, counted
    /// from 1. The replay was then made under other rules.
    pub fn first_difference(&self) -> Option<u32> {
        self.head.first_difference
    }

    /// Plays one tick, whose events are then the world's.
    ///
    /// # Errors
    /// At a keyframe or picture that cannot be used. Only a seek can follow.
    pub fn step(&mut self, world: &mut World) -> Result<Step, ReplayError> {
        if self.has_ended() {
            return Ok(Step::Ended);
        }
        let place = |world: &World| (world.scene().setup(), world.scene().progress().ticks);
        let ((setup, ticks), next) = (place(world), self.head.tick + 1);
        self.head.news.clear();
        self.head.has_jumped = false;
        // What follows the last tick is a part of it.
        while (self.head.tick < next || self.has_ended())
            && self.head.offset < self.replay.records().len()
        {
            let record = self.head.read(self.replay.records())?;
            self.head.obey(record, world)?;
        }
        let follows = matches!(self.head.engine, Engine::Witness(_))
            || place(world) == (setup, ticks.wrapping_add(1));
        Ok(if follows && !self.head.has_jumped { Step::Ticked } else { Step::Jumped })
    }

    /// Goes back or forward until `tick` ticks have been played, or all of them.
    ///
    /// # Errors
    /// As [`Self::step`].
    pub fn seek(&mut self, world: &mut World, tick: u32) -> Result<(), ReplayError> {
        let tick = tick.min(self.replay.ticks());
        let is_on_the_way = self.replay.keyframe_before(tick).tick + 1..=tick;
        if self.head.is_adrift || !is_on_the_way.contains(&self.head.tick) {
            self.go_to_keyframe_before(world, tick)?;
        }
        while self.head.tick < tick {
            self.step(world)?;
        }
        Ok(())
    }

    fn go_to_keyframe_before(&mut self, world: &mut World, tick: u32) -> Result<(), ReplayError> {
        let (entry, head) = (self.replay.keyframe_before(tick), &mut self.head);
        (head.offset, head.tick) = (entry.offset, entry.tick);
        head.news.clear();
        match head.read(self.replay.records())? {
            Record::Keyframe(keyframe) => head.load(&keyframe, world),
            _ => unreachable!("the index holds only keyframes"),
        }
    }
}

impl Head {
    fn read<'a>(&mut self, records: &'a [u8]) -> Result<Record<'a>, ReplayError> {
        let mut rest = &records[self.offset..];
        let record = Record::read(&mut rest, &mut self.orders)?;
        self.offset = records.len() - rest.len();
        Ok(record)
    }

    fn obey(&mut self, record: Record, world: &mut World) -> Result<(), ReplayError> {
        match record {
            Record::Tick { check } => self.run_orders(world, check),
            Record::Picture(bytes) => self.show_picture(bytes, world)?,
            Record::Keyframe(keyframe) => self.pass(&keyframe, world)?,
            Record::Room(room) => self.room = room,
            Record::News(news) => _ = self.news.try_push(news),
            Record::Mark(_) => {}
        }
        Ok(())
    }

    fn run_orders(&mut self, world: &mut World, check: u16) {
        self.tick += 1;
        let rules: Option<&MatchRules> = if let Engine::Match(deputy) = &mut self.engine {
            deputy.tick(world, &self.orders.list);
            deputy.rules.as_ref()
        } else {
            let mut commands = [PlayerCommand::default(); MAX_PLAYERS];
            self.orders.list.iter().for_each(|order| commands[order.seat.index()] = order.command);
            world.tick(&commands);
            None
        };
        if !self.is_adrift && Digest::of(world, rules).check() != check {
            self.note_difference();
        }
    }

    fn show_picture(&mut self, bytes: &[u8], world: &mut World) -> Result<(), ReplayError> {
        self.tick += 1;
        let Engine::Witness(witness) = &mut self.engine else { return Ok(()) };
        let (sights, mirror) = &mut **witness;
        let Some(incidents) = sights.read(bytes, false, world.content()) else {
            self.is_adrift = true;
            return Err(ReplayError::Picture(self.tick));
        };
        self.has_jumped |= sights.is_new_round();
        sights.show(mirror, world, sights.is_new_round());
        incidents.into_iter().for_each(|incident| world.play(incident));
        Ok(())
    }

    fn note_difference(&mut self) {
        self.is_adrift = true;
        self.first_difference = Some(self.first_difference.unwrap_or(u32::MAX).min(self.tick));
    }

    /// Meets a keyframe in the course of play.
    fn pass(&mut self, keyframe: &Keyframe, world: &mut World) -> Result<(), ReplayError> {
        self.room = keyframe.room;
        if matches!(self.engine, Engine::Witness(_)) {
            return Ok(());
        }
        if !keyframe.is_cut {
            self.world_bytes.clear();
            world.save_into(&mut self.world_bytes);
            if self.world_bytes != keyframe.world {
                self.note_difference();
            }
        }
        if self.is_adrift {
            self.resynchronisations += 1;
            self.has_jumped = true;
        }
        if self.is_adrift || keyframe.is_cut { self.load(keyframe, world) } else { Ok(()) }
    }

    fn load(&mut self, keyframe: &Keyframe, world: &mut World) -> Result<(), ReplayError> {
        let tick = self.tick;
        let unusable = |cause| ReplayError::Keyframe { tick, cause };
        (self.room, self.is_adrift) = (keyframe.room, true);
        match &mut self.engine {
            Engine::Solo => world.load(keyframe.world).map_err(unusable)?,
            Engine::Match(deputy) => {
                deputy.load(keyframe.referee, world.content()).map_err(unusable)?;
                world.load(keyframe.world).map_err(unusable)?;
            }
            Engine::Witness(witness) => {
                let (sights, mirror) = &mut **witness;
                let picture = sights.read(keyframe.world, true, world.content());
                picture.ok_or(ReplayError::Picture(tick))?;
                sights.show(mirror, world, true);
            }
        }
        self.is_adrift = false;
        Ok(())
    }
}

/// How a replay fared when it was played from end to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub ticks: u32,
    /// Of the world at the end.
    pub state_hash: u64,
    /// As [`Playback::first_difference`].
    pub first_difference: Option<u32>,
    /// How many keyframes had to put the world right.
    pub resynchronisations: u32,
}

/// # Errors
/// As [`Playback::step`]. Rules that differ are no error.
pub fn verify(replay: Replay) -> Result<Verdict, ReplayError> {
    let mut world = World::new(replay.content().clone());
    let mut playback = Playback::new(replay, &mut world)?;
    while playback.step(&mut world)? != Step::Ended {}
    let Head { tick, first_difference, resynchronisations, .. } = playback.head;
    Ok(Verdict {
        ticks: tick,
        state_hash: world.state_hash(),
        first_difference,
        resynchronisations,
    })
}
