//! Towers, walls, bridges and trees: a ground plan drawn upwards, as a signed distance.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles, ivec3, vec2, vec3};

use super::light::Surface;
use crate::color::{hex, smoothstep};
use crate::noise::{hash, solid, solid_fractal};
use crate::outline::{arch, band, circle, rectangle};

/// How far a gallery stands out from its wall.
const OVERHANG: f32 = 0.9;
const GALLERY_HEIGHT: f32 = 3.4;
/// The width of a merlon and its gap.
const BAY: f32 = 2.6;
const STOREY: f32 = 7.5;
const SPAN: f32 = 15.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Battlements,
    /// Under a roof of this height.
    Spire(f32),
    Wall,
    Gate,
    Bridge,
    Pine,
}

#[derive(Clone, Copy)]
pub struct Building {
    pub kind: Kind,
    pub middle: Vec2,
    /// The direction of its length.
    pub along: Vec2,
    /// Half its length and width. It is round if the width is 0.
    pub half: Vec2,
    pub foot: f32,
    pub top: f32,
}

/// The offset from the nearest multiple of `pitch`.
fn every(at: f32, pitch: f32) -> f32 {
    at - (at / pitch).round() * pitch
}

impl Building {
    fn own(&self, at: Vec3) -> Vec2 {
        vec2(self.along.x, -self.along.y).rotate(at.xz() - self.middle)
    }

    /// The distance outside the ground plan, and the distance round it.
    fn plan(&self, at: Vec3) -> (f32, f32) {
        let own = self.own(at);
        if self.half.y == 0.0 {
            let girth = (self.half.x * TAU / BAY).round() * BAY;
            return (circle(own, self.half.x), own.x.atan2(-own.y) / TAU * girth);
        }
        let outside = own.abs() - self.half;
        (outside.max_element(), if outside.x > outside.y { own.y } else { own.x })
    }

    /// The radius of a circle that holds it, seen from above.
    pub fn reach(&self) -> f32 {
        self.half.length() + 2.5
    }

    pub fn is_within(&self, distance: f32, of: Vec3) -> bool {
        of.y < self.peak() + distance && self.middle.distance(of.xz()) < self.reach() + distance
    }

    fn peak(&self) -> f32 {
        self.top + if let Kind::Spire(height) = self.kind { height * 1.25 } else { 2.0 }
    }

    pub fn distance(&self, at: Vec3) -> f32 {
        let (plan, round) = self.plan(at);
        let up = at.y - self.top;
        if self.kind == Kind::Pine {
            let down = -up / (self.top - self.foot);
            let tiers = (down * 9.0 + solid(at * 1.3, 1) * 0.5).rem_euclid(1.0);
            let boughs = down * (0.5 + 0.4 * tiers + 0.3 * solid(at * 3.0, 2));
            return ((plan + self.half.x * (1.0 - boughs)) * 0.5).max(up).max(self.foot - at.y);
        }
        let corbel = smoothstep(0.5, 0.3, every(round, BAY / 2.0).abs());
        let jut = OVERHANG * (up + GALLERY_HEIGHT + 1.8 * corbel).clamp(0.0, 1.0);
        let course = 0.25 * smoothstep(0.45, 0.25, every(up + 5.5, STOREY * 2.0).abs());
        let batter = (12.0 - at.y).clamp(0.0, 16.0) * 0.09;
        let rib = if self.half.y > 0.0 {
            smoothstep(0.9, 0.7, every(round + 3.9, 7.8).abs())
        } else {
            0.0
        };
        // A turret is carried on a cone of corbels.
        let taper = (self.foot + 5.0 - at.y).max(0.0) * 0.5;
        let body = (plan + taper - jut.max(course).max(batter + rib * 0.7)) * 0.7;
        let body = body.max(self.foot - at.y);
        let battlements = || {
            let merlons = band(plan, 0.1, OVERHANG).max(every(round, BAY).abs() - 0.8);
            body.max(up).min(merlons.max(band(up, -1.0, 1.6)))
        };
        match self.kind {
            Kind::Spire(height) => body.max(up).min(self.roof(plan, up, height)),
            Kind::Bridge => battlements().max(-arch(
                vec2(every(self.own(at).x, SPAN), -up - 13.0),
                5.6,
                2.5,
                200.0,
            )),
            Kind::Gate => battlements().max(-self.gateway(at).max(-plan - 2.0)),
            _ => battlements(),
        }
    }

    /// Flared at the eaves, and drawn out into a spike.
    fn roof(&self, plan: f32, up: f32, height: f32) -> f32 {
        let radius = if self.half.y == 0.0 { self.half.x } else { self.half.min_element() };
        let left = (1.0 - up / height).clamp(0.0, 1.0);
        let width = (radius + OVERHANG + 0.6) * left * (0.62 + 0.38 * left.powi(3));
        let spike = if self.half.y == 0.0 { height * 1.2 } else { height };
        ((plan + radius - width.max(0.13)) * 0.7).max(band(up, 0.0, spike))
    }

