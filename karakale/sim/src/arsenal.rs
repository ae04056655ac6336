//! The weapons that a player carries, and the one in hand. Nothing here touches the level.

use std::mem::take;

use karakale_content::{
    Attack, Config, Id, MAX_AMMUNITION_TYPES, MAX_WEAPONS, QuickAttack, WeaponType,
};

use crate::PlayerCommand;
use crate::time::{Timer, ticks};

/// How long before a weapon is ready a pull of the trigger still counts.
const EARLY_PULL_TICKS: u16 = ticks(0.15);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WeaponSlot {
    pub owned: bool,
    pub magazine: u16,
    /// 0 for a weapon that shares a type of ammunition. See [`Arsenal::reserve`].
    pub reserve: u16,
}

impl WeaponSlot {
    pub(crate) fn load(&mut self, weapon: &WeaponType) {
        self.owned = true;
        self.magazine = weapon.magazine;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeaponPhase {
    Idle,
    Fire,
    Reload,
    Raise,
    Lower,
    SecondFire,
}

impl WeaponPhase {
    pub fn is_firing(self) -> bool {
        matches!(self, Self::Fire | Self::SecondFire)
    }
}

/// The attacks that have keys of their own, and can be made whatever the weapon in hand is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quick {
    #[default]
    Kick,
    Throw,
}

impl Quick {
    /// `None` if the content has no such attack.
    pub fn of(self, config: &Config) -> Option<QuickAttack> {
        match self {
            Self::Kick => config.kick,
            Self::Throw => config.bomb,
        }
    }
}

/// What the weapon in hand began to do in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WeaponAction {
    Fire(Id<Attack>),
    DryFire,
    Reload,
    Raise,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arsenal {
    /// In the order of the config's weapons.
    pub slots: [WeaponSlot; MAX_WEAPONS],
    /// The reserves that weapons share, in the order of the config's types of ammunition.
    pub ammunition: [u16; MAX_AMMUNITION_TYPES],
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
    /// These two are for the second fire what `trigger_held` and `wants_shot` are for the first.
    pub second_held: bool,
    pub wants_second: bool,
    /// The last kick or throw, which is under way until `quick_timer` is done.
    pub quick: Quick,
    pub quick_timer: Timer,
    /// Holding the key for a throw counts as one press.
    pub throw_held: bool,
}

impl Arsenal {
    /// The config's starting weapons, or its first weapon if it marks none.
    pub(crate) fn starting(config: &Config) -> Self {
        let starting = || config.weapons.iter().filter(|(_, weapon)| weapon.start);
        let gun = starting().find(|(_, weapon)| weapon.magazine > 0);
        let current = gun.or_else(|| starting().next()).map_or(Id::new(0), |(id, _)| id);
        let mut arsenal = Self::only(current, config);
        for (id, _) in starting().filter(|(id, _)| *id != current) {
            arsenal.grant(id, config);
        }
        for (kind, ammunition) in config.ammunition.iter() {
            arsenal.add_rounds(kind, ammunition.start.into(), config);
        }
        arsenal
    }

    pub(crate) fn only(current: Id<WeaponType>, config: &Config) -> Self {
        let mut arsenal = Self {
            slots: Default::default(),
            ammunition: Default::default(),
            current,
            wanted: current,
            phase: WeaponPhase::Idle,
            timer: Timer::default(),
            trigger_held: false,
            wants_shot: false,
            clicked: false,
            wants_reload: false,
            second_held: false,
            wants_second: false,
            quick: Quick::default(),
            quick_timer: Timer::default(),
            throw_held: false,
        };
        arsenal.grant(current, config);
        arsenal
    }

    pub fn slot(&self, weapon: Id<WeaponType>) -> WeaponSlot {
        self.slots[weapon.index()]
    }

    /// How much of [`Self::phase`] is done, from 0 to 1, `alpha` of a tick from now.
    pub fn progress(&self, alpha: f32) -> f32 {
        if self.phase == WeaponPhase::Idle { 0.0 } else { self.timer.progress_at(alpha) }
    }

