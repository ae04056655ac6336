//! `churn PORT SECONDS`: the visitors of `cargo xtask soak`. Players come, play and go on a server
//! on loopback, among clients that misbehave. Prints how many of each there were, as JSON.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use karakale_client::{Address, Arrival, Connection, ConnectionState, Destination, ScriptedPlayer};
use karakale_content::Files;
use karakale_room::Served;
use tilecast_core::Random;
use tungstenite::Message;

const SEATS: u64 = 12;
const FRAME: Duration = Duration::from_micros(16_667);
const LONGEST_STAY_SECONDS: f32 = 12.0;
const BETWEEN_BAD_CLIENTS: Duration = Duration::from_millis(100);
const PATIENCE: Duration = Duration::from_secs(10);

fn main() -> Result<()> {
    let [_, port, seconds] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: churn PORT SECONDS");
    };
    let server = SocketAddr::from((Ipv4Addr::LOCALHOST, port.parse()?));
    let end = Instant::now() + Duration::from_secs(seconds.parse()?);
    let files = Files::builtin();
    let served = &Served::new(karakale_content::load(&files)?.content, &files)?;
    let repeat = |seed, visit: &dyn Fn(&mut Random) -> bool| {
        let mut random = Random::new(seed);
        let visits = std::iter::from_fn(|| (Instant::now() < end).then(|| visit(&mut random)));
        visits.filter(|done| *done).count()
    };
    let (joins, bad_clients) = thread::scope(|scope| {
        let seat = |seed| scope.spawn(move || repeat(seed, &|random| play(server, served, random)));
        let seats: Vec<_> = (0..SEATS).map(seat).collect();
        let bad_clients = repeat(SEATS, &|random| misbehave(server, random).is_ok());
        (seats.into_iter().map(|seat| seat.join().unwrap()).sum::<usize>(), bad_clients)
    });
    println!("{}", serde_json::json!({ "joins": joins, "bad_clients": bad_clients }));
    Ok(())
}

/// Says whether the player got a seat. Half of them stop reading before they go.
fn play(server: SocketAddr, served: &Served, random: &mut Random) -> bool {
    let destination = if random.chance(0.15) { Destination::Create } else { Destination::Public };
    let mut connection = Connection::open(Address::from(server).to(destination));
    let mut player = ScriptedPlayer::new(served, random.below(u32::MAX).into());
    let stay = Duration::from_secs_f32(random.between(0.2, LONGEST_STAY_SECONDS));
    let started = Instant::now();
    while started.elapsed() < stay {
        while let Some(arrival) = connection.poll() {
            if let Arrival::Message(bytes) = arrival {
                player.receive(bytes, started.elapsed());
            }
        }
        if matches!(connection.state(), ConnectionState::Open) {
            player.tick(started.elapsed(), |bytes| connection.send(bytes));
        }
        thread::sleep(FRAME);
    }
    if random.chance(0.5) {
        thread::sleep(stay / 4);
    }
    // The others just vanish, and their seats are kept for a minute.
    if random.chance(0.8) {
        connection.leave();
    }
    player.client().me().is_some()
}

fn misbehave(server: SocketAddr, random: &mut Random) -> Result<()> {
    thread::sleep(BETWEEN_BAD_CLIENTS);
    let mut stream = TcpStream::connect(server)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let length = 1 << random.below(15);
    let noise: Vec<_> = (0..length).map(|_| random.below(256) as u8).collect();
    let open =
        |stream, path| anyhow::Ok(tungstenite::client(format!("ws://{server}{path}"), stream)?);
    match random.below(8) {
        0 => stream.write_all(&noise)?,
        1 => stream.write_all(b"GET /rooms HTTP/1.1\r\nHost: half")?,
        2 => stream.write_all(b"GET /rooms HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\n\r\n")?,
        3 => drop(open(stream, "/room/ZZZZZ")?),
        4 => drop(open(stream, "/")?),
        5 => open(stream, "/")?.0.get_mut().write_all(&noise)?,
        6 => open(stream, "/")?.0.send(Message::text("hello"))?,
        _ => open(stream, "/")?.0.send(Message::binary(noise))?,
    }
    Ok(())
}
