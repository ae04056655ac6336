//! The viewer protocol.

use zappy_protocol::IdStyle;
use zappy_protocol::recording::SECOND;
use zappy_server::Rules;

use crate::table::{Table, settings};
use crate::watcher::Watcher;

#[test]
fn a_viewer_is_introduced_in_the_references_order() {
    let mut settings = settings(2, 2);
    settings.game.eggs_per_team = 1;
    let mut table = Table::new(&settings);
    table.drone("1 0 south");
    let tiles =
        ["0 0 1 0 0 0 0 0 0", "0 1 0 2 0 0 0 0 0", "1 0 0 0 3 0 0 0 0", "1 1 1 2 3 4 5 6 7"];
    for tile in tiles {
        table.stage(&format!("tile {tile}"));
    }
    let (tiles, egg) = (tiles.map(|tile| format!("bct {tile}")).join("|"), table.game().eggs()[&1]);
    let viewer = table.join("GRAPHIC");
    let player = "pnw #0 1 0 3 1 red|pin #0 1 0 9 0 0 0 0 0 0|plv #0 1";
    assert_eq!(
        viewer.heard(),
        format!(
            "WELCOME|msz 2 2|sgt 100|{tiles}|tna blue|tna red|{player}|enw #1 #-1 {}",
            egg.place
        )
    );
    assert_eq!(table.timed(&viewer, "sgt|mct|msz"), (0, format!("sgt 100|{tiles}|msz 2 2")));
}

#[test]
fn each_request_has_its_answer_for_the_asker_alone() {
    let mut table = Table::bare();
    table.drone("3 4 west");
    let (viewer, other) = (table.viewer(), table.viewer());
    let answers = [
        ("msz", "msz 10 11"),
        ("sgt\r", "sgt 100"),
        ("tna", "tna blue|tna red"),
        ("bct 9 10", "bct 9 10 99 99 99 99 99 99 99"),
        ("ppo #0", "ppo #0 3 4 4"),
        ("plv 0", "plv #0 1"),
        ("pin #0", "pin #0 3 4 9 0 0 0 0 0 0"),
        ("|stu|GRAPHIC|Look", "suc|suc|suc|suc"),
        ("bct 10 0|bct 0 -1|bct 1|msz 1", "sbp|sbp|sbp|sbp"),
        ("ppo #1|pin|plv x|sst 0|sst 10001", "sbp|sbp|sbp|sbp|sbp"),
    ];
    for (request, answer) in answers {
        assert_eq!(table.timed(&viewer, request), (0, answer.into()));
    }
    assert_eq!(other.heard(), "");
}

#[test]
fn sst_changes_the_pace_for_everyone_even_within_a_command() {
    for (mut table, answer) in [(Table::bare(), "sst 2|sgt 2"), (Table::reference(), "sgt 2")] {
        let (drone, viewer, other) = (table.drone("1 1 north"), table.viewer(), table.viewer());
        table.send(&drone, "Left");
        table.wait(3);
        assert_eq!((table.ask(&viewer, "sst 2"), other.heard()), (answer.into(), "sgt 2".into()));
        table.pass(2 * SECOND - 1);
        assert_eq!(drone.heard(), "");
        table.pass(1);
        assert_eq!(drone.heard(), "ok");
    }
}

#[test]
fn game_time_does_not_drift_however_real_time_is_cut() {
    let mut table = Table::bare_with(|settings| settings.frequency = 7777);
    (0..30_000).for_each(|_| table.pass(100));
    assert_eq!(table.game().now(), 3 * 7777);
}

#[test]
fn refilled_tiles_are_pushed_except_under_the_references_rules() {
    for (rules, pushed) in [(Rules::Subject, "bct 0 0 1 1 1 1 1 1 1"), (Rules::Reference, "")] {
        let mut settings = settings(1, 1);
        settings.game.rules = rules;
        let mut table = Table::new(&settings);
        table.stage("tile 0 0 food 0 sibur 0");
        let viewer = table.viewer();
        table.wait(100);
        assert_eq!(viewer.heard(), pushed);
        assert_eq!(table.ask(&viewer, "bct 0 0"), "bct 0 0 1 1 1 1 1 1 1");
    }
}

