//! Where the map lies in space: flat, bent into a torus, or on the way between.
//!
//! Flat, it is centred on the origin with its x along X, its y along Z, and Y up.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, vec2, vec3};
use tilecast_core::lerp;
use zappy_protocol::{Place, Size};

pub const THICKNESS: f32 = 0.2;
const HEADROOM: f32 = 1.5;
const BENT_SEGMENTS: [u32; 2] = [72, 36];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    pub size: Size,
    /// 0 is flat and 1 a torus.
    pub bend: f32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct BoardVertex {
    position: [f32; 3],
    map: [f32; 2],
    light: f32,
}

/// The board's triangles, anticlockwise from outside.
#[derive(Default)]
pub struct Board {
    pub vertices: Vec<BoardVertex>,
    pub indices: Vec<u32>,
}

pub fn centre_of(place: Place) -> Vec2 {
    vec2(place.x as f32, place.y as f32) + 0.5
}

impl Surface {
    pub fn extent(&self) -> Vec2 {
        vec2(self.size.width as f32, self.size.height as f32)
    }

    pub fn is_flat(&self) -> bool {
        self.bend < 0.002
    }

    /// The torus's radius round its hole, and its tube's. The map is stretched to leave a hole.
    fn radii(&self) -> (f32, f32) {
        let radii = self.extent() / TAU;
        (radii.x.max(2.1 * radii.y), radii.y)
    }

    /// The point in space for a point of the map, and the way up there.
    pub fn locate(&self, map: Vec2) -> (Vec3, Vec3) {
        let from_centre = map - self.extent() / 2.0;
        if self.is_flat() {
            return (vec3(from_centre.x, 0.0, from_centre.y), Vec3::Y);
        }
        // Each axis keeps its length and curls into an arc, which closes when the bend is 1.
        let (ring, tube) = self.radii();
        let ring_arc = lerp(self.extent().x / TAU, ring, self.bend) / self.bend;
        let tube_arc = tube / self.bend;
        let angles = from_centre / self.extent() * TAU * self.bend;
        let ((sin_ring, cos_ring), (sin_tube, cos_tube)) = (angles.x.sin_cos(), angles.y.sin_cos());
        let reach = ring_arc + tube_arc * sin_tube;
        let point =
            vec3(reach * sin_ring, tube_arc * (cos_tube - 1.0), reach * cos_ring - ring_arc);
        let normal = vec3(sin_tube * sin_ring, cos_tube, sin_tube * cos_ring);
        (point + vec3(0.0, tube, ring) * self.bend, normal)
    }

    pub fn point(&self, map: Vec2) -> Vec3 {
        self.locate(map).0
    }

    /// Whether the map itself stands between `eye` and a point of it.
    pub fn hides(&self, map: Vec2, eye: Vec3) -> bool {
        const STEPS: u32 = 24;
        if self.is_flat() {
            return false;
        }
        let (point, normal) = self.locate(map);
        let (sight, distance) = (eye - point).normalize_and_length();
        // Once the ring has closed, its near side also hides parts that face the eye.
        let (ring, tube) = self.radii();
        let is_inside = |step: u32| {
            let at = point + sight * distance.min(2.0 * (ring + tube)) * step as f32 / STEPS as f32;
            vec2(at.with_y(0.0).length() - ring, at.y).length() < 0.9 * tube
        };
        normal.dot(sight) < -0.1 || (self.bend > 0.99 && (1..STEPS).any(is_inside))
    }

    /// How long a step along x is in space. One along y is always 1.
    pub fn stretch(&self, map: Vec2) -> f32 {
        if self.is_flat() {
            1.0
        } else {
            self.point(map - Vec2::X * 0.5).distance(self.point(map + Vec2::X * 0.5)).max(0.3)
        }
    }

    /// How wide the verge round a flat map is, which is also the scale of what stands on it.
    pub fn verge(&self) -> f32 {
        0.5 + self.extent().max_element() * 0.028
    }

