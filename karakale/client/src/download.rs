//! Fetches a server's content, and checks it like any other.

use karakale_content::{Content, Files};
use karakale_net::{CHUNK_BYTES, MAX_PACKED, Pack, PackError, load_unpacked};

use crate::Failure;

pub struct Download {
    /// The server's text, with this player's pictures and sounds of the same names. Any others
    /// are names without bytes.
    pub files: Files,
    pub content: Content,
}

impl Download {
    /// `content` was loaded from `bare`, the files of a pack.
    pub fn new(bare: &Files, content: Content, own: &Files) -> Self {
        let mut files = bare.clone();
        for path in bare.paths().filter(|path| bare.get(path).is_none()) {
            if fits(&content, path, own) {
                files.take_media_from(own, path);
            }
        }
        Self { files, content }
    }
}

pub(crate) struct Fetch {
    pub hash: u64,
    bytes: Vec<u8>,
    has_chunk: Vec<bool>,
    /// All chunks before this one have come.
    have: usize,
}

impl Fetch {
    pub fn new(hash: u64, size: usize) -> Result<Self, Failure> {
        if size > MAX_PACKED {
            return Err(Failure::Pack(PackError::TooLarge));
        }
        let has_chunk = vec![false; size.div_ceil(CHUNK_BYTES)];
        Ok(Self { hash, bytes: vec![0; size], has_chunk, have: 0 })
    }

    pub fn have(&self) -> u32 {
        self.have as u32
    }

    /// In bytes: how much has come, and the whole.
    pub fn progress(&self) -> (usize, usize) {
        ((self.have * CHUNK_BYTES).min(self.bytes.len()), self.bytes.len())
    }

    pub fn is_complete(&self) -> bool {
        self.have == self.has_chunk.len()
    }

    pub fn take_chunk(&mut self, index: usize, chunk: &[u8]) -> Result<(), Failure> {
        let place = self.bytes.chunks_mut(CHUNK_BYTES).nth(index);
        place
            .filter(|place| place.len() == chunk.len())
            .ok_or(Failure::Broken)?
            .copy_from_slice(chunk);
        self.has_chunk[index] = true;
        self.have += self.has_chunk[self.have..].iter().take_while(|has| **has).count();
        Ok(())
    }

    pub fn open(&self, own: &Files) -> Result<Download, Failure> {
        let bare = Pack::unpack(&self.bytes, self.hash).map_err(Failure::Pack)?;
        let content = load_unpacked(&bare).map_err(Failure::Content)?;
        Ok(Download::new(&bare, content, own))
    }
}

/// Whether this player's picture or sound can stand for the server's. A sprite's picture cannot if
/// the server cuts it into other frames.
fn fits(content: &Content, path: &str, own: &Files) -> bool {
    let mut clips = content.art.sprites.values().flat_map(|sprite| sprite.clips.values());
    let is_media = karakale_content::is_media(path);
    is_media
        && clips.find(|clip| clip.path == path).is_none_or(|clip| {
            let size = own.get(path).and_then(karakale_content::png_size);
            size.is_some_and(|(width, height)| {
                width % clip.timing.frames == 0 && height % clip.sides == 0
            })
        })
}
