//! What a bot does to open a way that is shut: it treads on plates, pulls levers, and shoots
//! targets, crates and cracked walls.
//!
//! It does not work out which of them opens what. Like a player, it tries what it has not yet tried.

use arrayvec::ArrayVec;
use karakale_content::{
    Drive, Hold, Place, SIDES, Switch, SwitchKind, Walkable, Walker, centre_of,
};
use karakale_sim::{EYE_HEIGHT, Player, Prop, TICKS_PER_SECOND, Terrain, World};
use tilecast_core::{IVec2, Vec2, Vec3};

use crate::goal::{Goal, Purpose};
use crate::mark::{Mark, can_blast};
use crate::survey::Survey;

/// It shoots at a thing from no further than this.
const SHOOTING_RANGE: f32 = 10.0;
/// It must see a thing from this far to either side of where it means to stand.
const LEEWAY: f32 = 0.2;
/// It keeps this many times a blast's radius away, if there is room, since blasts set off others.
const BLAST_DISTANCE: f32 = 1.5;
/// How far it stands from a wall that it blasts.
const WALL_BLAST_DISTANCE: f32 = 3.0;
/// A lever that it has turned on gets this long to show its effect, before it is turned off again.
const UNDO_TICKS: u32 = 15 * TICKS_PER_SECOND;
/// The most errands whose tries it counts. It then forgets the oldest.
const MAX_COUNTED: usize = 64;

/// How often a bot has set out on each errand.
#[derive(Default)]
pub(crate) struct Tries {
    counts: ArrayVec<(Purpose, u32), MAX_COUNTED>,
    /// The level's tick at which it last set out on one.
    last_at: u32,
}

impl Tries {
    pub fn add(&mut self, purpose: Purpose, now: u32) {
        let earlier = self.counts.iter().position(|(own, _)| *own == purpose);
        let count = earlier.map_or(0, |index| self.counts.remove(index).1);
        if self.counts.is_full() {
            self.counts.remove(0);
        }
        self.counts.push((purpose, count + 1));
        self.last_at = now;
    }

    pub fn count(&self, purpose: Purpose) -> u32 {
        self.counts.iter().find(|(own, _)| *own == purpose).map_or(0, |(_, count)| *count)
    }
}

/// What a bot needs to know to list its errands.
#[derive(Clone, Copy)]
pub(crate) struct Errands<'a> {
    pub world: &'a World,
    pub me: &'a Player,
    pub survey: &'a Survey,
    pub tries: &'a Tries,
    pub current: Option<Purpose>,
}

