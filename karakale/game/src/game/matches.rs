//! Entering a match, following how it stands, and leaving it.

mod dialling;

use std::time::Duration;

use arrayvec::ArrayString;
use karakale_bot::Skill;
use karakale_client::{Address, Destination, Download, Identity, MatchClient};
use karakale_net::{Control, Line, Token, content_hash};
use karakale_room::{RoomConfig, Served};
use karakale_rules::MatchSettings;
use karakale_sim::World;
use karakale_ui::{MatchChoice, MatchSetup, Screen};
use tilecast_platform::audio::{Piece, Sample};

use super::Game;
use crate::Session;
use crate::assets::{decode_sounds, open_music};
use crate::online::{Details, Link, Match, Standing, Visit, typed_room, typed_server};

/// The last way that was tried into a match.
pub(super) struct Attempt {
    /// `None` for a match on this computer.
    address: Option<Address>,
    /// The player asked for any public match. If its room has gone, another will do.
    public: bool,
    pub made_on: Screen,
}

impl Game {
    /// Skips the menus, as if `choice` had been made on the screen that offers it.
    pub fn play_match_at_once(&mut self, choice: MatchChoice) {
        self.leave_campaign();
        self.leave_match();
        self.show(Some(match choice {
            MatchChoice::FightBots => Screen::BotSetup,
            MatchChoice::Host => Screen::HostSetup,
            _ => Screen::Join,
        }));
        self.choose_match(choice);
    }

    /// The sounds and music that the speaker is to hold from now on, if they have changed.
    pub fn take_new_sounds(&mut self) -> Option<(Vec<Sample>, Vec<Option<Piece>>)> {
        let (content, files) = (self.session.world.content(), self.new_sounds.take()?);
        Some((decode_sounds(content, &files).0, open_music(content, &files).0))
    }

    /// Calls `copy` with any text that the player has asked to copy. It says whether it could.
    pub fn copy_with(&mut self, copy: impl FnOnce(&str) -> bool) {
        if std::mem::take(&mut self.wants_copy) {
            self.lobby.copied = Some(copy(&self.lobby.invitation));
        }
    }

    pub(super) fn choose_match(&mut self, choice: MatchChoice) {
        if let Err(problem) = self.try_choice(choice) {
            self.lobby.problem = problem;
        }
    }

