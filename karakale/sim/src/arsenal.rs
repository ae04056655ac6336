//! The weapons that a player carries, and the one in hand. Nothing here touches the level.

use karakale_content::{Config, Id, MAX_WEAPONS, WeaponType};

use crate::PlayerCommand;
use crate::time::{Timer, ticks};

/// How long before a weapon is ready a pull of the trigger still counts.
const EARLY_PULL_TICKS: u16 = ticks(0.15);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WeaponSlot {
    pub owned: bool,
    pub magazine: u16,
    pub reserve: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeaponPhase {
    Idle,
    Fire,
    Reload,
    Raise,
    Lower,
}

/// What the weapon in hand began to do in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WeaponAction {
    Fire,
    DryFire,
    Reload,
    Raise,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arsenal {
    /// In the order of the config's weapons.
    pub slots: [WeaponSlot; MAX_WEAPONS],
    /// The weapon in hand.
    pub current: Id<WeaponType>,
    /// The weapon that will be in hand once any change is over.
    pub wanted: Id<WeaponType>,
    pub phase: WeaponPhase,
    pub timer: Timer,
    pub trigger_held: bool,
    /// A pull of the trigger just before the weapon is ready waits for it.
    pub wants_shot: bool,
    /// An empty weapon clicks once for each pull of the trigger.
    pub clicked: bool,
    /// A reload asked for during a shot waits for its end.
    pub wants_reload: bool,
}

impl Arsenal {
    /// The config's starting weapons, or its first weapon if it marks none.
    pub(crate) fn starting(config: &Config) -> Self {
        let starting = || config.weapons.iter().filter(|(_, weapon)| weapon.start);
        let gun = starting().find(|(_, weapon)| weapon.magazine > 0);
        let current = gun.or_else(|| starting().next()).map_or(Id::new(0), |(id, _)| id);
        let mut arsenal = Self::only(current, config);
        starting().for_each(|(id, weapon)| arsenal.grant(id, weapon));
        arsenal
    }

    pub(crate) fn only(current: Id<WeaponType>, config: &Config) -> Self {
        let mut arsenal = Self {
            slots: Default::default(),
            current,
            wanted: current,
            phase: WeaponPhase::Idle,
            timer: Timer::default(),
            trigger_held: false,
            wants_shot: false,
            clicked: false,
            wants_reload: false,
        };
        arsenal.grant(current, &config.weapons[current]);
        arsenal
    }

    pub fn slot(&self, weapon: Id<WeaponType>) -> WeaponSlot {
        self.slots[weapon.index()]
    }

    /// How much of [`Self::phase`] is done, from 0 to 1, `alpha` of a tick from now.
    pub fn progress(&self, alpha: f32) -> f32 {
        if self.phase == WeaponPhase::Idle { 0.0 } else { self.timer.progress_at(alpha) }
    }

    /// Whether the weapon is owned and has, or needs, no ammunition.
    pub fn is_usable(&self, weapon: Id<WeaponType>, config: &Config) -> bool {
        let slot = self.slot(weapon);
        slot.owned
            && (config.weapons[weapon].magazine == 0 || slot.magazine > 0 || slot.reserve > 0)
    }

    pub(crate) fn grant(&mut self, id: Id<WeaponType>, weapon: &WeaponType) {
        let reserve = weapon.reserve_start.min(weapon.reserve_max);
        self.slots[id.index()] = WeaponSlot { owned: true, magazine: weapon.magazine, reserve };
    }

    /// Adds ammunition for a gun that is carried, and says whether there was room for any.
    pub(crate) fn add_boxes(
        &mut self,
        id: Id<WeaponType>,
        weapon: &WeaponType,
        boxes: f32,
    ) -> bool {
        let slot = &mut self.slots[id.index()];
        let rounds = libm::ceilf(f32::from(weapon.reserve_box) * boxes) as u16;
        let taken = rounds.min(weapon.reserve_max.saturating_sub(slot.reserve));
        let useful = slot.owned && weapon.magazine > 0 && taken > 0;
        if useful {
            slot.reserve += taken;
        }
        useful
    }

    /// Makes the starting weapons' reserves up to what a new game has.
    pub(crate) fn restock(&mut self, config: &Config) {
        for (slot, weapon) in self.slots.iter_mut().zip(config.weapons.values()) {
            if weapon.start {
                slot.reserve = slot.reserve.max(weapon.reserve_start);
            }
        }
    }

    /// Adds the weapons that `other` has, loaded and with no less ammunition than a new one.
    pub(crate) fn outfit_like(&mut self, other: &Self, config: &Config) {
        for (id, weapon) in config.weapons.iter().filter(|(id, _)| other.slot(*id).owned) {
            let reserve = self.slot(id).reserve;
            self.grant(id, weapon);
            self.slots[id.index()].reserve = self.slot(id).reserve.max(reserve);
        }
    }

    pub(crate) fn fill_reserves(&mut self, config: &Config) {
        let slots = self.slots.iter_mut().zip(config.weapons.values());
        for (slot, weapon) in slots.filter(|(slot, _)| slot.owned) {
            slot.reserve = weapon.reserve_max.max(weapon.magazine);
        }
    }

    /// Finds one magazine for the starting gun, if there is nothing else to fight with.
    pub(crate) fn scrounge(&mut self, config: &Config) {
        if self.fallback(config).is_none() {
            self.wanted = Self::starting(config).current;
            self.slots[self.wanted.index()].reserve = config.weapons[self.wanted].magazine;
        }
    }

    /// Brings up the wanted weapon afresh, as at the start of a level.
    pub(crate) fn draw(&mut self, config: &Config) {
        (self.current, self.wants_shot) = (self.wanted, false);
        self.begin(WeaponPhase::Raise, config.weapons[self.current].raise_seconds);
    }

    fn begin(&mut self, phase: WeaponPhase, seconds: f32) {
        (self.phase, self.timer) = (phase, Timer::new(seconds));
    }

    pub(crate) fn step(&mut self, command: PlayerCommand, config: &Config) -> Option<WeaponAction> {
        if let Some(slot) = command.weapon.map(usize::from)
            && self.slots.get(slot).is_some_and(|slot| slot.owned)
        {
            self.wanted = Id::new(slot);
        }
        let pulled = !std::mem::replace(&mut self.trigger_held, command.fire) && command.fire;
        self.wants_shot |= pulled && self.timer.ticks_left() <= EARLY_PULL_TICKS;
        self.clicked &= command.fire;
        self.wants_reload |= command.reload && self.phase != WeaponPhase::Reload;
        let weapon = &config.weapons[self.current];
        let slot = &mut self.slots[self.current.index()];
        let finished = self.timer.advance();
        let just_fired = self.phase == WeaponPhase::Fire;
        let changing = self.wanted != self.current;
        match self.phase {
            WeaponPhase::Lower if finished => {
                self.draw(config);
                return Some(WeaponAction::Raise);
            }
            WeaponPhase::Reload if finished => {
                let rounds = weapon.magazine.saturating_sub(slot.magazine).min(slot.reserve);
                slot.magazine += rounds;
                slot.reserve -= rounds;
            }
            // A reload gives way to another weapon, or to a shot from what is left.
            WeaponPhase::Reload if changing => {}
            WeaponPhase::Reload
                if command.fire && slot.magazine > 0 && !weapon.reload_after_shot => {}
            _ if finished => {}
            _ => return None,
        }
        self.phase = WeaponPhase::Idle;

        let fire = std::mem::take(&mut self.wants_shot) || command.fire;
        let asked = std::mem::take(&mut self.wants_reload);
        let can_reload = slot.magazine < weapon.magazine && slot.reserve > 0;
        let must_reload = slot.magazine == 0 || (just_fired && weapon.reload_after_shot);
        if changing {
            self.begin(WeaponPhase::Lower, weapon.lower_seconds);
            None
        } else if can_reload && (must_reload || (asked && !fire)) {
            self.begin(WeaponPhase::Reload, weapon.reload_seconds);
            Some(WeaponAction::Reload)
        } else if fire && (slot.magazine > 0 || weapon.magazine == 0) {
            slot.magazine = slot.magazine.saturating_sub(1);
            self.begin(WeaponPhase::Fire, weapon.shot_seconds);
            Some(WeaponAction::Fire)
        } else if fire && !self.clicked {
            self.clicked = true;
            self.wanted = self.fallback(config).unwrap_or(self.wanted);
            Some(WeaponAction::DryFire)
        } else {
            None
        }
    }

    /// What to change to when the weapon in hand runs dry: the last loaded gun, then a melee
    /// weapon, and one whose blast could hurt its holder only if there is nothing else.
    fn fallback(&self, config: &Config) -> Option<Id<WeaponType>> {
        let usable = config.weapons.iter().filter(|(id, _)| self.is_usable(*id, config));
        let best = usable.max_by_key(|(_, weapon)| {
            let blast = weapon.projectile.map_or(0.0, |id| config.projectiles[id].splash_radius);
            (blast <= 0.0, weapon.magazine > 0)
        });
        best.map(|(id, _)| id)
    }
}
