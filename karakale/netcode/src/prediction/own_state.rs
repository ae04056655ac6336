//! The part of a player that their client predicts, to the bit.

use karakale_content::{
    Config, Id, Level, MAX_AMMUNITION_TYPES, MAX_POWER_UPS, MAX_WEAPONS, WeaponType,
};
use karakale_sim::state::Timer;
use karakale_sim::{Anchor, Motion, Player, Quick, WeaponPhase, WeaponSlot, cell_of};
use tilecast_core::Vec2;

/// Far above what any pile of blasts gives, in cells a second.
const MAX_SPEED: f32 = 10_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounds {
    pub magazine: u16,
    pub reserve: u16,
}

/// All that a player on level ground has no use for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertical {
    pub height: f32,
    pub rise: f32,
    pub airborne: bool,
    pub jump_held: bool,
    pub coasting: bool,
    pub teleports: u8,
}

impl Vertical {
    fn of(player: &Player) -> Self {
        let Player { motion, jump_held, coasting, teleports, .. } = *player;
        let Motion { height, rise, airborne, .. } = motion;
        Self { height, rise, airborne, jump_held, coasting, teleports }
    }

    fn apply_to(self, player: &mut Player) {
        player.motion.height = self.height;
        player.motion.rise = self.rise;
        player.motion.airborne = self.airborne;
        player.jump_held = self.jump_held;
        player.coasting = self.coasting;
        player.teleports = self.teleports;
    }
}

/// What a player has and does besides the weapon in hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gear {
    pub ammunition: [u16; MAX_AMMUNITION_TYPES],
    /// The ticks that each has left.
    pub power_ups: [u16; MAX_POWER_UPS],
    pub quick: Quick,
    /// Ticks of the kick or throw that have passed, and its length.
    pub quick_timer: [u16; 2],
    pub anchor: Anchor,
}

impl Gear {
    fn of(Player { arsenal, power_ups, anchor, .. }: &Player) -> Self {
        Self {
            ammunition: arsenal.ammunition,
            power_ups: power_ups.ticks_left,
            quick: arsenal.quick,
            quick_timer: [arsenal.quick_timer.elapsed, arsenal.quick_timer.length],
            anchor: *anchor,
        }
    }

    fn apply_to(self, Player { arsenal, power_ups, anchor, .. }: &mut Player) {
        arsenal.ammunition = self.ammunition;
        power_ups.ticks_left = self.power_ups;
        *anchor = self.anchor;
        arsenal.quick = self.quick;
        arsenal.quick_timer = Timer { elapsed: self.quick_timer[0], length: self.quick_timer[1] };
    }
}

/// Given the same commands and the same surroundings, equal states stay equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OwnState {
    pub position: Vec2,
    pub velocity: Vec2,
    pub vertical: Vertical,
    pub gear: Gear,
    /// Of the weapons that are owned.
    pub rounds: [Option<Rounds>; MAX_WEAPONS],
    pub current: Id<WeaponType>,
    pub wanted: Id<WeaponType>,
    pub phase: WeaponPhase,
    /// Ticks of the phase that have passed, and its length.
    pub timer: [u16; 2],
    /// Keys that are held, and presses that are waiting their turn.
    pub latches: [bool; 8],
    pub shots_fired: u32,
}

impl OwnState {
    pub fn of(player: &Player) -> Self {
        let arsenal = &player.arsenal;
        Self {
            position: player.motion.position,
            velocity: player.velocity,
            vertical: Vertical::of(player),
            gear: Gear::of(player),
            rounds: arsenal.slots.map(|WeaponSlot { owned, magazine, reserve }| {
                owned.then_some(Rounds { magazine, reserve })
            }),
            current: arsenal.current,
            wanted: arsenal.wanted,
            phase: arsenal.phase,
            timer: [arsenal.timer.elapsed, arsenal.timer.length],
            latches: [
                arsenal.trigger_held,
                arsenal.wants_shot,
                arsenal.clicked,
                arsenal.wants_reload,
                arsenal.second_held,
                arsenal.wants_second,
                arsenal.throw_held,
                player.interact_held,
            ],
            shots_fired: player.shots_fired,
        }
    }

    pub(super) fn apply_to(&self, player: &mut Player) {
        self.vertical.apply_to(player);
        self.gear.apply_to(player);
        let arsenal = &mut player.arsenal;
        (player.motion.position, player.velocity) = (self.position, self.velocity);
        arsenal.slots = self.rounds.map(|rounds| {
            rounds.map_or_else(WeaponSlot::default, |Rounds { magazine, reserve }| WeaponSlot {
                owned: true,
                magazine,
                reserve,
            })
        });
        (arsenal.current, arsenal.wanted, arsenal.phase) = (self.current, self.wanted, self.phase);
        arsenal.timer = Timer { elapsed: self.timer[0], length: self.timer[1] };
        [
            arsenal.trigger_held,
            arsenal.wants_shot,
            arsenal.clicked,
            arsenal.wants_reload,
            arsenal.second_held,
            arsenal.wants_second,
            arsenal.throw_held,
            player.interact_held,
        ] = self.latches;
        player.shots_fired = self.shots_fired;
    }

    /// The same on every platform. `salt` keeps two states that collide from doing so for long.
    pub fn hash(&self, salt: u32) -> u64 {
        let Self {
            position,
            velocity,
            vertical: Vertical { height, rise, airborne, jump_held, coasting, teleports },
            gear: Gear { ammunition, power_ups, quick, quick_timer, anchor },
            rounds,
            current,
            wanted,
            phase,
            timer,
            latches,
            shots_fired,
        } = *self;
        let rounds =
            rounds.map(|slot| slot.map(|Rounds { magazine, reserve }| (magazine, reserve)));
        let weapons = (rounds, current.index(), wanted.index(), phase as u8, timer);
        let vertical = (height, rise, airborne, jump_held, coasting, teleports);
        let gear = (ammunition, power_ups, quick as u8, quick_timer, anchor.post, anchor.footing);
        let all = (salt, position, velocity, vertical, weapons, gear, latches, shots_fired);
        let mut buffer = [0; 2 * size_of::<Self>()];
        let bytes = postcard::to_slice(&all, &mut buffer).expect("twice its size is room");
        const_fnv1a_hash::fnv1a_hash_64(bytes, None)
    }

    /// Whether it can be played on from.
    pub fn fits(&self, config: &Config, level: &Level) -> bool {
        let weapons = config.weapons.len();
        self.position.is_finite()
            && self.position.min_element() >= 0.0
            && level.map.contains(cell_of(self.position))
            && self.velocity.length() < MAX_SPEED
            && self.vertical.rise.abs() < MAX_SPEED
            && self.gear.anchor.is_on(level)
            && self.current.index().max(self.wanted.index()) < weapons
            && self.rounds.iter().skip(weapons).all(Option::is_none)
    }
}
