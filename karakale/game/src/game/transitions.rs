//! Entering and leaving each mode, and going from level to level.

use anyhow::{Context, Result};
use karakale_client::{Download, Identity};
use karakale_content::{Difficulty, Id, Level};
use karakale_net::content_hash;
use karakale_replay::{Playback, Replay, ReplayError};
use karakale_save::{Run, Save, Slot};
use karakale_sim::{PlayerCommand, World};
use karakale_ui::{Choice, MatchChoice, Notice, Screen};

use super::Game;
use crate::menus::ScreenStack;
use crate::mode::{Match, ReplayPlayer, State, campaign};
use crate::multiplayer::Route;
use crate::online::LinkState;
use crate::own_content::Restored;
use crate::replays::files;

/// Any mode.
impl Game {
    /// Goes back to the title's mode without saving. The screens stay as they are.
    pub(super) fn leave_mode(&mut self) {
        self.finish_recording();
        if self.mode.has_other_content() {
            // It may be a level that the player's own content lacks.
            self.menus.forms.setup.level = None;
        }
        match self.mode.return_to_title(&self.own) {
            State::Campaign(_) => self.saves.files.continue_in(None),
            State::Match(mut in_match) => self.multiplayer.leave(&mut in_match),
            State::Title | State::Replay(_) => {}
        }
    }

    fn save_and_leave_mode(&mut self) {
        self.autosave_and_wait();
        self.leave_mode();
    }

    /// A match, a replay and the menus that list levels all keep the content that they began with.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn can_revise(&self) -> bool {
        self.mode.run().is_some() || self.screen() == Some(Screen::Title)
    }

    /// Starts the level again in the new content with the player in place, or shows why not.
    /// Give it every revision in turn, and only while [`Self::can_revise`].
    #[cfg(not(target_arch = "wasm32"))]
    pub fn revise(&mut self, news: Result<crate::Revision, karakale_content::Report>) {
        use karakale_ui::ReloadReport;
        let revision = match news {
            Ok(revision) => revision,
            Err(report) => return self.reload_report = ReloadReport::of(&report),
        };
        self.reload_report = ReloadReport::of(&revision.assets.warnings);
        let forms = &mut self.menus.forms;
        forms.setup.level = revision.assets.level;
        forms.setup.difficulty = revision.assets.difficulty;
        forms.difficulty = None;
        revision.apply(&mut self.own, &mut self.mode);
        self.saves.make_room(&self.mode);
        self.saves.records.make_room(&self.own.content);
        self.world_jumped();
        if !matches!(self.screen(), None | Some(Screen::Title | Screen::Pause | Screen::Briefing)) {
            self.show(Some(Screen::Pause));
        }
    }

    /// Plays a save or shows a replay, and adds it to the player's own. If that would leave a game
    /// or a match, it asks first.
    pub fn open_file(&mut self, name: &str, bytes: Vec<u8>) {
        match self.transfers.open(name, bytes, &self.own) {
            Ok(()) => self.request(Choice::UseOpenedFile),
            Err(cause) => self.refuse_file(name, &cause),
        }
    }

    pub fn refuse_file(&mut self, name: &str, cause: &anyhow::Error) {
        let name = karakale_net::plain_text(name, 100);
        self.notice = Notice::problem(format_args!("Cannot open {name}: {cause:#}."));
    }

    pub(super) fn use_opened_file(&mut self) {
        if self.save_before(Choice::UseOpenedFile)
            && let Some((name, bytes)) = self.transfers.opened.take()
            && let Err(cause) = self.take_in(&name, &bytes)
        {
            self.refuse_file(&name, &cause);
        }
    }

    fn take_in(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let Ok(save) = Save::read(bytes) else {
            self.watch(bytes)?;
            files::add(self.store(), name, bytes).context("it plays, but cannot be kept")?;
            self.saves.pending.news = Some("This replay is now in your list.");
            return Ok(());
        };
        let restored = self.own.restore(&save)?;
        self.leave_mode();
        // It becomes a game of its own, so that it takes the place of no save here.
        self.resume(restored, &save, Run { id: self.saves.new_run_id(), ..save.summary.run });
        self.saves.write_autosave(&self.mode, &mut self.notice);
        Ok(())
    }
}

/// The campaign.
impl Game {
    /// Skips the menus.
    pub fn play_at_once(&mut self, difficulty: Id<Difficulty>) {
        self.new_game(self.own.first_level, difficulty);
        self.show(None);
    }

