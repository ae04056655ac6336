//! What routes must know beyond walls and heights: hazards, links, and where movers will go.

use karakale_content::{Drive, Heights, Level, LevelSizes, Link, Place, PlaceGrid};
use tilecast_core::IVec2;

use crate::{Machinery, Terrain};

/// What a place's floor does.
#[derive(Clone, Copy, Default)]
struct Floor {
    is_harmful: bool,
    /// An index into [`Landmarks::links`].
    link: Option<u16>,
}

/// What a body that waits can expect of a mover.
#[derive(Clone, Copy, Default)]
struct Prospect {
    /// The stops that it will come to, which are the same one if it goes only one way. `None` if it
    /// stays where it is.
    stops: Option<[u8; 2]>,
    crushes: bool,
}

/// An index that follows from the level and its machinery.
pub(crate) struct Landmarks {
    /// Empty in a level with no special floors.
    floors: PlaceGrid<Floor>,
    links: Vec<Link>,
    movers: Vec<Prospect>,
}

impl Landmarks {
    pub fn with_capacity(sizes: LevelSizes) -> Self {
        Self {
            floors: PlaceGrid::with_capacity(sizes.cells),
            links: Vec::with_capacity(karakale_content::limits::MAX_LINKS),
            movers: Vec::with_capacity(sizes.movers),
        }
    }

    pub fn build(&mut self, level: &Level) {
        let size = if level.floor_effects.is_empty() { IVec2::ZERO } else { level.map.size() };
        self.floors.reset(size, Default::default());
        self.links.clear();
        for (place, effect) in level.floor_effects.iter() {
            let link = effect.link.map(|_| self.links.len() as u16);
            self.links.extend(effect.link);
            self.floors[*place] = Floor { is_harmful: effect.damage > 0.0, link };
        }
    }

    /// Looks again at where each mover is bound, and whether it has power.
    pub fn watch_movers(&mut self, level: &Level, machinery: &Machinery) {
        self.movers.clear();
        self.movers.extend(level.movers.iter().zip(&machinery.movers).map(|(plan, mover)| {
            let is_powered = plan.drive.condition().is_none_or(|it| machinery.holds(it));
            let stops = match plan.drive {
                Drive::Lift(_) | Drive::Cycle(_) if is_powered => Some([0, 1]),
                _ if mover.has_arrived(plan) => None,
                _ => Some([u8::from(mover.is_outbound); 2]),
            };
            Prospect { stops, crushes: stops.is_some() && plan.damage > 0.0 }
        }));
    }
}

impl Terrain<'_> {
    #[inline]
    fn prospect(&self, cell: IVec2) -> Option<(usize, Prospect)> {
        let mover = usize::from(self.mover_at(cell)?);
        Some((mover, *self.grid.landmarks.movers.get(mover)?))
    }

    #[inline]
    pub(crate) fn coming_stops(&self, cell: IVec2) -> Option<[Heights; 2]> {
        let (mover, Prospect { stops, .. }) = self.prospect(cell)?;
        let heights = self.grid.movers.stops(mover, cell)?;
        Some(stops?.map(|stop| heights[usize::from(stop)]))
    }

    /// Whether a crusher is at work in a cell.
    #[inline]
    pub fn crushes(&self, cell: IVec2) -> bool {
        self.prospect(cell).is_some_and(|(_, prospect)| prospect.crushes)
    }

    #[inline]
    pub(crate) fn floor_hurts(&self, place: Place) -> bool {
        self.grid.landmarks.floors.at(place).is_some_and(|floor| floor.is_harmful)
    }

    #[inline]
    pub(crate) fn link_in(&self, place: Place) -> Option<Link> {
        let landmarks = &self.grid.landmarks;
        Some(landmarks.links[usize::from(landmarks.floors.at(place)?.link?)])
    }
}
