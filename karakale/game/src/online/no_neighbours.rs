//! Takes the place of `neighbours.rs` in a browser, whose menus offer neither.

use karakale_client::Address;
use karakale_content::{Content, Files};
use karakale_net::Lan;
use karakale_ui::{Listed, MatchSetup};

pub enum Hosted {}

impl Hosted {
    pub fn start(
        _: &Files,
        _: &Content,
        _: MatchSetup,
        _: &str,
        _: Option<Lan>,
    ) -> Result<(Self, Address), String> {
        Err("A browser cannot run a server. Create a private room on one.".into())
    }

    pub fn invitation(&self) -> String {
        match *self {}
    }
}

pub enum Nearby {}

impl Nearby {
    pub fn listen(_: Lan) -> Result<Self, String> {
        Err("A browser cannot listen on your network.".into())
    }

    pub fn update(&mut self, _: &mut Vec<Listed>) {
        match *self {}
    }
}
