//! The camera, picking and the panels.

use tilecast_platform::input::Button;
use tilecast_platform::winit::keyboard::KeyCode;
use zappy_protocol::Place;
use zappy_state::SECOND;
use zappy_viewer::controls::Action;
use zappy_viewer::scene::{Camera, Subject, centre_of};

use crate::{Headless, replay};

const MAP: &str = "msz 10 10|sgt 1|tna red";

pub fn watching(script: &str) -> Headless {
    let mut gui = Headless::new(replay(&format!("{MAP}|{script}")));
    gui.settle();
    gui
}

fn hold(gui: &mut Headless, key: KeyCode, frames: u32) -> Camera {
    gui.input.set(Button::Key(key), true);
    (0..frames).for_each(|_| drop(gui.frame(0.1, Vec::new())));
    gui.input.release_all();
    *gui.viewer.steer()
}

#[test]
fn the_keys_move_the_camera_within_its_limits() {
    let mut gui = watching("tna blue");
    let home = *gui.viewer.steer();
    assert!(hold(&mut gui, KeyCode::KeyQ, 2).angle > home.angle);
    assert!(hold(&mut gui, KeyCode::KeyE, 4).angle < home.angle);
    assert!(hold(&mut gui, KeyCode::KeyW, 2).height > home.height);
    assert_eq!(hold(&mut gui, KeyCode::KeyS, 100).height, 1.0);
    assert!((home.radius..70.0).contains(&hold(&mut gui, KeyCode::KeyD, 100).radius));
    assert!((1.0..3.0).contains(&hold(&mut gui, KeyCode::KeyA, 100).radius));
}

#[test]
fn input_before_any_map_does_not_spoil_the_first_view() {
    let mut gui = Headless::new(replay("sgt 1|5: msz 10 10"));
    gui.viewer.seek(0);
    gui.viewer.act(Action::Pause);
    for key in [KeyCode::KeyA, KeyCode::KeyS, KeyCode::KeyQ] {
        hold(&mut gui, key, 30);
    }
    gui.viewer.zoom_towards(egui::pos2(9.0, 99.0), 0.1);
    for action in [Action::NextPlayer, Action::Follow, Action::NextMark] {
        gui.viewer.act(action);
    }
    gui.click(egui::pos2(200.0, 200.0));
    assert!(gui.shows("Waiting for server data..."));
    gui.viewer.act(Action::ToEnd);
    gui.frame(0.01, Vec::new());
    let (view, surface) = gui.viewer.scene.layout.unwrap();
    assert_eq!(*gui.viewer.steer(), Camera::fitted(&surface, view.viewport, 0.0));
}

#[test]
fn the_camera_waits_where_the_followed_player_died_and_follows_it_again_in_the_past() {
    let mut gui = watching("pnw #1 1 1 2 1 red|10: ppo #1 2 1 2|20: pdi #1|90: sgt 1");
    let target_at = |gui: &mut Headless, seconds: u64| {
        gui.viewer.seek(seconds * SECOND);
        gui.settle();
        let target = gui.viewer.steer().target;
        [target.x + 5.0, target.z + 5.0].map(|along| (along * 10.0).round() / 10.0)
    };
    gui.viewer.seek(0);
    gui.viewer.act(Action::NextPlayer);
    gui.viewer.act(Action::Follow);
    assert_eq!([12, 30].map(|seconds| target_at(&mut gui, seconds)), [[2.5, 1.5]; 2]);
    assert!(gui.shows("Died at 2, 1"));
    assert_eq!(target_at(&mut gui, 1), [1.5, 1.5]);
    assert!(gui.shows("At 1, 1, facing east"));
}

#[test]
fn a_click_opens_the_card_of_a_player_or_a_tile_flat_or_bent() {
    for torus in [false, true] {
        let mut gui = watching("pnw #4 5 5 1 2 red|bct 3 6 4321 0 0 0 0 0 0|9: pgt #4 3");
        gui.viewer.torus = torus;
        gui.settle();
        gui.click(gui.place_of(4));
        for text in [
            "Player #4",
            "Team red",
            "Level 2",
            "Needs 1 more player, 1 linemate, 1 deraumere.",
            "takes sibur",
            "Life: 1,251",
        ] {
            assert!(gui.shows(text), "{text}");
        }
        let (view, surface) = gui.viewer.scene.layout.unwrap();
        gui.click(view.project(surface.point(centre_of(Place { x: 3, y: 6 }))).unwrap().0);
        assert!(gui.shows("Tile 3, 6") && gui.shows("4,321"));
    }
}

