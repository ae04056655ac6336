//! Limits, verdicts, the rotation, and settings.

use karakale_content::{Id, Pose};
use karakale_rules::{MatchRules, MatchSettings, Mode, Phase, Score, SettingsError, Verdict};
use karakale_stored::Persist;
use tilecast_core::vec2;

use crate::game::*;

#[test]
fn the_frag_limit_ends_a_round_and_ten_harmless_seconds_lead_to_the_next_arena() {
    let settings = MatchSettings { frags: 2, ..settings(Mode::Deathmatch) };
    let (mut game, [me, you, other]) = Game::with(settings, &[HALL, HALL]);
    for (round, level) in [(1, 0), (2, 1), (3, 0)] {
        assert_eq!((game.standings().round, game.level()), (round, Id::new(level)));
        assert_eq!((game.score(me), game.weapons_of(me)), (Score::default(), vec!["pistol"]));
        game.arm(me, "repeater");
        game.kill(me, you);
        assert_eq!(game.verdict(), None);
        game.kill(me, you);
        let (verdict, next) = (Verdict::Player(me), Id::new(1 - level));
        assert_eq!(game.standings().phase, Phase::Intermission { verdict, next });
        assert_eq!(game.standings().seconds_left(game.world.scene().progress().ticks), Some(10));

        game.put(other, 1.5, 9.5);
        game.hold(me, fire(), 9.9);
        assert_eq!((game.player(other).health, game.standings().round), (100.0, round));
        game.wait(0.1);
    }
}

#[test]
fn when_time_is_up_the_leader_wins_and_equals_draw() {
    for is_level in [false, true] {
        let settings = MatchSettings { minutes: 1, ..settings(Mode::Deathmatch) };
        let (mut game, [me, you, other]) = Game::with(settings, &[HALL]);
        game.kill(you, me);
        if is_level {
            game.kill(other, you);
        }
        while game.verdict().is_none() {
            game.tick(&[]);
        }
        assert_eq!(game.world.scene().progress().ticks, ticks(60.0));
        let (verdict, order, ranks) = match is_level {
            true => (Verdict::Draw, [other, you, me], [3, 1, 1]),
            false => (Verdict::Player(you), [you, other, me], [2, 1, 2]),
        };
        assert_eq!(game.verdict(), Some(verdict));
        assert!(game.standings().ranking().iter().map(|(id, _)| *id).eq(order));
        assert_eq!([me, you, other].map(|id| game.standings().rank(id).unwrap()), ranks);
    }
}

#[test]
fn rejoining_keeps_health_and_armour_and_the_dead_come_back_whole() {
    let (mut game, [me, you]) = Game::new(Mode::Deathmatch, HALL);
    let whole = game.player(you).health;
    let drop_and_rejoin = |game: &mut Game| {
        let absence = game.rules.leave(&mut game.world, you).unwrap();
        let back = game.rules.rejoin(&mut game.world, absence).unwrap();
        (game.player(back).health, game.player(back).armour)
    };
    for (health, armour) in [(12.0, 0.0), (150.0, 40.0)] {
        game.world.edit(|state| {
            let player = state.players[you.index()].as_mut().unwrap();
            player.health = health;
            player.armour = armour;
        });
        assert_eq!(drop_and_rejoin(&mut game), (health, armour));
    }
    game.kill(me, you);
    assert_eq!(drop_and_rejoin(&mut game), (whole, 0.0));
}

#[test]
fn one_who_rejoins_has_their_weapons_and_alone_in_coop_their_place() {
    for mode in [Mode::Deathmatch, Mode::Coop] {
        let (mut game, [me]) = Game::new(mode, "#########\n#@......X\n#########");
        let shotgun = game.world.content().config.weapons.find("shotgun").unwrap();
        game.world.give_weapon(me, shotgun);
        let further = Pose { position: vec2(1.5, 5.5), ..game.world.level().start };
        assert!(game.world.teleport(me, further));
        let before = game.player(me).arsenal.slots;

        let absence = game.rules.leave(&mut game.world, me).unwrap();
        let back = game.rules.rejoin(&mut game.world, absence).unwrap();
        assert_eq!(game.player(back).arsenal.slots, before);
        assert_eq!(game.player(back).motion.position == further.position, mode == Mode::Coop);
    }
}

