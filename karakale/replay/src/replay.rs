//! A file, unpacked, checked and indexed.

use karakale_content::{Files, Pack, load_unpacked};
use karakale_netcode::{HISTORY_LENGTH, News, RoomState};
use karakale_sim::SharedContent;
use karakale_stored::released::{self, Repairs};
use karakale_stored::{Keyframe, Record, RecordReader, Stored};

use crate::container::Parts;
use crate::{
    KEYFRAME_TICKS, Kind, MAX_RECORD_BYTES, MAX_TICKS, Mark, MarkKind, ReplayError, Summary,
};

/// Far more than a timeline has room for. Later ones are left out.
const MAX_MARKS: usize = 1 << 16;

/// Tags make a released replay's records several times as long.
const MAX_UPGRADED_BYTES: usize = 4 * MAX_RECORD_BYTES;

/// Where a keyframe is.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// How many ticks come before it.
    pub tick: u32,
    pub offset: usize,
}

#[derive(Clone)]
pub struct Replay {
    summary: Summary,
    /// It was upgraded from the layout of an earlier release.
    is_released: bool,
    content_hash: u64,
    files: Files,
    content: SharedContent,
    records: Vec<u8>,
    /// Never empty, and the first is at tick 0.
    keyframes: Vec<Entry>,
    marks: Vec<Mark>,
}

impl Replay {
    /// A file that is cut short or damaged gives a replay of the sound chunks before that.
    ///
    /// # Errors
    /// If it is no replay, has no sound play, or is past a limit.
    pub fn open(bytes: &[u8]) -> Result<Self, ReplayError> {
        let parts = Parts::split(bytes)?;
        let files = Pack::unpack(parts.content, parts.content_hash)?;
        let content = load_unpacked(&files).map_err(ReplayError::Content)?.into();
        let Parts { summary, is_released, content_hash, .. } = parts;
        let mut play = parts.records()?;
        if is_released {
            let is_demo = matches!(summary.about.kind, Kind::Demo(_));
            let upgraded = released::records(&play, is_demo, MAX_UPGRADED_BYTES)?;
            play = upgraded.ok_or(ReplayError::TooLarge)?;
        }
        let (records, keyframes, marks) = Default::default();
        Self { summary, is_released, content_hash, files, content, records, keyframes, marks }
            .with_records(play)
    }

    /// The same but for its [records](Self::records). No fuzzer would get past the checksums to
    /// reach them.
    ///
    /// # Errors
    /// If they are not the records of this kind of replay.
    pub fn with_records(mut self, records: Vec<u8>) -> Result<Self, ReplayError> {
        let is_demo = matches!(self.summary.about.kind, Kind::Demo(_));
        let (mut rest, mut reader) = (&records[..], RecordReader::default());
        let (mut tick, mut past_snapshots, content) = (0, 0, &*self.content);
        let has_room = |reader: &RecordReader| {
            reader.room.restore().is_some_and(|room: RoomState| room.fits(content))
        };
        self.keyframes.clear();
        self.marks.clear();
        while !rest.is_empty() {
            let offset = records.len() - rest.len();
            let since_keyframe = self.keyframes.last().map(|last| tick - last.tick);
            let may_tick = since_keyframe.is_some_and(|ticks| ticks < KEYFRAME_TICKS);
            match reader.read(&mut rest)? {
                Record::Keyframe if since_keyframe != Some(0) && has_room(&reader) => {
                    self.keyframes.push(Entry { tick, offset });
                    past_snapshots = 0;
                }
                Record::Past { .. }
                    if since_keyframe == Some(0) && past_snapshots < HISTORY_LENGTH =>
                {
                    past_snapshots += 1;
                }
                Record::Tick { .. } if may_tick && !is_demo => tick += 1,
                Record::Shown if may_tick && is_demo => tick += 1,
                Record::Room if has_room(&reader) => {}
                Record::News(news) if news.restore().is_some_and(|it: News| it.fits(content)) => {}
                Record::Mark(mark)
                    if let Some(kind) = mark.restore().filter(|it: &MarkKind| it.fits(content)) =>
                {
                    self.marks
                        .extend((self.marks.len() < MAX_MARKS).then_some(Mark { tick, kind }));
                }
                _ => {
                    let cause = "a record is out of place, or names what is not in the content";
                    return Err(ReplayError::Malformed(cause));
                }
            }
            if tick > MAX_TICKS {
                return Err(ReplayError::TooLarge);
            }
        }
        (self.summary.ticks, self.records) = (tick, records);
        if tick == 0 { Err(ReplayError::Empty) } else { Ok(self) }
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    pub fn ticks(&self) -> u32 {
        self.summary.ticks
    }

    /// The text that it was played with, and the names of the pictures and sounds.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// As [`Pack::hash`].
    pub fn content_hash(&self) -> u64 {
        self.content_hash
    }

    pub fn content(&self) -> &SharedContent {
        &self.content
    }

    /// In order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// All its play, unpacked.
    pub fn records(&self) -> &[u8] {
        &self.records
    }

    pub(crate) fn keyframes(&self) -> &[Entry] {
        &self.keyframes
    }

    /// The hash of a state, as this replay's checks were taken.
    pub(crate) fn hash(&self, state: &Keyframe) -> u64 {
        if self.is_released { released::hash(state) } else { state.hash() }
    }

    /// `None` if its keyframes hold the whole state.
    pub(crate) fn repairs(&self) -> Option<Repairs> {
        let is_match = matches!(self.summary.about.kind, Kind::Match(_));
        (self.is_released && is_match).then(Repairs::default)
    }
}
