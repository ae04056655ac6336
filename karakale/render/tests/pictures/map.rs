//! What the map tells apart.

use karakale_content::Files;
use karakale_render::{Explored, MapView, OneThread, Rect, View};
use tilecast_core::{Vec2, vec2};

use crate::stage::*;

const LEVEL: &str = r#""floor": "cobble", "ceiling": "sky", "legend": {
    "~": {"floor": "water"}, ",": {"floor": "grass"}, "k": {"prop": "pillar"}, "2": {"floor_height": 2, "ceiling": "sky"},
    "b": {"ceiling": "planks", "ceiling_height": 1.5, "top": 2, "roof": "grass"}
}"#;
const MAP: &str = "###########\n#@.~,k.2b.#\n###########";

/// Red, green and blue in the middle of each cell of the map's middle row.
fn row(eye_height: f32) -> Vec<[u8; 3]> {
    let mut stage = Stage::of_text(Files::builtin(), MAP, LEVEL);
    let (size, view) = ([220, 60], View { eye_height, ..view(1.5, 1.5, EAST) });
    let Stage { world, renderer, canvas } = &mut stage;
    let mut explored = Explored::new(world.content().largest_sizes());
    explored.start_level(world.level());
    explored.recall(world.level(), std::iter::repeat(true));
    renderer.aim(world, view, size, 1.0, &OneThread);
    canvas.begin(size);
    let rect = Rect::new(Vec2::ZERO, vec2(220.0, 60.0));
    MapView { rect, centre: vec2(1.5, 5.5), pixels_per_cell: 20.0 }
        .draw(canvas, world, &explored, renderer);
    let pixels = stage.draw(view, size);
    (0..11)
        .map(|column| [16, 8, 0].map(|shift| (pixels[220 * 30 + 20 * column + 10] >> shift) as u8))
        .collect()
}

#[test]
fn wall_road_water_grass_and_an_obstacle_each_have_their_colour() {
    let row = row(0.5);
    let kinds = [0, 2, 3, 4, 5].map(|column| row[column]);
    for (index, one) in kinds.iter().enumerate() {
        for other in &kinds[..index] {
            assert!((0..3).any(|it| one[it].abs_diff(other[it]) >= 16), "{one:?} {other:?}");
        }
    }
    let is_blue = |[red, green, blue]: [u8; 3]| blue > red.max(green).saturating_add(20);
    assert_eq!(kinds.map(is_blue), [false, false, true, false, false]);
}

#[test]
fn higher_floors_are_lighter_and_a_bridge_shows_the_floor_that_the_viewer_is_on() {
    let (below, above) = (row(0.5), row(2.5));
    assert!([&below, &above].iter().all(|row| row[7][1] > row[6][1] + 20), "{below:?} {above:?}");
    assert_eq!(above[7], below[6]);
    assert_ne!(below[8], below[9]);
    // Grass grows on top of it, and there are cobbles underneath.
    let greenness = |[_, green, blue]: [u8; 3]| i32::from(green) - i32::from(blue);
    assert!(greenness(above[8]) > greenness(below[8]) + 8, "{:?} {:?}", above[8], below[8]);
}
