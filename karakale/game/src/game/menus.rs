//! Which screen leads to which.

use karakale_sim::Outcome;
use karakale_ui::{Bindings, Choice, Focus, Screen};

use super::Game;
use super::saving::seconds_since_1970;
use crate::online::split_invitation;

impl Game {
    /// The first menu, as things stand.
    pub(super) fn home(&self) -> Screen {
        match (self.has_begun(), &self.contest) {
            _ if self.theatre.is_some() => Screen::Replay,
            (false, _) => Screen::Title,
            (true, None) => Screen::Pause,
            (true, Some(_)) => Screen::MatchMenu,
        }
    }

    fn screen_before(&self) -> Screen {
        match (self.screen, &self.last_attempt) {
            (Some(Screen::BotSetup | Screen::HostSetup | Screen::Join | Screen::LanGames), _) => {
                Screen::Multiplayer
            }
            (Some(Screen::Rooms), _) => Screen::Join,
            (Some(Screen::ReplayPage), _) => Screen::Replays,
            (Some(Screen::DownloadSave | Screen::DeleteSave), _) => Screen::Load,
            (Some(Screen::Load), _) if self.session.world.outcome() == Outcome::Defeat => {
                Screen::Death
            }
            (Some(Screen::Disconnected), Some(attempt)) => attempt.made_on,
            _ => self.home(),
        }
    }

    pub(super) fn show(&mut self, screen: Option<Screen>) {
        if let Some(left) = std::mem::replace(&mut self.screen, screen) {
            self.left_on[left as usize] = self.focus.row;
        }
        match screen {
            Some(Screen::Title) => self.return_to_home_folder(),
            Some(Screen::Load) => self.offer_save_folders(),
            _ => {}
        }
        self.focus = match screen {
            Some(Screen::Load) => Focus::on(self.journal.first_save_row()),
            Some(Screen::Difficulty) => {
                Focus::on(self.session.world.scene().setup().difficulty.index())
            }
            _ => Focus::default(),
        };
        self.controls.release();
        self.guard_seconds = 0.0;
        self.lobby.problem.clear();
        self.lobby.copied = None;
        self.question = None;
        self.awaited.choice = None;
        self.journal.page = 0;
        self.journal.now = seconds_since_1970();
        self.network.stop_looking(&mut self.lobby);
        match screen {
            Some(Screen::Multiplayer) => {
                // Having watched one match is no wish to watch the next.
                self.lobby.spectate = false;
                self.offer_way_back();
            }
            Some(Screen::Name) => self.lobby.name = self.settings.name,
            Some(Screen::Replays) => self.list_replays(),
            Some(Screen::Rooms) => self.ask_for_rooms(),
            Some(Screen::LanGames) => self.network.listen(&mut self.lobby),
            Some(Screen::HostControls) => self.show_host_the_room(),
            _ => {}
        }
    }

    pub(super) fn return_to(&mut self, screen: Screen) {
        self.show(Some(screen));
        self.focus = Focus::on(self.left_on[screen as usize]);
    }

    /// The player has moved the focus or changed a value.
    pub(super) fn menu_changed(&mut self, screen: Screen) {
        if matches!(screen, Screen::Join | Screen::BotSetup | Screen::HostSetup) {
            self.lobby.problem.clear();
        }
        if screen == Screen::Join {
            split_invitation(&mut self.settings);
        }
    }

    /// Does what a row of a menu would, without [asking first](Self::request).
    pub fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Open(screen) => self.show(Some(screen)),
            Choice::Back => self.return_to(self.screen_before()),
            Choice::NewGame(difficulty) => self.new_game(difficulty),
            Choice::StartAt(level, difficulty) => {
                self.leave_campaign();
                self.begin_run(level, difficulty);
            }
            Choice::NextPage => self.turn_page(),
            Choice::SkipPages => self.skip_pages(),
            Choice::Play => self.show(None),
            Choice::Retry => self.retry_level(),
            Choice::NextLevel => self.next_level(),
            Choice::ResetSettings(page) => self.settings.reset_page(page),
            Choice::ResetControls => self.settings.bindings = Bindings::USUAL,
            Choice::Save(slot) => {
                self.save(slot);
                if self.screen == Some(Screen::Save) {
                    self.show(Some(self.home()));
                }
            }
            Choice::Load(slot) => self.load(slot),
            Choice::Continue => self.continue_newest(),
            Choice::DownloadSave(slot) => self.download_save(slot),
            Choice::DeleteSave(slot) => self.delete_save(slot),
            Choice::ShowSaveFolder(index) => self.show_save_folder(index),
            Choice::PickFile => self.pick_file(),
            Choice::UseOpenedFile => self.use_opened_file(),
            Choice::ToTitle => {
                if self.save_before(choice) {
                    self.drop_campaign();
                    self.show(Some(Screen::Title));
                }
            }
            Choice::Quit => self.quit = self.save_before(choice),
            Choice::Match(choice) => self.choose_match(choice),
            Choice::Replay(choice) => self.choose_replay(choice),
        }
    }
}
