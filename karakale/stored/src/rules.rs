//! A match's rules and standings.

use arrayvec::ArrayVec;
use karakale_content::limits::MAX_LIST;
use karakale_rules as live;
use karakale_sim::MAX_PLAYERS;

use crate::encoding::{choice, record};
use crate::world::Team;

record!(Rules for live::MatchRules {
    0 settings: Settings,
    1 rotation: Vec<u16>,
    2 next: u32,
    3 ladder: ArrayVec<u16, MAX_LIST>,
    4 standings: Standings,
    5 random: u64,
});
record!(Settings for live::MatchSettings {
    0 mode: Mode,
    1 levels: Vec<u16>,
    2 first_level: Option<u16>,
    3 frags: u8,
    4 minutes: u16,
    5 difficulty: Option<u16>,
    6 seed: u64,
});
choice!(Mode for live::Mode { 0 Deathmatch, 1 GunRace, 2 TeamDeathmatch, 3 Coop });
record!(Standings for live::Standings {
    0 mode: Mode,
    1 round: u16,
    2 phase: Phase,
    3 goal: u16,
    4 ends_at: Option<u32>,
    5 scores: [Option<Score>; MAX_PLAYERS],
    6 team_points: [i16; 2],
});
record!(Score for live::Score { 0 points: i16, 1 kills: u16, 2 deaths: u16, 3 team: Option<Team> });
choice!(Phase for live::Phase { 0 Playing, 1 Intermission { 0 verdict: Verdict, 1 next: u16 } });
choice!(Verdict for live::Verdict { 0 Player(seat: u8), 1 Team(team: Team), 2 Draw, 3 Cleared });
