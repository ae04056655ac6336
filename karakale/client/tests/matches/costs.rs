//! Bytes on the wire, memory and allocations. All are counts, so none depends on the machine.

use std::time::Duration;

use allocation_counter::measure;
use karakale_client::{ScriptedPlayer, Status};
use karakale_net::{ClientMessage, Hello, Name, PROTOCOL_VERSION, PeerId, Token};
use karakale_room::{GameServer, Output, RoomConfig, Served};
use karakale_rules::Mode;

use crate::frozen::frozen_files;
use crate::line::{Line, Weather};
use crate::rig::{KEEP, SECOND, TICK, files_with, serve};

/// A room whose people run and fire without rest.
struct Busy {
    server: GameServer,
    /// Each with its line up and its line down.
    people: Vec<(PeerId, ScriptedPlayer, Line, Line)>,
    now: Duration,
}

impl Busy {
    fn new(served: &Served, config: RoomConfig, people: u8, weather: Weather) -> Self {
        let mut server = GameServer::new(served, config).unwrap();
        let people = (0..people).map(|number| {
            let (peer, seed) = (server.connect(Token([number; 16])).unwrap(), number.into());
            (
                peer,
                ScriptedPlayer::new(served, seed),
                Line::new(weather, seed),
                Line::new(weather, !seed),
            )
        });
        let mut busy = Self { people: people.collect(), server, now: Duration::ZERO };
        busy.run(2 * SECOND);
        busy
    }

    /// The pretend lines' own allocations are not counted.
    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.now += TICK;
            let (server, people, now) = (&mut self.server, &mut self.people, self.now);
            for (peer, player, up, down) in people.iter_mut() {
                let (mut inputs, mut snapshots) = (Vec::new(), Vec::new());
                allocation_counter::opt_out(|| {
                    (inputs, snapshots) = (up.arrivals(now), down.arrivals(now))
                });
                inputs.iter().for_each(|bytes| server.receive(*peer, bytes, now));
                snapshots.iter().for_each(|bytes| player.receive(bytes, now));
                player.tick(now, |bytes| allocation_counter::opt_out(|| up.send(bytes, now)));
            }
            server.tick(now, |output| {
                let Output::Send { peer, bytes } = output else { panic!("{output:?}") };
                allocation_counter::opt_out(|| people[peer.index()].3.send(bytes, now));
            });
        }
        assert!(self.people.iter().all(|person| *person.1.client().status() == Status::Playing));
    }
}

fn config(mode: Mode) -> RoomConfig {
    let mut config = RoomConfig::default();
    config.settings.mode = mode;
    config
}

#[test]
fn neither_a_room_nor_its_clients_allocate_in_play() {
    let served = serve(&files_with(KEEP));
    for mode in Mode::ALL {
        let mut config = RoomConfig { bots: 8, ..config(mode) };
        config.settings.levels = served.content.levels.find("test").into_iter().collect();
        config.settings.frags = 3;
        let mut busy =
            Busy::new(&served, config, 4, Weather { ping_ms: 100, jitter_ms: 30, loss: 0.05 });
        assert_eq!(measure(|| busy.run(40 * SECOND)).count_total, 0, "{mode}");
        assert!(mode != Mode::Deathmatch || busy.server.standings().round > 1);
    }
}

#[test]
fn eight_busy_players_keep_within_their_bytes() {
    const SECONDS: u32 = 40;
    let served = serve(&frozen_files());
    // With the most bytes a second, down and up. Under loss, commands are repeated.
    let cases = [
        (Mode::Deathmatch, 0, 0.0, (2000, 1000)),
        (Mode::Deathmatch, 150, 0.0, (2000, 1000)),
        (Mode::GunRace, 150, 0.0, (2500, 1000)),
        (Mode::TeamDeathmatch, 150, 0.0, (2000, 1000)),
        (Mode::Coop, 150, 0.0, (2000, 1000)),
        (Mode::Deathmatch, 150, 0.05, (2000, 2200)),
    ];
    for (mode, ping_ms, loss, (most_down, most_up)) in cases {
        let mut busy = Busy::new(&served, config(mode), 8, Weather { ping_ms, jitter_ms: 0, loss });
        busy.run(SECONDS * SECOND);
        let per_second = |bytes: usize| bytes / 8 / (SECONDS as usize + 2);
        let up = per_second(busy.people.iter().map(|(_, _, up, _)| up.bytes_sent).sum());
        let down = per_second(busy.people.iter().map(|(_, _, _, down)| down.bytes_sent).sum());
        let corrections: u32 =
            busy.people.iter().map(|person| person.1.client().stats().corrections).sum();
        println!(
            "{mode}, {ping_ms} ms, loss {loss}: {down} B/s down, {up} up, {corrections} corrections"
        );
        assert!(down <= most_down && up <= most_up, "{down} down, {up} up");
    }
}

#[test]
fn a_full_room_takes_less_than_two_megabytes() {
    let served = serve(&frozen_files());
    let (version, content, name) = (PROTOCOL_VERSION, served.pack.hash(), Name::default());
    let hello = Hello { version, content, name, spectate: false, token: None };
    let hello = ClientMessage::Hello(hello).write(&mut Vec::new()).to_vec();
    let mut kept = None;
    let taken = measure(|| {
        let room = kept.insert(Box::new(GameServer::new(&served, RoomConfig::default()).unwrap()));
        for number in 0..8 {
            let peer = room.connect(Token([number; 16])).unwrap();
            room.receive(peer, &hello, Duration::ZERO);
        }
    });
    println!("a full room: {} bytes", taken.bytes_current);
    assert_eq!(kept.unwrap().summary(Duration::ZERO).people, 8);
    assert!(taken.bytes_current < 2_000_000);
}
