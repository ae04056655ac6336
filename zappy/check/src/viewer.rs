//! A scripted viewer.

use std::collections::{HashMap, HashSet, VecDeque};
use std::time::{Duration, Instant};

use crate::journal::Purpose;
use crate::link::Link;
use crate::verdict::{Answer, Outcome, fault};
use crate::world::{Amounts, Place, World};

/// How long after a drone's reply the server may take to think of its viewers.
const GRACE: Duration = Duration::from_millis(250);
/// Without a marker, a pause of this length is taken for the end of what the server has to say.
const LULL: Duration = Duration::from_millis(60);
// These keep a flood from filling memory.
const MAX_NEWS: usize = 4096;
const MAX_REMEMBERED: usize = 100_000;
/// How many of the lines that came instead are shown.
const SHOWN_LINES: usize = 4;

/// A request whose answer looks like no event, and so marks how far the server has got.
#[derive(Clone, Copy)]
pub struct Marker {
    pub request: &'static str,
    pub answer: &'static str,
}

pub type Map = HashMap<Place, Amounts>;

/// What a viewer is told on joining.
#[derive(Default)]
pub struct Greeting {
    /// The lines other than tiles.
    pub lines: Vec<Answer>,
    pub tiles: Map,
    pub world: Option<World>,
}

impl Greeting {
    pub const PARTS: [&str; 4] = ["msz", "sgt", "bct", "tna"];

    /// The tiles count only when all have come.
    pub fn has(&self, part: &str) -> bool {
        match (part, self.world) {
            ("bct", Some(world)) => self.tiles.len() as i64 >= world.tiles(),
            ("bct", None) => !self.tiles.is_empty(),
            _ => self.lines.iter().any(|line| line.word(0) == part),
        }
    }
}

pub struct Viewer {
    pub link: Link,
    pub marker: Option<Marker>,
    /// Wherever an egg has been announced.
    pub nests: HashSet<Place>,
    /// The first `seg`.
    pub victory: Option<Answer>,
    pub has_seen_edi: bool,
    /// The first `smg`.
    pub remark: Option<Answer>,
    /// The latest `pnw` or `ppo` of each player, by its id without `#`.
    sightings: HashMap<String, Answer>,
    /// The lines since the last `catch_up`, other than tiles.
    news: VecDeque<Answer>,
    /// Messages that came glued to the last one.
    unread: VecDeque<Answer>,
}

impl Viewer {
    pub fn join(mut link: Link, marker: Option<Marker>, purpose: Purpose) -> Self {
        link.send_as("GRAPHIC", purpose);
        let (nests, sightings, news, unread) = Default::default();
        Self {
            link,
            marker,
            nests,
            victory: None,
            has_seen_edi: false,
            remark: None,
            sightings,
            news,
            unread,
        }
    }

    /// Reads until all of `parts` have come, in any order, or nothing more comes.
    pub fn read_greeting(&mut self, parts: &[&str]) -> Outcome<Greeting> {
        let (mut greeting, patience) = (Greeting::default(), self.link.clock.patience);
        let mut deadline = Instant::now() + if parts.is_empty() { GRACE } else { patience };
        let mut missing = parts.to_vec();
        while (parts.is_empty() || !missing.is_empty())
            && let Some(line) = self.next(deadline)?
        {
            if line.word(0) == "msz" {
                greeting.world = line.numbers(1).and_then(World::new);
            }
            if let Some((place, amounts)) = read_tile(&line) {
                let is_on_map = greeting.world.is_some_and(|world| world.contains(place));
                // A large map may take its time, so long as it keeps coming.
                if (is_on_map || greeting.tiles.len() < MAX_REMEMBERED)
                    && greeting.tiles.insert(place, amounts).is_none()
                    && !parts.is_empty()
                {
                    deadline = line.at + patience;
                }
            } else if greeting.lines.len() < MAX_REMEMBERED {
                let is_refusal = line.word(0) == "ko";
                missing.retain(|part| *part == "bct" || *part != line.word(0));
                greeting.lines.push(line);
                if is_refusal {
                    break;
                }
            }
            missing.retain(|part| *part != "bct" || !greeting.has("bct"));
        }
        Ok(greeting)
    }

    pub fn next(&mut self, deadline: Instant) -> Outcome<Option<Answer>> {
        while self.unread.is_empty() {
            let Some(line) = self.link.next(deadline)? else { return Ok(None) };
            self.unread = self.link.flaws.read_events(line).into();
        }
        Ok(self.unread.pop_front().inspect(|line| self.remember(line)))
    }

    fn remember(&mut self, line: &Answer) {
        match line.word(0) {
            "bct" => return,
            "enw" if self.nests.len() < MAX_REMEMBERED => {
                self.nests.extend(line.numbers(3).map(|[x, y]| (x, y)));
            }
            "pnw" | "ppo" if self.sightings.len() < MAX_REMEMBERED => {
                self.sightings.insert(line.word(1).trim_start_matches('#').into(), line.clone());
            }
            "edi" => self.has_seen_edi = true,
            "seg" => drop(self.victory.get_or_insert_with(|| line.clone())),
            "smg" => drop(self.remark.get_or_insert_with(|| line.clone())),
            _ => {}
        }
        if self.news.len() == MAX_NEWS {
            self.news.pop_front();
        }
        self.news.push_back(line.clone());
    }

    pub fn last_sighting(&self, id: &str) -> Option<&Answer> {
        self.sightings.get(id.trim_start_matches('#'))
    }

