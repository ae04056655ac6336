//! The creature's acting. Each clip has a posture or a prop of its own, so that it needs no label.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3A, vec2};
use tilecast_core::lerp;

use super::creature::{Eyes, FOOT, HAND, Pose, REST, line_through};
use super::props::{
    BLUE, CHALK, GOLD, ORANGE, VIOLET, below_crack, droplet, fruit, gem, ghost, letter_z, shell,
    sign, star, wave, whole_egg,
};
use super::{AROUND, picture, stage};
use crate::color::smoothstep;
use crate::model::{Joint, Material, Model, ball, ring, v};

/// Eases from each `(moment, value)` to the next.
fn keys(t: f32, keys: &[(f32, f32)]) -> f32 {
    let next = keys.partition_point(|key| key.0 < t).clamp(1, keys.len() - 1);
    let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
    lerp(from, to, smoothstep(start, end, t))
}

/// Rises to 1 between the first two moments and falls back between the last two.
fn during(t: f32, [start, full, leave, end]: [f32; 4]) -> f32 {
    smoothstep(start, full, t) * smoothstep(end, leave, t)
}

/// A leap that is 0 before `start` and after `end`, and 1 half way.
fn hop(t: f32, start: f32, end: f32) -> f32 {
    let share = (t - start) / (end - start);
    (4.0 * share * (1.0 - share)).max(0.0)
}

fn swing(turns: f32) -> f32 {
    (turns * TAU).sin()
}

fn eyes_when(condition: bool, eyes: Eyes) -> Eyes {
    if condition { eyes } else { Eyes::Open }
}

pub fn walk(model: &mut Model, t: f32, level: u8) {
    let bounce = swing(2.0 * t + 0.25);
    let phases = [t, t + 0.5];
    Pose {
        crouch: -1.5 - 2.5 * bounce,
        stretch: 1.0 + 0.04 * bounce,
        body: v(11, 9.0 * swing(t), 5.0 * swing(t + 0.25)),
        head: v(-6, -6.0 * swing(t), -3.0 * swing(t + 0.15)),
        hands: phases.map(|t| HAND + v(0, 3.0 + 3.0 * swing(t).abs(), -13.0 * swing(t))),
        feet: phases.map(|t| v(7.5, 1.0 + 8.0 * swing(t + 0.25).max(0.0), 12.0 * swing(t))),
        toes_up: phases.map(|t| 28.0 * swing(t)),
        ear_droop: 6.0 + 14.0 * swing(2.0 * t),
        stalk: -22.0 + 20.0 * swing(2.0 * t),
        ..REST
    }
    .build(model, level);
}

pub fn stand(model: &mut Model, t: f32, level: u8) {
    Pose {
        stretch: 1.0 + 0.025 * swing(2.0 * t),
        body: v(0, 0, 2.0 * swing(t)),
        head: v(0, 13.0 * swing(t), 4.0 * swing(t - 0.1)),
        hands: [HAND + v(0, 1.5 * swing(2.0 * t), 0); 2],
        ear_droop: 5.0 * swing(2.0 * t - 0.2) - 18.0 * hop(t, 0.2, 0.35),
        stalk: 10.0 * swing(2.0 * t - 0.25),
        eyes: eyes_when((0.53..0.58).contains(&t), Eyes::Shut),
        ..REST
    }
    .build(model, level);
}

const SEATED: Pose = Pose {
    crouch: 8.0,
    feet: [Vec3A::new(10.0, 2.5, 15.0); 2],
    toes_up: [68.0; 2],
    eyes: Eyes::Shut,
    ..REST
};

pub fn doze(model: &mut Model, t: f32, level: u8) {
    let breath = swing(t);
    Pose {
        stretch: 0.92 + 0.035 * breath,
        body: v(-7, 0, 0),
        head: v(12.0 - 5.0 * breath, 0, -8),
        hands: [v(18, 4, 7); 2],
        ear_droop: 48.0 - 6.0 * breath,
        stalk: 55.0 - 12.0 * breath,
        lamp: 0.5,
        mouth: 0.2 + 0.08 * breath,
        ..SEATED
    }
    .build(model, level);
    for index in 0..3 {
        let age = (t + index as f32) / 3.0;
        let place = vec2(32.0 + 16.0 * age + 3.0 * swing(age * 1.5), 62.0 + 46.0 * age);
        sign(
            model,
            CHALK,
            letter_z(),
            place,
            (0.6 + age * 0.8) * during(age, [-0.05, 0.1, 0.8, 1.0]),
        );
    }
}

