//! The bytes of a save: a mark, a version, four sections and a checksum.

use karakale_content::{Content, Files, Pack, PackError, load_unpacked};
use karakale_sim::{PlayerId, SharedContent, World};
use karakale_stored::headers::{self, SaveHeader};
use karakale_stored::{
    self as stored, Persist, State, StateError, Stored, Unreadable, released, stores,
};

use crate::{Run, Summary};

const MARK: &[u8; 8] = b"KARASAVE";
/// Every version starts with the mark and this number and ends with the checksum, so that damage
/// is never taken for another version.
pub const VERSION: u16 = 2;
/// Over twice what content at all its limits needs.
pub const MAX_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("it is not a karakale save")]
    NotASave,
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("it is in format {0}, and this program reads up to {VERSION}")]
    Version(u16),
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error(transparent)]
    Pack(#[from] PackError),
    #[error("its levels cannot be read: {0}")]
    Content(String),
    #[error(transparent)]
    State(#[from] StateError),
    #[error("it is not of a single-player game")]
    NotSinglePlayer,
}

stores!(
    SaveHeader,
    Summary { number, saved_at, run, level, difficulty, seconds, health, kills, is_won }
);
stores!(headers::Run, Run { id, kills, supplies, secrets, seconds });

/// No save of this content is longer.
pub fn largest_save(content: &Content, pack: &Pack) -> usize {
    let explored = content.largest_sizes().cells.div_ceil(8);
    2 * size_of::<Summary>() + pack.bytes().len() + State::most_bytes(content) + explored
}

/// What goes into a save.
pub struct Moment<'a> {
    pub summary: &'a Summary,
    /// Of the world's content.
    pub pack: &'a Pack,
    pub state: &'a State,
    /// Row by row.
    pub explored: &'a [bool],
}

impl Moment<'_> {
    /// Replaces `bytes`, with no allocation if they have room for [`largest_save`].
    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.clear();
        bytes.extend(MARK);
        bytes.extend(VERSION.to_le_bytes());
        write_section(bytes, |bytes| stored::write(&SaveHeader::of(self.summary), bytes));
        write_section(bytes, |bytes| {
            bytes.extend(self.pack.hash().to_le_bytes());
            bytes.extend(self.pack.bytes());
        });
        write_section(bytes, |bytes| self.state.write(bytes));
        write_section(bytes, |bytes| {
            let packed = |eight: &[bool]| eight.iter().rfold(0, |bits, it| bits << 1 | *it as u8);
            bytes.extend(self.explored.chunks(8).map(packed));
        });
        let checksum = crc32fast::hash(bytes);
        bytes.extend(checksum.to_le_bytes());
    }
}

fn write_section(bytes: &mut Vec<u8>, fill: impl FnOnce(&mut Vec<u8>)) {
    bytes.extend([0; 4]);
    let start = bytes.len();
    fill(bytes);
    let length = (bytes.len() - start) as u32;
    bytes[start - 4..start].copy_from_slice(&length.to_le_bytes());
}

fn take_section<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8], SaveError> {
    let (length, after) = rest.split_first_chunk().ok_or(SaveError::Damaged)?;
    let length = u32::from_le_bytes(*length) as usize;
    let (section, after) = after.split_at_checked(length).ok_or(SaveError::Damaged)?;
    *rest = after;
    Ok(section)
}

/// A save whose checksum is right. Its content and state are checked as they are opened.
pub struct Save<'a> {
    /// Of the file's format.
    pub version: u16,
    pub summary: Summary,
    /// The [`karakale_content::content_hash`] of what it was made with.
    pub content_hash: u64,
    pack: &'a [u8],
    state: &'a [u8],
    explored: &'a [u8],
}

impl<'a> Save<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, SaveError> {
        if bytes.iter().zip(MARK).any(|(found, expected)| found != expected) {
            return Err(SaveError::NotASave);
        }
        let (body, _) = bytes
            .split_last_chunk()
            .filter(|(body, checksum)| crc32fast::hash(body) == u32::from_le_bytes(**checksum))
            .ok_or(SaveError::Damaged)?;
        let after_mark = body.strip_prefix(MARK).ok_or(SaveError::Damaged)?;
        let (version, mut rest) = after_mark.split_first_chunk().ok_or(SaveError::Damaged)?;
        let version = u16::from_le_bytes(*version);
        let header = match version {
            VERSION => stored::read(&mut take_section(&mut rest)?)?,
            1 => released::save_header(take_section(&mut rest)?)?,
            other => return Err(SaveError::Version(other)),
        };
        let summary = header.restore().ok_or(SaveError::Damaged)?;
        let (hash, pack) =
            take_section(&mut rest)?.split_first_chunk().ok_or(SaveError::Damaged)?;
        let (state, explored) = (take_section(&mut rest)?, take_section(&mut rest)?);
        Ok(Self {
            version,
            summary,
            content_hash: u64::from_le_bytes(*hash),
            pack,
            state,
            explored,
        })
    }

    /// The levels and figures that it was made with. Pictures and sounds are there by name only.
    pub fn content(&self) -> Result<(Files, Content), SaveError> {
        let files = Pack::unpack(self.pack, self.content_hash)?;
        let content = load_unpacked(&files).map_err(SaveError::Content)?;
        Ok((files, content))
    }

    /// The world as it was saved. `content` is that of [`Self::content_hash`].
    pub fn world(&self, content: SharedContent) -> Result<World, SaveError> {
        let mut world = World::new(content);
        world.load(self.state)?;
        let is_alone = world.players().map(|player| player.id).eq([PlayerId::FIRST]);
        (is_alone && world.terms().is_none()).then_some(world).ok_or(SaveError::NotSinglePlayer)
    }

    /// Row by row, and perhaps past the last cell.
    pub fn explored(&self) -> impl Iterator<Item = bool> {
        self.explored.iter().flat_map(|bits| (0..8).map(move |bit| bits >> bit & 1 == 1))
    }
}
