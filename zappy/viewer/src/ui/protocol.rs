//! Each way in which the server has departed from the protocol.

use egui::{Frame, RichText, ScrollArea, Ui};
use zappy_state::Finding;

use super::theme;
use super::widgets::{self, grouped};
use crate::viewer::Viewer;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    let (session, mut chosen) = (&viewer.feed.session, None);
    let findings = &session.chronicle().findings;
    if session.latest().line() == 0 {
        ui.weak("No lines to check yet.");
        return;
    }
    if findings.is_empty() {
        ui.colored_label(theme::GOOD, "No deviations");
        ui.weak(format!(
            "The server has followed the protocol through {} lines.",
            grouped(session.latest().line())
        ));
        return;
    }
    if ui.button("Copy the report").clicked() {
        ui.copy_text(findings.iter().map(report).collect());
    }
    ScrollArea::vertical().id_salt("protocol").auto_shrink(false).show(ui, |ui| {
        for finding in findings {
            ui.add_space(6.0);
            let count = |ui: &mut Ui| drop(ui.label(format!("× {}", grouped(finding.count))));
            widgets::split_row(ui, count, |ui| {
                drop(ui.colored_label(theme::WARNING, finding.kind.name()))
            });
            Frame::NONE.fill(theme::WELL).corner_radius(4).inner_margin(5).show(ui, |ui| {
                ui.set_width(ui.available_width());
                let held = session.history().entry(finding.first_line).is_some();
                let link =
                    RichText::new(format!("First at line {}", grouped(finding.first_line))).small();
                if ui.add_enabled(held, egui::Link::new(link)).clicked() {
                    chosen = Some(finding.first_line);
                }
                ui.monospace(format!("\"{}\"", finding.example));
            });
            ui.label(
                RichText::new(format!("Expected: {}", finding.kind.expected())).size(12.5).weak(),
            );
        }
    });
    if let Some(line) = chosen {
        viewer.show_line(line);
    }
}

fn report(finding: &Finding) -> String {
    let Finding { kind, count, first_line, example } = finding;
    let (name, expected) = (kind.name(), kind.expected());
    format!("{name} x{count}\n  line {first_line}: \"{example}\"\n  expected: {expected}\n")
}
