use std::time::Duration;

use karakale_bot::Skill;
use karakale_rules::Mode;
use karakale_server::{LogFormat, Rules, Settings};
use tempfile::TempDir;

use crate::kit::assert_says;

const FIRST_VERSION: &str = include_str!("fixtures/server-1.toml");

fn read(folder: &TempDir, text: &str) -> Result<Settings, String> {
    let path = folder.path().join("server.toml");
    std::fs::write(&path, text).unwrap();
    Settings::read(&path).map_err(|error| format!("{error:#}"))
}

#[test]
fn the_first_version_still_reads() {
    let folder = TempDir::new().unwrap();
    let settings = read(&folder, FIRST_VERSION).unwrap();
    let config = settings.config();
    let rules = Rules {
        mode: Mode::GunRace,
        levels: vec!["courtyard".to_owned(), "bazaar".to_owned()],
        frags: 30,
        minutes: 5,
        difficulty: Some("easy".to_owned()),
        bots: 6,
        skill: Skill::Hard,
    };
    assert_eq!(config.rules, rules);
    assert_eq!((config.name.as_str(), config.port, config.lan), ("The Keep", 9000, None));
    assert_eq!((config.threads.get(), config.trusted_proxies.len()), (3, 2));
    assert_eq!(
        (config.limits.backlog_bytes, config.limits.idle),
        (100_000, Duration::from_secs(20))
    );
    assert_eq!(config.bans, Some(folder.path().join("bans.txt")));
    assert_eq!(settings.log_format, Some(LogFormat::Json));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = TempDir::new().unwrap();
    let saved = format!("\u{feff}{}", FIRST_VERSION.replace('\n', "  \r\n"));
    let typed = saved
        .replace("gunrace", "GunRace")
        .replace("metrics_port = 9100", "Metrics-Port = \"9100\"")
        .replace("[limits]", "[Limits]")
        .replace("idle_seconds = 20", "IDLE-SECONDS = '20'");
    let [clean, typed] = [FIRST_VERSION, &typed].map(|text| read(&folder, text).unwrap());
    assert_eq!(format!("{clean:?}"), format!("{typed:?}"));
}

#[test]
fn an_empty_list_of_origins_admits_none_and_metrics_stay_on_loopback_unless_moved() {
    let folder = TempDir::new().unwrap();
    let config = |text| read(&folder, text).unwrap().config();
    assert_eq!(config("").allowed_origins, None);
    assert_eq!(config("allow_origin = []\nport = 1").allowed_origins, Some(Vec::new()));
    assert!(config("metrics_port = 1").metrics_bind.is_loopback());
    let moved = config("metrics_bind = '0.0.0.0'");
    assert!(moved.metrics_bind.is_unspecified() && moved.metrics_port == Some(9464));
}

#[test]
fn a_mistake_is_given_with_its_line() {
    let folder = TempDir::new().unwrap();
    for (text, complaint) in [
        ("port = 1\nfrag = 5\n", ":2: there is no such setting; did you mean `frags`?"),
        ("\n\nfrags = 300\n", ":3: expected a number from 1 to 255\n    frags = 300"),
        ("port = [1, 2]\n", ":1: expected one value"),
        ("port = 1\nPORT = 2\n", ":2: this is set twice"),
        ("port = 1\nmode = coop\n", ":2: "),
        ("trusted_proxy = \"nginx\"\n", ":1: expected an IP address"),
        ("allow_origin = \"example.org\"\n", ":1: expected a site's address"),
        ("[limits]\nrooms = 0\n", ":2: expected a whole number from 1 up"),
        ("[limits]\nrooms = 1\nroom = 2\n", ":3: unknown field `room`"),
        ("colour = 1\nversion = 2\n", ":2: this server reads config files of version 1 only"),
    ] {
        assert_says(&read(&folder, text).unwrap_err(), &format!("server.toml{complaint}"));
    }
}
