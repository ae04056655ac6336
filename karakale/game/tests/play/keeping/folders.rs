//! Mods and single levels keep their own saves.

use std::fs;
use std::path::{Path, PathBuf};

use karakale::{Assets, ContentOptions, Game, Threads};
use karakale_ui::Screen;

use super::*;

/// What 83ea300 left after a game of the campaign (`auto-1`), one of the mod that is beside them
/// (`auto-2` and `quick`), and one of a level file called `yard` (`auto-3`).
const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/home-1");
const SAVES: [&str; 4] = ["auto-1.sav", "auto-2.sav", "auto-3.sav", "quick.sav"];

struct Home {
    root: tempfile::TempDir,
    store: Store,
}

impl Home {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        Self { store: Store::folder(root.path().join("karakale")), root }
    }

    fn released() -> Self {
        let home = Self::new();
        for name in SAVES.map(|it| format!("saves/{it}")).iter().chain([&"progress.json".into()]) {
            home.store.write(name, &fs::read(Path::new(RELEASED).join(name)).unwrap()).unwrap();
        }
        home
    }

    /// A copy of the fixture's mod.
    fn make_mod(&self, path: &str) -> PathBuf {
        let folder = self.root.path().join(path);
        for name in ["config.json", "levels/cell.json", "maps/cell.txt"] {
            let bytes = fs::read(Path::new(RELEASED).join("mod").join(name)).unwrap();
            Store::folder(&folder).write(name, &bytes).unwrap();
        }
        folder
    }

    /// As `karakale --assets FOLDER --level LEVEL` does, up to its title.
    fn start(&self, folder: Option<&Path>, level: Option<&str>) -> Seat {
        let (assets, level) = (folder.map(Path::to_owned), level.map(str::to_owned));
        let assets = Assets::load(&ContentOptions { assets, level, difficulty: None }).unwrap();
        let level = assets.level;
        let mut game = Game::open(assets, Threads::ONE, 1).unwrap();
        game.open_saves(self.store.clone(), folder, level);
        Seat { game, size: [64, 36], pixels: vec![0; 64 * 36] }
    }

    fn play(&self, folder: Option<&Path>, level: Option<&str>, ticks: u32) {
        let mut seat = self.start(folder, level);
        assert_eq!(seat.slots(), [], "{folder:?} has the saves of another");
        assert!(seat.game.saves.records.levels.values().all(|it| !it.reached));
        seat.play_new_game(ticks);
        assert!(seat.game.save_on_leaving());
    }

    fn continued(&self, folder: Option<&Path>, level: Option<&str>) -> u32 {
        self.start(folder, level).tick_after(Choice::Continue)
    }
}

fn edit(folder: &Path) {
    fs::write(folder.join("maps/cell.txt"), "#####\n#@..X\n#####").unwrap();
}

#[test]
fn the_campaign_a_level_and_identical_mods_each_continue_their_own_game() {
    let home = Home::new();
    let [one, twin] = ["a/keep", "b/keep"].map(|path| home.make_mod(path));
    let ways = [
        (None, None),
        (None, Some("toll_road")),
        (Some(&*one), None),
        (Some(&*one), Some("cell")),
        (Some(&*twin), None),
    ];
    (1..).zip(ways).for_each(|(ticks, (folder, level))| home.play(folder, level, ticks));
    for (ticks, (folder, level)) in (1..).zip(ways) {
        assert_eq!(home.continued(folder, level), ticks);
    }
}

