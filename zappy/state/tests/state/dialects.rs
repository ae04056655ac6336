//! What servers mean by their lines, and what is held against them.

use zappy_protocol::{Heading, Resource};
use zappy_state::{SECOND, Summary};

use crate::{flagged, opened, place, play, player, session};

#[test]
fn each_deviation_of_meaning_is_named_alone() {
    for (script, name) in [
        ("bct 10 0 1 0 0 0 0 0 0", "off_map"),
        ("ppo #1 4 8 2", "off_map"),
        ("msz 9 9", "size_changed"),
        ("msz 2049 9", "over_limit"),
        ("pgt #2 0", "unknown_player"),
        ("pdi #1|pdi #1", "unknown_player"),
        ("edi #1", "unknown_egg"),
        ("pnw #1 0 0 1 1 red", "repeated_player"),
        ("pnw #2 0 0 1 1 red 77", "extra_fields"),
        ("enw #0 #-1 0 0|enw #0 #-1 1 1", "repeated_egg"),
        ("enw #0 #-1 0 0|sgt 1|sgt 1|sgt 1|ebo #0|pnw #2 0 0 1 1 red", "ebo_before_pnw"),
        ("ppo #1 6 4 2", "jump"),
        ("pic 4 4 2 #1", "pic_level"),
        ("@400|pie 4 4 1", "pie_without_pic"),
        (">pin #1|sbp", "missing_pdi"),
        ("seg red", "early_seg"),
    ] {
        assert_eq!(flagged(&opened(script)), [name], "{script}");
    }
}

#[test]
fn forms_that_the_checker_accepts_are_listed_but_are_no_faults() {
    let north_is_down =
        ["4 5", "4 6", "4 7", "4 0"].map(|at| format!("ppo #1 {at} 1|sgt 1")).join("|");
    let west_is_2 = ["3 4", "2 4", "1 4", "0 4"].map(|at| format!("ppo #1 {at} 2|sgt 1")).join("|");
    for (script, is_fault) in [
        ("ppo 1 5 4 2", false),
        ("pic 4 4 1 #1 ", false),
        ("sse #3 red 4 5|", false),
        ("sse #3 red 4 5|ok", true),
        ("pic 4 4 2 #1", false),
        ("pic 4 4 5 #1", true),
        ("pic 4 4 1 #1|pie 4 4 ok", false),
        ("pic 4 4 1 #1|pie 4 4 2|pie 4 4 maybe", true),
        ("enw #0 #-1 0 0|sgt 1|sgt 1|sgt 1|ebo #0", false),
        (&format!("ppo #1 4 4 1|{north_is_down}|ppo #1 4 1 1"), false),
        (&west_is_2, true),
    ] {
        let session = opened(script);
        let findings = &session.chronicle().findings;
        assert!(findings.len() == 1 && findings[0].is_fault == is_fault, "{script}: {findings:?}");
        let first = session.history().entry(findings[0].first_line).unwrap();
        assert_eq!(first.is_faulty, is_fault, "{script}");
    }
}

#[test]
fn joining_during_a_ritual_or_asking_a_bad_question_is_not_the_servers_fault() {
    let session = opened("@100|pie 4 4 1|>pin #1|pin #1 4 4 9 0 0 0 0 0 0|>bct 99 0|sbp");
    assert_eq!(flagged(&session), [""; 0]);
}

#[test]
fn a_refusal_about_a_player_who_has_just_died_is_not_held_against_another() {
    for request in ["pin", "ppo"] {
        let script = format!("pnw #2 0 0 1 1 red|>{request} #2|>pin #1|pdi #2|sbp");
        assert_eq!(flagged(&opened(&script)), [""; 0], "{request}");
    }
}

#[test]
fn lines_before_the_size_are_kept_if_they_fit() {
    let session = session("pnw #1 2 2 1 1 a|bct 1 1 3 0 0 0 0 0 0|bct 7 1 9 0 0 0 0 0 0|msz 5 5");
    let summary = Summary::of(&session);
    assert_eq!((summary.teams, summary.players.len(), summary.resources[0]), (vec!["a"], 1, 3));
}

