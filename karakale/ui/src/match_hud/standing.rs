//! The top of the screen: the clock, the score and the way up the gun race.

use std::fmt::{Display, from_fn};

use karakale_render::{Align, Canvas, Rect, Rgba};
use karakale_rules::Mode;
use karakale_sim::{PlayerId, Team};

use super::{MatchHud, team_color, team_label};
use crate::hud::{MARGIN, PLATE_OPACITY, weapon_picture};
use crate::theme::{ASH, BLOOD, BONE, Capitals, Clock, EMBER, IRON, MOSS, Theme, forged, squeezed};

/// The clock turns red with this many seconds left.
const LAST_SECONDS: u32 = 30;

fn ordinal(rank: usize) -> impl Display {
    let ending = ["st", "nd", "rd"].get(rank - 1).unwrap_or(&"th");
    from_fn(move |f| write!(f, "{rank}{ending}"))
}

/// One side of the clock.
fn tally(canvas: &mut Canvas, theme: Theme, rect: Rect, name: &str, points: i16, color: Rgba) {
    theme.panel(canvas, rect, PLATE_OPACITY);
    canvas.within(rect.shrunk(2.0 * theme.unit), |canvas| {
        canvas.glow(Rect::around(rect.at(0.5, 1.0), rect.size() * 1.3), color.faded(0.35));
    });
    forged(
        canvas,
        rect.at(0.5, 0.37),
        theme.display(24.0).aligned(Align::Centre).colored(color),
        points,
    );
    let style = theme.plain(13.0).aligned(Align::Centre).colored(color);
    squeezed(canvas, rect.at(0.5, 0.77), style, rect.size().x - 12.0 * theme.unit, name);
}

impl MatchHud<'_> {
    pub(super) fn standing(&self, canvas: &mut Canvas, theme: Theme) {
        let (room, standings) = (self.in_match.room, &self.in_match.room.standings);
        if standings.mode == Mode::Coop {
            return;
        }
        let clock = theme.area.shrunk(10.0 * theme.unit).place(theme.by(112.0, 58.0), 0.5, 0.0);
        theme.panel(canvas, clock, PLATE_OPACITY);
        let left = standings.seconds_left(self.world.scene().progress().ticks).unwrap_or(0);
        let style = theme.display(28.0).aligned(Align::Centre);
        forged(
            canvas,
            clock.at(0.5, 0.38),
            style.colored(if left <= LAST_SECONDS { BLOOD } else { BONE }),
            Clock(left),
        );
        let goal = theme.plain(13.0).aligned(Align::Centre).colored(ASH);
        canvas.text(clock.at(0.5, 0.78), goal, format_args!("First to {}", standings.goal));

        let sides = [-110.0, 110.0].map(|across| {
            clock.place(theme.by(102.0, 50.0), 0.5, 0.0).moved(theme.by(across, 0.0))
        });
        let ranking = standings.ranking();
        if standings.mode == Mode::TeamDeathmatch {
            for (team, side) in Team::ALL.into_iter().zip(sides) {
                tally(
                    canvas,
                    theme,
                    side,
                    team_label(team),
                    standings.team_points[team.index()],
                    team_color(team),
                );
            }
        } else {
            // The viewer against the best of the rest, or else the two leaders.
            let own = ranking.iter().filter(|(id, _)| Some(*id) == self.view.player);
            let rivals = ranking.iter().filter(|(id, _)| Some(*id) != self.view.player);
            for (&(id, score), side) in own.chain(rivals).zip(sides) {
                tally(canvas, theme, side, room.name(id), score.points, self.in_match.color(id));
            }
        }
        let Some(player) = self.view.player else { return };
        self.rank(canvas, theme, player, ranking.len());
        if standings.mode == Mode::GunRace && !self.over_map {
            self.ladder(canvas, theme, player, clock);
        }
    }

    fn rank(&self, canvas: &mut Canvas, theme: Theme, player: PlayerId, players: usize) {
        let Some(rank) = self.in_match.room.standings.rank(player) else { return };
        let plate = Rect::new(theme.area.min + theme.by(MARGIN, 10.0), theme.by(132.0, 58.0));
        theme.panel(canvas, plate, PLATE_OPACITY);
        let (at, style) = (plate.min + theme.by(14.0, 22.0), theme.display(28.0));
        let width =
            forged(canvas, at, style.colored(if rank == 1 { EMBER } else { BONE }), ordinal(rank));
        let rest = at + theme.by(7.0 + width / theme.unit, 4.0);
        canvas.text(rest, theme.display(17.0).colored(ASH), format_args!("of {players}"));
        let (at, style) = (plate.min + theme.by(14.0, 45.0), theme.plain(13.0).colored(ASH));
        match self.in_match.team(player) {
            Some(team) => canvas.text(
                at,
                style.colored(team_color(team)),
                format_args!("{} team", team_label(team)),
            ),
            None => canvas.text(at, style, self.in_match.room.standings.mode.label()),
        };
    }

    /// Each weapon of the race, with a mark under it for everyone who has got that far.
    fn ladder(&self, canvas: &mut Canvas, theme: Theme, player: PlayerId, clock: Rect) {
        const WIDEST: f32 = 440.0;
        let (config, standings) = (&self.world.content().config, &self.in_match.room.standings);
        let step_of = |id| standings.score(id).map(|score| score.points.max(0) as usize);
        let weapons = karakale_rules::ladder(config);
        let pitch = (WIDEST / weapons.len() as f32).min(56.0);
        for (step, &weapon) in weapons.iter().enumerate() {
            let across = (step as f32 - (weapons.len() - 1) as f32 / 2.0) * pitch;
            let rect = Rect::around(
                clock.at(0.5, 1.0) + theme.by(across, 20.0),
                theme.by(pitch - 4.0, 28.0),
            );
            let (edge, tint) = match Some(step).cmp(&step_of(player)) {
                std::cmp::Ordering::Less => (MOSS.faded(0.6), ASH.faded(0.5)),
                std::cmp::Ordering::Equal => (EMBER, Rgba::WHITE),
                std::cmp::Ordering::Greater => (IRON, Rgba::WHITE),
            };
            theme.socket(canvas, rect, edge);
            canvas.glow(rect.shrunk(-4.0 * theme.unit), edge.towards(BONE, 0.4).faded(0.7));
            let inner = rect.shrunk(4.0 * theme.unit);
            if let Some(picture) = weapon_picture(self.world, self.renderer, weapon) {
                canvas.icon(picture, inner, tint);
            } else {
                let style = theme.caption().aligned(Align::Centre).colored(tint);
                squeezed(
                    canvas,
                    inner.centre(),
                    style,
                    inner.size().x,
                    Capitals(&config.weapons[weapon].label),
                );
            }
            let here = PlayerId::all().filter(|id| step_of(*id) == Some(step));
            for (place, id) in here.enumerate() {
                let at = rect.at(0.0, 1.0) + theme.by(4.0 + 6.5 * place as f32, 6.0);
                theme.gem(canvas, at, 4.0, self.in_match.color(id));
            }
        }
    }
}
