//! Spreading out the players who share a tile, so that each can be seen and clicked. A crowd
//! huddles on its tile until it is selected, and then fans out over its neighbours.

use std::cmp::Reverse;

use glam::Vec2;
use zappy_protocol::{Id, Place};
use zappy_state::{Game, Player};

use super::painter::Paint;
use super::{Label, LabelKind, Moment, Painter, Subject, centre_of};
use crate::art::Shape;

pub const GOLDEN_ANGLE: f32 = 2.399_963;
/// From this many on, a crowd is labelled with its size, and can fan out.
const LARGE_CROWD: usize = 4;
/// More than this on one tile would be a blur. It is as many as the largest ritual needs.
const MAX_HUDDLED: usize = 6;

/// A player's place within its tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stand {
    pub offset: Vec2,
    pub scale: f32,
    /// A neighbour fades while a crowd fans out over it.
    pub opacity: f32,
    /// In a large huddle only one of each team wears its badge.
    pub badged: bool,
}

impl Stand {
    const ALONE: Self = Self { offset: Vec2::ZERO, scale: 1.0, opacity: 1.0, badged: true };

    /// The first few stand in a ring, and the rest wait unseen in its middle.
    fn huddled(index: usize, count: usize) -> Self {
        let shown = count.min(MAX_HUDDLED) as f32;
        let scale = shown.powf(-0.15);
        if index >= MAX_HUDDLED {
            return Self { scale, opacity: 0.0, ..Self::ALONE };
        }
        // The first stands at the front right, where its badge is not hidden.
        let round = Vec2::from_angle(0.4 + index as f32 / shown * std::f32::consts::TAU);
        Self { offset: round * (0.2 + 0.06 * shown), scale, ..Self::ALONE }
    }

    /// They step back onto the ritual's circle.
    fn chanting(index: usize, count: usize) -> Self {
        let huddled = Self::huddled(index, count);
        Self { offset: huddled.offset * 1.6, ..huddled }
    }

    /// More than a ring's worth stand like the seeds of a sunflower.
    fn fanned_out(index: usize, count: usize) -> Self {
        let offset = if count <= MAX_HUDDLED {
            Self::huddled(index, count).offset * 0.75
        } else {
            let radius = 0.46 * ((index as f32 + 0.5) / count as f32).sqrt();
            Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * radius
        };
        Self { offset: offset * fan_width(count), scale: 0.7, ..Self::ALONE }
    }
}

/// A player's tile, its id, and its position among the game's players.
type Member = (Place, Id, usize);

/// Puts first those who best stand for a crowd: the highest of each team, then the next highest.
fn choose_front(crowd: &mut [Member], players: &[&Player]) {
    crowd.sort_unstable_by_key(|(_, id, index)| (Reverse(players[*index].level), *id));
    let team = |(_, _, index): &Member| players[*index].team;
    for front in 1..MAX_HUDDLED.min(crowd.len()) {
        let (chosen, rest) = crowd.split_at_mut(front);
        let is_new = |member: &Member| chosen.iter().all(|other| team(other) != team(member));
        let Some(found) = rest.iter().position(is_new) else { break };
        rest[..=found].rotate_right(1);
    }
}

fn fans_out(selected: Option<Place>, crowd: &[Member]) -> bool {
    crowd.len() >= LARGE_CROWD && selected == Some(crowd[0].0)
}

/// In tiles.
fn fan_width(players: usize) -> f32 {
    ((players as f32).sqrt() * 1.4).min(16.0)
}

#[derive(Default)]
pub struct Crowds {
    fanned_out: Option<Place>,
    by_tile: Vec<Member>,
    /// By id, as the game lists its players.
    stands: Vec<(Id, Stand)>,
    previous: Vec<(Id, Stand)>,
}

