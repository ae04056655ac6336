//! `--bench` and `--bench-history`: each figure beside its baseline, from one run.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};
use tilecast_core::Random;
use zappy_protocol::recording::{Record, Sender};
use zappy_protocol::{LineSplitter, Size};
use zappy_state::{Game, Micros, Session, SyntheticServer, micros};

use crate::stage::Studio;

const WARM_UP_FRAMES: u32 = 10;
const MEASURED: Duration = Duration::from_secs(3);
const HISTORY_LINES: u64 = 1_000_000;
const SEEKS: u32 = 100;

/// A map and how many play on it.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    pub size: Size,
    pub players: u32,
}

fn deliver(session: &mut Session, time: Micros, bytes: &[u8]) {
    let take =
        |line: &[u8]| session.take(Record { time: Some(time), sender: Sender::Server, line });
    LineSplitter::default().feed(bytes, take);
}

fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// Calls `frame` with the last frame's length for `duration`, and returns each call's seconds.
fn time_frames(duration: Duration, mut frame: impl FnMut(f32) -> Result<()>) -> Result<Vec<f64>> {
    (0..WARM_UP_FRAMES).try_for_each(|_| frame(1.0 / 60.0))?;
    let (started, mut lengths) = (Instant::now(), Vec::new());
    while started.elapsed() < duration {
        let before = Instant::now();
        frame(lengths.last().map_or(0.0, |last| *last as f32))?;
        lengths.push(before.elapsed().as_secs_f64());
    }
    lengths.sort_by(f64::total_cmp);
    Ok(lengths)
}

fn fps(lengths: &[f64]) -> f64 {
    rounded(lengths.len() as f64 / lengths.iter().sum::<f64>())
}

/// Frames of a game that runs in real time, each with its lines made, parsed, drawn and waited
/// for. The baseline is the same window with no game in it.
pub fn frames(studio: &mut Studio, load: Load) -> Result<Value> {
    studio.stage.viewer.feed.replay("benchmark", Session::default());
    let empty = time_frames(MEASURED / 3, |elapsed| studio.frame(elapsed, Vec::new()))?;
    let mut server = SyntheticServer::new(load.size, load.players, 1);
    let mut play_until = |session: &mut Session, time: Micros| {
        deliver(session, server.time(), &server.take_output());
        while server.time() < time {
            server.turn();
            deliver(session, server.time(), &server.take_output());
        }
    };
    // Long enough for rituals and broadcasts to be as many as they will get.
    let mut now = micros(12.0);
    play_until(&mut studio.stage.viewer.feed.session, now);
    let lengths = time_frames(MEASURED, |elapsed| {
        now += micros(elapsed);
        play_until(&mut studio.stage.viewer.feed.session, now);
        studio.frame(elapsed, Vec::new())
    })?;
    Ok(json!({
        "fps": fps(&lengths),
        "frame_ms_p99": rounded(lengths[lengths.len() * 99 / 100] * 1000.0),
        "fps_with_no_game": fps(&empty),
        "scene_draw_calls": studio.stage.renderer.scene_draw_calls(),
        "quads": studio.stage.viewer.scene.quads().len(),
        "quality": studio.stage.viewer.quality(),
        "driver": studio.gpu.name(),
    }))
}

/// Takes in a million lines of play after the map, then seeks at random. The baselines are only
/// splitting the same bytes into lines, and taking them all in again to reach the end.
pub fn history(load: Load) -> Value {
    let mut server = SyntheticServer::new(load.size, load.players, 1);
    let (mut chunks, mut lines) = (Vec::new(), 0);
    while lines < HISTORY_LINES + load.size.tiles() {
        (0..100).for_each(|_| server.turn());
        let bytes = server.take_output();
        lines += bytes.iter().filter(|byte| **byte == b'\n').count() as u64;
        chunks.push((server.time(), bytes));
    }
    let started = Instant::now();
    for (_, bytes) in &chunks {
        LineSplitter::default().feed(bytes, |line| _ = std::hint::black_box(line));
    }
    let splitting = started.elapsed().as_secs_f64();
    let (started, mut session) = (Instant::now(), Session::default());
    chunks.iter().for_each(|(time, bytes)| deliver(&mut session, *time, bytes));
    let intake = started.elapsed().as_secs_f64();

    let (history, mut random, mut game) = (session.history(), Random::new(1), Game::default());
    let held = history.last_line() - history.oldest().line();
    let mut seek = |_| {
        let (line, started) =
            (history.last_line() - u64::from(random.below(held as u32)), Instant::now());
        history.seek(&mut game, line);
        started.elapsed().as_secs_f64() * 1000.0
    };
    let seeks: Vec<f64> = (0..SEEKS).map(&mut seek).collect();
    json!({
        "lines": lines,
        "lines_held": held,
        "lines_per_second": (lines as f64 / intake) as u64,
        "lines_per_second_only_splitting": (lines as f64 / splitting) as u64,
        "seek_ms_mean": rounded(seeks.iter().sum::<f64>() / f64::from(SEEKS)),
        "seek_ms_max": rounded(seeks.iter().copied().fold(0.0, f64::max)),
        "play_from_start_ms": rounded(intake * 1000.0),
        "history_mb": rounded(history.bytes() as f64 / 1e6),
    })
}
