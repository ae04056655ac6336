//! What bots do in each mode.

use karakale_bot::Skill;
use karakale_rules::{MatchSettings, Mode, Phase, Verdict};
use karakale_sim::{EventKind, MAX_PLAYERS, PlayerCommand};
use karakale_stored::Persist;

use crate::game::*;

#[test]
fn each_skill_beats_the_one_below_from_either_seat() {
    for (weak, strong) in [(Skill::Easy, Skill::Normal), (Skill::Normal, Skill::Hard)] {
        for (seed, arena) in BUILTIN.config.arenas.iter().enumerate() {
            let mut game = Game::on_level(&BUILTIN, Mode::Deathmatch, *arena, seed as u64);
            let skills = [weak, strong, strong, weak];
            let seats = skills.map(|skill| game.add_bot(skill));
            game.play(300);
            let points = seats.map(|id| game.rules.standings().score(id).unwrap().points);
            assert!(points[1] + points[2] > points[0] + points[3], "{skills:?}: {points:?}");
        }
    }
}

#[test]
fn bots_win_every_kind_of_fight_the_same_way_for_the_same_seed() {
    for mode in [Mode::Deathmatch, Mode::GunRace, Mode::TeamDeathmatch] {
        let [first, again, other] = [1, 1, 2].map(|seed| {
            let settings = MatchSettings { mode, frags: 8, seed, ..MatchSettings::default() };
            let mut game = Game::new(&BUILTIN, settings);
            (0..6).for_each(|_| _ = game.add_bot(Skill::Normal));
            assert!(game.play_until(590, Game::is_over).is_some(), "{mode}");
            game.world.state_hash()
        });
        assert!(first == again && first != other, "{mode}");
    }
}

#[test]
fn bots_alone_finish_every_level_of_the_campaign() {
    let mut game = Game::new(&BUILTIN, MatchSettings { mode: Mode::Coop, ..Default::default() });
    (0..2).for_each(|_| _ = game.add_bot(Skill::Normal));
    for level in BUILTIN.config.campaign.levels() {
        assert_eq!(game.world.scene().setup().level, level);
        assert!(game.play_until(3600, Game::is_over).is_some(), "{}", BUILTIN.levels.name(level));
        game.play(10);
    }
}

#[test]
fn a_bot_finds_a_key_behind_a_secret_wall_and_squeezes_between_props() {
    let map = "
        ############
        #@..G..o...X
        #.###..o...#
        #.##########
        #.>..#######
        ###k########
        ############";
    let mut game = Game::on_map(Mode::Coop, map);
    game.add_bot(Skill::Easy);
    assert!(game.play_until(60, Game::is_over).is_some());
    assert!(matches!(
        game.rules.standings().phase,
        Phase::Intermission { verdict: Verdict::Cleared, .. }
    ));
}

#[test]
fn in_coop_a_bot_follows_a_person_and_leaves_the_exit_to_them() {
    let map = "#X####################\n#@.......D...........#\n######################";
    let mut game = Game::on_map(Mode::Coop, map);
    let (person, bot) = (game.add_person(), game.add_bot(Skill::Normal));
    game.play(10);
    game.put(person, 1.5, 20.5);
    game.play(10);
    assert!(game.player(bot).motion.position.y > 14.0 && !game.is_over());
    game.rules.leave(&mut game.world, person);
    assert!(game.play_until(20, Game::is_over).is_some());
}

#[test]
fn a_bot_goes_through_a_door_for_a_gun_and_for_health_only_when_hurt() {
    let map = "
        ###############
        #r.D...@...D.+#
        ###############";
    let mut game = Game::on_map(Mode::Deathmatch, map);
    let bot = game.add_bot(Skill::Normal);
    let repeater = BUILTIN.config.weapons.find("repeater").unwrap();
    assert!(game.play_until(4, |game| game.player(bot).arsenal.current == repeater).is_some());

    game.bots.unseat(bot);
    game.commands[bot.index()] = PlayerCommand::facing(EAST);
    let person = game.add_person();
    game.put(person, 1.5, 5.5);
    game.put(bot, 1.5, 7.5);
    game.commands[person.index()] = PlayerCommand { fire: true, ..PlayerCommand::facing(EAST) };
    game.play_until(5, |game| game.player(bot).health < 50.0).unwrap();
    game.rules.leave(&mut game.world, person);
    game.bots.seat(bot, Skill::Normal);
    assert!(game.play_until(4, |game| game.player(bot).health > 50.0).is_some());
}

#[test]
fn a_hard_bot_leads_its_bolts_and_keeps_moving_as_it_fires() {
    let row = format!("#{}#\n", ".".repeat(12));
    let map = format!("{0}\n#@{1}\n{2}{0}", "#".repeat(14), &row[2..], row.repeat(39));
    let mut game = Game::on_map(Mode::Deathmatch, &map);
    let (bot, runner) = (game.add_person(), game.add_person());
    game.world.swap_weapons_for(bot, BUILTIN.config.weapons.find("arc_rifle").unwrap());
    game.world.set_invulnerable(runner, true);
    game.play(2);
    game.put(bot, 4.5, 2.5);
    game.put(runner, 1.5, 9.5);
    game.commands[runner.index()] = PlayerCommand { forward: 127, ..PlayerCommand::default() };
    game.bots.seat(bot, Skill::Hard);
    let (mut shots, mut hits) = (0, 0);
    game.play_until(4, |game| {
        for event in game.world.events() {
            shots += u32::from(matches!(event.kind, EventKind::PlayerFired { .. }));
            hits += u32::from(matches!(event.kind, EventKind::BodyHit { .. }));
        }
        false
    });
    assert!(shots > 15 && hits * 2 > shots, "{hits} of {shots}");
    assert!(game.player(bot).walked > 10.0);
}

#[test]
fn bots_have_names_of_their_own_and_touch_no_other_seat() {
    let mut game = Game::new(&BUILTIN, MatchSettings::default());
    let seats = [(); MAX_PLAYERS].map(|()| game.add_bot(Skill::Easy));
    let mut names: Vec<_> = seats.iter().filter_map(|id| game.bots.name(*id)).collect();
    names.sort_unstable();
    names.dedup();
    assert_eq!(names.len(), MAX_PLAYERS);

    game.bots.unseat(seats[3]);
    game.play(2);
    assert_eq!((game.bots.name(seats[3]), game.commands[3]), (None, PlayerCommand::default()));
}

#[test]
fn skills_are_read_by_name() {
    assert_eq!(Skill::ALL.map(|skill| skill.label().parse()), Skill::ALL.map(Ok));
    assert!("godlike".parse::<Skill>().unwrap_err().to_string().contains("easy, normal or hard"));
}

#[test]
fn a_match_allocates_nothing_from_round_to_round() {
    let allocations = |run: &mut dyn FnMut()| allocation_counter::measure(run).count_total;
    assert_eq!(allocations(&mut || drop(std::hint::black_box(Box::new(1)))), 1);
    for mode in Mode::ALL {
        let mut game = Game::new(&BUILTIN, MatchSettings { mode, frags: 3, ..Default::default() });
        let made = allocations(&mut || {
            (0..MAX_PLAYERS).for_each(|_| _ = game.add_bot(Skill::Hard));
            assert!(game.play_until(3600, |game| game.rules.standings().round > 2).is_some());
        });
        assert_eq!(made, 0, "{mode}");
    }
}
