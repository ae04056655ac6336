//! The config as the game plays with it. Its keys are described in [`document`](crate::document).

use serde::{Deserialize, Serialize};

use crate::{
    AmmunitionType, Attack, Ballistics, Breakable, Healing, Id, Level, Mask, Music, PowerUp,
    QuickAttack, Rush, Shield, Sound, Sprite, Table, Texture, WeaponType,
};

#[derive(Clone, Debug)]
pub struct Config {
    pub player: PlayerType,
    /// In cells a second, each second.
    pub gravity: f32,
    pub difficulties: Table<Difficulty>,
    /// In slot order.
    pub weapons: Table<WeaponType>,
    /// Each weapon's first fire has the weapon's own number, which is what replays hold.
    pub attacks: Table<Attack>,
    pub kick: Option<QuickAttack>,
    pub bomb: Option<QuickAttack>,
    pub ammunition: Table<AmmunitionType>,
    pub power_ups: Table<PowerUp>,
    pub projectiles: Table<ProjectileType>,
    pub enemies: Table<EnemyType>,
    pub pickups: Table<PickupType>,
    /// Lamps are props that give light.
    pub props: Table<PropType>,
    pub fixtures: Fixtures,
    pub campaign: Campaign,
    pub arenas: Vec<Id<Level>>,
    pub gun_race: Vec<Id<WeaponType>>,
    pub menu_music: Option<Id<Music>>,
    pub benchmark_level: Option<Id<Level>>,
}

impl Config {
    pub fn first_fire(&self, weapon: Id<WeaponType>) -> &Attack {
        &self.attacks[self.weapons[weapon].fire]
    }
}

/// Red, green and blue, where 1 shows a texture as it was painted.
pub type Color = [f32; 3];

/// A value at point-blank range and at the end of the range.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NearFar {
    pub near: f32,
    pub far: f32,
}

/// A sprite, and how much larger than its own size it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub sprite: Id<Sprite>,
    pub scale: f32,
}

/// How a character looks, and where shots hit it.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub look: Look,
    pub mask: Id<Mask>,
    pub mask_scale: f32,
    pub zones: HitZones,
}

/// Shares of a figure's standing height, and what damage there is multiplied by.
#[derive(Clone, Copy, Debug)]
pub struct HitZones {
    pub head_share: f32,
    pub head_damage: f32,
    pub leg_share: f32,
    pub leg_damage: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub color: Color,
    pub radius: f32,
}

#[derive(Clone, Debug)]
pub struct PlayerType {
    pub speed: f32,
    pub run_speed: f32,
    /// 0 if players cannot jump.
    pub jump_height: f32,
    /// The share of a blast's push that is upwards.
    pub blast_lift: f32,
    pub radius: f32,
    pub health: f32,
    /// The share of all damage that armour takes, while it lasts.
    pub armour_share: f32,
    pub figure: Figure,
}

#[derive(Clone, Debug)]
pub struct Difficulty {
    pub label: String,
    pub description: String,
    pub enemy_damage: f32,
    pub enemy_health: f32,
    /// Multiplies enemies' chance to hit.
    pub enemy_accuracy: f32,
    /// Multiplies what pickups give, and the chances of drops.
    pub supplies: f32,
    /// How many enemies may shoot at one player at once.
    pub attackers: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Falloff {
    #[default]
    Linear,
    Exponential,
}

#[derive(Clone, Debug)]
pub struct ProjectileType {
    /// Clip `flight`, centred on the projectile.
    pub look: Look,
    /// Clip `burst`, centred where it lands.
    pub burst: Look,
    pub speed: f32,
    pub radius: f32,
    /// `None` if it flies straight.
    pub ballistics: Option<Ballistics>,
    pub splash_radius: f32,
    pub splash_damage: NearFar,
    pub noise_range: f32,
    pub light: Option<Light>,
    pub burst_sound: Option<Id<Sound>>,
    /// If an enemy fires it or sets it off, a factor on its damage to other enemies.
    pub friendly_fire: f32,
}

#[derive(Clone, Debug)]
pub struct EnemyType {
    pub label: String,
    pub figure: Figure,
    pub speed: f32,
    pub radius: f32,
    pub health: f32,
    /// A machine throws sparks when it is hit.
    pub bleeds: bool,
    pub flies: bool,
    /// `None` if shots and blasts do not move it.
    pub mass: Option<f32>,
    /// The least damage of a blast that tears its corpse apart.
    pub torn_by: Option<f32>,
    pub weapon: EnemyWeapon,
    pub more_weapons: Vec<EnemyWeapon>,
    pub shield: Option<Shield>,
    pub healing: Option<Healing>,
    pub ai: Temperament,
    pub drops: Vec<DropChance>,
    pub attack_sound: Option<Id<Sound>>,
    pub alert_sound: Option<Id<Sound>>,
    pub pain_sound: Option<Id<Sound>>,
    pub death_sound: Option<Id<Sound>>,
    pub wind_up_sound: Option<Id<Sound>>,
    pub heal_sound: Option<Id<Sound>>,
    /// In the order that it goes through them. An enemy that has any is a boss.
    pub phases: Vec<Phase>,
}

impl EnemyType {
    pub fn weapons(&self) -> impl Iterator<Item = &EnemyWeapon> + Clone {
        std::iter::once(&self.weapon).chain(&self.more_weapons)
    }

