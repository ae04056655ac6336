//! The bodies that a player bumps into: those that they see. Their client can predict that, as it
//! could not where the others really are.

use karakale_content::Config;
use tilecast_core::{Pool, Vec2};

use super::Glimpse;
use crate::bodies::{Bodies, Body};
use crate::physics::Crowd;
use crate::{Actor, AiState, Enemy, PlayerId};

pub(crate) struct SeenCrowd<'a> {
    pub seen: Glimpse<'a>,
    /// For the props, which never move.
    pub bodies: &'a Bodies,
    pub enemies: &'a Pool<Enemy>,
    pub config: &'a Config,
}

impl Crowd for SeenCrowd<'_> {
    fn touching(&self, centre: Vec2, reach: f32, mut each: impl FnMut(&Body)) {
        self.bodies.touching(centre, reach, |body| {
            if body.owner.is_none() {
                each(body);
            }
        });
        let mut try_body = |owner, position: Option<Vec2>, radius: f32| {
            let gap = reach + radius;
            if let Some(position) = position.filter(|at| at.distance_squared(centre) < gap * gap) {
                each(&Body { position, radius, owner: Some(owner) });
            }
        };
        for id in PlayerId::all() {
            try_body(Actor::Player(id), self.seen.living_player(id), self.config.player.radius);
        }
        let told = self.enemies.iter().zip(&self.seen.from.enemies);
        for ((handle, enemy), _) in told.filter(|(_, told)| told.state != AiState::Death) {
            let radius = self.config.enemies[enemy.kind].radius;
            try_body(Actor::Enemy(handle), self.seen.enemy_position(handle.index()), radius);
        }
    }
}