#[test]
fn a_mod_keeps_its_saves_when_it_is_renamed_edited_or_moved_but_not_when_it_is_replaced() {
    let home = Home::new();
    let first = home.make_mod("keep");
    home.play(Some(&first), None, 9);
    let [renamed, moved] = ["tower", "mods/tower"].map(|path| home.root.path().join(path));
    fs::rename(&first, &renamed).unwrap();
    assert_eq!(home.continued(Some(&renamed), None), 9);
    fs::create_dir(moved.parent().unwrap()).unwrap();
    fs::rename(&renamed, &moved).unwrap();
    edit(&moved);
    assert_eq!(home.continued(Some(&moved.join("levels/..")), None), 9);

    fs::rename(moved.join("levels/cell.json"), moved.join("levels/other.json")).unwrap();
    fs::write(moved.join("config.json"), r#"{"levels": ["other"]}"#).unwrap();
    home.play(Some(&moved), None, 1);
}

#[test]
fn released_saves_and_progress_go_to_whom_they_belong() {
    let home = Home::released();
    let mut campaign = home.start(None, None);
    assert!(campaign.game.menus.warning.contains("keep their own saves"));
    campaign.game.choose(Choice::Continue);
    assert_eq!(
        (campaign.slots(), campaign.game.status().level),
        (vec![Slot::Auto(1)], "toll_road")
    );
    assert_eq!(names_in(&home.store, "levels/yard/saves"), ["auto-3.sav"]);

    let [own, other] = ["keep", "other"].map(|path| home.make_mod(path));
    edit(&other);
    assert_eq!(home.start(Some(&other), None).slots(), []);
    let mut modded = home.start(Some(&own), None);
    assert_eq!(
        (modded.slots(), &*modded.game.menus.warning),
        (vec![Slot::Auto(2), Slot::QUICK], "")
    );
    modded.game.choose(Choice::Continue);
    assert!(modded.game.status().level == "cell" && modded.game.saves.records.get("cell").reached);
}

#[test]
fn windows_that_sort_at_once_or_after_an_older_program_lose_no_save() {
    let (home, read) = (Home::released(), |name| fs::read(format!("{RELEASED}/saves/{name}")));
    let own = home.make_mod("keep");
    std::thread::scope(|scope| {
        for folder in [None, Some(&*own), Some(&*own)] {
            let home = &home;
            scope.spawn(move || drop(home.start(folder, None)));
        }
    });
    let folders = ["saves", "mods/keep/saves", "levels/yard/saves", "mods/keep/saves"];
    for (folder, name) in folders.into_iter().zip(SAVES) {
        let sorted = home.store.read(&format!("{folder}/{name}"), usize::MAX).unwrap();
        assert!(sorted == read(name).unwrap(), "{name}");
    }
    home.store.write("saves/quick.sav", &read("quick.sav").unwrap()).unwrap();
    assert_eq!(home.start(Some(&own), None).slots().len(), 3);
}

#[test]
fn load_game_reaches_every_folder_and_the_title_is_the_campaigns_again() {
    let home = Home::released();
    let mut seat = home.start(None, None);
    seat.game.choose(Choice::Open(Screen::Load));
    assert_eq!(seat.game.saves.view().folders, ["The campaign", "Level: yard", "Other mods"]);
    seat.draw_at_odd_sizes();
    seat.tap(&[ArrowUp, ArrowLeft, ArrowDown, Enter]);
    assert_eq!((seat.game.screen(), seat.game.status().level), (None, "cell"));
    seat.quit_to_title();
    assert_eq!(seat.slots(), [Slot::Auto(1)]);
    assert_eq!(names_in(&home.store, "unsorted/saves"), ["auto-2.sav", "quick.sav"]);
}

#[test]
fn a_link_to_a_level_goes_on_from_its_save_until_that_game_is_won() {
    let store = Store::memory();
    let follow_link = |difficulty| {
        let mut seat = window(&store);
        let last = seat.game.mode.session.world.content().levels.find("2").unwrap();
        seat.game.continue_or_begin(last, Id::new(difficulty));
        seat
    };
    for (difficulty, tick) in [(0, 0), (0, 20), (1, 0), (0, 40)] {
        let mut seat = follow_link(difficulty);
        assert_eq!((seat.game.screen(), seat.game.status().tick), (None, tick));
        seat.wait(20);
        assert!(seat.game.save_on_leaving());
    }
    follow_link(0).win_level();
    assert_eq!(follow_link(0).game.status().tick, 0);
    assert_eq!(window(&store).slots(), []);
}
