//! The real program.

use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::Value;

fn arena(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zappy_arena"));
    command.args(arguments).stdin(Stdio::null());
    command
}

fn report(arguments: &[&str]) -> Value {
    let output = arena(arguments).arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn assert_fails(arguments: &[&str], causes: &[&str]) {
    let Output { status, stderr, .. } = arena(arguments).output().unwrap();
    let errors = String::from_utf8_lossy(&stderr);
    assert_eq!(status.code(), Some(84), "{errors}");
    assert!(causes.iter().all(|cause| errors.contains(cause)), "{errors}");
}

#[test]
fn a_seed_gives_the_same_game_whatever_the_run_that_holds_it() {
    let three = report(&["--games", "3", "-x", "12", "-y", "15", "--seed", "5", "--jobs", "2"]);
    let one = report(&["--games", "1", "-x", "12", "-y", "15", "--seed", "7"]);
    assert_eq!((&three["games"], &three["wins"]), (&3.into(), &3.into()));
    assert_eq!(three["results"][2], one["results"][0]);
    assert_eq!(one["median_time_units"], one["results"][0]["time_units"]);
}

#[test]
fn a_game_past_the_limit_is_lost_and_its_seed_is_named() {
    let arguments = ["--games", "2", "--seed", "41", "--limit", "2000"];
    let lost = report(&arguments);
    assert_eq!((&lost["wins"], &lost["median_time_units"]), (&0.into(), &Value::Null));
    let table = String::from_utf8(arena(&arguments).output().unwrap().stdout).unwrap();
    assert!(table.contains("Seeds that tilecast did not win: 41 42"), "{table}");
}

#[test]
fn wins_are_the_first_teams() {
    let result = report(&["--games", "1", "--team", "thief=@raider", "--team", "ours"]);
    assert_eq!((&result["wins"], &result["teams"][1]["wins"]), (&0.into(), &1.into()));
}

#[test]
fn kept_games_are_recordings_and_are_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["--games", "1", "--seed", "3", "--keep", folder.path().to_str().unwrap()];
    assert_eq!(report(&arguments)["results"], report(&arguments[..4])["results"]);
    let recording = fs::read_to_string(folder.path().join("seed-3.zrec")).unwrap();
    assert!(recording.starts_with("zappy-recording 2\n"));
    assert!(recording.ends_with(" < seg tilecast\n"));
    assert_fails(&arguments, &["seed-3.zrec exists"]);
}

#[test]
fn bad_flags_name_their_cause() {
    assert_fails(&["--games", "0"], &["--games"]);
    assert_fails(&["-x", "0"], &["each side"]);
    assert_fails(&["--team", "a", "--team", "a"], &["twice"]);
    assert_fails(&["--team", "a="], &["no command"]);
    assert_fails(&["--team", "a=@thief"], &["@raider"]);
}

#[cfg(target_os = "linux")]
mod programs {
    use super::*;

    /// A team that joins by its flags, leaves a grandchild, notes that one's id, and runs `then`.
    fn team(folder: &Path, then: &str) -> String {
        let folder = folder.display();
        let script = format!(
            "sleep 600 2>/dev/null & echo $! >{folder}/new; mv {folder}/new {folder}/pid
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
        let guest = team(folder.path(), "echo oops >&2; exit 3");
        let result = report(&["--games", "1", "-f", "500", "--team", "ours", "--team", &guest]);
        assert_eq!(result["wins"], 1);
        let crash = result["results"][0]["crashes"][0].as_str().unwrap();
        assert!(crash.contains("exit status: 3") && crash.ends_with("| oops"), "{crash}");
        wait_for_the_grandchild_to_die(folder.path());
    }

    #[test]
    fn no_process_outlives_an_arena_that_is_killed() {
        let folder = tempfile::tempdir().unwrap();
        let guest = team(folder.path(), "sleep 600");
        let mut arena = arena(&["--games", "1", "--team", &guest]).spawn().unwrap();
        wait_until(|| folder.path().join("pid").exists());
        arena.kill().unwrap();
        arena.wait().unwrap();
        wait_for_the_grandchild_to_die(folder.path());
    }
}
