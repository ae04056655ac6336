//! The standings, the plots, and what lies on the map.

use std::cmp::Reverse;

use egui::{Align2, Color32, Rect, ScrollArea, Sense, Ui, vec2};
use zappy_protocol::Resource;
use zappy_protocol::rules::{MAX_LEVEL, PLAYERS_TO_WIN};
use zappy_state::Team;

use super::plot::{self, Measure};
use super::{theme, widgets};
use crate::viewer::Viewer;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    ScrollArea::vertical().id_salt("teams").auto_shrink(false).show(ui, |ui| {
        let game = viewer.game();
        let mut teams: Vec<&Team> = game.teams().iter().collect();
        teams.sort_by_key(|team| {
            let mut from_the_top = team.levels;
            from_the_top.reverse();
            Reverse(from_the_top)
        });
        if teams.is_empty() {
            ui.weak("No teams yet.");
        }
        for team in teams {
            standing(ui, team);
        }
        for (title, measure) in
            [("Population", Measure::Population), ("Top level", Measure::TopLevel)]
        {
            widgets::section(ui, title);
            plot::show(ui, viewer, measure);
        }
        widgets::section(ui, "On the map");
        let game = viewer.game();
        ui.spacing_mut().interact_size.y = 15.0;
        ui.spacing_mut().item_spacing.x = 14.0;
        ui.columns(2, |columns| {
            columns.iter_mut().for_each(|column| column.spacing_mut().item_spacing.x = 4.0);
            for (index, (resource, total)) in
                Resource::ALL.into_iter().zip(game.tiles().totals()).enumerate()
            {
                let total = |ui: &mut Ui| drop(ui.small(compact(total)));
                widgets::split_row(&mut columns[index / 4], total, |ui| {
                    widgets::resource(ui, resource)
                });
            }
            let eggs = |ui: &mut Ui| drop(ui.small(compact(game.eggs().len() as u64)));
            widgets::split_row(&mut columns[1], eggs, |ui| {
                widgets::dot(ui, Color32::TRANSPARENT);
                ui.label("eggs");
            });
        });
    });
}

fn compact(number: u64) -> String {
    match number {
        ..10_000 => number.to_string(),
        10_000..10_000_000 => format!("{}k", number / 1000),
        _ => format!("{}M", number / 1_000_000),
    }
}

/// A team's name, and under it how many it has at each level.
fn standing(ui: &mut Ui, team: &Team) {
    let colour = theme::team_colour(team.colour);
    let counts = |ui: &mut Ui| {
        ui.label(
            egui::RichText::new(format!("{} alive, {} dead", team.population(), team.deaths))
                .small()
                .weak(),
        );
    };
    widgets::split_row(ui, counts, |ui| {
        widgets::dot(ui, colour);
        ui.colored_label(colour, &*team.name);
    });
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    if !ui.is_rect_visible(area) {
        return;
    }
    let width = area.width() / f32::from(MAX_LEVEL);
    for (index, count) in team.levels.into_iter().enumerate() {
        let cell = Rect::from_min_size(
            area.min + vec2(width * index as f32, 0.0),
            vec2(width - 2.0, area.height()),
        );
        let (fill, text, ink) = match count {
            0 => (theme::WELL, format!("L{}", index + 1), theme::DIM.gamma_multiply(0.5)),
            _ => (
                colour.gamma_multiply(0.3 + 0.05 * index as f32),
                compact(count.into()),
                Color32::WHITE,
            ),
        };
        ui.painter().rect_filled(cell, 3, fill);
        ui.painter().text(cell.center(), Align2::CENTER_CENTER, text, theme::small(), ink);
    }
    response.on_hover_text(format!(
        "Players at each level. {PLAYERS_TO_WIN} at level {MAX_LEVEL} win."
    ));
    ui.add_space(1.0);
}
