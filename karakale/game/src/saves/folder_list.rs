//! The folders of saves that the player can choose between.

use tilecast_platform::store::Store;

use super::folder::SaveFolder;

#[derive(Default)]
pub(super) struct FolderList {
    /// The folder of the content and level that the program was started with.
    pub home: SaveFolder,
    /// What the title screen calls `home`. Empty for the built-in campaign's.
    pub home_label: String,
    /// The folders that "Load game" offers.
    pub offered: Vec<SaveFolder>,
    pub labels: Vec<String>,
}

impl FolderList {
    pub fn new(home: SaveFolder) -> Self {
        let is_campaign = home == SaveFolder::default();
        let home_label = if is_campaign { String::new() } else { home.to_string() };
        Self { home, home_label, ..Self::default() }
    }

    /// Offers every folder in `store`, and `current` and the home folder even if they are empty.
    pub fn offer_all(&mut self, store: &Store, current: &SaveFolder) {
        self.offered = SaveFolder::all_in(store);
        for needed in [current, &self.home] {
            if !self.offered.contains(needed) {
                self.offered.insert(0, needed.clone());
            }
        }
        self.labels = self.offered.iter().map(SaveFolder::to_string).collect();
    }

    pub fn offer_none(&mut self) {
        self.offered.clear();
        self.labels.clear();
    }
}
