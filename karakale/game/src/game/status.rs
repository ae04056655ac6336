//! How things stand, for `--trace` and for tests.

use arrayvec::ArrayVec;
use karakale_rules::Phase;
use karakale_sim::MAX_PLAYERS;
use karakale_ui::{Question, Screen};
use serde::Serialize;

use super::Game;
use crate::mode::Match;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Status<'a> {
    /// `None` during play.
    pub screen: Option<Screen>,
    pub level: &'a str,
    pub tick: u32,
    pub row: f32,
    pub column: f32,
    /// Of the feet.
    pub height: f32,
    pub theta: f32,
    pub slope: f32,
    pub health: f32,
    pub weapon: &'a str,
    /// The rounds in that weapon's magazine.
    pub rounds: u16,
    pub kills: u32,
    /// What the screen says has gone wrong, or nothing.
    pub problem: &'a str,
    /// What the program is telling the player, or nothing.
    pub notice: &'a str,
    /// The title of the question that the player must answer first, or nothing.
    pub question: &'a str,
    #[serde(rename = "match")]
    pub in_match: Option<MatchStatus<'a>>,
    pub replay: Option<ReplayStatus<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ReplayStatus<'a> {
    pub tick: u32,
    pub paused: bool,
    pub speed: f32,
    /// What the player says of the replay, or nothing.
    pub caveat: &'a str,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchStatus<'a> {
    pub mode: &'static str,
    pub invitation: &'a str,
    pub host: bool,
    pub spectating: bool,
    /// Whose eyes the picture is seen through.
    pub eyes: Option<&'a str>,
    pub paused: bool,
    pub intermission: bool,
    /// The scoreboard, best first.
    pub scores: ArrayVec<ScoreLine<'a>, MAX_PLAYERS>,
    /// The newest line of the chat.
    pub chat: &'a str,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ScoreLine<'a> {
    pub name: &'a str,
    pub points: i16,
    pub kills: u16,
    pub deaths: u16,
}

impl<'a> Status<'a> {
    pub(super) fn of(game: &'a Game) -> Self {
        let (world, player, (yaw, slope)) =
            (&game.mode.session.world, game.mode.session.player(), game.controls.look());
        let in_match = game.mode.as_match().filter(|in_match| in_match.has_begun);
        let camera =
            in_match.map_or(world.level().start.position, |it| it.camera.position.truncate());
        let camera =
            game.mode.as_replay().and_then(|it| it.free_camera).map_or(camera, |it| it.truncate());
        let position = player.map_or(camera, |player| player.motion.position);
        Self {
            screen: game.screen(),
            level: world.content().levels.name(world.scene().setup().level),
            tick: world.scene().progress().ticks,
            row: position.x,
            column: position.y,
            height: player.map_or(0.0, |player| player.motion.height),
            theta: yaw.radians(),
            slope,
            health: player.map_or(0.0, |player| player.health),
            weapon: player
                .map_or("", |player| world.content().config.weapons.name(player.arsenal.current)),
            rounds: player.map_or(0, |it| it.arsenal.slot(it.arsenal.current).magazine),
            kills: world.scene().progress().kills.count,
            problem: &game.multiplayer.status.problem,
            notice: game.notice.text(),
            question: game.menus.question.as_ref().map_or("", Question::title),
            in_match: in_match.map(|in_match| MatchStatus::of(game, in_match)),
            replay: game.mode.as_replay().map(|replay| ReplayStatus {
                tick: replay.playback.tick(),
                paused: replay.transport.is_paused,
                speed: replay.transport.speed(),
                caveat: replay.caveat(),
            }),
        }
    }
}

impl<'a> MatchStatus<'a> {
    fn of(game: &'a Game, Match { client, feed, .. }: &'a Match) -> Self {
        let room = client.room();
        let scores = room.standings.ranking().into_iter().map(|(id, score)| ScoreLine {
            name: room.name(id),
            points: score.points,
            kills: score.kills,
            deaths: score.deaths,
        });
        Self {
            mode: room.standings.mode.name(),
            invitation: &game.multiplayer.status.invitation,
            host: client.is_host(),
            spectating: client.me().is_none(),
            eyes: game.mode.session.eyes().map(|id| room.name(id)),
            paused: room.paused,
            intermission: room.standings.phase != Phase::Playing,
            scores: scores.collect(),
            chat: feed.remarks().last().unwrap_or_default(),
        }
    }
}
