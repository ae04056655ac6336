//! Which saves the player sees, and how a save becomes the game.

use anyhow::Result;
use karakale_client::Download;
use karakale_content::{Difficulty, Files, Id, Level};
use karakale_save::{Records, Run, Save, Shelf, Slot};
use karakale_sim::World;
use karakale_ui::{Choice, Notice};
use tilecast_platform::store::Store;

use super::Game;
use crate::saves::{SaveFolder, sort_released};

/// The folders of saves that a program deals with.
#[derive(Default)]
pub(super) struct SaveFolders {
    /// That of the content and level that the program was started with.
    home: SaveFolder,
    /// Those that "Load game" offers.
    offered: Vec<SaveFolder>,
}

/// A save's world, and its content if that is not the player's own.
pub(super) type Restored = (World, Option<Files>);

impl Game {
    /// Reads the campaign's saves and records in `store`, and keeps new ones there. Until this or
    /// [`Self::open_saves`] is called they are kept in memory.
    pub fn keep_files_in(&mut self, store: Store) {
        self.settle_in(store, SaveFolder::default());
    }

    /// Like [`Self::keep_files_in`], for the mod in a folder, or for games that begin on one level,
    /// or for both. First it sorts any saves from before these had folders of their own.
    pub fn open_saves(
        &mut self,
        store: Store,
        #[cfg(not(target_arch = "wasm32"))] mod_folder: Option<&std::path::Path>,
        level: Option<Id<Level>>,
    ) {
        let (sorted, content) = (sort_released(&store), self.session.world.content());
        let (folder, remembered) = (SaveFolder::default(), std::io::Result::Ok(()));
        #[cfg(not(target_arch = "wasm32"))]
        let (folder, remembered) = mod_folder.map_or((folder, remembered), |path| {
            crate::saves::folder_of_mod(&store, path, &self.files, content)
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
        self.settle_in(store, folder);
    }

    fn settle_in(&mut self, store: Store, folder: SaveFolder) {
        let is_campaign = folder == SaveFolder::default();
        self.journal.home = if is_campaign { String::new() } else { folder.to_string() };
        self.save_folders.home = folder.clone();
        let mistakes = self.use_save_folder(store, folder);
        let losses = self.journal.shelf.losses().map(|file| file.message.clone());
        for message in Vec::from_iter(mistakes.into_iter().chain(losses)) {
            self.warn(&message);
        }
    }

    /// Adds to what the title screen says.
    pub(crate) fn warn(&mut self, message: &str) {
        eprintln!("{message}");
        self.warning = format!("{} {message}", self.warning).trim_start().to_owned();
    }

    /// Returns any mistakes in its records.
    fn use_save_folder(&mut self, store: Store, folder: SaveFolder) -> Option<String> {
        let content = self.session.world.content();
        self.journal.shelf = Shelf::default();
        self.journal.records = Records::default();
        self.saves.open(store, folder, content);
        self.saves.scan(&mut self.journal.shelf);
        self.saves.read_records(&mut self.journal.records, content)
    }

    /// Call only while no game is under way.
    fn switch_to(&mut self, folder: SaveFolder) {
        if folder != *self.saves.folder()
            && let Some(mistakes) = self.use_save_folder(self.store().clone(), folder)
        {
            self.notice = Notice::problem(mistakes);
        }
    }

    pub(super) fn return_to_home_folder(&mut self) {
        if self.journal.run.is_none() && self.save_folders.home != *self.saves.folder() {
            self.switch_to(self.save_folders.home.clone());
        }
    }

    /// For "Load game". A game that is under way stays with its own folder.
    pub(super) fn offer_save_folders(&mut self) {
        self.journal.folders.clear();
        if self.journal.run.is_some() {
            return;
        }
        let mut offered = SaveFolder::all_in(self.store());
        for needed in [self.saves.folder(), &self.save_folders.home] {
            if !offered.contains(needed) {
                offered.insert(0, needed.clone());
            }
        }
        self.journal.folders.extend(offered.iter().map(SaveFolder::to_string));
        self.journal.folder = offered.iter().position(|it| it == self.saves.folder()).unwrap_or(0);
        self.save_folders.offered = offered;
    }

    /// By its place among those offered.
    pub(super) fn show_save_folder(&mut self, index: usize) {
        if let Some(folder) = self.save_folders.offered.get(index) {
            self.switch_to(folder.clone());
            self.journal.folder = index;
            self.journal.page = 0;
        }
    }

    pub fn store(&self) -> &Store {
        self.saves.store()
    }

    /// Takes in the saves and progress that other windows have made. It allocates, so call it only
    /// while a menu is open.
    pub fn follow_other_windows(&mut self) {
        // A question is about the saves as they were, and a write has its own way of finding out.
        if self.question.is_some() || self.saves.is_writing() {
            return;
        }
        self.follow_disk();
        self.scan_saves();
        let content = self.set_aside.as_ref().map_or(&self.session.world, |it| &it.0).content();
        if let Some(mistakes) = self.saves.read_records(&mut self.journal.records, content) {
            self.notice = Notice::problem(mistakes);
        }
    }

    pub(super) fn scan_saves(&mut self) {
        let journal = &mut self.journal;
        let fallback = |shelf: &Shelf, slot: Option<Slot>| Some(shelf.get(slot?)?.number);
        let before = fallback(&journal.shelf, journal.fallback);
        self.saves.scan(&mut journal.shelf);
        if fallback(&journal.shelf, journal.fallback) != before {
            journal.fallback = None;
        }
    }

    pub(super) fn continue_newest(&mut self) {
        self.scan_saves();
        if let Some((slot, _)) = self.journal.shelf.newest() {
            self.load(slot);
        }
    }

    /// For a link to a level: goes on with the game that was last begun by it, unless that is won.
    pub fn continue_or_begin(&mut self, level: Id<Level>, difficulty: Id<Difficulty>) {
        self.leave_campaign();
        let content = self.session.world.content();
        let label = content.config.difficulties[difficulty].label.clone();
        self.switch_to(self.save_folders.home.for_level(content.levels.name(level)));
        let last = self.journal.shelf.saves().find(|(_, save)| *save.difficulty == *label);
        if let Some((slot, _)) = last.filter(|(_, save)| !save.is_won) {
            self.load(slot);
        }
        if self.journal.run.is_none() {
            self.begin_run(level, difficulty);
            self.show(None);
        }
    }

    /// Whether loading this slot takes the game under way back within its level, and so gives up
    /// the play since. Before any other load, the game is autosaved and that save is kept.
    pub(super) fn goes_back_to(&self, slot: Slot) -> bool {
        let is_same_level = |run: Run| {
            let save = self.journal.shelf.get(slot).filter(|_| !slot.is_auto());
            save.is_some_and(|save| (save.run.id, save.run.seconds) == (run.id, run.seconds))
        };
        self.saves.own_autosave() == Some(slot) || self.journal.run.is_some_and(is_same_level)
    }

    /// If it fails, the game goes on as it was.
    pub(super) fn load(&mut self, slot: Slot) {
        self.saves.wait();
        self.follow_disk();
        self.scan_saves();
        if self.journal.shelf.get(slot).is_none() {
            return self.notice = Notice::news(match slot {
                Slot::Quick => "There is no quick save yet.",
                _ => "That save is no longer there.",
            });
        }
        let goes_back = self.goes_back_to(slot);
        if (goes_back || self.save_before(Choice::Load(slot)))
            && let Err(cause) = self.try_to_load(slot, goes_back)
        {
            let problem = self.saves.refuse(slot, cause);
            eprintln!("{problem}");
            self.notice = Notice::problem(problem);
            self.scan_saves();
        }
    }

    fn try_to_load(&mut self, slot: Slot, goes_back: bool) -> Result<()> {
        let bytes = self.saves.read(slot)?;
        let save = Save::read(&bytes)?;
        let restored = self.restore(&save)?;
        if slot.is_auto() {
            self.saves.continue_in(Some(slot));
        } else if !goes_back {
            self.saves.continue_in(self.journal.shelf.autosave_behind(&save.summary));
        }
        self.resume(restored, &save, save.summary.run);
        self.saving.is_kept = true;
        self.saving.is_saved_by_hand = true;
        self.fall_back_on(slot);
        Ok(())
    }

    pub(super) fn restore(&self, save: &Save) -> Result<Restored> {
        if self.saves.is_own(save.content_hash) {
            return Ok((save.world(self.own_world().shared_content())?, None));
        }
        let (bare, content) = save.content()?;
        let Download { files, content } = Download::new(&bare, content, &self.files);
        Ok((save.world(content.into())?, Some(files)))
    }

    pub(super) fn resume(&mut self, (world, files): Restored, save: &Save, run: Run) {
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
        match self.session.world.scene().progress().ticks {
            0 => self.introduce_level(),
            _ => self.show(None),
        }
    }

    pub(super) fn delete_save(&mut self, slot: Slot) {
        self.saving.is_kept &= self.saves.own_autosave() != Some(slot);
        self.saving.is_saved_by_hand = false;
        match self.saves.delete(slot) {
            Ok(()) => self.awaited.news = Some("The save is deleted."),
            Err(error) => self.notice = Notice::problem(format_args!("Cannot delete it: {error}.")),
        }
        self.scan_saves();
    }
}
