//! `karakale new`, `--watch` and the tutorial.

use std::fs;
use std::path::{Path, PathBuf};

use karakale::modding::{Format, Watcher, start_mod};
use karakale::{Assets, ContentOptions, Game, Threads};
use karakale_content::Files;
use karakale_net::Pack;
use karakale_sim::WeaponPhase;
use tempfile::TempDir;
use tilecast_platform::winit::keyboard::KeyCode;

use crate::command_line::run;
use crate::schemas::passes;
use crate::seat::Seat;

/// A game under `--watch`.
struct Author {
    seat: Seat,
    watcher: Watcher,
}

impl Author {
    fn new(options: &ContentOptions) -> Self {
        let (watcher, assets) = (Watcher::new(options).unwrap(), Assets::load(options).unwrap());
        let difficulty = assets.difficulty;
        let mut game = Game::open(assets, Threads::new(1).unwrap(), 1).unwrap();
        game.play_at_once(difficulty);
        Self { seat: Seat { game, size: [320, 180], pixels: vec![0; 320 * 180] }, watcher }
    }

    fn of_folder(folder: &Path) -> Self {
        Self::new(&ContentOptions { assets: Some(folder.to_owned()), ..Default::default() })
    }

    /// What the screen says once the watcher has had its say, if it had any.
    fn news(&mut self) -> Option<String> {
        let news = self.watcher.look().or_else(|| self.watcher.look())?;
        self.seat.game.revise(news);
        self.seat.wait(1);
        Some(self.seat.game.reload_report.text().collect::<Vec<_>>().join("\n"))
    }

    fn place(&self) -> (String, [f32; 3]) {
        let status = self.seat.game.status();
        (status.level.to_owned(), [status.row, status.column, status.theta])
    }
}

fn new_mod() -> TempDir {
    let folder = TempDir::new().unwrap();
    start_mod(folder.path()).unwrap();
    folder
}

/// Saves as many editors do, by putting a new file in the old one's place.
#[track_caller]
fn edit(path: &Path, from: &str, to: &str) {
    let (text, spare) = (fs::read_to_string(path).unwrap(), path.with_extension("new"));
    assert!(text.contains(from), "{} has no {from:?}", path.display());
    fs::write(&spare, text.replacen(from, to, 1)).unwrap();
    fs::rename(spare, path).unwrap();
}

/// Each fenced block: the last word in backquotes before it, its language and its text.
fn blocks(page: &str) -> Vec<(&str, &str, &str)> {
    let parts: Vec<_> = page.split("```").collect();
    let pairs = parts.as_chunks().0.iter().map(|[prose, block]| {
        let (language, text) = block.split_once('\n').unwrap();
        (prose.rsplit('`').nth(1).unwrap_or_default(), language, text)
    });
    pairs.collect()
}

#[test]
fn the_tutorial_works_as_written() {
    let (home, page) = (TempDir::new().unwrap(), include_str!("../../../../docs/modding.md"));
    let (mut folder, mut author) = (home.path().to_owned(), None);
    let mut saves = Vec::new();
    for (file, language, text) in blocks(&page.replace('\r', "")) {
        if language == "console" {
            for step in text.split("$ ").skip(1) {
                let (command, expected) = step.split_once('\n').unwrap();
                match command.split_once(' ').unwrap() {
                    ("cd", inner) => folder.push(inner),
                    ("karakale", "--assets . --watch") => author = Some(Author::of_folder(&folder)),
                    ("karakale", arguments) => {
                        let (code, printed, complaints) = run(&folder, arguments);
                        let is_as_shown = expected.lines().all(|line| printed.contains(line));
                        let fails = expected.starts_with("error");
                        assert!(is_as_shown && (code != 0) == fails, "{step}{printed}{complaints}");
                    }
                    _ => panic!("this test cannot run {command}"),
                }
            }
            saves.retain(|_| !text.contains("--watch"));
            continue;
        }
        let side = |other| -> String {
            let lines = text.split_inclusive('\n').filter(|line| !line.starts_with(other));
            lines.map(|line| &line[1..]).collect()
        };
        match language {
            "diff" => edit(&folder.join(file), &side('+'), &side('-')),
            _ => fs::write(folder.join(file), text).unwrap(),
        }
        saves.push(author.as_mut().unwrap().news().unwrap());
    }

    let expected =
        ["`h` stands for nothing", "`grave_hound`", "Reloaded", "`|` stands", "Reloaded"];
    assert_eq!(saves.len(), expected.len());
    saves.iter().zip(expected).for_each(|(said, wanted)| assert!(said.contains(wanted), "{said}"));
    let world = &author.as_ref().unwrap().seat.game.mode.session.world;
    let (level, enemies) = (world.level(), &world.content().config.enemies);
    assert_eq!((&*level.title, enemies.name(level.enemies[0].kind)), ("The Crypt", "grave_hound"));
    for (format, file) in [
        (Format::Config, "config.json"),
        (Format::Level, "levels/crypt.json"),
        (Format::Level, "levels/courtyard.json"),
    ] {
        let (path, text) = (folder.join(file), fs::read(folder.join(file)).unwrap());
        let named: serde_json::Value = serde_json::from_slice(&text).unwrap();
        let schema = path.parent().unwrap().join(named["$schema"].as_str().unwrap());
        assert!(passes(format, &text) && schema.is_file(), "{file}");
    }
}

