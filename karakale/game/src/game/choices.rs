//! What each choice in a menu does, and which screen it leads to.

use anyhow::Result;
use arrayvec::ArrayString;
use karakale_client::{Address, Destination, MatchClient};
use karakale_net::Control;
use karakale_replay::MAX_FILE_BYTES;
use karakale_rules::Skill;
use karakale_settings::Bindings;
use karakale_ui::{
    Answer, Choice, MatchChoice, MatchSetup, Notice, Question, ReplayChoice, Screen,
    TransportOrder, reset_settings_page,
};

use super::{Game, questions};
use crate::menus::ScreenStack;
use crate::mode::{State, campaign};
use crate::multiplayer::Route;
use crate::online::{typed_room, typed_server};
use crate::replays::files;
use crate::{FileRequest, Mode};

impl Game {
    /// Opens the menu, which stops the game unless it is on a server.
    pub fn pause(&mut self) {
        if self.screen().is_none() {
            self.show(Some(self.mode.first_menu()));
        }
    }

    /// Closes every screen, and opens this one if there is one.
    pub(super) fn show(&mut self, screen: Option<Screen>) {
        self.go_to(ScreenStack::of(screen));
    }

    /// Shows a screen that the player did not ask for.
    pub(super) fn interrupt(&mut self, stack: ScreenStack) {
        self.go_to(stack);
        self.menus.guard();
    }

    /// Every change of screen comes through here, which gathers what the top screen shows.
    pub(super) fn go_to(&mut self, stack: ScreenStack) {
        let (screen, setup) = (stack.top(), self.mode.session.world.scene().setup());
        match screen {
            Some(Screen::Title) => self.saves.go_home(None, &self.mode, &mut self.notice),
            Some(Screen::Load) => self.saves.offer_folders(&self.mode),
            _ => {}
        }
        let first_row = match screen {
            Some(Screen::Load) => self.saves.view().first_save_row(),
            Some(Screen::Difficulty) => setup.difficulty.index(),
            _ => 0,
        };
        self.menus.show(stack, first_row);
        self.controls.release();
        self.saves.pending.choice = None;
        self.multiplayer.prepare(screen, &self.settings);
        let forms = &mut self.menus.forms;
        match (screen, self.mode.as_match()) {
            // Having watched one match is no wish to watch the next.
            (Some(Screen::Multiplayer), _) => forms.spectate = false,
            (Some(Screen::Name), _) => forms.name = self.settings.name,
            (Some(Screen::Replays), _) => self.list_replays(),
            (Some(Screen::HostControls), Some(in_match)) => {
                let room = in_match.client.room();
                let skill = Skill::ALL.get(usize::from(room.skill)).copied().unwrap_or_default();
                let (mode, level) = (room.standings.mode, Some(setup.level));
                forms.setup = MatchSetup { mode, level, bots: room.bots, skill, ..forms.setup };
            }
            _ => {}
        }
    }

    /// Does what the player chose, or first asks whether they mean it.
    pub fn request(&mut self, choice: Choice) {
        match questions::before(choice, &self.mode, &self.saves) {
            Some(question) => self.ask(question),
            None => self.choose(choice),
        }
    }

    /// For a window's close button. Returns whether the program may end now. If it had to ask,
    /// pressing the button again agrees, as a click on the question would.
    pub fn request_quit(&mut self) -> bool {
        if let Some(question) = self.menus.question.as_mut().filter(|it| it.choice == Choice::Quit)
        {
            return question.take_click();
        }
        self.request(Choice::Quit);
        self.has_quit
    }

    /// The question covers the menu that is open, until it is answered or the screen changes.
    pub(super) fn ask(&mut self, question: Question) {
        self.pause();
        self.menus.question = Some(question);
        self.menus.gives_up_game = false;
    }

    pub(super) fn answer(&mut self, answer: Answer) {
        if let Some(question) = self.menus.question.take().filter(|_| answer == Answer::Agree) {
            self.saves.autosave.is_up_to_date |= self.menus.gives_up_game;
            self.choose(question.choice);
        }
    }

