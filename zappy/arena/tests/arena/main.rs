//! The real program.

#[cfg(target_os = "linux")]
mod programs;

use std::fs;
use std::process::{Command, Output, Stdio};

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

fn text(arguments: &[&str]) -> String {
    String::from_utf8(arena(arguments).output().unwrap().stdout).unwrap()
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
    let table = text(&arguments);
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
    assert_fails(&["--copies", "b=2"], &["--copies names \"b\""]);
    assert_fails(&["--copies", "0"], &["from 1 to 200"]);
    assert_fails(&["--round-robin"], &["at least twice"]);
    assert_fails(&["--compare", "a", "a"], &["twice"]);
}

#[test]
fn a_team_that_does_not_win_is_told_how_far_it_got_and_why() {
    let arguments =
        ["--games", "3", "--limit", "3500", "--team", "ours", "--team", "pest=@stalker"];
    let (result, table) = (report(&arguments), text(&arguments));
    let (ours, level) = (&result["teams"][0], |game: usize| &result["results"][game]["teams"][0]);
    let top_levels = [0, 1, 2].map(|game| level(game)["top_level"].as_u64().unwrap());
    assert_eq!(ours["top_level"]["max"].as_u64(), top_levels.into_iter().max());
    let risen = top_levels.iter().filter(|level| **level >= 2).count();
    assert!(ours["wins"] == 0 && risen > 0, "{top_levels:?}");
    assert_eq!(
        (&ours["levels"][0]["level"], &ours["levels"][0]["games"]),
        (&2.into(), &risen.into())
    );
    let left = |game| level(game)["deaths"]["disconnected"].as_u64().unwrap();
    assert_eq!(ours["deaths"]["disconnected"], left(0) + left(1) + left(2));
    let pushed = ours["failed_rituals"]["pushed"].as_u64().unwrap();
    assert!(
        table.contains(&format!("{pushed} pushed")) && table.contains("pest: top level 1"),
        "{table}"
    );
}

#[test]
fn a_comparison_calls_only_a_real_difference_one() {
    let compare = |games, old| {
        let arguments = ["--games", games, "--limit", "700", "--compare", old, "new"];
        report(&arguments)["comparison"].take()
    };
    let (clear, few, none) =
        (compare("6", "old=@raider"), compare("3", "old=@raider"), compare("6", "old"));
    assert_eq!((&clear["better"], &clear["verdict"]), (&6.into(), &"new".into()));
    assert_eq!(
        (&few["p_value"].as_f64().map(|p| (p * 100.0).round()), &few["verdict"]),
        (&Some(25.0), &Value::Null)
    );
    assert_eq!((&none["same"], &none["verdict"]), (&6.into(), &Value::Null));
}