pub fn shout(model: &mut Model, t: f32, level: u8) {
    let (inhale, yell) = (during(t, [0.0, 0.16, 0.18, 0.3]), during(t, [0.18, 0.3, 0.82, 1.0]));
    let shake = swing(t * 6.5 + 0.25) * yell;
    Pose {
        root: Joint::ROOT.at(0, 0, -9.0 * yell),
        stretch: 1.0 + 0.09 * yell - 0.06 * inhale,
        body: v(12.0 * yell - 12.0 * inhale, 8.0 * yell, 0),
        head: v(-26.0 * yell, 6.0 * yell, 2.5 * shake),
        hands: [HAND.lerp(v(21, 19, -12), yell); 2],
        ear_droop: -32.0 * yell + 6.0 * shake,
        stalk: -60.0 * yell,
        eyes: eyes_when(yell > 0.5, Eyes::Squeezed),
        mouth: yell * 1.15,
        cheeks: inhale,
        ..REST
    }
    .build(model, level);
    for index in 0..3 {
        let age = ((t * 4.0).fract() + index as f32) / 3.0;
        let arc = wave(15.0 + 28.0 * age, 2.4 - 1.2 * age).roll(10);
        sign(model, CHALK, arc, vec2(17.0, 51.0), f32::from(yell > 0.6));
    }
}

pub fn shove(model: &mut Model, t: f32, level: u8) {
    let (wind, thrust) = (during(t, [0.0, 0.24, 0.27, 0.38]), during(t, [0.27, 0.38, 0.7, 1.0]));
    let reach = HAND.lerp(v(15, 20, 6), wind).lerp(v(10, 31, 29), thrust);
    Pose {
        root: Joint::ROOT.yaw(28.0 * (wind + thrust)).at(0, 0, 2.0 * thrust - 10.0 * wind),
        crouch: 3.0 * (wind + thrust),
        stretch: 1.0 - 0.1 * wind,
        body: v(24.0 * thrust - 16.0 * wind, 0, 0),
        head: v(12.0 * wind - 22.0 * thrust, -14.0 * (wind + thrust), 0),
        hands: [reach; 2],
        feet: [FOOT + v(0, 0, 9.0 * thrust), FOOT + v(0, 2.0 * thrust, -17.0 * thrust)],
        toes_up: [0.0, -35.0 * thrust],
        ear_droop: 20.0 * wind - 25.0 * thrust,
        stalk: 40.0 * wind - 70.0 * thrust,
        eyes: eyes_when(wind + thrust > 0.6, Eyes::Squeezed),
        cheeks: wind + thrust,
        spread: 1.0 - 0.35 * wind,
        ..REST
    }
    .build(model, level);
    let burst = during(t, [0.28, 0.37, 0.6, 0.85]);
    sign(model, GOLD, star().roll(t * 90.0), vec2(49.0, 27.0), burst * 1.7);
    for angle in [-62.0, 52.0, 85.0] {
        let streak = line_through(&[(14.0, 0.0), (21.0, 0.0)], 1.4).roll(angle);
        sign(model, CHALK, streak, vec2(46.0, 28.0), f32::from(burst > 0.5));
    }
}

pub fn die(model: &mut Model, t: f32, level: u8) {
    let (faint, fallen) = (smoothstep(0.0, 0.2, t), smoothstep(0.26, 0.5, t));
    let reel = swing(t * 4.0) * during(t, [0.0, 0.1, 0.2, 0.35]);
    let rebound = hop(t, 0.48, 0.66);
    // It keels over sideways, which keeps its face to the viewer.
    let root =
        stage().at(39.0 * fallen * (2.0 - fallen), 17.0 * fallen + 4.0 * rebound, -8.0 * fallen);
    Pose {
        root: root.roll(74.0 * fallen).yaw(-AROUND * (1.0 - 0.5 * fallen)),
        stretch: 1.0 - 0.06 * faint,
        body: v(0, 0, 10.0 * reel),
        head: v(0, 0, 12.0 * reel),
        hands: [HAND.lerp(v(14, 12, 14), fallen), HAND.lerp(v(10, 20, 17), fallen)],
        ear_droop: 70.0 * faint + 32.0 * fallen - 15.0 * rebound,
        stalk: 70.0 * faint - 110.0 * fallen,
        lamp: 1.0 - smoothstep(0.1, 0.45, t),
        spread: 1.0 - 0.65 * smoothstep(0.1, 0.4, t),
        eyes: eyes_when(t > 0.1, if t > 0.4 { Eyes::Crossed } else { Eyes::Squeezed }),
        mouth: 0.5 * during(t, [0.0, 0.1, 0.4, 0.55]),
        ..REST
    }
    .build(model, level);
    let risen = smoothstep(0.55, 1.15, t);
    ghost(
        model,
        vec2(6.0 + 5.0 * swing(risen), 55.0 + 46.0 * risen),
        1.2 * smoothstep(0.55, 0.8, t),
    );
}

