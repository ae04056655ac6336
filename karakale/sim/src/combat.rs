//! What shots and blows do where they land.

use karakale_content::HEIGHT_UNIT;
use tilecast_core::Pool;

use crate::blow::Blow;
use crate::tick::Tick;
use crate::{Actor, Aim, Enemy, EventKind, Obstacle, PlayerId, ShotEnd};

/// A player gets this share of a shove, and rises by so much for each cell that it throws them.
const SHOVE_ON_PLAYERS: f32 = 0.7;
const SHOVE_LIFT: f32 = 0.3;

impl Tick<'_> {
    pub(crate) fn report_impact(&mut self, by: Actor, aim: &Aim, end: ShotEnd) {
        let height = aim.height_at(end.distance);
        let kind = match end.obstacle {
            Some(Obstacle::Wall(hit)) => EventKind::WallImpact { by, height, hit },
            Some(flat @ (Obstacle::Floor | Obstacle::Ceiling)) => {
                // Floors are at whole units, which the sum above may just miss.
                let height = libm::roundf(height / HEIGHT_UNIT).abs() * HEIGHT_UNIT;
                EventKind::FlatImpact { by, height, on_floor: flat == Obstacle::Floor }
            }
            Some(Obstacle::Grate(_)) => EventKind::GrateImpact { by, height },
            Some(Obstacle::Prop(prop)) => EventKind::PropImpact { by, height, prop },
            Some(Obstacle::Sky) | None => return,
        };
        self.events.push(aim.point_at(end.distance), kind);
    }

    pub(crate) fn hurt(&mut self, victim: Actor, blow: Blow, enemies: &mut Pool<Enemy>) {
        match victim {
            Actor::Player(player) => self.hurt_player(player, blow),
            Actor::Enemy(handle) => self.hurt_enemy(handle, blow, enemies),
        }
    }

    pub(crate) fn hurt_player(&mut self, id: PlayerId, blow: Blow) {
        let in_play =
            self.progress.completed_at.is_none() && self.match_state.seats[id.index()].shield == 0;
        let seat = self.players[id.index()].as_mut();
        let Some(player) = seat.filter(|player| player.is_alive() && in_play) else { return };
        player.wound(blow.damage, &self.content.config);
        if blow.shove > 0.0 {
            let away = (blow.point - blow.from).normalize_or_zero();
            player.push(away.extend(SHOVE_LIFT) * blow.shove * SHOVE_ON_PLAYERS);
        }
        let (position, killed) = (player.motion.position, !player.is_alive());
        self.events.push(blow.point, blow.event(Actor::Player(id), killed));
        let hurt = EventKind::PlayerHurt { player: id, amount: blow.damage, from: blow.from };
        self.events.push(position, hurt);
        if killed {
            self.bodies.remove(Actor::Player(id));
            let Blow { by, attack, .. } = blow;
            self.events.push(position, EventKind::PlayerDied { player: id, by, attack });
        }
    }
}
