//! Saves and replays as files that the player takes out of the game, or brings into it.

use anyhow::{Result, ensure};
use karakale_replay::{Date, MAX_FILE_BYTES, Replay, ReplayError};
use karakale_save::{Save, SaveError, Slot};
use karakale_ui::Notice;

use crate::own_content::OwnContent;
use crate::saves::{SaveManager, plain_name};

/// No save or replay is larger.
pub const MAX_OPENED_BYTES: usize = MAX_FILE_BYTES;

/// What the window is to do for the player.
#[derive(Debug, PartialEq, Eq)]
pub enum FileRequest {
    /// Put a file among their downloads.
    Download { name: String, bytes: Vec<u8> },
    /// Let them pick a file, for [`Game::open_file`](crate::Game::open_file).
    Pick,
}

#[derive(Default)]
pub(crate) struct Transfers {
    pub request: Option<FileRequest>,
    /// The name and bytes of a file that waits for the game under way to be left.
    pub opened: Option<(String, Vec<u8>)>,
}

impl Transfers {
    pub fn pick_file(&mut self, notice: &mut Notice) {
        self.request = Some(FileRequest::Pick);
        *notice = Notice::news("Choose a save or a replay, or drop one on this window.");
    }

    pub fn download_save(&mut self, slot: Slot, saves: &SaveManager, notice: &mut Notice) {
        let Some(save) = saves.index.get(slot) else { return };
        let name = format!("karakale-{}-{}.sav", plain_name(&save.level), Date(save.saved_at));
        match saves.files.read(slot) {
            Ok(bytes) => self.request = Some(FileRequest::Download { name, bytes }),
            Err(error) => *notice = Notice::problem(format_args!("Cannot read it: {error}.")),
        }
    }

    /// Holds on to a file, if it is a save or a replay that can be played.
    pub fn open(&mut self, name: &str, bytes: Vec<u8>, own: &OwnContent) -> Result<()> {
        ensure!(
            bytes.len() <= MAX_OPENED_BYTES,
            "it is larger than {} MiB",
            MAX_OPENED_BYTES >> 20
        );
        match Save::read(&bytes) {
            Err(SaveError::NotASave) => match Replay::open(&bytes) {
                Err(ReplayError::NotAReplay) => anyhow::bail!("it is no karakale save or replay"),
                replay => drop(replay?),
            },
            save => drop(own.restore(&save?)?),
        }
        self.opened = Some((name.to_owned(), bytes));
        Ok(())
    }
}
