//! Projectiles, their blasts, and the puffs where shots land.

use glam::{Vec2, Vec3, Vec3A};

use super::fire::{
    self, FLAME, GOLDFIRE, HEXFIRE, LIGHTNING, Ramp, WITCHFIRE, billow, burning, explosion, forks,
    heat_colour, streaks,
};
use super::sprite::{Anchor, Clip, Sprite};
use super::{CENTIMETRES_PER_CELL, parts, recipe, weapons};
use crate::Recipe;
use crate::color::smoothstep;
use crate::model::{Camera, Cel, Dot, Joint, Lighting, Material, Model, limb, rgb, v};
use crate::noise::{pick, solid_fractal};

/// Sizes here are in coarse pixels, each of which is drawn as this many across.
const DETAIL: f32 = 1.6;
const ROCKET_RESOLUTION: f32 = 112.0;
const ROCKET_SCALE: f32 = ROCKET_RESOLUTION * DETAIL / CENTIMETRES_PER_CELL;

pub fn recipes() -> Vec<Recipe> {
    let effect = |name, resolution: f32, clips: fn() -> Vec<Clip>| {
        recipe(name, move |name| {
            Sprite::new(Anchor::Centre, resolution * DETAIL, clips()).assets(name)
        })
    };
    vec![
        effect("rocket", ROCKET_RESOLUTION, || {
            vec![rocket(), burst(8, 16, |age| explosion(Vec2::ZERO, 66.0 * DETAIL, age)).glowing()]
        }),
        effect("arc_bolt", 150.0, || {
            vec![flight(arc_bolt), burst(5, 20, |age| discharge(LIGHTNING, 1.0, age)).glowing()]
        }),
        effect("ember", 150.0, || {
            vec![
                flight(|seed| fireball(21.0, FLAME, seed)),
                burst(5, 16, |age| explosion(Vec2::ZERO, 36.0 * DETAIL, age)).glowing(),
            ]
        }),
        effect("hex_bolt", 130.0, || {
            let spent = burst(5, 16, |age| discharge(HEXFIRE, 1.0, age)).glowing();
            vec![flight(|seed| fireball(27.0, HEXFIRE, seed)), spent]
        }),
        effect("witch_bolt", 130.0, || {
            let spent = burst(5, 12, |age| discharge(WITCHFIRE, 1.0, age)).glowing();
            vec![flight(|seed| fireball(21.0, WITCHFIRE, seed)), spent]
        }),
        effect("peal", 130.0, || {
            vec![flight(peal), burst(5, 20, |age| discharge(GOLDFIRE, 1.0, age)).glowing()]
        }),
        effect("bomb", ROCKET_RESOLUTION, || {
            vec![bomb(), burst(8, 16, |age| explosion(Vec2::ZERO, 66.0 * DETAIL, age)).glowing()]
        }),
        effect("arc_orb", 110.0, || {
            let orb = |seed| {
                round(34.0, |at| {
                    orb(at, LIGHTNING, (1.6 - at.length() * 2.9).max(forks(at, seed * 5)))
                })
            };
            vec![flight(orb), burst(6, 16, |age| discharge(LIGHTNING, 1.7, age)).glowing()]
        }),
        effect("teleport", 120.0, || vec![burst(8, 16, column).glowing()]),
        effect("relief", 140.0, || vec![burst(8, 18, column).glowing()]),
        effect("splash", 160.0, || vec![burst(7, 16, splash)]),
        effect("gore", 130.0, || vec![burst(6, 14, gore)]),
        effect("dust", 200.0, || vec![burst(5, 16, dust)]),
        effect("blood", 200.0, || vec![burst(5, 16, blood)]),
        effect("sparks", 200.0, || vec![burst(4, 20, sparks).glowing()]),
    ]
}

/// `draw` is given the age, from 0 to 1.
fn burst(frames: usize, fps: u32, draw: fn(f32) -> Cel) -> Clip {
    Clip::new("burst", frames, |frame| draw((frame as f32 + 0.4) / frames as f32)).at_fps(fps)
}

/// `draw` is given a seed.
fn flight(draw: fn(u32) -> Cel) -> Clip {
    Clip::new("flight", 4, |frame| draw(frame as u32)).at_fps(16).glowing()
}

