//! The files of saved games and of the player's progress.

use std::fmt::Display;
use std::io;

use karakale_content::{Content, Pack};
use karakale_save::{MAX_BYTES, Moment, Records, SaveIndex, Slot, Summary, largest_save};
use karakale_sim::World;
use karakale_stored::State;
use tilecast_platform::store::{BackgroundWriter, Failure, Fingerprint, Store};

use super::folder::SaveFolder;
use super::progress::ProgressFile;
use super::slots::SlotFiles;

/// A level's start, its end and a quick save can all be waiting for the disk.
const WAITING_SAVES: usize = 3;

/// The autosave that the game under way goes on in. Another window may have loaded it too, so it
/// is written only while it still holds what this one left there.
#[derive(Clone, Copy)]
struct OwnAutosave {
    slot: Slot,
    /// What was last written, perhaps not yet to the disk.
    written: Option<Fingerprint>,
    /// What is known to have reached the disk.
    confirmed: Option<Fingerprint>,
}

pub(crate) struct SaveFiles {
    store: Store,
    writer: BackgroundWriter,
    folder: SaveFolder,
    slots: SlotFiles,
    progress: ProgressFile,
    own_slot: Option<OwnAutosave>,
    /// A world on its way to `buffer`.
    state: State,
    buffer: Vec<u8>,
}

impl SaveFiles {
    /// In memory. Call [`Self::open`] next.
    pub fn new() -> Self {
        let (store, folder) = (Store::memory(), SaveFolder::default());
        Self {
            writer: BackgroundWriter::new(store.clone(), 0),
            store,
            slots: SlotFiles::new(&folder),
            progress: ProgressFile::new(&folder),
            folder,
            own_slot: None,
            state: State::default(),
            buffer: Vec::new(),
        }
    }

    /// Call [`Self::make_room`] and [`Self::scan`] next.
    pub fn open(&mut self, store: Store, folder: SaveFolder) {
        self.store = store;
        self.slots = SlotFiles::new(&folder);
        self.progress = ProgressFile::new(&folder);
        self.folder = folder;
        self.own_slot = None;
        // So that the writer is made anew, for this store.
        self.buffer = Vec::new();
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn folder(&self) -> &SaveFolder {
        &self.folder
    }

    /// Reserves buffers, so that no save of this content allocates.
    pub fn make_room(&mut self, content: &Content, pack: Option<&Pack>) {
        let room = pack.map_or(0, |pack| largest_save(content, pack));
        self.state = State::reserve(content);
        if room >= self.buffer.capacity() {
            self.buffer = Vec::with_capacity(room + 1);
            self.writer = BackgroundWriter::new(self.store.clone(), WAITING_SAVES * room);
        }
        self.slots.reserve(&self.store, room);
    }

    /// Makes `index` what the store holds now. Only files that have changed are read.
    pub fn scan(&mut self, index: &mut SaveIndex) {
        self.writer.wait();
        self.slots.scan(&self.store, index);
        self.slots.reserve(&self.store, self.buffer.capacity());
    }

    pub fn read(&self, slot: Slot) -> io::Result<Vec<u8>> {
        self.writer.wait();
        self.store.read(self.name_of(slot)?, MAX_BYTES)
    }

    pub fn delete(&mut self, slot: Slot) -> io::Result<()> {
        self.writer.wait();
        self.store.remove(self.name_of(slot)?)?;
        self.own_slot.take_if(|own| own.slot == slot);
        Ok(())
    }

    fn name_of(&self, slot: Slot) -> io::Result<&str> {
        Ok(&self.slots.get(slot).ok_or(io::ErrorKind::NotFound)?.name)
    }

    pub fn slot_named(&self, name: &str) -> Option<Slot> {
        self.slots.slot_named(name)
    }

    /// Keeps the next [`Self::scan`] from offering this slot's file, and says why.
    pub fn refuse(&mut self, slot: Slot, cause: impl Display) -> String {
        self.slots.refuse(&self.store, slot, cause)
    }

    /// The autosave that the game under way has, if it has one yet.
    pub fn own_autosave(&self) -> Option<Slot> {
        self.own_slot.map(|own| own.slot)
    }

    /// Autosaves go on in this slot, as it was last scanned. With `None` the next takes a new one.
    pub fn continue_in(&mut self, slot: Option<Slot>) {
        self.own_slot = slot.and_then(|slot| self.slots.get(slot)).map(|file| OwnAutosave {
            slot: file.slot,
            written: file.fingerprint,
            confirmed: file.fingerprint,
        });
    }

    /// Where the next autosave goes.
    pub fn autosave_slot(&mut self, index: &mut SaveIndex) -> Slot {
        if let Some(slot) = self.own_autosave().filter(|slot| self.slots.get(*slot).is_some()) {
            return slot;
        }
        if self.slots.free_autosave().is_none() {
            self.scan(index);
        }
        let slot = self.slots.free_autosave().expect("a scan leaves some");
        self.continue_in(Some(slot));
        slot
    }

    /// Returns at once. [`Self::take_failure`] tells if the disk then refuses, or if another window
    /// has changed the slot since it was scanned.
    pub fn write(
        &mut self,
        slot: Slot,
        summary: &Summary,
        pack: &Pack,
        world: &World,
        explored: &[bool],
    ) {
        self.state.capture(world);
        Moment { summary, pack, state: &self.state, explored }.write(&mut self.buffer);
        let file = self.slots.get_mut(slot).expect("only slots that a scan has found are offered");
        let fingerprint = Fingerprint::of(&self.buffer);
        let mut expected = file.note_written(fingerprint);
        if let Some(own) = self.own_slot.as_mut().filter(|own| own.slot == slot) {
            expected = own.written.replace(fingerprint);
        }
        self.writer.replace(&file.name, expected, &self.buffer);
    }

    pub fn is_writing(&self) -> bool {
        !self.writer.is_idle()
    }

    pub fn wait(&self) {
        self.writer.wait();
    }

    pub fn take_failure(&self) -> Option<Failure> {
        self.writer.take_failure()
    }

    /// Call when all writes have ended, and each failure has been dealt with.
    pub fn confirm_autosave(&mut self) {
        if let Some(own) = &mut self.own_slot {
            own.confirmed = own.written;
        }
    }

    /// Call when a write of the autosave has failed.
    pub fn doubt_autosave(&mut self) {
        if let Some(own) = &mut self.own_slot {
            own.written = own.confirmed;
        }
    }

    /// Adds what the file holds to `records`, if it has changed. Returns any mistakes in it.
    pub fn read_records(&mut self, records: &mut Records, content: &Content) -> Option<String> {
        self.writer.wait();
        records.make_room(content);
        self.progress.read(&self.store, records)
    }

    /// Writes `records` if they are `news`, or if their last write failed.
    pub fn write_records(&mut self, records: &mut Records, news: bool) -> Result<(), Failure> {
        self.progress.write(&self.store, &self.writer, records, news, &mut self.buffer)
    }

    /// Whether it was of the records, which the next [`Self::write_records`] then writes again.
    pub fn note_failure_of_records(&mut self, failure: &Failure) -> bool {
        self.progress.note_failure(failure)
    }
}