    /// Passes over events until a line is `wanted`.
    pub fn until(&mut self, expected: &str, wanted: impl Fn(&Answer) -> bool) -> Outcome<Answer> {
        let wait = self.link.clock.patience;
        self.within(wait, wanted)?.ok_or_else(|| self.link.silence(expected, wait))
    }

    fn within(
        &mut self,
        wait: Duration,
        wanted: impl Fn(&Answer) -> bool,
    ) -> Outcome<Option<Answer>> {
        let deadline = Instant::now() + wait;
        while let Some(line) = self.next(deadline)? {
            if wanted(&line) {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Reads all that the server has said so far, and gives it back to the last `catch_up`.
    pub fn read_news(&mut self) -> Outcome<&VecDeque<Answer>> {
        if let Some(Marker { request, answer }) = self.marker {
            self.link.write(&format!("{request}\n"), Purpose::Probe);
            self.until(answer, |line| line.word(0) == answer)?;
            self.news.pop_back();
        } else {
            let began = Instant::now();
            // Tiles are left out, since some servers send them without a pause.
            while self.within(LULL, |line| line.word(0) != "bct")?.is_some()
                && began.elapsed() < self.link.clock.patience
            {}
        }
        Ok(&self.news)
    }

    /// Reads and forgets all that the server has said so far.
    pub fn catch_up(&mut self) -> Outcome<()> {
        self.read_news()?;
        self.news.clear();
        Ok(())
    }

    /// Sends a request, and gives the first line that is `wanted` or that refuses it.
    pub fn request(
        &mut self,
        request: &str,
        purpose: Purpose,
        expected: &str,
        wanted: impl Fn(&Answer) -> bool,
    ) -> Outcome<Answer> {
        self.catch_up()?;
        self.link.send_as(request, purpose);
        let ends_it = |line: &Answer| wanted(line) || matches!(line.word(0), "suc" | "sbp" | "ko");
        let mut last = None;
        let deadline = Instant::now() + GRACE;
        while let Some(line) = self.next(deadline)? {
            if ends_it(&line) {
                return Ok(line);
            }
            last = Some(line).filter(|line| request.starts_with(line.word(0))).or(last);
        }
        // Requests are answered in order, so the marker shows quickly that this one was not.
        let Some(Marker { request: probe, answer }) = self.marker else {
            return self.until(expected, ends_it);
        };
        self.link.write(&format!("{probe}\n"), Purpose::Probe);
        let line = self.until(expected, |line| ends_it(line) || line.word(0) == answer)?;
        if line.word(0) == answer && !wanted(&line) {
            return Err(last.map_or(fault(request, expected, "no answer"), |it| it.fault(expected)));
        }
        self.until(answer, |line| line.word(0) == answer)?;
        Ok(line)
    }

    /// The answer that begins with the request's own words.
    pub fn ask(&mut self, request: &str, expected: &str) -> Outcome<Answer> {
        let pattern = format!("{request} ..");
        let answers = |line: &Answer| matches(line, &pattern);
        let line = self.request(request, Purpose::Test, expected, answers)?;
        line.require(answers(&line), expected).map(|_| line)
    }

    pub fn ask_tile(&mut self, (x, y): Place) -> Outcome<Amounts> {
        let layout = format!("bct {x} {y} and seven amounts");
        let answer = self.ask(&format!("bct {x} {y}"), &layout)?;
        answer.numbers(3).ok_or_else(|| answer.fault(layout))
    }

    pub fn ask_map(&mut self, world: World) -> Outcome<Map> {
        self.catch_up()?;
        self.link.send("mct");
        let (mut map, patience) = (Map::new(), self.link.clock.patience);
        let mut deadline = Instant::now() + patience;
        while (map.len() as i64) < world.tiles() {
            let Some(line) = self.next(deadline)? else {
                return Err(fault("mct", format!("{} different tiles", world.tiles()), map.len()));
            };
            if !matches!(line.word(0), "bct" | "suc" | "sbp") {
                continue;
            }
            let tile = read_tile(&line).filter(|(place, _)| world.contains(*place));
            let (place, amounts) = tile.ok_or_else(|| line.fault("bct X Y and seven amounts"))?;
            if map.insert(place, amounts).is_none() {
                deadline = line.at + patience;
            }
        }
        Ok(map)
    }

    /// The event since the last `catch_up` that fits `pattern`. With a marker, a missing one is
    /// told quickly.
    pub fn event(&mut self, cause: &str, pattern: &str) -> Outcome<Answer> {
        let fits = |line: &Answer| matches(line, pattern);
        let mut found = self.news.iter().find(|line| fits(line)).cloned();
        if found.is_none() {
            let wait = if self.marker.is_some() { GRACE } else { self.link.clock.patience };
            found = self.within(wait, fits)?;
        }
        if found.is_none() && !self.link.is_closed {
            found = self.read_news()?.iter().find(|line| fits(line)).cloned();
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
            let lines: Vec<_> = lines.map(|line| line.written.as_str()).collect();
            lines[lines.len().saturating_sub(SHOWN_LINES)..].join(" | ")
        };
        match (latest(&|word| word == keyword), latest(&|_| true)) {
            (alike, _) if !alike.is_empty() => alike,
            (_, others) if !others.is_empty() => format!("no {keyword}, only: {others}"),
            _ => format!("no {keyword}"),
        }
    }
}

fn read_tile(line: &Answer) -> Option<(Place, Amounts)> {
    let [x, y, amounts @ ..] = line.numbers::<9>(1).filter(|_| line.word(0) == "bct")?;
    Some(((x, y), amounts))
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
