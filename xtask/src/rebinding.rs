//! Rebinding and the names of keys, in a real window.

use anyhow::{Result, ensure};

use crate::desktop::Desktop;
use crate::program::number;
use crate::windowed::open_corridor;

pub fn on_another_layout() -> Result<()> {
    let desktop = Desktop::start()?;
    // The server takes on the test keyboard's own layout at its first key.
    desktop.xdotool("key Shift_L")?;
    desktop.run("setxkbmap fr")?;
    let window = desktop.open(&["--size", "640x360"])?;
    window.wait_for("AZERTY's labels, before any press", |it| it["moves_with"] == "Z Q S D")?;
    // Controls is the last row but one, and Forward its first.
    window.press(&desktop, "Up Up Return")?;
    window.wait_for_screen("controls")?;
    window.press(&desktop, "Return ugrave Escape")?;
    window.wait_for("the new key's label", |it| it["moves_with"] == "Ù Q S D")?;
    window.press(&desktop, "Down")?;
    desktop.xdotool("key Return")?;
    window.wait_for_exit()?;

    let window = open_corridor(&desktop)?;
    desktop.xdotool("keydown z")?;
    ensure!(window.after(15)?["row"] == 1.5, "the old key still walks");
    desktop.xdotool("keyup z keydown ugrave")?;
    window.wait_for("the new key to walk", |status| number(&status["row"]) > 2.0)?;
    desktop.xdotool("keyup ugrave")?;

    desktop.run("setxkbmap ru")?;
    window.press(&desktop, "Escape")?;
    window.wait_for("a layout changed in play", |it| it["moves_with"] == "Э Ф Ы В").map(drop)
}
