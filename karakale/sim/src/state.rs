//! All of a world that play can change, for those who store it or who show another world in it.
//!
//! Every field here is public, and `karakale-stored` takes each type apart, so a new field does
//! not compile until it is stored and hashed.

use karakale_content::{CellKind, Content};
use tilecast_core::Vec2;

pub use crate::door::{GATE_HOLD, TRAVEL_TICKS as DOOR_TICKS};
pub use crate::event::Events;
pub use crate::gait::Gait;
pub use crate::match_state::{MatchState, Returning};
pub use crate::navigation::{MAX_ROUTE_CELLS, Planning, Queue, Route};
pub use crate::player::{Kit, Players};
pub use crate::scene::SceneState;
pub use crate::secret::TRAVEL_TICKS as SECRET_TICKS;
pub use crate::time::Timer;
use crate::{Actor, Arsenal, Door, MAX_PROJECTILES, PlayerId, Secret, World, cell_of};

/// It means something only beside the content that it came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State<'a> {
    pub players: &'a Players,
    pub scene: &'a SceneState,
    pub match_state: &'a MatchState,
}

/// See [`World::edit`].
pub struct StateMut<'a> {
    pub content: &'a Content,
    pub players: &'a mut Players,
    pub scene: &'a mut SceneState,
    pub match_state: &'a mut MatchState,
    pub events: &'a mut Events,
}

/// Names the things of a state that are not those of the content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the state was made with other content: its {0} do not match")]
pub struct Misfit(pub &'static str);

impl World {
    pub fn state(&self) -> State<'_> {
        State { players: &self.players, scene: &self.scene.state, match_state: &self.match_state }
    }

    /// Changes the state by no rule. The level and the enemies' routes must stay as they are, and
    /// all that is named must be in the content.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut StateMut) -> T) -> T {
        let Self { content, players, match_state, scene, events, .. } = self;
        let result = change(&mut StateMut {
            content,
            players,
            scene: &mut scene.state,
            match_state,
            events,
        });
        scene.place_all(content, players);
        result
    }

    /// Goes back, or forward, to a state.
    ///
    /// # Errors
    /// If it does not fit this world's content. The world is then unchanged.
    pub fn restore(&mut self, state: State) -> Result<(), Misfit> {
        state.check(&self.content)?;
        self.players = *state.players;
        self.match_state.copy_from(state.match_state);
        self.scene.restore(&self.content, state.scene, &self.players);
        self.events.clear();
        Ok(())
    }
}

impl State<'_> {
    /// Checks every name, place and count that the rules rely on.
    fn check(&self, content: &Content) -> Result<(), Misfit> {
        let require = |what, fits: bool| fits.then_some(()).ok_or(Misfit(what));
        let (config, scene) = (&content.config, self.scene);
        require("levels", scene.setup.level.index() < content.levels.len())?;
        require("difficulties", scene.setup.difficulty.index() < config.difficulties.len())?;
        let level = &content.levels[scene.setup.level];
        let (doors, secrets) = (&scene.doors, &scene.secrets);
        require("doors", doors.len() == level.doors.len() && doors.iter().all(Door::is_valid))?;
        require("secrets", secrets.len() == level.secrets.len())?;
        require("secrets", secrets.iter().all(Secret::is_valid))?;
        require("movers, signals or props", scene.machinery.fits(level))?;
        require("notes", scene.notes_read.len() == level.notes.len())?;

        let has_cell = |cell| level.map.contains(cell);
        let on_map = |point: Vec2| point.is_finite() && has_cell(cell_of(point));
        let has_floor = |point: Vec2| {
            let cell = cell_of(point);
            let is_open = level.map.get(cell).is_some_and(|found| found.kind != CellKind::Wall);
            on_map(point) && (is_open || level.secrets.iter().any(|secret| secret.cell == cell))
        };
        let weapons = config.weapons.len();
        let known = |arsenal: &Arsenal| {
            arsenal.current.index().max(arsenal.wanted.index()) < weapons
                && arsenal.slots.iter().skip(weapons).all(|slot| !slot.owned)
        };
        for (id, player) in PlayerId::all().zip(self.players) {
            let Some(player) = player else { continue };
            require("players", player.id == id && has_floor(player.motion.position))?;
            require("players", player.anchor.is_on(level))?;
            require("weapons", known(&player.arsenal) && known(&player.entry_kit.arsenal))?;
        }

        let SceneState { enemies, pickups, projectiles, .. } = scene;
        let planned = if self.match_state.is_versus() { 0 } else { level.enemies.len() };
        require("enemies", [enemies.slots(), enemies.limit()] == [planned; 2])?;
        for enemy in enemies.values() {
            let placed = has_floor(enemy.motion.position)
                && enemy.aim.is_none_or(|aim| aim.is_finite())
                && [enemy.last_known, enemy.post, enemy.destination].into_iter().all(on_map)
                && enemy.route.cells().chain(enemy.route.goals()).all(has_cell);
            require("enemies", placed && enemy.kind.index() < config.enemies.len())?;
        }
        require("pickups", pickups.limit() == level.sizes.pickups)?;
        let returning = &self.match_state.returning;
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
        require(
            "totals",
            scene.progress.fits(level, scene.setup.difficulty, self.match_state.mode()),
        )
    }
}
