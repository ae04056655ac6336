//! The pilot: errands and fights, turned into commands as a person's hands would.

use arrayvec::ArrayVec;
use karakale_content::Content;
use karakale_sim::{
    Flood, MAX_PLAYERS, Outcome, Player, PlayerCommand, PlayerId, TICKS_PER_SECOND, UseTarget,
    World, cell_of, centre_of,
};
use tilecast_core::{Angle, Random, Vec2, lerp};

use crate::errand::{Errand, Purpose, Survey};
use crate::fight::{Engagement, Fighter};
use crate::route::{Route, survey};
use crate::steering::{Steering, look};

/// How often it thinks again about where to go.
const PLAN_TICKS: u32 = 30;
/// Its fastest turn in radians a second, and the share of what is left that it turns in a tick.
const WALKING_TURN: (f32, f32) = (3.5, 0.12);
const FIGHTING_TURN: (f32, f32) = (7.0, 0.25);
const ARRIVAL: f32 = 0.25;
/// After this long beside something that it cannot take or use, it leaves it.
const PATIENCE_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// The most errands that it remembers leaving. It then forgets the oldest.
const MAX_SHUNNED: usize = 16;

/// How a level went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    pub completed: bool,
    /// Over all its lives.
    pub ticks: u32,
    pub deaths: u32,
}

/// Plays for one player. It knows the map and where everything is, but moves, aims and uses
/// things only through [`PlayerCommand`]s. With nothing left to do, it roams.
pub struct Pilot {
    /// It only roams, and never shoots.
    peaceful: bool,
    random: Random,
    flood: Flood,
    route: Route,
    errand: Option<Errand>,
    shunned: ArrayVec<Purpose, MAX_SHUNNED>,
    fighter: Fighter,
    /// The level's tick when it last played, and when it last planned.
    last_tick: u32,
    planned_at: u32,
    lingered: u32,
    steering: Steering,
    last_command: PlayerCommand,
}

impl Pilot {
    /// With room for any level of `content`. The same seed plays the same game.
    pub fn new(content: &Content, seed: u64) -> Self {
        Self {
            peaceful: false,
            random: Random::new(seed),
            flood: Flood::new(content.largest_sizes()),
            route: Route::new(content.largest_sizes().cells),
            errand: None,
            shunned: ArrayVec::new(),
            fighter: Fighter::default(),
            last_tick: 0,
            planned_at: 0,
            lingered: 0,
            steering: Steering::default(),
            last_command: PlayerCommand::default(),
        }
    }

    /// One that walks about the level and never shoots.
    pub fn peaceful(content: &Content, seed: u64) -> Self {
        Self { peaceful: true, ..Self::new(content, seed) }
    }

    /// Plays the current level until it is complete or `max_ticks` have passed, retrying after
    /// each defeat. Any other players stand still.
    pub fn play_level(&mut self, world: &mut World, id: PlayerId, max_ticks: u32) -> Attempt {
        self.play_level_by(world, id, max_ticks, World::tick)
    }

    /// Like [`Self::play_level`], with `tick` in place of [`World::tick`].
    pub fn play_level_by(
        &mut self,
        world: &mut World,
        id: PlayerId,
        max_ticks: u32,
        mut tick: impl FnMut(&mut World, &[PlayerCommand; MAX_PLAYERS]),
    ) -> Attempt {
        let mut attempt = Attempt::default();
        while attempt.ticks < max_ticks && !attempt.completed {
            let mut commands = [PlayerCommand::default(); MAX_PLAYERS];
            commands[id.index()] = self.command(world, id);
            tick(world, &commands);
            attempt.ticks += 1;
            match world.outcome() {
                Outcome::Playing => {}
                Outcome::Complete => attempt.completed = true,
                Outcome::Defeat => {
                    attempt.deaths += 1;
                    world.retry_level();
                }
            }
        }
        attempt
    }

    /// What to do in the next tick. It notices by itself when a level starts.
    pub fn command(&mut self, world: &World, id: PlayerId) -> PlayerCommand {
        let now = world.scene().progress().ticks;
        if now != self.last_tick.wrapping_add(1) {
            (self.errand, self.fighter) = (None, Fighter::default());
            self.shunned.clear();
        }
        self.last_tick = now;
        let Some(player) = world.player(id).filter(|player| player.is_alive()) else {
            return PlayerCommand::default();
        };

        let engagement =
            if self.peaceful { None } else { self.fighter.engage(world, player, &mut self.random) };
        let errand = match self.errand {
            Some(errand)
                if now.wrapping_sub(self.planned_at) < PLAN_TICKS
                    && !is_done(errand, world, player) =>
            {
                errand
            }
            _ => self.plan(world, player, engagement.as_ref()),
        };
        let radius = world.content().config.player.radius;
        let point = self.route.next_point(world.scene().terrain(), player.motion.position, radius);
        let mut command = match engagement {
            Some(engagement) => self.fight(player, errand, point, &engagement),
            None => self.walk(world, player, errand, point),
        };

        let wants_to_use = match (world.use_target(id), errand.purpose) {
            (Some(UseTarget::Door(_)), _) => true,
            (Some(UseTarget::Exit), Purpose::Use(wall)) => world.level().exit == Some(wall),
            (Some(UseTarget::Secret(_)), Purpose::Use(_)) => true,
            _ => false,
        };
        command.interact = wants_to_use && !self.last_command.interact;
        self.last_command = command;
        command
    }

