//! The player with empty hands, and each weapon as he holds it. A weapon's picture has only what
//! his body does not hide, so it is drawn over his.

use super::mayhem::Scene;
use super::{ABOVE_FLOOR, ATTACK, Act, EXPOSURE, SIDES, WALK_FRAMES, ranger};
use crate::Recipe;
use crate::model::{Camera, Cel, Dot, Lighting};
use crate::sprites::fire::{FLAME, HEXFIRE, LIGHTNING, Ramp};
use crate::sprites::sprite::{Anchor, Clip, Sprite};
use crate::sprites::weapons::{WEAPONS, Weapon};
use crate::sprites::{CENTIMETRES_PER_CELL, recipe};

const PIXELS_PER_CELL: f32 = 168.0;
const SCALE: f32 = PIXELS_PER_CELL / CENTIMETRES_PER_CELL;
/// Keeps the nearer foot above the floor, in pixels.
const LIFT: i32 = 2;

pub fn recipes() -> Vec<Recipe> {
    let held = |weapon: Weapon| {
        recipe(&format!("held_{}", weapon.name), move |name| {
            sprite(|act, camera| draw_weapon(weapon, act, camera)).assets(name)
        })
    };
    let unarmed = recipe("ranger_unarmed", |name| sprite(draw_body).assets(name));
    WEAPONS.map(held).into_iter().chain([unarmed]).collect()
}

fn sprite(draw: impl Fn(Act, &Camera) -> Cel + Sync) -> Sprite {
    let steps = (0..WALK_FRAMES).map(|frame| Act::Walk(frame as f32 / WALK_FRAMES as f32));
    let scripts = [
        ("idle", vec![Act::Idle]),
        ("walk", steps.collect()),
        ("attack", ATTACK.into()),
        ("pain", vec![Act::Pain]),
    ];
    let clips = scripts.map(|(name, acts)| {
        let frame = |index: usize| {
            let around = (index / acts.len() * 360 / SIDES) as f32;
            let camera = Camera::orbit(around, 4.0, SCALE).lit(Lighting::TORCH).exposed(EXPOSURE);
            draw(acts[index % acts.len()], &camera).moved(0, LIFT).cropped(ABOVE_FLOOR)
        };
        Clip { sides: SIDES, ..Clip::new(name, SIDES * acts.len(), frame) }
    });
    let stands = ranger::STANDS * SCALE;
    Sprite { stands, ..Sprite::new(Anchor::Bottom, PIXELS_PER_CELL, clips.into()) }
}

fn draw_body(act: Act, camera: &Camera) -> Cel {
    let (scene, _) = ranger::unarmed(act);
    let body = scene.model.render(camera).hardened().dimmed_below(110.0 * SCALE, 0.8);
    if act == Act::Pain { scene.burning(body, camera) } else { body }
}

/// How much larger than life a weapon is held, and how far ahead its flash is, of what fire.
fn size_and_flash(weapon: Weapon) -> (f32, Option<(f32, Ramp)>) {
    match weapon.name {
        "pistol" => (1.9, Some((25.0, FLAME))),
        "saw" => (1.3, None),
        "baton" => (1.6, Some((36.0, HEXFIRE))),
        "arc_rifle" => (1.3, Some((57.0, LIGHTNING))),
        "launcher" => (1.6, Some((52.0, FLAME))),
        _ => (1.3, Some((54.0, FLAME))),
    }
}

fn draw_weapon(weapon: Weapon, act: Act, camera: &Camera) -> Cel {
    let (body, hand) = ranger::unarmed(act);
    let (size, flash) = size_and_flash(weapon);
    let at = hand.scaled(size).at(0, 6, 5);
    let mut scene = Scene::default();
    (weapon.bare)(&mut scene.model, at);
    let picture = scene.model.render_among(&body.model, camera).hardened();
    let Some((ahead, ramp)) = flash.filter(|_| act == Act::Strike) else { return picture };
    let muzzle = at.at(0, 0, ahead).origin();
    scene.flare(muzzle, 24.0, ramp);
    if camera.is_in_front(muzzle) {
        return scene.burning(picture, camera);
    }
    let (fire, screen) = (scene.burning(Cel::default(), camera), body.model.render(camera));
    let seen = |x, y| if screen.dot(x, y).alpha < 0.5 { fire.dot(x, y) } else { Dot::default() };
    picture.over(&Cel::paint(fire.area, seen))
}
