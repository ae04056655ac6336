//! The final state, for scripts.

use std::collections::BTreeMap;

use serde::Serialize;
use zappy_protocol::Id;

use crate::{LineNumber, Session};

#[derive(Debug, PartialEq, Serialize)]
pub struct Summary<'a> {
    pub size: Option<[u32; 2]>,
    /// Those that were announced or have a living player, by name.
    pub teams: Vec<&'a str>,
    pub players: Vec<PlayerSummary<'a>>,
    pub eggs: usize,
    pub resources: [u64; 7],
    pub winner: Option<&'a str>,
    pub deviations: BTreeMap<String, u64>,
    pub first_deviations: BTreeMap<String, FirstDeviation<'a>>,
    pub lines: LineNumber,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct PlayerSummary<'a> {
    pub id: Id,
    pub team: &'a str,
    pub level: u8,
    pub x: u32,
    pub y: u32,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct FirstDeviation<'a> {
    pub line: LineNumber,
    pub text: &'a str,
    pub expected: &'static str,
    /// False for a form that `zappy_check` accepts.
    pub fault: bool,
}

impl<'a> Summary<'a> {
    pub fn of(session: &'a Session) -> Self {
        let (game, findings) = (session.latest(), &session.chronicle().findings);
        let teams = game.teams().iter().filter(|team| team.announced || team.population() > 0);
        let mut teams: Vec<&str> = teams.map(|team| &*team.name).collect();
        teams.sort_unstable();
        let players = game.players().map(|player| PlayerSummary {
            id: player.id,
            team: &game.team(player.team).name,
            level: player.level,
            x: player.place.x,
            y: player.place.y,
        });
        let firsts = findings.iter().map(|finding| {
            let (line, expected) = (finding.first_line, finding.kind.expected());
            let (text, fault) = (&finding.example, finding.is_fault);
            (finding.kind.name().into(), FirstDeviation { line, text, expected, fault })
        });
        Self {
            size: game.size().map(|size| [size.width, size.height]),
            teams,
            players: players.collect(),
            eggs: game.eggs().len(),
            resources: game.tiles().totals(),
            winner: game.winner(),
            deviations: findings
                .iter()
                .map(|found| (found.kind.name().into(), found.count))
                .collect(),
            first_deviations: firsts.collect(),
            lines: game.line(),
        }
    }
}
