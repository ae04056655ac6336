use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;

use super::*;

const NAME: &str = "settings.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    volume: f32,
    name: String,
    keys: BTreeMap<String, u8>,
}

fn open(store: &Store) -> (SettingsFile, Settings, Option<String>) {
    SettingsFile::open_in(store.clone(), NAME, 1)
}

fn holding(bytes: impl AsRef<[u8]>) -> Store {
    let store = Store::memory();
    store.write(NAME, bytes.as_ref()).unwrap();
    store
}

fn text_in(store: &Store) -> String {
    String::from_utf8(store.read(NAME, MAX_BYTES).unwrap()).unwrap()
}

#[test]
fn settings_come_back_from_a_folder_that_did_not_exist() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("new").join(NAME);
    let (mut file, settings, warning) = SettingsFile::open::<Settings>(path.clone(), 1);
    assert_eq!((&settings, warning), (&Settings::default(), None));
    file.save(&Settings { volume: 0.8, ..settings }).unwrap();
    assert_eq!(SettingsFile::open::<Settings>(path.clone(), 1).1.volume, 0.8);
    assert!(
        fs::read_to_string(&path).unwrap().ends_with("\"version\": 1,\n  \"volume\": 0.8\n}\n")
    );
}

#[test]
fn a_newer_file_edited_on_windows_keeps_its_comments_and_keys() {
    let text = "{\n  // Loud!\n  \"Volume \": 2,\n  \"version\": 9,\n  \"later\": true,\n}\n";
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let store = holding(saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let (mut file, settings, warning) = open(&store);
    assert_eq!((settings.volume, warning), (2.0, None));
    file.save(&Settings { volume: 0.5, ..settings }).unwrap();
    assert_eq!(text_in(&store), text.replace('2', "0.5"));
}

#[test]
fn a_mistake_is_named_costs_only_itself_and_stays_in_the_file() {
    for (line, named) in [
        (&br#""volume": "loud","#[..], r#""volume" must be a number, not "loud""#),
        (br#""volume": loud,"#, "line 3 is not JSON"),
        (br#""volume": 0,8,"#, "line 3 is not JSON"),
        (br#""name": "Ada,"#, "line 3 is not JSON"),
        (br#""volme": 1,"#, r#""volme" is unknown (did you mean "volume"?)"#),
        (br#""name": {"first": "Ada"},"#, r#""name" must be text in quotes"#),
        (br#""keys": {"a": 7},"#, r#""keys", which is set twice"#),
        (b"\"name\": \"Zo\xeb\",", r#""name" is not UTF-8 text"#),
    ] {
        let store = holding([b"{\n\"version\": 1,\n", line, b"\n\"keys\": {\"b\": 2}\n}"].concat());
        let (mut file, mut settings, warning) = open(&store);
        assert_eq!(settings, Settings { keys: [("b".into(), 2)].into(), ..Settings::default() });
        assert!(warning.as_ref().is_some_and(|it| it.contains(named)), "{named}: {warning:?}");
        settings.keys.insert("c".into(), 3);
        file.save(&settings).unwrap();
        assert_eq!(open(&store).1, settings);
        assert!(text_in(&store).contains(&*String::from_utf8_lossy(line)));
    }
    let (_, settings, warning) = open(&holding(r#"{"keys": {"a": 300, "b": 2.0} "volume": 1}"#));
    assert_eq!((settings.keys.len(), settings.volume), (1, 1.0));
    assert!(warning.unwrap().ends_with(r#": "keys.a" cannot be 300."#));
}

#[test]
fn a_file_that_is_no_json_object_is_kept_aside_and_an_empty_one_is_no_mistake() {
    let store = Store::memory();
    let deep = "{\"a\":".repeat(100_000);
    for (number, text) in (1..).zip(["{\"volume\": 1", "[]", "\0\0\0", &deep]) {
        store.write(NAME, text.as_bytes()).unwrap();
        let (aside, warning) = (format!("{NAME}.broken{number}"), open(&store).2.unwrap());
        assert!(warning.contains("JSON") && warning.contains(&aside), "{warning}");
        assert_eq!(store.read(&aside, MAX_BYTES).unwrap(), text.as_bytes());
    }
    assert_eq!(open(&holding("")).2, None);
}

#[test]
fn programs_that_save_at_once_each_keep_their_changes() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::folder(home.path());
    let programs = ["a", "b", "c"].map(|name| (name, open(&store)));
    std::thread::scope(|scope| {
        for (name, (mut file, mut settings, _)) in programs {
            scope.spawn(move || {
                for step in 0..10 {
                    settings.keys.insert(format!("{name}{step}"), step);
                    file.save(&settings).unwrap();
                }
                settings.keys.remove(&format!("{name}0"));
                file.save(&settings).unwrap();
            });
        }
    });
    assert_eq!(open(&store).1.keys.len(), 27);
}

#[test]
fn a_save_that_was_undone_is_repeated_by_the_next() {
    let store = holding("{}");
    let (mut file, mut settings, _) = open(&store);
    settings.volume = 1.0;
    file.save(&settings).unwrap();
    store.write(NAME, b"{}").unwrap();
    file.note_undone();
    settings.name.push('A');
    file.save(&settings).unwrap();
    assert_eq!(open(&store).1, settings);
}
