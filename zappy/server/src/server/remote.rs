//! Reaching a server from another thread.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use mio::net::TcpStream;
use mio::{Registry, Waker};

use super::{Server, ServerError};
use crate::{ConsoleError, Game, Host};

pub(super) type Job = Box<dyn FnOnce(&mut Host<TcpStream>) + Send>;

/// Each call waits for the server's thread to take it up.
#[derive(Clone)]
pub struct Remote {
    jobs: Sender<Job>,
    waker: Arc<Waker>,
}

impl Remote {
    pub(super) fn new(registry: &Registry) -> io::Result<(Self, Receiver<Job>)> {
        let (jobs, receiver) = channel();
        Ok((Self { jobs, waker: Arc::new(Waker::new(registry, super::REMOTE)?) }, receiver))
    }

    pub(super) fn wake(&self) -> io::Result<()> {
        self.waker.wake()
    }

    /// Runs a line of the console.
    pub fn console(&self, line: &str) -> Result<String, ConsoleError> {
        let line = line.to_owned();
        self.call(move |host| host.console(&line)).unwrap_or(Err(ConsoleError::Stopped))
    }

    /// `None` if the server has stopped.
    fn call<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Host<TcpStream>) -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, result) = channel();
        self.jobs.send(Box::new(move |host| drop(sender.send(job(host))))).ok()?;
        self.wake().ok()?;
        result.recv().ok()
    }
}

/// A server on a thread of its own, which stops when this is dropped.
pub struct Running {
    address: SocketAddr,
    remote: Remote,
    thread: Option<JoinHandle<Result<Game, ServerError>>>,
}

impl Server {
    pub fn spawn(self) -> Result<Running, ServerError> {
        let (address, remote) = (self.address(), self.remote());
        let thread = thread::Builder::new().name("zappy server".into()).spawn(|| self.run())?;
        Ok(Running { address, remote, thread: Some(thread) })
    }
}

impl Running {
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Runs a line of the console.
    pub fn console(&self, line: &str) -> Result<String, ConsoleError> {
        self.remote.console(line)
    }

    /// Looks at the game, on the server's thread. `None` if the server has stopped.
    pub fn inspect<T: Send + 'static>(
        &self,
        look: impl FnOnce(&Game) -> T + Send + 'static,
    ) -> Option<T> {
        self.remote.call(|host| look(host.game()))
    }

    /// Ends the game with no winner, so that drones who leave from now on do not count as dead.
    pub fn end_game(&self) {
        self.remote.call(Host::end_game);
    }

    /// Closes every connection, and gives the game as it stands.
    pub fn stop(mut self) -> Result<Game, ServerError> {
        let ended = self.end().expect("only stopping takes the thread");
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    fn end(&mut self) -> Option<thread::Result<Result<Game, ServerError>>> {
        let thread = self.thread.take()?;
        self.remote.call(Host::quit);
        Some(thread.join())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end();
    }
}
