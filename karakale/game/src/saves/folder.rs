//! Where the saves and progress of the campaign, of each mod and of each single level are kept.

use std::fmt::{self, Display};

use tilecast_platform::store::Store;

pub(super) const MODS: &str = "mods";
const LEVELS: &str = "levels";
const UNSORTED: &str = "unsorted";
const MAX_NAME_LETTERS: usize = 48;

/// A stranger's text as a name that every file system takes.
pub fn plain_name(text: &str) -> String {
    let plain = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    let name: String = text.to_lowercase().chars().take(MAX_NAME_LETTERS).map(plain).collect();
    if name.is_empty() { "_".to_owned() } else { name }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Owner {
    #[default]
    BuiltIn,
    /// By the name of its folder among the mods' saves.
    Mod(String),
    /// Mods whose saves are from before each had a folder, and that have not been played since.
    Unknown,
}

/// The default is the built-in campaign's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SaveFolder {
    owner: Owner,
    /// For the games that were begun on this level by name.
    level: Option<String>,
}

impl SaveFolder {
    pub(super) const UNSORTED: Self = Self { owner: Owner::Unknown, level: None };

    pub(super) fn of_mod(name: String) -> Self {
        Self { owner: Owner::Mod(name), level: None }
    }

    #[must_use]
    pub fn for_level(&self, level: &str) -> Self {
        Self { owner: self.owner.clone(), level: Some(plain_name(level)) }
    }

    /// The name in the store of something in this folder.
    fn inside(&self, name: &str) -> String {
        let owner = match &self.owner {
            Owner::BuiltIn => String::new(),
            Owner::Mod(name) => format!("{MODS}/{name}/"),
            Owner::Unknown => format!("{UNSORTED}/"),
        };
        match &self.level {
            Some(level) => format!("{owner}{LEVELS}/{level}/{name}"),
            None => format!("{owner}{name}"),
        }
    }

    pub(super) fn saves(&self) -> String {
        self.inside("saves")
    }

    pub(super) fn progress(&self) -> String {
        self.inside("progress.json")
    }

    /// Each that has a file among its saves.
    pub fn all_in(store: &Store) -> Vec<Self> {
        let folders = |name: &str| store.folders(name).unwrap_or_default().into_iter();
        let owners = [Self::default()].into_iter().chain(folders(MODS).map(Self::of_mod));
        let mut all = Vec::new();
        for owner in owners.chain([Self::UNSORTED]) {
            let levels = folders(&owner.inside(LEVELS));
            all.push(owner.clone());
            all.extend(levels.map(|level| Self { level: Some(level), ..owner.clone() }));
        }
        all.retain(|folder| store.list(&folder.saves()).is_ok_and(|files| !files.is_empty()));
        all
    }
}

impl Display for SaveFolder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.owner, &self.level) {
            (Owner::BuiltIn, None) => f.write_str("The campaign"),
            (Owner::BuiltIn, Some(level)) => write!(f, "Level: {level}"),
            (Owner::Mod(name), None) => write!(f, "Mod: {name}"),
            (Owner::Mod(name), Some(level)) => write!(f, "Mod: {name}, level: {level}"),
            (Owner::Unknown, _) => f.write_str("Other mods"),
        }
    }
}
