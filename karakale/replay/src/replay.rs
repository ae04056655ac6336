//! A file, unpacked, checked and indexed.

use karakale_content::{Content, Files};
use karakale_net::{Pack, load_unpacked};
use karakale_sim::SharedContent;

use crate::container::Parts;
use crate::orders::Orders;
use crate::record::Record;
use crate::{KEYFRAME_TICKS, Kind, MAX_TICKS, Mark, MarkKind, ReplayError, Summary};

/// Far more than a timeline has room for. Later ones are left out.
const MAX_MARKS: usize = 1 << 16;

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
        let (summary, content_hash) = (parts.summary, parts.content_hash);
        let (records, keyframes, marks) = Default::default();
        Self { summary, content_hash, files, content, records, keyframes, marks }
            .with_records(parts.records()?)
    }

    /// The same but for its [records](Self::records). No fuzzer would get past the checksums to
    /// reach them.
    ///
    /// # Errors
    /// If they are not the records of this kind of replay.
    pub fn with_records(mut self, records: Vec<u8>) -> Result<Self, ReplayError> {
        let is_witnessed = matches!(self.summary.about.kind, Kind::Witnessed(_));
        let (mut rest, mut orders, mut tick) = (&records[..], Orders::default(), 0);
        self.keyframes.clear();
        self.marks.clear();
        while !rest.is_empty() {
            let offset = records.len() - rest.len();
            let since_keyframe = self.keyframes.last().map(|last| tick - last.tick);
            let may_tick = since_keyframe.is_some_and(|ticks| ticks < KEYFRAME_TICKS);
            match Record::read(&mut rest, &mut orders)? {
                Record::Keyframe(keyframe)
                    if since_keyframe != Some(0) && keyframe.room.fits(&self.content) =>
                {
                    self.keyframes.push(Entry { tick, offset });
                }
                Record::Tick { .. } if may_tick && !is_witnessed => tick += 1,
                Record::Picture(_) if may_tick && is_witnessed => tick += 1,
                Record::Room(room) if room.fits(&self.content) => {}
                Record::News(news) if news.fits(&self.content) => {}
                Record::Mark(kind) if fits(kind, &self.content) => {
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

    /// The last keyframe from which `tick` is reached by playing, or else the first.
    pub(crate) fn keyframe_before(&self, tick: u32) -> Entry {
        self.keyframes[self.keyframes.partition_point(|entry| entry.tick < tick).saturating_sub(1)]
    }
}

fn fits(mark: MarkKind, content: &Content) -> bool {
    !matches!(mark, MarkKind::Level(level) if level.index() >= content.levels.len())
}
