//! The keys for weapons.

use karakale_content::Id;
use karakale_sim::PlayerId;
use tilecast_platform::winit::keyboard::KeyCode::{self, *};

use crate::seat::Seat;

#[test]
fn the_key_for_the_last_weapon_goes_back_and_forth_and_cancels_a_change() {
    let mut seat = Seat::playing("######\n#@...X\n######");
    for slot in [1, 7] {
        seat.game.mode.session.world.give_weapon(PlayerId::FIRST, Id::new(slot));
        seat.wait(60);
    }
    let mut press = |keys: &[KeyCode]| {
        seat.tap(keys);
        seat.wait(60);
        seat.game.status().weapon.to_owned()
    };
    let held = [&[KeyQ][..], &[KeyQ], &[Digit1], &[KeyQ], &[Digit2, KeyQ]].map(&mut press);
    assert_eq!(held, ["repeater", "baton", "pistol", "baton", "baton"]);
}
