//! Keeps files in memory in step with a browser's storage, which answers later and may refuse.

use std::collections::BTreeMap;
use std::io;

use super::memory::Files;
use super::{Failure, Store};

/// What the storage is to do in one transaction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// For [`Store::settle`].
    pub id: u32,
    pub name: String,
    /// The whole file, or `None` if it is to be removed.
    pub bytes: Option<Vec<u8>>,
    /// The file's old name, which is to be removed with the same stroke.
    pub moved_from: Option<String>,
}

#[derive(Debug)]
struct Waiting {
    name: String,
    moved_from: Option<String>,
    /// The file has only grown, and is likely to go on growing.
    is_append: bool,
}

#[derive(Debug, Default)]
pub struct Mirror {
    /// What the storage is known to hold. A refused change goes back to this.
    stored: BTreeMap<String, Vec<u8>>,
    waiting: Vec<Waiting>,
    /// Changes that the storage has and has not yet answered.
    sent: Vec<Change>,
    last_id: u32,
}

impl Mirror {
    pub fn note_write(&mut self, name: &str) {
        self.wait_for(name).is_append = false;
    }

    pub fn note_append(&mut self, name: &str) {
        self.wait_for(name);
    }

    pub fn note_rename(&mut self, from: &str, to: &str) {
        // Sent by itself, a change to the old name would remove it before the new one is safe.
        let earlier = self.waiting.extract_if(.., |it| it.name == from).last();
        let change = self.wait_for(to);
        change.moved_from = earlier.and_then(|it| it.moved_from).or_else(|| Some(from.to_owned()));
        change.is_append = false;
    }

    fn wait_for(&mut self, name: &str) -> &mut Waiting {
        let place = self.waiting.iter().position(|it| it.name == name).unwrap_or_else(|| {
            self.waiting.push(Waiting { name: name.to_owned(), moved_from: None, is_append: true });
            self.waiting.len() - 1
        });
        &mut self.waiting[place]
    }

    /// Whether a change to this file, other than an append, is still to be sent or answered.
    fn is_pending(&self, name: &str) -> bool {
        let touches = |to: &str, from: &Option<String>| to == name || from.as_deref() == Some(name);
        self.sent.iter().any(|it| touches(&it.name, &it.moved_from))
            || self.waiting.iter().any(|it| !it.is_append && touches(&it.name, &it.moved_from))
    }

    fn set_stored(&mut self, name: &str, bytes: Option<Vec<u8>>) {
        match bytes {
            Some(bytes) => self.stored.insert(name.to_owned(), bytes),
            None => self.stored.remove(name),
        };
    }

    /// Makes a file what the storage holds, unless a later change will decide what it is.
    fn follow_storage(&mut self, name: &str, files: &mut Files) {
        if !self.is_pending(name) {
            self.waiting.retain(|it| it.name != name);
            files.set(name, self.stored.get(name).map(Vec::as_slice));
        }
    }
}

/// These do nothing in a store that is not a [mirror](Store::mirror).
impl Store {
    /// The changes to send to the storage, in order. Appends wait until they are asked for, since
    /// a file is sent whole.
    pub fn take_changes(&self, appends_too: bool) -> Vec<Change> {
        self.with_mirror(|mirror, files| {
            let first = mirror.sent.len();
            for waiting in mirror.waiting.extract_if(.., |it| appends_too || !it.is_append) {
                let Waiting { name, moved_from, .. } = waiting;
                let bytes = files.get(&name).ok().map(<[u8]>::to_vec);
                mirror.last_id = mirror.last_id.wrapping_add(1);
                mirror.sent.push(Change { id: mirror.last_id, name, bytes, moved_from });
            }
            mirror.sent[first..].to_vec()
        })
    }

    /// Takes in the storage's answer to a change. One that it refused is undone, and returned.
    pub fn settle(&self, id: u32, outcome: io::Result<()>) -> Option<Failure> {
        self.with_mirror(|mirror, files| {
            let place = mirror.sent.iter().position(|change| change.id == id)?;
            let Change { name, bytes, moved_from, .. } = mirror.sent.remove(place);
            let Err(error) = outcome else {
                moved_from.inspect(|old| mirror.set_stored(old, None));
                mirror.set_stored(&name, bytes);
                return None;
            };
            moved_from.iter().chain([&name]).for_each(|name| mirror.follow_storage(name, files));
            Some(Failure { name, error })
        })
    }

    /// Takes in what the storage holds under a name: at the start, or when another tab changed it.
    pub fn restore(&self, name: &str, bytes: Option<Vec<u8>>) {
        self.with_mirror(|mirror, files| {
            if mirror.stored.get(name) != bytes.as_ref() {
                mirror.set_stored(name, bytes);
                // Half of a growing file must not be swapped under its writer.
                if mirror.waiting.iter().all(|it| it.name != name) {
                    mirror.follow_storage(name, files);
                }
            }
        });
    }

    /// Whether the storage has answered every change, but for appends that have not been sent.
    pub fn is_settled(&self) -> bool {
        !self.with_mirror(|it, _| !it.sent.is_empty() || it.waiting.iter().any(|it| !it.is_append))
    }

    fn with_mirror<T: Default>(&self, act: impl FnOnce(&mut Mirror, &mut Files) -> T) -> T {
        let Some(mut memory) = self.in_memory() else { return T::default() };
        let memory = &mut *memory;
        memory.mirror.as_mut().map(|mirror| act(mirror, &mut memory.files)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holding_a() -> Store {
        let store = Store::mirror();
        store.restore("a", Some(b"old".to_vec()));
        store
    }

    fn only_change(store: &Store) -> Change {
        let [change] = store.take_changes(true).try_into().unwrap();
        change
    }

    fn full() -> io::Result<()> {
        Err(io::ErrorKind::StorageFull.into())
    }

    #[test]
    fn whatever_is_refused_is_undone() {
        let acts: [fn(&Store) -> io::Result<()>; 5] = [
            |store| store.write("a", b"new"),
            |store| store.write("b", b"new"),
            |store| store.append("a", b"er"),
            |store| store.remove("a"),
            |store| store.append("a", b"er").and(store.rename("a", "b")),
        ];
        for act in acts {
            let store = holding_a();
            act(&store).unwrap();
            let change = only_change(&store);
            assert!(!store.is_settled());
            assert_eq!(store.settle(change.id, full()).unwrap().name, change.name);
            assert_eq!(store.read("a", 9).unwrap(), b"old");
            assert!(store.is_settled() && !store.contains("b"));
        }
    }

    #[test]
    fn a_file_ends_as_the_last_change_that_was_accepted() {
        for (accepted, expected) in [([true, false], "1"), ([false, true], "2")] {
            let store = holding_a();
            let sent = [b"1", b"2"].map(|bytes| {
                store.write("a", bytes).unwrap();
                only_change(&store).id
            });
            for (id, is_accepted) in sent.into_iter().zip(accepted) {
                store.settle(id, if is_accepted { Ok(()) } else { full() });
            }
            assert_eq!(store.read("a", 9).unwrap(), expected.as_bytes());
        }
    }

    #[test]
    fn appends_wait_and_another_tabs_changes_are_not_sent_back() {
        let store = holding_a();
        store.append("b", b"1").unwrap();
        store.restore("a", None);
        assert!(store.take_changes(false).is_empty() && store.is_settled() && !store.contains("a"));
        assert_eq!(only_change(&store).name, "b");
    }
}
