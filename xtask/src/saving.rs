//! Saved games, from one run of the real program to the next.

use anyhow::{Result, ensure};

use crate::desktop::Desktop;
use crate::program::number;

const SMALL: [&str; 2] = ["--size", "480x270"];

pub fn save_quit_and_continue() -> Result<()> {
    let desktop = Desktop::start()?;
    let window = desktop.open(&SMALL)?;
    // New game, its difficulty, and past the opening.
    window.press(&desktop, "Return Return Escape")?;
    window.wait_for_screen("briefing")?;
    window.press(&desktop, "Return")?;
    let start = window.wait_for_play()?;
    window.press(&desktop, "F5")?;
    window.wait_for("the quick save", |status| status["notice"] == "Quick save made.")?;
    desktop.xdotool("keydown Left")?;
    window.wait_for("a turn", |status| status["theta"] != start["theta"])?;
    desktop.xdotool("keyup Left")?;
    window.after(4)?;
    window.press(&desktop, "Escape")?;
    let left = window.wait_for_screen("pause")?;
    window.press(&desktop, "Up Return Up")?;
    desktop.xdotool("key Return")?;
    window.wait_for_exit()?;

    let damaged = desktop.write("karakale/saves/slot-1.sav", "KARASAVE, cut")?;
    let window = desktop.open(&SMALL)?;
    ensure!(desktop.log().contains(&damaged), "a damaged save is not named: {}", desktop.log());
    window.press(&desktop, "Return")?;
    let resumed = window.wait_for_play()?;
    let is_alike = ["level", "row", "column", "theta"].iter().all(|key| resumed[key] == left[key]);
    ensure!(
        is_alike && number(&resumed["tick"]) >= number(&left["tick"]),
        "it was left at {left}, and goes on at {resumed}"
    );
    window.press(&desktop, "F9")?;
    window.wait_for("the quick load", |status| status["theta"] == start["theta"])?;
    ensure!(std::fs::read(damaged)? == b"KARASAVE, cut", "the damaged save has been changed");
    Ok(())
}
