//! What is fixed before a game begins.

use zappy_protocol::rules::{Elevation, elevation};
use zappy_protocol::{Resource, Size, printable};

// These are also the most that our viewer shows.
pub const MAX_SIDE: u32 = 2048;
pub const MAX_TEAMS: usize = 256;
/// Past this, joining gets `ko`.
pub const MAX_PLAYERS: usize = 50_000;
/// Past this, `Fork` gets `ko`.
pub const MAX_EGGS: usize = 100_000;
const MAX_NAME_CHARS: usize = 128;

/// Whom to follow where the subject and the school's server disagree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    #[default]
    Subject,
    Reference,
}

impl Rules {
    pub(crate) fn elevation(self, level: u8) -> Option<Elevation> {
        let mut needed = elevation(level)?;
        if self == Self::Reference && level == 2 {
            needed.stones[Resource::Sibur] = 0;
        }
        Some(needed)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    pub size: Size,
    pub teams: Vec<String>,
    pub eggs_per_team: u32,
    pub seed: u64,
    pub rules: Rules,
    /// Whether `Look` shows eggs. Under the reference's rules, only then does `Eject` break them.
    pub visible_eggs: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    #[error("the map is {}x{}, and each side must be from 1 to {MAX_SIDE}", .0.width, .0.height)]
    Size(Size),
    #[error("there are {0} teams, and there must be from 1 to {MAX_TEAMS}")]
    TeamCount(usize),
    #[error("the team name \"{name}\" {problem}")]
    TeamName { name: String, problem: &'static str },
    #[error("the game would start with {0} eggs, and it needs from 1 a team to {MAX_EGGS} in all")]
    Eggs(u64),
}

impl Config {
    pub fn new(size: Size, teams: &[&str], eggs_per_team: u32, seed: u64) -> Self {
        let teams = teams.iter().map(|name| name.to_string()).collect();
        Self { size, teams, eggs_per_team, seed, rules: Rules::default(), visible_eggs: false }
    }

    pub(crate) fn check(&self) -> Result<(), ConfigError> {
        if ![self.size.width, self.size.height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(ConfigError::Size(self.size));
        }
        if !(1..=MAX_TEAMS).contains(&self.teams.len()) {
            return Err(ConfigError::TeamCount(self.teams.len()));
        }
        for (index, name) in self.teams.iter().enumerate() {
            if let Some(problem) = name_problem(name, &self.teams[..index]) {
                let name = printable(name.as_bytes(), MAX_NAME_CHARS);
                return Err(ConfigError::TeamName { name, problem });
            }
        }
        let eggs = u64::from(self.eggs_per_team) * self.teams.len() as u64;
        if !(1..=MAX_EGGS as u64).contains(&eggs) {
            return Err(ConfigError::Eggs(eggs));
        }
        Ok(())
    }
}

fn name_problem(name: &str, earlier: &[String]) -> Option<&'static str> {
    if name.is_empty() {
        Some("is empty")
    } else if name == "GRAPHIC" {
        Some("is kept for viewers")
    } else if earlier.iter().any(|other| other == name) {
        Some("is given twice")
    } else if name.chars().count() > MAX_NAME_CHARS {
        Some("is longer than 128 characters")
    } else if name.contains(char::is_control) || name.trim() != name {
        Some("has a control character, or a blank at one end")
    } else {
        None
    }
}
