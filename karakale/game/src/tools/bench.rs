//! `karakale bench`: how long frames and ticks take. docs/performance.md gives the method.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use anyhow::{Context, Result};
use karakale_bot::{Horde, Pilot};
use karakale_render::{Frame, Simd};
use karakale_sim::{Outcome, TICKS_PER_SECOND};
use karakale_ui::MapMode;
use serde::Serialize;
use tilecast_platform::Instant;

use super::{Fingerprint, parse_size, parse_threads, print_result};
use crate::{Assets, ContentOptions, CountingAllocator, Session, Threads};

const HORDE_SIZES: [usize; 2] = [30, 300];
const HORDE_TICKS: usize = 60 * TICKS_PER_SECOND as usize;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    content: ContentOptions,
    #[arg(long, value_name = "WxH", value_parser = parse_size, default_value = "1920x1080")]
    size: [usize; 2],
    /// Threads that draw
    #[arg(long, value_name = "N", value_parser = parse_threads, default_value = "1")]
    threads: usize,
    /// Frames to draw, one for each tick
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000), default_value = "3600")]
    frames: u32,
    /// scalar, avx2 or avx512 [default: the fastest that this processor has]
    #[arg(long, value_name = "NAME")]
    simd: Option<String>,
    /// Walk without shooting, so that every enemy goes on hunting
    #[arg(long)]
    peaceful: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Spread {
    mean: f64,
    median: f64,
    p99: f64,
    max: f64,
}

impl Spread {
    fn of(mut times: Vec<Duration>, unit: Duration) -> Self {
        times.sort_unstable();
        let in_units = |time: Duration| (time.div_duration_f64(unit) * 1000.0).round() / 1000.0;
        let at = |percent: usize| in_units(times[(times.len() - 1) * percent / 100]);
        let mean = in_units(times.iter().sum::<Duration>() / times.len() as u32);
        Self { mean, median: at(50), p99: at(99), max: at(100) }
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { mean, median, p99, max } = self;
        write!(f, "mean {mean:.2}, median {median:.2}, p99 {p99:.2}, max {max:.2}")
    }
}

#[derive(Serialize)]
struct HordeResult {
    enemies: usize,
    tick_us: Spread,
}

#[derive(Serialize)]
struct Figures {
    level: String,
    size: [usize; 2],
    threads: usize,
    simd: &'static str,
    frames: u32,
    frame_ms: Spread,
    tick_us: Spread,
    /// The mean over the walk.
    enemies_alive: f64,
    /// In the level's start and in every tick and frame.
    allocations: u64,
    /// Of the last frame.
    picture_hash: Fingerprint,
    state_hash: Fingerprint,
    hordes: Vec<HordeResult>,
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { level, size: [width, height], threads, simd, frames, .. } = self;
        writeln!(f, "{level}: {frames} frames of {width}x{height}, {simd}, threads: {threads}")?;
        writeln!(f, "frame (ms): {}", self.frame_ms)?;
        writeln!(f, "tick (µs), {:.0} enemies alive: {}", self.enemies_alive, self.tick_us)?;
        for HordeResult { enemies, tick_us } in &self.hordes {
            writeln!(f, "tick (µs), horde of {enemies}: {tick_us}")?;
        }
        write!(f, "allocations: {}", self.allocations)
    }
}

fn timed(times: &mut Vec<Duration>, work: impl FnOnce()) {
    let start = Instant::now();
    work();
    times.push(start.elapsed());
}

fn find_simd(name: &str) -> Result<Simd> {
    Simd::available().find(|simd| simd.name().eq_ignore_ascii_case(name)).with_context(|| {
        let names: Vec<_> = Simd::available().map(Simd::name).collect();
        format!("this processor has no {name:?}; choose from {}", names.join(", "))
    })
}

pub fn run(options: &Options) -> Result<()> {
    let simd = options.simd.as_deref().map_or(Ok(Simd::fastest()), find_simd)?;
    let assets = Assets::load(&options.content)?;
    let level =
        assets.level.or(assets.content.config.benchmark_level).unwrap_or(assets.first_level());
    let mut pilot = if options.peaceful { Pilot::peaceful } else { Pilot::new }(&assets.content, 0);
    let (gallery, threads) = (assets.gallery()?, Threads::new(options.threads)?);
    let mut session = Session::new(assets.content, gallery);
    session.renderer.simd = simd;
    session.world.join();
    session.world.set_invulnerable(Session::ME, true);

    let (size, frames) = (options.size, options.frames as usize);
    let mut pixels = Frame::new(size);
    let (mut frame_times, mut tick_times) =
        (Vec::with_capacity(frames), Vec::with_capacity(frames));
    // The renderer makes room for a frame of this size, as it does when a window opens.
    session.draw_play(&mut pixels, size, MapMode::Corner, &threads);

    let (allocations_before, mut enemies_alive) = (CountingAllocator::count(), 0);
    for frame in 0..frames {
        if frame == 0 || session.world.outcome() != Outcome::Playing {
            session.start_level(level, assets.difficulty, 0);
            session.world.wake_enemies();
        }
        let command = pilot.command(&session.world, Session::ME);
        timed(&mut tick_times, || session.tick(command));
        timed(&mut frame_times, || session.draw_play(&mut pixels, size, MapMode::Corner, &threads));
        let kills = session.world.scene().progress().kills;
        enemies_alive += u64::from(kills.total - kills.count);
    }
    let allocations = CountingAllocator::count() - allocations_before;

    let mut picture = DefaultHasher::new();
    pixels.hash(&mut picture);
    let figures = Figures {
        level: session.world.content().levels.name(level).to_owned(),
        size,
        threads: options.threads,
        simd: simd.name(),
        frames: options.frames,
        frame_ms: Spread::of(frame_times, Duration::from_millis(1)),
        tick_us: Spread::of(tick_times, Duration::from_micros(1)),
        enemies_alive: (enemies_alive as f64 / frames as f64).round(),
        allocations,
        picture_hash: Fingerprint(picture.finish()),
        state_hash: Fingerprint(session.world.state_hash()),
        hordes: HORDE_SIZES.into_iter().map(time_horde).collect::<Result<_>>()?,
    };
    print_result(&figures, options.json)
}

fn time_horde(enemies: usize) -> Result<HordeResult> {
    let (mut horde, mut times) = (Horde::new(enemies)?, Vec::with_capacity(HORDE_TICKS));
    for _ in 0..HORDE_TICKS {
        let commands = horde.commands();
        timed(&mut times, || horde.world.tick(&commands));
    }
    Ok(HordeResult { enemies, tick_us: Spread::of(times, Duration::from_micros(1)) })
}
