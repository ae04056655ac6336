//! A whole world, as it is stored and hashed.

use karakale_content::Content;
use karakale_sim::state::{self as live, Misfit};
use karakale_sim::{MAX_PLAYERS, MAX_PROJECTILES, World};

use crate::encoding::record;
use crate::world::{Machinery, MatchState, Player, Scene};
use crate::{Stored, Unreadable, Value, read, released, write};

/// The first byte of a stored state. It changes with the encoding, and not with new fields.
pub const STATE_VERSION: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StateError {
    #[error("the state is stored in format {0}, and this program reads up to {STATE_VERSION}")]
    Version(u8),
    #[error("the state cannot be read: {0}")]
    Unreadable(#[from] Unreadable),
    #[error(transparent)]
    OtherContent(#[from] Misfit),
}

record! {
    /// All of a world that play can change.
    State { 0 players: [Option<Player>; MAX_PLAYERS], 1 scene: Scene, 2 match_state: MatchState }
}

impl State {
    /// Empty, with room for the largest level, so that [`Self::capture`] never allocates.
    pub fn reserve(content: &Content) -> Self {
        let (mut state, sizes) = (Self::default(), content.largest_sizes());
        let scene = &mut state.scene;
        scene.doors.reserve(sizes.doors);
        scene.secrets.reserve(sizes.secrets);
        scene.machinery.movers.reserve(sizes.movers);
        scene.machinery.signals.reserve(sizes.signals);
        scene.machinery.props.reserve(sizes.dynamic_props);
        scene.notes_read.reserve(sizes.notes);
        scene.enemies.slots.reserve(sizes.enemies);
        scene.pickups.slots.reserve(sizes.pickups);
        scene.projectiles.slots.reserve(MAX_PROJECTILES);
        state.match_state.returning.reserve(sizes.pickups);
        state
    }

    /// Enough bytes for any state of this content. With its tags, a thing takes under twice the
    /// bytes that it does in memory.
    pub fn most_bytes(content: &Content) -> usize {
        fn room<T>(list: &Vec<T>) -> usize {
            list.capacity() * (2 * size_of::<T>() + 8)
        }
        let Self { scene, match_state, .. } = &Self::reserve(content);
        let level = room(&scene.doors) + room(&scene.secrets) + room(&scene.notes_read);
        let Machinery { movers, signals, props } = &scene.machinery;
        let level = level + room(movers) + room(signals) + room(props);
        let pools = room(&scene.enemies.slots)
            + room(&scene.pickups.slots)
            + room(&scene.projectiles.slots);
        3 * size_of::<Self>() + level + pools + room(&match_state.returning)
    }

    pub fn capture(&mut self, world: &World) {
        let live::State { players, scene, match_state } = world.state();
        self.players.store(players);
        self.scene.store(scene);
        self.match_state.store(match_state);
    }

    /// Takes `world` to this state.
    ///
    /// # Errors
    /// If it is of other content. The world is then unchanged.
    pub fn restore(&self, world: &mut World) -> Result<(), StateError> {
        let parts = (self.players.restore(), self.scene.restore(), self.match_state.restore());
        let (Some(players), Some(scene), Some(match_state)) = &parts else {
            return Err(Unreadable::Damaged.into());
        };
        Ok(world.restore(live::State { players, scene, match_state })?)
    }

    /// Appends its version and then itself. It has no checksum: the file round it does.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(STATE_VERSION);
        write(self, bytes);
    }

    /// Reads a state of any version.
    pub fn read(bytes: &[u8]) -> Result<Self, StateError> {
        match *bytes.first().ok_or(Unreadable::Damaged)? {
            STATE_VERSION => Ok(read(&mut &bytes[1..])?),
            1..STATE_VERSION => Ok(released::state(bytes)?),
            other => Err(StateError::Version(other)),
        }
    }
}

/// Short ways for tools and tests. Unlike a reserved [`State`], they allocate.
pub trait Persist {
    /// Equal in two worlds whose states are equal, on any platform.
    fn state_hash(&self) -> u64;
    fn save(&self) -> Vec<u8>;
    /// If it fails, the world is unchanged.
    fn load(&mut self, bytes: &[u8]) -> Result<(), StateError>;
}

fn state_of(world: &World) -> State {
    let mut state = State::default();
    state.capture(world);
    state
}

impl Persist for World {
    fn state_hash(&self) -> u64 {
        state_of(self).digest()
    }

    fn save(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        state_of(self).write(&mut bytes);
        bytes
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), StateError> {
        State::read(bytes)?.restore(self)
    }
}
