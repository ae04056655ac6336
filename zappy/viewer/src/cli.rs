//! The command line.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{ArgAction, ArgGroup, Parser};
use serde_json::Value;
use tilecast_platform::settings::write_atomically;
use tilecast_platform::window::USUAL_SIZE;
use zappy_protocol::{Id, Size};
use zappy_state::{MAX_PLAYERS, MAX_SIDE, Micros, Summary, micros};

use crate::art::{Image, Pack};
use crate::bench::{self, Load};
use crate::controls::Action;
use crate::feed::Feed;
use crate::gpu::Gpu;
use crate::scene::Subject;
use crate::settings::{Quality, Settings};
use crate::stage::Studio;
use crate::window::{self, Launch};

const MAX_PICTURE_SIDE: u32 = 8000;
/// A replay is read for this long before the window opens, so that a bad one gives exit status 84.
const HEAD_START: Duration = Duration::from_secs(1);

const EXAMPLES: &str = "\
Examples:
  zappy_gui --demo
  zappy_gui -p 4242 -h localhost --record game.zrec
  zappy_gui --replay game.zrec --screenshot end.png";

/// Watch a Zappy game in 3D, rewind it, and see which lines the server got wrong.
///
/// With no options it offers a game to watch at once, a server or a file. Press F1 in the window for the keys.
#[derive(Debug, Parser)]
#[command(name = "zappy_gui", version, disable_help_flag = true, after_help = EXAMPLES)]
#[command(override_usage = "zappy_gui -p PORT -h HOST [--record FILE]\n       \
    zappy_gui --demo [--record FILE]\n       \
    zappy_gui --replay FILE [--summary] [--screenshot FILE.png]\n       \
    zappy_gui --bench WxH:PLAYERS [--json]")]
#[command(group(ArgGroup::new("offline").conflicts_with_all(["port", "host", "demo", "record"])))]
pub struct Options {
    /// The server's port
    #[arg(short, long, value_parser = clap::value_parser!(u16).range(1..))]
    port: Option<u16>,
    /// The server's name or address [default: localhost]
    #[arg(short, long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    host: Option<String>,
    /// Watch four teams of our AI play on our server, all inside this process
    #[arg(long, conflicts_with_all = ["port", "host", "summary", "screenshot"])]
    demo: bool,
    /// Write the game to a new file as it is watched
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play a recording, or a raw capture of what a server sent
    #[arg(long, value_name = "FILE", group = "offline")]
    replay: Option<PathBuf>,
    /// Print the replay's final state as JSON, with no window
    #[arg(long, requires = "replay", conflicts_with_all = ["port", "host", "record", "bench", "bench_history"])]
    summary: bool,
    /// Draw the replay's final state, with no window
    #[arg(long, value_name = "FILE.png", requires = "replay")]
    #[arg(conflicts_with_all = ["port", "host", "record", "bench", "bench_history"])]
    screenshot: Option<PathBuf>,
    /// Draw the moment this many seconds into the replay instead
    #[arg(long, value_name = "SECONDS", requires = "screenshot", value_parser = seconds)]
    at: Option<Micros>,
    /// Draw this player from close by, with its card
    #[arg(long, value_name = "ID", requires = "screenshot")]
    follow: Option<Id>,
    /// The size of the window or picture [default: 1280x720; a window is less on a small screen]
    #[arg(long, value_name = "WxH", value_parser = picture_size)]
    size: Option<[u32; 2]>,
    /// A folder of pictures and a font to use instead of the built-in ones
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// [default: fine on a GPU, plain on a software driver]
    #[arg(long)]
    quality: Option<Quality>,
    /// Measure frames a second on a map with this many players, with no window
    #[arg(long, value_name = "WxH:PLAYERS", group = "offline", value_parser = load)]
    bench: Option<Load>,
    /// Measure taking in and seeking through a million lines of such a game
    #[arg(long, value_name = "WxH:PLAYERS", group = "offline", value_parser = load)]
    bench_history: Option<Load>,
    /// Print a benchmark's results as one JSON object
    #[arg(long)]
    json: bool,
    /// Print this help
    #[arg(long, action = ArgAction::Help)]
    help: Option<bool>,
}

fn within(text: &str, most: u32) -> Option<u32> {
    text.trim().parse().ok().filter(|number| (1..=most).contains(number))
}

