//! Upright faces, and which texture each has at which height.

use karakale_content::{CellKind, Facade, Id, Layer, Texture};
use karakale_sim::Surface;
use tilecast_core::{IVec2, Vec2};

use super::{Caster, Crossing, Site};
use crate::columns::FaceId;
use crate::kernels::Lanes;

/// A side of something that is one cell wide.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub id: FaceId,
    /// Points out of it, towards the eye.
    pub normal: IVec2,
    /// The coordinate along the face at which its picture's left edge lies, and 1 or -1 as the
    /// picture runs with that coordinate or against it.
    pub left_edge: f32,
    pub rightwards: f32,
    /// The cell whose light it takes, at the point nearest to each part of it.
    pub lit_from: IVec2,
    pub foot: f32,
    pub head: f32,
    pub main: Id<Texture>,
    /// The height from which `main` repeats upwards.
    pub origin: f32,
    pub cornice: Option<Id<Texture>>,
    pub base: Option<Base>,
    /// It is seen through, so it closes no rows.
    pub is_grate: bool,
}

/// A texture that lies over a face's others.
#[derive(Clone, Copy)]
pub(super) struct Base {
    pub texture: Id<Texture>,
    pub foot: f32,
    pub head: f32,
}

/// A band of a face that has one texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Course {
    pub texture: Id<Texture>,
    pub foot: f32,
    /// A height at which the picture's top lies. It is no lower than the course's top.
    pub picture_top: f32,
}

/// The lowest of `origin`, `origin + 1` and so on that is no lower than `height`.
fn repeat_above(origin: f32, height: f32) -> f32 {
    let whole = (height - origin) as i32 as f32;
    origin + if whole < height - origin { whole + 1.0 } else { whole }
}

impl Face {
    /// A side of the square at `corner`, with one texture that repeats from height 0.
    pub fn plain(
        id: FaceId,
        normal: IVec2,
        corner: Vec2,
        lit_from: IVec2,
        [foot, head]: [f32; 2],
        main: Id<Texture>,
    ) -> Self {
        let (along, rightwards) = (usize::from(normal.x != 0), (normal.x - normal.y) as f32);
        let left_edge = corner[along] + (0.5 - rightwards / 2.0);
        Self {
            id,
            normal,
            left_edge,
            rightwards,
            lit_from,
            foot,
            head,
            main,
            origin: 0.0,
            cornice: None,
            base: None,
            is_grate: false,
        }
    }

    /// With a facade's cornice, and its base on a floor at this height.
    pub fn trimmed(self, facade: &Facade, floor: f32) -> Self {
        let base = facade.base.map(|texture| Base { texture, foot: floor, head: floor + 1.0 });
        Self { cornice: facade.cornice, base, ..self }
    }

    /// The course just under a height.
    pub fn course_under(&self, height: f32) -> Course {
        let base = self.base.filter(|base| base.foot < height);
        if let Some(Base { texture, foot, head }) = base
            && height <= head
        {
            return Course { texture, foot, picture_top: repeat_above(foot, height) };
        }
        let foot = base.map_or(f32::NEG_INFINITY, |base| base.head);
        match self.cornice {
            Some(texture) if height > self.head - 1.0 => {
                Course { texture, foot: foot.max(self.head - 1.0), picture_top: self.head }
            }
            _ => {
                Course { texture: self.main, foot, picture_top: repeat_above(self.origin, height) }
            }
        }
    }
}

impl<V: Lanes> Caster<'_, V> {
    pub(super) fn side_of_ground(&self, from: &Site, to: &Site) -> Face {
        let extent = [from.floor().height, to.heights.ground];
        let mut face = self.side_of_cell(from, to, &to.plan.sides, extent);
        // The picture moves with a lift.
        face.origin = to.heights.ground - to.plan.heights.ground;
        face.cornice = face.cornice.filter(|_| to.heights.stairs.is_none());
        face
    }

    pub(super) fn side_of_slab(&self, from: &Site, to: &Site) -> Face {
        let extent = [to.heights.underside, to.heights.top];
        let face = self.side_of_cell(from, to, &to.plan.slab_sides, extent);
        Face { origin: to.heights.underside - to.plan.heights.underside, ..face }
    }

    fn side_of_cell(&self, from: &Site, to: &Site, facade: &Facade, extent: [f32; 2]) -> Face {
        let normal = from.cell - to.cell;
        let id = FaceId::new(Surface::Wall, to.cell, normal);
        let floor = match facade.base_layer {
            Layer::Top if from.heights.has_slab() => from.heights.top,
            _ => from.heights.ground_towards(-normal),
        };
        let mut face = Face::plain(id, normal, to.cell.as_vec2(), from.cell, extent, facade.main)
            .trimmed(facade, floor);
        if let CellKind::Door(door) = from.plan.kind
            && from.layer == Layer::Ground
            && (to.plan.kind == CellKind::Wall
                || self.scenery.level.doors[usize::from(door)].passage.dot(normal) == 0)
        {
            let (foot, head) = (from.heights.ground, from.heights.opening_head());
            face.base = Some(Base { texture: self.scenery.door_frame, foot, head });
        }
        face
    }

    /// Gives a face these rows, course by course.
    #[inline(always)]
    pub(super) fn add_face(&mut self, at: &Crossing<V>, face: &Face, [top, bottom]: [V; 2]) {
        V::apart(
            #[inline(always)]
            || {
                let (mut top, mut height) = (top, face.head);
                loop {
                    let course = face.course_under(height);
                    let is_last = course.foot <= face.foot;
                    let end = if is_last {
                        bottom
                    } else {
                        self.row_at(at, course.foot).clamp(top, bottom)
                    };
                    let columns = at.rays & top.less_bits(end);
                    if columns != 0 {
                        self.add_wall(&Crossing { rays: columns, ..*at }, face, course, [top, end]);
                    }
                    if is_last {
                        return;
                    }
                    (top, height) = (end, course.foot);
                }
            },
        );
    }
}
