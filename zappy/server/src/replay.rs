//! Playing a recording to a viewer as if it were a live game.

mod records;
mod serve;
mod showcase;

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};

use zappy_protocol::recording::{Micros, SECOND, Sender};
use zappy_protocol::{Event, IdStyle, Request, RequestError, read_event};
use zappy_state::{Game, Player};

pub use serve::{Recording, ReplayServer, ReplaySettings};
pub use showcase::showcase;

use records::Records;

/// A longer wait while the map has no player is cut short.
const MAX_EMPTY_WAIT: Micros = 2 * SECOND;
/// A recording that is far behind plays this many lines between one look at requests and the next.
const LINES_PER_TURN: usize = 4096;
/// Requests wait for the map's size. More than this are ignored meanwhile.
const MAX_EARLY_REQUESTS: usize = 1024;

/// One viewer's playing of a recording, from just after its `GRAPHIC`. It has no socket or clock.
pub struct Replay<R> {
    records: Records<R>,
    /// As far as the viewer has been told.
    game: Game,
    /// The moment of the recording that has been reached.
    time: f64,
    ids: IdStyle,
    /// The frequency that was asked for, in place of the recording's.
    frequency: Option<u32>,
    /// Whether the recording holds answers to a viewer of its own.
    has_answers: bool,
    requests: VecDeque<Result<Request, RequestError>>,
    /// The text of each `smg` that has been sent, for the caller to take.
    pub captions: Vec<String>,
}

impl<R: BufRead> Replay<R> {
    pub fn new(file: R, ids: IdStyle, frequency: Option<u32>) -> Self {
        Self {
            records: Records::new(file),
            game: Game::default(),
            time: 0.0,
            ids,
            frequency,
            has_answers: false,
            requests: VecDeque::new(),
            captions: Vec::new(),
        }
    }

    /// Takes in one of the viewer's lines, which the next [`Self::advance`] answers.
    pub fn request(&mut self, line: &[u8]) {
        if self.requests.len() < MAX_EARLY_REQUESTS {
            self.requests.push_back(Request::read(line));
        }
    }

    /// Lets `elapsed` pass, and writes the lines that are due and the answers that are owed.
    /// Returns how long it is until the next line, or `None` after the last.
    pub fn advance(&mut self, elapsed: Micros, out: &mut impl Write) -> io::Result<Option<Micros>> {
        self.time += elapsed as f64 * self.speed();
        let due = self.play(out)?;
        // A request that follows `GRAPHIC` at once can be earlier than the recording's greeting.
        if self.game.size().is_some() || due.is_none() {
            while let Some(request) = self.requests.pop_front() {
                self.answer(request, out)?;
            }
        }
        Ok(due.map(|due| ((due as f64 - self.time) / self.speed()).ceil() as Micros))
    }

    fn speed(&self) -> f64 {
        self.frequency.map_or(1.0, |wanted| f64::from(wanted) / f64::from(self.game.frequency()))
    }

    /// Returns the time of the next line.
    fn play(&mut self, out: &mut impl Write) -> io::Result<Option<Micros>> {
        for _ in 0..LINES_PER_TURN {
            let Some(next) = self.records.peek()? else { return Ok(None) };
            let due = self.game.time_of(next.record());
            if self.game.players().len() == 0 {
                self.time = self.time.max(due.saturating_sub(MAX_EMPTY_WAIT) as f64);
            }
            if due as f64 > self.time {
                return Ok(Some(due));
            }
            let line = self.records.take();
            let record = line.record();
            match record.sender {
                Sender::Server => self.relay(record.line, out)?,
                Sender::Viewer => {
                    self.has_answers |= Request::read(record.line) != Ok(Request::Join)
                }
                Sender::Trace => continue,
            }
            self.game.take(record);
        }
        Ok(Some(self.time as Micros))
    }

    /// Sends a line as it was recorded, faults included, unless it must differ.
    fn relay(&mut self, line: &[u8], out: &mut impl Write) -> io::Result<()> {
        let reading = read_event(line);
        let is_plain = reading.glued.is_none();
        match (reading.event.filter(|_| is_plain), self.frequency) {
            (Some(Event::Welcome), _) => return self.clear_map(out),
            (Some(event), _) if self.has_answers && self.is_old_answer(&event) => return Ok(()),
            (Some(Event::Frequency(_) | Event::FrequencySet(_)), Some(frequency)) => {
                return self.send(Event::Frequency(frequency), out);
            }
            (Some(Event::Message(text)), _) => self.captions.push(text.into()),
            (Some(event), _) if self.ids == IdStyle::Bare => return self.send(event, out),
            _ => {}
        }
        out.write_all(line)?;
        out.write_all(b"\n")
    }

    /// Whether this only answered the recording's own viewer. Others may take a repeated `msz` or
    /// `tna` for a new map or another team.
    fn is_old_answer(&self, event: &Event) -> bool {
        match event {
            Event::UnknownRequest | Event::BadParameter => true,
            Event::MapSize(size) => self.game.size() == Some(*size),
            Event::Team(name) => {
                self.game.teams().iter().any(|team| team.announced && *team.name == **name)
            }
            _ => false,
        }
    }

    /// A recording that goes on with another game first takes away what the last one left.
    fn clear_map(&self, out: &mut impl Write) -> io::Result<()> {
        let deaths = self.game.players().map(|player| Event::Died { player: player.id });
        let eggs = self.game.eggs().keys().map(|egg| Event::EggDestroyed { egg: *egg });
        deaths.chain(eggs).try_for_each(|event| self.send(event, out))
    }

    fn send(&self, event: Event, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", event.line(self.ids))
    }

    fn answer(
        &mut self,
        request: Result<Request, RequestError>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (game, size) = (&self.game, self.game.size());
        let tile = |place| Event::Tile { place, stock: game.tiles().get(place) };
        let answer = match request {
            Ok(Request::MapSize) => size.map(Event::MapSize),
            Ok(Request::Frequency) => {
                Some(Event::Frequency(self.frequency.unwrap_or(game.frequency())))
            }
            Ok(Request::Tile(place)) => {
                size.filter(|size| size.contains(place)).map(|_| tile(place))
            }
            Ok(Request::Position(player)) => game.player(player).map(|found| Event::Position {
                player,
                place: found.place,
                facing: found.facing,
            }),
            Ok(Request::Level(player)) => {
                game.player(player).map(|found| Event::Level { player, level: found.level })
            }
            Ok(Request::Inventory(player)) => {
                game.player(player).map(|&Player { place, inventory: stock, .. }| {
                    Event::Inventory { player, place, stock }
                })
            }
            Ok(Request::Teams) => {
                let mut names = game.teams().iter().map(|team| Event::Team((*team.name).into()));
                return names.try_for_each(|name| self.send(name, out));
            }
            Ok(Request::AllTiles) => {
                let mut places = size.into_iter().flat_map(|size| size.places());
                return places.try_for_each(|place| self.send(tile(place), out));
            }
            Ok(Request::SetFrequency(frequency)) => {
                self.frequency = Some(frequency);
                self.send(Event::FrequencySet(frequency), out)?;
                Some(Event::Frequency(frequency))
            }
            Ok(Request::Join) | Err(RequestError::Unknown) => Some(Event::UnknownRequest),
            Err(RequestError::BadParameter) => None,
        };
        self.send(answer.unwrap_or(Event::BadParameter), out)
    }
}
