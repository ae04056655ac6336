//! Turning sprites into quads: lying on the ground, or upright and facing the camera.

use bytemuck::{Pod, Zeroable};
use egui::{Pos2, Rect};
use glam::{Vec2, Vec3, vec2};
use tilecast_core::hue;

use super::{Surface, View};
use crate::art::{Atlas, Shape, Sprite};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct QuadVertex {
    position: [f32; 3],
    uv: [f32; 2],
    paint: Paint,
}

/// Top left, top right, bottom left, bottom right.
pub type Quad = [QuadVertex; 4];

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Paint {
    /// Premultiplied. With no alpha it adds light.
    tint: [u8; 4],
    /// The pure hue that greens take, if its alpha is set.
    team: [u8; 4],
}

impl Paint {
    pub const PLAIN: Self = Self { tint: [255; 4], team: [0; 4] };
    /// Greens become grey.
    pub const UNTEAMED: Self = Self { team: [200, 200, 200, 255], ..Self::PLAIN };

    pub fn tint([red, green, blue]: [u8; 3], opacity: f32) -> Self {
        Self { tint: [red, green, blue, 255], team: [0; 4] }.faded(opacity)
    }

    pub fn light([red, green, blue]: [u8; 3], strength: f32) -> Self {
        Self { tint: [red, green, blue, 0], team: [0; 4] }.faded(strength)
    }

    pub fn team(hue: f32) -> Self {
        let [red, green, blue] = hue::pure(hue).map(|channel| (channel * 255.0 + 0.5) as u8);
        Self { team: [red, green, blue, 255], ..Self::PLAIN }
    }

    pub fn faded(self, opacity: f32) -> Self {
        let opacity = opacity.clamp(0.0, 1.0);
        Self { tint: self.tint.map(|channel| (f32::from(channel) * opacity) as u8), ..self }
    }
}

/// A sprite that faces the camera.
#[derive(Clone, Copy, Debug)]
pub struct Billboard {
    pub sprite: Sprite,
    /// Where it stands, which decides its place in the far-to-near order.
    pub foot: Vec3,
    /// The point of its frame that is at `foot`, from the top left. It may lie outside the frame.
    pub anchor: Vec2,
    /// The frame's width and height in world units. A negative width mirrors it.
    pub size: Vec2,
    pub paint: Paint,
}

impl Billboard {
    /// One of the props, which share a frame.
    pub fn prop(sprite: Sprite, foot: Vec3, size: Vec2, paint: Paint) -> Self {
        Self { sprite, foot, anchor: vec2(0.5, 0.875), size, paint }
    }

    pub fn centred(sprite: Sprite, at: Vec3, size: f32, paint: Paint) -> Self {
        Self { sprite, foot: at, anchor: Vec2::splat(0.5), size: Vec2::splat(size), paint }
    }
}

/// A frame's quads. The lists keep their memory from one frame to the next.
#[derive(Default)]
pub struct Quads {
    /// Marks on the ground in the order painted, then billboards from far to near.
    pub ordered: Vec<Quad>,
    upright: Vec<Quad>,
    /// Each billboard's squared distance to the camera in the high half, and its index.
    keys: Vec<u64>,
}

pub struct Painter<'a> {
    pub view: View,
    pub surface: Surface,
    pub atlas: &'a Atlas,
    /// While set, billboards are drawn in front of the map, wherever they stand.
    pub shows_through: bool,
    quads: &'a mut Quads,
}

fn quad(sprite: Sprite, paint: Paint, part: [Vec2; 2], place: impl Fn(Vec2) -> Vec3) -> Quad {
    let corner = |x: usize, y: usize| {
        let within = |[low, high]: [Vec2; 2]| low + (high - low) * vec2(part[x].x, part[y].y);
        QuadVertex {
            position: place(within(sprite.bounds)).into(),
            uv: within(sprite.uv).into(),
            paint,
        }
    };
    [corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)]
}

impl<'a> Painter<'a> {
    pub fn new(view: View, surface: Surface, atlas: &'a Atlas, quads: &'a mut Quads) -> Self {
        quads.ordered.clear();
        Self { view, surface, atlas, shows_through: false, quads }
    }

    /// Where a point of the map is in space and on the screen, and its scale there, if something
    /// `radius` round it could be seen.
    pub fn spot(&self, map: Vec2, radius: f32) -> Option<(Vec3, Pos2, f32)> {
        let point = self.surface.point(map);
        let (at, scale) = self.view.sees(point, radius)?;
        (self.shows_through || !self.surface.hides(map, self.view.eye))
            .then_some((point, at, scale))
    }

