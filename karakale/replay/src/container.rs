//! A file: its signature and version, then chunks. The records of play are one deflate stream,
//! which is flushed at the end of each chunk, so a file that is cut anywhere is sound up to there.

use karakale_content::Pack;
use karakale_stored::headers::ReplayHeader;
use karakale_stored::{self as stored, Stored, Unreadable, released};
use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::{self, TINFLStatus};

use crate::{About, FORMAT_VERSION, MAX_FILE_BYTES, MAX_RECORD_BYTES, ReplayError, Summary};

const SIGNATURE: &[u8] = b"karakale replay\n";
const START: usize = SIGNATURE.len() + size_of::<u16>();

const ABOUT: u8 = b'A';
const CONTENT: u8 = b'C';
const PLAY: u8 = b'P';
const END: u8 = b'E';

/// A chunk's kind, its ticks, its payload's length and checksum, and then the checksum of those.
/// With no checksum of its own, a damaged length would pass for a cut.
const HEAD: usize = 14;
const CHECKED_HEAD: usize = HEAD - size_of::<u32>();

const COMPRESSION_LEVEL: i32 = 6;
/// An empty last block, which a stream that may go on does not have.
const END_OF_STREAM: [u8; 5] = [1, 0, 0, 0xff, 0xff];

/// It carries on from the last chunk's, so that none can be lost or moved unnoticed.
fn head_checksum(previous: u32, head: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(previous);
    hasher.update(&head[..CHECKED_HEAD]);
    hasher.finalize()
}

pub(crate) struct Writer {
    /// Whole chunks that have yet to be taken.
    pub bytes: Vec<u8>,
    checksum: u32,
    compressor: Box<CompressorOxide>,
}

impl Writer {
    pub fn with_capacity(bytes: usize) -> Self {
        let flags = create_comp_flags_from_zip_params(COMPRESSION_LEVEL, 0, 0);
        let compressor = Box::new(CompressorOxide::new(flags));
        Self { bytes: Vec::with_capacity(bytes), checksum: 0, compressor }
    }

    pub fn begin(&mut self, about: &About, pack: &Pack) {
        self.compressor.reset();
        self.checksum = 0;
        self.bytes.clear();
        self.bytes.extend_from_slice(SIGNATURE);
        self.bytes.extend_from_slice(&FORMAT_VERSION.to_le_bytes());
        self.chunk(ABOUT, 0, |this| stored::write(&ReplayHeader::of(about), &mut this.bytes));
        self.chunk(CONTENT, 0, |this| {
            this.bytes.extend_from_slice(&pack.hash().to_le_bytes());
            this.bytes.extend_from_slice(pack.bytes());
        });
    }

    pub fn play(&mut self, ticks: u8, records: &[u8]) {
        self.chunk(PLAY, ticks, |Self { bytes, compressor, .. }| {
            compress_to_output(compressor, records, TDEFLFlush::Sync, |packed| {
                bytes.extend_from_slice(packed);
                true
            });
        });
    }

    pub fn end(&mut self) {
        self.chunk(END, 0, |_| {});
    }

    fn chunk(&mut self, kind: u8, ticks: u8, write_payload: impl FnOnce(&mut Self)) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(&[0; HEAD]);
        write_payload(self);
        let (head, payload) = self.bytes[start..].split_at_mut(HEAD);
        (head[0], head[1]) = (kind, ticks);
        head[2..6].copy_from_slice(&(payload.len() as u32).to_le_bytes());
        head[6..10].copy_from_slice(&crc32fast::hash(payload).to_le_bytes());
        self.checksum = head_checksum(self.checksum, head);
        head[CHECKED_HEAD..].copy_from_slice(&self.checksum.to_le_bytes());
    }
}

struct Chunk<'a> {
    kind: u8,
    ticks: u8,
    payload: &'a [u8],
}

#[derive(Clone)]
struct Chunks<'a> {
    file: &'a [u8],
    at: usize,
    checksum: u32,
}

