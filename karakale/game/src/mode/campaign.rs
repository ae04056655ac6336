//! The order of a single-player game's pages and levels, from its opening to its ending.

use karakale_content::{Campaign, Content, Difficulty, Id, Level};
use karakale_sim::{Outcome, Player, TICKS_PER_SECOND, World};
use karakale_ui::{Feedback, Screen};

use crate::Session;

/// Play runs on this long after a level ends with a kill, so that the last enemy is seen to fall.
const LAST_FALL_TICKS: u32 = 5 * TICKS_PER_SECOND / 2;

fn campaign(world: &World) -> &Campaign {
    &world.content().config.campaign
}

/// The first of the screens that lead into the level.
pub fn introduction(world: &World) -> Screen {
    let (campaign, level) = (campaign(world), world.scene().setup().level);
    let has_opening = campaign.levels().next() == Some(level) && !campaign.opening.is_empty();
    if has_opening { Screen::Opening } else { screen_after(Screen::Opening, world) }
}

/// How many pages of story a screen has.
pub fn page_count(screen: Screen, world: &World) -> usize {
    match screen {
        Screen::Opening => campaign(world).opening.len(),
        Screen::Ending => campaign(world).ending.len(),
        _ => 0,
    }
}

/// What follows the last page of a screen of story.
pub fn screen_after(screen: Screen, world: &World) -> Screen {
    let level = world.scene().setup().level;
    let begun = campaign(world).chapters.iter().find(|it| it.levels.first() == Some(&level));
    match screen {
        Screen::Opening if begun.is_some_and(|it| !it.text.is_empty()) => Screen::ChapterCard,
        Screen::Ending => Screen::Victory,
        _ => Screen::Briefing,
    }
}

/// The screen that ends the level, once it is time to show it.
pub fn level_end(world: &World) -> Option<Screen> {
    let progress = world.scene().progress();
    let seconds_dead = world.player(Session::ME).and_then(Player::seconds_dead);
    let ticks_won = progress.completed_at.map(|tick| progress.ticks.wrapping_sub(tick));
    match world.outcome() {
        Outcome::Complete if world.level().exit.is_some() || ticks_won >= Some(LAST_FALL_TICKS) => {
            Some(Screen::LevelComplete)
        }
        Outcome::Defeat if seconds_dead > Some(Feedback::FALL_SECONDS + 0.3) => Some(Screen::Death),
        _ => None,
    }
}

/// What follows `world`'s level in `content`, which need not be its own: it goes by names.
pub fn next_level(content: &Content, world: &World) -> Option<(Id<Level>, Id<Difficulty>)> {
    let (played, setup) = (world.content(), world.scene().setup());
    let level = content.levels.find(played.levels.name(setup.level))?;
    let difficulty = played.config.difficulties.name(setup.difficulty);
    let secret = world.scene().progress().secret_level(world.level());
    let secret = secret.and_then(|secret| content.levels.find(played.levels.name(secret)));
    secret.or_else(|| content.level_after(level)).zip(content.config.difficulties.find(difficulty))
}

/// The first screen after a level that no other follows.
pub fn finale(world: &World) -> Screen {
    let (campaign, level) = (campaign(world), world.scene().setup().level);
    let has_ending = !campaign.ending.is_empty() && campaign.levels().any(|it| it == level);
    if has_ending { Screen::Ending } else { Screen::Victory }
}
