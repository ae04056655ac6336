//! Makes a client's world show what snapshots say.

use karakale_content::Pose;
use karakale_sim::state::{GATE_HOLD, Kit, SECRET_TICKS, StateMut};
use karakale_sim::{
    Actor, Door, EventKind, Keys, Pickup, Player, PlayerId, Projectile, Secret, TICK_SECONDS,
    TICKS_PER_SECOND, WeaponSlot,
};
use tilecast_core::Vec3;

use crate::snapshot::{STEPS_PER_CELL, STEPS_PER_SLOPE, fine, height_of};
use crate::{DoorSnapshot, Flight, Interpolation, PlayerSnapshot, Span, Stamp, WorldSnapshot};

/// Takes all that a player can touch from a snapshot.
pub(super) fn level(world: &mut StateMut, snapshot: &WorldSnapshot) {
    let (state, now, counts) = (&mut *world.scene, snapshot.head.ticks, snapshot.head.counts);
    let plans = &world.content.levels[state.setup.level].doors;
    for ((door, told), plan) in state.doors.iter_mut().zip(&snapshot.doors).zip(plans) {
        let DoorSnapshot { lock, travel, shuts, opener, wedged } = *told;
        let hold = |stamp: Stamp| {
            if plan.gate.is_some() && stamp.tick == 0 { GATE_HOLD } else { stamp.ticks_until(now) }
        };
        let (travel, hold) = (travel.into(), shuts.map_or(0, hold));
        *door = Door { lock, travel, previous_travel: travel, hold, wedged, opener };
    }
    for (secret, ticks) in state.secrets.iter_mut().zip(&snapshot.secrets) {
        let ticks = u16::from(*ticks);
        let (travel, previous_travel) = (ticks.min(SECRET_TICKS), ticks.max(1) - 1);
        *secret = Secret { found: ticks > 0, travel, previous_travel };
    }
    state.notes_read.clone_from(&snapshot.notes_read);
    state.machinery.movers.clone_from(&snapshot.movers);
    state.machinery.signals.clone_from(&snapshot.signals);
    for (prop, told) in state.machinery.props.iter_mut().zip(&snapshot.props) {
        told.apply_to(prop);
    }
    state.pickups.reset(state.pickups.limit());
    for told in snapshot.pickups.iter().flatten() {
        let (kind, position, dropped) = (told.kind, told.place.point(), told.dropped);
        state.pickups.insert(Pickup { kind, position, height: height_of(told.height), dropped });
    }

    let own = &mut state.progress;
    let tallies =
        [&mut own.kills, &mut own.targets, &mut own.supplies, &mut own.notes, &mut own.secrets];
    for (tally, count) in tallies.into_iter().zip(counts.tallies) {
        tally.count = count.min(tally.total);
    }
    own.ticks = now;
    own.completed_at = counts.completed_at;
    own.keys = Keys(counts.keys);
}

/// Takes a player's health, armour, team, shield and life from a snapshot. One who is new, or in a new life,
/// starts at `pose`.
pub(super) fn player<'a>(
    world: &'a mut StateMut,
    id: PlayerId,
    pose: Pose,
    told: &PlayerSnapshot,
    now: u32,
) -> &'a mut Player {
    // Every field is named, so that a new one is not forgotten. A client predicts the rest for its own
    // player, and takes it in `other_player` for the others.
    let PlayerSnapshot { health, boosts, life_state, bearing: _, hand: _, magazine: _, reserve: _ } =
        *told;
    let config = &world.content.config;
    let (keys, seat) = (world.scene.progress.keys, &mut world.match_state.seats[id.index()]);
    if seat.life != life_state.life {
        world.players[id.index()] = None;
    }
    (seat.team, seat.life, seat.facing) = (life_state.team, life_state.life, life_state.facing);
    seat.shield = life_state.shield_ends.map_or(0, |stamp| stamp.ticks_until(now) as u8);
    let player = world.players[id.index()]
        .get_or_insert_with(|| Player::new(id, pose, Kit::starting(config), keys, config));
    player.health = health as f32;
    player.armour = boosts.armour.into();
    player.keys = keys;
    player.ticks_dead = life_state.died.map_or(0, |stamp| stamp.ticks_since(now).into());
    player
}