    /// A shape on the ground, `size` tiles across, with its +x along the unit vector `along`.
    pub fn mark(&mut self, shape: Shape, centre: Vec2, size: f32, along: Vec2, paint: Paint) {
        let (surface, eye, sprite) = (self.surface, self.view.eye, self.atlas.shape(shape));
        // On a bent map it is cut into pieces that follow the curve.
        let turns = size / surface.extent().min_element() * surface.bend;
        let pieces = (turns * 24.0).ceil().clamp(1.0, 12.0) as u32;
        // Tiles are stretched on a torus. Marks that fill a tile stretch too, and the rest do not.
        let fills_tile = matches!(shape, Shape::Square | Shape::Frame);
        let size = vec2(size / if fills_tile { 1.0 } else { surface.stretch(centre) }, size);
        let place = |within: Vec2| {
            let point = surface.point(centre + along.rotate(within - 0.5) * size);
            point.lerp(eye, 0.004 + 0.008 * surface.bend)
        };
        for (x, y) in (0..pieces).flat_map(|x| (0..pieces).map(move |y| (x, y))) {
            let low = vec2(x as f32, y as f32);
            let part = [low / pieces as f32, (low + 1.0) / pieces as f32];
            self.quads.ordered.push(quad(sprite, paint, part, place));
        }
    }

    /// Part of a picture, drawn before the marks that follow it. `corners` are in the picture's
    /// frame, in the order of a [`Quad`], and `place` puts a point of the frame in space.
    pub fn sheet(
        &mut self,
        sprite: Sprite,
        corners: [Vec2; 4],
        paint: Paint,
        place: impl Fn(Vec2) -> Vec3,
    ) {
        let ([low, high], [first, last]) = (sprite.bounds, sprite.uv);
        self.quads.ordered.push(corners.map(|corner| {
            let within = corner.clamp(low, high);
            let uv = first + (last - first) * (within - low) / (high - low);
            QuadVertex { position: place(within).into(), uv: uv.into(), paint }
        }));
    }

    /// A round or square shape on the ground.
    pub fn stamp(&mut self, shape: Shape, centre: Vec2, size: f32, paint: Paint) {
        self.mark(shape, centre, size, Vec2::X, paint);
    }

    /// Returns the part of the screen that it covers.
    pub fn billboard(&mut self, billboard: Billboard) -> Rect {
        self.turned_billboard(billboard, Vec2::X)
    }

    /// The same, with the sprite's +x along the unit vector `along` on the screen.
    pub fn turned_billboard(&mut self, billboard: Billboard, along: Vec2) -> Rect {
        let Billboard { sprite, foot, anchor, size, paint } = billboard;
        let (view, distance) = (&self.view, foot.distance_squared(self.view.eye));
        // Slid along the line of sight, which leaves it the same on the screen, until the ground
        // that it stands on cannot cut it.
        let slide = if self.shows_through {
            (1.0 - 1.5 * view.near / (foot - view.eye).dot(view.forward)).max(0.0)
        } else {
            (size.y * (0.5 + self.surface.bend) / distance.sqrt() + 0.004).min(0.6)
        };
        let origin = foot.lerp(view.eye, slide);
        let in_space = |way: Vec2| (view.right * way.x - view.up * way.y) * (1.0 - slide);
        let (right, down) = (in_space(along) * size.x, in_space(along.perp()) * size.y);
        let place =
            |within: Vec2| origin + right * (within.x - anchor.x) + down * (within.y - anchor.y);
        // Positive floats order as their bits do. Inverting them puts the farthest first.
        self.quads
            .keys
            .push(u64::from(!distance.to_bits()) << 32 | self.quads.upright.len() as u64);
        self.quads.upright.push(quad(sprite, paint, [Vec2::ZERO, Vec2::ONE], place));
        view.project(foot).map_or(Rect::NOTHING, |(at, scale)| {
            let [a, b] = sprite.bounds.map(|corner| (corner - anchor) * size * scale);
            Rect::from_two_pos(at + egui::vec2(a.x, a.y), at + egui::vec2(b.x, b.y))
        })
    }

    pub fn finish(self) {
        let Quads { ordered, upright, keys } = self.quads;
        keys.sort_unstable();
        ordered.extend(keys.drain(..).map(|key| upright[key as u32 as usize]));
        upright.clear();
    }
}
