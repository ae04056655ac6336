//! Neither end can be brought down by what the other sends.

use karakale_client::{Failure, Identity, MatchClient, Status};
use karakale_net::{MAX_PACKED, PackError, Reason, ServerMessage};
use karakale_rules::Mode;
use karakale_sim::{PlayerCommand, World};
use tilecast_core::Random;

use crate::line::Weather;
use crate::rig::{KEEP, Rig, SECOND, TICK, files_with};

fn flip_a_bit(bytes: &mut [u8], random: &mut Random) {
    bytes[random.below(bytes.len() as u32) as usize] ^= 1 << random.below(8);
}

/// Everything that one person is sent in a few seconds of a busy match.
fn recording(mode: Mode) -> (Rig, Vec<Vec<u8>>) {
    let mut rig =
        Rig::of(files_with(KEEP), |config| (config.settings.mode, config.bots) = (mode, 6));
    let me = rig.knock(Identity::default(), Weather::ping(40));
    rig[me].down.tape = Some(Vec::new());
    rig.run(4 * SECOND);
    let tape = rig[me].down.tape.take().unwrap();
    (rig, tape)
}

/// Plays messages to a new client, with two ticks for each.
fn play(rig: &Rig, messages: &[Vec<u8>]) -> Status {
    let mut world = World::new(rig.served.content.clone());
    let mut client = MatchClient::new(Identity::default(), rig.served.pack.hash(), &world);
    let command = PlayerCommand { forward: 127, fire: true, interact: true, ..Default::default() };
    for (number, message) in (0..).zip(messages) {
        client.receive(message, TICK * number);
        (0..2).for_each(|_| client.tick(&mut world, command, TICK * number, |_| {}));
        assert!(world.players().all(|player| player.motion.position.is_finite()));
    }
    client.status().clone()
}

#[test]
fn a_client_survives_damaged_snapshots() {
    let mut random = Random::new(1);
    for mode in [Mode::Deathmatch, Mode::Coop] {
        let (rig, tape) = recording(mode);
        assert_eq!(play(&rig, &tape), Status::Playing);
        let endings = (0..150).map(|_| {
            let mut tape = tape.clone();
            let victim = random.below(tape.len() as u32) as usize;
            flip_a_bit(&mut tape[victim], &mut random);
            play(&rig, &tape)
        });
        let noticed = endings.filter(|status| *status == Status::Ended(Failure::Broken)).count();
        assert!((10..150).contains(&noticed), "{noticed}");
    }
}

#[test]
fn a_client_says_what_is_wrong_with_a_server() {
    let rig = Rig::new(KEEP, Mode::Deathmatch);
    let offer = ServerMessage::Offer { content: 1, size: MAX_PACKED as u32 + 1 };
    let offer = offer.write(&mut Vec::new()).to_vec();
    assert_eq!(play(&rig, &[offer]), Status::Ended(Failure::Pack(PackError::TooLarge)));
    assert_eq!(play(&rig, &[b"WELCOME\n".to_vec()]), Status::Ended(Failure::Broken));
}

#[test]
fn a_room_drops_a_malformed_client_and_plays_on() {
    let mut rig = Rig::new(KEEP, Mode::Deathmatch);
    let bystander = rig.join("Bystander", Weather::ping(40));
    let mut random = Random::new(2);
    for seed in 0..20 {
        let me = rig.join("Faulty", Weather::ping(0));
        (rig[me].whim, rig[me].up.tape) = (Some(Random::new(seed)), Some(Vec::new()));
        rig.run(10);
        while let Some(peer) = rig[me].peer {
            let mut message =
                rig[me].up.tape.as_ref().and_then(|tape| tape.last()).unwrap().clone();
            flip_a_bit(&mut message, &mut random);
            rig.server.receive(peer, &message, rig.now);
            rig.step();
        }
        assert!(matches!(rig[me].closed, Some(Reason::Malformed | Reason::Version { .. })));
        rig.people.pop();
    }
    rig.run(SECOND);
    assert_eq!(rig[bystander].client.status(), &Status::Playing);
    assert_eq!(rig[bystander].world.players().count(), 1);
}
