//! Saved games and the player's records: what is written, and what the player is told of it.

mod autosave;
mod files;
mod folder;
mod folder_list;
#[cfg(not(target_arch = "wasm32"))]
mod mods;
mod progress;
mod released;
mod slots;

use karakale_content::Content;
use karakale_save::{Records, Run, SaveIndex, Slot, Summary};
use karakale_ui::{Choice, Notice, SavesView};
use tilecast_platform::store::{Failure, Store};

use self::autosave::{Autosave, Timestamp};
use self::files::SaveFiles;
pub(crate) use self::folder::{SaveFolder, plain_name};
use self::folder_list::FolderList;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::mods::folder_of_mod;
pub(crate) use self::released::sort_released;
use crate::{Mode, Session};

/// What waits for the disk, or the browser's storage, to answer.
#[derive(Default)]
pub(crate) struct Pending {
    /// A save that the player asked for.
    slot: Option<Slot>,
    /// Said once something else that the player asked for is stored.
    pub news: Option<&'static str>,
    /// Done once the game is saved.
    pub choice: Option<Choice>,
    /// The last failure, until a save succeeds. No other is shown unasked meanwhile.
    pub failure: String,
    /// A save has been written, and has not failed so far.
    pub has_save: bool,
}

impl Pending {
    /// A full disk fails every autosave, record and replay, and the player needs to hear it once.
    pub fn tell_of_failure(&mut self, message: String, was_asked: bool, notice: &mut Notice) {
        if was_asked || self.failure.is_empty() {
            eprintln!("{message}");
            *notice = Notice::problem(&message);
        }
        self.failure = message;
    }
}

/// What a failed write leaves for the game to do.
pub(crate) enum FollowUp {
    /// Another window has filled the slot, so the player may have to be asked first.
    SaveAgain(Slot),
    /// A change to the replays that the player asked for has been undone.
    RelistReplays,
}

/// The saves of one folder at a time. Until it is given a store it keeps them in memory.
pub struct SaveManager {
    pub index: SaveIndex,
    pub records: Records,
    pub(crate) files: SaveFiles,
    pub(crate) autosave: Autosave,
    pub(crate) pending: Pending,
    folders: FolderList,
    /// The world is as the player last saved or loaded it.
    is_saved_by_hand: bool,
    /// The last save made or loaded since this try at the level began.
    fallback: Option<Slot>,
}

