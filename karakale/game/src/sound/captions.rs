//! The words for each sound that has a place. The others come with a notice of their own.

use karakale_content::Drive;
use karakale_sim::{Actor, EventKind, Move, PlayerId, World};
use karakale_ui::Captions;
use tilecast_core::Vec2;

/// `from` is where the sound of `event` seems to come from.
pub fn post(captions: &mut Captions, world: &World, me: PlayerId, event: EventKind, from: Vec2) {
    let config = &world.content().config;
    let mut of_enemy = |enemy, deed: &str, is_threat| {
        if let Some(enemy) = world.scene().enemies().get(enemy) {
            let name = &config.enemies[enemy.kind].label;
            captions.post(format_args!("{name:.24} {deed}"), from, is_threat);
        }
    };
    let (words, is_threat) = match event {
        EventKind::EnemyAlert { enemy } => return of_enemy(enemy, "is alerted", true),
        EventKind::EnemyFired { enemy } => return of_enemy(enemy, "attacks", true),
        EventKind::EnemyWindUp { enemy } => return of_enemy(enemy, "takes aim", true),
        EventKind::EnemyHealing { enemy } => return of_enemy(enemy, "chants", true),
        EventKind::EnemyHealed { enemy } => return of_enemy(enemy, "is mended", true),
        EventKind::EnemyCrashed { enemy } => return of_enemy(enemy, "crashes", false),
        EventKind::EnemyBlocked { enemy } => return of_enemy(enemy, "blocks", false),
        EventKind::EnemyPain { enemy } => return of_enemy(enemy, "is hurt", false),
        EventKind::EnemyDied { enemy, .. } => return of_enemy(enemy, "falls", false),
        EventKind::PlayerFired { attack, .. } => {
            let attack = &config.attacks[attack];
            let Some(name) = attack.weapon.map(|weapon| &config.weapons[weapon].label) else {
                return captions.post(format_args!("{:.24}", attack.label), from, true);
            };
            return captions.post(format_args!("{name:.24} fires"), from, true);
        }
        EventKind::ProjectileBurst { kind, .. } if config.projectiles[kind].splash_radius > 0.0 => {
            ("Explosion", true)
        }
        // The player sees where their own shots land.
        EventKind::WallImpact { by, .. }
        | EventKind::FlatImpact { by, .. }
        | EventKind::ProjectileBurst { by, .. }
            if by != Actor::Player(me) =>
        {
            ("Shot strikes", false)
        }
        EventKind::ProjectileBounced { .. } => ("Bomb bounces", true),
        EventKind::Swapped { player, .. } if player != me => ("Player changes places", true),
        EventKind::Footstep { .. } => ("Footsteps", false),
        EventKind::Moved { act: Move::Teleported, .. } => ("Teleporter hums", false),
        EventKind::Moved { act: Move::Launched, .. } => ("Jump pad fires", false),
        EventKind::Moved { act: Move::Splashed, .. } => ("Splash", false),
        EventKind::Moved { .. } => ("Footsteps", false),
        EventKind::DryFire { .. } => ("Empty weapon clicks", false),
        EventKind::Reload { .. } => ("Weapon is reloaded", false),
        EventKind::Raise { .. } => ("Weapon is drawn", false),
        EventKind::PlayerHurt { .. } => ("Player is hurt", false),
        EventKind::PlayerDied { .. } => ("Player falls", false),
        EventKind::PlayerSpawned { .. } => ("Player arrives", false),
        EventKind::PickedUp { .. } => ("Item is taken", false),
        EventKind::ItemReturned { .. } => ("Item returns", false),
        EventKind::DoorOpening { door }
            if world.level().doors[usize::from(door)].gate.is_some() =>
        {
            ("Gate opens", true)
        }
        EventKind::DoorOpening { .. } => ("Door opens", false),
        EventKind::DoorClosing { .. } => ("Door closes", false),
        EventKind::DoorLocked { .. } | EventKind::SecretBlocked { .. } => ("Lock rattles", false),
        EventKind::SecretPushed { .. } => ("Wall slides", false),
        EventKind::MoverStarted { mover } => match &world.level().movers[usize::from(mover)] {
            plan if plan.damage > 0.0 => ("Crusher moves", true),
            plan if matches!(plan.drive, Drive::Blast(_)) => ("Wall falls", false),
            _ => ("Machinery moves", false),
        },
        EventKind::PropBroken { prop } => {
            let kind = &config.props[world.level().dynamic_props[usize::from(prop)].kind];
            let explodes = kind.breakable.as_ref().is_some_and(|it| it.blast.is_some());
            (if explodes { "Explosion" } else { "Something breaks" }, explodes)
        }
        EventKind::EnemyArrived { enemy } => return of_enemy(enemy, "arrives", true),
        _ => return,
    };
    captions.post(words, from, is_threat);
}
