//! How a sound somewhere in the level reaches the listener's ears.

use karakale_content::{LevelSizes, Pose};
use karakale_sim::{EYE_HEIGHT, Flood, Terrain, right_of};
use tilecast_core::{Vec2, Vec3};
use tilecast_platform::audio::Placement;

/// Sounds are at full volume within the first distance, and silent past the second.
const NEAR: f32 = 2.0;
const FAR: f32 = 24.0;
/// Gain and cutoff in hertz.
const ROUND_CORNERS: (f32, f32) = (0.8, 3000.0);
const THROUGH_WALLS: (f32, f32) = (0.45, 600.0);
/// The head dulls what is straight behind it to this cutoff, which tells front from rear.
const BEHIND_HERTZ: f32 = 3500.0;
/// How much of a sound at one side is taken from the other ear.
const SEPARATION: f32 = 0.85;

pub struct Ears {
    pose: Pose,
    /// The ways that sound can come by.
    flood: Flood,
}

impl Ears {
    pub fn new(sizes: LevelSizes) -> Self {
        Self {
            pose: Pose { position: Vec2::ZERO, height: 0.0, facing: Default::default() },
            flood: Flood::new(sizes),
        }
    }

    pub fn move_to(&mut self, terrain: Terrain, pose: Pose) {
        self.pose = pose;
        self.flood.spread_sound(terrain, pose.position.extend(pose.height), FAR);
    }

    /// The side of a door or wall, whose middle is at `centre`, that faces the listener.
    pub fn near_side(&self, centre: Vec3) -> Vec3 {
        centre.move_towards(self.point(), 0.75)
    }

    fn point(&self) -> Vec3 {
        self.pose.position.extend(self.pose.height + EYE_HEIGHT)
    }

    /// `None` if it is too far away to hear.
    pub fn hear(&self, terrain: Terrain, source: Vec3) -> Option<Placement> {
        self.locate(terrain, source).map(|(placement, _)| placement)
    }

    /// Like [`Self::hear`], with where on the map it seems to come from.
    pub fn locate(&self, terrain: Terrain, source: Vec3) -> Option<(Placement, Vec2)> {
        let (listener, ahead) = (self.point(), self.pose.facing.direction());
        let place = terrain.place_at(source);
        let straight = listener.distance(source);
        let (seems_at, distance, (gain, cutoff)) = if straight >= FAR {
            return None;
        } else if terrain.sees(listener, source) {
            (source, straight, (1.0, Placement::CLEAR_HERTZ))
        } else if let Some(steps) = self.flood.steps(place) {
            // It seems to come from the opening that it comes through.
            let way = self.flood.way_back(place);
            let opening = way
                .map(|place| terrain.middle_of(place) + Vec3::Z * EYE_HEIGHT)
                .find(|it| terrain.sees(listener, *it));
            (opening.unwrap_or(source), straight.max(steps as f32 * 0.8), ROUND_CORNERS)
        } else {
            (source, straight, THROUGH_WALLS)
        };
        let gain = gain * ((FAR - distance) / (FAR - NEAR)).clamp(0.0, 1.0).powi(2);
        // What is very near surrounds the listener.
        let towards = (seems_at - listener).clamp_length_max(1.0).truncate();
        let (side, behind) =
            (towards.dot(right_of(ahead)) * SEPARATION, (-towards.dot(ahead)).max(0.0));
        let past_head =
            Placement::CLEAR_HERTZ * (BEHIND_HERTZ / Placement::CLEAR_HERTZ).powf(behind);
        let placement = Placement {
            gains: [1.0 - side, 1.0 + side].map(|share| gain * share.sqrt()),
            cutoff_hertz: cutoff.min(past_head),
        };
        Some((placement, seems_at.truncate()))
    }
}
