//! A single-player game, from its opening to its ending.

use karakale_content::{Campaign, Content, Difficulty, Id, Level};
use karakale_save::Run;
use karakale_sim::{Outcome, Player, PlayerCommand, TICKS_PER_SECOND, World};
use karakale_ui::{Feedback, Screen};

use super::Game;
use super::saving::Saving;
use crate::Session;

/// Play runs on this long after a level ends with a kill, so that the last enemy is seen to fall.
const LAST_FALL_TICKS: u32 = 5 * TICKS_PER_SECOND / 2;

impl Game {
    /// With the starting kit.
    pub(super) fn begin_run(&mut self, level: Id<Level>, difficulty: Id<Difficulty>) {
        self.session.world.join();
        self.journal.run = Some(Run { id: self.new_run_id(), ..Run::default() });
        self.enter_level(level, difficulty);
    }

    pub(super) fn new_game(&mut self, difficulty: Id<Difficulty>) {
        self.leave_campaign();
        self.begin_run(self.first_level, difficulty);
    }

    /// Saves any single-player game, and leaves the player's own first level with nobody in it.
    pub(super) fn leave_campaign(&mut self) {
        self.autosave_and_wait();
        self.drop_campaign();
    }

    /// Likewise, but unsaved.
    pub(super) fn drop_campaign(&mut self) {
        self.finish_recording();
        self.leave_theatre();
        if self.journal.run.take().is_some() {
            self.use_own_content();
            self.saves.use_other_files(None);
            self.saves.continue_in(None);
            self.session.world.leave(Session::ME);
            let difficulty = self.session.world.scene().setup().difficulty;
            self.session.start_level(self.first_level, difficulty, 0);
        }
    }

    fn campaign(&self) -> &Campaign {
        &self.session.world.content().config.campaign
    }

    fn enter_level(&mut self, level: Id<Level>, difficulty: Id<Difficulty>) {
        self.session.start_level(level, difficulty, self.seeds.next_u64());
        self.world_jumped();
        self.autosave();
        self.introduce_level();
    }

    pub(super) fn retry_level(&mut self) {
        self.session.retry_level();
        self.world_jumped();
        self.show(None);
    }

    /// Call when a single-player world has changed by anything but a tick.
    pub(super) fn world_jumped(&mut self) {
        if let Some(player) = self.session.player() {
            let slope = PlayerCommand::slope_from_pitch(player.pitch);
            self.controls.look_along(player.motion.facing, slope);
        }
        self.saving = Saving::default();
        self.journal.fallback = None;
        self.note_play();
    }

    /// A tick outside any match.
    pub(super) fn tick_alone(&mut self, command: PlayerCommand) {
        self.record_tick(command);
        self.autosave_if_calm();
    }

    /// Shows the first of the pages that lead into the level.
    pub(super) fn introduce_level(&mut self) {
        let (campaign, level) = (self.campaign(), self.session.world.scene().setup().level);
        if campaign.levels().next() == Some(level) && !campaign.opening.is_empty() {
            self.show(Some(Screen::Opening));
        } else {
            self.introduce_chapter();
        }
    }

    fn introduce_chapter(&mut self) {
        let level = self.session.world.scene().setup().level;
        let begun = self.campaign().chapters.iter().find(|it| it.levels.first() == Some(&level));
        let has_card = begun.is_some_and(|chapter| !chapter.text.is_empty());
        self.show(Some(if has_card { Screen::ChapterCard } else { Screen::Briefing }));
    }

    pub(super) fn turn_page(&mut self) {
        let pages = match self.screen {
            Some(Screen::Opening) => self.campaign().opening.len(),
            Some(Screen::Ending) => self.campaign().ending.len(),
            _ => 0,
        };
        if self.journal.page + 1 < pages {
            self.journal.page += 1;
        } else {
            self.skip_pages();
        }
    }

    pub(super) fn skip_pages(&mut self) {
        match self.screen {
            Some(Screen::Opening) => self.introduce_chapter(),
            Some(Screen::Ending) => self.show(Some(Screen::Victory)),
            _ => self.show(Some(Screen::Briefing)),
        }
    }

    /// Shows the screen that ends a level, when it is time.
    pub(super) fn follow_level(&mut self) {
        if self.screen.is_some() || self.journal.run.is_none() {
            return;
        }
        let (world, seconds_dead) =
            (&self.session.world, self.session.player().and_then(Player::seconds_dead));
        let progress = world.scene().progress();
        let ticks_won = progress.completed_at.map(|tick| progress.ticks.wrapping_sub(tick));
        match world.outcome() {
            Outcome::Complete
                if world.level().exit.is_some() || ticks_won >= Some(LAST_FALL_TICKS) =>
            {
                self.autosave();
                self.interrupt(Screen::LevelComplete);
            }
            Outcome::Defeat if seconds_dead > Some(Feedback::FALL_SECONDS + 0.3) => {
                self.interrupt(Screen::Death);
            }
            _ => {}
        }
    }

    pub(super) fn next_level(&mut self) {
        let scene = self.session.world.scene();
        let (setup, run) = (scene.setup(), self.journal.run.map(|run| run.after(scene.progress())));
        let next = self.return_to_own_campaign().or_else(|| {
            self.campaign().level_after(setup.level).map(|level| (level, setup.difficulty))
        });
        if let Some((level, difficulty)) = next {
            self.journal.run = run;
            return self.enter_level(level, difficulty);
        }
        let campaign = self.campaign();
        let has_ending =
            !campaign.ending.is_empty() && campaign.levels().any(|level| level == setup.level);
        self.show(Some(if has_ending { Screen::Ending } else { Screen::Victory }));
    }

    /// A save's content lasts until its level is won, if the player's own campaign can take over
    /// from there. Gives where that goes on.
    fn return_to_own_campaign(&mut self) -> Option<(Id<Level>, Id<Difficulty>)> {
        let (own, _) = self.set_aside.as_ref()?;
        let next = sequel_in(own.content(), &self.session.world)?;
        let saved = self.use_own_content()?;
        self.saves.use_other_files(None);
        let world = &mut self.session.world;
        world.leave(Session::ME);
        world.join();
        world.adopt_players(&saved);
        Some(next)
    }
}

/// What follows `world`'s level in another content, going by names.
fn sequel_in(content: &Content, world: &World) -> Option<(Id<Level>, Id<Difficulty>)> {
    let (saved, setup) = (world.content(), world.scene().setup());
    let level = content.levels.find(saved.levels.name(setup.level))?;
    let difficulty = saved.config.difficulties.name(setup.difficulty);
    content.config.campaign.level_after(level).zip(content.config.difficulties.find(difficulty))
}
