//! What a drone and a server say to each other.

mod command;
mod reply;

use std::fmt;
use std::sync::Arc;

pub use command::{BadCommand, Command};
pub use reply::{Reply, Seen};

use crate::printable;

/// How many commands may wait for their replies. A server drops any more without a word.
pub const MAX_PENDING: usize = 10;
/// The longest line that our server reads. The reference is known to take 3,000 bytes.
pub const MAX_COMMAND_BYTES: usize = 8192;

/// A broadcast's text: any bytes but LF, since teams encrypt what they say. Clones share them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Text(Arc<[u8]>);

impl Text {
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn as_str(&self) -> Option<&str> {
        str::from_utf8(&self.0).ok()
    }
}

/// Keeps what comes before the first LF, so that text can never become a second line.
impl From<&[u8]> for Text {
    fn from(bytes: &[u8]) -> Self {
        Self(bytes[..memchr::memchr(b'\n', bytes).unwrap_or(bytes.len())].into())
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.as_bytes().into()
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        text.as_bytes().into()
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\"{}\"", printable(&self.0, usize::MAX))
    }
}

/// Shows the line that `write` makes, without its LF and safe for a terminal.
fn display(out: &mut fmt::Formatter, write: impl FnOnce(&mut Vec<u8>)) -> fmt::Result {
    let mut line = Vec::new();
    write(&mut line);
    line.pop();
    out.pad(&printable(&line, usize::MAX))
}

pub(crate) fn append(out: &mut Vec<u8>, text: fmt::Arguments) {
    std::io::Write::write_fmt(out, text).expect("a vector takes any bytes");
}
