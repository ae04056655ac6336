//! The ways into a match, and back into it as the same player.

use arrayvec::ArrayString;
use karakale_client::{Address, Destination};
use karakale_net::Token;
use karakale_room::{RoomConfig, Served};
use karakale_rules::MatchSettings;
use karakale_settings::{Keys, Settings};
use karakale_ui::{ConnectionStatus, MatchSetup, Screen};

use crate::Action;
use crate::menus::ScreenStack;
use crate::mode::Match;
use crate::online::{Details, Link, Network, Visit, typed_server};
use crate::own_content::OwnContent;

/// A way into a match.
pub(crate) struct Route {
    pub link: Link,
    /// Proves that the player is one for whom the room keeps a place.
    pub token: Option<Token>,
    /// The player asked for any public match. If its room has gone, another will do.
    public: bool,
}

impl Route {
    pub fn against_bots(own: &OwnContent, setup: MatchSetup, seed: u64) -> Result<Self, String> {
        let MatchSetup { mode, level, difficulty, bots, skill, frags, minutes, .. } = setup;
        let settings = MatchSettings {
            mode,
            levels: Vec::new(),
            first_level: level,
            frags,
            minutes,
            difficulty: Some(difficulty),
            seed,
        };
        let served = Served::new(own.content.clone(), &own.files).map_err(|it| it.to_string())?;
        let link = Link::offline(&served, RoomConfig { settings, bots, skill, hosted: true })?;
        Ok(Self { link, token: None, public: false })
    }

    pub fn to_server(address: Address, token: Option<Token>, public: bool) -> Self {
        let public = public || address.destination == Destination::Public;
        Self { link: Link::online(address, None), token, public }
    }
}

/// The last route that was tried.
struct Attempt {
    /// `None` for a match on this computer.
    address: Option<Address>,
    /// As [`Route::public`].
    public: bool,
    /// The menus to go back to.
    made_on: ScreenStack,
}

/// What outlasts one match: the lists of games, the last attempt, and the places that rooms keep.
#[derive(Default)]
pub struct Multiplayer {
    pub network: Network,
    pub status: ConnectionStatus,
    /// The player has asked for the invitation to be put on the clipboard.
    pub(crate) wants_copy: bool,
    last_attempt: Option<Attempt>,
}

impl Multiplayer {
    /// Calls `copy` with any text that the player has asked to copy. It says whether it could.
    pub fn copy_with(&mut self, copy: impl FnOnce(&str) -> bool) {
        if std::mem::take(&mut self.wants_copy) {
            self.status.copied = Some(copy(&self.status.invitation));
        }
    }

    /// Stops any search, and starts the one that a newly shown `screen` lists.
    pub(crate) fn prepare(&mut self, screen: Option<Screen>, settings: &Settings) {
        let Self { network, status, .. } = self;
        status.copied = None;
        network.stop_looking(status);
        match screen {
            Some(Screen::Multiplayer) => {
                status.can_resume = network.visits.find(|_| true).is_some()
            }
            Some(Screen::Rooms) => match typed_server(settings) {
                Ok(server) => network.ask_for_rooms(server, status),
                Err(problem) => status.problem = problem,
            },
            Some(Screen::LanGames) => network.listen(status),
            _ => {}
        }
    }

    pub(crate) fn host(
        &self,
        own: &OwnContent,
        setup: MatchSetup,
        name: &str,
    ) -> Result<Route, String> {
        let link = self.network.host(&own.files, &own.content, setup, name)?;
        Ok(Route { link, token: None, public: false })
    }

    /// As the same player, if they were in that room a moment ago. `public` is as in a [`Route`].
    pub(crate) fn dial(&mut self, address: Address, public: bool) -> Route {
        match self.network.visits.find(|visit| visit.answers(&address)) {
            Some(Visit { room, details }) => {
                Route::to_server(room, Some(details.token()), details.public)
            }
            None => Route::to_server(address, None, public),
        }
    }

    /// The way back to a room that still keeps a place, and whether the player only watched there.
    pub(crate) fn resume_visit(&mut self) -> Option<(Route, bool)> {
        let Visit { room, details } = self.network.visits.find(|_| true)?;
        Some((self.dial(room, details.public), details.spectate))
    }

