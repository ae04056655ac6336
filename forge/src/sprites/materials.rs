//! What the fortress is made of.

use crate::model::Material;

pub const STEEL: Material = Material::metal(0x989ea8);
pub const IRON: Material = Material::metal(0x6a6a70);
pub const BLUED: Material = Material::metal(0x454a56);
pub const SOOT: Material = Material::enamel(0x2e2e34);
pub const BRASS: Material = Material::metal(0xbc9448);
pub const COPPER: Material = Material::metal(0xb86c40);
pub const MAIL: Material = Material::mail(0x70747c);
pub const RED_PAINT: Material = Material::enamel(0x9c281e);
pub const OLIVE_PAINT: Material = Material::enamel(0x58603a);
pub const YELLOW_PAINT: Material = Material::enamel(0xcc9824);

pub const LEATHER: Material = Material::leather(0x7a4e2e);
pub const DARK_LEATHER: Material = Material::leather(0x44322a);
pub const WALNUT: Material = Material::wood(0x70422a);
pub const OAK: Material = Material::wood(0x8c6a42);
pub const BONE: Material = Material::leather(0xc8b896);
pub const BLOOD: Material = Material::leather(0x700c0c);
/// The inside of a bore, slit or socket.
pub const HOLLOW: Material = Material::matte(0x0c0b0d);

pub const EMBER: Material = Material::glow(0xff8420);
pub const ARC: Material = Material::flame(0x48b8ff);
/// The colour of the light that fire throws.
pub const FIRELIGHT: u32 = 0xffa850;