#[test]
fn a_switch_drops_every_hash() {
    let mut table = Table::bare_with(|settings| settings.ids = IdStyle::Bare);
    let (drone, viewer) = (table.drone("9 10 north"), table.join("GRAPHIC"));
    table.send(&drone, "Fork|Eject|Take food|Incantation");
    table.wait(400);
    let heard = viewer.heard();
    assert!(!heard.contains('#') && heard.contains("|pic 9 10 1 0|"), "{heard}");
    assert_eq!(table.ask(&viewer, "plv #0"), "plv 0 2");
}

#[test]
fn split_lines_come_in_pieces_that_add_up_to_the_same_bytes() {
    let [(whole, _), (split, pieces)] = [false, true].map(|split_lines| {
        let mut table = Table::bare_with(|settings| settings.split_lines = split_lines);
        let (drone, viewer) = (table.join("red"), table.join("GRAPHIC"));
        table.send(&drone, "Forward|Look|Fork");
        let (mut all, mut pieces) = ([Vec::new(), Vec::new()], Vec::new());
        while !drone.is_closed() || table.host.wake_time().is_some() {
            table.pass(table.host.wake_time().unwrap() - table.time);
            for (peer, all) in [&drone, &viewer].into_iter().zip(&mut all) {
                let bytes = peer.bytes();
                pieces.extend(bytes.last().copied());
                all.extend(bytes);
            }
        }
        (all, pieces)
    });
    assert!(whole == split && split[0].ends_with(b"ok\ndead\n"));
    let cut = pieces.iter().filter(|last| **last != b'\n').count();
    assert!(2 * cut >= pieces.len() - 2, "{cut} of {} pieces end inside a line", pieces.len());
}

#[test]
fn the_game_goes_on_while_a_large_map_is_sent_and_the_viewer_ends_up_exact() {
    let mut table = Table::new(&settings(200, 150));
    let (drone, viewer) = (table.drone("0 0 east"), table.connect());
    table.stage("tile 0 0 food 9");
    table.host.receive(viewer.key, b"GRAPHIC\n");
    let mut slices = 0;
    while table.host.attend_viewer() {
        slices += 1;
        table.host.receive(drone.key, b"Take food\nFork\nSet food\nLeft\n");
        table.host.console("step 70").unwrap();
        table.host.settle();
        assert_eq!(drone.heard(), "ok|ok|ok|ok");
    }
    assert!(slices > 10);
    let mut watcher = Watcher::default();
    watcher.feed(0, &viewer.bytes());
    watcher.assert_holds(table.game());
}

#[test]
fn a_viewer_that_joins_after_a_rituals_players_died_is_not_told_of_its_end() {
    let mut table = Table::bare();
    let (drone, early) = (table.drone("9 10 north"), table.viewer());
    table.send(&drone, "Incantation");
    table.disconnect(&drone);
    let late = table.viewer();
    table.wait(300);
    assert_eq!([early.heard(), late.heard()], ["pic 9 10 1 #0|pdi #0|pie 9 10 0", ""]);
}

#[test]
fn a_push_that_breaks_an_egg_is_not_taken_for_steps() {
    let mut table = Table::bare();
    let pusher = table.drone("4 4 north");
    (0..4).for_each(|_| drop(table.drone("4 4 south")));
    table.ask(&pusher, "Fork");
    let (viewer, mut watcher) = (table.join("GRAPHIC"), Watcher::default());
    table.ask(&pusher, "Eject");
    let bytes = viewer.bytes();
    assert!(bytes.ends_with(b"ppo #4 4 3 3\nedi #20\npex #0\n"));
    watcher.feed(0, &bytes);
    watcher.assert_holds(table.game());
}
