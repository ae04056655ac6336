//! The state of the menus: which screens are open, the focus, the forms and any question.

mod stack;

use karakale_render::Canvas;
use karakale_ui::{Answer, Focus, Forms, MenuInput, Question, Screen};

pub(crate) use self::stack::ScreenStack;
use crate::Controls;
use crate::clock::since_1970;

/// A screen that the player did not ask for ignores them this long: they may still be firing.
const GUARD_SECONDS: f32 = 0.5;
/// The menus' clock starts again after this long, before it is too large to be smooth.
const CLOCK_SECONDS: f32 = 3600.0;

#[derive(Default)]
pub struct Menus {
    pub forms: Forms,
    /// Shown on the title screen, or as a notice if the game starts past that.
    pub warning: String,
    /// So that an author sees the level while they are in their editor.
    pub hides_pause_menu: bool,
    pub(crate) stack: ScreenStack,
    pub(crate) focus: Focus,
    /// When the top screen was opened, in seconds since 1970.
    pub(crate) opened_at: u64,
    /// Seconds, for what flickers and sways.
    pub(crate) clock: f32,
    /// Shown in place of the screen until it is answered.
    pub(crate) question: Option<Question>,
    /// Agreeing to the question gives up a game that could not be saved.
    pub(crate) gives_up_game: bool,
    /// How much longer the top screen ignores input.
    guard_seconds: f32,
}

impl Menus {
    /// `None` during play.
    pub(crate) fn screen(&self) -> Option<Screen> {
        self.stack.top()
    }

    /// Whether the screen is one from before the first level or after the last.
    pub(crate) fn is_telling_story(&self) -> bool {
        matches!(self.screen(), Some(Screen::Opening | Screen::Ending | Screen::Victory))
    }

    /// The focus goes to the row that the top screen was left on, or else to `first_row`.
    pub(crate) fn show(&mut self, stack: ScreenStack, first_row: usize) {
        self.focus = Focus::on(stack.row().unwrap_or(first_row));
        self.stack = stack;
        self.guard_seconds = 0.0;
        self.question = None;
        self.forms.page = 0;
        self.opened_at = since_1970().as_secs();
    }

    /// Ignores input for a moment. Call after showing a screen that the player did not ask for.
    pub(crate) fn guard(&mut self) {
        self.guard_seconds = GUARD_SECONDS;
    }

    pub(crate) fn age(&mut self, seconds: f32) {
        self.guard_seconds -= seconds;
        self.clock = (self.clock + seconds) % CLOCK_SECONDS;
        if let Some(question) = &mut self.question {
            question.age(seconds);
        }
    }

    /// What the top screen gets of the frame's input.
    pub(crate) fn input<'a>(&self, controls: &'a Controls) -> MenuInput<'a> {
        let idle = MenuInput { keys: controls.keys(), ..MenuInput::default() };
        let input = if self.guard_seconds > 0.0 { idle } else { controls.menu() };
        MenuInput { seconds: self.clock, ..input }
    }

    pub(crate) fn draw_question(
        &mut self,
        canvas: &mut Canvas,
        controls: &Controls,
    ) -> Option<Answer> {
        self.question.as_mut()?.show(canvas, MenuInput { seconds: self.clock, ..controls.menu() })
    }
}
