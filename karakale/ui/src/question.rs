//! The dialog that asks before something is discarded.

use std::fmt::Display;

use arrayvec::ArrayString;
use karakale_render::{Canvas, Rgba};

use crate::theme::{BONE, Capitals, SOOT};
use crate::{Choice, Focus, MenuInput, Ui, clipped};

/// A click counts only this long after the one before it. That is longer than any system's usual
/// double click, so no run of quick clicks can agree.
const CLICK_GAP_SECONDS: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Agree,
    Cancel,
}

/// It opens with the focus on "Cancel", so a key that is pressed twice cannot agree either.
pub struct Question {
    title: ArrayString<64>,
    /// What would be lost.
    consequence: ArrayString<1024>,
    /// The label of the button that agrees.
    verb: &'static str,
    /// What is done if the player agrees.
    pub choice: Choice,
    focus: Focus,
    seconds_since_click: f32,
}

impl Question {
    pub fn new(
        title: impl Display,
        consequence: impl Display,
        verb: &'static str,
        choice: Choice,
    ) -> Self {
        Self {
            title: clipped(title),
            consequence: clipped(consequence),
            verb,
            choice,
            focus: Focus::default(),
            seconds_since_click: 0.0,
        }
    }

    #[must_use]
    pub fn leading_to(self, choice: Choice) -> Self {
        Self { choice, ..self }
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn age(&mut self, seconds: f32) {
        self.seconds_since_click += seconds;
    }

    /// Returns whether a click that comes now counts.
    pub fn take_click(&mut self) -> bool {
        std::mem::take(&mut self.seconds_since_click) >= CLICK_GAP_SECONDS
    }

    pub fn show(&mut self, canvas: &mut Canvas, mut input: MenuInput) -> Option<Answer> {
        input.clicked = input.clicked && self.take_click();
        canvas.fill(canvas.screen(), SOOT.faded(0.6));
        canvas.vignette(Rgba::BLACK.faded(0.7));
        let pressed = Ui::new(canvas, &mut self.focus, input).tablet(480.0, |ui| {
            ui.heading_in(ui.theme.heading(28.0), Capitals(&self.title));
            ui.paragraph(&self.consequence, BONE, 130.0);
            ui.gap(18.0);
            let cancel = ui.button("Cancel").then_some(Answer::Cancel);
            ui.button(self.verb).then_some(Answer::Agree).or(cancel)
        });
        pressed.or(input.back.then_some(Answer::Cancel))
    }
}
