//! Giving the game a store, and waiting for it: a game is left only once it is saved.

use karakale_content::{Id, Level};
use karakale_ui::{Choice, Notice, Question};
use tilecast_platform::store::{Failure, Store};

use super::Game;
use crate::replays::files;
use crate::saves::{FollowUp, SaveFolder, sort_released};

/// On leaving, a write that another window gets in the way of is tried this many times.
const TRIES_ON_LEAVING: usize = 4;

impl Game {
    pub fn store(&self) -> &Store {
        self.saves.files.store()
    }

    /// Reads the campaign's saves and records in `store`, and keeps new ones there. Until this or
    /// [`Self::open_saves`] is called they are kept in memory.
    pub fn keep_files_in(&mut self, store: Store) {
        self.open_folder(store, SaveFolder::default());
    }

    /// Like [`Self::keep_files_in`], for the mod in a folder, or for games that begin on one level,
    /// or for both. First it sorts any saves from before these had folders of their own.
    pub fn open_saves(
        &mut self,
        store: Store,
        #[cfg(not(target_arch = "wasm32"))] mod_folder: Option<&std::path::Path>,
        level: Option<Id<Level>>,
    ) {
        let (sorted, content) = (sort_released(&store), &self.own.content);
        let (folder, remembered) = (SaveFolder::default(), std::io::Result::Ok(()));
        #[cfg(not(target_arch = "wasm32"))]
        let (folder, remembered) = mod_folder.map_or((folder, remembered), |path| {
            crate::saves::folder_of_mod(&store, path, &self.own.files, content)
        });
        let folder = match level {
            Some(level) => folder.for_level(content.levels.name(level)),
            None => folder,
        };
        match remembered.and(sorted) {
            Ok(0) => {}
            Ok(_) => self.warn(
                "Mods and single levels now keep their own saves. \"Load game\" lists them all.",
            ),
            Err(error) => {
                let path = store.path("");
                self.warn(&format!("Cannot sort the saves in {}: {error}.", path.display()));
            }
        }
        self.open_folder(store, folder);
    }

    fn open_folder(&mut self, store: Store, folder: SaveFolder) {
        for message in self.saves.open(store, folder, &self.mode) {
            self.warn(&message);
        }
    }

    /// Takes in the saves and progress that other windows have made. It allocates, so call it only
    /// while a menu is open.
    pub fn follow_other_windows(&mut self) {
        // A question is about the saves as they were, and a write has its own way of finding out.
        if self.menus.question.is_some() || self.saves.files.is_writing() {
            return;
        }
        self.follow_disk();
        self.saves.scan();
        if let Some(mistakes) = self.saves.read_records(&self.own.content) {
            self.notice = Notice::problem(mistakes);
        }
    }

    /// Saves a single-player game as it stands, and waits for the disk. Returns whether nothing
    /// has gone wrong so far: a browser answers later. Call it before the program ends.
    pub fn save_on_leaving(&mut self) -> bool {
        self.recorder.flush(&mut self.mode);
        self.autosave_and_wait()
    }

    pub(super) fn autosave_and_wait(&mut self) -> bool {
        self.saves.write_autosave(&self.mode, &mut self.notice);
        for _ in 0..TRIES_ON_LEAVING {
            self.saves.files.wait();
            self.follow_failures();
        }
        self.saves.autosave.is_up_to_date || self.mode.run_to_save().is_none()
    }

    /// Saves the game under way, which `choice` would leave. Returns whether it may be left now.
    /// If not, `choice` is made again once the save is stored, or the player has agreed to lose it.
    pub(super) fn save_before(&mut self, choice: Choice) -> bool {
        let was_kept = self.saves.autosave.is_up_to_date && !self.saves.pending.has_save;
        if !self.autosave_and_wait() {
            self.ask_to_leave_unsaved(choice);
            return false;
        }
        let must_wait =
            !was_kept && self.mode.run_to_save().is_some() && !self.store().is_settled();
        if must_wait {
            self.pause();
            self.saves.pending.choice = Some(choice);
        }
        !must_wait
    }

    fn ask_to_leave_unsaved(&mut self, choice: Choice) {
        let failure = &self.saves.pending.failure;
        let loss = format_args!("{failure} If you go on, your unsaved play is lost.");
        let question = Question::new("The game is not saved", loss, "Go on without saving", choice);
        self.notice = Notice::default();
        self.ask(question);
        self.menus.gives_up_game = true;
    }

    /// Once all writes have ended, tells the player how, and does what was waiting for them.
    pub(super) fn follow_disk(&mut self) {
        if self.saves.files.is_writing() || self.follow_failures() || !self.store().is_settled() {
            return;
        }
        self.saves.note_success(&mut self.notice);
        match self.saves.pending.choice.take() {
            Some(choice) if self.saves.autosave.is_up_to_date => self.choose(choice),
            Some(choice) => self.ask_to_leave_unsaved(choice),
            None => {}
        }
    }

    /// Returns whether there were any.
    fn follow_failures(&mut self) -> bool {
        // Dealing with one may cause another, which waits for the next call.
        let failures = Vec::from_iter(std::iter::from_fn(|| self.saves.files.take_failure()));
        let were_any = !failures.is_empty();
        failures.into_iter().for_each(|failure| self.note_failure(failure));
        were_any
    }

    /// Deals with a write that the disk or a browser's storage has refused.
    pub fn note_failure(&mut self, failure: Failure) {
        if let Some(message) = self.recorder.note_failure(&failure) {
            return self.tell_of_failure(message, false);
        }
        match self.saves.note_failure(failure, &self.mode, &mut self.notice) {
            Some(FollowUp::SaveAgain(slot)) => self.request(Choice::Save(slot)),
            Some(FollowUp::RelistReplays) => self.return_to_replays(),
            None => {}
        }
    }

    /// For a store that is known to be of no use before anything is written.
    pub fn warn_of_failure(&mut self, message: String) {
        self.warn(&message);
        self.saves.pending.failure = message;
    }

    pub(crate) fn tell_of_failure(&mut self, message: String, was_asked: bool) {
        self.saves.pending.tell_of_failure(message, was_asked, &mut self.notice);
    }

    /// From now on, games are recorded into the store that [`Self::keep_files_in`] was given.
    pub fn record_replays(&mut self) {
        self.recorder.start(self.saves.files.store(), &mut self.mode);
    }

    /// Call it before the program ends, so that the file is known to be whole.
    pub fn finish_recording(&mut self) {
        self.recorder.finish(&mut self.mode);
    }

    pub(super) fn follow_recording(&mut self) {
        while let Some(failure) = self.recorder.take_failure() {
            self.note_failure(failure);
        }
        self.recorder.follow(&mut self.mode, self.settings.record_replays);
    }

    pub(super) fn list_replays(&mut self) {
        self.follow_recording();
        self.recorder.flush(&mut self.mode);
        let known = std::mem::take(&mut self.replays);
        self.replays = files::list(self.saves.files.store(), known).unwrap_or_else(|error| {
            self.notice = Notice::problem(format_args!("Cannot list the replays: {error}."));
            Vec::new()
        });
    }
}
