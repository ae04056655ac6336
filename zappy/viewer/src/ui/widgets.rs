//! Small pieces that several panels use.

use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{Align, Align2, Color32, Layout, Response, RichText, Sense, Ui, vec2};
use zappy_protocol::Resource;
use zappy_protocol::recording::Sender;
use zappy_state::{Entry, Game, Micros, SECOND, describe};

use super::icons::{self, Icon};
use super::theme;

pub fn dot(ui: &mut Ui, colour: Color32) {
    let (area, _) = ui.allocate_exact_size(vec2(icons::ROOM, 10.0), Sense::hover());
    ui.painter().circle_filled(area.center(), 4.5, colour);
}

pub fn resource(ui: &mut Ui, resource: Resource) {
    ui.horizontal(|ui| {
        Icon::Resource(resource).show(ui);
        ui.label(resource.name());
    });
}

/// An amount that fades when it is nothing.
pub fn amount(ui: &mut Ui, amount: impl Into<u64>) {
    let amount = amount.into();
    ui.colored_label(
        if amount == 0 { theme::DIM.gamma_multiply(0.6) } else { theme::TEXT },
        grouped(amount),
    );
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(5.0);
    ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(0.8));
}

/// A row with `right` at its right end, and `left` in the room that remains.
pub fn split_row(ui: &mut Ui, right: impl FnOnce(&mut Ui), left: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            right(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                left(ui);
            });
        });
    });
}

/// A box in the middle of the window.
pub fn dialog<R>(ui: &Ui, name: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    let area = egui::Area::new(ui.scope_id().with(name)).order(egui::Order::Foreground);
    let area = area.anchor(Align2::CENTER_CENTER, [0.0; 2]);
    area.show(ui, |ui| theme::card().inner_margin(18).show(ui, content).inner).inner
}

pub const ROW_HEIGHT: f32 = 17.0;

/// One line of the history in plain words, after its time. Hovering shows it as it was sent.
pub struct Row<'a> {
    pub entry: &'a Entry<'a>,
    pub text: String,
    pub colour: Color32,
    pub with_time: bool,
    pub with_player: bool,
    pub opacity: f32,
}

impl<'a> Row<'a> {
    pub fn new(entry: &'a Entry, text: String) -> Self {
        let colour = match entry.sender {
            Sender::Viewer => theme::DIM,
            _ if entry.is_faulty => theme::WARNING,
            Sender::Server | Sender::Trace => theme::TEXT,
        };
        Self { entry, text, colour, with_time: true, with_player: false, opacity: 1.0 }
    }

    pub fn described(entry: &'a Entry, game: &Game) -> Self {
        Self::new(entry, describe(entry, game))
    }

    /// The row under an entry that says why.
    pub fn cause(entry: &'a Entry) -> Self {
        let row = Self::new(entry, entry.cause.unwrap_or_default().into());
        Self { colour: theme::CAUSE, with_time: false, ..row }
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let (area, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        let mut job =
            LayoutJob { wrap: TextWrapping::truncate_at_width(area.width()), ..Default::default() };
        let mut add = |text: &str, gap: f32, size: f32, colour: Color32| {
            let colour = colour.gamma_multiply(self.opacity);
            let format = TextFormat::simple(egui::FontId::proportional(size), colour);
            job.append(text, gap, TextFormat { valign: Align::Center, ..format });
        };
        let entry = self.entry;
        if self.with_time {
            add(&clock(entry.time), 3.0, 11.0, theme::DIM);
            if let Some(player) = entry.player.filter(|_| self.with_player) {
                let colour = entry.colour.map_or(theme::DIM, theme::team_colour);
                add(&format!("#{player}"), 3.0, 12.5, colour);
            }
            add(&self.text, 3.0, 12.5, self.colour);
        } else {
            add(&self.text, 14.0, 11.5, self.colour);
        }
        if response.hovered() {
            ui.painter().rect_filled(area, 3, theme::WELL);
        }
        let galley = ui.painter().layout_job(job);
        let corner = area.left_center() - vec2(0.0, galley.size().y / 2.0);
        ui.painter().galley(corner, galley, self.colour);
        response.on_hover_ui(|ui| {
            ui.weak(format!("Line {}. Click to go there.", grouped(entry.number)));
            ui.monospace(zappy_protocol::printable(entry.text, 1200));
            if let Some(cause) = entry.cause.filter(|_| entry.sender == Sender::Server) {
                ui.colored_label(theme::CAUSE, cause);
            }
        })
    }
}

/// As in 1:02.3.
pub fn clock(time: Micros) -> String {
    let (seconds, tenths) = (time / SECOND, time % SECOND * 10 / SECOND);
    match seconds / 3600 {
        0 => format!("{}:{:02}.{tenths}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// As in 12,345.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
