//! The command line's ways into a match.

use anyhow::{Result, anyhow, ensure};
use arrayvec::ArrayString;
use karakale_client::{Address, Destination};
use karakale_net::{Name, RoomCode};
use karakale_rules::{Mode, Skill};
use karakale_ui::MatchChoice;

use crate::Game;

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Multiplayer")]
pub struct MatchOptions {
    /// Join a server at once: its address, or an invitation
    #[arg(long, value_name = "URL")]
    connect: Option<Address>,
    /// Join this room at once, on that server or else the one last used
    #[arg(long, value_name = "CODE")]
    room: Option<RoomCode>,
    /// What others call you. It is kept in the settings
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// Watch the match, and take no seat
    #[arg(long)]
    spectate: bool,
    /// The server that the menu offers until another is typed
    #[arg(long, value_name = "URL")]
    default_server: Option<Address>,
    /// Fight this many bots at once, with no server. --level picks the arena
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..8), conflicts_with_all = ["connect", "room"])]
    bots: Option<u8>,
    /// Against bots: deathmatch, gunrace, teams or coop
    #[arg(long, value_name = "MODE", requires = "bots")]
    mode: Option<Mode>,
    /// The bots' skill: easy, normal or hard
    #[arg(long, value_name = "SKILL", requires = "bots")]
    skill: Option<Skill>,
}

fn kept<const BYTES: usize>(text: &str) -> Result<ArrayString<BYTES>> {
    ArrayString::from(text).map_err(|_| anyhow!("{text:?} is longer than {BYTES} bytes"))
}

impl MatchOptions {
    /// Fills in the menus, and gives what to choose on them, if anything.
    pub fn fill_in(&self, game: &mut Game) -> Result<Option<MatchChoice>> {
        let (settings, forms) = (&mut game.settings, &mut game.menus.forms);
        if let Some(name) = &self.name {
            settings.name = kept(&Name::clean(name))?;
        }
        let fallback = self.default_server.as_ref().filter(|_| settings.server.is_empty());
        if let Some(address) = self.connect.as_ref().or(fallback) {
            settings.server = kept(&address.server())?;
        }
        forms.spectate = self.spectate;
        if let Some(bots) = self.bots {
            forms.setup.bots = bots + u8::from(!self.spectate);
            forms.setup.mode = self.mode.unwrap_or_default();
            forms.setup.skill = self.skill.unwrap_or_default();
            return Ok(Some(MatchChoice::FightBots));
        }
        let in_address = self.connect.as_ref().map(|address| address.destination);
        Ok(match self.room.map(Destination::Room).or(in_address) {
            None => None,
            Some(Destination::Public) => Some(MatchChoice::QuickPlay),
            Some(Destination::Create) => Some(MatchChoice::CreateRoom),
            Some(Destination::Room(code)) => {
                ensure!(!settings.server.is_empty(), "--room needs a server: add --connect URL");
                settings.room = kept(code.as_str())?;
                Some(MatchChoice::JoinRoom)
            }
        })
    }
}
