//! Asking a live server for what it does not send by itself.

use zappy_protocol::rules::REFILL_UNITS;
use zappy_protocol::{Event, Id, Place, Request};

use crate::{Game, Micros, Places, SECOND};

/// A server that sends no greeting is addressed anyway after this long.
const GREETING_PATIENCE: Micros = 2 * SECOND;
/// Some servers lose whatever arrives in the same packet as `GRAPHIC`.
const AFTER_JOINING: Micros = SECOND / 10;
const PLAYER_INTERVAL: Micros = SECOND / 4;
const MAP_TILES_PER_SECOND: u64 = 2000;
const PLAYERS_PER_ROUND: usize = 64;
/// A greeting that has sent no tile for this long is taken to have no more.
const TILE_PATIENCE: Micros = SECOND / 2;
/// While nobody takes anything there is nothing to refill, and the map is asked for this much less.
const QUIET_MAP_FACTOR: u64 = 10;
/// While no move has been announced, players are asked about this often in case they do move.
const PROBE_INTERVAL: Micros = 2 * SECOND;
const MAX_FOLLOW_UPS: usize = 256;

#[derive(Clone, Copy, Debug)]
enum Stage {
    Connected {
        join_at: Micros,
    },
    Joined {
        ask_at: Micros,
    },
    /// The map may be on its way unasked.
    Greeted {
        last_tile: Micros,
    },
    Watching,
}

#[derive(Debug)]
pub(crate) struct Asker {
    stage: Stage,
    follow_ups: Vec<Request>,
    last_map_round: Micros,
    /// Tiles received since then, less those that were asked for.
    unasked_tiles: i64,
    next_player_round: Micros,
    last_polled: Option<Id>,
    next_probe: Micros,
    /// When something last left the ground.
    last_taking: Option<Micros>,
}

impl Asker {
    pub fn new(now: Micros) -> Self {
        Self {
            stage: Stage::Connected { join_at: now + GREETING_PATIENCE },
            follow_ups: Vec::new(),
            last_map_round: now,
            unasked_tiles: 0,
            next_player_round: now,
            last_polled: None,
            next_probe: now + PROBE_INTERVAL,
            last_taking: None,
        }
    }

    /// `game` is as it was before `event`.
    pub fn observe(&mut self, game: &Game, event: &Event) {
        match event {
            Event::Welcome => {
                if let Stage::Connected { join_at } = &mut self.stage {
                    *join_at = 0;
                }
            }
            Event::Tile { .. } => {
                self.unasked_tiles += 1;
                if let Stage::Greeted { last_tile } = &mut self.stage {
                    *last_tile = game.time().max(*last_tile);
                }
            }
            Event::MapSize(_) => {
                if let (Stage::Greeted { last_tile }, None) = (&mut self.stage, game.size()) {
                    *last_tile = game.time().max(*last_tile);
                }
            }
            Event::Took { .. } => self.last_taking = Some(game.time()),
            Event::RitualEnded { place, .. } => {
                self.last_taking = Some(game.time());
                if let Some(ritual) = game.ritual_ending_at(*place) {
                    let known = ritual.players.iter().filter_map(|id| game.player(*id));
                    for player in known.filter(|player| player.level == ritual.level) {
                        self.follow_up(Request::Level(player.id));
                    }
                    self.follow_up(Request::Tile(*place));
                }
            }
            _ => {}
        }
    }

    /// Asks again for the tile that an unreadable `bct` was about.
    pub fn repair_tile(&mut self, game: &Game, line: &[u8]) {
        let mut numbers = line.split(|byte| *byte == b' ').skip(1);
        let mut number = || str::from_utf8(numbers.next()?).ok()?.parse().ok();
        if let (Some(x), Some(y), Some(size)) = (number(), number(), game.size())
            && size.contains(Place { x, y })
        {
            self.follow_up(Request::Tile(Place { x, y }));
        }
    }

    fn follow_up(&mut self, request: Request) {
        if self.follow_ups.len() < MAX_FOLLOW_UPS && !self.follow_ups.contains(&request) {
            self.follow_ups.push(request);
        }
    }

