//! Each way in which the server has departed from the protocol.

use egui::{Frame, RichText, ScrollArea, Ui};
use zappy_state::{Finding, LineNumber};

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
    if findings.iter().all(|finding| !finding.is_fault) {
        ui.colored_label(
            theme::GOOD,
            if findings.is_empty() { "No deviations" } else { "No faults" },
        );
        ui.weak(format!(
            "The server has followed the protocol through {} lines.",
            grouped(session.latest().line())
        ));
    }
    let (faults, variants): (Vec<_>, Vec<_>) = findings.iter().partition(|found| found.is_fault);
    if !findings.is_empty() && ui.button("Copy the report").clicked() {
        ui.copy_text(faults.iter().chain(&variants).copied().map(report).collect());
    }
    ScrollArea::vertical().id_salt("protocol").auto_shrink(false).show(ui, |ui| {
        for finding in faults {
            chosen = show_finding(ui, finding, session.first_line()).or(chosen);
        }
        if !variants.is_empty() {
            widgets::section(ui, "Accepted variants");
            ui.label(RichText::new("Unlike the reference, but no fault.").size(12.5).weak());
        }
        for finding in variants {
            chosen = show_finding(ui, finding, session.first_line()).or(chosen);
        }
    });
    if let Some(line) = chosen {
        viewer.show_line(line);
    }
}

/// Returns its first line if that was clicked.
fn show_finding(ui: &mut Ui, finding: &Finding, forgotten: LineNumber) -> Option<LineNumber> {
    let (colour, lead) = if finding.is_fault {
        (theme::WARNING, "Expected")
    } else {
        (theme::TEXT, "The reference")
    };
    ui.add_space(6.0);
    let count = |ui: &mut Ui| drop(ui.label(format!("× {}", grouped(finding.count))));
    widgets::split_row(ui, count, |ui| drop(ui.colored_label(colour, finding.kind.name())));
    let example = Frame::NONE.fill(theme::WELL).corner_radius(4).inner_margin(5).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let link = RichText::new(format!("First at line {}", grouped(finding.first_line))).small();
        let link = ui.add_enabled(finding.first_line > forgotten, egui::Link::new(link));
        ui.monospace(format!("\"{}\"", finding.example));
        link.clicked()
    });
    ui.label(RichText::new(format!("{lead}: {}", finding.kind.expected())).size(12.5).weak());
    example.inner.then_some(finding.first_line)
}

fn report(finding: &Finding) -> String {
    let Finding { kind, is_fault, count, first_line, example } = finding;
    let (name, expected) = (kind.name(), kind.expected());
    let note = if *is_fault { "" } else { " (accepted)" };
    format!("{name} x{count}{note}\n  line {first_line}: \"{example}\"\n  expected: {expected}\n")
}
