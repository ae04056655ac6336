//! The plan of the black castle, its torches, and the pines below it.

use glam::{Vec2, Vec3, vec2, vec3};

use super::building::Building;
use super::building::Kind::{self, Battlements, Bridge, Gate, Pine, Spire, Wall};
use super::land::altitude;
use crate::noise::pick;

/// Below any ground that is built on.
const FOOTING: f32 = -45.0;
const BRIDGE: [Vec2; 2] = [vec2(-22.0, -46.0), vec2(-66.0, -108.0)];
const DECK: f32 = -4.0;

/// East, north, radius, height and roof. The first six stand along the curtain wall, in order.
const TOWERS: &[(f32, f32, f32, f32, Kind)] = &[
    (-68.0, 4.0, 6.0, 30.0, Spire(17.0)),
    (-56.0, -26.0, 6.5, 22.0, Battlements),
    (-31.0, -38.0, 5.0, 25.0, Battlements),
    (-9.0, -45.0, 5.0, 25.0, Battlements),
    (32.0, -40.0, 6.0, 21.0, Spire(15.0)),
    (66.0, -14.0, 7.0, 27.0, Battlements),
    (-40.0, 2.0, 5.5, 52.0, Spire(21.0)),
    (48.0, 6.0, 5.0, 50.0, Spire(20.0)),
    (20.0, -16.0, 4.5, 44.0, Battlements),
    (-16.0, -2.0, 4.0, 72.0, Spire(19.0)),
    (17.0, 4.0, 4.0, 76.0, Spire(17.0)),
    (1.0, 16.0, 7.0, 96.0, Spire(27.0)),
    (32.0, 24.0, 4.5, 66.0, Battlements),
    (-68.0, -112.0, 4.0, 8.0, Battlements),
];

/// Turrets that hang on other towers: east, north, and the heights of their foot and top.
const TURRETS: &[(f32, f32, f32, f32)] = &[
    (-7.0, 12.0, 80.0, 100.0),
    (9.0, 12.0, 74.0, 92.0),
    (-46.0, -1.0, 32.0, 46.0),
    (71.0, -19.0, 18.0, 34.0),
    (2.0, -9.0, 48.0, 66.0),
    (36.0, 21.0, 56.0, 72.0),
];

/// East, north, half the length and width, the turn in radians, height and roof.
const HALLS: &[(f32, f32, Vec2, f32, f32, Kind)] = &[
    (1.0, 10.0, vec2(13.0, 13.0), 0.75, 64.0, Battlements),
    (-24.0, -8.0, vec2(15.0, 7.5), -0.35, 36.0, Spire(12.0)),
    (34.0, -2.0, vec2(15.0, 7.5), 0.55, 37.0, Spire(12.0)),
    (2.0, -20.0, vec2(18.0, 2.0), 0.1, 27.0, Wall),
    (-20.0, -41.0, vec2(9.0, 4.5), -0.31, 20.0, Gate),
];

fn tower(kind: Kind, middle: Vec2, radius: f32, foot: f32, top: f32) -> Building {
    Building { kind, middle, along: Vec2::X, half: vec2(radius, 0.0), foot, top }
}

fn wall(kind: Kind, [from, to]: [Vec2; 2], foot: f32, top: f32) -> Building {
    let (middle, half) = (from.midpoint(to), vec2(from.distance(to) / 2.0, 1.8));
    Building { kind, middle, along: (to - from).normalize(), half, foot, top }
}

pub fn buildings() -> Vec<Building> {
    let towers = TOWERS
        .iter()
        .map(|&(x, z, radius, top, roof)| tower(roof, vec2(x, z), radius, FOOTING, top));
    let turrets =
        TURRETS.iter().map(|&(x, z, foot, top)| tower(Spire(11.0), vec2(x, z), 2.0, foot, top));
    let halls = HALLS.iter().map(|&(x, z, half, turn, top, kind)| Building {
        kind,
        middle: vec2(x, z),
        along: Vec2::from_angle(turn),
        half,
        foot: FOOTING,
        top,
    });
    let curtain = [0, 1, 3, 4].map(|index| {
        let ends = [index, index + 1].map(|index| vec2(TOWERS[index].0, TOWERS[index].1));
        wall(Wall, ends, FOOTING, 13.0)
    });
    towers
        .chain(turrets)
        .chain(halls)
        .chain(curtain)
        .chain([wall(Bridge, BRIDGE, -110.0, DECK)])
        .collect()
}

pub fn pines() -> Vec<Building> {
    let pine = |index: i32| {
        let at = vec2(pick(index, 1) * 400.0 - 230.0, pick(index, 2) * 220.0 - 200.0);
        let (ground, tall) = (altitude(at, 7), 6.0 + 8.0 * pick(index, 3));
        let gentle = (altitude(at + Vec2::X * 2.0, 7) - ground).abs() < 2.2;
        let cleared = at.length() < 82.0 || at.distance(BRIDGE[0].lerp(BRIDGE[1], 0.7)) < 40.0;
        (gentle && !cleared && ground > -75.0)
            .then(|| tower(Pine, at, tall * 0.26, ground - 1.0, ground + tall))
    };
    (0..1500).filter_map(pine).collect()
}

/// Where each fire is, and how strong.
pub fn fires() -> Vec<(Vec3, f32)> {
    let on_bridge = (1..6).map(|index| {
        let at = BRIDGE[0].lerp(BRIDGE[1], index as f32 / 6.0) + vec2(3.2, -2.2);
        (vec3(at.x, DECK + 2.6, at.y), 0.6)
    });
    let others = [
        (vec3(-27.5, 6.0, -48.0), 1.2),
        (vec3(-17.0, 6.0, -52.0), 1.2),
        (vec3(-68.0, 10.6, -115.0), 1.0),
        (vec3(-56.0, 24.6, -31.0), 1.0),
        (vec3(65.0, 29.8, -19.5), 1.0),
        (vec3(20.0, 47.5, -18.0), 1.2),
        (vec3(11.0, 4.0, -49.0), 0.9),
        (vec3(50.0, 5.0, -35.0), 0.9),
        (vec3(-46.0, 4.0, -39.0), 0.7),
        // These are hidden in the yards, and light the keep from below.
        (vec3(8.0, 11.0, -33.0), 5.0),
        (vec3(-36.0, 11.0, -23.0), 4.0),
        (vec3(44.0, 11.0, -20.0), 4.0),
        (vec3(-5.0, 25.0, -14.0), 3.5),
        (vec3(1.0, 64.5, 0.0), 2.5),
    ];
    on_bridge.chain(others).collect()
}
