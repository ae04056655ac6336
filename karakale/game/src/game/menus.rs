//! Which screen leads to which.

use karakale_content::{Difficulty, Id, Level};
use karakale_ui::{Choice, Focus, Screen};

use super::Game;
use crate::Session;
use crate::online::split_invitation;

impl Game {
    /// The first menu, as things stand.
    pub(super) fn home(&self) -> Screen {
        match (self.has_begun(), &self.contest) {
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
            (Some(Screen::Disconnected), Some(attempt)) => attempt.made_on,
            _ => self.home(),
        }
    }

    pub(super) fn show(&mut self, screen: Option<Screen>) {
        if let Some(left) = std::mem::replace(&mut self.screen, screen) {
            self.left_on[left as usize] = self.focus.row;
        }
        self.focus = match screen {
            Some(Screen::Difficulty) => {
                Focus::on(self.session.world.scene().setup().difficulty.index())
            }
            _ => Focus::default(),
        };
        self.controls.release();
        self.guard_seconds = 0.0;
        self.lobby.problem.clear();
        self.lobby.copied = None;
        self.network.stop_looking(&mut self.lobby);
        match screen {
            // Having watched one match is no wish to watch the next.
            Some(Screen::Multiplayer) => self.lobby.spectate = false,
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

    pub(super) fn choose(&mut self, choice: Choice) {
        let setup = self.session.world.scene().setup();
        match choice {
            Choice::Open(screen) => self.show(Some(screen)),
            Choice::Back => self.return_to(self.screen_before()),
            Choice::NewGame(difficulty) => {
                self.session.world.join();
                self.enter(self.first_level, difficulty, Screen::Briefing);
            }
            Choice::Play => self.show(None),
            Choice::Retry => {
                self.session.retry_level();
                self.controls.face(self.session.world.level().start.facing);
                self.show(None);
            }
            Choice::NextLevel => {
                match self.session.world.content().config.campaign.level_after(setup.level) {
                    Some(level) => self.enter(level, setup.difficulty, Screen::Briefing),
                    None => self.show(Some(Screen::Victory)),
                }
            }
            Choice::ToTitle => {
                self.session.world.leave(Session::ME);
                self.enter(self.first_level, setup.difficulty, Screen::Title);
            }
            Choice::Quit => self.quit = true,
            Choice::Match(choice) => self.choose_match(choice),
        }
    }

    fn enter(&mut self, level: Id<Level>, difficulty: Id<Difficulty>, screen: Screen) {
        self.session.start_level(level, difficulty, self.seeds.next_u64());
        self.controls.face(self.session.world.level().start.facing);
        self.show(Some(screen));
    }
}
