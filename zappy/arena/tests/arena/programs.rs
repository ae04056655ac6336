//! Teams that are programs, played by shell scripts. At `-f 1` a game would take many minutes in
//! real time, and a loaded machine's delays come to no time units.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::{arena, assert_fails, report};

/// Joins by the flags that the arena gives, on file 3. `ask` sends a command and reads its reply.
const JOIN: &str = r#"exec 3<>/dev/tcp/$6/$2; echo $4 >&3; read -r _ <&3; read -r _ <&3; read -r _ <&3
    ask() { echo "$*" >&3 && read -r reply <&3 && [[ $reply != dead ]]; }
    think() { for ((i = 0; i < $1; i++)); do :; done; }"#;

/// Plays one game of a script that has joined. Gives the report and the recording.
fn play(script: &str, flags: &str) -> (Value, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ai.sh");
    fs::write(&path, script.replace("JOIN", JOIN)).unwrap();
    let team = format!("guest=bash {}", path.display());
    let mut arguments =
        vec!["--games", "1", "--team", &team, "--keep", folder.path().to_str().unwrap()];
    arguments.extend(flags.split(' '));
    (report(&arguments), fs::read_to_string(folder.path().join("seed-0.zrec")).unwrap())
}

/// The time unit of the first line of a recording at `-f 1` that holds `text`.
fn time_of(recording: &str, text: &str) -> u64 {
    let line = recording.lines().find(|line| line.contains(text)).expect(text);
    line.split(' ').next().unwrap().parse::<u64>().unwrap() / 1_000_000
}

/// A team that joins by its flags, has `launcher` start a grandchild, notes that one's id, and
/// runs `then`.
fn team(folder: &Path, launcher: &str, then: &str) -> String {
    let folder = folder.display();
    let script = format!(
        "{launcher} sleep 60000 &>/dev/null & echo $! >{folder}/new; mv {folder}/new {folder}/pid
        exec 3<>/dev/tcp/$6/$2; echo $4 >&3; head -n 3 <&3; {then}"
    );
    format!("guest=bash -c '{script}' bash")
}

fn wait_until(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

fn wait_for_the_grandchild_to_die(folder: &Path) {
    let id = fs::read_to_string(folder.join("pid")).unwrap();
    let status = || fs::read_to_string(format!("/proc/{}/stat", id.trim()));
    wait_until(|| status().ok().is_none_or(|line| line.contains(") Z ")));
}

#[test]
fn a_program_that_cannot_start_is_an_error() {
    assert_fails(&["--team", "a=./no-such-ai"], &["team a", "before it joined", "not found"]);
}

#[test]
fn a_crash_is_reported_with_its_last_words_and_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let guest = team(folder.path(), "setsid", "echo oops >&2; exit 3");
    let result = report(&["--games", "1", "-f", "500", "--team", "ours", "--team", &guest]);
    assert_eq!(result["wins"], 1);
    let crash = result["results"][0]["crashes"][0].as_str().unwrap();
    assert!(crash.contains("exit status: 3") && crash.ends_with("| oops"), "{crash}");
    wait_for_the_grandchild_to_die(folder.path());
}

#[test]
fn no_process_outlives_an_arena_that_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let guest = team(folder.path(), "", "sleep 600");
    let mut arena =
        arena(&["--games", "1", "--real-time", "-f", "1", "--team", &guest]).spawn().unwrap();
    wait_until(|| folder.path().join("pid").exists());
    arena.kill().unwrap();
    arena.wait().unwrap();
    wait_for_the_grandchild_to_die(folder.path());
}

#[test]
fn the_clock_jumps_while_drones_wait_and_holds_while_they_think() {
    let (result, recording) = play("JOIN; while ask Right; do think 300; done", "-f 1");
    let guest = &result["teams"][0];
    assert_eq!((&guest["deaths"], &guest["idle_units"]), (&json!({"starved": 1}), &json!(0.0)));
    assert_eq!(time_of(&recording, "pdi"), 1260);
}

#[test]
fn sleeps_and_short_timeouts_pass_in_the_games_time() {
    let script =
        "JOIN; sleep 300; ask Left; for _ in {1..3000}; do read -rt 0.1 _ <&3; done; ask Fork";
    let (result, recording) = play(script, "-f 1");
    assert_eq!(time_of(&recording, "sent: Left"), 300);
    // The shell's own timer runs while it thinks, which shortens each wait a little.
    let forked = time_of(&recording, "sent: Fork");
    assert!((500..=608).contains(&forked), "{forked}");
    assert!(result["seconds"].as_f64().unwrap() < 200.0);
}

#[test]
fn a_child_that_is_slow_to_start_is_born_on_time() {
    let script = r#"if [[ $CHILD ]]; then for ((i = 0; i < 30000; i++)); do :; done; fi
        JOIN
        if [[ ! $CHILD ]]; then ask Fork; CHILD=1 setsid bash "$0" "$@" 3<&- & fi
        while ask Right; do :; done"#;
    let (_, recording) = play(script, "-f 1 --limit 200");
    let born = time_of(&recording, "pnw #1");
    assert!((42..50).contains(&born), "{born}");
}

#[test]
fn the_limit_kills_nobody() {
    let (result, recording) = play("JOIN; read -r _ <&3; exit 1", "-f 1 --limit 1000 --copies 3");
    let game = &result["results"][0];
    assert_eq!((&game["time_units"], &game["crashes"]), (&json!(1000), &json!([])));
    assert_eq!(result["teams"][0]["deaths"], json!({}));
    assert!(recording.contains("pnw #2") && !recording.contains("pdi"), "{recording}");
}

#[test]
fn a_program_that_never_rests_plays_in_real_time_with_a_warning() {
    let (result, _) = play("JOIN; while :; do :; done", "-f 1000 --limit 300");
    assert_eq!(result["results"][0]["hurried_units"], 300);
    assert!(result["warnings"][0].as_str().unwrap().contains("still thinking"));
}

#[test]
fn real_time_warns_of_time_lost_between_commands() {
    let (result, _) = play("JOIN; while ask Right; do sleep 0.05; done", "--real-time -f 300");
    assert!(result["teams"][0]["idle_units"].as_f64().unwrap() > 10.0);
    assert!(result["warnings"][0].as_str().unwrap().contains("guest's drones lost"));
}

#[test]
fn a_program_that_quits_is_shown_with_its_standard_output() {
    let (result, _) = play("JOIN; ask Right; echo no room", "-f 1");
    let quit = result["results"][0]["quits"][0].as_str().unwrap();
    assert!(quit.ends_with("quit (exit status: 0)\n  | no room"), "{quit}");
}

#[test]
fn in_a_round_robin_an_entry_that_cannot_start_only_loses() {
    let idler = format!("idler=bash -c '{JOIN}; while ask Right; do :; done' bash");
    let flags = "--round-robin --games 2 -f 1 --limit 700 --team broken=./no-such-ai --team ours";
    let mut arguments: Vec<_> = flags.split(' ').collect();
    arguments.extend(["--copies", "idler=2", "--team", &idler]);
    let result = report(&arguments);
    let keys = ["name", "points", "won", "ahead", "forfeited"];
    let places = [0, 1, 2].map(|place| keys.map(|key| &result["ranking"][place][key]));
    assert_eq!(
        json!(places),
        json!([["ours", 10, 2, 2, 0], ["idler", 6, 2, 0, 0], ["broken", 0, 0, 0, 4]])
    );
}
