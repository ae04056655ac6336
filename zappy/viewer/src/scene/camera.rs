//! The orbit camera, and the projection that it gives.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::{Pos2, Rect, pos2};
use glam::camera::rh::{proj::directx::perspective, view::look_at_mat4};
use glam::{Mat4, Vec2, Vec3, vec2, vec3};

use tilecast_core::{lerp, wrapped_delta};

use super::Surface;

const FIELD_OF_VIEW: f32 = 45f32.to_radians();
/// Nothing is drawn nearer than this share of the way to the camera's target.
const NEAR: f32 = 0.04;
const MIN_RADIUS: f32 = 1.0;
const MIN_HEIGHT: f32 = 1.0;
const MAX_PITCH: f32 = 1.52;
/// From a little east of south, so that north is up and x runs to the right.
const HOME_ANGLE: f32 = FRAC_PI_2 - 0.09;
/// In a wide viewport and in a square one, which has room for a steeper view.
const HOME_PITCHES: [f32; 2] = [0.8, 0.98];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub target: Vec3,
    pub angle: f32,
    pub radius: f32,
    /// Above the target.
    pub height: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self::home(Vec3::ZERO, 16.0, HOME_PITCHES[0])
    }
}

impl Camera {
    fn home(target: Vec3, distance: f32, pitch: f32) -> Self {
        let (height, radius) = pitch.sin_cos();
        Self { target, angle: HOME_ANGLE, radius: radius * distance, height: height * distance }
    }

    /// The nearest home view that shows all of `surface` in `viewport`, clear of a card that covers
    /// `covered` points on its left.
    pub fn fitted(surface: &Surface, viewport: Rect, covered: f32) -> Self {
        // Panels can squeeze it to nothing.
        let viewport =
            Rect::from_min_size(viewport.min, viewport.size().max(egui::Vec2::splat(64.0)));
        let outline = surface.outline();
        let free = viewport.with_min_x(viewport.left() + covered.min(viewport.width() / 2.0));
        let room = free.shrink2(free.size() * egui::vec2(0.02, 0.095));
        // The cliff under a flat map needs more room than the trees behind it.
        let room = room.translate(egui::vec2(0.0, -0.015 * free.height() * (1.0 - surface.bend)));
        let squareness = (3.0 - 2.0 * free.aspect_ratio()).clamp(0.0, 1.0);
        let pitch = lerp(HOME_PITCHES[0], HOME_PITCHES[1], squareness);
        let mut camera = Self::home(Vec3::ZERO, surface.extent().max_element() * 3.0, pitch);
        for _ in 0..16 {
            let view = camera.view(viewport);
            let points = outline.iter().filter_map(|point| view.project(*point));
            let seen = Rect::from_points(&points.map(|(at, _)| at).collect::<Vec<_>>());
            if !seen.is_finite() {
                break;
            }
            camera.pan(&view, (room.center() - seen.center()) * 0.7);
            let excess = (seen.size() / room.size()).max_elem();
            camera =
                Self::home(camera.target, (camera.distance() * excess.powf(0.7)).max(4.0), pitch);
        }
        camera
    }

    pub fn distance(&self) -> f32 {
        self.radius.hypot(self.height)
    }

    pub fn eye(&self) -> Vec3 {
        let (sin, cos) = self.angle.sin_cos();
        self.target + vec3(cos * self.radius, self.height, sin * self.radius)
    }

    /// Turns round the target, and tilts towards the view from above. Both are in radians.
    pub fn orbit(&mut self, turn: f32, tilt: f32) {
        self.angle = (self.angle + turn).rem_euclid(TAU);
        let pitch = (self.height.atan2(self.radius) + tilt).clamp(-MAX_PITCH, MAX_PITCH);
        (self.radius, self.height) = (Vec2::from_angle(pitch) * self.distance()).into();
    }

    pub fn zoom(&mut self, factor: f32) {
        let factor = factor.max(2.5 / self.distance()).min(4.0);
        (self.radius, self.height) = (self.radius * factor, self.height * factor);
    }

    /// Drags the ground by this many points on the screen.
    pub fn pan(&mut self, view: &View, by: egui::Vec2) {
        let per_point = self.distance() / view.focal;
        let foreshortening = (self.height / self.distance()).max(0.3);
        let ahead = Vec3::Y.cross(view.right);
        self.target += (ahead * by.y / foreshortening - view.right * by.x) * per_point;
    }

    /// Turns to face ground whose way up is `up`.
    pub fn look_down(&mut self, up: Vec3) {
        let level = up.with_y(0.0).length();
        let turn = if level > 0.3 { up.z.atan2(up.x) - self.angle } else { 0.0 };
        self.orbit(turn, up.y.atan2(level).clamp(-1.1, 1.1) - self.height.atan2(self.radius));
    }

