//! The settings, and the list of keys.

use super::{Choice, Screens, back};
use crate::Settings;
use crate::theme::ASH;
use crate::widgets::{Ui, Unit};

const CONTROLS: [(&str, &str); 12] = [
    ("Move", "W A S D, or ↑ ↓"),
    ("Look", "Mouse, or ← →"),
    ("Fire", "Left click, or Ctrl"),
    ("Use", "E, Space, or right click"),
    ("Reload", "R"),
    ("Change weapon", "1 to 8, or the wheel"),
    ("Map", "M"),
    ("Scores", "Hold Tab"),
    ("Chat", "T, or Enter"),
    ("Menu", "Esc"),
    ("Fullscreen", "F11"),
    ("Net graph, profiler, debug view", "F2, F3, F4"),
];

impl Screens<'_> {
    pub(super) fn settings(&mut self, ui: &mut Ui) -> Option<Choice> {
        let settings = &mut *self.settings;
        let Settings { sensitivity, field_of_view, render_scale, volume, .. } = settings;
        ui.heading("SETTINGS");
        ui.slider("Mouse sensitivity", sensitivity, Settings::SENSITIVITY, 0.05, Unit::Plain);
        ui.toggle("Invert look", &mut settings.invert_look);
        ui.slider("Field of view", field_of_view, Settings::FIELD_OF_VIEW, 1.0, Unit::Degrees);
        ui.slider("Render scale", render_scale, Settings::RENDER_SCALE, 0.05, Unit::Percent);
        ui.toggle("Fullscreen", &mut settings.fullscreen);
        ui.toggle("Show frame rate", &mut settings.show_frame_rate);
        ui.toggle("Show net graph", &mut settings.show_net_graph);
        ui.slider("Volume", volume, Settings::VOLUME, 0.05, Unit::Percent);
        ui.slider("Music", &mut settings.music_volume, Settings::VOLUME, 0.05, Unit::Percent);
        back(ui)
    }
}

pub(super) fn controls(ui: &mut Ui) -> Option<Choice> {
    ui.heading("CONTROLS");
    for (action, keys) in CONTROLS {
        ui.pair(action, keys, false);
    }
    ui.gap(8.0);
    ui.line(
        ui.theme.plain(15.0).colored(ASH),
        "Keys go by their place, so on AZERTY you move with Z Q S D.",
    );
    back(ui)
}
