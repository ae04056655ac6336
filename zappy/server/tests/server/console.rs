//! The console, the trace and the recorder.

use std::io::{self, Write};

use zappy_protocol::recording::SECOND;

use crate::table::Table;

#[test]
fn a_paused_game_queues_commands_and_moves_only_by_steps() {
    let mut table = Table::bare();
    let (drone, viewer) = (table.drone("1 1 north"), table.viewer());
    assert_eq!(
        table.stage("pause"),
        "time 0, frequency 100, paused; players 1, eggs 19, viewers 1"
    );
    table.send(&drone, "Left|Left");
    table.pass(3600 * SECOND);
    assert_eq!((drone.heard(), table.host.wake_time()), ("".into(), None));
    table.stage("step 6");
    table.stage("step");
    assert_eq!(drone.heard(), "ok");
    table.stage("frequency 50");
    table.stage("resume");
    assert_eq!(viewer.heard(), "smg game paused|ppo #0 1 1 4|sgt 50|smg game resumed");
    assert_eq!(table.listen(&drone), (14, "ok".into()));
}

#[test]
fn staging_shows_its_result_and_tells_viewers() {
    let mut table = Table::bare();
    let (drone, viewer) = (table.drone("1 1 north"), table.viewer());
    let staged = [
        ("tile 2 3 food 4", "tile 2 3: food 4", "bct 2 3 4 0 0 0 0 0 0"),
        ("\u{feff} /TILE  2\t3 Sibur 1 \r", "food 4, sibur 1", "bct 2 3 4 0 0 1 0 0 0"),
        ("tile 2 3", "food 4, sibur 1", ""),
        ("level #0 5", "#0 of red, level 5,", "plv #0 5"),
        ("inventory 0 1 0 0 0 0 0 2", "food 1, thystame 2", "pin #0 1 1 1 0 0 0 0 0 2"),
        ("teleport 0 7 8 west", "at 7 8 facing west", "ppo #0 7 8 4"),
        ("/tp 0 6 8", "at 6 8 facing west", "ppo #0 6 8 4"),
        ("/setLevel 0 4", "level 4,", "plv #0 4"),
        ("/setInventory 0 food 3", "food 3", "pin #0 6 8 3 0 0 0 0 0 2"),
        ("/start", "running", "smg game resumed"),
        ("players", "#0 of red", ""),
        ("say Half Time", "running", "smg Half Time"),
        ("help", "level ID LEVEL", ""),
        ("kill 0", "players 0", "pdi #0"),
    ];
    for (line, answer, event) in staged {
        let shown = table.stage(line);
        assert!(shown.contains(answer), "{line}: {shown}");
        assert_eq!(viewer.heard(), event);
    }
    assert!(drone.heard() == "dead" && drone.is_closed());
}

#[test]
fn a_bad_line_names_its_cause_and_changes_nothing() {
    let mut table = Table::bare();
    table.drone("1 1 north");
    let before = table.game().clone();
    let mistakes = [
        ("dance\x1b", "no command \"dance\\x1b\"; try help"),
        ("tile 10 0", "tile 10 0 is off the map"),
        ("tile 1 1 food 1 gold 1", "expected tile X Y [AMOUNTS]"),
        ("tile 1 1 food 10001", "amounts go from 0 to 10000"),
        ("level 0 9", "levels go from 1 to 8"),
        ("level 4 2", "no living player #4"),
        ("teleport 0 0 11", "off the map"),
        ("frequency 0", "from 1 to 10000"),
        ("step -1", "expected step"),
        (&"say ".repeat(3000), "longer than 8192 bytes"),
    ];
    for (line, cause) in mistakes {
        let error = table.host.console(line).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(*table.game() == before);
}

#[test]
fn the_trace_says_why_each_ko_came() {
    let mut table = Table::bare_with(|settings| settings.trace = true);
    let drone = table.drone("1 1 north");
    table.join("green");
    table.send(
        &drone,
        "Take sibur|Set phiras|Incantation|look\x1b|Take|Left|Left|Left|Left|Left|Fork",
    );
    table.wait(1260);
    let log = table.host.take_log();
    for line in [
        "     0 #0 joins team red",
        "     0 a client asks for \"green\" -> ko: there is no such team",
        "     0 #0 sends \"look\\x1b\"",
        "     0 #0 Fork -> dropped: 10 commands are already pending",
        "     7 #0 Take sibur -> ko: there is no sibur on the tile",
        "    14 #0 Set phiras -> ko: the player has no phiras",
        "    14 #0 Incantation -> ko: the ritual needs 1 linemate on the tile, and has 0",
        "    14 #0 -> ko: no such command (names are case-sensitive)",
        "    21 #0 -> ko: the argument must be one resource's name",
        "    28 #0 Left -> ok",
        "  1260 #0 -> dead",
        "  1260 #0 dies: starved after sending no command for 1204 time units",
    ] {
        assert!(log.lines().any(|logged| logged == line), "no {line:?} in\n{log}");
    }
}

#[test]
fn the_trace_shows_what_each_drone_hears() {
    let mut table = Table::bare_with(|settings| settings.trace = true);
    let [sender, _behind, _beside] =
        ["1 1 north", "1 2 north", "1 1 east"].map(|at| table.drone(at));
    table.host.take_log();
    table.send(&sender, "Broadcast hi\x1b|Eject");
    table.wait(14);
    let log = table.host.take_log();
    for line in ["7 #1 -> message 1, hi\\x1b", "7 #2 -> message 0, hi\\x1b", "14 #2 -> eject: 7"] {
        assert!(log.lines().any(|logged| logged.trim() == line), "no {line:?} in\n{log}");
    }
}

/// A disk with room for this many writes.
struct Disk(u32);

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.checked_sub(1).ok_or(io::ErrorKind::StorageFull)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_full_disk_ends_the_recording_with_one_warning_and_not_the_game() {
    let mut table = Table::bare();
    table.host.record(Box::new(Disk(1))).unwrap();
    let drone = table.drone("1 1 north");
    assert_eq!(table.ask(&drone, "Left"), "ok");
    let log = table.host.take_log();
    assert!(log.starts_with("warning: the recording stops here") && log.lines().count() == 1);
}