fn round(radius: f32, brush: impl Fn(Vec2) -> Dot) -> Cel {
    fire::paint(Vec2::ZERO, Vec2::splat(radius) * DETAIL, brush)
}

/// Mostly seen from behind, with its exhaust towards the player.
fn rocket() -> Clip {
    let draw = |index: usize| {
        let (side, frame) = (index / 2, index % 2);
        let mut model = Model::default();
        let tail = Joint::ROOT.scaled(3).at(0, 0, -6).roll(frame as f32 * 45.0);
        weapons::rocket(&mut model, tail);
        let exhaust = limb(v(0, 0, -2), v(0, 0, -9.0 - frame as f32 * 3.0), 2.2, 0.3);
        model.on(tail).add(Material::flame(0xffa030), exhaust.rough(0.4, 1.2));
        let camera = Camera::orbit(side as f32 * 45.0, 0.0, ROCKET_SCALE);
        let glare = fire::star(
            camera.locate(tail.origin()),
            Vec2::splat(12.0) * DETAIL,
            FLAME,
            index as u32,
        );
        model.render(&camera.sampled(3).lit(Lighting::TORCH).exposed(1.5)).over(&glare)
    };
    Clip { sides: 8, ..Clip::new("flight", 16, draw).at_fps(16).glowing() }
}

/// A ball of light with a faint halo.
fn orb(at: Vec2, ramp: Ramp, heat: f32) -> Dot {
    let halo = (1.0 - at.length()).max(0.0);
    let halo = Dot { colour: heat_colour(ramp, 0.3), alpha: halo * halo * 1.2, glows: true };
    burning(ramp, heat).over(Dot { alpha: halo.alpha.min(1.0), ..halo })
}

fn arc_bolt(seed: u32) -> Cel {
    round(20.0, |at| orb(at, LIGHTNING, (1.5 - at.length() * 3.4).max(forks(at, seed * 5))))
}

/// The stroke of a bell: rings that spread from a spark.
fn peal(frame: u32) -> Cel {
    round(26.0, |at| {
        let ripple = (at.length() * 3.0 - frame as f32 / 4.0).rem_euclid(1.0);
        let ring = (1.0 - (ripple - 0.5).abs() * 4.0) * (1.0 - at.length()).max(0.0) * 1.6;
        orb(at, GOLDFIRE, ring.max(1.2 - at.length() * 5.0))
    })
}

fn discharge(ramp: Ramp, size: f32, age: f32) -> Cel {
    round((24.0 + age * 20.0) * size, |at| {
        let ring = 0.6 - (at.length() - 0.3 - age * 0.4).abs() * 7.0;
        let heart = 1.6 - age * 2.4 - at.length() * 2.6;
        let heat = forks(at, (age * 50.0) as u32).max(ring) * (1.25 - age);
        let dot = orb(at, ramp, heat.max(heart));
        Dot { alpha: dot.alpha * (1.5 - age).min(1.0), ..dot }
    })
}

fn fireball(radius: f32, ramp: Ramp, seed: u32) -> Cel {
    round(radius, |at| {
        let lick = solid_fractal((at * 3.6).extend(seed as f32 * 0.8), 3, 2);
        orb(at, ramp, 1.15 - at.length() * (1.75 + lick * 1.3))
    })
}

/// A cloud of one colour, with specks thrown out of it.
fn puff(radius: f32, age: f32, [dark, pale]: [Vec3A; 2], speck: f32) -> Cel {
    round(radius, |at| {
        let cloud = billow(at * 1.35 + Vec2::Y * age * 0.1, age, 11);
        let alpha = smoothstep(0.0, 0.5, cloud.depth) * (1.0 - age * 0.65);
        let near = streaks(at, 13, speck / radius, age * 0.8 + 0.2, 5);
        let drop =
            Dot { colour: dark.lerp(pale, near), alpha: (near * 3.0).min(1.0), glows: false };
        drop.over(Dot { colour: dark.lerp(pale, cloud.light), alpha, glows: false })
    })
}

fn dust(age: f32) -> Cel {
    let cloud = puff(26.0, age, [rgb(0x686058), rgb(0xd0c6b4)], 1.2);
    if age < 0.2 {
        fire::star(Vec2::ZERO, Vec2::splat(10.0) * DETAIL, FLAME, 3).over(&cloud)
    } else {
        cloud
    }
}

