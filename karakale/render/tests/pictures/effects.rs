//! Textures that change, and what bodies and fights leave on the picture.

use karakale_content::{Files, load};
use karakale_render::{Comfort, View};
use karakale_sim::{PlayerCommand, TICKS_PER_SECOND};

use crate::stage::*;

const SIZE: [usize; 2] = [160, 120];

fn middle(stage: &mut Stage, view: View) -> u32 {
    stage.draw(view, SIZE)[160 * 60 + 70]
}

fn count(pixels: &[u32], color: u32) -> usize {
    pixels.iter().filter(|pixel| **pixel == color).count()
}

fn kill_all(stage: &mut Stage) {
    for _ in 0..20 * TICKS_PER_SECOND {
        if !stage.world.scene().progress().kills.is_complete() {
            stage.run(1, PlayerCommand { fire: true, ..PlayerCommand::facing(EAST) });
        }
    }
    assert!(stage.world.scene().progress().kills.is_complete());
}

/// A corridor that is all blue, in which stains are magenta.
fn corridor(map: &str, level: &str) -> Stage {
    let mut files = Files::builtin();
    files.insert("textures/blue.png", glowing_png(&[BLUE]));
    files.insert("textures/exit.png", glowing_png(&[GREEN]));
    files.insert("textures/exit_shut.png", glowing_png(&[RED]));
    files.insert(
        "sprites/stain/sprite.json",
        r#"{"width": 0.6, "height": 0.6, "clips": {"idle": {"frames": 1}}}"#,
    );
    files.insert("sprites/stain/idle.png", glowing_png(&[MAGENTA]));
    let blue = r##""floor": "blue", "ceiling": "blue", "legend": {"#": {"wall": "blue"},
        "T": {"enemy": "guard", "target": true}}"##;
    Stage::of_text(files, map, &format!("{level} {blue}"))
}

#[test]
fn a_texture_with_a_frame_rate_shows_its_squares_in_turn() {
    for (timing, expected) in [(Some(r#"{"fps": 2}"#), [RED, GREEN, RED]), (None, [RED; 3])] {
        let mut files = Files::builtin();
        files.insert("textures/two.png", glowing_png(&[RED, GREEN]));
        timing.inspect(|timing| files.insert("textures/two.json", *timing));
        let mut stage =
            Stage::of_text(files, "####\n#@.W\n####", r#""legend": {"W": {"wall": "two"}}"#);
        let shown = [0; 3].map(|_| {
            let shown = middle(&mut stage, view(1.5, 1.5, EAST));
            stage.run(TICKS_PER_SECOND / 2 + 1, PlayerCommand::facing(EAST));
            shown
        });
        assert_eq!(shown, expected);
    }
}

#[test]
fn a_texture_with_too_many_frames_is_refused() {
    let (mut files, mut picture) = (Files::builtin(), Vec::new());
    let mut writer = png::Encoder::new(&mut picture, 33, 1).write_header().unwrap();
    writer.write_image_data(&[0; 33]).unwrap();
    writer.finish().unwrap();
    files.insert("textures/long.png", picture);
    files.insert("textures/long.json", "{}");
    let report = load(&files).err().unwrap().to_string();
    assert!(
        report.contains("long.png") && report.contains("33 frames, and the limit is 32"),
        "{report}"
    );
}

#[test]
fn the_exit_looks_shut_until_the_objectives_are_met() {
    let objective = r#""objectives": [{"type": "kill_targets", "text": "Kill"}],"#;
    let mut stage = corridor("########\n#@.T...X\n########", objective);
    assert_eq!(middle(&mut stage, view(1.5, 6.0, EAST)), RED);
    kill_all(&mut stage);
    stage.run(TICKS_PER_SECOND, PlayerCommand::facing(EAST));
    let pixels = stage.draw(view(1.5, 6.0, EAST), SIZE);
    assert!(count(&pixels, RED) == 0 && count(&pixels, GREEN) > 5000);
}

#[test]
fn a_body_darkens_the_floor_round_its_feet() {
    let mut stage = corridor("########\n#@..T..X\n########", "");
    let pixels = stage.draw(view(1.5, 3.0, EAST), SIZE);
    let is_shaded_floor = |pixel: &&u32| (0x40..0xf0).contains(*pixel);
    let [upper, lower] = [&pixels[..160 * 60], &pixels[160 * 60..]]
        .map(|half| half.iter().filter(is_shaded_floor).count());
    assert!(upper == 0 && lower > 100, "{upper} {lower}");
}

#[test]
fn stains_stay_unless_gore_is_off_and_a_corpse_has_its_pool_after_a_load() {
    let mut stage = corridor("########\n#@.T...X\n########", "");
    let stained = |stage: &mut Stage, gore| {
        let comfort = Comfort { gore, ..Comfort::default() };
        count(&stage.draw(View { comfort, ..view(1.5, 1.5, EAST) }, SIZE), MAGENTA)
    };
    assert_eq!(stained(&mut stage, true), 0);
    kill_all(&mut stage);
    stage.run(60 * TICKS_PER_SECOND, PlayerCommand::facing(EAST));
    assert!(stained(&mut stage, true) > 20);
    assert_eq!(stained(&mut stage, false), 0);
    // Loading a game forgets all that followed from events.
    stage.renderer.start_level(&stage.world);
    assert!(stained(&mut stage, true) > 20);
}

#[test]
fn another_player_is_seen_with_the_weapon_in_their_hand() {
    let mut stage = corridor("########\n#@.....X\n########", "");
    let from_ahead = view(1.5, 2.6, -EAST);
    let with_pistol = stage.draw(from_ahead, SIZE);
    let launcher = stage.world.content().config.weapons.find("launcher").unwrap();
    stage.world.give_weapon(ME, launcher);
    stage.start("test");
    assert_eq!(stage.world.player(ME).unwrap().arsenal.current, launcher);
    let with_launcher = stage.draw(from_ahead, SIZE);
    let changed = with_pistol.iter().zip(&with_launcher).filter(|(a, b)| a != b).count();
    assert!((20..1000).contains(&changed), "{changed}");
}