pub(super) fn other_player(world: &mut StateMut, id: PlayerId, seen: Interpolation) {
    let (Some(told), Some((pose, pitch))) =
        (&seen.from.head.players[id.index()], seen.player_pose(id))
    else {
        world.players[id.index()] = None;
        return;
    };
    let config = &world.content.config;
    let player = player(world, id, pose, told, seen.ticks());
    player.power_ups.ticks_left =
        told.boosts.power_ups.map(|it| u16::from(it) * TICKS_PER_SECOND as u16);
    player.flinch.advance();
    (player.motion.position, player.motion.facing) = (pose.position, pose.facing);
    player.motion.height = pose.height;
    player.motion.airborne = told.bearing.altitude.airborne;
    player.motion.rise = (pose.height - player.motion.previous_height) / TICK_SECONDS;
    player.pitch = pitch;
    if player.teleports != told.bearing.altitude.teleports {
        player.teleports = told.bearing.altitude.teleports;
        player.forget_last_tick();
    }
    player.velocity = player.motion.step() / TICK_SECONDS;
    let (arsenal, hand) = (&mut player.arsenal, told.hand);
    (arsenal.current, arsenal.wanted, arsenal.phase) = (hand.weapon, hand.weapon, hand.phase);
    arsenal.timer = Span::timer(hand.span, seen.ticks());
    arsenal.slots[hand.weapon.index()] =
        WeaponSlot { owned: true, magazine: told.magazine, reserve: 0 };
    *arsenal.reserve_mut(hand.weapon, config) = told.reserve;
    arsenal.quick = hand.quick;
    arsenal.quick_timer = Span::timer(hand.quick_span, seen.ticks());
    if !player.motion.airborne && player.cover(player.motion.step().length()) {
        world.events.push(pose.position, EventKind::Footstep { player: id });
    }
}

pub(super) fn enemies(world: &mut StateMut, seen: Interpolation) {
    for (handle, enemy) in world.scene.enemies.iter_mut() {
        let Some(sight) = seen.enemy(handle.index(), enemy, world.content) else { continue };
        (enemy.motion.position, enemy.motion.facing) = (sight.pose.position, sight.pose.facing);
        enemy.motion.height = sight.pose.height;
        (enemy.state, enemy.timer, enemy.breath) = (sight.state, sight.timer, sight.breath);
        enemy.set_stride(sight.stride);
        let snapshot = &seen.from.enemies[handle.index()];
        enemy.weapon = snapshot.weapon;
        enemy.torn = snapshot.torn;
        if let Some(health_bar) = snapshot.health_bar {
            enemy.set_health_bar(health_bar);
        }
        let is_absent = seen.from.enemies[handle.index()].is_absent;
        if enemy.is_absent && !is_absent {
            enemy.motion.begin_tick();
            world.events.push(enemy.motion.position, EventKind::EnemyArrived { enemy: handle });
        }
        enemy.is_absent = is_absent;
        if !enemy.is_alive() {
            enemy.health = 0.0;
        }
    }
}

/// The viewer's own projectiles are predicted, and left as they are.
pub(super) fn projectiles(world: &mut StateMut, seen: Interpolation, me: Option<PlayerId>) {
    let me = me.map(Actor::Player);
    world.scene.projectiles.retain(|projectile| Some(projectile.owner) == me);
    let is_frozen = seen.from.head.ticks == seen.to.head.ticks;
    let still_to_come = seen.length() - seen.elapsed();
    for (slot, flight) in seen.to.flights.iter().enumerate() {
        let Some(flight) = flight else { continue };
        let age = f32::from(flight.launched.ticks_since(seen.to.head.ticks)) - still_to_come;
        let owner = flight
            .owner
            .actor(&world.scene.enemies)
            .filter(|owner| Some(*owner) != me && age > 0.0);
        let Some(owner) = owner else { continue };
        let mut projectile = launched(flight, owner);
        let kind = &world.content.config.projectiles[flight.kind];
        let last_tick = if is_frozen { 0.0 } else { age.min(1.0) };
        if kind.ballistics.is_some() {
            let before = seen.from.flights.get(slot).copied().flatten();
            let before = before.filter(|it| it.launched == flight.launched).unwrap_or(*flight);
            for ticks_ago in [still_to_come + last_tick, still_to_come] {
                let back = ticks_ago / seen.length().max(1.0);
                projectile.move_to(origin(flight).lerp(origin(&before), back));
            }
        } else {
            let step = kind.speed * TICK_SECONDS;
            projectile.fly((age - last_tick) * step);
            projectile.fly(last_tick * step);
        }
        world.scene.projectiles.insert(projectile);
    }
}

fn origin(flight: &Flight) -> Vec3 {
    flight.origin.point().extend(f32::from(flight.height) / STEPS_PER_CELL)
}

/// A projectile at the start of its flight, which is only to be looked at.
fn launched(flight: &Flight, owner: Actor) -> Projectile {
    let (position, height) = (origin(flight).truncate(), origin(flight).z);
    Projectile {
        kind: flight.kind,
        owner,
        position,
        previous_position: position,
        height,
        previous_height: height,
        direction: fine(flight.heading, Flight::HEADING_BITS).direction(),
        slope: f32::from(flight.slope) / STEPS_PER_SLOPE,
        flown: 0.0,
        range: 0.0,
        damage: [0.0; 2],
        power: 0.0,
        lag: None,
        throw: None,
    }
}
