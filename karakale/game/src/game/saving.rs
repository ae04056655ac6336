//! When a game is saved, and what the player is told of it.

use std::time::Duration;

use karakale_save::{Run, Slot, Summary};
use karakale_sim::{Enemy, EventKind, Outcome, TICKS_PER_SECOND};
use karakale_ui::{Choice, Notice, Question, Screen};
use tilecast_platform::SystemTime;
use tilecast_platform::store::Failure;

use super::Game;
use crate::Action;

/// The least play between two autosaves.
const AUTOSAVE_TICKS: u32 = 15 * TICKS_PER_SECOND;
/// An autosave waits until there has been no fighting for this long, so that it is no trap.
const CALM_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// On leaving, a write that another window gets in the way of is tried this many times.
const TRIES_ON_LEAVING: usize = 4;

/// When a save was made.
#[derive(Clone, Copy, Default)]
struct Timestamp {
    /// See [`Summary::number`].
    number: u64,
    seconds: u64,
}

/// How much of the game under way has been saved.
#[derive(Default)]
pub(super) struct Saving {
    ticks_unsaved: u32,
    ticks_calm: u32,
    /// When the world last changed. An autosave bears this time, so that closing a window that was
    /// left paused does not make its game the newest.
    played: Timestamp,
    /// The world needs no autosave: it has had one, it was loaded, or the player has given it up.
    pub is_kept: bool,
    /// The world is as the player last saved or loaded it.
    pub is_saved_by_hand: bool,
}

/// What waits for the disk, or the browser's storage, to answer.
#[derive(Default)]
pub(super) struct Awaited {
    /// A save that the player asked for.
    slot: Option<Slot>,
    /// Said once something else that the player asked for is stored.
    pub news: Option<&'static str>,
    /// Done once the game is saved.
    pub choice: Option<Choice>,
    /// The last failure, until a save succeeds. No other is shown unasked meanwhile.
    failure: String,
    /// A save has been written, and has not failed so far.
    has_save: bool,
}

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub(super) fn seconds_since_1970() -> u64 {
    now().as_secs()
}

impl Game {
    fn timestamp(&self) -> Timestamp {
        let now = now();
        let number = self.journal.shelf.next_number(now.as_micros() as u64);
        Timestamp { number, seconds: now.as_secs() }
    }

    pub(super) fn new_run_id(&self) -> u64 {
        self.timestamp().number
    }

    /// Call whenever a single-player world has changed.
    pub(super) fn note_play(&mut self) {
        self.saving.played = self.timestamp();
        self.saving.is_kept = false;
        self.saving.is_saved_by_hand = false;
    }

    /// Saves a single-player game as it stands, and waits for the disk. Returns whether nothing
    /// has gone wrong so far: a browser answers later. Call it before the program ends.
    pub fn save_on_leaving(&mut self) -> bool {
        self.flush_recording();
        self.autosave_and_wait()
    }

    pub(super) fn autosave_and_wait(&mut self) -> bool {
        self.autosave();
        for _ in 0..TRIES_ON_LEAVING {
            self.saves.wait();
            self.follow_failures();
        }
        self.saving.is_kept || self.run_to_save().is_none()
    }

    /// Saves the game under way, which `choice` would leave. Returns whether it may be left now.
    /// If not, `choice` is made again once the save is stored, or the player has agreed to lose it.
    pub(super) fn save_before(&mut self, choice: Choice) -> bool {
        let was_kept = self.saving.is_kept && !self.awaited.has_save;
        if !self.autosave_and_wait() {
            self.ask_to_leave_unsaved(choice);
            return false;
        }
        let must_wait = !was_kept && self.run_to_save().is_some() && !self.store().is_settled();
        if must_wait {
            self.pause();
            self.awaited.choice = Some(choice);
        }
        !must_wait
    }

    fn ask_to_leave_unsaved(&mut self, choice: Choice) {
        let loss =
            format_args!("{} If you go on, your unsaved play is lost.", self.awaited.failure);
        let question = Question::new("The game is not saved", loss, "Go on without saving", choice);
        self.notice = Notice::default();
        self.ask_to_give_up(question);
    }

    pub(super) fn follow_save_keys(&mut self) {
        let is_playing = self.journal.run.is_some();
        let [save, load] =
            [Action::QuickSave, Action::QuickLoad].map(|action| self.controls.shortcut(action));
        match self.screen {
            _ if self.question.is_some() => {}
            None | Some(Screen::Pause) if is_playing && save => {
                self.request(Choice::Save(Slot::QUICK));
            }
            None | Some(Screen::Pause | Screen::Death) if is_playing && load => {
                self.load(Slot::QUICK);
            }
            Some(Screen::Title) if load => self.load(Slot::QUICK),
            _ => {}
        }
    }

    /// Call after each tick of a single-player game.
    pub(super) fn autosave_if_calm(&mut self) {
        self.note_play();
        let (world, saving) = (&self.session.world, &mut self.saving);
        let is_fighting = world.scene().enemies().values().any(Enemy::is_engaged)
            || world.scene().projectiles().values().next().is_some()
            || world.events().iter().any(|it| matches!(it.kind, EventKind::PlayerHurt { .. }));
        saving.ticks_calm = if is_fighting { 0 } else { saving.ticks_calm.saturating_add(1) };
        saving.ticks_unsaved = saving.ticks_unsaved.saturating_add(1);
        if saving.ticks_unsaved >= AUTOSAVE_TICKS && saving.ticks_calm >= CALM_TICKS {
            self.autosave();
        }
    }

