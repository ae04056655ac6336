//! Why a player died or a ritual failed, as it is counted and recorded.

use zappy_server::Counts;

use crate::rituals::{celebrant, gather};
use crate::table::{Peer, Table, settings};

fn counts<const N: usize>(counts: [(&'static str, u64); N]) -> Counts {
    counts.into()
}

#[test]
fn each_death_is_counted_for_its_team_by_its_cause() {
    let mut table = Table::bare();
    let [chanter] = gather(&mut table, 1);
    let [busy, _idle, quitter, _killed] = [(); 4].map(|()| table.drone("0 0 north"));
    table.drone_of("blue", "0 0");
    table.disconnect(&quitter);
    table.stage("kill 4");
    table.wait(1230);
    table.send(&chanter, "Incantation");
    table.send(&busy, "Fork");
    table.wait(30);
    let causes = ["disconnected", "killed", "starved", "starved_idle", "starved_in_ritual"];
    assert_eq!(table.game().tally(0).deaths, counts(causes.map(|cause| (cause, 1))));
    assert_eq!(table.game().tally(1).deaths, counts([("starved_idle", 1)]));
}

#[test]
fn a_failed_ritual_names_what_spoilt_it() {
    type Spoil = fn(&mut Table, &[Peer; 2], &Peer);
    let cases: [(Spoil, &str, &str); 7] = [
        (
            |table, _, rival| table.send(rival, "Eject"),
            "pushed",
            "#1 was pushed off the tile by #2",
        ),
        (
            |table, _, rival| table.send(rival, "Take sibur|Take food"),
            "stone_taken",
            "#2 took a sibur from the tile",
        ),
        (|table, [_, other], _| table.disconnect(other), "player_died", "#1 died"),
        (|table, _, _| drop(table.stage("teleport 1 0 0")), "player_left", "#1 left the tile"),
        (|table, _, _| drop(table.stage("level 1 5")), "level_changed", "#1 changed level"),
        (
            |table, _, _| drop(table.stage("tile 4 4 sibur 0")),
            "too_few_stones",
            "the ritual needs 1 sibur on the tile, and has 0",
        ),
        // Whoever has come back is not to blame.
        (
            |table, _, _| {
                for line in ["teleport 1 0 0", "teleport 0 0 0", "teleport 0 4 4"] {
                    table.stage(line);
                }
            },
            "player_left",
            "#1 left the tile",
        ),
    ];
    for (spoil, name, words) in cases {
        let mut table = Table::bare_with(|settings| settings.trace = true);
        let (team, rival) = (gather(&mut table, 2), celebrant(&mut table, "blue", 1));
        table.send(&team[0], "Incantation");
        spoil(&mut table, &team, &rival);
        table.wait(300);
        assert_eq!(table.game().tally(0).failed_rituals, counts([(name, 1)]));
        assert_eq!(table.game().tally(1).failed_rituals, counts([]));
        let log = table.host.take_log();
        assert!(log.contains(&format!("the ritual of #0 fails: {words}\n")), "{log}");
    }
}

#[test]
fn two_rituals_cannot_share_a_stone_and_levels_are_dated() {
    let mut table = Table::bare();
    let ([caller, _], rival) = (gather(&mut table, 2), celebrant(&mut table, "blue", 1));
    table.send(&rival, "Incantation");
    table.wait(5);
    table.send(&caller, "Incantation|Incantation|Take thystame");
    table.wait(400);
    let (red, blue) = (table.game().tally(0), table.game().tally(1));
    assert_eq!(red.failed_rituals, counts([("stone_used", 1), ("too_few_stones", 1)]));
    assert_eq!(
        red.refusals,
        counts([("stone_used", 2), ("too_few_stones", 1), ("not_on_tile", 1)])
    );
    assert_eq!((blue.top_level(), &blue.levels_reached[..3]), (2, &[Some(0), Some(300), None][..]));
}

#[test]
fn ending_a_game_kills_nobody() {
    let mut table = Table::bare();
    let (drone, viewer) = (table.drone("1 1 north"), table.viewer());
    assert!(table.stage("end").contains("ended; players 1"));
    table.wait(5000);
    assert!(drone.is_closed() && drone.heard().is_empty());
    assert_eq!(viewer.heard(), "smg game ended with no winner");
    assert_eq!((table.game().tally(0).deaths.len(), table.host.wake_time()), (0, None));
    assert_eq!(table.join("red").heard(), "WELCOME|ko");
}

#[test]
fn a_recording_holds_each_drones_conversation_and_the_causes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut settings = settings(3, 1);
    settings.game.eggs_per_team = 2;
    let mut table = Table::new(&settings);
    for line in ["tile 0 0 0 1 0 0 0 0 0", "tile 1 0 0 0 0 0 0 0 0", "tile 2 0 1 1 1 1 1 1 1"] {
        table.stage(line);
    }
    table.host.record(Box::new(file.reopen().unwrap())).unwrap();
    let (caller, rival) = (table.drone("0 0 east"), table.drone_of("blue", "0 0 east"));
    table.stage("level 1 2");
    table.send(&caller, "Broadcast a: b|Incantation");
    table.send(&rival, "Take sibur|Eject|Inventory|look|Left|Left|Left|Left|Left|Left|Fork");
    (0..310).for_each(|_| table.wait(1));
    table.disconnect(&rival);
    let recorded = std::fs::read_to_string(file.path()).unwrap();
    assert_eq!(recorded, include_str!("../../../protocol/tests/fixtures/version2.zrec"));
}
