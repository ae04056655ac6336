//! When a game is saved, and how a save becomes the game.

use anyhow::Result;
use karakale_client::Download;
use karakale_save::{Run, Save, Slot, Summary};
use karakale_sim::{Enemy, EventKind, Outcome, TICKS_PER_SECOND};
use karakale_ui::{Notice, Screen};
use tilecast_platform::SystemTime;
use tilecast_platform::store::Store;

use super::Game;
use crate::Action;

/// The least play between two autosaves.
const AUTOSAVE_TICKS: u32 = 15 * TICKS_PER_SECOND;
/// An autosave waits until there has been no fighting for this long, so that it is no trap.
const CALM_TICKS: u32 = 3 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct Saving {
    ticks_unsaved: u32,
    ticks_calm: u32,
    /// The hash of the state that was last autosaved or loaded.
    kept_state: Option<u64>,
    /// To be announced once it is on the disk.
    asked_for: Option<Slot>,
    /// The player has been told that leaving now would lose something.
    was_warned: bool,
}

pub(super) fn seconds_since_1970() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}

impl Game {
    /// Reads the saves and records in `store`, and keeps new ones there. Until this is called
    /// they are kept in memory.
    pub fn keep_files_in(&mut self, store: Store) {
        let content = self.session.world.content();
        self.journal.shelf = self.saves.open(store, content);
        let (records, warning) = self.saves.read_records(content);
        self.journal.records = records;
        let losses = self.journal.shelf.losses().map(|file| &file.message);
        for message in warning.iter().chain(losses) {
            eprintln!("{message}");
            self.warning = format!("{} {message}", self.warning).trim_start().to_owned();
        }
    }

    pub fn store(&self) -> &Store {
        self.saves.store()
    }

    /// Saves a single-player game as it stands, and waits for the disk. Returns whether that went
    /// well. Call it before the program ends.
    pub fn save_on_leaving(&mut self) -> bool {
        self.step_aside_for_other_programs();
        let was_taken = self.autosave();
        self.flush_recording();
        self.saves.wait();
        self.follow_disk() && was_taken
    }

    /// If another window has gone on from this game's autosave, this becomes a game of its own.
    fn step_aside_for_other_programs(&mut self) {
        self.saves.wait();
        self.follow_disk();
        let Some(run) = &mut self.journal.run else { return };
        let shelf = &mut self.journal.shelf;
        let known = shelf.autosave_of(run.id).copied();
        self.saves.scan().replace(shelf);
        if run.id != Run::TRIAL && shelf.autosave_of(run.id).is_some_and(|it| Some(*it) != known) {
            run.id = shelf.next_number();
        }
    }

    /// Like [`Self::save_on_leaving`], but a player who has been told of a failure may leave.
    pub(super) fn may_leave(&mut self) -> bool {
        if self.save_on_leaving() || std::mem::replace(&mut self.saving.was_warned, true) {
            return true;
        }
        let failure = self.notice.text();
        self.notice = Notice::problem(format_args!("{failure} Quit again to leave unsaved."));
        false
    }

    pub(super) fn follow_save_keys(&mut self) {
        let is_playing = self.journal.run.is_some();
        let [save, load] =
            [Action::QuickSave, Action::QuickLoad].map(|action| self.controls.shortcut(action));
        match self.screen {
            _ if self.question.is_some() => {}
            None | Some(Screen::Pause) if is_playing && save => self.save(Slot::QUICK),
            None | Some(Screen::Pause | Screen::Death) if is_playing && load => self.quick_load(),
            Some(Screen::Title) if load => self.quick_load(),
            _ => {}
        }
    }

    fn quick_load(&mut self) {
        match self.journal.shelf.get(Slot::QUICK) {
            Some(_) => self.load(Slot::QUICK),
            None => self.notice = Notice::news("There is no quick save yet."),
        }
    }

    /// Call after each tick of a single-player game.
    pub(super) fn autosave_if_calm(&mut self) {
        let (world, saving) = (&self.session.world, &mut self.saving);
        let is_fighting = world.scene().enemies().values().any(Enemy::is_engaged)
            || world.scene().projectiles().values().next().is_some()
            || world.events().iter().any(|it| matches!(it.kind, EventKind::PlayerHurt { .. }));
        saving.ticks_calm = if is_fighting { 0 } else { saving.ticks_calm.saturating_add(1) };
        saving.was_warned = false;
        saving.ticks_unsaved = saving.ticks_unsaved.saturating_add(1);
        if saving.ticks_unsaved >= AUTOSAVE_TICKS && saving.ticks_calm >= CALM_TICKS {
            self.autosave();
        }
    }

