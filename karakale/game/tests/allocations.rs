//! Play allocates nothing. The count is of the whole process, so this runs alone, with no harness.

#[path = "play/seat.rs"]
mod seat;

use std::time::{Duration, Instant};

use karakale::{Assets, CountingAllocator, Session, Threads};
use karakale_bot::Pilot;
use karakale_content::Files;
use karakale_render::OneThread;
use karakale_rules::Mode;
use karakale_settings::{Bindings, Settings};
use karakale_sim::Outcome;
use karakale_ui::{Choice, MapMode, MatchChoice, MatchSetup, Screen};
use seat::Seat;
use tilecast_core::FixedStep;
use tilecast_platform::audio::{Command, Mixer};
use tilecast_platform::input::{PadButton, PadChange, PadEvent, PadMake};
use tilecast_platform::store::Store;
use tilecast_platform::winit::keyboard::KeyCode::*;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// The WebSocket library's send buffer cannot be sized beforehand. It doubles until the longest
/// message fits, which from 16 bytes takes at most this many steps in a connection's life.
const SEND_BUFFER_DOUBLINGS: u64 = 6;
const MIXER_RATE: usize = 8000;

fn allocations_in(work: impl FnOnce()) -> u64 {
    let before = CountingAllocator::count();
    work();
    CountingAllocator::count() - before
}

/// Presses Enter until play begins, or the game has been won.
fn read_on(seat: &mut Seat) {
    for _ in 0..20 {
        if !matches!(seat.game.screen(), None | Some(Screen::Victory)) {
            seat.tap(&[Enter]);
        }
    }
    assert!(matches!(seat.game.screen(), None | Some(Screen::Victory)));
}

/// Every page of the settings and controls, a rebinding, and a gamepad that types.
fn use_settings_and_a_pad(seat: &mut Seat) {
    for screen in [Screen::Settings, Screen::Controls] {
        seat.game.choose(Choice::Open(screen));
        seat.wait(1);
        seat.tap(&[PageDown; 5]);
    }
    seat.tap(&[ArrowLeft, ArrowLeft, Enter, KeyQ]);
    assert_ne!(seat.game.settings.bindings, Bindings::USUAL);
    seat.game.choose(Choice::Open(Screen::Join));
    let presses = [true, false, true, false].map(|down| PadChange::Button(PadButton::South, down));
    for change in presses.into_iter().chain([PadChange::Disconnected]) {
        seat.game.controls.pad_event(PadEvent { pad: 0, make: PadMake::Xbox, change });
        seat.wait(1);
    }
    assert_eq!(&*seat.game.settings.server, "A");
    seat.game.settings = Settings { captions: true, brightness: 1.2, ..Settings::default() };
    seat.game.choose(Choice::Open(Screen::Title));
    seat.wait(1);
}

/// Every menu, overlay and setting, and a fight to the death.
fn use_every_screen(seat: &mut Seat) {
    seat.game.choose(Choice::Open(Screen::Settings));
    seat.tap(&[ArrowDown, ArrowDown, ArrowRight, ArrowDown, ArrowLeft, Escape]);
    for screen in [Screen::Multiplayer, Screen::Controls, Screen::Chapters] {
        seat.game.choose(Choice::Open(screen));
        seat.tap(&[ArrowDown, Escape]);
    }
    seat.game.choose(Choice::Open(Screen::Difficulty));
    read_on(seat);
    seat.tap(&[KeyM, KeyM, KeyM, F3, F4, F4, F5, Escape, ArrowDown, Enter, Enter]);
    seat.tap(&[ArrowDown, ArrowDown, Enter, ArrowDown, Escape, Escape]);
    assert_eq!(seat.game.saves.index.saves().count(), 2);
    let config = &seat.game.mode.session.world.content().config;
    let (crowded, difficulty) =
        (config.benchmark_level.unwrap(), seat.game.mode.session.world.scene().setup().difficulty);
    seat.game.choose(Choice::StartAt(crowded, difficulty));
    read_on(seat);
    seat.game.mode.session.world.wake_enemies();
    seat.hold(ControlLeft, 200);
    for _ in 0..200 {
        seat.game.mode.sound.orders().for_each(drop);
        if seat.game.screen().is_none() {
            seat.wait(60);
        }
    }
    assert_eq!(seat.game.screen(), Some(Screen::Death));
    seat.wait(40);
    seat.game.choose(Choice::Retry);
}

