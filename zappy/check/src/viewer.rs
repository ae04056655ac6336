//! A scripted viewer.

use std::collections::{HashSet, VecDeque};
use std::time::{Duration, Instant};

use crate::link::Link;
use crate::verdict::{Answer, Outcome, fault};
use crate::world::{Amounts, Facing, Place, Pose};

/// How long after a drone's reply the server may take to think of its viewers.
const GRACE: Duration = Duration::from_millis(250);
// These keep a flood from filling memory.
const MAX_NEWS: usize = 4096;
const MAX_NESTS: usize = 100_000;
/// How many of the lines that came instead are shown.
const SHOWN_LINES: usize = 4;

pub struct Viewer {
    pub link: Link,
    /// Wherever an egg has been announced.
    pub nests: HashSet<Place>,
    /// The lines since the last `catch_up`, other than tiles.
    news: VecDeque<Answer>,
}

impl Viewer {
    pub fn join(mut link: Link) -> Self {
        link.send("GRAPHIC");
        Self { link, nests: HashSet::new(), news: VecDeque::new() }
    }

    pub fn next(&mut self, deadline: Instant) -> Outcome<Option<Answer>> {
        let Some(line) = self.link.next(deadline)? else { return Ok(None) };
        if line.word(0) == "enw"
            && let Some([x, y]) = line.numbers(3)
            && self.nests.len() < MAX_NESTS
        {
            self.nests.insert((x, y));
        }
        if line.word(0) != "bct" {
            if self.news.len() == MAX_NEWS {
                self.news.pop_front();
            }
            self.news.push_back(line.clone());
        }
        Ok(Some(line))
    }

    /// Passes over events until a line is `wanted`, or refuses the request.
    pub fn until(&mut self, expected: &str, wanted: impl Fn(&Answer) -> bool) -> Outcome<Answer> {
        let wait = self.link.clock.patience;
        let deadline = Instant::now() + wait;
        while let Some(line) = self.next(deadline)? {
            if wanted(&line) {
                return Ok(line);
            } else if matches!(line.word(0), "suc" | "sbp" | "ko") {
                return Err(line.fault(expected));
            }
        }
        Err(self.link.silence(expected, wait))
    }

    /// Reads and forgets all that the server has said so far. No event looks like the answer to
    /// `msz`, so that marks the end.
    pub fn catch_up(&mut self) -> Outcome<Answer> {
        self.link.send("msz");
        let wait = self.link.clock.patience;
        let deadline = Instant::now() + wait;
        while let Some(line) = self.next(deadline)? {
            if line.word(0) == "msz" {
                self.news.clear();
                return Ok(line);
            }
        }
        Err(self.link.silence("msz X Y", wait))
    }

    /// The answer that begins with the request's own words.
    pub fn ask(&mut self, request: &str, layout: &str) -> Outcome<Answer> {
        self.catch_up()?;
        self.link.send(request);
        self.until(layout, |line| matches(line, &format!("{request} ..")))
    }

    pub fn pose(&mut self, id: &str) -> Outcome<(Pose, Answer)> {
        let layout = format!("ppo {id} X Y O, with O from 1 to 4");
        let answer = self.ask(&format!("ppo {id}"), &layout)?;
        match answer.numbers(2) {
            Some([x, y, o @ 1..=4]) => Ok((Pose { place: (x, y), facing: Facing(o) }, answer)),
            _ => Err(answer.fault(layout)),
        }
    }

    pub fn tile(&mut self, (x, y): Place) -> Outcome<(Amounts, Answer)> {
        let layout = format!("bct {x} {y} and seven amounts");
        let answer = self.ask(&format!("bct {x} {y}"), &layout)?;
        Ok((answer.numbers(3).ok_or_else(|| answer.fault(layout))?, answer))
    }

    /// The event since the last `catch_up` that fits `pattern`. A missing one is told quickly,
    /// by asking for something else and getting that first.
    pub fn event(&mut self, cause: &str, pattern: &str) -> Outcome<Answer> {
        let fits = |line: &Answer| matches(line, pattern);
        let mut found = self.news.iter().find(|line| fits(line)).cloned();
        let deadline = Instant::now() + GRACE;
        while found.is_none()
            && let Some(line) = self.next(deadline)?
        {
            found = Some(line).filter(fits);
        }
        if found.is_none() {
            self.link.send("msz");
            self.until("msz X Y", |line| line.word(0) == "msz")?;
            found = self.news.iter().find(|line| fits(line)).cloned();
        }
        match found {
            Some(line) => Ok(line.after(cause)),
            None => Err(fault(cause, pattern.replace(" ..", " ..."), self.instead_of(pattern))),
        }
    }

    fn instead_of(&self, pattern: &str) -> String {
        let keyword = pattern.split(' ').next().unwrap_or_default();
        let latest = |wanted: &dyn Fn(&str) -> bool| {
            let lines = self.news.iter().filter(|line| wanted(line.word(0)));
            let lines: Vec<_> = lines.map(|line| line.text.as_str()).collect();
            lines[lines.len().saturating_sub(SHOWN_LINES)..].join(" | ")
        };
        match (latest(&|word| word == keyword), latest(&|word| word != "msz")) {
            (alike, _) if !alike.is_empty() => alike,
            (_, others) if !others.is_empty() => format!("no {keyword}, only: {others}"),
            _ => format!("no {keyword}"),
        }
    }
}

/// In a pattern, `*` is any word and `..` any further words. The `#` of an id may be left out.
pub fn matches(line: &Answer, pattern: &str) -> bool {
    let mut words = line.text.split_ascii_whitespace();
    for wanted in pattern.split_ascii_whitespace() {
        match (wanted, words.next()) {
            ("..", _) => return true,
            ("*", Some(_)) => {}
            (_, Some(word)) if word.trim_start_matches('#') == wanted.trim_start_matches('#') => {}
            _ => return false,
        }
    }
    words.next().is_none()
}
