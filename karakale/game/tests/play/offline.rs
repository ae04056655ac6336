//! Matches against bots, under a pretend clock.

use std::time::Duration;

use karakale_bot::Skill;
use karakale_content::Files;
use karakale_rules::Mode;
use karakale_ui::{Edit, MatchChoice, Screen};
use tilecast_core::vec2;
use tilecast_platform::input::Button;
use tilecast_platform::winit::event::MouseButton;
use tilecast_platform::winit::keyboard::KeyCode::*;

use crate::seat::Seat;
use crate::table::duel;

fn against_bots(files: Files, mode: Mode, players: u8, spectate: bool) -> Seat {
    let mut seat = Seat::named("Ada", files);
    let forms = &mut seat.game.menus.forms;
    (forms.setup.mode, forms.setup.bots, forms.spectate) = (mode, players, spectate);
    (forms.setup.skill, forms.setup.frags) = (Skill::Hard, 2);
    seat.game.play_match_at_once(MatchChoice::FightBots);
    assert!(seat.is_in_match(), "{:?}", seat.game.status());
    seat
}

fn wait_until(seat: &mut Seat, what: &str, happened: impl std::ops::Fn(&Seat) -> bool) {
    let mut frames = 0..20_000;
    while !happened(seat) {
        assert!(frames.next().is_some(), "waited in vain for {what}: {:?}", seat.game.status());
        seat.wait(1);
    }
}

#[test]
fn the_menus_lead_into_a_match_and_back_to_single_player() {
    let mut seat = Seat::named("Old", Files::builtin());
    seat.tap(&[ArrowDown, ArrowDown, Enter]);
    // These keys would otherwise move the focus and press a button.
    for (key, letter) in [(KeyS, "Ş"), (KeyW, "w"), (Space, " "), (KeyD, "ж")] {
        seat.game.controls.type_text(letter);
        seat.tap(&[key]);
    }
    seat.tap(&[Enter, Enter]);
    assert_eq!((seat.game.screen(), &*seat.game.settings.name), (Some(Screen::BotSetup), "Şw ж"));
    seat.tap(&[ArrowDown, ArrowRight, ArrowDown, ArrowDown, ArrowLeft, ArrowLeft]);
    seat.tap(&[ArrowUp, ArrowUp, ArrowUp, Enter]);
    seat.wait(30);
    let names: Vec<_> = seat.scores().iter().map(|line| line.0).collect();
    assert!(names.len() == 4 && names.contains(&"Şw ж"), "{names:?}");
    assert_eq!((seat.game.screen(), seat.match_status().mode), (None, "gunrace"));

    seat.tap(&[Escape, ArrowUp, Enter]);
    seat.agree_to("Leave the match?");
    assert_eq!((seat.game.screen(), seat.game.status().in_match), (Some(Screen::BotSetup), None));
    seat.tap(&[Escape, Escape, ArrowUp, ArrowUp, Enter, Enter]);
    seat.game.choose(karakale_ui::Choice::Play);
    let world = &seat.game.mode.session.world;
    assert_eq!((seat.game.screen(), world.players().count(), world.terms()), (None, 1, None));
}

#[test]
fn the_mouse_works_the_menus() {
    let mut seat = Seat::named("Ada", duel());
    (seat.size, seat.pixels) = ([960, 720], vec![0; 960 * 720]);
    let click = |seat: &mut Seat, x, y| {
        seat.game.controls.point_at(vec2(x, y));
        for down in [true, false] {
            seat.game.controls.input.set(Button::Mouse(MouseButton::Left), down);
            seat.wait(1);
        }
    };
    // Down the title's rows, and back from any other screen that one of them opens.
    for y in (380..600).step_by(20) {
        click(&mut seat, 270.0, y as f32);
        match seat.game.screen() {
            Some(Screen::Multiplayer) => break,
            Some(Screen::Title) => {}
            _ => seat.tap(&[Escape]),
        }
    }
    click(&mut seat, 480.0, 325.0);
    click(&mut seat, 480.0, 215.0);
    assert!(seat.is_in_match(), "{:?}", seat.game.screen());
}

#[test]
fn the_menu_stops_the_match_and_bots_can_be_added_meanwhile() {
    let mut seat = against_bots(duel(), Mode::Deathmatch, 0, false);
    seat.wait(30);
    seat.tap(&[Escape]);
    let tick = seat.game.status().tick;
    seat.tap(&[ArrowDown, Enter]);
    seat.wait(60);
    assert_eq!((seat.game.screen(), seat.game.status().tick), (Some(Screen::HostControls), tick));
    seat.tap(&[ArrowDown, ArrowDown, ArrowDown]);
    // Round the eight choices five times and on by two: more orders than a room takes at once.
    seat.tap(&[ArrowRight; 42]);
    assert_eq!(seat.scores().len(), 3);
    seat.tap(&[Escape, Escape]);
    seat.wait(60);
    assert!(seat.is_in_match() && seat.game.status().tick >= tick + 60);
}

