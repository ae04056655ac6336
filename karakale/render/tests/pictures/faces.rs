//! Where pictures lie on tall walls and grates, and what shows past them.

use karakale_content::Files;
use karakale_render::{OneThread, Rect, Rgba, View};
use tilecast_core::vec2;

use crate::stage::*;

const LEVEL: &str = r##""floor": "green", "ceiling": "sky", "fog": {"color": [0, 0, 1], "distance": 1000},
    "legend": {
        "#": {"wall": "green", "wall_height": 0.25}, "R": {"wall": "red"},
        "T": {"wall": "storey", "wall_height": 4, "base": "red", "cornice": "blue"},
        "g": {"grate": "half_open"}, "m": {"prop": "magenta"}, "v": {"prop": "veil"}
    }"##;

/// A `storey` is yellow over cyan. The grate is yellow at its picture's left, and clear at its
/// right. A `veil` is half clear.
fn stage(map: &str) -> Stage {
    let mut files = Files::builtin();
    for (name, color) in [("red", RED), ("green", GREEN), ("blue", BLUE)] {
        files.insert(&format!("textures/{name}.png"), glowing_png(&[color]));
    }
    files.insert("textures/storey.png", png_of(|_, y| [YELLOW, CYAN][y / 32] << 8 | 254));
    files.insert("textures/half_open.png", png_of(|x, _| [YELLOW << 8 | 254, 0][x / 64]));
    let card = r#"{"width": 0.8, "height": 0.8, "stands": 0.8, "clips": {"idle": {"frames": 1}}}"#;
    for (name, picture) in [("magenta", glowing_png(&[MAGENTA])), ("veil", png_of(|_, _| 128))] {
        files.insert(&format!("sprites/{name}/sprite.json"), card);
        files.insert(&format!("sprites/{name}/idle.png"), picture);
    }
    files.insert("config.json", r#"{"props": {"magenta": {"radius": 0}, "veil": {"radius": 0}}}"#);
    let mut stage = Stage::of_text(files, map, LEVEL);
    stage.world.leave(ME);
    stage
}

/// In a frame of 400 by 300, a cell that is `n` away is `200 / n` pixels tall.
fn wide(view: View) -> View {
    View { field_of_view: 90.0, ..view }
}

#[test]
fn a_tall_wall_repeats_its_picture_between_its_base_and_its_cornice() {
    let view = View { slope: 0.25, ..wide(view(1.5, 2.0, EAST)) };
    let pixels = stage("#######\n#@....T\n#######").draw(view, [400, 300]);
    let shown = runs(pixels.into_iter().skip(200).step_by(400).skip(25));
    let storeys = [(YELLOW, 25), (CYAN, 25)].repeat(2);
    assert_eq!(shown, [&[(BLUE, 50)], &storeys[..], &[(RED, 50), (GREEN, 75)]].concat());
}

#[test]
fn a_grate_is_seen_through_where_it_is_clear_and_its_holes_stay_put_from_behind() {
    let mut stage = stage("RRRRRRRR\nR@.g.m.R\nRRRRRRRR");
    let mut beside_the_middle = |column, facing| {
        let pixels = stage.draw(wide(view(1.5, column, facing)), [400, 300]);
        [190, 210].map(|x| pixels[400 * 150 + x])
    };
    assert_eq!(beside_the_middle(1.5, EAST), [YELLOW, MAGENTA]);
    assert_eq!(beside_the_middle(4.8, -EAST), [RED, YELLOW]);
    assert_eq!(beside_the_middle(6.9, -EAST), [MAGENTA; 2]);
}

#[test]
fn each_half_clear_sprite_dims_all_that_is_behind_it() {
    let mut stage = stage("RRRRRRRR\nR@.vvm.R\nRRRRRRRR");
    for (column, expected) in [(4.6, 255), (3.6, 127), (2.0, 63)] {
        let pixel = stage.draw(view(1.5, column, EAST), [400, 300])[400 * 150 + 200];
        let [_, red, green, blue] = pixel.to_be_bytes();
        assert!(red.abs_diff(expected) <= 4 && green == 0 && blue == red, "{pixel:x} at {column}");
    }
}

#[test]
fn the_sky_is_one_colour_straight_up_and_the_fog_is_below_the_horizon() {
    let mut stage = stage("###\n#@#\n###");
    let above = View { eye_height: 30.0, ..wide(view(1.5, 1.5, EAST)) };
    let up = stage.draw(View { slope: 1.5, ..above }, [400, 300]);
    assert_eq!(runs(up[..400 * 100].to_vec()).len(), 1);
    assert!(runs(up[400 * 299..].to_vec()).len() > 10);
    assert_eq!(runs(stage.draw(View { slope: -1.5, ..above }, [400, 300])), [(BLUE, 400 * 300)]);
}

#[test]
fn a_lower_render_scale_enlarges_the_smaller_picture_under_a_sharp_canvas() {
    let (mut stage, view) = (stage("RRRRRRRR\nR@.g.m.T\nRRRRRRRR"), view(1.3, 1.5, EAST));
    for (size, scale, small) in [([400, 300], 0.75, [300, 225]), ([333, 201], 0.5, [167, 101])] {
        stage.canvas.begin(small);
        let picture = stage.draw(view, small);
        stage.canvas.begin(size);
        stage.canvas.fill(Rect::new(vec2(41.0, 33.0), vec2(1.0, 1.0)), Rgba::WHITE);
        let source = |axis: usize, at: usize| (2 * at + 1) * small[axis] / (2 * size[axis]);
        let mut expected: Vec<_> = (0..size[0] * size[1])
            .map(|at| picture[source(1, at / size[0]) * small[0] + source(0, at % size[0])])
            .collect();
        expected[33 * size[0] + 41] = 0xff_ffff;
        assert!(stage.draw_with(view, size, scale, &OneThread) == expected, "at {scale}");
    }
}
