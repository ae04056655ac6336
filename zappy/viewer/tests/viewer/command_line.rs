use serde_json::{Value, json};

use crate::zappy_gui;

const GAME: &str = "\u{feff}WELCOME\r\nmsz 3 2\nbct 1 1 1 2 3 4 5 6 7\ntna b\ntna a\n\
    pnw 4 2 1 1 3 a\nenw #0 #-1 0 0\nseg a\x1b[2J";

/// Runs in a folder that holds `game.log`. Returns the status, the output and the errors.
fn run(arguments: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.log"), GAME).unwrap();
    std::fs::write(folder.path().join("next.zrec"), "zappy-recording 3\n").unwrap();
    let mut command = zappy_gui();
    // A backend that this system lacks stands for having no driver.
    command.env("WGPU_BACKEND", if cfg!(windows) { "metal" } else { "dx12" });
    let output = command.current_dir(&folder).args(arguments.split(' ')).output().unwrap();
    assert_eq!(std::fs::read_to_string(folder.path().join("game.log")).unwrap(), GAME);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2, "{arguments} left a file");
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn the_summary_is_one_json_object_and_needs_no_graphics() {
    let (status, output, errors) = run("--replay game.log --summary");
    assert_eq!((status, &*errors), (0, ""));
    let summary: Value = serde_json::from_str(&output).unwrap();
    for (key, expected) in [
        ("size", json!([3, 2])),
        ("teams", json!(["a", "b"])),
        ("players", json!([{"id": 4, "team": "a", "level": 3, "x": 2, "y": 1}])),
        ("eggs", json!(1)),
        ("resources", json!([1, 2, 3, 4, 5, 6, 7])),
        ("winner", json!("a\\x1b[2J")),
        ("deviations", json!({"carriage_return": 1, "no_hash": 1, "early_seg": 1})),
    ] {
        assert_eq!(summary[key], expected, "{key}");
    }
}

#[test]
fn every_mistake_exits_with_84_and_names_its_cause() {
    for (arguments, cause) in [
        ("-p 70000", "70000"),
        ("-p 0", "--port"),
        ("-p 4242 -h", "--host"),
        ("--frobnicate", "--frobnicate"),
        ("--summary", "--replay"),
        ("-p 1 --summary", "--summary"),
        ("-p 1 --replay game.log", "cannot be used with"),
        ("--demo -p 1", "cannot be used with"),
        ("--demo --replay game.log", "cannot be used with"),
        ("--bench 10x10", "42x42:100"),
        ("--replay game.log --screenshot a.png --size 0x9", "800x600"),
        ("--replay missing.log --summary", "missing.log"),
        ("--replay next.zrec --summary", "version \"3\""),
        ("--replay game.log --screenshot game.log", "overwrite"),
        ("--replay game.log --screenshot a.png", "apt install"),
        ("--replay game.log --screenshot a.png --at 99", "lasts only"),
        ("--replay game.log --screenshot a.png --at nan", "42.5"),
        ("--bench 1x1:1", "pacman -S mesa vulkan-swrast\n"),
        ("-p 1 --record game.log", "already exists"),
        ("-p 1 --assets nowhere", "nowhere"),
    ] {
        let (status, output, errors) = run(arguments);
        assert!(
            status == 84 && output.is_empty() && errors.contains(cause),
            "{arguments}: {errors}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_leaves_no_recording() {
    let (status, _, errors) = run("-p 1 --record new.zrec");
    assert!(status == 84 && errors.contains("display"), "{errors}");
}

#[test]
fn help_is_no_error() {
    let (status, output, _) = run("--help");
    assert!(status == 0 && output.contains("-p PORT -h HOST"));
}
