//! Each command, its cost and the queue.

use zappy_server::Rules;

use crate::table::Table;

#[test]
fn each_command_and_each_mistake_has_its_cost() {
    let costs = [
        ("Forward", 7, "ok"),
        ("Right", 7, "ok"),
        ("Left", 7, "ok"),
        ("Look", 7, "[ player,,, ]"),
        ("Inventory", 1, "[ food 9,"),
        ("Broadcast hello", 7, "ok"),
        ("Connect_nbr", 0, "9"),
        ("Fork", 42, "ok"),
        ("Eject", 7, "ok"),
        ("Set food", 7, "ok"),
        ("Set sibur", 7, "ko"),
        ("Take food", 7, "ko"),
        ("Incantation", 0, "ko"),
        ("  Left \t", 7, "ok"),
        ("Left\r", 7, "ok"),
        ("", 0, "ko"),
        ("forward", 0, "ko"),
        ("Forward 2", 7, "ko"),
        ("Inventory x", 1, "ko"),
        ("Fork x", 0, "ko"),
        ("Take", 7, "ko"),
        ("Take player", 7, "ko"),
        ("Set food food", 7, "ko"),
        ("Broadcast", 7, "ko"),
    ];
    for (line, cost, reply) in costs {
        let mut table = Table::bare();
        let drone = table.drone("4 4 north");
        let (units, heard) = table.timed(&drone, line);
        assert!(units == cost && heard.starts_with(reply), "{line:?}: {heard} after {units}");
    }
}

#[test]
fn north_is_up_the_map_wraps_and_turns_go_round() {
    let mut table = Table::bare();
    let (drone, viewer) = (table.drone("0 0 north"), table.viewer());
    let steps = [
        ("Forward", "0 10 1"),
        ("Left", "0 10 4"),
        ("Forward", "9 10 4"),
        ("Left", "9 10 3"),
        ("Forward", "9 0 3"),
        ("Left", "9 0 2"),
        ("Forward", "0 0 2"),
        ("Right", "0 0 3"),
        ("Right", "0 0 4"),
        ("Right", "0 0 1"),
        ("Right", "0 0 2"),
    ];
    for (command, stance) in steps {
        table.send(&drone, command);
        assert_eq!(table.listen(&viewer), (7, format!("ppo #0 {stance}")));
    }
}

#[test]
fn commands_run_in_order_one_at_a_time_and_delay_nobody_else() {
    let mut table = Table::bare();
    let (busy, other) = (table.drone("1 1 north"), table.drone("5 5 north"));
    table.send(&busy, "Fork|nonsense|Left|Connect_nbr");
    assert_eq!(table.timed(&other, "Left"), (7, "ok".into()));
    assert_eq!(table.listen(&busy), (35, "ok|ko".into()));
    assert_eq!(table.listen(&busy), (7, "ok|9".into()));
}

#[test]
fn ten_are_pending_and_the_rest_are_dropped_without_a_reply() {
    let mut table = Table::bare();
    let drone = table.drone("1 1 north");
    assert_eq!(table.ask(&drone, &["Left"; 15].join("|")), "ok");
    table.send(&drone, "Connect_nbr|nonsense");
    table.wait(200);
    assert_eq!(drone.heard(), "ok|ok|ok|ok|ok|ok|ok|ok|ok|9");
}

#[test]
fn take_and_set_move_one_unit_when_their_time_has_run_out() {
    let mut table = Table::bare();
    let (first, second) = (table.drone("1 2 north"), table.drone("1 2 north"));
    table.stage("tile 1 2 sibur 1 food 2");
    let viewer = table.viewer();
    table.send(&first, "Take sibur");
    assert_eq!((table.ask(&second, "Take sibur"), first.heard()), ("ko".into(), "ok".into()));
    assert_eq!(viewer.heard(), "pgt #0 3|pin #0 1 2 9 0 0 1 0 0 0|bct 1 2 2 0 0 0 0 0 0");
    assert_eq!(table.ask(&second, "Set food"), "ok");
    assert_eq!(viewer.heard(), "pdr #1 0|pin #1 1 2 8 0 0 0 0 0 0|bct 1 2 3 0 0 0 0 0 0");
}

#[test]
fn look_has_the_references_bytes() {
    let mut table = Table::bare();
    let drone = table.drone("4 4 north");
    table.stage("tile 3 3 sibur 1");
    table.stage("tile 5 3 phiras 1");
    assert_eq!(table.ask(&drone, "Look"), "[ player, sibur,, phiras ]");
    table.stage("tile 4 4 thystame 1 food 2");
    table.stage("tile 5 3 phiras 0");
    table.drone_of("blue", "4 4 west");
    assert_eq!(table.ask(&drone, "Look"), "[ player player food food thystame, sibur,, ]");
}

