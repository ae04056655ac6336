//! The kick and the throw, which are drawn over the weapon in hand.

use super::{Scene, glove};
use crate::model::*;
use crate::sprites::fire::{self, FLAME};
use crate::sprites::materials::*;
use crate::sprites::parts::{FUSE_END, bomb, spike};

pub const FRAMES: usize = 4;
const BOOT: Material = Material::leather(0x3c2c20);

/// A riding boot, seen from the side as it stamps forwards.
pub fn kick(scene: &mut Scene, frame: usize) {
    let poses =
        [(v(16, -22, 76), 16), (v(8, -14, 78), -10), (v(8, -15, 76), -4), (v(15, -24, 80), 12)];
    let (ankle, toes) = poses[frame];
    let leg = Joint::aimed(ankle, ankle + v(19, -24, -17), v(0.3, 1, 0.25));
    let mut shin = scene.model.on(leg);
    shin.add(BOOT, limb(v(0, 0, 0), v(0, 24, -0.5), 4.5, 6).rough(0.35, 1.6));
    shin.add(LEATHER, cone(v(0, 17, 0), v(0, 30, 0), 6.2, 8).rough(0.2, 3));
    shin.add(DARK_LEATHER, limb(v(0, 28, 0), v(0, 55, 0), 6.5, 8));
    shin.add(LEATHER, disc(5.1, 2.2).pitch(-14).at(0, 3, 0));
    shin.pair(BRASS, block(1, 3.4, 3).cut(block(3, 2, 1.6)).at(5.1, 3, 0));
    let mut foot = scene.model.on(leg.pitch(toes));
    let instep = limb(v(0, -1.5, 0), v(0, -4.8, 13), 4.6, 3.2).blend(2, ball(4.3).at(0, -4, -2));
    foot.add(BOOT, instep.stretched(1.1, 1, 1).rough(0.15, 1.2));
    let sole = [
        [-7.0, -7.0],
        [-6.6, -11.5],
        [-0.5, -11.5],
        [0.0, -8.4],
        [8.0, -9.6],
        [17.5, -8.8],
        [17.5, -7.0],
    ];
    foot.add(WALNUT, plate(9.4, &sole).bevel(0.5)).paint(IRON, block(12, 1.6, 30).at(0, -11.5, 0));
    foot.pair(STEEL, ball(0.45).at(4.7, -8, 2).row(6, v(0, 0, 2.6)));
    foot.add(
        GUNMETAL,
        egg(4.5, 3.6, 5.6).at(0, -5, 12.6).keep(block(12, 6.4, 8).at(0, -3.8, 14.6)),
    );
    foot.add(BRASS, ring(4.9, 0.5).at(0, -4.4, -2));
    foot.add(BRASS, rod(v(0, -4.4, -6.5), v(0, -4.4, -10), 0.5));
    foot.add(STEEL, spike(v(0, 0, 0), v(0, 0, 2.4), 0.7).around(7).roll(90).at(0, -4.4, -10));
}

/// The left hand lobs a lit bomb, and lets go of it half-way through.
pub fn throw(scene: &mut Scene, frame: usize) {
    let (place, lean) =
        [(v(17, -17, 60), -10), (v(15, -11, 72), 15), (v(13, -12, 84), 50), (v(16, -24, 78), 60)]
            [frame];
    let at = Joint::ROOT.moved(place).yaw(-25).pitch(lean);
    glove::carrying(&mut scene.model, at, [3.0, 3.2]);
    if frame < 2 {
        let ball = at.at(-1.2, 3.6, 1).roll(20);
        bomb(&mut scene.model, ball);
        let spark = scene.camera.locate(ball.point(FUSE_END));
        scene.paint(&fire::spray(spark, 52.0, 0.6, frame as u32));
        scene.paint(&fire::star(spark, glam::Vec2::splat(24.0), FLAME, frame as u32));
        scene.model.lamp(ball.point(FUSE_END), FIRELIGHT, 3.0, 20.0);
    }
}
