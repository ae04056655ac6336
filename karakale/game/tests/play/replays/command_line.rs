//! `autoplay --record` and `replay --verify`.

use serde_json::Value;

use super::format::game_under_other_rules;
use crate::command_line::run;

#[test]
fn a_bots_recording_verifies_to_its_hash_and_any_other_file_fails_with_the_cause() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path();
    let json = |arguments: &str| {
        let (code, printed, _) = run(folder, arguments);
        (code, serde_json::from_str::<Value>(&printed).unwrap())
    };
    let (_, played) = json("autoplay --level gatehouse --record bot.replay --json");
    let (code, verified) = json("replay bot.replay --verify --json");
    assert_eq!((code, &verified["first_difference"]), (0, &Value::Null));
    assert_eq!(verified["ticks"], played["levels"][0]["ticks"]);
    assert_eq!(verified["state_hash"].as_str().unwrap(), played["state_hash"]);

    std::fs::write(folder.join("old.replay"), game_under_other_rules().file).unwrap();
    let (code, printed, _) = run(folder, "replay old.replay --verify");
    assert!(
        code == 1 && printed.contains("tick 101 (0:01) is the first that differs"),
        "{printed}"
    );

    let lacking = include_bytes!("../../fixtures/replays/format-1-lag.replay");
    std::fs::write(folder.join("lag.replay"), lacking).unwrap();
    let (code, verified) = json("replay lag.replay --verify --json");
    assert_eq!((code, verified["seek_differences"].as_u64()), (1, Some(1)));
    assert_eq!(verified["seek_differences_at"][0], 2168);

    std::fs::write(folder.join("notes.txt"), "Words").unwrap();
    for (arguments, cause) in [
        ("replay notes.txt --verify", "cannot play notes.txt: it is not a karakale replay"),
        ("replay notes.txt", "cannot play notes.txt: it is not a karakale replay"),
        ("autoplay --record nowhere/bot.replay", "cannot write nowhere/bot.replay"),
    ] {
        let (code, _, complaint) = run(folder, arguments);
        assert!(code == 1 && complaint.contains(cause), "{complaint}");
    }
}
