//! The most that content may hold, and play that goes on until its counts wrap.

use karakale_client::Status;
use karakale_content::limits::{MAX_DOORS, MAX_ENEMIES, MAX_MAP_SIDE, MAX_PICKUPS};
use karakale_net::{Control, News};
use karakale_netcode::OwnState;
use karakale_rules::Mode;
use karakale_sim::EventKind;
use serde_json::Value;
use tilecast_core::Random;

use crate::line::Weather;
use crate::rig::{EAST, KEEP, Rig, SECOND, files_with};

/// Less than a server lets wait for one client.
const BACKLOG: usize = 128 << 10;

/// As wide as a map may be, with as many doors, enemies and pickups as a level may have.
fn fullest_map() -> String {
    let row = |cells: String| format!("#{cells:.<width$}#\n", width = MAX_MAP_SIDE - 2);
    let wall = "#".repeat(MAX_MAP_SIDE) + "\n";
    let (halls, doors) = (8, "D#".repeat(MAX_DOORS / 8));
    let hall = row(format!("{doors:#<width$}", width = MAX_MAP_SIDE - 2))
        + &row("g".repeat(MAX_ENEMIES / halls))
        + &row("+".repeat(MAX_PICKUPS / halls / 2)).repeat(2);
    let porch = row(format!("{:.>width$}", "@", width = MAX_MAP_SIDE - 2));
    [wall.as_str(), &porch, &hall.repeat(halls), &wall].concat()
}

#[test]
fn the_fullest_level_is_sent_once_and_can_be_played() {
    let mut rig = Rig::new(&fullest_map(), Mode::Coop);
    let me = rig.join("Tourist", Weather::ping(300));
    rig.run(SECOND);
    let sent = rig[me].down.bytes_sent;
    println!("the fullest level: {sent} bytes");
    assert!(sent < BACKLOG, "{sent} bytes");
    let scene = rig[me].world.scene();
    let counts = (scene.doors().len(), scene.enemies().values().count());
    assert_eq!((counts, scene.pickups().values().count()), ((MAX_DOORS, MAX_ENEMIES), MAX_PICKUPS));

    rig[me].command.strafe = 127;
    rig[me].command.forward = -127;
    rig.run(SECOND);
    rig[me].rest();
    rig.run(SECOND);
    assert!(rig[me].me().walked > 1.0);
    assert_eq!(OwnState::of(rig[me].me()), OwnState::of(rig.truth(me)));
}

#[test]
fn a_stalled_client_is_not_buried_in_snapshots() {
    let mut rig = Rig::of(files_with(KEEP), |config| {
        (config.settings.mode, config.settings.levels, config.bots) = (Mode::Coop, Vec::new(), 4);
    });
    let me = rig.join("Commuter", Weather::ping(100));
    rig.run(SECOND);
    let before = rig[me].down.bytes_sent;
    rig.stall(me, 15 * SECOND);
    rig.run(15 * SECOND);
    let backlog = rig[me].down.bytes_sent - before;
    assert!(backlog < BACKLOG, "{backlog} bytes");
    rig.run(2 * SECOND);
    let stats = rig[me].client.stats();
    assert!(stats.samples().skip(2 * SECOND as usize).all(|sample| sample.buffer_ms > 0.0));
}

#[test]
fn the_slowest_projectile_is_seen_all_the_way() {
    let road = format!("{0}\n#@L{1}#\n{0}", "#".repeat(64), ".".repeat(60));
    let mut files = files_with(&road);
    let mut config: Value = serde_json::from_slice(files.get("config.json").unwrap()).unwrap();
    let mut weapons = config["weapons"].as_array_mut().unwrap().iter_mut();
    let launcher = weapons.find(|weapon| weapon["name"] == "launcher").unwrap();
    (launcher["range"], launcher["projectile"]["speed"]) = (64.into(), 1.into());
    files.insert("config.json", config.to_string());
    let mut rig = Rig::of(files, |_| {});
    let gunner = rig.join("Gunner", Weather::ping(0));
    (rig[gunner].command.yaw, rig[gunner].command.forward) = (EAST, 127);
    rig.run(2 * SECOND);
    let watcher = rig.join("Watcher", Weather::ping(100));
    rig[gunner].rest();
    rig[gunner].command.fire = true;
    rig.wait_for(|rig| rig.server.world().scene().projectiles().values().count() == 1);
    rig[gunner].rest();
    rig.run(45 * SECOND);
    let [seen, real] = [&rig[watcher].world, rig.server.world()]
        .map(|world| world.scene().projectiles().values().next().expect("it flies").position);
    assert!(seen.distance(real) < 0.3, "{seen} is not {real}");
}

#[test]
fn a_rocket_meets_the_fastest_runner_where_they_are_seen() {
    let mut files = files_with(&format!("{0}\n#@{1}#\n{0}", "#".repeat(43), ".".repeat(40)));
    files.insert("config.json", r#"{"player": {"speed": 12}}"#);
    let mut rig = Rig::sturdy(files, Mode::GunRace);
    let runner = rig.join("Runner", Weather::ping(0));
    (rig[runner].command.yaw, rig[runner].command.forward) = (EAST, 127);
    rig.run(4 * SECOND);
    let gunner = rig.join("Gunner", Weather::ping(300));
    rig.run(3 * SECOND);
    rig[runner].command.forward = -127;
    rig.wait_for(|rig| rig[gunner].sees(rig[runner].seat()).y < 25.0);
    (rig[gunner].command.yaw, rig[gunner].command.fire) = (EAST, true);
    rig.step();
    rig[gunner].rest();
    rig.run(2 * SECOND);
    assert!(rig.count(|kind| matches!(kind, EventKind::BodyHit { .. })) > 0);
}

/// Snapshots, commands, views, stamps and messages are all numbered by their low bits.
#[test]
fn play_goes_on_as_its_counts_wrap() {
    let mut rig = Rig::new(KEEP, Mode::Deathmatch);
    let host = rig.join("Host", Weather { ping_ms: 120, jitter_ms: 30, loss: 0.05 });
    rig[host].whim = Some(Random::new(1));
    for round in 0..300 {
        let (mode, level) = (Mode::ALL[round % 4], rig.served.content.levels.find("test"));
        rig[host].client.control(Control::Restart { mode, level });
        rig.server.announce(&round.to_string());
        rig.run(SECOND / 2);
    }
    rig.wait_for(|rig| rig.server.standings().round == 301);
    rig[host].client.control(Control::Restart { mode: Mode::Deathmatch, level: None });
    rig.run(5 * SECOND);
    rig[host].rest();
    rig.run(5 * SECOND);
    assert_eq!(rig[host].client.status(), &Status::Playing);
    assert_eq!(&rig[host].client.room().standings, rig.server.standings());
    assert_eq!(OwnState::of(rig[host].me()), OwnState::of(rig.truth(host)));
    let announced = rig[host].news.iter().filter(|news| matches!(news, News::Server(_)));
    assert!(announced.map(News::to_string).eq((0..300).map(|round| round.to_string())));
    assert!(rig[host].count(|kind| matches!(kind, EventKind::PlayerFired { .. })) > 0);
}
