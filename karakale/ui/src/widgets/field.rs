//! A line of text to type in.

use std::ops::Range;

use arrayvec::ArrayString;
use karakale_render::{Canvas, Rect, TextStyle};
use tilecast_core::vec2;

use super::{MenuInput, Ui};
use crate::theme::{ASH, EMBER, FLAME, IRON, Theme};

const BLINK_SECONDS: f32 = 1.0;

/// One keystroke. A paste is its letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Letter(char),
    Backspace,
    BackspaceWord,
    Delete,
    Left,
    Right,
    Home,
    End,
    SelectAll,
}

/// The byte that the caret stands before. Until it is placed the whole text is selected, so that
/// what is typed or pasted replaces it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Caret(Option<usize>);

impl Caret {
    pub fn is_placed(self) -> bool {
        self.0.is_some()
    }

    /// The text may have been changed by others since the last edit.
    fn selection(self, text: &str) -> Range<usize> {
        self.0.map(|at| text.floor_char_boundary(at)).map_or(0..text.len(), |at| at..at)
    }

    /// Letters past `limit`, and those that do not show, are not taken.
    pub fn edit<const BYTES: usize>(
        &mut self,
        text: &mut ArrayString<BYTES>,
        limit: usize,
        edit: Edit,
    ) {
        let Range { start, end } = self.selection(text);
        let (before, after) = match start == end {
            true => (
                text.floor_char_boundary(start.saturating_sub(1)),
                text.ceil_char_boundary(end + 1),
            ),
            false => (start, end),
        };
        let word = text[..start].trim_end().rfind(' ').map_or(0, |space| space + 1);
        let (replaced, letter) = match edit {
            Edit::Letter(letter) if karakale_net::is_plain(letter) => (start..end, Some(letter)),
            Edit::Letter(_) => return,
            Edit::Backspace => (before..end, None),
            Edit::BackspaceWord => (word..end, None),
            Edit::Delete => (start..after, None),
            Edit::Left => (before..before, None),
            Edit::Right => (after..after, None),
            Edit::Home => (0..0, None),
            Edit::End => (text.len()..text.len(), None),
            Edit::SelectAll => return *self = Self(None),
        };
        let (head, tail) = (&text[..replaced.start], &text[replaced.end..]);
        let mut edited = ArrayString::<BYTES>::new();
        let mut letters = head.chars().chain(letter).chain(tail.chars());
        if letters.clone().count() <= limit && letters.all(|it| edited.try_push(it).is_ok()) {
            (self.0, *text) = (Some(edited.len() - tail.len()), edited);
        }
    }

    /// Draws `text` in `rect`, slid along so that the caret shows, and places the caret at a click.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        (theme, style): (Theme, TextStyle),
        rect: Rect,
        text: &str,
        input: &MenuInput,
    ) {
        let to_caret = canvas.text_width(style, &text[..self.selection(text).end]);
        let start =
            rect.at(0.0, 0.5) - vec2((to_caret + 3.0 * theme.unit - rect.size().x).max(0.0), 0.0);
        if input.clicked && rect.contains(input.pointer) {
            let places = text.char_indices().map(|(at, _)| at).chain([text.len()]);
            let distance = |at: &usize| {
                (start.x + canvas.text_width(style, &text[..*at]) - input.pointer.x).abs() as u32
            };
            self.0 = places.min_by_key(distance);
        }
        canvas.within(rect, |canvas| {
            let mark = |from: f32, width: f32| {
                Rect::new(start + vec2(from, -style.size * 0.6), vec2(width, style.size * 1.2))
            };
            if !self.selection(text).is_empty() {
                canvas.fill(mark(0.0, to_caret), FLAME.faded(0.45));
            } else if input.seconds % BLINK_SECONDS < BLINK_SECONDS * 0.65
                || !input.edits.is_empty()
            {
                canvas.fill(mark(to_caret, 2.0 * theme.hair()), EMBER);
            }
            canvas.text(start, style, text);
        });
    }
}

