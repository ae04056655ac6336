//! What the graphics driver really draws.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::{Pos2, Rect};
use glam::vec2;
use tilecast_core::hue;
use zappy_state::micros;
use zappy_viewer::art::{Image, Pack};
use zappy_viewer::controls::Action;
use zappy_viewer::gpu::Gpu;
use zappy_viewer::settings::{Quality, Settings};
use zappy_viewer::stage::Studio;

use crate::{pack, replay, zappy_gui};

fn studio(script: &str, pack: Pack, quality: Quality) -> Studio {
    let bare =
        Settings { side_panel: false, levels: false, coordinates: false, ..Settings::default() };
    let settings = Settings { quality: Some(quality), ..bare };
    Studio::new(Gpu::without_window().unwrap(), [800, 600], replay(script), pack, settings).unwrap()
}

fn area_of(studio: &Studio, player: u64) -> Rect {
    studio.stage.viewer.scene.targets.iter().find(|target| target.player == player).unwrap().area
}

fn colour_at(picture: &Image, at: Pos2) -> [u8; 3] {
    let [red, green, blue, _] = picture.pixel(at.x as u32, at.y as u32);
    [red, green, blue]
}

fn assert_near(found: [u8; 3], expected: [u8; 3]) {
    assert!(
        (0..3).all(|at| found[at].abs_diff(expected[at]) <= 2),
        "{found:?} is not {expected:?}"
    );
}

#[test]
#[ignore = "needs a graphics driver; .ci/zappy runs it"]
fn the_shader_recolours_as_its_twin_does() {
    // Greens, then colours just outside them in hue and in saturation.
    const STRIPES: [[u8; 3]; 6] = [
        [40, 200, 60],
        [215, 255, 0],
        [98, 158, 98],
        [245, 255, 0],
        [0, 255, 245],
        [106, 150, 106],
    ];
    let stripes = || {
        pack(|x, _| {
            let [red, green, blue] = STRIPES[x as usize * 6 / 128];
            [red, green, blue, 255]
        })
    };
    let teams: String = (0..10).map(|team| format!("tna t{team}|")).collect();
    for (team, quality) in [(0, Quality::Plain), (4, Quality::Fine), (9, Quality::Plain)] {
        let mut studio =
            studio(&format!("msz 3 3|{teams}pnw #1 1 1 2 1 t{team}"), stripes(), quality);
        let (picture, area) = (studio.still().unwrap(), area_of(&studio, 1));
        for (index, stripe) in STRIPES.into_iter().enumerate() {
            let found = colour_at(&picture, area.lerp_inside([(index as f32 + 0.5) / 6.0, 0.5]));
            assert_near(found, hue::recolour(stripe, hue::team_hue(team)));
        }
    }
}

#[test]
#[ignore = "needs a graphics driver; .ci/zappy runs it"]
fn the_nearer_sprite_is_blended_over_the_farther_from_both_sides() {
    // Half-clear above and opaque below, so the near one's head is over the far one's body.
    let glass = pack(|_, y| if y < 48 { [0, 128, 0, 128] } else { [0, 255, 0, 255] });
    let mut studio =
        studio("msz 3 4|pnw #1 1 1 2 1 red|pnw #2 1 2 2 1 cyan", glass, Quality::Plain);
    studio.still().unwrap();
    for (angle, near, expected) in
        [(FRAC_PI_2, 2, [127, 128, 128]), (-FRAC_PI_2, 1, [128, 127, 127])]
    {
        let camera = studio.stage.viewer.steer();
        (camera.angle, camera.radius, camera.height) = (angle, 6.0, 4.0);
        let (picture, near_area) = (studio.still().unwrap(), area_of(&studio, near));
        assert_near(colour_at(&picture, near_area.lerp_inside([0.5, 0.2])), expected);
        let own = if near == 2 { [0, 255, 255] } else { [255, 0, 0] };
        assert_near(colour_at(&picture, near_area.lerp_inside([0.5, 0.45])), own);
    }
}

