//! A real window, played with real key and mouse events.

use std::f64::consts::FRAC_PI_2;
use std::io::Read;
use std::sync::mpsc::channel;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::desktop::{Desktop, Window};
use crate::program::number;

/// The player starts facing south, with a door, a guard and the exit to the east.
const MAP: &str = "#########\n#@.D...gX\n#.#######\n#.#######\n#########\n";
const LEVEL: &str = r#"{
    "map": "corridor.txt",
    "legend": {"g": {"enemy": "guard", "facing": "west"}},
    "objectives": [{"type": "kill_all", "text": "Get past the guard"}]
}"#;

pub fn open_corridor(desktop: &Desktop) -> Result<Window> {
    desktop.write("corridor.txt", MAP)?;
    let level = desktop.write("corridor.json", LEVEL)?;
    let window = desktop.open(&["--level", &level, "--difficulty", "easy", "--size", "640x360"])?;
    window.wait_for_play()?;
    Ok(window)
}

pub fn play_a_level() -> Result<()> {
    let desktop = Desktop::start()?;
    let window = open_corridor(&desktop)?;
    ensure!(desktop.log().contains("playing without sound"), "it does not say that it is silent");

    // A quarter turn to the left, at 0.002 radians a count.
    desktop.xdotool("mousemove_relative -- -785 0")?;
    window.wait_for("the turn", |status| (number(&status["theta"]) - FRAC_PI_2).abs() < 0.01)?;
    desktop.xdotool("mousemove_relative -- 0 -40")?;
    window.wait_for("a look up", |status| number(&status["slope"]) > 0.05)?;
    desktop.xdotool("mousemove_relative 0 40 keydown w")?;
    window.wait_for("the walk to the door", |status| number(&status["column"]) > 2.6)?;
    desktop.xdotool("key e mousedown 1")?;
    window.wait_for("the kill", |status| status["kills"] == 1)?;
    desktop.xdotool("mouseup 1")?;
    window.wait_for("the walk to the exit", |status| number(&status["column"]) > 7.3)?;
    desktop.xdotool("keyup w keydown e")?;
    let results = window.wait_for_screen("level_complete")?;
    ensure!(results["pointer_held"] == false, "the results screen holds the pointer");
    ensure!(window.after(100)?["screen"] == "level_complete", "a held key skips the results");
    desktop.xdotool("keyup e key Return")?;
    window.wait_for_screen("victory").map(drop)
}

pub fn fit_the_screen() -> Result<()> {
    let cases = [
        ("1920x1080", &[][..], "1280x720"),
        ("1024x768", &[], "896x504"),
        ("1024x768", &["--size", "1024x768"], "1024x768"),
    ];
    for (screen, arguments, expected) in cases {
        let desktop = Desktop::with_screen(screen)?;
        let _window = desktop.open(arguments)?;
        let geometry = desktop.xdotool("getwindowfocus getwindowgeometry")?;
        ensure!(geometry.ends_with(expected), "on {screen}, not {expected}: {geometry}");
    }
    Ok(())
}

pub fn lose_focus() -> Result<()> {
    let desktop = Desktop::start()?;
    let window = open_corridor(&desktop)?;
    let pointer_gets_out = || {
        anyhow::Ok(
            desktop.xdotool("mousemove 1500 900 getmouselocation")?.starts_with("x:1500 y:900"),
        )
    };
    ensure!(!pointer_gets_out()?, "the pointer leaves the window during play");
    let facing = window.after(3)?["theta"].clone();
    desktop.xdotool("keydown Left")?;
    window.wait_for("a turn", |status| status["theta"] != facing)?;

    desktop.xdotool("search --maxdepth 0 --name ^$ windowfocus")?;
    window.wait_for_screen("pause")?;
    ensure!(pointer_gets_out()?, "the pointer is still held");
    desktop.xdotool("keyup Left search --name ^karakale$ windowfocus key Return")?;
    let resumed = window.wait_for_play()?;
    ensure!(
        window.after(10)?["theta"] == resumed["theta"],
        "a key released elsewhere is still held"
    );
    Ok(())
}

pub fn azerty() -> Result<()> {
    let desktop = Desktop::start()?;
    // The server takes on the test keyboard's own layout at its first key.
    desktop.xdotool("key Shift_L")?;
    desktop.run("setxkbmap fr")?;
    let window = open_corridor(&desktop)?;
    desktop.xdotool("keydown z")?;
    window.wait_for("Z to walk forward", |status| number(&status["row"]) > 2.5)?;
    desktop.xdotool("keyup z keydown s keydown q")?;
    window.wait_for("Q to step left", |status| number(&status["column"]) > 2.2).map(drop)
}

pub fn settings_persist() -> Result<()> {
    let desktop = Desktop::start()?;
    let window = desktop.open(&[])?;
    window.wait_for_screen("title")?;
    window.press(&desktop, "Up Up Up Return Down Return Escape Down Down")?;
    desktop.xdotool("key Return")?;
    window.wait_for_exit()?;
    let window = open_corridor(&desktop)?;
    desktop.xdotool("mousemove_relative -- 0 -40")?;
    window.wait_for("an inverted look", |status| number(&status["slope"]) < -0.05).map(drop)
}

/// Stands in for the sound card, and says of each chunk that it gets whether there is sound in it.
fn listen(desktop: &Desktop) -> Result<impl Iterator<Item = bool> + use<>> {
    let pipe = desktop.path("sound").display().to_string();
    desktop.run(&format!("mkfifo {pipe}"))?;
    desktop.write(
        "alsa.conf",
        &format!("pcm.!default {{ type file slave.pcm {{ type null }} file \"{pipe}\" }}"),
    )?;
    let (sender, chunks) = channel();
    // Reading slowly holds the mixer to about the pace of a real card.
    std::thread::spawn(move || -> Result<()> {
        let (mut sound, mut chunk) = (std::fs::File::open(pipe)?, [0; 4096]);
        loop {
            sound.read_exact(&mut chunk)?;
            sender.send(chunk.iter().any(|byte| *byte != 0))?;
            std::thread::sleep(Duration::from_millis(10));
        }
    });
    Ok(std::iter::from_fn(move || chunks.recv_timeout(Duration::from_secs(10)).ok()).take(2000))
}

pub fn hear_music() -> Result<()> {
    let desktop = Desktop::start()?;
    let heard = listen(&desktop)?;
    let _window = desktop.open(&[])?;
    // Longer than any effect of the menu.
    ensure!(heard.filter(|loud| *loud).take(200).count() == 200, "no music: {}", desktop.log());
    Ok(())
}

pub fn hear_a_shot() -> Result<()> {
    let desktop = Desktop::start()?;
    desktop.write("karakale/settings.json", r#"{"version": 1, "music_volume": 0}"#)?;
    let mut heard = listen(&desktop)?;
    let _window = open_corridor(&desktop)?;
    ensure!(
        heard.by_ref().take(100).filter(|loud| !loud).count() == 100,
        "it is not silent at first: {}",
        desktop.log()
    );
    desktop.xdotool("mousedown 1")?;
    heard.find(|loud| *loud).map(drop).context("the shot is silent")
}
