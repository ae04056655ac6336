//! `karakale autoplay`: a bot plays a level, or the campaign, by commands alone.

use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::SystemTime;

use anyhow::{Context, Result};
use karakale_bot::{Attempt, Pilot};
use karakale_net::Pack;
use karakale_replay::{About, Kind, Recorder};
use karakale_sim::{MAX_PLAYERS, PlayerCommand, TICKS_PER_SECOND, World};
use serde::Serialize;

use super::replay::Length;
use super::{Fingerprint, print_result};
use crate::{Assets, ContentOptions, Session};

/// The bot gives a level up after half an hour of play.
const MAX_TICKS: u32 = 30 * 60 * TICKS_PER_SECOND;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    content: ContentOptions,
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Write a replay of the game to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct LevelResult {
    name: String,
    completed: bool,
    ticks: u32,
    deaths: u32,
    /// The row and column, for a level's maker to look at.
    #[serde(skip_serializing_if = "Option::is_none")]
    given_up_at: Option<[f32; 2]>,
}

#[derive(Serialize)]
struct Results {
    levels: Vec<LevelResult>,
    state_hash: Fingerprint,
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for LevelResult { name, ticks, deaths, given_up_at, .. } in &self.levels {
            match given_up_at {
                None => write!(f, "{name}: completed")?,
                Some([row, column]) => write!(f, "{name}: given up at {row:.1},{column:.1}")?,
            }
            writeln!(f, " after {}, deaths: {deaths}", Length(*ticks))?;
        }
        write!(f, "state hash: {}", self.state_hash)
    }
}

/// A replay that is written as it is played, so that a crash leaves the way to it.
struct Recording {
    recorder: Recorder,
    /// Or why it could not be written to.
    file: io::Result<File>,
}

impl Recording {
    fn begin(path: &Path, pack: Pack, world: &World) -> Result<Self> {
        let file = File::create(path).with_context(|| cannot_write(path))?;
        let began = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let mut recorder = Recorder::new(&pack, world.content());
        recorder.begin(&About::new(Kind::Solo, world, Some(Session::ME), began), &pack);
        Ok(Self { recorder, file: Ok(file) })
    }

    fn tick(&mut self, world: &mut World, commands: &[PlayerCommand; MAX_PLAYERS]) {
        self.recorder.tick(world, commands);
        self.write();
    }

    fn finish(mut self, world: &World) -> io::Result<()> {
        // The last tick may have been a defeat, and the level started again.
        self.recorder.before_tick(world, None);
        self.recorder.finish();
        self.write();
        self.file.map(drop)
    }

    fn write(&mut self) {
        self.recorder.drain(|bytes| {
            if let Ok(Err(error)) = self.file.as_mut().map(|file| file.write_all(bytes)) {
                self.file = Err(error);
            }
        });
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Fails if a level was not completed.
pub fn run(options: &Options) -> Result<ExitCode> {
    let assets = Assets::load(&options.content)?;
    let campaign =
        assets.content.config.campaign.levels().skip(1).filter(|_| assets.level.is_none());
    let route: Vec<_> = std::iter::once(assets.first_level()).chain(campaign).collect();
    let mut pilot = Pilot::new(&assets.content, options.seed);
    let mut world = World::new(assets.content);
    world.join();
    world.start_level(route[0], assets.difficulty, options.seed);
    let begin = |path: &PathBuf| Recording::begin(path, Pack::new(&assets.files)?, &world);
    let mut recording = options.record.as_ref().map(begin).transpose()?;
    let play = |level| {
        world.start_level(level, assets.difficulty, options.seed);
        let tick = |world: &mut World, commands: &_| match &mut recording {
            Some(recording) => recording.tick(world, commands),
            None => world.tick(commands),
        };
        let Attempt { completed, ticks, deaths } =
            pilot.play_level_by(&mut world, Session::ME, MAX_TICKS, tick);
        LevelResult {
            name: world.content().levels.name(level).to_owned(),
            completed,
            ticks,
            deaths,
            given_up_at: world
                .player(Session::ME)
                .filter(|_| !completed)
                .map(|me| me.motion.position.into()),
        }
    };
    let results = Results {
        levels: route.into_iter().map(play).collect(),
        state_hash: Fingerprint(world.state_hash()),
    };
    if let Some((recording, path)) = recording.zip(options.record.as_ref()) {
        recording.finish(&world).with_context(|| cannot_write(path))?;
    }
    print_result(&results, options.json)?;
    Ok(if results.levels.iter().all(|level| level.completed) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
