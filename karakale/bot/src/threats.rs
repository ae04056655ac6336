//! What a bot knows of enemies' ways: whom to fight first, and how to evade a rush or a low wave.

use karakale_sim::{Actor, AiState, Enemy, Player, TICK_SECONDS, World};
use tilecast_core::Vec2;

/// A healer counts as this share of its distance away, so that it is fought first.
const HEALER_NEARNESS: f32 = 0.3;
/// One behind a shield counts as this many times further away.
const GUARDED_REMOTENESS: f32 = 2.0;
/// A shield that lets through less than this is not worth shooting at.
const LEAST_LEAK: f32 = 0.25;
/// How far it keeps from the line of a rush, beyond any blast at its end.
const RUSH_BERTH: f32 = 1.2;
/// It jumps this long before a projectile that is under this height would meet it.
const JUMP_SECONDS: f32 = 0.28;
const SHIN_HEIGHT: f32 = 0.25;
/// A projectile that passes this near is jumped.
const WAVE_WIDTH: f32 = 0.6;

/// Whether an enemy's shield would stop the player's shots.
pub(crate) fn is_guarded(world: &World, me: &Player, enemy: &Enemy) -> bool {
    let shield = enemy.shield_against(me.motion.position, world.content());
    shield.is_some_and(|shield| shield.leak < LEAST_LEAK)
}

/// A factor on a foe's distance, when the bot chooses whom to fight.
pub(crate) fn remoteness(world: &World, me: &Player, foe: Actor) -> f32 {
    let Actor::Enemy(handle) = foe else { return 1.0 };
    let Some(enemy) = world.scene().enemies().get(handle) else { return 1.0 };
    let kind = &world.content().config.enemies[enemy.kind];
    if kind.healing.is_some() && !kind.is_boss() {
        HEALER_NEARNESS
    } else if is_guarded(world, me, enemy) {
        GUARDED_REMOTENESS
    } else {
        1.0
    }
}

/// The way to step out of a charge or a leap that is aimed near it.
pub(crate) fn way_out_of_rush(world: &World, me: &Player) -> Option<Vec2> {
    world.scene().enemies().values().find_map(|enemy| {
        let aim = enemy.aim.filter(|_| matches!(enemy.state, AiState::Attack | AiState::Rush))?;
        let rush = enemy.weapon(world.content()).rush?;
        let across = (aim.truncate() - enemy.motion.position).try_normalize()?.perp();
        let aside = (me.motion.position - aim.truncate()).dot(across);
        (aside.abs() < RUSH_BERTH + rush.splash_radius).then(|| across * aside.signum())
    })
}

/// Whether it is time to jump over an enemy's projectile that skims the ground.
pub(crate) fn must_jump(world: &World, me: &Player) -> bool {
    let config = &world.content().config;
    world.scene().projectiles().values().any(|shot| {
        let offset = me.motion.position - shot.position;
        let closing = config.projectiles[shot.kind].speed
            - me.motion.step().dot(shot.direction) / TICK_SECONDS;
        matches!(shot.owner, Actor::Enemy(_))
            && (0.0..SHIN_HEIGHT).contains(&(shot.height - me.motion.height))
            && (0.0..closing * JUMP_SECONDS).contains(&offset.dot(shot.direction))
            && offset.perp_dot(shot.direction).abs() < WAVE_WIDTH
    })
}