    pub fn is_boss(&self) -> bool {
        !self.phases.is_empty()
    }
}

/// How a boss fights once it is hurt so badly.
#[derive(Clone, Debug)]
pub struct Phase {
    /// A share of its health.
    pub below: f32,
    /// The name of a signal, which a level may await.
    pub signal: Option<String>,
    /// With no phases of its own.
    pub form: EnemyType,
}

#[derive(Clone, Debug)]
pub struct EnemyWeapon {
    pub damage: NearFar,
    pub range: f32,
    /// The whole attack, wind-up included.
    pub attack_seconds: f32,
    /// From the end of one attack to the next.
    pub wait_seconds: f32,
    /// Shots in one attack.
    pub burst: u32,
    /// Projectiles in one shot, and the whole width of their fan in radians.
    pub pellets: u32,
    pub spread: f32,
    /// Shown in place of `attack`.
    pub clip: Option<String>,
    /// The chance to hit a player who stands still.
    pub accuracy: f32,
    pub min_range: f32,
    /// It fixes its aim this long before the first shot. With 0 its aim follows the target.
    pub aim_seconds: f32,
    pub lead: f32,
    pub tracking: f32,
    pub friendly_fire: f32,
    pub shove: f32,
    pub skims: bool,
    pub rush: Option<Rush>,
    /// In place of those of the enemy's type.
    pub sound: Option<Id<Sound>>,
    pub wind_up_sound: Option<Id<Sound>>,
    /// 0 for teeth and claws.
    pub noise_range: f32,
    pub projectile: Option<Id<ProjectileType>>,
    pub flash: Option<Light>,
}

#[derive(Clone, Debug)]
pub struct Temperament {
    pub idle_frame_seconds: f32,
    /// It sees two cells further than this.
    pub follow_range: f32,
    pub preferred_range: NearFar,
    /// How far it steps aside after firing.
    pub sidestep: f32,
    /// The share of its health below which it runs for cover, once.
    pub retreat_below: f32,
    pub pain_cooldown_seconds: f32,
    pub alert_seconds: f32,
    pub patrol_pace: f32,
    pub cry_range: f32,
    pub grudge_seconds: f32,
    /// In radians a second. `None` for one that turns quickly, and attacks whichever way it faces.
    pub turn_speed: Option<f32>,
    pub perch_range: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct DropChance {
    pub pickup: Id<PickupType>,
    pub chance: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    Gold,
    Silver,
    Bronze,
}

impl Key {
    pub const ALL: [Self; 3] = [Self::Gold, Self::Silver, Self::Bronze];

    pub fn name(self) -> &'static str {
        ["gold", "silver", "bronze"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct PickupType {
    pub label: String,
    /// Clip `idle`.
    pub look: Look,
    pub health: f32,
    /// See [`Self::health_limit`].
    pub health_max: Option<f32>,
    pub armour: f32,
    /// The most that it raises armour to.
    pub armour_max: f32,
    /// Boxes for every gun carried, with `box_share` multiplied in.
    pub ammo_boxes: f32,
    /// A type, and the rounds of it.
    pub ammunition: Option<(Id<AmmunitionType>, u16)>,
    pub key: Option<Key>,
    pub weapon: Option<Id<WeaponType>>,
    pub power_up: Option<Id<PowerUp>>,
    pub sound: Option<Id<Sound>>,
}

impl PickupType {
    /// The most that it heals up to.
    pub fn health_limit(&self, config: &Config) -> f32 {
        self.health_max.unwrap_or(config.player.health)
    }
}

#[derive(Clone, Debug)]
pub struct PropType {
    /// Clip `idle`.
    pub look: Look,
    /// 0 if bodies and shots pass through it.
    pub radius: f32,
    /// `None` if it stops no shot, and bodies at any height.
    pub solid_height: Option<f32>,
    /// From the ceiling.
    pub hangs: bool,
    pub light: Option<Light>,
    /// From its foot, or down from its hook.
    pub light_height: Option<f32>,
    /// Kicks and blasts send it sliding.
    pub is_loose: bool,
    pub breakable: Option<Breakable>,
}

/// Textures that mean the same in every level.
#[derive(Clone, Debug)]
pub struct Fixtures {
    pub door: Id<Texture>,
    pub gold_door: Id<Texture>,
    pub silver_door: Id<Texture>,
    pub bronze_door: Id<Texture>,
    /// The walls on either side of a door.
    pub door_frame: Id<Texture>,
    pub exit: Id<Texture>,
}

#[derive(Clone, Debug, Default)]
pub struct Campaign {
    pub opening: Vec<Page>,
    pub chapters: Vec<Chapter>,
    pub ending: Vec<Page>,
}

impl Campaign {
    pub fn levels(&self) -> impl Iterator<Item = Id<Level>> {
        self.chapters.iter().flat_map(|chapter| chapter.levels.iter().copied())
    }

    pub fn level_after(&self, level: Id<Level>) -> Option<Id<Level>> {
        self.levels().skip_while(|other| *other != level).nth(1)
    }
}

#[derive(Clone, Debug)]
pub struct Chapter {
    pub title: String,
    pub name: String,
    pub text: String,
    pub levels: Vec<Id<Level>>,
}

#[derive(Clone, Debug)]
pub struct Page {
    pub title: String,
    pub text: String,
}