#[test]
fn the_torus_shows_who_is_on_its_far_side() {
    let everywhere = (0..100).map(|id| format!("pnw #{id} {} {} 1 1 red", id % 10, id / 10));
    let mut gui = watching(&everywhere.collect::<Vec<_>>().join("|"));
    gui.viewer.act(Action::Torus);
    gui.settle();
    let targets = gui.viewer.scene.targets.clone();
    let far: Vec<_> = targets.iter().filter(|target| target.is_far).collect();
    assert!(targets.len() == 100 && (35..70).contains(&far.len()), "{} are far", far.len());

    let hidden = far[0].player;
    let mut gui = watching(&format!("pnw #{hidden} {} {} 1 1 red", hidden % 10, hidden / 10));
    gui.viewer.act(Action::Torus);
    gui.settle();
    gui.click(gui.place_of(hidden));
    assert_eq!(gui.viewer.selected, Some(Subject::Player(hidden)));
}

#[test]
fn the_file_dialog_goes_through_folders_and_opens_a_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("games/empty")).unwrap();
    std::fs::write(folder.path().join("games/first.zrec"), "msz 4 5\n").unwrap();
    let mut gui = watching("tna blue");
    gui.click_on("Open");
    gui.click_on("Type a path");
    gui.frame(0.0, vec![egui::Event::Text(folder.path().to_string_lossy().into())]);
    for button in ["Browse", "games/", "empty/"] {
        gui.click_on(button);
    }
    assert!(gui.shows("This folder is empty."));
    for button in ["Up", "first.zrec"] {
        gui.click_on(button);
    }
    crate::wait_for("the new map", || gui.shows("4 × 5").then_some(()));
    assert!(!gui.shows("Browse"));
}

#[test]
fn a_floating_card_does_not_cover_the_map() {
    let mut gui = watching("pnw #4 5 5 1 2 red");
    gui.size = egui::vec2(1280.0, 720.0);
    gui.viewer.act(Action::NextPlayer);
    gui.settle();
    let texts = gui.texts();
    let (_, close) = texts.iter().find(|(text, _)| text == "×").unwrap();
    let (view, surface) = gui.viewer.scene.layout.unwrap();
    for corner in surface.outline() {
        let (at, _) = view.project(corner).unwrap();
        assert!(at.x > close.x + 20.0 && view.viewport.contains(at), "{at}");
    }
}

#[test]
#[cfg(unix)]
fn a_slow_file_is_read_while_the_window_goes_on_and_can_be_cancelled() {
    let (mut gui, folder) = (watching("tna blue"), tempfile::tempdir().unwrap());
    let [cancelled, wanted] = ["cancelled", "wanted"].map(|name| folder.path().join(name));
    let made = std::process::Command::new("mkfifo").args([&cancelled, &wanted]).status();
    assert!(made.unwrap().success());
    gui.viewer.open(&cancelled).unwrap();
    assert!(gui.shows("Reading cancelled") && gui.shows("10 × 10"));
    gui.click_on("Cancel");
    std::fs::write(&cancelled, "msz 3 3\n").unwrap();
    assert!(!gui.shows("Reading") && gui.shows("10 × 10"));

    gui.viewer.open(&wanted).unwrap();
    std::fs::write(&wanted, "msz 4 5\n").unwrap();
    crate::wait_for("the new map", || gui.shows("4 × 5").then_some(()));
}

#[test]
fn pointing_at_a_tile_or_a_player_describes_it() {
    let mut gui = watching("pnw #4 5 5 1 2 red|bct 3 6 2 0 0 1 0 0 0");
    let (view, surface) = gui.viewer.scene.layout.unwrap();
    let tile = view.project(surface.point(centre_of(Place { x: 3, y: 6 }))).unwrap().0;
    for (at, text) in [(tile, "3, 6: 2 food, 1 sibur"), (gui.place_of(4), "#4 of red, level 2")] {
        gui.frame(0.0, vec![egui::Event::PointerMoved(at)]);
        assert!(gui.shows(text), "{text}");
    }
}

#[test]
fn the_standings_lead_to_the_players_they_count() {
    let crowd: Vec<_> = (10..33).map(|id| format!("pnw #{id} 5 5 1 7 red")).collect();
    let mut gui = watching(&format!("pnw #1 0 0 1 1 red|pnw #2 0 0 1 7 blue|{}", crowd.join("|")));
    gui.size = egui::vec2(1280.0, 720.0);
    for id in [10, 11] {
        gui.click_on("23");
        assert_eq!(gui.viewer.selected, Some(Subject::Player(id)));
    }
}

