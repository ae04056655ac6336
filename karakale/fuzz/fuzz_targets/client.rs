//! A client, and a server that sends anything.

#![no_main]

use karakale_client::{Identity, MatchClient};
use karakale_content::Files;
use karakale_fuzz::{SERVED, TAPES, TICK, steps};
use karakale_net::ClientMessage;
use karakale_sim::{PlayerCommand, World};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&mode, input)) = input.split_first() else { return };
    let mut tape = TAPES[usize::from(mode) % TAPES.len()].down.iter();
    let mut world = World::new(SERVED.content.clone());
    let mut client = MatchClient::new(Identity::default(), SERVED.pack.hash(), &world);
    let command = PlayerCommand { forward: 127, fire: true, interact: true, ..Default::default() };
    let mut now = TICK;
    for step in steps(input) {
        // The action's high bits say how many honest messages come first.
        let mut messages: Vec<_> =
            tape.by_ref().take(usize::from(step.action >> 4)).cloned().collect();
        messages.push(step.message(tape.next()));
        for message in messages {
            client.receive(&message, now);
            assert!(client.take_download(&Files::default()).is_none());
            for _ in 0..2 {
                now += TICK;
                client.tick(&mut world, command, now, |bytes| {
                    assert!(ClientMessage::read(bytes).is_ok())
                });
            }
            assert!(world.players().all(|player| player.motion.position.is_finite()));
            assert!(world.events().iter().all(|event| event.position.is_finite()));
            assert!(client.room().members().all(|member| !member.name.contains(char::is_control)));
        }
    }
});
