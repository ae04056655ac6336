//! How things stand, for `--trace` and for tests.

use arrayvec::ArrayVec;
use karakale_rules::Phase;
use karakale_sim::MAX_PLAYERS;
use karakale_ui::{Question, Screen};
use serde::Serialize;

use super::Game;
use crate::online::Match;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Status<'a> {
    /// `None` during play.
    pub screen: Option<Screen>,
    pub level: &'a str,
    pub tick: u32,
    pub row: f32,
    pub column: f32,
    pub theta: f32,
    pub slope: f32,
    pub health: f32,
    pub weapon: &'a str,
    /// In its magazine.
    pub rounds: u16,
    pub kills: u32,
    /// What the screen says has gone wrong, or nothing.
    pub problem: &'a str,
    /// What the program is telling the player, or nothing.
    pub notice: &'a str,
    /// The title of the question that the player must answer first, or nothing.
    pub question: &'a str,
    #[serde(rename = "match")]
    pub contest: Option<MatchStatus<'a>>,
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

impl Game {
    pub fn status(&self) -> Status<'_> {
        let (world, player, (yaw, slope)) =
            (&self.session.world, self.session.player(), self.controls.look());
        let contest = self.contest.as_ref().filter(|contest| contest.has_begun);
        let camera = contest.map_or(world.level().start.position, |it| it.camera.position);
        let camera = self.theatre.as_ref().and_then(|it| it.free_camera).unwrap_or(camera);
        let position = player.map_or(camera, |player| player.motion.position);
        Status {
            screen: self.screen,
            level: world.content().levels.name(world.scene().setup().level),
            tick: world.scene().progress().ticks,
            row: position.x,
            column: position.y,
            theta: yaw.radians(),
            slope,
            health: player.map_or(0.0, |player| player.health),
            weapon: player
                .map_or("", |player| world.content().config.weapons.name(player.arsenal.current)),
            rounds: player.map_or(0, |it| it.arsenal.slot(it.arsenal.current).magazine),
            kills: world.scene().progress().kills.count,
            problem: &self.lobby.problem,
            notice: self.notice.text(),
            question: self.question.as_ref().map_or("", Question::title),
            contest: contest.map(|contest| self.match_status(contest)),
            replay: self.theatre.as_ref().map(|theatre| ReplayStatus {
                tick: theatre.playback.tick(),
                paused: theatre.transport.is_paused,
                speed: theatre.transport.speed(),
                caveat: theatre.caveat(),
            }),
        }
    }

    fn match_status<'a>(&'a self, Match { client, feed, .. }: &'a Match) -> MatchStatus<'a> {
        let room = client.room();
        let scores = room.standings.ranking().into_iter().map(|(id, score)| ScoreLine {
            name: room.name(id),
            points: score.points,
            kills: score.kills,
            deaths: score.deaths,
        });
        MatchStatus {
            mode: room.standings.mode.name(),
            invitation: &self.lobby.invitation,
            host: client.is_host(),
            spectating: client.me().is_none(),
            eyes: self.session.eyes().map(|id| room.name(id)),
            paused: room.paused,
            intermission: room.standings.phase != Phase::Playing,
            scores: scores.collect(),
            chat: feed.remarks().last().unwrap_or_default(),
        }
    }
}
