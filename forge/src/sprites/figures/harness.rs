//! The plate and cloth that soldiers have in common.

use glam::Vec3A;

use super::soldier::{Body, Side};
use super::{Act, SIGNS, wave};
use crate::model::*;
use crate::sprites::materials::*;
use crate::sprites::parts::{rag, spike};

/// What covers the limbs. `girth` is 1 for a man of ordinary build.
pub struct Harness {
    pub girth: f32,
    pub sleeves: Material,
    pub trousers: Material,
    /// Shins, feet and forearms.
    pub plate: Material,
    /// Knees and elbows, and how far their spikes stand out.
    pub joints: Material,
    pub spikes: f32,
}

impl Harness {
    pub fn put_on(&self, model: &mut Model, body: &Body) {
        for side in &body.sides {
            self.leg(model, side);
            self.arm(model, side);
        }
        model.on(body.hips).add(self.trousers, egg(17.0 * self.girth, 14, 12.0 * self.girth));
        model.on(body.chest).add(MAIL, cone(v(0, 38, 0), v(0, 56, 2), 11, 7));
    }

    fn thick(&self, shape: Shape) -> Shape {
        shape.stretched(self.girth, 1, self.girth)
    }

    /// The cup over a knee or an elbow.
    fn cop(&self, pen: &mut Pen, size: f32) {
        let size = size * self.girth;
        let cup = keel(&[[-1.3, 0.3, 0.3, 0.8], [-0.1, 1.0, 0.85, 0.55], [1.1, 0.5, 0.4, 0.7]]);
        pen.add(self.joints, cup.stretched(size, size, size));
        if self.spikes > 0.0 {
            pen.add(STEEL, spike(v(0, 0, size), v(0, -0.5 * self.spikes, size + self.spikes), 3));
        }
    }

    fn leg(&self, model: &mut Model, side: &Side) {
        let mut thigh = model.on(side.thigh);
        thigh.add(self.trousers, self.thick(limb(Vec3A::ZERO, v(0, 40, 0), 10.4, 7).rough(0.9, 5)));
        thigh.add(self.plate, self.thick(keel(&[[12, 7, 5, 5], [22, 8, 6, 4], [34, 6, 5, 4]])));
        let mut shin = model.on(side.shin);
        let greave = keel(&[[2, 6, 6, 0], [13, 8, 9, -1], [32, 5, 6, 0], [40, 7, 8, 1]]);
        shin.add(self.plate, self.thick(greave))
            .paint(DARK_LEATHER, block(30, 2.6, 30).at(0, 17, 0).row(2, v(0, 12, 0)));
        self.cop(&mut shin, 6.6);
        let sabaton = beam(&[[-9, 5, 5, -4], [2, 6, 7, -2], [12, 7, 4, -5], [22, 3, 2, -7]]);
        model
            .on(side.foot)
            .add(self.plate, sabaton.stretched(self.girth, 1, 1))
            .paint(SOOT, block(30, 30, 1.4).at(0, 0, 7).row(2, v(0, 0, 6)));
    }

    fn arm(&self, model: &mut Model, side: &Side) {
        let muscle =
            limb(Vec3A::ZERO, v(0, 29, 0), 6.4, 5).blend(3, egg(7.2, 10, 7.6).at(0, 16, -1));
        model.on(side.upper_arm).add(self.sleeves, self.thick(muscle.rough(0.6, 4)));
        let mut forearm = model.on(side.forearm);
        self.cop(&mut forearm, 5.0);
        forearm.add(self.sleeves, self.thick(limb(Vec3A::ZERO, v(0, 12, 0), 5.2, 5)));
        let vambrace = facets(&[[5, 7, 7, 0], [9, 6, 6, 0], [20, 4, 4, 0], [23, 5, 5, 0]]);
        forearm.add(self.plate, self.thick(vambrace));
        forearm.add(DARK_LEATHER, self.thick(block(9, 11, 8).bevel(2).at(0, 28, 0)));
        forearm.add(self.plate, self.thick(block(9.4, 4, 8.6).bevel(1).at(0, 29, 0.5)));
    }
}

