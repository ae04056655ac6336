//! A scripted player.

use std::time::Instant;

use crate::form::{TO_DRONES, read_inventory, read_look};
use crate::journal::Purpose;
use crate::link::{Link, Parting};
use crate::verdict::{Answer, Outcome, silence, skip, spoilt};
use crate::world::{Amounts, LIFE, MEAL, QUEUE, Seen, cost};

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

impl Drone {
    /// `None` if the server turns it away.
    pub fn join(mut link: Link, team: &str) -> Outcome<Option<Self>> {
        let born = link.clock.now();
        link.send(team);
        let slots = match Self::handshake_line(&mut link, "the number of free slots, or ko") {
            Err(_) if link.is_closed => return Ok(None),
            Ok(answer) if answer.text.starts_with("ko") => return Ok(None),
            answer => answer?,
        };
        slots.require(slots.numbers::<1>(0).is_some(), "the number of free slots, or ko")?;
        link.parting = Parting::Gentle;
        let size = Self::handshake_line(&mut link, "a second line, with the map's size")?;
        Ok(Some(Self {
            link,
            team: team.into(),
            handshake: [slots, size],
            birth: None,
            notices: vec![],
            born,
            was_told_dead: false,
        }))
    }

    /// Some servers pass broadcasts on to clients that have not joined yet.
    fn handshake_line(link: &mut Link, expected: &str) -> Outcome<Answer> {
        for _ in 0..MAX_NOTICES {
            let answer = link.expect(expected)?;
            if !is_notice(&answer) {
                return Ok(answer);
            }
        }
        link.expect(expected)
    }

    /// In time units.
    pub fn age(&self) -> f64 {
        self.link.clock.now() - self.born
    }

    /// As the server writes it, with or without `#`.
    pub fn id(&self) -> Outcome<String> {
        match &self.birth {
            Some(birth) => Ok(birth.word(1).into()),
            None => skip("needs the id that pnw gives"),
        }
    }

    /// The next line that is no notice, which is due in `units`. It may be `dead`.
    pub fn line(&mut self, units: u32, expected: &str) -> Outcome<Answer> {
        let wait = self.link.clock.wait_for(units)?;
        let deadline = Instant::now() + wait;
        while let Some(answer) = self.link.next(deadline)? {
            let Some(answer) = self.link.flaws.read_reply(answer) else { continue };
            if !is_notice(&answer) {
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
        let (began, outcome) = (self.age(), self.line(units, expected));
        self.was_told_dead |= outcome.as_ref().is_ok_and(|answer| answer.text == "dead");
        let is_old = self.age() > f64::from(LIFE - MEAL);
        let has_starved = self.was_told_dead || self.link.is_closed && is_old;
        if !has_starved {
            outcome
        } else if self.age() - began > f64::from(units + 2 * MEAL) {
            Err(silence(&self.link.sent, expected, "nothing, until the drone starved".into()))
        } else {
            spoilt(STARVED)
        }
    }

    /// Passes over further replies to a ritual, which would be taken for those to later commands.
    pub fn resynchronise(&mut self) -> Outcome<()> {
        let cause = self.link.sent.clone();
        let mut answer = self.ask("Inventory")?;
        for _ in 0..QUEUE {
            let text = answer.text.as_str();
            let is_stray = ["ok", "ko"].contains(&text) || text.starts_with("Current level");
            if !is_stray && read_look(text).is_none() {
                break;
            }
            let expected = "Current level: k, and no further reply";
            self.link.flaws.note(TO_DRONES, "level", &answer.after(&cause), expected);
            answer = self.reply(cost("Inventory"), "a reply")?;
        }
        Ok(())
    }

    pub fn ask(&mut self, command: &str) -> Outcome<Answer> {
        self.ask_as(command, Purpose::Test)
    }

    pub fn ask_as(&mut self, command: &str, purpose: Purpose) -> Outcome<Answer> {
        self.link.send_as(command, purpose);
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
        Ok((read_look(&answer.text).ok_or_else(|| answer.fault(layout))?, answer))
    }

    pub fn ground(&mut self) -> Outcome<(Amounts, Answer)> {
        self.look().map(|(tiles, answer)| (tiles[0].amounts, answer))
    }
}

fn is_notice(line: &Answer) -> bool {
    line.text.starts_with("message") || line.text.starts_with("eject")
}

/// Gives each drone its command, if it has one, before it waits for any reply.
pub fn ask_all(drones: &mut [Drone], commands: &[Option<String>]) -> Outcome<Vec<Option<Answer>>> {
    for (drone, command) in drones.iter_mut().zip(commands) {
        command.iter().for_each(|command| drone.link.send(command));
    }
    let replies = drones.iter_mut().zip(commands).map(|(drone, command)| {
        command.as_ref().map(|command| drone.reply(cost(command), "a reply")).transpose()
    });
    replies.collect()
}
