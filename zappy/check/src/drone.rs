//! A scripted player.

use std::time::Instant;

use crate::link::Link;
use crate::verdict::{Answer, Outcome, spoilt};
use crate::world::{Amounts, LIFE, MEAL, QUEUE, RESOURCES, cost};

/// Keeps a flood of broadcasts from filling memory.
const MAX_NOTICES: usize = 256;

pub struct Drone {
    pub link: Link,
    pub team: String,
    /// The two lines that let it in.
    pub handshake: [Answer; 2],
    /// The `pnw` that announced it to our viewer.
    pub birth: Option<Answer>,
    /// The `message` and `eject:` lines, which come between replies.
    pub notices: Vec<Answer>,
    /// By the clock, just before it asked to join.
    pub born: f64,
    was_told_dead: bool,
}

/// One tile of a `Look`.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub players: i64,
    pub amounts: Amounts,
}

impl Drone {
    /// `None` if the server turns it away.
    pub fn join(mut link: Link, team: &str) -> Outcome<Option<Self>> {
        let born = link.clock.now();
        link.send(team);
        let slots = match link.expect("the number of free slots, or ko") {
            Err(_) if link.is_closed => return Ok(None),
            Ok(answer) if answer.text.starts_with("ko") => return Ok(None),
            answer => answer?,
        };
        slots.require(slots.numbers::<1>(0).is_some(), "the number of free slots, or ko")?;
        let handshake = [slots, link.expect("a second line, with the map's width and height")?];
        Ok(Some(Self {
            link,
            team: team.into(),
            handshake,
            birth: None,
            notices: vec![],
            born,
            was_told_dead: false,
        }))
    }

    /// In time units.
    pub fn age(&self) -> f64 {
        self.link.clock.now() - self.born
    }

    /// As the server writes it, with or without `#`.
    pub fn id(&self) -> Outcome<String> {
        match &self.birth {
            Some(birth) => Ok(birth.word(1).into()),
            None => spoilt("no pnw announced the drone"),
        }
    }

    /// The next line that is no notice, which is due in `units`. It may be `dead`.
    pub fn line(&mut self, units: u32, expected: &str) -> Outcome<Answer> {
        let wait = self.link.clock.wait_for(units)?;
        let deadline = Instant::now() + wait;
        while let Some(answer) = self.link.next(deadline)? {
            if !answer.text.starts_with("message") && !answer.text.starts_with("eject") {
                return Ok(answer);
            }
            if self.notices.len() < MAX_NOTICES {
                self.notices.push(answer);
            }
        }
        Err(self.link.silence(expected, wait))
    }

    /// The same for a drone that is meant to live. Deaths are the hunger checks' business.
    pub fn reply(&mut self, units: u32, expected: &str) -> Outcome<Answer> {
        const STARVED: &str = "the drone starved; try a lower -f, or a machine that is less busy";
        let outcome = self.line(units, expected);
        self.was_told_dead |= outcome.as_ref().is_ok_and(|answer| answer.text == "dead");
        let is_old = self.age() > f64::from(LIFE - MEAL);
        if self.was_told_dead || (self.link.is_closed && is_old) {
            spoilt(STARVED)
        } else {
            outcome
        }
    }

    pub fn ask(&mut self, command: &str) -> Outcome<Answer> {
        self.link.send(command);
        self.reply(cost(command), "a reply")
    }

    /// Has it do something that must get `ok`.
    pub fn act(&mut self, command: &str) -> Outcome<()> {
        self.ask(command)?.must_be("ok").map(drop)
    }

    pub fn repeat(&mut self, command: &str, times: u32) -> Outcome<()> {
        (0..times).try_for_each(|_| self.act(command))
    }

    /// The first notice that is `wanted`, among those that have come or are about to.
    pub fn notice(&mut self, wanted: impl Fn(&str) -> bool) -> Outcome<Option<Answer>> {
        // A notice that was on its way comes before the reply to a later command.
        for _ in 0..QUEUE {
            self.ask("Inventory")?;
            if let Some(index) = self.notices.iter().position(|notice| wanted(&notice.text)) {
                return Ok(Some(self.notices.remove(index)));
            }
        }
        Ok(None)
    }

    pub fn free_slots(&mut self) -> Outcome<(i64, Answer)> {
        let answer = self.ask("Connect_nbr")?;
        let [slots] = answer.numbers(0).ok_or_else(|| answer.fault("a number"))?;
        Ok((slots, answer))
    }

    pub fn inventory(&mut self) -> Outcome<(Amounts, Answer)> {
        let answer = self.ask("Inventory")?;
        let layout = "[food N, linemate N, ...], with each of the seven resources once";
        Ok((read_inventory(&answer.text).ok_or_else(|| answer.fault(layout))?, answer))
    }

    /// There is always a first tile.
    pub fn look(&mut self) -> Outcome<(Vec<Seen>, Answer)> {
        let answer = self.ask("Look")?;
        let layout = "[tile, tile, ...], where a tile lists player, egg and resources by name";
        let tiles = entries(&answer.text).and_then(|tiles| tiles.map(read_tile).collect());
        Ok((tiles.ok_or_else(|| answer.fault(layout))?, answer))
    }

    pub fn ground(&mut self) -> Outcome<(Amounts, Answer)> {
        self.look().map(|(tiles, answer)| (tiles[0].amounts, answer))
    }
}

fn entries(list: &str) -> Option<impl Iterator<Item = &str>> {
    Some(list.strip_prefix('[')?.strip_suffix(']')?.split(',').map(str::trim))
}

fn resource(name: &str) -> Option<usize> {
    RESOURCES.iter().position(|known| *known == name)
}

pub fn read_inventory(list: &str) -> Option<Amounts> {
    let mut amounts = [None; RESOURCES.len()];
    for entry in entries(list)? {
        let (name, amount) = entry.split_once(' ')?;
        if amounts[resource(name)?].replace(amount.parse::<i32>().ok()?).is_some() {
            return None;
        }
    }
    amounts.iter().all(Option::is_some).then(|| amounts.map(|amount| amount.unwrap_or(0).into()))
}

fn read_tile(words: &str) -> Option<Seen> {
    let mut seen = Seen::default();
    for word in words.split_ascii_whitespace() {
        match word {
            "player" => seen.players += 1,
            "egg" => {}
            name => seen.amounts[resource(name)?] += 1,
        }
    }
    Some(seen)
}
