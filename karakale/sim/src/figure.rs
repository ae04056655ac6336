//! Where a shot meets a figure: its mask, and its head, body and legs.

use karakale_content::{Figure, HitZones, Mask, Stance};
use tilecast_core::{Clip, Vec3};

use crate::{Aim, Motion, figure_side, right_of};

/// Above the feet. Shots leave from here.
pub const EYE_HEIGHT: f32 = 0.5;
/// From the killing blow to the last frame of the fall.
pub const DYING_SECONDS: f32 = 0.8;

/// A shot that arrives within this of eye height counts as level.
const LEVEL_BAND: f32 = 0.08;
/// A level shot that passes over a short figure tries again at this share of its height.
const CHEST_SHARE: f32 = 0.62;
const MASK_SIDE: f32 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Head,
    Body,
    Legs,
}

impl Zone {
    /// The zone at a share of a figure's standing height.
    fn at(share: f32, zones: HitZones) -> Self {
        if zones.head_share > 0.0 && share >= 1.0 - zones.head_share {
            Self::Head
        } else if share < zones.leg_share {
            Self::Legs
        } else {
            Self::Body
        }
    }

    pub(crate) fn multiplier(self, zones: HitZones) -> f32 {
        match self {
            Self::Head => zones.head_damage,
            Self::Body => 1.0,
            Self::Legs => zones.leg_damage,
        }
    }
}

/// How far through its walk a figure is, if it repeats every `cycle` cells.
pub(crate) fn walk_phase(walked: f32, cycle: f32) -> f32 {
    let cycles = walked / cycle;
    cycles - (cycles as u32) as f32
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FigureHit {
    pub distance: f32,
    pub height: f32,
    pub zone: Zone,
}

/// All that decides whether a shot hits someone. It need not be how they stand now.
pub(crate) struct Silhouette<'a> {
    pub figure: &'a Figure,
    pub mask: &'a Mask,
    pub motion: &'a Motion,
    pub stance: (Stance, f32),
}

impl Silhouette<'_> {
    pub fn stands(&self) -> f32 {
        self.mask.stands * self.figure.mask_scale
    }

    /// Tests a shot against the mask, stood square to the shot as the shooter sees it drawn.
    pub fn hit_by(&self, aim: &Aim, reach: f32) -> Option<FigureHit> {
        let offset = self.motion.position - aim.origin;
        let distance = offset.dot(aim.direction);
        let width = self.mask.width * self.figure.mask_scale;
        let across = 0.5 - offset.dot(right_of(aim.direction)) / width;
        if !(0.0..reach).contains(&distance) || !(0.0..1.0).contains(&across) {
            return None;
        }

        let (stance, phase) = self.stance;
        let clip = &self.mask.clips[stance as usize];
        let side = figure_side(self.motion.position, self.motion.facing, aim.origin);
        let frame = Clip::frame_at_phase(clip.frames, phase);
        let rows = clip.bits.get((side % clip.sides.max(1) * clip.frames + frame) as usize)?;
        let is_solid = |height: f32| {
            let down = 1.0 - height / (self.mask.height * self.figure.mask_scale);
            let row = rows.get((down * MASK_SIDE) as usize).filter(|_| down >= 0.0);
            row.is_some_and(|row| row << ((across * MASK_SIDE) as u32).min(31) >> 31 == 1)
        };

        let feet = self.motion.height;
        let height = aim.height_at(distance) - feet;
        let is_level = (height - EYE_HEIGHT).abs() <= LEVEL_BAND;
        let chest = self.stands() * CHEST_SHARE;
        if is_solid(height) {
            let zone = Zone::at(height / self.stands(), self.figure.zones);
            let zone = if is_level && zone == Zone::Legs { Zone::Body } else { zone };
            Some(FigureHit { distance, height: feet + height, zone })
        } else if is_level && self.stands() < EYE_HEIGHT + 2.0 * LEVEL_BAND && is_solid(chest) {
            Some(FigureHit { distance, height: feet + chest, zone: Zone::Body })
        } else {
            None
        }
    }
}

/// A player's shape to another's shots. It is the same in every stance and from every side, so
/// that a hit never depends on a frame of animation that the shooter did not see.
pub(crate) struct Board {
    pub feet: Vec3,
    pub width: f32,
    pub stands: f32,
    pub zones: HitZones,
}

impl Board {
    pub fn hit_by(&self, aim: &Aim, reach: f32) -> Option<FigureHit> {
        let offset = self.feet.truncate() - aim.origin;
        let distance = offset.dot(aim.direction);
        let height = aim.height_at(distance) - self.feet.z;
        let is_hit = (0.0..reach).contains(&distance)
            && offset.perp_dot(aim.direction).abs() <= self.width / 2.0
            && (0.0..=self.stands.max(EYE_HEIGHT + LEVEL_BAND)).contains(&height);
        let zone = Zone::at(height / self.stands, self.zones);
        is_hit.then_some(FigureHit { distance, height: self.feet.z + height, zone })
    }
}