/// Co-op alone, on the scoreboard that follows the first of two levels.
fn between_coop_levels() -> Seat {
    let mut seat = Seat::campaign(&["######\n#@s..X\n######", "####\n#@.X\n####"]);
    (seat.game.menus.forms.setup.mode, seat.game.menus.forms.setup.bots) = (Mode::Coop, 0);
    seat.game.play_match_at_once(MatchChoice::FightBots);
    seat.hold(KeyW, 120);
    seat.tap(&[KeyE]);
    wait_until(&mut seat, "the exit", |seat| seat.match_status().intermission);
    seat
}

#[test]
fn coop_goes_on_to_the_next_level_with_the_weapons_found() {
    let mut seat = between_coop_levels();
    wait_until(&mut seat, "the next level", |seat| !seat.match_status().intermission);
    seat.wait(60);
    let status = seat.game.status();
    assert_eq!((status.level, status.weapon, status.column), ("1", "shotgun", 1.5));
}

#[test]
fn the_chat_keeps_inside_the_scoreboard() {
    const WIDTH: usize = 640;
    let mut seat = between_coop_levels();
    (seat.size, seat.pixels) = ([WIDTH, 360], vec![0; WIDTH * 360]);
    seat.frame(Duration::ZERO);
    let before = seat.pixels.clone();
    seat.set(KeyT, true);
    seat.frame(Duration::ZERO);
    let changed = (0..before.len()).filter(|at| before[*at] != seat.pixels[*at]);
    let leftmost = changed.map(|at| at % WIDTH).min().expect("the chat's field shows");
    assert!(leftmost > WIDTH / 10, "{leftmost}");
}

#[test]
fn a_player_who_is_killed_comes_back_facing_the_spawns_way_and_the_round_ends() {
    let mut seat = against_bots(duel(), Mode::Deathmatch, 2, false);
    seat.game.controls.mouse_moved(vec2(500.0, 0.0));
    wait_until(&mut seat, "a death", |seat| seat.scores().contains(&("Ada", 0, 1)));
    wait_until(&mut seat, "a return", |seat| seat.game.status().health == 100.0);
    assert_eq!((seat.game.screen(), seat.game.status().theta.sin().abs()), (None, 1.0));
    wait_until(&mut seat, "the end", |seat| seat.match_status().intermission);
    wait_until(&mut seat, "the next round", |seat| !seat.match_status().intermission);
    assert!(seat.scores().contains(&("Ada", 0, 0)));
}

#[test]
fn keys_go_to_the_chat_while_it_is_open() {
    let mut seat = against_bots(duel(), Mode::Deathmatch, 0, false);
    seat.wait(30);
    let column = seat.game.status().column;
    seat.tap(&[KeyT]);
    seat.game.controls.type_text("wellx");
    seat.game.controls.edit(Edit::Backspace);
    seat.hold(KeyW, 30);
    seat.tap(&[Enter, KeyT]);
    seat.game.controls.type_text("never sent");
    seat.tap(&[Escape]);
    seat.wait(30);
    assert_eq!((seat.match_status().chat, seat.game.screen()), ("Ada: well", None));
    assert_eq!(seat.game.status().column, column);
    seat.hold(KeyW, 30);
    assert_ne!(seat.game.status().column, column);
}

#[test]
fn a_spectator_follows_each_player_and_flies_no_further_than_the_walls() {
    let mut seat = against_bots(duel(), Mode::TeamDeathmatch, 2, true);
    seat.wait(30);
    let followed = [0, 1, 2].map(|_| {
        seat.tap(&[ControlLeft]);
        seat.match_status().eyes.unwrap().to_owned()
    });
    assert!(followed[0] != followed[1] && followed[0] == followed[2], "{followed:?}");
    let hues = seat.game.mode.session.renderer.liveries.map(|livery| livery.hue);
    assert!(hues[..2] == [0.0, 0.6] || hues[..2] == [0.6, 0.0], "{hues:?}");
    seat.tap(&[KeyE]);
    let ends = [KeyW, KeyS].map(|key| {
        seat.hold(key, 200);
        let status = seat.game.status();
        assert!((1.0..2.0).contains(&status.row) && (1.0..6.0).contains(&status.column));
        vec2(status.row, status.column)
    });
    assert!(seat.match_status().eyes.is_none() && ends[0].distance(ends[1]) > 0.5, "{ends:?}");
}

#[test]
fn the_host_changes_the_mode_and_every_mode_draws_at_any_size() {
    let mut seat = against_bots(Files::builtin(), Mode::Deathmatch, 8, false);
    seat.tap(&[F2]);
    for mode in ["gunrace", "teams", "coop", "deathmatch"] {
        seat.tap(&[Escape, ArrowDown, Enter, ArrowRight, ArrowDown, ArrowDown]);
        seat.draw_at_odd_sizes();
        seat.tap(&[Enter]);
        seat.agree_to("Start a new match?");
        wait_until(&mut seat, mode, |seat| seat.match_status().mode == mode);
        assert_eq!(
            seat.game.mode.session.world.scene().enemies().values().count() > 0,
            mode == "coop"
        );
        for scores in [true, false] {
            seat.set(Tab, scores);
            seat.draw_at_odd_sizes();
        }
    }
}
