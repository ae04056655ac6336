//! The subcommands. None needs a display or a sound card.

pub mod check;
pub mod screenshot;

use karakale_render::MAX_FRAME_SIDE;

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
