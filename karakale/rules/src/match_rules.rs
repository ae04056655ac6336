//! A match from round to round.

use arrayvec::ArrayVec;
use karakale_content::{Content, Id, Level, Pose, WeaponType};
use karakale_sim::{
    Actor, Arsenal, EventKind, Loadout, MAX_PLAYERS, PlayerCommand, PlayerId, SeatCommand, Setup,
    TICKS_PER_SECOND, Targets, Team, Vitals, World,
};
use tilecast_core::Random;

use crate::{Ladder, MatchSettings, Mode, Phase, Score, SettingsError, Standings, ladder, spawns};

pub const INTERMISSION_SECONDS: u32 = 10;
/// How many times the frag limit a team needs.
const TEAM_GOAL: u16 = 2;

type Commands = [PlayerCommand; MAX_PLAYERS];

/// What a player who has left needs in order to go on where they were.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Absence {
    round: u16,
    score: Score,
    /// `None` for one who was dead.
    vitals: Option<Vitals>,
    arsenal: Arsenal,
    pose: Pose,
}

impl Absence {
    pub fn team(self) -> Option<Team> {
        self.score.team
    }

    pub fn points(self) -> i16 {
        self.score.points
    }
}

/// Runs a match in a world. Players must join and leave through it. Its fields are public so that
/// they can be stored.
#[derive(Clone, Debug)]
pub struct MatchRules {
    pub settings: MatchSettings,
    /// Never empty.
    pub rotation: Vec<Id<Level>>,
    /// The place in `rotation` of the level after this one.
    pub next: usize,
    pub ladder: Ladder,
    pub standings: Standings,
    pub random: Random,
}

impl MatchRules {
    /// Starts the first round, with whoever is in the world.
    ///
    /// # Errors
    /// As [`MatchSettings::check`].
    pub fn new(settings: MatchSettings, world: &mut World) -> Result<Self, SettingsError> {
        Self::following(Standings::default(), settings, world)
    }

    /// Starts afresh with other settings and the same players.
    ///
    /// # Errors
    /// As [`MatchSettings::check`]. The match then goes on as it was.
    pub fn restart(
        &mut self,
        settings: MatchSettings,
        world: &mut World,
    ) -> Result<(), SettingsError> {
        *self = Self::following(self.standings, settings, world)?;
        Ok(())
    }

    fn following(
        standings: Standings,
        settings: MatchSettings,
        world: &mut World,
    ) -> Result<Self, SettingsError> {
        let content = world.content();
        settings.check(content)?;
        let rotation = settings.rotation(content);
        let level = settings.first_level.unwrap_or(rotation[0]);
        let place = rotation.iter().position(|other| *other == level);
        let mut rules = Self {
            next: place.map_or(0, |place| (place + 1) % rotation.len()),
            rotation,
            ladder: ladder(&content.config),
            standings,
            random: Random::new(settings.seed),
            settings,
        };
        rules.start_round(world, level, false);
        Ok(rules)
    }

    /// Whether rules that were stored can run a match of `content`.
    pub fn fits(&self, content: &Content) -> bool {
        self.settings.check(content).is_ok()
            && self.standings.fits(content)
            && self.next < self.rotation.len()
            && self.rotation.iter().all(|level| level.index() < content.levels.len())
            && self.ladder.iter().all(|weapon| weapon.index() < content.config.weapons.len())
    }

    pub fn settings(&self) -> &MatchSettings {
        &self.settings
    }

    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Seats a player and spawns them at once, unless every seat is taken.
    pub fn join(&mut self, world: &mut World) -> Option<PlayerId> {
        self.seat(world, Score::default())
    }

    /// Like [`Self::join`], with the old score, weapons and wounds if the round is the same, and on the old
    /// team if that keeps the teams even.
    pub fn rejoin(&mut self, world: &mut World, absence: Absence) -> Option<PlayerId> {
        if absence.round != self.standings.round {
            return self.join(world);
        }
        let id = self.seat(world, absence.score)?;
        if self.settings.mode == Mode::Coop {
            // As after a death, they keep their weapons and get those that allies have found. With
            // no ally to come in beside, they need not walk the level again.
            let is_alone = world.players().count() == 1 && absence.vitals.is_some();
            let pose = if is_alone { absence.pose } else { spawns::with_allies(world, id) };
            world.restore_arsenal(id, absence.arsenal);
            world.respawn(id, pose, Loadout::Kept);
        } else if absence.vitals.is_some() {
            world.restore_arsenal(id, absence.arsenal);
        }
        // Dropping the line must not be a way to heal.
        if let Some(vitals) = absence.vitals {
            world.restore_vitals(id, vitals);
        }
        Some(id)
    }

