//! Postcard, in which fields have no tags and follow each other in a fixed order.

use arrayvec::{ArrayString, ArrayVec};

use crate::commands::take;
use crate::encoding::{Float, MAX_ROWS, mix};
use crate::headers::{Kind, ReplayHeader, Run, SaveHeader};
use crate::room::{Killer, Member, News, Room};
use crate::rules::{Mode, Phase, Rules, Score, Settings, Standings, Verdict};
use crate::world::*;
use crate::{Mark, Unreadable};

pub(super) trait Positional {
    /// Overwrites the released fields with those at the front of `bytes`.
    fn read(&mut self, bytes: &mut &[u8]) -> Result<(), Unreadable>;
    /// Adds each number of the released fields, in order.
    fn add_to(&self, sums: &mut Sums);
}

pub(super) fn next<T: Positional + Default>(bytes: &mut &[u8]) -> Result<T, Unreadable> {
    let mut value = T::default();
    value.read(bytes).map(|()| value)
}

/// The two sums of Fletcher's checksum, by which replay 1 checks a state.
#[derive(Default)]
pub(super) struct Sums(u64, u64);

impl Sums {
    #[inline]
    pub fn add(&mut self, number: u64) {
        self.0 = self.0.wrapping_add(number);
        self.1 = self.1.wrapping_add(self.0);
    }

    pub fn hash(self) -> u64 {
        mix(mix(self.0) ^ self.1)
    }
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Positional for $type {
            fn read(&mut self, bytes: &mut &[u8]) -> Result<(), Unreadable> {
                take(bytes).map(|value| *self = value)
            }

            #[inline]
            fn add_to(&self, sums: &mut Sums) {
                sums.add(*self as u64);
            }
        }
    )*};
}

numbers!(bool, u8, u16, u32, u64, i16, i32);

impl Positional for Float {
    fn read(&mut self, bytes: &mut &[u8]) -> Result<(), Unreadable> {
        take(bytes).map(|value| self.0 = u32::from_le_bytes(value))
    }

    #[inline]
    fn add_to(&self, sums: &mut Sums) {
        self.0.add_to(sums);
    }
}

impl<const BYTES: usize> Positional for ArrayString<BYTES> {
    fn read(&mut self, bytes: &mut &[u8]) -> Result<(), Unreadable> {
        take(bytes).map(|value| *self = value)
    }

    /// No state holds text.
    fn add_to(&self, _: &mut Sums) {}
}

impl<T: Positional + Default> Positional for Option<T> {
    fn read(&mut self, bytes: &mut &[u8]) -> Result<(), Unreadable> {
        *self = take::<bool>(bytes)?.then(|| next(bytes)).transpose()?;
        Ok(())
    }

    #[inline]
    fn add_to(&self, sums: &mut Sums) {
        self.is_some().add_to(sums);
        self.iter().for_each(|value| value.add_to(sums));
    }
}

/// A part of an array, whose length the layout fixes.
impl<T: Positional> Positional for [T] {
    fn read(&mut self, bytes: &mut &[u8]) -> Result<(), Unreadable> {
        self.iter_mut().try_for_each(|item| item.read(bytes))
    }

    #[inline]
    fn add_to(&self, sums: &mut Sums) {
        self.iter().for_each(|item| item.add_to(sums));
    }
}

/// A cell of a route.
impl Positional for [u16; 2] {
    fn read(&mut self, bytes: &mut &[u8]) -> Result<(), Unreadable> {
        self[..].read(bytes)
    }

    fn add_to(&self, sums: &mut Sums) {
        self[..].add_to(sums);
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty, $limit:expr;)*) => {$(
        impl<T: Positional + Default, $($generics)*> Positional for $list {
            fn read(&mut self, bytes: &mut &[u8]) -> Result<(), Unreadable> {
                let length = take(bytes).ok().filter(|length: &usize| *length <= $limit);
                let items = (0..length.ok_or(Unreadable::Damaged)?).map(|_| next::<T>(bytes));
                *self = items.collect::<Result<_, _>>()?;
                Ok(())
            }

            fn add_to(&self, sums: &mut Sums) {
                sums.add(self.len() as u64);
                self[..].add_to(sums);
            }
        }
    )*};
}

lists! {
    [] Vec<T>, MAX_ROWS;
    [const N: usize] ArrayVec<T, N>, N;
}