    fn gateway(&self, at: Vec3) -> f32 {
        arch(vec2(self.own(at).x, 5.0 - at.y), 3.6, 2.0, 9.0)
    }

    /// How far along `ray`, a unit vector, it is met, if that is short of `limit`.
    pub fn trace(&self, from: Vec3, ray: Vec3, limit: f32) -> Option<f32> {
        let (start, way) = (self.own(from), vec2(self.along.x, -self.along.y).rotate(ray.xz()));
        let (start, way) = (vec3(start.x, from.y, start.y), vec3(way.x, ray.y, way.y));
        let half = if self.half.y == 0.0 { Vec2::splat(self.half.x) } else { self.half } + 2.3;
        let low = (vec3(-half.x, self.foot, -half.y) - start) / way;
        let high = (vec3(half.x, self.peak(), half.y) - start) / way;
        let mut depth = low.min(high).max_element().max(0.0);
        let end = low.max(high).min_element().min(limit);
        while depth < end {
            let gap = self.distance(from + ray * depth);
            if gap < 0.02 {
                return Some(depth);
            }
            depth += gap.clamp(0.04, 2.0);
        }
        None
    }

    pub fn surface(&self, at: Vec3) -> Surface {
        let slope = |axis: Vec3| self.distance(at + axis * 0.06) - self.distance(at - axis * 0.06);
        let normal = Vec3::from(Vec3::AXES.map(slope)).normalize_or(Vec3::Y);
        let (plan, round) = self.plan(at);
        let up = at.y - self.top;
        match self.kind {
            Kind::Pine => return Surface::new(hex(0x2c3a34), normal),
            Kind::Spire(_) if up > 0.0 => {
                let slates = self.blocks(vec2(round * 1.6, up * 1.3));
                return Surface { gloss: 1.0, ..Surface::new(hex(0x444a58) * slates, normal) };
            }
            Kind::Gate if self.gateway(at) < -0.1 && plan < -1.8 => {
                let bars = every(round, 1.1).abs().min(every(at.y, 1.3).abs()) < 0.17;
                let fire = hex(0xff8c38)
                    * (2.0 - at.y * 0.22 - round.abs() * 0.25).max(0.3)
                    * f32::from(!bars);
                return Surface { glow: fire, ..Surface::new(Vec3::ZERO, normal) };
            }
            _ => {}
        }
        let stains = solid_fractal(at * vec3(0.5, 0.05, 0.5), 3, 223) + solid(at * 0.12, 224) * 0.5;
        let stone = hex(0x646268) * self.blocks(vec2(round, up)) * (1.0 + stains * 0.6);
        let wall = Surface::new(stone, normal);
        self.window(round, up).map_or(wall, |glow| Surface { glow, color: stone * 0.1, ..wall })
    }

    /// The tone of coursed masonry.
    fn blocks(&self, at: Vec2) -> f32 {
        let row = (at.y / 0.9).round();
        let x = at.x + row * 0.77;
        let joint = every(at.y, 0.9).abs() > 0.37 || every(x, 1.7).abs() > 0.77;
        let luck = hash(ivec3((x / 1.7).round() as i32, row as i32, self.top as i32), 225);
        if joint { 0.55 } else { 0.75 + 0.55 * luck }
    }

    /// The light in the window at a place on the wall, if there is one. Many are dark.
    fn window(&self, round: f32, up: f32) -> Option<Vec3> {
        let hall = self.half.y > 6.0;
        let pitch = if self.half.y == 0.0 { BAY * 2.0 } else { 3.9 };
        let own = vec2(every(round + 1.95, pitch), -every(up + 8.5, STOREY));
        let id = vec3((round + 1.95) / pitch, (up + 8.5) / STOREY, self.middle.x).round();
        let luck = hash(id.as_ivec3(), 222);
        let outline = match self.kind {
            Kind::Wall | Kind::Bridge => rectangle(own, 0.16, 0.9),
            _ if hall => arch(own, 0.72, 0.7, 2.6),
            _ => arch(own, 0.48, 0.4, 1.6),
        };
        let fits = up < -5.0 && self.top + up > (self.foot + 5.0).max(9.0);
        let mullion = hall && (own.x.abs() < 0.09 || (own.y - 0.4).abs() < 0.09);
        let lit = luck < if hall { 0.55 } else { 0.36 } && !mullion;
        let fire = hex(0xffb850).lerp(hex(0xe85c18), luck * 1.8) * (1.3 + own.y * 0.5);
        (outline < 0.0 && fits && luck < 0.75).then_some(fire * f32::from(lit))
    }
}