#[test]
fn an_item_is_counted_once_whichever_lines_come_and_in_any_order() {
    let (tile, carried) = ("bct 4 4 0 4 0 0 0 0 0", "pin #1 4 4 9 1 0 0 0 0 0");
    for lines in [
        "pgt #1 1".into(),
        format!("pgt #1 1|{carried}|{tile}"),
        format!("{tile}|{carried}|pgt #1 1"),
    ] {
        let session = opened(&format!("bct 4 4 0 5 0 0 0 0 0|{lines}"));
        let on_tile = session.latest().tiles().get(place(4, 4))[Resource::Linemate];
        assert_eq!((on_tile, player(&session, 1).inventory[Resource::Linemate]), (4, 1), "{lines}");
    }
}

#[test]
fn a_ritual_raises_its_players_once_with_or_without_plv() {
    for (ending, level) in [
        ("pie 4 4 1", 2),
        ("plv #1 2|pie 4 4 1", 2),
        ("pie 4 4 1|plv #1 2", 2),
        ("pie 4 4 1|pie 4 4 1", 2),
        ("pie 4 4 2|plv #1 1", 1),
        ("pie 4 4 0", 1),
    ] {
        let session = opened(&format!("pic 4 4 1 #1|@300|{ending}"));
        assert_eq!(player(&session, 1).level, level, "{ending}");
        assert_eq!(session.latest().teams()[0].top_level(), level, "{ending}");
    }
}

#[test]
fn a_ritual_with_no_end_stops_showing_and_its_pic_is_blamed() {
    let mut session = opened("pic 4 4 1 #1");
    let progress =
        |seconds| session.latest().rituals(seconds * SECOND).map(|(_, done)| done).next();
    assert_eq!([150, 330, 370].map(progress), [Some(0.5), Some(1.0), None]);
    play(&mut session, "@370|sgt 1");
    let finding = &session.chronicle().findings[0];
    assert_eq!((&*finding.kind.name(), &*finding.example), ("pic_without_pie", "pic 4 4 1 #1"));
}

#[test]
fn axes_are_learnt_from_steps() {
    let walk = |facing: u8, places: [&str; 5]| {
        let steps = places.map(|place| format!("ppo #1 {place} {facing}|sgt 1")).join("|");
        let session = opened(&steps);
        (session.latest().heading(player(&session, 1)), flagged(&session).join(" "))
    };
    let (up, down) = (["4 4", "4 3", "4 2", "4 1", "4 0"], ["4 4", "4 5", "4 6", "4 7", "4 0"]);
    assert_eq!(walk(1, up), (Heading::North, String::new()));
    assert_eq!(walk(1, down), (Heading::South, "wrong_axes".into()));
    assert_eq!(walk(2, ["4 4", "3 4", "2 4", "1 4", "0 4"]), (Heading::West, "wrong_axes".into()));
    assert_eq!(walk(0, down), (Heading::South, "orientation_0 wrong_axes".into()));
}

#[test]
fn a_crowd_pushed_backwards_teaches_nothing_about_the_axes() {
    let each = |line: &str| (2..9).map(|id| line.replace('N', &id.to_string())).collect::<Vec<_>>();
    let lines = [each("pnw #N 4 4 1 1 red"), each("ppo #N 4 5 1")].concat().join("|");
    let session = opened(&format!("{lines}|pex #1|sgt 1"));
    assert_eq!(session.latest().heading(player(&session, 2)), Heading::North);
}

#[test]
fn the_first_winner_counts_and_a_greeting_starts_a_new_game() {
    let mut session = opened("seg red|seg blue");
    assert_eq!(session.latest().winner(), Some("red"));
    play(&mut session, "WELCOME");
    assert_eq!((session.latest().winner(), session.latest().players().len()), (None, 0));
}

#[test]
fn teams_take_colours_in_order_unless_named_after_one() {
    let session = session("tna a|tna Blue|tna b|tna red|tna c d");
    let colours: Vec<u8> = session.latest().teams().iter().map(|team| team.colour).collect();
    assert_eq!(colours, [2, 1, 3, 0, 4]);
}

#[test]
fn life_left_follows_meals_and_finds() {
    let session = opened("@126|pin #1 4 4 8 0 0 0 0 0 0|@130|pgt #1 0|pin #1 4 4 9 0 0 0 0 0 0");
    assert_eq!(
        session.latest().life_left(player(&session, 1), 200 * SECOND),
        1260.0 + 126.0 - 200.0
    );
}
