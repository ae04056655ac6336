//! Lamps and furniture.

mod breakables;
mod foundry;
mod grounds;
mod keep;
mod lamps;
mod town;
mod works;

use glam::{Vec2, Vec3A};

use super::fire::{Ramp, flames};
use super::sprite::{Anchor, Clip, Sprite, grounded};
use super::{CENTIMETRES_PER_CELL, recipe};
use crate::Recipe;
use crate::model::*;

const PIXELS_PER_CELL: f32 = 400.0;
/// Taller props, which are seen from further off, have fewer pixels to a cell.
const MOST_PIXELS_TALL: f32 = 520.0;
const FLICKER_FRAMES: usize = 6;
const STONE: Material = Material::stone(0x706e72);
const WAX: Material = Material::leather(0xd8c8a0);

/// A model, and the fires that burn on it.
#[derive(Default)]
struct Prop {
    model: Model,
    fires: Vec<Fire>,
}

type Builder = fn(&mut Prop);

struct Fire {
    base: Vec3A,
    size: Vec2,
    ramp: Ramp,
}

impl Prop {
    fn kindle(&mut self, base: Vec3A, width: f32, height: f32, ramp: Ramp) {
        self.fires.push(Fire { base, size: Vec2::new(width, height), ramp });
        self.model.lamp(
            base + v(0, height * 0.3, width * 0.6),
            ramp[3].1,
            1.8,
            height * 1.6 + 12.0,
        );
    }
}

pub fn recipes() -> Vec<Recipe> {
    let standing: [(&str, Builder); _] = [
        ("brazier", lamps::brazier),
        ("ghost_lamp", lamps::ghost_lamp),
        ("oath_fire", lamps::oath_fire),
        ("candelabra", lamps::candelabra),
        ("torch", lamps::torch),
        ("barrel", breakables::barrel),
        ("urn", breakables::urn),
        ("barrel_wreck", breakables::barrel_wreck),
        ("crate_wreck", breakables::crate_wreck),
        ("urn_wreck", breakables::urn_wreck),
        ("remains", breakables::remains),
        ("cask", |prop| works::keg(prop, super::materials::OAK, &[])),
        ("pine", works::pine),
        ("spike_trap", works::spike_trap),
        ("crate", works::packing_crate),
        ("table", works::table),
        ("bones", works::bones),
        ("dead_tree", works::dead_tree),
        ("cannon", works::cannon),
        ("stakes", works::stakes),
        ("rubble", works::rubble),
        ("well", town::well),
        ("sacks", town::sacks),
        ("cart", town::cart),
        ("hay", town::hay),
        ("stall", town::stall),
        ("bed", town::bed),
        ("bookcase", town::bookcase),
        ("street_lamp", town::street_lamp),
        ("bush", grounds::bush),
        ("blossom_tree", grounds::blossom_tree),
        ("stalagmite", grounds::stalagmite),
        ("boulder", grounds::boulder),
        ("cairn", grounds::cairn),
        ("grave", grounds::grave),
        ("tomb", grounds::tomb),
        ("queen", grounds::queen),
        ("anvil", foundry::anvil),
        ("crucible", foundry::crucible),
        ("ore_cart", foundry::ore_cart),
        ("crystals", foundry::crystals),
        ("pillar", keep::pillar),
        ("armour", |prop| prop.model = super::figures::suit_of_armour()),
        ("throne", keep::throne),
        ("standard", keep::standard),
    ];
    let hanging: [(&str, Builder); _] = [
        ("lantern", lamps::lantern),
        ("chandelier", lamps::chandelier),
        ("fire_basket", lamps::fire_basket),
        ("bell", town::bell),
        ("chain", town::long_chain),
        ("stalactite", grounds::stalactite),
        ("hooks", foundry::hooks),
        ("gibbet", keep::gibbet),
    ];
    let standing = standing.map(|(name, build)| prop(name, Anchor::Bottom, build));
    let hanging = hanging.map(|(name, build)| prop(name, Anchor::Top, build));
    standing.into_iter().chain(hanging).collect()
}

fn prop(name: &str, anchor: Anchor, build: Builder) -> Recipe {
    recipe(name, move |name| {
        let mut prop = Prop::default();
        build(&mut prop);
        let centimetres = prop.model.render(&Camera::orbit(0.0, 0.0, 1.0).sampled(1)).area;
        let fitting = MOST_PIXELS_TALL / centimetres.height() as f32 * CENTIMETRES_PER_CELL;
        let resolution = PIXELS_PER_CELL.min(fitting.round());
        let scale = resolution / CENTIMETRES_PER_CELL;
        // Low things are seen from above and hanging ones from below.
        let above = match anchor {
            Anchor::Top => -12.0,
            _ => (20.0 - centimetres.top as f32 * 0.11).max(0.0),
        };
        let camera = Camera::orbit(0.0, above, scale).lit(Lighting::TORCH).exposed(1.3);
        let solid = prop.model.render(&camera).hardened();
        let frames = if prop.fires.is_empty() { 1 } else { FLICKER_FRAMES };
        let place = |cel: Cel| match anchor {
            Anchor::Top => cel.moved(0, -solid.area.top),
            _ => grounded(cel),
        };
        let draw = |frame: usize| {
            let cel = prop.fires.iter().enumerate().fold(solid.clone(), |cel, (number, fire)| {
                let phase = (frame + number * 2) % frames;
                let base = camera.locate(fire.base);
                flames(base, fire.size * scale, fire.ramp, phase as f32 / frames as f32).over(&cel)
            });
            place(cel)
        };
        let mut clips = vec![Clip::new("idle", frames, draw)];
        if !prop.fires.is_empty() {
            prop.model.put_out();
            clips.push(Clip::new("off", 1, |_| place(prop.model.render(&camera).hardened())));
        }
        Sprite::new(anchor, resolution, clips).assets(name)
    })
}
