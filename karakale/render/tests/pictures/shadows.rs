//! Light at different heights, read from the pixels of white walls and floors.

use karakale_content::Files;
use karakale_render::View;
use karakale_sim::PlayerCommand;
use tilecast_core::{Angle, Vec3};

use crate::stage::*;

const CONFIG: &str = r#"{"props": {
    "low": {"sprite": "rubble", "height": 0.01, "light": {"color": [0, 1, 0], "radius": 8}}
}}"#;
const LEGEND: &str = r##""floor": "white", "ceiling": "sky", "fog": {"color": [0, 0, 0], "distance": 1000},
    "legend": {
        "#": {"wall": "white"}, "T": {"wall": "white", "wall_height": 4}, "o": {"lamp": "low"},
        "R": {"wall": "white", "top": 2}, "O": {"wall": "white", "top": 2, "lamp": "low"},
        "L": {"floor": "lava"}, "p": {"signal": "on"}, "l": {"lamp": "low", "awaits": "on"},
        "M": {"floor_height": 1, "floor_to": 0, "awaits": "on"},
        "b": {"ceiling": "white", "ceiling_height": 1.25, "top": 1.5},
        "u": {"ceiling": "white", "ceiling_height": 1.25, "top": 1.5, "lamp": "low"},
        "a": {"ceiling": "white", "ceiling_height": 1.25, "top": 1.5, "lamp": "low", "layer": "top"}
    }"##;
const DARK: &str = r#""ambient": [0, 0, 0], "sky_light": [0, 0, 0]"#;

fn stage(map: &str, light: &str) -> Stage {
    let mut files = Files::builtin();
    files.insert("config.json", CONFIG);
    files.insert("textures/white.png", png_of(|_, _| u32::MAX));
    Stage::of_text(files, map, &format!("{light}, {LEGEND}"))
}

/// The green of the pixel that shows `point`, seen from one cell west of it and `above` it.
fn light_at(stage: &mut Stage, [row, column, height]: [f32; 3], above: f32) -> u32 {
    let eye = Vec3::new(row, column - 1.0, height + above);
    let view = View { eye_height: eye.z, slope: -above, ..view(eye.x, eye.y, EAST) };
    stage.draw(view, [160, 120])[160 * 60 + 80] >> 8 & 255
}

fn on_floor(stage: &mut Stage, point: [f32; 3]) -> u32 {
    light_at(stage, point, 0.5)
}

#[test]
fn a_lamp_lights_the_foot_of_a_tall_wall_more_than_its_head() {
    let mut stage = stage("######\n#@..oT\n######", DARK);
    let up = [0.75, 1.75, 2.75, 3.75].map(|height| light_at(&mut stage, [1.5, 5.0, height], 0.0));
    assert!(up.is_sorted_by(|lower, higher| lower > higher) && up[3] > 0, "{up:?}");
}

#[test]
fn a_slab_keeps_a_lamp_from_its_other_side() {
    for (lamp, is_under) in [('u', true), ('a', false)] {
        let map = format!("#########\n#bbbbbbb#\n#@bbbb{lamp}b#\n#bbbbbbb#\n#########");
        let mut stage = stage(&map, DARK);
        let [under, over] = [0.0, 1.5].map(|height| on_floor(&mut stage, [2.5, 5.5, height]));
        let [lit, unlit] = if is_under { [under, over] } else { [over, under] };
        assert!(lit > 100 && unlit == 0, "{lamp}: {under} {over}");
    }
}

#[test]
fn a_ledge_keeps_a_lamp_from_the_floor_at_its_foot() {
    let mut stage = stage("#########\n#@...RRO#\n#########", DARK);
    assert!(on_floor(&mut stage, [1.5, 6.5, 2.0]) > 100);
    assert_eq!(on_floor(&mut stage, [1.5, 4.0, 0.0]), 0);
}

#[test]
fn a_tower_throws_a_shadow_away_from_the_sun_as_long_as_its_elevation_makes_it() {
    let wall = "#".repeat(22);
    let yard = format!("#{}#", ".".repeat(20));
    let map = format!("{wall}\n{yard}\n#@.........T.........#\n{yard}\n{wall}");
    for (direction, elevation, shaded, sunny) in [
        ("east", 45, [10.5, 7.6], [6.5, 13.5]),
        ("east", 30, [10.5, 5.0], [3.5, 13.5]),
        ("west", 45, [13.5, 15.4], [16.5, 10.0]),
    ] {
        let sun =
            format!(r#""direction": "{direction}", "elevation": {elevation}, "color": [1, 1, 1]"#);
        let mut stage = stage(&map, &format!(r#"{DARK}, "sun": {{{sun}}}"#));
        assert_eq!(shaded.map(|column| on_floor(&mut stage, [2.5, column, 0.0])), [0; 2], "{sun}");
        for [row, column] in [[2.5, sunny[0]], [2.5, sunny[1]], [1.4, shaded[0]]] {
            assert!(on_floor(&mut stage, [row, column, 0.0]) > 200, "{sun} at {row}, {column}");
        }
    }
}

#[test]
fn it_is_darker_under_a_bridge_than_on_it_or_beside_it() {
    let map = "##########\n#....b...#\n#@...b...#\n#....b...#\n##########";
    let mut stage = stage(map, r#""ambient": [0.2, 0.2, 0.2], "sky_light": [0.6, 0.6, 0.6]"#);
    let [beside, under, on] =
        [[2.5, 3.0, 0.0], [2.5, 5.5, 0.0], [2.5, 5.5, 1.5]].map(|it| on_floor(&mut stage, it));
    assert!(2 * under < beside && beside <= on, "{beside} {under} {on}");
}

#[test]
fn a_level_too_tall_for_the_usual_slices_is_still_lit() {
    let level =
        r##""ambient": [0.5, 0.5, 0.5], "legend": {"T": {"wall": "stone", "wall_height": 64}}"##;
    let mut stage = Stage::of_text(Files::builtin(), "#####\n#@..T\n#####", level);
    for eye_height in [0.5, 30.0, 63.5] {
        let pixels =
            stage.draw(View { eye_height, ..view(1.5, 3.5, Angle::QUARTER_TURN) }, [32, 32]);
        assert!(pixels.iter().filter(|pixel| **pixel != 0).count() > 1000, "{eye_height}");
    }
}

#[test]
fn lava_lights_the_floor_beside_it() {
    let mut stage = stage("############\n#@........L#\n############", DARK);
    assert!(on_floor(&mut stage, [1.5, 9.5, 0.0]) > 20);
    assert_eq!(on_floor(&mut stage, [1.5, 5.0, 0.0]), 0);
}

#[test]
fn light_follows_a_signal_that_lights_a_lamp_or_lowers_a_floor_in_its_way() {
    for row in ["#@p...l#", "#@p..Mo#"] {
        let mut stage = stage(&format!("########\n{row}\n########"), DARK);
        assert_eq!(on_floor(&mut stage, [1.5, 4.5, 0.0]), 0, "{row}");
        stage.run(20, PlayerCommand { forward: i8::MAX, ..PlayerCommand::facing(EAST) });
        stage.run(300, PlayerCommand::facing(EAST));
        assert!(on_floor(&mut stage, [1.5, 4.5, 0.0]) > 50, "{row}");
    }
}
