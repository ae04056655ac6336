//! Which file each slot has.

use std::collections::BTreeMap;
use std::fmt::Display;

use karakale_save::{MAX_BYTES, Save, SaveIndex, Slot, Summary, Unreadable};
use tilecast_platform::store::{Entry, Fingerprint, Store};

use super::SaveFolder;

/// This many new games can be begun between two scans with no allocation.
const SPARE_AUTOSAVES: usize = 3;

pub struct SlotFile {
    pub slot: Slot,
    /// Never that of a file that could not be read.
    pub name: String,
    /// `None` while the slot is empty.
    pub fingerprint: Option<Fingerprint>,
    /// The file's size and time when it was last read.
    stamp: Option<(u64, u64)>,
}

impl SlotFile {
    /// Returns what it held before.
    pub fn note_written(&mut self, fingerprint: Fingerprint) -> Option<Fingerprint> {
        self.stamp = None;
        self.fingerprint.replace(fingerprint)
    }
}

pub struct SlotFiles {
    folder: String,
    /// Every quick and manual slot, every autosave, and some empty ones.
    files: BTreeMap<Slot, SlotFile>,
    /// Files that looked whole but would not load, by name, each with its cause.
    refused: BTreeMap<String, String>,
}

impl SlotFiles {
    pub fn new(folder: &SaveFolder) -> Self {
        Self { folder: folder.saves(), files: BTreeMap::new(), refused: BTreeMap::new() }
    }

    pub fn get(&self, slot: Slot) -> Option<&SlotFile> {
        self.files.get(&slot)
    }

    pub fn get_mut(&mut self, slot: Slot) -> Option<&mut SlotFile> {
        self.files.get_mut(&slot)
    }

    pub fn slot_named(&self, name: &str) -> Option<Slot> {
        Slot::of_file(name.strip_prefix(&self.folder)?.strip_prefix('/')?)
    }

    pub fn free_autosave(&self) -> Option<Slot> {
        let mut empty = self.files.values().filter(|file| file.fingerprint.is_none());
        empty.find(|file| file.slot.is_auto()).map(|file| file.slot)
    }

    pub fn reserve(&self, store: &Store, bytes: usize) {
        let may_be_written = |file: &&SlotFile| !file.slot.is_auto() || file.fingerprint.is_none();
        self.files.values().filter(may_be_written).for_each(|it| store.reserve(&it.name, bytes));
    }

    pub fn refuse(&mut self, store: &Store, slot: Slot, cause: impl Display) -> String {
        let name = self.get(slot).map_or(&self.folder, |file| &file.name).clone();
        let message = blame(store, &name, &cause);
        self.refused.insert(name, cause.to_string());
        message
    }

    pub fn scan(&mut self, store: &Store, index: &mut SaveIndex) {
        let mut unreadable = Vec::new();
        let entries = store.list(&self.folder).unwrap_or_else(|error| {
            unreadable.push(Unreadable { slot: None, message: blame(store, &self.folder, error) });
            Vec::new()
        });
        let known: BTreeMap<Slot, &Summary> = index.saves().collect();
        let mut found: BTreeMap<Slot, (SlotFile, Summary)> = BTreeMap::new();
        for entry in &entries {
            let Some(slot) = self.slot_named(&entry.name) else { continue };
            match self.read(store, slot, entry, known.get(&slot).copied()) {
                Ok((_, summary))
                    if found.get(&slot).is_some_and(|it| it.1.number > summary.number) => {}
                Ok(save) => drop(found.insert(slot, save)),
                Err(cause) => {
                    let message = blame(store, &entry.name, cause);
                    unreadable.push(Unreadable { slot: Some(slot), message });
                }
            }
        }
        let saves = found.iter().map(|(slot, (_, summary))| (*slot, *summary)).collect();
        self.files = found.into_iter().map(|(slot, (file, _))| (slot, file)).collect();
        index.refill(saves, self.add_empty_slots(&entries));
        index.unreadable = unreadable;
    }

    /// `known` is what the slot was last thought to hold.
    fn read(
        &self,
        store: &Store,
        slot: Slot,
        Entry { name, bytes, modified }: &Entry,
        known: Option<&Summary>,
    ) -> anyhow::Result<(SlotFile, Summary)> {
        if let Some(cause) = self.refused.get(name) {
            anyhow::bail!("{cause}");
        }
        let stamp = Some((*bytes, *modified));
        let unchanged = self.get(slot).filter(|file| file.name == *name && file.stamp == stamp);
        let (fingerprint, summary) = match unchanged.zip(known) {
            Some((file, summary)) => (file.fingerprint, *summary),
            None => {
                let bytes = store.read(name, MAX_BYTES)?;
                (Some(Fingerprint::of(&bytes)), Save::read(&bytes)?.summary)
            }
        };
        Ok((SlotFile { slot, name: name.clone(), fingerprint, stamp }, summary))
    }

    /// Gives each a name that none of the `entries` has. Returns how many it added.
    fn add_empty_slots(&mut self, entries: &[Entry]) -> usize {
        let is_empty = |slot: &Slot| !self.files.contains_key(slot);
        let spare = (1..).map(Slot::Auto).filter(is_empty).take(SPARE_AUTOSAVES);
        let named = [Slot::QUICK].into_iter().chain(Slot::MANUAL).filter(is_empty);
        let empty: Vec<Slot> = named.chain(spare).collect();
        for &slot in &empty {
            let mut names = (1..).map(|it| format!("{}/{}", self.folder, slot.file_name(it)));
            let is_free =
                |name: &String| !entries.iter().any(|it| it.name.eq_ignore_ascii_case(name));
            let name = names.find(is_free).expect("the names never run out");
            self.files.insert(slot, SlotFile { slot, name, fingerprint: None, stamp: None });
        }
        empty.len()
    }
}

fn blame(store: &Store, name: &str, cause: impl Display) -> String {
    format!("Cannot read {}: {cause}. It is left as it is.", store.path(name).display())
}
