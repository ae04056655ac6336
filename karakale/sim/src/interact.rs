//! The use key: doors, push-walls, notes and the exit.

use karakale_content::{Key, Level};
use tilecast_core::Pool;

use crate::tick::{Consequence, Tick};
use crate::{Enemy, EventKind, Player, PlayerId, Surface, Terrain, Tile, centre_of};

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
    Exit,
}

pub(crate) fn use_target(player: &Player, level: &Level, terrain: Terrain) -> Option<UseTarget> {
    // A door can be used as soon as its cell is in reach, even if the ray ends on its frame.
    let mut shut_door = None;
    let (eye, ahead) = (player.motion.position, player.motion.facing.direction());
    let hit = terrain.trace(eye, ahead, 1.0, USE_REACH, |cell| {
        if let Tile::Door(door) = terrain.tile(cell)
            && !terrain.doors[usize::from(door)].is_open_or_opening()
        {
            shut_door.get_or_insert(door);
        }
    });
    if let Some(door) = shut_door {
        if terrain.is_barred(door) {
            return None;
        }
        let missing = terrain.doors[usize::from(door)].lock.filter(|key| !player.keys.has(*key));
        return Some(missing.map_or(UseTarget::Door(door), |key| UseTarget::LockedDoor(door, key)));
    }
    let hit = hit?;
    match hit.surface {
        Surface::PushWall(secret) => {
            let is_in_front = hit.normal == -level.secrets[usize::from(secret)].direction;
            let is_unmoved = !terrain.secrets[usize::from(secret)].found;
            (is_in_front && is_unmoved).then_some(UseTarget::Secret(secret))
        }
        Surface::Wall if level.exit == Some(hit.cell) => Some(UseTarget::Exit),
        Surface::Wall => {
            let mut faces = level.notes.iter().map(|note| (note.cell, note.normal));
            let note = faces.position(|face| face == (hit.cell, hit.normal))?;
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
            Some(UseTarget::Exit) => self.cause(Consequence::ExitUsed(player), enemies),
            None => {}
        }
    }

    /// Among rivals the exit is dead.
    pub(crate) fn try_exit(&mut self, player: PlayerId) {
        let Some(user) = self.player(player).filter(|_| !self.match_state.is_versus()) else {
            return;
        };
        let position = user.motion.position;
        if self.progress.objectives_met(self.level) {
            self.complete_level(position);
        } else {
            self.events.push(position, EventKind::ExitRefused { player });
        }
    }
}