    /// The requests that are due at `now`.
    pub fn due(&mut self, now: Micros, game: &Game, selected: Option<Id>) -> Vec<Request> {
        match self.stage {
            Stage::Connected { join_at } if now >= join_at => {
                self.stage = Stage::Joined { ask_at: now + AFTER_JOINING };
                vec![Request::Join]
            }
            Stage::Joined { ask_at } if now >= ask_at => {
                self.stage = Stage::Greeted { last_tile: now };
                vec![Request::MapSize, Request::Frequency, Request::Teams]
            }
            Stage::Greeted { last_tile } => {
                let has_map =
                    game.size().is_some_and(|size| self.unasked_tiles >= size.tiles() as i64);
                let patience =
                    if game.size().is_some() { TILE_PATIENCE } else { GREETING_PATIENCE };
                if !has_map && now < last_tile + patience {
                    return Vec::new();
                }
                self.stage = Stage::Watching;
                self.last_map_round = now;
                self.unasked_tiles = i64::MIN;
                if has_map { Vec::new() } else { vec![Request::AllTiles] }
            }
            Stage::Watching if now >= self.next_player_round && game.winner().is_none() => {
                self.next_player_round = now + PLAYER_INTERVAL;
                let mut requests = std::mem::take(&mut self.follow_ups);
                // A player may have died since its ritual ended.
                requests.retain(
                    |request| !matches!(request, Request::Level(id) if game.player(*id).is_none()),
                );
                requests.extend(self.map_round(now, game));
                self.poll_players(now, game, &mut requests);
                // Last, so that an sbp is known to be about it.
                let watched = selected.and_then(|id| game.player(id));
                requests.extend(watched.map(|player| Request::Inventory(player.id)));
                requests
            }
            _ => Vec::new(),
        }
    }

    /// The reference never announces refills. A server that resends its map is left alone.
    fn map_round(&mut self, now: Micros, game: &Game) -> Option<Request> {
        let tiles = game.size().map_or(0, |size| size.tiles());
        let refill = Micros::from(REFILL_UNITS) * SECOND / Micros::from(game.frequency());
        let interval = refill.max(tiles * SECOND / MAP_TILES_PER_SECOND).max(SECOND);
        let may_be_refilled = game.size().is_none()
            || self.last_taking.is_some_and(|time| time + refill >= self.last_map_round);
        if now < self.last_map_round + interval * if may_be_refilled { 1 } else { QUIET_MAP_FACTOR }
        {
            return None;
        }
        self.last_map_round = now;
        if game.size().is_none() {
            return Some(Request::MapSize);
        }
        let resent = self.unasked_tiles >= 2 * tiles as i64;
        self.unasked_tiles = if resent { 0 } else { -(tiles as i64) };
        (!resent).then_some(Request::AllTiles)
    }

    /// A `ppo` request kills one server, so it waits until a harmless `pin` has shown something
    /// that one never does: a player who moved unannounced, or an answer with no place in it.
    fn poll_players(&mut self, now: Micros, game: &Game, requests: &mut Vec<Request>) {
        let habits = game.habits;
        let needs_ppo = habits.moves_silently || habits.omits_place_from_pin;
        let request = if habits.announces_moves && !habits.moves_silently {
            return;
        } else if needs_ppo && !game.ppo_may_crash_server() {
            Request::Position
        } else if game.places() != Places::Announced || now >= self.next_probe {
            self.next_probe = now + PROBE_INTERVAL;
            Request::Inventory
        } else {
            return;
        };
        let ids = game.players().filter(|player| !player.missing).map(|player| player.id);
        let last = self.last_polled;
        let in_turn =
            ids.clone().filter(|id| Some(*id) > last).chain(ids.filter(|id| Some(*id) <= last));
        for id in in_turn.take(PLAYERS_PER_ROUND) {
            requests.push(request(id));
            self.last_polled = Some(id);
        }
    }
}
