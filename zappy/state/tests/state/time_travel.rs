use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

use zappy_protocol::Size;
use zappy_protocol::recording::{Reader, Record};
use zappy_state::{Game, Loader, MarkKind, Playback, SECOND, Session, SyntheticServer};

use crate::{flagged, opened, place, play};

pub fn synthetic_capture(turns: u32) -> Vec<u8> {
    let mut server = SyntheticServer::new(Size { width: 70, height: 9 }, 40, 1);
    (0..turns).for_each(|_| server.turn());
    server.take_output()
}

/// Plays a file, then seeks to moments along the way, backwards and forwards.
pub fn assert_seeking_equals_playing(file: &[u8], every: u64) {
    let (mut session, mut moments) = (Session::default(), Vec::new());
    let take = |record: Record| {
        session.take(record);
        if session.latest().line().is_multiple_of(every) {
            moments.push(session.latest().clone());
        }
    };
    Reader::default().feed(file, take).unwrap();
    assert!(moments.len() > 2);
    let mut game = Game::default();
    for moment in moments.iter().rev().chain(&moments) {
        session.history().seek(&mut game, moment.line());
        assert!(game == *moment, "seeking to line {} differs", moment.line());
    }
}

#[test]
fn seeking_equals_playing_on_and_between_keyframes() {
    assert_seeking_equals_playing(&synthetic_capture(80_000), 8192);
}

/// A file that can be written while it is open.
#[derive(Clone)]
struct SharedFile(Arc<Mutex<Cursor<Vec<u8>>>>);

impl Read for SharedFile {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.lock().unwrap().read(bytes)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.lock().unwrap().seek(to)
    }
}

#[test]
fn any_moment_of_a_file_too_long_for_the_history_is_read_back_until_the_file_changes() {
    const BOUND: usize = 12 << 20;
    let mut bytes = synthetic_capture(600_000);
    bytes.pop();
    let mut whole = crate::load(Session::default(), &bytes, 1 << 16);
    let mut loader = Loader::new(Session::with_history_bytes(BOUND));
    bytes.chunks(50_000).for_each(|chunk| loader.feed(chunk).unwrap());
    let file = SharedFile(Arc::new(Mutex::new(Cursor::new(bytes))));
    let (mut paged, _) = loader.finish(file.clone()).unwrap();
    assert!(paged.history().oldest().line() > 0);
    assert_eq!((paged.first_line(), paged.start()), (0, whole.start()));

    let (last, end) = (whole.latest().line(), whole.latest().time());
    let (mut playback, mut twin) = (Playback::default(), Playback::default());
    let forwards = (0..=40).map(|step| step * 25);
    for thousandths in [1, 500, 0, 1000, 250, 251, 249, 900].into_iter().chain(forwards) {
        if thousandths % 2 == 0 {
            playback.seek_time(&mut paged, end * thousandths / 1000);
            twin.seek_time(&mut whole, end * thousandths / 1000);
        } else {
            playback.seek_line(&mut paged, last * thousandths / 1000);
            twin.seek_line(&mut whole, last * thousandths / 1000);
        }
        assert!(playback.game(&paged) == twin.game(&whole), "at {thousandths}");
        let line = playback.game(&paged).line();
        assert!(paged.history().entry(line).is_some() && paged.history().bytes() <= BOUND);
    }
    assert!(paged.take_archive_error().is_none());

    file.0.lock().unwrap().get_mut().insert(0, b'\n');
    playback.seek_line(&mut paged, 5);
    assert!(paged.take_archive_error().unwrap().to_string().contains("has changed"));
    assert_eq!(playback.game(&paged).line(), paged.first_line());
}

#[test]
fn the_clock_stops_at_the_win_unless_play_goes_on() {
    let mut session = opened("@5|seg red|@9|seg red|>msz|msz 10 8|pin #1 4 4 9 0 0 0 0 0 0|pdi #1");
    assert_eq!(session.latest().time(), 5 * SECOND);
    play(&mut session, "@12|pnw #2 0 0 1 1 red");
    assert_eq!(session.latest().time(), 12 * SECOND);
    play(&mut session, "@20|WELCOME");
    assert_eq!(session.latest().time(), 20 * SECOND);
}

#[test]
fn a_capture_with_no_times_is_timed_by_its_actions() {
    let session = crate::load(Session::default(), &synthetic_capture(40 * 400), 4096);
    let units = session.latest().units(session.latest().time());
    assert!((units / (400.0 * 7.0) - 1.0).abs() < 0.05, "{units}");
    assert_eq!(flagged(&session), [""; 0]);
}

#[test]
fn a_live_game_can_be_paused_stepped_replayed_and_caught_up_with() {
    let mut session = opened("@1|ppo #1 5 4 2|bct 0 0 1 0 0 0 0 0 0|@2|ppo #1 6 4 2");
    let mut playback = Playback::default();
    let x =
        |playback: &Playback, session: &Session| playback.game(session).player(1).unwrap().place.x;
    playback.advance(&mut session, 0.0, 2 * SECOND);
    playback.set_paused(&session, true);
    play(&mut session, "@3|ppo #1 7 4 2");
    playback.advance(&mut session, 1.0, 3 * SECOND);
    assert_eq!(x(&playback, &session), 6);
    for (forwards, expected) in [(false, 5), (false, 4), (true, 5), (true, 6)] {
        playback.step(&mut session, forwards);
        assert_eq!(x(&playback, &session), expected);
    }
    playback.seek_time(&mut session, SECOND / 2);
    playback.set_speed(&session, 2.0);
    playback.set_paused(&session, false);
    playback.advance(&mut session, 0.5, 4 * SECOND);
    assert_eq!((x(&playback, &session), playback.is_at_end()), (5, false));
    playback.advance(&mut session, 2.0, 5 * SECOND);
    assert_eq!((x(&playback, &session), playback.is_at_end()), (7, true));
}

#[test]
fn rituals_deaths_and_victory_are_marked() {
    let session = opened("pic 4 4 1 #1|pie 4 4 0|pic 4 4 1 #1|pie 4 4 1|pdi #1|@1|pdi #1|seg red");
    let kinds: Vec<_> = session.chronicle().marks.iter().map(|mark| mark.kind).collect();
    assert_eq!(
        kinds,
        [MarkKind::FailedRitual, MarkKind::Elevation, MarkKind::Death, MarkKind::Victory]
    );
}

#[test]
fn only_changed_runs_of_tiles_are_reported() {
    let mut session = opened("msz 200 200|bct 0 0 1 0 0 0 0 0 0|bct 150 70 1 0 0 0 0 0 0");
    let before = session.latest().tiles().clone();
    play(&mut session, "bct 0 0 1 0 0 0 0 0 0|bct 150 70 0 0 0 0 0 0 0");
    let changed: Vec<_> =
        session.latest().tiles().changes_since(&before).map(|(at, _)| at).collect();
    assert!(changed.contains(&place(150, 70)) && changed.len() == 32);
}