    /// The attack that the weapon in hand is making.
    pub fn attack(&self, config: &Config) -> Option<Id<Attack>> {
        let weapon = &config.weapons[self.current];
        match self.phase {
            WeaponPhase::Fire => Some(weapon.fire),
            WeaponPhase::SecondFire => weapon.second,
            _ => None,
        }
    }

    /// Whether the weapon is owned, and has the ammunition for its first fire.
    pub fn is_usable(&self, weapon: Id<WeaponType>, config: &Config) -> bool {
        self.can_afford(config.weapons[weapon].fire, config)
    }

    /// Whether the weapon is owned, and has the ammunition for either of its fires.
    pub fn has_any_use(&self, weapon: Id<WeaponType>, config: &Config) -> bool {
        let second = config.weapons[weapon].second;
        self.is_usable(weapon, config) || second.is_some_and(|it| self.can_afford(it, config))
    }

    /// Whether a weapon's attack can be made, if need be after a reload.
    pub fn can_afford(&self, attack: Id<Attack>, config: &Config) -> bool {
        let Attack { weapon, rounds, .. } = config.attacks[attack];
        weapon.is_some_and(|id| {
            let slot = self.slot(id);
            slot.owned && slot.magazine.saturating_add(self.reserve(id, config)) >= rounds
        })
    }

    /// How many more times a kick or throw can be made. `None` if it costs nothing.
    pub fn uses_left(&self, quick: QuickAttack, config: &Config) -> Option<u16> {
        self.ammunition[quick.ammunition?.index()].checked_div(config.attacks[quick.attack].rounds)
    }

    /// Brings up the wanted weapon afresh, as at the start of a level.
    pub(crate) fn draw(&mut self, config: &Config) {
        self.current = self.wanted;
        self.wants_shot = false;
        self.wants_second = false;
        self.begin(WeaponPhase::Raise, config.weapons[self.current].raise_seconds);
    }

    fn begin(&mut self, phase: WeaponPhase, seconds: f32) {
        self.phase = phase;
        self.timer = Timer::new(seconds);
    }

    /// Works the weapon in hand for a tick. All that it begins goes `rate` times as fast as usual.
    pub(crate) fn step(
        &mut self,
        command: PlayerCommand,
        rate: f32,
        config: &Config,
    ) -> Option<WeaponAction> {
        let weapon = &config.weapons[self.current];
        self.note_presses(command, weapon);
        let second = weapon.second.filter(|_| self.second_held || self.wants_second);
        let attack_id = second.unwrap_or(weapon.fire);
        let attack = &config.attacks[attack_id];
        let is_loaded = self.slot(self.current).magazine >= attack.rounds;
        let is_held = command.fire || self.second_held;
        let finished = self.timer.advance();
        let just_fired = self.phase.is_firing();
        let changing = self.wanted != self.current;
        match self.phase {
            WeaponPhase::Lower if finished => {
                self.draw(config);
                self.begin(WeaponPhase::Raise, config.weapons[self.current].raise_seconds / rate);
                return Some(WeaponAction::Raise);
            }
            WeaponPhase::Reload if finished => self.finish_reload(config),
            // A reload gives way to another weapon, or to a shot from what is left.
            WeaponPhase::Reload if changing => {}
            WeaponPhase::Reload if is_held && is_loaded && !weapon.reload_after_shot => {}
            _ if finished => {}
            _ => return None,
        }
        self.phase = WeaponPhase::Idle;

        let fire = is_held | take(&mut self.wants_shot) | take(&mut self.wants_second);
        let asked = take(&mut self.wants_reload);
        let magazine = self.slot(self.current).magazine;
        let can_reload = magazine < weapon.magazine && self.reserve(self.current, config) > 0;
        let must_reload = magazine < attack.rounds || (just_fired && weapon.reload_after_shot);
        if changing {
            self.begin(WeaponPhase::Lower, weapon.lower_seconds / rate);
            None
        } else if can_reload && (must_reload || (asked && !fire)) {
            self.begin(WeaponPhase::Reload, weapon.reload_seconds / rate);
            Some(WeaponAction::Reload)
        } else if fire && magazine >= attack.rounds {
            self.slots[self.current.index()].magazine -= attack.rounds;
            let phase = if second.is_some() { WeaponPhase::SecondFire } else { WeaponPhase::Fire };
            self.begin(phase, attack.shot_seconds / rate);
            Some(WeaponAction::Fire(attack_id))
        } else if fire && !self.clicked {
            self.clicked = true;
            if !self.is_usable(self.current, config) {
                self.wanted = self.fallback(config).unwrap_or(self.wanted);
            }
            Some(WeaponAction::DryFire)
        } else {
            None
        }
    }