#[test]
fn a_tall_window_lists_the_latest_events_up_to_the_moment_watched() {
    let mut gui = watching("1: pnw #1 5 5 1 1 red|9: pdi #1");
    gui.size = egui::vec2(1280.0, 720.0);
    assert!(gui.shows("#1dies"));
    gui.viewer.seek(5 * SECOND);
    assert!(gui.shows("joins red at 5, 5") && !gui.shows("dies"));
}

#[test]
fn everyone_in_a_crowd_can_be_clicked() {
    let crowd: Vec<_> = (0..30).map(|id| format!("pnw #{id} 5 5 1 1 red")).collect();
    let mut gui = watching(&format!("{}|pnw #99 5 7 1 1 red", crowd.join("|")));
    assert!(gui.shows("× 30"));
    gui.click(gui.place_of(0));
    gui.settle();
    assert_eq!(gui.viewer.scene.targets.len(), 30, "the neighbour keeps out of the way");
    for id in (0..30).rev() {
        gui.click(gui.place_of(id));
        assert_eq!(gui.viewer.selected, Some(Subject::Player(id)));
    }
}

#[test]
fn a_large_crowd_is_shown_by_its_highest_players_and_one_of_each_team() {
    let crowd: Vec<_> = (0..20).map(|id| format!("pnw #{id} 5 5 1 {} red", 2 + id / 15)).collect();
    let gui = watching(&format!("{}|pnw #99 5 5 1 1 blue", crowd.join("|")));
    let shown: Vec<_> = gui.viewer.scene.targets.iter().map(|target| target.player).collect();
    assert_eq!(shown, [15, 16, 17, 18, 19, 99]);
}

#[test]
fn speech_rituals_and_the_winner_are_written_over_the_scene() {
    let mut gui = watching(
        "pnw #1 5 5 1 1 red|pic 5 5 1 #1|150: pbc #1 over here|300: pie 5 5 1|400: seg red",
    );
    assert!(gui.shows("Winner: red"));
    gui.viewer.seek(150 * SECOND);
    assert!(gui.shows("over here") && gui.shows("To level 2 · 50%") && !gui.shows("Winner"));
    gui.viewer.act(Action::NextMark);
    assert!(gui.shows("Level 2!") && !gui.shows("50%"));
}

#[test]
fn the_servers_message_is_a_subtitle_for_a_while_however_often_it_is_repeated() {
    let mut gui = watching("1: smg refilled|9: smg refilled|20: sgt 1");
    gui.viewer.settings.side_panel = false;
    for (seconds, is_shown) in [(0, false), (2, true), (10, false)] {
        gui.viewer.seek(seconds * SECOND);
        assert_eq!(gui.shows("refilled"), is_shown, "at {seconds} s");
    }
}

#[test]
fn a_bubble_leaves_out_a_cipher() {
    let mut gui = watching("pnw #1 5 5 1 1 red|9: pbc #1 come_00c0ffee00c0ffee|20: sgt 1");
    gui.viewer.seek(9 * SECOND);
    assert!(gui.shows("come…"));
}

#[test]
fn the_protocol_panel_leads_to_the_offending_line() {
    let mut gui = watching("1: pnw #1 5 5 1 1 red|2: ppo 1 5 5 2 9|3: pdi 1 9");
    gui.click_on("Protocol 1");
    for text in [
        "extra_fields",
        "× 2",
        "\"ppo 1 5 5 2 9\"",
        "Expected: Nothing follows",
        "ACCEPTED",
        "no_hash",
    ] {
        assert!(gui.shows(text), "{text}");
    }
    gui.click_on("First at line 5");
    assert_eq!((gui.viewer.game().line(), gui.viewer.selected), (5, Some(Subject::Player(1))));
}

#[test]
fn absurd_games_leave_every_panel_in_place_in_any_window() {
    let name = "W".repeat(5000);
    let mut gui = watching(&format!(
        "pnw #9223372036854775806 9 9 0 8 {name}|pin #9223372036854775806 9 9 {0} 0 0 0 0 0 {0}|msz 1 2048|\
         sgt {0}|pbc #9223372036854775806 {name}|{name}|999999999: seg {name}",
        u32::MAX
    ));
    gui.viewer.act(Action::NextPlayer);
    for tab in ["Card", "Teams", "Log", "Protocol", "Console"] {
        gui.size = egui::vec2(800.0, 600.0);
        gui.click_on(tab);
        gui.settle();
        assert!(gui.viewer.scene.layout.unwrap().0.viewport.width() > 500.0, "{tab}");
        gui.viewer.act(Action::Torus);
        for size in [[1.0, 1.0], [300.0, 80.0], [3840.0, 2160.0]] {
            gui.size = size.into();
            gui.settle();
            assert!(gui.viewer.steer().eye().is_finite());
        }
    }
}
