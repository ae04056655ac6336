use karakale::{Session, Threads};
use karakale_bot::Pilot;
use karakale_content::{Files, Id};
use karakale_save::{Save, SaveError, Slot};
use karakale_sim::Enemy;
use karakale_stored::Persist;
use karakale_ui::{Choice, Screen};
use tilecast_core::vec2;
use tilecast_platform::store::Store;
use tilecast_platform::winit::keyboard::KeyCode::*;

use crate::seat::Seat;

const QUICK: &str = "saves/quick.sav";
const QUIET: &str = "##########\n#@.s.....X\n##########";
const FIGHT: &str = "############\n#@.s..#...g#\n#........g.#\n#......g...X\n############";

impl Seat {
    /// The program, started on the files that an earlier one left.
    pub fn reopened(files: Files, store: &Store) -> Self {
        let mut seat = Self::new(files, Threads::ONE, [64, 36]);
        seat.game.keep_files_in(store.clone());
        seat
    }

    pub fn hash(&self) -> u64 {
        self.game.mode.session.world.state_hash()
    }

    pub fn file(&self, name: &str) -> Vec<u8> {
        self.game.store().read(name, usize::MAX).unwrap()
    }
}

fn mid_fight() -> Seat {
    let mut seat = Seat::campaign(&[FIGHT, QUIET]);
    seat.tap(&[Enter; 3]);
    seat.game.mode.session.world.wake_enemies();
    seat.hold(KeyW, 40);
    seat.game.controls.mouse_moved(vec2(170.0, -45.0));
    seat.hold(ControlLeft, 50);
    assert!(seat.game.mode.session.world.scene().enemies().values().any(Enemy::is_engaged));
    seat
}

/// Makes the checksum right again, as an editor of saves would.
fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_game_saved_mid_fight_goes_on_tick_for_tick_in_another_program() {
    let mut first = mid_fight();
    first.game.choose(Choice::Save(Slot::MANUAL[2]));
    first.game.choose(Choice::Play);
    let mut second = Seat::reopened(Seat::campaign_files(&[FIGHT, QUIET]), first.game.store());
    second.game.choose(Choice::Load(Slot::MANUAL[2]));
    let explored = |seat: &Seat| seat.game.mode.session.explored.cells().to_vec();
    assert!(explored(&first).contains(&true) && explored(&first) == explored(&second));
    let health = first.game.status().health;
    for tick in 0..400 {
        for seat in [&mut first, &mut second] {
            seat.set(ControlLeft, tick % 50 < 30);
            seat.set(KeyD, tick % 90 < 20);
            seat.wait(1);
        }
        assert_eq!(first.hash(), second.hash(), "at tick {tick}");
    }
    assert!(second.game.status().health < health);
}

#[test]
fn saves_at_many_moments_of_a_real_level_go_on_as_the_game_did() {
    let mut seat = Seat::new(Files::builtin(), Threads::ONE, [64, 36]);
    let content = seat.game.mode.session.world.shared_content();
    seat.game.choose(Choice::StartAt(content.config.benchmark_level.unwrap(), Id::new(0)));
    seat.game.mode.session.world.set_invulnerable(Session::ME, true);
    let mut pilot = Pilot::new(&content, 3);
    for _ in 0..25 {
        seat.game.choose(Choice::Save(Slot::QUICK));
        let mut loaded = Save::read(&seat.file(QUICK)).unwrap().world(content.clone()).unwrap();
        for _ in 0..131 {
            let command = pilot.command(&seat.game.mode.session.world, Session::ME);
            seat.game.mode.session.tick(command);
            loaded.tick(&[command; 8]);
        }
        assert_eq!(loaded.state_hash(), seat.hash());
    }
    assert!(seat.game.status().kills > 3);
}

#[test]
fn the_quick_keys_save_and_go_back_and_so_does_the_death_screen() {
    let mut seat = mid_fight();
    seat.tap(&[F9]);
    assert_eq!(seat.game.status().notice, "There is no quick save yet.");
    let tick = seat.game.status().tick;
    seat.tap(&[F5]);
    assert_eq!(seat.game.status().notice, "Quick save made.");
    seat.wait(30);
    seat.tap(&[F9]);
    assert_eq!(seat.game.status().tick, tick + 2);

    seat.wait(4000);
    assert_eq!(seat.game.screen(), Some(Screen::Death));
    assert!(seat.game.save_on_leaving() && !seat.game.store().contains("saves/auto-1.sav"));
    seat.tap(&[Enter]);
    assert_eq!((seat.game.screen(), seat.game.status().tick), (None, tick + 1));
}

#[test]
fn autosave_waits_for_calm() {
    let seconds_saved = |seat: &Seat| seat.game.saves.index.newest().map(|it| it.1.seconds);
    let (mut calm, mut fighting) = (Seat::playing(QUIET), mid_fight());
    fighting.game.mode.session.world.set_invulnerable(Session::ME, true);
    [&mut calm, &mut fighting].into_iter().for_each(|seat| seat.wait(1000));
    assert_eq!((seconds_saved(&calm), seconds_saved(&fighting)), (Some(15), None));
}

#[test]
fn leaving_mid_fight_loses_nothing_and_a_new_game_keeps_the_old_one() {
    let (folder, mut first) = (tempfile::tempdir().unwrap(), mid_fight());
    let store = Store::folder(folder.path());
    first.game.keep_files_in(store.clone());
    assert!(first.game.save_on_leaving());

    let mut second = Seat::reopened(Seat::campaign_files(&[FIGHT, QUIET]), &store);
    second.set(Enter, true);
    second.wait(1);
    assert_eq!((second.game.screen(), second.hash()), (None, first.hash()));
    second.game.choose(Choice::ToTitle);
    second.game.play_at_once(Id::new(0));
    second.wait(5);
    second.game.choose(Choice::Load(Slot::Auto(1)));
    assert_eq!(second.hash(), first.hash());
    second.game.choose(Choice::Load(Slot::Auto(2)));
    assert_eq!(second.game.status().tick, 5);
}

