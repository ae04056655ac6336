//! What a `message` line costs a server when all its drones keep shouting.

use std::fmt;
use std::io::{Read, Write};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use mio::{Events, Interest, Poll, Token};
use serde::Serialize;

use crate::subject::{PATIENCE, Subject};
use crate::trials::SMALL_SIDE;

/// Only a reply has a k in it, so lines are counted without being split.
const SHOUT: &[u8] = b"Broadcast hello\n";
const FREQUENCY: u32 = 100;
/// Drones shout again until about this many lines have been heard, within their lifetime.
const LINES: u64 = 9_000_000;
const MAX_SHOUTS: u64 = 50;

#[derive(Serialize)]
pub struct Broadcast {
    drones: u32,
    lines: u64,
    cpu_microseconds_per_line: f64,
}

impl fmt::Display for Broadcast {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { drones, lines, cpu_microseconds_per_line: cost } = self;
        write!(
            out,
            "{cost:.3} µs of processor time a line, for {lines} lines among {drones} drones"
        )
    }
}

pub fn measure(command: &[String], count: u32) -> Result<Broadcast> {
    let mut subject = Subject::start(command, SMALL_SIDE, FREQUENCY, count)?;
    let (mut poll, mut drones) = (Poll::new()?, Vec::new());
    let shouts = (LINES / u64::from(count).pow(2)).clamp(1, MAX_SHOUTS.min(count.into()));
    for index in 0..count as usize {
        let mut socket = subject.drone()?.into_polled()?;
        poll.registry().register(&mut socket, Token(index), Interest::READABLE)?;
        drones.push((socket, shouts));
    }
    let before = subject.cpu_time()?;
    for (socket, _) in &mut drones {
        socket.write_all(SHOUT)?;
    }
    let (mut events, mut buffer) = (Events::with_capacity(drones.len()), vec![0; 1 << 16]);
    // Each shout gives a line to every other drone, and `ok` to its own.
    let (lines, mut heard) = (shouts * u64::from(count).pow(2), 0);
    while heard < lines {
        poll.poll(&mut events, Some(PATIENCE))?;
        ensure!(!events.is_empty(), "only {heard} of {lines} lines came");
        for event in &events {
            let (socket, unanswered) = &mut drones[event.token().0];
            loop {
                let bytes = match socket.read(&mut buffer) {
                    // If it was dropped too soon, its lines will be missed.
                    Ok(0) | Err(_) => break,
                    Ok(length) => &buffer[..length],
                };
                heard += bytes.iter().filter(|byte| **byte == b'\n').count() as u64;
                if bytes.contains(&b'k') {
                    *unanswered = unanswered.checked_sub(1).context("a reply came unasked")?;
                    if *unanswered > 0 {
                        socket.write_all(SHOUT)?;
                    }
                }
            }
        }
    }
    let cost = (subject.cpu_time()? - before).div_duration_f64(Duration::from_micros(lines));
    Ok(Broadcast { drones: count, lines, cpu_microseconds_per_line: cost })
}