/// Each struct's released fields, in order. An array has its released length.
macro_rules! structs {
    ($($type:ident $(<$item:ident>)? { $($field:ident $([$length:literal])?),* $(,)? })*) => {$(
        impl $(<$item: Positional + Default>)? Positional for $type $(<$item>)? {
            fn read(&mut self, bytes: &mut &[u8]) -> Result<(), Unreadable> {
                $(self.$field $([..$length])?.read(bytes)?;)*
                Ok(())
            }

            #[inline]
            fn add_to(&self, sums: &mut Sums) {
                $(self.$field $([..$length])?.add_to(sums);)*
            }
        }
    )*};
}

/// Each enum's released fields. A variant is written as its tag, which was its place then too.
macro_rules! enums {
    ($($type:ident { $($variant:ident { $($field:tt: $name:ident),* }),* $(,)? })*) => {$(
        #[allow(irrefutable_let_patterns)]
        impl Positional for $type {
            fn read(&mut self, bytes: &mut &[u8]) -> Result<(), Unreadable> {
                *self = Self::tagged(take(bytes)?).ok_or(Unreadable::Damaged)?;
                $(if let Self::$variant { $($field: $name,)* .. } = self {
                    $($name.read(bytes)?;)*
                })*
                Ok(())
            }

            #[inline]
            fn add_to(&self, sums: &mut Sums) {
                self.tag().add_to(sums);
                $(if let Self::$variant { $($field: $name,)* .. } = self {
                    $($name.add_to(sums);)*
                })*
            }
        }
    )*};
}

structs! {
    Point { x, y }
    Cell { x, y }
    Timer { elapsed, length }
    Motion { position, previous_position, facing, previous_facing }
    Pool<T> { slots, limit, first_free }
    Slot<T> { generation, value }
    Handle { index, generation }

    Player {
        id, motion, pitch, previous_pitch, velocity, health, keys[2], arsenal, walked,
        previous_walked, invulnerable, entry_kit, shots_fired, interact_held, ticks_dead, flinch,
    }
    Kit { health, arsenal }
    Arsenal {
        slots[8], current, wanted, phase, timer, trigger_held, wants_shot, clicked, wants_reload,
    }
    WeaponSlot { owned, magazine, reserve }

    Scene {
        setup, random, progress, planning, doors, secrets, notes_read, enemies, pickups, projectiles,
    }
    Setup { level, difficulty, seed }
    Progress { kills, targets, supplies, notes, secrets, keys[2], ticks, completed_at }
    Tally { count, total }
    Planning { next_slot[2], budget[2] }
    Door { lock, travel, previous_travel, hold, wedged }
    Secret { found, travel, previous_travel }
    Pickup { kind, position, dropped }
    Projectile {
        kind, owner, position, previous_position, height, previous_height, direction, slope, flown,
        range, damage[2], power,
    }
    Enemy {
        kind, motion, health, full_health, target, state, sees, last_known, timer, post,
        patrol_radius, destination, quarry, alert, cooldown, queued, numbness, has_retreated,
        relentless, flank, breath, gait, route,
    }
    Gait {
        gaze, walking, walked, direct, in_the_open, stuck, swerve, swerves_left, rest, sidestep,
        sidesteps_left,
    }
    Route { cells, goal, wanted, baffled }
    RouteRequest { goal, queue }

    MatchState { terms, seats[8], returning }
    Terms { versus, endless_ammunition, health_only }
    SeatState { team, shield, life, facing }
    Returning { pickup, ticks }
    Rules { settings, rotation, next, ladder, standings, random }
    Settings { mode, levels, first_level, frags, minutes, difficulty, seed }
    Standings { mode, round, phase, goal, ends_at, scores[8], team_points[2] }
    Score { points, kills, deaths, team }
    Room { standings, paused, host, bots, skill, players[8], spectators[8] }
    Member { name, peer, ping }

    SaveHeader { number, saved_at, run, level, difficulty, seconds, health, kills, is_won }
    Run { id, kills, supplies, secrets, seconds }
    ReplayHeader { kind, began, seat, level, program }
}

enums! {
    WeaponPhase {}
    Key {}
    AiState {}
    Queue {}
    Team {}
    Mode {}
    Actor { Player { 0: seat }, Enemy { 0: handle } }
    Phase { Intermission { verdict: verdict_of_round, next: next_level } }
    Verdict { Player { 0: seat }, Team { 0: team } }
    Killer { Player { 0: seat }, Enemy { 0: kind } }
    News {
        Chat { from: name, seat: speaker, text: line },
        Server { 0: line },
        Kill { killer: by, victim: seat, attack: gun },
        Joined { 0: name },
        Left { 0: name },
        Kicked { 0: name },
        Host { 0: name },
    }
    Mark { Level { 0: level }, Death { 0: seat }, Kill { 0: seat } }
    Kind { Match { 0: mode }, Demo { 0: mode } }
}
