//! A tick's commands, each as its difference from that seat's last. They are most of a replay, so
//! what changes in nearly every tick has a layout of its own, and only the rest is tagged.

use arrayvec::ArrayVec;
use karakale_sim::SeatCommand;
use karakale_sim::{MAX_PLAYERS, PlayerCommand, PlayerId};
use serde::{Deserialize, Serialize};

use crate::Unreadable;
use crate::encoding::{read_difference, record, write_difference};

pub(crate) const MAX_COMMANDS: usize = 64;
pub(crate) type Commands = ArrayVec<SeatCommand, MAX_COMMANDS>;

// A command's first byte says which parts follow, and holds the seat.
const MOVES: u8 = 1;
const TURNS: u8 = 1 << 1;
const TILTS: u8 = 1 << 2;
const HAS_REST: u8 = 1 << 3;
const FIRES: u8 = 1 << 4;
const SEAT_SHIFT: u32 = 5;

const _: () = assert!(MAX_PLAYERS <= 1 << (u8::BITS - SEAT_SHIFT));

record! {
    /// A new part of a command goes here.
    Rest {
        0 interact: bool,
        1 reload: bool,
        2 weapon: Option<u8>,
        3 lag: Option<u16>,
        /// What a steep pitch has beyond its low 16 bits, in multiples of 65,536.
        4 pitch_high: i32,
        5 jump: bool,
        6 run: bool,
        7 second_fire: bool,
        8 kick: bool,
        9 throw: bool,
    }
}

#[derive(Clone, Default)]
struct Last {
    walk: (i8, i8),
    yaw: u16,
    pitch: i16,
    rest: Rest,
}

/// The last command of each seat.
#[derive(Default)]
pub(crate) struct Baselines([Last; MAX_PLAYERS]);

pub(crate) fn put(bytes: &mut Vec<u8>, value: &impl Serialize) {
    postcard::to_io(value, bytes).expect("postcard can write numbers to memory");
}

pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, Unreadable> {
    let (value, rest) = postcard::take_from_bytes(bytes).map_err(|_| Unreadable::Damaged)?;
    *bytes = rest;
    Ok(value)
}

impl Baselines {
    pub fn write(
        &mut self,
        &SeatCommand { seat, command, lag }: &SeatCommand,
        bytes: &mut Vec<u8>,
    ) {
        let PlayerCommand {
            forward,
            strafe,
            yaw,
            pitch,
            jump,
            run,
            fire,
            second_fire,
            kick,
            throw,
            interact,
            reload,
            weapon,
        } = command;
        let pitch_low = pitch as i16;
        let pitch_high = pitch.wrapping_sub(pitch_low.into()) >> i16::BITS;
        let rest =
            Rest { interact, reload, weapon, lag, pitch_high, jump, run, second_fire, kick, throw };
        let new = Last { walk: (forward, strafe), yaw: yaw.0, pitch: pitch_low, rest };
        let (last, head) = (&mut self.0[seat.index()], bytes.len());
        bytes.push(((seat.index() as u8) << SEAT_SHIFT) | if fire { FIRES } else { 0 });
        if new.walk != last.walk {
            bytes[head] |= MOVES;
            put(bytes, &new.walk);
        }
        if new.yaw != last.yaw {
            bytes[head] |= TURNS;
            put(bytes, &new.yaw.wrapping_sub(last.yaw).cast_signed());
        }
        if new.pitch != last.pitch {
            bytes[head] |= TILTS;
            put(bytes, &new.pitch.wrapping_sub(last.pitch));
        }
        if new.rest != last.rest {
            bytes[head] |= HAS_REST;
            write_difference(&new.rest, &last.rest, bytes);
        }
        *last = new;
    }

    pub fn read(&mut self, bytes: &mut &[u8]) -> Result<SeatCommand, Unreadable> {
        self.read_with(bytes, read_difference)
    }

    /// With another layout for the rest.
    pub fn read_with(
        &mut self,
        bytes: &mut &[u8],
        read_rest: impl Fn(&mut Rest, &mut &[u8]) -> Result<(), Unreadable>,
    ) -> Result<SeatCommand, Unreadable> {
        let head: u8 = take(bytes)?;
        let seat = PlayerId::from_index((head >> SEAT_SHIFT).into()).ok_or(Unreadable::Damaged)?;
        let last = &mut self.0[seat.index()];
        if head & MOVES != 0 {
            last.walk = take(bytes)?;
        }
        if head & TURNS != 0 {
            last.yaw = last.yaw.wrapping_add_signed(take(bytes)?);
        }
        if head & TILTS != 0 {
            last.pitch = last.pitch.wrapping_add(take(bytes)?);
        }
        if head & HAS_REST != 0 {
            read_rest(&mut last.rest, bytes)?;
        }
        let Last { walk: (forward, strafe), yaw, pitch, .. } = *last;
        let Rest { interact, reload, weapon, lag, pitch_high, jump, run, second_fire, kick, throw } =
            last.rest;
        let pitch = (pitch_high << i16::BITS).wrapping_add(pitch.into());
        let (yaw, fire) = (tilecast_core::Angle(yaw), head & FIRES != 0);
        let command = PlayerCommand {
            forward,
            strafe,
            yaw,
            pitch,
            jump,
            run,
            fire,
            second_fire,
            kick,
            throw,
            interact,
            reload,
            weapon,
        };
        Ok(SeatCommand { seat, command, lag })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pitches_of_any_steepness_and_the_newer_keys_come_back() {
        let (mut writer, mut reader) = (Baselines::default(), Baselines::default());
        for pitch in
            [PlayerCommand::MAX_PITCH, -PlayerCommand::MAX_PITCH, 32_767, 32_768, -32_769, 0]
        {
            let command =
                PlayerCommand { pitch, jump: pitch > 0, run: pitch < 0, ..Default::default() };
            let (command, mut bytes) =
                (SeatCommand { seat: PlayerId::FIRST, command, lag: None }, Vec::new());
            writer.write(&command, &mut bytes);
            assert_eq!(reader.read(&mut &bytes[..]), Ok(command));
        }
    }
}
