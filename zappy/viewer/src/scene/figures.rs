//! Players and eggs.

use glam::{Vec2, Vec3, vec2};
use tilecast_core::hue;
use zappy_state::{Animation, Player, Pose, Progress};

use super::crowd::{Crowds, GOLDEN_ANGLE, Stand};
use super::painter::{Billboard, Paint};
use super::{Moment, Painter, Subject, Target, centre_of};
use crate::art::{Shape, Sprite, UNCLAIMED_EGG};

/// The size of a frame, in tiles.
const PLAYER_SIZE: f32 = 1.5;
/// How much of that is added at each level.
const GROWTH: f32 = 0.04;
const EGG_SIZE: f32 = 0.95;
/// In tiles towards the eye.
const BADGE_LEAD: f32 = 0.5;
const CHEER_SECONDS: f32 = 1.3;
const BADGE_INK: [u8; 3] = [12, 12, 20];
/// Where the feet are in a frame.
const FEET: Vec2 = vec2(0.5, 120.0 / 128.0);
/// Smaller than this many points, a figure is a dot.
const LEAST_FIGURE: f32 = 13.0;
/// Within this many tiles of an edge, a player also shows at the opposite one.
const CROSSING: f32 = 0.4;
/// Of a player who is behind the torus, and shows through it.
const FAR_OPACITY: f32 = 0.55;
const FAR_SCALE: f32 = 0.8;

/// Far figures are drawn larger than life, as far as there is room for them all.
fn least_points(painter: &Painter, figures: usize) -> f32 {
    (painter.view.viewport.area() * 0.2 / figures.max(1) as f32).sqrt().clamp(4.0, 54.0)
}

/// So that figures do not move in step.
fn loop_seconds(moment: &Moment, id: u64) -> f32 {
    moment.loop_seconds + (id % 64) as f32 * 0.37
}

/// When the lines stop, gestures finish but nobody sits down or leaves a ritual. Winners with
/// nothing else to do jump for joy.
fn pose(moment: &Moment, player: &Player) -> Option<Pose> {
    let pose = moment.game.pose(player, moment.picture_time)?;
    if !matches!(pose.animation, Animation::Idle | Animation::Sit) {
        return Some(pose);
    }
    if moment.game.winner() == Some(&moment.game.team(player.team).name) {
        let progress = Progress::Once((loop_seconds(moment, player.id) / CHEER_SECONDS).fract());
        return Some(Pose { animation: Animation::RitualEnd, progress });
    }
    let at_last_line = moment.game.pose(player, moment.time)?;
    let lasting = matches!(at_last_line.animation, Animation::Ritual | Animation::Sit);
    Some(if lasting { at_last_line } else { Pose { animation: Animation::Idle, ..pose } })
}

pub fn eggs(painter: &mut Painter, moment: &Moment) {
    let game = moment.game;
    let least = least_points(painter, game.eggs().len() + game.players().len()) * 0.6;
    let pose = Pose { animation: Animation::Egg, progress: Progress::Looping { pace: 1.0 } };
    for (id, egg) in game.eggs().iter().filter(|(_, egg)| egg.shown_from <= moment.picture_time) {
        let map = centre_of(egg.place) + Vec2::from_angle((id % 1024) as f32 * GOLDEN_ANGLE) * 0.2;
        let Some((foot, _, scale)) = painter.spot(map, EGG_SIZE) else { continue };
        let (size, hue) = (EGG_SIZE.max(least / scale), egg.team.map(|team| game.team(team).hue()));
        if size * scale < LEAST_FIGURE {
            let paint = Paint::tint(hue.map_or(UNCLAIMED_EGG, hue::label_colour), 0.7);
            painter.billboard(Billboard::centred(
                painter.atlas.shape(Shape::Disc),
                foot,
                3.0 / scale,
                paint,
            ));
            continue;
        }
        painter.stamp(Shape::Glow, map, 0.55, Paint::tint([0; 3], 0.5));
        painter.billboard(Billboard {
            sprite: painter.atlas.frame(pose, loop_seconds(moment, *id), 1).0,
            foot,
            anchor: FEET,
            size: Vec2::splat(size),
            paint: hue.map_or(Paint::UNTEAMED, Paint::team),
        });
    }
}

