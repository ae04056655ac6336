//! `karakale autoplay`: a bot plays a level, or the campaign, by commands alone.

use std::fmt;
use std::process::ExitCode;

use anyhow::Result;
use karakale_bot::{Attempt, Pilot};
use karakale_sim::{TICKS_PER_SECOND, World};
use serde::Serialize;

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
}

#[derive(Serialize)]
struct Results {
    levels: Vec<LevelResult>,
    state_hash: Fingerprint,
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for LevelResult { name, completed, ticks, deaths } in &self.levels {
            let (verdict, seconds) =
                (if *completed { "completed" } else { "given up" }, ticks / TICKS_PER_SECOND);
            writeln!(
                f,
                "{name}: {verdict} after {}:{:02}, deaths: {deaths}",
                seconds / 60,
                seconds % 60
            )?;
        }
        write!(f, "state hash: {}", self.state_hash)
    }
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
    let play = |level| {
        world.start_level(level, assets.difficulty, options.seed);
        let Attempt { completed, ticks, deaths } =
            pilot.play_level(&mut world, Session::ME, MAX_TICKS);
        LevelResult {
            name: world.content().levels.name(level).to_owned(),
            completed,
            ticks,
            deaths,
        }
    };
    let results = Results {
        levels: route.into_iter().map(play).collect(),
        state_hash: Fingerprint(world.state_hash()),
    };
    print_result(&results, options.json)?;
    Ok(if results.levels.iter().all(|level| level.completed) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
