//! The pilot on the game's own levels and on small ones, and the horde.

use karakale_bot::{Horde, Pilot};
use karakale_content::{Content, Files, load};
use karakale_sim::{EventKind, MAX_PLAYERS, Outcome, PlayerId, TICKS_PER_SECOND, World};
use karakale_stored::Persist;

const ME: PlayerId = PlayerId::FIRST;
const MINUTE: u32 = 60 * TICKS_PER_SECOND;

fn builtin() -> Content {
    load(&Files::builtin()).unwrap().content
}

fn world_of(map: &str) -> (World, Pilot) {
    world_with("", map)
}

/// `keys` are more of the level's, each with its comma.
fn world_with(keys: &str, map: &str) -> (World, Pilot) {
    let mut files = Files::builtin();
    let legend = r#"{
        "k": {"pickup": "gold_key"}, "l": {"pickup": "silver_key"}, "o": {"prop": "pillar"},
        ">": {"wall": "brick", "secret": "east"}
    }"#;
    files.insert("levels/0.json", format!(r#"{{{keys} "map": "0", "legend": {legend}}}"#));
    files.insert("maps/0.txt", map);
    let content = load(&files).unwrap_or_else(|report| panic!("{report}")).content;
    let pilot = Pilot::new(&content, 0);
    let mut world = World::new(content);
    world.join();
    (world, pilot)
}

/// The hash at the end of the campaign.
fn finish_campaign(content: &Content, seed: u64) -> u64 {
    let (mut world, mut pilot) = (World::new(content.clone()), Pilot::new(content, seed));
    world.join();
    for level in content.config.campaign.levels() {
        world.start_level(level, content.config.difficulties.find("normal").unwrap(), seed);
        let attempt = pilot.play_level(&mut world, ME, 30 * MINUTE);
        assert!(attempt.completed, "{} with seed {seed}: {attempt:?}", content.levels.name(level));
    }
    world.state_hash()
}

#[test]
fn it_finishes_the_campaign_the_same_way_for_the_same_seed() {
    let content = builtin();
    let [first, again, other] = [1, 1, 2].map(|seed| finish_campaign(&content, seed));
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn it_fetches_keys_from_behind_secrets_and_goes_round_a_barred_way() {
    let (mut world, mut pilot) = world_of(
        "
        ############
        #@.o..G..S.X
        #.###.#.####
        #.....#l####
        #.##########
        #.>..#######
        ###k########
        ############",
    );
    assert!(pilot.play_level(&mut world, ME, MINUTE).completed);
    assert_eq!(world.scene().progress().secrets.count, 1);
}

#[test]
fn it_backs_out_of_a_gap_that_a_prop_plugs() {
    let (mut world, mut pilot) = world_with(
        r#""player": {"row": 3.02, "column": 2.5},
           "props": [{"type": "cannon", "row": 3.55, "column": 2.5},
                     {"type": "stakes", "row": 2.3, "column": 2.5}],"#,
        "
        #######
        #.....X
        #.....#
        ##.####
        #....k#
        #######",
    );
    assert!(pilot.play_level(&mut world, ME, MINUTE).completed);
}

#[test]
fn it_gives_up_on_a_gun_that_it_cannot_get_at() {
    let (mut world, mut pilot) = world_with(
        r#""pickups": [{"type": "repeater", "row": 2.5, "column": 2.5}],
           "props": [{"type": "bombard", "row": 2.5, "column": 2.5}],"#,
        "
        #######
        #@....X
        #.....#
        #.....#
        #######",
    );
    assert!(pilot.play_level(&mut world, ME, MINUTE).completed);
    let repeater = world.content().config.weapons.find("repeater").unwrap();
    assert!(!world.player(ME).unwrap().arsenal.slot(repeater).owned);
}

#[test]
fn it_keeps_walking_and_turns_smoothly_with_nothing_to_do() {
    let (mut world, mut pilot) = world_of(
        "
        ###########
        #@...#....#
        #..o.D..#.#
        #....#....#
        ###########",
    );
    for _ in 0..6 {
        let before = world.player(ME).unwrap().walked;
        for _ in 0..10 * TICKS_PER_SECOND {
            world.tick(&[pilot.command(&world, ME); MAX_PLAYERS]);
            let motion = world.player(ME).unwrap().motion;
            assert!((motion.facing - motion.previous_facing).radians().abs() < 0.06);
        }
        assert!(world.player(ME).unwrap().walked > before + 15.0);
    }
    assert_eq!(world.outcome(), Outcome::Playing);
}

#[test]
fn a_horde_grows_with_its_map_and_stays_on_the_move() {
    let [few, many] = [30, 300].map(|enemies| {
        let mut horde = Horde::new(enemies).unwrap();
        let mut steps = 0;
        for _ in 0..MINUTE / 3 {
            let commands = horde.commands();
            horde.world.tick(&commands);
            let all = horde.world.scene().enemies().values();
            steps += all.filter(|enemy| enemy.motion.step().length() > 0.0).count();
        }
        let hunting = horde.world.scene().enemies().values().filter(|enemy| enemy.is_engaged());
        assert_eq!(hunting.count(), enemies);
        assert!(steps > enemies * MINUTE as usize / 6, "{enemies} enemies took {steps} steps");
        assert!(horde.world.player(ME).unwrap().walked > 30.0);
        horde.world.level().sizes.cells
    });
    assert!((9 * few..=11 * few).contains(&many), "{few} and {many} cells");
}

/// The events of a fight in a yard with this middle row, which the pilot must win with one life.
fn duel(row: &str) -> Vec<EventKind> {
    let legend = r#"{
        "@": {"start": true, "facing": "east"}, "r": {"pickup": "repeater"}, "a": {"pickup": "ammo_box"},
        "b": {"enemy": "bulwark", "facing": "west"}, "m": {"enemy": "mender", "facing": "west"},
        "u": {"enemy": "gunner", "facing": "west"}, "K": {"enemy": "gatekeeper", "facing": "west"}
    }"#;
    let (wall, side) = ("#".repeat(16), "#aa............#\n".repeat(4));
    let mut files = Files::builtin();
    files.insert("levels/0.json", format!(r#"{{"map": "0", "legend": {legend}}}"#));
    files.insert("maps/0.txt", format!("{wall}\n{side}#{row:.<14}#\n{side}{wall}"));
    let content = load(&files).unwrap_or_else(|report| panic!("{report}")).content;
    let (mut pilot, mut world) = (Pilot::new(&content, 0), World::new(content));
    world.join();
    let mut events = Vec::new();
    let attempt = pilot.play_level_by(&mut world, ME, 2 * MINUTE, |world, commands| {
        world.tick(commands);
        events.extend(world.events().iter().map(|event| event.kind));
    });
    assert!(attempt.completed && attempt.deaths == 0, "{row}: {attempt:?}");
    events
}

#[test]
fn it_kills_a_healer_before_a_nearer_enemy() {
    let first_dead = duel("..@....u.m").into_iter().find_map(|event| match event {
        EventKind::EnemyDied { enemy, .. } => Some(enemy.index()),
        _ => None,
    });
    assert_eq!(first_dead, Some(1));
}

#[test]
fn it_wastes_few_shots_on_a_shield() {
    let events = duel("..@.......b");
    let blocked = events.iter().filter(|event| matches!(event, EventKind::EnemyBlocked { .. }));
    assert!(blocked.count() <= 3);
}

#[test]
fn it_makes_the_gatekeeper_charge_into_a_wall() {
    let events = duel("..@r.......K");
    assert!(events.iter().any(|event| matches!(event, EventKind::EnemyCrashed { .. })));
}
