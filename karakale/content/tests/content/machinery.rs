//! Switches, relays and placement, as an author writes them, and the manual's examples of them.

use crate::{ROOM, assert_level, assert_problems, files, report, test_level, with_file};

#[test]
fn every_example_in_the_manual_loads_without_a_warning() {
    let page = include_str!("../../../../docs/machinery.md");
    let mut blocks = page.split("```").skip(1).step_by(2);
    let mut levels = 0;
    while let Some(block) = blocks.next() {
        let keys = block.strip_prefix("json").expect("an example begins with its keys");
        if keys.trim_start().starts_with("\"props\"") {
            assert_problems(&report(&with_file("config.json", format!("{{{keys}}}"))), &[]);
        } else {
            assert_level(keys, blocks.next().expect("a level's keys are followed by its map"), &[]);
            levels += 1;
        }
    }
    assert_eq!(levels, 10);
}

#[test]
fn keys_that_cannot_work_together_say_why() {
    let refused = |keys: &str, fault| {
        let legend = format!(r#""legend": {{"a": {{{keys}}}}}"#);
        assert_level(&legend, "######\n#@.a.#\n#....X\n######", &[fault]);
    };
    refused(r#""switch": "lever", "signal": "s""#, "a `switch` needs a `wall`");
    refused(r#""wall": "iron", "switch": "lever""#, "needs the `signal` that it sends");
    refused(r#""wall": "iron", "switch": "lever", "signal": "s""#, "needs `facing`");
    refused(r#""wall": "iron", "switch": "target", "signal": "s", "toggle": true"#, "only a lever");
    refused(r#""wall": "iron", "floor_to": 0"#, "a wall cannot move");
    refused(r#""cracked": true"#, "`cracked` needs a `wall`");
    refused(r#""speed": 2"#, "`speed` and `crush_damage` need");
    refused(r#""enemy": "guard", "arrives": true"#, "`arrives` needs an enemy that `awaits`");
    refused(r#""enemy": "guard", "until": "s""#, "only a gate, a mover or a lamp works `until`");
    refused(r#""enemy": "guard", "difficulty": "hrad""#, "did you mean `hard`?");
    refused(r#""mode": "coop""#, "need an enemy, a pickup or a prop");
}

#[test]
fn a_relay_that_cannot_work_says_why() {
    let refused = |keys: &str, fault| {
        let report =
            report(&files(&format!(r#""signals": {{"s": {{"text": "Hi", {keys}}}}}"#), ROOM));
        assert!(report.has_errors() && report.to_string().contains(fault), "{report}");
    };
    refused(r#""delay": 1, "times": 3"#, "`times` needs `every`");
    refused(r#""every": 1, "seconds": 1"#, "`seconds` must be less than `every`");
    refused(r#""seconds": 1"#, "give `seconds` in its legend entry");
    refused(r#""delay": 601"#, "from 0 to 600");
    refused(r#""after": "nobody""#, "`nobody`, which nothing sends");
}

#[test]
fn one_mover_too_many_is_refused() {
    let row = |movers: usize| {
        let wall = "#".repeat(movers + 4);
        format!("{wall}\n#@{}.X\n{wall}", &"ab".repeat(movers)[..movers])
    };
    let legend = r#""legend": {"a": {"floor_to": 0.125}, "b": {"floor_to": 0.25}}"#;
    assert_eq!(test_level(&files(legend, &row(256))).movers.len(), 256);
    assert_level(legend, &row(257), &["the level has 257 movers; the limit is 256"]);
}

#[test]
fn the_campaign_goes_on_after_a_secret_level() {
    let mut files = files("", ROOM);
    let first = r#"{"map": "first.txt", "legend": {"Y": {"exit": true, "leads_to": "test"}}}"#;
    files.insert("levels/first.json", first);
    files.insert("maps/first.txt", "##Y##\n#@..X\n#####");
    files.insert("levels/second.json", r#"{"map": "test.txt"}"#);
    files.insert("config.json", r#"{"levels": ["first", "second"]}"#);
    let content = crate::clean(&files);
    let [first, secret, second] = ["first", "test", "second"].map(|it| content.levels.find(it));
    assert_eq!(content.levels[first.unwrap()].secret_exits[0].level, secret);
    assert_eq!([first, secret, second].map(|it| content.level_after(it?)), [second, second, None]);
}
