//! The files of saved games and of the player's records.

use std::fmt::Display;
use std::io;
use std::sync::Arc;

use karakale_content::{Content, Files};
use karakale_net::{Pack, PackError};
use karakale_save::{
    MAX_BYTES, Moment, Records, Save, Shelf, Slot, Summary, Unreadable, largest_save,
};
use karakale_sim::World;
use karakale_stored::{State, Value};
use tilecast_platform::store::{Failure, Scribe, Store};

const FOLDER: &str = "saves";
const RECORDS: &str = "progress.json";
const MAX_RECORDS_BYTES: usize = 4 << 20;
/// What one level takes in [`RECORDS`], beside its name.
const RECORD_BYTES: usize = 128;
/// A level's start, its end and a quick save can all be waiting for the disk.
const WAITING_SAVES: usize = 3;

pub(crate) struct Saves {
    store: Store,
    scribe: Scribe,
    /// Each slot's file. It is never one that could not be read.
    names: [String; Slot::COUNT],
    /// Files that looked whole but would not load, each with its cause.
    refused: Vec<(String, String)>,
    own: Result<Arc<Pack>, PackError>,
    /// While the game goes on with a save's content.
    other: Option<Result<Arc<Pack>, PackError>>,
    /// A world on its way to `buffer`.
    state: State,
    buffer: Vec<u8>,
}

impl Saves {
    /// In memory. Call [`Self::open`] next.
    pub fn new(files: &Files) -> Self {
        let store = Store::memory();
        Self {
            scribe: Scribe::new(store.clone(), 0),
            store,
            names: Default::default(),
            refused: Vec::new(),
            own: Pack::new(files).map(Arc::new),
            other: None,
            state: State::default(),
            buffer: Vec::new(),
        }
    }

