//! An empty suit on a plinth, which holds a halberd. It has none of the enemies' colours or lights.

use super::harness::Harness;
use super::soldier::at_attention;
use crate::model::*;
use crate::sprites::materials::*;

const TARNISHED: Material = Material::metal(0x8c8880).rusted(0.45);

pub fn suit_of_armour() -> Model {
    let body = at_attention(14.0);
    let mut model = Model::default();
    Harness {
        girth: 0.95,
        sleeves: MAIL,
        trousers: MAIL,
        plate: TARNISHED,
        joints: TARNISHED,
        spikes: 0.0,
    }
    .put_on(&mut model, &body);
    for side in &body.sides {
        side.pauldron(&mut model, 12.0, TARNISHED, BRASS);
    }
    body.tassets(&mut model, 16.0, TARNISHED);
    model.add(Material::stone(0x76726e), block(62, 14, 46).bevel(3).at(0, 7, 2));
    let cuirass = keel(&[[-6, 17, 13, 0], [4, 13, 11, 0], [28, 19, 16, 1], [45, 14, 9, 0]]);
    model.on(body.chest).add(TARNISHED, cuirass).paint(BRASS, block(60, 3, 60).at(0, 4, 0));
    let mut head = model.on(body.head);
    let helm = keel(&[[-11, 8, 9, 0], [-2, 9, 14, 3], [6, 9, 11, 0], [15, 2, 3, -2]]);
    head.add(TARNISHED, helm).carve(HOLLOW, block(7, 2, 16).at(4.4, 3, 11).mirrored());
    head.add(Material::cloth(0x6c2024), egg(3.4, 8, 11).rough(1, 3).at(0, 18, -5));
    let mut halberd = model.on(body.weapon);
    halberd.add(WALNUT, rod(v(0, -112, 0), v(0, 74, 0), 1.8));
    let axe = [[10, 66], [0, 62], [-8, 60], [-14, 52], [-18, 66], [-14, 80], [-8, 72], [0, 72]];
    halberd.add(STEEL, panel(2.4, &axe));
    halberd
        .add(STEEL, keel(&[[70.0, 1.5, 1.5, 0.0], [78.0, 3.4, 1.5, 0.0], [98.0, 0.3, 0.3, 0.0]]));
    model
}