    /// Returns `false` if there was a game to save, and it could not be.
    pub(super) fn autosave(&mut self) -> bool {
        let Some(run) = self.run_to_save() else { return true };
        self.saving.ticks_unsaved = 0;
        if run.id != Run::TRIAL && self.journal.records.note(&self.session.world) {
            self.saves.write_records(&self.journal.records);
        }
        let (world, shelf) = (&self.session.world, &self.journal.shelf);
        let (slot, state) = (shelf.autosave_for(run.id), self.saves.state_hash(world));
        let is_unplayed = run.seconds == 0 && world.scene().progress().ticks == 0;
        let pushes_out = shelf.get(slot).is_some_and(|other| other.run.id != run.id);
        if self.saving.kept_state == Some(state) || (is_unplayed && pushes_out) {
            return true;
        }
        self.saving.kept_state = self.write_save(slot, run).then_some(state);
        self.saving.kept_state.is_some()
    }

    /// At the player's wish.
    pub(super) fn save(&mut self, slot: Slot) {
        match self.run_to_save() {
            Some(run) => self.saving.asked_for = self.write_save(slot, run).then_some(slot),
            None => self.notice = Notice::news("The fallen cannot save."),
        }
    }

    /// A save of a dead player would only take the place of a better one.
    fn run_to_save(&self) -> Option<Run> {
        self.journal.run.filter(|_| self.session.world.outcome() != Outcome::Defeat)
    }

    fn write_save(&mut self, slot: Slot, run: Run) -> bool {
        let (world, explored) = (&self.session.world, self.session.renderer.explored().cells());
        let summary =
            Summary::of(world, run, self.journal.shelf.next_number(), seconds_since_1970());
        if let Err(error) = self.saves.write(slot, &summary, world, explored) {
            self.notice = Notice::problem(format_args!("Cannot save: {error}."));
            return false;
        }
        self.journal.shelf.put(slot, summary);
        self.fall_back_on(slot);
        true
    }

    /// A save at a level's very start offers nothing that a restart does not.
    fn fall_back_on(&mut self, slot: Slot) {
        self.journal.fallback = (self.session.world.scene().progress().ticks > 0).then_some(slot);
    }

    /// Tells the player how the writes so far have ended. Returns `false` if one has failed.
    pub(super) fn follow_disk(&mut self) -> bool {
        if self.saves.is_writing() {
            return true;
        }
        let asked_for = self.saving.asked_for.take();
        let Some(failure) = self.saves.take_failure() else {
            match asked_for {
                Some(Slot::QUICK) => self.notice = Notice::news("Quick save made."),
                Some(slot) => self.notice = Notice::news(format_args!("Saved in {slot}.")),
                None => {}
            }
            return true;
        };
        self.report(&failure);
        false
    }

    /// Also reads again what the files hold, since it is not what was thought.
    fn report(&mut self, problem: &str) {
        eprintln!("{problem}");
        self.notice = Notice::problem(problem);
        self.saves.scan().replace(&mut self.journal.shelf);
        (self.journal.fallback, self.saving.kept_state) = (None, None);
    }

    /// If it fails, the game goes on as it was.
    pub(super) fn load(&mut self, slot: Slot) {
        self.saves.wait();
        if self.follow_disk()
            && let Err(cause) = self.try_to_load(slot)
        {
            let problem = self.saves.refuse(slot, cause);
            self.report(&problem);
        }
    }

    fn try_to_load(&mut self, slot: Slot) -> Result<()> {
        let bytes = self.saves.read(slot)?;
        let save = Save::read(&bytes)?;
        let (world, files) = if self.saves.is_own(save.content_hash) {
            (save.world(self.own_world().shared_content())?, None)
        } else {
            let (bare, content) = save.content()?;
            let Download { files, content } = Download::new(&bare, content, &self.files);
            (save.world(content.into())?, Some(files))
        };
        let run = self.journal.shelf.run_resumed_from(&save.summary);
        // Another game's progress must outlast this one's loading.
        if self.journal.run.is_some_and(|other| other.id != run.id) {
            self.autosave();
        }
        self.saves.use_other_files(files.as_ref());
        self.saves.make_room(world.content());
        self.notice = Notice::default();
        match files {
            Some(files) => {
                self.use_other_content(files, world);
                self.notice =
                    Notice::news("This save plays on with the level and rules it was made with.");
            }
            None => {
                self.use_own_content();
                self.session.world = world;
            }
        }
        self.session.forget_level();
        let level = self.session.world.level();
        self.session.renderer.explored_mut().recall(level, save.explored());
        self.journal.run = Some(run);
        self.world_jumped();
        self.saving.kept_state = Some(self.saves.state_hash(&self.session.world));
        self.fall_back_on(slot);
        match self.journal.fallback {
            Some(_) => self.show(None),
            None => self.introduce_level(),
        }
        Ok(())
    }
}
