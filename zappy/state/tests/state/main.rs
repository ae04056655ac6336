mod asking;
mod causes;
mod dialects;
mod floods;
mod picture;
mod time_travel;
mod traces;

use zappy_protocol::recording::{Reader, Record, Sender};
use zappy_protocol::{Id, Place};
use zappy_state::{Micros, Player, Session, micros};

/// A 10 by 8 map at a frequency of 1, where a time unit is a second and nothing is sped up.
const OPENING: &str = "WELCOME|msz 10 8|sgt 1|tna red|pnw #1 4 4 2 1 red";

/// Takes in lines separated by `|`. A line such as `@2.5` sets the time in seconds, a request
/// starts with `>`, and a line of the trace with `!`.
fn play(session: &mut Session, script: &str) {
    let mut time: Micros = session.latest().time();
    for line in script.split('|') {
        let (sender, line) = match line.split_at_checked(1) {
            Some(("@", seconds)) => {
                time = micros(seconds.parse().unwrap());
                continue;
            }
            Some((">", request)) => (Sender::Viewer, request),
            Some(("!", trace)) => (Sender::Trace, trace),
            _ => (Sender::Server, line),
        };
        session.take(Record { time: Some(time), sender, line: line.as_bytes() });
    }
}

fn session(script: &str) -> Session {
    let mut session = Session::default();
    play(&mut session, script);
    session
}

fn opened(script: &str) -> Session {
    session(&format!("{OPENING}|{script}"))
}

/// Reads a file's bytes into `session`, `chunk` at a time.
fn load(mut session: Session, file: &[u8], chunk: usize) -> Session {
    let mut reader = Reader::default();
    for bytes in file.chunks(chunk) {
        reader.feed(bytes, |record| session.take(record)).unwrap();
    }
    reader.finish(|record| session.take(record)).unwrap();
    session
}

fn flagged(session: &Session) -> Vec<String> {
    session.chronicle().findings.iter().map(|finding| finding.kind.name().into()).collect()
}

fn player(session: &Session, id: Id) -> &Player {
    session.latest().player(id).unwrap()
}

fn place(x: u32, y: u32) -> Place {
    Place { x, y }
}
