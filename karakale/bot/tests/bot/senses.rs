//! A bot knows only what a player could.

use karakale_bot::Skill;
use karakale_rules::Mode;
use karakale_sim::{PlayerCommand, TICKS_PER_SECOND};

use crate::game::*;

/// The bot's room, and two cells that nothing leads to: one beside it and one far away.
const CELLS: &str = "
    ##############################
    #.........#...################
    #.@.......#...#############..#
    #.........#.r.################
    ##############################";

/// What a bot does for some seconds, while a person stands at a place and holds a command.
fn conduct(
    map: &str,
    (row, column): (f32, f32),
    held: PlayerCommand,
    ticks: u32,
) -> Vec<PlayerCommand> {
    let mut game = Game::on_map(Mode::Deathmatch, map);
    let (bot, person) = (game.add_bot(Skill::Hard), game.add_person());
    game.put(bot, 2.5, 3.5);
    game.put(person, row, column);
    game.commands[person.index()] = held;
    let next = |_| {
        game.tick();
        game.commands[bot.index()]
    };
    (0..ticks).map(next).collect()
}

fn still() -> PlayerCommand {
    PlayerCommand::facing(EAST)
}

#[test]
fn a_silent_foe_behind_a_wall_changes_nothing_that_a_bot_does() {
    let ticks = 20 * TICKS_PER_SECOND;
    let alone = conduct(CELLS, (2.5, 28.5), still(), ticks);
    assert_eq!(conduct(CELLS, (1.5, 11.3), still(), ticks), alone);
    assert_ne!(conduct(CELLS, (1.5, 9.5), still(), ticks), alone, "one in the room does");
}

#[test]
fn a_foe_behind_its_back_is_unknown_until_they_make_a_sound() {
    let map = CELLS.replace("#...#", ".....");
    // Not long enough to walk to the far end and turn round.
    let ticks = TICKS_PER_SECOND;
    let alone = conduct(&map, (2.5, 28.5), still(), ticks);
    assert_eq!(conduct(&map, (1.3, 1.3), still(), ticks), alone);
    let firing = PlayerCommand { fire: true, ..PlayerCommand::default() };
    assert_ne!(conduct(&map, (1.3, 1.3), firing, ticks), alone);
    assert_eq!(conduct(&map, (2.5, 28.5), firing, ticks), alone, "too far off to hear");
}

#[test]
fn it_does_not_know_that_an_item_out_of_its_sight_has_been_taken() {
    let map = "
        ################
        #..............#
        #.@..........#.#
        ##############.#
        #..r...........#
        ################";
    // Not long enough to run to where it could see.
    let ticks = 2 * TICKS_PER_SECOND;
    assert_eq!(conduct(map, (4.5, 3.5), still(), ticks), conduct(map, (4.5, 1.5), still(), ticks));
}

#[test]
fn it_comes_round_the_corner_to_gunfire() {
    let map = "
        #########################################
        #...@...................................#
        #.#######################################
        #......##################################
        #########################################";
    let [quiet, loud] = [false, true].map(|fire| {
        let mut game = Game::on_map(Mode::Deathmatch, map);
        let (bot, person) = (game.add_bot(Skill::Normal), game.add_person());
        game.put(bot, 1.5, 4.5);
        game.put(person, 3.5, 6.5);
        game.commands[person.index()].fire = fire;
        game.play_until(10, |game| !game.player(person).is_alive())
    });
    assert!(quiet.is_none() && loud.is_some(), "{quiet:?} and {loud:?}");
}

#[test]
fn a_better_bot_is_quicker_to_fire_and_none_fires_at_once() {
    let delays = Skill::ALL.map(|skill| {
        let mut game = Game::on_map(Mode::Deathmatch, CELLS);
        let (bot, person) = (game.add_person(), game.add_person());
        game.play(2);
        game.put(bot, 2.5, 2.5);
        game.put(person, 2.5, 8.5);
        game.bots.seat(bot, skill);
        let fires = |command: PlayerCommand| command.fire || command.second_fire;
        game.play_until(5, |game| fires(game.commands[bot.index()])).unwrap()
    });
    assert!(delays[0] > delays[1] && delays[1] > delays[2] && delays[2] >= 12, "{delays:?}");
}
