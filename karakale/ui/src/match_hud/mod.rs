//! What is shown over the world in a match, besides the HUD of single player.

mod chat;
mod cues;
mod feed;
mod names;
mod net_graph;
mod scoreboard;
mod standing;

use karakale_net::{PeerId, RoomState};
use karakale_render::{Canvas, Renderer, Rgba, View};
use karakale_settings::Keys;
use karakale_sim::{PlayerId, Team, World};
use tilecast_core::hue::team_hue;

pub use self::chat::ChatLine;
pub use self::feed::Feed;
pub use self::net_graph::draw_net_graph;
use crate::theme::{Theme, legible};

/// A match, as one who is in its room knows it.
#[derive(Clone, Copy)]
pub struct MatchView<'a> {
    pub room: &'a RoomState,
    /// `None` for a spectator.
    pub me: Option<PlayerId>,
    pub peer: Option<PeerId>,
}

impl MatchView<'_> {
    pub fn is_host(self) -> bool {
        self.peer.is_some() && self.peer == self.room.host
    }

    fn team(self, player: PlayerId) -> Option<Team> {
        self.room.standings.score(player)?.team
    }

    /// The team's, or else the seat's own.
    pub fn hue(self, player: PlayerId) -> f32 {
        team_hue(self.team(player).map_or(player.index(), Team::index))
    }

    fn color(self, player: PlayerId) -> Rgba {
        legible(self.hue(player))
    }
}

fn team_color(team: Team) -> Rgba {
    legible(team_hue(team.index()))
}

fn team_label(team: Team) -> &'static str {
    match team {
        Team::Red => "Red",
        Team::Blue => "Blue",
    }
}

pub struct MatchHud<'a> {
    pub world: &'a World,
    pub in_match: MatchView<'a>,
    pub view: &'a View,
    pub renderer: &'a Renderer,
    pub feed: &'a Feed,
    pub keys: &'a Keys,
    /// What is being typed.
    pub chat: Option<&'a ChatLine>,
    pub show_scores: bool,
    /// The HUD's size, as the player has set it.
    pub scale: f32,
    /// The large map is open, and needs the room.
    pub over_map: bool,
    /// How long ago the server was last heard from.
    pub seconds_silent: f32,
    /// A clock, for what blinks.
    pub seconds: f32,
}

impl MatchHud<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_without_cues(canvas);
        if !self.show_scores {
            self.cues(canvas, Theme::of_hud(canvas, self.scale));
        }
    }

    /// For a replay, whose viewer can act on none of them.
    pub fn draw_without_cues(&self, canvas: &mut Canvas) {
        let theme = Theme::of_hud(canvas, self.scale);
        if self.show_scores {
            self.scoreboard(canvas);
        } else {
            if !self.over_map {
                self.names(canvas, theme);
                self.feed.draw_kills(canvas, theme, self.world, self.renderer);
            }
            self.standing(canvas, theme);
            self.talk(canvas, theme);
        }
    }
}
