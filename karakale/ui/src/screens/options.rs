//! The settings, and the controls.

use std::fmt;

use karakale_settings::{Action, Crosshair, CrosshairColor, ENTRIES, Settings};

use super::{Choice, Screens, buttons};
use crate::widgets::{Ui, Unit};

/// Each one's name, what lays it out, and what puts it back as it first was.
type Page = (&'static str, fn(&mut Ui, &mut Settings), fn(&mut Settings, Settings));

/// Resets the fields named.
macro_rules! reset {
    ($($field:ident),+) => { |settings, usual| { $(settings.$field = usual.$field;)+ } };
}

const PAGES: [Page; 6] = [
    ("Aim", aim, reset!(sensitivity, invert_look, field_of_view, always_run)),
    ("Gamepad", gamepad, reset!(pad_sensitivity, pad_invert_look, left_dead_zone, right_dead_zone)),
    ("Picture", picture, reset!(brightness, render_scale, frame_cap)),
    ("Sound", sound, reset!(volume, music_volume, effects_volume, captions)),
    (
        "HUD",
        hud,
        reset!(
            hud_scale,
            crosshair,
            crosshair_color,
            crosshair_scale,
            show_frame_rate,
            show_net_graph
        ),
    ),
    ("Comfort", comfort, reset!(flashes, shake, bob, gore)),
];
/// Of the longest page.
const SETTINGS_ROWS: f32 = 7.5;
const FRAME_CAPS: [u32; 10] = [0, 30, 60, 90, 120, 144, 165, 240, 360, 1000];
/// Each one's name, and the action that it begins with.
const CONTROLS_PAGES: [(&str, Action); 6] = [
    ("Move", Action::Forward),
    ("Fight", Action::Fire),
    ("Look", Action::TurnLeft),
    ("Weapons", Action::Weapon(0)),
    ("9 to 16", Action::Weapon(8)),
    ("Game", Action::Chat),
];
/// Of the longest page.
const ACTIONS_ON_A_PAGE: usize = 8;

/// Gives the defaults to what one page of the settings shows.
pub fn reset_settings_page(settings: &mut Settings, page: usize) {
    let (.., reset) = PAGES[page];
    reset(settings, Settings::default());
}

impl Screens<'_> {
    pub(super) fn settings(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.heading("SETTINGS");
        let page = ui.tabs(&PAGES.map(|(name, ..)| name));
        let (_, lay_out, _) = PAGES[page];
        ui.at_least(SETTINGS_ROWS * Ui::ROW_HEIGHT, |ui| lay_out(ui, self.settings));
        ui.show_hint();
        ui.gap(4.0);
        buttons(ui, &[("Reset this page", Choice::ResetSettings(page)), ("Back", Choice::Back)])
    }

    pub(super) fn controls(&mut self, ui: &mut Ui) -> Option<Choice> {
        let (bindings, mut focused) = (&mut self.settings.bindings, None);
        ui.heading("CONTROLS");
        let page = ui.tabs(&CONTROLS_PAGES.map(|(name, _)| name));
        let begins =
            |page, action| CONTROLS_PAGES.get(page).is_some_and(|it: &(_, _)| it.1 == action);
        let from_first = ENTRIES.iter().skip_while(|entry| !begins(page, entry.action));
        ui.binder_heading();
        ui.at_least(ACTIONS_ON_A_PAGE as f32 * Ui::ROW_HEIGHT, |ui| {
            for entry in from_first.take_while(|entry| !begins(page + 1, entry.action)) {
                if ui.binder_row(entry.label, entry.action, bindings) {
                    focused = Some(entry.action);
                }
            }
        });
        ui.binder_advice(focused, bindings);
        ui.gap(4.0);
        buttons(ui, &[("Reset all controls", Choice::ResetControls), ("Back", Choice::Back)])
    }
}

fn share(ui: &mut Ui, label: &str, value: &mut f32, hint: &'static str) {
    ui.slider(label, value, Settings::SHARE, 0.05, Unit::Percent);
    ui.hint(hint);
}

fn aim(ui: &mut Ui, settings: &mut Settings) {
    let Settings { sensitivity, invert_look, field_of_view, always_run, .. } = settings;
    ui.slider("Mouse sensitivity", sensitivity, Settings::SENSITIVITY, 0.05, Unit::Plain);
    ui.hint("How far a move of the mouse turns you.");
    ui.toggle("Invert mouse look", invert_look);
    ui.hint("Push the mouse forward to look down.");
    ui.slider("Field of view", field_of_view, Settings::FIELD_OF_VIEW, 1.0, Unit::Degrees);
    ui.hint("Across a 4:3 picture. A wider window shows more at the sides.");
    ui.toggle("Always run", always_run);
    ui.hint("The run key then makes you walk.");
    ui.fan(*field_of_view);
}

