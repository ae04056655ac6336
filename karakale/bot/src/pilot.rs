//! The bot that plays the campaign.

use karakale_content::{Content, Keys};
use karakale_sim::{MAX_PLAYERS, Outcome, PlayerCommand, PlayerId, TICKS_PER_SECOND, World};

use crate::bot::{Bot, Profile};
use crate::goal::Motive;
use crate::senses::Perception;
use crate::skill::PILOT;
use crate::survey::Survey;

/// It gives a level up when it has achieved nothing for this long, and a tick more for each cell.
const PATIENCE_TICKS: u32 = 3 * 60 * TICKS_PER_SECOND;

/// How a level went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    pub completed: bool,
    /// The ticks played, retries included.
    pub ticks: u32,
    pub deaths: u32,
}

/// Plays for one player. It knows the map and where everything is, but moves, aims and uses
/// things only through [`PlayerCommand`]s. With nothing left to do, it roams.
pub struct Pilot {
    bot: Bot,
    survey: Survey,
}

impl Pilot {
    /// With room for any level of `content`. The same seed plays the same game.
    pub fn new(content: &Content, seed: u64) -> Self {
        Self::with_motive(content, Motive::Explore, seed)
    }

    /// One that walks about the level and never shoots.
    pub fn peaceful(content: &Content, seed: u64) -> Self {
        Self::with_motive(content, Motive::Wander, seed)
    }

    fn with_motive(content: &Content, motive: Motive, seed: u64) -> Self {
        let sizes = content.largest_sizes();
        let profile = Profile { talent: &PILOT, perception: Perception::Omniscient, motive };
        Self { bot: Bot::new(sizes, profile, seed), survey: Survey::new(sizes) }
    }

    /// Plays the current level until it is complete, `max_ticks` have passed or it is getting
    /// nowhere, retrying after each defeat. Any other players stand still.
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
        let patience = PATIENCE_TICKS + world.level().sizes.cells as u32;
        let (mut achieved, mut achieved_at) = (achievements(world), 0);
        while attempt.ticks < max_ticks.min(achieved_at + patience) && !attempt.completed {
            let mut commands = [PlayerCommand::default(); MAX_PLAYERS];
            commands[id.index()] = self.command(world, id);
            tick(world, &commands);
            attempt.ticks += 1;
            if attempt.ticks.is_multiple_of(TICKS_PER_SECOND) && achievements(world) != achieved {
                achieved = achievements(world);
                achieved_at = attempt.ticks;
            }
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
        let Some(me) = world.player(id) else { return PlayerCommand::default() };
        // It takes nobody for a person, so that it follows nobody.
        self.bot.command(world, me, [false; MAX_PLAYERS], &mut self.survey)
    }
}

/// Changes whenever a player gets anywhere: the things found, the keys, and the enemies' health.
fn achievements(world: &World) -> (u32, Keys, f32) {
    let (scene, progress) = (world.scene(), world.scene().progress());
    let found = progress.supplies.count + progress.secrets.count;
    (found, progress.keys, scene.enemies().values().map(|enemy| enemy.health).sum())
}
