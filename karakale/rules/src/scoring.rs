//! What a death is worth, and who has won.

use karakale_sim::{Actor, PlayerId, Team};

use crate::{Mode, Score, Standings, Verdict};

impl Standings {
    pub(crate) fn count_death(&mut self, victim: PlayerId) {
        self.change(victim, |score| score.deaths = score.deaths.saturating_add(1));
    }

    pub(crate) fn count_kill(&mut self, by: PlayerId) {
        self.change(by, |score| score.kills = score.kills.saturating_add(1));
    }

    /// For a player and for their team.
    pub(crate) fn add_points(&mut self, id: PlayerId, points: i16) {
        self.change(id, |score| score.points = score.points.saturating_add(points));
        if let Some(team) = self.score(id).and_then(|score| score.team) {
            let total = &mut self.team_points[team.index()];
            *total = total.saturating_add(points);
        }
    }

    /// Scores a player's death. In a gun race, a kill is a step only if it `earns_step`.
    pub(crate) fn count_frag(&mut self, victim: PlayerId, by: Actor, earns_step: bool) {
        self.count_death(victim);
        let Actor::Player(killer) = by else { return };
        let is_suicide = killer == victim;
        if !is_suicide {
            self.count_kill(killer);
        }
        let points = match self.mode {
            Mode::Deathmatch | Mode::TeamDeathmatch if is_suicide => -1,
            Mode::Deathmatch | Mode::TeamDeathmatch => 1,
            Mode::GunRace => i16::from(earns_step && !is_suicide),
            Mode::Coop => 0,
        };
        self.add_points(killer, points);
    }

    pub(crate) fn is_goal_reached(&self) -> bool {
        let reaches = |points: i16| i32::from(points) >= i32::from(self.goal);
        match self.mode {
            Mode::Deathmatch | Mode::GunRace => {
                self.scores.iter().flatten().any(|score| reaches(score.points))
            }
            Mode::TeamDeathmatch => self.team_points.into_iter().any(reaches),
            Mode::Coop => false,
        }
    }

    /// The result, if the round ends now.
    pub(crate) fn verdict(&self) -> Verdict {
        match (self.mode, self.team_points, &self.ranking()[..]) {
            (Mode::Coop, ..) => Verdict::Cleared,
            (Mode::TeamDeathmatch, [red, blue], _) if red == blue => Verdict::Draw,
            (Mode::TeamDeathmatch, [red, blue], _) => {
                Verdict::Team(if red > blue { Team::Red } else { Team::Blue })
            }
            (_, _, [(_, first), (_, second), ..]) if first.points == second.points => Verdict::Draw,
            (_, _, [(first, _), ..]) => Verdict::Player(*first),
            (_, _, []) => Verdict::Draw,
        }
    }

    /// The team that a newcomer joins: the smaller, or else `wish`, or else the one behind.
    pub(crate) fn team_for_newcomer(&self, wish: Option<Team>) -> Option<Team> {
        let need = |team: &Team| {
            (self.team_size(*team), wish != Some(*team), self.team_points[team.index()])
        };
        Team::ALL.into_iter().min_by_key(need).filter(|_| self.mode == Mode::TeamDeathmatch)
    }

    fn change(&mut self, id: PlayerId, change: impl FnOnce(&mut Score)) {
        if let Some(score) = &mut self.scores[id.index()] {
            change(score);
        }
    }
}
