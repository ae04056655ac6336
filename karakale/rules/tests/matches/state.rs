//! A match can be copied, stored and replayed like any game.

use karakale_rules::{MatchSettings, Mode};
use karakale_sim::{MAX_PLAYERS, PlayerCommand, World};
use karakale_stored::Persist;
use tilecast_core::{Angle, Random};

use crate::game::*;

const PIT: &str = "
    ########
    #@.r.+s#
    #s.a..s#
    #s*.d.s#
    ########";

fn brawl(game: &mut Game, random: &mut Random, seconds: f32) {
    for _ in 0..ticks(seconds) / 10 {
        let commands = [(); MAX_PLAYERS].map(|()| PlayerCommand {
            forward: 127,
            yaw: Angle(random.next_u64() as u16),
            ..fire()
        });
        (0..10).for_each(|_| game.rules.tick(&mut game.world, &commands));
    }
}

#[test]
fn a_stored_match_goes_on_the_same_way_in_another_world() {
    for mode in Mode::ALL {
        let settings = MatchSettings { minutes: 1, ..settings(mode) };
        let (mut game, _) = Game::with::<5>(settings, &[PIT]);
        brawl(&mut game, &mut Random::new(1), 5.0);
        let (world, rules) = (World::new(content(&[PIT])), game.rules.clone());
        let mut copy = Game { world, rules, events: Vec::new() };
        copy.world.load(&game.world.save()).unwrap();
        let [first, second] = [game, copy].map(|mut game| {
            brawl(&mut game, &mut Random::new(2), 120.0);
            (game.world.state_hash(), *game.standings())
        });
        assert_eq!(first, second);
        assert!(first.1.round > 1, "{mode} got through a round");
    }
}

#[test]
fn the_first_stored_match_still_opens() {
    let mut world = World::new(content(&[PIT]));
    world.load(include_bytes!("match-2.bin")).unwrap();
    assert_eq!((world.players().count(), world.terms()), (5, Some(Mode::TeamDeathmatch.terms())));
    assert!(world.players().all(|player| world.seat_state(player.id).team.is_some()));
}
