//! A board of letters, for typing with a gamepad.

use karakale_render::{Align, Rect};
use karakale_settings::Action;
use tilecast_core::vec2;

use super::{Edit, MenuInput, Ui};
use crate::theme::{ASH, BONE, EMBER, IRON, Theme};

const COLUMNS: usize = 14;
const LETTERS: &[u8; 5 * COLUMNS] =
    b"ABCDEFGHIJKLM.NOPQRSTUVWXYZ:abcdefghijklm/nopqrstuvwxyz-0123456789_[] ";
const ROWS: usize = LETTERS.len() / COLUMNS;
/// In units.
const PITCH: f32 = 36.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct LetterBoard {
    row: usize,
    column: usize,
    /// In this frame.
    pub typed: Option<Edit>,
}

impl LetterBoard {
    /// Takes all of `input` for itself. `None` once it is put away.
    pub fn work(self, input: &mut MenuInput) -> Option<Self> {
        let round =
            |at: usize, step: i32, count: usize| (at as i32 + step).rem_euclid(count as i32);
        let row = round(self.row, input.step, ROWS) as usize;
        let column = round(self.column, input.adjust, COLUMNS) as usize;
        let letter = Edit::Letter(LETTERS[row * COLUMNS + column].into());
        let typed = input.accept.then_some(letter).or(input.clear.then_some(Edit::Backspace));
        let MenuInput { keys, seconds, back, .. } = *input;
        if keys.on_pad {
            *input = MenuInput { keys, seconds, ..MenuInput::default() };
        }
        (keys.on_pad && !back).then_some(Self { row, column, typed })
    }
}

impl Ui<'_> {
    pub(super) fn draw_letter_board(&mut self) {
        let Some(board) = self.focus.letters else { return };
        let (theme, keys) = (Theme::of(self.canvas), self.input.keys);
        let size = theme.by(COLUMNS as f32 * PITCH + 28.0, ROWS as f32 * PITCH + 56.0);
        let panel = theme.area.shrunk(12.0 * theme.unit).place(size, 0.5, 1.0);
        theme.panel(self.canvas, panel, 1.0);
        let style = theme.plain(18.0).aligned(Align::Centre);
        for (index, letter) in LETTERS.iter().enumerate() {
            let (row, column) = (index / COLUMNS, index % COLUMNS);
            let corner = panel.min + (vec2(column as f32, row as f32) * PITCH + 16.0) * theme.unit;
            let key = Rect::new(corner, theme.by(PITCH - 4.0, PITCH - 4.0));
            let chosen = (row, column) == (board.row, board.column);
            theme.socket(self.canvas, key, if chosen { EMBER } else { IRON.faded(0.6) });
            let letter = if *letter == b' ' { '␣' } else { char::from(*letter) };
            self.canvas.text(
                key.centre(),
                style.colored(if chosen { EMBER } else { BONE }),
                letter,
            );
        }
        let [accept, clear, back] =
            [Action::Accept, Action::Clear, Action::Back].map(|action| keys.name(action));
        self.canvas.text(
            panel.at(0.5, 1.0) - theme.by(0.0, 22.0),
            theme.plain(15.0).aligned(Align::Centre).colored(ASH),
            format_args!("{accept}: type     {clear}: erase     {back}: done"),
        );
    }
}
