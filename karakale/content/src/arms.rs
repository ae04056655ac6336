//! What players fight with: weapons and their attacks, ammunition and power-ups.

use crate::{Color, Falloff, Id, Light, NearFar, ProjectileType, Sound, Sprite};

#[derive(Clone, Debug)]
pub struct WeaponType {
    pub label: String,
    /// In hand: clips `idle`, `fire` and `reload`, and perhaps `second`.
    pub sprite: Id<Sprite>,
    pub start: bool,
    /// 0 for a melee weapon, which needs no ammunition.
    pub magazine: u16,
    /// The reserve that it shares with other weapons. `None` if it has one of its own.
    pub ammunition: Option<Id<AmmunitionType>>,
    /// The rounds that it comes with, besides a full magazine.
    pub reserve_start: u16,
    /// These two are those of its type of ammunition, if it has one.
    pub reserve_max: u16,
    pub reserve_box: u16,
    pub fire: Id<Attack>,
    pub second: Option<Id<Attack>>,
    pub reload_seconds: f32,
    pub raise_seconds: f32,
    pub lower_seconds: f32,
    pub reload_after_shot: bool,
    pub raise_sound: Option<Id<Sound>>,
    pub reload_sound: Option<Id<Sound>>,
}

/// One shot, blow or throw of a player.
#[derive(Clone, Debug)]
pub struct Attack {
    /// That of the weapon, for its first fire.
    pub label: String,
    /// `None` for the kick and the bomb.
    pub weapon: Option<Id<WeaponType>>,
    /// How much ammunition it takes.
    pub rounds: u16,
    /// It needs no fine aim, and hits any body in front and in reach.
    pub is_melee: bool,
    pub damage: NearFar,
    pub falloff: Falloff,
    pub range: f32,
    pub pellets: u32,
    /// The whole width of the fan, in radians.
    pub spread: f32,
    /// A bullet that passes this near a body hits it. With 0 it must meet the figure itself.
    pub slack: f32,
    /// How many bodies a bullet passes through before one stops it.
    pub pierce: u32,
    /// The speed that all its pellets together give to what they hit, in cells a second.
    pub shove: f32,
    /// The speed with which it throws the shooter back. A negative one is a lunge.
    pub recoil: f32,
    pub teleport: Option<Teleport>,
    pub shot_seconds: f32,
    /// How far the view jumps, as a rise per cell.
    pub kick: f32,
    pub noise_range: f32,
    pub projectile: Option<Id<ProjectileType>>,
    pub flash: Option<Light>,
    pub sound: Option<Id<Sound>>,
    pub hit_sound: Option<Id<Sound>>,
}

/// Where an attack takes the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Teleport {
    /// The player changes places with whoever is hit.
    Swap,
    /// The player goes back to where they stood before a swap, and strikes all in range there.
    Return,
}

/// An attack with a key of its own, which leaves the weapon in hand free.
#[derive(Clone, Copy, Debug)]
pub struct QuickAttack {
    pub attack: Id<Attack>,
    /// Clip `fire`, drawn over the weapon in hand.
    pub sprite: Id<Sprite>,
    /// `None` if it costs nothing.
    pub ammunition: Option<Id<AmmunitionType>>,
}

#[derive(Clone, Debug)]
pub struct AmmunitionType {
    pub label: String,
    /// The rounds that players begin with, besides those of their weapons.
    pub start: u16,
    pub max: u16,
    pub in_box: u16,
}

/// An effect on a player that lasts for a time.
#[derive(Clone, Debug)]
pub struct PowerUp {
    pub label: String,
    pub seconds: f32,
    /// Of its glow and its timer.
    pub color: Color,
    pub factors: Factors,
}

/// What power-ups multiply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factors {
    pub damage_dealt: f32,
    pub damage_taken: f32,
    pub speed: f32,
    /// How fast weapons fire, reload and are changed.
    pub fire_rate: f32,
}

impl Factors {
    pub const NEUTRAL: Self =
        Self { damage_dealt: 1.0, damage_taken: 1.0, speed: 1.0, fire_rate: 1.0 };

    /// The effect of both at once.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self {
            damage_dealt: self.damage_dealt * other.damage_dealt,
            damage_taken: self.damage_taken * other.damage_taken,
            speed: self.speed * other.speed,
            fire_rate: self.fire_rate * other.fire_rate,
        }
    }
}

/// How a thrown projectile falls and bounces.
#[derive(Clone, Copy, Debug)]
pub struct Ballistics {
    /// Upward speed that it is given besides that of its aim, in cells a second.
    pub loft: f32,
    /// The share of its speed against a surface that it keeps. `None` if it bursts there.
    pub bounce: Option<f32>,
    /// It bursts after this long.
    pub fuse_seconds: f32,
    pub bounce_sound: Option<Id<Sound>>,
}
