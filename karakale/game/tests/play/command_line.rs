use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The exit code, standard output and standard error of a run with no display.
pub fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_karakale"));
    command.args(arguments.split_whitespace()).current_dir(folder).env("TILECAST_HOME", folder);
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn json(arguments: &str) -> Value {
    let (code, printed, complaints) = run(Path::new("."), arguments);
    assert_eq!((code, &*complaints), (0, ""));
    serde_json::from_str(&printed).unwrap()
}

#[test]
fn check_passes_our_content_and_fails_a_broken_level_with_its_place() {
    assert_eq!(json("check --json"), serde_json::json!({"problems": []}));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), "####\n#@gX\n####").unwrap();
    std::fs::write(
        folder.path().join("a.json"),
        "{\"map\": \"a.txt\",\n\"legend\": {\"g\": {\"enemy\": \"gaurd\"}}}",
    )
    .unwrap();
    let (code, printed, _) = run(folder.path(), "check a.json");
    assert!(
        code == 1 && printed.contains("a.json:2:") && printed.contains("did you mean"),
        "{printed}"
    );
}

#[test]
fn bench_reports_the_same_game_and_picture_on_any_number_of_threads() {
    let [one, two] = [1, 2].map(|threads| {
        json(&format!("bench --size 320x180 --frames 200 --threads {threads} --json"))
    });
    for figures in [&one, &two] {
        assert_eq!(figures["allocations"], 0);
        for key in ["/frame_ms/mean", "/frame_ms/p99", "/tick_us/mean"] {
            assert!(figures.pointer(key).and_then(Value::as_f64) > Some(0.0), "{key} in {figures}");
        }
    }
    for key in ["state_hash", "picture_hash"] {
        assert!(one[key].is_string() && one[key] == two[key], "{key}");
    }
}

#[test]
fn the_bot_finishes_the_campaign() {
    let results = json("autoplay --json");
    let levels = results["levels"].as_array().unwrap();
    assert!(
        levels.len() == 15 && levels.iter().all(|level| level["completed"] == true),
        "{results}"
    );
}

#[test]
fn each_mistake_is_named() {
    let folder = tempfile::tempdir().unwrap();
    // Files that were cut short: their headers are good.
    for (file, bytes) in [
        ("art/textures/stone.png", &include_bytes!("../../../assets/textures/stone.png")[..2000]),
        ("noise/sounds/step.wav", b"RIFF\x24\0\0\0WAVEfmt "),
        ("hiss/sounds/step.ogg", &include_bytes!("../../../assets/sounds/step.ogg")[..200]),
        ("tune/music/keep.ogg", &include_bytes!("../../../assets/music/keep.ogg")[..9000]),
    ] {
        let path = folder.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    for (arguments, cause) in [
        ("--level gatehous", "gatehouse"),
        ("--difficulty brutal", "choose from easy, normal, hard"),
        ("--assets art", "not a readable PNG"),
        ("check art", "stone.png"),
        ("check --assets noise", "step.wav"),
        ("--assets noise", "not a usable WAV"),
        ("--assets hiss", "not a usable Ogg Vorbis file: it is cut short"),
        ("check tune", "keep.ogg"),
        ("--assets tune", "not a usable Ogg Vorbis file: it is cut short"),
        ("bench --size 0x5", "from 1 to 16384"),
        ("bench --simd mmx", "choose from scalar"),
        ("screenshot --at 0.5,999,0 --out a.png", "outside the map"),
        ("screenshot --at 1,nan,0 --out a.png", "three numbers"),
        ("screenshot --size 8x8 --out nowhere/a.png", "cannot write nowhere/a.png"),
        #[cfg(target_os = "linux")]
        ("", "cannot open a window (is a display available?): neither"),
    ] {
        let (code, printed, complaints) = run(folder.path(), arguments);
        let complaints = printed + &complaints;
        assert!((1..=2).contains(&code) && complaints.contains(cause), "{arguments}: {complaints}");
    }
}

#[test]
fn a_mistaken_way_into_a_match_is_explained_before_any_window_opens() {
    let home = tempfile::tempdir().unwrap();
    for (arguments, complaint) in [
        ("--connect 127.0.0.1:99999", "The port"),
        ("--room OOPS", "five letters"),
        ("--room 22222", "--room needs a server"),
        ("--bots 3 --mode tag", "gunrace"),
        ("--bots 8", "0..8"),
    ] {
        let (code, _, said) = run(home.path(), arguments);
        assert!(code != 0 && said.contains(complaint), "{arguments}: {said}");
    }
}
