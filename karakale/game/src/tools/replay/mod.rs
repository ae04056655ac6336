//! `karakale replay`: opens the player, or checks a replay with no window.

mod bench;

use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use karakale_replay::{Kind, MAX_FILE_BYTES, Replay, Summary, Verdict, verify};
use karakale_sim::TICKS_PER_SECOND;
use serde::Serialize;

use super::{Fingerprint, parse_size, print_result, read_up_to};
use crate::window::{PlayOptions, play};

#[derive(Debug, clap::Args)]
pub struct Options {
    /// A recording by the game, by `autoplay --record` or by `karakale-server --record`
    #[arg(required_unless_present = "bench")]
    file: Option<PathBuf>,
    /// Play it with no window, and name the first tick that differs from the recording
    #[arg(long, group = "headless")]
    verify: bool,
    /// Record half an hour of play, and measure its size, seeking and verifying
    #[arg(long, group = "headless", conflicts_with = "file")]
    bench: bool,
    /// Print the result as JSON
    #[arg(long, requires = "headless")]
    json: bool,
    /// A folder with the pictures and sounds of the mod that it was played with
    #[arg(long, value_name = "DIR", conflicts_with = "headless")]
    assets: Option<PathBuf>,
    /// The window's size [default: 1280x720, or less on a small screen]
    #[arg(long, value_name = "WxH", value_parser = parse_size, conflicts_with = "headless")]
    size: Option<[usize; 2]>,
    /// Print how the player stands after each frame, as a line of JSON
    #[arg(long, conflicts_with = "headless")]
    trace: bool,
}

#[derive(Serialize)]
struct Findings {
    ticks: u32,
    state_hash: Fingerprint,
    /// False for a client's recording of an online match, which has no hashes to check.
    simulated: bool,
    first_difference: Option<u32>,
    resynchronisations: u32,
    /// How many keyframes play goes on from differently than it does from the start, and their ticks.
    seek_differences: usize,
    seek_differences_at: Vec<u32>,
    /// False if its recorder died.
    complete: bool,
    /// The byte at which it stops being sound.
    damaged_at: Option<usize>,
}

/// Ticks, shown as minutes and seconds.
pub(super) struct Length(pub u32);

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.0 / TICKS_PER_SECOND;
        write!(f, "{}:{:02}", seconds / 60, seconds % 60)
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cut = if self.complete { "" } else { ", up to where the recording breaks off" };
        writeln!(f, "played {} ticks ({}){cut}", self.ticks, Length(self.ticks))?;
        if let Some(byte) = self.damaged_at {
            writeln!(f, "the file is damaged: the chunk at byte {byte} fails its checksum")?;
        }
        match self.first_difference {
            Some(tick) => writeln!(
                f,
                "tick {tick} ({}) is the first that differs: it was recorded under other rules\n\
                 keyframes that put it right: {}",
                Length(tick),
                self.resynchronisations
            ),
            None if self.simulated => writeln!(f, "every tick is as it was recorded"),
            None => writeln!(f, "it holds what a client was shown, with no hashes to check"),
        }?;
        for &tick in &self.seek_differences_at {
            let time = Length(tick);
            writeln!(f, "from the keyframe at tick {tick} ({time}), play goes on differently")?;
        }
        write!(f, "state hash: {}", self.state_hash)
    }
}

/// Fails if a tick differs, from the start or from a keyframe, or the file is damaged.
pub fn run(options: &Options) -> Result<ExitCode> {
    let Some(path) = &options.file else {
        return print_result(&bench::measure()?, options.json).map(|()| ExitCode::SUCCESS);
    };
    let cannot_play = || format!("cannot play {}", path.display());
    let file = read_up_to(path, MAX_FILE_BYTES).with_context(cannot_play)?;
    if !options.verify {
        let options =
            PlayOptions::watching(file, options.assets.clone(), options.size, options.trace);
        return play(&options).with_context(cannot_play).map(|()| ExitCode::SUCCESS);
    }
    let replay = Replay::open(&file).with_context(cannot_play)?;
    let Summary { about, complete, damaged_at, .. } = *replay.summary();
    let Verdict { ticks, state_hash, first_difference, resynchronisations, seek_differences } =
        verify(replay).with_context(cannot_play)?;
    let findings = Findings {
        ticks,
        state_hash: Fingerprint(state_hash),
        simulated: !matches!(about.kind, Kind::Demo(_)),
        first_difference,
        resynchronisations,
        seek_differences: seek_differences.len(),
        seek_differences_at: seek_differences,
        complete,
        damaged_at,
    };
    print_result(&findings, options.json)?;
    Ok(if first_difference.is_none() && damaged_at.is_none() && findings.seek_differences == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