impl Crowds {
    /// Gives each player its stand, and eases it there from where it was.
    pub fn arrange(&mut self, moment: &Moment) {
        let game = moment.game;
        self.fanned_out = moment.selected.and_then(|subject| match subject {
            Subject::Tile(place) => Some(place),
            Subject::Player(id) => Some(game.player(id)?.place),
        });
        std::mem::swap(&mut self.stands, &mut self.previous);
        self.stands.clear();
        self.by_tile.clear();
        let players: Vec<&Player> = game.players().collect();
        for (index, player) in players.iter().enumerate() {
            self.by_tile.push((player.place, player.id, index));
            self.stands.push((player.id, Stand::ALONE));
        }
        self.by_tile.sort_unstable_by_key(|(place, ..)| *place);
        // In the order of their tiles.
        let rituals: Vec<Place> =
            game.rituals(moment.time).map(|(ritual, _)| ritual.place).collect();
        for crowd in self.by_tile.chunk_by_mut(|a, b| a.0 == b.0).filter(|crowd| crowd.len() > 1) {
            let fanned = fans_out(self.fanned_out, crowd);
            if fanned || crowd.len() <= MAX_HUDDLED {
                crowd.sort_unstable();
            } else {
                choose_front(crowd, &players);
            }
            let stand = match rituals.binary_search(&crowd[0].0) {
                _ if fanned => Stand::fanned_out,
                Ok(_) => Stand::chanting,
                Err(_) => Stand::huddled,
            };
            for (rank, (_, _, index)) in crowd.iter().enumerate() {
                let is_kin = |(.., other): &Member| players[*other].team == players[*index].team;
                let badged = fanned
                    || crowd.len() < LARGE_CROWD
                    || (rank < MAX_HUDDLED && !crowd[..rank].iter().any(is_kin));
                self.stands[*index].1 = Stand { badged, ..stand(rank, crowd.len()) };
            }
        }
        self.fade_neighbours();
        let kept = (-10.0 * moment.elapsed).exp();
        let mut previous = self.previous.iter().peekable();
        for (id, stand) in &mut self.stands {
            while previous.next_if(|(old, _)| old < id).is_some() {}
            if let Some((_, old)) = previous.next_if(|(old, _)| old == id) {
                stand.offset = stand.offset.lerp(old.offset, kept);
                stand.scale = tilecast_core::lerp(stand.scale, old.scale, kept);
                stand.opacity = tilecast_core::lerp(stand.opacity, old.opacity, kept);
            }
        }
    }

    fn fade_neighbours(&mut self) {
        let mut crowds = self.by_tile.chunk_by(|a, b| a.0 == b.0);
        let Some(crowd) = crowds.find(|crowd| fans_out(self.fanned_out, crowd)) else { return };
        let (centre, reach) = (centre_of(crowd[0].0), fan_width(crowd.len()) / 2.0 + 0.8);
        for (place, _, index) in &self.by_tile {
            if *place != crowd[0].0 && centre_of(*place).distance(centre) < reach {
                self.stands[*index].1.opacity *= 0.15;
            }
        }
    }

    /// For a body, which is no larger than those who stand round it.
    pub fn stand_on(&self, tile: Place) -> Stand {
        let first = self.by_tile.partition_point(|(place, ..)| *place < tile);
        let other = self.by_tile.get(first).filter(|(place, ..)| *place == tile);
        Stand {
            offset: Vec2::ZERO,
            ..other.map_or(Stand::ALONE, |(_, _, index)| self.stands[*index].1)
        }
    }

    /// In the order of the game's players.
    pub fn stands(&self) -> impl Iterator<Item = Stand> {
        self.stands.iter().map(|(_, stand)| *stand)
    }

    /// Labels the large crowds, and puts a disc under one that has left its tile.
    pub fn mark(&self, painter: &mut Painter, game: &Game, labels: &mut Vec<Label>) {
        let crowds = self.by_tile.chunk_by(|a, b| a.0 == b.0);
        for crowd in crowds.filter(|crowd| crowd.len() >= LARGE_CROWD) {
            let (centre, mut width) = (centre_of(crowd[0].0), 2.4);
            if fans_out(self.fanned_out, crowd) {
                width = fan_width(crowd.len()) + 0.8;
                painter.stamp(Shape::Disc, centre, width * 1.1, Paint::tint([8, 12, 18], 0.4));
                painter.stamp(Shape::Ring, centre, width * 1.1, Paint::tint([255; 3], 0.3));
            }
            if let Some((_, at, scale)) = painter.spot(centre, 0.0) {
                let levels = crowd.iter().filter_map(|(_, id, _)| Some(game.player(*id)?.level));
                let kind =
                    LabelKind::Crowd { players: crowd.len(), top_level: levels.max().unwrap_or(1) };
                let at = at + egui::vec2(0.0, scale * width * 0.42 + 24.0);
                labels.push(Label { at, opacity: 1.0, kind });
            }
        }
    }
}
