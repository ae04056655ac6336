//! The card of the selected player or tile.

use egui::{Grid, ProgressBar, Rect, RichText, ScrollArea, Ui, vec2};
use zappy_protocol::rules::{FOOD_UNITS, RITUAL_UNITS, elevation};
use zappy_protocol::{Id, Place, Resource};
use zappy_state::{Game, LineNumber, Micros, Places, Player};

use super::icons::Icon;
use super::widgets::{self, Row, clock, grouped};
use super::{conversation, theme};
use crate::scene::Subject;
use crate::viewer::Viewer;

const WIDTH: f32 = 236.0;
/// How far a floating card reaches into the scene, with its frame and the gap beside it.
pub const COVERS: f32 = WIDTH + 32.0;
/// A tile's card lists no more players than this.
const MAX_LISTED: usize = 300;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    let Some(subject) = viewer.selected else { return };
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 15.0;
    ScrollArea::vertical().id_salt("card").show(ui, |ui| match subject {
        Subject::Player(id) => player_card(ui, viewer, id),
        Subject::Tile(place) => tile_card(ui, viewer, place),
    });
}

/// The card over a corner of the scene.
pub fn float(ui: &Ui, viewport: Rect, viewer: &mut Viewer) {
    if viewer.selected.is_none() {
        return;
    }
    let area = egui::Area::new(ui.scope_id().with("card")).fixed_pos(viewport.min + vec2(8.0, 8.0));
    area.constrain(false).show(ui, |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.set_max_height((viewport.height() - 56.0).max(40.0));
            show(ui, viewer);
        });
    });
}

fn title(ui: &mut Ui, viewer: &mut Viewer, text: RichText) {
    let close = |ui: &mut Ui| {
        if ui.small_button("×").on_hover_text("Close (Esc)").clicked() {
            viewer.selected = None;
        }
    };
    widgets::split_row(ui, close, |ui| drop(ui.heading(text)));
}

fn player_card(ui: &mut Ui, viewer: &mut Viewer, id: Id) {
    let (game, name) = (viewer.game(), RichText::new(format!("Player #{id}")));
    let alive = game.player(id).is_some();
    let Some(player) =
        game.player(id).or(game.bodies().iter().rfind(|body| body.id == id)).cloned()
    else {
        title(ui, viewer, name);
        ui.weak("Not in the game at this moment.");
        return;
    };
    let team = game.team(player.team).clone();
    title(ui, viewer, name.color(theme::team_colour(team.colour)));
    let level =
        |ui: &mut Ui| drop(ui.colored_label(theme::ACCENT, format!("Level {}", player.level)));
    widgets::split_row(ui, level, |ui| {
        Icon::Team(team.colour).show(ui);
        ui.label(format!("Team {}", team.name));
    });
    let (game, Place { x, y }) = (viewer.game(), player.place);
    if alive {
        let at = if game.places() == Places::Stale { "Last seen at" } else { "At" };
        ui.weak(format!("{at} {x}, {y}, facing {}", game.heading(&player).name()));
        life(ui, game.life_left(&player, viewer.playback.time()), game.frequency());
    } else {
        let cause = player.cause_of_death.as_ref().map(|cause| format!(": {cause}"));
        ui.colored_label(theme::BAD, format!("Died at {x}, {y}{}", cause.unwrap_or_default()));
    }
    if player.missing {
        ui.colored_label(
            theme::WARNING,
            "The server no longer knows this player, but sent no pdi.",
        );
    }
    ui.add_space(3.0);
    stock_table(ui, game, &player);
    let mut chosen = None;
    if alive {
        chosen = ritual(ui, game, &player, viewer.playback.time());
    }
    let history = viewer.feed.session.history();
    ui.scope(|ui| {
        if let Some(talk) = &player.conversation {
            chosen = conversation::show(ui, history, id, talk).or(chosen);
            return;
        }
        widgets::section(ui, "Recent actions");
        ui.spacing_mut().item_spacing.y = -1.0;
        for entry in player.recent_lines().filter_map(|line| history.entry(line)) {
            let row = Row::described(&entry, game).show(ui);
            chosen = row.clicked().then_some(entry.number).or(chosen);
        }
    });
    if let Some(line) = chosen {
        viewer.playback.show_line(&mut viewer.feed.session, line);
    }
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        if ui.add(egui::Button::new("Follow").selected(viewer.is_following())).clicked() {
            viewer.set_following(!viewer.is_following());
        }
        viewer.settings.vision ^=
            ui.add(egui::Button::new("Vision").selected(viewer.settings.vision)).clicked();
        if ui.button("Its tile").clicked() {
            viewer.selected = Some(Subject::Tile(player.place));
        }
    });
}

