//! How a team's game ended, as far as its drones can tell.

use std::fmt;

use zappy_protocol::rules::MAX_LEVEL;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fate {
    /// The server disconnected drones of the top level, which is how a victory ends.
    Won,
    /// The last drone starved, or left for want of anything to do.
    #[default]
    DiedOut,
    /// The server disconnected living drones, and still greets clients.
    Dismissed,
    /// The server disconnected living drones, and greets nobody any more.
    ServerGone,
    /// The crew was told to stop.
    Stopped,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Ending {
    pub fate: Fate,
    pub births: u32,
    pub starved: u32,
    pub top_level: u8,
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.fate {
            Fate::Won => write!(out, "won: the game ended with our drones at level {MAX_LEVEL}"),
            Fate::DiedOut => write!(out, "lost: no drone is left"),
            Fate::Dismissed => write!(
                out,
                "lost: the server disconnected our drones, as it does when another team wins"
            ),
            Fate::ServerGone => write!(
                out,
                "the server went away during the game: it crashed, was stopped, or exits when \
                 another team wins"
            ),
            Fate::Stopped => write!(out, "stopped"),
        }?;
        let Self { births, starved, top_level, .. } = self;
        write!(out, " (top level {top_level}, {births} born, {starved} starved)")
    }
}
