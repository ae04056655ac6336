//! Sending a raw request, and seeing its answer.

use egui::{Key, RichText, ScrollArea, TextEdit, TextStyle, Ui};
use zappy_protocol::Request;
use zappy_state::Exchange;

use super::{theme, widgets};
use crate::feed::Status;
use crate::viewer::Viewer;

#[derive(Default)]
pub struct ConsoleTab {
    typed: String,
    /// What is typed is dangerous, and goes only if it is entered again.
    held_back: bool,
}

impl ConsoleTab {
    pub fn show(&mut self, ui: &mut Ui, viewer: &mut Viewer) {
        let live = *viewer.feed.status() == Status::Live;
        if !live {
            ui.weak("The console needs a live server.");
        }
        ui.add_enabled_ui(live, |ui| self.prompt(ui, viewer));
        if self.held_back {
            let warning = "This looks like the school's 2.0.2 server, which a ppo request crashes. \
                Press Enter again to send it anyway.";
            ui.colored_label(theme::WARNING, warning);
        }
        ScrollArea::vertical().id_salt("console").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for exchange in viewer.feed.session.console().exchanges.iter().rev() {
                show_exchange(ui, exchange, live && exchange.is_waiting(viewer.feed.now()));
            }
        });
    }

    fn prompt(&mut self, ui: &mut Ui, viewer: &mut Viewer) {
        let field =
            TextEdit::singleline(&mut self.typed).font(TextStyle::Monospace).char_limit(1000);
        let field =
            ui.add(field.hint_text("bct 0 0, pin #1, sst 50…").desired_width(f32::INFINITY));
        if field.changed() {
            self.held_back = false;
        }
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            let fatal = matches!(Request::read(self.typed.as_bytes()), Ok(Request::Position(_)))
                && viewer.feed.session.latest().ppo_may_crash_server();
            self.held_back = fatal && !self.held_back;
            if !self.held_back {
                viewer.feed.ask(&std::mem::take(&mut self.typed));
            }
            field.request_focus();
        }
        ui.horizontal(|ui| {
            for request in ["msz", "sgt", "tna", "mct"] {
                if ui.button(RichText::new(request).monospace()).clicked() {
                    viewer.feed.ask(request);
                }
            }
        });
    }
}

fn show_exchange(ui: &mut Ui, exchange: &Exchange, waiting: bool) {
    ui.add_space(7.0);
    ui.label(RichText::new(format!("> {}", exchange.request)).monospace().color(theme::ACCENT));
    for answer in &exchange.answers {
        ui.monospace(answer);
    }
    match (exchange.answer_count, exchange.answer_count - exchange.answers.len() as u64) {
        (0, _) if waiting => drop(ui.weak("Waiting…")),
        (0, _) => drop(ui.colored_label(theme::WARNING, "No answer")),
        (_, 0) => {}
        (_, more) => drop(ui.weak(format!("and {} more", widgets::grouped(more)))),
    }
}
