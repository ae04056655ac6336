//! Motion and the choice of clip.

use tilecast_core::{Angle, vec2};
use zappy_state::{Animation, Session, micros};

use crate::{opened, player};

fn clip(session: &Session, seconds: f32) -> Option<Animation> {
    let game = session.latest();
    let player = game.player(1).or(game.bodies().back())?;
    game.pose(player, micros(seconds)).map(|pose| pose.animation)
}

#[test]
fn a_player_walks_four_tiles_a_second_the_short_way_across_an_edge() {
    let session = opened("pnw #2 9 0 2 1 red|@8|ppo #2 0 0 2");
    let x = |seconds| session.latest().position(player(&session, 2), micros(seconds)).x;
    assert_eq!([8.0, 8.0625, 8.1875, 8.25, 9.0].map(x), [9.5, 9.75, 0.25, 0.5, 0.5]);
}

#[test]
fn a_player_turns_twelve_radians_a_second_the_short_way() {
    let session = opened("pnw #2 0 0 1 1 red|@8|ppo #2 0 0 4");
    let angle = |seconds| session.latest().angle(player(&session, 2), micros(seconds));
    assert_eq!(angle(8.0625), -Angle::QUARTER_TURN - Angle::from_radians(0.75));
    assert_eq!(angle(8.25), Angle::HALF_TURN);
}

#[test]
fn at_a_high_frequency_a_step_and_a_gesture_end_within_their_seven_time_units() {
    let session = opened("sgt 700|@8|ppo #1 5 4 2|pgt #1 0");
    let position = |seconds| session.latest().position(player(&session, 1), micros(seconds));
    assert!(position(8.005).abs_diff_eq(vec2(5.0, 4.5), 0.01));
    assert_eq!((position(8.0101), clip(&session, 8.0101)), (vec2(5.5, 4.5), Some(Animation::Idle)));
}

#[test]
fn each_clip_outranks_those_below_it() {
    let mut script = String::from("@8");
    for (line, animation) in [
        ("ppo #1 5 4 2", Animation::Walk),
        ("pfk #1", Animation::Fork),
        ("pdr #1 0", Animation::Drop),
        ("pgt #1 0", Animation::Eat),
        ("pex #1", Animation::Eject),
        ("pbc #1 hi", Animation::Broadcast),
        ("pic 5 4 1 #1", Animation::Ritual),
        ("pie 5 4 1|pic 5 4 2 #1", Animation::RitualEnd),
        ("pdi #1", Animation::Death),
    ] {
        script = format!("{script}|{line}");
        assert_eq!(clip(&opened(&script), 8.1), Some(animation));
    }
    let stillborn = opened("pdi #1");
    assert_eq!(
        [0.1, 1.0, 2.0].map(|at| clip(&stillborn, at)),
        [Some(Animation::Spawn), Some(Animation::Death), None]
    );
}

#[test]
fn an_idle_player_sits_down_after_three_seconds() {
    let session = opened("@8|ppo #1 4 4 3");
    assert_eq!(
        [10.9, 11.1].map(|at| clip(&session, at)),
        [Animation::Idle, Animation::Sit].map(Some)
    );
}

#[test]
fn a_player_pushed_out_of_a_ritual_walks_away_and_gains_nothing() {
    let script = "pnw #2 4 4 1 1 red|pic 4 4 1 #1 #2|@8|ppo #1 5 4 2";
    let pushed = opened(script);
    assert_eq!(clip(&pushed, 8.1), Some(Animation::Walk));
    assert_eq!(pushed.latest().rituals(micros(9.0)).count(), 1);
    let ended = opened(&format!("{script}|@300|pie 4 4 1"));
    assert_eq!([1, 2].map(|id| player(&ended, id).level), [1, 2]);
}

#[test]
fn an_egg_shows_once_its_parent_has_laid_it() {
    let shown = |script| opened(script).latest().eggs()[&5].shown_from;
    assert_eq!(shown("@8|pfk #1|enw #5 #1 4 4"), micros(8.0) + micros(1.8));
    assert_eq!(shown("@8|pfk #1|@50|enw #5 #1 4 4"), micros(50.0));
}
