//! The use key: doors, push-walls, levers, notes and exits.

use karakale_content::{Key, Level, SwitchKind};
use tilecast_core::Pool;

use crate::ray::Ray;
use crate::switch::switch_at;
use crate::tick::{Consequence, Tick};
use crate::{
    Aim, Enemy, EventKind, Obstacle, Player, PlayerId, RayHit, Surface, Terrain, Tile, centre_of,
};

/// How far ahead a player can use things.
pub const USE_REACH: f32 = 1.3;

/// What the use key would act on. Things are named by their place in the level's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UseTarget {
    Door(u16),
    /// A door whose key the player lacks.
    LockedDoor(u16, Key),
    Secret(u16),
    Note(u16),
    Lever(u16),
    Exit,
    SecretExit(u16),
}

/// The hand reaches straight ahead at the height of the eye, wherever the player looks.
pub(crate) fn use_target(player: &Player, level: &Level, terrain: Terrain) -> Option<UseTarget> {
    let aim = Aim::new(player.motion.eye(), player.motion.facing.direction(), 0.0);
    let ray = Ray::new(aim.origin, aim.direction);
    for crossing in ray.crossings(USE_REACH) {
        let heights = terrain.heights(crossing.cell);
        // A door can be used as soon as its cell is in reach, even if the ray ends on its frame.
        if let Tile::Door(door) = terrain.tile(crossing.cell)
            && !terrain.doors[usize::from(door)].is_open_or_opening()
            && (heights.ground..heights.opening_head()).contains(&aim.height)
        {
            return shut_door(player, terrain, door);
        }
        if terrain
            .grate_in(crossing.cell)
            .is_some_and(|it| (it.foot..it.head).contains(&aim.height))
        {
            return None;
        }
        if let Some(Obstacle::Wall(hit)) =
            terrain.meet_cell(&aim, &ray, crossing).and_then(|end| end.obstacle)
        {
            return on_face(player, level, terrain, hit).filter(|_| hit.distance <= USE_REACH);
        }
    }
    None
}

fn shut_door(player: &Player, terrain: Terrain, door: u16) -> Option<UseTarget> {
    let missing = terrain.doors[usize::from(door)].lock.filter(|key| !player.keys.has(*key));
    let target = missing.map_or(UseTarget::Door(door), |key| UseTarget::LockedDoor(door, key));
    (!terrain.is_barred(door)).then_some(target)
}

fn on_face(player: &Player, level: &Level, terrain: Terrain, hit: RayHit) -> Option<UseTarget> {
    // What is on a face stands on a floor in front of it, and is one cell tall.
    let is_at_hand = |floor: f32| (floor..floor + 1.0).contains(&player.motion.eye().z);
    let secret_exit = level.secret_exits.iter().position(|exit| exit.cell == hit.cell);
    let exit = secret_exit.map(|index| UseTarget::SecretExit(index as u16));
    let exit = exit.or((level.exit == Some(hit.cell)).then_some(UseTarget::Exit));
    match hit.surface {
        Surface::PushWall(secret) => {
            let is_in_front = hit.normal == -level.secrets[usize::from(secret)].direction;
            let is_unmoved = !terrain.secrets[usize::from(secret)].found;
            (is_in_front && is_unmoved).then_some(UseTarget::Secret(secret))
        }
        Surface::Wall if exit.is_some() => {
            let (front, layer) =
                (terrain.heights(hit.cell + hit.normal), level.map[hit.cell].sides.base_layer);
            let floor = front.floor(layer, 0.5 - hit.normal.as_vec2() * 0.5);
            exit.filter(|_| is_at_hand(floor))
        }
        Surface::Wall => {
            if let Some(lever) = switch_at(level, SwitchKind::Lever, &hit, player.motion.eye().z) {
                return Some(UseTarget::Lever(lever));
            }
            let note = level.notes.iter().position(|note| {
                (note.cell, note.normal) == (hit.cell, hit.normal) && is_at_hand(note.height)
            })?;
            Some(UseTarget::Note(note as u16))
        }
        Surface::Door(_) => None,
    }
}

impl Tick<'_> {
    /// Uses what the player faces if the key was `pressed`. An unread note opens without it.
    pub(crate) fn interact(&mut self, user: &Player, pressed: bool, enemies: &mut Pool<Enemy>) {
        if !pressed && self.progress.notes.is_complete() {
            return;
        }
        let player = user.id;
        match use_target(user, self.level, self.terrain()) {
            Some(UseTarget::Note(note)) => {
                let unread = !self.notes_read[usize::from(note)];
                self.notes_read[usize::from(note)] = true;
                self.progress.notes.count += u32::from(unread);
                if unread || pressed {
                    let cell = self.level.notes[usize::from(note)].cell;
                    self.events.push(centre_of(cell), EventKind::NoteOpened { player, note });
                }
            }
            _ if !pressed => {}
            Some(UseTarget::Door(door)) => self.open_door(door),
            Some(UseTarget::LockedDoor(door, key)) => {
                let cell = self.level.doors[usize::from(door)].cell;
                self.events.push(centre_of(cell), EventKind::DoorLocked { player, door, key });
            }
            Some(UseTarget::Secret(secret)) => self.push_secret(player, secret),
            Some(UseTarget::Lever(lever)) => self.work_switch(lever, enemies),
            Some(UseTarget::Exit) => self.cause(Consequence::ExitUsed(player, None), enemies),
            Some(UseTarget::SecretExit(exit)) => {
                self.cause(Consequence::ExitUsed(player, Some(exit)), enemies)
            }
            None => {}
        }
    }

    /// Among rivals the exit is dead.
    pub(crate) fn try_exit(&mut self, player: PlayerId, secret: Option<u16>) {
        let Some(user) = self.player(player).filter(|_| !self.match_state.is_versus()) else {
            return;
        };
        let position = user.motion.position;
        if self.progress.objectives_met(self.level) {
            if self.progress.completed_at.is_none() {
                self.progress.secret_exit = secret;
            }
            self.complete_level(position);
        } else {
            self.events.push(position, EventKind::ExitRefused { player });
        }
    }
}
