//! Idle players with no picture, who take up seats until they are dropped.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use karakale_client::{Address, Arrival, Connection, Identity, MatchClient, Status};
use karakale_content::{Files, load};
use karakale_net::content_hash;
use karakale_sim::{PlayerCommand, World};

pub struct Crowd {
    _stays: Sender<()>,
}

impl Crowd {
    /// Returns once all are in the room.
    pub fn seated(count: usize, room: Address, files: Files) -> Self {
        let ((stays, leaves), (seated, all_seated)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            let content = Arc::new(load(&files).unwrap().content);
            let arrive = |_| {
                let world = World::new(Arc::clone(&content));
                let client = MatchClient::new(Identity::default(), content_hash(&files), &world);
                (client, world, Connection::open(room.clone()))
            };
            let (mut players, start) = ((0..count).map(arrive).collect::<Vec<_>>(), Instant::now());
            while leaves.recv_timeout(Duration::from_millis(30)) == Err(RecvTimeoutError::Timeout) {
                for (client, world, connection) in &mut players {
                    idle(client, world, connection, start.elapsed());
                }
                if players.iter().all(|(client, ..)| *client.status() == Status::Playing) {
                    let _ = seated.send(());
                }
            }
        });
        all_seated.recv_timeout(crate::table::PATIENCE).expect("the crowd finds seats");
        Self { _stays: stays }
    }
}

fn idle(client: &mut MatchClient, world: &mut World, connection: &mut Connection, now: Duration) {
    while let Some(arrival) = connection.poll() {
        match arrival {
            Arrival::Opened => client.reconnected(),
            Arrival::Message(bytes) => client.receive(bytes, now),
            Arrival::Lost | Arrival::Closed => {}
        }
    }
    client.tick(world, PlayerCommand::default(), now, |bytes| connection.send(bytes));
}