    /// Keeps the camera within sight of a map `span` tiles across, and above it unless it has an
    /// underside to see.
    pub fn clamp(&mut self, span: f32, underside: bool) {
        let farthest = span * 5.0 + 10.0;
        self.zoom((farthest / self.distance()).min(1.0));
        self.radius = self.radius.max(MIN_RADIUS);
        if !underside {
            self.height = self.height.max(MIN_HEIGHT);
        }
        self.target = self.target.clamp_length_max(span);
    }

    /// `share` of the way to `other`.
    pub fn ease_to(&mut self, other: &Self, share: f32) {
        self.target = self.target.lerp(other.target, share);
        self.angle = other.angle - wrapped_delta(self.angle, other.angle, TAU) * (1.0 - share);
        self.radius = lerp(other.radius, self.radius, 1.0 - share);
        self.height = lerp(other.height, self.height, 1.0 - share);
    }

    pub fn view(&self, viewport: Rect) -> View {
        let size = vec2(viewport.width(), viewport.height()).max(Vec2::ONE);
        let (eye, distance) = (self.eye(), self.distance());
        let forward = (self.target - eye) / distance;
        let right = forward.cross(Vec3::Y).normalize();
        let lens =
            perspective(FIELD_OF_VIEW, size.x / size.y, distance * NEAR, distance * 4.0 + 6000.0);
        View {
            matrix: lens * look_at_mat4(eye, self.target, Vec3::Y),
            eye,
            forward,
            right,
            up: right.cross(forward),
            focal: size.y / 2.0 / (FIELD_OF_VIEW / 2.0).tan(),
            near: distance * NEAR,
            viewport,
        }
    }
}

/// What the camera sees in one frame. Screen places are in egui's points.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub matrix: Mat4,
    pub eye: Vec3,
    pub forward: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    /// The size in points of one unit at a depth of one.
    pub focal: f32,
    /// The least depth that is drawn.
    pub near: f32,
    pub viewport: Rect,
}

impl View {
    /// Where a point is on the screen, and how many points a unit covers there. `None` behind the
    /// camera.
    pub fn project(&self, point: Vec3) -> Option<(Pos2, f32)> {
        let offset = point - self.eye;
        let depth = offset.dot(self.forward);
        let (centre, scale) = (self.viewport.center(), self.focal / depth);
        let at =
            pos2(centre.x + offset.dot(self.right) * scale, centre.y - offset.dot(self.up) * scale);
        (depth > 0.05).then_some((at, scale))
    }

    /// As [`Self::project`], but only if something `radius` units round the point could be seen.
    pub fn sees(&self, point: Vec3, radius: f32) -> Option<(Pos2, f32)> {
        self.project(point)
            .filter(|(at, scale)| self.viewport.expand(radius * scale + 16.0).contains(*at))
    }

    /// The direction from the eye through a place on the screen.
    pub fn ray(&self, at: Pos2) -> Vec3 {
        let offset = (at - self.viewport.center()) / self.focal;
        (self.forward + self.right * offset.x - self.up * offset.y).normalize()
    }
}

#[cfg(test)]
mod tests {
    use zappy_protocol::Size;

    use super::*;

    #[test]
    fn the_fitted_camera_shows_the_whole_map_and_little_else() {
        for (width, height) in [(10, 10), (42, 10), (10, 42), (1000, 1000), (2048, 3)] {
            for (bend, window) in
                [(0.0, (540.0, 500.0)), (1.0, (1600.0, 900.0)), (0.0, (300.0, 900.0))]
            {
                let surface = Surface { size: Size { width, height }, bend };
                let viewport = Rect::from_min_size(pos2(5.0, 30.0), window.into());
                let view = Camera::fitted(&surface, viewport, 0.0).view(viewport);
                let points: Vec<_> =
                    surface.outline().iter().map(|at| view.project(*at).unwrap().0).collect();
                let seen = Rect::from_points(&points);
                let filled = (seen.size() / viewport.size()).max_elem();
                assert!(
                    viewport.contains_rect(seen) && filled > 0.8,
                    "{surface:?} {window:?}: {seen}"
                );
            }
        }
    }

    #[test]
    fn the_matrix_and_the_projection_agree() {
        let view = Camera::default().view(Rect::from_min_size(Pos2::ZERO, (200.0, 100.0).into()));
        let point = vec3(2.0, 1.0, -3.0);
        let (clip, (at, _)) = (view.matrix.project_point3(point), view.project(point).unwrap());
        assert!(at.distance(pos2(100.0 + clip.x * 100.0, 50.0 - clip.y * 50.0)) < 0.01);
        assert!(view.ray(at).distance((point - view.eye).normalize()) < 1e-4);
    }
}