    /// For a link to a level: goes on with the game that was last begun by it, unless that is won.
    pub fn continue_or_begin(&mut self, level: Id<Level>, difficulty: Id<Difficulty>) {
        self.save_and_leave_mode();
        let content = &self.own.content;
        self.saves.go_home(Some(content.levels.name(level)), &self.mode, &mut self.notice);
        let label = &content.config.difficulties[difficulty].label;
        let last = self.saves.index.saves().find(|(_, save)| *save.difficulty == **label);
        if let Some((slot, _)) = last.filter(|(_, save)| !save.is_won) {
            self.load(slot);
        }
        if self.mode.run().is_none() {
            self.new_game(level, difficulty);
            self.show(None);
        }
    }

    /// The player begins with the starting kit.
    pub(super) fn new_game(&mut self, level: Id<Level>, difficulty: Id<Difficulty>) {
        self.save_and_leave_mode();
        self.mode.session.world.join();
        self.enter_level(Run { id: self.saves.new_run_id(), ..Run::default() }, level, difficulty);
    }

    fn enter_level(&mut self, run: Run, level: Id<Level>, difficulty: Id<Difficulty>) {
        self.mode.state = State::Campaign(run);
        self.mode.session.start_level(level, difficulty, self.seeds.next_u64());
        self.world_jumped();
        self.saves.write_autosave(&self.mode, &mut self.notice);
        self.show(Some(campaign::introduction(&self.mode.session.world)));
    }

    pub(super) fn retry_level(&mut self) {
        self.mode.session.retry_level();
        self.world_jumped();
        self.show(None);
    }

    /// Call when a single-player world has changed by anything but a tick.
    fn world_jumped(&mut self) {
        if let Some(player) = self.mode.session.player() {
            let slope = PlayerCommand::slope_from_pitch(player.pitch);
            self.controls.look_along(player.motion.facing, slope);
        }
        self.saves.note_jump();
    }

    /// Shows the screen that ends a level, when it is time.
    pub(super) fn follow_level(&mut self) {
        if self.screen().is_none()
            && self.mode.run().is_some()
            && let Some(screen) = campaign::level_end(&self.mode.session.world)
        {
            self.saves.write_autosave(&self.mode, &mut self.notice);
            self.interrupt(ScreenStack::of([screen]));
        }
    }

    pub(super) fn next_level(&mut self) {
        let (Some(run), world) = (self.mode.run(), &self.mode.session.world) else { return };
        let run = run.after(world.scene().progress());
        let in_own = campaign::next_level(&self.own.content, world);
        let Some((level, difficulty)) = in_own.or(campaign::next_level(world.content(), world))
        else {
            return self.show(Some(campaign::finale(world)));
        };
        // A save's content lasts until its level is won, if the player's own can take over there.
        if in_own.is_some()
            && let Some(saved) = self.mode.use_own_content(&self.own)
        {
            self.mode.session.world.join();
            self.mode.session.world.adopt_players(&saved);
        }
        self.enter_level(run, level, difficulty);
    }

    /// If it fails, the game goes on as it was.
    pub(super) fn load(&mut self, slot: Slot) {
        self.saves.files.wait();
        self.follow_disk();
        self.saves.scan();
        if self.saves.index.get(slot).is_none() {
            return self.notice = Notice::news(match slot {
                Slot::Quick => "There is no quick save yet.",
                _ => "That save is no longer there.",
            });
        }
        let goes_back = self.saves.goes_back_to(slot, &self.mode);
        if (goes_back || self.save_before(Choice::Load(slot)))
            && let Err(cause) = self.try_to_load(slot, goes_back)
        {
            let problem = self.saves.files.refuse(slot, cause);
            eprintln!("{problem}");
            self.notice = Notice::problem(problem);
            self.saves.scan();
        }
    }

    fn try_to_load(&mut self, slot: Slot, goes_back: bool) -> Result<()> {
        let bytes = self.saves.files.read(slot)?;
        let save = Save::read(&bytes)?;
        let restored = self.own.restore(&save)?;
        if slot.is_auto() {
            self.saves.files.continue_in(Some(slot));
        } else if !goes_back {
            self.saves.files.continue_in(self.saves.index.autosave_behind(&save.summary));
        }
        self.resume(restored, &save, save.summary.run);
        self.saves.note_loaded(slot, &self.mode);
        Ok(())
    }