/// Each level from its start to its results, with every weapon that the bot finds.
fn play_every_level(seat: &mut Seat, pilot: &mut Pilot) {
    let campaign = |seat: &Seat, index| {
        seat.game.mode.session.world.content().config.campaign.levels().nth(index)
    };
    for index in 0.. {
        let Some(level) = campaign(seat, index) else { break };
        let (session, sound) = (&mut seat.game.mode.session, &mut seat.game.mode.sound);
        session.world.set_invulnerable(Session::ME, true);
        session.start_level(level, session.world.scene().setup().difficulty, 7);
        for tick in 0..100_000 {
            if session.world.outcome() == Outcome::Playing {
                session.tick(pilot.command(&session.world, Session::ME));
                sound.observe(&session.world, Session::ME);
                sound.orders().for_each(drop);
                if tick % 5 == 0 {
                    session.draw_play(&mut seat.pixels, seat.size, MapMode::Corner, &OneThread);
                }
            }
        }
        (0..15).for_each(|_| seat.frame(FixedStep::LONGEST_FRAME));
        assert_eq!(seat.game.screen(), Some(Screen::LevelComplete));
        read_on(seat);
    }
    assert_eq!(seat.game.screen(), Some(Screen::Victory));
}

/// The thread that waits for the disk is not the game's, and is not counted.
fn allocations_in_saving_to_disk(seat: &mut Seat) -> u64 {
    let folder = tempfile::tempdir().unwrap();
    seat.game.keep_files_in(Store::folder(folder.path()));
    seat.game.play_at_once(seat.game.mode.session.world.scene().setup().difficulty);
    seat.wait(2);
    let before = CountingAllocator::count_on_this_thread();
    seat.tap(&[F5]);
    let count = CountingAllocator::count_on_this_thread() - before;
    assert!(seat.game.save_on_leaving());
    assert!(folder.path().join("saves/quick.sav").exists());
    seat.game.choose(Choice::ToTitle);
    seat.game.keep_files_in(Store::memory());
    count
}

/// Long enough for keyframes, alone and against bots, and then in the player. The thread that waits
/// for the disk is not the game's, and is not counted.
fn allocations_in_recording_and_watching(seat: &mut Seat) -> [u64; 3] {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::folder(folder.path());
    seat.game.keep_files_in(store.clone());
    seat.game.record_replays();
    let count = |seat: &mut Seat| {
        let before = CountingAllocator::count_on_this_thread();
        for _ in 0..48 {
            seat.frame(FixedStep::LONGEST_FRAME);
            seat.game.mode.sound.orders().for_each(drop);
        }
        CountingAllocator::count_on_this_thread() - before
    };
    seat.game.play_at_once(seat.game.mode.session.world.scene().setup().difficulty);
    let alone = count(seat);
    (seat.game.menus.forms.setup, seat.game.menus.forms.spectate) = (MatchSetup::default(), false);
    seat.game.play_match_at_once(MatchChoice::FightBots);
    seat.wait(1);
    let against_bots = count(seat);
    seat.game.choose(Choice::Match(MatchChoice::Leave));
    seat.game.save_on_leaving();
    let [_, newest] = &store.list("replays").unwrap()[..] else { panic!("two were recorded") };
    seat.game.watch(&store.read(&newest.name, usize::MAX).unwrap()).unwrap();
    let watching = count(seat);
    assert!(seat.game.status().replay.unwrap().tick > 700);
    [alone, against_bots, watching]
}

/// A match with every overlay and menu: to its end and into the next round, unless it is co-op.
fn play_a_match(seat: &mut Seat, mode: Mode) {
    seat.tap(&[F2, KeyT]);
    seat.game.controls.type_text("Günaydın!");
    seat.tap(&[Enter, Escape, ArrowDown, Enter, ArrowRight, Escape, Escape, KeyE]);
    let (mut ended, mut next_began) = (false, false);
    for step in 0..if mode == Mode::Coop { 100 } else { 1000 } {
        seat.set(Tab, step % 8 == 0);
        seat.set(ControlLeft, step % 4 < 2);
        seat.set(KeyW, step % 3 > 0);
        seat.frame(FixedStep::LONGEST_FRAME);
        seat.game.mode.sound.orders().for_each(drop);
        let intermission =
            seat.game.status().in_match.is_some_and(|in_match| in_match.intermission);
        (ended, next_began) = (ended || intermission, ended && !intermission);
        if next_began {
            break;
        }
    }
    assert!(seat.game.screen().is_none() && (next_began || mode == Mode::Coop));
}

