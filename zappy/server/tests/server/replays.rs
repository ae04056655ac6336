//! Playing a recording, or the showcase, to a viewer.

use std::io::Cursor;

use zappy_protocol::recording::{Micros, Reader, SECOND};
use zappy_protocol::{IdStyle, Keyword};
use zappy_server::{Replay, showcase};
use zappy_state::{Session, Summary};

use crate::watcher::Watcher;

const GAME: &str = "zappy-recording 2
0 < WELCOME
100 > GRAPHIC
900 < msz 2 1
900 < sgt 10
900 < bct 1 0 5 0 0 0 0 0 0
900 < tna red
900 < pnw #4 0 0 2 1 red
1000 > msz
1000 > tna
1000 > nonsense
2000 < msz 2 1
2000 < tna red
2000 < suc
300000 ! #4 sent: Forward
1000000 < ppo #4 1 0 2
2000000 < pgt #4 0 \n\
3000000 < WELCOME
99000000 < pnw #0 0 0 1 1 blue
";

struct Viewer(Replay<Cursor<Vec<u8>>>);

impl Viewer {
    fn of(file: &str, ids: IdStyle, frequency: Option<u32>) -> Self {
        Self(Replay::new(Cursor::new(file.into()), ids, frequency))
    }

    /// What comes, with `|` between lines, and how long it is until more does.
    fn after(&mut self, elapsed: Micros, requests: &str) -> (String, Option<Micros>) {
        requests.split_terminator('|').for_each(|line| self.0.request(line.as_bytes()));
        let mut out = Vec::new();
        let wait = self.0.advance(elapsed, &mut out).unwrap();
        (String::from_utf8(out).unwrap().lines().collect::<Vec<_>>().join("|"), wait)
    }
}

#[test]
fn a_recording_plays_at_its_pace_and_requests_are_answered_for_the_moment_reached() {
    let mut viewer = Viewer::of(GAME, IdStyle::Hash, None);
    assert_eq!(viewer.after(0, "ppo #4"), ("".into(), Some(100)));
    let greeting = "msz 2 1|sgt 10|bct 1 0 5 0 0 0 0 0 0|tna red|pnw #4 0 0 2 1 red";
    assert_eq!(
        viewer.after(SECOND / 2, ""),
        (format!("{greeting}|ppo #4 0 0 2"), Some(SECOND / 2))
    );
    assert_eq!(viewer.after(3 * SECOND / 2, "").0, "ppo #4 1 0 2|pgt #4 0 ");
    for (request, answer) in [
        ("msz|sgt|tna", "msz 2 1|sgt 10|tna red"),
        ("mct", "bct 0 0 0 0 0 0 0 0 0|bct 1 0 4 0 0 0 0 0 0"),
        ("ppo 4|plv #4|pin #4", "ppo #4 1 0 2|plv #4 1|pin #4 1 0 10 0 0 0 0 0 0"),
        ("bct 2 0|pin #5|sst 0|stu", "sbp|sbp|sbp|suc"),
    ] {
        assert_eq!(viewer.after(0, request).0, answer);
    }
    // Another game follows, after a long wait for its first player.
    assert_eq!(viewer.after(SECOND, ""), ("pdi #4".into(), Some(2 * SECOND)));
    assert_eq!(viewer.after(2 * SECOND, ""), ("pnw #0 0 0 1 1 blue".into(), None));
}

#[test]
fn a_frequency_sets_the_pace_of_a_replay() {
    let mut viewer = Viewer::of(GAME, IdStyle::Bare, Some(100));
    let (greeting, _) = viewer.after(900, "");
    assert!(
        greeting.contains("|sgt 100|") && greeting.ends_with("pnw 4 0 0 2 1 red"),
        "{greeting}"
    );
    assert_eq!(viewer.after(99_910, ""), ("ppo 4 1 0 2".into(), Some(SECOND / 10)));
    assert_eq!(viewer.after(0, "sst 5|sgt"), ("sst 5|sgt 5|sgt 5".into(), Some(2 * SECOND)));
}

#[test]
fn a_raw_capture_is_paced_by_what_its_actions_cost() {
    let capture = "WELCOME\nmsz 3 3\nsgt 7\npnw 1 0 0 2 1 a\nppo 1 1 0 2\nsuc";
    let mut viewer = Viewer::of(capture, IdStyle::Hash, None);
    assert_eq!(viewer.after(0, ""), ("msz 3 3|sgt 7|pnw 1 0 0 2 1 a".into(), Some(SECOND)));
    assert_eq!(viewer.after(SECOND, ""), ("ppo 1 1 0 2|suc".into(), None));
}

#[test]
fn the_showcase_has_every_line_and_crossing_that_its_captions_promise_and_no_fault() {
    let mut replay = Replay::new(Cursor::new(showcase()), IdStyle::Hash, None);
    let (mut watcher, mut all, mut time, mut wait) = (Watcher::default(), Vec::new(), 0, Some(0));
    while let Some(elapsed) = wait {
        let start = all.len();
        time += elapsed;
        wait = replay.advance(elapsed, &mut all).unwrap();
        watcher.feed(time, &all[start..]);
    }
    let summary = Summary::of(&watcher.session);
    assert_eq!((summary.winner, summary.first_deviations), (Some("red"), Default::default()));
    assert!(time < 80 * SECOND, "it lasts {time} microseconds");

    let all = String::from_utf8(all).unwrap();
    let lines: Vec<_> = all.lines().collect();
    for keyword in Keyword::ALL {
        assert!(lines.iter().any(|line| line.starts_with(keyword.word())), "no {keyword:?}");
    }
    let mut rest = lines.iter();
    let crossings =
        ["ppo #0 0 7 1", "ppo #0 9 7 4", "ppo #0 9 0 3", "ppo #0 0 0 2", "ppo #0 9 0 2"];
    for line in
        crossings.into_iter().chain(["pdi #3", "pgt #0 6", "pdr #0 6", "pie 4 4 1", "pie 4 5 0"])
    {
        assert!(rest.any(|sent| *sent == line), "no {line} in its turn");
    }
    for scene in all.split("\nsmg ").skip(1) {
        let (caption, sent) = scene.split_once('\n').unwrap_or((scene, ""));
        let promised = caption.split(['(', ')']).nth(1).unwrap_or_default();
        for keyword in promised.split_terminator(", ") {
            assert!(sent.lines().any(|line| line.starts_with(keyword)), "no {keyword}: {caption}");
        }
    }

    let mut session = Session::default();
    Reader::default().feed(&showcase(), |record| session.take(record)).unwrap();
    assert_eq!(Summary::of(&session).players, summary.players);
}