    /// Does what a row of a menu would, without [asking first](Self::request).
    pub fn choose(&mut self, choice: Choice) {
        let Self { mode, menus, saves, notice, .. } = self;
        match choice {
            Choice::Open(screen) => self.go_to(self.menus.stack.with(screen)),
            Choice::Back => match menus.stack.below_top() {
                Some(stack) => self.go_to(stack),
                None => self.show(Some(self.mode.first_menu())),
            },
            Choice::NewGame(difficulty) => self.new_game(self.own.first_level, difficulty),
            Choice::StartAt(level, difficulty) => self.new_game(level, difficulty),
            Choice::NextPage | Choice::SkipPages => {
                let (Some(screen), world) = (menus.screen(), &mode.session.world) else { return };
                menus.forms.page += 1;
                let is_over = menus.forms.page >= campaign::page_count(screen, world);
                if is_over || choice == Choice::SkipPages {
                    let next = campaign::screen_after(screen, world);
                    self.show(Some(next));
                }
            }
            Choice::Play => self.show(None),
            Choice::Retry => self.retry_level(),
            Choice::NextLevel => self.next_level(),
            Choice::ResetSettings(page) => reset_settings_page(&mut self.settings, page),
            Choice::ResetControls => self.settings.bindings = Bindings::USUAL,
            Choice::Save(slot) => {
                saves.save(slot, mode, notice);
                if menus.screen() == Some(Screen::Save) {
                    self.show(Some(self.mode.first_menu()));
                }
            }
            Choice::Load(slot) => self.load(slot),
            Choice::Continue => {
                saves.scan();
                if let Some((slot, _)) = saves.index.newest() {
                    self.load(slot);
                }
            }
            Choice::DownloadSave(slot) => self.transfers.download_save(slot, saves, notice),
            Choice::DeleteSave(slot) => saves.delete(slot, notice),
            Choice::ShowSaveFolder(place) => {
                saves.show_folder(place, mode, notice);
                menus.forms.page = 0;
            }
            Choice::PickFile => self.transfers.pick_file(notice),
            Choice::UseOpenedFile => self.use_opened_file(),
            Choice::ToTitle => {
                if self.save_before(choice) {
                    self.leave_mode();
                    self.show(Some(Screen::Title));
                }
            }
            Choice::Quit => self.has_quit = self.save_before(choice),
            Choice::Match(choice) => {
                if let Err(problem) = self.choose_match(choice) {
                    self.multiplayer.status.problem = problem;
                }
            }
            Choice::Replay(choice) => self.choose_replay(choice),
        }
    }

    fn choose_match(&mut self, choice: MatchChoice) -> Result<(), String> {
        let Self { multiplayer, settings, own, .. } = self;
        let forms = &mut self.menus.forms;
        match choice {
            MatchChoice::FightBots => {
                let route = Route::against_bots(own, forms.setup, self.seeds.next_u64())?;
                self.enter_match(route);
            }
            MatchChoice::Host => {
                let route = multiplayer.host(own, forms.setup, &settings.player_name())?;
                forms.spectate = false;
                self.enter_match(route);
            }
            MatchChoice::QuickPlay => self.dial(typed_server(&self.settings)?),
            MatchChoice::JoinRoom => self.dial(typed_room(&self.settings)?),
            MatchChoice::CreateRoom => {
                self.dial(typed_server(&self.settings)?.to(Destination::Create));
            }
            MatchChoice::JoinListed(place) => {
                let address = multiplayer.status.listed[place].address.parse::<Address>();
                self.dial(address.map_err(|error| error.to_string())?);
            }
            MatchChoice::Refresh => {
                forms.page = 0;
                multiplayer.prepare(Some(Screen::Rooms), settings);
            }
            MatchChoice::Rejoin { spectate } => {
                forms.spectate = spectate;
                self.leave_mode();
                self.try_again();
            }
            MatchChoice::ResumeVisit => {
                let (route, spectate) = (multiplayer.resume_visit())
                    .ok_or("Your place in that match is no longer kept.")?;
                forms.spectate = spectate;
                self.enter_match(route);
            }
            MatchChoice::SetName => {
                settings.name = forms.name;
                let name = settings.player_name();
                // Left empty, it would be asked for again.
                settings.name = ArrayString::from(&name).unwrap_or_default();
                if self.mode.as_match().is_some() {
                    self.ask_room(|client| client.rename(name));
                    self.show(None);
                } else {
                    self.try_again();
                }
            }
            MatchChoice::ChangeSeat { spectate } => {
                self.ask_room(|client| client.change_seat(spectate));
                self.show(None);
            }
            MatchChoice::Control(control) => {
                self.ask_room(|client| client.control(control));
                if matches!(control, Control::Resume | Control::Restart { .. }) {
                    self.show(None);
                }
            }
            MatchChoice::CopyInvitation => multiplayer.wants_copy = true,
            MatchChoice::Leave => {
                self.leave_mode();
                self.go_to(self.multiplayer.menus_before());
            }
        }
        Ok(())
    }

