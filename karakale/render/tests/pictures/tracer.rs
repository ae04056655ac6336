//! A slow, plain renderer: the level as a list of boxes, and a ray for each pixel tried on them all.

use karakale_content::{CellKind, Facade, Heights, Id, Layer, Texture};
use karakale_render::View;
use karakale_sim::{Surface, World, cell_of, right_of};
use tilecast_core::{IVec2, Vec2, Vec3, ivec2};

/// What a pixel shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seen {
    Sky,
    Texture(Id<Texture>),
    Prop,
}

struct Solid {
    low: Vec3,
    high: Vec3,
    under: Id<Texture>,
    over: Id<Texture>,
    sides: Facade,
    /// Its cell, if it is one whose sides a doorway's frame and a base depend on.
    cell: Option<IVec2>,
}

impl Solid {
    fn new(corners: [Vec2; 2], heights: [f32; 2], over: Id<Texture>, sides: Facade) -> Self {
        let (low, high) = (corners[0].extend(heights[0]), corners[1].extend(heights[1]));
        Self { low, high, under: over, over, sides, cell: None }
    }

    /// A panel across the middle of a cell, which has slid aside by `shift`.
    fn panel(
        cell: IVec2,
        passage: IVec2,
        shift: Vec2,
        heights: [f32; 2],
        texture: Id<Texture>,
    ) -> Self {
        let (corner, half) = (cell.as_vec2(), passage.as_vec2() / 2.0);
        Self::new(
            [corner + half + shift, corner + 1.0 - half],
            heights,
            texture,
            Facade::plain(texture),
        )
    }

    /// The depth at which a ray enters it, and along which axis.
    fn entry(&self, eye: Vec3, ray: Vec3) -> Option<(f32, usize)> {
        let (one, other) = ((self.low - eye) / ray, (self.high - eye) / ray);
        let (near, far) = (one.min(other), one.max(other).min_element());
        (near.max_element() <= far && near.max_element() > 0.0)
            .then(|| (near.max_element(), near.max_position()))
    }
}

pub struct Tracer<'a> {
    world: &'a World,
    alpha: f32,
    solids: Vec<Solid>,
}

impl<'a> Tracer<'a> {
    pub fn new(world: &'a World, alpha: f32) -> Self {
        let (level, terrain) = (world.level(), world.scene().terrain());
        let mut solids = Vec::new();
        for (cell, plan) in level.map.iter() {
            let heights = terrain.drawn_heights(cell, alpha);
            let square = [cell.as_vec2(), cell.as_vec2() + 1.0];
            let ground = Solid::new(square, [-1000.0, heights.ground], plan.floor, plan.sides);
            solids.push(Solid { cell: Some(cell), ..ground });
            if let Some(under) = plan.ceiling.filter(|_| heights.has_slab()) {
                let slab = Solid::new(
                    square,
                    [heights.underside, heights.top],
                    plan.roof,
                    plan.slab_sides,
                );
                solids.push(Solid { under, cell: Some(cell), ..slab });
            }
            for (stairs, tread) in
                heights.stairs.iter().flat_map(|it| (0..it.steps).map(move |at| (it, at)))
            {
                let inset = stairs.up.step().as_vec2() * f32::from(tread) / f32::from(stairs.steps);
                let corners =
                    [square[0] + inset.max(Vec2::ZERO), square[1] + inset.min(Vec2::ZERO)];
                let extent = [heights.ground, heights.ground + stairs.tread_height(tread)];
                solids.push(Solid::new(
                    corners,
                    extent,
                    plan.floor,
                    Facade::plain(plan.sides.main),
                ));
            }
        }
        let opening = |cell| [terrain.heights(cell).ground, terrain.heights(cell).opening_head()];
        for (index, door) in (0..).zip(&level.doors) {
            let (shift, texture) =
                (terrain.shift(Surface::Door(index), alpha), terrain.door_texture(index));
            solids.push(Solid::panel(door.cell, door.passage, shift, opening(door.cell), texture));
        }
        for grate in &level.grates {
            let extent = [grate.foot, grate.head];
            solids.push(Solid::panel(grate.cell, grate.passage, Vec2::ZERO, extent, grate.texture));
        }
        for (index, secret) in (0..).zip(&level.secrets) {
            let corner = secret.cell.as_vec2() + terrain.shift(Surface::PushWall(index), alpha);
            let plan = &level.map[secret.cell];
            solids.push(Solid::new(
                [corner, corner + 1.0],
                opening(secret.cell),
                plan.roof,
                plan.sides,
            ));
        }
        Self { world, alpha, solids }
    }