#[test]
fn a_score_is_kept_for_one_who_rejoins_in_the_same_round_and_for_nobody_else() {
    let (mut game, [me, you]) = Game::new(Mode::Deathmatch, HALL);
    game.kill(me, you);
    let absence = game.rules.leave(&mut game.world, me).unwrap();
    assert_eq!((game.standings().score(me), game.rules.leave(&mut game.world, me)), (None, None));
    let stranger = game.join();
    let back = game.rules.rejoin(&mut game.world, absence).unwrap();
    assert_eq!((game.score(stranger).points, game.score(back).points), (0, 1));

    game.rules.restart(game.rules.settings().clone(), &mut game.world).unwrap();
    let late = game.rules.rejoin(&mut game.world, absence).unwrap();
    assert_eq!(game.score(late).points, 0);
}

#[test]
fn a_restart_keeps_the_players_and_goes_on_from_the_chosen_arena() {
    let (mut game, [me, you]) = Game::with(settings(Mode::TeamDeathmatch), &[HALL, HALL, HALL]);
    game.kill(me, you);
    let (mode, first_level) = (Mode::GunRace, Some(Id::new(1)));
    let wanted = MatchSettings { mode, first_level, minutes: 1, ..game.rules.settings().clone() };
    game.rules.restart(wanted, &mut game.world).unwrap();
    assert_eq!((game.level(), game.standings().round), (Id::new(1), 2));
    assert_eq!((game.score(me), game.player(you).health), (Score::default(), 100.0));
    assert_eq!(game.world.seat_state(me).team, None);
    game.wait(70.0);
    assert_eq!(game.level(), Id::new(2));
}

#[test]
fn bad_settings_are_refused_and_change_nothing() {
    let (mut game, [_]) = Game::new(Mode::Deathmatch, HALL);
    let good = || settings(Mode::Deathmatch);
    let cases = [
        (MatchSettings { frags: 0, ..good() }, SettingsError::Frags),
        (MatchSettings { minutes: 0, ..good() }, SettingsError::Minutes),
        (MatchSettings { minutes: 1000, ..good() }, SettingsError::Minutes),
        (MatchSettings { levels: vec![Id::new(999)], ..good() }, SettingsError::UnknownLevel),
        (MatchSettings { first_level: Some(Id::new(999)), ..good() }, SettingsError::UnknownLevel),
        (
            MatchSettings { difficulty: Some(Id::new(9)), ..good() },
            SettingsError::UnknownDifficulty,
        ),
        (
            MatchSettings { levels: vec![Id::new(0)], ..settings(Mode::Coop) },
            SettingsError::NoEnd("0".into()),
        ),
    ];
    let before = (game.world.state_hash(), *game.standings());
    for (settings, error) in cases {
        assert_eq!(game.rules.restart(settings, &mut game.world), Err(error));
        assert_eq!((game.world.state_hash(), *game.standings()), before);
    }
}

#[test]
fn with_no_levels_named_it_plays_the_arenas_or_the_campaign() {
    let (Game { mut world, .. }, []) = Game::new(Mode::Deathmatch, HALL);
    let config = world.content().config.clone();
    for mode in Mode::ALL {
        MatchRules::new(settings(mode), &mut world).unwrap();
        let first = config.campaign.levels().next().filter(|_| mode == Mode::Coop);
        assert_eq!(world.scene().setup().level, first.unwrap_or(config.arenas[0]));
    }
}

#[test]
fn modes_are_read_by_name_or_label() {
    for mode in Mode::ALL {
        assert_eq!((mode.name().parse(), mode.label().parse()), (Ok(mode), Ok(mode)));
    }
    assert_eq!(" GUN_RACE\r\n".parse(), Ok(Mode::GunRace));
    let error = "flags".parse::<Mode>().unwrap_err().to_string();
    assert!(error.contains("flags") && Mode::ALL.iter().all(|mode| error.contains(mode.name())));
}
