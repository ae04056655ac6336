//! Saves and replays as files that the player takes out of the game, or brings into it.

use anyhow::{Context, Result, ensure};
use karakale_replay::{Date, MAX_FILE_BYTES, Replay, ReplayError};
use karakale_save::{Run, Save, SaveError, Slot};
use karakale_ui::{Choice, Notice};

use super::Game;
use crate::replays::files;
use crate::saves::plain_name;

/// No save or replay is larger.
pub const MAX_OPENED_BYTES: usize = MAX_FILE_BYTES;

/// What the window is to do for the player.
#[derive(Debug, PartialEq, Eq)]
pub enum FileRequest {
    /// Put a file among their downloads.
    Download { name: String, bytes: Vec<u8> },
    /// Let them pick a file, for [`Game::open_file`].
    Pick,
}

#[derive(Default)]
pub(super) struct Transfers {
    pub request: Option<FileRequest>,
    /// The name and bytes of a file that waits for the game under way to be left.
    opened: Option<(String, Vec<u8>)>,
}

impl Game {
    pub fn take_file_request(&mut self) -> Option<FileRequest> {
        self.transfers.request.take()
    }

    pub(super) fn pick_file(&mut self) {
        self.transfers.request = Some(FileRequest::Pick);
        self.notice = Notice::news("Choose a save or a replay, or drop one on this window.");
    }

    pub(super) fn download_save(&mut self, slot: Slot) {
        let Some(save) = self.journal.shelf.get(slot) else { return };
        let name = format!("karakale-{}-{}.sav", plain_name(&save.level), Date(save.saved_at));
        match self.saves.read(slot) {
            Ok(bytes) => self.transfers.request = Some(FileRequest::Download { name, bytes }),
            Err(error) => self.notice = Notice::problem(format_args!("Cannot read it: {error}.")),
        }
    }

    /// Plays a save or shows a replay, and adds it to the player's own. If that would leave a game
    /// or a match, it asks first.
    pub fn open_file(&mut self, name: &str, bytes: Vec<u8>) {
        match self.check_file(&bytes) {
            Ok(()) => {
                self.transfers.opened = Some((name.to_owned(), bytes));
                self.request(Choice::UseOpenedFile);
            }
            Err(cause) => self.refuse_file(name, &cause),
        }
    }

    pub fn refuse_file(&mut self, name: &str, cause: &anyhow::Error) {
        let name = karakale_net::plain_text(name, 100);
        self.notice = Notice::problem(format_args!("Cannot open {name}: {cause:#}."));
    }

    fn check_file(&self, bytes: &[u8]) -> Result<()> {
        ensure!(
            bytes.len() <= MAX_OPENED_BYTES,
            "it is larger than {} MiB",
            MAX_OPENED_BYTES >> 20
        );
        match Save::read(bytes) {
            Err(SaveError::NotASave) => match Replay::open(bytes) {
                Err(ReplayError::NotAReplay) => anyhow::bail!("it is no karakale save or replay"),
                replay => Ok(replay.map(drop)?),
            },
            save => self.restore(&save?).map(drop),
        }
    }

    pub(super) fn use_opened_file(&mut self) {
        if self.save_before(Choice::UseOpenedFile)
            && let Some((name, bytes)) = self.transfers.opened.take()
            && let Err(cause) = self.take_in(&name, &bytes)
        {
            self.refuse_file(&name, &cause);
        }
    }

    fn take_in(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let Ok(save) = Save::read(bytes) else {
            self.watch(bytes)?;
            files::add(self.store(), name, bytes).context("it plays, but cannot be kept")?;
            self.awaited.news = Some("This replay is now in your list.");
            return Ok(());
        };
        let restored = self.restore(&save)?;
        self.leave_match();
        self.drop_campaign();
        // It becomes a game of its own, so that it takes the place of no save here.
        self.resume(restored, &save, Run { id: self.new_run_id(), ..save.summary.run });
        self.autosave();
        Ok(())
    }
}
