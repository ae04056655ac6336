//! What a browser cannot do: host a match, and hear of those on the local network.

use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroUsize;

use karakale_client::{Address, LanBrowser, LanGame};
use karakale_content::{Content, Files};
use karakale_net::{DEFAULT_PORT, Lan};
use karakale_server::{Config, Rules, Server, web_folder_nearby};
use karakale_ui::{Listed, MatchSetup};

const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

/// A server that runs until this is dropped.
pub struct Hosted {
    _server: Server,
    invitation: String,
}

impl Hosted {
    /// Also gives the host's own way into the room.
    pub fn start(
        files: &Files,
        content: &Content,
        setup: MatchSetup,
        host: &str,
        lan: Option<Lan>,
    ) -> Result<(Self, Address), String> {
        let (bind, port) = match lan {
            Some(Lan::Network) => (Ipv4Addr::UNSPECIFIED.into(), DEFAULT_PORT),
            _ => (LOOPBACK, 0),
        };
        let start = |port| {
            let name = format!("{host}'s game");
            let (threads, rules) = (NonZeroUsize::MIN, server_rules(content, setup));
            Server::start(
                Config {
                    bind,
                    port,
                    name,
                    lan,
                    threads,
                    rules,
                    web: web_folder_nearby(),
                    // Or any site that the player visits could join.
                    allowed_origins: Some(Vec::new()),
                    ..Config::default()
                },
                files,
            )
        };
        // The usual port is the one that a router has been told of, but any will do.
        let server = start(port).or_else(|_| start(0)).map_err(|error| format!("{error:#}"))?;
        let code = server.open_room().map_err(|error| format!("{error:#}"))?;
        let address = server.local_address(code);
        Ok((Self { invitation: server.invitation(code), _server: server }, address))
    }

    pub fn invitation(&self) -> String {
        self.invitation.clone()
    }
}

fn server_rules(content: &Content, setup: MatchSetup) -> Rules {
    let MatchSetup { mode, level, difficulty, bots, skill, frags, minutes, .. } = setup;
    let mut rotation = mode.default_levels(content);
    rotation.extend(level.filter(|level| !rotation.contains(level)));
    let first = rotation.iter().position(|it| Some(*it) == level);
    rotation.rotate_left(first.unwrap_or(0));
    let levels = rotation.iter().map(|level| content.levels.name(*level).to_owned()).collect();
    let difficulty = Some(content.config.difficulties.name(difficulty).to_owned());
    Rules { mode, levels, frags, minutes, difficulty, bots, skill }
}

pub struct Nearby {
    browser: LanBrowser,
    known: Vec<LanGame>,
}

impl Nearby {
    pub fn listen(lan: Lan) -> Result<Self, String> {
        let browser = LanBrowser::open(lan)
            .map_err(|error| format!("The game cannot listen on your network: {error}."))?;
        Ok(Self { browser, known: Vec::new() })
    }

    pub fn update(&mut self, listed: &mut Vec<Listed>) {
        let games = self.browser.poll();
        if games != self.known {
            (*listed, self.known) = (games.iter().map(listed_game).collect(), games.to_vec());
        }
    }
}

fn listed_game(game: &LanGame) -> Listed {
    Listed {
        name: game.name.clone(),
        detail: game.address.server(),
        players: if game.compatible {
            format!("{} playing", game.players)
        } else {
            "Another version".into()
        },
        address: game.address.to_string(),
    }
}
