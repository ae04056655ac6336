//! Who a bullet or a blade meets. Every hitscan shot of a player finds its victim here.

use karakale_content::{Attack, HitZones};
use tilecast_core::{Pool, Vec3};

use crate::figure::{Board, FigureHit};
use crate::player_view::Seen;
use crate::tick::Tick;
use crate::{Actor, Aim, EYE_HEIGHT, Enemy, Motion, Player, Zone};

/// How far beside a body a melee weapon still bites.
const MELEE_SLACK: f32 = 0.2;
/// How far above or below its user's own floor it reaches.
const MELEE_HEIGHT: f32 = 0.9;
/// How much wider than a player's body the board is that shots hit.
const BOARD_WIDTH: f32 = 1.25;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub victim: Actor,
    pub zones: HitZones,
    pub hit: FigureHit,
}

impl Tick<'_> {
    /// Every foe in the line of a shot within `reach`.
    pub(crate) fn targets(
        &self,
        by: Actor,
        attack: &Attack,
        aim: &Aim,
        reach: f32,
        seen: Seen,
        enemies: &Pool<Enemy>,
    ) -> impl Iterator<Item = Target> {
        let (config, is_melee) = (&self.content.config, attack.is_melee);
        let living = enemies.iter().filter(|(_, enemy)| enemy.is_alive());
        let enemies = living.filter_map(move |(handle, enemy)| {
            let (kind, mut figure) = (&config.enemies[enemy.kind], enemy.silhouette(self.content));
            let motion;
            if let Some(targets) = seen {
                let (pose, stance) = targets.enemy_figure(handle.index(), enemy, self.content)?;
                motion = Motion::at_rest(pose);
                (figure.motion, figure.stance) = (&motion, stance);
            }
            let hit = if is_melee {
                self.bite(figure.motion.feet(), kind.radius, figure.stands(), aim, attack.range)
            } else if attack.slack > 0.0 {
                let (feet, stands, zones) =
                    (figure.motion.feet(), figure.stands(), kind.figure.zones);
                self.graze(&Board { feet, width: 2.0 * kind.radius, stands, zones }, aim, attack)
            } else {
                figure.hit_by(aim, reach)
            };
            Some(Target { victim: Actor::Enemy(handle), zones: kind.figure.zones, hit: hit? })
        });
        let is_foe = move |player: &&Player| {
            player.is_alive() && self.match_state.are_foes(by, Actor::Player(player.id))
        };
        let players = self.players.iter().flatten().filter(is_foe).filter_map(move |player| {
            let feet = self.seen_at(seen, Actor::Player(player.id), player.motion.feet())?;
            let board = self.board_at(feet);
            let hit = if is_melee {
                self.bite(board.feet, config.player.radius, board.stands, aim, attack.range)
            } else if attack.slack > 0.0 {
                self.graze(&board, aim, attack)
            } else {
                board.hit_by(aim, reach)
            };
            Some(Target { victim: Actor::Player(player.id), zones: board.zones, hit: hit? })
        });
        enemies.chain(players)
    }

    /// Where somebody whose feet are at `present` is seen. A player who has respawned since is not seen.
    pub(crate) fn seen_at(&self, seen: Seen, who: Actor, present: Vec3) -> Option<Vec3> {
        match (seen, who) {
            (None, _) => Some(present),
            (Some(targets), Actor::Enemy(handle)) => targets.enemy_position(handle.index()),
            (Some(targets), Actor::Player(id)) => {
                let (position, life) = targets.player(id)?;
                (life == self.match_state.seats[id.index()].life).then_some(position)
            }
        }
    }

    fn board_at(&self, feet: Vec3) -> Board {
        let player = &self.content.config.player;
        Board {
            feet,
            width: 2.0 * player.radius * BOARD_WIDTH,
            stands: self.content.art.masks[player.figure.mask].stands * player.figure.mask_scale,
            zones: player.figure.zones,
        }
    }

    /// A shot with slack hits a body that it passes near, if the body's middle or head is in sight.
    fn graze(&self, body: &Board, aim: &Aim, attack: &Attack) -> Option<FigureHit> {
        let Board { feet, width, stands, zones } = *body;
        let slack = attack.slack;
        let (width, tall) = (width + 2.0 * slack, stands + 2.0 * slack);
        let larger = Board { feet: feet - Vec3::Z * slack, width, stands: tall, zones };
        let distance = larger.hit_by(aim, attack.range)?.distance;
        let mut heights = [0.5, 0.9].into_iter().map(|share| feet.z + stands * share);
        let height =
            heights.find(|height| self.terrain().sees(aim.start(), feet.with_z(*height)))?;
        Some(FigureHit { distance, height, zone: Zone::Body })
    }

    /// A melee weapon needs no fine aim: it hits any body that is in front and in reach.
    pub(crate) fn bite(
        &self,
        at: Vec3,
        radius: f32,
        stands: f32,
        aim: &Aim,
        range: f32,
    ) -> Option<FigureHit> {
        let offset = at.truncate() - aim.origin;
        let distance = offset.dot(aim.direction);
        let reached = (0.0..range + radius).contains(&distance)
            && offset.perp_dot(aim.direction).abs() < radius + MELEE_SLACK
            && (at.z + EYE_HEIGHT - aim.height).abs() < MELEE_HEIGHT
            && self.terrain().sees(aim.start(), at + Vec3::Z * EYE_HEIGHT);
        let height = aim.height_at(distance).max(at.z + 0.1).min(at.z + stands * 0.8);
        reached.then_some(FigureHit { distance, height, zone: Zone::Body })
    }
}
