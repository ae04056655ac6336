//! Posed signed-distance models, and a renderer that turns them into lit pictures.
//!
//! A model faces +z, with +y up and its own left towards +x. Lengths are in any one unit, and
//! angles in degrees. Surface detail is sized in pixels, so a material suits any scale.

mod camera;
mod cel;
mod field;
mod grain;
mod joint;
mod lighting;
mod loft;
mod material;
mod render;
mod shade;
mod shape;

use glam::{Affine3A, Vec3A};

pub use camera::Camera;
pub use cel::{Area, Cel, Dot};
pub use field::noise;
pub use joint::{Joint, bend};
pub use lighting::Lighting;
pub use loft::{beam, facets, keel};
pub use material::{Material, rgb};
pub use shape::{Shape, ball, block, cone, disc, egg, lathe, limb, panel, plate, ring, rod, tube};

/// Lets measurements be written as `4` or `4.5`.
pub trait Number: Copy + Into<f64> {
    fn float(self) -> f32 {
        self.into() as f32
    }
}

impl<T: Copy + Into<f64>> Number for T {}

pub fn v(x: impl Number, y: impl Number, z: impl Number) -> Vec3A {
    Vec3A::new(x.float(), y.float(), z.float())
}

#[derive(Clone, Default)]
pub struct Model {
    parts: Vec<Part>,
    lamps: Vec<Lamp>,
}

/// One shape on one joint. Each is traced alone within its own box, so many small parts are
/// cheaper than one large blend.
#[derive(Clone)]
pub struct Part {
    joint: Affine3A,
    shape: Shape,
    material: Material,
    coats: Vec<(Material, Shape)>,
}

#[derive(Clone, Copy)]
struct Lamp {
    place: Vec3A,
    colour: Vec3A,
    reach: f32,
}

/// Adds parts to one joint of a model.
pub struct Pen<'a> {
    model: &'a mut Model,
    joint: Joint,
}

impl Model {
    pub fn on(&mut self, joint: Joint) -> Pen<'_> {
        Pen { model: self, joint }
    }

    /// Adds a part in the model's own space.
    pub fn add(&mut self, material: Material, shape: Shape) -> &mut Part {
        self.attach(Joint::ROOT, material, shape)
    }

    /// A light that falls on the model itself, as a muzzle flash does. It fades out at `reach`.
    pub fn lamp(&mut self, place: Vec3A, colour: u32, strength: f32, reach: f32) {
        self.lamps.push(Lamp { place, colour: rgb(colour) * strength, reach });
    }

    /// Puts out its lamps, and turns all that glows to cinders.
    pub fn put_out(&mut self) {
        self.lamps.clear();
        for part in &mut self.parts {
            let coats = part.coats.iter_mut().map(|(material, _)| material);
            for material in coats.chain([&mut part.material]).filter(|it| it.glows()) {
                *material = Material::stone(0x34302e);
            }
        }
    }

    /// Cuts away all that lies below y = 0, so that a fallen thing settles into the floor.
    pub fn settle(&mut self) {
        for part in &mut self.parts {
            let above = block(2000, 2000, 2000).round(0).at(0, 1000, 0);
            part.shape = part.shape.clone().keep(above.placed(Joint(part.joint.inverse())));
        }
    }

    fn attach(&mut self, joint: Joint, material: Material, shape: Shape) -> &mut Part {
        self.parts.push_mut(Part { joint: joint.0, shape, material, coats: Vec::new() })
    }
}

impl Pen<'_> {
    pub fn add(&mut self, material: Material, shape: Shape) -> &mut Part {
        self.model.attach(self.joint, material, shape)
    }

    /// Adds a shape and its mirror image across x.
    pub fn pair(&mut self, material: Material, shape: Shape) {
        self.model.attach(self.joint.side(-1.0), material, shape.clone());
        self.add(material, shape);
    }
}

impl Part {
    /// Gives the surface another material where it lies inside `region`. Later coats win.
    pub fn paint(&mut self, material: Material, region: Shape) -> &mut Self {
        self.coats.push((material, region));
        self
    }

    /// Cuts `hole` away and paints what that lays bare: a slit, a vent, a bore.
    pub fn carve(&mut self, material: Material, hole: Shape) -> &mut Self {
        self.shape = self.shape.clone().cut(hole.clone());
        self.paint(material, hole)
    }

    fn material_at(&self, point: Vec3A, margin: f32) -> &Material {
        let coat = self.coats.iter().rev().find(|(_, region)| region.distance(point) < margin);
        coat.map_or(&self.material, |(material, _)| material)
    }
}