#[test]
fn look_finds_a_tile_by_its_row_and_side_at_every_level_and_heading() {
    // From 0 0, each of these is two tiles ahead and one to the right.
    for (heading, tile) in [("north", "1 9"), ("east", "2 1"), ("south", "9 2"), ("west", "8 10")] {
        let mut table = Table::bare();
        let drone = table.drone(&format!("0 0 {heading}"));
        table.stage(&format!("tile {tile} mendiane 1"));
        for level in 2..=8 {
            table.stage(&format!("level 0 {level}"));
            let look = table.ask(&drone, "Look");
            let tiles: Vec<_> = look.split(',').collect();
            assert_eq!((tiles.len(), tiles[7]), ((level + 1) * (level + 1), " mendiane"));
        }
    }
}

#[test]
fn sound_comes_the_short_way_round_in_the_references_sectors() {
    // What a listener at 2 2 that faces north hears from each tile.
    let heard_from = [
        "2218888822",
        "2218877733",
        "3307777733",
        "4456677733",
        "4456666644",
        "4555666644",
        "4555666644",
        "4555666644",
        "2111888822",
        "2111888822",
        "2111888822",
    ];
    for (heading, turn) in [("north", 0), ("east", 2), ("south", 4), ("west", 6)] {
        for (y, row) in heard_from.iter().enumerate() {
            let mut table = Table::bare();
            let (sender, listener) = (table.drone("0 0"), table.drone(&format!("2 2 {heading}")));
            for (x, digit) in row.bytes().enumerate() {
                table.stage(&format!("teleport 0 {x} {y}"));
                assert_eq!(table.ask(&sender, "Broadcast hi"), "ok");
                let k = if digit == b'0' { 0 } else { (digit - b'1' + turn) % 8 + 1 };
                assert_eq!(listener.heard(), format!("message {k}, hi"), "{x} {y} {heading}");
            }
        }
    }
}

#[test]
fn a_broadcast_reaches_every_other_player_byte_for_byte() {
    let mut table = Table::bare();
    let (sender, rival) = (table.drone("1 1 north"), table.drone_of("blue", "1 1 north"));
    let viewer = table.viewer();
    for text in ["two  words", "\"quoted text\"", &"x".repeat(3000)] {
        assert_eq!(table.ask(&sender, &format!("Broadcast {text}")), "ok");
        assert_eq!(rival.heard(), format!("message 0, {text}"));
        assert_eq!(viewer.heard(), format!("pbc #0 {text}"));
    }
    table.send_bytes(&sender, b"Broadcast a\xff\0\x1bz\n");
    table.wait(7);
    assert_eq!(rival.bytes(), b"message 0, a\xff\0\x1bz\n");
    assert_eq!(viewer.heard(), "pbc #0 a\u{fffd}\u{fffd}\u{fffd}z");
}

#[test]
fn the_references_rules_refuse_spaces_in_a_broadcast_and_a_carriage_return() {
    let mut table = Table::reference();
    let drone = table.drone("1 1 north");
    assert_eq!(table.timed(&drone, "Broadcast a b"), (7, "ko".into()));
    assert_eq!(table.timed(&drone, "Broadcast \"a b\""), (7, "ok".into()));
    assert_eq!(table.timed(&drone, "Left\r"), (0, "ko".into()));
}

#[test]
fn eject_pushes_everyone_else_and_tells_them_where_from() {
    let mut table = Table::bare_with(|settings| settings.game.eggs_per_team = 5);
    let pusher = table.drone("9 5 east");
    let victims = ["east", "west", "south", "north"].map(|way| table.drone(&format!("9 5 {way}")));
    let viewer = table.viewer();
    assert_eq!(table.ask(&pusher, "Eject"), "ok");
    assert_eq!(victims.map(|one| one.heard()), ["eject: 5", "eject: 1", "eject: 7", "eject: 3"]);
    assert_eq!(viewer.heard(), "ppo #1 0 5 2|ppo #2 0 5 4|ppo #3 0 5 3|ppo #4 0 5 1|pex #0");
    assert_eq!((table.ask(&pusher, "Eject"), viewer.heard()), ("ok".into(), "pex #0".into()));
}

#[test]
fn eggs_are_seen_and_broken_as_the_rules_say() {
    let cases = [
        (Rules::Subject, false, "[ player food,", "edi #2|pex #0", "0"),
        (Rules::Reference, false, "[ player food,", "pex #0", "1"),
        (Rules::Reference, true, "[ player egg food,", "edi #2|pex #0", "0"),
    ];
    for (rules, visible, look, events, slots) in cases {
        let mut table = Table::bare_with(|settings| {
            let game = &mut settings.game;
            (game.rules, game.visible_eggs, game.eggs_per_team) = (rules, visible, 1);
        });
        let (drone, _rival) = (table.drone("4 4 north"), table.drone_of("blue", "0 0"));
        table.ask(&drone, "Fork");
        table.ask(&drone, "Set food");
        assert!(table.ask(&drone, "Look").starts_with(look));
        let viewer = table.viewer();
        assert_eq!(table.ask(&drone, "Eject|Connect_nbr"), format!("ok|{slots}"));
        assert_eq!(viewer.heard(), events);
    }
}
