//! Smooth motion between the whole positions that a server sends, as a function of time.

use tilecast_core::{Angle, Vec2, vec2, wrapped_delta};
use zappy_protocol::rules::ACTION_UNITS;
use zappy_protocol::{Heading, Place, Size};

use crate::{Game, Micros, Player, micros, seconds};

const TILES_PER_SECOND: f32 = 4.0;
const RADIANS_PER_SECOND: f32 = 12.0;
/// A longer way is covered in the time of this many tiles.
const MAX_LAG_TILES: f32 = 2.0;

/// The way that a player still had to go when it was last given a target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Motion {
    pub since: Micros,
    pub arrival: Micros,
    /// From the target back to where it stood.
    pub behind: Vec2,
    pub angle: Angle,
}

pub(crate) fn angle_of(heading: Heading) -> Angle {
    Angle((heading as u16 + 3) % 4 * Angle::QUARTER_TURN.0)
}

fn corner(place: Place) -> Vec2 {
    vec2(place.x as f32, place.y as f32)
}

/// The shortest way from `from` to `to` round the torus.
pub(crate) fn way(size: Option<Size>, from: Place, to: Place) -> Vec2 {
    let straight = corner(to) - corner(from);
    let sides = size.map_or(Vec2::INFINITY, |size| vec2(size.width as f32, size.height as f32));
    // Most steps cross no edge, and wrapping is a tenth of the cost of a line.
    if (straight.abs() * 2.0).cmplt(sides).all() {
        return straight;
    }
    vec2(wrapped_delta(0.0, straight.x, sides.x), wrapped_delta(0.0, straight.y, sides.y))
}

impl Motion {
    fn behind_at(&self, time: Micros) -> Vec2 {
        if time >= self.arrival {
            return Vec2::ZERO;
        }
        let left = self.arrival - time.max(self.since);
        self.behind * (left as f32 / (self.arrival - self.since).max(1) as f32)
    }
}

impl Game {
    /// How many times faster than its natural speed motion must be for a step to end before the
    /// next one comes.
    pub fn pace(&self) -> f32 {
        (self.frequency() as f32 / (ACTION_UNITS as f32 * TILES_PER_SECOND)).max(1.0)
    }

    /// Where `player` is drawn at `time`, in tiles from the map's corner. While it crosses an edge,
    /// this is wrapped onto the map.
    pub fn position(&self, player: &Player, time: Micros) -> Vec2 {
        let position = corner(player.place) + 0.5 + player.motion.behind_at(time);
        self.size().map_or(position, |size| {
            position.rem_euclid(vec2(size.width as f32, size.height as f32))
        })
    }

    /// The way `player` is drawn facing at `time`, from +x towards +y.
    pub fn angle(&self, player: &Player, time: Micros) -> Angle {
        let turned = seconds(time.saturating_sub(player.motion.since)) * RADIANS_PER_SECOND;
        player.motion.angle.approach(angle_of(self.heading(player)), turned * self.pace())
    }

    /// The motion that takes `player` from where it is drawn now to the tile that is `way` from its own.
    pub(crate) fn retarget(&self, player: &Player, way: Vec2) -> Motion {
        let now = self.time();
        let behind = player.motion.behind_at(now) - way;
        let duration = behind.length().min(MAX_LAG_TILES) / (TILES_PER_SECOND * self.pace());
        Motion {
            since: now,
            arrival: now + micros(duration),
            behind,
            angle: self.angle(player, now),
        }
    }
}
