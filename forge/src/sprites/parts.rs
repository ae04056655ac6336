//! Small pieces that figures, weapons and props share.

use glam::Vec3A;

use super::materials::*;
use crate::model::*;
use crate::noise::pick;

pub fn spike(root: Vec3A, tip: Vec3A, radius: impl Number) -> Shape {
    cone(root, tip, radius, radius.float() * 0.08)
}

/// A horn, claw or tail that tapers to a point along `path`.
pub fn horn(pen: &mut Pen, material: Material, path: &[Vec3A], radius: f32) {
    let thickness = |at: usize| radius * (1.04 - at as f32 / (path.len() - 1) as f32).powf(0.7);
    for (at, ends) in path.windows(2).enumerate() {
        pen.add(material, limb(ends[0], ends[1], thickness(at), thickness(at + 1)));
    }
}

/// A pipe or a bent bar along `path`.
pub fn pipe(pen: &mut Pen, material: Material, path: &[Vec3A], radius: f32) {
    for ends in path.windows(2) {
        pen.add(material, limb(ends[0], ends[1], radius, radius));
    }
}

/// Links that are each `link` long.
pub fn chain(model: &mut Model, from: Vec3A, to: Vec3A, link: f32) {
    for number in 0..(from.distance(to) / link).round() as u32 {
        let at = Joint::aimed(from, to, Vec3A::Z).scaled(link).at(0, f64::from(number) + 0.5, 0);
        let loop_of_wire = ring(0.38, 0.17).pitch(90).stretched(1, 1.5, 1);
        model.on(at.yaw(number * 90 + 20)).add(Material::leather(0x4c4846), loop_of_wire);
    }
}

/// One fold of hanging cloth, whose end is torn to a point. It faces `out`.
pub fn rag(
    model: &mut Model,
    cloth: Material,
    [top, hem]: [Vec3A; 2],
    out: Vec3A,
    width: f32,
    seed: i32,
) {
    let length = top.distance(hem) * (0.86 + 0.2 * pick(seed, 1));
    let whole = length * (0.72 + 0.2 * pick(seed, 2));
    let fold = keel(&[
        [0.0, width * 0.7, 1.6, 0.0],
        [whole, width, 2.8, pick(seed, 3) * 2.5],
        [length, width * 0.2, 1.0, 1.0],
    ]);
    model.on(Joint::aimed(top, hem, out)).add(cloth, fold);
}

/// A man's skull, which looks along z.
pub fn skull(model: &mut Model, at: Joint, bone: Material, sockets: Material) {
    let face = keel(&[
        [-11.0, 3.4, 3.0, 5.0],
        [-5.0, 4.6, 4.0, 5.0],
        [-2.0, 7.6, 5.0, 4.0],
        [4.0, 7.0, 6.0, 4.0],
    ]);
    let eyes = egg(2.9, 2.3, 4).roll(18).at(3.6, 0.4, 8.4).mirrored();
    let mut pen = model.on(at);
    pen.add(bone, egg(7.8, 8, 9.5).at(0, 3, 0).blend(1.5, face))
        .carve(HOLLOW, eyes)
        .carve(HOLLOW, egg(1.2, 1.9, 3).at(0, -3.6, 9))
        .paint(HOLLOW, block(0.8, 3.4, 8).at(-2.2, -8, 8).row(3, v(2.2, 0, 0)));
    pen.pair(sockets, ball(1.8).at(3.5, 0.3, 6));
}

/// A board that is broken at both ends, along z.
pub fn splinter(length: f32) -> Shape {
    let end = length / 2.0;
    let outline = [
        [-end, -4.0],
        [end, -4.0],
        [end - 7.0, -1.0],
        [end - 3.0, 1.0],
        [end - 9.0, 4.0],
        [5.0 - end, 4.0],
    ];
    plate(2.6, &outline).roll(90)
}

/// Where the fuse of a [`bomb`] burns.
pub const FUSE_END: Vec3A = Vec3A::new(2.4, 9.6, 0.0);

/// An iron ball 11 across, with a red band and a fuse.
pub fn bomb(model: &mut Model, at: Joint) {
    let mut pen = model.on(at);
    pen.add(Material::leather(0x28282e), ball(5.5))
        .paint(Material::leather(0x842018), disc(7, 1.6));
    pen.add(BRASS, disc(1.7, 2).at(0, 5.7, 0));
    pipe(&mut pen, ROPE, &[v(0, 6, 0), v(0.5, 8.4, 0), FUSE_END], 0.5);
}
