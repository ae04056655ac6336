//! One tick, and the borrowed world that its rules work on.

use karakale_content::{Content, Difficulty, Level};
use tilecast_core::{Pool, Random, Vec3};

use crate::blow::Blow;
use crate::bodies::Bodies;
use crate::event::Events;
use crate::match_state::MatchState;
use crate::navigation::{Planning, Traffic};
use crate::player::Players;
use crate::player_view::Seen;
use crate::terrain::TileMap;
use crate::world::Scratch;
use crate::{
    Actor, Door, Enemy, MAX_PLAYERS, Machinery, Pickup, Player, PlayerCommand, PlayerId, Progress,
    Projectile, SeatCommand, Secret, Setup, Strike, Targets, Terrain, World,
};

/// Each module adds its own rules to this. The enemies are passed beside it, so that one of them
/// can be borrowed while it acts on all the rest.
pub(crate) struct Tick<'a> {
    pub content: &'a Content,
    pub level: &'a Level,
    pub difficulty: &'a Difficulty,
    pub setup: Setup,
    pub players: &'a mut Players,
    pub match_state: &'a mut MatchState,
    pub random: &'a mut Random,
    pub progress: &'a mut Progress,
    pub planning: &'a mut Planning,
    pub doors: &'a mut [Door],
    pub secrets: &'a mut [Secret],
    pub machinery: &'a mut Machinery,
    pub notes_read: &'a mut [bool],
    pub pickups: &'a mut Pool<Pickup>,
    pub projectiles: &'a mut Pool<Projectile>,
    pub grid: &'a mut TileMap,
    pub bodies: &'a mut Bodies,
    pub traffic: &'a mut Traffic,
    pub scratch: &'a mut Scratch,
    pub events: &'a mut Events,
    /// Whom a door that opens now remembers as its opener.
    pub opener: Option<PlayerId>,
    /// The velocity that their own blasts have given to players.
    pub recoil: Vec3,
    /// The last that a player's attack has done to a target or a loose prop.
    pub struck: Option<Strike>,
    /// Nothing has [consequences](Consequence). See [`Rehearsal`](crate::Rehearsal).
    pub is_rehearsal: bool,
}

/// What somebody's doing means for the rest of the world.
pub(crate) enum Consequence {
    Hurt(Actor, Blow),
    Taken(Pickup),
    /// With which of the secret exits it is, if it is one.
    ExitUsed(PlayerId, Option<u16>),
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

    /// Among rivals the order is reversed in every other tick, so that no seat wins every tie.
    pub fn turns(&self) -> impl Iterator<Item = PlayerId> + use<> {
        let reversed = self.match_state.is_versus() && self.progress.ticks % 2 == 1;
        let seat = move |turn| if reversed { MAX_PLAYERS - 1 - turn } else { turn };
        (0..MAX_PLAYERS).map(seat).filter_map(PlayerId::from_index)
    }

    pub fn cause(&mut self, consequence: Consequence, enemies: &mut Pool<Enemy>) {
        match consequence {
            _ if self.is_rehearsal => {}
            Consequence::Hurt(victim, blow) => self.hurt(victim, blow, enemies),
            Consequence::Taken(pickup) => self.return_later(pickup),
            Consequence::ExitUsed(player, secret) => self.try_exit(player, secret),
        }
    }

    /// All but the players. They go first, so that their shots meet the enemies and doors that they
    /// last saw. `fly` is as in [`Self::move_projectiles`].
    fn run_level(
        &mut self,
        enemies: &mut Pool<Enemy>,
        fly: impl Fn(&mut Self, &mut Projectile, &mut Pool<Enemy>) -> bool,
    ) {
        self.run_enemies(enemies);
        self.run_hazards(enemies);
        self.move_projectiles(enemies, fly);
        self.spread_noises(enemies);
        self.plan_routes(enemies);
        self.move_props(enemies);
        self.age_props(enemies);
        self.press_plates(enemies);
        self.run_signals(enemies);
        self.move_doors();
        self.move_secrets();
        self.return_items();
        self.grid.landmarks.watch_movers(self.level, self.machinery);
    }
}

