//! What the fortress is made of.

use crate::model::Material;

pub const STEEL: Material = Material::metal(0xa9b0ba);
pub const IRON: Material = Material::metal(0x686b74);
pub const BLUED: Material = Material::metal(0x4b515f);
pub const SOOT: Material = Material::enamel(0x2e2e34);
pub const BRASS: Material = Material::metal(0xc99c48);
pub const COPPER: Material = Material::metal(0xc4703f);
pub const MAIL: Material = Material::mail(0x80848e);
pub const RED_PAINT: Material = Material::enamel(0xb02a20);
pub const OLIVE_PAINT: Material = Material::enamel(0x66703f);
pub const YELLOW_PAINT: Material = Material::enamel(0xdba524);

pub const LEATHER: Material = Material::leather(0x7a4e2e);
pub const DARK_LEATHER: Material = Material::leather(0x44322a);
pub const WALNUT: Material = Material::wood(0x84492a);
pub const OAK: Material = Material::wood(0x96703f);
pub const BONE: Material = Material::leather(0xddd0b0);
pub const BLOOD: Material = Material::glossy(0x6c0c0c);
/// The inside of a bore, slit or socket.
pub const HOLLOW: Material = Material::matte(0x0c0b0d);

pub const EMBER: Material = Material::glow(0xff8420);
pub const ARC: Material = Material::glow(0x48c8ff);
pub const FLASH: Material = Material::flame(0xffa030);
/// The colour of the light that fire throws.
pub const FIRELIGHT: u32 = 0xffa850;
