//! A proxy that tampers with lines.

use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// Ends a line that is to be passed on without its newline.
pub const NO_NEWLINE: &str = "\\";

/// Gives the line to pass on, if any, from a line and all that the client has sent before it.
type Edit = Arc<dyn Fn(&str, &[String]) -> Option<String> + Send + Sync>;

#[derive(Clone)]
pub struct Tamper {
    upward: Edit,
    downward: Edit,
    /// How long after a list its newline comes.
    newline_delay: Duration,
}

fn untouched() -> Edit {
    Arc::new(|line, _| Some(line.into()))
}

/// Edits what clients send.
pub fn up(edit: impl Fn(&str, &[String]) -> Option<String> + Send + Sync + 'static) -> Tamper {
    Tamper { upward: Arc::new(edit), downward: untouched(), newline_delay: Duration::ZERO }
}

/// Edits what the server sends.
pub fn down(edit: impl Fn(&str, &[String]) -> Option<String> + Send + Sync + 'static) -> Tamper {
    up(|line, _| Some(line.into())).and_down(edit)
}

/// Gives a line that begins with `from` the beginning `to`.
pub fn swap(from: &'static str, to: &'static str) -> impl Fn(&str, &[String]) -> Option<String> {
    move |line, _| Some(line.strip_prefix(from).map_or(line.into(), |rest| format!("{to}{rest}")))
}

pub fn lose(start: &'static str) -> impl Fn(&str, &[String]) -> Option<String> {
    move |line, _| (!line.starts_with(start)).then(|| line.into())
}

pub fn only_on_request(keyword: &'static str) -> Tamper {
    down(move |line, sent| {
        let is_asked = sent.last().is_some_and(|request| request.starts_with(keyword));
        (is_asked || !line.starts_with(keyword)).then(|| line.into())
    })
}

/// Listens on a free loopback port for as long as the tests run.
pub fn listen(serve: impl Fn(TcpStream) + Send + Sync + 'static) -> SocketAddr {
    listen_on(0, serve)
}

fn listen_on(port: u16, serve: impl Fn(TcpStream) + Send + Sync + 'static) -> SocketAddr {
    let (listener, serve) = (TcpListener::bind(("127.0.0.1", port)).unwrap(), Arc::new(serve));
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
    pub fn late_newlines() -> Self {
        Self { newline_delay: Duration::from_millis(40), ..up(|line, _| Some(line.into())) }
    }

    pub fn and_down(
        self,
        edit: impl Fn(&str, &[String]) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        Self { downward: Arc::new(edit), ..self }
    }

    pub fn before(self, server: SocketAddr) -> SocketAddr {
        self.before_on(0, server)
    }

    pub fn before_on(self, port: u16, server: SocketAddr) -> SocketAddr {
        listen_on(port, move |client| {
            let Ok(server) = TcpStream::connect(server) else { return };
            let sent = Mutex::new(Vec::new());
            let history = || sent.lock().unwrap().clone();
            thread::scope(|scope| {
                scope.spawn(|| {
                    relay(&server, &client, self.newline_delay, |line| {
                        (self.downward)(line, &history())
                    })
                });
                relay(&client, &server, Duration::ZERO, |line| {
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

fn relay(
    from: &TcpStream,
    mut to: &TcpStream,
    delay: Duration,
    edit: impl Fn(&str) -> Option<String>,
) {
    to.set_nodelay(true).ok();
    for line in BufReader::new(from).lines().map_while(Result::ok) {
        let Some(mut line) = edit(&line) else { continue };
        if line.starts_with('[') && !delay.is_zero() {
            to.write_all(std::mem::take(&mut line).as_bytes()).ok();
            thread::sleep(delay);
        }
        let bytes = line.strip_suffix(NO_NEWLINE).map_or(format!("{line}\n"), str::to_owned);
        to.write_all(bytes.as_bytes()).ok();
    }
    to.shutdown(Shutdown::Write).ok();
}
