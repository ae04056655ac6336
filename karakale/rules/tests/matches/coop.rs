//! The campaign, together.

use karakale_content::{Id, Key};
use karakale_rules::{MatchSettings, Mode, Verdict};

use crate::game::*;

const ROAD: &str = "############\n#@.r.k.G...X\n############";
/// The sentry kills whoever comes within three cells.
const AMBUSH: &str = "
    ##############################
    #@.r........................g#
    #X############################";

#[test]
fn a_key_is_everyones_even_after_its_finder_has_gone() {
    let (mut game, [me, you]) = Game::new(Mode::Coop, ROAD);
    game.walk_east(me, 2.0);
    game.rules.leave(&mut game.world, me);
    let late = game.join();
    assert!([you, late].iter().all(|id| game.player(*id).keys.has(Key::Gold)));
}

#[test]
fn a_late_joiner_starts_beside_an_ally_with_the_weapons_that_have_been_found() {
    let (mut game, [me]) = Game::new(Mode::Coop, ROAD);
    game.walk_east(me, 2.0);
    let late = game.join();
    assert_eq!(game.position(late), game.position(me));
    assert_eq!(game.weapons_of(late), ["pistol", "repeater"]);
}

#[test]
fn the_fallen_keep_their_weapons_and_return_out_of_the_fight() {
    let (mut game, [me]) = Game::new(Mode::Coop, AMBUSH);
    let start = game.position(me);
    while game.player(me).is_alive() {
        game.walk_east(me, 0.1);
    }
    game.wait(3.1);
    assert_eq!((game.position(me), game.weapons_of(me)), (start, vec!["pistol", "repeater"]));
    assert_eq!((game.score(me).deaths, game.score(me).points, game.verdict()), (1, 0, None));

    game.world.set_invulnerable(me, true);
    game.walk_east(me, 8.0);
    let late = game.join();
    assert_eq!(game.position(late), start);
}

#[test]
fn allies_shoot_through_each_other_and_enemies_count() {
    let (mut game, [me, you]) = Game::new(Mode::Coop, "########\n#@...d.#\n########");
    game.wait(2.0);
    game.put(you, 1.5, 3.5);
    game.shoot(me, 0.0);
    assert_eq!((game.player(you).health, game.score(me).points), (100.0, 1));
    assert_eq!(game.verdict(), Some(Verdict::Cleared));
}

#[test]
fn one_at_the_exit_takes_all_on_with_their_weapons_and_the_end_leads_to_a_fresh_start() {
    let plain = "#####\n#@..X\n#####";
    let hard = content(&[]).config.difficulties.find("hard");
    let settings = MatchSettings { minutes: 1, difficulty: hard, ..settings(Mode::Coop) };
    let (mut game, [me, idle]) = Game::with(settings, &[ROAD, plain]);
    game.wait(61.0);
    assert_eq!((game.verdict(), Some(game.world.scene().setup().difficulty)), (None, hard));
    for (next, weapons) in [(1, vec!["pistol", "repeater"]), (0, vec!["pistol"])] {
        for _ in 0..2 {
            game.walk_east(me, 2.0);
            game.press_use(me);
        }
        assert_eq!(game.verdict(), Some(Verdict::Cleared));
        game.wait(10.0);
        assert_eq!((game.level(), game.weapons_of(idle)), (Id::new(next), weapons));
        assert!(!game.player(me).keys.has(Key::Gold));
    }
}