    fn plan(&mut self, world: &World, player: &Player, engagement: Option<&Engagement>) -> Errand {
        let mut chosen = None;
        for squeezes_past_props in [false, true] {
            survey(&mut self.flood, world, player, squeezes_past_props);
            let survey = Survey { world, player, flood: &self.flood, shunned: &self.shunned };
            chosen = if self.peaceful { None } else { survey.choose() };
            if chosen.is_some() {
                break;
            }
        }
        let mut errand = chosen.unwrap_or_else(|| self.roam(world, player));
        if let Some(engagement) = engagement
            && !matches!(errand.purpose, Purpose::Heal(_))
            && self.flood.steps(cell_of(engagement.enemy)).is_some()
        {
            errand = Errand { purpose: Purpose::Kill, place: engagement.enemy };
        }
        self.route.plan(&self.flood, world.scene().terrain(), errand.place);
        if self.errand.is_none_or(|old| old.purpose != errand.purpose) {
            self.lingered = 0;
        }
        (self.errand, self.planned_at) = (Some(errand), self.last_tick);
        errand
    }

    /// On to where it was roaming, or else to somewhere in the further half of the level.
    fn roam(&mut self, world: &World, player: &Player) -> Errand {
        survey(&mut self.flood, world, player, false);
        let flood = &self.flood;
        let carries_on = |errand: &Errand| {
            errand.purpose == Purpose::Roam
                && !is_done(*errand, world, player)
                && flood.steps(cell_of(errand.place)).is_some()
        };
        self.errand.filter(carries_on).unwrap_or_else(|| {
            let far = &flood.reached()[flood.reached().len() / 2..];
            let cell = far.get(self.random.below(far.len() as u32) as usize);
            Errand {
                purpose: Purpose::Roam,
                place: cell.map_or(player.motion.position, |cell| centre_of(*cell)),
            }
        })
    }

    fn walk(
        &mut self,
        world: &World,
        player: &Player,
        errand: Errand,
        point: Vec2,
    ) -> PlayerCommand {
        let position = player.motion.position;
        let (heading, distance) = (point - position).normalize_and_length();
        let is_near = errand.place.distance(position) < 1.0;
        let view = match errand.purpose {
            Purpose::Use(wall) if is_near => centre_of(wall) - position,
            _ => heading,
        };
        self.lingered += u32::from(is_near);
        if self.lingered > PATIENCE_TICKS
            && !matches!(errand.purpose, Purpose::Kill | Purpose::Roam)
        {
            self.shun(errand.purpose);
        }

        let mut command = look(player, Angle::of(view), 0.0, WALKING_TURN);
        // It slows for a sharp turn, so that it sees where it is going.
        let pace = lerp(0.3, 1.0, heading.dot(command.yaw.direction()).max(0.0));
        let waits = matches!(world.use_target(player.id), Some(UseTarget::Door(_)))
            || world.scene().terrain().is_solid(cell_of(point));
        if distance > ARRIVAL || point != errand.place {
            command.set_heading(
                if waits {
                    heading
                } else {
                    self.steering.steer(player, heading, &mut self.random)
                } * pace,
            );
        }
        let weapon = &world.content().config.weapons[player.arsenal.current];
        command.reload =
            player.arsenal.slot(player.arsenal.current).magazine <= weapon.magazine / 2;
        command
    }

    fn fight(
        &mut self,
        player: &Player,
        errand: Errand,
        point: Vec2,
        engagement: &Engagement,
    ) -> PlayerCommand {
        let mut command = look(player, engagement.bearing, engagement.slope, FIGHTING_TURN);
        let error = (engagement.bearing - command.yaw).radians().abs();
        command.fire = engagement.tolerance.is_some_and(|tolerance| error < tolerance);
        command.weapon = Some(engagement.weapon.index() as u8);
        // It runs for health that is near, and otherwise fights first.
        let position = player.motion.position;
        let flees = matches!(errand.purpose, Purpose::Heal(_))
            && errand.place.distance(position) < 4.0
            && self.steering.is_clear();
        let heading = match engagement.footwork.filter(|_| !flees) {
            Some(footwork) => footwork,
            None => self.steering.steer(
                player,
                (point - position).normalize_or_zero(),
                &mut self.random,
            ),
        };
        command.set_heading(heading);
        command
    }

    fn shun(&mut self, purpose: Purpose) {
        if self.shunned.is_full() {
            self.shunned.remove(0);
        }
        self.shunned.push(purpose);
        (self.errand, self.lingered) = (None, 0);
    }
}

fn is_done(errand: Errand, world: &World, player: &Player) -> bool {
    match errand.purpose {
        Purpose::Collect(pickup) | Purpose::Heal(pickup) => {
            world.scene().pickups().get(pickup).is_none()
        }
        Purpose::Roam => errand.place.distance(player.motion.position) < 2.0 * ARRIVAL,
        Purpose::Kill | Purpose::Use(_) | Purpose::Trip(_) => false,
    }
}