/// On the real clock, until the match is `ticks` old.
fn play_online_until(seat: &mut Seat, ticks: u32) {
    let (start, mut last) = (Instant::now(), Instant::now());
    while seat.game.status().in_match.is_none() || seat.game.status().tick < ticks {
        assert!(start.elapsed() < Duration::from_secs(120), "{:?}", seat.game.status());
        std::thread::sleep(Duration::from_millis(8));
        seat.frame(std::mem::replace(&mut last, Instant::now()).elapsed());
        seat.game.mode.sound.orders().for_each(drop);
    }
}

/// Hosted on loopback. The server's threads are not the game's, and are not counted.
fn allocations_in_a_match_over_sockets(seat: &mut Seat) -> u64 {
    seat.game.menus.forms.setup = MatchSetup::default();
    seat.game.play_match_at_once(MatchChoice::Host);
    // The socket's buffers are made by its first messages.
    play_online_until(seat, 30);
    let before = CountingAllocator::count_on_this_thread();
    assert!(before > 0);
    seat.tap(&[KeyT]);
    seat.game.controls.type_text("Günaydın!");
    seat.tap(&[Enter]);
    for key in [KeyW, ControlLeft, Tab, Escape] {
        seat.set(key, true);
        let later = seat.game.status().tick + 45;
        play_online_until(seat, later);
    }
    assert_eq!(seat.game.screen(), Some(Screen::MatchMenu));
    CountingAllocator::count_on_this_thread() - before
}

/// Each piece, past its end and into the next.
fn play_all_music(mixer: &mut Mixer, pieces: usize) {
    let mut second = [[0.0; 2]; MIXER_RATE];
    for piece in 0..pieces {
        mixer.obey(Command::Music(Some(piece)));
        (0..70).for_each(|_| mixer.mix(&mut second));
        assert!(second.iter().any(|frame| frame[0] > 0.01), "piece {piece} is silent");
    }
}

fn main() {
    assert_eq!(allocations_in(|| drop(std::hint::black_box(Box::new(1)))), 1);
    let mut seat = Seat::new(Files::builtin(), Threads::new(2).unwrap(), [320, 180]);
    let mut pilot = Pilot::new(seat.game.mode.session.world.content(), 0);
    // The game decodes a level's pictures for its first frame, which does allocate.
    let assets = Assets::from_files(Files::builtin(), None, None).unwrap();
    let session = &mut seat.game.mode.session;
    session.renderer.set_textures(assets.all_textures().unwrap(), &session.world);
    // The first frame makes room for its size.
    seat.wait(1);
    assert_eq!(allocations_in(|| use_settings_and_a_pad(&mut seat)), 0, "in the settings");
    assert_eq!(allocations_in(|| use_every_screen(&mut seat)), 0, "in menus and a fight");
    assert_eq!(allocations_in(|| play_every_level(&mut seat, &mut pilot)), 0, "in the campaign");
    assert_eq!(allocations_in_saving_to_disk(&mut seat), 0, "in saving to a disk");
    for (mode, spectate) in Mode::ALL.into_iter().zip([false, false, true, false]) {
        let forms = &mut seat.game.menus.forms;
        (forms.setup.mode, forms.setup.minutes, forms.setup.frags, forms.spectate) =
            (mode, 1, 3, spectate);
        seat.game.play_match_at_once(MatchChoice::FightBots);
        assert_eq!(allocations_in(|| play_a_match(&mut seat, mode)), 0, "in {mode}");
    }
    let pieces = assets.pieces().unwrap();
    let count = pieces.len();
    let mut mixer = Mixer::new(Vec::new(), MIXER_RATE as u32).with_music(pieces);
    assert_eq!(allocations_in(|| play_all_music(&mut mixer, count)), 0, "in the music");
    let over_sockets = allocations_in_a_match_over_sockets(&mut seat);
    assert!(over_sockets <= SEND_BUFFER_DOUBLINGS, "{over_sockets} over sockets");
    assert_eq!(allocations_in_recording_and_watching(&mut seat), [0; 3], "in replays");
    println!("allocations: 1 passed, 0 failed");
}
