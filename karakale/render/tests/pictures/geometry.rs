use karakale_render::{OneThread, View};
use karakale_sim::PlayerCommand;
use tilecast_core::{Angle, Random};

use crate::stage::*;

fn column(pixels: &[u32], width: usize, x: usize) -> Vec<(u32, usize)> {
    runs(pixels.iter().copied().skip(x).step_by(width))
}

fn colors(runs: &[(u32, usize)]) -> Vec<u32> {
    runs.iter().map(|run| run.0).collect()
}

#[test]
fn a_wall_is_as_tall_in_a_wide_window_and_moves_with_the_look() {
    let mut stage = Stage::flat("#####\n#@..#\n#####");
    // At 90°, a wall two cells away is a quarter as tall as a 4:3 picture is wide.
    let view = View { field_of_view: 90.0, ..view(1.5, 2.0, EAST) };
    for width in [400, 533, 1067] {
        let pixels = stage.draw(view, [width, 300]);
        assert_eq!(column(&pixels, width, width / 2), [(BLUE, 100), (RED, 100), (GREEN, 100)]);
    }
    let pixels = stage.draw(View { slope: 0.25, ..view }, [400, 300]);
    assert_eq!(column(&pixels, 400, 200), [(BLUE, 150), (RED, 100), (GREEN, 50)]);
}

#[test]
fn no_size_distance_or_look_breaks_the_picture() {
    let wall = "#".repeat(512);
    let mut stage = Stage::flat(&format!("{wall}\n#@{0}#\n#.{0}#\n{wall}", ".".repeat(509)));
    stage.world.leave(ME);
    let mut random = Random::new(1);
    let sizes = [
        [1, 1],
        [1, 700],
        [700, 1],
        [15, 17],
        [33, 31],
        [640, 360],
        [1280, 360],
        [16_384, 40],
        [40, 16_384],
    ];
    for size in sizes {
        for (row, far) in [(1.0001, 1.0001), (2.0, 1.5), (2.9999, 510.9999), (1.5, 256.0)] {
            for facing in [EAST, -EAST, Angle(0), Angle(random.next_u64() as u16)] {
                let (slope, eye_height) = (random.between(-0.7, 0.7), random.between(0.1, 0.6));
                let view = View { slope, eye_height, ..view(row, far, facing) };
                let pixels = stage.draw(view, size);
                for x in 0..size[0] {
                    let (shown, mut order) =
                        (colors(&column(&pixels, size[0], x)), [BLUE, RED, GREEN].into_iter());
                    assert!(
                        shown.iter().all(|color| order.any(|next| next == *color)),
                        "{shown:x?} at {x} of {size:?}, {view:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn no_face_of_a_wall_is_mirrored() {
    let mut stage = Stage::flat("#####\n#@..#\n#.H.#\n#...#\n#####");
    for (row, far, quarters) in [(1.1, 2.5, 0), (2.5, 1.1, 1), (3.9, 2.5, 2), (2.5, 3.9, 3)] {
        let pixels = stage.draw(view(row, far, Angle(quarters << 14)), [320, 200]);
        assert_eq!(colors(&runs(pixels[320 * 100..][..320].to_vec())), [RED, YELLOW, CYAN, RED]);
    }
}

#[test]
fn a_floor_tile_shows_only_its_own_texture() {
    let mut stage = Stage::flat("#######\n#@....#\n#..=..#\n#.....#\n#######");
    stage.world.leave(ME);
    let mut random = Random::new(2);
    for _ in 0..40 {
        let view = view(
            random.between(1.1, 3.9),
            random.between(1.1, 5.9),
            Angle(random.next_u64() as u16),
        );
        let view = View { field_of_view: 90.0, ..view };
        let pixels = stage.draw(view, [200, 150]);
        for (at, &pixel) in
            pixels.iter().enumerate().skip(200 * 75).filter(|(_, pixel)| **pixel != RED)
        {
            let (right, depth) =
                (((at % 200) as f32 - 99.5) / 100.0, 50.0 / ((at / 200) as f32 - 74.5));
            let ahead = view.yaw.direction();
            let place = view.position + (ahead - ahead.perp() * right) * depth;
            let from_tile = (place - tilecast_core::vec2(2.5, 3.5)).abs().max_element() - 0.5;
            if from_tile.abs() > 0.001 {
                assert_eq!(
                    pixel,
                    if from_tile < 0.0 { BLUE } else { GREEN },
                    "{place} from {view:?}"
                );
            }
        }
    }
}

#[test]
fn a_lower_render_scale_and_a_roll_keep_the_whole_frame_covered() {
    let mut stage = Stage::flat("#####\n#@..#\n#####");
    let view = View { field_of_view: 90.0, ..view(1.5, 2.0, EAST) };
    let halved = stage.draw_with(view, [480, 360], 0.5, &OneThread);
    assert_eq!(column(&halved, 480, 240), [(BLUE, 120), (RED, 120), (GREEN, 120)]);
    let rolled = stage.draw(View { roll: std::f32::consts::FRAC_PI_2, ..view }, [480, 360]);
    assert_eq!(colors(&runs(rolled[480 * 180..][..480].to_vec())), [BLUE, RED, GREEN]);
}

#[test]
fn a_bullet_hole_stays_where_it_was_shot_and_slides_with_a_door() {
    let mut stage = Stage::flat("#####\n#@D.#\n#####");
    let view = view(1.5, 1.5, EAST);
    let hole_x = |stage: &mut Stage, before: &[u32]| {
        let after = stage.draw(view, [400, 300]);
        let changed: Vec<_> = (0..after.len()).filter(|at| after[*at] != before[*at]).collect();
        assert!(!changed.is_empty());
        changed.iter().map(|at| at % 400).sum::<usize>() / changed.len()
    };
    let mut unshot = Stage::flat("#####\n#@D.#\n#####");
    stage.run(60, PlayerCommand::facing(EAST));
    stage.run(1, PlayerCommand { fire: true, ..PlayerCommand::facing(EAST) });
    stage.run(120, PlayerCommand::facing(EAST));
    assert!((195..=205).contains(&hole_x(&mut stage, &unshot.draw(view, [400, 300]))));
    // A fifth of its way: 0.2 cells at 1 away is 52 pixels.
    stage.use_east(6);
    unshot.use_east(6);
    assert!((247..=257).contains(&hole_x(&mut stage, &unshot.draw(view, [400, 300]))));
}
