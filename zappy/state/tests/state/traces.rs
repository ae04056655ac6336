//! Captures of real servers, in the folder that `ZAPPY_TRACES` names, against its `expected.json`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Value, json};
use zappy_state::{Session, Summary};

use crate::load;
use crate::time_travel::assert_seeking_equals_playing;

fn traces() -> Vec<(String, Vec<u8>, Value)> {
    let folder = PathBuf::from(std::env::var_os("ZAPPY_TRACES").expect("ZAPPY_TRACES is not set"));
    let read = |name: &str| std::fs::read(folder.join(name)).expect(name);
    let expected: BTreeMap<String, Value> = serde_json::from_slice(&read("expected.json")).unwrap();
    assert!(!expected.is_empty());
    expected.into_iter().map(|(name, state)| (name.clone(), read(&name), state)).collect()
}

/// The summary in the terms of `expected.json`.
fn observed(summary: &Summary) -> Value {
    let mut living = BTreeMap::<&str, u32>::new();
    let mut levels = BTreeMap::<&str, BTreeMap<u8, u32>>::new();
    for player in &summary.players {
        *living.entry(player.team).or_default() += 1;
        *levels.entry(player.team).or_default().entry(player.level).or_default() += 1;
    }
    let mut state = json!(summary);
    (state["living"], state["levels"]) = (json!(living), json!(levels));
    state
}

#[test]
#[ignore = "needs the captures of real servers; .ci/zappy runs it"]
fn each_trace_gives_its_expected_state_whole_or_byte_by_byte() {
    for (name, file, mut expected) in traces() {
        let session = load(Session::default(), &file, file.len());
        let summary = Summary::of(&session);
        assert!(session.latest() == load(Session::default(), &file, 1).latest(), "{name}");
        println!("{name}: {:?}", summary.deviations);
        let (expected, state) = (expected.as_object_mut().unwrap(), observed(&summary));
        let examples = expected.remove("deviation_examples").unwrap();
        for (key, value) in expected {
            assert_eq!(state[key], *value, "{key} of {name}");
        }
        let examples = examples.as_object().unwrap();
        assert_eq!(examples.is_empty(), summary.deviations.is_empty(), "{name}");
        for (kind, example) in examples {
            let line = example.as_str().unwrap().split(':').next().unwrap().parse().unwrap();
            let first = summary.first_deviations.get(kind).map(|first| first.line);
            assert_eq!(first, Some(line), "{kind} in {name}");
        }
    }
}

#[test]
#[ignore = "needs the captures of real servers; .ci/zappy runs it"]
fn seeking_in_each_trace_equals_playing_it() {
    for (_, file, _) in traces() {
        assert_seeking_equals_playing(&file, (file.len() / 400) as u64);
    }
}
