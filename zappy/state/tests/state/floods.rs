//! Hostile and endless input.

use proptest::prelude::*;
use zappy_protocol::Keyword;
use zappy_state::{Game, Session, Summary, describe};

use crate::time_travel::synthetic_capture;
use crate::{OPENING, flagged, load, opened, play};

/// Lines with the right look and any content.
fn line() -> impl Strategy<Value = Vec<u8>> {
    let odd = ["-1", "#-1", "2047", "4294967295", "99999999999999999999", "red", "ok", "", "1pdi"];
    let field = prop_oneof![
        20 => (0..5u8).prop_map(|number| number.to_string()),
        1 => prop::sample::select(odd.to_vec()).prop_map(String::from),
    ];
    let message = (prop::sample::select(Keyword::ALL), prop::collection::vec(field, 0..12))
        .prop_map(|(keyword, fields)| format!("{} {}", keyword.word(), fields.join(" ")).into());
    prop_oneof![30 => message, 1 => prop::collection::vec(any::<u8>(), 0..40)]
}

proptest! {
    #[test]
    fn any_stream_gives_one_consistent_game_however_it_is_cut(
        lines in prop::collection::vec(line(), 0..200),
        chunk in 1..50usize,
    ) {
        let file = lines.join(&b'\n');
        let (whole, cut) = (load(Session::default(), &file, 1 << 20), load(Session::default(), &file, chunk));
        let game = whole.latest();
        prop_assert!(game == cut.latest() && Summary::of(&whole) == Summary::of(&cut));
        let counted: u32 = game.teams().iter().map(|team| team.population()).sum();
        prop_assert_eq!(counted as usize, game.players().len());
        for player in game.players() {
            prop_assert!(game.position(player, game.time()).is_finite());
            prop_assert!(game.pose(player, game.time()).is_some());
        }
        for entry in whole.history().entries_after(0) {
            prop_assert!(!describe(&entry, game).contains(char::is_control));
        }
        let mut replayed = Game::default();
        whole.history().seek(&mut replayed, game.line());
        prop_assert!(replayed == *game);
    }
}

#[test]
fn history_forgets_its_oldest_lines_to_stay_in_bounds() {
    const BOUND: usize = 8 << 20;
    let session = load(Session::with_history_bytes(BOUND), &synthetic_capture(250_000), 1 << 16);
    let history = session.history();
    assert!(history.bytes() <= BOUND && history.oldest().line() > 0 && history.entry(1).is_none());
    let mut game = Game::default();
    history.seek(&mut game, 1);
    assert!(game == *history.oldest());
    history.seek(&mut game, history.last_line());
    assert!(game == *session.latest());
}

#[test]
fn a_line_with_no_end_is_skipped_and_the_next_is_read() {
    let file = format!("{}\npbc #1 {}\npdi #1\n", OPENING.replace('|', "\n"), "x".repeat(5 << 20));
    let session = load(Session::default(), file.as_bytes(), 4096);
    assert_eq!(
        (flagged(&session), session.latest().players().len()),
        (vec!["line_too_long".into()], 0)
    );
    assert!(session.history().bytes() < 1 << 20);
}

#[test]
fn floods_of_things_stop_at_their_limits() {
    let mut session = opened("sgt 1");
    for id in 0..110_000 {
        play(
            &mut session,
            &format!("enw #{id} #-1 0 0|pnw #{id} 0 0 1 1 red|pic 0 0 1 #1|pbc #1 x"),
        );
    }
    (0..300).for_each(|team| play(&mut session, &format!("tna t{team}")));
    let game = session.latest();
    assert_eq!(
        [
            game.eggs().len(),
            game.players().len(),
            game.rituals(0).count(),
            game.teams().len(),
            game.effects().len()
        ],
        [100_000, 50_000, 8192, 256, 256]
    );
    assert!(flagged(&session).contains(&"over_limit".into()));
}

#[test]
fn plots_start_with_the_players_who_were_there_on_joining() {
    let session = opened("pnw #2 0 0 1 3 red|@1|ppo #1 5 4 2");
    assert_eq!(session.chronicle().samples[0].teams, [(2, 3)]);
}

#[test]
fn marks_and_plots_of_a_long_game_stay_few_and_cover_it_all() {
    let mut session = opened("pdi #1");
    (1..=20_000).for_each(|time| play(&mut session, &format!("@{time}|pnw #1 0 0 1 1 red|pdi #1")));
    let (marks, samples) = (&session.chronicle().marks, &session.chronicle().samples);
    assert!(marks.len() <= 4096 && samples.len() <= 256);
    let marks: Vec<_> = marks.iter().map(|mark| mark.time).collect();
    for times in [marks, samples.iter().map(|sample| sample.time).collect()] {
        let end = session.latest().time();
        let times = [&[0], &times[..], &[end]].concat();
        assert!(times.windows(2).all(|pair| pair[1] - pair[0] < end / 20));
    }
}
