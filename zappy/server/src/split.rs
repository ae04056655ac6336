//! Cutting what a client is sent in the middle of lines, as a real network may.

use tilecast_core::Random;
use zappy_protocol::recording::Micros;

/// Between two pieces, so that they do not arrive in one read.
pub(crate) const PIECE_GAP: Micros = 3000;

pub(crate) struct Cutter {
    random: Random,
    /// The last piece ended inside a line.
    is_mid_line: bool,
}

impl Default for Cutter {
    fn default() -> Self {
        Self { random: Random::new(1), is_mid_line: false }
    }
}

impl Cutter {
    /// How much of `unsent` to send now. It ends inside a line, unless all that is left is the rest
    /// of the line that was last cut. It is half on average, so a large backlog takes few pieces.
    pub fn next_piece(&mut self, unsent: &[u8]) -> usize {
        let rest_of_line = unsent.iter().position(|byte| *byte == b'\n').map_or(0, |end| end + 1);
        let start = if self.is_mid_line { rest_of_line } else { 0 };
        let choices = unsent.len().saturating_sub(start + 1);
        let mut end = unsent.len();
        if choices > 0 {
            end = start + 1 + self.random.below(choices as u32) as usize;
            end += usize::from(unsent[end - 1] == b'\n');
        }
        self.is_mid_line = unsent[..end].last().is_some_and(|byte| *byte != b'\n');
        end
    }
}