#[test]
#[ignore = "needs a graphics driver; .ci/zappy runs it"]
fn a_player_crossing_an_edge_shows_at_both_edges_and_never_between() {
    let script = "msz 9 9|sgt 1|pnw #1 8 4 2 1 red|10: ppo #1 0 4 2|20: sgt 1";
    let mut studio = studio(script, pack(|_, _| [0, 255, 0, 255]), Quality::Plain);
    studio.stage.viewer.act(Action::StepBack);
    for (seconds, expected) in
        [(9.0, [false, false, true]), (10.125, [true, false, true]), (11.0, [true, false, false])]
    {
        studio.stage.viewer.seek(micros(seconds));
        let picture = studio.still().unwrap();
        let (view, surface) = studio.stage.viewer.scene.layout.unwrap();
        let is_red = |x: f32| {
            let (feet, scale) = view.project(surface.point(vec2(x, 4.5))).unwrap();
            colour_at(&picture, feet - egui::vec2(0.0, scale * 0.7)) == [255, 0, 0]
        };
        assert_eq!([0.25, 4.5, 8.75].map(is_red), expected, "at {seconds} s");
    }
}

#[test]
#[ignore = "needs a graphics driver; .ci/zappy runs it"]
fn a_player_faces_the_way_it_is_heading_from_every_angle() {
    let white_nose = pack(|x, _| if x < 64 { [0, 0, 0, 255] } else { [255; 4] });
    let mut studio = studio("msz 5 5|pnw #1 1 3 1 1 red", white_nose, Quality::Plain);
    studio.still().unwrap();
    for step in 0..12 {
        studio.stage.viewer.steer().angle = step as f32 / 12.0 * TAU + 0.1;
        let (picture, area) = (studio.still().unwrap(), area_of(&studio, 1));
        let (view, surface) = studio.stage.viewer.scene.layout.unwrap();
        let [here, ahead] =
            [3.5, 2.5].map(|y| view.project(surface.point(vec2(1.5, y))).unwrap().0);
        let front = if ahead.x > here.x { 0.75 } else { 0.25 };
        assert_eq!(colour_at(&picture, area.lerp_inside([front, 0.5])), [255; 3], "step {step}");
    }
}

#[test]
#[ignore = "needs a graphics driver; .ci/zappy runs it"]
fn a_tile_is_brighter_while_it_holds_something_and_rewinding_shows_it_again() {
    let script = "msz 5 5|bct 2 2 1 0 0 0 0 0 0|5: bct 2 2 0 0 0 0 0 0 0";
    let mut bare = pack(|_, _| [0; 4]);
    bare.pictures.backdrop = Image::clear(1, 1);
    let mut studio = studio(script, bare, Quality::Plain);
    let empty = studio.still().unwrap();
    studio.stage.viewer.act(Action::StepBack);
    studio.stage.viewer.seek(1);
    let (full, (view, surface)) =
        (studio.still().unwrap(), studio.stage.viewer.scene.layout.unwrap());
    let green =
        |picture, x| colour_at(picture, view.project(surface.point(vec2(x, 2.5))).unwrap().0)[1];
    assert!(green(&full, 2.5) > green(&empty, 2.5) + 8 && green(&full, 3.5) == green(&empty, 3.5));
    assert_eq!(colour_at(&full, view.viewport.min + egui::vec2(5.0, 5.0)), [30, 30, 35]);
}

