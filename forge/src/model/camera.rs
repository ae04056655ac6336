//! Where a model is seen from. In view space the eye looks along -z, with +x to the right.

use glam::{Affine3A, Vec2, Vec3A, Vec3Swizzles};

use super::{Area, Joint, Lighting};

/// Parts that reach nearer than this to the eye are cut off.
const NEAR: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Camera {
    pub(super) to_view: Affine3A,
    /// Pixels to a unit of length, at the subject's distance.
    pub(super) scale: f32,
    /// The subject's distance, if the view has perspective.
    distance: Option<f32>,
    pub(super) window: Area,
    /// Along each edge of a pixel.
    pub(super) samples: i32,
    pub(super) exposure: f32,
    pub(super) lighting: Lighting,
}

impl Camera {
    /// A view without perspective, anchored at the model's origin. The camera goes `around`
    /// degrees from the model's front towards its left, and looks down from `above` degrees.
    pub fn orbit(around: f32, above: f32, pixels_per_unit: f32) -> Self {
        Self {
            to_view: Joint::ROOT.pitch(above).yaw(-around).0,
            scale: pixels_per_unit,
            distance: None,
            window: Area::square(4096),
            samples: 2,
            exposure: 1.0,
            lighting: Lighting::DAY,
        }
    }

    /// A view from the model's origin along +z, anchored at the vanishing point. Only `window` is
    /// drawn, and surface detail is sized for things `distance` away.
    pub fn eye(focal_pixels: f32, distance: f32, window: Area) -> Self {
        let flat = Self::orbit(180.0, 0.0, focal_pixels / distance);
        Self { distance: Some(distance), window, ..flat }
    }

    /// Takes `samples` squared samples for each pixel, rather than four.
    pub fn sampled(self, samples: i32) -> Self {
        Self { samples, ..self }
    }

    /// Multiplies the light on all that does not glow.
    pub fn exposed(self, exposure: f32) -> Self {
        Self { exposure, ..self }
    }

    pub fn lit(self, lighting: Lighting) -> Self {
        Self { lighting, ..self }
    }

    /// Where a point of the model appears, in pixels from the anchor.
    pub fn locate(&self, point: Vec3A) -> Vec2 {
        self.project(self.to_view.transform_point3a(point))
    }

    /// Whether a point of the model is nearer to the eye than its origin is.
    pub fn is_in_front(&self, point: Vec3A) -> bool {
        self.to_view.transform_point3a(point).z > 0.0
    }

    pub(super) fn project(&self, seen: Vec3A) -> Vec2 {
        seen.xy() * self.scale * self.distance.map_or(1.0, |far| far / (-seen.z).max(NEAR))
    }

    /// The origin and direction of the ray through a place in the picture, and how far along it
    /// things begin to show.
    pub(super) fn ray(&self, place: Vec2) -> (Vec3A, Vec3A, f32) {
        let across = Vec3A::from((place / self.scale, 0.0));
        match self.distance {
            Some(distance) => (Vec3A::ZERO, across.with_z(-distance).normalize(), NEAR),
            None => (across, Vec3A::NEG_Z, f32::MIN),
        }
    }

    /// The same view with a pixel for each sample.
    pub(super) fn magnified(&self) -> Self {
        let [left, right, bottom, top] =
            [self.window.left, self.window.right, self.window.bottom, self.window.top]
                .map(|edge| edge * self.samples);
        let window = Area { left, right, bottom, top };
        Self { scale: self.scale * self.samples as f32, window, samples: 1, ..*self }
    }
}
