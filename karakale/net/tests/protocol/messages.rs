//! What is written is read, and anything else is refused.

use karakale_net::sequence::{expand, low_bits};
use karakale_net::*;
use karakale_sim::PlayerId;
use proptest::prelude::*;
use tilecast_core::Random;

use crate::samples::{Dice, read_snapshot};

proptest! {
    #[test]
    fn a_client_message_is_read_whole_or_not_at_all(seed: u64) {
        let message = Dice(Random::new(seed)).client_message();
        let bytes = message.write(&mut Vec::new()).to_vec();
        prop_assert_eq!(ClientMessage::read(&bytes), Ok(message));
        for length in 0..bytes.len() {
            prop_assert_eq!(ClientMessage::read(&bytes[..length]), Err(Reason::Malformed));
        }
        prop_assert_eq!(ClientMessage::read(&[&bytes[..], &[0]].concat()), Err(Reason::Malformed));
    }

    #[test]
    fn a_server_message_is_read_whole_or_not_at_all(seed: u64) {
        let message = Dice(Random::new(seed)).server_message();
        let bytes = message.write(&mut Vec::new()).to_vec();
        prop_assert_eq!(ServerMessage::read(&bytes).unwrap().0, message);
        prop_assert!((0..bytes.len()).all(|length| ServerMessage::read(&bytes[..length]).is_err()));
    }

    #[test]
    fn a_run_of_differences_rebuilds_each_snapshot(seed: u64, seat in 0..9_usize) {
        let (mut dice, seat) = (Dice(Random::new(seed)), PlayerId::from_index(seat));
        let (mut sent, mut got) = (None, None);
        for _ in 0..3 {
            let (message, snapshot) = (dice.header(), dice.snapshot(sent.as_ref()));
            let bytes = message.write_with(&snapshot, sent.as_ref(), seat, &mut Vec::new()).to_vec();
            let mut visible = snapshot.clone();
            visible.world.head = visible.world.head.for_viewer(seat);
            prop_assert_eq!(read_snapshot(&bytes, got.as_ref()), Ok((message, visible.clone())));
            prop_assert!(read_snapshot(&bytes[..bytes.len() - 1], got.as_ref()).is_err());
            (sent, got) = (Some(snapshot), Some(visible));
        }
    }

    #[test]
    fn whatever_is_read_from_damaged_bytes_can_be_written_again(seed: u64, flips: [(usize, u8); 2]) {
        let mut dice = Dice(Random::new(seed));
        let damage = |bytes: &[u8]| {
            let mut damaged = bytes.to_vec();
            flips.iter().for_each(|(place, bits)| damaged[place % bytes.len()] ^= bits);
            damaged
        };
        if let Ok(message) = ClientMessage::read(&damage(dice.client_message().write(&mut Vec::new()))) {
            prop_assert_eq!(ClientMessage::read(message.write(&mut Vec::new())), Ok(message.clone()));
        }
        let base = dice.snapshot(None);
        let (base, mut buffer) = (Some(&base), Vec::new());
        let bytes = damage(dice.header().write_with(&dice.snapshot(base), base, None, &mut buffer));
        if let Ok((message, snapshot)) = read_snapshot(&bytes, base) {
            let again = read_snapshot(message.write_with(&snapshot, base, None, &mut buffer), base);
            prop_assert_eq!(again, Ok((message, snapshot)));
        }
    }

    #[test]
    fn a_count_is_found_from_its_low_bits(near: u32, change in -512..512) {
        if let Some(count) = near.checked_add_signed(change) {
            prop_assert_eq!(expand(low_bits(count.into(), 10), 10, near), Some(count));
        }
    }
}

#[test]
fn a_snapshot_that_has_not_changed_costs_a_few_bits() {
    let snapshot = Dice(Random::new(1)).snapshot(None);
    let message = ServerMessage::Snapshot(SnapshotHeader::default());
    assert!(message.write_with(&snapshot, Some(&snapshot), None, &mut Vec::new()).len() <= 7);
}

#[test]
fn the_longest_input_is_within_the_limit() {
    let text = Line::clean(&"🏰".repeat(200));
    let timed = |number: u8| {
        let mut timed = TimedCommand { view: u16::from(number) * 100, ..TimedCommand::default() };
        let command = &mut timed.command;
        (command.forward, command.strafe, command.weapon) =
            (number as i8 + 1, -5 - number as i8, Some(255));
        (command.yaw.0, command.pitch) = (u16::from(number) * 5000, i32::from(number) * 4000);
        timed
    };
    let input = ClientMessage::Input(Input {
        seen: Some(0),
        held_ms: Some(u16::MAX),
        reliable: ReliablePart {
            ack: Some(0),
            messages: [ReliableMessage { number: 0, body: Request::Say(text) }].into(),
        },
        commands: Some(Commands {
            newest: 0,
            claim: 0,
            list: (0..MAX_COMMANDS as u8).map(timed).collect(),
        }),
    });
    assert_eq!(ClientMessage::read(input.write(&mut Vec::new())), Ok(input.clone()));
}
