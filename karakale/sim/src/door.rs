//! Sliding doors.

use karakale_content::{DoorPlan, Key, Level, PlayMode};
use tilecast_core::lerp;

use crate::tick::Tick;
use crate::time::ticks;
use crate::{EventKind, Machinery, Player, PlayerId, Tile, cell_of, centre_of};

/// How long a door takes to slide open, or shut.
pub const TRAVEL_TICKS: u16 = ticks(0.5);
const PASSABLE_TICKS: u16 = TRAVEL_TICKS * 4 / 5;
/// How long a door stays fully open. Clients predict it and replays depend on it, so another figure
/// must come from content.
const STAY_OPEN_TICKS: u16 = ticks(4.0);
/// A gate's `hold` while its signal keeps it open. It does not count down meanwhile.
pub const GATE_HOLD: u16 = 1;
/// How soon a door that found someone in its way looks again.
const RETRY_TICKS: u16 = ticks(0.5);
/// A door stays open for a body that is this near, so that it does not shut in anyone's face.
const COURTESY: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Door {
    /// The key that it still needs. Once unlocked it opens for all, so it shuts nobody in.
    pub lock: Option<Key>,
    /// Ticks of sliding, from 0 for shut to [`TRAVEL_TICKS`] for open.
    pub travel: u16,
    pub previous_travel: u16,
    /// Ticks until it tries to shut; 0 while it is shutting or shut.
    pub hold: u16,
    /// A corpse lies in it.
    pub wedged: bool,
    /// The player who last opened it by a [`SeatCommand`](crate::SeatCommand), and so sees it as it is.
    pub opener: Option<PlayerId>,
}

impl Door {
    /// Among rivals nothing is locked.
    pub(crate) fn new(plan: &DoorPlan, level: &Level, machinery: &Machinery, versus: bool) -> Self {
        let travel = if is_kept_open(plan, level, machinery, versus) { TRAVEL_TICKS } else { 0 };
        let lock = plan.lock.filter(|_| !versus);
        Self {
            lock,
            travel,
            previous_travel: travel,
            hold: if travel > 0 { GATE_HOLD } else { 0 },
            ..Self::default()
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.travel.max(self.previous_travel) <= TRAVEL_TICKS
    }

    /// From 0 for shut to 1 for open.
    #[inline]
    pub fn openness(&self, alpha: f32) -> f32 {
        lerp(self.previous_travel.into(), self.travel.into(), alpha) / f32::from(TRAVEL_TICKS)
    }

    /// Whether it is open or on its way there.
    pub fn is_open_or_opening(&self) -> bool {
        self.hold > 0
    }

    /// A door is solid from the moment that it starts to shut, so nobody gets caught in it.
    #[inline]
    pub fn is_passable(&self) -> bool {
        self.is_open_or_opening() && self.travel >= PASSABLE_TICKS
    }
}

impl crate::Terrain<'_> {
    /// The picture on a door's panel.
    pub fn door_texture(&self, door: u16) -> karakale_content::Id<karakale_content::Texture> {
        self.grid.doors[usize::from(door)].texture
    }
}

/// Whether a door is a gate that is to be open now. Among rivals, those of ambushes always are.
fn is_kept_open(plan: &DoorPlan, level: &Level, machinery: &Machinery, versus: bool) -> bool {
    plan.gate.is_some_and(|gate| {
        machinery.holds(gate.opens_while()) || (versus && !level.signals[gate.awaits].is_mechanical)
    })
}

impl Tick<'_> {
    /// Opens a door, whatever its lock.
    pub(crate) fn open_door(&mut self, index: u16) {
        let door = &mut self.doors[usize::from(index)];
        if !door.is_open_or_opening() {
            (door.lock, door.opener) = (None, self.opener);
            door.hold = TRAVEL_TICKS.saturating_sub(door.travel) + STAY_OPEN_TICKS;
            let cell = self.level.doors[usize::from(index)].cell;
            self.events.push(centre_of(cell), EventKind::DoorOpening { door: index });
        }
    }

    /// Its opener is the player whose client has predicted the signal, if one has.
    pub(crate) fn open_gate(&mut self, index: u16, opener: Option<PlayerId>) {
        self.open_door(index);
        let door = &mut self.doors[usize::from(index)];
        door.hold = GATE_HOLD;
        door.opener = opener;
    }

    /// A door that is shutting turns back for a player who walks at it. In co-op, so does a gate that
    /// has shut behind others, since those who respawn must get back to them.
    pub(crate) fn catch_door(&mut self, player: &Player) {
        let reach = self.content.config.player.radius + COURTESY;
        let ahead = player.motion.position + player.velocity.normalize_or_zero() * reach;
        let Tile::Door(index) = self.grid.tile(cell_of(ahead)) else { return };
        let yields = match self.level.doors[usize::from(index)].gate {
            None => self.doors[usize::from(index)].travel > 0,
            Some(gate) => gate.starts_open && self.match_state.mode() == PlayMode::Coop,
        };
        if yields && player.motion.height < self.terrain().heights(cell_of(ahead)).underside {
            self.open_door(index);
        }
    }

    pub(crate) fn move_doors(&mut self) {
        let (machinery, versus) = (&*self.machinery, self.match_state.is_versus());
        for (index, (door, plan)) in self.doors.iter_mut().zip(&self.level.doors).enumerate() {
            door.previous_travel = door.travel;
            if door.hold == 0 {
                door.travel = door.travel.saturating_sub(1);
                continue;
            }
            door.travel = (door.travel + 1).min(TRAVEL_TICKS);
            // A signal that has no state never goes off.
            let is_for_good = plan.gate.is_some() && machinery.signals.is_empty();
            door.hold -=
                u16::from(!is_for_good && !is_kept_open(plan, self.level, machinery, versus));
            if door.hold > 0 {
                continue;
            }
            let mut fallen = self.players.iter().flatten().filter(|player| !player.is_alive());
            let heights = &self.level.map[plan.cell].heights;
            let is_inside = |player: &Player| {
                cell_of(player.motion.position) == plan.cell
                    && player.motion.height < heights.underside
            };
            let holds_corpse = door.wedged || fallen.any(is_inside);
            let mut props = machinery.props.iter().filter(|prop| prop.is_standing());
            let holds_prop = props.any(|prop| cell_of(prop.motion.position) == plan.cell);
            if holds_corpse
                || holds_prop
                || self.bodies.any_character_in(plan.cell, heights, COURTESY)
            {
                door.hold = RETRY_TICKS;
            } else {
                let closing = EventKind::DoorClosing { door: index as u16 };
                self.events.push(centre_of(plan.cell), closing);
            }
        }
    }
}