impl Body {
    /// A belt with its buckle and pouches, round a waist `width` from middle to side.
    pub fn belt(&self, model: &mut Model, width: f32) {
        let mut waist = model.on(self.hips.at(0, 8, 0));
        waist.add(DARK_LEATHER, disc(width, 7).stretched(1, 1, 0.84));
        waist
            .add(BRASS, block(9, 8, 3).bevel(1).at(0, 0, width * 0.84))
            .carve(HOLLOW, block(4, 3.5, 9).at(0, 0, width * 0.84 + 4.5));
        for turn in [50, 140] {
            waist.pair(LEATHER, block(9, 11, 6).bevel(1.4).at(0, -3, width).yaw(turn));
            waist.pair(DARK_LEATHER, block(9.6, 4, 7).bevel(1).at(0, 1.4, width).yaw(turn));
        }
    }

    /// Torn skirts that hang from the waist and swing with the legs, parted `open` degrees each
    /// way in front.
    pub fn coat(&self, model: &mut Model, [width, length]: [f32; 2], open: i32, cloth: Material) {
        for (side, sign) in self.sides.iter().zip(SIGNS) {
            for angle in (open..184).step_by(21) {
                let out = Joint::ROOT.yaw(angle).direction(Vec3A::Z) * v(1, 1, 0.85);
                let waist = self.hips.side(sign).point(out * (width - 2.0) + v(0, 7, 0));
                let hem = side.skirt.point(out * (width + length * 0.17) - v(9, length, 0));
                let facing = self.hips.side(sign).direction(out);
                rag(model, cloth, [waist, hem], facing, 6.4, angle * sign as i32);
            }
        }
    }

    /// A torn cloak from the shoulders. It streams behind a walk, and lies close to a body.
    pub fn cloak(&self, model: &mut Model, [width, length]: [f32; 2], cloth: Material, act: Act) {
        for fold in -4..=4 {
            let out = Joint::ROOT.yaw(fold * 17).direction(Vec3A::NEG_Z);
            let blown = match act {
                Act::Walk(phase) => 16.0 + 7.0 * wave(phase * 2.0 + fold as f32 * 0.13),
                Act::Death(_) => 1.0,
                _ => 4.0,
            };
            let top = self.chest.point(out * v(width * 0.62, 0, 15) + v(0, 47, -2));
            let hem = self.hips.point(out * v(width * 1.15, 0, 25) - v(0, length - 59.0, blown));
            rag(model, cloth, [top, hem], self.chest.direction(out), width * 0.23, fold);
        }
    }

    /// Plates that hang from the belt over each thigh.
    pub fn tassets(&self, model: &mut Model, width: f32, plate: Material) {
        for side in &self.sides {
            for turn in [38, 105] {
                let mut pen =
                    model.on(side.skirt.at(-4, 6, 0).yaw(turn).at(0, 0, width - 4.0).pitch(-14));
                for lame in 0..3 {
                    let shape =
                        keel(&[[-11.0, 8.6 - lame as f32, 3.0, 1.5], [0.0, 8.0, 2.0, -0.5]]);
                    pen.add(plate, shape.at(0, lame * -9, 0));
                }
            }
        }
    }
}

impl Side {
    /// Overlapping shoulder plates, edged with `trim`. Returns the joint of the topmost, whose
    /// unit is `size`.
    pub fn pauldron(&self, model: &mut Model, size: f32, plate: Material, trim: Material) -> Joint {
        let lame = |layer: f32| {
            let place = self.shoulder.at(2.0 + layer * size * 0.24, 2.0 - layer * size * 0.42, 0);
            place.roll(-22.0 - layer * 13.0).scaled(size * (1.0 - layer * 0.17))
        };
        for layer in [0.0, 1.0, 2.0] {
            let dome =
                keel(&[[-0.25, 1.0, 1.1, 0.0], [0.3, 0.86, 0.98, 0.0], [0.68, 0.4, 0.55, 0.0]]);
            model.on(lame(layer)).add(plate, dome).paint(trim, block(3, 0.2, 3).at(0, -0.2, 0));
        }
        lame(0.0)
    }
}