fn pair(text: &str, most: u32) -> Option<[u32; 2]> {
    let (width, height) = text.split_once(['x', 'X'])?;
    Some([within(width, most)?, within(height, most)?])
}

fn picture_size(text: &str) -> Result<[u32; 2], String> {
    pair(text, MAX_PICTURE_SIDE)
        .ok_or(format!("expected a size such as 800x600, each side from 1 to {MAX_PICTURE_SIDE}"))
}

fn seconds(text: &str) -> Result<Micros, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| *seconds >= 0.0);
    seconds.map(micros).ok_or("expected a number of seconds such as 42.5")
}

fn load(text: &str) -> Result<Load, String> {
    let load = text.split_once(':').and_then(|(size, players)| {
        let [width, height] = pair(size, MAX_SIDE)?;
        Some(Load { size: Size { width, height }, players: within(players, MAX_PLAYERS as u32)? })
    });
    load.ok_or(format!("expected a game such as 42x42:100, with sides from 1 to {MAX_SIDE} and 1 to {MAX_PLAYERS} players"))
}

impl Options {
    pub fn run(self) -> Result<()> {
        if let Some(load) = self.bench_history {
            return self.report(&bench::history(load));
        }
        if let Some(load) = self.bench {
            return self.report(&bench::frames(&mut self.studio(Feed::default())?, load)?);
        }
        let mut feed = Feed::default();
        if self.summary || self.screenshot.is_some() {
            self.replay.as_ref().map(|path| feed.open(path)).transpose()?;
            return self.without_window(feed);
        }
        self.replay.as_ref().map(|path| feed.open_within(path, HEAD_START)).transpose()?;
        if let Some(path) = &self.record {
            ensure!(!path.exists(), "cannot record to {}: it already exists", path.display());
        }
        let pack = Pack::load(self.assets.as_deref())?;
        let Self { assets, size, quality, host, port, demo, record, .. } = self;
        window::run(Launch { feed, pack, assets, size, quality, host, port, demo, record })
    }

    fn studio(&self, feed: Feed) -> Result<Studio> {
        let (pack, settings) = (Pack::load(self.assets.as_deref())?, Settings::default());
        Studio::new(
            Gpu::without_window()?,
            self.size.unwrap_or(USUAL_SIZE),
            feed,
            pack,
            Settings { quality: self.quality, ..settings },
        )
    }

    fn without_window(&self, feed: Feed) -> Result<()> {
        if let Some(warning) = &feed.notice {
            eprintln!("zappy_gui: {warning}");
        }
        if self.summary {
            print(&serde_json::to_string(&Summary::of(&feed.session))?)?;
        }
        if let Some(path) = &self.screenshot {
            let replay = self.replay.as_ref().and_then(|replay| replay.canonicalize().ok());
            ensure!(
                replay.is_none() || replay != path.canonicalize().ok(),
                "the screenshot would overwrite the replay"
            );
            let file = self.picture(feed)?.to_png()?;
            write_atomically(path, &file)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    fn picture(&self, feed: Feed) -> Result<Image> {
        let end = feed.end();
        let too_late = self.at.is_some_and(|time| time > end);
        ensure!(!too_late, "the replay lasts only {:.1} seconds", zappy_state::seconds(end));
        let mut studio = self.studio(feed)?;
        let viewer = &mut studio.stage.viewer;
        if let Some(time) = self.at {
            viewer.start_watching();
            viewer.act(Action::Pause);
            viewer.seek(time);
            if let Some(error) = viewer.feed.session.take_archive_error() {
                return Err(error).context("cannot read the replay again");
            }
        }
        if let Some(id) = self.follow {
            ensure!(viewer.game().player(id).is_some(), "no player #{id} is alive at that moment");
            viewer.selected = Some(Subject::Player(id));
            viewer.set_following(true);
        }
        studio.still()
    }

    fn report(&self, results: &Value) -> Result<()> {
        if self.json {
            return print(&results.to_string());
        }
        let mut rows = results.as_object().into_iter().flatten();
        rows.try_for_each(|(name, value)| print(&format!("{name:32} {value}")))
    }
}

/// Unlike `println!`, this does not panic when the reader has gone.
fn print(line: &str) -> Result<()> {
    writeln!(std::io::stdout(), "{line}").context("cannot write to standard output")
}