    /// What shows at a point of a frame of this size, counted in pixels from its corner.
    pub fn trace(&self, view: &View, size: Vec2, point: Vec2) -> Seen {
        let focal =
            size.x.min(size.y * 4.0 / 3.0) / 2.0 / (view.field_of_view.to_radians() / 2.0).tan();
        let (horizon, ahead) = ((size.y / 2.0 + view.slope * focal).round(), view.yaw.direction());
        let ray = ahead + right_of(ahead) * (point.x - size.x / 2.0) / focal;
        let (eye, ray) =
            (view.position.extend(view.eye_height), ray.extend((horizon - point.y) / focal));

        let hits = self.solids.iter().filter_map(|solid| Some((solid.entry(eye, ray)?, solid)));
        let nearest = hits.min_by(|a, b| a.0.0.total_cmp(&b.0.0));
        let depth = nearest.map_or(f32::INFINITY, |hit| hit.0.0);
        if self.meets_prop(eye, ray, ahead, depth) {
            return Seen::Prop;
        }
        nearest.map_or(Seen::Sky, |((depth, axis), solid)| {
            Seen::Texture(match axis {
                2 if ray.z > 0.0 => solid.under,
                2 => solid.over,
                _ => {
                    let normal = [ivec2(1, 0), ivec2(0, 1)][axis] * -ray[axis].signum() as i32;
                    self.side(solid, normal, eye.z + ray.z * depth)
                }
            })
        })
    }

    /// Props are cards that face the camera.
    fn meets_prop(&self, eye: Vec3, ray: Vec3, ahead: Vec2, within: f32) -> bool {
        let content = self.world.content();
        self.world.level().props.iter().any(|prop| {
            let sprite = &content.art.sprites[content.config.props[prop.kind].look.sprite];
            let depth = (prop.position - eye.truncate()).dot(ahead);
            let offset = eye + ray * depth - prop.position.extend(prop.height);
            (0.2..within).contains(&depth)
                && offset.truncate().length() < sprite.width / 2.0
                && (0.0..sprite.height).contains(&offset.z)
        })
    }

    fn side(&self, solid: &Solid, normal: IVec2, height: f32) -> Id<Texture> {
        let (level, terrain) = (self.world.level(), self.world.scene().terrain());
        let (sides, mut floor) = (solid.sides, solid.low.z);
        let mut has_cornice = true;
        if let Some(cell) = solid.cell {
            let front: Heights = terrain.drawn_heights(cell + normal, self.alpha);
            if let CellKind::Door(door) = level.map[cell + normal].kind
                && height < front.opening_head()
                && level.doors[usize::from(door)].passage.dot(normal) == 0
            {
                return self.world.content().config.fixtures.door_frame;
            }
            let is_on_slab = sides.base_layer == Layer::Top && front.has_slab();
            floor = if is_on_slab { front.top } else { front.ground_towards(-normal) };
            has_cornice = solid.low.z >= 0.0 || terrain.heights(cell).stairs.is_none();
        }
        let base = sides.base.filter(|_| (floor..floor + 1.0).contains(&height));
        let cornice = sides.cornice.filter(|_| has_cornice && height > solid.high.z - 1.0);
        base.or(cornice).unwrap_or(sides.main)
    }

    /// Whether an eye there is in the open, and clear of every surface.
    pub fn is_clear(&self, eye: Vec3) -> bool {
        let is_near = |solid: &Solid| eye.clamp(solid.low, solid.high).distance(eye) < 0.06;
        self.world.level().map.contains(cell_of(eye.truncate())) && !self.solids.iter().any(is_near)
    }
}
