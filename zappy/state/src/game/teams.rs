//! Teams, their colours, and victory.

use std::sync::Arc;

use tilecast_core::hue::{self, PALETTE};
use zappy_protocol::rules::{MAX_LEVEL, PLAYERS_TO_WIN};
use zappy_protocol::{Deviation, printable};

use super::{Game, MAX_NAME_CHARS, MAX_TEAMS, Outcome, Topic};
use crate::MarkKind;

#[derive(Clone, Debug, PartialEq)]
pub struct Team {
    /// Safe to print.
    pub name: Arc<str>,
    /// Its number for [`hue::team_hue`].
    pub colour: u8,
    /// Whether a `tna` named it.
    pub announced: bool,
    /// Living players at each level, from 1.
    pub levels: [u32; MAX_LEVEL as usize],
    pub deaths: u32,
}

impl Team {
    pub fn hue(&self) -> f32 {
        hue::team_hue(self.colour.into())
    }

    pub fn population(&self) -> u32 {
        self.levels.iter().sum()
    }

    /// 0 with nobody alive.
    pub fn top_level(&self) -> u8 {
        self.levels.iter().rposition(|count| *count > 0).map_or(0, |index| index as u8 + 1)
    }
}

impl Game {
    /// A name may hold spaces, so words after a known name are taken for extra fields.
    fn find_team(&self, name: &str, outcome: &mut Outcome) -> Option<u8> {
        let find = |name: &str| self.teams.iter().position(|team| *team.name == *name);
        let found = find(name).or_else(|| {
            find(name.split_once(' ')?.0)
                .inspect(|_| outcome.deviations.add(Deviation::ExtraFields))
        });
        found.map(|index| index as u8)
    }

    pub(super) fn find_or_add_team(&mut self, name: &str, outcome: &mut Outcome) -> Option<u8> {
        let name = clean_name(name);
        let known = match outcome.player {
            Some(_) => self.find_team(&name, outcome),
            None => self.teams.iter().position(|team| team.name == name).map(|index| index as u8),
        };
        if known.is_some() {
            return known;
        }
        if self.teams.len() == MAX_TEAMS {
            outcome.deviations.add(Deviation::OverLimit);
            return None;
        }
        self.teams.push(Team { name, colour: 0, announced: false, levels: [0; _], deaths: 0 });
        self.assign_colours();
        Some((self.teams.len() - 1) as u8)
    }

    /// In order of arrival, except that a team called "blue" had better be blue.
    fn assign_colours(&mut self) {
        let owners = PALETTE.map(|(colour, _)| {
            self.teams.iter().position(|team| team.name.eq_ignore_ascii_case(colour))
        });
        let mut free =
            (0..MAX_TEAMS).filter(|colour| !matches!(owners.get(*colour), Some(Some(_))));
        for (index, team) in self.teams.iter_mut().enumerate() {
            let own = owners.iter().position(|owner| *owner == Some(index));
            team.colour =
                own.or_else(|| free.next()).expect("there is a colour for each team") as u8;
        }
    }

    pub(super) fn victory(&mut self, name: &str, outcome: &mut Outcome) {
        if self.winner.is_some() {
            return outcome.deviations.add(Deviation::RepeatedVictory);
        }
        let name = clean_name(name);
        outcome.team = self.find_team(&name, outcome);
        let team = outcome.team.map(|team| self.team(team));
        let champions = team.and_then(|team| team.levels.last().copied()).unwrap_or(0);
        outcome.deviations.add_if(champions < PLAYERS_TO_WIN, Deviation::EarlyVictory);
        self.winner = Some(team.map_or(name, |team| team.name.clone()));
        (outcome.topic, outcome.mark) = (Topic::Server, Some(MarkKind::Victory));
    }
}

fn clean_name(name: &str) -> Arc<str> {
    printable(name.as_bytes(), MAX_NAME_CHARS).into()
}
