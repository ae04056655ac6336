//! Ambushes and bosses, as an author writes them.

use crate::{assert_level, assert_problems, report, with_file};

const LEGEND: &str = r#""legend": {
    "!": {"signal": "yard"}, "?": {"signal": "yrad"}, "k": {"pickup": "gold_key"},
    "|": {"door": "gate", "awaits": "Yard", "wall": "iron"}, "2": {"door": "gate", "awaits": "castellan_2"},
    "z": {"enemy": "guard", "awaits": "yard"}, "y": {"enemy": "guard", "signal": "yard"},
    "C": {"enemy": "castellan"}}"#;

#[track_caller]
fn corridor(cells: &str, expected: &[&str]) {
    let wall = "#".repeat(cells.len() + 1);
    assert_level(LEGEND, &format!("{wall}\n#{cells}\n{wall}"), expected);
}

#[test]
fn a_floor_a_group_or_a_boss_opens_the_way() {
    corridor("@!.|.z.X", &[]);
    corridor("@yy.|.X", &[]);
    corridor("@.C.2.X", &[]);
    corridor("k@.G.!.|.X", &[]);
}

#[test]
fn a_gate_that_never_opens_is_reported_and_what_lies_behind_it_is_not() {
    let stuck = "this gate never opens: what sends `yard` is out of reach";
    corridor("@.|.!.z.X", &[stuck]);
    corridor("@y.|.y.X", &[stuck]);
    corridor("@.|.z.X", &["error: this awaits the signal `yard`, which nothing sends"]);
    corridor("@?.|.X", &["did you mean `yrad`?"]);
    corridor("@!.X", &["warning: nothing `awaits` the signal `yard`"]);
}

#[test]
fn keys_that_cannot_go_together_are_refused() {
    let symbol = |keys: &str, expected| {
        let legend = format!(r#""legend": {{"a": {{{keys}}}}}"#);
        assert_level(&legend, "######\n#@.a.X\n######", &[expected]);
    };
    symbol(r#""door": "gate""#, "a gate needs `awaits`");
    symbol(r#""awaits": "yard""#, "only an enemy, a gate, a mover or a lamp `awaits`");
    symbol(r#""wall": "iron", "signal": "yard""#, "only a floor, a door, an enemy, a switch");
}

#[test]
fn phases_must_come_in_order_and_name_real_clips() {
    let boss = |phases: &str, expected: &[&str]| {
        let config = format!(
            r#"{{"enemies": {{"king": {{"sprite": "castellan", "speed": 1, "phases": [{phases}],
            "weapon": {{"damage": 1, "range": 1, "attack_seconds": 1, "wait_seconds": 1}}}}}}}}"#
        );
        assert_problems(&report(&with_file("config.json", config)), expected);
    };
    let armed = |keys| {
        let weapon = r#""damage": 1, "range": 1, "attack_seconds": 1, "wait_seconds": 1"#;
        format!(r#"{{"below": 0.5, "weapon": {{{weapon}, {keys}}}}}"#)
    };
    boss(&armed(r#""clip": "smite""#), &[]);
    boss(&armed(r#""clip": "smit""#), &["did you mean `smite`?"]);
    boss(&armed(r#""pellets": 3"#), &["need a `projectile`"]);
    boss(r#"{"below": 0.5}, {"below": 0.5}"#, &["must begin `below` the one before"]);
}
