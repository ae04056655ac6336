//! Straight lines through the level in three dimensions: shots and sight.

use karakale_content::{GratePlan, Heights, Stairs};
use tilecast_core::{IVec2, Vec2, Vec3};

use crate::bodies::Body;
use crate::ray::{Crossing, Ray};
use crate::{RayHit, Surface, Terrain, cell_of, centre_of};

/// The line of a shot. Distances along it are measured on the map, and leave out its rise.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub origin: Vec2,
    pub height: f32,
    /// Of length 1.
    pub direction: Vec2,
    /// Rise per cell.
    pub slope: f32,
}

impl Aim {
    pub fn new(from: Vec3, direction: Vec2, slope: f32) -> Self {
        Self { origin: from.truncate(), height: from.z, direction, slope }
    }

    pub fn start(&self) -> Vec3 {
        self.origin.extend(self.height)
    }

    pub fn point_at(&self, distance: f32) -> Vec2 {
        self.origin + self.direction * distance
    }

    pub fn height_at(&self, distance: f32) -> f32 {
        self.height + self.slope * distance
    }

    /// The stretch of the line that lies between two heights.
    #[inline]
    fn between(&self, low: f32, high: f32) -> Stretch {
        let to = |height: f32| (height - self.height) / self.slope;
        if self.slope > 0.0 {
            Stretch { start: to(low), end: to(high) }
        } else if self.slope < 0.0 {
            Stretch { start: to(high), end: to(low) }
        } else if (low..=high).contains(&self.height) {
            Stretch::ALL
        } else {
            Stretch::NONE
        }
    }
}

/// From one distance along a line to another.
#[derive(Clone, Copy)]
struct Stretch {
    start: f32,
    end: f32,
}

impl Stretch {
    const ALL: Self = Self { start: f32::NEG_INFINITY, end: f32::INFINITY };
    const NONE: Self = Self { start: f32::INFINITY, end: f32::NEG_INFINITY };

    fn contains(self, distance: f32) -> bool {
        (self.start..=self.end).contains(&distance)
    }
}

/// What stops a shot that hits nobody. Props and grates are named by their place in the level's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// Any upright face: of a wall, a ledge, a slab, a stair, a door or a push-wall.
    Wall(RayHit),
    Floor,
    Ceiling,
    Grate(u16),
    Prop(u16),
    /// It left the level, upwards or over the outer wall.
    Sky,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShotEnd {
    pub distance: f32,
    /// `None` if the shot ran out of range.
    pub obstacle: Option<Obstacle>,
}

impl ShotEnd {
    fn at(distance: f32, obstacle: Obstacle) -> Self {
        Self { distance, obstacle: Some(obstacle) }
    }
}

/// A tie goes to the first.
#[inline]
fn nearer(first: Option<ShotEnd>, second: Option<ShotEnd>) -> Option<ShotEnd> {
    match (first, second) {
        (Some(one), Some(other)) if other.distance < one.distance => second,
        _ => first.or(second),
    }
}

