//! Colours and type.

use egui::{Color32, CornerRadius, FontFamily, FontId, Frame, Stroke, TextStyle, Theme, vec2};
use tilecast_core::hue;

pub const PANEL: Color32 = Color32::from_rgb(21, 22, 27);
pub const WELL: Color32 = Color32::from_rgb(36, 38, 46);
pub const LINE: Color32 = Color32::from_rgb(54, 57, 68);
pub const TEXT: Color32 = Color32::from_rgb(226, 229, 236);
pub const DIM: Color32 = Color32::from_rgb(156, 162, 178);
pub const ACCENT: Color32 = Color32::from_rgb(255, 208, 110);
pub const GOOD: Color32 = Color32::from_rgb(120, 226, 150);
pub const WARNING: Color32 = Color32::from_rgb(255, 170, 80);
pub const BAD: Color32 = Color32::from_rgb(255, 112, 102);
/// Of the words that say why.
pub const CAUSE: Color32 = Color32::from_rgb(255, 178, 168);

pub fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn team_colour(colour: u8) -> Color32 {
    rgb(hue::label_colour(hue::team_hue(colour.into())))
}

pub fn small() -> FontId {
    FontId::proportional(11.5)
}

pub fn body() -> FontId {
    FontId::proportional(13.5)
}

/// A box that floats over the scene.
pub fn card() -> Frame {
    Frame::NONE.fill(PANEL).stroke(Stroke::new(1.0, LINE)).corner_radius(8).inner_margin(10)
}

/// `font` comes before the built-in one, which supplies the letters that it lacks.
pub fn context(font: Option<Vec<u8>>) -> egui::Context {
    let context = egui::Context::default();
    let mut fonts = egui::FontDefinitions::default();
    if let Some(font) = font {
        fonts.font_data.insert("pack".into(), egui::FontData::from_owned(font).into());
        fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "pack".into());
    }
    context.set_fonts(fonts);
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.text_styles.extend([
            (TextStyle::Small, small()),
            (TextStyle::Body, body()),
            (TextStyle::Button, body()),
            (TextStyle::Heading, FontId::proportional(18.0)),
            (TextStyle::Monospace, FontId::monospace(11.5)),
        ]);
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.indent = 12.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.panel_fill) = (PANEL, PANEL);
        visuals.extreme_bg_color = Color32::from_rgb(12, 13, 16);
        visuals.weak_text_color = Some(DIM);
        visuals.window_stroke.color = LINE;
        visuals.selection.bg_fill = Color32::from_rgb(48, 76, 104);
        visuals.selection.stroke.color = Color32::WHITE;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = LINE;
        (widgets.inactive.weak_bg_fill, widgets.inactive.bg_fill) = (WELL, LINE);
        for state in [
            &mut widgets.noninteractive,
            &mut widgets.inactive,
            &mut widgets.hovered,
            &mut widgets.active,
        ] {
            state.fg_stroke.color = TEXT;
            state.corner_radius = CornerRadius::same(4);
        }
    });
    context
}
