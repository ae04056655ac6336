//! The map that the checker plays on, which changes as it opens gates and moves floors.

use tilecast_core::{IVec2, Vec2, Vec3};

use super::points::{Points, points_near};
use crate::{
    BODY_HEIGHT, FloorEffects, Grid, Heights, Layer, Link, Passage, Place, PlaceGrid, Walkable,
};

/// How far apart the points of a line of sight are tried.
const SIGHT_STEP: f32 = 0.125;
/// The checker takes a solid prop to hide all that is less than this above its foot.
const PROP_HEIGHT: f32 = 1.0;

#[derive(Clone)]
pub struct ImaginedMap<'a> {
    pub passages: PlaceGrid<Passage>,
    pub heights: Grid<Heights>,
    /// Those of each cell that a player can have at either of its stops.
    pub stops: Grid<Option<&'a [Heights; 2]>>,
    effects: &'a FloorEffects,
    /// The places that sight passes through although bodies do not.
    pub grates: PlaceGrid<bool>,
    /// Where a body would overlap a prop.
    in_props: PlaceGrid<Points>,
}

impl Walkable for ImaginedMap<'_> {
    /// A gap in the border is reported by itself, so the map's edge is no wall here.
    #[inline]
    fn passage(&self, place: Place) -> Passage {
        self.passages.at(place).copied().unwrap_or(Passage::Floor)
    }

    #[inline]
    fn heights(&self, cell: IVec2) -> Heights {
        self.heights.get(cell).copied().unwrap_or(Heights::open(0.0))
    }

    #[inline]
    fn stops(&self, cell: IVec2) -> Option<[Heights; 2]> {
        self.stops.get(cell).copied().flatten().copied()
    }

    #[inline]
    fn has_prop(&self, place: Place) -> bool {
        self.in_props(place).overlaps(Points::MIDDLE)
    }

    #[inline]
    fn is_harmful(&self, place: Place) -> bool {
        self.damage(place) > 0.0
    }

    #[inline]
    fn link(&self, place: Place) -> Option<Link> {
        self.effects.at(place)?.link
    }
}

impl<'a> ImaginedMap<'a> {
    pub fn new(
        passages: PlaceGrid<Passage>,
        heights: Grid<Heights>,
        effects: &'a FloorEffects,
    ) -> Self {
        let size = heights.size();
        let in_props = Grid::filled(size, [Points::NONE; 2]);
        Self {
            effects,
            passages,
            heights,
            stops: Grid::filled(size, None),
            grates: Grid::filled(size, [false; 2]),
            in_props,
        }
    }

    /// Keeps bodies' centres `distance` away from a prop that stands at `foot`.
    pub fn add_prop(&mut self, foot: Vec3, distance: f32) {
        for (cell, points) in points_near(foot.truncate(), distance) {
            for place in Place::both(cell) {
                let floor = self.floor_near(place, foot.truncate());
                if floor.is_some_and(|floor| (floor - foot.z).abs() < BODY_HEIGHT)
                    && let Some(in_props) = self.in_props.at_mut(place)
                {
                    *in_props = in_props.with(points);
                }
            }
        }
    }

    #[inline]
    pub fn in_props(&self, place: Place) -> Points {
        self.in_props.at(place).copied().unwrap_or(Points::NONE)
    }

    /// The health that a place takes in a second.
    #[inline]
    pub fn damage(&self, place: Place) -> f32 {
        self.effects.at(place).map_or(0.0, |effect| effect.damage)
    }

    /// The floor of a place where it is nearest to `point`, if the cell has that layer.
    pub fn floor_near(&self, place: Place, point: Vec2) -> Option<f32> {
        let offset = (point - place.cell.as_vec2()).clamp(Vec2::ZERO, Vec2::ONE);
        let heights = self.heights(place.cell);
        heights.has_layer(place.layer).then(|| heights.floor(place.layer, offset))
    }

    /// Whether the line between two points meets no wall, shut door, ground, slab or prop.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let steps = (from.distance(to) / SIGHT_STEP) as u32 + 1;
        (0..=steps).all(|step| self.is_air(from.lerp(to, step as f32 / steps as f32)))
    }

    fn is_air(&self, point: Vec3) -> bool {
        let cell = point.truncate().floor().as_ivec2();
        let heights = self.heights(cell);
        let place = Place { cell, layer: heights.layer_at(point.z) };
        let above_floor = point.z - heights.floor(place.layer, point.truncate() - cell.as_vec2());
        let is_open = match self.passage(place) {
            Passage::Floor => true,
            Passage::Wall => self.grates[place],
            Passage::Door { is_open, .. } => is_open,
        };
        is_open
            && above_floor > if self.has_prop(place) { PROP_HEIGHT } else { 0.0 }
            && (place.layer == Layer::Top || point.z < heights.underside)
    }
}
