//! The Zappy server's visitors: drones, viewers, and clients that misbehave.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::desktop::PATIENCE;

const DRONES: usize = 8;
const PAUSE: Duration = Duration::from_millis(100);
/// A drone lays an egg for the next one unless its team has this many.
const SPARE_EGGS: u32 = 100;
const COMMANDS: [&str; 8] = [
    "Look",
    "Forward",
    "Take food",
    "Broadcast hi",
    "Left",
    "Incantation",
    "Inventory",
    "Set food",
];

pub fn visit(port: u16, duration: Duration) -> Result<Value> {
    let end = Instant::now() + duration;
    let repeat = |visit: fn(TcpStream, usize) -> Result<()>| -> Result<usize> {
        let mut visits = 0;
        while Instant::now() < end {
            let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
            stream.set_read_timeout(Some(PATIENCE))?;
            stream.set_write_timeout(Some(PATIENCE))?;
            visit(stream, visits)?;
            visits += 1;
        }
        Ok(visits)
    };
    thread::scope(|scope| {
        let mut guests = vec![scope.spawn(|| repeat(watch))];
        guests.extend((0..DRONES).map(|_| scope.spawn(|| repeat(play))));
        let bad_clients = repeat(misbehave)?;
        let joins = guests.into_iter().map(|guest| guest.join().expect("it does not panic"));
        Ok(json!({ "joins": joins.sum::<Result<usize>>()?, "bad_clients": bad_clients }))
    })
}

/// Leaves with commands still queued, and their replies unread.
fn play(mut stream: TcpStream, visit: usize) -> Result<()> {
    let mut lines = BufReader::new(stream.try_clone()?).lines();
    writeln!(stream, "{}", ["red", "blue"][visit % 2])?;
    let eggs = lines.nth(1).context("the server hung up on a drone")??;
    let eggs: u32 = eggs.parse().with_context(|| format!("a drone was told {eggs:?}"))?;
    if eggs < SPARE_EGGS {
        writeln!(stream, "Fork")?;
        lines.find(|line| !line.as_ref().is_ok_and(|line| line != "ok"));
    }
    for command in COMMANDS.iter().cycle().skip(visit % COMMANDS.len()).take(12) {
        writeln!(stream, "{command}")?;
    }
    thread::sleep(PAUSE * (1 + visit as u32 % 8));
    Ok(())
}

/// Every other viewer asks for the map many times and reads nothing.
fn watch(mut stream: TcpStream, visit: usize) -> Result<()> {
    writeln!(stream, "GRAPHIC")?;
    if visit.is_multiple_of(2) {
        // No more than the map, which comes even when the last drone has left.
        BufReader::new(&stream).lines().take(900).try_for_each(|line| line.map(drop))?;
    } else {
        stream.write_all("mct\n".repeat(100).as_bytes())?;
    }
    thread::sleep(10 * PAUSE);
    Ok(())
}

fn misbehave(mut stream: TcpStream, visit: usize) -> Result<()> {
    let bytes = match visit % 5 {
        0 => Vec::new(),
        1 => b"re".to_vec(),
        2 => (0..=u8::MAX).cycle().take(5000).collect(),
        3 => vec![b'x'; 50_000],
        _ => b"GRAPHIC\nppo #99999999999999999999\nbct -1\nsst 0\n".to_vec(),
    };
    stream.write_all(&bytes)?;
    thread::sleep(PAUSE);
    Ok(())
}
