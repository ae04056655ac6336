//! Hit masks: a figure's outline in 32 by 32 bits.

use std::collections::BTreeMap;

use serde_json::json;

use super::sprite::Sprite;
use crate::Asset;
use crate::model::{Area, Cel};

const BITS: usize = 32;
/// A bit is set when this much of it is covered. Less than half, so that thin limbs can be hit.
const COVER: f32 = 0.3;

/// The mask of `figure`. `solids` has the hittable part of each picture, for the clips that have one.
pub fn asset(name: &str, figure: &Sprite, solids: &BTreeMap<&str, Vec<Cel>>) -> Asset {
    let frame = figure.frame();
    let description = figure.description(|clip| {
        let bits: Vec<_> = solids.get(clip.name)?.iter().map(|cel| bits(cel, frame)).collect();
        Some(json!({"frames": clip.frames(), "sides": clip.sides, "bits": bits}))
    });
    Asset::new(format!("masks/{name}.json"), description)
}

fn bits(cel: &Cel, frame: Area) -> String {
    let x = |column: usize| frame.left + ((column * frame.width() + BITS / 2) / BITS) as i32;
    let y = |row: usize| frame.top - ((row * frame.height() + BITS / 2) / BITS) as i32;
    let covered = |row, column| {
        let bit = Area { left: x(column), right: x(column + 1), bottom: y(row + 1), top: y(row) };
        bit.pixels().map(|(x, y)| cel.dot(x, y).alpha).sum::<f32>() > bit.size() as f32 * COVER
    };
    let row = |row| (0..BITS).fold(0, |word, column| word << 1 | u32::from(covered(row, column)));
    (0..BITS).map(|number| format!("{:08x}", row(number))).collect()
}