    /// Points that the camera must see to see it all.
    pub fn outline(&self) -> Vec<Vec3> {
        let steps = if self.is_flat() { 1 } else { 12 };
        let grid = (0..=steps).flat_map(|x| (0..=steps).map(move |y| vec2(x as f32, y as f32)));
        let beyond = if self.is_flat() { self.verge() * 0.7 } else { 0.0 };
        let span = self.extent() + 2.0 * beyond;
        // Those who stand on the farthest row must keep their heads.
        let heads = self.is_flat().then(|| self.point(Vec2::ZERO) + Vec3::Y * HEADROOM);
        grid.map(|at| self.point(at / steps as f32 * span - beyond)).chain(heads).collect()
    }

    pub fn board(&self) -> Board {
        let mut board = Board::default();
        let [columns, rows] = if self.is_flat() { [1, 1] } else { BENT_SEGMENTS };
        let sun = vec3(-0.3, 0.85, 0.43);
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |at| (row, at))) {
            let map =
                vec2(column as f32 / columns as f32, row as f32 / rows as f32) * self.extent();
            let (position, normal) = self.locate(map);
            let light = 0.58 + 0.54 * normal.dot(sun).max(-0.2);
            board.vertices.push(BoardVertex { position: position.into(), map: map.into(), light });
            if row < rows && column < columns {
                let (here, below) =
                    (row * (columns + 1) + column, (row + 1) * (columns + 1) + column);
                board.indices.extend([here, below, here + 1, here + 1, below, below + 1]);
            }
        }
        if self.is_flat() {
            self.add_sides(&mut board);
        }
        board
    }

    fn add_sides(&self, board: &mut Board) {
        let corners = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|at| at * self.extent());
        for (side, light) in [0.7, 0.66, 0.55, 0.6].into_iter().enumerate() {
            let ends = [corners[side], corners[(side + 1) % 4]];
            // A side takes its shade from the middle of the tiles above it.
            let inwards = -(ends[1] - ends[0]).normalize().perp() * 0.5;
            let first = board.vertices.len() as u32;
            for (depth, light) in [(0.0, light), (THICKNESS, light * 0.4)] {
                board.vertices.extend(ends.map(|end| BoardVertex {
                    position: (self.point(end) - Vec3::Y * depth).into(),
                    map: (end + inwards).into(),
                    light,
                }));
            }
            board.indices.extend([0, 2, 1, 1, 2, 3].map(|index| first + index));
        }
    }
}

impl Board {
    /// The nearest point of the map that a ray meets from outside, and how far along the ray it is.
    pub fn hit(&self, origin: Vec3, direction: Vec3) -> Option<(Vec2, f32)> {
        let hits = self.indices.chunks_exact(3).filter_map(|triangle| {
            let corners = [0, 1, 2].map(|corner| self.vertices[triangle[corner] as usize]);
            let [a, b, c] = corners.map(|corner| Vec3::from(corner.position));
            let normal = (b - a).cross(c - a);
            let facing = -normal.dot(direction);
            if facing <= 0.0 {
                return None;
            }
            let across = (origin - a).cross(direction);
            let (u, v) = ((c - a).dot(across) / facing, -(b - a).dot(across) / facing);
            let distance = (origin - a).dot(normal) / facing;
            let [a, b, c] = corners.map(|corner| Vec2::from(corner.map));
            (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0)
                .then(|| (a + (b - a) * u + (c - a) * v, distance))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Size = Size { width: 12, height: 10 };

    #[test]
    fn the_torus_joins_opposite_edges() {
        let torus = Surface { size: SIZE, bend: 1.0 };
        for (a, b) in [(vec2(0.0, 3.0), vec2(12.0, 3.0)), (vec2(5.0, 0.0), vec2(5.0, 10.0))] {
            assert!(torus.point(a).distance(torus.point(b)) < 1e-4);
        }
    }

    #[test]
    fn a_ray_finds_the_point_that_it_was_aimed_at_however_bent_the_map_is() {
        for bend in [0.0, 0.4, 1.0] {
            let (surface, aim) = (Surface { size: SIZE, bend }, vec2(8.3, 6.6));
            let (point, normal) = surface.locate(aim);
            let (found, distance) = surface.board().hit(point + normal * 3.0, -normal).unwrap();
            assert!(found.distance(aim) < 0.02 && (distance - 3.0).abs() < 0.02, "{bend}: {found}");
        }
    }
}
