//! The seven resources. Each is a sphere in a setting with an outline of its own, so that it is
//! known without its colour.

use glam::vec2;

use super::{outlined, shadowed};
use crate::Asset;
use crate::model::{Area, Camera, Joint, Material, Model, ball, egg, limb, ring, v};

/// The origin is on the ground, a quarter of the way up.
const FRAME: Area = Area { left: -48, right: 48, bottom: -24, top: 72 };
const RADIUS: f32 = 21.0;

/// Adds a setting round a sphere at the joint.
type Setting = fn(&mut Model, Joint);

const RESOURCES: [(&str, u32, Setting); 7] = [
    ("food", 0xff9420, leaves),
    ("linemate", 0xdce0ea, |_, _| {}),
    ("deraumere", 0xa050f0, hoop),
    ("sibur", 0x68d644, spikes),
    ("mendiane", 0x3478ff, drop),
    ("phiras", 0xf02830, cluster),
    ("thystame", 0x10d6c8, star),
];

pub fn files() -> Vec<Asset> {
    let file = |(name, colour, setting): (&str, u32, Setting)| {
        let (mut model, centre) = (Model::default(), Joint::ROOT.at(0, RADIUS, 0));
        model.on(centre).add(Material::glossy(colour), ball(RADIUS));
        setting(&mut model, centre);
        model.lamp(v(20, 0, 120), 0xffffff, 1.0, 320.0);
        let cel = outlined(&model.render(&Camera::orbit(0.0, 0.0, 1.0).sampled(3)), 3.0);
        let picture = shadowed(&cel, vec2(36.0, 17.0)).image(FRAME);
        Asset::picture(format!("resources/{name}.png"), &picture, 200)
    };
    RESOURCES.map(file).into()
}

fn leaves(model: &mut Model, centre: Joint) {
    for (degrees, length) in [(42, 14), (142, 11)] {
        let leaf = centre.at(0, RADIUS - 1.0, 4).roll(degrees).at(length, 0, 0);
        model.on(leaf).add(Material::matte(0xb4e060), egg(length, 6.5, 3));
    }
}

fn hoop(model: &mut Model, centre: Joint) {
    model.on(centre.roll(20).pitch(17)).add(Material::glossy(0xc890ff), ring(35, 4));
}

fn spikes(model: &mut Model, centre: Joint) {
    let spike = limb(v(0, 0, 17), v(0, 0, 37), 7, 1.2);
    model.on(centre.pitch(90)).add(Material::glossy(0x9cec58), spike.around(7));
}

fn drop(model: &mut Model, centre: Joint) {
    let tip = limb(v(0, 3, -3), v(0, 44, -3), RADIUS - 2.0, 1.5);
    model.on(centre).add(Material::glossy(0x64a8ff), tip);
}

fn cluster(model: &mut Model, centre: Joint) {
    let bud = ball(12).at(0, 0, 27).around(3);
    model.on(centre.pitch(-90)).add(Material::glossy(0xff5048), bud);
}

fn star(model: &mut Model, centre: Joint) {
    let rays = super::props::star().stretched(5.6, 5.6, 1);
    model.on(centre.at(0, 1, 0)).add(Material::flame(0x40e0d0), rays);
}
