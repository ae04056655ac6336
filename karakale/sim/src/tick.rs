//! One tick, and the borrowed world that its rules work on.

use karakale_content::{Content, Difficulty, Level};
use tilecast_core::{Pool, Random};

use crate::bodies::Bodies;
use crate::contest::Contest;
use crate::event::Events;
use crate::grid::Grid;
use crate::navigation::{Planning, Traffic};
use crate::online::Online;
use crate::player::Players;
use crate::world::Scratch;
use crate::{
    Door, Enemy, MAX_PLAYERS, Pickup, Player, PlayerCommand, PlayerId, Progress, Projectile,
    Secret, Terrain, World,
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
    pub online: Online<'a>,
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

    /// Among rivals the order turns round each tick, so that no seat wins every tie.
    pub fn turns(&self) -> impl Iterator<Item = PlayerId> + use<> {
        let reversed = self.contest.is_versus() && self.progress.ticks % 2 == 1;
        let seat = move |turn| if reversed { MAX_PLAYERS - 1 - turn } else { turn };
        (0..MAX_PLAYERS).map(seat).filter_map(PlayerId::from_index)
    }

    /// All but the players. They go first, so that their shots meet the enemies and doors that they
    /// last saw.
    pub fn run_level(&mut self, enemies: &mut Pool<Enemy>) {
        self.run_enemies(enemies);
        self.move_projectiles(enemies);
        self.spread_noises(enemies);
        self.plan_routes(enemies);
        self.move_doors();
        self.move_secrets();
        self.return_items();
    }
}

impl World {
    /// Advances by one tick. Commands for empty seats are ignored.
    pub fn tick(&mut self, commands: &[PlayerCommand; MAX_PLAYERS]) {
        self.clear_events_and_count_tick();
        self.with_tick(Online::default(), |tick, enemies| {
            for id in tick.turns() {
                tick.age_player(id);
                tick.run_player(id, commands[id.index()], enemies);
            }
            tick.run_level(enemies);
        });
    }

    pub(crate) fn clear_events_and_count_tick(&mut self) {
        self.events.clear();
        let progress = &mut self.scene.state.progress;
        progress.ticks = progress.ticks.wrapping_add(1);
    }

    pub(crate) fn with_tick<T>(
        &mut self,
        online: Online,
        work: impl FnOnce(&mut Tick, &mut Pool<Enemy>) -> T,
    ) -> T {
        let state = &mut self.scene.state;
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
            online,
        };
        work(&mut tick, enemies)
    }
}
