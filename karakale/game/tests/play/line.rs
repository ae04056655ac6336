//! A long line to a server: a proxy on loopback that delays everything, and can be cut.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

pub struct Line {
    pub port: u16,
    /// Both ends of every connection since the last cut.
    ends: Receiver<TcpStream>,
}

impl Line {
    /// `delay` is for each direction.
    pub fn to(server: SocketAddr, delay: Duration) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let (port, (opened, ends)) = (listener.local_addr().unwrap().port(), mpsc::channel());
        thread::spawn(move || {
            for player in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(server) else { return };
                for (from, to) in [(&player, &server), (&server, &player)] {
                    to.set_nodelay(true).unwrap();
                    let _ = opened.send(from.try_clone().unwrap());
                    carry(from.try_clone().unwrap(), to.try_clone().unwrap(), delay);
                }
            }
        });
        Self { port, ends }
    }

    /// Ends the connections that are open. New ones can be made.
    pub fn cut(&self) {
        for end in self.ends.try_iter() {
            // It may have ended already.
            let _ = end.shutdown(Shutdown::Both);
        }
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, delay: Duration) {
    let (sent, on_the_way) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut buffer)
            && sent.send((Instant::now() + delay, buffer[..count].to_vec())).is_ok()
        {}
    });
    thread::spawn(move || {
        let _ = on_the_way.iter().try_for_each(|(due, bytes): (Instant, Vec<u8>)| {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&bytes)
        });
        let _ = to.shutdown(Shutdown::Write);
    });
}