    pub(super) fn autosave(&mut self) {
        let Some(run) = self.run_to_save() else { return };
        self.saving.ticks_unsaved = 0;
        let news = self.journal.records.note(&self.session.world);
        self.write_records(news);
        // A game that was only looked at would clutter the list, and take "Continue".
        self.saving.is_kept |= run.seconds == 0 && self.session.world.scene().progress().ticks == 0;
        if !self.saving.is_kept {
            let slot = self.saves.autosave_slot(&mut self.journal.shelf);
            self.saving.is_kept = self.write_save(slot, run, self.saving.played);
        }
    }

    fn write_records(&mut self, news: bool) {
        if let Err(failure) = self.saves.write_records(&mut self.journal.records, news) {
            self.note_failure(failure);
        }
    }

    /// At the player's wish.
    pub(super) fn save(&mut self, slot: Slot) {
        let Some(run) = self.run_to_save() else {
            return self.notice = Notice::news("The fallen cannot save.");
        };
        self.saving.is_saved_by_hand = self.write_save(slot, run, self.timestamp());
        self.awaited.slot = self.saving.is_saved_by_hand.then_some(slot);
    }

    /// A save of a dead player would only take the place of a better one.
    pub(super) fn run_to_save(&self) -> Option<Run> {
        self.journal.run.filter(|_| self.session.world.outcome() != Outcome::Defeat)
    }

    fn write_save(&mut self, slot: Slot, run: Run, time: Timestamp) -> bool {
        let (world, explored) = (&self.session.world, self.session.renderer.explored().cells());
        let summary = Summary::of(world, run, time.number, time.seconds);
        if let Err(error) = self.saves.write(slot, &summary, world, explored) {
            self.tell_of_failure(format!("Cannot save: {error}."), !slot.is_auto());
            return false;
        }
        self.awaited.has_save = true;
        self.journal.shelf.put(slot, summary);
        self.fall_back_on(slot);
        true
    }

    /// A save at a level's very start offers nothing that a restart does not.
    pub(super) fn fall_back_on(&mut self, slot: Slot) {
        self.journal.fallback = (self.session.world.scene().progress().ticks > 0).then_some(slot);
    }

    /// Once all writes have ended, tells the player how, and does what was waiting for them.
    pub(super) fn follow_disk(&mut self) {
        if self.saves.is_writing() || self.follow_failures() || !self.store().is_settled() {
            return;
        }
        self.saves.confirm_autosave();
        if std::mem::take(&mut self.awaited.has_save) {
            self.awaited.failure.clear();
        }
        match (self.awaited.slot.take(), self.awaited.news.take()) {
            (Some(Slot::QUICK), _) => self.notice = Notice::news("Quick save made."),
            (Some(slot), _) => self.notice = Notice::news(format_args!("Saved in {slot}.")),
            (None, Some(news)) => self.notice = Notice::news(news),
            (None, None) => {}
        }
        match self.awaited.choice.take() {
            Some(choice) if self.saving.is_kept => self.choose(choice),
            Some(choice) => self.ask_to_leave_unsaved(choice),
            None => {}
        }
    }

    /// Returns whether there were any.
    fn follow_failures(&mut self) -> bool {
        // Dealing with one may cause another, which waits for the next call.
        let failures = Vec::from_iter(std::iter::from_fn(|| self.saves.take_failure()));
        let were_any = !failures.is_empty();
        failures.into_iter().for_each(|failure| self.note_failure(failure));
        were_any
    }

    /// Deals with a write that the disk or a browser's storage has refused.
    pub fn note_failure(&mut self, failure: Failure) {
        if let Some(message) = self.recording.as_mut().and_then(|it| it.note_failure(&failure)) {
            return self.tell_of_failure(message, false);
        }
        let is_of_records = self.saves.note_failure_of_records(&failure);
        let slot = self.saves.slot_named(&failure.name);
        let is_own_autosave = slot.is_some() && slot == self.saves.own_autosave();
        let asked_for = self.awaited.slot.take_if(|asked| slot == Some(*asked));
        self.saving.is_kept &= !is_own_autosave;
        self.saving.is_saved_by_hand &= asked_for.is_none();
        self.awaited.has_save &= slot.is_none();
        self.journal.fallback.take_if(|fallback| slot == Some(*fallback));
        self.scan_saves();
        if failure.is_conflict() {
            match asked_for {
                // The slot holds something else now, so the player may have to be asked.
                Some(slot) => self.request(Choice::Save(slot)),
                None if is_own_autosave => {
                    self.saves.continue_in(None);
                    self.autosave();
                }
                None if is_of_records => self.write_records(false),
                None => {}
            }
            return;
        }
        if is_own_autosave {
            self.saves.doubt_autosave();
        }
        let was_asked =
            asked_for.is_some() || (!is_of_records && self.awaited.news.take().is_some());
        let (path, cause) = (self.store().path(&failure.name), failure.error);
        let safe = "No save was replaced or removed.";
        self.tell_of_failure(
            format!("Cannot write {}: {cause}. {safe}", path.display()),
            was_asked,
        );
        if slot.is_none() && was_asked {
            self.relist_replays();
        }
    }

    /// For a store that is known to be of no use before anything is written.
    pub fn warn_of_failure(&mut self, message: String) {
        self.warn(&message);
        self.awaited.failure = message;
    }

    /// A full disk fails every autosave, record and replay, and the player needs to hear it once.
    pub(crate) fn tell_of_failure(&mut self, message: String, was_asked: bool) {
        if was_asked || self.awaited.failure.is_empty() {
            eprintln!("{message}");
            self.notice = Notice::problem(&message);
        }
        self.awaited.failure = message;
    }
}
