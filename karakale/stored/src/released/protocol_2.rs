//! The snapshot message of protocol 2, as replay 1 holds it.
//!
//! Bits come lowest first. Each function overwrites a value, which is the base of a difference if it
//! is `known` to the reader, and otherwise follows in full.

use crate::Unreadable::{self, Damaged};
use crate::encoding::MAX_ROWS;
use crate::room::{Member, Room};
use crate::rules::{Mode, Phase, Score, Standings, Verdict};
use crate::snapshot::*;
use crate::world::{AiState, Key, Team, WeaponPhase};

type Read<T = ()> = Result<T, Unreadable>;

/// Reads messages that are each a difference from the last.
#[derive(Default)]
pub(super) struct Snapshots {
    pub last: Snapshot,
    /// A replay has the room elsewhere, but its bits must be got past.
    room: Room,
}

impl Snapshots {
    pub fn read(&mut self, message: &[u8], known: bool) -> Read<Events> {
        let input = &mut Input { bytes: message, at: 0 };
        // The kind of message, then fields that are all zero in a replay.
        if input.bits::<u32>(24)? != 4 {
            return Err(Damaged);
        }
        let mut events = Events::new();
        while input.flag()? {
            events.try_push(input.event()?).map_err(|_| Damaged)?;
        }
        if input.has_changed(known)? {
            input.room(&mut self.room, known)?;
        }
        let last = &mut self.last;
        input.head(&mut last.head, known)?;
        input.table(&mut last.doors, known, Input::door)?;
        input.table(&mut last.secrets, known, fixed(6))?;
        input.table(&mut last.notes_read, known, fixed(1))?;
        input.table(&mut last.enemies, known, Input::enemy)?;
        input.table(&mut last.pickups, known, maybe(Input::pickup))?;
        input.table(&mut last.flights, known, maybe(Input::flight))?;
        Ok(events)
    }
}

/// A number, as its low bits.
trait Number: Copy {
    fn from_bits(bits: u32) -> Self;
    fn bits(self) -> u32;
}

macro_rules! numbers {
    ($($type:ty: $from_bits:expr),*) => {$(
        impl Number for $type {
            fn from_bits(bits: u32) -> Self {
                $from_bits(bits)
            }

            fn bits(self) -> u32 {
                self as u32
            }
        }
    )*};
}

numbers!(
    bool: |bits| bits != 0,
    u8: |bits| bits as u8,
    i8: |bits| bits as i8,
    u16: |bits| bits as u16,
    i16: |bits| bits as i16,
    u32: |bits| bits
);

/// One way in which a `T` is written.
trait Format<'a, T>: Fn(&mut Input<'a>, &mut T, bool) -> Read {}
impl<'a, T, F: Fn(&mut Input<'a>, &mut T, bool) -> Read> Format<'a, T> for F {}

fn fixed<'a, T: Number>(width: u32) -> impl Format<'a, T> {
    move |input: &mut Input, value: &mut T, _| input.bits(width).map(|found| *value = found)
}

fn small<T: Number>(input: &mut Input, value: &mut T, _: bool) -> Read {
    input.small().map(|found| *value = found)
}

fn choice<'a, T>(width: u32, tagged: fn(u32) -> Option<T>) -> impl Format<'a, T> {
    move |input: &mut Input, value: &mut T, _| input.choice(width, tagged).map(|it| *value = it)
}

/// Two bits say whether it is the same, differs by a number of the first or the second width, or
/// follows in the third.
fn drift<'a, T: Number>(widths: [u32; 3]) -> impl Format<'a, T> {
    move |input: &mut Input, value: &mut T, known| {
        *value = match if known { input.bits(2)? } else { 3_u32 } {
            0 => *value,
            3 => input.bits(widths[2])?,
            size => {
                let spare = u32::BITS - widths[size as usize - 1];
                let change =
                    (input.bits::<u32>(u32::BITS - spare)? << spare).cast_signed() >> spare;
                let mask = u32::MAX >> (u32::BITS - widths[2]);
                T::from_bits(value.bits().wrapping_add_signed(change) & mask)
            }
        };
        Ok(())
    }
}

/// For a number that has since grown wider.
fn signed_byte<'a>(format: impl Format<'a, i8>) -> impl Format<'a, i16> {
    move |input: &mut Input<'a>, value: &mut i16, known| {
        let mut byte = *value as i8;
        format(input, &mut byte, known).map(|()| *value = byte.into())
    }
}

fn stamp(input: &mut Input, tick: &mut u16, known: bool) -> Read {
    drift([5, 8, 12])(input, tick, known)
}

fn changed<'a, T>(format: impl Format<'a, T>) -> impl Format<'a, T> {
    move |input: &mut Input<'a>, value: &mut T, known| {
        if input.has_changed(known)? { format(input, value, known) } else { Ok(()) }
    }
}