#[test]
fn a_new_mod_replaces_nothing() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    fs::write(folder.path().join("maps/courtyard.txt"), "mine").unwrap();
    let (code, _, complaints) = run(folder.path(), "new .");
    assert!(code == 1 && complaints.contains("courtyard.txt is there already"), "{complaints}");
    assert_eq!(fs::read_to_string(folder.path().join("maps/courtyard.txt")).unwrap(), "mine");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_save_keeps_the_player_in_place_and_an_error_keeps_the_level() {
    let folder = new_mod();
    let path = |name| folder.path().join(name);
    edit(&path("maps/courtyard.txt"), "#.@.l.D", "#.@sl.D");
    let mut author = Author::of_folder(folder.path());
    author.seat.hold(KeyCode::KeyW, 25);
    author.seat.wait(60);
    let place = author.place();
    assert!(place.1[1] > 3.5 && author.seat.game.status().weapon == "shotgun");

    fs::write(path("maps/.courtyard.txt.swp"), "").unwrap();
    assert_eq!(author.news(), None);

    edit(&path("levels/courtyard.json"), "\"guard\"", "\"gaurd!\"");
    let said = author.news().unwrap();
    assert!(said.contains("courtyard.json, line 17") && said.contains("`guard`?"), "{said}");
    author.seat.wait(20);
    assert_eq!((author.place(), author.seat.game.screen()), (place.clone(), None));

    // A level that sorts first renumbers the others.
    fs::copy(path("levels/garden.tmx"), path("levels/a.tmx")).unwrap();
    edit(&path("levels/courtyard.json"), "\"gaurd!\"", "\"hound\"");
    assert_eq!(author.news().unwrap(), "Reloaded");
    assert_eq!((author.place(), author.seat.game.status().weapon), (place.clone(), "shotgun"));
    assert_eq!(author.seat.game.mode.session.player().unwrap().arsenal.phase, WeaponPhase::Idle);
    let world = &author.seat.game.mode.session.world;
    assert_eq!(world.content().config.enemies.name(world.level().enemies[0].kind), "hound");

    edit(&path("maps/courtyard.txt"), "#.@sl.D,,,,,,c,G.l.X", "#@###.D,,,,,,c,G.l.X\n");
    assert_eq!(author.news().unwrap(), "Reloaded");
    let (_, [row, column, _]) = author.place();
    assert!(row != place.1[0] && (row - place.1[0]).hypot(column - place.1[1]) < 1.6);

    // Pictures are decoded again only when they change.
    fs::create_dir(path("textures")).unwrap();
    fs::write(path("textures/stone.png"), "no picture").unwrap();
    assert!(author.news().unwrap().contains("stone.png"));
    fs::remove_file(path("textures/stone.png")).unwrap();
    assert_eq!(author.news().unwrap(), "Reloaded");
}

#[test]
fn a_tiled_level_is_watched_with_its_tileset_and_goes_on_without_its_files() {
    let folder = new_mod();
    fs::remove_file(folder.path().join("config.json")).unwrap();
    let [level, tileset, away]: [PathBuf; 3] =
        ["levels/garden.tmx", "tiled/karakale.tsx", "away"].map(|name| folder.path().join(name));
    let options = ContentOptions { level: level.to_str().map(str::to_owned), ..Default::default() };
    let mut author = Author::new(&options);
    edit(&tileset, "value=\"dirt\"", "value=\"dirty\"");
    assert!(author.news().unwrap().contains("karakale.tsx, line"));
    edit(&tileset, "value=\"dirty\"", "value=\"dirt\"");
    fs::rename(&level, &away).unwrap();
    assert!(author.news().unwrap().contains("there is no such file"));
    fs::rename(&away, &level).unwrap();
    assert_eq!(author.news().unwrap(), "Reloaded");

    let mut files = Files::builtin();
    let name = files.add_level(&level).unwrap();
    let pack = Pack::new(&files).unwrap();
    let arrived = Pack::unpack(pack.bytes(), pack.hash()).unwrap();
    let assets = Assets::from_files(arrived, Some(&name), None).unwrap();
    let [sent, played] =
        [&assets.content.levels[assets.first_level()], author.seat.game.mode.session.world.level()];
    assert_eq!(format!("{sent:?}"), format!("{played:?}"));

    let (code, _, complaints) = run(folder.path(), "autoplay --level levels/garden.tmx --record a");
    assert_eq!(code, 0, "{complaints}");
    author.seat.tap(&[KeyCode::F5]);
    assert!(author.seat.game.save_on_leaving());
    fs::remove_file(level).unwrap();
    let (code, _, complaints) = run(folder.path(), "replay a --verify");
    assert_eq!(code, 0, "{complaints}");
    let mut other = Seat::new(Files::builtin(), Threads::new(1).unwrap(), [320, 180]);
    other.game.keep_files_in(author.seat.game.store().clone());
    other.tap(&[KeyCode::F9]);
    assert_eq!(other.game.status().level, "garden");
}

#[test]
fn watching_the_builtin_content_is_refused() {
    let (code, _, complaints) = run(Path::new("."), "--watch --level gatehouse");
    assert!(code == 1 && complaints.contains("nothing to watch"), "{complaints}");
}
