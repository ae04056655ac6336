use karakale_content::Files;
use karakale_render::View;
use karakale_sim::PlayerCommand;

use crate::stage::*;

/// Pitch dark but for `o`, a green lamp.
fn dark(map: &str) -> Stage {
    let mut files = Files::builtin();
    let lamp = r#"{"props": {"test": {"sprite": "ghost_lamp", "light": {"color": [0, 2, 0], "radius": 8}}}}"#;
    files.insert("config.json", lamp);
    let level = r#""ceiling": "vault", "ambient": [0, 0, 0], "fog": {"color": [0, 0, 0], "distance": 1000},
        "legend": {"o": {"lamp": "test"}}"#;
    Stage::of_text(files, map, level)
}

/// The sums of red, green and blue.
fn brightness(stage: &mut Stage, view: View) -> [u32; 3] {
    let pixels = stage.draw(view, [160, 120]);
    [16, 8, 0].map(|shift| pixels.iter().map(|pixel| pixel >> shift & 255).sum())
}

#[test]
fn a_lamp_gives_its_own_colour_and_walls_stop_it() {
    let mut stage = dark("#########\n#..@#o..#\n#########");
    assert!(matches!(brightness(&mut stage, view(1.5, 6.0, EAST)), [0, (100_000..), 0]));
    assert_eq!(brightness(&mut stage, view(1.5, 1.5, EAST)), [0; 3]);
}

#[test]
fn light_comes_through_a_door_only_while_it_is_open() {
    let mut stage = dark("########\n#..@D.o#\n########");
    let away_from_door = view(1.5, 3.0, -EAST);
    assert_eq!(brightness(&mut stage, away_from_door), [0; 3]);
    stage.use_east(40);
    assert!(matches!(brightness(&mut stage, away_from_door), [0, (10_000..), 0]));
    stage.world.teleport(
        ME,
        karakale_content::Pose { position: away_from_door.position, height: 0.0, facing: EAST },
    );
    stage.run(400, PlayerCommand::facing(EAST));
    assert_eq!(brightness(&mut stage, away_from_door), [0; 3]);
}

#[test]
fn a_shot_lights_its_own_room_for_a_moment() {
    let mut stage = dark("#######\n#.@.#.#\n#######");
    let (behind, next_room) = (view(1.5, 2.5, -EAST), view(1.5, 5.1, EAST));
    stage.run(60, PlayerCommand::facing(EAST));
    stage.run(1, PlayerCommand { fire: true, ..PlayerCommand::facing(EAST) });
    assert!(brightness(&mut stage, behind)[0] > 10_000);
    assert_eq!(brightness(&mut stage, next_room), [0; 3]);
    stage.run(10, PlayerCommand::facing(EAST));
    assert_eq!(brightness(&mut stage, behind), [0; 3]);
}

#[test]
fn fog_takes_half_at_its_distance() {
    let level = r#""ambient": [0, 0, 0], "sky_light": [0, 0, 0], "fog": {"color": [0, 0, 1], "distance": 4}"#;
    let mut stage = Stage::of_text(Files::builtin(), "#######\n#@....#\n#######", level);
    assert_eq!(stage.draw(view(1.5, 2.0, EAST), [160, 120])[160 * 60 + 80], 127);
}
