//! Stands in for `network.rs` where there are no sockets. Matches against bots still work.

use std::time::Duration;

use karakale_client::{Address, MatchClient};
use karakale_content::{Content, Files};
use karakale_ui::{Lobby, MatchSetup};

use super::Standing;

const NO_SOCKETS: &str = "This build of the game cannot reach other computers.";

#[derive(Default)]
pub struct Network {}

impl Network {
    pub fn whole() -> Self {
        Self {}
    }

    pub(crate) fn dial(&self, _: Address) -> Result<Remote, String> {
        Err(NO_SOCKETS.into())
    }

    pub(crate) fn host(
        &self,
        _: &Files,
        _: &Content,
        _: MatchSetup,
        _: &str,
    ) -> Result<Remote, String> {
        Err(NO_SOCKETS.into())
    }

    pub(crate) fn ask_for_rooms(&mut self, _: Address, lobby: &mut Lobby) {
        self.listen(lobby);
    }

    pub(crate) fn listen(&mut self, lobby: &mut Lobby) {
        lobby.problem = NO_SOCKETS.into();
    }

    pub(crate) fn stop_looking(&mut self, _: &mut Lobby) {}

    pub(crate) fn look(&mut self, _: &mut Lobby) {}
}

/// There can be none.
pub(crate) enum Remote {}

impl Remote {
    pub fn is_hosting(&self) -> bool {
        match *self {}
    }

    pub fn address(&self) -> &Address {
        match *self {}
    }

    pub fn invitation(&self) -> String {
        match *self {}
    }

    pub fn send(&mut self, _: &[u8]) {}

    pub fn receive(&mut self, _: &mut MatchClient, _: Duration) {}

    pub fn trouble(&self) -> Option<Standing> {
        match *self {}
    }
}