fn blood(age: f32) -> Cel {
    fire::gore(Vec2::ZERO, 32.0 * DETAIL, age).over(&puff(
        24.0,
        age,
        [rgb(0x480606), rgb(0x981410)],
        1.4,
    ))
}

fn sparks(age: f32) -> Cel {
    let flash = fire::star(Vec2::ZERO, Vec2::splat(17.0 - age * 18.0) * DETAIL, FLAME, 4);
    flash.over(&fire::spray(Vec2::ZERO, 30.0 * DETAIL, age, 2))
}

/// It tumbles, and its fuse throws sparks.
fn bomb() -> Clip {
    let draw = |frame: usize| {
        let at = Joint::ROOT.roll(frame as f32 * 60.0).pitch(15).scaled(3);
        let mut model = Model::default();
        parts::bomb(&mut model, at);
        let camera = Camera::orbit(0.0, 0.0, ROCKET_SCALE);
        let (fuse, seed) = (camera.locate(at.point(parts::FUSE_END)), frame as u32);
        let ball = model.render(&camera.sampled(3).lit(Lighting::TORCH).exposed(2.2)).hardened();
        fire::star(fuse, Vec2::splat(7.0) * DETAIL, FLAME, seed)
            .over(&fire::spray(fuse, 12.0 * DETAIL, 0.6, seed))
            .over(&ball)
    };
    Clip::new("flight", 6, draw).at_fps(14)
}

/// A pillar of violet fire as tall as a man, which narrows to nothing and leaves motes.
fn column(age: f32) -> Cel {
    fire::paint(Vec2::ZERO, Vec2::new(40.0, 62.0) * DETAIL, |at| {
        let threads = solid_fractal(Vec3::new(at.x * 9.0, at.y * 1.4 - age * 3.0, age), 3, 12);
        let width = 0.85 * (1.0 - age).powi(2) + 0.04;
        let shaft =
            (1.0 - (at.x / width).powi(2)) * (1.1 - age) + threads * 0.7 - at.y.powi(4) * 1.3;
        let hoop = Vec2::new(at.x, (at.y.abs() - age * 0.8) * 6.0).length() - 0.9 + age * 0.5;
        let mote = |number: i32| {
            let [x, y, speed] = [1, 2, 3].map(|seed| pick(number, seed) - 0.5);
            let place = Vec2::new(x * 1.7, y * 1.3 + age * (0.2 + speed * 0.2));
            1.2 - ((at - place) * Vec2::new(26.0, 18.0)).length() - age * 0.5
        };
        let motes = (0..22).map(mote).fold(0.0, f32::max);
        burning(HEXFIRE, shaft.max(motes).max(0.8 - hoop.abs() * 9.0 - age * 0.7))
    })
}

/// A crown of water that rises from the middle of the frame, and falls back in drops.
fn splash(age: f32) -> Cel {
    round(48.0, |at| {
        let jet = |number: i32| {
            let [lean, speed] = [1, 2].map(|seed| pick(number, seed));
            let across = (lean - 0.5) * 1.7;
            let up = (1.5 + 2.0 * speed) * (1.0 - across.abs() * 0.6);
            let place = |age: f32| Vec2::new(across * (0.15 + age * 0.85), up * age * (1.0 - age));
            let (tail, head) = (place((age * 1.15 - 0.25).max(0.0)), place(age));
            let along =
                ((at - tail).dot(head - tail) / head.distance_squared(tail)).clamp(0.0, 1.0);
            1.0 - at.distance(tail.lerp(head, along)) / (0.055 - age * 0.03)
        };
        let ripple = 1.0 - ((at * Vec2::new(1.0, 7.0)).length() - 0.25 - age * 0.6).abs() * 7.0;
        let water = (0..34).map(jet).fold(ripple * (1.0 - age), f32::max).max(0.0);
        let colour = rgb(0x60909c).lerp(rgb(0xe8f8f8), water);
        Dot { colour, alpha: (water * 2.5).min(0.9), glows: false }
    })
}

/// A body torn by a blast.
fn gore(age: f32) -> Cel {
    fire::gore(Vec2::ZERO, 62.0 * DETAIL, age).over(&puff(
        60.0,
        age,
        [rgb(0x400505), rgb(0xa01812)],
        3.2,
    ))
}