    /// `None` if the seat was empty.
    pub fn leave(&mut self, world: &mut World, id: PlayerId) -> Option<Absence> {
        let score = self.standings.scores[id.index()].take()?;
        let player = *world.player(id)?;
        world.leave(id);
        Some(Absence {
            round: self.standings.round,
            score,
            vitals: Vitals::of(&player),
            arsenal: player.arsenal,
            pose: spawns::pose_of(&player),
        })
    }

    /// Advances the world and the match by one tick.
    pub fn tick(&mut self, world: &mut World, commands: &Commands) {
        world.tick(commands);
        self.after_tick(world, commands);
    }

    /// Likewise, by [`World::tick_commands`].
    pub fn tick_commands<T: Targets>(
        &mut self,
        world: &mut World,
        commands: &[SeatCommand],
        rewind: impl Fn(u16) -> Option<T>,
    ) {
        world.tick_commands(commands, rewind);
        let mut last = Commands::default();
        commands.iter().for_each(|it| last[it.seat.index()] = it.command);
        self.after_tick(world, &last);
    }

    /// Judges the tick that the world has just made. It must follow every one.
    pub fn after_tick(&mut self, world: &mut World, commands: &Commands) {
        let progress = *world.scene().progress();
        let time_is_up = self.standings.ends_at.is_some_and(|end| progress.ticks >= end);
        match self.standings.phase {
            Phase::Playing => {
                self.keep_score(world);
                self.fill_empty_team(world);
                if time_is_up || progress.completed_at.is_some() || self.standings.is_goal_reached()
                {
                    self.end_round(world);
                }
            }
            Phase::Intermission { next, .. } if time_is_up => {
                // Going round again is a new campaign.
                let is_secret = progress.secret_level(world.level()).is_some();
                let carries_on = self.settings.mode == Mode::Coop && (self.next != 0 || is_secret);
                // After a secret level that is not in the rotation, the rotation goes on where it was.
                let listed = self.rotation.iter().position(|level| *level == next);
                if let Some(place) = if is_secret { listed } else { Some(self.next) } {
                    self.next = (place + 1) % self.rotation.len();
                }
                return self.start_round(world, next, carries_on);
            }
            Phase::Intermission { .. } => {}
        }
        for id in PlayerId::all() {
            let fires = commands[id.index()].fire;
            if world.player(id).is_some_and(|player| spawns::is_due(player, fires)) {
                self.even_teams(world, id);
                self.spawn(world, id, |_| true);
            }
        }
    }

    fn seat(&mut self, world: &mut World, score: Score) -> Option<PlayerId> {
        let id = world.join()?;
        self.enrol(world, id, score);
        self.spawn(world, id, |_| true);
        Some(id)
    }

    fn enrol(&mut self, world: &mut World, id: PlayerId, score: Score) {
        let team = self.standings.team_for_newcomer(score.team);
        self.standings.scores[id.index()] = Some(Score { team, ..score });
        world.set_team(id, team);
    }

    /// Moves a player who is about to respawn to the other team, if that is two short.
    fn even_teams(&mut self, world: &mut World, id: PlayerId) {
        if self.standings.phase == Phase::Playing
            && let Some(score) = self.standings.scores[id.index()].take()
        {
            self.enrol(world, id, score);
        }
    }

    /// With nobody on one side nobody dies, so the last in the ranking changes sides at once.
    fn fill_empty_team(&mut self, world: &mut World) {
        let [red, blue] = Team::ALL.map(|team| self.standings.team_size(team));
        if red.min(blue) == 0
            && red.max(blue) > 1
            && let Some(&(id, _)) = self.standings.ranking().last()
        {
            self.even_teams(world, id);
            self.spawn(world, id, |_| true);
        }
    }

    fn keep_score(&mut self, world: &mut World) {
        let before = self.standings;
        for event in world.events() {
            match event.kind {
                EventKind::PlayerDied { player, by, attack } => {
                    let weapon = attack.and_then(|it| world.content().config.attacks[it].weapon);
                    let earns_step = matches!(by, Actor::Player(killer)
                        if self.earns_step(killer, weapon));
                    self.standings.count_frag(player, by, earns_step);
                }
                EventKind::EnemyDied { by: Actor::Player(killer), .. } => {
                    self.standings.count_kill(killer);
                    self.standings.add_points(killer, 1);
                }
                _ => {}
            }
        }
        for id in PlayerId::all().filter(|_| self.settings.mode == Mode::GunRace) {
            let points = |standings: &Standings| standings.score(id).map(|score| score.points);
            if points(&self.standings) != points(&before)
                && let Some(weapon) = self.race_weapon(id)
            {
                world.swap_weapons_for(id, weapon);
            }
        }
    }

