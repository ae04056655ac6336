//! The first screen: a game to watch at once, a server or a file.

use std::path::Path;

use egui::{Color32, Key, ProgressBar, Rect, Response, RichText, TextEdit, TextureHandle, Ui};
use glam::uvec2;
use tilecast_core::hue;
use zappy_state::Animation;

use super::file_dialog::{Choice, FileDialog};
use super::{icons, theme, widgets};
use crate::art::{Cutout, Pack};
use crate::feed::{Feed, Status};
use crate::settings::Settings;
use crate::viewer::Viewer;

const WIDTH: f32 = 400.0;
/// Each mascot's team, its level, and its size in points.
const MASCOTS: [(usize, usize, f32); 5] =
    [(3, 1, 84.0), (2, 4, 100.0), (0, 8, 132.0), (1, 6, 100.0), (4, 3, 84.0)];

pub struct ConnectScreen {
    /// It also shows while nothing has been opened.
    pub open: bool,
    host: String,
    port: String,
    file: String,
    file_dialog: Option<FileDialog>,
    error: Option<String>,
    focused_once: bool,
    /// The layers of each, with the part of its frame that they cover.
    mascots: Vec<Vec<(TextureHandle, Rect)>>,
}

fn mascot(
    context: &egui::Context,
    pack: &Pack,
    team: usize,
    level: usize,
) -> Vec<(TextureHandle, Rect)> {
    let body = &pack.clips[Animation::Idle as usize][0];
    let layers = pack.levels[Animation::Idle as usize].iter().take(1).flatten().take(level - 1);
    let cutouts = [body.cutout(uvec2(0, 0), body.size())].into_iter().chain(layers.cloned());
    let upload = |Cutout { mut image, corner, frame }| {
        for [red, green, blue, _] in &mut image.pixels {
            [*red, *green, *blue] = hue::recolour([*red, *green, *blue], hue::team_hue(team));
        }
        let [low, high] = [corner, corner + image.size()].map(|at| at.as_vec2() / frame.as_vec2());
        (
            icons::texture(context, &image),
            Rect::from_min_max(low.to_array().into(), high.to_array().into()),
        )
    };
    cutouts.filter(|cutout| !cutout.image.pixels.is_empty()).map(upload).collect()
}

/// While a large file is being read.
pub fn progress(ui: &Ui, feed: &mut Feed) {
    let Some(opening) = &feed.opening else { return };
    let cancelled = widgets::dialog(ui, "opening", |ui| {
        ui.set_width(WIDTH);
        ui.add(egui::Label::new(format!("Reading {}", opening.name())).truncate());
        ui.add(ProgressBar::new(opening.progress()).desired_height(8.0).fill(theme::ACCENT));
        ui.add_space(4.0);
        ui.button("Cancel").clicked()
    });
    feed.opening.take_if(|_| cancelled);
}

/// Returns whether it was taken up.
fn offer_demo(ui: &mut Ui) -> bool {
    let text = RichText::new("Watch a game now").size(20.0).color(Color32::BLACK);
    let button = egui::Button::new(text).fill(theme::ACCENT).corner_radius(8);
    let response =
        ui.add_sized([WIDTH, 42.0], button).on_hover_cursor(egui::CursorIcon::PointingHand);
    ui.vertical_centered(|ui| ui.weak("Four teams of our AI on our server. Nothing to set up."));
    ui.add_space(6.0);
    response.clicked()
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
    pub fn new(context: &egui::Context, settings: &Settings, pack: &Pack) -> Self {
        let mascots = MASCOTS.map(|(team, level, _)| mascot(context, pack, team, level)).into();
        let (host, port) = (settings.host.clone(), settings.port.to_string());
        Self {
            open: false,
            host,
            port,
            file: String::new(),
            file_dialog: None,
            error: None,
            focused_once: false,
            mascots,
        }
    }

    /// Returns whether it was open.
    pub fn close_file_dialog(&mut self) -> bool {
        self.file_dialog.take().is_some()
    }

    fn typed_path(&self) -> &Path {
        Path::new(self.file.trim().trim_matches(['"', '\'']))
    }

    pub fn show(&mut self, ui: &Ui, viewer: &mut Viewer) {
        if let Some(dialog) = &mut self.file_dialog {
            let Some(choice) = dialog.show(ui) else { return };
            self.file_dialog = None;
            if let Choice::File(path) = choice {
                self.file = path.to_string_lossy().into();
                self.settle(viewer.open(&path).map_err(|error| format!("{error:#}")));
            }
            return;
        }
        let idle = *viewer.feed.status() == Status::Idle;
        widgets::dialog(ui, "connect", |ui| {
            ui.set_width(WIDTH);
            self.line_up(ui);
            ui.vertical_centered(|ui| {
                ui.label(RichText::new("Zappy").size(40.0).color(theme::ACCENT));
                ui.weak(if idle {
                    "Watch a game, rewind it, and check the server."
                } else {
                    "This replaces the game that is showing, and its timeline."
                });
            });
            ui.add_space(8.0);
            if offer_demo(ui) {
                self.settle(viewer.start_demo().map_err(|error| format!("{error:#}")));
            }
            widgets::section(ui, "Your own server");
            ui.horizontal(|ui| {
                let (host, port) = (
                    field(ui, &mut self.host, "Host", 240.0),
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
                let file = field(ui, &mut self.file, "Type a path, or drop a file here", 234.0);
                let browses = ui.add_sized([68.0, 24.0], egui::Button::new("Browse…")).clicked();
                let is_submitted = submitted(ui, "Replay", &[&file]);
                let names_no_file = || self.file.trim().is_empty() || self.typed_path().is_dir();
                if browses || (is_submitted && names_no_file()) {
                    self.file_dialog = Some(FileDialog::new(self.typed_path()));
                } else if is_submitted {
                    self.settle(
                        viewer.open(self.typed_path()).map_err(|error| format!("{error:#}")),
                    );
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

    fn line_up(&self, ui: &mut Ui) {
        let (row, _) = ui.allocate_exact_size(egui::vec2(WIDTH, 112.0), egui::Sense::hover());
        let whole = Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        for (index, ((.., size), layers)) in MASCOTS.into_iter().zip(&self.mascots).enumerate() {
            let side = index as f32 - 2.0;
            let foot = row.center_bottom() + egui::vec2(side * (104.0 - 11.0 * side.abs()), 6.0);
            // Those on the right turn to face the middle.
            let scale = egui::vec2(if side > 0.0 { -size } else { size }, size);
            let place = |at: egui::Pos2| foot + (at - egui::pos2(0.5, 1.0)) * scale;
            for (texture, part) in layers {
                let area = Rect::from_min_max(place(part.min), place(part.max));
                ui.painter().image(texture.id(), area, whole, Color32::WHITE);
            }
        }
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
