//! The game's own recordings, and the folder of replays.

pub(crate) mod files;
mod recorder;
mod recording;

pub(crate) use self::recorder::GameRecorder;