    /// Every kill is a step but the winning one, which must be made with the last weapon and not
    /// by a shot from the one before.
    fn earns_step(&self, killer: PlayerId, weapon: Option<Id<WeaponType>>) -> bool {
        let step = self.step(killer);
        step + 1 < self.ladder.len() || (weapon.is_some() && weapon == self.race_weapon(killer))
    }

    fn step(&self, id: PlayerId) -> usize {
        self.standings.score(id).map_or(0, |score| score.points.max(0) as usize)
    }

    /// `None` once they have won.
    fn race_weapon(&self, id: PlayerId) -> Option<Id<WeaponType>> {
        self.ladder.get(self.step(id)).copied()
    }

    fn end_round(&mut self, world: &mut World) {
        world.cease_fire();
        let secret = world.scene().progress().secret_level(world.level());
        let (verdict, next) =
            (self.standings.verdict(), secret.unwrap_or(self.rotation[self.next]));
        self.standings.phase = Phase::Intermission { verdict, next };
        let now = world.scene().progress().ticks;
        self.standings.ends_at = Some(now.saturating_add(INTERMISSION_SECONDS * TICKS_PER_SECOND));
    }

    /// Players keep their weapons only if it `carries_on` from the last.
    fn start_round(&mut self, world: &mut World, level: Id<Level>, carries_on: bool) {
        let MatchSettings { mode, frags, minutes, .. } = self.settings;
        let last = self.standings;
        self.standings = Standings {
            mode,
            round: last.round.wrapping_add(1),
            goal: match mode {
                Mode::Deathmatch => frags.into(),
                Mode::TeamDeathmatch => u16::from(frags) * TEAM_GOAL,
                Mode::GunRace => self.ladder.len() as u16,
                Mode::Coop => 0,
            },
            ends_at: (mode != Mode::Coop).then(|| u32::from(minutes) * 60 * TICKS_PER_SECOND),
            ..Standings::default()
        };
        let mut seated: ArrayVec<_, MAX_PLAYERS> =
            world.players().map(|player| player.id).collect();
        seated.sort_unstable_by_key(|id| (last.rank(*id), id.index()));
        for (pick, &id) in seated.iter().enumerate() {
            // Red, Blue, Blue, Red: the best of the last round are shared out evenly.
            let team = Some(Team::ALL[pick.div_ceil(2) % 2]);
            self.enrol(world, id, Score { team, ..Score::default() });
        }
        // The dead would lose their weapons on the way to the next level.
        for &id in &seated {
            let loadout = if carries_on { Loadout::Kept } else { Loadout::Starting };
            world.respawn(id, world.level().start, loadout);
        }

        let difficulty = self.settings.difficulty_in(world.content());
        let setup = Setup { level, difficulty, seed: self.random.next_u64() };
        world.start_round(setup, mode.terms());
        for (placed, &id) in seated.iter().enumerate() {
            if mode != Mode::Coop {
                self.spawn(world, id, |other| seated[..placed].contains(&other));
            } else if let Some(pose) = world.player(id).map(spawns::pose_of) {
                world.respawn(id, pose, Loadout::Kept);
            }
        }
    }

    /// Brings a player in, with regard to those others who are `in_play`.
    fn spawn(&mut self, world: &mut World, id: PlayerId, in_play: impl Fn(PlayerId) -> bool) {
        let loadout = match self.settings.mode {
            Mode::Coop => {
                return world.respawn(id, spawns::with_allies(world, id), Loadout::Kept);
            }
            Mode::GunRace => self.race_weapon(id).map_or(Loadout::Starting, Loadout::Only),
            Mode::Deathmatch | Mode::TeamDeathmatch => Loadout::Starting,
        };
        let others = world.players().filter(|other| other.id != id && other.is_alive());
        let others = others.map(|other| (other.id, other.motion.eye()));
        let others: ArrayVec<_, MAX_PLAYERS> = others.filter(|other| in_play(other.0)).collect();
        let pose = spawns::furthest(world, id, &others, &mut self.random).or_else(|| {
            // This finds a free cell near the start.
            world.reset_player(id);
            world.player(id).map(spawns::pose_of)
        });
        world.respawn(id, pose.unwrap_or(world.level().start), loadout);
    }
}
