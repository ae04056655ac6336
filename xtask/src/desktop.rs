//! A private X server, and karakale in a window on it.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use tempfile::TempDir;

use crate::program::{Running, karakale, output};

/// Only a broken game takes this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Desktop {
    display: String,
    home: TempDir,
    _server: Running,
}

impl Desktop {
    /// With no sound card, until a test writes `alsa.conf`.
    pub fn start() -> Result<Self> {
        Self::with_screen("1920x1080")
    }

    pub fn with_screen(size: &str) -> Result<Self> {
        let mut command = Command::new("Xvfb");
        command
            .args("-displayfd 1 -noreset -nolisten tcp -screen 0".split(' '))
            .arg(format!("{size}x24"));
        let mut server = Running::start(command.stdout(Stdio::piped()).stderr(Stdio::null()))?;
        let mut lines = BufReader::new(server.0.stdout.take().expect("it is piped")).lines();
        let display = format!(":{}", lines.next().context("Xvfb did not start")??);
        let desktop = Self { display, home: tempfile::tempdir()?, _server: server };
        desktop.write("alsa.conf", "")?;
        Ok(desktop)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<String> {
        self.path(name).parent().map(std::fs::create_dir_all).transpose()?;
        std::fs::write(self.path(name), text)?;
        Ok(self.path(name).display().to_string())
    }

    /// Runs a command line, split at its spaces, on this display.
    pub fn run(&self, line: &str) -> Result<String> {
        let mut words = line.split(' ');
        output(
            Command::new(words.next().unwrap_or_default())
                .args(words)
                .env("DISPLAY", &self.display),
        )
    }

    pub fn xdotool(&self, arguments: &str) -> Result<String> {
        self.run(&format!("xdotool {arguments}"))
    }

    /// Returns once the game has shown a frame and been given the focus.
    pub fn open(&self, arguments: &[&str]) -> Result<Window> {
        let mut command = karakale();
        command.args(arguments).args(["--trace", "--seed", "1"]).env_remove("WAYLAND_DISPLAY");
        command.env("DISPLAY", &self.display).env("TILECAST_HOME", self.home.path());
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        let launched = Instant::now();
        let log = std::fs::File::create(self.path("log"))?;
        let mut game = Running::start(command.stdout(Stdio::piped()).stderr(log))?;
        let lines = BufReader::new(game.0.stdout.take().expect("it is piped")).lines();
        let (sender, trace) = channel();
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let mut window = Window { game, trace, first_frame: Duration::ZERO };
        window.now().with_context(|| self.log())?;
        window.first_frame = launched.elapsed();
        self.xdotool("search --sync --onlyvisible --name ^karakale$ windowfocus")?;
        Ok(window)
    }

    /// What the game last opened has written to standard error.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.path("log")).unwrap_or_default()
    }
}

pub struct Window {
    pub game: Running,
    trace: Receiver<String>,
    /// From launch.
    pub first_frame: Duration,
}

impl Window {
    /// How the game stands after its next frame.
    pub fn now(&self) -> Result<Value> {
        self.trace.try_iter().for_each(drop);
        Ok(serde_json::from_str(
            &self.trace.recv_timeout(PATIENCE).context("the game draws no frames")?,
        )?)
    }

    pub fn wait_for(&self, what: &str, happened: impl Fn(&Value) -> bool) -> Result<Value> {
        let start = Instant::now();
        loop {
            let status = self.now()?;
            if happened(&status) {
                return Ok(status);
            } else if start.elapsed() > PATIENCE {
                bail!("waited in vain for {what}; the game stands at {status}");
            }
        }
    }

    pub fn wait_for_screen(&self, screen: &str) -> Result<Value> {
        self.wait_for(screen, |status| status["screen"] == screen)
    }

    pub fn wait_for_play(&self) -> Result<Value> {
        self.wait_for("play", |status| status["screen"].is_null() && status["pointer_held"] == true)
    }

    pub fn wait_for_exit(mut self) -> Result<()> {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if let Some(status) = self.game.0.try_wait()? {
                ensure!(status.success(), "the game ended with {status}");
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        bail!("the game did not end")
    }

    /// Presses keys, given with spaces between, so that each has frames of its own.
    pub fn press(&self, desktop: &Desktop, keys: &str) -> Result<()> {
        keys.split(' ').try_for_each(|key| {
            desktop.xdotool(&format!("key {key}"))?;
            self.after(4).map(drop)
        })
    }

    /// How the game stands after this many frames.
    pub fn after(&self, frames: u32) -> Result<Value> {
        (1..frames).try_for_each(|_| self.now().map(drop))?;
        self.now()
    }
}
