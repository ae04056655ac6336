//! Chapter select: any level that has been reached, with the starting kit.

use karakale_content::{Chapter, Content, Id, Level};
use karakale_render::Align;
use karakale_save::Records;

use super::{Choice, Screens, back};
use crate::notice::clipped;
use crate::theme::{ASH, Clock, IRON};
use crate::widgets::Ui;

/// A longer chapter takes several pages.
const LEVELS_ON_A_PAGE: usize = 8;

fn pages(content: &Content) -> impl Iterator<Item = (&Chapter, &[Id<Level>])> {
    content.config.campaign.chapters.iter().flat_map(|chapter| {
        chapter.levels.chunks(LEVELS_ON_A_PAGE).map(move |levels| (chapter, levels))
    })
}

pub(super) fn has_any(content: &Content, records: &Records) -> bool {
    content.config.campaign.levels().any(|level| records.get(content.levels.name(level)).reached)
}

impl Screens<'_> {
    pub(super) fn chapters(&mut self, ui: &mut Ui) -> Option<Choice> {
        let (content, forms) = (self.world.content(), &mut *self.forms);
        let difficulties = &content.config.difficulties;
        ui.heading("CHAPTER SELECT");
        ui.choice("Chapter", &mut forms.page, 0..pages(content).count(), |page| {
            let name = pages(content).nth(page).map_or("", |(chapter, _)| &chapter.name);
            clipped::<272>(format_args!("{}. {name}", page + 1))
        });
        let difficulty = forms.difficulty.get_or_insert(self.world.scene().setup().difficulty);
        let choices = (0..difficulties.len()).map(Id::new);
        ui.choice("Difficulty", difficulty, choices, |id| &difficulties[id].label);
        ui.gap(10.0);
        ui.rule(IRON);

        let levels = pages(content).nth(forms.page).map_or(&[][..], |(_, levels)| levels);
        let mut chosen = None;
        for &id in levels {
            let is_first = content.config.campaign.levels().next() == Some(id);
            let (level, record) =
                (&content.levels[id], self.saves.records.get(content.levels.name(id)));
            let title = content.level_title(id);
            let pressed = match record.best_seconds {
                Some(seconds) => {
                    let (found, all) = (record.most_secrets, level.secrets.len());
                    let secrets = clipped::<40>(format_args!("Secrets {found} of {all}"));
                    let time = clipped::<24>(format_args!("Best {}", Clock(seconds)));
                    ui.entry(title, if all > 0 { &secrets } else { "" }, &time)
                }
                None if record.reached || is_first => ui.entry(title, "", "Not yet won"),
                None => {
                    locked(ui, title);
                    false
                }
            };
            chosen = pressed.then_some(Choice::StartAt(id, *difficulty)).or(chosen);
        }
        // Every page is as tall as the tallest, so that the arrows stay under the pointer.
        let tallest = pages(content).map(|(_, levels)| levels.len()).max().unwrap_or(0);
        ui.gap((tallest - levels.len()) as f32 * Ui::ROW_HEIGHT + 8.0);
        ui.line(ui.theme.plain(15.0).colored(ASH), "You begin with only the starting weapons.");
        let back = back(ui);
        chosen.or(back)
    }
}

fn locked(ui: &mut Ui, title: &str) {
    let (rect, theme) = (ui.take(Ui::ROW_HEIGHT), ui.theme);
    let (inset, dim) = (theme.by(18.0, 0.0), IRON.towards(ASH, 0.3));
    ui.canvas.text(rect.at(0.0, 0.5) + inset, theme.plain(19.0).colored(dim), title);
    let small = theme.plain(16.0).colored(dim).aligned(Align::Right);
    ui.canvas.text(rect.at(1.0, 0.5) - inset, small, "Not yet reached");
}
