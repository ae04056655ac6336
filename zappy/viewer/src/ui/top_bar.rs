//! What is being watched, the server's speed, and the view's options.

use egui::{Button, DragValue, RichText, Ui};
use zappy_protocol::rules::MAX_FREQUENCY;

use super::{theme, widgets};
use crate::controls::Action;
use crate::feed::Status;
use crate::settings::Quality;
use crate::viewer::Viewer;

pub struct TopBar {
    driver: String,
    /// While it is being dragged or typed.
    edited_frequency: Option<u32>,
}

impl TopBar {
    pub fn new(driver: String) -> Self {
        Self { driver, edited_frequency: None }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        viewer: &mut Viewer,
        fps: Option<String>,
        connect: &mut bool,
        help: &mut bool,
    ) {
        let (colour, status) = match viewer.feed.status() {
            Status::Live => (theme::GOOD, "Connected"),
            Status::Replay => (theme::ACCENT, "Replay"),
            Status::Lost(_) => (theme::BAD, "Disconnected"),
            Status::Idle | Status::Connecting(_) => (theme::WARNING, "Connecting"),
        };
        let size = viewer.game().size().map(|size| format!("   {} × {}", size.width, size.height));
        let title = format!("{}{}", viewer.feed.name, size.unwrap_or_default());
        let recording =
            viewer.feed.recording().map(|path| format!("Recording to {}", path.display()));
        let right = |ui: &mut Ui| {
            if let Some(fps) = fps {
                ui.label(RichText::new(fps).monospace().weak()).on_hover_text(&self.driver);
            }
            *help ^= ui.add(Button::new("Help").selected(*help)).clicked();
            ui.menu_button("View", |ui| view_menu(ui, viewer));
            *connect ^= ui.add(Button::new("Open").selected(*connect)).clicked();
            ui.separator();
            self.frequency(ui, viewer);
        };
        widgets::split_row(ui, right, |ui| {
            widgets::dot(ui, colour);
            ui.colored_label(colour, status);
            if let Some(recording) = recording {
                ui.colored_label(theme::BAD, "REC").on_hover_text(recording);
            }
            ui.label(title);
        });
    }

    /// Laid out from right to left.
    fn frequency(&mut self, ui: &mut Ui, viewer: &mut Viewer) {
        if *viewer.feed.status() != Status::Live {
            if viewer.game().knows_frequency() {
                ui.weak(format!("Frequency {}", viewer.game().frequency()));
            }
            return;
        }
        let current = viewer.feed.session.latest().frequency();
        let mut wanted = ui
            .button("+")
            .on_hover_text("Double the server's speed")
            .clicked()
            .then(|| current.saturating_mul(2));
        let mut edited = self.edited_frequency.unwrap_or(current);
        let field =
            DragValue::new(&mut edited).range(1..=MAX_FREQUENCY).clamp_existing_to_range(false);
        let field = ui
            .add(field)
            .on_hover_text("Time units a second, for every player. Type or drag to send sst.");
        self.edited_frequency = (field.dragged() || field.has_focus()).then_some(edited);
        if self.edited_frequency.is_none() && edited != current {
            wanted = Some(edited);
        }
        if ui.button("−").on_hover_text("Halve the server's speed").clicked() {
            wanted = Some(current / 2);
        }
        ui.weak("Frequency");
        if let Some(wanted) = wanted {
            viewer.set_frequency(wanted.clamp(1, MAX_FREQUENCY));
        }
    }
}

fn view_menu(ui: &mut Ui, viewer: &mut Viewer) {
    if ui.button("See the whole map (R)").clicked() {
        viewer.act(Action::ResetCamera);
    }
    if ui.checkbox(&mut viewer.torus.clone(), "Torus (T)").changed() {
        viewer.act(Action::Torus);
    }
    let mut fine = viewer.quality() == Quality::Fine;
    let settings = &mut viewer.settings;
    ui.checkbox(&mut settings.side_panel, "Side panel (H)");
    ui.checkbox(&mut settings.vision, "Field of vision (V)");
    ui.checkbox(&mut settings.levels, "Levels");
    ui.checkbox(&mut settings.broadcasts, "Broadcasts");
    ui.checkbox(&mut settings.coordinates, "Coordinates");
    if ui.checkbox(&mut fine, "Fine quality").changed() {
        settings.quality = Some(if fine { Quality::Fine } else { Quality::Plain });
    }
}
