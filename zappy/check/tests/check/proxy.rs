//! A proxy that tampers with lines.

use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

/// Gives the line to pass on, if any, from a line and all that the client has sent before it.
type Edit = Arc<dyn Fn(&str, &[String]) -> Option<String> + Send + Sync>;

#[derive(Clone)]
pub struct Tamper {
    upward: Edit,
    downward: Edit,
}

fn untouched() -> Edit {
    Arc::new(|line, _| Some(line.into()))
}

/// Edits what clients send.
pub fn up(edit: impl Fn(&str, &[String]) -> Option<String> + Send + Sync + 'static) -> Tamper {
    Tamper { upward: Arc::new(edit), downward: untouched() }
}

/// Edits what the server sends.
pub fn down(edit: impl Fn(&str, &[String]) -> Option<String> + Send + Sync + 'static) -> Tamper {
    Tamper { upward: untouched(), downward: Arc::new(edit) }
}

/// Gives a line that begins with `from` the beginning `to`.
pub fn swap(from: &'static str, to: &'static str) -> impl Fn(&str, &[String]) -> Option<String> {
    move |line, _| Some(line.strip_prefix(from).map_or(line.into(), |rest| format!("{to}{rest}")))
}

pub fn lose(start: &'static str) -> impl Fn(&str, &[String]) -> Option<String> {
    move |line, _| (!line.starts_with(start)).then(|| line.into())
}

/// Listens on a free loopback port for as long as the tests run.
pub fn listen(serve: impl Fn(TcpStream) + Send + Sync + 'static) -> SocketAddr {
    let (listener, serve) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(serve));
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let serve = serve.clone();
            thread::spawn(move || serve(client));
        }
    });
    address
}

impl Tamper {
    pub fn before(self, server: SocketAddr) -> SocketAddr {
        listen(move |client| {
            let Ok(server) = TcpStream::connect(server) else { return };
            let sent = Mutex::new(Vec::new());
            let history = || sent.lock().unwrap().clone();
            thread::scope(|scope| {
                scope.spawn(|| relay(&server, &client, |line| (self.downward)(line, &history())));
                relay(&client, &server, |line| {
                    let edited = (self.upward)(line, &history());
                    let mut sent = sent.lock().unwrap();
                    // Of a viewer's thousands of requests, only the last is of interest.
                    if sent.first().is_some_and(|first| first == "GRAPHIC") {
                        sent.truncate(1);
                    }
                    sent.push(line.into());
                    edited
                });
            });
        })
    }
}

fn relay(from: &TcpStream, mut to: &TcpStream, edit: impl Fn(&str) -> Option<String>) {
    to.set_nodelay(true).ok();
    for line in BufReader::new(from).lines().map_while(Result::ok) {
        if let Some(line) = edit(&line) {
            to.write_all(format!("{line}\n").as_bytes()).ok();
        }
    }
    to.shutdown(Shutdown::Write).ok();
}
