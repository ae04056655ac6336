//! `config.json`.

use std::ops::RangeInclusive;

use super::arms::{AmmunitionDoc, BallisticsDoc, PickupDoc, PowerUpDoc, QuickAttackDoc, WeaponDoc};
use super::roles::{HealingDoc, RushDoc, ShieldDoc};
use super::shared::{BRIGHTNESS, HeaderDoc, PageDoc, SIZE};
use crate::config::{Color, NearFar};
use crate::limits::{
    MAX_ALIASES, MAX_AMMUNITION_TYPES, MAX_BODY_RADIUS, MAX_DEFINITIONS, MAX_DIFFICULTIES,
    MAX_DROPS, MAX_LIGHT_RADIUS, MAX_LINE, MAX_LIST, MAX_MORE_WEAPONS, MAX_NAME, MAX_PAGE,
    MAX_PELLETS, MAX_PHASES, MAX_POWER_UPS, MAX_WEAPONS,
};
use crate::typed_json::EntriesRule::{ByName, Listed};
use crate::typed_json::StringRule::{self, NameOf, Text, Word};
use crate::typed_json::{Entries, Field, Json, List, documents, up_to};

pub(crate) const BODY_RADIUS: RangeInclusive<f32> = 0.1..=MAX_BODY_RADIUS;
const PROP_RADIUS: RangeInclusive<f32> = 0.0..=MAX_BODY_RADIUS;
const MAX_SPEED: f32 = 12.0;
pub(super) const DAMAGE: RangeInclusive<f32> = 0.0..=10_000.0;
pub(super) const RANGE: RangeInclusive<f32> = 0.5..=64.0;
pub(super) const NOISE: RangeInclusive<f32> = 0.0..=64.0;
pub(super) const FACTOR: RangeInclusive<f32> = 0.05..=20.0;
/// An action takes at least a tick.
pub(super) const ACTION_SECONDS: RangeInclusive<f32> = 0.02..=30.0;

pub(super) const SOUND: StringRule = NameOf("sound");
pub(super) const SPRITE: StringRule = NameOf("sprite");
const TEXTURE: StringRule = NameOf("texture");
const LEVELS: (usize, StringRule) = (MAX_DEFINITIONS, NameOf("level"));

