//! Words in the middle of the screen: deaths and kills, shields, pauses and the spectator's camera.

use std::fmt::Display;

use karakale_render::{Align, Canvas, Rect, Rgba};
use karakale_rules::{EARLY_RESPAWN_SECONDS, RESPAWN_SECONDS};
use karakale_settings::Action;
use karakale_sim::Player;
use tilecast_core::Vec2;

use super::MatchHud;
use super::feed::{Kill, opacity};
use crate::hud::shield_strength;
use crate::theme::{ASH, BLOOD, BONE, EMBER, FROST, SOOT, Theme, fitted, forged, squeezed, streak};

const KILL_CUE_SECONDS: f32 = 2.0;
/// A silence this long is more than a late packet.
const WORRYING_SILENCE: f32 = 1.0;

/// A dark band across the screen, with a heading and a line under it.
fn proclaim(
    canvas: &mut Canvas,
    theme: Theme,
    middle: Vec2,
    color: Rgba,
    heading: impl Display,
    detail: impl Display,
) {
    let band = Rect::around(middle, theme.by(900.0, 88.0));
    for _ in 0..2 {
        streak(canvas, band, SOOT.faded(0.7));
    }
    for edge in [0.0, 1.0] {
        theme.gleam(canvas, band.at(0.5, edge), band.size().x * 0.8, color);
    }
    let style = fitted(canvas, theme.heading(30.0).colored(color), band.size().x * 0.7, &heading);
    forged(canvas, band.at(0.5, 0.36), style, heading);
    canvas.text(band.at(0.5, 0.76), theme.plain(16.0).aligned(Align::Centre), detail);
}

impl MatchHud<'_> {
    pub(super) fn cues(&self, canvas: &mut Canvas, theme: Theme) {
        let (middle, me) =
            (theme.area.at(0.5, 0.43), self.in_match.me.and_then(|me| self.world.player(me)));
        if self.seconds_silent > WORRYING_SILENCE {
            let detail =
                format_args!("Nothing has come from the server for {:.0} s", self.seconds_silent);
            proclaim(canvas, theme, middle, BLOOD, "CONNECTION STALLED", detail);
        } else if self.in_match.room.paused {
            let detail = std::fmt::from_fn(|f| match self.in_match.is_host() {
                true => write!(f, "Resume it from the menu: {}", self.keys.name(Action::Menu)),
                false => write!(f, "The host has paused the match"),
            });
            proclaim(canvas, theme, middle, EMBER, "PAUSED", detail);
        } else if let Some(seconds) = me.and_then(Player::seconds_dead) {
            self.fallen(canvas, theme, seconds);
        }
        match me {
            Some(me) => self.fortunes(canvas, theme, me),
            None => self.watching(canvas, theme),
        }
    }

    fn fallen(&self, canvas: &mut Canvas, theme: Theme, seconds: f32) {
        let heading = std::fmt::from_fn(|f| match self.feed.death {
            Some(Kill { killer: Some(killer), .. }) => write!(f, "Killed by {}", killer.name),
            Some(Kill { killer: None, attack: None, .. }) => {
                write!(f, "Killed by your surroundings")
            }
            Some(Kill { killer: None, .. }) => write!(f, "Killed by your own hand"),
            None => write!(f, "You have fallen"),
        });
        let left = (RESPAWN_SECONDS - seconds).ceil().max(1.0);
        let sooner = if seconds < EARLY_RESPAWN_SECONDS { "" } else { ", or fire to return now" };
        let middle = theme.area.at(0.5, 0.62);
        proclaim(canvas, theme, middle, BLOOD, heading, format_args!("Back in {left}{sooner}"));
    }

    fn fortunes(&self, canvas: &mut Canvas, theme: Theme, me: &Player) {
        let style = theme.plain(19.0).aligned(Align::Centre);
        let (shield, at) = (shield_strength(self.world, me), theme.area.at(0.5, 0.62));
        if shield > 0.0 && me.is_alive() {
            streak(canvas, Rect::around(at, theme.by(520.0, 28.0)), SOOT.faded(0.85 * shield));
            let style = theme.plain(16.0).aligned(Align::Centre).colored(FROST.faded(shield));
            canvas.text(at, style, "Shielded for a moment");
        }
        let by_me = |kill: &&Kill| kill.killer.is_some_and(|killer| killer.seat == Some(me.id));
        if let Some(kill) = self.feed.kills.iter().rfind(by_me).filter(|_| me.is_alive()) {
            let (shown, name) = (opacity(kill.age, KILL_CUE_SECONDS), kill.victim.name);
            let width = canvas.text_width(style, format_args!("You killed {name}"));
            let (middle, style) = (theme.area.at(0.5, 0.7), style.aligned(Align::Left));
            let band = Rect::around(middle, theme.by(width / theme.unit + 220.0, 32.0));
            streak(canvas, band, SOOT.faded(0.85 * shown));
            let mut pen = middle.with_x(middle.x - width / 2.0);
            pen.x += canvas.text(pen, style.colored(BONE.faded(shown)), "You killed ");
            canvas.text(pen, style.colored(kill.victim.color.faded(shown)), name);
        }
    }

    fn watching(&self, canvas: &mut Canvas, theme: Theme) {
        let plate = theme.area.shrunk(20.0 * theme.unit).place(theme.by(420.0, 58.0), 0.5, 1.0);
        theme.panel(canvas, plate, 0.86);
        let (at, style) = (plate.at(0.5, 0.34), theme.display(20.0).aligned(Align::Centre));
        if let Some(player) = self.view.player {
            let name = self.in_match.room.name(player);
            let words = format_args!("Watching {name}");
            let style = fitted(
                canvas,
                style.colored(self.in_match.color(player)),
                plate.size().x * 0.9,
                words,
            );
            forged(canvas, at, style, words);
        } else {
            forged(canvas, at, style, "Free camera");
        }
        let (fire, free) = (self.keys.name(Action::Fire), self.keys.name(Action::Use));
        let keys = std::fmt::from_fn(|f| match self.view.player {
            Some(_) => write!(f, "{fire}: next player     {free}: free camera"),
            None => write!(f, "{}: fly     {fire}: follow a player", self.keys.movement()),
        });
        let style = theme.plain(14.0).aligned(Align::Centre).colored(ASH);
        squeezed(canvas, plate.at(0.5, 0.73), style, plate.size().x * 0.94, keys);
    }
}
