//! `progress.json`, which people may edit and which other windows write too.

use std::io;

use karakale_save::Records;
use tilecast_platform::settings::{MAX_BYTES, SettingsFile};
use tilecast_platform::store::{BackgroundWriter, Failure, Fingerprint, Store};

use super::SaveFolder;

/// What one level takes in the file, beside its name.
const RECORD_BYTES: usize = 128;

pub struct ProgressFile {
    name: String,
    /// The fingerprint of the file as it was last read or written. `None` if there was none.
    fingerprint: Option<Fingerprint>,
    /// It is just as the game writes it, so writing it afresh loses no comment or unknown key.
    is_plain: bool,
    /// It lacks some of the player's records.
    is_behind: bool,
}

impl ProgressFile {
    pub fn new(folder: &SaveFolder) -> Self {
        Self { name: folder.progress(), fingerprint: None, is_plain: true, is_behind: false }
    }

    /// Adds what the file holds to `records`, if it has changed. Returns any mistakes in it.
    pub fn read(&mut self, store: &Store, records: &mut Records) -> Option<String> {
        let bytes = store.read(&self.name, MAX_BYTES);
        let fingerprint = bytes.as_deref().ok().map(Fingerprint::of);
        let is_missing = bytes.as_ref().is_err_and(|it| it.kind() == io::ErrorKind::NotFound);
        let mut warning = None;
        if is_missing {
            self.is_plain = true;
        } else if fingerprint != self.fingerprint || (bytes.is_err() && self.is_plain) {
            let (stored, mut plain);
            (_, stored, warning) = open(store, &self.name);
            plain = Vec::new();
            write_plain(&stored, &mut plain);
            self.is_plain = bytes.is_ok_and(|bytes| bytes == plain);
            records.merge(&stored);
        }
        self.fingerprint = fingerprint;
        let room = records.levels.keys().map(|name| name.len() + RECORD_BYTES).sum::<usize>();
        store.reserve(&self.name, room + RECORD_BYTES);
        warning
    }

    /// As a rule this neither waits nor allocates. It does both for a file that someone has edited.
    pub fn write(
        &mut self,
        store: &Store,
        writer: &BackgroundWriter,
        records: &mut Records,
        news: bool,
        buffer: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        let is_retry = std::mem::take(&mut self.is_behind);
        if is_retry {
            writer.wait();
            self.read(store, records);
        }
        // A newer version's keys may mean something else.
        if !(news || is_retry) || records.version > Records::VERSION {
            return Ok(());
        }
        if !self.is_plain {
            return add_to_file(store, &self.name, records)
                .map_err(|error| Failure { name: self.name.clone(), error });
        }
        write_plain(records, buffer);
        writer.replace(&self.name, self.fingerprint.replace(Fingerprint::of(buffer)), buffer);
        Ok(())
    }

    /// Returns whether it was of this file.
    pub fn note_failure(&mut self, failure: &Failure) -> bool {
        self.is_behind |= failure.name == self.name;
        failure.name == self.name
    }
}

fn open(store: &Store, name: &str) -> (SettingsFile, Records, Option<String>) {
    SettingsFile::open_in(store.clone(), name, Records::VERSION.into())
}

fn write_plain(records: &Records, bytes: &mut Vec<u8>) {
    bytes.clear();
    serde_json::to_writer_pretty(&mut *bytes, records).expect("its keys are text");
    bytes.push(b'\n');
}

fn add_to_file(store: &Store, name: &str, records: &Records) -> io::Result<()> {
    let (mut file, mut stored, _) = open(store, name);
    stored.merge(records);
    file.save(&stored)
}

/// Copies the campaign's records of some levels into another folder.
#[cfg(not(target_arch = "wasm32"))]
pub fn copy_records(store: &Store, to: &SaveFolder, levels: &[String]) -> io::Result<()> {
    let (_, mut records, _) = open(store, &SaveFolder::default().progress());
    records.levels.retain(|name, record| record.reached && levels.contains(name));
    if records.levels.is_empty() { Ok(()) } else { add_to_file(store, &to.progress(), &records) }
}
