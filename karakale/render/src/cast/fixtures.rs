//! What stands within a cell: stairs, a door's panel, a push-wall's block or a grate.

use karakale_content::{CellKind, Layer, Stairs};
use karakale_sim::{Surface, Tile};
use tilecast_core::IVec2;

use super::faces::Face;
use super::{Beam, Caster, Crossing, Flat, Site};
use crate::columns::FaceId;
use crate::kernels::{Floats, Lanes};

impl<V: Lanes> Beam<V> {
    /// The depth at which each ray leaves its cell.
    #[inline(always)]
    fn exit(&self) -> Floats<V> {
        self.exits[0].min(self.exits[1])
    }

    /// Of a face that the rays meet along `axis`.
    #[inline(always)]
    fn normal(&self, axis: usize) -> IVec2 {
        -self.step * IVec2::AXES[axis]
    }
}

impl<V: Lanes> Caster<'_, V> {
    #[inline(always)]
    pub(super) fn has_fixture(&self, site: &Site) -> bool {
        site.heights.stairs.is_some()
            || matches!(site.plan.kind, CellKind::Door(_) | CellKind::Grate(_))
            || matches!(self.scenery.terrain.tile(site.cell), Tile::Secret(_))
    }

    #[inline(always)]
    pub(super) fn meet_fixture(&mut self, beam: &mut Beam<V>, rays: u16, from: &Site, site: &Site) {
        V::apart(
            #[inline(always)]
            || {
                if let CellKind::Grate(grate) = site.plan.kind {
                    self.meet_grate(beam, rays, site, grate);
                }
                if site.layer != Layer::Ground {
                    return;
                }
                match (self.scenery.terrain.tile(site.cell), site.heights.stairs) {
                    (Tile::Door(door), _) => self.meet_door(beam, rays, site, door),
                    (Tile::Secret(secret), _) => self.meet_block(beam, rays, site, secret),
                    (_, Some(stairs)) => self.meet_stairs(beam, rays, from, site, stairs),
                    _ => {}
                }
            },
        );
    }

    /// Where those of the rays that do so cross the middle of a cell along `axis`.
    #[inline(always)]
    fn at_middle(&self, beam: &Beam<V>, rays: u16, cell: IVec2, axis: usize) -> Crossing<V> {
        let depth = self.depth_of_line(axis, cell[axis] as f32 + 0.5);
        self.crossing(rays & !depth.less_bits(beam.entry) & !beam.exit().less_bits(depth), depth)
    }

    /// Gives a face that stands on the floor the rows below its head.
    #[inline(always)]
    fn meet_face(&mut self, beam: &mut Beam<V>, at: &Crossing<V>, face: &Face) {
        let head = self.row_of(beam, at, face.head);
        if at.rays & head.less_bits(beam.bottom) != 0 {
            self.add_face(at, face, [head, beam.bottom]);
            beam.bottom = V::select(at.rays, head, beam.bottom);
        }
    }

    #[inline(always)]
    fn meet_door(&mut self, beam: &mut Beam<V>, rays: u16, site: &Site, door: u16) {
        let (terrain, surface) = (self.scenery.terrain, Surface::Door(door));
        let axis = usize::from(self.scenery.level.doors[usize::from(door)].passage.x == 0);
        let (across, shift) = (1 - axis, terrain.shift(surface, self.camera.view.alpha));
        let mut at = self.at_middle(beam, rays, site.cell, axis);
        // Clamped, so that rounding opens no crack between a shut panel and its frame.
        let along = self.coordinate(across, at.depth, site.cell[across] as f32);
        at.rays &= !along.clamp(0.0, 1.0 - f32::EPSILON).less_bits(Floats::splat(shift[across]));

        let (normal, ground) = (beam.normal(axis), site.heights.ground);
        let (id, corner) = (FaceId::new(surface, site.cell, normal), site.cell.as_vec2() + shift);
        let extent = [ground, site.heights.opening_head()];
        // It takes the light at the mouth of its recess, or lamps along the wall would miss it.
        let face =
            Face::plain(id, normal, corner, site.cell + normal, extent, terrain.door_texture(door));
        self.leave_floor(beam, &at, site.floor());
        self.leave_ceiling(beam, &at, site.ceiling());
        self.meet_face(beam, &at, &Face { origin: ground, ..face });
    }

    #[inline(always)]
    fn meet_block(&mut self, beam: &mut Beam<V>, rays: u16, site: &Site, secret: u16) {
        let (level, surface) = (self.scenery.level, Surface::PushWall(secret));
        let home = level.secrets[usize::from(secret)].cell;
        let corner = home.as_vec2() + self.scenery.terrain.shift(surface, self.camera.view.alpha);
        let near = corner - beam.step.min(IVec2::ZERO).as_vec2();
        let far = corner + beam.step.max(IVec2::ZERO).as_vec2();
        let near = [self.depth_of_line(0, near.x), self.depth_of_line(1, near.y)];
        let entry = near[0].max(near[1]).max(beam.entry);
        let exit = self.depth_of_line(0, far.x).min(self.depth_of_line(1, far.y)).min(beam.exit());
        // A block that fills the cell is hit whatever the rounding, just as a wall is.
        let rays = if corner == site.cell.as_vec2() { rays } else { rays & !exit.less_bits(entry) };

        let at = self.crossing(rays, entry);
        self.leave_floor(beam, &at, site.floor());
        self.leave_ceiling(beam, &at, site.ceiling());
        let (plan, extent) = (&level.map[home], [site.heights.ground, site.heights.opening_head()]);
        let on_second_axis = near[0].less_bits(near[1]);
        for (axis, rays) in [(0, rays & !on_second_axis), (1, rays & on_second_axis)] {
            let normal = beam.normal(axis);
            let is_at_edge = corner[axis] == site.cell[axis] as f32;
            let lit_from = if is_at_edge { site.cell + normal } else { site.cell };
            let id = FaceId::new(surface, home, normal);
            let face = Face::plain(id, normal, corner, lit_from, extent, plan.sides.main);
            // Under a slab, the block is the lower part of a wall, whose cornice is the slab's.
            let cornice = plan.sides.cornice.filter(|_| plan.heights.top <= plan.heights.underside);
            let face = Face { cornice, ..face.trimmed(&plan.sides, extent[0]) };
            self.meet_face(beam, &Crossing { rays, ..at }, &face);
        }
        let top = Flat { height: extent[1], texture: plan.roof };
        self.leave_floor(beam, &self.crossing(rays, exit), top);
    }

    #[inline(always)]
    fn meet_grate(&mut self, beam: &Beam<V>, rays: u16, site: &Site, grate: u16) {
        let plan = &self.scenery.level.grates[usize::from(grate)];
        if plan.layer != site.layer {
            return;
        }
        let axis = usize::from(plan.passage.x == 0);
        let (at, corner) = (self.at_middle(beam, rays, site.cell, axis), site.cell.as_vec2());
        let extent = [plan.foot, plan.head];
        let face = Face {
            // Its picture's left is at the same end from both sides.
            left_edge: corner[1 - axis],
            rightwards: 1.0,
            origin: plan.foot,
            is_grate: true,
            ..Face::plain(
                FaceId::default(),
                beam.normal(axis),
                corner,
                site.cell,
                extent,
                plan.texture,
            )
        };
        self.add_face(
            &at,
            &face,
            [self.row_of(beam, &at, plan.head), self.row_of(beam, &at, plan.foot)],
        );
    }

    /// Takes the treads in the order in which the rays pass over them.
    #[inline(always)]
    fn meet_stairs(
        &mut self,
        beam: &mut Beam<V>,
        rays: u16,
        from: &Site,
        site: &Site,
        stairs: Stairs,
    ) {
        let (up, Site { cell, heights, plan, .. }) = (stairs.up.step(), *site);
        let axis = usize::from(up.x == 0);
        let is_climbing = beam.step[axis] == up[axis];
        let (exit, mut start) = (beam.exit(), beam.entry);
        self.leave_floor(beam, &self.crossing(rays, start), site.floor());

        let (mut waiting, mut on_stairs) = (rays, 0);
        for passed in 0..stairs.steps {
            let tread = if is_climbing { passed } else { stairs.steps - 1 - passed };
            let height = heights.ground + stairs.tread_height(tread);
            let share = f32::from(passed + 1) / f32::from(stairs.steps);
            let share = if beam.step[axis] > 0 { share } else { 1.0 - share };
            let is_last = passed + 1 == stairs.steps;
            let end =
                if is_last { exit } else { self.depth_of_line(axis, cell[axis] as f32 + share) };
            let arriving = if is_last { waiting } else { waiting & start.less_bits(end) };

            // Rays that come into the cell here meet the stairs' side, and the others a riser.
            let side = (if from.cell == cell { 0 } else { arriving }, from.cell - cell, from.cell);
            let riser = (if is_climbing { on_stairs } else { 0 }, beam.normal(axis), cell);
            for (rays, normal, lit_from) in [side, riser] {
                if rays != 0 {
                    let (id, extent) =
                        (FaceId::new(Surface::Wall, cell, normal), [heights.ground, height]);
                    let face =
                        Face::plain(id, normal, cell.as_vec2(), lit_from, extent, plan.sides.main);
                    self.meet_face(beam, &self.crossing(rays, start), &face);
                }
            }
            (waiting, on_stairs) = (waiting & !arriving, on_stairs | arriving);
            start = Floats::select(on_stairs, end.min(exit), start);
            self.leave_floor(
                beam,
                &self.crossing(on_stairs, start),
                Flat { height, texture: plan.floor },
            );
            on_stairs &= end.less_bits(exit);
            if waiting | on_stairs == 0 {
                break;
            }
        }
    }
}
