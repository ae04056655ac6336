//! How long frames and ticks take. docs/performance.md gives the method.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use anyhow::{Context, Result};
use karakale_bot::{Horde, Pilot};
use karakale_render::{Frame, Simd, Workers};
use karakale_sim::{Outcome, TICKS_PER_SECOND};
use karakale_stored::Persist;
use karakale_ui::MapMode;
use serde::Serialize;
use tilecast_platform::Instant;

use crate::{Assets, CountingAllocator, Session, Threads};

const HORDE_SIZES: [usize; 2] = [30, 300];
const HORDE_TICKS: usize = 60 * TICKS_PER_SECOND as usize;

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
pub struct Figures {
    level: String,
    size: [usize; 2],
    scale: f32,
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
    picture_hash: String,
    /// Of a frame from each second.
    walk_hash: String,
    state_hash: String,
    hordes: Vec<HordeResult>,
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { level, size: [width, height], scale, threads, simd, frames, .. } = self;
        write!(f, "{level}: {frames} frames of {width}x{height}")?;
        if *scale != 1.0 {
            write!(f, " at a render scale of {scale}")?;
        }
        writeln!(f, ", {simd}, threads: {threads}")?;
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

pub struct Walk<'a> {
    pub size: [usize; 2],
    /// The render scale.
    pub scale: f32,
    /// At least one.
    pub frames: u32,
    pub simd: Option<&'a str>,
    pub peaceful: bool,
}

impl Walk<'_> {
    pub fn measure(&self, assets: Assets, threads: &Threads) -> Result<Figures> {
        let simd = self.simd.map_or(Ok(Simd::fastest()), find_simd)?;
        let level =
            assets.level.or(assets.content.config.benchmark_level).unwrap_or(assets.first_level());
        let mut pilot =
            if self.peaceful { Pilot::peaceful } else { Pilot::new }(&assets.content, 0);
        let textures = assets.all_textures()?;
        let mut session = Session::new(assets.content, textures);
        session.renderer.simd = simd;
        session.world.join();
        session.world.set_invulnerable(Session::ME, true);

        let (size, scale, frames) = (self.size, self.scale, self.frames as usize);
        let mut pixels = Frame::new(size);
        let (mut frame_times, mut tick_times) =
            (Vec::with_capacity(frames), Vec::with_capacity(frames));
        // The renderer makes room for a frame of this size, as it does when a window opens.
        session.draw_play_at_scale(&mut pixels, size, scale, MapMode::Corner, threads);

        let mut walk = DefaultHasher::new();
        let (allocations_before, mut enemies_alive) = (CountingAllocator::count(), 0);
        for frame in 0..frames {
            if frame == 0 || session.world.outcome() != Outcome::Playing {
                session.start_level(level, assets.difficulty, 0);
                session.world.wake_enemies();
            }
            let command = pilot.command(&session.world, Session::ME);
            timed(&mut tick_times, || session.tick(command));
            timed(&mut frame_times, || {
                session.draw_play_at_scale(&mut pixels, size, scale, MapMode::Corner, threads)
            });
            if frame.is_multiple_of(TICKS_PER_SECOND as usize) {
                Hash::hash_slice(&pixels, &mut walk);
            }
            let kills = session.world.scene().progress().kills;
            enemies_alive += u64::from(kills.total - kills.count);
        }
        let allocations = CountingAllocator::count() - allocations_before;

        let mut picture = DefaultHasher::new();
        // Without its length, whose size depends on the processor.
        Hash::hash_slice(&pixels, &mut picture);
        Ok(Figures {
            level: session.world.content().levels.name(level).to_owned(),
            size,
            scale,
            threads: threads.count(),
            simd: simd.name(),
            frames: self.frames,
            frame_ms: Spread::of(frame_times, Duration::from_millis(1)),
            tick_us: Spread::of(tick_times, Duration::from_micros(1)),
            enemies_alive: (enemies_alive as f64 / frames as f64).round(),
            allocations,
            picture_hash: format!("{:016x}", picture.finish()),
            walk_hash: format!("{:016x}", walk.finish()),
            state_hash: format!("{:016x}", session.world.state_hash()),
            hordes: HORDE_SIZES.into_iter().map(time_horde).collect::<Result<_>>()?,
        })
    }
}

fn time_horde(enemies: usize) -> Result<HordeResult> {
    let (mut horde, mut times) = (Horde::new(enemies)?, Vec::with_capacity(HORDE_TICKS));
    for _ in 0..HORDE_TICKS {
        let commands = horde.commands();
        timed(&mut times, || horde.world.tick(&commands));
    }
    Ok(HordeResult { enemies, tick_us: Spread::of(times, Duration::from_micros(1)) })
}
