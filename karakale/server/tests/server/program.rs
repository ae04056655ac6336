//! The real program.

use std::process::Output;

use karakale_replay::{Kind, Replay};
use karakale_rules::Mode;
use serde_json::Value;

use crate::kit::*;
use crate::process::*;
use crate::recording::files_in;

fn complaint(arguments: &[&str]) -> String {
    let Output { status, stderr, .. } =
        program(arguments).args(["--bind", "127.0.0.1"]).output().unwrap();
    assert!(!status.success());
    String::from_utf8(stderr).unwrap()
}

#[test]
fn a_check_that_passes_says_what_would_be_hosted() {
    let flags = ["--check", "--mode", "teams", "--bind", "127.0.0.1", "--port", "9"];
    let Output { status, stdout, .. } = program(&flags).output().unwrap();
    assert!(status.success());
    assert_says(&String::from_utf8(stdout).unwrap(), "teams on 127.0.0.1:9");
}

#[test]
fn what_cannot_be_hosted_is_refused_with_the_cause() {
    assert_says(&complaint(&["--check", "--frags", "0"]), "from 1 to 255");
    assert_says(&complaint(&["--check", "--level", "nowhere"]), "no level or file of this name");
    assert_says(&complaint(&["--check", "--difficulty", "grim"]), "choose from easy");
    assert_says(&complaint(&["--check", "--bans", "no-such-file"]), "cannot read no-such-file");
    let server = start(|_| {});
    let taken = format!("cannot listen on {}", server.address());
    assert_says(&complaint(&["--port", &server.port().to_string()]), &taken);
}

#[test]
#[cfg(unix)]
fn flags_override_the_file_names_stay_text_and_sigterm_drains() {
    use karakale_client::Destination;

    let file = tempfile::NamedTempFile::new().unwrap();
    let settings =
        "name = 'Filed'\nmode = 'teams'\nbots = 3\ndrain_seconds = 600\nlog_format = 'json'";
    std::fs::write(&file, settings).unwrap();
    let mut command =
        program(&["--bind", "127.0.0.1", "--port", "0", "--mode", "gunrace", "--config"]);
    let mut server = Running::start(command.arg(file.path()));
    let address = server.address;
    let mut player = Player::join(address, Destination::Public, r#"a","x":"\"#);
    assert_eq!(server.entry("joined")["name"], r#"a","x":"\"#);
    let list = wait_for(|| Some(room_list(address)).filter(|list| list.rooms[0].bots == 2));
    assert_eq!((list.name.as_str(), list.rooms[0].mode.as_str()), ("Filed", "gunrace"));

    server.terminate();
    player.play_until(|player| player.has_heard("shuts down"));
    assert_eq!(get(address, "/health"), (503, "draining".to_owned()));
    drop(player);
    server.wait_for_exit();
}

#[test]
fn the_bench_plays_full_rooms_and_gives_its_keys() {
    let output = program(&["bench", "--rooms", "2", "--seconds", "1", "--json"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let cost: Value = serde_json::from_slice(&output.stdout).unwrap();
    for key in ["cpu_percent_per_room", "down_bytes_per_client_s", "up_bytes_per_client_s"] {
        assert!(cost[key].as_f64().unwrap() > 0.0, "{cost}");
    }
    assert!(cost["kb_per_room"].is_f64() && cost["late_ticks_percent"].is_f64(), "{cost}");
}

#[test]
fn the_bench_plays_a_mod_on_a_slow_line_and_records_it() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("mod");
    let level = r#"{ "version": 1, "map": "pit.txt", "legend": { "@": { "start": true } } }"#;
    let map = "########\n#@.....#\n#......#\n#......#\n########\n";
    for (path, text) in [("levels/pit.json", level), ("maps/pit.txt", map)] {
        std::fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.join(path), text).unwrap();
    }
    let flags = "bench --rooms 1 --seconds 3 --json --mode teams --assets mod --level pit \
                 --ping 200 --record replays";
    let flags: Vec<_> = flags.split_whitespace().collect();
    let output = program(&flags).current_dir(&home).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let cost: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(cost["mode"] == "teams" && cost["ping_ms"].as_f64() >= Some(200.0), "{cost}");

    let [file] = &files_in(&home.path().join("replays"))[..] else { panic!("one room, one file") };
    let replay = Replay::open(file).unwrap();
    assert!(replay.summary().complete && replay.content().levels.find("pit").is_some());
    assert_eq!(replay.summary().about.kind, Kind::Match(Mode::TeamDeathmatch));
}

#[test]
fn completions_are_printed_for_a_shell_and_refused_for_nonsense() {
    let script = program(&["--completions", "Bash"]).output().unwrap();
    assert!(script.status.success());
    assert_says(&String::from_utf8(script.stdout).unwrap(), "--trusted-proxy");
    assert_says(&complaint(&["--completions", "cmd"]), "zsh");
}
