//! From a world to a snapshot.

use karakale_content::{Config, DoorPlan};
use tilecast_core::{Angle, Pool};

use super::world::{
    PITCH_STEP, STEPS_PER_CELL, STEPS_PER_SLOPE, STRIDE_STEPS, coarse, height_steps,
};
use super::{
    Altitude, Bearing, Boosts, Counts, DoorSnapshot, EnemySnapshot, Flight, Hand, Head, LifeState,
    PickupSnapshot, Place, PlayerSnapshot, PropSnapshot, Round, Span, Stamp, WorldSnapshot,
};
use karakale_sim::state::{GATE_HOLD, SECRET_TICKS, State};
use karakale_sim::{
    Door, Enemy, Player, Projectile, SeatState, Setup, TICK_SECONDS, TICKS_PER_SECOND, WeaponPhase,
    World,
};

impl Round {
    /// `number` tells this start of the level from any other.
    pub fn of(world: &World, number: u16) -> Self {
        let Setup { level, difficulty, .. } = world.scene().setup();
        Self { number, level, difficulty, terms: world.terms().unwrap_or_default() }
    }
}

impl WorldSnapshot {
    /// It does not allocate if [`Self::reserve`] made this.
    pub fn capture(&mut self, world: &World, round: u16) {
        let (State { players, scene: state, .. }, config) =
            (world.state(), &world.content().config);
        let (progress, now) = (&state.progress, state.progress.ticks);
        let tallies =
            [progress.kills, progress.targets, progress.supplies, progress.notes, progress.secrets];
        self.head = Head {
            round: Round::of(world, round),
            ticks: now,
            counts: Counts {
                tallies: tallies.map(|tally| tally.count),
                keys: progress.keys.0,
                completed_at: progress.completed_at,
            },
            players: players.each_ref().map(|seat| {
                seat.as_ref().map(|own| player(own, world.seat_state(own.id), config, now))
            }),
        };
        let doors = state.doors.iter().zip(&world.level().doors);
        refill(&mut self.doors, doors.map(|(own, plan)| door(own, plan, now)));
        let secrets = state
            .secrets
            .iter()
            .map(|own| own.travel as u8 + u8::from(own.previous_travel == SECRET_TICKS));
        refill(&mut self.secrets, secrets);
        refill(&mut self.notes_read, state.notes_read.iter().copied());
        refill(&mut self.movers, state.machinery.movers.iter().copied());
        refill(&mut self.signals, state.machinery.signals.iter().copied());
        refill(&mut self.props, state.machinery.props.iter().map(PropSnapshot::of));
        refill(&mut self.enemies, state.enemies.values().map(|own| enemy(own, config, now)));
        refill_by_slot(&mut self.pickups, &state.pickups, |own| PickupSnapshot {
            kind: own.kind,
            place: Place::of(own.position),
            height: height_steps(own.height),
            dropped: own.dropped,
        });
        refill_by_slot(&mut self.flights, &state.projectiles, |own| flight(own, config, now));
    }
}

fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
    list.clear();
    list.extend(items);
}

fn refill_by_slot<T, U>(list: &mut Vec<Option<U>>, pool: &Pool<T>, describe: impl Fn(&T) -> U) {
    list.clear();
    for (handle, item) in pool.iter() {
        list.resize_with(handle.index(), || None);
        list.push(Some(describe(item)));
    }
}

fn player(player: &Player, seat: SeatState, config: &Config, now: u32) -> PlayerSnapshot {
    let arsenal = &player.arsenal;
    let slot = arsenal.slot(arsenal.current);
    let span = Span::of(arsenal.timer, now).filter(|_| arsenal.phase != WeaponPhase::Idle);
    // A scratch must not round away: it decides whether a medkit is taken.
    let round = if player.health > config.player.health { libm::floorf } else { libm::ceilf };
    let health = round(player.health);
    let is_scratched = player.health < config.player.health && health >= config.player.health;
    PlayerSnapshot {
        bearing: Bearing {
            place: Place::of(player.motion.position),
            yaw: coarse(player.motion.facing, Bearing::YAW_BITS),
            pitch: (player.pitch / PITCH_STEP) as i16,
            altitude: Altitude {
                height: height_steps(player.motion.height),
                airborne: player.motion.airborne,
                teleports: player.teleports,
            },
        },
        hand: Hand {
            weapon: arsenal.current,
            phase: arsenal.phase,
            span,
            quick: arsenal.quick,
            quick_span: Span::of(arsenal.quick_timer, now),
        },
        magazine: slot.magazine,
        reserve: arsenal.reserve(arsenal.current, config),
        health: (health as u32).saturating_sub((is_scratched && health > 1.0).into()),
        boosts: Boosts {
            armour: player.armour as u16,
            power_ups: player
                .power_ups
                .ticks_left
                .map(|it| it.div_ceil(TICKS_PER_SECOND as u16) as u8),
        },
        life_state: LifeState {
            died: (!player.is_alive()).then(|| Stamp::of(now.wrapping_sub(player.ticks_dead))),
            shield_ends: (seat.shield > 0).then(|| Stamp::of(now.wrapping_add(seat.shield.into()))),
            life: seat.life,
            facing: seat.facing,
            team: seat.team,
        },
    }
}

fn enemy(enemy: &Enemy, config: &Config, now: u32) -> EnemySnapshot {
    let is_timed = enemy.state.is_timed();
    let steps = |stride: f32| (stride * f32::from(STRIDE_STEPS)) as u8 % STRIDE_STEPS;
    EnemySnapshot {
        place: Place::of(enemy.motion.position),
        height: height_steps(enemy.motion.height),
        yaw: coarse(enemy.motion.facing, EnemySnapshot::YAW_BITS),
        state: enemy.state,
        span: Span::of(enemy.timer, now).filter(|_| is_timed),
        stride: enemy.stride().filter(|_| !is_timed).map(steps),
        health_bar: config.enemies[enemy.kind].is_boss().then(|| enemy.health_bar()),
        is_absent: enemy.is_absent,
        weapon: enemy.weapon,
        torn: enemy.torn,
    }
}

fn door(door: &Door, plan: &DoorPlan, now: u32) -> DoorSnapshot {
    // A gate that is kept open has no time to shut, and a stamp of 0 costs nothing to repeat.
    let shuts = if plan.gate.is_some() && door.hold == GATE_HOLD {
        0
    } else {
        now.wrapping_add(door.hold.into())
    };
    DoorSnapshot {
        lock: door.lock,
        travel: door.travel as u8,
        shuts: door.is_open_or_opening().then(|| Stamp::of(shuts)),
        opener: door.opener,
        wedged: door.wedged,
    }
}

fn flight(projectile: &Projectile, config: &Config, now: u32) -> Flight {
    let Projectile { kind, position, height, direction, slope, flown, .. } = *projectile;
    let (flown, age) = match projectile.throw {
        Some(throw) => (0.0, f32::from(throw.ticks)),
        None => (flown, flown / (config.projectiles[kind].speed * TICK_SECONDS) + 0.5),
    };
    Flight {
        kind,
        owner: projectile.owner.into(),
        origin: Place::of(position - direction * flown),
        height: ((height - slope * flown) * STEPS_PER_CELL + 0.5) as u16,
        heading: coarse(Angle::of(direction), Flight::HEADING_BITS),
        slope: libm::roundf(slope * STEPS_PER_SLOPE) as i16,
        launched: Stamp::of(now.wrapping_sub(age as u32)),
    }
}
