//! The content that the program was started with.

use std::sync::Arc;

use anyhow::Result;
use karakale_client::Download;
use karakale_content::{Content, Files, Id, Level, Pack, PackError};
use karakale_save::Save;
use karakale_sim::World;

/// Content as saves and replays carry it, or why it is too large to pack.
pub(crate) type Packed = Result<Arc<Pack>, PackError>;

/// A save's world, and its files if they are not the player's own.
pub(crate) type Restored = (World, Option<Files>);

/// The built-in content with the player's mod, if any. A server, a save or a replay may bring
/// other content, and the game returns to this afterwards.
pub(crate) struct OwnContent {
    pub files: Files,
    pub content: Arc<Content>,
    pub pack: Packed,
    /// Where a new game begins. It is also seen behind the title.
    pub first_level: Id<Level>,
}

impl OwnContent {
    pub fn new(files: Files, content: Arc<Content>, first_level: Id<Level>) -> Self {
        Self { pack: Pack::new(&files).map(Arc::new), files, content, first_level }
    }

    pub fn has_hash(&self, content_hash: u64) -> bool {
        self.pack.as_ref().is_ok_and(|pack| pack.hash() == content_hash)
    }

    pub fn restore(&self, save: &Save) -> Result<Restored> {
        if self.has_hash(save.content_hash) {
            return Ok((save.world(self.content.clone())?, None));
        }
        let (bare, content) = save.content()?;
        let Download { files, content } = Download::new(&bare, content, &self.files);
        Ok((save.world(content.into())?, Some(files)))
    }
}
