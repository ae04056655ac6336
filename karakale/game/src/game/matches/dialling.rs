//! Finding the way to a room, as the same player if they were in it a moment ago.

use karakale_client::{Address, Destination};
use karakale_net::Token;
#[cfg(target_arch = "wasm32")]
use karakale_ui::{MatchChoice, Screen};

use super::{Attempt, Game};
use crate::online::{Link, Visit};

impl Game {
    /// Goes where a link leads, and asks for a name on the way if the player has never given one.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn follow_link(&mut self, address: Address, choice: MatchChoice) {
        let is_known = self.network.visits.find(|visit| visit.answers(&address)).is_some();
        if is_known || !self.settings.name.is_empty() {
            return self.play_match_at_once(choice);
        }
        self.last_attempt =
            Some(Attempt { address: Some(address), public: false, made_on: Screen::Join });
        self.show(Some(Screen::Name));
    }

    /// The match that the player is in, on the way into, or cut off from.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn match_address(&self) -> Option<&Address> {
        match (&self.contest, self.screen) {
            (Some(contest), _) => contest.link.joinable_address(),
            (None, Some(Screen::Name | Screen::Disconnected)) => {
                self.last_attempt.as_ref()?.address.as_ref()
            }
            (None, _) => None,
        }
    }

    pub(in crate::game) fn offer_way_back(&mut self) {
        self.lobby.can_resume = self.network.visits.find(|_| true).is_some();
    }

    pub(super) fn try_again(&mut self) {
        match &self.last_attempt {
            Some(Attempt { address: Some(address), public, .. }) => {
                self.dial(address.clone(), *public);
            }
            Some(attempt) => self.return_to(attempt.made_on),
            None => {}
        }
    }

    /// With `public`, any other public match will do if that room has gone.
    pub(super) fn dial(&mut self, address: Address, public: bool) {
        match self.network.visits.find(|visit| visit.answers(&address)) {
            Some(Visit { room, details }) => {
                self.dial_with(room, Some(details.token()), details.public);
            }
            None => self.dial_with(address, None, public),
        }
    }

    pub(super) fn dial_with(&mut self, address: Address, token: Option<Token>, public: bool) {
        let public = public || address.destination == Destination::Public;
        self.enter_match(Link::Online(Box::new(self.network.dial(address))), token, public);
    }
}