    fn resume(&mut self, (world, files): Restored, save: &Save, run: Run) {
        self.notice = match files {
            Some(_) => {
                Notice::news("This save plays on with the level and rules it was made with.")
            }
            None => Notice::default(),
        };
        self.mode.use_world(world, files, &self.own);
        self.mode.state = State::Campaign(run);
        self.saves.make_room(&self.mode);
        self.world_jumped();
        let session = &mut self.mode.session;
        session.explored.recall(session.world.level(), save.explored());
        let is_at_start = session.world.scene().progress().ticks == 0;
        let screen = is_at_start.then(|| campaign::introduction(&session.world));
        self.show(screen);
    }
}

/// Matches.
impl Game {
    /// Skips the menus, as if `choice` had been made on the screen that offers it.
    pub fn play_match_at_once(&mut self, choice: MatchChoice) {
        self.save_and_leave_mode();
        let screen = match choice {
            MatchChoice::FightBots => Screen::BotSetup,
            MatchChoice::Host => Screen::HostSetup,
            _ => Screen::Join,
        };
        self.go_to(ScreenStack::of([Screen::Title, Screen::Multiplayer, screen]));
        self.choose(Choice::Match(choice));
    }

    pub(super) fn enter_match(&mut self, route: Route) {
        self.leave_mode();
        self.multiplayer.begin_attempt(&route, &self.menus.stack);
        let (name, spectate) = (self.settings.player_name(), self.menus.forms.spectate);
        let identity = Identity { name, spectate, token: route.token };
        let (hash, session) = (content_hash(&self.own.files), &mut self.mode.session);
        session.start_afresh(None);
        let in_match = Match::new(route.link, identity, hash, session, &mut self.controls);
        self.mode.state = State::Match(Box::new(in_match));
        self.show(Some(Screen::Connecting));
        self.follow_match();
    }

    /// In a match, makes the screen agree with the state of the connection.
    pub(super) fn follow_match(&mut self) {
        let screen = self.screen();
        let Some(in_match) = self.mode.as_match_mut() else { return };
        match in_match.link_state() {
            LinkState::Entering(dialling) => {
                self.multiplayer.status.dialling = dialling;
                if screen != Some(Screen::Connecting) {
                    self.interrupt(ScreenStack::of([Screen::Connecting]));
                }
            }
            LinkState::Playing if screen == Some(Screen::Connecting) => {
                self.multiplayer.arrive(in_match, &mut self.settings, self.controls.keys());
                self.show(None);
                self.follow_seat();
            }
            LinkState::Playing
                if screen == Some(Screen::HostControls) && !in_match.client.is_host() =>
            {
                self.show(Some(Screen::MatchMenu));
            }
            LinkState::Playing => self.follow_seat(),
            LinkState::Ended { reason, full } => {
                let other_room = self.multiplayer.other_public_room(in_match);
                self.leave_mode();
                if let Some(address) = other_room {
                    return self.enter_match(Route::to_server(address, None, true));
                }
                self.interrupt(self.multiplayer.menus_before().with(Screen::Disconnected));
                self.multiplayer.status.problem = reason;
                self.multiplayer.status.was_full = full;
            }
        }
    }

    /// Keeps the recording, and the way back into the match, in step with where the player sits.
    fn follow_seat(&mut self) {
        let Some(in_match) = self.mode.as_match_mut() else { return };
        self.menus.forms.spectate = in_match.client.me().is_none();
        self.multiplayer.keep_visit(in_match);
        if in_match.take_change_of_seat() {
            // A recording is from one seat. The next begins by itself.
            self.finish_recording();
        }
    }
}

/// Replays.
impl Game {
    /// Leaves any game or match, and opens the player on a replay's file.
    ///
    /// # Errors
    /// If it cannot be played. All then goes on as it was.
    pub fn watch(&mut self, file: &[u8]) -> Result<(), ReplayError> {
        let replay = Replay::open(file)?;
        let files = (!self.own.has_hash(replay.content_hash())).then(|| {
            Download::new(replay.files(), (**replay.content()).clone(), &self.own.files).files
        });
        let mut world = World::new(replay.content().clone());
        let playback = Playback::new(replay, &mut world)?;
        self.save_and_leave_mode();
        self.mode.use_world(world, files, &self.own);
        let opened_from = (self.menus.stack.down_to(Screen::Replays))
            .unwrap_or_else(|| ScreenStack::of([Screen::Title, Screen::Replays]));
        let player = ReplayPlayer::new(playback, opened_from, &mut self.mode.session);
        self.mode.state = State::Replay(Box::new(player));
        self.show(Some(Screen::Replay));
        Ok(())
    }
}