pub fn eat(model: &mut Model, t: f32, level: u8) {
    let holding = during(t, [-0.1, 0.12, 0.72, 0.85]);
    let chew = swing(t * 5.0 - 0.75) * during(t, [0.1, 0.15, 0.8, 0.9]);
    let pose = Pose {
        stretch: 1.0 + 0.035 * chew - 0.05 * hop(t, 0.78, 1.0),
        head: v(4.0 * holding - 7.0 * chew, 4, 0),
        hands: [HAND.lerp(v(10, 20, 21), holding); 2],
        ear_droop: -14.0 * chew,
        stalk: 22.0 * chew,
        eyes: eyes_when((0.25..0.97).contains(&t), Eyes::Happy),
        mouth: chew.max(0.0) * 0.85,
        cheeks: during(t, [0.2, 0.35, 0.85, 1.0]) * (0.8 - 0.4 * chew),
        ..REST
    };
    pose.build(model, level);
    let bites = ((t - 0.08) * 5.0) as usize;
    if bites <= 2 {
        fruit(model, pose.hips().at(0, 12.0 + 11.0 * holding, 26), bites);
    }
    for (start, throw) in [(0.26, 26.0), (0.3, 15.0), (0.46, 30.0), (0.5, -22.0), (0.66, 20.0)] {
        let age = (t - start) / 0.26;
        let place = vec2(20.0 + throw * age, 40.0 + 26.0 * age - 52.0 * age * age);
        sign(model, ORANGE, ball(2.2), place, f32::from((0.0..1.0).contains(&age)));
    }
}

pub fn set_down(model: &mut Model, t: f32, level: u8) {
    let (stoop, holding) = (during(t, [0.15, 0.5, 0.6, 0.9]), smoothstep(0.85, 0.58, t));
    let pose = Pose {
        root: Joint::ROOT.at(0, 0, -5.0 * stoop).yaw(24.0 * stoop),
        crouch: 5.0 * stoop,
        stretch: 1.0 - 0.08 * stoop,
        body: v(34.0 * stoop, 0, 0),
        head: v(3.0 - 22.0 * stoop, -6.0 * stoop, 0),
        hands: [HAND.lerp(v(10, 16.0 + 4.0 * stoop, 22.0 - 3.0 * stoop), holding); 2],
        ear_droop: 22.0 * stoop,
        stalk: 45.0 * stoop,
        ..REST
    };
    pose.build(model, level);
    let place = v(0, 28, 25).lerp(v(17, 12, 32), smoothstep(0.15, 0.52, t));
    gem(model, Joint::ROOT.moved(place).scaled(1.15), Material::glossy(0x5a8cff));
    sign(model, CHALK, star(), vec2(48.0, 26.0), 1.2 * hop(t, 0.55, 1.0));
}

pub fn lay(model: &mut Model, t: f32, level: u8) {
    let strain = during(t, [0.0, 0.2, 0.5, 0.58]);
    let (leap, aside) = (hop(t, 0.52, 0.8), during(t, [0.52, 0.78, 0.86, 1.1]));
    let tremble = swing(t * 9.5 + 0.25) * strain;
    Pose {
        root: Joint::ROOT.at(0, 15.0 * leap, 0).moved(picture().direction(v(
            1.3 * tremble + 19.0 * aside,
            0,
            0,
        ))),
        crouch: 6.0 * strain,
        stretch: 1.0 - 0.22 * strain + 0.06 * leap,
        body: v(12.0 * strain, 0, 0),
        head: v(-10.0 * strain, -34.0 * during(t, [0.7, 0.82, 0.92, 1.05]), 0),
        hands: [HAND.lerp(v(9, 12, 15), strain).lerp(v(26, 26, 4), leap); 2],
        feet: [FOOT + v(5.0 * strain, 0, 0); 2],
        ear_droop: 38.0 * strain - 30.0 * leap + 6.0 * tremble,
        stalk: 20.0 * tremble,
        eyes: eyes_when(t > 0.08, if t < 0.56 { Eyes::Squeezed } else { Eyes::Happy }),
        mouth: 0.6 * leap,
        cheeks: 1.3 * strain,
        spread: 1.0 - 0.3 * aside,
        ..REST
    }
    .build(model, level);
    let grown = keys(t, &[(0.15, 0.0), (0.5, 0.55), (0.62, 0.85), (0.72, 0.75)]);
    if grown > 0.2 {
        let nest = stage().at(-17.0 - 12.0 * smoothstep(0.3, 0.75, t), 0, -2);
        whole_egg(model, nest.roll(14.0 * swing(t * 3.0)).yaw(-AROUND).scaled(grown));
    }
    for side in [-1.0, 1.0] {
        let age = (t * 4.0 + 0.25 * side).rem_euclid(1.0);
        let place = vec2(4.0 + side * (30.0 + 16.0 * age), 68.0 + 12.0 * hop(age, 0.0, 1.2));
        sign(model, BLUE, droplet().roll(side * 100.0), place, strain);
    }
}