impl Ui<'_> {
    /// Takes at most `limit` letters, and shows `example` while it is empty. Returns whether Enter
    /// was pressed in it. A gamepad's button brings up a board of letters.
    pub(crate) fn field<const BYTES: usize>(
        &mut self,
        label: &str,
        text: &mut ArrayString<BYTES>,
        limit: usize,
        example: &str,
    ) -> bool {
        let ((row, mut room), theme) = (self.labelled(label), self.theme);
        // Its label is short, and an address is long.
        room.min.x -= room.size().x * 0.25;
        theme.socket(self.canvas, room, if row.focused { EMBER } else { IRON });
        let inner = Rect::around(room.centre(), room.size() - theme.by(16.0, 0.0));
        let style = theme.plain(17.0);
        if row.focused {
            self.focus.typing = true;
            let by_pad = self.focus.letters.and_then(|board| board.typed);
            for edit in std::mem::take(&mut self.input.edits).iter().copied().chain(by_pad) {
                self.focus.caret.edit(text, limit, edit);
            }
            self.focus.caret.draw(self.canvas, (theme, style), inner, text, &self.input);
        }
        self.canvas.within(inner, |canvas| {
            if text.is_empty() {
                canvas.text(
                    inner.at(0.0, 0.5) + theme.by(4.0, 0.0),
                    style.colored(ASH.faded(0.55)),
                    example,
                );
            } else if !row.focused {
                canvas.text(inner.at(0.0, 0.5), style, &text);
            }
        });
        if row.accepted && self.input.keys.on_pad {
            self.focus.letters = Some(Default::default());
        }
        row.accepted && !self.input.keys.on_pad
    }

    /// Hands the focus on to the next row.
    pub(crate) fn focus_next(&mut self) {
        self.focus.move_to(self.focus.row + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::Edit::*;
    use super::*;
    use crate::Focus;

    fn edited(text: &str, edits: &[Edit]) -> String {
        let (mut text, mut caret) = (ArrayString::<16>::from(text).unwrap(), Caret::default());
        edits.iter().for_each(|edit| caret.edit(&mut text, 8, *edit));
        text.to_string()
    }

    #[test]
    fn typing_replaces_the_old_text_until_the_caret_is_placed() {
        assert_eq!(edited("old", &[Letter('n'), Letter('u')]), "nu");
        assert_eq!(edited("old", &[Right, Letter('s'), Home, Letter('b')]), "bolds");
        assert_eq!(edited("old", &[End, SelectAll, Delete]), "");
    }

    #[test]
    fn edits_go_by_letters_and_words_and_stop_at_the_ends() {
        assert_eq!(edited("ağж", &[End, Left, Backspace, Letter('é'), Delete, Delete]), "aé");
        assert_eq!(edited("ab", &[Left, Left, Backspace, End, Right, Letter('c')]), "abc");
        assert_eq!(edited("go now ", &[End, BackspaceWord]), "go ");
    }

    #[test]
    fn what_does_not_fit_or_show_is_left_out() {
        assert_eq!(edited("1234567", &[Home, Letter('a'), Letter('b')]), "a1234567");
        assert_eq!(edited("", &[Letter('€'); 7]), "€€€€€");
        assert_eq!(edited("a", &[Letter('\n'), Letter('\u{202e}')]), "a");
    }

    #[test]
    fn a_click_places_the_caret() {
        let (mut canvas, mut focus) = (Canvas::new(), Focus::default());
        let mut text = ArrayString::<16>::from("WWWW").unwrap();
        let click = MenuInput { pointer: vec2(380.0, 20.0), clicked: true, ..MenuInput::default() };
        for input in [click, MenuInput { edits: &[Letter('-')], ..MenuInput::default() }] {
            canvas.begin([960, 720]);
            Ui::new(&mut canvas, &mut focus, input).field("Name", &mut text, 8, "");
        }
        assert_eq!((&*text, focus.is_typing()), ("WW-WW", true));
    }
}
