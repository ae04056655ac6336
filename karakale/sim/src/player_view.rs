//! Where a player sees the others, which need not be where they are. The player's shots hit what
//! they see, and they bump into what they see.

use karakale_content::{Config, Content, Pose, Stance};
use tilecast_core::{Pool, Vec2, Vec3};

use crate::bodies::{Bodies, Body};
use crate::physics::Crowd;
use crate::{Actor, Enemy, PlayerId};

/// Bodies and doors as somebody sees them. Enemies and doors go by their place in the level's lists,
/// and `None` is for what is not in that view at all.
pub trait Targets {
    /// Where a living player stands, and in which of their [lives](crate::SeatState::life).
    fn player(&self, id: PlayerId) -> Option<(Vec3, u8)>;
    /// Where an enemy's feet are, alive or dead.
    fn enemy_position(&self, index: usize) -> Option<Vec3>;
    fn is_enemy_alive(&self, index: usize) -> bool;
    /// All that picks an enemy's hit mask. `enemy` is the same one as it is now.
    fn enemy_figure(
        &self,
        index: usize,
        enemy: &Enemy,
        content: &Content,
    ) -> Option<(Pose, (Stance, f32))>;
    /// As [`Door::travel`](crate::Door::travel).
    fn door_travel(&self, index: usize) -> Option<u16>;
    /// The furthest that a body is seen from where it is, in cells.
    fn greatest_error(&self, config: &Config) -> f32;
}

/// `None` sees everything where it is.
pub(crate) type Seen<'a> = Option<&'a dyn Targets>;

pub(crate) struct SeenCrowd<'a> {
    pub targets: &'a dyn Targets,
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
        let mut try_body = |owner, feet: Option<Vec3>, radius: f32| {
            let gap = reach + radius;
            if let Some(feet) = feet.filter(|at| at.truncate().distance_squared(centre) < gap * gap)
            {
                each(&Body::character(owner, feet, radius));
            }
        };
        for id in PlayerId::all() {
            let position = self.targets.player(id).map(|(position, _)| position);
            try_body(Actor::Player(id), position, self.config.player.radius);
        }
        for (handle, enemy) in self.enemies.iter() {
            if self.targets.is_enemy_alive(handle.index()) {
                let radius = self.config.enemies[enemy.kind].radius;
                try_body(Actor::Enemy(handle), self.targets.enemy_position(handle.index()), radius);
            }
        }
    }
}