/// The size of an egg that is waiting to hatch, against one in the model's units.
const EGG: f32 = 1.15;

/// An egg's place when it has rocked `degrees` on its round foot.
fn rocked(degrees: f32) -> Joint {
    stage().at(-degrees * 0.3, 21, 0).roll(degrees).at(0, -21, 0).yaw(-AROUND).scaled(EGG)
}

pub fn rock(model: &mut Model, t: f32, _level: u8) {
    whole_egg(model, rocked(swing(2.0 * t) * (7.0 + 5.0 * swing(t))));
}

pub fn hatch(model: &mut Model, t: f32, level: u8) {
    const BREAKS: f32 = 0.25;
    if t < BREAKS {
        return whole_egg(model, rocked(15.0 * swing(t * 6.0)));
    }
    let age = (t - BREAKS) / (1.0 - BREAKS);
    let cheer = during(age, [0.0, 0.3, 0.7, 1.0]);
    let size = keys(age, &[(-0.15, 0.5), (0.5, 1.0)]);
    Pose {
        root: Joint::ROOT
            .at(0, 4.0 * smoothstep(0.8, 0.5, age) + 12.0 * hop(age, 0.1, 0.8), 0)
            .yaw(-22.0 * cheer)
            .scaled(size),
        stretch: 1.0 + 0.06 * cheer - 0.14 * hop(age, 0.7, 1.0),
        hands: [HAND.lerp(v(30, 30, 8), cheer); 2],
        ear_droop: 55.0 * smoothstep(0.35, 0.0, age) - 20.0 * cheer,
        eyes: eyes_when(age < 0.15, Eyes::Shut),
        mouth: 0.6 * cheer,
        ..REST
    }
    .build(model, level);
    let left = EGG * smoothstep(0.9, 0.4, age);
    if left > 0.2 {
        shell(model, Joint::ROOT.scaled(left), below_crack());
        let lid =
            picture().at(-50.0 * age.sqrt(), 48.0 + 44.0 * hop(age, 0.0, 0.9), 8).roll(130.0 * age);
        let lid = lid.scaled(left).at(0, -36, 0).yaw(-AROUND);
        shell(model, lid, ball(90).cut(below_crack()));
    }
}

pub fn chant(model: &mut Model, t: f32, level: u8) {
    Pose {
        root: Joint::ROOT.at(0, 18.0 + 3.0 * swing(t), 0).yaw(-20),
        head: v(-4, 14, 0),
        hands: [v(28, 21.0 + 2.0 * swing(t - 0.15), 7); 2],
        feet: [v(5, 0, 13); 2],
        ear_droop: -12.0 + 9.0 * swing(t - 0.2),
        stalk: -25.0,
        lamp: 2.2 + 0.7 * swing(2.0 * t),
        mouth: 0.25 + 0.1 * swing(2.0 * t),
        ..SEATED
    }
    .build(model, level);
    model.add(VIOLET, ring(25.0 + 1.5 * swing(t), 1.7).at(0, 2, 0));
    for index in 0..4 {
        let turn = (t + index as f32) / 4.0;
        let orbit = Joint::ROOT.yaw(turn * 360.0).at(0, 36.0 + 5.0 * swing(turn * 2.0), 49);
        gem(model, orbit.scaled(0.8), Material::glossy(0xb868ff));
    }
}

pub fn rejoice(model: &mut Model, t: f32, level: u8) {
    let (leap, cheer) = (hop(t, 0.1, 0.66), during(t, [0.08, 0.22, 0.85, 1.0]));
    let squat = hop(t, -0.1, 0.16) + hop(t, 0.62, 0.82);
    Pose {
        root: Joint::ROOT
            .at(0, 13.0 * leap, 0)
            .yaw(360.0 * smoothstep(0.12, 0.56, t) - 26.0 * cheer),
        crouch: 4.0 * squat,
        stretch: 1.0 + 0.05 * leap - 0.16 * squat,
        hands: [HAND.lerp(v(31, 31, 9), cheer); 2],
        toes_up: [-30.0 * leap; 2],
        ear_droop: 30.0 * squat - 30.0 * cheer,
        lamp: 1.0 + 1.2 * cheer,
        eyes: eyes_when(t < 0.97, Eyes::Happy),
        mouth: 0.7 * cheer,
        ..REST
    }
    .build(model, level);
    for index in 0..8 {
        let age = (t - 0.15 - 0.13 * (index % 2) as f32) / 0.72;
        let flung =
            Vec2::from_angle((index as f32 - 0.9) * 0.6) * (34.0 + 20.0 * age.max(0.0).sqrt());
        let size = hop(age, 0.0, 1.0).sqrt() * 1.35;
        sign(model, GOLD, star().roll(age * 120.0), vec2(0.0, 55.0) + flung, size);
    }
}