impl SaveManager {
    pub fn view(&self) -> SavesView<'_> {
        let folders = &self.folders;
        SavesView {
            index: &self.index,
            records: &self.records,
            home: &folders.home_label,
            folders: &folders.labels,
            folder: folders.offered.iter().position(|it| it == self.files.folder()).unwrap_or(0),
            fallback: self.fallback,
        }
    }

    /// Call [`Self::open`] next.
    pub(crate) fn new() -> Self {
        Self {
            index: SaveIndex::default(),
            records: Records::default(),
            files: SaveFiles::new(),
            autosave: Autosave::default(),
            pending: Pending::default(),
            folders: FolderList::default(),
            is_saved_by_hand: false,
            fallback: None,
        }
    }

    /// Makes `home` the program's own folder, and reads it. Returns what could not be read.
    pub(crate) fn open(&mut self, store: Store, home: SaveFolder, mode: &Mode) -> Vec<String> {
        self.folders = FolderList::new(home.clone());
        let mistakes = self.read_folder(store, home, mode);
        mistakes.into_iter().chain(self.index.losses().map(|file| file.message.clone())).collect()
    }

    /// Returns any mistakes in its records.
    fn read_folder(&mut self, store: Store, folder: SaveFolder, mode: &Mode) -> Option<String> {
        self.index = SaveIndex::default();
        self.records = Records::default();
        self.files.open(store, folder);
        self.make_room(mode);
        self.files.scan(&mut self.index);
        self.read_records(mode.session.world.content())
    }

    /// Takes in any change to the file of records, and returns any mistakes in it.
    pub(crate) fn read_records(&mut self, content: &Content) -> Option<String> {
        self.files.read_records(&mut self.records, content)
    }

    /// Call when the mode's content has changed.
    pub(crate) fn make_room(&mut self, mode: &Mode) {
        self.files.make_room(mode.session.world.content(), mode.pack.as_deref().ok());
    }

    /// Goes to the home folder, or to its folder for games begun on `level`, unless a game is
    /// under way.
    pub(crate) fn go_home(&mut self, level: Option<&str>, mode: &Mode, notice: &mut Notice) {
        let home = &self.folders.home;
        if mode.run().is_none() && (level.is_some() || home != self.files.folder()) {
            let folder = level.map_or_else(|| home.clone(), |level| home.for_level(level));
            self.switch_to(folder, mode, notice);
        }
    }

    /// For "Load game". A game that is under way stays with its own folder.
    pub(crate) fn offer_folders(&mut self, mode: &Mode) {
        match mode.run() {
            Some(_) => self.folders.offer_none(),
            None => self.folders.offer_all(self.files.store(), self.files.folder()),
        }
    }

    /// Goes to a folder by its `place` among those offered.
    pub(crate) fn show_folder(&mut self, place: usize, mode: &Mode, notice: &mut Notice) {
        if let Some(folder) = self.folders.offered.get(place) {
            self.switch_to(folder.clone(), mode, notice);
        }
    }

    fn switch_to(&mut self, folder: SaveFolder, mode: &Mode, notice: &mut Notice) {
        if folder != *self.files.folder()
            && let Some(mistakes) = self.read_folder(self.files.store().clone(), folder, mode)
        {
            *notice = Notice::problem(mistakes);
        }
    }

    /// Makes the index what the store holds now.
    pub(crate) fn scan(&mut self) {
        let number = |index: &SaveIndex, slot: Option<Slot>| Some(index.get(slot?)?.number);
        let before = number(&self.index, self.fallback);
        self.files.scan(&mut self.index);
        if number(&self.index, self.fallback) != before {
            self.fallback = None;
        }
    }

    pub(crate) fn new_run_id(&self) -> u64 {
        Timestamp::now(&self.index).number
    }

    pub(crate) fn is_saved_by_hand(&self) -> bool {
        self.is_saved_by_hand
    }

    /// Whether loading this slot takes the game under way back within its level, and so gives up
    /// the play since. Before any other load, the game is autosaved and that save is kept.
    pub(crate) fn goes_back_to(&self, slot: Slot, mode: &Mode) -> bool {
        let is_same_level = |run: Run| {
            let save = self.index.get(slot).filter(|_| !slot.is_auto());
            save.is_some_and(|save| (save.run.id, save.run.seconds) == (run.id, run.seconds))
        };
        self.files.own_autosave() == Some(slot) || mode.run().is_some_and(is_same_level)
    }

    /// Call when a single-player world has changed by anything but a tick.
    pub(crate) fn note_jump(&mut self) {
        self.autosave = Autosave::default();
        self.fallback = None;
        self.note_play();
    }

    /// Call when the game has gone on from the save in `slot`.
    pub(crate) fn note_loaded(&mut self, slot: Slot, mode: &Mode) {
        self.autosave.is_up_to_date = true;
        self.is_saved_by_hand = true;
        self.fall_back_on(slot, &mode.session);
    }

    fn note_play(&mut self) {
        self.autosave.note_play(Timestamp::now(&self.index));
        self.is_saved_by_hand = false;
    }

    /// Call after each tick of a single-player game.
    pub(crate) fn after_tick(&mut self, mode: &Mode, notice: &mut Notice) {
        self.note_play();
        if self.autosave.count_tick(&mode.session.world) {
            self.write_autosave(mode, notice);
        }
    }

    /// Writes the records and the game's autosave, if there is a game and either has changed.
    pub(crate) fn write_autosave(&mut self, mode: &Mode, notice: &mut Notice) {
        let Some(run) = mode.run_to_save() else { return };
        self.autosave.restart_interval();
        let news = self.records.note(&mode.session.world);
        self.write_records(news, mode, notice);
        if let Some(time) = self.autosave.unsaved_play(run, &mode.session.world) {
            let slot = self.files.autosave_slot(&mut self.index);
            self.autosave.is_up_to_date = self.write(slot, run, time, mode, notice);
        }
    }

    /// Saves at the player's wish.
    pub(crate) fn save(&mut self, slot: Slot, mode: &Mode, notice: &mut Notice) {
        let Some(run) = mode.run_to_save() else {
            return *notice = Notice::news("The fallen cannot save.");
        };
        self.is_saved_by_hand = self.write(slot, run, Timestamp::now(&self.index), mode, notice);
        self.pending.slot = self.is_saved_by_hand.then_some(slot);
    }

    /// Returns whether the save is on its way to the disk.
    fn write(
        &mut self,
        slot: Slot,
        run: Run,
        time: Timestamp,
        mode: &Mode,
        notice: &mut Notice,
    ) -> bool {
        let pack = match &mode.pack {
            Ok(pack) => pack,
            Err(error) => {
                let message = format!("Cannot save: {error}.");
                self.pending.tell_of_failure(message, !slot.is_auto(), notice);
                return false;
            }
        };
        let Session { world, explored, .. } = &mode.session;
        let summary = Summary::of(world, run, time.number, time.seconds);
        self.files.write(slot, &summary, pack, world, explored.cells());
        self.pending.has_save = true;
        self.index.put(slot, summary);
        self.fall_back_on(slot, &mode.session);
        true
    }

    fn write_records(&mut self, news: bool, mode: &Mode, notice: &mut Notice) {
        if let Err(failure) = self.files.write_records(&mut self.records, news) {
            // The records are never asked for, so there is no follow-up.
            self.note_failure(failure, mode, notice);
        }
    }

    /// A save at a level's very start offers nothing that a restart does not.
    fn fall_back_on(&mut self, slot: Slot, session: &Session) {
        self.fallback = (session.world.scene().progress().ticks > 0).then_some(slot);
    }

    pub(crate) fn delete(&mut self, slot: Slot, notice: &mut Notice) {
        self.autosave.is_up_to_date &= self.files.own_autosave() != Some(slot);
        self.is_saved_by_hand = false;
        match self.files.delete(slot) {
            Ok(()) => self.pending.news = Some("The save is deleted."),
            Err(error) => *notice = Notice::problem(format_args!("Cannot delete it: {error}.")),
        }
        self.scan();
    }

    /// Tells the player what has been stored. Call when all writes have ended, and none has failed.
    pub(crate) fn note_success(&mut self, notice: &mut Notice) {
        self.files.confirm_autosave();
        if std::mem::take(&mut self.pending.has_save) {
            self.pending.failure.clear();
        }
        match (self.pending.slot.take(), self.pending.news.take()) {
            (Some(Slot::QUICK), _) => *notice = Notice::news("Quick save made."),
            (Some(slot), _) => *notice = Notice::news(format_args!("Saved in {slot}.")),
            (None, Some(news)) => *notice = Notice::news(news),
            (None, None) => {}
        }
    }

    /// Deals with a write that was refused, or that another window got in the way of.
    pub(crate) fn note_failure(
        &mut self,
        failure: Failure,
        mode: &Mode,
        notice: &mut Notice,
    ) -> Option<FollowUp> {
        let is_of_records = self.files.note_failure_of_records(&failure);
        let slot = self.files.slot_named(&failure.name);
        let is_own_autosave = slot.is_some() && slot == self.files.own_autosave();
        let asked_for = self.pending.slot.take_if(|asked| slot == Some(*asked));
        self.autosave.is_up_to_date &= !is_own_autosave;
        self.is_saved_by_hand &= asked_for.is_none();
        self.pending.has_save &= slot.is_none();
        self.fallback.take_if(|fallback| slot == Some(*fallback));
        self.scan();
        if failure.is_conflict() {
            match asked_for {
                None if is_own_autosave => {
                    self.files.continue_in(None);
                    self.write_autosave(mode, notice);
                }
                None if is_of_records => self.write_records(false, mode, notice),
                _ => {}
            }
            return asked_for.map(FollowUp::SaveAgain);
        }
        if is_own_autosave {
            self.files.doubt_autosave();
        }
        let was_asked =
            asked_for.is_some() || (!is_of_records && self.pending.news.take().is_some());
        let (path, cause) = (self.files.store().path(&failure.name), failure.error);
        let message =
            format!("Cannot write {}: {cause}. No save was replaced or removed.", path.display());
        self.pending.tell_of_failure(message, was_asked, notice);
        (slot.is_none() && was_asked).then_some(FollowUp::RelistReplays)
    }
}
