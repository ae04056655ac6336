//! The opening and the ending, beside the title's picture, and the chapter cards, across the level.

use karakale_content::Page;
use karakale_render::{Rect, TextStyle};
use karakale_settings::Action;
use tilecast_core::vec2;

use super::title::shade_left;
use super::{Choice, Screens, WIDE};
use crate::theme::{ASH, BONE, Capitals, EMBER, FLAME, IRON, SOOT};
use crate::widgets::Ui;

/// A story is read, where a menu is only scanned.
const ENLARGED: f32 = 1.2;
/// In units.
const PAGE_WIDTH: f32 = 540.0;
const BAND_MARGIN: f32 = 26.0;
const TALLEST_TEXT: f32 = 330.0;

fn band(ui: &mut Ui, content: impl FnMut(&mut Ui) -> Option<Choice>) -> Option<Choice> {
    ui.theme.unit *= ENLARGED;
    let behind = |ui: &mut Ui, column: Rect| {
        let (theme, width) = (ui.theme, ui.canvas.screen().size().x);
        let height = column.size().y + 2.0 * BAND_MARGIN * theme.unit;
        let band = Rect::around(column.centre(), vec2(width, height));
        ui.canvas.fill(band, SOOT.faded(0.84));
        let halo = Rect::around(band.at(0.5, 0.0), theme.by(900.0, 300.0));
        let torch = FLAME.faded(0.2 * ui.torchlight());
        ui.canvas.within(band, |canvas| canvas.glow(halo, torch));
        for edge in [0.0, 1.0] {
            theme.gleam(ui.canvas, band.at(0.5, edge), width, EMBER.faded(0.7));
        }
    };
    ui.column((ui.theme.area.centre().x, WIDE), behind, content)
}

/// A click anywhere will do, since the button moves with the length of the text.
fn onward(ui: &mut Ui) -> Option<Choice> {
    ui.gap(12.0);
    (ui.button("Continue") || ui.input.clicked).then_some(Choice::NextPage)
}

/// One stone for each page, lit as far as this one.
fn page_marks(ui: &mut Ui, page: usize, count: usize) {
    let (rect, theme) = (ui.take(12.0), ui.theme);
    for index in (0..count).filter(|_| count > 1) {
        let across = (index as f32 - (count - 1) as f32 / 2.0) * 18.0;
        let color = if index <= page { EMBER } else { IRON };
        theme.gem(ui.canvas, rect.centre() + theme.by(across, 0.0), 4.0, color);
    }
}

impl Screens<'_> {
    pub(super) fn story(&self, ui: &mut Ui, pages: &[Page]) -> Option<Choice> {
        let Some(page) = pages.get(self.forms.page) else { return Some(Choice::SkipPages) };
        let middle = shade_left(ui, PAGE_WIDTH);
        ui.theme.unit *= ENLARGED;
        ui.column(
            (middle, PAGE_WIDTH / ENLARGED),
            |_, _| {},
            |ui| {
                ui.heading(Capitals(&page.title));
                ui.paragraph(&page.text, BONE, TALLEST_TEXT);
                ui.gap(16.0);
                page_marks(ui, self.forms.page, pages.len());
                let (chosen, keys) = (onward(ui), ui.input.keys);
                let skip = format_args!("{} skips", keys.name(Action::Back));
                ui.gap(6.0);
                ui.line(ui.theme.plain(12.0).colored(ASH.faded(0.7)), skip);
                chosen
            },
        )
    }

    pub(super) fn chapter_card(&self, ui: &mut Ui) -> Option<Choice> {
        let Some((chapter, _)) = self.chapter() else { return Some(Choice::SkipPages) };
        band(ui, |ui| {
            let numeral = TextStyle { spacing: 0.5, color: ASH, ..ui.theme.display(17.0) };
            ui.line(numeral, Capitals(&chapter.title));
            ui.heading_in(ui.theme.heading(48.0), Capitals(&chapter.name));
            ui.paragraph(&chapter.text, BONE, TALLEST_TEXT);
            onward(ui)
        })
    }
}
