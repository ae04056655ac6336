//! `karakale replay --bench`: what half an hour of the campaign costs to keep, seek in and verify.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use karakale_bot::Pilot;
use karakale_content::Files;
use karakale_net::Pack;
use karakale_replay::{About, Kind, Playback, Recorder, Replay, verify};
use karakale_sim::{MAX_PLAYERS, PlayerCommand, TICKS_PER_SECOND, World};
use karakale_stored::Persist;
use serde::Serialize;
use tilecast_core::Random;

use crate::{Assets, Session};

const TEN_MINUTES: u32 = 600 * TICKS_PER_SECOND;
const TICKS: u32 = 3 * TEN_MINUTES;
/// The bot goes on to the next level after this long.
const LEVEL_TICKS: u32 = TEN_MINUTES / 2;
const SEEKS: u32 = 200;
/// The most that the aim is moved in each tick, in a command's steps. A bot's steady hand would
/// compress better than a person's.
const TREMBLE: u32 = 100;

type Commands = [PlayerCommand; MAX_PLAYERS];

#[derive(Serialize)]
pub struct Figures {
    ticks: u32,
    /// The largest of the three, as a file of its own.
    ten_minutes_bytes: usize,
    content_bytes: usize,
    /// The baseline: the same commands, with nothing recorded or checked.
    plain_tick_us: f64,
    recorded_tick_us: f64,
    longest_recorded_tick_us: f64,
    open_ms: f64,
    /// Until the picture can be drawn.
    seek_mean_ms: f64,
    seek_longest_ms: f64,
    /// With the opening of the file.
    verify_times_faster: f64,
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [size, content] = [self.ten_minutes_bytes, self.content_bytes].map(|it| it / 1000);
        writeln!(f, "ten minutes: {size} KB, of which {content} KB are content")?;
        writeln!(
            f,
            "a tick: {:.1} µs alone, {:.1} µs recorded, {:.0} µs at the longest",
            self.plain_tick_us, self.recorded_tick_us, self.longest_recorded_tick_us
        )?;
        writeln!(f, "opening half an hour: {:.0} ms", self.open_ms)?;
        let (mean, longest) = (self.seek_mean_ms, self.seek_longest_ms);
        writeln!(f, "a seek: {mean:.1} ms, {longest:.1} ms at the longest")?;
        write!(f, "verifying: {:.0} times faster than play", self.verify_times_faster)
    }
}

#[derive(Default)]
struct Stopwatch {
    total: Duration,
    longest: Duration,
}

impl Stopwatch {
    fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let (result, taken) = (work(), start.elapsed());
        (self.total, self.longest) = (self.total + taken, self.longest.max(taken));
        result
    }
}

/// The same half hour each time. Returns the hash that it ends with.
fn play(assets: &Assets, mut tick: impl FnMut(&mut World, &Commands)) -> u64 {
    let (mut pilot, mut random) = (Pilot::new(&assets.content, 0), Random::new(0));
    let mut tremble = || random.below(2 * TREMBLE + 1) as i16 - TREMBLE as i16;
    let mut world = World::new(assets.content.clone());
    world.join();
    let levels: Vec<_> = assets.content.config.campaign.levels().collect();
    let mut left = TICKS;
    for &level in levels.iter().cycle() {
        world.start_level(level, assets.difficulty, left.into());
        let unsteady_tick = |world: &mut World, commands: &Commands| {
            let mut commands = *commands;
            let PlayerCommand { yaw, pitch, .. } = &mut commands[Session::ME.index()];
            (yaw.0, *pitch) = (yaw.0.wrapping_add_signed(tremble()), *pitch + i32::from(tremble()));
            tick(world, &commands);
        };
        let most = left.min(LEVEL_TICKS);
        left -= pilot.play_level_by(&mut world, Session::ME, most, unsteady_tick).ticks;
        if left == 0 {
            break;
        }
    }
    world.state_hash()
}

pub fn measure() -> Result<Figures> {
    let assets = Assets::from_files(Files::builtin(), None, None)?;
    let [mut plain, mut recorded, mut opening, mut seeking, mut verifying] =
        std::array::from_fn(|_| Stopwatch::default());
    let hash = play(&assets, |world, commands| plain.time(|| world.tick(commands)));

    let pack = Pack::new(&assets.files)?;
    let content_bytes = pack.bytes().len();
    let mut session = Session::new(assets.content.clone(), assets.all_textures()?);
    let (mut recorder, mut file) = (Recorder::new(&pack, &assets.content), Vec::new());
    recorder.begin(&About::new(Kind::Solo, &session.world, Some(Session::ME), 0), &pack);
    recorder.drain(|bytes| file.extend_from_slice(bytes));
    let mut sizes = [file.len(); (TICKS / TEN_MINUTES) as usize];
    let recorded_hash = play(&assets, |world, commands| {
        let size = &mut sizes[(recorder.ticks() / TEN_MINUTES) as usize];
        recorded.time(|| recorder.tick(world, commands));
        recorder.drain(|bytes| {
            *size += bytes.len();
            file.extend_from_slice(bytes);
        });
    });
    recorder.finish();
    recorder.drain(|bytes| file.extend_from_slice(bytes));
    ensure!(recorded_hash == hash, "recording changed the game");

    let verdict = verifying.time(|| Replay::open(&file).and_then(verify))?;
    ensure!((verdict.ticks, verdict.first_difference) == (TICKS, None), "{verdict:?}");
    let replay = opening.time(|| Replay::open(&file))?;
    let (mut playback, mut random) = (Playback::new(replay, &mut session.world)?, Random::new(1));
    for _ in 0..SEEKS {
        seeking.time(|| {
            let sought = playback.seek(&mut session.world, random.below(TICKS));
            session.forget_level();
            sought
        })?;
    }

    let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
    let microseconds = |time: Duration| time.as_secs_f64() * 1e6;
    Ok(Figures {
        ticks: TICKS,
        ten_minutes_bytes: sizes.into_iter().max().unwrap_or(0),
        content_bytes,
        plain_tick_us: microseconds(plain.total) / f64::from(TICKS),
        recorded_tick_us: microseconds(recorded.total) / f64::from(TICKS),
        longest_recorded_tick_us: microseconds(recorded.longest),
        open_ms: milliseconds(opening.total),
        seek_mean_ms: milliseconds(seeking.total / SEEKS),
        seek_longest_ms: milliseconds(seeking.longest),
        verify_times_faster: f64::from(TICKS / TICKS_PER_SECOND) / verifying.total.as_secs_f64(),
    })
}
