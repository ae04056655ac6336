//! A room, and clients that send anything. What the room sends must always be readable.

#![no_main]

use karakale_fuzz::{TAPES, TICK, open_room, steps};
use karakale_net::{ServerMessage, Token};
use karakale_room::{Output, Parting};
use karakale_rules::Mode;

const CLIENTS: usize = 4;
/// In an action, beside the bits that choose the client.
const DROP: u8 = 0xf8;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&mode, input)) = input.split_first() else { return };
    let mode = usize::from(mode) % TAPES.len();
    let (mut room, mut now) = (open_room(Mode::ALL[mode], 2), TICK);
    let mut clients: [_; CLIENTS] = std::array::from_fn(|_| None);
    for step in steps(input) {
        let index = usize::from(step.action >> 1) % CLIENTS;
        let (peer, tape) = clients[index].get_or_insert_with(|| {
            (room.connect(Token([index as u8; 16])).unwrap(), TAPES[mode].up.iter())
        });
        room.receive(*peer, &step.message(tape.next()), now);
        if step.action & DROP == DROP {
            room.disconnect(*peer, Parting::Dropped, now);
            clients[index] = None;
        }
        now += TICK;
        room.tick(now, |output| match output {
            Output::Send { bytes, .. } => assert!(ServerMessage::read(bytes).is_ok()),
            Output::Close { peer, .. } => {
                clients.iter_mut().for_each(|client| drop(client.take_if(|(own, _)| *own == peer)));
            }
        });
        let summary = room.summary(now);
        assert_eq!(usize::from(summary.people + summary.bots), room.world().players().count());
    }
});
