//! What follows from the simulation's events and changes nothing in it: marks, puffs, debris and
//! flashes.

mod debris;
mod events;
mod stock;

use std::collections::VecDeque;

use karakale_content::{Content, Id, Light, Look, Sprite};
use karakale_sim::{RayHit, TICK_SECONDS, World};
use tilecast_core::{Angle, Random, Vec3};

use self::debris::Piece;
use self::stock::Stock;
pub(crate) use self::stock::plain;
use crate::columns::FaceId;

/// When one of these is full, its oldest makes way.
const MAX_MARKS: usize = 96;
const MAX_STAINS: usize = 256;
pub(crate) const MAX_PUFFS: usize = 128;
pub(crate) const MAX_PIECES: usize = 160;
const MAX_GLARES: usize = 32;

/// Pellets that land this close together in one tick share a puff.
const SAME_PUFF: f32 = 0.15;
/// No stain is added this near to another, since they are dear to draw on top of each other.
const SAME_STAIN: f32 = 0.3;

/// A picture that lies flat on a wall or a floor.
pub(crate) struct Mark {
    pub look: Look,
    /// Which of the sprite's frames it is, from 0 to 1.
    pub variant: f32,
    pub place: Vec3,
    pub on: Backing,
}

#[derive(Clone, Copy)]
pub(crate) enum Backing {
    /// With how far along the face it is.
    Wall(FaceId, f32),
    Floor(Angle),
}

impl Backing {
    fn wall(hit: &RayHit) -> Self {
        Self::Wall(FaceId::new(hit.surface, hit.cell, hit.normal), hit.u)
    }
}

pub(crate) struct Puff {
    pub look: Look,
    pub place: Vec3,
    pub born: u32,
}

struct Glare {
    light: Light,
    place: Vec3,
    born: u32,
    seconds: f32,
}

/// Gore is kept whatever the player's setting, which only decides what is drawn.
pub(crate) struct Effects {
    pub stock: Stock,
    pub marks: VecDeque<Mark>,
    /// Apart from the marks, so that no hail of bullets wipes them away.
    pub stains: VecDeque<Mark>,
    pub puffs: VecDeque<Puff>,
    pub pieces: VecDeque<Piece>,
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
        Self {
            stock: Stock::new(content),
            marks: VecDeque::with_capacity(MAX_MARKS),
            stains: VecDeque::with_capacity(MAX_STAINS),
            puffs: VecDeque::with_capacity(MAX_PUFFS),
            pieces: VecDeque::with_capacity(MAX_PIECES),
            glares: VecDeque::with_capacity(MAX_GLARES),
            random: Random::default(),
            tick: 0,
        }
    }

    pub fn clear(&mut self) {
        self.marks.clear();
        self.stains.clear();
        self.puffs.clear();
        self.pieces.clear();
        self.glares.clear();
        self.random = Random::default();
        self.tick = 0;
    }

    /// Seconds since the tick `born`.
    pub fn age(&self, born: u32, alpha: f32) -> f32 {
        (self.tick.saturating_sub(born) as f32 + alpha) * TICK_SECONDS
    }

    /// The light of shots and blasts, as far as it has faded.
    pub fn glares(&self, alpha: f32) -> impl Iterator<Item = (Vec3, Light)> {
        self.glares.iter().filter_map(move |glare| {
            let left = 1.0 - self.age(glare.born, alpha) / glare.seconds;
            let color = glare.light.color.map(|channel| channel * left);
            (left > 0.0).then_some((glare.place, Light { color, ..glare.light }))
        })
    }

    pub fn observe(&mut self, world: &World) {
        self.tick = world.scene().progress().ticks;
        for index in 0..self.pieces.len() {
            let piece = &mut self.pieces[index];
            if piece.fly(world.scene().terrain()) && piece.is_gore {
                let place = piece.place;
                self.stain_floor(world, place, 0.5);
            }
        }
        let has_ended = |puff: &Puff| {
            let clips = &world.content().art.sprites[puff.look.sprite].clips;
            let seconds = clips.find("burst").map_or(0.0, |clip| clips[clip].timing.seconds());
            self.age(puff.born, 0.0) >= seconds
        };
        let ended = self.puffs.iter().take_while(|puff| has_ended(puff)).count();
        self.puffs.drain(..ended);
        world.events().iter().for_each(|event| self.follow(world, *event));
    }

    /// No two marks or puffs are quite the same size.
    fn varied(&mut self, sprite: Option<Id<Sprite>>, scale: f32) -> Option<Look> {
        Some(Look { sprite: sprite?, scale: scale * self.random.between(0.85, 1.15) })
    }

    fn any_angle(&mut self) -> Angle {
        Angle(self.random.between(0.0, 65535.0) as u16)
    }

    fn new_mark(
        &mut self,
        sprite: Option<Id<Sprite>>,
        scale: f32,
        place: Vec3,
        on: Backing,
    ) -> Option<Mark> {
        let look = self.varied(sprite, scale)?;
        Some(Mark { look, variant: self.random.between(0.0, 1.0), place, on })
    }

    fn mark(&mut self, sprite: Option<Id<Sprite>>, scale: f32, place: Vec3, on: Backing) {
        if let Some(mark) = self.new_mark(sprite, scale, place, on) {
            push_newest(&mut self.marks, MAX_MARKS, mark);
        }
    }

    fn stain(&mut self, scale: f32, place: Vec3, on: Backing) {
        if self.stains.iter().all(|other| other.place.distance(place) > SAME_STAIN)
            && let Some(stain) = self.new_mark(self.stock.stain, scale, place, on)
        {
            push_newest(&mut self.stains, MAX_STAINS, stain);
        }
    }

    /// The floor under `place`, unless it is liquid.
    fn stain_floor(&mut self, world: &World, place: Vec3, scale: f32) {
        let place = place.with_z(world.scene().terrain().gap_at(place).floor);
        if !crate::floors::is_liquid(world, place) {
            let on = Backing::Floor(self.any_angle());
            self.stain(scale, place, on);
        }
    }

    fn puff(&mut self, look: Option<Look>, place: Vec3) {
        if let Some(look) = look {
            push_newest(&mut self.puffs, MAX_PUFFS, Puff { look, place, born: self.tick });
        }
    }

    fn small_puff(&mut self, sprite: Option<Id<Sprite>>, place: Vec3) {
        let mut fresh = self.puffs.iter().rev().take_while(|puff| puff.born == self.tick);
        if !fresh.any(|puff| puff.place.distance(place) < SAME_PUFF) {
            let look = self.varied(sprite, 1.0);
            self.puff(look, place);
        }
    }

    /// Throws pieces up and to all sides, at about `speed` cells a second.
    fn scatter(&mut self, sprite: Option<Id<Sprite>>, count: usize, place: Vec3, speed: f32) {
        for _ in 0..count {
            let Some(look) = self.varied(sprite, 1.0) else { return };
            let across = self.any_angle().direction() * self.random.between(0.2, 1.0);
            let velocity = across.extend(self.random.between(0.4, 1.3)) * speed;
            let piece = Piece {
                look,
                variant: self.random.between(0.0, 1.0),
                is_gore: sprite == self.stock.gib,
                place,
                previous_place: place,
                velocity: Some(velocity),
            };
            push_newest(&mut self.pieces, MAX_PIECES, piece);
        }
    }

    fn glare(&mut self, light: Option<Light>, place: Vec3, seconds: f32) {
        if let Some(light) = light {
            let glare = Glare { light, place, born: self.tick, seconds };
            push_newest(&mut self.glares, MAX_GLARES, glare);
        }
    }
}