impl Terrain<'_> {
    /// Follows a shot to the first thing within `range` that stops it. Characters are not in its way.
    pub fn shoot(&self, aim: &Aim, range: f32) -> ShotEnd {
        self.follow(aim, range, true)
    }

    /// Like [`Self::shoot`], but props and grates stop nothing.
    pub fn shoot_past_cover(&self, aim: &Aim, range: f32) -> ShotEnd {
        self.follow(aim, range, false)
    }

    #[inline]
    fn follow(&self, aim: &Aim, range: f32, meets_cover: bool) -> ShotEnd {
        if !self.is_over_map(aim.origin) {
            return ShotEnd::at(0.0, Obstacle::Sky);
        }
        let headroom = (self.grid.sky - aim.height).max(0.0);
        let to_sky = if aim.slope > 0.0 { headroom / aim.slope } else { f32::INFINITY };
        let (ray, reach) = (Ray::new(aim.origin, aim.direction), range.min(to_sky));
        for crossing in ray.crossings(reach) {
            if !self.grid.tiles.contains(crossing.cell) {
                return ShotEnd::at(crossing.entry, Obstacle::Sky);
            }
            let mut end = self.meet_cell(aim, &ray, crossing);
            if meets_cover && self.grid.cover.is_in(crossing.cell) {
                end = nearer(end, self.meet_cover(aim, &ray, crossing));
            }
            if let Some(end) = end.filter(|end| end.distance <= reach) {
                return end;
            }
        }
        if to_sky <= range {
            ShotEnd::at(to_sky, Obstacle::Sky)
        } else {
            ShotEnd { distance: range, obstacle: None }
        }
    }

    /// Whether a shot from one point would get to the other. A prop hides no point that is inside it.
    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        // The direction is the whole way, so the other point is at distance 1.
        let way = to - from;
        match self.shoot(&Aim::new(from, way.truncate(), way.z), 1.0).obstacle {
            None | Some(Obstacle::Sky) => true,
            Some(Obstacle::Prop(prop)) => self.grid.cover.prop_holds(prop, to),
            Some(_) => false,
        }
    }

    /// The floor under a point and the ceiling over it, whether or not bodies can stand there.
    pub fn gap_at(&self, point: Vec3) -> Gap {
        let cell = cell_of(point.truncate());
        let heights = self.heights(cell);
        if point.z > heights.underside || (heights.has_top && point.z >= heights.top) {
            Gap { floor: heights.top, ceiling: f32::INFINITY }
        } else {
            let floor = heights.ground_at(point.truncate() - cell.as_vec2());
            Gap { floor, ceiling: heights.underside }
        }
    }

    /// Where a shot meets the ground, the slab, the door or the push-wall of a cell.
    #[inline]
    pub(crate) fn meet_cell(&self, aim: &Aim, ray: &Ray, crossing: Crossing) -> Option<ShotEnd> {
        let heights = self.heights(crossing.cell);
        let fitting = self
            .meet_fitting(ray, crossing)
            .and_then(|hit| self.pass_fitting(aim, crossing, &heights, hit));
        let mut ground = self.meet_solid(aim, ray, crossing, f32::NEG_INFINITY, heights.ground);
        if let Some(stairs) = heights.stairs {
            ground = nearer(self.meet_stairs(aim, ray, crossing, heights.ground, stairs), ground);
        }
        let slab = if heights.has_slab() {
            self.meet_solid(aim, ray, crossing, heights.underside, heights.top)
        } else {
            None
        };
        nearer(nearer(fitting, ground), slab)
    }

    /// Where a shot meets something that fills a crossing between two heights.
    #[inline]
    fn meet_solid(
        &self,
        aim: &Aim,
        ray: &Ray,
        crossing: Crossing,
        low: f32,
        high: f32,
    ) -> Option<ShotEnd> {
        let inside = aim.between(low, high);
        if inside.start >= crossing.exit || inside.end < crossing.entry {
            None
        } else if inside.start < crossing.entry {
            Some(ShotEnd::at(crossing.entry, Obstacle::Wall(ray.face(crossing))))
        } else if aim.slope < 0.0 {
            Some(ShotEnd::at(inside.start, Obstacle::Floor))
        } else {
            Some(ShotEnd::at(inside.start, Obstacle::Ceiling))
        }
    }

    /// Each tread is a block that reaches from its riser to the head of the stairs.
    fn meet_stairs(
        &self,
        aim: &Aim,
        ray: &Ray,
        crossing: Crossing,
        foot: f32,
        stairs: Stairs,
    ) -> Option<ShotEnd> {
        let up = stairs.up.step().as_vec2();
        let start = (aim.origin - centre_of(crossing.cell)).dot(up) + 0.5;
        let climb = aim.direction.dot(up);
        let meet_tread = |tread: u8| {
            let ahead = f32::from(tread) / f32::from(stairs.steps) - start;
            let (mut over, to_riser) = (crossing, ahead / climb);
            if tread == 0 {
                // It covers the whole cell.
            } else if climb > 0.0 && to_riser > crossing.entry {
                over.entry = to_riser;
                over.axis = usize::from(up.x == 0.0);
            } else if climb < 0.0 {
                over.exit = over.exit.min(to_riser);
            } else if climb == 0.0 && ahead > 0.0 {
                return None;
            }
            let height = foot + stairs.tread_height(tread);
            self.meet_solid(aim, ray, over, f32::NEG_INFINITY, height)
                .filter(|_| over.entry < over.exit)
        };
        (0..stairs.steps).map(meet_tread).fold(None, nearer)
    }

    /// `hit` is where the shot passes a door's panel or a push-wall as the map shows them.
    fn pass_fitting(
        &self,
        aim: &Aim,
        crossing: Crossing,
        heights: &Heights,
        hit: RayHit,
    ) -> Option<ShotEnd> {
        let beside = aim.between(heights.ground, heights.opening_head());
        if beside.contains(hit.distance) {
            return Some(ShotEnd::at(hit.distance, Obstacle::Wall(hit)));
        }
        // It may come down on top of a push-wall.
        let Surface::PushWall(secret) = hit.surface else { return None };
        let plan = self.grid.secrets[usize::from(secret)];
        let centre = centre_of(plan.cell) + self.shift(hit.surface, 1.0);
        let lands = aim.slope < 0.0
            && (hit.distance..crossing.exit).contains(&beside.start)
            && (aim.point_at(beside.start) - centre).abs().max_element() <= 0.5;
        lands.then(|| ShotEnd::at(beside.start, Obstacle::Floor))
    }

    fn meet_cover(&self, aim: &Aim, ray: &Ray, crossing: Crossing) -> Option<ShotEnd> {
        let mut end = self.grid.cover.grate_in(crossing.cell).and_then(|(index, grate)| {
            Some(ShotEnd::at(meet_grate(aim, ray, crossing, grate)?, Obstacle::Grate(index)))
        });
        self.grid.cover.props_near(crossing.cell, |index, body| {
            let distance = meet_prop(aim, body).filter(|distance| *distance <= crossing.exit);
            end = nearer(end, distance.map(|it| ShotEnd::at(it, Obstacle::Prop(index))));
        });
        end
    }

    /// The grate that stands in a cell.
    pub fn grate_in(&self, cell: IVec2) -> Option<&GratePlan> {
        self.grid.cover.grate_in(cell).map(|(_, grate)| grate)
    }
}

