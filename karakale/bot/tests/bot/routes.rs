//! The pilot and enemies on heights and machinery: small levels that each need one skill, and
//! random ones. `SEED=N` draws other random levels.

use std::fmt::Write;

use karakale_bot::Pilot;
use karakale_content::{
    Content, Files, Id, Keys, Level, Pack, Severity, Walker, load, load_unpacked,
};
use karakale_sim::{Flood, MAX_PLAYERS, Outcome, PlayerId, TICKS_PER_SECOND, World};
use tilecast_core::Random;

const ME: PlayerId = PlayerId::FIRST;

const CONFIG: &str = r#"{"props": {
    "box": {"sprite": "crate", "radius": 0.3, "solid_height": 0.8, "health": 30},
    "keg": {"sprite": "barrel", "radius": 0.3, "solid_height": 0.8, "health": 10,
            "blast": {"radius": 2, "damage": [120, 30]}}},
    "enemies": {
    "walker": {"sprite": "hound", "speed": 3, "radius": 0.35,
               "weapon": {"damage": 1, "range": 1, "attack_seconds": 1, "wait_seconds": 1}},
    "flyer": {"sprite": "hound", "speed": 3, "radius": 0.35, "flies": true,
              "weapon": {"damage": 1, "range": 1, "attack_seconds": 1, "wait_seconds": 1}}}}"#;

const LEGEND: &str = r#"
    ".": {"ceiling": "sky"},
    "1": {"floor_height": 0.25}, "2": {"floor_height": 0.5}, "4": {"floor_height": 1},
    "6": {"floor_height": 1.5}, "u": {"floor_height": 2}, "U": {"floor_height": 2, "start": true},
    "^": {"stairs": "east"}, "L": {"lift": true}, "k": {"pickup": "gold_key"},
    "K": {"floor_height": 2, "pickup": "gold_key"}, "r": {"pickup": "repeater"},
    "R": {"pickup": "launcher"},
    "T": {"floor_height": 2, "enemy": "guard", "target": true},
    "A": {"ceiling": "vault", "ceiling_height": 1.5, "top": 2},
    "/": {"wall": "stone", "switch": "lever", "signal": "way"},
    "s": {"wall": "stone", "switch": "lever", "signal": "way", "seconds": 3},
    "y": {"wall": "stone", "switch": "lever", "signal": "way", "toggle": true},
    "o": {"wall": "stone", "switch": "target", "signal": "way"},
    "_": {"plate": true, "signal": "way", "seconds": 1.5},
    "|": {"door": "gate", "awaits": "way"}, "-": {"door": "gate", "until": "way"},
    "f": {"grate": "bars"}, "W": {"floor_height": 2, "floor_to": 0, "awaits": "way"},
    "%": {"wall": "stone", "cracked": true}, "b": {"prop": "keg"}, "c": {"prop": "box"},
    "C": {"crusher": true, "ceiling": "vault", "ceiling_height": 2},
    "t": {"teleporter": "far"}, "j": {"jump_pad": "far"}, "d": {"destination": "far"},
    "e": {"destination": "far", "floor_height": 2},
    "p": {"teleporter": "far", "destination": "near"}, "q": {"teleporter": "near", "destination": "far"},
    "~": {"hurts": 30, "liquid": true}, "w": {"liquid": true, "current": "west"}"#;

