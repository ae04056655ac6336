//! Any bytes, as a capture or a recording.

#![no_main]

use zappy_protocol::recording::{Reader, Record};
use zappy_protocol::{Request, read_event};
use zappy_state::{Game, Session, describe};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let (mut reader, mut session) = (Reader::default(), Session::default());
    session.connected(0);
    let mut take = |record: Record| {
        let reading = read_event(record.line);
        assert!(reading.event.is_some() || !reading.deviations.is_empty());
        session.take(record);
        for request in session.due_requests(session.latest().time(), Some(1)) {
            Request::read(request.as_bytes()).expect("the viewer asks only what is valid");
        }
    };
    if reader.feed(file, &mut take).and_then(|()| reader.finish(&mut take)).is_err() {
        return;
    }
    let (latest, history) = (session.latest(), session.history());
    for entry in history.entries_after(0) {
        assert!(!describe(&entry, session.latest()).contains(char::is_control));
    }
    for player in latest.players() {
        assert!(latest.position(player, latest.time()).is_finite());
        assert!(latest.pose(player, latest.time()).is_some());
    }
    let mut replayed = Game::default();
    history.seek(&mut replayed, latest.line());
    assert!(replayed == *latest, "seeking differs from playing");
});
