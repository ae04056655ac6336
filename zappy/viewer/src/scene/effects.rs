//! Rituals, and what flashes up when something happens.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use tilecast_core::hue;
use zappy_state::{Effect, EffectKind, seconds};

use super::ground::TILE_MARK;
use super::painter::{Billboard, Paint};
use super::particles::{self, Burst};
use super::{Label, LabelKind, Moment, Painter, Target, centre_of};
use crate::art::{Prop, Shape};

const RITUAL: [u8; 3] = [255, 208, 110];
const SUCCESS: [u8; 3] = [255, 244, 190];
const FAILURE: [u8; 3] = [255, 84, 72];
const DUST: [u8; 3] = [214, 208, 190];
const SMOKE: [u8; 3] = [70, 58, 70];
const SHELL: [u8; 3] = [255, 248, 236];
const RUNES: u32 = 24;
/// Only the newest effects in sight are drawn, since a fast game would bury itself in them.
const MAX_SHOWN: usize = 24;
const MAX_RINGS: usize = 4;
/// With fewer points to a tile, a ritual is only a light.
const LEAST_POINTS_FOR_DETAIL: f32 = 12.0;

/// In points. A ritual's labels leave room for one below them.
const BUBBLE_HEIGHT: f32 = 26.0;

/// So many points above the heads of a crowd on the tile at `at`.
fn overhead(at: egui::Pos2, scale: f32, points: f32) -> egui::Pos2 {
    at - egui::vec2(0.0, scale * 1.7 + points)
}

pub fn rituals(painter: &mut Painter, moment: &Moment, labels: &mut Vec<Label>) {
    for (ritual, progress) in moment.game.rituals(moment.time) {
        let centre = centre_of(ritual.place);
        let Some((foot, at, scale)) = painter.spot(centre, 2.5) else { continue };
        let pulse = 0.85 + 0.15 * (moment.loop_seconds * 5.0).sin();
        if scale < LEAST_POINTS_FOR_DETAIL {
            let (glow, size) = (painter.atlas.shape(Shape::Glow), (12.0 / scale).max(4.0));
            painter.billboard(Billboard::centred(
                glow,
                foot,
                size,
                Paint::light(RITUAL, 0.6 * pulse),
            ));
            continue;
        }
        // The higher the level, the grander the ritual.
        let width = 2.0 + 0.2 * f32::from(ritual.level);
        let turn = Vec2::from_angle(moment.loop_seconds * 0.5);
        painter.stamp(Shape::Glow, centre, width * 1.4, Paint::light(RITUAL, 0.3 * pulse));
        painter.stamp(Shape::Frame, centre, TILE_MARK, Paint::tint(RITUAL, 0.6));
        painter.mark(Shape::Sigil, centre, width, turn, Paint::tint(RITUAL, 0.9));
        let shaft = vec2(0.5, 1.5 + 0.6 * progress) * width;
        particles::beam(
            painter,
            centre,
            shaft,
            Paint::light(RITUAL, (0.55 + 0.4 * progress) * pulse),
        );
        for rune in 0..RUNES {
            let share = rune as f32 / RUNES as f32;
            let (size, opacity) = if share < progress { (0.17, 1.0) } else { (0.08, 0.45) };
            let place = centre + Vec2::from_angle((share - 0.25) * TAU) * width * 0.47;
            painter.stamp(Shape::Disc, place, size, Paint::tint(RITUAL, opacity));
        }
        particles::rising(painter, centre, width * 0.33, RITUAL, moment.loop_seconds * 0.5);
        let kind = LabelKind::Ritual { level: ritual.level + 1, progress };
        labels.push(Label { at: overhead(at, scale, BUBBLE_HEIGHT), opacity: 1.0, kind });
    }
}

/// How long an effect is seen, in seconds of watching, whatever the game's speed.
fn lifetime(kind: EffectKind) -> f32 {
    match kind {
        EffectKind::Broadcast { .. } => 2.4,
        EffectKind::RitualEnd { success: true, .. } => 1.8,
        // Long enough to read why.
        EffectKind::RitualEnd { success: false, .. } => 3.0,
        EffectKind::Death { .. } => 2.9,
        EffectKind::Birth { .. } => 0.9,
        EffectKind::Eject { .. } => 0.7,
    }
}