fn gamepad(ui: &mut Ui, settings: &mut Settings) {
    let Settings { pad_sensitivity, pad_invert_look, left_dead_zone, right_dead_zone, .. } =
        settings;
    ui.slider("Stick sensitivity", pad_sensitivity, Settings::SENSITIVITY, 0.05, Unit::Plain);
    ui.hint("How fast a full push turns you. A small push aims finely.");
    ui.toggle("Invert stick look", pad_invert_look);
    ui.hint("Push the stick forward to look down.");
    for (label, zone) in [("Left dead zone", left_dead_zone), ("Right dead zone", right_dead_zone)]
    {
        ui.slider(label, zone, Settings::DEAD_ZONE, 0.01, Unit::Percent);
        ui.hint("Raise it if you drift while the stick is at rest.");
    }
    ui.gap(8.0);
    ui.sticks([settings.left_dead_zone, settings.right_dead_zone]);
}

fn picture(ui: &mut Ui, settings: &mut Settings) {
    let Settings { brightness, render_scale, frame_cap, .. } = settings;
    ui.slider("Brightness", brightness, Settings::BRIGHTNESS, 0.05, Unit::Percent);
    ui.hint("The second grey from the left should just show.");
    ui.greys(*brightness);
    ui.toggle("Fullscreen", &mut settings.fullscreen);
    ui.hint("Fills the monitor that the window is on.");
    ui.slider("Render scale", render_scale, Settings::RENDER_SCALE, 0.25, Unit::Percent);
    ui.hint("Lower is faster. Text stays sharp.");
    // A cap that was written in the file stays among the choices.
    let own = Some(*frame_cap).filter(|cap| !FRAME_CAPS.contains(cap));
    ui.choice("Frame cap", frame_cap, FRAME_CAPS.into_iter().chain(own), |cap| {
        fmt::from_fn(move |f| match cap {
            0 => f.write_str("As the monitor"),
            _ => write!(f, "{cap} a second"),
        })
    });
    ui.hint("Fewer frames save power. The game keeps its pace.");
}

fn hud(ui: &mut Ui, settings: &mut Settings) {
    let Settings { hud_scale, crosshair, crosshair_color, crosshair_scale, .. } = settings;
    ui.slider("HUD size", hud_scale, Settings::HUD_SCALE, 0.05, Unit::Percent);
    ui.hint("Of the plates, the map and the words during play, as far as the window has room.");
    ui.choice("Crosshair", crosshair, Crosshair::ALL.into_iter(), Crosshair::label);
    ui.hint("Hits are marked even with none.");
    let colors = CrosshairColor::ALL.into_iter();
    ui.choice("Crosshair colour", crosshair_color, colors, CrosshairColor::label);
    ui.hint("It has a dark edge in every colour.");
    ui.slider("Crosshair size", crosshair_scale, Settings::CROSSHAIR_SCALE, 0.1, Unit::Percent);
    ui.hint("The HUD's size leaves it as it is.");
    ui.crosshair(settings.hud_style());
    ui.toggle("Show frame rate", &mut settings.show_frame_rate);
    ui.hint("In a corner, during play.");
    ui.toggle("Show net graph", &mut settings.show_net_graph);
    ui.hint("How the line to the server is doing, in a match.");
}

fn sound(ui: &mut Ui, settings: &mut Settings) {
    share(ui, "Volume", &mut settings.volume, "Of everything.");
    share(ui, "Music", &mut settings.music_volume, "Of the music, within the volume.");
    share(ui, "Effects", &mut settings.effects_volume, "Of shots, voices, doors and menus.");
    ui.toggle("Captions", &mut settings.captions);
    ui.hint("Names each sound around you, with an arrow to where it comes from.");
}

fn comfort(ui: &mut Ui, settings: &mut Settings) {
    share(
        ui,
        "Flashes",
        &mut settings.flashes,
        "The light of shots and blasts, and the red of a wound.",
    );
    share(ui, "Shake", &mut settings.shake, "The kick of a shot, and the roll of a fall.");
    share(ui, "Bob", &mut settings.bob, "The sway of the view and the weapon as you walk.");
    ui.toggle("Gore", &mut settings.gore);
    ui.hint("Blood, stains, and bodies torn by blasts.");
}
