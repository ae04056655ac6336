//! Versioned JSON files that both a program and its user change. A crash cannot damage one, a
//! mistake in one costs only itself, and two programs can share one.

mod edit;
mod read;
mod syntax;

use std::io;
use std::path::{Path, PathBuf};

use jsonc_parser::cst::CstRootNode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::store::Store;
pub use crate::store::write_atomically;

pub const MAX_BYTES: usize = 4 << 20;
/// Mistakes past this many are only counted.
const NAMED_MISTAKES: usize = 8;

type Object = Map<String, Value>;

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

/// A JSON object with a `version` key, which may have comments and trailing commas. Its keys are
/// read in any letter case.
///
/// Saving changes only the values that this program has changed. So comments, unknown keys and
/// whatever another program has saved meanwhile all stay.
#[derive(Debug)]
pub struct SettingsFile {
    store: Store,
    name: String,
    path: PathBuf,
    version: u64,
    /// The version that the file named when it was opened.
    opened_version: Option<u64>,
    /// What the file held when it was opened, without its mistakes.
    opened: Object,
    /// The program's settings as of the last save, which the next is compared with.
    saved: Object,
    /// Likewise, as of the save before that.
    saved_before: Object,
}

impl SettingsFile {
    /// Reads the settings, with defaults for what the file lacks or has wrong. The last value
    /// returned names each mistake. A file that cannot be read at all is renamed out of the way.
    pub fn open<T: Serialize + DeserializeOwned + Default>(
        path: PathBuf,
        version: u64,
    ) -> (Self, T, Option<String>) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Self::open_in(Store::folder(path.parent().unwrap_or(&path)), &name, version)
    }

    /// Like [`Self::open`], for a file in a store.
    pub fn open_in<T: Serialize + DeserializeOwned + Default>(
        store: Store,
        name: &str,
        version: u64,
    ) -> (Self, T, Option<String>) {
        let (path, mut mistakes) = (store.path(name), Vec::new());
        let (tree, failure) = match parse_file(&store, name, &mut mistakes) {
            Ok(tree) => (tree, None),
            Err(error) => (None, Some(set_aside(&store, name, &error))),
        };
        let root = tree.as_ref().and_then(CstRootNode::object_value);
        let opened_version = root.as_ref().and_then(edit::version_in);
        let (settings, opened) = read::settings::<T>(root, version, &mut mistakes);
        let warning = failure.or_else(|| list_mistakes(&path, &mistakes));
        let saved = to_object(&settings).unwrap_or_default();
        let (name, saved_before) = (name.to_owned(), saved.clone());
        let file = Self { store, name, path, version, opened_version, opened, saved, saved_before };
        (file, settings, warning)
    }

    /// Whether the file, when it was opened, named no version or one below `version`.
    pub fn predates(&self, version: u64) -> bool {
        self.opened_version < Some(version)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// As it was when the file was opened, with its keys in lower case.
    pub fn value(&self, key: &str) -> Option<&Value> {
        self.opened.get(key)
    }

    pub fn save(&mut self, settings: &impl Serialize) -> io::Result<()> {
        let mut settings = to_object(settings)?;
        let _lock = self.store.lock()?;
        let tree = match parse_file(&self.store, &self.name, &mut Vec::new()) {
            Err(error) if is_unusable(&error) => self.store.keep_aside(&self.name).map(|_| None),
            tree => tree,
        }?;
        let text = match tree {
            Some(tree) => {
                let root = tree.object_value_or_set();
                edit::apply_changes(&root, &self.saved, &settings);
                edit::raise_version(&root, self.version);
                tree.to_string()
            }
            None => {
                settings.insert("version".into(), self.version.into());
                let text = serde_json::to_string_pretty(&settings)? + "\n";
                settings.remove("version");
                text
            }
        };
        self.store.write(&self.name, text.as_bytes())?;
        self.saved_before = std::mem::replace(&mut self.saved, settings);
        Ok(())
    }

    /// Call if the last save was undone later, as a browser's can be. The next save repeats it.
    pub fn note_undone(&mut self) {
        self.saved.clone_from(&self.saved_before);
    }
}

/// Without any `version`, which is the file's business.
fn to_object(settings: &impl Serialize) -> io::Result<Object> {
    // By way of text, which keeps an `f32` such as 0.8 as short as it was typed.
    let mut object: Object = serde_json::from_slice(&serde_json::to_vec(settings)?)?;
    object.remove("version");
    Ok(object)
}

/// `None` if there is no file.
fn parse_file(
    store: &Store,
    name: &str,
    mistakes: &mut Vec<String>,
) -> io::Result<Option<CstRootNode>> {
    let bytes = match store.read(name, MAX_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        bytes => bytes?,
    };
    let tree = syntax::parse(&tilecast_text::decode(&bytes).text, mistakes);
    tree.map(Some).map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, cause))
}

/// Whether the fault is in the file's bytes, and not in the way to them.
fn is_unusable(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::InvalidData | io::ErrorKind::FileTooLarge)
}

/// Returns what to tell the user.
fn set_aside(store: &Store, name: &str, cause: &io::Error) -> String {
    let outcome = match is_unusable(cause).then(|| store.keep_aside(name)) {
        Some(Ok(aside)) => format!("It is kept as {}.", store.path(&aside).display()),
        Some(Err(error)) => format!("It could not be moved aside: {error}."),
        None => "It is left as it is.".to_owned(),
    };
    format!("Cannot read {}: {cause}. {outcome}", store.path(name).display())
}

fn list_mistakes(path: &Path, mistakes: &[String]) -> Option<String> {
    let (named, unnamed) = mistakes.split_at(mistakes.len().min(NAMED_MISTAKES));
    let more = match unnamed.len() {
        0 => String::new(),
        count => format!("; and {count} more"),
    };
    let list = named.join("; ");
    (!named.is_empty()).then(|| format!("Passed over in {}: {list}{more}.", path.display()))
}

#[cfg(test)]
mod tests;