fn life(ui: &mut Ui, units: f64, frequency: u32) {
    let meals = units as f32 / FOOD_UNITS as f32;
    let colour = if meals < 3.0 { theme::BAD } else { theme::GOOD };
    ui.weak(format!(
        "Life: {} units, {:.1} s",
        grouped(units as u64),
        units / f64::from(frequency)
    ))
    .on_hover_text("Time units until it starves with no more food, to within one meal.");
    ui.add(ProgressBar::new(meals / 20.0).desired_height(5.0).fill(colour));
}

fn stock_table(ui: &mut Ui, game: &Game, player: &Player) {
    let (tile, needed) =
        (game.tiles().get(player.place), elevation(player.level).map(|next| next.stones));
    Grid::new("stock").min_col_width(26.0).min_row_height(15.0).spacing([6.0, 0.0]).show(
        ui,
        |ui| {
            for heading in ["", "bag", "tile", "ritual"] {
                ui.label(RichText::new(heading).small().weak());
            }
            ui.end_row();
            for resource in Resource::ALL {
                widgets::resource(ui, resource);
                widgets::amount(ui, player.inventory[resource]);
                widgets::amount(ui, tile[resource]);
                if let Some(needed) =
                    needed.map(|needed| needed[resource]).filter(|needed| *needed > 0)
                {
                    let enough =
                        tile[resource].saturating_add(player.inventory[resource]) >= needed;
                    ui.colored_label(
                        if enough { theme::GOOD } else { theme::WARNING },
                        needed.to_string(),
                    );
                }
                ui.end_row();
            }
        },
    );
}

/// What `player` lacks for its next ritual, counting what it carries and what is on its tile.
fn lacking(game: &Game, player: &Player) -> Option<Vec<String>> {
    let (needed, tile) = (elevation(player.level)?, game.tiles().get(player.place));
    let peers =
        game.players().filter(|peer| (peer.place, peer.level) == (player.place, player.level));
    let players = match needed.players.saturating_sub(peers.count() as u32) {
        0 => None,
        1 => Some("1 more player".into()),
        more => Some(format!("{more} more players")),
    };
    let stones = needed.stones.present().filter_map(|(stone, amount)| {
        let short = amount.saturating_sub(tile[stone]).saturating_sub(player.inventory[stone]);
        (short > 0).then(|| format!("{short} {}", stone.name()))
    });
    Some(players.into_iter().chain(stones).collect())
}

