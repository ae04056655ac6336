//! Finds the nearest surface at each sample, part by part, and averages shaded samples to pixels.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3A};

use super::shade::Studio;
use super::{Area, Camera, Cel, Dot, Model, Part};

const MOST_STEPS: usize = 64;
/// A ray has arrived when it is this many samples from a surface.
const TOLERANCE: f32 = 0.08;
const BLOOM_RADIUS: i32 = 4;

impl Model {
    /// Edges are soft; [`Cel::hardened`] makes them hard.
    pub fn render(&self, camera: &Camera) -> Cel {
        self.develop(&DepthMap::trace(self.parts.iter(), camera.magnified()), camera)
    }

    /// Leaves out whatever `others` hide. They are not drawn.
    pub fn render_among(&self, others: &Self, camera: &Camera) -> Cel {
        let mut depths = DepthMap::trace(self.parts.iter(), camera.magnified());
        let mut cropped = depths.camera;
        cropped.window = depths.area;
        let screen = DepthMap::trace(others.parts.iter(), cropped);
        for ((x, y), hit) in depths.area.pixels().zip(&mut depths.hits) {
            if screen.area.index(x, y).is_some_and(|at| screen.hits[at].travelled < hit.travelled) {
                *hit = MISS;
            }
        }
        self.develop(&depths, camera)
    }

    fn develop(&self, depths: &DepthMap, camera: &Camera) -> Cel {
        let studio = Studio::new(self, camera, depths);
        let samples = camera.samples;
        let Area { left, right, bottom, top } = depths.area;
        let [left, right, bottom, top] =
            [left, right + samples, bottom, top + samples].map(|edge| edge.div_euclid(samples));
        let cel = Cel::paint(Area { left, right, bottom, top }, |x, y| {
            let within = Area { left: 0, right: samples, bottom: 0, top: samples };
            let (mut sum, mut covered, mut glowing) = (Vec3A::ZERO, 0, 0);
            for (x, y) in within.moved(x * samples, y * samples).pixels() {
                if let Some((colour, glows)) = studio.shade(x, y) {
                    sum += colour;
                    covered += 1;
                    glowing += usize::from(glows);
                }
            }
            Dot {
                colour: sum / covered.max(1) as f32,
                alpha: covered as f32 / within.size() as f32,
                glows: covered > 0 && glowing * 2 >= covered,
            }
        });
        bloomed(&sharpened(&cel, camera.lighting.sharpening), camera.lighting.bloom)
    }
}

/// Spills the colour of what glows over the surfaces round it.
fn bloomed(cel: &Cel, strength: f32) -> Cel {
    let mut spill = vec![Vec3A::ZERO; cel.area.size()];
    for (x, y) in cel.area.pixels().filter(|&(x, y)| cel.dot(x, y).glows) {
        let colour = cel.dot(x, y).colour.powf(2.5) * strength;
        for (across, up) in Area::square(BLOOM_RADIUS).pixels() {
            let gap = Vec2::new(across as f32, up as f32).length() / BLOOM_RADIUS as f32;
            if let Some(index) = cel.area.index(x + across, y + up) {
                spill[index] += colour * (1.0 - gap).max(0.0) / (BLOOM_RADIUS.pow(2) as f32);
            }
        }
    }
    Cel::paint(cel.area, |x, y| match (cel.dot(x, y), cel.area.index(x, y)) {
        (dot, Some(index)) if !dot.glows => {
            let colour = dot.colour + (1.0 - dot.colour) * spill[index].min(Vec3A::ONE);
            Dot { colour, ..dot }
        }
        (dot, _) => dot,
    })
}

fn sharpened(cel: &Cel, strength: f32) -> Cel {
    Cel::paint(cel.area, |x, y| {
        let dot = cel.dot(x, y);
        let neighbours = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(a, b)| cel.dot(x + a, y + b));
        let step = |other: &Dot| (dot.colour - other.colour) * other.alpha / 4.0;
        let contrast: Vec3A = neighbours.iter().map(step).sum();
        Dot { colour: (dot.colour + contrast * strength).clamp(Vec3A::ZERO, Vec3A::ONE), ..dot }
    })
}

