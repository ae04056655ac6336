//! Round bodies, sorted into the map's cells so that finding neighbours costs the same in any crowd.

use karakale_content::limits::MAX_BODY_RADIUS;
use karakale_content::{BODY_HEIGHT, Grid, Heights, LevelSizes, PropType};
use tilecast_core::{IVec2, Vec2, Vec3, ivec2};

use crate::{Actor, MAX_PLAYERS, cell_of, centre_of};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub position: Vec2,
    pub radius: f32,
    /// The heights that it fills.
    pub feet: f32,
    pub head: f32,
    /// `None` for a prop.
    pub owner: Option<Actor>,
    /// Which prop it is, if it is one.
    pub prop: Option<u16>,
}

impl Body {
    pub fn character(actor: Actor, feet: Vec3, radius: f32) -> Self {
        let (position, head) = (feet.truncate(), feet.z + BODY_HEIGHT);
        Self { position, radius, feet: feet.z, head, owner: Some(actor), prop: None }
    }

    /// `None` if nothing bumps into its kind. One with no solid height has no upper end.
    pub fn prop(index: u16, kind: &PropType, feet: Vec3) -> Option<Self> {
        (kind.radius > 0.0).then(|| Self {
            position: feet.truncate(),
            radius: kind.radius,
            feet: feet.z,
            head: kind.solid_height.map_or(f32::INFINITY, |height| feet.z + height),
            owner: None,
            prop: Some(index),
        })
    }
}

#[derive(Clone, Copy)]
struct Entry {
    body: Option<Body>,
    /// The next slot in the same cell, or [`NONE`].
    next: u32,
}

/// Slots hold the players, then the enemies, then the props. Each cell lists its bodies in slot
/// order, so the lists depend on where bodies are and not on how they got there.
pub(crate) struct Bodies {
    /// The first slot in each cell's linked list.
    heads: Grid<u32>,
    entries: Vec<Entry>,
    first_prop: usize,
}

impl Bodies {
    pub fn with_capacity(sizes: LevelSizes) -> Self {
        Self {
            heads: Grid::with_capacity(sizes.cells),
            entries: Vec::with_capacity(MAX_PLAYERS + sizes.enemies + sizes.props),
            first_prop: 0,
        }
    }

    /// Empties a map of `size`, with slots for the enemies and props of `sizes`.
    pub fn reset(&mut self, size: IVec2, sizes: LevelSizes) {
        self.heads.reset(size, NONE);
        self.first_prop = MAX_PLAYERS + sizes.enemies;
        self.entries.clear();
        self.entries.resize(self.first_prop + sizes.props, Entry { body: None, next: NONE });
    }

    /// Adds a character, or moves one.
    pub fn place(&mut self, actor: Actor, feet: Vec3, radius: f32) {
        self.put(slot_of(actor), Body::character(actor, feet, radius));
    }

    /// Adds, moves or removes a prop.
    pub fn place_prop(&mut self, index: u16, body: Option<Body>) {
        let slot = self.first_prop + usize::from(index);
        match body {
            Some(body) => self.put(slot, body),
            None => self.unlink(slot),
        }
    }

    /// `None` for the dead.
    pub fn of(&self, actor: Actor) -> Option<Body> {
        self.entries.get(slot_of(actor))?.body.filter(|body| body.owner == Some(actor))
    }

    pub fn prop(&self, index: u16) -> Option<Body> {
        self.entries[self.first_prop + usize::from(index)].body
    }

    fn put(&mut self, slot: usize, body: Body) {
        match &mut self.entries[slot].body {
            Some(old) if cell_of(old.position) == cell_of(body.position) => *old = body,
            _ => {
                self.unlink(slot);
                self.link(slot, body);
            }
        }
    }

    pub fn remove(&mut self, actor: Actor) {
        self.unlink(slot_of(actor));
    }

    pub fn remove_characters(&mut self) {
        (0..self.first_prop).for_each(|slot| self.unlink(slot));
    }

    /// The link in the list under `position` that leads to `slot`, or to where it belongs.
    fn link_to(&mut self, position: Vec2, slot: usize) -> &mut u32 {
        let cell = cell_of(position).clamp(IVec2::ZERO, self.heads.size() - 1);
        let (mut before, mut at) = (None, self.heads[cell] as usize);
        while at < slot {
            before = Some(at);
            at = self.entries[at].next as usize;
        }
        match before {
            Some(before) => &mut self.entries[before].next,
            None => &mut self.heads[cell],
        }
    }

    fn link(&mut self, slot: usize, body: Body) {
        let link = self.link_to(body.position, slot);
        let next = *link;
        *link = slot as u32;
        self.entries[slot] = Entry { body: Some(body), next };
    }

    fn unlink(&mut self, slot: usize) {
        if let Some(body) = self.entries[slot].body.take() {
            *self.link_to(body.position, slot) = self.entries[slot].next;
        }
    }

    /// The bodies whose centres are in a cell.
    #[inline]
    fn in_cell(&self, cell: IVec2) -> impl Iterator<Item = &Body> {
        let mut at = self.heads[cell];
        std::iter::from_fn(move || {
            let entry = self.entries.get(at as usize)?;
            at = entry.next;
            entry.body.as_ref()
        })
    }

    /// Calls `each` with every body that overlaps a circle.
    #[inline]
    pub fn touching(&self, centre: Vec2, radius: f32, mut each: impl FnMut(&Body)) {
        let reach = radius + MAX_BODY_RADIUS;
        let low = cell_of(centre - reach).max(IVec2::ZERO);
        let high = cell_of(centre + reach).min(self.heads.size() - 1);
        for x in low.x..high.x + 1 {
            for y in low.y..high.y + 1 {
                for body in self.in_cell(ivec2(x, y)) {
                    let gap = radius + body.radius;
                    if body.position.distance_squared(centre) < gap * gap {
                        each(body);
                    }
                }
            }
        }
    }

    /// Whether a character at `feet` would overlap no body.
    pub fn is_free(&self, feet: Vec3, radius: f32) -> bool {
        let mut free = true;
        self.touching(feet.truncate(), radius, |body| {
            free &= body.head <= feet.z || body.feet >= feet.z + BODY_HEIGHT;
        });
        free
    }

    /// Whether a living player or enemy is in a cell or within `margin` of it, and under its slab.
    pub fn any_character_in(&self, cell: IVec2, heights: &Heights, margin: f32) -> bool {
        let (centre, mut found) = (centre_of(cell), false);
        self.touching(centre, 1.0 + margin, |body| {
            let outside = ((body.position - centre).abs() - 0.5).max(Vec2::ZERO);
            found |= body.owner.is_some()
                && body.feet < heights.underside
                && outside.length() < body.radius + margin;
        });
        found
    }
}

fn slot_of(actor: Actor) -> usize {
    match actor {
        Actor::Player(player) => player.index(),
        Actor::Enemy(enemy) => MAX_PLAYERS + enemy.index(),
    }
}