pub fn players(painter: &mut Painter, moment: &Moment, crowds: &Crowds, targets: &mut Vec<Target>) {
    let game = moment.game;
    let least = least_points(painter, game.players().len());
    let colours: Vec<_> = game
        .teams()
        .iter()
        .map(|team| (Paint::team(team.hue()), hue::label_colour(team.hue())))
        .collect();
    let bodies = game.bodies().iter().map(|body| (body, crowds.stand_on(body.place), false));
    let living = game.players().zip(crowds.stands()).map(|(player, stand)| (player, stand, true));
    for (player, stand, alive) in bodies.chain(living) {
        if stand.opacity < 0.01 || (!alive && game.pose(player, moment.picture_time).is_none()) {
            continue;
        }
        let (paint, colour) = colours[usize::from(player.team)];
        let figure = Figure { player, stand, least, paint, colour, alive };
        let position = game.position(player, moment.picture_time);
        let (twin, share) = twin_across_edge(position, painter.surface.extent());
        let share = share * (1.0 - painter.surface.bend);
        if share > 0.0 {
            figure.draw(painter, moment, twin, 2.0 * share);
        }
        let target = figure.draw(painter, moment, position, 2.0 * (1.0 - share));
        painter.shows_through = false;
        targets.extend(target.filter(|_| alive && stand.opacity > 0.5));
    }
}

/// For a position near an edge: the same position just beyond the opposite edge, and how much of
/// the figure is there, which is a half on the edge itself.
fn twin_across_edge(position: Vec2, extent: Vec2) -> (Vec2, f32) {
    let gaps = position.min(extent - position);
    let axis = if gaps.x < gaps.y { Vec2::X } else { Vec2::Y };
    let twin = position + axis * extent * (extent / 2.0 - position).signum();
    (twin, (0.5 - 0.5 * gaps.min_element() / CROSSING).max(0.0))
}

struct Figure<'a> {
    player: &'a Player,
    stand: Stand,
    /// Its least size in points.
    least: f32,
    paint: Paint,
    colour: [u8; 3],
    alive: bool,
}