/// The free heights over some part of the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    pub floor: f32,
    /// It is infinite under open sky.
    pub ceiling: f32,
}

fn meet_grate(aim: &Aim, ray: &Ray, crossing: Crossing, grate: &GratePlan) -> Option<f32> {
    let (distance, across) = ray.meet_panel(crossing, usize::from(grate.passage.x == 0))?;
    let height = aim.height_at(distance);
    let is_solid = (grate.foot..grate.head).contains(&height)
        && grate.mask.is_solid(across, height - grate.foot);
    is_solid.then_some(distance)
}

/// A prop is an upright cylinder. A shot that starts inside one leaves it freely.
fn meet_prop(aim: &Aim, prop: &Body) -> Option<f32> {
    let (offset, scale) = (prop.position - aim.origin, aim.direction.length_squared());
    let over = if scale > 0.0 {
        let nearest = offset.dot(aim.direction) / scale;
        let aside = (aim.direction * nearest - offset).length_squared();
        let depth = Some(prop.radius * prop.radius - aside).filter(|depth| *depth > 0.0)?;
        let half_chord = (depth / scale).sqrt();
        Stretch { start: nearest - half_chord, end: nearest + half_chord }
    } else if offset.length() < prop.radius {
        Stretch::ALL
    } else {
        Stretch::NONE
    };
    let beside = aim.between(prop.feet, prop.head);
    let distance = over.start.max(beside.start);
    (distance > 0.0 && distance <= over.end.min(beside.end)).then_some(distance)
}
