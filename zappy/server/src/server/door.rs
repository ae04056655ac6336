//! Letting clients in, or turning them away when no file descriptor is left.

use std::io::{self, ErrorKind, Write};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mio::net::{TcpListener, TcpStream};
use mio::{Interest, Registry};

/// How long to wait when a client can be neither let in nor turned away.
const RETRY_DELAY: Duration = Duration::from_millis(100);

pub(super) struct Door {
    listener: TcpListener,
    pub address: SocketAddr,
    /// A descriptor that is given up for a moment to tell a client `ko`.
    spare: Option<Registry>,
    /// When to call `accept` next. `None` until someone knocks.
    pub next_try: Option<Instant>,
    /// A line for the log, if there is one.
    pub warning: String,
    has_warned: bool,
}

impl Door {
    pub fn open(address: SocketAddr, registry: &Registry) -> io::Result<Self> {
        let mut listener = TcpListener::bind(address)?;
        // As many as the system allows may knock at once.
        #[cfg(unix)]
        rustix::net::listen(&listener, i32::MAX)?;
        registry.register(&mut listener, super::DOOR, Interest::READABLE)?;
        let (address, spare) = (listener.local_addr()?, Some(registry.try_clone()?));
        Ok(Self {
            listener,
            address,
            spare,
            next_try: None,
            warning: String::new(),
            has_warned: false,
        })
    }

    pub fn accept(&mut self, registry: &Registry) -> Option<TcpStream> {
        self.next_try.filter(|time| *time <= Instant::now())?;
        match self.listener.accept() {
            Ok((socket, _)) => {
                // This fails only if the client has already gone, which the first read will show.
                socket.set_nodelay(true).ok();
                return Some(socket);
            }
            Err(error) => match error.kind() {
                ErrorKind::WouldBlock => self.next_try = None,
                ErrorKind::Interrupted | ErrorKind::ConnectionAborted => {}
                _ => self.turn_away(&error, registry),
            },
        }
        None
    }

    fn turn_away(&mut self, cause: &io::Error, registry: &Registry) {
        self.spare = None;
        match self.listener.accept() {
            Ok((mut socket, _)) => {
                socket.write_all(b"ko\n").ok();
                if !std::mem::replace(&mut self.has_warned, true) {
                    self.warning = format!("warning: turning new clients away: {cause}\n");
                }
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.next_try = None,
            Err(_) => self.next_try = Some(Instant::now() + RETRY_DELAY),
        }
        self.spare = registry.try_clone().ok();
    }
}

/// Lets this process open as many sockets as the system allows. The usual first limit is 1,024.
pub fn raise_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

        let maximum = getrlimit(Resource::Nofile).maximum;
        // If this is refused, the lower limit stands and is met like any other.
        setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }).ok();
    }
}
