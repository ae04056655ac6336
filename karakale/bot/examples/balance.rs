//! Has the pilot play levels on every difficulty, to show how hard each is.
//!
//! `cargo run --release -p karakale-bot --example balance -- [LEVEL...]`, where a level is a name
//! or a path. They are played in order as a campaign, the built-in one if none is given. It fails
//! unless every game on `normal` is finished.

use std::process::ExitCode;

use karakale_bot::{Attempt, Pilot};
use karakale_content::{Content, Difficulty, Files, Id, Level, Report, load};
use karakale_sim::{TICKS_PER_SECOND, World};

const GAMES: usize = 20;
/// For one level, retries included.
const MAX_TICKS: u32 = 30 * 60 * TICKS_PER_SECOND;

fn main() -> ExitCode {
    let (content, levels) = match read_arguments() {
        Ok(chosen) => chosen,
        Err(report) => {
            eprintln!("{report}");
            return ExitCode::FAILURE;
        }
    };
    println!("Of {GAMES} games; deaths and seconds are means, retries included");
    println!("difficulty  level         finished  first try  deaths  seconds");
    let mut passed = true;
    for (difficulty, _) in content.config.difficulties.iter() {
        let name = content.config.difficulties.name(difficulty);
        let games: [_; GAMES] =
            std::array::from_fn(|seed| play(&content, &levels, difficulty, seed as u64));
        for (place, level) in levels.iter().enumerate() {
            let total =
                |of: fn(Attempt) -> u32| games.iter().map(|game| of(game[place])).sum::<u32>();
            let finished = total(|attempt| attempt.completed.into());
            passed &= name != "normal" || finished as usize == GAMES;
            println!(
                "{name:<11} {:<13} {finished:>8} {:>10} {:>7.2} {:>8.0}",
                content.levels.name(*level),
                total(|attempt| (attempt.completed && attempt.deaths == 0).into()),
                total(|attempt| attempt.deaths) as f32 / GAMES as f32,
                total(|attempt| attempt.ticks / TICKS_PER_SECOND) as f32 / GAMES as f32,
            );
        }
    }
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn read_arguments() -> Result<(Content, Vec<Id<Level>>), Report> {
    let mut files = Files::builtin();
    let names = std::env::args().skip(1).map(|level| files.choose_level(&level));
    let names = names.collect::<Result<Vec<_>, _>>()?;
    let content = load(&files)?.content;
    let chosen = |name: &String| content.levels.find(name).expect("a chosen level is loaded");
    let mut levels: Vec<_> = names.iter().map(chosen).collect();
    if levels.is_empty() {
        levels.extend(content.config.campaign.levels());
    }
    Ok((content, levels))
}

fn play(
    content: &Content,
    levels: &[Id<Level>],
    difficulty: Id<Difficulty>,
    seed: u64,
) -> Vec<Attempt> {
    let (mut world, mut pilot) = (World::new(content.clone()), Pilot::new(content, seed));
    let player = world.join().expect("the world is empty");
    let play_level = |level: &Id<Level>| {
        world.start_level(*level, difficulty, seed);
        pilot.play_level(&mut world, player, MAX_TICKS)
    };
    levels.iter().map(play_level).collect()
}
