//! A tick's orders, each as its difference from that seat's last.

use arrayvec::ArrayVec;
use karakale_sim::online::Order;
use karakale_sim::{MAX_PLAYERS, PlayerCommand, PlayerId};

use crate::ReplayError;
use crate::record::{UNREADABLE, put, take};

/// A tick begins with this plus its count of orders. Every other record begins with less.
const TICK: u8 = 0x80;
const MAX_ORDERS: usize = 64;

// An order's first byte says which parts follow, and holds the seat.
const MOVES: u8 = 1;
const TURNS: u8 = 1 << 1;
const TILTS: u8 = 1 << 2;
const RARE: u8 = 1 << 3;
const FIRES: u8 = 1 << 4;
const SEAT_SHIFT: u32 = 5;

const _: () = assert!(MAX_PLAYERS <= 1 << (u8::BITS - SEAT_SHIFT));

#[derive(Default)]
pub(crate) struct Orders {
    /// Of the tick that was last read.
    pub list: ArrayVec<Order, MAX_ORDERS>,
    last: [(PlayerCommand, Option<u16>); MAX_PLAYERS],
}

impl Orders {
    /// At a keyframe.
    pub fn forget(&mut self) {
        self.last = Default::default();
    }

    pub fn write(&mut self, orders: &[Order], check: u16, bytes: &mut Vec<u8>) {
        assert!(orders.len() <= MAX_ORDERS, "no room runs {} orders in a tick", orders.len());
        bytes.push(TICK + orders.len() as u8);
        for &Order { seat, command, lag } in orders {
            let (last, last_lag) = std::mem::replace(&mut self.last[seat.index()], (command, lag));
            // Taken apart, so that a new field cannot be forgotten.
            let PlayerCommand { forward, strafe, yaw, pitch, fire, interact, reload, weapon } =
                command;
            let (rare, head) = ((interact, reload, weapon, lag), bytes.len());
            bytes.push(((seat.index() as u8) << SEAT_SHIFT) | if fire { FIRES } else { 0 });
            if (forward, strafe) != (last.forward, last.strafe) {
                bytes[head] |= MOVES;
                put(bytes, &(forward, strafe));
            }
            if yaw != last.yaw {
                bytes[head] |= TURNS;
                put(bytes, &yaw.0.wrapping_sub(last.yaw.0).cast_signed());
            }
            if pitch != last.pitch {
                bytes[head] |= TILTS;
                put(bytes, &pitch.wrapping_sub(last.pitch));
            }
            if rare != (last.interact, last.reload, last.weapon, last_lag) {
                bytes[head] |= RARE;
                put(bytes, &rare);
            }
        }
        bytes.extend_from_slice(&check.to_le_bytes());
    }

    /// Returns the tick's check, or `None` if the next record is no tick.
    pub fn read(&mut self, bytes: &mut &[u8]) -> Result<Option<u16>, ReplayError> {
        let Some(count) = bytes.first().and_then(|first| first.checked_sub(TICK)) else {
            return Ok(None);
        };
        *bytes = &bytes[1..];
        self.list.clear();
        for _ in 0..count {
            let head: u8 = take(bytes)?;
            let seat = PlayerId::from_index((head >> SEAT_SHIFT).into()).ok_or(UNREADABLE)?;
            let (command, lag) = &mut self.last[seat.index()];
            command.fire = head & FIRES != 0;
            if head & MOVES != 0 {
                (command.forward, command.strafe) = take(bytes)?;
            }
            if head & TURNS != 0 {
                command.yaw.0 = command.yaw.0.wrapping_add_signed(take(bytes)?);
            }
            if head & TILTS != 0 {
                command.pitch = command.pitch.wrapping_add(take(bytes)?);
            }
            if head & RARE != 0 {
                (command.interact, command.reload, command.weapon, *lag) = take(bytes)?;
            }
            let order = Order { seat, command: *command, lag: *lag };
            self.list.try_push(order).map_err(|_| UNREADABLE)?;
        }
        take(bytes).map(u16::from_le_bytes).map(Some)
    }
}