documents! {
    /// It is laid over the built-in config, so it need hold only what is new.
    pub struct ConfigDoc {
        header: HeaderDoc;
        hit_zones: Field<HitZonesDoc>;
        /// Laid over the built-in ones by name, in the order of the number keys.
        weapons: Field<Entries<WeaponDoc>> [Listed(MAX_WEAPONS)];
        /// The types that weapons can share. Laid over the built-in ones by name.
        ammunition: Field<Entries<AmmunitionDoc>> [ByName(MAX_AMMUNITION_TYPES)];
        /// What the key for a kick does.
        kick: Field<QuickAttackDoc>;
        /// What the key for a throw does.
        bomb: Field<QuickAttackDoc>;
        /// Laid over the built-in ones by name.
        power_ups: Field<Entries<PowerUpDoc>> [ByName(MAX_POWER_UPS)];
        /// Laid over the built-in ones by name.
        difficulties: Field<Entries<DifficultyDoc>> [Listed(MAX_DIFFICULTIES)];
        /// Laid over the built-in ones by name.
        pickups: Field<Entries<PickupDoc>> [ByName(MAX_DEFINITIONS)];
        /// Laid over the built-in ones by name.
        enemies: Field<Entries<EnemyDoc>> [ByName(MAX_DEFINITIONS)];
        config_dynamic: Field<OriginalLampsDoc>, original;
        /// Laid over the built-in ones by name.
        props: Field<Entries<PropDoc>> [ByName(MAX_DEFINITIONS)];
        /// Replaces the built-in campaign.
        campaign: Field<CampaignDoc>;
        /// A plain list, in place of `campaign`.
        levels: Field<List<String>> [LEVELS], ignored_with("campaign");
        /// Weapons, in the order that they are won.
        gun_race: Field<List<String>> [(MAX_LIST, NameOf("weapon"))];
        player: Field<PlayerDoc>;
        /// How fast a falling body gains speed, in cells a second each second.
        gravity: Field<f32> [2.0..=60.0] = 12.0;
        fixtures: Field<FixturesDoc>;
        /// The levels that matches go through.
        arenas: Field<List<String>> [LEVELS];
        /// The level that `karakale bench` plays by default.
        benchmark_level: Field<String> [NameOf("level")];
        /// A piece of music, or `none`.
        menu_music: Field<String> [NameOf("music")] = "menu".into();
    }

    /// The names of a definition in a list.
    pub struct ListedNamesDoc {
        name: Field<String> [Word], required;
        /// Further names. One that a built-in definition has makes this replace it.
        aliases: Field<List<String>> [(MAX_ALIASES, Word)];
        /// For a built-in one: it stays at the end of the list, after those that a mod adds.
        last: Field<bool>;
    }

    /// The names of a definition that is called by its key.
    pub struct KeyedNamesDoc {
        name: Field<Json>, original;
        /// Further names. One that a built-in definition has makes this replace it.
        aliases: Field<List<String>> [(MAX_ALIASES, Word)];
    }

    pub struct SizeDoc {
        /// Twice the `radius` of a body that gives none. It never stretches a picture.
        width: Field<f32> [SIZE], original;
        /// How tall it stands, where a wall is 1.
        height: Field<f32> [SIZE];
    }

    /// How a character looks, and where shots hit it.
    pub struct FigureDoc {
        /// By default an enemy's name, or `ranger` for the player.
        sprite: Field<String> [SPRITE];
        /// Where shots hit it. By default the sprite's name.
        mask: Field<String> [NameOf("mask")];
        size: SizeDoc;
        /// What this leaves out is taken from the config's `hit_zones`.
        hit_zones: Field<HitZonesDoc>;
    }

    pub struct HitZonesDoc {
        /// The head's share of a figure's height.
        head_share: Field<f32> [0.0..=1.0] = 0.2;
        /// A factor on damage to the head.
        head_damage: Field<f32> [0.0..=10.0] = 2.0;
        /// The legs' share of a figure's height.
        leg_share: Field<f32> [0.0..=1.0] = 0.45;
        /// A factor on damage to the legs.
        leg_damage: Field<f32> [0.0..=10.0] = 0.6;
    }

    pub struct LightDoc {
        /// `[red, green, blue]` or `"#rrggbb"`.
        color: Field<Color> [BRIGHTNESS], required;
        /// In cells.
        radius: Field<f32> [0.5..=MAX_LIGHT_RADIUS], required;
    }

    pub struct PlayerDoc {
        r_speed: Field<Json>, original;
        height: Field<Json>, original;
        /// Cells a second.
        speed: Field<f32> [0.5..=MAX_SPEED], required;
        /// Cells a second while running. By default `speed`.
        run_speed: Field<f32> [0.5..=MAX_SPEED];
        /// How far a jump lifts the feet, in cells. With 0 players cannot jump.
        jump_height: Field<f32> [0.0..=4.0] = 0.0;
        /// The share of a blast's push that throws a player upwards.
        blast_lift: Field<f32> [0.0..=1.0] = 0.0;
        width: Field<f32> [SIZE], original;
        /// The radius of the body, in cells.
        radius: Field<f32> [BODY_RADIUS] = 0.22;
        health: Field<f32> [1.0..=999.0] = 100.0;
        /// The share of all damage that armour takes, while it lasts.
        armour_share: Field<f32> [0.0..=1.0] = 0.5;
        /// How other players see them.
        figure: Field<FigureDoc>;
    }

    pub struct DifficultyDoc {
        names: ListedNamesDoc;
        /// What players see it called. By default its name.
        label: Field<String> [Text(MAX_NAME)];
        description: Field<String> [Text(MAX_LINE)];
        /// A factor on the damage that enemies do.
        enemy_damage: Field<f32> [0.0..=20.0] = 1.0;
        /// A factor on enemies' health.
        enemy_health: Field<f32> [FACTOR] = 1.0;
        /// A factor on enemies' chance to hit.
        enemy_accuracy: Field<f32> [FACTOR] = 1.0;
        /// A factor on what pickups give, and on the chances of drops.
        supplies: Field<f32> [FACTOR] = 1.0;
        /// How many enemies may shoot at one player at once.
        attackers: Field<u32> [1..=64] = 3;
    }

    pub struct ProjectileDoc {
        name: Field<String> [Text(MAX_NAME)], required;
        /// By default its name.
        sprite: Field<String> [SPRITE];
        burst_width: Field<f32> [SIZE], original;
        size: SizeDoc;
        /// The height of the whole frame of its burst.
        burst_height: Field<f32> [SIZE];
        /// Cells a second.
        speed: Field<f32> [1.0..=60.0], required;
        radius: Field<f32> [0.01..=MAX_BODY_RADIUS] = 0.1;
        thrown: Field<BallisticsDoc>;
        splash_radius: Field<f32> [0.0..=8.0] = 0.0;
        /// `[near, far]`, or one number.
        splash_damage: Field<NearFar> [DAMAGE];
        /// How many steps away its burst is heard.
        noise_range: Field<f32> [NOISE] = 0.0;
        light: Field<LightDoc>;
        burst_sound: Field<String> [SOUND];
    }

    pub struct EnemyDoc {
        names: KeyedNamesDoc;
        figure: FigureDoc;
        sounds: Field<EnemySoundsDoc>;
        /// What players see it called. By default its name.
        label: Field<String> [Text(MAX_NAME)];
        /// Cells a second.
        speed: Field<f32> [0.0..=MAX_SPEED], required;
        /// The radius of its body, in cells.
        radius: Field<f32> [BODY_RADIUS] = 0.22;
        health: Field<f32> [1.0..=100_000.0] = 100.0;
        /// If not, it is a machine, and throws sparks.
        bleeds: Field<bool> = true;
        /// It crosses pits and hazards, and rises to the storey of the player that it hunts.
        flies: Field<bool> = false;
        /// Shots and blasts knock it back by this, where a man's is 80. Without it they do not.
        mass: Field<f32> [5.0..=100_000.0];
        /// A blast that does this much damage tears its corpse apart.
        torn_by: Field<f32> [DAMAGE];
        weapon: Field<EnemyWeaponDoc>, required;
        /// It uses in turn those of its weapons that suit the distance.
        more_weapons: Field<List<EnemyWeaponDoc>> [up_to(MAX_MORE_WEAPONS)];
        shield: Field<ShieldDoc>;
        healing: Field<HealingDoc>;
        ai: Field<AiDoc>;
        drops: Field<List<DropDoc>> [up_to(MAX_DROPS)];
        /// Makes it a boss. What a phase leaves out stays as it was.
        phases: Field<List<PhaseDoc>> [up_to(MAX_PHASES)];
    }

    /// By default those of its sprite: `SPRITE_attack` and so on.
    pub struct EnemySoundsDoc {
        attack: Field<String> [SOUND];
        alert: Field<String> [SOUND];
        pain: Field<String> [SOUND];
        death: Field<String> [SOUND];
        /// As an attack begins.
        wind_up: Field<String> [SOUND];
        /// As it begins to heal another.
        heal: Field<String> [SOUND];
    }

    /// With no noise, flash or projectile and a range of 2.5 or less, it is melee.
    pub struct EnemyWeaponDoc {
        name: Field<Json>, original;
        /// How many steps away it is heard.
        noise_range: Field<f32> [NOISE] = 0.0;
        projectile: Field<ProjectileDoc>;
        /// Projectiles in one shot, in an even fan.
        pellets: Field<u32> [1..=MAX_PELLETS] = 1;
        /// `[near, far]`, or one number.
        damage: Field<NearFar> [DAMAGE], required;
        /// In cells.
        range: Field<f32> [RANGE], required;
        /// The whole attack, wind-up included.
        attack_seconds: Field<f32> [ACTION_SECONDS], required;
        /// From the end of one attack to the next.
        wait_seconds: Field<f32> [0.0..=30.0], required;
        /// Shots in one attack.
        burst: Field<u32> [1..=32] = 1;
        /// The whole fan, in degrees.
        spread: Field<f32> [0.0..=360.0] = 0.0;
        /// A clip of the sprite, to show in place of `attack`.
        clip: Field<String> [Word];
        /// The chance to hit a player who stands still.
        accuracy: Field<f32> [0.0..=1.0] = 0.85;
        /// It is not used from nearer than this, in cells.
        min_range: Field<f32> [0.0..=64.0] = 0.0;
        /// It fixes its aim this long before the first shot, and so can be dodged.
        aim_seconds: Field<f32> [0.0..=30.0] = 0.0;
        /// A fixed aim is ahead of a moving target by up to this share of the way that they will go.
        lead: Field<f32> [0.0..=2.0] = 0.0;
        /// How fast a fixed aim follows its target, in cells a second.
        tracking: Field<f32> [0.0..=20.0] = 0.0;
        /// A factor on its damage to other enemies. With 0 it passes through them.
        friendly_fire: Field<f32> [0.0..=20.0] = 0.0;
        /// The speed at which a hit throws its victim back, in cells a second.
        shove: Field<f32> [0.0..=20.0] = 0.0;
        /// Its projectiles fly level at the height of a shin, and can be jumped.
        skims: Field<bool>;
        rush: Field<RushDoc>;
        /// In place of the enemy's `attack` sound.
        sound: Field<String> [SOUND];
        /// In place of the enemy's `wind_up` sound.
        wind_up_sound: Field<String> [SOUND];
        flash: Field<LightDoc>;
    }

    pub struct AiDoc {
        /// The distances from a player that it tries to stay between.
        range: Field<NearFar> [0.0..=64.0] = NearFar { near: 0.0, far: 1.5 };
        /// How long each frame of its `idle` clip is shown.
        idle_frame_seconds: Field<f32> [0.02..=30.0] = 0.8;
        /// It sees two cells further than this.
        follow_range: Field<f32> [0.0..=64.0] = 8.0;
        /// How far it steps aside after firing.
        sidestep: Field<f32> [0.0..=8.0] = 0.0;
        /// The share of its health at which it runs for cover, once.
        retreat_below: Field<f32> [0.0..=1.0] = 0.0;
        /// The least time between flinches.
        pain_cooldown_seconds: Field<f32> [0.0..=600.0] = 1.2;
        /// How long it hunts after a noise.
        alert_seconds: Field<f32> [0.0..=600.0] = 10.0;
        /// Its share of full speed on patrol.
        patrol_pace: Field<f32> [0.0..=1.0] = 0.5;
        /// How far its cry carries when it is hurt.
        cry_range: Field<f32> [NOISE] = 6.0;
        /// How long it fights an enemy of another type who has hurt it.
        grudge_seconds: Field<f32> [0.0..=600.0] = 0.0;
        /// Degrees a second. An enemy that has this attacks only what it faces.
        turn_speed: Field<f32> [10.0..=1000.0];
        /// An enemy that can leap springs between attacks to a high place within this many cells.
        perch_range: Field<f32> [0.0..=16.0] = 0.0;
    }

    pub struct DropDoc {
        chance: Field<f32> [0.0..=1.0] = 1.0;
        pickup: Field<String> [NameOf("pickup")], required;
    }

    pub struct PhaseDoc {
        weapon: Field<EnemyWeaponDoc>;
        more_weapons: Field<List<EnemyWeaponDoc>> [up_to(MAX_MORE_WEAPONS)];
        shield: Field<ShieldDoc>;
        healing: Field<HealingDoc>;
        attack_sound: Field<String> [SOUND];
        /// Cells a second.
        speed: Field<f32> [0.0..=MAX_SPEED];
        ai: Field<AiDoc>;
        /// Sent as the phase begins.
        signal: Field<String> [Text(MAX_NAME)];
        /// The share of its health at which the phase begins.
        below: Field<f32> [0.01..=0.99], required;
    }

    pub struct PropDoc {
        names: KeyedNamesDoc;
        /// By default its name.
        sprite: Field<String> [SPRITE];
        size: SizeDoc;
        /// Above 0 it stops bodies.
        radius: Field<f32> [PROP_RADIUS] = 0.0;
        /// Up to this height it also stops shots and sight, and bodies can stand on it. With none,
        /// shots pass and no body gets over it.
        solid_height: Field<f32> [SIZE];
        /// It hangs from the ceiling.
        hangs: Field<bool>;
        light: Field<LightDoc>;
        /// How far above its foot, or below its hook, it shines from. By default 0.8 of its height.
        light_height: Field<f32> [0.0..=64.0];
        /// Kicks and blasts send it sliding, and it holds a plate down.
        loose: Field<bool>;
        breakable: BreakableDoc;
    }

    pub struct BreakableDoc {
        /// The damage that breaks the prop. Shots hit it only if it has a `solid_height`.
        health: Field<f32> [1.0..=100_000.0];
        /// It explodes as it breaks.
        blast: Field<BlastDoc>;
        /// What falls out of it.
        drops: Field<List<DropDoc>> [up_to(MAX_DROPS)];
        /// A sprite whose frames fly off as pieces.
        debris: Field<String> [SPRITE];
        /// A sprite for what is left.
        wreck: Field<String> [SPRITE];
        break_sound: Field<String> [SOUND];
    }

    pub struct BlastDoc {
        radius: Field<f32> [0.1..=8.0], required;
        /// `[near, far]`, or one number.
        damage: Field<NearFar> [DAMAGE], required;
        /// A sprite with the clip `burst`.
        sprite: Field<String> [SPRITE] = "rocket".into();
        /// The height of the whole frame of that clip.
        height: Field<f32> [SIZE];
        /// How many steps away it is heard.
        noise_range: Field<f32> [NOISE] = 16.0;
        light: Field<LightDoc>;
        sound: Field<String> [SOUND] = "explosion".into();
    }

    /// The original game gives both of its lamps one size.
    pub struct OriginalLampsDoc {
        light: Field<OriginalLampDoc>, required;
    }

    pub struct OriginalLampDoc {
        animation_speed: Field<Json>;
        size: SizeDoc;
        radius: Field<f32> [PROP_RADIUS];
    }

    /// The textures of doors and the exit.
    pub struct FixturesDoc {
        door: Field<String> [TEXTURE] = "door".into();
        gold_door: Field<String> [TEXTURE] = "door_gold".into();
        silver_door: Field<String> [TEXTURE] = "door_silver".into();
        /// By default `door_bronze`, or the gold door's if there is no such texture.
        bronze_door: Field<String> [TEXTURE];
        /// The walls on either side of a door.
        door_frame: Field<String> [TEXTURE] = "door_frame".into();
        exit: Field<String> [TEXTURE] = "exit".into();
    }

    pub struct CampaignDoc {
        chapters: Field<List<ChapterDoc>> [up_to(MAX_LIST)], required;
        opening: Field<List<PageDoc>> [up_to(MAX_LIST)];
        ending: Field<List<PageDoc>> [up_to(MAX_LIST)];
    }

    pub struct ChapterDoc {
        /// Such as "Chapter I".
        title: Field<String> [Text(MAX_NAME)];
        name: Field<String> [Text(MAX_NAME)];
        text: Field<String> [Text(MAX_PAGE)];
        levels: Field<List<String>> [LEVELS], required;
    }
}
