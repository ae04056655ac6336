//! One tick, and the borrowed world that its rules work on.

use karakale_content::{Content, Difficulty, Level};
use tilecast_core::{Pool, Random};

use crate::bodies::Bodies;
use crate::contest::Contest;
use crate::event::Events;
use crate::grid::Grid;
use crate::navigation::{Planning, Traffic};
use crate::player::Players;
use crate::world::Scratch;
use crate::{
    Door, MAX_PLAYERS, Pickup, Player, PlayerCommand, PlayerId, Progress, Projectile, Secret,
    Terrain, World,
};

/// Each module adds its own rules to this. The enemies are passed beside it, so that one of them
/// can be borrowed while it acts on all the rest.
pub(crate) struct Tick<'a> {
    pub content: &'a Content,
    pub level: &'a Level,
    pub difficulty: &'a Difficulty,
    pub seed: u64,
    pub players: &'a mut Players,
    pub contest: &'a mut Contest,
    pub random: &'a mut Random,
    pub progress: &'a mut Progress,
    pub planning: &'a mut Planning,
    pub doors: &'a mut [Door],
    pub secrets: &'a mut [Secret],
    pub notes_read: &'a mut [bool],
    pub pickups: &'a mut Pool<Pickup>,
    pub projectiles: &'a mut Pool<Projectile>,
    pub grid: &'a mut Grid,
    pub bodies: &'a mut Bodies,
    pub traffic: &'a mut Traffic,
    pub scratch: &'a mut Scratch,
    pub events: &'a mut Events,
}

impl Tick<'_> {
    #[inline]
    pub fn terrain(&self) -> Terrain<'_> {
        Terrain { grid: self.grid, doors: self.doors, secrets: self.secrets }
    }

    /// The player in a seat, if alive.
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players[id.index()].as_ref().filter(|player| player.is_alive())
    }
}

impl World {
    /// Advances by one tick. Commands for empty seats are ignored.
    pub fn tick(&mut self, commands: &[PlayerCommand; MAX_PLAYERS]) {
        self.events.clear();
        let state = &mut self.scene.state;
        state.progress.ticks = state.progress.ticks.wrapping_add(1);
        let enemies = &mut state.enemies;
        let mut tick = Tick {
            content: &self.content,
            level: &self.content.levels[state.setup.level],
            difficulty: &self.content.config.difficulties[state.setup.difficulty],
            seed: state.setup.seed,
            players: &mut self.players,
            contest: &mut self.contest,
            random: &mut state.random,
            progress: &mut state.progress,
            planning: &mut state.planning,
            doors: &mut state.doors,
            secrets: &mut state.secrets,
            notes_read: &mut state.notes_read,
            pickups: &mut state.pickups,
            projectiles: &mut state.projectiles,
            grid: &mut self.scene.grid,
            bodies: &mut self.scene.bodies,
            traffic: &mut self.scene.traffic,
            scratch: &mut self.scratch,
            events: &mut self.events,
        };
        // Players go first, so that their shots meet the enemies and doors that they last saw.
        // Among rivals the order turns round each tick, so that no seat wins every tie.
        let reversed = tick.contest.is_versus() && tick.progress.ticks % 2 == 1;
        let seats =
            (0..MAX_PLAYERS).map(|turn| if reversed { MAX_PLAYERS - 1 - turn } else { turn });
        for id in seats.filter_map(PlayerId::from_index) {
            tick.run_player(id, commands[id.index()], enemies);
        }
        tick.run_enemies(enemies);
        tick.move_projectiles(enemies);
        tick.spread_noises(enemies);
        tick.plan_routes(enemies);
        tick.move_doors();
        tick.move_secrets();
        tick.return_items();
    }
}
