//! Why rituals failed and players died, and what each drone said and heard.

use zappy_state::{Session, describe, describe_hearing};

use crate::{flagged, load, opened, player};

fn last_cause(session: &Session) -> Option<&str> {
    session.history().entry(session.latest().line()).unwrap().cause
}

#[test]
fn a_failed_ritual_is_explained_from_what_any_server_sends() {
    const PUSHED: &str = "#1 was pushed off the tile by #7";
    for (meanwhile, cause) in [
        ("ppo #1 5 4 2|pex #7", PUSHED),
        ("pex #7|ppo #1 5 4 2", PUSHED),
        ("pex #7", PUSHED),
        ("ppo #1 5 4 2|pex #1", PUSHED),
        ("pex #1|ppo #1 5 4 2", PUSHED),
        ("pnw #8 4 4 2 3 blue|ppo #1 5 4 2|pex #8|ppo #1 4 4 2|ppo #1 5 4 2|pex #7", PUSHED),
        ("ppo #1 5 4 2|@100|pex #7", "#1 left the tile"),
        ("ppo #7 4 5 3|pex #7|ppo #1 5 4 2", "#1 left the tile"),
        ("pgt #7 1|pgt #7 0", "#7 took a linemate from the tile"),
        ("pgt #7 1|pdr #7 1", "the server's lines show no cause: it had its players and stones"),
        ("pdi #1", "#1 died"),
        ("bct 4 4 0 0 0 0 0 0 0", "the ritual needs 1 linemate on the tile, and has 0"),
        ("pex #7|!#1 ritual_failed moon: the moon was full", "the moon was full"),
    ] {
        let ritual = "pnw #7 4 4 2 3 blue|bct 4 4 1 1 0 0 0 0 0|pic 4 4 1 #1";
        let session = opened(&format!("{ritual}|@9|{meanwhile}|@300|pie 4 4 0"));
        assert_eq!(last_cause(&session), Some(cause), "{meanwhile}");
        if let Some(player) = session.latest().player(1) {
            assert_eq!(&*player.failure.as_ref().unwrap().cause, cause);
        }
    }
}

#[test]
fn a_player_pushed_out_of_a_ritual_that_succeeds_has_failed_alone() {
    let session = opened(
        "pnw #2 4 4 1 1 red|pnw #7 4 4 2 3 blue|pic 4 4 1 #1 #2|ppo #1 5 4 2|pex #7|@300|pie 4 4 1",
    );
    let failed = [1, 2].map(|id| player(&session, id).failure.is_some());
    assert_eq!((failed, last_cause(&session)), ([true, false], None));
}

#[test]
fn a_death_is_put_down_to_hunger_only_if_the_food_was_gone() {
    for (life, cause) in [
        ("@1270", Some("starved")),
        ("@1100|pic 0 0 1 #2|@1270", Some("starved during a ritual")),
        ("@20|pin #2 0 0 0 0 0 0 0 0 0|@30", Some("it had no food left")),
        ("pgt #2 0|pgt #2 0|@1270", Some("it still had food, so its client probably left")),
        ("!#2 death killed: killed by a test", Some("killed by a test")),
    ] {
        let session = opened(&format!("@10|pnw #2 0 0 1 1 red|{life}|pdi #2"));
        assert_eq!(last_cause(&session), cause, "{life}");
        assert_eq!(session.latest().bodies()[0].cause_of_death.as_deref(), cause);
    }
    // It was there on joining, and no line has told of its food.
    assert_eq!(last_cause(&opened("@50|pdi #1")), None);
}

#[test]
fn a_recording_pairs_each_reply_with_its_command() {
    let file = include_str!("../../../protocol/tests/fixtures/version2.zrec");
    let until = |last: &str| {
        let length = file.find(last).unwrap() + last.len();
        load(Session::default(), &file.as_bytes()[..length], 4096)
    };
    let session = until("ko unknown_command: no such command (names are case-sensitive)\n");
    let entry = |line| session.history().entry(line).unwrap();
    let words = |line| describe(&entry(line), session.latest());
    let [caller, rival] = [0, 1].map(|id| player(&session, id).conversation.clone().unwrap());
    let turns = rival.turns.iter().map(|turn| turn.command.map(words).unwrap_or_default());
    let sent =
        ["look", "Inventory", "Eject", "Take sibur", "Fork"].map(|line| format!("sends {line}"));
    assert_eq!(turns.take(5).collect::<Vec<_>>(), sent);
    let refusal = entry(rival.last_refusal.unwrap().reply);
    assert_eq!(refusal.cause, Some("no such command (names are case-sensitive)"));
    assert_eq!((rival.pending.len(), words(caller.pending[0])), (6, "sends Incantation".into()));
    assert_eq!(describe_hearing(&entry(rival.heard[0]), 1).unwrap(), "message 0, a: b");

    let session = until("pdi #1\n");
    assert_eq!(last_cause(&session), Some("its client disconnected"));
    assert!(player(&session, 0).conversation.as_ref().unwrap().pending.is_empty());
    assert_eq!(flagged(&session), [""; 0]);
}