#[test]
#[ignore = "needs a graphics driver; .ci/zappy runs it"]
fn the_four_shades_and_the_outlines_stand_out_from_the_grounds_picture() {
    let mut studio = studio("msz 12 12", Pack::load(None).unwrap(), Quality::Plain);
    let (picture, (view, surface)) =
        (studio.still().unwrap(), studio.stage.viewer.scene.layout.unwrap());
    let at = |x: f32, y: f32| view.project(surface.point(vec2(x, y))).unwrap().0;
    let light = |at: Pos2| colour_at(&picture, at).map(f32::from).iter().sum::<f32>() / 3.0;
    let mut in_order = 0;
    for (x, y) in (0..11).flat_map(|x| (0..12).map(move |y| (x, y))) {
        let [here, next] = [x, x + 1].map(|x| light(at(x as f32 + 0.5, y as f32 + 0.5)));
        in_order +=
            u32::from(if (x + y) % 4 == 3 { next < here * 0.8 } else { next > here * 1.05 });
        let edge = at(x as f32 + 1.0, y as f32 + 0.5);
        let across = [-1.0, 0.0, 1.0].map(|by| light(edge + egui::vec2(by, 0.0)));
        assert!(across.iter().any(|line| *line > (here + next) / 2.0 + 20.0), "east of {x}, {y}");
    }
    assert!(in_order >= 120, "only {in_order} of 132 tiles differ from the next as they should");
}

#[test]
#[ignore = "needs a graphics driver; .ci/zappy runs it"]
fn the_heading_arrow_shows_in_front_of_the_body_in_all_four_facings() {
    for facing in 1..=4 {
        let script = format!("msz 3 3|pnw #1 1 1 {facing} 1 red");
        let mut studio = studio(&script, pack(|_, _| [0, 0, 0, 255]), Quality::Plain);
        let (picture, area) = (studio.still().unwrap(), area_of(&studio, 1));
        let is_arrow =
            |at: &Pos2| matches!(colour_at(&picture, *at), [250..=255, 150..200, 150..200]);
        let grid = (0..150)
            .flat_map(|x| (0..150).map(move |y| [x as f32 / 100.0 - 0.25, y as f32 / 100.0]));
        let arrow: Vec<_> = grid.map(|share| area.lerp_inside(share)).filter(is_arrow).collect();
        let from_feet = Rect::from_points(&arrow).center() - area.lerp_inside([0.5, 0.9375]);
        let expected = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)][facing - 1];
        assert!(arrow.len() > 100 && from_feet.normalized().dot(expected.into()) > 0.9, "{facing}");
    }
}

#[test]
#[ignore = "needs a graphics driver; .ci/zappy runs it"]
fn after_a_lost_device_another_draws_the_same_picture() {
    let frames = || pack(|x, _| [0, x as u8, 0, 255]);
    let mut studio =
        studio("msz 5 5|bct 1 1 2 0 0 0 0 0 1|pnw #1 2 2 1 1 red", frames(), Quality::Plain);
    studio.stage.viewer.act(Action::StepBack);
    studio.stage.viewer.act(Action::StepForward);
    studio.still().unwrap();
    let before = studio.still().unwrap();
    studio.gpu.device.destroy();
    assert!(studio.gpu.is_lost());
    // It may go in the middle of a frame.
    drop(studio.frame(0.0, Vec::new()));
    studio.move_to(Gpu::without_window().unwrap(), &frames()).unwrap();
    assert!(studio.still().unwrap() == before);
}

#[test]
#[ignore = "needs a graphics driver; .ci/zappy runs it"]
fn draw_calls_do_not_grow_with_the_map() {
    let calls = ["10x10:12", "300x300:2000"].map(|load| {
        let output =
            zappy_gui().args(["--bench", load, "--size", "800x600", "--json"]).output().unwrap();
        let results: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(results["fps"].as_f64().unwrap() > 0.0);
        results["scene_draw_calls"].as_u64().unwrap()
    });
    assert_eq!(calls, [3, 3]);
}

#[test]
#[ignore = "needs a graphics driver; .ci/zappy runs it"]
fn a_screenshot_has_the_size_asked_for_and_is_the_same_every_time() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.log"), "msz 4 4\npnw #1 1 1 1 1 a\nenw #1 #1 2 2\n")
        .unwrap();
    let [first, second] = ["1.png", "2.png"].map(|name| {
        let arguments = ["--replay", "game.log", "--size", "801x603", "--screenshot", name];
        assert!(zappy_gui().current_dir(&folder).args(arguments).status().unwrap().success());
        Image::from_png(&std::fs::read(folder.path().join(name)).unwrap()).unwrap()
    });
    assert!((first.width, first.height) == (801, 603) && first == second);
}