    /// Remembers what a command asks of the weapon in hand, until the weapon is ready for it.
    fn note_presses(&mut self, command: PlayerCommand, weapon: &WeaponType) {
        if let Some(slot) = command.weapon.map(usize::from)
            && self.slots.get(slot).is_some_and(|slot| slot.owned)
        {
            self.wanted = Id::new(slot);
        }
        let second = command.second_fire && weapon.second.is_some();
        let is_nearly_ready = self.timer.ticks_left() <= EARLY_PULL_TICKS;
        self.wants_shot |= command.fire && !self.trigger_held && is_nearly_ready;
        self.wants_second |= second && !self.second_held && is_nearly_ready;
        self.trigger_held = command.fire;
        self.second_held = second;
        self.clicked &= command.fire || second;
        self.wants_reload |= command.reload && self.phase != WeaponPhase::Reload;
    }

    fn finish_reload(&mut self, config: &Config) {
        let id = self.current;
        let room = config.weapons[id].magazine.saturating_sub(self.slot(id).magazine);
        let rounds = room.min(self.reserve(id, config));
        self.slots[id.index()].magazine += rounds;
        *self.reserve_mut(id, config) -= rounds;
    }

    /// Kicks or throws, if the command asks for that and the last one is over.
    pub(crate) fn step_quick(
        &mut self,
        command: PlayerCommand,
        rate: f32,
        config: &Config,
    ) -> Option<WeaponAction> {
        let is_ready = self.quick_timer.advance();
        let throws = command.throw && !self.throw_held;
        // A press that comes too early counts once it can, if the key is still down.
        self.throw_held = command.throw && (self.throw_held || is_ready);
        let quick = match (throws, command.kick) {
            _ if !is_ready => return None,
            (true, _) => Quick::Throw,
            (false, true) => Quick::Kick,
            (false, false) => return None,
        };
        let kind = quick.of(config)?;
        if self.uses_left(kind, config) == Some(0) {
            return throws.then_some(WeaponAction::DryFire);
        }
        let attack = &config.attacks[kind.attack];
        if let Some(ammunition) = kind.ammunition {
            self.ammunition[ammunition.index()] -= attack.rounds;
        }
        self.quick = quick;
        self.quick_timer = Timer::new(attack.shot_seconds / rate);
        Some(WeaponAction::Fire(kind.attack))
    }

    /// What to change to when the weapon in hand runs dry: the last loaded gun, then a melee
    /// weapon, and one whose blast could hurt its holder only if there is nothing else. A weapon
    /// that moves its holder is never picked for them.
    pub(crate) fn fallback(&self, config: &Config) -> Option<Id<WeaponType>> {
        let fires = config.weapons.iter().map(|(id, weapon)| (id, &config.attacks[weapon.fire]));
        let usable =
            fires.filter(|(id, fire)| self.is_usable(*id, config) && fire.teleport.is_none());
        let best = usable.max_by_key(|(_, fire)| {
            let blast = fire.projectile.map_or(0.0, |id| config.projectiles[id].splash_radius);
            (blast <= 0.0, !fire.is_melee)
        });
        best.map(|(id, _)| id)
    }
}
