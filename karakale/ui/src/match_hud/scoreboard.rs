//! Everybody's score, on Tab and between rounds.

use std::fmt::{Display, from_fn};

use karakale_render::{Align, Canvas, Rect, Rgba, TextStyle};
use karakale_rules::{Mode, Phase, Score, Verdict};
use karakale_sim::{PlayerId, Team};

use super::{MatchHud, team_color, team_label};
use crate::theme::{ASH, BLOOD, BONE, Capitals, Clock, EMBER, FLAME, MOSS, SOOT, forged, squeezed};
use crate::{Focus, MenuInput, Ui};

/// In units.
const WIDTH: f32 = 640.0;
const ROW_HEIGHT: f32 = 29.0;
/// The right edges of points, kills, deaths and ping, as shares of the width.
const COLUMNS: [f32; 4] = [0.6, 0.72, 0.855, 0.98];
/// In milliseconds.
const FAIR_PING: u16 = 80;
const POOR_PING: u16 = 180;

impl MatchHud<'_> {
    pub(super) fn scoreboard(&self, canvas: &mut Canvas) {
        let (mut focus, standings) = (Focus::default(), &self.in_match.room.standings);
        let veil = if standings.phase == Phase::Playing { 0.3 } else { 0.6 };
        canvas.fill(canvas.screen(), SOOT.faded(veil));
        let input = MenuInput { seconds: self.seconds, ..MenuInput::default() };
        let ranking = standings.ranking();
        Ui::new(canvas, &mut focus, input).tablet(WIDTH, |ui| {
            self.headline(ui);
            let points = if standings.mode == Mode::GunRace { "STEP" } else { "SCORE" };
            let (rect, style) = (ui.take(22.0), ui.theme.caption().aligned(Align::Right));
            for (across, title) in COLUMNS.into_iter().zip([points, "KILLS", "DEATHS", "PING"]) {
                ui.canvas.text(rect.at(across, 0.5), style, title);
            }
            let teams = Team::ALL.into_iter().filter(|_| standings.mode == Mode::TeamDeathmatch);
            for team in [None].into_iter().chain(teams.map(Some)) {
                team.inspect(|team| team_row(ui, *team, standings.team_points[team.index()]));
                for &(id, score) in ranking.iter().filter(|(_, score)| score.team == team) {
                    self.player_row(ui, id, score);
                }
            }
            self.story(ui);
            self.footer(ui);
            self.talk_on_tablet(ui);
        });
    }

    fn headline(&self, ui: &mut Ui) {
        let (room, style) = (self.in_match.room, ui.theme.heading(32.0));
        ui.line(ui.theme.caption(), Capitals(&self.world.level().title));
        let Phase::Intermission { verdict, .. } = room.standings.phase else {
            return ui.heading_in(style, Capitals(room.standings.mode.label()));
        };
        match verdict {
            Verdict::Player(id) if Some(id) == self.in_match.me => ui.heading_in(style, "YOU WIN"),
            Verdict::Player(id) => {
                ui.heading_in(
                    style.colored(self.in_match.color(id)),
                    format_args!("{} WINS", Capitals(room.name(id))),
                );
            }
            Verdict::Team(team) => {
                ui.heading_in(
                    style.colored(team_color(team)),
                    format_args!("{} WINS", Capitals(team_label(team))),
                );
            }
            Verdict::Draw => ui.heading_in(style.colored(BONE), "A DRAW"),
            Verdict::Cleared if self.is_last_of_campaign() => ui.heading_in(style, "VICTORY"),
            Verdict::Cleared => ui.heading_in(style, "LEVEL COMPLETE"),
        }
    }

    fn is_last_of_campaign(&self) -> bool {
        let last = self.world.content().config.campaign.levels().last();
        last == Some(self.world.scene().setup().level)
    }

    /// Co-op has no pages between levels, so what they would tell is told here.
    fn story(&self, ui: &mut Ui) {
        let (standings, level) = (&self.in_match.room.standings, self.world.level());
        let text = match standings.phase {
            Phase::Playing if standings.mode == Mode::Coop => &level.briefing,
            Phase::Intermission { verdict: Verdict::Cleared, .. } => &level.debrief,
            _ => return,
        };
        if !text.is_empty() {
            ui.gap(10.0);
            ui.paragraph(text, BONE, 110.0);
        }
    }

    fn player_row(&self, ui: &mut Ui, id: PlayerId, score: Score) {
        let (room, theme) = (self.in_match.room, ui.theme);
        let (rect, color, style) =
            (ui.take(ROW_HEIGHT), self.in_match.color(id), theme.plain(17.0));
        let band = Rect::around(rect.centre(), rect.size() - theme.by(0.0, 3.0));
        if Some(id) == self.in_match.me {
            ui.canvas.fade(band, FLAME.faded(0.34), FLAME.faded(0.1));
            ui.canvas.outline(band, theme.hair(), EMBER.faded(0.6));
        } else {
            ui.canvas.fill(band, Rgba::BLACK.faded(0.4));
        }
        let rank = room.standings.rank(id).unwrap_or(0);
        ui.canvas.text(
            rect.at(0.03, 0.5),
            theme.display(17.0).aligned(Align::Centre).colored(ASH),
            rank,
        );
        theme.gem(ui.canvas, rect.at(0.072, 0.5), 6.0, color);
        let at = rect.at(0.1, 0.5);
        let width =
            squeezed(ui.canvas, at, style.colored(color), rect.size().x * 0.33, room.name(id));
        let member = room.players[id.index()].filter(|member| member.peer.is_some());
        if member.is_some_and(|member| member.peer == room.host) {
            ui.canvas.text(at + theme.by(width / theme.unit + 10.0, 1.0), theme.caption(), "HOST");
        }
        let mut cell = |column: usize, style: TextStyle, text: &dyn Display| {
            ui.canvas.text(rect.at(COLUMNS[column], 0.5), style.aligned(Align::Right), text);
        };
        cell(0, theme.display(20.0), &score.points);
        cell(1, style.colored(ASH), &score.kills);
        cell(2, style.colored(ASH), &score.deaths);
        match member.map(|member| member.ping) {
            None => cell(3, theme.caption(), &"BOT"),
            Some(ping @ ..FAIR_PING) => cell(3, style.colored(MOSS), &ping),
            Some(ping @ FAIR_PING..POOR_PING) => cell(3, style.colored(EMBER), &ping),
            Some(ping) => cell(3, style.colored(BLOOD), &ping),
        }
    }

    fn footer(&self, ui: &mut Ui) {
        let (room, style) = (self.in_match.room, ui.theme.plain(15.0).colored(ASH));
        let (progress, standings) = (self.world.scene().progress(), &room.standings);
        ui.gap(10.0);
        if room.spectators.iter().any(Option::is_some) {
            let names = from_fn(|f| {
                let mut names = room.spectators.iter().flatten().enumerate();
                names.try_for_each(|(index, it)| {
                    write!(f, "{}{}", if index == 0 { "" } else { ", " }, it.name)
                })
            });
            ui.line(style, format_args!("Watching: {names}"));
        }
        match (standings.phase, standings.seconds_left(progress.ticks)) {
            (Phase::Intermission { next, .. }, left) => {
                let title = self.world.content().level_title(next);
                ui.line(
                    style.colored(EMBER),
                    format_args!("Next: {title}, in {} s", left.unwrap_or(0)),
                );
            }
            (Phase::Playing, Some(left)) => {
                ui.line(
                    style,
                    format_args!("First to {}   ·   {} left", standings.goal, Clock(left)),
                );
            }
            (Phase::Playing, None) => {
                ui.line(
                    style,
                    format_args!(
                        "{} of {} enemies killed",
                        progress.kills.count, progress.kills.total
                    ),
                );
            }
        }
    }
}

fn team_row(ui: &mut Ui, team: Team, points: i16) {
    ui.gap(4.0);
    let (rect, color) = (ui.take(ROW_HEIGHT), team_color(team));
    let style = ui.theme.heading(20.0).colored(color);
    ui.canvas.fade(rect, color.faded(0.4), color.faded(0.05));
    forged(ui.canvas, rect.at(0.02, 0.5), style.aligned(Align::Left), Capitals(team_label(team)));
    forged(ui.canvas, rect.at(COLUMNS[0], 0.5), style.aligned(Align::Right), points);
}