impl World {
    /// Advances by one tick. Commands for empty seats are ignored.
    pub fn tick(&mut self, commands: &[PlayerCommand; MAX_PLAYERS]) {
        self.begin_tick();
        self.with_tick(|tick, enemies| {
            for id in tick.turns() {
                tick.age_player(id);
                for attack in tick.step_player(id, commands[id.index()], None, enemies) {
                    tick.fire(id, attack, None, None, enemies);
                }
            }
            tick.run_movers(enemies, |_| true);
            tick.run_level(enemies, |tick, shot, enemies| {
                tick.move_projectile(shot, None, enemies)
            });
        });
    }

    /// Advances by one tick, in which a player may have several commands. One with none stands
    /// frozen, so that where a player gets to depends on their commands and not on their timing.
    ///
    /// `rewind` gives what a player with some [lag](SeatCommand::lag) sees.
    pub fn tick_commands<T: Targets>(
        &mut self,
        commands: &[SeatCommand],
        rewind: impl Fn(u16) -> Option<T>,
    ) {
        fn seen<T: Targets>(targets: &Option<T>) -> Seen<'_> {
            targets.as_ref().map(|targets| targets as _)
        }
        self.begin_tick();
        self.with_tick(|tick, enemies| {
            for id in tick.turns() {
                tick.age_player(id);
                tick.opener = Some(id);
                for &SeatCommand { command, lag, .. } in commands.iter().filter(|it| it.seat == id)
                {
                    let targets = lag.and_then(&rewind);
                    for attack in tick.step_player(id, command, seen(&targets), enemies) {
                        tick.fire(id, attack, lag, seen(&targets), enemies);
                    }
                    tick.drive_movers(id, enemies);
                }
            }
            tick.opener = None;
            let is_seated = tick.players.each_ref().map(Option::is_some);
            tick.run_movers(enemies, |driver| driver.is_none_or(|id| !is_seated[id.index()]));
            tick.run_level(enemies, |tick, shot, enemies| {
                let targets = shot.lag.and_then(&rewind);
                tick.move_projectile(shot, seen(&targets), enemies)
            });
        });
    }

    /// A tick in which nothing moves and nothing happens.
    pub fn stand_still(&mut self) {
        let state = &mut self.scene.state;
        self.events.clear();
        self.players.iter_mut().flatten().for_each(Player::forget_last_tick);
        state.enemies.values_mut().for_each(|enemy| enemy.motion.begin_tick());
        state.projectiles.values_mut().for_each(|projectile| projectile.fly(0.0));
        state.doors.iter_mut().for_each(|door| door.previous_travel = door.travel);
        state.secrets.iter_mut().for_each(|secret| secret.previous_travel = secret.travel);
        state.machinery.forget_last_tick();
        self.scene.grid.place_movers(&state.machinery.movers);
    }

    fn begin_tick(&mut self) {
        self.events.clear();
        let progress = &mut self.scene.state.progress;
        progress.ticks = progress.ticks.wrapping_add(1);
    }

    pub(crate) fn with_tick<T>(
        &mut self,
        work: impl FnOnce(&mut Tick, &mut Pool<Enemy>) -> T,
    ) -> T {
        let state = &mut self.scene.state;
        let enemies = &mut state.enemies;
        let mut tick = Tick {
            content: &self.content,
            level: &self.content.levels[state.setup.level],
            difficulty: &self.content.config.difficulties[state.setup.difficulty],
            setup: state.setup,
            players: &mut self.players,
            match_state: &mut self.match_state,
            random: &mut state.random,
            progress: &mut state.progress,
            planning: &mut state.planning,
            doors: &mut state.doors,
            secrets: &mut state.secrets,
            machinery: &mut state.machinery,
            notes_read: &mut state.notes_read,
            pickups: &mut state.pickups,
            projectiles: &mut state.projectiles,
            grid: &mut self.scene.grid,
            bodies: &mut self.scene.bodies,
            traffic: &mut self.scene.traffic,
            scratch: &mut self.scratch,
            events: &mut self.events,
            opener: None,
            recoil: Vec3::ZERO,
            struck: None,
            is_rehearsal: false,
        };
        work(&mut tick, enemies)
    }
}