/// The ritual that it is in, or else why its last one failed and what the next needs. Returns the
/// line of the failure if that was clicked.
fn ritual(ui: &mut Ui, game: &Game, player: &Player, time: Micros) -> Option<LineNumber> {
    if let Some((ritual, progress)) = game.ritual_of(player, time) {
        widgets::section(ui, &format!("In a ritual for level {}", ritual.level + 1));
        ui.add(ProgressBar::new(progress).desired_height(5.0).fill(theme::ACCENT));
        if let Some(threat) = game.threat_to(ritual) {
            ui.colored_label(theme::WARNING, format!("About to fail: {threat}"));
        }
        return None;
    }
    let lacking = lacking(game, player)?;
    widgets::section(ui, &format!("For level {}", player.level + 1));
    let (mut clicked, mut has_just_failed) = (None, false);
    if let Some(failure) = &player.failure {
        let text = format!("At {} it failed: {}", clock(failure.time), failure.cause);
        let label =
            egui::Label::new(RichText::new(text).color(theme::BAD)).sense(egui::Sense::CLICK);
        clicked =
            ui.add(label).on_hover_text("Click to go there.").clicked().then_some(failure.line);
        has_just_failed = game.units(time) - game.units(failure.time) < f64::from(RITUAL_UNITS);
    }
    // A line never breaks between an amount and its name.
    let listed = |items: &[String]| {
        items.iter().map(|item| item.replace(' ', "\u{a0}")).collect::<Vec<_>>().join(", ")
    };
    let carried = still_in_the_bag(game, player);
    if !lacking.is_empty() {
        ui.label(format!("Needs {}.", listed(&lacking)));
    } else if !carried.is_empty() {
        ui.label(format!("Must first set down {}.", listed(&carried)));
    } else if !has_just_failed {
        ui.colored_label(theme::GOOD, "The tile has all that it needs.");
    }
    clicked
}

/// The stones of its next ritual that are not on its tile.
fn still_in_the_bag(game: &Game, player: &Player) -> Vec<String> {
    let (needed, tile) = (elevation(player.level), game.tiles().get(player.place));
    let stones = needed.iter().flat_map(|needed| needed.stones.present());
    let short = stones.filter(|(stone, amount)| *amount > tile[*stone]);
    short.map(|(stone, amount)| format!("{} {}", amount - tile[stone], stone.name())).collect()
}

fn tile_card(ui: &mut Ui, viewer: &mut Viewer, place: Place) {
    title(ui, viewer, RichText::new(format!("Tile {}, {}", place.x, place.y)));
    let (game, mut chosen) = (viewer.game(), None);
    let stock = game.tiles().get(place);
    for resource in Resource::ALL {
        widgets::split_row(
            ui,
            |ui| widgets::amount(ui, stock[resource]),
            |ui| widgets::resource(ui, resource),
        );
    }
    match game.eggs().values().filter(|egg| egg.place == place).count() {
        0 => {}
        eggs => drop(ui.weak(format!("Eggs: {eggs}"))),
    }
    for (ritual, progress) in
        game.rituals(viewer.playback.time()).filter(|(ritual, _)| ritual.place == place)
    {
        widgets::section(
            ui,
            &format!("Ritual of {} for level {}", ritual.players.len(), ritual.level + 1),
        );
        ui.add(ProgressBar::new(progress).desired_height(5.0).fill(theme::ACCENT));
    }
    let players: Vec<&Player> = game.players().filter(|player| player.place == place).collect();
    if !players.is_empty() {
        widgets::section(ui, &format!("Players: {}", players.len()));
    }
    for player in players.into_iter().take(MAX_LISTED) {
        let team = game.team(player.team);
        let text = RichText::new(format!("#{}  level {}  {}", player.id, player.level, team.name));
        let row =
            egui::Button::selectable(false, text.color(theme::team_colour(team.colour))).truncate();
        chosen = ui.add(row).clicked().then_some(Subject::Player(player.id)).or(chosen);
    }
    viewer.selected = chosen.or(viewer.selected);
}

#[cfg(test)]
mod tests {
    use zappy_protocol::recording::Reader;
    use zappy_state::Session;

    use super::*;

    #[test]
    fn a_ritual_counts_the_bag_the_tile_and_players_of_the_same_level() {
        let lines = b"pnw #1 0 0 1 4 a\npnw #2 0 0 1 4 b\npnw #3 0 0 1 3 a\npnw #4 1 0 1 8 a\n\
            pin #1 0 0 5 1 0 1 0 0 0\nbct 0 0 0 0 0 0 0 3 0\n";
        let mut session = Session::default();
        Reader::default().feed(lines, |record| session.take(record)).unwrap();
        let lacks = |id| lacking(session.latest(), session.latest().player(id).unwrap());
        assert_eq!(lacks(1).unwrap(), ["2 more players", "1 deraumere", "1 sibur"]);
        assert_eq!(lacks(4), None);
    }
}