    pub fn open(&mut self, store: Store, content: &Content) -> Shelf {
        (self.store, self.buffer) = (store, Vec::new());
        self.refused.clear();
        let shelf = self.scan();
        self.make_room(content);
        shelf
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Of the content that is being played. `None` if that is too large to pack.
    pub fn pack(&self) -> Option<&Arc<Pack>> {
        self.other.as_ref().unwrap_or(&self.own).as_ref().ok()
    }

    pub fn is_own(&self, content_hash: u64) -> bool {
        self.own.as_ref().is_ok_and(|pack| pack.hash() == content_hash)
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn use_own_files(&mut self, files: &Files) {
        (self.own, self.other) = (Pack::new(files).map(Arc::new), None);
    }

    /// `None` goes back to the player's own.
    pub fn use_other_files(&mut self, files: Option<&Files>) {
        self.other = files.map(|files| Pack::new(files).map(Arc::new));
    }

    /// So that no save of this content allocates.
    pub fn make_room(&mut self, content: &Content) {
        let room = self.pack().map_or(0, |pack| largest_save(content, pack));
        self.state = State::reserve(content);
        if room >= self.buffer.capacity() {
            self.buffer = Vec::with_capacity(room + 1);
            self.scribe = Scribe::new(self.store.clone(), WAITING_SAVES * room);
        }
        self.names.iter().for_each(|name| self.store.reserve(name, room));
    }

    /// Reads what the store holds. A slot with an unreadable file moves on to a new name.
    pub fn scan(&mut self) -> Shelf {
        self.scribe.wait();
        let mut shelf = Shelf::default();
        let entries = self.store.list(FOLDER).unwrap_or_else(|error| {
            shelf.unreadable.push(Unreadable { slot: None, message: self.blame(FOLDER, error) });
            Vec::new()
        });
        for slot in Slot::all() {
            let is_taken =
                |name: &String| entries.iter().any(|it| it.name.eq_ignore_ascii_case(name));
            let mut names = (1..).map(|number| file_name(slot, number));
            let mut chosen = names.find(|name| !is_taken(name)).expect("the names never run out");
            for name in entries.iter().map(|it| &it.name).filter(|name| belongs_to(slot, name)) {
                match self.summary_in(name) {
                    Ok(summary) if shelf.get(slot).is_some_and(|it| it.number > summary.number) => {
                    }
                    Ok(summary) => {
                        shelf.put(slot, summary);
                        chosen.clone_from(name);
                    }
                    Err(cause) => {
                        let message = self.blame(name, cause);
                        shelf.unreadable.push(Unreadable { slot: Some(slot), message });
                    }
                }
            }
            self.names[slot.index()] = chosen;
        }
        shelf
    }

    fn summary_in(&self, name: &str) -> anyhow::Result<Summary> {
        if let Some((_, cause)) = self.refused.iter().find(|(refused, _)| refused == name) {
            anyhow::bail!("{cause}");
        }
        Ok(Save::read(&self.store.read(name, MAX_BYTES)?)?.summary)
    }

    fn blame(&self, name: &str, cause: impl Display) -> String {
        format!("Cannot read {}: {cause}. It is left as it is.", self.store.path(name).display())
    }

    pub fn read(&self, slot: Slot) -> io::Result<Vec<u8>> {
        self.scribe.wait();
        self.store.read(&self.names[slot.index()], MAX_BYTES)
    }

    /// Keeps the next [`Self::scan`] from offering this slot's file, and says why.
    pub fn refuse(&mut self, slot: Slot, cause: impl Display) -> String {
        let name = &self.names[slot.index()];
        self.refused.push((name.clone(), cause.to_string()));
        self.blame(name, cause)
    }

    /// Returns at once. [`Self::take_failure`] tells if the disk then refuses.
    pub fn write(
        &mut self,
        slot: Slot,
        summary: &Summary,
        world: &World,
        explored: &[bool],
    ) -> Result<(), PackError> {
        let pack = self.other.as_ref().unwrap_or(&self.own).as_ref().map_err(|error| *error)?;
        self.state.capture(world);
        Moment { summary, pack, state: &self.state, explored }.write(&mut self.buffer);
        self.scribe.write(&self.names[slot.index()], &self.buffer);
        Ok(())
    }

    /// The same for two worlds whose saves would be. It does not allocate.
    pub fn state_hash(&mut self, world: &World) -> u64 {
        self.state.capture(world);
        self.state.digest()
    }

    pub fn is_writing(&self) -> bool {
        !self.scribe.is_idle()
    }

    pub fn wait(&self) {
        self.scribe.wait();
    }

    /// The last of the writes that have failed since this was last asked.
    pub fn take_failure(&self) -> Option<String> {
        let Failure { name, error } = std::iter::from_fn(|| self.scribe.take_failure()).last()?;
        let path = self.store.path(&name);
        Some(format!("Cannot write {}: {error}. What was saved before is safe.", path.display()))
    }

    /// With a warning if the file was broken, and has been kept aside.
    pub fn read_records(&self, content: &Content) -> (Records, Option<String>) {
        let read = || -> anyhow::Result<Records> {
            let bytes = self.store.read(RECORDS, MAX_RECORDS_BYTES)?;
            let text = std::str::from_utf8(&bytes)?.trim_start_matches('\u{feff}');
            Ok(serde_json::from_str(text)?)
        };
        let (mut records, warning) = match self.store.contains(RECORDS).then(read) {
            None => (Records::default(), None),
            Some(Ok(records)) => (records, None),
            Some(Err(cause)) => (Records::default(), Some(self.keep_records_aside(cause))),
        };
        records.make_room(content);
        let room = records.levels.keys().map(|name| name.len() + RECORD_BYTES).sum::<usize>();
        self.store.reserve(RECORDS, room + RECORD_BYTES);
        (records, warning)
    }

    fn keep_records_aside(&self, cause: impl Display) -> String {
        let outcome = match self.store.keep_aside(RECORDS) {
            Ok(aside) => format!("It is kept as {}.", self.store.path(&aside).display()),
            Err(error) => format!("It could not be moved aside: {error}."),
        };
        format!("Cannot read {}: {cause}. {outcome}", self.store.path(RECORDS).display())
    }

    /// Those of a newer version are only read, since some of what they hold would be lost.
    pub fn write_records(&mut self, records: &Records) {
        if records.version > Records::VERSION {
            return;
        }
        self.buffer.clear();
        serde_json::to_writer_pretty(&mut self.buffer, records).expect("its keys are text");
        self.buffer.push(b'\n');
        self.scribe.write(RECORDS, &self.buffer);
    }
}

fn file_name(slot: Slot, number: u32) -> String {
    match number {
        1 => format!("{FOLDER}/{}.sav", slot.stem()),
        _ => format!("{FOLDER}/{}.{number}.sav", slot.stem()),
    }
}

/// Whether [`file_name`] could have given `name`, in any letter case.
fn belongs_to(slot: Slot, name: &str) -> bool {
    let number = name.split('.').nth(1).and_then(|part| part.parse().ok());
    name.eq_ignore_ascii_case(&file_name(slot, number.unwrap_or(1)))
}
