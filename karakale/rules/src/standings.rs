//! How a match stands: all that a scoreboard shows, as plain data.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use karakale_content::{Content, Id, Level};
use karakale_sim::{MAX_PLAYERS, PlayerId, TICKS_PER_SECOND, Team};

use crate::Mode;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Kills less suicides; the step in a gun race; enemies killed in co-op.
    pub points: i16,
    pub kills: u16,
    pub deaths: u16,
    pub team: Option<Team>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Player(PlayerId),
    Team(Team),
    Draw,
    /// A co-op level is complete.
    Cleared,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Playing,
    /// Players can still move, but nobody is hurt and nothing counts.
    Intermission { verdict: Verdict, next: Id<Level> },
}

/// It changes only when someone dies, joins or leaves, and with the phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standings {
    pub mode: Mode,
    /// Goes up each time that a level starts.
    pub round: u16,
    pub phase: Phase,
    /// The points that win; 0 in co-op.
    pub goal: u16,
    /// The level's tick at which this phase ends, if it has a limit.
    pub ends_at: Option<u32>,
    /// By seat.
    pub scores: [Option<Score>; MAX_PLAYERS],
    /// By [`Team::index`]. A team keeps the points of those who leave it.
    pub team_points: [i16; 2],
}

impl Standings {
    /// Whether all that it names is in `content`.
    pub fn fits(&self, content: &Content) -> bool {
        match self.phase {
            Phase::Playing => true,
            Phase::Intermission { next, .. } => next.index() < content.levels.len(),
        }
    }

    pub fn score(&self, id: PlayerId) -> Option<Score> {
        self.scores[id.index()]
    }

    /// Most points first, then fewest deaths.
    pub fn ranking(&self) -> ArrayVec<(PlayerId, Score), MAX_PLAYERS> {
        let seated = PlayerId::all().filter_map(|id| Some((id, self.score(id)?)));
        let mut ranking: ArrayVec<_, MAX_PLAYERS> = seated.collect();
        ranking
            .sort_unstable_by_key(|(id, score)| (Reverse(score.points), score.deaths, id.index()));
        ranking
    }

    /// From 1. Players with equal points share a rank.
    pub fn rank(&self, id: PlayerId) -> Option<usize> {
        let points = self.score(id)?.points;
        Some(1 + self.scores.iter().flatten().filter(|other| other.points > points).count())
    }

    /// Of this phase, rounded up, when the level's clock shows `ticks`.
    pub fn seconds_left(&self, ticks: u32) -> Option<u32> {
        Some(self.ends_at?.saturating_sub(ticks).div_ceil(TICKS_PER_SECOND))
    }

    pub fn team_size(&self, team: Team) -> usize {
        self.scores.iter().flatten().filter(|score| score.team == Some(team)).count()
    }
}