fn add_level(files: &mut Files, name: &str, keys: &str, legend: &str, map: &str) {
    let level =
        format!(r#"{{"map": "{name}.txt", "ceiling": "sky", {keys} "legend": {{{legend}}}}}"#);
    files.insert(&format!("levels/{name}.json"), level);
    files.insert(&format!("maps/{name}.txt"), map);
}

struct Player {
    world: World,
    pilot: Pilot,
}

impl Player {
    fn new(content: Content) -> Self {
        let pilot = Pilot::new(&content, 0);
        let mut world = World::new(content);
        world.join();
        Self { world, pilot }
    }

    /// Plays a level for up to `seconds`. If it does not finish alive, the error says where it got to.
    fn finish(&mut self, level: Id<Level>, seconds: u32) -> Result<(), String> {
        let world = &mut self.world;
        world.reset_player(ME);
        world.start_level(level, world.scene().setup().difficulty, level.index() as u64);
        let mut trail = String::new();
        for tick in 0..seconds * TICKS_PER_SECOND {
            world.tick(&[self.pilot.command(world, ME); MAX_PLAYERS]);
            if tick % 30 == 0 && tick < 900 {
                write!(trail, "{:.1} ", world.player(ME).unwrap().motion.feet()).unwrap();
            }
            match world.outcome() {
                Outcome::Playing => {}
                Outcome::Complete => return Ok(()),
                Outcome::Defeat => break,
            }
        }
        let me = world.player(ME).unwrap();
        Err(format!("{trail}\nended at {:.2} with health {}", me.motion.feet(), me.health))
    }
}

#[test]
fn it_finishes_a_level_of_each_kind_and_is_hurt_only_where_it_must_be() {
    let targets = r#""objectives": [{"type": "kill_targets", "text": ""}],"#;
    // A name, further keys, the rows without the left border, and the least health to end with.
    let cases: &[(&str, &str, &[&str], f32)] = &[
        ("stairs", "", &["@.^^uuX"], 100.0),
        ("ledges", "", &["@246uX"], 100.0),
        (
            "arch",
            "",
            &["##K#####", "@.A.^^u#", "G#u###u#", ".#uuuuu#", ".#######", ".......X"],
            100.0,
        ),
        ("gap", "", &["Uu..uuX"], 100.0),
        (
            "stepping_stones",
            "",
            &["U..u..u#", ".......#", ".......#", "u..u..u#", "X#######"],
            100.0,
        ),
        ("key_before_drop", "", &["KuuuuuU..G.X"], 100.0),
        ("gun_in_a_pit", "", &["UuuuuuX", "uu.r.u#", "uuuuuu#"], 100.0),
        ("lift_up", "", &["@..LuuX"], 100.0),
        ("lift_twice", "", &["@..LuuK#", "G#######", "......X#"], 100.0),
        ("tower", targets, &["T......#", "#####@.X"], 50.0),
        ("lever", "", &["/@..|.X"], 100.0),
        ("timed_lever", "", &["s.....@...|.X"], 100.0),
        ("toggle", "", &["y@..|.k#", "#.######", "#.-.G..X"], 100.0),
        ("plate", "", &["_..@.|.X"], 100.0),
        ("target", "", &["@..f..o", "|######", "......X"], 100.0),
        ("sinking_wall", "", &["/@..W.X"], 100.0),
        ("crate", "", &["@..c..X"], 100.0),
        ("barrel_by_a_crack", "", &["......@b%.X"], 100.0),
        ("rocket_at_a_crack", "", &["R.....@.%.X"], 100.0),
        ("bomb_at_a_crack", "", &["......@.%.X"], 60.0),
        ("crusher", "", &["@...C...C..X"], 100.0),
        ("teleporter", "", &["@..t#d..X"], 100.0),
        ("there_and_back", "", &["p.@.G.X", "#######", "q..k###"], 100.0),
        ("past_a_teleporter", "", &["@.t..X", ".....#", "######", "d.####"], 100.0),
        ("jump_pad", "", &["@.j..eu#", "######uX"], 100.0),
        ("round_lava", "", &["@~~~~~.X", ".~~~~~.#", ".......#"], 100.0),
        ("over_lava", "", &["@.~~..X"], 100.0),
        ("through_lava", "", &["@.~~~~~~.X"], 30.0),
        ("upstream", "", &["@.wwwww.X"], 100.0),
    ];
    let mut files = Files::builtin();
    files.insert("config.json", CONFIG);
    for (name, keys, rows, _) in cases {
        let wall = "#".repeat(rows[0].len() + 2);
        let rows: String = rows.iter().map(|row| format!("#{row}#\n")).collect();
        add_level(&mut files, &format!("t_{name}"), keys, LEGEND, &format!("{wall}\n{rows}{wall}"));
    }
    let mut player = Player::new(load(&files).unwrap_or_else(|report| panic!("{report}")).content);
    let mut failures = String::new();
    for (name, _, _, least_health) in cases {
        let level = player.world.content().levels.find(&format!("t_{name}")).unwrap();
        let result = player.finish(level, 40);
        let health = player.world.player(ME).unwrap().health;
        if result.is_err() || health < *least_health {
            writeln!(failures, "{name}: {result:?}, health {health}").unwrap();
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

/// A legend and a map of terraces, walls, stairs, bridges, low roofs and lifts, with the start in
/// one corner and the exit by the opposite one.
fn random_level(random: &mut Random) -> (String, String) {
    const SIDE: usize = 11;
    let mut heights = [[0; SIDE]; SIDE];
    for _ in 0..10 + random.below(14) {
        let [row, column] = [0; 2].map(|_| random.below(SIDE as u32) as usize);
        let [rows, columns] = [0; 2].map(|_| 1 + random.below(4) as usize);
        let quarters = random.below(7);
        for line in heights.iter_mut().skip(row).take(rows) {
            line.iter_mut().skip(column).take(columns).for_each(|height| *height = quarters);
        }
    }
    let mut symbols: Vec<String> = Vec::new();
    let symbol_of = |index: usize| char::from_u32(0x100 + index as u32).unwrap();
    let wall = "#".repeat(SIDE + 2);
    let mut map = format!("{wall}\n");
    for (row, line) in heights.iter().enumerate() {
        map.push('#');
        for (column, quarters) in line.iter().enumerate() {
            let floor = *quarters as f32 / 4.0;
            let up = ["north", "south", "east", "west"][random.below(4) as usize];
            let rise = (1 + random.below(4)) as f32 / 4.0;
            let keys = match random.below(50) {
                _ if (row, column) == (0, 0) => r#", "start": true"#.to_owned(),
                _ if (row, column) == (SIDE - 1, SIDE - 1) => String::new(),
                0..4 => format!(r#", "wall": "stone", "top": {}"#, floor + 1.0),
                4..9 => format!(r#", "stairs": "{up}", "rise": {rise}, "steps": 4"#),
                9..13 => format!(
                    r#", "ceiling": "vault", "ceiling_height": {0}, "top": {0}"#,
                    floor + 0.5 + rise
                ),
                13..15 => {
                    format!(r#", "ceiling": "vault", "ceiling_height": {}"#, floor + 0.5 + rise)
                }
                15 => format!(r#", "lift": true, "floor_to": {}"#, floor + 2.0 * rise),
                _ => String::new(),
            };
            let keys = match keys.contains("wall") {
                true => keys[1..].to_owned(),
                false if keys.contains("ceiling") => format!(r#""floor_height": {floor}{keys}"#),
                false => format!(r#""floor_height": {floor}, "ceiling": "sky"{keys}"#),
            };
            let index = symbols.iter().position(|known| *known == keys).unwrap_or(symbols.len());
            symbols.extend((index == symbols.len()).then_some(keys));
            map.push(symbol_of(index));
        }
        map.push_str(if row == SIDE - 1 { "X\n" } else { "#\n" });
    }
    let legend = symbols
        .iter()
        .enumerate()
        .map(|(index, keys)| format!("\"{}\": {{{keys}}}", symbol_of(index)));
    (legend.collect::<Vec<_>>().join(",\n"), map + &wall)
}

/// Each with its name, which is no part of another's.
fn random_levels() -> Vec<(String, (String, String))> {
    let mut random = Random::new(std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap()));
    (0..200).map(|case| (format!("r{case}_"), random_level(&mut random))).collect()
}

#[test]
fn on_random_height_maps_it_reaches_each_exit_that_the_checker_calls_reachable() {
    let levels = random_levels();
    let files_of = |is_wanted: &dyn Fn(&str) -> bool| {
        let mut files = Files::builtin();
        for (name, (legend, map)) in levels.iter().filter(|(name, _)| is_wanted(name)) {
            add_level(&mut files, name, "", legend, map);
        }
        files
    };
    let report = load(&files_of(&|_| true)).map_or_else(|report| report, |loaded| loaded.warnings);
    let errors = report.problems.iter().filter(|problem| problem.severity == Severity::Error);
    let errors: Vec<_> = errors.map(ToString::to_string).collect();
    assert_eq!(errors.iter().find(|error| !error.contains("the exit is out of reach")), None);
    assert!((30..170).contains(&errors.len()), "{} of the exits are out of reach", errors.len());

    let is_sound = |name: &str| !errors.iter().any(|error| error.contains(name));
    let mut player = Player::new(load(&files_of(&is_sound)).unwrap().content);
    let mut failures = String::new();
    for (name, (legend, map)) in levels.iter().filter(|(name, _)| is_sound(name)) {
        let level = player.world.content().levels.find(name).unwrap();
        if let Err(trail) = player.finish(level, 60) {
            writeln!(failures, "{name}\n{legend}\n{map}\n{trail}\n").unwrap();
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn on_random_height_maps_an_enemy_that_has_a_way_to_the_player_gets_there() {
    let (levels, mut files) = (random_levels(), Files::builtin());
    files.insert("config.json", CONFIG);
    for (case, (name, (legend, map))) in levels.iter().enumerate() {
        let kind = if case % 4 == 0 { "flyer" } else { "walker" };
        let keys = format!(r#""enemies": [{{"type": "{kind}", "row": 11.5, "column": 11.5}}],"#);
        add_level(&mut files, name, &keys, legend, map);
    }
    // As a save carries it, a level need not be one that can be finished.
    let pack = Pack::new(&files).unwrap();
    let content = load_unpacked(&Pack::unpack(pack.bytes(), pack.hash()).unwrap()).unwrap();
    let mut flood = Flood::new(content.largest_sizes());
    let mut world = World::new(content);
    world.join();
    world.set_invulnerable(ME, true);
    let (mut failures, mut chases) = (String::new(), 0);
    for (case, (name, (legend, map))) in levels.iter().enumerate() {
        world.start_level(
            world.content().levels.find(name).unwrap(),
            world.scene().setup().difficulty,
            0,
        );
        world.wake_enemies();
        let enemy = |world: &World| world.scene().enemies().values().next().unwrap().motion.feet();
        let (terrain, me) = (world.scene().terrain(), world.player(ME).unwrap().motion.feet());
        let walker = Walker::with_keys(Keys::NONE);
        let walker = if case % 4 == 0 { walker.flying() } else { walker };
        flood.spread_walk(terrain, walker, terrain.place_at(enemy(&world)), u32::MAX, |_| true);
        if flood.steps(terrain.place_at(me)).is_none() {
            continue;
        }
        chases += 1;
        let mut trail = String::new();
        let arrives = (0..60 * TICKS_PER_SECOND).any(|tick| {
            world.tick(&Default::default());
            if tick % 60 == 0 && tick < 1800 {
                write!(trail, "{:.1} ", enemy(&world)).unwrap();
            }
            enemy(&world).distance(me) < 2.0
        });
        if !arrives {
            writeln!(failures, "{name}\n{legend}\n{map}\n{trail}\nended at {:.2}\n", enemy(&world))
                .unwrap();
        }
    }
    assert!(failures.is_empty(), "{failures}");
    assert!(chases > 50, "{chases}");
}

#[test]
fn the_pilot_gives_up_a_level_in_which_it_gets_nowhere() {
    // The gate shuts again long before anyone can run to it from the lever.
    let (row, mut files) = (format!("#s@{}|.X", ".".repeat(30)), Files::builtin());
    let wall = "#".repeat(row.len());
    files.insert("config.json", CONFIG);
    add_level(&mut files, "0", "", LEGEND, &format!("{wall}\n{row}\n{wall}"));
    let Player { mut world, mut pilot } = Player::new(load(&files).unwrap().content);
    world.start_level(
        world.content().levels.find("0").unwrap(),
        world.scene().setup().difficulty,
        0,
    );
    let attempt = pilot.play_level(&mut world, ME, 30 * 60 * TICKS_PER_SECOND);
    assert!(!attempt.completed && attempt.ticks < 4 * 60 * TICKS_PER_SECOND, "{attempt:?}");
}
