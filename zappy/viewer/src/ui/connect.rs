//! Choosing a server or a file.

use std::path::Path;

use egui::{Color32, ColorImage, Key, Response, RichText, TextEdit, TextureHandle, Ui};
use tilecast_core::hue;

use super::{theme, widgets};
use crate::art::Image;
use crate::feed::Status;
use crate::settings::Settings;
use crate::viewer::Viewer;

const WIDTH: f32 = 340.0;
const MASCOT_SIZE: f32 = 72.0;

pub struct ConnectScreen {
    /// It also shows while nothing has been opened.
    pub open: bool,
    host: String,
    port: String,
    file: String,
    error: Option<String>,
    focused_once: bool,
    /// The creature in the first few teams' colours.
    mascots: Vec<TextureHandle>,
}

fn mascot(context: &egui::Context, creature: &Image, team: usize) -> TextureHandle {
    let pixels = creature.pixels.iter().map(|[red, green, blue, alpha]| {
        let [red, green, blue] = hue::recolour([*red, *green, *blue], hue::team_hue(team));
        Color32::from_rgba_premultiplied(red, green, blue, *alpha)
    });
    let size = [creature.width as usize, creature.height as usize];
    context.load_texture("mascot", ColorImage::new(size, pixels.collect()), Default::default())
}

fn field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Response {
    ui.add(
        TextEdit::singleline(text)
            .hint_text(hint)
            .char_limit(4096)
            .margin(egui::Margin::symmetric(6, 4))
            .desired_width(width),
    )
}

fn submitted(ui: &mut Ui, button: &str, fields: &[&Response]) -> bool {
    let entered = fields.iter().any(|field| field.lost_focus())
        && ui.input(|input| input.key_pressed(Key::Enter));
    ui.add_sized([ui.available_width(), 24.0], egui::Button::new(button).selected(true)).clicked()
        || entered
}

impl ConnectScreen {
    pub fn new(context: &egui::Context, settings: &Settings, creature: &Image) -> Self {
        let mascots = (0..3).map(|team| mascot(context, creature, team)).collect();
        let (host, port) = (settings.host.clone(), settings.port.to_string());
        Self {
            open: false,
            host,
            port,
            file: String::new(),
            error: None,
            focused_once: false,
            mascots,
        }
    }

    pub fn show(&mut self, ui: &Ui, viewer: &mut Viewer) {
        let idle = *viewer.feed.status() == Status::Idle;
        widgets::dialog(ui, "connect", |ui| {
            ui.set_width(WIDTH);
            ui.horizontal(|ui| {
                ui.set_height(MASCOT_SIZE);
                ui.label(RichText::new("Zappy").size(40.0).color(theme::ACCENT));
                ui.spacing_mut().item_spacing.x = -10.0;
                ui.add_space(24.0);
                for mascot in &self.mascots {
                    ui.image((mascot.id(), egui::Vec2::splat(MASCOT_SIZE)));
                }
            });
            ui.weak(if idle {
                "Watch a game, rewind it, and check the server."
            } else {
                "This replaces the game that is showing, and its timeline."
            });
            ui.add_space(6.0);
            widgets::section(ui, "Server");
            ui.horizontal(|ui| {
                let (host, port) = (
                    field(ui, &mut self.host, "Host", 180.0),
                    field(ui, &mut self.port, "Port", 62.0),
                );
                if !ui.is_sizing_pass() && !std::mem::replace(&mut self.focused_once, true) {
                    port.request_focus();
                }
                if submitted(ui, "Connect", &[&host, &port]) {
                    self.settle(self.connect(viewer));
                }
            });
            widgets::section(ui, "Recording or raw capture");
            ui.horizontal(|ui| {
                let file = field(ui, &mut self.file, "Type a path, or drop a file here", 248.0);
                if submitted(ui, "Replay", &[&file]) {
                    let path = Path::new(self.file.trim().trim_matches(['"', '\'']));
                    self.settle(viewer.open(path).map_err(|error| format!("{error:#}")));
                }
            });
            if let Some(error) = &self.error {
                ui.colored_label(theme::BAD, error);
            }
            if !idle {
                ui.add_space(6.0);
                self.open &= !ui.button("Cancel").clicked();
            }
        });
    }

    fn connect(&self, viewer: &mut Viewer) -> Result<(), String> {
        let port = self.port.trim().parse().ok().filter(|port| *port > 0);
        let port = port.ok_or("The port must be a number from 1 to 65535.")?;
        let host = Some(self.host.trim()).filter(|host| !host.is_empty()).unwrap_or("localhost");
        (viewer.settings.host, viewer.settings.port) = (host.into(), port);
        viewer.connect(host, port);
        Ok(())
    }

    fn settle(&mut self, outcome: Result<(), String>) {
        self.open &= outcome.is_err();
        self.error = outcome.err();
    }
}
