//! Answering viewers, a slice at a time, so that a map of a million tiles delays nobody.

use std::collections::VecDeque;
use std::io::Write;

use zappy_protocol::drone::MAX_COMMAND_BYTES;
use zappy_protocol::{Event, Place, Request, RequestError};

use super::switchboard::Role;
use super::{ClientKey, Host};
use crate::{Player, Rules, Units};

/// More than the reference's largest map, which therefore comes with no event among its tiles.
const TILES_PER_SLICE: u64 = 2048;
const REQUESTS_PER_SLICE: usize = 64;

#[derive(Default)]
pub(super) struct Viewer {
    requests: VecDeque<Result<Request, RequestError>>,
    /// How many tiles have been sent, while the whole map is being sent.
    sweep: Option<u64>,
    /// It has been told of the players and eggs, which come after its first sweep.
    is_introduced: bool,
    /// The ends of rituals whose beginnings it could not be told.
    unheard_of: Vec<(Units, Place)>,
    is_scheduled: bool,
}

impl Viewer {
    pub fn is_owed(&self) -> bool {
        self.sweep.is_some() || !self.requests.is_empty()
    }

    /// Until its introduction ends, it needs only the news that the rest of it will not bring.
    pub fn follows(&mut self, now: Units, event: &Event) -> bool {
        if let Event::RitualEnded { place, success: false } = *event
            && let Some(index) = self.unheard_of.iter().position(|end| *end == (now, place))
        {
            self.unheard_of.swap_remove(index);
            return false;
        }
        self.is_introduced
            || matches!(event, Event::Tile { .. } | Event::Frequency(_) | Event::Message(_))
    }
}

impl<S: Write> Host<S> {
    fn viewer(&mut self, key: ClientKey) -> Option<&mut Viewer> {
        match &mut self.board.clients.get_mut(key)?.role {
            Role::Viewer(viewer) => Some(viewer),
            _ => None,
        }
    }

    pub(super) fn admit_viewer(&mut self, key: ClientKey) {
        self.board.note(self.game.now(), format_args!("a viewer joins"));
        self.board.assign(key, Role::Viewer(Viewer { sweep: Some(0), ..Viewer::default() }));
        self.board.send_event(key, &Event::MapSize(self.game.config().size));
        self.board.send_event(key, &Event::Frequency(self.clock.frequency()));
        self.sweep(key);
        self.schedule_viewer(key);
    }

    pub(super) fn take_request(&mut self, key: ClientKey, line: &[u8]) {
        let is_whole = line.len() <= MAX_COMMAND_BYTES;
        let request = if is_whole { Request::read(line) } else { Err(RequestError::Unknown) };
        if let Some(viewer) = self.viewer(key) {
            viewer.requests.push_back(request);
        }
        self.schedule_viewer(key);
    }

    /// A viewer gets more only when it has taken what it was sent, so asking cannot fill memory.
    pub(super) fn schedule_viewer(&mut self, key: ClientKey) {
        let has_room = self.board.clients.get(key).is_some_and(|client| !client.wire.is_blocked);
        if let Some(viewer) = self.viewer(key).filter(|viewer| has_room && viewer.is_owed())
            && !std::mem::replace(&mut viewer.is_scheduled, true)
        {
            self.waiting_viewers.push_back(key);
        }
    }

    /// Gives the viewer that has waited longest a slice of what it is owed, if there is one.
    pub fn attend_viewer(&mut self) -> bool {
        let Some(key) = self.waiting_viewers.pop_front() else { return false };
        for _ in 0..REQUESTS_PER_SLICE {
            let Some(viewer) = self.viewer(key) else { break };
            viewer.is_scheduled = false;
            if viewer.sweep.is_some() {
                self.sweep(key);
                break;
            }
            let Some(request) = viewer.requests.pop_front() else { break };
            self.answer(key, request);
        }
        self.schedule_viewer(key);
        true
    }

    fn sweep(&mut self, key: ClientKey) {
        let size = self.game.config().size;
        let Some(viewer) = self.viewer(key) else { return };
        let start = viewer.sweep.unwrap_or(0);
        let end = size.tiles().min(start + TILES_PER_SLICE);
        viewer.sweep = (end < size.tiles()).then_some(end);
        let introduces =
            viewer.sweep.is_none() && !std::mem::replace(&mut viewer.is_introduced, true);
        for index in start as u32..end as u32 {
            let place = Place { x: index / size.height, y: index % size.height };
            self.board.send_event(key, &self.game.tile_event(place));
        }
        if introduces {
            self.game.introduce_inhabitants(|event| self.board.send_event(key, &event));
            let deserted = self.game.deserted_rituals().collect();
            if let Some(viewer) = self.viewer(key) {
                viewer.unheard_of = deserted;
            }
        }
    }

    fn answer(&mut self, key: ClientKey, request: Result<Request, RequestError>) {
        let (game, size) = (&self.game, self.game.config().size);
        let answer = match request {
            Ok(Request::MapSize) => Some(Event::MapSize(size)),
            Ok(Request::Frequency) => Some(Event::Frequency(self.clock.frequency())),
            Ok(Request::Tile(place)) => size.contains(place).then(|| game.tile_event(place)),
            Ok(Request::Position(id)) => game.player(id).map(Player::position_event),
            Ok(Request::Level(id)) => game.player(id).map(Player::level_event),
            Ok(Request::Inventory(id)) => game.player(id).map(Player::inventory_event),
            Ok(Request::Teams) => {
                return game.team_events().for_each(|event| self.board.send_event(key, &event));
            }
            Ok(Request::AllTiles) => {
                return self.viewer(key).into_iter().for_each(|viewer| viewer.sweep = Some(0));
            }
            Ok(Request::SetFrequency(frequency)) => {
                if game.config().rules == Rules::Subject {
                    self.board.send_event(key, &Event::FrequencySet(frequency));
                }
                return self.set_frequency(frequency);
            }
            Ok(Request::Join) | Err(RequestError::Unknown) => Some(Event::UnknownRequest),
            Err(RequestError::BadParameter) => None,
        };
        self.board.send_event(key, &answer.unwrap_or(Event::BadParameter));
    }
}
