//! A replay from end to end, with its levels, deaths and kills.

use karakale_render::{Canvas, Rect};
use karakale_replay::{MarkKind, Replay};
use tilecast_core::vec2;

use super::Showing;
use crate::theme::{ASH, BLOOD, BONE, EMBER, FLAME, Theme};

/// The tick at which each level or round begins.
pub(super) fn level_starts(replay: &Replay) -> impl Iterator<Item = u32> {
    let starts = replay.marks().iter().filter(|mark| matches!(mark.kind, MarkKind::Level(_)));
    starts.map(|mark| mark.tick)
}

/// The title of the level that is being played at `tick`.
pub(super) fn title_at(replay: &Replay, tick: u32) -> &str {
    let marks = replay.marks().iter().take_while(|mark| mark.tick <= tick);
    let level = marks.fold(None, |last, mark| match mark.kind {
        MarkKind::Level(level) => Some(level),
        _ => last,
    });
    match level {
        None => &replay.summary().about.level,
        Some(level) => replay.content().level_title(level),
    }
}

pub(super) fn tick_at(groove: Rect, x: f32, replay: &Replay) -> u32 {
    let share = ((x - groove.min.x) / groove.size().x).clamp(0.0, 1.0);
    (share * replay.ticks() as f32).round() as u32
}

pub(super) fn draw(canvas: &mut Canvas, theme: Theme, groove: Rect, showing: Showing, lit: bool) {
    let Showing { replay, tick, followed, .. } = showing;
    let share = |tick: u32| tick as f32 / replay.ticks() as f32;
    theme.gauge(canvas, groove, share(tick), if lit { EMBER } else { ASH }.towards(FLAME, 0.5));
    // Of each kind, so that a long replay draws one mark and not many in the same place.
    let mut drawn_to = [f32::MIN; 3];
    for mark in replay.marks() {
        let at = groove.at(share(mark.tick), 0.5).round();
        let mut has_room = |kind: usize| {
            let is_clear = at.x >= drawn_to[kind];
            if is_clear {
                drawn_to[kind] = at.x + 3.0 * theme.hair();
            }
            is_clear
        };
        match mark.kind {
            MarkKind::Level(_) if mark.tick > 1 && has_room(0) => {
                canvas.fill(Rect::around(at, vec2(2.0 * theme.hair(), 20.0 * theme.unit)), BONE);
            }
            MarkKind::Kill(player) if Some(player) == followed && has_room(1) => {
                let size = vec2(theme.hair(), 5.0 * theme.unit);
                canvas.fill(Rect::new(at - theme.by(0.0, 12.0), size), EMBER.faded(0.9));
            }
            MarkKind::Death(player) if Some(player) == followed && has_room(2) => {
                theme.gem(canvas, at + theme.by(0.0, 10.0), 4.0, BLOOD);
            }
            _ => {}
        }
    }
    let head = groove.at(share(tick), 0.5);
    if lit {
        canvas.glow(Rect::around(head, theme.by(48.0, 40.0)), FLAME.faded(0.6));
    }
    theme.gem(canvas, head, if lit { 9.0 } else { 7.0 }, if lit { EMBER } else { BONE });
}