impl<'a> Errands<'a> {
    /// Each goal says where to stand. Some may be out of reach.
    pub fn all(self) -> impl Iterator<Item = Goal> + 'a {
        self.floors().chain(self.switches()).chain(self.props()).chain(self.cracked_walls())
    }

    fn terrain(self) -> Terrain<'a> {
        self.world.scene().terrain()
    }

    /// Whether it stands on a plate that is still moving a floor.
    pub fn holds_a_plate(self) -> bool {
        let (level, here) = (self.world.level(), self.terrain().place_at(self.me.motion.feet()));
        let mut movers = level.movers.iter().zip(&self.world.scene().machinery().movers);
        level.plate_at(here.cell, here.layer).is_some_and(|plate| {
            movers.any(|(plan, mover)| {
                matches!(plan.drive, Drive::Follow(when) if when.signal == plate.signal)
                    && !mover.has_arrived(plan)
            })
        })
    }

    /// The tripwires and plates whose signals are off.
    fn floors(self) -> impl Iterator<Item = Goal> + 'a {
        let (level, machinery) = (self.world.level(), self.world.scene().machinery());
        // A level whose signals only spring ambushes keeps no record of them but its gates.
        let is_off = move |signal| match level.sizes.signals {
            0 => (0..).zip(&level.doors).any(|(door, plan)| {
                plan.gate.is_some_and(|gate| gate.awaits == signal)
                    && self.terrain().is_barred(door)
            }),
            _ => !machinery.is_on(signal),
        };
        let wires = level.tripwires.iter().map(|it| (Place::new(it.cell, it.layer), it.signal));
        let plates = level.plates.iter().map(|it| (Place::new(it.cell, it.layer), it.signal));
        let places = wires.chain(plates).filter(move |(_, signal)| is_off(*signal));
        places.map(move |(place, _)| Goal::visit(self.terrain().middle_of(place)))
    }

    fn switches(self) -> impl Iterator<Item = Goal> + 'a {
        let scene = self.world.scene();
        let may_undo = move |cell| {
            self.current == Some(Purpose::Undo(cell))
                || scene.progress().ticks - self.tries.last_at > UNDO_TICKS
        };
        self.world.level().switches.iter().filter_map(move |switch| {
            let Switch { cell, normal, height, kind, signal, hold } = *switch;
            let purpose = match (kind, scene.machinery().is_on(signal)) {
                (SwitchKind::Target, false) => return self.shoot_face(cell, normal, height, false),
                (SwitchKind::Lever, false) => Purpose::Use(cell),
                (SwitchKind::Lever, true) if hold == Hold::Toggle && may_undo(cell) => {
                    Purpose::Undo(cell)
                }
                _ => return None,
            };
            let front = self.terrain().place_at(centre_of(cell + normal).extend(height));
            Some(Goal { purpose, place: self.terrain().middle_of(front) })
        })
    }

    /// The props that send a signal or drop a key as they break, or that stand in the way.
    fn props(self) -> impl Iterator<Item = Goal> + 'a {
        let config = &self.world.content().config;
        let props =
            self.world.level().dynamic_props.iter().zip(&self.world.scene().machinery().props);
        props.filter(|(_, prop)| prop.is_standing()).filter_map(move |(plan, prop)| {
            let kind = &config.props[plan.kind];
            let breakable = kind.breakable.as_ref()?;
            let blast =
                breakable.blast.map_or(0.0, |blast| config.projectiles[blast].splash_radius);
            let is_wanted = plan.signal.is_some()
                || breakable.drops.iter().any(|drop| config.pickups[drop.pickup].key.is_some())
                || self.is_in_the_way(prop)
                || self.is_by_a_cracked_wall(prop.motion.position, blast);
            let point = prop.motion.feet() + Vec3::Z * (kind.solid_height? / 2.0);
            let mark = is_wanted.then_some(Mark { point, needs_blast: false })?;
            self.shoot(mark, kind.radius, blast * BLAST_DISTANCE, |_| true)
        })
    }

    /// Whether a prop stands between a place that the bot can get to and one that it cannot.
    fn is_in_the_way(self, prop: &Prop) -> bool {
        let (terrain, own) = (self.terrain(), self.terrain().place_at(prop.motion.feet()));
        let (mut has_near_side, mut has_far_side) = (false, false);
        for side in SIDES {
            Walker::with_keys(self.me.keys).each_step(&terrain, own, side, |next| {
                let is_reached = self.survey.steps(next).is_some();
                has_near_side |= is_reached;
                has_far_side |= !is_reached;
            });
        }
        has_near_side && has_far_side
    }

    fn is_by_a_cracked_wall(self, point: Vec2, blast_radius: f32) -> bool {
        self.cracked_cells().any(|cell| centre_of(cell).distance(point) < blast_radius)
    }

    fn cracked_cells(self) -> impl Iterator<Item = IVec2> + 'a {
        let movers = self.world.level().movers.iter().zip(&self.world.scene().machinery().movers);
        let whole = movers
            .filter(|(plan, mover)| matches!(plan.drive, Drive::Blast(_)) && !mover.is_outbound);
        whole.flat_map(|(plan, _)| &plan.cells).map(|part| part.cell)
    }

    fn cracked_walls(self) -> impl Iterator<Item = Goal> + 'a {
        let is_armed = can_blast(&self.world.content().config, self.me);
        self.cracked_cells().filter(move |_| is_armed).filter_map(move |cell| {
            SIDES.into_iter().find_map(|normal| {
                let front = Place::ground(cell + normal);
                self.survey.steps(front)?;
                self.shoot_face(cell, normal, self.terrain().middle_of(front).z + EYE_HEIGHT, true)
            })
        })
    }

    fn shoot_face(
        self,
        wall: IVec2,
        normal: IVec2,
        height: f32,
        needs_blast: bool,
    ) -> Option<Goal> {
        let normal = normal.as_vec2();
        let mark = Mark { point: (centre_of(wall) + normal * 0.5).extend(height), needs_blast };
        let keep_away = if needs_blast { WALL_BLAST_DISTANCE } else { 0.0 };
        // From far to one side, the face is too narrow to hit.
        self.shoot(mark, 0.0, keep_away, |way| way.dot(normal) < -0.3)
    }

    /// A goal that is to shoot an enemy from wherever it can be seen.
    pub fn snipe(self, feet: Vec3) -> Option<Goal> {
        self.shoot(
            Mark { point: feet + Vec3::Z * EYE_HEIGHT, needs_blast: false },
            0.0,
            0.0,
            |_| true,
        )
    }

    /// Finds the nearest place from which to hit a mark of some `radius`: at least `keep_away` from
    /// it, or else as far as there is room. The level direction of the shot must `suit`.
    fn shoot(
        self,
        mark: Mark,
        radius: f32,
        keep_away: f32,
        suits: impl Fn(Vec2) -> bool,
    ) -> Option<Goal> {
        let terrain = self.terrain();
        let distance_of = |place: Place| place.centre().distance(mark.point.truncate());
        let has_a_shot = |place: &Place| {
            let eye = terrain.middle_of(*place) + Vec3::Z * EYE_HEIGHT;
            let (way, distance) = (mark.point - eye).truncate().normalize_and_length();
            let surface = mark.point - (way * (radius + 0.05)).extend(0.0);
            let sees_from =
                |aside: f32| terrain.sees(eye + (way.perp() * aside).extend(0.0), surface);
            (mark.point.z - eye.z).abs() <= distance
                && suits(way)
                && !terrain.is_harmful(*place)
                && terrain.link(*place).is_none()
                && [-LEEWAY, LEEWAY].into_iter().all(sees_from)
        };
        let near = self.survey.reached().filter(|place| distance_of(*place) < SHOOTING_RANGE);
        let stands = near.filter(has_a_shot);
        let is_best =
            |place: &Place| distance_of(*place) >= keep_away && self.survey.has_way_back(*place);
        let stand = stands
            .clone()
            .find(is_best)
            .or_else(|| stands.max_by(|a, b| distance_of(*a).total_cmp(&distance_of(*b))))?;
        Some(Goal { purpose: Purpose::Shoot(mark), place: terrain.middle_of(stand) })
    }
}
