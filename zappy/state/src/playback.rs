//! Which moment is being watched, and how it moves.

use crate::archive::Target;
use crate::{Game, LineNumber, Micros, Session, micros};

/// Stepping passes over at most this many lines that show nothing.
const MAX_STEP_LINES: usize = 100_000;

#[derive(Debug)]
pub struct Playback {
    /// `None` while following the latest line.
    past: Option<Box<Game>>,
    time: Micros,
    paused: bool,
    speed: f32,
}

impl Default for Playback {
    fn default() -> Self {
        Self { past: None, time: 0, paused: false, speed: 1.0 }
    }
}

impl Playback {
    pub const SLOWEST: f32 = 1.0 / 512.0;
    pub const FASTEST: f32 = 64.0;

    pub fn game<'a>(&'a self, session: &'a Session) -> &'a Game {
        self.past.as_deref().unwrap_or(session.latest())
    }

    pub fn time(&self) -> Micros {
        self.time
    }

    /// Whether it follows the latest line.
    pub fn is_at_end(&self) -> bool {
        self.past.is_none()
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Recorded seconds for each second of watching the past.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Slowing a live game down leaves it behind.
    pub fn set_speed(&mut self, session: &Session, speed: f32) {
        self.speed = speed.clamp(Self::SLOWEST, Self::FASTEST);
        if self.speed < 1.0 {
            self.leave_end(session);
        }
    }

    pub fn set_paused(&mut self, session: &Session, paused: bool) {
        self.leave_end(session);
        self.paused = paused;
    }

    pub fn go_to_end(&mut self) {
        (self.past, self.paused) = (None, false);
    }

    fn leave_end(&mut self, session: &Session) -> &mut Game {
        self.past.get_or_insert_with(|| Box::new(session.latest().clone()))
    }

    /// Moves on by `elapsed` seconds of watching. `end` is the present, or the end of a file.
    pub fn advance(&mut self, session: &mut Session, elapsed: f32, end: Micros) {
        if !self.is_at_end() && !self.paused {
            let time = self.time + micros(elapsed * self.speed);
            if time < end { self.seek_time(session, time) } else { self.go_to_end() }
        }
        if self.is_at_end() {
            self.time = end;
            session.bring(Target::Line(session.latest().line()));
        }
    }

    pub fn seek_time(&mut self, session: &mut Session, time: Micros) {
        session.bring(Target::Time(time));
        self.seek_line(session, session.history().line_at(time));
        self.time = self.time.max(time);
    }

    /// Shows the moment just after `line`.
    pub fn seek_line(&mut self, session: &mut Session, line: LineNumber) {
        session.bring(Target::Line(line));
        let game = self.past.get_or_insert_default();
        session.history().seek(game, line);
        self.time = game.time();
    }

    /// Pauses on the next or the previous line that changes the picture, or refuses a command.
    pub fn step(&mut self, session: &mut Session, forwards: bool) {
        let line = self.game(session).line();
        session.bring(Target::Line(line));
        let history = session.history();
        let lines: Box<dyn Iterator<Item = LineNumber>> = if forwards {
            Box::new(line + 1..=history.last_line())
        } else {
            Box::new((history.oldest().line()..line).rev())
        };
        let mut target = line;
        for candidate in lines.take(MAX_STEP_LINES) {
            target = candidate;
            if history.entry(candidate).is_some_and(|entry| entry.topic.is_notable()) {
                break;
            }
        }
        self.show_line(session, target);
    }

    /// Pauses just after `line`.
    pub fn show_line(&mut self, session: &mut Session, line: LineNumber) {
        self.seek_line(session, line);
        self.paused = true;
    }

    /// The time at which to draw the game. Paused on a line, it is a little later than the line,
    /// so that a step has been taken and a gesture is under way.
    pub fn picture_time(&self, session: &Session) -> Micros {
        let game = self.game(session);
        let on_line = self.paused && self.time == game.time();
        self.time + if on_line { micros(0.2 / game.pace()) } else { 0 }
    }
}