    /// `None` unless the last attempt was at a server that is still there to call.
    pub(crate) fn redial(&mut self) -> Option<Route> {
        let attempt = self.last_attempt.as_ref()?;
        let (address, public) = (attempt.address.clone()?, attempt.public);
        Some(self.dial(address, public))
    }

    /// The menus from which the last attempt was made.
    pub(crate) fn menus_before(&self) -> ScreenStack {
        let made_on = self.last_attempt.as_ref().map(|attempt| attempt.made_on.clone());
        made_on.unwrap_or_else(|| ScreenStack::of([Screen::Title]))
    }

    /// Notes that `route` is being tried, from the menus that are `open`.
    pub(crate) fn begin_attempt(&mut self, route: &Route, open: &ScreenStack) {
        let made_on = match open.top() {
            Some(Screen::Name | Screen::Connecting | Screen::Disconnected) => self.menus_before(),
            Some(_) => open.clone(),
            None => ScreenStack::of([Screen::Title]),
        };
        let address = route.link.joinable_address().cloned();
        self.status.destination = address.as_ref().map_or("This computer".into(), describe);
        self.status.hosting = route.link.is_hosting();
        self.status.offline = route.link.is_offline();
        self.status.was_playing = false;
        self.status.was_full = false;
        self.last_attempt = Some(Attempt { address, public: route.public, made_on });
    }

    /// Keeps a link's `address` for [`Self::redial`], while the player is asked for a name.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn postpone(&mut self, address: Address) {
        let made_on = ScreenStack::of([Screen::Title, Screen::Multiplayer, Screen::Join]);
        self.last_attempt = Some(Attempt { address: Some(address), public: false, made_on });
    }

    pub(crate) fn last_address(&self) -> Option<&Address> {
        self.last_attempt.as_ref()?.address.as_ref()
    }

    /// The room has let the player in, for the first time or again.
    pub(crate) fn arrive(&mut self, in_match: &mut Match, settings: &mut Settings, keys: &Keys) {
        self.status.invitation = in_match.link.invitation();
        let menu = keys.name(Action::Menu);
        if settings.name.is_empty() && !in_match.link.is_offline() && !in_match.has_begun {
            in_match.feed.note(format_args!("You can choose a name in the menu ({menu})."));
        }
        if in_match.client.is_host() && !self.status.invitation.is_empty() {
            in_match.feed.note(format_args!("You are the host. {menu} shows the invitation."));
        }
        if let Some(room) = in_match.link.joinable_address() {
            self.status.destination = describe(room);
            // "Join a game" then has the code, should its maker leave the room.
            if self.last_address().is_some_and(|asked| asked.destination == Destination::Create)
                && let Destination::Room(code) = room.destination
            {
                settings.room = ArrayString::from(code.as_str()).unwrap_or_default();
            }
        }
        in_match.has_begun = true;
        self.status.was_playing = true;
    }

    /// Keeps the way back into the match in step with where the player sits.
    pub(crate) fn keep_visit(&mut self, Match { link, client, .. }: &Match) {
        if let (Some(room), Some(token), Some(attempt)) =
            (link.joinable_address(), client.token(), &self.last_attempt)
        {
            let details = Details::new(token, client.me().is_none(), attempt.public);
            self.network.visits.keep(room, details);
        }
    }

    /// For a match that has ended: if the way back to a public room was shut, any other will do.
    pub(crate) fn other_public_room(&mut self, in_match: &Match) -> Option<Address> {
        let attempt = self.last_attempt.as_mut()?;
        attempt.public &= !in_match.has_lost_place();
        let address = attempt.address.as_ref().filter(|_| attempt.public)?;
        let was_shut = !self.status.was_playing && address.destination != Destination::Public;
        was_shut.then(|| address.to(Destination::Public))
    }

    pub(crate) fn leave(&mut self, in_match: &mut Match) {
        if let Some(attempt) = &mut self.last_attempt {
            // By now it names the room that the server chose.
            attempt.address = in_match.link.joinable_address().cloned();
        }
        // A room that could not be told still keeps the place, and one that was never entered may
        // keep an earlier one.
        let was_inside = in_match.client.peer().is_some();
        if (in_match.link.leave() && was_inside) || in_match.has_lost_place() {
            self.network.visits.forget();
        }
    }
}

fn describe(address: &Address) -> String {
    match address.destination {
        Destination::Room(code) => format!("{}, room {code}", address.server()),
        Destination::Public | Destination::Create => address.server(),
    }
}
