//! What follows from the simulation's events and changes nothing in it: marks, puffs and flashes.

use std::collections::VecDeque;

use karakale_content::{Content, Id, Light, Look, Sprite};
use karakale_sim::{Actor, Event, EventKind, RayHit, TICK_SECONDS, World};
use tilecast_core::{Random, Vec2, vec2};

use crate::columns::FaceId;

/// When one of these is full, its oldest makes way.
const MAX_MARKS: usize = 96;
pub(crate) const MAX_PUFFS: usize = 128;
const MAX_GLARES: usize = 32;

const MUZZLE_SECONDS: f32 = 0.09;
const BLAST_SECONDS: f32 = 0.35;
/// A puff stands this far off what was hit.
const STAND_OFF: f32 = 0.06;
/// Pellets that land this close together in one tick share a puff.
const SAME_PUFF: f32 = 0.15;

/// The sprites that the game itself asks for. One that the content lacks is not drawn.
pub(crate) struct Stock {
    dust: Option<Id<Sprite>>,
    blood: Option<Id<Sprite>>,
    sparks: Option<Id<Sprite>>,
    bullet_hole: Option<Id<Sprite>>,
    scorch: Option<Id<Sprite>>,
    pub note: Option<Id<Sprite>>,
    pub crack: Option<Id<Sprite>>,
}

pub(crate) struct Mark {
    pub look: Look,
    pub face: FaceId,
    pub centre: Vec2,
}

pub(crate) struct Puff {
    pub look: Look,
    pub position: Vec2,
    pub height: f32,
    pub born: u32,
}

struct Glare {
    light: Light,
    position: Vec2,
    born: u32,
    seconds: f32,
}

pub(crate) struct Effects {
    pub stock: Stock,
    pub marks: VecDeque<Mark>,
    pub puffs: VecDeque<Puff>,
    glares: VecDeque<Glare>,
    random: Random,
    tick: u32,
}

fn push_newest<T>(list: &mut VecDeque<T>, limit: usize, item: T) {
    if list.len() == limit {
        list.pop_front();
    }
    list.push_back(item);
}

impl Effects {
    pub fn new(content: &Content) -> Self {
        let find = |name| content.art.sprites.find(name);
        Self {
            stock: Stock {
                dust: find("dust"),
                blood: find("blood"),
                sparks: find("sparks"),
                bullet_hole: find("bullet_hole"),
                scorch: find("scorch"),
                note: find("note"),
                crack: find("crack"),
            },
            marks: VecDeque::with_capacity(MAX_MARKS),
            puffs: VecDeque::with_capacity(MAX_PUFFS),
            glares: VecDeque::with_capacity(MAX_GLARES),
            random: Random::default(),
            tick: 0,
        }
    }

    pub fn clear(&mut self) {
        self.marks.clear();
        self.puffs.clear();
        self.glares.clear();
        (self.random, self.tick) = (Random::default(), 0);
    }

    /// Seconds since the tick `born`.
    pub fn age(&self, born: u32, alpha: f32) -> f32 {
        (self.tick.saturating_sub(born) as f32 + alpha) * TICK_SECONDS
    }

    /// The light of shots and blasts, as far as it has faded.
    pub fn glares(&self, alpha: f32) -> impl Iterator<Item = (Vec2, Light)> {
        self.glares.iter().filter_map(move |glare| {
            let left = 1.0 - self.age(glare.born, alpha) / glare.seconds;
            let color = glare.light.color.map(|channel| channel * left);
            (left > 0.0).then_some((glare.position, Light { color, ..glare.light }))
        })
    }

    pub fn observe(&mut self, world: &World) {
        self.tick = world.scene().progress().ticks;
        world.events().iter().for_each(|event| self.follow(world, *event));
    }

    fn follow(&mut self, world: &World, Event { position, kind }: Event) {
        let config = &world.content().config;
        let enemy_type =
            |enemy| world.scene().enemies().get(enemy).map(|enemy| enemy.form(world.content()));
        match kind {
            EventKind::PlayerFired { weapon, .. } => {
                self.glare(config.weapons[weapon].flash, position, MUZZLE_SECONDS);
            }
            EventKind::EnemyFired { enemy } => {
                self.glare(
                    enemy_type(enemy).and_then(|kind| kind.weapon.flash),
                    position,
                    MUZZLE_SECONDS,
                );
            }
            EventKind::WallImpact { height, hit, .. } => {
                self.mark(self.stock.bullet_hole, &hit, height);
                self.small_puff(
                    self.stock.dust,
                    position + hit.normal.as_vec2() * STAND_OFF,
                    height,
                );
            }
            EventKind::FlatImpact { height, .. } => {
                self.small_puff(
                    self.stock.dust,
                    position,
                    height.clamp(STAND_OFF, 1.0 - STAND_OFF),
                );
            }
            EventKind::BodyHit { victim, height, .. } => {
                let bleeds = match victim {
                    Actor::Enemy(enemy) => enemy_type(enemy).is_some_and(|kind| kind.bleeds),
                    Actor::Player(_) => true,
                };
                self.small_puff(
                    if bleeds { self.stock.blood } else { self.stock.sparks },
                    position,
                    height,
                );
            }
            EventKind::ProjectileBurst { kind, height, wall, .. } => {
                let kind = &config.projectiles[kind];
                let position =
                    position + wall.map_or(Vec2::ZERO, |hit| hit.normal.as_vec2() * STAND_OFF);
                push_newest(
                    &mut self.puffs,
                    MAX_PUFFS,
                    Puff { look: kind.burst, position, height, born: self.tick },
                );
                let blast = kind.splash_radius > 0.0;
                let light = kind.light.map(|Light { color, radius }| Light {
                    color: color.map(|channel| channel * if blast { 2.5 } else { 1.0 }),
                    radius: radius + 2.0 * kind.splash_radius,
                });
                self.glare(light, position, if blast { BLAST_SECONDS } else { MUZZLE_SECONDS });
                if let Some(hit) = wall {
                    self.mark(
                        if blast { self.stock.scorch } else { self.stock.bullet_hole },
                        &hit,
                        height,
                    );
                }
            }
            _ => {}
        }
    }

    /// No two marks or puffs are quite the same size.
    fn varied(&mut self, sprite: Option<Id<Sprite>>) -> Option<Look> {
        Some(Look { sprite: sprite?, scale: self.random.between(0.85, 1.15) })
    }

    fn mark(&mut self, sprite: Option<Id<Sprite>>, hit: &RayHit, height: f32) {
        if let Some(look) = self.varied(sprite) {
            let face = FaceId::new(hit.surface, hit.cell, hit.normal);
            push_newest(
                &mut self.marks,
                MAX_MARKS,
                Mark { look, face, centre: vec2(hit.u, height) },
            );
        }
    }

    fn small_puff(&mut self, sprite: Option<Id<Sprite>>, position: Vec2, height: f32) {
        let mut fresh = self.puffs.iter().rev().take_while(|puff| puff.born == self.tick);
        let shared = fresh.any(|puff| {
            puff.position.distance(position) + (puff.height - height).abs() < SAME_PUFF
        });
        if !shared && let Some(look) = self.varied(sprite) {
            push_newest(
                &mut self.puffs,
                MAX_PUFFS,
                Puff { look, position, height, born: self.tick },
            );
        }
    }

    fn glare(&mut self, light: Option<Light>, position: Vec2, seconds: f32) {
        if let Some(light) = light {
            push_newest(
                &mut self.glares,
                MAX_GLARES,
                Glare { light, position, born: self.tick, seconds },
            );
        }
    }
}
