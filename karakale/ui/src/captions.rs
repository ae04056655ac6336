//! Sounds in writing, each with an arrow to where it comes from.

use std::fmt::{Display, Write};

use arrayvec::{ArrayString, ArrayVec};
use karakale_render::{Align, Canvas, Rect, View};
use karakale_sim::{TICK_SECONDS, right_of};
use tilecast_core::{Vec2, vec2};

use crate::hud::{MARGIN, PLATE};
use crate::theme::{ASH, BONE, EMBER, SOOT, Theme, fitted};

/// When there are more, a threat pushes out any older caption, and other sounds only their like.
const MAX_CAPTIONS: usize = 5;
/// Longer ones are cut.
const CAPTION_BYTES: usize = 96;
const SECONDS: f32 = 2.5;
const FADE_SECONDS: f32 = 0.4;
/// Like sounds from within this many cells of each other share a line.
const SAME_PLACE: f32 = 4.0;
/// A sound nearer than this has no direction.
const ALL_AROUND: f32 = 0.3;
/// In units.
const LINE_HEIGHT: f32 = 26.0;
const WIDEST: f32 = 300.0;

struct Caption {
    text: ArrayString<CAPTION_BYTES>,
    from: Vec2,
    is_threat: bool,
    seconds_left: f32,
}

#[derive(Default)]
pub struct Captions(ArrayVec<Caption, MAX_CAPTIONS>);

impl Captions {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn tick(&mut self) {
        self.0.retain(|caption| {
            caption.seconds_left -= TICK_SECONDS;
            caption.seconds_left > 0.0
        });
    }

    /// `from` is where on the map the sound seems to come from.
    pub fn post(&mut self, words: impl Display, from: Vec2, is_threat: bool) {
        let mut text = ArrayString::new();
        // What does not fit is left off.
        let _ = write!(text, "{words}");
        let caption = Caption { text, from, is_threat, seconds_left: SECONDS };
        let is_same = |it: &&mut Caption| it.text == text && it.from.distance(from) < SAME_PLACE;
        if let Some(same) = self.0.iter_mut().find(is_same) {
            *same = caption;
        } else if !self.0.is_full() {
            self.0.push(caption);
        } else if let Some(weakest) = (self.0.iter_mut().filter(|it| is_threat || !it.is_threat))
            .min_by_key(|it| (it.is_threat, (it.seconds_left / TICK_SECONDS) as u32))
        {
            *weakest = caption;
        }
    }

    /// Each one's words, and its direction on the screen: up is ahead.
    pub fn lines<'a>(&'a self, view: &'a View) -> impl Iterator<Item = (&'a str, Option<Vec2>)> {
        self.0.iter().map(|caption| {
            let (towards, ahead) = (caption.from - view.position, view.yaw.direction());
            let on_screen = vec2(towards.dot(right_of(ahead)), -towards.dot(ahead));
            (&*caption.text, (towards.length() > ALL_AROUND).then(|| on_screen.normalize()))
        })
    }

    /// Upwards from the weapon's plate.
    pub fn draw(&self, canvas: &mut Canvas, view: &View) {
        let theme = Theme::of(canvas);
        let mut corner = theme.area.max - theme.by(MARGIN, MARGIN + PLATE.y + 56.0);
        for (caption, (text, direction)) in self.0.iter().zip(self.lines(view)) {
            let shown = (caption.seconds_left / FADE_SECONDS).min(1.0);
            let style = theme.plain(16.0).aligned(Align::Right).colored(BONE.faded(shown));
            let style = fitted(canvas, style, WIDEST * theme.unit, text);
            let size =
                theme.by(44.0, LINE_HEIGHT - 2.0) + vec2(canvas.text_width(style, text), 0.0);
            let line = Rect::new(corner - size, size);
            canvas.fill(line, SOOT.faded(0.8 * shown));
            canvas.text(line.at(1.0, 0.5) - theme.by(34.0, 0.0), style, text);
            let middle = line.at(1.0, 0.5) - theme.by(16.0, 0.0);
            let color = if caption.is_threat { EMBER } else { ASH }.faded(shown);
            match direction {
                Some(direction) => {
                    let (along, width) = (direction * 8.0 * theme.unit, 2.2 * theme.unit);
                    for tail in [-along, along.perp() * 0.7, -along.perp() * 0.7] {
                        canvas.line(middle + along, middle + tail, width, color);
                    }
                }
                None => canvas.dot(middle, 4.0 * theme.unit, color),
            }
            corner.y -= LINE_HEIGHT * theme.unit;
        }
    }
}
