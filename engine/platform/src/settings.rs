//! Versioned settings files that a crash cannot damage and a mistake cannot lose.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::store::Store;
pub use crate::store::write_atomically;

const MAX_BYTES: usize = 1 << 20;

/// Where `program` keeps its settings: in `$TILECAST_HOME` if that is set, or else in the
/// platform's usual folder. `None` where there is no such folder.
pub fn folder(program: &str) -> Option<PathBuf> {
    if let Some(home) = std::env::var_os("TILECAST_HOME") {
        return Some(Path::new(&home).join(program));
    }
    #[cfg(target_arch = "wasm32")]
    return None;
    #[cfg(not(target_arch = "wasm32"))]
    directories::ProjectDirs::from("", "", program).map(|folders| folders.config_dir().to_owned())
}

/// A JSON object with a `version` key. Its keys are lower case, and read in any case.
/// Those that this program does not know are kept on saving.
#[derive(Debug)]
pub struct SettingsFile {
    store: Store,
    name: String,
    path: PathBuf,
    stored: Map<String, Value>,
}

impl SettingsFile {
    /// Reads the settings, or gives the defaults if there is no file. A broken file is renamed
    /// out of the way, and the last value returned tells the user so.
    pub fn open<T: DeserializeOwned + Default>(
        path: PathBuf,
        version: u64,
    ) -> (Self, T, Option<String>) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Self::open_in(Store::folder(path.parent().unwrap_or(&path)), &name, version)
    }

    /// Like [`Self::open`], for a file in a store.
    pub fn open_in<T: DeserializeOwned + Default>(
        store: Store,
        name: &str,
        version: u64,
    ) -> (Self, T, Option<String>) {
        let (mut stored, settings, warning) = match read(&store, name) {
            Ok((stored, settings)) => (stored, settings, None),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Default::default(),
            Err(error) => (Map::new(), T::default(), Some(keep_aside(&store, name, &error))),
        };
        let newest = stored.get("version").and_then(Value::as_u64).unwrap_or(0).max(version);
        stored.insert("version".into(), newest.into());
        (Self { path: store.path(name), store, name: name.to_owned(), stored }, settings, warning)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// As it was last read or saved.
    pub fn value(&self, key: &str) -> Option<&Value> {
        self.stored.get(key)
    }

    pub fn save(&mut self, settings: &impl Serialize) -> io::Result<()> {
        // By way of text, which keeps an `f32` such as 0.8 as short as it was typed.
        let changed: Map<String, Value> = serde_json::from_slice(&serde_json::to_vec(settings)?)?;
        self.stored.extend(changed);
        self.store.write(&self.name, format!("{:#}\n", Value::from(self.stored.clone())).as_bytes())
    }
}

fn read<T: DeserializeOwned>(store: &Store, name: &str) -> io::Result<(Map<String, Value>, T)> {
    let text = String::from_utf8(store.read(name, MAX_BYTES)?).map_err(io::Error::other)?;
    let text = text.trim_start_matches('\u{feff}');
    // Only reading from the text itself gives errors a line and column.
    serde_json::from_str::<T>(text)?;
    let typed: Map<String, Value> = serde_json::from_str(text)?;
    let stored: Map<_, _> =
        typed.into_iter().map(|(key, value)| (key.trim().to_lowercase(), value)).collect();
    Ok((stored.clone(), serde_json::from_value(stored.into())?))
}

fn keep_aside(store: &Store, name: &str, cause: &io::Error) -> String {
    let path = store.path(name);
    let outcome = match store.keep_aside(name) {
        Ok(aside) => format!("It is kept as {}.", store.path(&aside).display()),
        Err(error) => format!("It could not be moved aside: {error}."),
    };
    format!("Cannot read {}: {cause}. {outcome} Using the default settings.", path.display())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    struct Settings {
        volume: f32,
    }

    fn open(path: &Path) -> (SettingsFile, Settings, Option<String>) {
        SettingsFile::open(path.to_owned(), 1)
    }

    #[test]
    fn settings_come_back_from_a_folder_that_did_not_exist() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("new/settings.json");
        let (mut file, settings, warning) = open(&path);
        assert_eq!((settings, warning), (Settings::default(), None));
        file.save(&Settings { volume: 0.8 }).unwrap();
        assert_eq!(open(&path).1, Settings { volume: 0.8 });
        assert_eq!(
            fs::read_to_string(&path).unwrap(),
            "{\n  \"version\": 1,\n  \"volume\": 0.8\n}\n"
        );
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[test]
    fn a_newer_file_saved_on_windows_loses_nothing() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("settings.json");
        fs::write(&path, "\u{feff}{\"version\": 9,\r\n\"Volume \": 2, \"later\": true}\r\n")
            .unwrap();
        let (mut file, settings, warning) = open(&path);
        assert_eq!((&settings, warning), (&Settings { volume: 2.0 }, None));
        file.save(&settings).unwrap();
        let saved: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        assert_eq!(saved, serde_json::json!({"version": 9, "volume": 2.0, "later": true}));
    }

    #[test]
    fn each_broken_file_is_kept_and_named() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("settings.json");
        for (text, aside) in [("{\"volume\": \"loud\"}", "broken1"), ("{", "broken2")] {
            fs::write(&path, text).unwrap();
            let warning = open(&path).2.unwrap();
            assert!(warning.contains("line 1") && warning.contains(aside), "{warning}");
            assert_eq!(fs::read_to_string(path.with_added_extension(aside)).unwrap(), text);
        }
    }
}
