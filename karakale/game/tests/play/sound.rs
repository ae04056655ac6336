use karakale::{Assets, Session, Soundscape};
use karakale_content::{Files, Pose};
use karakale_sim::{MAX_PLAYERS, PlayerCommand, World};
use tilecast_core::{Angle, vec2};
use tilecast_platform::audio::{Command, Placement};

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
    assert!(
        world.teleport(shooter, Pose { position: vec2(source[0], source[1]), facing: Angle(0) })
    );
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
    assert_eq!((ahead, behind.gains), (Placement::centred(1.0), [1.0; 2]));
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
