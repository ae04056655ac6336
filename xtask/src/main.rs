//! Chores that run the real programs. They need Linux, Xvfb and xdotool.

mod desktop;
mod headless;
mod measure;
mod program;
mod windowed;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Parser;

#[derive(Parser)]
enum Chore {
    /// Test the release build of karakale from outside. Run `cargo test --workspace` first, for
    /// the debug build that it is compared with
    E2e {
        /// The original game's content folder
        original: PathBuf,
    },
    /// Measure the release build of karakale beside a baseline
    Measure {
        /// A program that prints the baseline's frame time in milliseconds
        baseline: PathBuf,
        /// Names or paths
        #[arg(default_value = "gatehouse")]
        levels: Vec<String>,
    },
}

fn end_to_end(original: &Path) -> Result<()> {
    let tests: [(&str, &dyn Fn() -> Result<()>); _] = [
        ("the original's levels pass check, render and can be won", &|| {
            headless::original_levels(original)
        }),
        ("debug and release builds agree", &headless::builds_agree),
        ("keys and mouse play a level to its end", &windowed::play_a_level),
        ("losing focus releases keys and pointer", &windowed::lose_focus),
        ("AZERTY keys go by position", &windowed::azerty),
        ("a setting outlasts the program", &windowed::settings_persist),
        ("a shot reaches the sound card", &windowed::hear_a_shot),
    ];
    let mut failed = 0;
    for (name, test) in tests {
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

fn main() -> Result<()> {
    let chore = Chore::parse();
    program::output(std::process::Command::new(env!("CARGO")).args([
        "build",
        "--release",
        "--quiet",
    ]))?;
    match chore {
        Chore::E2e { original } => end_to_end(&original),
        Chore::Measure { baseline, levels } => measure::run(&baseline, &levels),
    }
}
