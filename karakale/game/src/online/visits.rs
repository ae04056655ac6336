//! What it takes to get a place in a room back. It outlasts a reload, or a restart of the game.
//!
//! A visit belongs to one window or tab for as long as that is open, so a second one joins the room
//! as another player. Once its owner has gone, any window may take the visit over.

use std::time::Duration;

use karakale_client::{Address, Destination};
use karakale_net::{REJOIN_SECONDS, Token};
use serde::{Deserialize, Serialize};
use tilecast_platform::Instant;

use super::visit_store::VisitStore;

/// A server may take a while to notice a drop, and only then begins its minute.
const LIFETIME: Duration = Duration::from_secs(2 * REJOIN_SECONDS);
/// How often a stored visit is marked as still going on.
const TOUCH_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Visit {
    pub room: Address,
    pub details: Details,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Details {
    token: [u8; 16],
    pub spectate: bool,
    /// The player asked for any public match, and was sent to this room.
    pub public: bool,
}

impl Details {
    pub fn new(Token(token): Token, spectate: bool, public: bool) -> Self {
        Self { token, spectate, public }
    }

    pub fn token(self) -> Token {
        Token(self.token)
    }
}

impl Visit {
    /// Whether a player who asks for `address` should come back here.
    pub fn answers(&self, address: &Address) -> bool {
        self.room == *address
            || (self.details.public && self.room.to(Destination::Public) == *address)
    }

    fn to_text(&self) -> String {
        serde_json::json!([self.room.to_string(), self.details]).to_string()
    }

    fn from_text(text: &str) -> Option<Self> {
        let (room, details): (String, _) = serde_json::from_str(text).ok()?;
        Some(Self { room: room.parse().ok()?, details })
    }
}

#[derive(Default)]
pub(crate) struct Visits {
    /// This window's, and when it was last marked as going on.
    own: Option<(Visit, Instant)>,
    store: VisitStore,
}

impl Visits {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn in_folder(folder: std::path::PathBuf) -> Self {
        Self { own: None, store: VisitStore::in_folder(folder) }
    }

    /// Call it in each frame of a match. It allocates only when something has changed.
    pub fn keep(&mut self, room: &Address, details: Details) {
        match &mut self.own {
            Some((visit, touched)) if visit.room == *room && visit.details == details => {
                if touched.elapsed() > TOUCH_INTERVAL {
                    *touched = Instant::now();
                    self.store.touch();
                }
            }
            _ => {
                let visit = Visit { room: room.clone(), details };
                self.store.save(&visit.to_text());
                self.own = Some((visit, Instant::now()));
            }
        }
    }

    pub fn forget(&mut self) {
        self.own = None;
        self.store.clear();
    }

    /// This window's recent visit, or else one whose window has gone, which becomes this one's.
    pub fn find(&mut self, is_wanted: impl Fn(&Visit) -> bool) -> Option<Visit> {
        let own = self.own.as_ref().filter(|(_, touched)| touched.elapsed() < LIFETIME);
        if let Some((visit, _)) = own.filter(|(visit, _)| is_wanted(visit)) {
            return Some(visit.clone());
        }
        let visit = self.store.adopt(LIFETIME, |text| Visit::from_text(text).filter(&is_wanted))?;
        self.own = Some((visit.clone(), Instant::now()));
        Some(visit)
    }
}
