//! The commands with which a person stages a situation.

use std::io::Write;
use std::str::FromStr;

use zappy_protocol::drone::MAX_COMMAND_BYTES;
use zappy_protocol::rules::MAX_FREQUENCY;
use zappy_protocol::{Event, Heading, Id, Place, Resource, Stock, printable};

use super::Host;
use super::switchboard::SHOWN_CHARS;
use crate::{Player, StagingError, Units};

const MAX_STEP: Units = 1_000_000;

/// Each command's usage and effect.
const COMMANDS: [(&str, &str); 15] = [
    ("status", "the time, the frequency and who is connected"),
    ("players", "every living player"),
    ("pause", "stop game time"),
    ("resume", "let it run"),
    ("step [UNITS]", "jump ahead, by 1 to 1000000 time units"),
    ("frequency F", "time units a second, from 1 to 10000"),
    (
        "tile X Y [AMOUNTS]",
        "show or set a tile; AMOUNTS is seven numbers, or as in: food 3 sibur 0",
    ),
    ("inventory ID [AMOUNTS]", "show or set what a player carries"),
    ("level ID LEVEL", "set a player's level"),
    ("teleport ID X Y [north|east|south|west]", "move a player"),
    ("kill ID", "end a player, as hunger would"),
    ("say TEXT", "send viewers a message"),
    ("end", "end the game with no winner and no deaths; viewers stay"),
    ("help", "this list"),
    ("quit", "stop the server"),
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConsoleError {
    #[error("there is no command \"{0}\"; try help")]
    Unknown(String),
    #[error("expected {}: {}", .0.0, .0.1)]
    Usage((&'static str, &'static str)),
    #[error("the line is longer than {MAX_COMMAND_BYTES} bytes")]
    TooLong,
    #[error(transparent)]
    Staging(#[from] StagingError),
    #[error("the server has stopped")]
    Stopped,
}

/// Why a known command did nothing.
enum Failure {
    Arguments,
    Staging(StagingError),
}

impl From<StagingError> for Failure {
    fn from(error: StagingError) -> Self {
        Self::Staging(error)
    }
}

impl<S: Write> Host<S> {
    /// Runs one line, and gives what to show for it. Blank lines and `#` comments do nothing.
    pub fn console(&mut self, line: &str) -> Result<String, ConsoleError> {
        if line.len() > MAX_COMMAND_BYTES {
            return Err(ConsoleError::TooLong);
        }
        // The reference's commands start with a slash.
        let line = line.trim_start_matches('\u{feff}').trim().trim_start_matches('/');
        let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let name = our_name(name);
        if line.is_empty() || line.starts_with('#') {
            return Ok(String::new());
        }
        let command = COMMANDS.iter().find(|(usage, _)| usage.split(' ').next() == Some(&name));
        let unknown = || ConsoleError::Unknown(printable(name.as_bytes(), SHOWN_CHARS));
        let command = command.ok_or_else(unknown)?;
        self.obey(&name, rest.trim()).map_err(|failure| match failure {
            Failure::Arguments => ConsoleError::Usage(*command),
            Failure::Staging(error) => error.into(),
        })
    }

    fn obey(&mut self, name: &str, rest: &str) -> Result<String, Failure> {
        let lower = rest.to_lowercase();
        let arguments: Vec<&str> = lower.split_whitespace().collect();
        match (name, arguments.as_slice()) {
            ("help", _) => return Ok(help()),
            ("players", []) => {
                let lines: Vec<_> = self.game.players().map(|one| self.describe(one)).collect();
                return Ok(if lines.is_empty() { "nobody".into() } else { lines.join("\n") });
            }
            ("tile", [x, y, amounts @ ..]) => return self.stage_tile(place(x, y)?, amounts),
            ("inventory" | "level" | "teleport", [id, change @ ..]) => {
                return self.stage_player(name, player_id(id)?, change);
            }
            ("status", []) => {}
            ("pause" | "resume", []) => {
                self.clock.paused = name == "pause";
                self.announce(&Event::Message(format!("game {name}d").into()));
            }
            ("step", []) => self.step(1),
            ("step", [units]) => self.step(number_up_to(units, MAX_STEP)?),
            ("frequency", [f]) => self.set_frequency(number_up_to(f, MAX_FREQUENCY)?),
            ("kill", [id]) => self.game.kill(player_id(id)?, &mut self.board)?,
            ("say", [_, ..]) => {
                self.announce(&Event::Message(printable(rest.as_bytes(), rest.len()).into()));
            }
            ("end", []) => self.end_game(),
            ("quit", []) => self.quit(),
            _ => return Err(Failure::Arguments),
        }
        Ok(self.status())
    }

    fn step(&mut self, units: Units) {
        self.clock.skip(units);
        while self.run_due() {}
    }

    fn stage_tile(&mut self, place: Place, amounts: &[&str]) -> Result<String, Failure> {
        if !self.game.config().size.contains(place) {
            return Err(StagingError::OffMap(place).into());
        }
        if !amounts.is_empty() {
            self.game.set_tile(place, amended(self.game.tile(place), amounts)?, &mut self.board)?;
        }
        Ok(format!("tile {place}: {}", in_words(self.game.tile(place))))
    }

    fn stage_player(&mut self, name: &str, id: Id, change: &[&str]) -> Result<String, Failure> {
        let (game, out) = (&mut self.game, &mut self.board);
        let &Player { heading, inventory, .. } =
            game.player(id).ok_or(StagingError::NoPlayer(id))?;
        match (name, change) {
            ("inventory", []) => {}
            ("inventory", amounts) => game.set_inventory(id, amended(inventory, amounts)?, out)?,
            ("level", [level]) => game.set_level(id, number(level)?, out)?,
            ("teleport", [x, y]) => game.teleport(id, place(x, y)?, heading, out)?,
            ("teleport", [x, y, way]) => {
                let heading = Heading::ALL.into_iter().find(|heading| heading.name() == *way);
                game.teleport(id, place(x, y)?, heading.ok_or(Failure::Arguments)?, out)?;
            }
            _ => return Err(Failure::Arguments),
        }
        Ok(self.describe(self.game.player(id).ok_or(StagingError::NoPlayer(id))?))
    }

    fn describe(&self, player: &Player) -> String {
        let Player { id, place, level, .. } = player;
        let (team, facing) = (&self.game.config().teams[player.team], player.heading.name());
        let carried = in_words(player.inventory);
        format!("#{id} of {team}, level {level}, at {place} facing {facing}: {carried}")
    }

    fn status(&self) -> String {
        let state = match self.game.winner() {
            Some(team) => format!("won by {team}"),
            None if self.game.is_over() => "ended".into(),
            None if self.clock.paused => "paused".into(),
            None => "running".into(),
        };
        format!(
            "time {}, frequency {}, {state}; players {}, eggs {}, viewers {}",
            self.game.now(),
            self.clock.frequency(),
            self.game.players().len(),
            self.game.eggs().len(),
            self.board.viewer_count(),
        )
    }
}

/// The reference's commands that take the same arguments as one of ours.
fn our_name(typed: &str) -> String {
    match typed.to_lowercase().as_str() {
        "start" => "resume",
        "tp" => "teleport",
        "setlevel" => "level",
        "setinventory" => "inventory",
        "setfreq" => "frequency",
        "send_guis" => "say",
        "clients" => "players",
        name => name,
    }
    .into()
}

fn help() -> String {
    let width = COMMANDS.iter().map(|(usage, _)| usage.len()).max().unwrap_or(0);
    COMMANDS.map(|(usage, effect)| format!("{usage:width$}  {effect}")).join("\n")
}

fn number<T: FromStr>(word: &str) -> Result<T, Failure> {
    word.parse().map_err(|_| Failure::Arguments)
}

fn number_up_to<T: FromStr + PartialOrd + From<u8>>(word: &str, most: T) -> Result<T, Failure> {
    Some(number(word)?)
        .filter(|number| (T::from(1)..=most).contains(number))
        .ok_or(Failure::Arguments)
}

fn player_id(word: &str) -> Result<Id, Failure> {
    number(word.strip_prefix('#').unwrap_or(word))
}

fn place(x: &str, y: &str) -> Result<Place, Failure> {
    Ok(Place { x: number(x)?, y: number(y)? })
}

/// `stock` after seven amounts, or after pairs of a name and an amount.
fn amended(mut stock: Stock, words: &[&str]) -> Result<Stock, Failure> {
    if words.len() == Resource::ALL.len() {
        for (amount, word) in stock.0.iter_mut().zip(words) {
            *amount = number(word)?;
        }
        return Ok(stock);
    }
    for pair in words.chunks(2) {
        let [name, amount] = pair else { return Err(Failure::Arguments) };
        stock[Resource::from_name(name.as_bytes()).ok_or(Failure::Arguments)?] = number(amount)?;
    }
    Ok(stock)
}

fn in_words(stock: Stock) -> String {
    let words: Vec<_> =
        stock.present().map(|(resource, amount)| format!("{} {amount}", resource.name())).collect();
    if words.is_empty() { "nothing".into() } else { words.join(", ") }
}
