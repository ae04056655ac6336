//! What the fortress is made of.

use crate::model::Material;

pub const STEEL: Material = Material::metal(0x7e8288).rusted(0.15);
pub const IRON: Material = Material::metal(0x58565a).rusted(0.4);
pub const RUSTY: Material = Material::metal(0x5c5654).rusted(0.85);
pub const BLUED: Material = Material::machined(0x30343c);
pub const GUNMETAL: Material = Material::machined(0x4c4e54).rusted(0.2);
pub const DAMASCENED: Material = Material::engraved(0x282a30).inlaid(0xa88444);
pub const SOOT: Material = Material::enamel(0x28272b);
pub const BRASS: Material = Material::machined(0xa48244);
pub const CAST_BRONZE: Material = Material::machined(0x604828).rusted(0.15);
pub const COPPER: Material = Material::metal(0xa86440);
pub const MAIL: Material = Material::mail(0x5c5e64);
pub const RED_PAINT: Material = Material::enamel(0x741e18).rusted(0.3);
pub const YELLOW_PAINT: Material = Material::enamel(0xc0902c).rusted(0.3);

pub const LEATHER: Material = Material::leather(0x6c4a30);
pub const DARK_LEATHER: Material = Material::leather(0x3c302a);
pub const WALNUT: Material = Material::wood(0x583624);
pub const OAK: Material = Material::wood(0x806444);
pub const BONE: Material = Material::stone(0xc4b494);
pub const BLOOD: Material = Material::flesh(0x600c0c);
pub const FLESH: Material = Material::flesh(0x902824);
pub const CLAY: Material = Material::leather(0xa86440);
pub const ROPE: Material = Material::cloth(0xb8a070);
/// The inside of a bore, slit or socket.
pub const HOLLOW: Material = Material::matte(0x0c0b0d);

pub const EMBER: Material = Material::glow(0xff8420);
pub const COALS: Material = Material::coals(0xff7818);
pub const ARC: Material = Material::glow(0x38a8ff);
/// The colour of the light that fire throws.
pub const FIRELIGHT: u32 = 0xffa850;
