use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::num::NonZeroUsize;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use karakale_client::{Arrival, Connection, ConnectionError, ConnectionState, ScriptedPlayer};
use karakale_content::Files;
use karakale_net::Destination;
use tungstenite::WebSocket;
use tungstenite::protocol::Role;

use super::{Link, Order, TICK, Worker};
use crate::dismissal::Dismissal;
use crate::{Config, Server};

const PATIENCE: Duration = Duration::from_secs(120);

fn start() -> Server {
    let bind = Ipv4Addr::LOCALHOST.into();
    let mut config = Config { bind, port: 0, threads: NonZeroUsize::MIN, ..Config::default() };
    config.rules.bots = 8;
    (config.limits.hello, config.limits.idle) = (PATIENCE, PATIENCE);
    Server::start(config, &Files::builtin()).unwrap()
}

/// In these tests alone, a room panics on this message.
pub const POISON: &[u8] = b"stand in for a bug";

#[test]
fn a_panic_ends_its_own_room_and_no_other_on_the_thread() {
    let server = start();
    let [doomed, healthy] = [(); 2].map(|()| server.open_room().unwrap());
    let mut victim = Connection::open(server.local_address(doomed));
    let mut bystander = Connection::open(server.local_address(healthy));
    let mut player = ScriptedPlayer::new(server.served(), 1);

    let (started, mut heard_before, mut heard_since) = (Instant::now(), 0, 0);
    while heard_since < 10 {
        assert!(started.elapsed() < PATIENCE, "{:?}", bystander.state());
        let has_ended = matches!(victim.state(), ConnectionState::Closed(_));
        while let Some(arrival) = bystander.poll() {
            assert!(!matches!(arrival, Arrival::Lost | Arrival::Closed));
            if let Arrival::Message(bytes) = arrival {
                player.receive(bytes, started.elapsed());
                *(if has_ended { &mut heard_since } else { &mut heard_before }) += 1;
            }
        }
        if *bystander.state() == ConnectionState::Open {
            player.tick(started.elapsed(), |bytes| bystander.send(bytes));
        }
        while victim.poll().is_some() {}
        if heard_before > 0 {
            victim.send(POISON);
        }
        std::thread::sleep(TICK);
    }

    let told = ConnectionError::Refused(Dismissal::Fault.sentence().to_owned());
    assert_eq!(*victim.state(), ConnectionState::Closed(told));
    let open: Vec<_> = server.shared().lobby.rooms().iter().map(|(code, _)| *code).collect();
    assert_eq!((open, server.shared().metrics.totals().faults), (vec![healthy], 1));
}

#[test]
fn a_tick_with_sockets_players_and_bots_allocates_nothing() {
    const PLAYERS: u64 = 4;
    const WARM_UP: u32 = 300;
    const MEASURED: u32 = 1200;

    // The server lends its lobby and content to a worker that runs on this thread.
    let server = start();
    let (shared, code) = (server.shared(), server.open_room().unwrap());
    let mut worker = Worker::new(Arc::clone(shared), mpsc::channel().1);
    worker.obey(Order::Open { code, hosted: false });
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let seat = |seed| {
        let near = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (far, peer) = listener.accept().unwrap();
        near.set_nodelay(true)
            .and(near.set_nonblocking(true))
            .and(far.set_nonblocking(true))
            .unwrap();
        let pass = shared.connections.take(None).unwrap();
        let link = Link::new(far, Vec::new(), peer.ip(), pass, &shared.config.limits).unwrap();
        let ticket =
            shared.lobby.admit(Some(Destination::Room(code)), peer.ip().into(), Instant::now());
        worker.obey(Order::Join(Box::new(link), ticket.unwrap()));
        (
            WebSocket::from_raw_socket(near, Role::Client, None),
            ScriptedPlayer::new(server.served(), seed),
        )
    };
    let mut seats: Vec<_> = (0..PLAYERS).map(seat).collect();

    for tick in 0..WARM_UP + MEASURED {
        for (socket, player) in &mut seats {
            while let Ok(message) = socket.read() {
                player.receive(&message.into_data(), TICK * tick);
            }
            player.tick(TICK * tick, |bytes| socket.send(bytes.to_vec().into()).unwrap());
        }
        let allocations = allocation_counter::measure(|| worker.tick()).count_total;
        assert!(tick < WARM_UP || allocations == 0, "{allocations} in tick {tick}");
    }
    assert!(seats.iter().all(|(_, player)| player.client().me().is_some()));
    assert!(shared.metrics.totals().messages_out >= PLAYERS * u64::from(MEASURED) / 2);
}
