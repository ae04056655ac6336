mod guidance;

use karakale::Threads;
use tilecast_core::ivec2;
use tilecast_platform::winit::keyboard::KeyCode::*;

use crate::seat::Seat;

fn at_720p(map: &str) -> Seat {
    let mut seat = Seat::playing(map);
    (seat.size, seat.pixels) = ([960, 720], vec![0; 960 * 720]);
    seat.wait(1);
    seat
}

fn channels(seat: &Seat, x: usize, y: usize) -> [u8; 3] {
    let [_, red, green, blue] = seat.pixels[y * seat.size[0] + x].to_be_bytes();
    [red, green, blue]
}

#[test]
fn a_hit_shows_a_marker_that_goes_away() {
    let mut seat = at_720p("#########\n#@.....JX\n#########");
    let marked = |seat: &Seat| {
        let corners = [(471, 351), (488, 351), (471, 368), (488, 368)];
        corners.into_iter().all(|(x, y)| channels(seat, x, y) == [255; 3])
    };
    assert!(!marked(&seat));
    seat.tap(&[ControlLeft]);
    assert!(marked(&seat));
    seat.wait(15);
    assert!(!marked(&seat));
}

#[test]
fn a_wound_reddens_the_edges_of_the_screen() {
    let mut seat = at_720p("#######\n#@...gX\n#######");
    let redness = |seat: &Seat| {
        let [red, green, _] = channels(seat, 2, 717);
        i32::from(red) - i32::from(green)
    };
    let (calm, mut frames) = (redness(&seat), 0..1200);
    while seat.game.status().health == 100.0 && frames.next().is_some() {
        seat.wait(1);
    }
    assert!(redness(&seat) > calm + 40);
}

#[test]
fn the_map_holds_only_what_has_been_seen() {
    let mut seat = Seat::playing("######\n#@D..X\n######");
    let explored = |seat: &Seat| {
        let (explored, level) =
            (&seat.game.mode.session.explored, seat.game.mode.session.world.level());
        (explored.has_seen(ivec2(1, 5)), (explored.share(level) * 3.0).round())
    };
    assert_eq!(explored(&seat), (false, 1.0));
    seat.tap(&[KeyE]);
    seat.wait(40);
    assert_eq!(explored(&seat), (true, 3.0));
}

#[test]
fn a_note_stays_while_its_reader_does() {
    let mut seat = at_720p("#######\n#....@N\n#######");
    // Left of the weapon, its title is the only thing there in the colour of embers.
    let shown = |seat: &Seat| {
        let rows = seat.pixels[960 * 520..960 * 545].chunks(960);
        rows.flat_map(|row| &row[..480]).any(|pixel| pixel >> 8 == 0xffb3)
    };
    assert!(shown(&seat));
    let wait_small = |seat: &mut Seat, frames| {
        let mut pixel = [0];
        (0..frames).for_each(|_| seat.game.frame(crate::seat::FRAME, &mut pixel, [1, 1]));
        seat.wait(1);
    };
    wait_small(&mut seat, 1200);
    assert!(shown(&seat));
    seat.set(KeyS, true);
    wait_small(&mut seat, 60);
    assert!(!shown(&seat));
}

#[test]
fn a_boss_has_a_bar_while_it_fights_and_a_gate_that_opens_is_announced() {
    let mut files =
        Seat::campaign_files(&["##########\n#@.t....C#\n##|#######\n##.#######\n##########"]);
    let level = r#"{"map": "0.txt", "legend": {
        "@": {"start": true, "facing": "east"}, "C": {"enemy": "castellan", "awaits": "trap"},
        "t": {"signal": "trap"}, "|": {"door": "gate", "awaits": "trap"}
    }}"#;
    files.insert("levels/0.json", level);
    let mut seat = Seat::new(files, Threads::ONE, [64, 36]);
    seat.game.play_at_once(seat.game.mode.session.world.scene().setup().difficulty);
    let look = |seat: &mut Seat| {
        seat.resize([960, 720]);
        let [red, green, blue] = channels(seat, 300, 56);
        let notice = seat.pixels[960 * 245..960 * 260].iter().any(|pixel| pixel >> 8 == 0xffb3);
        seat.resize([64, 36]);
        (blue > 150 && blue > red && red > green, notice)
    };
    assert_eq!(look(&mut seat), (false, false));
    seat.hold(KeyW, 40);
    seat.wait(20);
    assert_eq!(look(&mut seat), (true, true));
}
