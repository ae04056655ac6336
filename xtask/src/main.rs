//! Chores. Those that test or measure the real programs need Linux, Xvfb and xdotool.

mod desktop;
mod dist;
mod headless;
mod measure;
mod online;
mod pictures;
mod program;
mod rebinding;
mod released;
mod saving;
mod soak;
mod web;
mod windowed;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum, value_parser};

/// It holds every program, and is often there already.
const TESTS_BUILD: &str = "test --quiet --workspace --no-run";

#[derive(Parser)]
enum Chore {
    /// Test the release build of karakale from outside. Run `cargo test --workspace` first, for
    /// the debug build that it is compared with
    E2e {
        /// The original game's content folder
        original: PathBuf,
        /// Run only the tests whose names hold this
        #[arg(long, value_name = "WORDS", default_value = "")]
        only: String,
        /// Test the programs as they were last built
        #[arg(long)]
        no_build: bool,
        /// Test the programs of `cargo test --workspace`, and spare a release build
        #[arg(long)]
        dev: bool,
    },
    /// Open what a released version stored, with the programs of `cargo test --workspace`
    Released {
        /// Those files, with their expected.json
        folder: PathBuf,
    },
    /// Measure the release build of karakale beside a baseline
    Measure {
        /// A program that prints the baseline's frame time in milliseconds
        baseline: PathBuf,
        /// Names or paths
        #[arg(default_value = "gatehouse")]
        levels: Vec<String>,
    },
    /// Take the README's pictures again. Needs ImageMagick
    Pictures,
    /// Build the game for browsers
    Web {
        /// Where to put it [default: target/web]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Make release archives in target/dist
    Dist {
        #[arg(default_values = ["karakale", "zappy"])]
        games: Vec<Game>,
        /// Pack the programs of `cargo test --workspace`, to try the packing
        #[arg(long)]
        dev: bool,
    },
    /// Keep a game's server busy on loopback, and fail if its memory grows
    Soak {
        game: Game,
        #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=600))]
        minutes: u32,
        /// Use the programs as they were last built
        #[arg(long)]
        no_build: bool,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Game {
    Karakale,
    Zappy,
}

impl Game {
    fn name(self) -> &'static str {
        match self {
            Self::Karakale => "karakale",
            Self::Zappy => "zappy",
        }
    }
}

fn end_to_end(original: &Path, only: &str) -> Result<()> {
    let tests: [(&str, &dyn Fn() -> Result<()>); _] = [
        ("the original's levels pass check, render and can be won", &|| {
            headless::original_levels(original)
        }),
        ("debug and release builds agree", &headless::builds_agree),
        ("keys and mouse play a level to its end", &windowed::play_a_level),
        ("the window fits a small screen", &windowed::fit_the_screen),
        ("losing focus releases keys and pointer", &windowed::lose_focus),
        ("AZERTY keys go by position", &windowed::azerty),
        ("a key is named by its layout, rebound and kept", &rebinding::on_another_layout),
        ("a setting outlasts the program", &windowed::settings_persist),
        ("a game is saved, left and continued", &saving::save_quit_and_continue),
        ("the title's music reaches the sound card", &windowed::hear_music),
        ("a shot reaches the sound card", &windowed::hear_a_shot),
        ("one player kills another on a real server, and both scoreboards agree", &online::duel),
        (
            "an invitation is copied and pasted, and a name typed on AZERTY",
            &online::invitation_by_clipboard,
        ),
    ];
    let tests: Vec<_> = tests.into_iter().filter(|(name, _)| name.contains(only)).collect();
    ensure!(!tests.is_empty(), "no test's name holds {only:?}");
    let mut failed = 0;
    for (name, test) in &tests {
        match test() {
            Ok(()) => println!("ok: {name}"),
            Err(error) => {
                failed += 1;
                println!("FAILED: {name}: {error:#}");
            }
        }
    }
    println!("{} passed, {failed} failed", tests.len() - failed);
    ensure!(failed == 0, "end-to-end tests failed");
    Ok(())
}

fn cargo(arguments: &str) -> Result<String> {
    program::output(program::cargo_at(env!("CARGO")).args(arguments.split(' ')))
}

/// The release build of these packages, or under `--dev` the tests' build of all.
fn build(packages: &str) -> Result<String> {
    if program::uses_dev_build() {
        return cargo(TESTS_BUILD);
    }
    cargo(&format!("build --release --quiet --locked {packages}"))
}

fn main() -> Result<()> {
    let karakale = "--package karakale --package karakale-server";
    let chore = Chore::parse();
    if let Chore::Released { .. } | Chore::E2e { dev: true, .. } | Chore::Dist { dev: true, .. } =
        chore
    {
        program::use_dev_build();
    }
    match chore {
        Chore::E2e { original, only, no_build, .. } => {
            if !no_build {
                build(karakale)?;
                cargo("build --release --quiet --package karakale-bot --example state_hashes")?;
            }
            end_to_end(&original, &only)
        }
        Chore::Released { folder } => build(karakale).and_then(|_| released::open_all(&folder)),
        Chore::Measure { baseline, levels } => {
            build(karakale)?;
            measure::run(&baseline, &levels)
        }
        Chore::Web { out } => {
            let folder = out.unwrap_or_else(web::usual_folder);
            web::build(&folder)?;
            println!("The game is in {}. Any web server can serve that folder.", folder.display());
            Ok(())
        }
        Chore::Dist { games, .. } => games
            .into_iter()
            .try_for_each(|game| dist::make(game).map(|path| println!("{}", path.display()))),
        Chore::Soak { game, minutes, no_build } => soak::run(game, minutes, !no_build),
        Chore::Pictures => {
            cargo(TESTS_BUILD)?;
            pictures::take()
        }
    }
}