    fn dial(&mut self, address: Address) {
        let route = self.multiplayer.dial(address, false);
        self.enter_match(route);
    }

    fn try_again(&mut self) {
        match self.multiplayer.redial() {
            Some(route) => self.enter_match(route),
            None => self.go_to(self.multiplayer.menus_before()),
        }
    }

    fn ask_room(&mut self, request: impl FnOnce(&mut MatchClient)) {
        if let State::Match(in_match) = &mut self.mode.state {
            in_match.ask(request, &mut self.mode.session, &mut self.controls);
        }
    }

    fn choose_replay(&mut self, choice: ReplayChoice) {
        if let ReplayChoice::Open(place) = choice {
            self.menus.forms.replay = place;
            return self.choose(Choice::Open(Screen::ReplayPage));
        }
        let Some(file) = self.replays.get(self.menus.forms.replay) else { return };
        let (name, path) = (file.name.clone(), file.path.clone());
        if let Err(cause) = self.act_on_replay(choice, &name) {
            self.notice = Notice::problem(format_args!("Cannot use {path}: {cause}."));
        }
    }

    fn act_on_replay(&mut self, choice: ReplayChoice, name: &str) -> Result<()> {
        match choice {
            ReplayChoice::Open(_) => {}
            ReplayChoice::Watch => self.watch(&self.store().read(name, MAX_FILE_BYTES)?)?,
            ReplayChoice::Keep => {
                let kept = files::keep(self.store(), name)?;
                self.list_replays();
                let place = self.replays.iter().position(|file| file.name == kept);
                self.choose_replay(ReplayChoice::Open(place.unwrap_or(usize::MAX)));
                self.saves.pending.news = Some("This replay stays until you delete it.");
            }
            ReplayChoice::Download => {
                let bytes = self.store().read(name, MAX_FILE_BYTES)?;
                let name = name.rsplit('/').next().unwrap_or(name).to_owned();
                self.transfers.request = Some(FileRequest::Download { name, bytes });
            }
            ReplayChoice::Delete => {
                self.store().remove(name)?;
                self.return_to_replays();
                self.saves.pending.news = Some("The replay is deleted.");
            }
        }
        Ok(())
    }

    /// If the list of replays is open, goes back to it and reads it again.
    pub(super) fn return_to_replays(&mut self) {
        if let Some(stack) = self.menus.stack.down_to(Screen::Replays) {
            self.go_to(stack);
        }
    }

    pub(super) fn obey_transport(&mut self, order: TransportOrder) {
        let Mode { state: State::Replay(player), session, sound, .. } = &mut self.mode else {
            return;
        };
        match order {
            TransportOrder::Seek(tick) => player.seek(session, tick),
            TransportOrder::Step => player.step(session, sound),
            TransportOrder::Follow(by) => player.follow(session, by),
            TransportOrder::Fly => {
                player.let_go(session, &mut self.controls);
                self.show(None);
            }
            TransportOrder::Leave => {
                let menus = player.opened_from.clone();
                self.leave_mode();
                self.go_to(menus);
            }
        }
    }
}
