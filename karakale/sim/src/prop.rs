//! Props that play can change: they slide, fall and ride movers. [`crate::breakage`] breaks them.

use karakale_content::{Level, Pose, PropPlan, PropType};
use tilecast_core::{Angle, Pool, Vec2};

use crate::bodies::{Bodies, Body};
use crate::movement::drift;
use crate::physics::{Collider, Nobody, settle};
use crate::terrain::TileMap;
use crate::tick::Tick;
use crate::{Actor, Enemy, Motion, cell_of};

/// A prop comes to rest on a grid of this many steps in a cell, which a snapshot holds exactly.
const REST_STEPS: f32 = 128.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropStatus {
    Whole,
    /// It has no health left, and explodes when its timer runs out.
    Doomed,
    Broken,
    /// It is not placed in this game.
    Absent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    pub status: PropStatus,
    pub motion: Motion,
    /// In cells a second.
    pub velocity: Vec2,
    pub health: f32,
    /// Ticks until it explodes, or until it returns in a match.
    pub timer: u16,
    /// Who last hit or shoved it, and so answers for its blast.
    pub struck_by: Option<Actor>,
}

impl Prop {
    pub(crate) fn new(plan: &PropPlan, kind: &PropType, is_placed: bool) -> Self {
        let position = resting_place(plan.position);
        Self {
            status: if is_placed { PropStatus::Whole } else { PropStatus::Absent },
            motion: Motion::at_rest(Pose { position, height: plan.height, facing: Angle(0) }),
            velocity: Vec2::ZERO,
            health: kind.breakable.as_ref().map_or(0.0, |it| it.health),
            timer: 0,
            struck_by: None,
        }
    }

    /// Whether it is there in one piece.
    pub fn is_standing(&self) -> bool {
        matches!(self.status, PropStatus::Whole | PropStatus::Doomed)
    }

    pub fn is_at_rest(&self) -> bool {
        self.velocity == Vec2::ZERO && !self.motion.airborne
    }

    pub(crate) fn fits(&self, level: &Level) -> bool {
        let is_finite = self.motion.feet().is_finite() && self.velocity.is_finite();
        is_finite && level.map.contains(cell_of(self.motion.position))
    }

    /// It is number `index` among the level's dynamic props.
    pub(crate) fn body(&self, index: u16, kind: &PropType) -> Option<Body> {
        Body::prop(index, kind, self.motion.feet()).filter(|_| self.is_standing())
    }
}

impl Tick<'_> {
    /// Lets shoved props slide and fall, and carries those on movers.
    pub(crate) fn move_props(&mut self, enemies: &mut Pool<Enemy>) {
        for index in 0..self.machinery.props.len() {
            self.machinery.props[index].motion.begin_tick();
            let mut prop = self.machinery.props[index];
            let (kind, terrain) = (self.prop_type(index), self.terrain());
            let is_on_mover =
                self.grid.movers.near(prop.motion.position, kind.radius).next().is_some();
            if prop.is_at_rest() && !is_on_mover {
                continue;
            }
            let collider =
                Collider { prop: Some(index as u16), radius: kind.radius, ..Collider::default() };
            if is_on_mover {
                settle(terrain, &Nobody, collider, &mut prop.motion);
            }
            if !prop.is_at_rest() {
                let body = (&mut prop.motion, &mut prop.velocity);
                drift(terrain, self.bodies, collider, body, Some(self.content.config.gravity));
                if prop.is_at_rest() {
                    prop.motion.position = resting_place(prop.motion.position);
                }
            }
            let is_crushed = is_on_mover && self.is_under_crusher(&prop, kind);
            let has_moved = prop.motion.feet() != self.machinery.props[index].motion.feet();
            self.machinery.props[index] = prop;
            if has_moved {
                self.place_prop(index);
            }
            if is_crushed {
                self.hurt_prop(index, None, f32::MAX, enemies);
            }
        }
    }

    fn is_under_crusher(&self, prop: &Prop, kind: &PropType) -> bool {
        let (terrain, feet) = (self.terrain(), prop.motion.feet());
        let mover = terrain.mover_at(cell_of(prop.motion.position));
        mover.is_some_and(|mover| self.level.movers[usize::from(mover)].damage > 0.0)
            && kind
                .solid_height
                .is_some_and(|height| terrain.gap_at(feet).ceiling < feet.z + height)
    }

    pub(crate) fn place_prop(&mut self, index: usize) {
        let body = self.machinery.props[index].body(index as u16, self.prop_type(index));
        place_prop(self.grid, self.bodies, index as u16, body);
    }
}

/// The nearest such place in the same cell.
fn resting_place(position: Vec2) -> Vec2 {
    let last = position.floor() + 1.0 - 1.0 / REST_STEPS;
    ((position * REST_STEPS + 0.5).floor() / REST_STEPS).min(last)
}

/// Adds, moves or removes a prop in every index that holds props. The dynamic ones are numbered first.
pub(crate) fn place_prop(grid: &mut TileMap, bodies: &mut Bodies, index: u16, body: Option<Body>) {
    let before = bodies.prop(index);
    let place = |body: Option<Body>| body.map(|body| (body.position, body.feet));
    if place(before) != place(body) {
        grid.count_prop(before, -1);
        grid.count_prop(body, 1);
        grid.cover.place_prop(index, body);
        bodies.place_prop(index, body);
    }
}
