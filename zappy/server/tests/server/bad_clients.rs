//! The limits on what clients send and leave unread, to the byte. `sockets` has the real thing.

use zappy_protocol::drone::MAX_COMMAND_BYTES;

use crate::table::{Table, settings};

fn broadcast(length: usize) -> String {
    format!("Broadcast {}", "x".repeat(length - "Broadcast ".len()))
}

#[test]
fn a_line_over_the_limit_gets_one_refusal() {
    let mut table = Table::bare();
    let (drone, viewer) = (table.drone("1 1 north"), table.viewer());
    assert_eq!(table.ask(&viewer, &format!("msz{}|sgt", " ".repeat(100_000))), "suc|sgt 100");
    assert_eq!(table.ask(&drone, &broadcast(MAX_COMMAND_BYTES)), "ok");
    assert_eq!(table.timed(&drone, &broadcast(MAX_COMMAND_BYTES + 1)), (0, "ko".into()));
}

#[test]
fn a_slow_reader_loses_nothing_and_a_deaf_one_is_dropped_at_a_mebibyte() {
    let mut table = Table::bare();
    let [sender, slow, deaf] = [(); 3].map(|()| table.drone("1 1 north"));
    let (viewer, line) = (table.viewer(), broadcast(8000));
    slow.set_full(true);
    deaf.set_full(true);
    (0..131).for_each(|_| assert_eq!(table.ask(&sender, &line), "ok"));
    assert!(!deaf.is_closed());
    slow.set_full(false);
    table.host.unblock(slow.key);
    table.settle();
    assert_eq!(table.ask(&sender, &line), "ok");
    assert_eq!(slow.heard().split('|').count(), 132);
    assert!(deaf.is_closed() && viewer.heard().ends_with("pdi #2"));
    assert!(table.host.take_log().contains("dropped a drone"));
    assert_eq!(table.game().tally(0).deaths, [("not_reading", 1)].into());
}

#[test]
fn many_deaf_clients_share_one_budget() {
    let mut table = Table::bare_with(|settings| settings.game.eggs_per_team = 500);
    let (sender, reader) = (table.drone_of("blue", "1 1"), table.drone_of("blue", "1 1"));
    let deaf = [(); 500].map(|()| table.drone("1 1"));
    deaf.iter().for_each(|drone| drone.set_full(true));
    let (line, rounds) = (broadcast(8000), 80);
    (0..rounds).for_each(|_| assert_eq!(table.ask(&sender, &line), "ok"));
    let kept = deaf.iter().filter(|drone| !drone.is_closed()).count();
    assert!((240 << 20..=256 << 20).contains(&(kept * rounds * 8000)), "{kept} kept");
    assert_eq!(reader.heard().split('|').count(), rounds);
}

#[test]
fn a_viewer_that_asks_and_never_reads_is_only_made_to_wait() {
    let mut table = Table::new(&settings(100, 100));
    let viewer = table.viewer();
    viewer.set_full(true);
    table.send(&viewer, &["mct"; 200].join("|"));
    assert!(!viewer.is_closed() && !table.host.wants_input(viewer.key));
    assert_eq!(table.host.wake_time(), None);
    viewer.set_full(false);
    table.host.unblock(viewer.key);
    table.settle();
    assert_eq!(viewer.bytes().iter().filter(|byte| **byte == b'\n').count(), 200 * 100 * 100);
    assert!(table.host.wants_input(viewer.key));
}

#[test]
fn a_viewer_that_falls_far_behind_the_game_is_dropped() {
    let mut table = Table::bare();
    let (drone, viewer, line) = (table.drone("1 1"), table.viewer(), broadcast(8000));
    table.stage("inventory 0 food 1000");
    viewer.set_full(true);
    let mut sent = 0;
    while !viewer.is_closed() {
        assert_eq!(table.ask(&drone, &line), "ok");
        sent += line.len();
    }
    assert_eq!((sent + (1 << 19)) >> 20, 32);
}
