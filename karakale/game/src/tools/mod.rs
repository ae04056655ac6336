//! The subcommands. None needs a display or a sound card.

pub mod autoplay;
pub mod bench;
pub mod check;
pub mod new;
pub mod replay;
pub mod schema;
pub mod screenshot;

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use karakale_render::MAX_FRAME_SIDE;
use serde::{Serialize, Serializer};

const MAX_THREADS: usize = 64;

pub(crate) fn parse_size(text: &str) -> Result<[usize; 2], String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_FRAME_SIDE).contains(side));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| {
        format!("expected WIDTHxHEIGHT, each from 1 to {MAX_FRAME_SIDE}, such as 1920x1080")
    })
}

pub(crate) fn parse_threads(text: &str) -> Result<usize, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=MAX_THREADS).contains(count));
    count.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}

/// A hash. It is text in JSON, where a 64-bit number would be rounded.
struct Fingerprint(u64);

impl Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Serialize for Fingerprint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

fn print_result(result: &(impl Display + Serialize), json: bool) -> anyhow::Result<()> {
    let text = if json { serde_json::to_string(result)? } else { result.to_string() };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

/// Reads one byte past `limit`, so that the caller can tell a file that is too large.
fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
