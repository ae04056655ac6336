use karakale_content::Pose;
use karakale_render::{Backdrop, Livery, Plate, Rect, Rgba};
use karakale_sim::PlayerCommand;
use tilecast_core::vec2;

use crate::stage::*;

const ROOM: &str = "#######\n#@....#\n#.###.#\n#.....#\n#######";

#[test]
fn a_plate_has_a_rim_and_cut_corners() {
    let (mut stage, size) = (Stage::flat(ROOM), [40, 40]);
    stage.canvas.begin(size);
    stage.canvas.fill(stage.canvas.screen(), Rgba::BLACK);
    let [face, rim] = [BLUE, YELLOW].map(|color| [Rgba::hex(color); 2]);
    let plate = Plate { face, rim, rim_width: 2.0, cut: 6.0, masonry: None };
    stage.canvas.plate(Rect::new(vec2(5.0, 5.0), vec2(30.0, 30.0)), plate);
    let pixels = stage.draw(view(1.5, 1.5, EAST), size);
    let row = |y: usize| runs(pixels[y * 40..][..40].iter().copied());
    assert_eq!(row(20), [(0, 5), (YELLOW, 2), (BLUE, 26), (YELLOW, 2), (0, 5)]);
    assert_eq!(row(5), [(0, 10), (0x7f_7f00, 1), (YELLOW, 18), (0x7f_7f00, 1), (0, 10)]);
    assert_eq!(row(5), row(34));
}

#[test]
fn a_backdrop_covers_any_window_and_keeps_its_middle() {
    let mut stage = Stage::flat(ROOM);
    let picture = glowing_png(&[CYAN, MAGENTA, MAGENTA, YELLOW]);
    stage.canvas.set_backdrop(Some(Backdrop::decode(&picture).unwrap()));
    let mut draw = |size| {
        stage.canvas.begin(size);
        stage.canvas.show_backdrop();
        stage.draw(view(1.5, 1.5, EAST), size)
    };
    assert_eq!(runs(draw([128, 1])), [(CYAN, 32), (MAGENTA, 64), (YELLOW, 32)]);
    for size in [[1, 1], [90, 200], [3, 900]] {
        assert!(draw(size).iter().all(|pixel| *pixel == MAGENTA), "{size:?}");
    }
    let wide = draw([1000, 37]);
    assert_eq!([0, 36_500, 36_999].map(|at| wide[at]), [CYAN, MAGENTA, YELLOW]);
}

#[test]
fn a_player_wears_the_hue_of_the_seat() {
    let mut stage = Stage::flat(ROOM);
    stage.world.teleport(ME, Pose { position: vec2(1.5, 3.0), height: 0.0, facing: EAST });
    stage.run(1, PlayerCommand::facing(EAST));
    let mut draw = |hue, shielded| {
        stage.renderer.liveries[ME.index()] = Livery { hue, shielded };
        stage.draw(view(1.5, 1.5, EAST), [160, 120])
    };
    let (red, blue, shielded) = (draw(0.0, false), draw(2.0 / 3.0, false), draw(0.0, true));
    let dyed: Vec<_> = red.iter().zip(&blue).filter(|(red, blue)| red != blue).collect();
    assert!(dyed.len() > 50, "{} pixels", dyed.len());
    assert!(dyed.iter().all(|(red, blue)| *red >> 16 >= *blue >> 16 && *red & 255 <= *blue & 255));
    assert!(red != shielded);
}

#[test]
fn a_point_is_located_in_the_frame_whatever_the_render_scale() {
    let mut stage = Stage::flat(ROOM);
    stage.draw_with(view(1.5, 1.5, EAST), [200, 100], 0.5, &karakale_render::OneThread);
    let locate = |row, column| stage.renderer.locate(vec2(row, column), 0.5);
    assert_eq!(
        locate(1.5, 4.0).map(|(at, hidden)| (at.round(), hidden)),
        Some((vec2(100.0, 50.0), false))
    );
    assert!(locate(3.5, 4.5).is_some_and(|(_, hidden)| hidden));
    assert_eq!(locate(1.5, 1.0), None);
}
