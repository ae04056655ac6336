use zappy_protocol::Size;
use zappy_protocol::recording::{Reader, Record};
use zappy_state::{Game, MarkKind, Playback, SECOND, Session, SyntheticServer};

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
    playback.advance(&session, 0.0, 2 * SECOND);
    playback.set_paused(&session, true);
    play(&mut session, "@3|ppo #1 7 4 2");
    playback.advance(&session, 1.0, 3 * SECOND);
    assert_eq!(x(&playback, &session), 6);
    for (forwards, expected) in [(false, 5), (false, 4), (true, 5), (true, 6)] {
        playback.step(&session, forwards);
        assert_eq!(x(&playback, &session), expected);
    }
    playback.seek_time(&session, SECOND / 2);
    playback.set_speed(&session, 2.0);
    playback.set_paused(&session, false);
    playback.advance(&session, 0.5, 4 * SECOND);
    assert_eq!((x(&playback, &session), playback.is_at_end()), (5, false));
    playback.advance(&session, 2.0, 5 * SECOND);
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
