//! `karakale autoplay`: a bot plays a level, or the campaign, by commands alone.

use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::SystemTime;

use anyhow::{Context, Result};
use karakale_bot::{Attempt, Pilot};
use karakale_content::{Files, Id, Level, Pack};
use karakale_replay::{About, Kind, Recorder};
use karakale_save::{MAX_BYTES, Save};
use karakale_sim::{MAX_PLAYERS, PlayerCommand, TICKS_PER_SECOND, World};
use karakale_stored::Persist;
use serde::Serialize;

use super::replay::Length;
use super::{Fingerprint, print_result, read_up_to};
use crate::{Assets, ContentOptions, Session};

/// The bot gives a level up after half an hour of play.
const MAX_TICKS: u32 = 30 * 60 * TICKS_PER_SECOND;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    content: ContentOptions,
    /// Play a saved game's level to its end, with the content that the save carries
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["level", "difficulty"])]
    from: Option<PathBuf>,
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

/// How a saved game stood, in the words of `--trace`.
#[derive(Serialize)]
struct Loaded {
    level: String,
    row: f32,
    column: f32,
    health: f32,
    weapon: String,
    kills: u32,
}

impl Loaded {
    fn of(world: &World) -> Option<Self> {
        let (content, scene, me) = (world.content(), world.scene(), world.player(Session::ME)?);
        Some(Self {
            level: content.levels.name(scene.setup().level).to_owned(),
            row: me.motion.position.x,
            column: me.motion.position.y,
            health: me.health,
            weapon: content.config.weapons.name(me.arsenal.current).to_owned(),
            kills: scene.progress().kills.count,
        })
    }
}

#[derive(Serialize)]
struct Results {
    #[serde(skip_serializing_if = "Option::is_none")]
    loaded: Option<Loaded>,
    levels: Vec<LevelResult>,
    state_hash: Fingerprint,
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Loaded { level, row, column, health, weapon, kills }) = &self.loaded {
            write!(f, "loaded {level} at {row:.1},{column:.1}")?;
            writeln!(f, ", health: {health:.0}, weapon: {weapon}, kills: {kills}")?;
        }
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

/// A game that is ready to play.
struct Start {
    files: Files,
    world: World,
    /// The world's own level comes first.
    route: Vec<Id<Level>>,
}

impl Start {
    fn new_game(options: &Options) -> Result<Self> {
        let assets = Assets::load(&options.content)?;
        let campaign =
            assets.content.config.campaign.levels().skip(1).filter(|_| assets.level.is_none());
        let route: Vec<_> = std::iter::once(assets.first_level()).chain(campaign).collect();
        let mut world = World::new(assets.content);
        world.join();
        world.start_level(route[0], assets.difficulty, options.seed);
        Ok(Self { files: assets.files, world, route })
    }

    fn saved_game(path: &Path) -> Result<Self> {
        let bytes = read_up_to(path, MAX_BYTES)?;
        let save = Save::read(&bytes)?;
        let (files, content) = save.content()?;
        let world = save.world(content.into())?;
        Ok(Self { files, route: vec![world.scene().setup().level], world })
    }
}

/// Fails if a level was not completed.
pub fn run(options: &Options) -> Result<ExitCode> {
    let Start { files, mut world, route } = match &options.from {
        Some(path) => {
            Start::saved_game(path).with_context(|| format!("cannot load {}", path.display()))?
        }
        None => Start::new_game(options)?,
    };
    let loaded = options.from.as_ref().and_then(|_| Loaded::of(&world));
    let mut pilot = Pilot::new(world.content(), options.seed);
    let begin = |path: &PathBuf| Recording::begin(path, Pack::new(&files)?, &world);
    let mut recording = options.record.as_ref().map(begin).transpose()?;
    let play = |(place, level)| {
        if place > 0 {
            world.start_level(level, world.scene().setup().difficulty, options.seed);
        }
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
        loaded,
        levels: route.into_iter().enumerate().map(play).collect(),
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
