//! Copying, storing and hashing the whole state.

use karakale_content::{CellKind, Content};
use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize, Serializer};
use tilecast_core::Vec2;

use crate::contest::Contest;
use crate::player::Players;
use crate::scene::SceneState;
use crate::{Actor, Arsenal, Door, MAX_PROJECTILES, PlayerId, Secret, World, cell_of};

/// The first byte of a stored state. It changes whenever the state's fields do.
pub const STATE_VERSION: u8 = 2;
/// The same without the part that only a match has. Single player is still stored so.
const SOLO_VERSION: u8 = 1;

/// All of a world that play can change. It means something only beside the content it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    players: Players,
    scene: SceneState,
    contest: Contest,
}

/// The state as it is stored and hashed.
struct Stored<'a>(&'a World);

impl Serialize for Stored<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let World { players, scene, contest, .. } = self.0;
        match contest.terms {
            Some(_) => (players, &scene.state, contest).serialize(serializer),
            None => (players, &scene.state).serialize(serializer),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StateError {
    #[error("the state is stored in format {0}, and this program reads up to {STATE_VERSION}")]
    Version(u8),
    #[error("the stored state is damaged or cut short")]
    Damaged,
    #[error("the state was made with other content: its {0} do not match")]
    OtherContent(&'static str),
}

/// FNV-1a, fed by the serialiser so that no field can be left out of the hash.
struct Fnv(u64);

impl Fnv {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn add(&mut self, byte: u8) {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
}

impl Flavor for Fnv {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.add(byte);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0)
    }
}

/// The same on every platform.
pub fn hash_of(value: &impl Serialize) -> u64 {
    postcard::serialize_with_flavor(value, Fnv::new())
        .expect("the state has no field that postcard cannot write")
}

impl World {
    /// A copy of the state, with room for any level: see [`Self::copy_to`].
    pub fn snapshot(&self) -> Snapshot {
        let sizes = self.content.largest_sizes();
        let scene = SceneState::with_capacity(sizes, self.scene.setup());
        let contest = Contest::with_capacity(sizes);
        let mut snapshot = Snapshot { players: self.players, scene, contest };
        self.copy_to(&mut snapshot);
        snapshot
    }

    /// Overwrites a snapshot, with no allocation if [`Self::snapshot`] made it.
    pub fn copy_to(&self, snapshot: &mut Snapshot) {
        snapshot.players = self.players;
        snapshot.contest.copy_from(&self.contest);
        snapshot.scene.copy_from(&self.scene.state);
    }

    /// Goes back, or forward, to a snapshot.
    ///
    /// # Errors
    /// If it does not fit this world's content. The world is then unchanged.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), StateError> {
        snapshot.check(&self.content)?;
        self.players = snapshot.players;
        self.contest.copy_from(&snapshot.contest);
        self.scene.restore(&self.content, &snapshot.scene, &self.players);
        self.events.clear();
        Ok(())
    }

    /// All that is stored and hashed.
    pub fn state(&self) -> impl Serialize + '_ {
        Stored(self)
    }

    /// Equal in two worlds whose states are equal, on any platform.
    pub fn state_hash(&self) -> u64 {
        hash_of(&Stored(self))
    }

    /// The state as bytes: its version, its hash, then the state itself.
    pub fn save(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.save_into(&mut bytes);
        bytes
    }

    /// Appends what [`Self::save`] gives, with no allocation if `bytes` has room.
    pub fn save_into(&self, bytes: &mut Vec<u8>) {
        let hash = self.state_hash().to_le_bytes();
        let version = if self.terms().is_some() { STATE_VERSION } else { SOLO_VERSION };
        postcard::to_io(&(version, hash, Stored(self)), bytes)
            .expect("the state has no field that postcard cannot write");
    }

    /// Restores what [`Self::save`] wrote.
    ///
    /// # Errors
    /// If the bytes are damaged, of another version or for other content. The world is then
    /// unchanged.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), StateError> {
        let (&version, rest) = bytes.split_first().ok_or(StateError::Damaged)?;
        if !(SOLO_VERSION..=STATE_VERSION).contains(&version) {
            return Err(StateError::Version(version));
        }
        let (stored_hash, body) = rest.split_first_chunk().ok_or(StateError::Damaged)?;
        let mut hash = Fnv::new();
        body.iter().for_each(|byte| hash.add(*byte));
        if hash.0 != u64::from_le_bytes(*stored_hash) {
            return Err(StateError::Damaged);
        }
        let snapshot = if version == SOLO_VERSION {
            let solo = |(players, scene)| Snapshot { players, scene, contest: Contest::default() };
            postcard::from_bytes(body).map(solo)
        } else {
            postcard::from_bytes(body)
        };
        self.restore(&snapshot.map_err(|_| StateError::Damaged)?)
    }
}

