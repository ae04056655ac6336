//! The standings, the plots, and what lies on the map.

use std::cmp::Reverse;

use egui::{Align2, Color32, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use zappy_protocol::Resource;
use zappy_protocol::rules::{MAX_LEVEL, PLAYERS_TO_WIN};
use zappy_state::{Game, Team};

use super::icons::Icon;
use super::log::Latest;
use super::plot::{self, Measure};
use super::{theme, widgets};
use crate::art::UNCLAIMED_EGG;
use crate::viewer::Viewer;

pub fn show(ui: &mut Ui, viewer: &mut Viewer, latest: &mut Latest) {
    if viewer.game().teams().is_empty() {
        ui.weak("No teams yet.");
        return;
    }
    ScrollArea::vertical().id_salt("teams").auto_shrink(false).show(ui, |ui| {
        if let Some(wanted) = standings(ui, viewer.game()) {
            viewer.cycle(true, |player| (player.team, player.level) == wanted);
        }
        for (title, measure) in
            [("Population", Measure::Population), ("Top level", Measure::TopLevel)]
        {
            widgets::section(ui, title);
            plot::show(ui, viewer, measure);
        }
        widgets::section(ui, "On the map");
        ui.scope(|ui| totals(ui, viewer.game()));
        latest.show(ui, viewer);
    });
}

fn totals(ui: &mut Ui, game: &Game) {
    ui.spacing_mut().interact_size.y = 15.0;
    ui.spacing_mut().item_spacing.x = 14.0;
    let resources = Resource::ALL.map(Some).into_iter().zip(game.tiles().totals());
    let rows = resources.chain([(None, game.eggs().len() as u64)]);
    ui.columns(2, |columns| {
        for (index, (resource, total)) in rows.enumerate() {
            let column = &mut columns[index / 4];
            column.spacing_mut().item_spacing.x = 4.0;
            let total = |ui: &mut Ui| drop(ui.small(compact(total)));
            widgets::split_row(column, total, |ui| {
                match resource {
                    Some(resource) => Icon::Resource(resource).show(ui),
                    None => widgets::dot(ui, theme::rgb(UNCLAIMED_EGG)),
                }
                ui.label(resource.map_or("eggs", Resource::name));
            });
        }
    });
}

fn compact(number: u64) -> String {
    match number {
        ..10_000 => number.to_string(),
        10_000..10_000_000 => format!("{}k", number / 1000),
        _ => format!("{}M", number / 1_000_000),
    }
}

/// The teams, leader first. Returns the team and the level that was clicked.
fn standings(ui: &mut Ui, game: &Game) -> Option<(u8, u8)> {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    for (level, cell) in cells(area) {
        let ink = if level == MAX_LEVEL { theme::ACCENT } else { theme::DIM };
        ui.painter().text(
            cell.center(),
            Align2::CENTER_CENTER,
            format!("L{level}"),
            theme::small(),
            ink,
        );
    }
    let mut teams: Vec<(u8, &Team)> = (0..=u8::MAX).zip(game.teams()).collect();
    teams.sort_by_key(|(_, team)| {
        let mut from_the_top = team.levels;
        from_the_top.reverse();
        Reverse(from_the_top)
    });
    teams.into_iter().filter_map(|(index, team)| Some((index, standing(ui, team)?))).min()
}

/// A row's share for each level.
fn cells(row: Rect) -> impl Iterator<Item = (u8, Rect)> {
    let width = row.width() / f32::from(MAX_LEVEL);
    let first = row.with_max_x(row.left() + width - 2.0);
    (1..=MAX_LEVEL)
        .map(move |level| (level, first.translate(vec2(width * f32::from(level - 1), 0.0))))
}

/// A team's name, and under it how many it has at each level. Returns the level that was clicked.
fn standing(ui: &mut Ui, team: &Team) -> Option<u8> {
    let colour = theme::team_colour(team.colour);
    let counts = format!("{} alive, {} dead", team.population(), team.deaths);
    let counts = |ui: &mut Ui| drop(ui.label(RichText::new(counts).small().weak()));
    widgets::split_row(ui, counts, |ui| {
        Icon::Team(team.colour).show(ui);
        ui.colored_label(colour, &*team.name);
    });
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::CLICK);
    if !ui.is_rect_visible(area) {
        return None;
    }
    for ((level, cell), count) in cells(area).zip(team.levels) {
        let lit = colour.gamma_multiply(0.25 + 0.05 * f32::from(level));
        ui.painter().rect_filled(cell, 3, if count == 0 { theme::WELL } else { lit });
        if count > 0 {
            let text = compact(count.into());
            ui.painter().text(
                cell.center(),
                Align2::CENTER_CENTER,
                text,
                theme::small(),
                Color32::WHITE,
            );
        }
    }
    let click = response.interact_pointer_pos().filter(|_| response.clicked());
    response.on_hover_text(format!(
        "Players at each level; click to go through them. {PLAYERS_TO_WIN} at level {MAX_LEVEL} win."
    ));
    cells(area).find(|(_, cell)| click.is_some_and(|at| cell.contains(at))).map(|(level, _)| level)
}
