//! The pieces that fly when something is broken or torn. Each frame is a different piece.

use super::materials::*;
use super::parts::splinter;
use super::sprite::{Anchor, Clip, Sprite};
use super::{CENTIMETRES_PER_CELL, recipe};
use crate::Recipe;
use crate::model::*;
use crate::noise::pick;

const PIXELS_PER_CELL: f32 = 240.0;
const PIECES: usize = 6;

pub fn recipes() -> Vec<Recipe> {
    vec![
        pieces("gib", gib),
        pieces("scrap", scrap),
        pieces("splinter", |pen, number| {
            pen.add([OAK, WALNUT][number % 2], splinter(17.0 + 2.5 * number as f32));
        }),
        pieces("shard", |pen, number| {
            let size = 9.0 + 1.6 * number as f32;
            let chip = block(size, size * 0.7, size * 1.2).taper(0.5, 0.7).bevel(1).rough(0.7, 4);
            pen.add(Material::stone(0x7c7874), chip);
        }),
        pieces("sherd", |pen, number| {
            pen.add(CLAY, plate(2.4, &[[-8, -5], [5 + number as i32, -6], [5, 3], [-2, 8]]));
        }),
    ]
}

fn pieces(name: &str, build: fn(&mut Pen, usize)) -> Recipe {
    recipe(name, move |name| {
        let scale = PIXELS_PER_CELL / CENTIMETRES_PER_CELL;
        let camera = Camera::orbit(0.0, 20.0, scale).sampled(3).lit(Lighting::TORCH).exposed(1.6);
        let draw = |number: usize| {
            let [roll, yaw, spin] = [1, 2, 3].map(|seed| pick(number as i32, seed) - 0.5);
            let at = Joint::ROOT.roll(roll * 70.0).yaw(90.0 + yaw * 70.0).roll(spin * 90.0);
            let mut model = Model::default();
            build(&mut model.on(at), number);
            model.render(&camera).hardened()
        };
        Sprite::new(Anchor::Centre, PIXELS_PER_CELL, vec![Clip::new("idle", PIECES, draw)])
            .assets(name)
    })
}

fn gib(pen: &mut Pen, number: usize) {
    pen.add(FLESH, egg(5, 4.0 + number as f32 * 0.5, 8).rough(1.8, 3.5))
        .paint(BLOOD, ball(6).at(0, -3, 4));
    match number % 3 {
        0 => _ = pen.add(BONE, tube(-6, 12, 1.5).blend(2, ball(2.6).at(0, 0, 12))),
        1 => _ = pen.add(MAIL, egg(6, 5, 5).rough(1, 3).at(0, 2, -4)),
        _ => {}
    }
}

fn scrap(pen: &mut Pen, number: usize) {
    match number % 3 {
        0 => pen.add(BRASS, ring(5, 2).blend(0, block(3, 3, 4).at(0, 0, 7.5).around(8)).roll(90)),
        1 => pen.add(IRON, plate(2, &[[-11, -4], [9, -6], [12, 1], [2, 3], [-3, 7]])),
        _ => pen.add(RUSTY, disc(16, 5).cut(disc(14, 9)).at(-12, 0, 0).keep(block(12, 9, 26))),
    };
}