#[test]
fn a_save_cut_or_changed_at_any_byte_is_refused() {
    let bytes = std::fs::read(FIXTURE).unwrap();
    // Most of the middle is packed content, which is all alike.
    let is_tried = |at: &usize| *at < 300 || *at + 3000 > bytes.len() || at.is_multiple_of(101);
    let mut changed = bytes.clone();
    for at in (0..bytes.len()).filter(is_tried) {
        assert_eq!(Save::read(&bytes[..at]).err(), Some(SaveError::Damaged), "cut at {at}");
        changed[at] ^= 1 << (at % 8);
        let expected = if at < 8 { SaveError::NotASave } else { SaveError::Damaged };
        assert_eq!(Save::read(&changed).err(), Some(expected), "changed at {at}");
        changed[at] = bytes[at];
    }
}

#[test]
fn a_full_disk_is_named_and_leaves_the_last_save() {
    let mut seat = Seat::playing(QUIET);
    seat.tap(&[F5]);
    let (before, store) = (seat.file(QUICK), seat.game.store().clone());
    let summary = seat.game.saves.index.get(Slot::QUICK).copied();
    let used: u64 = store.list("saves").unwrap().iter().map(|entry| entry.bytes).sum();
    for free in [0, 1, before.len() / 2, before.len() - 1] {
        store.set_room(used as usize + seat.file("progress.json").len() + free);
        seat.tap(&[F5]);
        assert!(seat.game.status().notice.starts_with("Cannot write saves/quick.sav"));
        assert!(seat.file(QUICK) == before);
        assert_eq!(seat.game.saves.index.get(Slot::QUICK).copied(), summary);
    }
    store.set_room(0);
    seat.tap(&[Escape, ArrowUp, Enter]);
    seat.agree_to("The game is not saved");
    assert_eq!(seat.game.screen(), Some(Screen::Title));
}

#[test]
fn an_unreadable_save_is_named_and_never_written_over() {
    let good = std::fs::read(FIXTURE).unwrap();
    let with = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (bad, cause) in [
        (good[..999].to_vec(), "it is damaged or cut short"),
        (sealed(with(8, 7)), "it is in format 7"),
        (sealed(with(5000, !good[5000])), "the content was damaged"),
    ] {
        let (store, files) = (Store::memory(), Seat::campaign_files(&[QUIET]));
        store.write(QUICK, &bad).unwrap();
        let mut seat = Seat::reopened(files.clone(), &store);
        seat.tap(&[F9]);
        let said = format!("{}{}", seat.game.menus.warning, seat.game.status().notice);
        assert!(said.starts_with(&format!("Cannot read {QUICK}: {cause}")), "{said}");
        seat.tap(&[Enter, Enter, Enter, F5]);
        assert!(seat.file(QUICK) == bad);

        let mut again = Seat::reopened(files, &store);
        again.tap(&[F9]);
        assert_eq!((again.game.screen(), &*again.game.menus.warning), (None, ""));
    }
}

#[test]
fn a_save_keeps_its_level_and_figures_until_that_level_is_won() {
    let mut first = Seat::campaign(&[QUIET, QUIET]);
    first.tap(&[Enter; 3]);
    first.hold(KeyW, 60);
    assert!(first.game.save_on_leaving());

    let mut changed = Seat::campaign_files(&["####\n#@.X\n####", "#####\n#@..X\n#####"]);
    let mut config: serde_json::Value =
        serde_json::from_slice(changed.get("config.json").unwrap()).unwrap();
    let base: serde_json::Value =
        serde_json::from_slice(changed.get("base/config.json").unwrap()).unwrap();
    config["player"] = base["player"].clone();
    (config["player"]["speed"], config["player"]["health"]) = (1.into(), 50.into());
    changed.insert("config.json", config.to_string());
    let mut second = Seat::reopened(changed.clone(), first.game.store());
    second.game.choose(Choice::Load(Slot::Auto(1)));
    [&mut first, &mut second].into_iter().for_each(|seat| seat.hold(KeyW, 200));
    assert_eq!(first.hash(), second.hash());

    // A save of that save still has them.
    second.tap(&[F5]);
    let mut third = Seat::reopened(changed, first.game.store());
    third.tap(&[F9, KeyE]);
    third.wait(40);
    third.tap(&[Enter]);
    let status = third.game.status();
    assert_eq!((status.level, status.weapon, status.health), ("1", "shotgun", 50.0));
    assert_eq!(third.game.mode.session.world.level().map.size().y, 5);
}

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/save-v1.sav");

#[test]
fn a_save_of_version_1_opens_and_can_be_won() {
    let store = Store::memory();
    store.write(QUICK, &std::fs::read(FIXTURE).unwrap()).unwrap();
    let mut seat = Seat::reopened(Files::builtin(), &store);
    seat.game.choose(Choice::Load(Slot::QUICK));
    let karakale::Status { screen, level, weapon, tick, .. } = seat.game.status();
    assert_eq!((screen, level, weapon, tick), (None, "0", "shotgun", 93));
    let world = &mut seat.game.mode.session.world;
    assert!(Pilot::new(world.content(), 0).play_level(world, Session::ME, 20_000).completed);
    seat.game.choose(Choice::ToTitle);
    assert!(seat.game.mode.session.world.content().levels.find("0").is_none());
}
