//! Rituals, and what flashes up when something happens.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use tilecast_core::hue;
use zappy_state::{Effect, EffectKind, seconds};

use super::crowd::GOLDEN_ANGLE;
use super::ground::TILE_MARK;
use super::painter::{Billboard, Paint};
use super::{Label, LabelKind, Moment, Painter, Target, centre_of};
use crate::art::Shape;

const RITUAL: [u8; 3] = [255, 208, 110];
const SUCCESS: [u8; 3] = [150, 255, 170];
const FAILURE: [u8; 3] = [255, 84, 72];
const RUNES: u32 = 24;
/// Only the newest effects in sight are drawn, since a fast game would bury itself in them.
const MAX_SHOWN: usize = 24;
const MAX_RINGS: usize = 4;
/// With fewer points to a tile, a ritual is only a light.
const LEAST_POINTS_FOR_DETAIL: f32 = 12.0;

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
        painter.stamp(Shape::Glow, centre, 2.3, Paint::light(RITUAL, 0.42 * pulse));
        painter.stamp(Shape::Frame, centre, TILE_MARK, Paint::tint(RITUAL, 0.9));
        for rune in 0..RUNES {
            let share = rune as f32 / RUNES as f32;
            let (size, opacity) = if share < progress { (0.15, 1.0) } else { (0.08, 0.45) };
            let place = centre + Vec2::from_angle((share - 0.25) * TAU) * 0.82;
            painter.stamp(Shape::Disc, place, size, Paint::tint(RITUAL, opacity));
        }
        sparks(painter, centre, RITUAL, |spark| (moment.loop_seconds * 0.6 + spark).fract());
        let kind = LabelKind::Ritual { level: ritual.level + 1, progress };
        labels.push(Label { at: at - egui::vec2(0.0, scale * 1.25 + 6.0), opacity: 1.0, kind });
    }
}

/// Lights that rise from a tile. `height` gives each one's, from 0 to 1, from its share of them.
fn sparks(painter: &mut Painter, centre: Vec2, colour: [u8; 3], height: impl Fn(f32) -> f32) {
    const SPARKS: u32 = 10;
    for spark in 0..SPARKS {
        let height = height(spark as f32 / SPARKS as f32);
        let round = Vec2::from_angle(spark as f32 * GOLDEN_ANGLE + height * 2.0);
        let (ground, up) = painter.surface.locate(centre + round * 0.48);
        let paint = Paint::light(colour, (height * 6.0).min((1.0 - height) * 2.0));
        let sprite = painter.atlas.shape(Shape::Glow);
        painter.billboard(Billboard::centred(sprite, ground + up * height * 1.7, 0.17, paint));
    }
}

/// How long an effect is seen, in seconds of watching, whatever the game's speed.
fn lifetime(kind: EffectKind) -> f32 {
    match kind {
        EffectKind::Broadcast { .. } => 2.4,
        EffectKind::RitualEnd { .. } => 1.8,
        EffectKind::Death { .. } => 1.2,
        EffectKind::Birth { .. } => 0.7,
        EffectKind::Eject { .. } => 0.5,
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
                // The bubble goes with the speaker.
                let speaker = targets.iter().find(|target| target.player == player);
                let at = speaker.map_or(at, |speaker| speaker.area.center_top());
                label(at, LabelKind::Speech { line: effect.line, team });
            }
            EffectKind::RitualEnd { success, level } if scale >= LEAST_POINTS_FOR_DETAIL => {
                let at = at - egui::vec2(0.0, scale * 1.25 + 6.0 + 18.0 * share);
                label(at, LabelKind::Outcome { success, level });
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
        EffectKind::Birth { team } => ring(team_colour(team), share, 1.7),
        EffectKind::Broadcast { team, .. } => {
            ring(team_colour(team), share * 2.4, 4.2);
            ring(team_colour(team), share * 2.4 - 0.25, 3.0);
        }
        EffectKind::RitualEnd { success, .. } => {
            let colour = if success { SUCCESS } else { FAILURE };
            ring(colour, share * 1.6, if success { 4.0 } else { 2.0 });
            painter.stamp(
                Shape::Square,
                centre,
                TILE_MARK,
                Paint::tint(colour, 0.7 * (1.0 - share)),
            );
            if success {
                sparks(painter, centre, colour, |spark| (share * (1.0 + spark)).min(1.0));
            }
        }
        EffectKind::Death { team } => {
            let (ground, up) = painter.surface.locate(centre);
            let paint = Paint::light(team_colour(team), (share * 4.0).min(1.0 - share));
            let wisp = Billboard::centred(
                painter.atlas.shape(Shape::Glow),
                ground + up * (0.3 + 1.4 * share),
                0.5,
                paint,
            );
            painter.billboard(Billboard { size: vec2(0.35, 0.6), ..wisp });
        }
        EffectKind::Eject { heading } => {
            let along = vec2(heading.step().0 as f32, heading.step().1 as f32);
            for lead in [0.3, 0.55] {
                let (place, paint) =
                    (centre + along * (lead + 0.6 * share), Paint::tint([255; 3], 1.0 - share));
                painter.mark(Shape::Chevron, place, 0.55, along, paint);
            }
        }
    }
}
