//! Red against Blue.

use karakale_rules::{MatchSettings, Mode, Verdict};
use karakale_sim::{PlayerId, Team};

use crate::game::*;

fn team(game: &Game, id: PlayerId) -> Team {
    assert_eq!(game.score(id).team, game.world.seat_state(id).team);
    game.score(id).team.unwrap()
}

fn sizes(game: &Game) -> [usize; 2] {
    Team::ALL.map(|team| game.standings().team_size(team))
}

#[test]
fn a_newcomer_joins_the_smaller_team_or_else_the_one_behind() {
    let (mut game, [red, blue]) = Game::new(Mode::TeamDeathmatch, HALL);
    game.kill(red, blue);
    let joined = [(); 4].map(|()| game.join()).map(|id| team(&game, id));
    assert_eq!(joined, [Team::Blue, Team::Red, Team::Blue, Team::Red]);
}

#[test]
fn nothing_hurts_an_ally_and_shots_pass_through_them() {
    for (weapon, distance) in [("repeater", 4.0), ("saw", 1.0), ("launcher", 4.0)] {
        let (mut game, [me, foe, ally]) = Game::new(Mode::TeamDeathmatch, HALL);
        game.arm(me, weapon);
        game.face_off(me, foe, distance);
        game.put(ally, 1.5, 7.0 + distance);
        game.hold(me, fire(), 1.0);
        assert_eq!([ally, foe].map(|id| game.player(id).health), [100.0, 0.0], "{weapon}");
    }
}

#[test]
fn an_ally_cannot_bar_a_passage_but_a_foe_can() {
    let (mut game, [me, foe, ally]) =
        Game::new(Mode::TeamDeathmatch, "########\n#@.s.s.#\n########");
    [(me, 1.5), (ally, 3.5), (foe, 5.5)].into_iter().for_each(|(id, at)| game.put(id, 1.5, at));
    game.walk_east(me, 2.0);
    assert!((5.0..5.2).contains(&game.position(me).y), "{}", game.position(me));
}

#[test]
fn a_team_wins_at_twice_the_frag_limit_with_the_points_of_those_who_left() {
    let settings = MatchSettings { frags: 1, ..settings(Mode::TeamDeathmatch) };
    let (mut game, [red, blue, _, other_blue]) = Game::with(settings, &[HALL]);
    game.kill(blue, red);
    game.rules.leave(&mut game.world, blue);
    assert_eq!((game.standings().team_points, game.verdict()), ([0, 1], None));
    game.kill(other_blue, red);
    assert_eq!(game.verdict(), Some(Verdict::Team(Team::Blue)));
}

#[test]
fn level_teams_draw() {
    let settings = MatchSettings { minutes: 1, ..settings(Mode::TeamDeathmatch) };
    let (mut game, [_, _]) = Game::with(settings, &[HALL]);
    game.wait(60.0);
    assert_eq!(game.verdict(), Some(Verdict::Draw));
}

#[test]
fn a_team_that_is_two_short_gets_the_next_of_the_other_to_die() {
    let (mut game, [red, blue, _, gone, _, also_gone]) = Game::new(Mode::TeamDeathmatch, HALL);
    game.rules.leave(&mut game.world, gone);
    game.kill(blue, red);
    game.wait(3.1);
    assert_eq!(sizes(&game), [3, 2]);
    game.rules.leave(&mut game.world, also_gone);
    game.kill(blue, red);
    assert_eq!(sizes(&game), [3, 1]);
    game.wait(3.1);
    assert_eq!((sizes(&game), team(&game, red)), ([2, 2], Team::Blue));
}

#[test]
fn an_empty_team_is_filled_at_once() {
    let (mut game, [_, blue, _]) = Game::new(Mode::TeamDeathmatch, HALL);
    game.rules.leave(&mut game.world, blue);
    game.tick(&[]);
    assert_eq!(sizes(&game), [1, 1]);
}

#[test]
fn the_best_two_of_a_round_are_parted_for_the_next() {
    let settings = MatchSettings { frags: 1, ..settings(Mode::TeamDeathmatch) };
    let (mut game, [red, blue, other_red, _]) = Game::with(settings, &[HALL]);
    game.kill(red, blue);
    game.kill(other_red, blue);
    game.wait(10.0);
    assert_ne!(team(&game, red), team(&game, other_red));
    assert_eq!((sizes(&game), game.standings().team_points), ([2, 2], [0, 0]));
}