impl Snapshot {
    /// Checks every name, place and count that the rules rely on. The hash finds only accidents,
    /// and says nothing of the content.
    fn check(&self, content: &Content) -> Result<(), StateError> {
        let require = |what, fits: bool| fits.then_some(()).ok_or(StateError::OtherContent(what));
        let (config, scene) = (&content.config, &self.scene);
        require("levels", scene.setup.level.index() < content.levels.len())?;
        require("difficulties", scene.setup.difficulty.index() < config.difficulties.len())?;
        let level = &content.levels[scene.setup.level];
        let (doors, secrets) = (&scene.doors, &scene.secrets);
        require("doors", doors.len() == level.doors.len() && doors.iter().all(Door::is_sound))?;
        require("secrets", secrets.len() == level.secrets.len())?;
        require("secrets", secrets.iter().all(Secret::is_sound))?;
        require("notes", scene.notes_read.len() == level.notes.len())?;

        let has_cell = |cell| level.map.index(cell).is_some();
        let on_map = |point: Vec2| point.is_finite() && has_cell(cell_of(point));
        let has_floor = |point: Vec2| {
            let (cell, is_wall) = (cell_of(point), |kind| matches!(kind, CellKind::Wall(_)));
            let is_open = level.map.get(cell).is_some_and(|found| !is_wall(found.kind));
            on_map(point) && (is_open || level.secrets.iter().any(|secret| secret.cell == cell))
        };
        let weapons = config.weapons.len();
        let known = |arsenal: &Arsenal| {
            arsenal.current.index().max(arsenal.wanted.index()) < weapons
                && arsenal.slots.iter().skip(weapons).all(|slot| !slot.owned)
        };
        for (id, player) in PlayerId::all().zip(&self.players) {
            let Some(player) = player else { continue };
            require("players", player.id == id && has_floor(player.motion.position))?;
            require("weapons", known(&player.arsenal) && known(&player.entry_kit.arsenal))?;
        }

        let SceneState { enemies, pickups, projectiles, .. } = scene;
        let planned = if self.contest.is_versus() { 0 } else { level.enemies.len() };
        require("enemies", [enemies.slots(), enemies.limit()] == [planned; 2])?;
        for enemy in enemies.values() {
            let placed = has_floor(enemy.motion.position)
                && [enemy.last_known, enemy.post, enemy.destination].into_iter().all(on_map)
                && enemy.route.cells().chain(enemy.route.goals()).all(has_cell);
            require("enemies", placed && enemy.kind.index() < config.enemies.len())?;
        }
        require("pickups", pickups.limit() == level.sizes.pickups)?;
        let returning = &self.contest.returning;
        require("pickups", returning.len() <= level.pickups.len())?;
        for pickup in pickups.values().chain(returning.iter().map(|item| &item.pickup)) {
            let is_known = pickup.kind.index() < config.pickups.len();
            require("pickups", is_known && on_map(pickup.position))?;
        }
        require("projectiles", projectiles.limit() == MAX_PROJECTILES)?;
        for projectile in projectiles.values() {
            let has_owner = match projectile.owner {
                Actor::Enemy(enemy) => enemies.get(enemy).is_some(),
                Actor::Player(_) => true,
            };
            require(
                "projectiles",
                has_owner && projectile.kind.index() < config.projectiles.len(),
            )?;
        }
        require("totals", scene.progress.fits(level))
    }
}
