//! The first screen. Its name and menu keep to the left, and leave the rest to the picture.

use karakale_render::{Align, Rect, Rgba, TextStyle};
use tilecast_core::{Random, vec2};

use super::saves::Ago;
use super::{Choice, Screen, Screens, chapters, offer};
use crate::theme::{ASH, Capitals, EMBER, FLAME, SOOT, forged};
use crate::widgets::Ui;

/// In units.
const WIDTH: f32 = 440.0;
const LEFT_MARGIN: f32 = 50.0;
const SPARKS: u64 = 36;

impl Screens<'_> {
    pub(super) fn title(&self, ui: &mut Ui) -> Option<Choice> {
        let (theme, middle) = (ui.theme, shade_left(ui, WIDTH));
        let version = theme.plain(13.0).colored(ASH.faded(0.6)).aligned(Align::Right);
        ui.canvas.text(theme.area.max - theme.by(16.0, 16.0), version, env!("CARGO_PKG_VERSION"));
        ui.column(
            (middle, WIDTH),
            |_, _| {},
            |ui| {
                name(ui);
                if !self.saves.home.is_empty() {
                    ui.line(ui.theme.caption(), Capitals(self.saves.home));
                }
                ui.paragraph(self.warning, EMBER, 80.0);
                ui.gap(10.0);
                self.title_menu(ui)
            },
        )
    }

    fn title_menu(&self, ui: &mut Ui) -> Option<Choice> {
        let open = |screen| Some(Choice::Open(screen));
        let newest = self.saves.index.newest();
        let mut chosen = offer(ui, "Continue", newest.map(|_| Choice::Continue));
        if let Some((_, save)) = newest {
            let age = Ago(self.now.saturating_sub(save.saved_at));
            let place = format_args!("{}  ·  {}  ·  {age}", save.level, save.difficulty);
            ui.line(ui.theme.plain(14.0).colored(ASH), place);
            ui.gap(6.0);
        }
        let has_chapters = chapters::has_any(self.world.content(), self.saves.records);
        for (label, choice) in [
            ("New game", open(Screen::Difficulty)),
            ("Chapter select", open(Screen::Chapters).filter(|_| has_chapters)),
            ("Load game", open(Screen::Load)),
            ("Multiplayer", open(Screen::Multiplayer)),
            ("Replays", open(Screen::Replays)),
            ("Settings", open(Screen::Settings)),
            ("Controls", open(Screen::Controls)),
        ] {
            chosen = offer(ui, label, choice).or(chosen);
        }
        // A page cannot close its tab.
        let quits = cfg!(not(target_arch = "wasm32")) && ui.button("Quit");
        quits.then_some(Choice::Quit).or(chosen)
    }
}

/// Darkens the picture under a column of `width` at the left, and gives that column's middle.
pub(super) fn shade_left(ui: &mut Ui, width: f32) -> f32 {
    let (theme, screen) = (ui.theme, ui.canvas.screen());
    let middle = theme.area.min.x + (LEFT_MARGIN + width / 2.0) * theme.unit;
    let solid = middle + (width - WIDTH) * 2.0 * theme.unit;
    let (dark, shade) = (Rect { max: vec2(solid, screen.max.y), ..screen }, SOOT.faded(0.82));
    ui.canvas.fade(dark, SOOT.faded(0.92), shade);
    let dusk = Rect::new(dark.at(1.0, 0.0), vec2(WIDTH * theme.unit, screen.max.y));
    ui.canvas.fade(dusk, shade, SOOT.faded(0.0));
    sparks(ui);
    middle
}

fn name(ui: &mut Ui) {
    let (rect, theme) = (ui.take(96.0), ui.theme);
    let halo = Rect::around(rect.centre(), theme.by(WIDTH * 1.5, 300.0));
    ui.canvas.glow(halo, FLAME.faded(0.3 * ui.torchlight()));
    let style = TextStyle { spacing: 0.04, ..theme.heading(74.0) };
    forged(ui.canvas, rect.centre(), style.colored(EMBER.towards(FLAME, 0.6)), "KARAKALE");
    ui.rule(EMBER);
    ui.line(TextStyle { spacing: 0.55, color: ASH, ..theme.display(17.0) }, "THE BLACK CASTLE");
    ui.gap(20.0);
}

/// Each rises from below the screen at its own pace, sways, cools, and starts again.
fn sparks(ui: &mut Ui) {
    let (screen, unit) = (ui.canvas.screen(), ui.theme.unit);
    for mut random in (0..SPARKS).map(Random::new) {
        let risen = (ui.input.seconds * random.between(0.03, 0.09) + random.unit()).fract();
        let sway = (risen * random.between(5.0, 14.0)).sin() * 0.015 + risen * 0.08;
        let at = screen.at(random.unit().powi(2) + sway, 1.0 - risen * random.between(0.5, 1.0));
        let (radius, heat) = (random.between(0.9, 2.0) * unit, 1.0 - risen);
        ui.canvas.glow(Rect::around(at, vec2(12.0, 12.0) * radius), FLAME.faded(0.4 * heat));
        ui.canvas.dot(at, radius, FLAME.towards(Rgba::hex(0xffe0a0), heat).faded(heat * 1.4));
    }
}