/// A part as one camera sees it.
pub(super) struct Seen<'a> {
    pub part: &'a Part,
    pub view_to_form: Affine3A,
    pub view_to_joint: Affine3A,
    /// The form's units in one unit of the view.
    pub zoom: f32,
    /// Of its box, in the picture.
    corners: [Vec2; 8],
    area: Area,
    nearest: f32,
}

#[derive(Clone, Copy)]
struct Hit {
    point: Vec3A,
    travelled: f32,
    part: usize,
}

const MISS: Hit = Hit { point: Vec3A::ZERO, travelled: f32::MAX, part: usize::MAX };

/// The nearest surface at each pixel of a camera.
pub(super) struct DepthMap<'a> {
    pub camera: Camera,
    area: Area,
    parts: Vec<Seen<'a>>,
    hits: Vec<Hit>,
}

impl<'a> Seen<'a> {
    fn new(part: &'a Part, camera: &Camera) -> Self {
        let view_to_joint = (camera.to_view * part.joint).inverse();
        let view_to_form = part.shape.to_form * view_to_joint;
        let to_view = view_to_form.inverse();
        let corners = part.shape.bounds.corners().map(|corner| to_view.transform_point3a(corner));
        let places = corners.map(|corner| camera.project(corner));
        let low = places.into_iter().fold(Vec2::MAX, Vec2::min).floor().as_ivec2();
        let high = places.into_iter().fold(Vec2::MIN, Vec2::max).ceil().as_ivec2();
        Self {
            part,
            view_to_form,
            view_to_joint,
            zoom: view_to_form.matrix3.x_axis.length(),
            corners: places,
            area: Area { left: low.x, right: high.x, bottom: low.y, top: high.y }
                .overlap(camera.window),
            nearest: corners.into_iter().fold(f32::MIN, |z, corner| z.max(corner.z)),
        }
    }

    /// The pixels of a row that the part's box covers.
    fn columns(&self, y: i32) -> Range<i32> {
        let (y, mut left, mut right) = (y as f32 + 0.5, f32::MAX, f32::MIN);
        for (corner, axis) in (0..8).flat_map(|corner| [1, 2, 4].map(|axis| (corner, axis))) {
            let (from, to) = (self.corners[corner], self.corners[corner ^ axis]);
            if from.y <= y && y < to.y {
                let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                (left, right) = (left.min(x), right.max(x));
            }
        }
        self.area.left.max((left - 1.0) as i32)..self.area.right.min((right + 1.0) as i32)
    }

    /// How far a ray goes to meet the part, if that is within `range`.
    fn meet(&self, origin: Vec3A, direction: Vec3A, range: [f32; 2], close: f32) -> Option<f32> {
        let origin = self.view_to_form.transform_point3a(origin);
        let direction = self.view_to_form.transform_vector3a(direction);
        let (enters, leaves) = self.part.shape.bounds.crossing(origin, direction);
        let (mut travelled, limit) = (enters.max(range[0]), leaves.min(range[1]));
        for _ in 0..MOST_STEPS {
            if travelled > limit {
                break;
            }
            let gap = self.part.shape.form_distance(origin + direction * travelled) / self.zoom;
            if gap < close {
                return Some(travelled + gap);
            }
            travelled += gap.max(close * 3.0);
        }
        None
    }
}