impl Figure<'_> {
    fn draw(
        &self,
        painter: &mut Painter,
        moment: &Moment,
        position: Vec2,
        opacity: f32,
    ) -> Option<Target> {
        let (game, player) = (moment.game, self.player);
        let mut map = position;
        if self.stand.offset != Vec2::ZERO {
            // Figures that are larger than life need more room.
            let (_, scale) = painter.view.project(painter.surface.point(position))?;
            let enlarged = (self.least / scale / PLAYER_SIZE).clamp(1.0, 1.4);
            let extra = self.stand.offset.clamp_length_max(0.7) * (enlarged - 1.0);
            map += (self.stand.offset + extra) / vec2(painter.surface.stretch(position), 1.0);
        }
        let is_far = painter.surface.hides(map, painter.view.eye);
        painter.shows_through = is_far;
        let (foot, _, scale) = painter.spot(map, PLAYER_SIZE * 1.5)?;
        let grown =
            (1.0 + GROWTH * f32::from(player.level - 1)) * if is_far { FAR_SCALE } else { 1.0 };
        let size = PLAYER_SIZE.max(self.least / scale) * self.stand.scale * grown;
        let opacity = opacity.min(if player.missing { 0.4 } else { 1.0 }) * self.stand.opacity;
        let opacity = opacity * if is_far { FAR_OPACITY } else { 1.0 };
        let is = |subject| self.alive && subject == Some(Subject::Player(player.id));
        let emblem = painter.atlas.emblem(game.team(player.team).colour);
        if size * scale < LEAST_FIGURE * self.stand.scale {
            let (size, paint) = ((size * 0.85).max(6.0 / scale), Paint::tint(self.colour, opacity));
            let area = painter.billboard(Billboard::centred(emblem, foot, size, paint));
            return Some(Target { player: player.id, area, is_far });
        }
        let pose = pose(moment, player)?;
        let opacity = match (pose.animation, pose.progress) {
            (Animation::Death, Progress::Once(share)) => opacity.min((1.0 - share) * 4.0),
            _ => opacity,
        };
        let heading = game.angle(player, moment.picture_time).direction();
        let ring = if is(moment.selected) || is(moment.hovered) { [255; 3] } else { self.colour };
        let has_ring = self.alive && scale > 8.0 && !is_far;
        if has_ring {
            painter.stamp(Shape::Glow, map, size * 0.7, Paint::tint([0, 6, 14], 0.75 * opacity));
            painter.mark(
                Shape::Pointer,
                map,
                size * 0.8,
                heading,
                Paint::tint(ring, 0.95 * opacity),
            );
        }
        let ahead = on_screen(painter, foot, map, heading);
        let mirror = if ahead.x < -1e-3 { -1.0 } else { 1.0 };
        let (sprite, layers) =
            painter.atlas.frame(pose, loop_seconds(moment, player.id), player.level);
        let paint = self.paint.faded(opacity);
        let body = Billboard { sprite, foot, anchor: FEET, size: vec2(size * mirror, size), paint };
        let area = painter.billboard(body);
        for &sprite in layers {
            painter.billboard(Billboard { sprite, ..body });
        }
        // A ring of chanters would be a thicket of arrows.
        if has_ring && (pose.animation != Animation::Ritual || is(moment.selected)) {
            arrow(painter, foot, ahead, size, Paint::tint(paler(ring, 2), opacity));
        }
        if self.alive && moment.settings.levels && self.stand.badged {
            let opacity = if is_far { opacity.sqrt() } else { opacity };
            self.badge(painter, emblem, body, opacity);
        }
        Some(Target { player: player.id, area, is_far })
    }

    /// On the side that the body has its back to, clear of the arrow.
    fn badge(&self, painter: &mut Painter, emblem: Sprite, body: Billboard, opacity: f32) {
        let Some((_, scale)) = painter.view.project(body.foot) else { return };
        let (level, tall) = (self.player.level, body.size.y * scale);
        // Level 1 goes without saying where space is short.
        let numbered = tall >= if level == 1 { 64.0 } else { 28.0 };
        let points = (tall * 0.14 + if numbered { 13.0 } else { 8.0 }).min(34.0);
        // Nearer than the stones on its own tile, which would hide it, but not than its mates.
        let lead = (BADGE_LEAD - self.stand.offset.length() * 1.5).max(0.01);
        let nearer = (lead / body.foot.distance(painter.view.eye)).min(0.5);
        let (foot, side) =
            (body.foot.lerp(painter.view.eye, nearer), points / scale * (1.0 - nearer));
        let aside = (0.35 + 0.17 * tall / points) * body.size.x.signum();
        let anchor = vec2(0.5 + aside, 0.4 + 0.06 * tall / points);
        // Paler than the team's colour, so that the shape shows where the hue does not.
        let paint = Paint::tint(paler(self.colour, 4), opacity);
        let badge = Billboard { anchor, ..Billboard::centred(emblem, foot, side, paint) };
        painter.billboard(badge);
        if numbered {
            let (sprite, paint) = (painter.atlas.digit(level), Paint::tint(BADGE_INK, opacity));
            painter.billboard(Billboard { sprite, paint, ..badge });
        }
    }
}

/// One part in `parts` of the way to white.
fn paler(colour: [u8; 3], parts: u8) -> [u8; 3] {
    colour.map(|channel| channel + (255 - channel) / parts)
}

/// The heading's arrow, on the ring of a figure `size` tiles tall. It is drawn after the body, which
/// would hide it whenever the player faces away, and it is not foreshortened.
fn arrow(painter: &mut Painter, foot: Vec3, ahead: Vec2, size: f32, paint: Paint) {
    const SIDE: f32 = 0.28;
    let along = ahead.normalize_or(Vec2::NEG_Y);
    let reach = ahead.length().clamp(0.5, 1.0) * 0.26;
    let arrow = Billboard::centred(painter.atlas.shape(Shape::Arrow), foot, size * SIDE, paint);
    // Or the ground would cut one that points at the camera.
    painter.shows_through = true;
    painter.turned_billboard(Billboard { anchor: vec2(0.5 - reach / SIDE, 0.5), ..arrow }, along);
    painter.shows_through = false;
}

/// Where a step ahead goes on the screen, with y down. It is shorter the more it is foreshortened.
fn on_screen(painter: &Painter, foot: Vec3, map: Vec2, heading: Vec2) -> Vec2 {
    let view = &painter.view;
    let step = (painter.surface.point(map + heading * 0.1) - foot).normalize_or_zero();
    let sight = foot - view.eye;
    let along =
        |axis: Vec3| step.dot(axis - view.forward * sight.dot(axis) / sight.dot(view.forward));
    vec2(along(view.right), -along(view.up))
}
