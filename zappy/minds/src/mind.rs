//! The boundary between whatever plays a drone and whatever connects it to a game.

use zappy_protocol::drone::{Command, Reply};

/// What a mind asks of its host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    Send(Command),
    /// Connect another drone of the team. It starts knowing nothing.
    Hatch,
    /// Disconnect.
    Leave,
}

/// Plays one drone, with no socket and no clock.
pub trait Mind: Send {
    /// Takes the server's next line. The first is the last line of the handshake.
    fn hear(&mut self, reply: Reply, acts: &mut Vec<Act>);
}