impl<'a> DepthMap<'a> {
    pub fn trace(parts: impl Iterator<Item = &'a Part>, camera: Camera) -> Self {
        let mut parts: Vec<_> = parts.map(|part| Seen::new(part, &camera)).collect();
        // Near parts go first, so that most hidden ones stop at their boxes.
        parts.sort_by(|a, b| b.nearest.total_cmp(&a.nearest));
        let area = parts.iter().map(|seen| seen.area).fold(Area::default(), Area::union);
        let mut hits = vec![MISS; area.size()];
        let close = TOLERANCE / camera.scale;
        for (part, seen) in parts.iter().enumerate() {
            let rows = seen.area.bottom..seen.area.top;
            for (x, y) in rows.flat_map(|y| seen.columns(y).map(move |x| (x, y))) {
                let Some(index) = area.index(x, y) else { continue };
                let (origin, direction, near) = camera.ray(Vec2::new(x as f32, y as f32) + 0.5);
                let range = [near, hits[index].travelled];
                if let Some(travelled) = seen.meet(origin, direction, range, close) {
                    hits[index] = Hit { point: origin + direction * travelled, travelled, part };
                }
            }
        }
        Self { camera, area, parts, hits }
    }

    /// The part that a pixel shows, and the point on it in view space.
    pub fn surface(&self, x: i32, y: i32) -> Option<(&Seen<'a>, Vec3A)> {
        let hit = &self.hits[self.area.index(x, y)?];
        Some((self.parts.get(hit.part)?, hit.point))
    }
}

#[cfg(test)]
mod tests {
    use crate::model::*;

    const GREY: Material = Material::matte(0xa0a0a0);

    fn front_view(parts: Vec<(Material, Shape)>) -> Cel {
        let mut model = Model::default();
        for (material, shape) in parts {
            model.add(material, shape);
        }
        model.render(&Camera::orbit(0.0, 0.0, 1.0)).hardened()
    }

    #[test]
    fn shapes_fill_the_space_that_they_are_given() {
        let shapes = [
            block(20, 10, 6),
            block(20, 10, 6).bevel(1),
            facets(&[[-5, 10, 4, 0], [0, 10, 6, 1], [5, 6, 2, 0]]),
            keel(&[[-5, 10, 4, 0], [5, 10, 6, 0]]),
            beam(&[[0, 10, 5, 3], [9, 4, 2, 3]]).at(0, -3, 0),
            panel(2, &[[0, -5], [20, -5], [20, 5], [0, 5]]).at(-10, 0, 0),
            rod(v(-10, 0, 0), v(10, 0, 0), 5),
            lathe(&[[0, -5], [10, -5], [10, 5], [0, 5]]),
            plate(20, &[[-3, -5], [3, -5], [3, 5], [-3, 5]]),
            block(4, 10, 4).at(-8, 0, 0).row(3, v(8, 0, 0)),
            block(4, 10, 4).at(0, 0, 8).around(4),
            block(40, 10, 4).keep(block(4, 30, 30).at(8, 0, 0)).mirrored(),
        ];
        for shape in shapes {
            let cel = front_view(vec![(GREY, shape.at(30, 0, 0))]);
            assert_eq!(cel.area, Area { left: 20, right: 40, bottom: -5, top: 5 });
        }
    }

    #[test]
    fn another_model_hides_only_what_is_behind_it() {
        let (mut bar, mut posts) = (Model::default(), Model::default());
        bar.add(GREY, block(60, 6, 2));
        posts.add(GREY, block(10, 40, 2).at(-15, 0, 9).row(2, v(30, 0, -18)));
        let cel = bar.render_among(&posts, &Camera::orbit(0.0, 0.0, 1.0));
        let shown = [(-15, 0), (0, 0), (15, 0), (15, 12)].map(|(x, y)| cel.dot(x, y).alpha);
        assert_eq!(shown, [0.0, 1.0, 1.0, 0.0]);
    }

    #[test]
    fn the_nearer_part_shows_and_shades_the_one_behind() {
        let wall = (GREY, block(120, 120, 2));
        let cel = front_view(vec![wall, (Material::glow(0xff0000), ball(10).at(0, 0, 20))]);
        assert!(cel.dot(0, 0).glows && !cel.dot(15, 0).glows);
        assert!(cel.dot(14, -19).colour.x < cel.dot(-14, 19).colour.x * 0.8);
    }
}