fn maybe<'a, T: Default>(format: impl Format<'a, T>) -> impl Format<'a, Option<T>> {
    move |input: &mut Input<'a>, value: &mut Option<T>, known| {
        let base = value.take().filter(|_| known);
        let known = base.is_some();
        if input.flag()? {
            format(input, value.insert(base.unwrap_or_default()), known)
        } else {
            Ok(())
        }
    }
}

/// The first `count` items of an array.
fn each<'a, T, const N: usize>(
    count: usize,
    format: impl Format<'a, T>,
) -> impl Format<'a, [T; N]> {
    move |input: &mut Input<'a>, items: &mut [T; N], known| {
        items[..count].iter_mut().try_for_each(|item| format(input, item, known))
    }
}

struct Input<'a> {
    bytes: &'a [u8],
    /// In bits.
    at: usize,
}

/// Each struct's fields in order, with their formats.
macro_rules! structs {
    ($($name:ident: $type:ty { $($($field:ident).+: $format:expr),* $(,)? })*) => {$(
        fn $name(&mut self, value: &mut $type, known: bool) -> Read {
            $($format(self, &mut value.$($field).+, known)?;)*
            Ok(())
        }
    )*};
}

impl Input<'_> {
    structs! {
        room: Room {
            standings: changed(Self::standings),
            paused: fixed(1),
            host: changed(maybe(fixed(5))),
            bots: changed(small),
            skill: changed(small),
            players: changed(each(8, changed(maybe(Self::member)))),
            spectators: changed(each(8, changed(maybe(Self::member)))),
        }
        member: Member {
            name: changed(Self::skip_text),
            peer: changed(maybe(fixed(5))),
            ping: drift([4, 8, 16]),
        }
        standings: Standings {
            mode: choice(2, Mode::tagged),
            round: changed(small),
            phase: changed(Self::skip_phase),
            goal: changed(small),
            ends_at: changed(maybe(small)),
            scores: each(8, changed(maybe(Self::score))),
            team_points: each(2, changed(small)),
        }
        score: Score {
            points: changed(small),
            kills: changed(small),
            deaths: changed(small),
            team: maybe(choice(1, Team::tagged)),
        }
        head: Head {
            round: changed(Self::round),
            ticks: drift([5, 8, 32]),
            counts: changed(Self::counts),
            players: each(8, changed(maybe(Self::player))),
        }
        round: Round {
            number: small,
            level: small,
            difficulty: small,
            terms.versus: fixed(1),
            terms.endless_ammunition: fixed(1),
            terms.health_only: fixed(1),
        }
        counts: Counts {
            tallies: each(5, changed(small)),
            keys: each(2, fixed(1)),
            completed_at: changed(maybe(small)),
        }
        player: PlayerSnapshot {
            bearing.place: Self::place,
            bearing.yaw: drift([5, 8, 10]),
            bearing.pitch: signed_byte(drift([3, 5, 8])),
            hand: changed(Self::hand),
            magazine: changed(small),
            reserve: changed(small),
            health: changed(small),
            life_state: changed(Self::life_state),
        }
        place: Place { x: drift([6, 8, 16]), y: drift([6, 8, 16]) }
        hand: Hand {
            weapon: changed(fixed(3)),
            phase: changed(choice(3, WeaponPhase::tagged)),
            span: maybe(Self::span),
        }
        span: Span { began: stamp, length: changed(small) }
        life_state: LifeState {
            died: changed(maybe(stamp)),
            shield_ends: changed(maybe(stamp)),
            life: changed(fixed(8)),
            facing: changed(fixed(16)),
            team: changed(maybe(choice(1, Team::tagged))),
        }
        door: Door {
            lock: changed(maybe(choice(1, Key::tagged))),
            travel: fixed(5),
            shuts: changed(maybe(stamp)),
            opener: changed(maybe(fixed(3))),
            wedged: fixed(1),
        }
        enemy: Enemy {
            place: Self::place,
            yaw: changed(fixed(7)),
            state: changed(choice(3, AiState::tagged)),
            span: changed(maybe(Self::span)),
            stride: maybe(fixed(5)),
            health_bar: changed(maybe(fixed(8))),
        }
        pickup: Pickup { kind: changed(small), place: Self::place, dropped: fixed(1) }
        flight: Flight {
            kind: changed(small),
            owner: Self::entity,
            origin: Self::place,
            height: changed(fixed(8)),
            heading: fixed(12),
            slope: signed_byte(fixed(8)),
            launched: stamp,
        }
        spot: Spot { place: Self::place, height: fixed(8), wall: maybe(fixed(2)) }
    }

    fn event(&mut self) -> Read<Event> {
        let mut event = self.choice(5, Event::tagged)?;
        match &mut event {
            Event::Fired { player, attack: weapon, .. }
            | Event::Reload { player, weapon, .. }
            | Event::Raise { player, weapon, .. } => {
                (*player, *weapon) = (self.bits(3)?, self.bits(3)?)
            }
            Event::DryFire { player, .. }
            | Event::Spawned { player, .. }
            | Event::ExitRefused { player, .. } => *player = self.bits(3)?,
            Event::Hit { by, victim, zone, height, damage, killed, .. } => {
                self.entity(by, false)?;
                self.entity(victim, false)?;
                *zone = self.choice(2, Zone::tagged)?;
                (*height, *damage, *killed) = (self.bits(5)?, self.small()?, self.flag()?);
            }
            Event::Burst { by, kind, spot, .. } => {
                self.entity(by, false)?;
                *kind = self.small()?;
                self.spot(spot, false)?;
            }
            Event::Miss { enemy, spot, .. } => {
                *enemy = self.small()?;
                self.spot(spot, false)?;
            }
            Event::Died { player, by, attack: weapon, .. } => {
                *player = self.bits(3)?;
                self.entity(by, false)?;
                maybe(fixed(3))(self, weapon, false)?;
            }
            Event::PickedUp { player, kind: index, .. }
            | Event::SecretPushed { player, secret: index, .. } => {
                (*player, *index) = (self.bits(3)?, self.small()?);
            }
            Event::ItemReturned { kind, place, .. } => {
                *kind = self.small()?;
                self.place(place, false)?;
            }
            Event::Enemy { enemy, act, .. } => {
                (*enemy, *act) = (self.small()?, self.choice(2, EnemyAct::tagged)?);
            }
            Event::EnemyDied { enemy, by, .. } => {
                *enemy = self.small()?;
                self.entity(by, false)?;
            }
            Event::ObjectiveMet { objective, .. } => *objective = self.small()?,
            _ => {}
        }
        Ok(event)
    }

    fn entity(&mut self, entity: &mut Entity, _: bool) -> Read {
        *entity =
            if self.flag()? { Entity::Enemy(self.small()?) } else { Entity::Player(self.bits(3)?) };
        Ok(())
    }

    fn skip_text<T>(&mut self, _: &mut T, _: bool) -> Read {
        (0..self.small::<u8>()?).try_for_each(|_| self.bits::<u8>(8).map(drop))
    }

    fn skip_phase(&mut self, _: &mut Phase, _: bool) -> Read {
        if self.flag()? {
            let width = match self.choice(2, Verdict::tagged)? {
                Verdict::Player(_) => 3,
                Verdict::Team(_) => 1,
                _ => 0,
            };
            self.bits::<u8>(width)?;
            self.small::<u16>()?;
        }
        Ok(())
    }

    /// A length, then each row that differs, behind a flag and the count of rows passed over.
    fn table<T: Default>(
        &mut self,
        rows: &mut Vec<T>,
        known: bool,
        format: impl Fn(&mut Self, &mut T, bool) -> Read,
    ) -> Read {
        let known_rows = if known { rows.len() } else { 0 };
        let length = if self.flag()? { self.small::<u32>()? as usize } else { known_rows };
        if length > MAX_ROWS {
            return Err(Damaged);
        }
        rows.resize_with(length, T::default);
        let mut index = 0;
        while self.flag()? {
            index += if self.flag()? { usize::from(self.small::<u16>()?) } else { 0 };
            format(self, rows.get_mut(index).ok_or(Damaged)?, index < known_rows)?;
            index += 1;
        }
        Ok(())
    }

    fn has_changed(&mut self, known: bool) -> Read<bool> {
        Ok(!known || self.flag()?)
    }

    fn choice<T>(&mut self, width: u32, tagged: fn(u32) -> Option<T>) -> Read<T> {
        tagged(self.bits(width)?).ok_or(Damaged)
    }

    /// Four bits at a time, each time with a flag for more.
    fn small<T: Number>(&mut self) -> Read<T> {
        let mut bits = 0;
        for shift in (0..u32::BITS).step_by(4) {
            bits |= self.bits::<u32>(4)? << shift;
            if !self.flag()? {
                return Ok(T::from_bits(bits));
            }
        }
        Err(Damaged)
    }

    fn flag(&mut self) -> Read<bool> {
        self.bits(1)
    }

    fn bits<T: Number>(&mut self, width: u32) -> Read<T> {
        let mut bits = 0;
        for place in 0..width {
            let byte = self.bytes.get(self.at / 8).ok_or(Damaged)?;
            bits |= u32::from(byte >> (self.at % 8) & 1) << place;
            self.at += 1;
        }
        Ok(T::from_bits(bits))
    }
}
