//! The parts of `config.json` that say what players fight with and pick up.

use std::ops::RangeInclusive;

use super::config::{
    ACTION_SECONDS, DAMAGE, FACTOR, KeyedNamesDoc, LightDoc, ListedNamesDoc, NOISE, ProjectileDoc,
    RANGE, SOUND, SPRITE, SizeDoc,
};
use super::shared::BRIGHTNESS;
use crate::limits::{MAX_NAME, MAX_PELLETS, MAX_PIERCE};
use crate::typed_json::StringRule::{self, NameOf, Text};
use crate::typed_json::{Field, choices, documents};
use crate::{Color, Falloff, Key, NearFar, Teleport};

const ROUNDS: RangeInclusive<u16> = 0..=9999;
const POINTS: RangeInclusive<f32> = 0.0..=999.0;
const AMMUNITION: StringRule = NameOf("type of ammunition");

choices!(Teleport, "teleport", { "swap" => Swap, "return" => Return });

documents! {
    pub struct WeaponDoc {
        names: ListedNamesDoc;
        /// The rounds that it holds. 0 makes a melee weapon.
        magazine: Field<u16> [0..=999], required;
        /// A reserve of its own. A gun needs this or `ammunition`.
        reserve: Field<ReserveDoc>;
        /// The type whose reserve it shares, and the rounds of it that it comes with.
        ammunition: Field<RoundsDoc>;
        /// By default `hand_NAME`.
        sprite: Field<String> [SPRITE];
        /// What players see it called. By default its name.
        label: Field<String> [Text(MAX_NAME)];
        /// Players begin with it.
        start: Field<bool>;
        fire: AttackDoc;
        /// Its second fire. It takes nothing from the first but the sounds and the flash.
        second: Field<SecondFireDoc>;
        reload_seconds: Field<f32> [ACTION_SECONDS], required_if_positive("magazine");
        raise_seconds: Field<f32> [ACTION_SECONDS] = 0.4;
        lower_seconds: Field<f32> [ACTION_SECONDS] = 0.25;
        reload_after_shot: Field<bool>;
        raise_sound: Field<String> [SOUND] = "raise".into();
        reload_sound: Field<String> [SOUND] = "reload".into();
    }

    /// One shot, blow or throw.
    pub struct AttackDoc {
        /// For each pellet: `[near, far]`, or one number.
        damage: Field<NearFar> [DAMAGE], required;
        /// How the damage goes from near to far.
        falloff: Field<Falloff> = Falloff::default();
        /// In cells.
        range: Field<f32> [RANGE], required;
        /// In one shot.
        pellets: Field<u32> [1..=MAX_PELLETS] = 1;
        /// The whole fan, in degrees.
        spread: Field<f32> [0.0..=90.0] = 0.0;
        shot_seconds: Field<f32> [ACTION_SECONDS], required;
        /// The ammunition that one shot takes.
        rounds: Field<u16> [0..=999] = 1;
        /// A bullet that passes this near a body hits it, in cells.
        slack: Field<f32> [0.0..=1.0] = 0.0;
        /// How many bodies a bullet passes through before one stops it.
        pierce: Field<u32> [0..=MAX_PIERCE] = 0;
        /// The speed that it gives to what it hits, in cells a second.
        shove: Field<f32> [0.0..=20.0] = 0.0;
        /// The speed with which it throws the shooter back. A negative one is a lunge.
        recoil: Field<f32> [-20.0..=20.0] = 0.0;
        /// `swap` changes places with whoever is hit, and `return` goes back to before that.
        teleport: Field<Teleport>;
        /// How far the view jumps, as a rise per cell.
        kick: Field<f32> [0.0..=0.25] = 0.0;
        /// How many steps away it is heard.
        noise_range: Field<f32> [NOISE] = 0.0;
        projectile: Field<ProjectileDoc>;
        flash: Field<LightDoc>;
        /// By default the weapon's name.
        sound: Field<String> [SOUND];
        hit_sound: Field<String> [SOUND];
    }

    pub struct SecondFireDoc {
        /// What players see it called.
        label: Field<String> [Text(MAX_NAME)] = "Second fire".into();
        attack: AttackDoc;
    }

    /// An attack with a key of its own. With no `projectile` it is melee.
    pub struct QuickAttackDoc {
        /// What players see it called.
        label: Field<String> [Text(MAX_NAME)];
        /// By default `hand_kick` or `hand_bomb`.
        sprite: Field<String> [SPRITE];
        /// The type that it takes. Without one it costs nothing.
        ammunition: Field<String> [AMMUNITION];
        attack: AttackDoc;
    }

    /// The rounds carried besides those in the magazine.
    pub struct ReserveDoc {
        start: Field<u16> [ROUNDS], required;
        max: Field<u16> [ROUNDS], required;
        /// The rounds in a box.
        in_box: Field<u16> [ROUNDS], named("box"), required;
    }

    /// A reserve that weapons share.
    pub struct AmmunitionDoc {
        names: KeyedNamesDoc;
        /// What players see it called. By default its name.
        label: Field<String> [Text(MAX_NAME)];
        /// The rounds that players begin with, besides those of their weapons.
        start: Field<u16> [ROUNDS] = 0;
        max: Field<u16> [ROUNDS], required;
        /// The rounds in a box.
        in_box: Field<u16> [ROUNDS], named("box"), required;
    }

    /// Some rounds of one type of ammunition.
    pub struct RoundsDoc {
        kind: Field<String> [AMMUNITION], named("type"), required;
        rounds: Field<u16> [ROUNDS], required;
    }

    /// Makes a projectile fall. It still bursts on a foe.
    pub struct BallisticsDoc {
        /// Upward speed that it is given besides that of its aim, in cells a second.
        loft: Field<f32> [0.0..=20.0] = 0.0;
        /// The share of its speed against a surface that it keeps. Without this it bursts there.
        bounce: Field<f32> [0.0..=1.0];
        /// It bursts after this long.
        fuse_seconds: Field<f32> [ACTION_SECONDS] = 10.0;
        bounce_sound: Field<String> [SOUND];
    }

    /// An effect on a player that lasts for a time.
    pub struct PowerUpDoc {
        names: KeyedNamesDoc;
        /// What players see it called. By default its name.
        label: Field<String> [Text(MAX_NAME)];
        seconds: Field<f32> [1.0..=240.0], required;
        /// Of its glow: `[red, green, blue]` or `"#rrggbb"`.
        color: Field<Color> [BRIGHTNESS], required;
        /// A factor on the damage that the player does.
        damage_dealt: Field<f32> [FACTOR] = 1.0;
        /// A factor on the damage that the player takes.
        damage_taken: Field<f32> [0.0..=20.0] = 1.0;
        /// A factor on walking and running.
        speed: Field<f32> [0.25..=2.0] = 1.0;
        /// A factor on how fast weapons fire, reload and are changed.
        fire_rate: Field<f32> [0.5..=4.0] = 1.0;
    }

    pub struct PickupDoc {
        names: KeyedNamesDoc;
        health: Field<f32> [POINTS], one_of("a pickup");
        /// The most that it heals up to. By default the player's `health`.
        health_max: Field<f32> [POINTS];
        armour: Field<f32> [POINTS], one_of("a pickup");
        /// The most that it raises armour to.
        armour_max: Field<f32> [POINTS] = 100.0;
        /// For every gun carried.
        ammo_boxes: Field<f32> [0.0..=100.0], one_of("a pickup");
        ammunition: Field<RoundsDoc>, one_of("a pickup");
        key: Field<Key>, one_of("a pickup");
        weapon: Field<String> [NameOf("weapon")], one_of("a pickup");
        power_up: Field<String> [NameOf("power-up")], one_of("a pickup");
        /// Multiplies `ammo_boxes`.
        box_share: Field<f32> [0.0..=10.0] = 1.0, original;
        /// What players see it called. By default its name.
        label: Field<String> [Text(MAX_NAME)];
        /// By default its name.
        sprite: Field<String> [SPRITE];
        size: SizeDoc;
        /// By default it goes with what the pickup gives.
        sound: Field<String> [SOUND];
    }
}
