//! A host in memory, under a pretend clock.

use std::cell::RefCell;
use std::io::{self, ErrorKind, Write};
use std::rc::Rc;

use zappy_protocol::recording::{Micros, SECOND};
use zappy_protocol::{Id, Size};
use zappy_server::{ClientKey, Config, Game, Host, Rules, Settings, Units};

/// At the default frequency.
pub const UNIT: Micros = SECOND / 100;

#[derive(Default)]
struct Far {
    bytes: Vec<u8>,
    is_full: bool,
}

pub struct Pipe(Rc<RefCell<Far>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut far = self.0.borrow_mut();
        if far.is_full { Err(ErrorKind::WouldBlock.into()) } else { far.bytes.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Peer {
    pub key: ClientKey,
    far: Rc<RefCell<Far>>,
}

impl Peer {
    pub fn bytes(&self) -> Vec<u8> {
        std::mem::take(&mut self.far.borrow_mut().bytes)
    }

    /// What has come since the last call, with `|` between lines.
    pub fn heard(&self) -> String {
        let text = String::from_utf8(self.bytes()).unwrap();
        assert!(text.is_empty() || text.ends_with('\n'), "half a line: {text}");
        text.split_terminator('\n').collect::<Vec<_>>().join("|")
    }

    pub fn is_closed(&self) -> bool {
        Rc::strong_count(&self.far) == 1
    }

    pub fn set_full(&self, is_full: bool) {
        self.far.borrow_mut().is_full = is_full;
    }
}

/// Teams red and blue, with ten eggs each.
pub fn settings(width: u32, height: u32) -> Settings {
    Settings::new(Config::new(Size { width, height }, &["red", "blue"], 10, 1))
}

pub struct Table {
    pub host: Host<Pipe>,
    pub time: Micros,
}

impl Table {
    pub fn new(settings: &Settings) -> Self {
        Self { host: Host::new(settings).unwrap(), time: 0 }
    }

    /// A map of 10 by 11 that stays bare, since a heap on its last tile makes refills needless.
    pub fn bare() -> Self {
        Self::bare_with(|_| {})
    }

    pub fn reference() -> Self {
        Self::bare_with(|settings| settings.game.rules = Rules::Reference)
    }

    pub fn bare_with(change: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = settings(10, 11);
        change(&mut settings);
        let mut table = Self::new(&settings);
        for place in settings.game.size.places() {
            table.stage(&format!("tile {place} 0 0 0 0 0 0 0"));
        }
        table.stage("tile 9 10 99 99 99 99 99 99 99");
        table
    }

    pub fn game(&self) -> &Game {
        self.host.game()
    }

    pub fn settle(&mut self) {
        self.host.settle();
        while self.host.attend_viewer() {
            self.host.settle();
        }
    }

    pub fn stage(&mut self, line: &str) -> String {
        let answer = self.host.console(line).unwrap();
        self.settle();
        answer
    }

    pub fn pass(&mut self, duration: Micros) {
        self.time += duration;
        self.host.set_time(self.time);
        while self.host.run_due() {}
        self.settle();
    }

    pub fn wait(&mut self, units: Units) {
        self.pass(units * UNIT);
    }

    pub fn connect(&mut self) -> Peer {
        let far = Rc::new(RefCell::default());
        let peer = Peer { key: self.host.connect(Pipe(Rc::clone(&far))), far };
        self.settle();
        peer
    }

    pub fn disconnect(&mut self, peer: &Peer) {
        self.host.disconnect(peer.key);
        self.settle();
    }

    /// Sends lines that are separated by `|`.
    pub fn send(&mut self, peer: &Peer, lines: &str) {
        self.send_bytes(peer, format!("{}\n", lines.replace('|', "\n")).as_bytes());
    }

    pub fn send_bytes(&mut self, peer: &Peer, bytes: &[u8]) {
        if !peer.is_closed() {
            self.host.receive(peer.key, bytes);
        }
        self.settle();
    }

    /// A client that has answered the greeting, and read none of it.
    pub fn join(&mut self, name: &str) -> Peer {
        let peer = self.connect();
        self.send(&peer, name);
        peer
    }

    pub fn viewer(&mut self) -> Peer {
        let viewer = self.join("GRAPHIC");
        viewer.heard();
        viewer
    }

    pub fn youngest(&self) -> Id {
        self.game().players().last().unwrap().id
    }

    /// A red drone that stands as in "3 4 north". Ids count from 0.
    pub fn drone(&mut self, stance: &str) -> Peer {
        self.drone_of("red", stance)
    }

    pub fn drone_of(&mut self, team: &str, stance: &str) -> Peer {
        let drone = self.join(team);
        self.stage(&format!("teleport {} {stance}", self.youngest()));
        drone.heard();
        drone
    }

    /// Waits until `peer` hears something, and says how long that took.
    pub fn listen(&mut self, peer: &Peer) -> (Units, String) {
        for units in 0..2000 {
            match peer.heard() {
                silence if silence.is_empty() => self.wait(1),
                lines => return (units, lines),
            }
        }
        panic!("nothing came");
    }

    pub fn timed(&mut self, peer: &Peer, lines: &str) -> (Units, String) {
        self.send(peer, lines);
        self.listen(peer)
    }

    pub fn ask(&mut self, peer: &Peer, lines: &str) -> String {
        self.timed(peer, lines).1
    }
}
