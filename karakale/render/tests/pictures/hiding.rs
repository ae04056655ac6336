use karakale_render::View;
use karakale_sim::{Aim, Obstacle, Surface, right_of};
use tilecast_core::{Angle, Random, vec2};

use crate::stage::*;

const SIZE: [usize; 2] = [200, 150];

/// From anywhere in the western room, roughly towards its eastern wall.
fn views() -> impl Iterator<Item = View> {
    let mut random = Random::new(3);
    (0..300).map(move |_| {
        let facing = EAST + Angle::from_radians(random.between(-1.5, 1.5));
        View {
            field_of_view: 90.0,
            ..view(random.between(1.05, 3.95), random.between(1.05, 2.95), facing)
        }
    })
}

/// A card, far wider than the doorway, stands just behind the door's panel.
fn card_behind_a_door() -> Stage {
    let card = r#""props": [{"type": "magenta", "row": 2.5, "column": 4.02}],"#;
    Stage::flat_with("######\n#..#.H\n#.@D.H\n#..#.H\n######", card)
}

#[test]
fn nothing_shows_through_a_shut_door() {
    let mut stage = card_behind_a_door();
    for view in views() {
        let pixels = stage.draw(view, SIZE);
        assert!(![MAGENTA, YELLOW, CYAN].iter().any(|color| pixels.contains(color)), "{view:?}");
    }
}

#[test]
fn a_half_open_door_shows_only_what_is_past_its_edge() {
    let mut stage = card_behind_a_door();
    stage.use_east(15);
    let mut views_of_the_card = 0;
    for view in views() {
        let (pixels, ahead) = (stage.draw(view, SIZE), view.yaw.direction());
        views_of_the_card += u32::from(pixels.contains(&MAGENTA));
        for x in 0..SIZE[0] {
            let ray = ahead + right_of(ahead) * ((x as f32 + 0.5 - 100.0) / 100.0);
            let aim = Aim::new(view.position.extend(0.5), ray, 0.0);
            let met = stage.world.scene().terrain().shoot(&aim, 100.0).obstacle;
            let on_panel =
                matches!(met, Some(Obstacle::Wall(hit)) if hit.surface == Surface::Door(0));
            let mut column = pixels.iter().skip(x).step_by(SIZE[0]);
            assert!(
                !(on_panel && column.any(|pixel| [MAGENTA, YELLOW, CYAN].contains(pixel))),
                "{x} of {view:?}"
            );
        }
    }
    assert!(views_of_the_card > 20);
}

#[test]
fn nothing_shows_through_a_push_wall_or_a_corner() {
    let cards = r#""props": [{"type": "magenta", "row": 2.5, "column": 4.02}],"#;
    let corner = r#""props": [{"type": "magenta", "row": 4.05, "column": 3.05}],"#;
    for mut stage in [
        Stage::flat_with("#######\n#..####\n#.@v..#\n#..####\n#######", cards),
        Stage::flat_with("#####\n#..##\n#.@##\n#..##\n###.#\n#####", corner),
    ] {
        for view in views() {
            assert!(!stage.draw(view, SIZE).contains(&MAGENTA), "{view:?}");
        }
    }
}

#[test]
fn the_nearer_sprite_is_in_front_from_either_side() {
    let mut stage = Stage::flat("########\n#@.m.c.#\n########");
    for (column, facing, expected) in [(1.5, EAST, MAGENTA), (6.9, -EAST, CYAN)] {
        assert_eq!(stage.draw(view(1.5, column, facing), SIZE)[200 * 75 + 100], expected);
    }
}

#[test]
fn a_sprite_is_cut_by_a_nearer_wall_column_by_column() {
    let mut stage = Stage::flat("#######\n#.....#\n#@.#..#\n#....m#\n#.....#\n#######");
    // The block's corner is in line with the card's middle.
    let view = view(2.7, 1.5, Angle::of(vec2(1.0, 5.0)));
    let row = runs(stage.draw(view, SIZE)[200 * 75..][..200].to_vec());
    assert!(matches!(row[..], [(RED, 100), (MAGENTA, 24..28), (RED, _)]), "{row:x?}");
}
