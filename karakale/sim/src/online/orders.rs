//! A server's tick, in which a player may have no command or several, and in which shots are
//! judged by what their owner saw.

use tilecast_core::{Pool, Vec2};

use super::{Glimpse, Past};
use crate::tick::Tick;
use crate::{Actor, Enemy, Player, PlayerCommand, PlayerId, World};

/// The furthest that a view may lag, with the snapshot before it.
const MAX_LAG_SECONDS: f32 = 0.45;
/// The furthest that blasts throw a player in that time, in cells.
const MAX_THROW: f32 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub seat: PlayerId,
    pub command: PlayerCommand,
    /// How far the player's view was behind, for [`Past::glimpse`]. `None` sees the present.
    pub lag: Option<u16>,
}

/// What a tick needs to know in a networked match. The default is a game on one machine.
#[derive(Clone, Copy, Default)]
pub(crate) struct Online<'a> {
    pub past: Option<&'a dyn Past>,
    /// Whose order is being run.
    pub seat: Option<PlayerId>,
    /// Of that order, or of the projectile that is being moved.
    pub lag: Option<u16>,
    /// A client's tick, in which nobody is hurt and no level ends.
    pub predicts: bool,
    /// A client runs the command again, and has fired its shot already.
    pub repeats: bool,
    /// What their own blasts have added to a player's velocity.
    pub push: Vec2,
}

impl World {
    /// Advances by one tick, in which each player's `orders` are run in turn. A player with none
    /// stands frozen, so that where they get to depends on their commands and not on their timing.
    pub fn tick_orders(&mut self, orders: &[Order], past: &dyn Past) {
        self.clear_events_and_count_tick();
        self.with_tick(Online { past: Some(past), ..Online::default() }, |tick, enemies| {
            for id in tick.turns() {
                tick.age_player(id);
                for order in orders.iter().filter(|order| order.seat == id) {
                    (tick.online.seat, tick.online.lag) = (Some(id), order.lag);
                    tick.run_player(id, order.command, enemies);
                }
            }
            (tick.online.seat, tick.online.lag) = (None, None);
            tick.run_level(enemies);
        });
    }
}

impl<'a> Tick<'a> {
    /// What the owner of the shot in hand sees, if that is not the present.
    pub(crate) fn glimpse(&self) -> Option<Glimpse<'a>> {
        self.online.past?.glimpse(self.online.lag?)
    }

    /// How far from where they are now a body may be seen.
    pub(crate) fn drift(&self) -> f32 {
        if self.online.lag.is_none() {
            return 0.0;
        }
        let config = &self.content.config;
        let speeds = config.enemies.values().map(|enemy| enemy.speed);
        speeds.fold(config.player.speed, f32::max) * MAX_LAG_SECONDS + MAX_THROW
    }

    /// Where somebody who is at `present` is in `glimpse`, if they are in it.
    pub(crate) fn seen_at(&self, seen: Option<Glimpse>, who: Actor, present: Vec2) -> Option<Vec2> {
        match (seen, who) {
            (None, _) => Some(present),
            (Some(seen), Actor::Enemy(handle)) => seen.enemy_position(handle.index()),
            (Some(seen), Actor::Player(id)) => {
                seen.player_position(id, self.contest.seats[id.index()].life)
            }
        }
    }

    /// Fires with the doors as the shooter sees them. Those that they opened themselves are
    /// predicted, and so seen as they are.
    pub(crate) fn fire_as_seen(&mut self, player: &Player, enemies: &mut Pool<Enemy>) {
        let Some(seen) = self.glimpse() else { return self.fire_weapon(player, enemies) };
        self.scratch.door_travels.clear();
        for (index, door) in self.doors.iter_mut().enumerate() {
            self.scratch.door_travels.push((door.travel, door.previous_travel));
            if let Some(travel) = seen.door_travel(index).filter(|_| door.opener != Some(player.id))
            {
                (door.travel, door.previous_travel) = (travel, travel);
            }
        }
        self.fire_weapon(player, enemies);
        for (door, travels) in self.doors.iter_mut().zip(&self.scratch.door_travels) {
            (door.travel, door.previous_travel) = *travels;
        }
    }
}