    fn try_choice(&mut self, choice: MatchChoice) -> Result<(), String> {
        match choice {
            MatchChoice::FightBots => {
                let served = Served::new(self.session.world.shared_content(), &self.files);
                let link =
                    Link::offline(&served.map_err(|error| error.to_string())?, self.room_config())?;
                self.enter_match(link, None, false);
            }
            MatchChoice::Host => {
                let (content, name) = (self.session.world.content(), self.settings.player_name());
                let remote = self.network.host(&self.files, content, self.lobby.setup, &name)?;
                self.lobby.spectate = false;
                self.enter_match(Link::Online(Box::new(remote)), None, false);
            }
            MatchChoice::QuickPlay => self.dial(typed_server(&self.settings)?, false),
            MatchChoice::JoinRoom => self.dial(typed_room(&self.settings)?, false),
            MatchChoice::CreateRoom => {
                self.dial(typed_server(&self.settings)?.to(Destination::Create), false)
            }
            MatchChoice::JoinListed(index) => {
                let address = self.lobby.listed[index].address.parse::<Address>();
                self.dial(address.map_err(|error| error.to_string())?, false);
            }
            MatchChoice::Refresh => self.ask_for_rooms(),
            MatchChoice::Rejoin { spectate } => {
                self.lobby.spectate = spectate;
                self.leave_match();
                self.try_again();
            }
            MatchChoice::ResumeVisit => {
                let Visit { room, details } = (self.network.visits.find(|_| true))
                    .ok_or("Your place in that match is no longer kept.")?;
                self.lobby.spectate = details.spectate;
                self.dial(room, details.public);
            }
            MatchChoice::SetName => {
                self.settings.name = self.lobby.name;
                let name = self.settings.player_name();
                // Left empty, it would be asked for again.
                self.settings.name = ArrayString::from(&name).unwrap_or_default();
                match self.contest {
                    Some(_) => {
                        self.ask_room(|client| client.rename(name));
                        self.show(None);
                    }
                    None => self.try_again(),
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
            MatchChoice::CopyInvitation => self.wants_copy = true,
            MatchChoice::Leave => {
                self.leave_match();
                self.return_to(self.last_attempt.as_ref().map_or(Screen::Title, |it| it.made_on));
            }
        }
        Ok(())
    }

    fn ask_room(&mut self, request: impl FnOnce(&mut MatchClient)) {
        if let Some(contest) = &mut self.contest {
            contest.ask(request, &mut self.session, &mut self.controls);
        }
    }

    fn room_config(&mut self) -> RoomConfig {
        let MatchSetup { mode, level, difficulty, bots, skill, frags, minutes, .. } =
            self.lobby.setup;
        let (difficulty, seed) = (Some(difficulty), self.seeds.next_u64());
        let settings = MatchSettings {
            mode,
            levels: Vec::new(),
            first_level: level,
            frags,
            minutes,
            difficulty,
            seed,
        };
        RoomConfig { settings, bots, skill, hosted: true }
    }

    pub(super) fn ask_for_rooms(&mut self) {
        self.network.stop_looking(&mut self.lobby);
        match typed_server(&self.settings) {
            Ok(server) => self.network.ask_for_rooms(server, &mut self.lobby),
            Err(problem) => self.lobby.problem = problem,
        }
    }

    pub(super) fn show_host_the_room(&mut self) {
        let Some(room) = self.contest.as_ref().map(|contest| contest.client.room()) else { return };
        let skill = Skill::ALL.get(usize::from(room.skill)).copied().unwrap_or_default();
        let (mode, level) = (room.standings.mode, Some(self.session.world.scene().setup().level));
        self.lobby.setup = MatchSetup { mode, level, bots: room.bots, skill, ..self.lobby.setup };
    }

    fn enter_match(&mut self, link: Link, token: Option<Token>, public: bool) {
        let made_on = match (self.screen, &self.last_attempt) {
            (Some(Screen::Name | Screen::Connecting | Screen::Disconnected), Some(attempt)) => {
                attempt.made_on
            }
            (screen, _) => screen.unwrap_or(Screen::Title),
        };
        let address = link.joinable_address().cloned();
        self.lobby.destination = address.as_ref().map_or("This computer".into(), describe);
        self.lobby.hosting = link.is_hosting();
        (self.lobby.was_playing, self.lobby.was_full) = (false, false);
        self.lobby.offline = link.is_offline();
        self.last_attempt = Some(Attempt { address, public, made_on });
        self.session.start_afresh(None);
        let identity =
            Identity { name: self.settings.player_name(), spectate: self.lobby.spectate, token };
        let hash = content_hash(&self.files);
        self.contest =
            Some(Match::new(link, identity, hash, &mut self.session, &mut self.controls));
        self.show(Some(Screen::Connecting));
        self.follow_match();
    }

    pub(super) fn hear_server(&mut self, elapsed: Duration) {
        let Some(contest) = &mut self.contest else { return };
        contest.receive(elapsed);
        let Some(Download { files, content }) = contest.client.take_download(&self.files) else {
            return;
        };
        self.saves.use_other_files(Some(&files));
        let missing = self.use_other_content(files, World::new(content));
        let Some(contest) = &mut self.contest else { return };
        contest.feed.note("This server has its own levels or rules.");
        if let Some(first) = missing.first() {
            let (count, path) = (missing.len(), Line::clean(&first.path));
            contest.feed.note(format_args!(
                "Grey shapes stand in for {count} of its pictures, such as {path}."
            ));
        }
    }

    /// Makes the screen agree with how the match stands.
    pub(super) fn follow_match(&mut self) {
        let Some(contest) = &mut self.contest else { return };
        let connecting = self.screen == Some(Screen::Connecting);
        match contest.standing() {
            Standing::Entering(dialling) => {
                self.lobby.dialling = dialling;
                if !connecting {
                    self.interrupt(Screen::Connecting);
                }
            }
            Standing::Playing if connecting => self.arrive(),
            Standing::Playing
                if self.screen == Some(Screen::HostControls) && !contest.client.is_host() =>
            {
                self.show(Some(Screen::MatchMenu));
            }
            Standing::Playing => self.follow_seat(),
            Standing::Ended { reason, full } => self.end_match(reason, full),
        }
    }

    /// The room has let the player in, for the first time or again.
    fn arrive(&mut self) {
        let Some(contest) = &mut self.contest else { return };
        self.lobby.invitation = contest.link.invitation();
        let menu = self.controls.keys().name(crate::Action::Menu).to_string();
        if self.settings.name.is_empty() && !contest.link.is_offline() && !contest.has_begun {
            contest.feed.note(format_args!("You can choose a name in the menu ({menu})."));
        }
        if contest.client.is_host() && !self.lobby.invitation.is_empty() {
            contest.feed.note(format_args!("You are the host. {menu} shows the invitation."));
        }
        let asked_for = self.last_attempt.as_ref().and_then(|attempt| attempt.address.as_ref());
        if let Some(room) = contest.link.joinable_address() {
            self.lobby.destination = describe(room);
            // "Join a game" then has the code, should its maker leave the room.
            if asked_for.is_some_and(|address| address.destination == Destination::Create)
                && let Destination::Room(code) = room.destination
            {
                self.settings.room = ArrayString::from(code.as_str()).unwrap_or_default();
            }
        }
        (contest.has_begun, self.lobby.was_playing) = (true, true);
        self.show(None);
        self.follow_seat();
    }

    /// Keeps the recording, and the way back into the match, in step with where the player sits.
    fn follow_seat(&mut self) {
        if self.contest.as_mut().is_some_and(Match::take_change_of_seat) {
            // A recording is from one seat. The next begins by itself.
            self.finish_recording();
        }
        let (Some(contest), Some(attempt)) = (&self.contest, &self.last_attempt) else { return };
        self.lobby.spectate = contest.client.me().is_none();
        if let (Some(room), Some(token)) = (contest.link.joinable_address(), contest.client.token())
        {
            self.network
                .visits
                .keep(room, Details::new(token, self.lobby.spectate, attempt.public));
        }
    }

    /// Says why, unless the way back to a public room was shut and another may do.
    fn end_match(&mut self, reason: String, full: bool) {
        let has_lost_place = self.contest.as_ref().is_some_and(Match::has_lost_place);
        let any_public = self.last_attempt.as_mut().and_then(|attempt| {
            attempt.public &= !has_lost_place;
            let address = attempt.address.as_ref().filter(|_| attempt.public)?;
            let was_shut = !self.lobby.was_playing && address.destination != Destination::Public;
            was_shut.then(|| address.to(Destination::Public))
        });
        self.leave_match();
        match any_public {
            Some(address) => self.dial_with(address, None, true),
            None => {
                self.interrupt(Screen::Disconnected);
                (self.lobby.problem, self.lobby.was_full) = (reason, full);
            }
        }
    }

    /// Back to the player's own content, with nobody in the world.
    pub(super) fn leave_match(&mut self) {
        self.finish_recording();
        let Some(mut contest) = self.contest.take() else { return };
        if let Some(attempt) = &mut self.last_attempt {
            // By now it names the room that the server chose.
            attempt.address = contest.link.joinable_address().cloned();
        }
        // A room that could not be told still keeps the place, and one that was never entered may
        // keep an earlier one.
        let was_inside = contest.client.peer().is_some();
        if (contest.link.leave() && was_inside) || contest.has_lost_place() {
            self.network.visits.forget();
        }
        self.use_own_content();
        self.saves.use_other_files(None);
        self.session.start_afresh(Some(Session::ME));
        let difficulty = self.session.world.scene().setup().difficulty;
        self.session.start_level(self.first_level, difficulty, 0);
    }
}

fn describe(address: &Address) -> String {
    match address.destination {
        Destination::Room(code) => format!("{}, room {code}", address.server()),
        Destination::Public | Destination::Create => address.server(),
    }
}
