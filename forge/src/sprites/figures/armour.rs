//! An empty suit on a plinth, which holds a halberd. It has none of the enemies' colours or lights.

use super::soldier::{Dress, at_attention};
use crate::model::*;
use crate::sprites::materials::*;

const TARNISHED: Material = Material::metal(0x908c84);

pub fn suit_of_armour() -> Model {
    let body = at_attention(14.0);
    let mut model = Model::default();
    let dress =
        Dress { girth: 0.95, sleeves: MAIL, trousers: TARNISHED, boots: IRON, guards: TARNISHED };
    body.dress(&mut model, &dress);
    body.pauldrons(&mut model, 12.0, TARNISHED, BRASS);
    model.add(Material::stone(0x86827e), block(62, 14, 46).round(2).at(0, 7, 2));
    model.on(body.hips).add(
        TARNISHED,
        cone(v(0, 10, 0), v(0, 2, 0), 16, 19.5).stretched(1, 1, 0.8).row(3, v(0, -7, 0)),
    );
    let cuirass = egg(21, 22, 15).at(-2, 24, 0).blend(6, egg(14, 14, 11).at(0, 7, 0));
    model
        .on(body.chest)
        .add(TARNISHED, cuirass.mirrored())
        .paint(BRASS, block(2.4, 60, 60).at(0, 20, 0));
    let mut head = model.on(body.head);
    head.add(TARNISHED, egg(10, 13, 11).blend(2, cone(v(0, -2, 5), v(0, -4, 17), 8, 0.6)))
        .carve(HOLLOW, block(7, 2, 12).at(4.4, 3, 11).mirrored());
    head.add(Material::cloth(0x7c2024), egg(3.4, 8, 11).rough(1, 3).at(0, 16, -3));
    let mut halberd = model.on(body.gun);
    halberd.add(WALNUT, rod(v(0, -112, 0), v(0, 74, 0), 1.8));
    let blade = [
        [-10, 66],
        [0, 62],
        [8, 60],
        [14, 52],
        [18, 66],
        [14, 80],
        [8, 72],
        [2, 72],
        [0, 96],
        [-2, 70],
    ];
    halberd.add(STEEL, plate(1.6, &blade).round(0.4).yaw(-90));
    model
}