pub fn passing(
    painter: &mut Painter,
    moment: &Moment,
    targets: &[Target],
    labels: &mut Vec<Label>,
) {
    let (mut shown, mut rings) = (0, 0);
    for effect in moment.game.effects().iter().rev() {
        let age = seconds(moment.picture_time.saturating_sub(effect.time)) / moment.rate;
        let share = age / lifetime(effect.kind);
        if share >= 1.0 || shown == MAX_SHOWN {
            continue;
        }
        let Some((_, at, scale)) = painter.spot(centre_of(effect.place), 2.0) else { continue };
        let mut label =
            |at, kind| labels.push(Label { at, opacity: ((1.0 - share) * 5.0).min(1.0), kind });
        match effect.kind {
            EffectKind::Broadcast { player, team } => {
                if !moment.settings.broadcasts || rings == MAX_RINGS {
                    continue;
                }
                rings += 1;
                // The bubble goes with the speaker, or over the crowd that hides it.
                let speaker = targets.iter().find(|target| target.player == player);
                let at =
                    speaker.map_or(overhead(at, scale, 0.0), |speaker| speaker.area.center_top());
                label(at, LabelKind::Speech { line: effect.line, team });
            }
            EffectKind::RitualEnd { success, level } if scale >= LEAST_POINTS_FOR_DETAIL => {
                let at = overhead(at, scale, BUBBLE_HEIGHT + 18.0 * share);
                label(at, LabelKind::Outcome { success, level, line: effect.line });
            }
            _ => {}
        }
        shown += 1;
        draw(painter, moment, effect, share, scale);
    }
}

fn draw(painter: &mut Painter, moment: &Moment, effect: &Effect, share: f32, scale: f32) {
    let centre = centre_of(effect.place);
    let team_colour = |team| hue::label_colour(moment.game.team(team).hue());
    let mut ring = |colour, share: f32, tiles: f32| {
        if (0.0..1.0).contains(&share) {
            let size = tiles.max(tiles * 7.0 / scale) * (0.2 + 0.8 * (1.0 - (1.0 - share).powi(2)));
            painter.stamp(Shape::Ring, centre, size, Paint::tint(colour, 0.9 * (1.0 - share)));
        }
    };
    match effect.kind {
        EffectKind::Birth { team } => {
            ring(team_colour(team), share, 2.0);
            painter.stamp(Shape::Glow, centre, 2.0, Paint::light(SHELL, 0.5 - share));
            let shards =
                Burst { shape: Shape::Shard, colour: SHELL, size: 0.26, reach: 0.9, leap: 0.9 };
            shards.draw(painter, centre, share);
        }
        EffectKind::Broadcast { team, .. } => {
            ring(team_colour(team), share * 2.4, 3.4);
            ring(team_colour(team), share * 2.4 - 0.25, 2.4);
        }
        EffectKind::RitualEnd { success: true, .. } => {
            ring(SUCCESS, share * 1.6, 5.0);
            painter.stamp(Shape::Glow, centre, 4.0, Paint::light(RITUAL, 0.7 - share));
            let shaft = vec2(1.8 * (1.0 - share), 4.0 + 4.0 * share);
            particles::beam(painter, centre, shaft, Paint::light(SUCCESS, 1.0 - share));
            let stars =
                Burst { shape: Shape::Spark, colour: RITUAL, size: 0.6, reach: 2.0, leap: 1.8 };
            stars.draw(painter, centre, share);
        }
        EffectKind::RitualEnd { success: false, .. } => {
            ring(FAILURE, share * 1.6, 2.4);
            painter.stamp(Shape::Sigil, centre, 2.2 - share, Paint::tint(FAILURE, 1.0 - share));
            let smoke =
                Burst { shape: Shape::Puff, colour: SMOKE, size: 0.6, reach: 0.9, leap: 0.5 };
            smoke.draw(painter, centre, share);
        }
        EffectKind::Death { team } => grave(painter, centre, moment.game.team(team).hue(), share),
        EffectKind::Eject { heading } => {
            let along = vec2(heading.step().0 as f32, heading.step().1 as f32);
            let (travelled, paint) = (share.sqrt(), Paint::tint([255; 3], 1.6 * (1.0 - share)));
            painter.mark(Shape::Wave, centre + along * travelled, 1.4 + share, along, paint);
            for lead in [0.1, 0.4] {
                let place = centre + along * (lead + 0.8 * travelled);
                painter.mark(Shape::Chevron, place, 0.6, along, paint);
            }
            let dust =
                Burst { shape: Shape::Puff, colour: DUST, size: 0.34, reach: 0.6, leap: 0.15 };
            dust.draw(painter, centre + along * travelled, share);
        }
    }
}

/// A headstone rises behind the body in a puff of dust, stands a while, and sinks again.
fn grave(painter: &mut Painter, tile: Vec2, hue: f32, share: f32) {
    const RISES: f32 = 0.2;
    let height = ((share - RISES) * 12.0).min((1.0 - share) * 8.0).min(1.0);
    let Some((foot, ..)) = painter.spot(tile, 2.0).filter(|_| height > 0.0) else { return };
    let (sprite, paint) = (painter.atlas.prop(Prop::Grave), Paint::team(hue).faded(height * 2.0));
    painter.billboard(Billboard::prop(sprite, foot, vec2(1.0, height) * 1.3, paint));
    let dust = Burst { shape: Shape::Puff, colour: DUST, size: 0.3, reach: 0.6, leap: 0.1 };
    dust.draw(painter, tile, (share - RISES) * 4.0);
}
