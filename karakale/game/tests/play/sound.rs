use karakale::{Assets, Game, Session, Soundscape, Threads};
use karakale_content::{Files, Id, Pose};
use karakale_sim::{MAX_PLAYERS, PlayerCommand, World};
use karakale_ui::MatchChoice;
use tilecast_core::{Angle, FixedStep, vec2};
use tilecast_platform::audio::{Command, Placement};
use tilecast_platform::winit::keyboard::KeyCode::{Enter, KeyT, KeyW};

use crate::seat::Seat;

/// How a shot at `source` sounds to someone at the `@` of `map`, who faces down it.
fn shot_heard(map: &str, source: [f32; 2]) -> Option<Placement> {
    let mut files = Files::builtin();
    files.insert("maps/test.txt", map);
    files.insert("levels/test.json", r#"{"map": "test.txt"}"#);
    let Assets { content, level, difficulty, .. } =
        Assets::from_files(files, Some("test"), None).unwrap();
    let pistol = content.art.sounds.find("pistol").unwrap().index();
    let (mut sound, mut world) = (Soundscape::new(&content), World::new(content));
    world.join();
    let shooter = world.join().unwrap();
    world.start_level(level.unwrap(), difficulty, 0);
    assert!(world.teleport(
        shooter,
        Pose { position: vec2(source[0], source[1]), height: 0.0, facing: Angle(0) }
    ));
    let mut commands = [PlayerCommand::default(); MAX_PLAYERS];
    commands[shooter.index()].fire = true;
    for _ in 0..60 {
        world.tick(&commands);
        sound.observe(&world, Session::ME);
    }
    sound.orders().find_map(|order| match order {
        Command::Play { sample, placement, .. } if sample == pistol => Some(placement),
        _ => None,
    })
}

#[test]
fn a_sound_comes_from_its_side_and_is_duller_behind() {
    let map = "#######\n#.....#\n#.....#\n#..@..#\n#.....#\n#.....#\n#######";
    let [left, right, ahead, behind] =
        [[3.5, 5.5], [3.5, 1.5], [5.5, 3.5], [1.5, 3.5]].map(|at| shot_heard(map, at).unwrap());
    assert!(left.gains[0] > 2.0 * left.gains[1] && right.gains[1] > 2.0 * right.gains[0]);
    assert!(ahead.gains[0] > 0.8 && behind.gains == ahead.gains);
    assert_eq!(ahead, Placement::centred(ahead.gains[0]));
    assert!(behind.cutoff_hertz < 5000.0);
}

#[test]
fn corners_muffle_a_sound_and_a_shut_door_muffles_it_more() {
    let heard = |middle| {
        shot_heard(&format!("#####\n#@..#\n#...#\n{middle}\n#...#\n#...#\n#####"), [5.5, 1.5])
            .unwrap()
    };
    let [open, corner, door] = ["#...#", "###.#", "###D#"].map(heard);
    let loudness = |placement: Placement| placement.gains[0] + placement.gains[1];
    assert!(loudness(open) > loudness(corner) && loudness(corner) > loudness(door));
    assert!(open.cutoff_hertz > corner.cutoff_hertz && corner.cutoff_hertz > door.cutoff_hertz);
    // The way round is on the listener's left.
    assert!(corner.gains[0] > 1.3 * corner.gains[1]);
}

#[test]
fn a_far_sound_is_not_played() {
    let map = format!("{0}\n#@{1}#\n{0}", "#".repeat(30), ".".repeat(27));
    assert!(shot_heard(&map, [1.5, 20.5]).is_some());
    assert_eq!(shot_heard(&map, [1.5, 27.5]), None);
}

fn music(seat: &Seat) -> &str {
    seat.game.mode.session.world.content().art.music.name(seat.game.music().unwrap())
}

/// The names and speeds of the sounds that have started since this was last called.
fn started(seat: &mut Seat) -> Vec<(String, f32)> {
    let sounds = &seat.game.mode.session.world.content().art.sounds;
    let named = |order| match order {
        Command::Play { sample, speed, .. } => Some((sounds.name(Id::new(sample)).into(), speed)),
        _ => None,
    };
    seat.game.mode.sound.orders().filter_map(named).collect()
}

#[test]
fn a_level_has_its_music_and_its_floor_has_steps_that_vary() {
    let mut files = Files::builtin();
    files.insert("maps/test.txt", format!("###\n#@#\n{}###", "#.#\n".repeat(20)));
    files.insert("levels/test.json", r#"{"map": "test.txt", "floor": "dirt", "music": "mines"}"#);
    let assets = Assets::from_files(files, Some("test"), None).unwrap();
    let difficulty = assets.difficulty;
    let game = Game::open(assets, Threads::new(1).unwrap(), 1).unwrap();
    let mut seat = Seat { game, size: [64, 36], pixels: vec![0; 64 * 36] };
    assert_eq!(music(&seat), "menu");
    seat.game.play_at_once(difficulty);
    assert_eq!(music(&seat), "mines");
    seat.hold(KeyW, 120);
    let mut steps = started(&mut seat);
    steps.retain(|(name, _)| name.starts_with("step"));
    assert!(steps.len() > 1 && steps.iter().all(|(name, _)| name == "step_dirt"), "{steps:?}");
    assert_ne!(steps[0].1, steps[1].1);
}

#[test]
fn a_match_is_heard_from_its_start_to_its_end() {
    let mut seat = Seat::new(Files::builtin(), Threads::new(1).unwrap(), [64, 36]);
    (seat.game.menus.forms.setup.minutes, seat.game.menus.forms.setup.bots) = (1, 1);
    seat.game.play_match_at_once(MatchChoice::FightBots);
    seat.tap(&[KeyT]);
    seat.game.controls.type_text("hello");
    seat.tap(&[Enter]);
    assert_ne!(music(&seat), "menu");
    let mut heard = Vec::new();
    for _ in 0..(63.0 / FixedStep::LONGEST_FRAME.as_secs_f32()) as u32 {
        heard.extend(started(&mut seat).into_iter().map(|(name, _)| name));
        seat.frame(FixedStep::LONGEST_FRAME);
    }
    heard.retain(|name| name == "chat" || name.starts_with("round_"));
    // Someone who plays alone wins.
    assert_eq!(heard, ["round_start", "chat", "round_won"]);
}