impl<'a> Chunks<'a> {
    /// `None` at the end of the file, or where it was cut.
    fn next(&mut self) -> Result<Option<Chunk<'a>>, ReplayError> {
        let Some((head, rest)) = self.file[self.at..].split_first_chunk::<HEAD>() else {
            return Ok(None);
        };
        let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| head[at + byte]));
        let checksum = head_checksum(self.checksum, head);
        if checksum != word(CHECKED_HEAD) {
            return self.fault(HEAD);
        }
        let Some(payload) = rest.get(..word(2) as usize) else { return Ok(None) };
        if crc32fast::hash(payload) != word(6) {
            return self.fault(HEAD + payload.len());
        }
        (self.at, self.checksum) = (self.at + HEAD + payload.len(), checksum);
        Ok(Some(Chunk { kind: head[0], ticks: head[1], payload }))
    }

    /// After a power cut, a file may end in zeros where its last bytes never reached the disk.
    fn fault(&self, length: usize) -> Result<Option<Chunk<'a>>, ReplayError> {
        let is_cut = self.file[self.at + length - 1..].iter().all(|byte| *byte == 0);
        if is_cut { Ok(None) } else { Err(ReplayError::Checksum(self.at)) }
    }

    fn expect(&mut self, kind: u8) -> Result<&'a [u8], ReplayError> {
        let chunk = self.next()?.ok_or(ReplayError::Empty)?;
        if chunk.kind == kind { Ok(chunk.payload) } else { Err(OUT_OF_PLACE) }
    }
}

const OUT_OF_PLACE: ReplayError = ReplayError::Malformed("a chunk is out of place");

/// A file, as far as its checksums are right.
pub(crate) struct Parts<'a> {
    pub summary: Summary,
    /// Its records are in the layout of an earlier release.
    pub is_released: bool,
    pub content_hash: u64,
    pub content: &'a [u8],
    play: Chunks<'a>,
}

impl<'a> Parts<'a> {
    pub fn split(file: &'a [u8]) -> Result<Self, ReplayError> {
        if !SIGNATURE.starts_with(&file[..file.len().min(SIGNATURE.len())]) {
            return Err(ReplayError::NotAReplay);
        }
        let Some(&[.., low, high]) = file.first_chunk::<START>() else {
            return Err(ReplayError::Empty);
        };
        let version = u16::from_le_bytes([low, high]);
        if !(1..=FORMAT_VERSION).contains(&version) {
            return Err(ReplayError::Version(version));
        }
        if file.len() > MAX_FILE_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let mut chunks = Chunks { file, at: START, checksum: 0 };
        let (mut header, is_released) = (chunks.expect(ABOUT)?, version < FORMAT_VERSION);
        let header =
            if is_released { released::replay_header(header) } else { stored::read(&mut header) };
        let about = header?.restore().ok_or(Unreadable::Damaged)?;
        let (hash, content) = chunks.expect(CONTENT)?.split_first_chunk().ok_or(OUT_OF_PLACE)?;
        let mut summary = Summary { about, ticks: 0, complete: false, damaged_at: None };
        let play = chunks.clone();
        loop {
            let chunk = match chunks.next() {
                Ok(Some(chunk)) => chunk,
                Ok(None) => break,
                Err(error) if summary.ticks == 0 => return Err(error),
                Err(_) => {
                    summary.damaged_at = Some(chunks.at);
                    break;
                }
            };
            match chunk.kind {
                PLAY => summary.ticks = summary.ticks.saturating_add(chunk.ticks.into()),
                END if chunks.at == file.len() => summary.complete = true,
                END => return Err(ReplayError::Malformed("something follows its end")),
                _ => return Err(OUT_OF_PLACE),
            }
        }
        if summary.ticks == 0 {
            return Err(ReplayError::Empty);
        }
        Ok(Self { summary, is_released, content_hash: u64::from_le_bytes(*hash), content, play })
    }

    pub fn records(mut self) -> Result<Vec<u8>, ReplayError> {
        let mut stream = Vec::new();
        while let Ok(Some(chunk)) = self.play.next() {
            stream.extend_from_slice(chunk.payload);
        }
        stream.extend_from_slice(&END_OF_STREAM);
        inflate::decompress_to_vec_with_limit(&stream, MAX_RECORD_BYTES).map_err(
            |error| match error.status {
                TINFLStatus::HasMoreOutput => ReplayError::TooLarge,
                _ => ReplayError::Malformed("its records cannot be unpacked"),
            },
        )
    }
}

impl Summary {
    /// # Errors
    /// If the bytes are no replay, or hold no sound play.
    pub fn of(bytes: &[u8]) -> Result<Self, ReplayError> {
        Parts::split(bytes).map(|parts| parts.summary)
    }
}
